//! Chooses the blanks, and with them how much reasoning a level takes.
//!
//! An equation has at most two blanks, and a blank belongs to at most two equations. So blanks at crossings
//! join equations into *paths*. These two levels each have one path of two equations:
//!
//! ```text
//! A + B = 7        A + B = 7
//! -                -
//! 2                C
//! =                =
//! 1                1
//! ```
//!
//! The left path ends in `A - 2 = 1`, which has one blank. A player works out `A = 3`, which leaves one
//! blank in the next equation, and so on along the path. Arithmetic is enough.
//!
//! On the right, both ends of the path are uncrossed blanks, `B` and `C`, so every equation has two blanks.
//! Such a path is a *knot*, and so is a closed ring. The player can only get into it by trying the tiles of
//! the pool, which is a step of logic.
//!
//! A path must also be within the player's [reach](crate::families::crossword::reach). If the left level had
//! `A x 244 = 976` in place of `A - 2 = 1`, nobody in year 3 could start on it, and the chooser would not make it.
//!
//! The chooser makes as many knots as the level should have, and then no more by accident:
//!
//! 1. [Tie the knots](knots), while there is most room for them.
//! 2. Blank some operator signs, if the profile asks for that.
//! 3. Let some equations ask for their result alone, if the profile asks for that.
//! 4. Give each remaining equation a blank.
//! 5. Add extra blanks at random.
//!
//! Step 1 may also be [planned](planning) before the level has numbers.
//!
//! Where giveaways are limited, each step prefers a number that ends like the other tiles.
//!
//! In steps 4 and 5 a blank sign counts as an uncrossed blank. Its equation is therefore solved last on its
//! path, when all its numbers are known.

mod knots;
mod planning;
mod required;

pub(super) use self::planning::plans_knots;
use super::ending::{ALL_DIGITS, Digits};
use super::net::{ACROSS, DOWN};
use super::sketch::{Sketch, SketchEquation};
use super::steering::round_by_chance;
use crate::base::rng::Rng;
use crate::families::crossword::board::{NONE, Spot};
use crate::families::crossword::giveaways::SMALL_ANSWER;
use crate::families::crossword::params::Params;
use crate::families::crossword::reach::{Reach, largest_divisor};
use crate::families::crossword::role::Role;

/// How often the chooser starts afresh before the attempt fails.
const STARTS: u32 = 4;

/// The blanks of one equation.
#[derive(Debug, Clone, Copy, Default)]
struct EquationBlanks {
    /// Its blank numbers are the first `len` of these.
    spots: [Spot; 2],
    len: u8,
    has_sign: bool,
    /// It is in a knot or asks for its result alone, so it may neither gain nor lose a blank.
    is_final: bool,
}

/// The chooser's working memory.
#[derive(Debug)]
pub(super) struct BlankMemory {
    /// For each equation. The entry for [`NONE`] is kept empty, so that the missing second equation of an
    /// uncrossed number needs no special case.
    by_equation: [EquationBlanks; 256],
    /// For each spot, whether the rules allow a blank there and it is none yet.
    is_eligible: [bool; 256],
    /// For each spot, whether the player could work it out from its equation across, and from its equation down.
    is_askable: [[bool; 2]; 256],
    /// The equations that the current step has yet to visit.
    pending: Vec<u8>,
}

impl Default for BlankMemory {
    fn default() -> Self {
        Self {
            by_equation: [EquationBlanks::default(); 256],
            is_eligible: [false; 256],
            is_askable: [[true; 2]; 256],
            pending: Vec::new(),
        }
    }
}

impl BlankMemory {
    /// Marks the blanks in `sketch`, and returns whether they keep every rule.
    pub(super) fn choose(
        &mut self,
        params: &Params,
        reach: Reach,
        knots: u32,
        sketch: &mut Sketch,
        rng: &mut Rng,
    ) -> bool {
        self.find_askable(params, reach, sketch);
        for _ in 0..STARTS {
            let endings = sketch.endings;
            let mut chooser = self.start(params, sketch, endings);
            if !chooser.sketch.planned_knots.is_empty() && !chooser.tie_planned_knots() {
                return false;
            } else if chooser.choose(knots, rng) {
                return true;
            }
        }
        false
    }

    /// A chooser for a sketch without blanks.
    #[inline]
    fn start<'a>(&'a mut self, params: &'a Params, sketch: &'a mut Sketch, endings: Digits) -> Chooser<'a> {
        self.reset(params, sketch);
        let Self { by_equation, is_eligible, is_askable, pending } = self;
        Chooser { params, sketch, by_equation, is_eligible, is_askable, pending, endings }
    }

    fn find_askable(&mut self, params: &Params, reach: Reach, sketch: &Sketch) {
        self.is_askable[..sketch.numbers.len()].fill([true; 2]);
        // `_ x 8 = 56` practises the table of 8, and so is no task for a level on the table of 7.
        let tables = if params.asks.is_none() { params.times_tables.as_slice() } else { &[] };
        if reach == Reach::default() && tables.is_empty() {
            return;
        }
        let arithmetic = params.arithmetic();
        let mut remaining = sketch.calculations.as_slice();
        for equation in &sketch.equations {
            let (own, later) = remaining.split_at(equation.spots().len() - 2);
            remaining = later;
            for (position, &spot) in (0..).zip(equation.spots()) {
                let asked = Role::of_cell(2 * position, equation.operators(), sketch.evaluation);
                let is_in_tables = tables.is_empty() || {
                    let divisor = largest_divisor(arithmetic, own, asked);
                    divisor <= 1 || tables.contains(&divisor)
                };
                self.is_askable[usize::from(spot)][usize::from(equation.direction)] =
                    reach.allows(arithmetic, own, asked) & is_in_tables;
            }
        }
    }

    fn reset(&mut self, params: &Params, sketch: &mut Sketch) {
        self.by_equation[..sketch.equations.len()].fill(EquationBlanks::default());
        // Without `blank_results`, a number can be blank only if it is an operand of some equation.
        self.is_eligible.fill(params.blank_results);
        for equation in &mut sketch.equations {
            equation.blank_sign = None;
            for &spot in equation.operands() {
                self.is_eligible[usize::from(spot)] = true;
            }
        }
        for number in &mut sketch.numbers {
            number.is_blank = false;
        }
    }
}

struct Chooser<'a> {
    params: &'a Params,
    sketch: &'a mut Sketch,
    by_equation: &'a mut [EquationBlanks; 256],
    is_eligible: &'a mut [bool; 256],
    is_askable: &'a [[bool; 2]; 256],
    pending: &'a mut Vec<u8>,
    /// The last digits that the level aims at, and those of its large blanks so far.
    endings: Digits,
}

impl Chooser<'_> {
    fn choose(&mut self, knots: u32, rng: &mut Rng) -> bool {
        let min_knotted_percent = if knots == 0 { 0 } else { self.params.min_deduced_percent };
        if self.sketch.planned_knots.is_empty() {
            self.tie_knots(knots, min_knotted_percent, rng);
        }
        let knotted_blanks = self.blank_count();
        let signs = match self.params.blank_operator_percent {
            0 => 0,
            percent => round_by_chance(self.sketch.equations.len() as u32 * percent, rng),
        };
        // One knot is enough to make it a level of logic. The others are tied only where there is room.
        if (knots > 0 && knotted_blanks == 0)
            || !self.ask_for_signs(signs, rng)
            || !self.ask_for_results(signs, rng)
            || !self.give_each_equation_a_blank(rng)
        {
            return false;
        }
        self.add_extra_blanks(rng);
        (min_knotted_percent == 0 || 100 * knotted_blanks >= min_knotted_percent * self.blank_count())
            && (!self.params.asks_only_results() || self.has_enough_plain_results(signs))
    }

    fn add_extra_blanks(&mut self, rng: &mut Rng) {
        let spots = self.sketch.numbers.len();
        // Only about half of the numbers have a look-alike, so twice the tries give as many blanks.
        let rounds = if self.sketch.endings == ALL_DIGITS { 1 } else { 2 };
        for _ in 0..rounds * round_by_chance(spots as u32 * self.params.extra_blank_percent, rng) {
            let spot = rng.index(spots) as Spot;
            if self.has_room(spot)
                && self.has_look_alike(spot)
                && self.could_be_worked_out(spot)
                && !(self.params.even_forms && self.is_beside_blank_operand(spot))
            {
                self.add(spot);
            }
        }
    }

    fn blank_count(&self) -> u32 {
        self.sketch.numbers.iter().map(|number| u32::from(number.is_blank)).sum()
    }

    /// The equations in which a spot is an operand.
    fn equations_with_operand(&self, spot: Spot) -> impl Iterator<Item = &SketchEquation> {
        let equations =
            self.lines(spot).into_iter().filter_map(|index| self.sketch.equations.get(usize::from(index)));
        equations.filter(move |equation| equation.result() != spot)
    }

    /// Whether the spot is an operand of an equation that already has a blank operand.
    fn is_beside_blank_operand(&self, spot: Spot) -> bool {
        self.equations_with_operand(spot)
            .flat_map(SketchEquation::operands)
            .any(|&other| self.is_blank(other))
    }

    /// The equation across and the equation down through a spot. One of them may be [`NONE`].
    #[inline]
    fn lines(&self, spot: Spot) -> [u8; 2] {
        self.sketch.lines[usize::from(spot)]
    }

    #[inline]
    fn blanks_of(&self, equation: u8) -> EquationBlanks {
        self.by_equation[usize::from(equation)]
    }

    #[inline]
    fn is_blank(&self, spot: Spot) -> bool {
        self.sketch.numbers[usize::from(spot)].is_blank
    }

    #[inline]
    fn required_spots(&self, equation: u8) -> &[Spot] {
        self.sketch.equations[usize::from(equation)].required_spots(self.params)
    }

    /// Whether a blank on this spot would add no new last digit to the large tiles.
    #[inline]
    fn has_look_alike(&self, spot: Spot) -> bool {
        let value = self.sketch.numbers[usize::from(spot)].value.cast_unsigned();
        (value <= SMALL_ANSWER) | (self.endings >> (value % 10) & 1 == 1)
    }

    /// Whether the spot may become a blank, and both its equations can take one more.
    #[inline]
    fn has_room(&self, spot: Spot) -> bool {
        let [across, down] = self.lines(spot);
        let takes_more =
            |blanks: EquationBlanks| (blanks.len + u8::from(blanks.has_sign) < 2) & !blanks.is_final;
        self.is_eligible[usize::from(spot)]
            & takes_more(self.blanks_of(across))
            & takes_more(self.blanks_of(down))
    }

    /// Applies a change to both equations through a spot.
    #[inline]
    fn change_equations(&mut self, spot: Spot, change: impl Fn(&mut EquationBlanks)) {
        for equation in self.lines(spot) {
            change(&mut self.by_equation[usize::from(equation)]);
        }
        self.by_equation[usize::from(NONE)] = EquationBlanks::default();
    }

    #[inline]
    fn set_blank(&mut self, spot: Spot, is_blank: bool) {
        self.sketch.numbers[usize::from(spot)].is_blank = is_blank;
        self.is_eligible[usize::from(spot)] = !is_blank;
    }

    #[inline]
    fn add(&mut self, spot: Spot) {
        debug_assert!(self.has_room(spot));
        self.set_blank(spot, true);
        let value = self.sketch.numbers[usize::from(spot)].value.cast_unsigned();
        self.endings |= Digits::from(value > SMALL_ANSWER) << (value % 10);
        self.change_equations(spot, |blanks| {
            blanks.spots[usize::from(blanks.len)] = spot;
            blanks.len += 1;
        });
    }

    fn remove(&mut self, spot: Spot) {
        debug_assert!(self.is_blank(spot));
        self.set_blank(spot, false);
        self.change_equations(spot, |blanks| {
            // The blank that stays moves to the front.
            blanks.spots[0] = blanks.spots[usize::from(blanks.spots[0] == spot)];
            blanks.len = blanks.len.saturating_sub(1);
        });
    }

    /// Whether a blank on this spot could be found by arithmetic that is within reach. It would join the paths
    /// of the spot's two equations. One of them must lead up to it, and the other then goes on as before.
    #[inline]
    fn could_be_worked_out(&self, spot: Spot) -> bool {
        self.leads_up_to(spot, ACROSS) || self.leads_up_to(spot, DOWN)
    }

    /// Follows the path that leaves `spot` in `direction`, and tells whether a player could work along it the
    /// other way. It must start in an equation with a single blank, and each blank on it must be askable.
    #[inline]
    fn leads_up_to(&self, mut spot: Spot, mut direction: usize) -> bool {
        // A path that comes back to the spot's other equation would close to a ring.
        let other_end = self.lines(spot)[1 - direction];
        // The first equation does not have `spot` among its blanks yet. Each later one has the blank that leads into it.
        let mut known = 0;
        loop {
            let equation = self.lines(spot)[direction];
            let blanks = self.blanks_of(equation);
            let is_askable = self.is_askable[usize::from(spot)][direction];
            if (equation == NONE) | (equation == other_end) | blanks.has_sign | !is_askable {
                return false;
            } else if blanks.len == known {
                return true;
            }
            spot = blanks.spots[usize::from(blanks.spots[0] == spot)];
            direction = 1 - direction;
            known = 1;
        }
    }
}
