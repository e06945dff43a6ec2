//! The checker, and the reasons for which a candidate is rejected.

use super::board::Board;
use super::calculation::{Calculation, work_out};
use super::facts::Facts;
use super::giveaways::Glancer;
use super::level::Level;
use super::operator::Operator;
use super::params::Params;
use super::rating::Rating;
use super::solver::{Outcome, Solver};
use super::style::{self, require};
use crate::puzzle::{Flaw, Rejection};

pub(super) const NO_PLACEMENT: Rejection = Rejection {
    name: "no_placement",
    meaning: "no net of that many equations, with the profile's symmetry, fill and mask, fitted the grid",
};
pub(super) const NO_NUMBERS: Rejection = Rejection {
    name: "no_numbers",
    meaning: "no numbers in the range kept every rule on operators, factors and repeats",
};
pub(super) const NO_BLANKS: Rejection =
    Rejection { name: "no_blanks", meaning: "no choice of blanks suited every equation" };
pub(super) const AMBIGUOUS: Rejection =
    Rejection { name: "ambiguous", meaning: "the blanks can be filled in more than one way" };
pub(super) const NEEDS_GUESSING: Rejection =
    Rejection { name: "needs_guessing", meaning: "the named steps get stuck" };
pub(super) const NEEDS_LOGIC: Rejection = Rejection {
    name: "needs_logic",
    meaning: "it takes more than equations with one blank, which the profile rules out",
};
pub(super) const NO_DISTRACTORS: Rejection = Rejection {
    name: "no_distractors",
    meaning: "too few slips were in range, new, and left the level solvable",
};
pub(super) const LITTLE_LOGIC: Rejection = Rejection {
    name: "little_logic",
    meaning: "it takes less logic than min_deduced_percent, min_logic_steps or min_logic_effort demands",
};
pub(super) const MUCH_LOGIC: Rejection = Rejection {
    name: "much_logic",
    meaning: "it takes more logic than max_logic_steps or max_logic_effort allows",
};
pub(super) const UNSOLVABLE: Rejection =
    Rejection { name: "unsolvable", meaning: "no way to fill the blanks makes every equation true" };
pub(super) const BEYOND_REACH: Rejection =
    Rejection { name: "beyond_reach", meaning: "it has no way through that keeps to max_divisor and asks" };
pub(super) const GIVEAWAYS: Rejection = Rejection {
    name: "giveaways",
    meaning: "its tiles give more answers away than max_giveaway_percent allows",
};
pub(super) const REJECTIONS: &[Rejection] = &[
    NO_PLACEMENT,
    NO_NUMBERS,
    NO_BLANKS,
    AMBIGUOUS,
    NEEDS_GUESSING,
    NEEDS_LOGIC,
    NO_DISTRACTORS,
    LITTLE_LOGIC,
    MUCH_LOGIC,
    UNSOLVABLE,
    BEYOND_REACH,
    GIVEAWAYS,
];

impl Outcome {
    pub(super) fn verdict(self) -> Result<(), Rejection> {
        match self {
            Self::Solved => Ok(()),
            Self::Ambiguous => Err(AMBIGUOUS),
            Self::NeedsGuessing | Self::Undecided => Err(NEEDS_GUESSING),
            Self::Unsolvable => Err(UNSOLVABLE),
        }
    }
}

/// Checks, solves and rates levels. Afterwards, its fields describe the level that it saw last.
#[derive(Debug, Default)]
pub(super) struct Checker {
    pub board: Board,
    /// The calculations of all equations, in their order.
    pub calculations: Vec<Calculation>,
    pub solver: Solver,
    pub glancer: Glancer,
}

impl Checker {
    /// Checks a level against its profile, proves that it has one solution, and rates it.
    pub(super) fn check(&mut self, params: &Params, facts: &Facts, level: &Level) -> Result<Rating, Flaw> {
        self.read(level)?;
        require(
            params.blank_operator_percent > 0 || !level.has_blank_signs(),
            "it has a blank sign, and its profile none",
        )?;
        require(
            level.arithmetic() == facts.arithmetic
                && level.numbering.currency == params.currency.unwrap_or_default(),
            "its denominator, notation, currency or evaluation is not that of its profile",
        )?;
        if params.house_style {
            style::check(params, facts, level, &self.board, &self.calculations)?;
        } else {
            require(
                params.min_value < 0 || !level.has_negative_values(),
                "it has a negative number, and its profile none",
            )?;
        }
        let mut rating = self.prove(level, &params.allowed_operators)?;
        let goal = params.reachable_crossings();
        let well_crossed =
            self.board.equations.iter().filter(|equation| self.board.crossings_of(equation) >= goal);
        rating.well_crossed = well_crossed.count() as u32;
        if params.house_style {
            self.check_logic(params, level, rating.logic_steps)?;
            self.check_work(params, level, &rating)?;
        }
        Ok(rating)
    }

    /// Checks that the player can do every calculation, and has to do enough of them.
    fn check_work(&mut self, params: &Params, level: &Level, rating: &Rating) -> Result<(), Rejection> {
        if params.demands_reach() && rating.beyond_reach > 0 {
            return Err(BEYOND_REACH);
        }
        match params.max_giveaway_percent {
            Some(percent) if params.is_natural() && !self.glance_at(level).is_within(percent) => {
                Err(GIVEAWAYS)
            }
            _ => Ok(()),
        }
    }

    /// Whether the level that was just [`read`](Self::read) has only natural numbers, on its tiles too.
    pub(super) fn is_natural(&self, level: &Level) -> bool {
        level.arithmetic().is_whole()
            && !level.has_negative_values()
            && self.calculations.iter().all(|calculation| calculation.is_natural(level.arithmetic()))
    }

    /// Finds the giveaways of the level that was just [`read`](Self::read).
    pub(super) fn glance_at(&mut self, level: &Level) -> &Glancer {
        debug_assert!(self.is_natural(level));
        self.glancer.play(&self.board, level.numbers(), &self.calculations, &level.distractors);
        &self.glancer
    }

    /// Checks that the `steps` of logic which the solver has just taken are as many as the profile asks for.
    fn check_logic(&self, params: &Params, level: &Level, steps: u32) -> Result<(), Flaw> {
        if steps == 0 {
            return require(params.logic_percent < 100, "it takes no logic, which the profile demands");
        }
        let deduces_too_little = params.min_deduced_percent > 0
            && 100 * self.solver.deduced < params.min_deduced_percent * level.blanks().count() as u32;
        if params.logic_percent == 0 {
            Err(NEEDS_LOGIC.into())
        } else if steps < params.min_logic_steps || deduces_too_little {
            Err(LITTLE_LOGIC.into())
        } else if params.max_logic_steps.is_some_and(|most| steps > most) {
            Err(MUCH_LOGIC.into())
        } else {
            Ok(())
        }
    }

    /// Reads the equations and confirms that they are true.
    pub(super) fn read(&mut self, level: &Level) -> Result<(), Flaw> {
        self.board.read(level)?;
        check_size_of_numbers(level)?;
        self.calculations.clear();
        for equation in &self.board.equations {
            work_out(
                level.arithmetic(),
                equation.operators(),
                &equation.numbers(level),
                &mut self.calculations,
            )
            .map_err(|fault| equation.flaw(level, fault))?;
        }
        Ok(())
    }

    pub(super) fn read_and_prove(&mut self, level: &Level, signs: &[Operator]) -> Result<Rating, Flaw> {
        self.read(level)?;
        self.prove(level, signs)
    }

    /// Confirms that a game can play the level that was just [`read`](Self::read): it has exactly one
    /// solution. Unlike [`prove`](Self::prove), this accepts a level that takes guessing.
    pub(super) fn check_playable(&mut self, level: &Level, signs: &[Operator]) -> Result<(), Flaw> {
        check_blanks_can_be_filled(level, signs)?;
        match self.solver.solve(level, &self.board, signs) {
            Outcome::NeedsGuessing => Ok(()),
            Outcome::Undecided => {
                Err(Flaw::broken("a long search could not show that it has only one solution"))
            }
            outcome => Ok(outcome.verdict()?),
        }
    }

    /// Solves and rates the level that was just [`read`](Self::read). A player picks blank signs from `signs`.
    pub(super) fn prove(&mut self, level: &Level, signs: &[Operator]) -> Result<Rating, Flaw> {
        check_blanks_can_be_filled(level, signs)?;
        let Self { board, calculations, solver, .. } = self;
        solver.solve(level, board, signs).verdict()?;
        let is_as_stored =
            (0..=u8::MAX).zip(level.numbers()).all(|(spot, number)| solver.value(spot) == number.value);
        require(is_as_stored, "solving it gives other numbers than it stores")?;
        Ok(Rating::of(solver, board, calculations, level.distractors.len()))
    }
}

/// Holds a level that takes logic to the profile's band of effort. This is no rule of the checker, because a
/// later release may score the same level differently.
pub(super) fn admit(params: &Params, rating: &Rating) -> Result<(), Rejection> {
    let effort = rating.logic.hundredths();
    if rating.logic_steps == 0 {
        Ok(())
    } else if effort < 100 * params.min_logic_effort {
        Err(LITTLE_LOGIC)
    } else if params.max_logic_effort.is_some_and(|most| effort > 100 * most) {
        Err(MUCH_LOGIC)
    } else {
        Ok(())
    }
}

/// Confirms that the level asks for something, and that every sign that it asks for is among `signs`.
fn check_blanks_can_be_filled(level: &Level, signs: &[Operator]) -> Result<(), Flaw> {
    if !level.has_blank_signs() {
        return require(level.blanks().next().is_some(), "it has no blank");
    }
    let are_offered = level.blank_signs().all(|(_, operator)| signs.contains(&operator));
    require(are_offered, "a blank sign is none of the allowed operators")
}

/// Refuses numbers so large that the solver's arithmetic could overflow.
pub(super) fn check_size_of_numbers(level: &Level) -> Result<(), Flaw> {
    let arithmetic = level.arithmetic();
    if level.values().map(i32::unsigned_abs).fold(0, u32::max) <= arithmetic.most_units() {
        return Ok(());
    }
    let largest = level.values().max_by_key(|value| value.unsigned_abs()).unwrap_or(0);
    Err(arithmetic.beyond_the_limit(arithmetic.ratio(largest)))
}
