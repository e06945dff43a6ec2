//! Makes a level in stages: it grows any jigsaw pieces, fills the grid, places any dots and lines, cuts any cages,
//! removes givens, and last removes the dots and lines that are not needed.

mod cages;
mod lines;
mod pieces;
mod pruning;

use self::cages::Cutter;
use super::cells::{Cell, Cells, Grid, PerCell};
use super::layout::Rules;
use super::level::Level;
use super::params::Demands;
use super::rules::{IDLE_RULE, NO_CAGES, NO_GRID, TOO_EASY, TOO_MANY_GIVENS, verdict_without};
use super::solver::{Solver, Technique, Techniques, Verdict};
use crate::base::rng::Rng;
use crate::families::sudoku_shared::clues::Form;
use crate::families::sudoku_shared::digits::only;
use crate::puzzle::Rejection;
use crate::puzzle::play::Constraint;

/// How often the search for a full grid starts anew. After a bad early guess it seldom recovers, so
/// several short searches do better than one long one.
const FILL_TRIES: u32 = 4;
const GUESSES_PER_CELL: u32 = 2;
/// Up to this size, the pieces are grown first and filled afterwards. Larger pieces can seldom be filled,
/// and nor can pieces under the anti-knight rule.
/// So such a grid is filled first, and its solution is repaired after each trade of cells between two
/// pieces.
const LARGEST_FREE_JIGSAW: usize = 10;
/// How many of the digits a repair may move.
const LOOSE_DIGITS: u32 = 4;
/// The most guesses of one repair.
const REFILL_GUESSES: u32 = 30;
/// The most guesses for finding out whether a given can go, before the chains are tried on that.
const GUESSES_BEFORE_CHAINS: u32 = 200;

#[derive(Default)]
pub(crate) struct Generator {
    pub(super) solver: Solver,
    order: Vec<Cell>,
}

impl Generator {
    pub(super) fn generate(
        &mut self,
        demands: &Demands,
        rng: &mut Rng,
        level: &mut Level,
    ) -> Result<(), Rejection> {
        // Profiles that differ only in their clues would otherwise get the same solutions from the same seed.
        let rng = &mut Rng::stream(demands.salt, rng.next_u64());
        level.layout.clone_from(&demands.layout);
        level.cages.clear();
        level.hardest.clear();
        let of_the_grid = demands.kinds().filter(|kind| kind.rule().form() == Form::Grid);
        level.constraints.clear();
        level.constraints.extend(of_the_grid.map(|kind| Constraint { kind, cells: Vec::new() }));
        self.make_solution(demands, level, rng)?;
        if !demands.switches.is_empty() {
            let kinds = Vec::from_iter(demands.kinds());
            lines::place(&kinds, &level.solution, demands.size(), rng, &mut level.constraints);
        }
        let aim = rng.between(*demands.aim.start() as u32, *demands.aim.end() as u32) as usize;
        // A killer can do without givens only if all steps within cages are allowed.
        let has_no_givens =
            demands.killer && *demands.aim.end() == 0 && demands.allowed.contains(Technique::CagePointing);
        // Chains are slow, and so are tried last, on a puzzle that is too easy without them.
        let allowed = without_needless_direct_steps(demands.allowed.without(Techniques::CHAINS));
        if demands.killer {
            self.cut(demands, has_no_givens, level, rng)?;
        }
        let is_hard_enough = has_no_givens || self.dig(demands, allowed, aim, level, rng)?;
        if !demands.switches.is_empty() {
            pruning::remove_idle_clues(demands, allowed, level, &mut self.solver, rng);
        }
        if !is_hard_enough && !self.make_hard_enough(demands, level) {
            return Err(TOO_EASY);
        }
        let is_needed = |switch| verdict_without(switch, level, &mut self.solver) == Verdict::Ambiguous;
        if demands.switches.iter().copied().all(is_needed) { Ok(()) } else { Err(IDLE_RULE) }
    }

    /// Gives the level its pieces, if it is a jigsaw, and a full grid that keeps its rules.
    fn make_solution(
        &mut self,
        demands: &Demands,
        level: &mut Level,
        rng: &mut Rng,
    ) -> Result<(), Rejection> {
        if !demands.jigsaw {
            self.fill(level, rng)?;
        } else if demands.size() <= LARGEST_FREE_JIGSAW && level.constraints.is_empty() {
            pieces::grow(&mut level.layout, rng, &mut |_, _, _| true)?;
            self.fill(level, rng)?;
        } else {
            self.fill(level, rng)?;
            let Level { layout, solution, constraints, .. } = level;
            pieces::grow(layout, rng, &mut |layout, traded, rng| {
                self.refill(Rules { layout, cages: &[], constraints }, traded, solution, rng)
            })?;
        }
        Ok(())
    }

    /// Cuts the cages. For a killer without givens it then solves the puzzle, splits a cage wherever the
    /// allowed steps get stuck, and goes on from that position.
    ///
    /// After a split, a digit may stand in both parts, which the earlier steps had ruled out. So the
    /// checker, which starts anew, may take other steps or reject the puzzle.
    fn cut(
        &mut self,
        demands: &Demands,
        has_no_givens: bool,
        level: &mut Level,
        rng: &mut Rng,
    ) -> Result<(), Rejection> {
        let mut cutter = Cutter { demands, solution: &level.solution, cages: &mut level.cages };
        cutter.cut(rng)?;
        if has_no_givens {
            level.puzzle = Grid::default();
            let rules = Rules { layout: &level.layout, cages: &[], constraints: &level.constraints };
            let needs_chains = demands.too_easy.contains(Technique::XyzWing);
            let allowed =
                if needs_chains { demands.allowed } else { demands.allowed.without(Techniques::CHAINS) };
            self.solver.start(Rules { cages: cutter.cages, ..rules }, &level.puzzle);
            while !self.solver.solve_until_known(allowed, Cell::all(demands.size())) {
                cutter.split(self.solver.open_cells(), rng).ok_or(NO_CAGES)?;
                self.solver.replace_cages(Rules { cages: cutter.cages, ..rules });
            }
        }
        Ok(())
    }

    /// Repairs the solution after two pieces have traded cells, and says whether it could. It removes the
    /// digits of the two cells and a few others from the whole grid, and fills the gaps at random.
    fn refill(&mut self, rules: Rules, traded: [Cell; 2], solution: &mut Grid, rng: &mut Rng) -> bool {
        let [one, other] = traded.map(|cell| solution[cell]);
        if one == other {
            return true;
        }
        let mut loose = only(one) | only(other);
        while loose.count_ones() < LOOSE_DIGITS {
            loose |= 1 << rng.index(rules.layout.size);
        }
        let is_kept = |digit: u8| digit != 0 && loose & only(digit) == 0;
        let kept = PerCell(solution.0.map(|digit| if is_kept(digit) { digit } else { 0 }));
        self.solver.start(rules, &kept);
        let is_filled = self.solver.fill(rng, REFILL_GUESSES);
        if is_filled {
            *solution = *self.solver.digits();
        }
        is_filled
    }

    fn fill(&mut self, level: &mut Level, rng: &mut Rng) -> Result<(), Rejection> {
        let guesses = GUESSES_PER_CELL * level.size().pow(2) as u32;
        for _ in 0..FILL_TRIES {
            self.solver.start(level.rules(), &Grid::default());
            if self.solver.fill(rng, guesses) {
                level.solution = *self.solver.digits();
                return Ok(());
            }
        }
        Err(NO_GRID)
    }

    /// Removes givens in random order. A given stays if the allowed steps cannot work it out again. This
    /// stops at `aim` givens if the puzzle is hard enough by then, and otherwise goes on until it is. It returns
    /// whether the puzzle is hard enough.
    fn dig(
        &mut self,
        demands: &Demands,
        allowed: Techniques,
        aim: usize,
        level: &mut Level,
        rng: &mut Rng,
    ) -> Result<bool, Rejection> {
        let solver = &mut self.solver;
        let whole = Cell::all(demands.size());
        self.order.clear();
        self.order.extend(whole.into_iter().filter(|&cell| cell <= demands.partners[cell]));
        rng.shuffle(&mut self.order);
        solver.start(level.rules(), &level.solution);
        solver.start_digging();

        let too_easy = without_needless_direct_steps(demands.too_easy);
        let is_hard_enough = |solver: &mut Solver| {
            too_easy == Techniques::default() || !solver.find_from_givens(whole, too_easy)
        };
        let mut givens = whole.len();
        let mut is_done = false;
        for &cell in &self.order {
            let partner = demands.partners[cell];
            let left = givens - 1 - usize::from(cell != partner);
            if left >= *demands.givens.start()
                && solver.remove(Cells::of(cell) | Cells::of(partner), &level.solution, allowed)
            {
                givens = left;
                is_done = givens <= aim && is_hard_enough(solver);
                if is_done {
                    break;
                }
            }
        }
        level.puzzle = *solver.givens();
        if givens > *demands.givens.end() {
            Err(TOO_MANY_GIVENS)
        } else {
            Ok(is_done || is_hard_enough(solver))
        }
    }

    /// Says whether a puzzle that was too easy is hard enough now that it has fewer clues, or after it has lost a given
    /// that only chains bring back.
    fn make_hard_enough(&mut self, demands: &Demands, level: &mut Level) -> bool {
        let solver = &mut self.solver;
        if !demands.switches.is_empty()
            && !solves(solver, level, without_needless_direct_steps(demands.too_easy))
        {
            return true;
        } else if !demands.allowed.contains(Technique::ShortChain) {
            return false;
        }
        for &cell in &self.order {
            let before = level.puzzle;
            level.puzzle[cell] = 0;
            level.puzzle[demands.partners[cell]] = 0;
            let may_go = level.puzzle != before && level.givens().len() >= *demands.givens.start();
            // Most givens are needed for a single solution, which a search shows far sooner than the chains do.
            if !may_go || !is_unique(solver, level) || !solves(solver, level, demands.allowed) {
                level.puzzle = before;
            } else if !solves(solver, level, demands.too_easy) {
                return true;
            }
        }
        false
    }
}

fn solves(solver: &mut Solver, level: &Level, techniques: Techniques) -> bool {
    solver.start(level.rules(), &level.puzzle);
    solver.solve_until_known(techniques, Cell::all(level.size()))
}

fn is_unique(solver: &mut Solver, level: &Level) -> bool {
    solver.start(level.rules(), &level.puzzle);
    solver.verdict(GUESSES_BEFORE_CHAINS) == Verdict::Unique
}

/// Leaves out the direct steps where they would only slow the removal of givens down. That is so if the
/// steps that they abbreviate are allowed too. It is also so if the band ends just above naked singles,
/// which are far quicker to find and solve nearly as many puzzles.
fn without_needless_direct_steps(techniques: Techniques) -> Techniques {
    let ends_with_singles =
        techniques.contains(Technique::NakedSingle) && !techniques.contains(Technique::DirectHiddenTriple);
    if ends_with_singles || techniques.contains(Technique::HiddenTriple) {
        techniques.without(Techniques::DIRECT)
    } else {
        techniques
    }
}

/// A random member of a set, or `None` if it is empty.
#[inline(always)]
fn any_of(cells: Cells, rng: &mut Rng) -> Option<Cell> {
    cells.into_iter().nth(rng.index(cells.len()))
}
