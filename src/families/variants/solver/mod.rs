//! Solves any variant as a person would: by the easiest named step, and without a guess.
//!
//! No step assumes that there is only one solution. So if the steps fill the grid, that proves that there
//! is no other. Search is used only to fill random grids, and to count the solutions when the steps get
//! stuck.

mod board;
mod cages;
mod chains;
mod constraints;
mod dig;
mod effort;
mod find;
mod geometry;
mod hint;
mod innies;
mod leftovers;
mod patterns;
mod search;
mod singles;
mod technique;
#[cfg(test)]
mod tests;
mod watch;
mod wings;

use self::board::VariantBoard;
use self::cages::CageCache;
use self::constraints::ConstraintCache;
pub(super) use self::find::{FoundChain, FoundStep};
use self::geometry::Geometry;
pub(super) use self::geometry::{AREA, COLUMN, HouseIndex, ROW};
use self::innies::{LeftoverCounts, Side};
use self::search::Guess;
pub(super) use self::search::Verdict;
use self::singles::VisibleSingles;
pub(super) use self::technique::{Technique, Techniques};
use super::cells::{Cell, Cells, Grid};
use super::layout::Rules;
use crate::base::cpu::tuned;
use crate::families::sudoku_shared::digits::{Digits, digits_in};

/// What it took to solve a level.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Rating {
    pub(super) hardest: Technique,
    /// How often each technique was used.
    pub(super) uses: [u32; Technique::ALL.len()],
    /// How often a player has to look for the next step anew.
    pub(super) rounds: u32,
    /// How many cells a player looks at without finding a step there, in hundredths of a cell.
    pub(super) looking: u32,
}

/// A position of one level, and the working memory to solve it.
///
/// The large tables and the search's boards are on the heap, so that a solver fits on a small stack.
#[derive(Default)]
pub(crate) struct Solver {
    geometry: Geometry,
    board: VariantBoard,
    /// The givens, while the generator removes them one by one.
    givens: VariantBoard,
    /// The open guesses of a search. Entries beyond its depth are left over from earlier searches.
    guesses: Vec<Guess>,
    /// A digit was placed where it cannot stand, so the position has no solution.
    is_broken: bool,
    /// The singles of the position, if they have been looked for since it last changed.
    visible_singles: Option<VisibleSingles>,
    cage_cache: CageCache,
    constraint_cache: ConstraintCache,
    leftover_counts: LeftoverCounts,
    /// The steps so far, if they are being recorded.
    log: Option<Vec<FoundStep>>,
    /// While steps are being recorded, the candidates that the current one has struck.
    struck: Vec<(Cell, u8)>,
    /// How often it has gone over the board, as a measure of its work.
    pub(super) passes: u64,
}

impl Solver {
    /// Starts on a grid. No cage may have more cells than a house.
    pub(super) fn start(&mut self, rules: Rules, givens: &Grid) {
        self.geometry.set(rules);
        self.passes += 2;
        self.board.clear(&self.geometry);
        self.clear_cache();
        tuned(
            #[inline(always)]
            || {
                for cell in givens.filled(rules.layout.size) {
                    self.place_if_allowed(cell, givens[cell]);
                }
            },
        );
    }

    /// Keeps the position, but replaces the cages. The generator calls it after it has split one.
    pub(super) fn replace_cages(&mut self, rules: Rules) {
        self.geometry.set(rules);
        self.clear_cache();
    }

    /// Clears everything that was cached about the position.
    #[inline]
    fn clear_cache(&mut self) {
        self.is_broken = false;
        self.visible_singles = None;
        self.cage_cache.clear_cache();
        self.constraint_cache.clear_cache();
        self.leftover_counts.clear_cache();
    }

    pub(super) fn digits(&self) -> &Grid {
        &self.board.digits
    }

    pub(super) fn open_cells(&self) -> Cells {
        self.board.open.cells()
    }

    /// The candidates of an empty cell.
    #[inline(always)]
    pub(super) fn candidates(&self, cell: Cell) -> Digits {
        self.board.candidates(cell, self.geometry.size)
    }

    /// Solves by the easiest steps. It returns `None` if they get stuck or meet a contradiction.
    pub(super) fn rate(&mut self) -> Option<Rating> {
        self.rate_with(self.geometry.techniques)
    }

    pub(super) fn rate_with(&mut self, techniques: Techniques) -> Option<Rating> {
        let mut rating =
            Rating { hardest: Technique::default(), uses: [0; Technique::ALL.len()], rounds: 0, looking: 0 };
        while !self.open_cells().is_empty() {
            let empty = self.open_cells().len() as u32;
            let (technique, uses, in_sight) = self.take_easiest_steps(techniques)?;
            rating.hardest = rating.hardest.max(technique);
            rating.uses[technique as usize] += uses;
            rating.rounds += 1;
            rating.looking += effort::looking(technique, uses, empty, in_sight);
        }
        (!self.is_broken).then_some(rating)
    }

    /// The steps of [`rate`](Self::rate), as far as they lead.
    pub(super) fn explain(&mut self) -> Vec<FoundStep> {
        self.logged(|solver| _ = solver.rate())
    }

    /// Applies these techniques until the `wanted` cells are known, and says whether they are. Unlike
    /// [`rate`](Self::rate), it takes the steps in the order that is quickest for the computer. If only
    /// one or two cells are wanted, it may stop as soon as they are singles, without filling them.
    pub(super) fn solve_until_known(&mut self, techniques: Techniques, wanted: Cells) -> bool {
        const FIRST: Techniques = Techniques::of(&[
            Technique::CageCombination,
            Technique::ConstraintCandidates,
            Technique::CagePointing,
        ]);
        const COVERED: Techniques = Techniques::of(&[
            Technique::CageSingle,
            Technique::CageSum,
            Technique::ConstraintSingle,
            Technique::ConstraintDigits,
        ]);
        let mut rest = techniques.among(self.geometry.techniques).without(Techniques::SINGLES);
        // The steps that consider candidates, together with naked singles, find all that these do.
        if techniques.contains(Technique::NakedSingle) {
            rest = rest.without(COVERED);
        }
        let later = rest.without(FIRST);
        let first = rest.without(later);
        loop {
            if self.fill_singles(techniques, wanted) {
                return !self.is_broken;
            }
            let mut in_order = first.iter().chain(later.iter());
            if self.is_broken || !in_order.any(|technique| self.apply(technique) > 0) {
                return false;
            }
        }
    }

    /// Applies the easiest technique that finds something. It returns the technique, the number of steps
    /// that it took, and the [counts](VisibleSingles::counts) of the singles that were in sight.
    fn take_easiest_steps(&mut self, techniques: Techniques) -> Option<(Technique, u32, [u32; 3])> {
        for technique in techniques.iter() {
            let is_looked_for = technique != Technique::LastDigit && Techniques::SINGLES.contains(technique);
            let in_sight = if is_looked_for { self.visible_singles().counts } else { [0; 3] };
            let uses = self.apply(technique);
            if self.is_broken {
                return None;
            }
            if uses > 0 {
                return Some((technique, uses, in_sight));
            }
        }
        None
    }

    /// Takes steps of one technique, and returns their number. Singles and the steps within a clue are
    /// taken wherever they apply. Of any other technique only one step is taken, because a player then
    /// looks for singles again.
    fn apply(&mut self, technique: Technique) -> u32 {
        use Technique as T;
        self.passes += 1;
        let once = u32::from;
        match technique {
            T::LastDigit => self.last_digits(),
            T::SingleInArea | T::SingleInLine => self.hidden_singles(technique),
            T::NakedSingle => self.naked_singles(),
            T::CageSingle => self.cage_singles(),
            T::CageSum | T::CageCombination => self.cage_combinations(technique),
            T::CagePointing => self.cage_pointing(),
            T::ConstraintSingle | T::ConstraintDigits | T::ConstraintCandidates | T::ConstraintPointing => {
                self.use_constraints(technique)
            }
            T::CommonPeer => once(self.common_peer()),
            T::XyWing => once(self.wing(technique, 2)),
            T::XyzWing => once(self.wing(technique, 3)),
            T::ShortChain | T::LongerChain => once(self.forcing_chain(technique)),
            T::InnieOfOne | T::InnieOfSeveral => once(self.lone_leftover(technique, Side::Inside)),
            T::OutieOfOne | T::OutieOfSeveral => once(self.lone_leftover(technique, Side::Outside)),
            T::Innies => once(self.leftover_sum(technique, Side::Inside)),
            T::Outies => once(self.leftover_sum(technique, Side::Outside)),
            T::DirectPointing | T::DirectClaiming | T::Pointing | T::Claiming => once(tuned(
                #[inline(always)]
                || self.intersection(technique),
            )),
            T::Leftovers => once(self.law_of_leftovers()),
            T::NakedPair => once(self.naked_subset(technique, 2)),
            T::NakedTriple => once(self.naked_subset(technique, 3)),
            T::NakedQuad => once(self.naked_subset(technique, 4)),
            T::DirectHiddenPair | T::HiddenPair => once(self.hidden_subset(technique, 2)),
            T::DirectHiddenTriple | T::HiddenTriple => once(self.hidden_subset(technique, 3)),
            T::HiddenQuad => once(self.hidden_subset(technique, 4)),
            T::XWing => once(self.fish(technique, 2)),
            T::Swordfish => once(self.fish(technique, 3)),
            T::Jellyfish => once(self.fish(technique, 4)),
        }
    }

    #[inline(always)]
    fn place(&mut self, cell: Cell, digit: u8) {
        self.board.place(&self.geometry, cell, digit);
        self.visible_singles = None;
    }

    #[inline(always)]
    fn place_if_allowed(&mut self, cell: Cell, digit: u8) {
        if (1..=self.geometry.size).contains(&digit.into()) && self.board.allows(cell, digit) {
            self.place(cell, digit);
        } else {
            self.is_broken = true;
        }
    }

    /// Strikes digits that are candidates of the cell.
    #[inline(always)]
    fn strike(&mut self, cell: Cell, digits: Digits) {
        for digit in digits_in(digits) {
            self.board.strike(&self.geometry, cell, digit);
            self.visible_singles = None;
        }
        if self.log.is_some() {
            self.record_struck(cell, digits);
        }
    }

    #[cold]
    fn record_struck(&mut self, cell: Cell, digits: Digits) {
        self.struck.extend(digits_in(digits).map(|digit| (cell, digit)));
    }

    /// Ends a step, and records it if steps are being recorded. `find` is called only then.
    #[inline(always)]
    fn record(&mut self, find: impl FnOnce(&Self) -> FoundStep) {
        #[cold]
        #[inline(never)]
        fn push(solver: &mut Solver, find: impl FnOnce(&Solver) -> FoundStep) {
            let mut find = find(solver);
            find.eliminations = std::mem::take(&mut solver.struck);
            for cell in find.cells & solver.open_cells() {
                let digits = solver.candidates(cell) & find.digits;
                find.candidates.extend(digits_in(digits).map(|digit| (cell, digit)));
            }
            solver.log.get_or_insert_default().push(find);
        }
        if self.log.is_some() {
            push(self, find);
        }
    }

    /// Runs `work`, and returns the steps that it takes.
    fn logged(&mut self, work: impl FnOnce(&mut Self)) -> Vec<FoundStep> {
        self.log = Some(Vec::new());
        work(self);
        self.log.take().unwrap_or_default()
    }
}
