//! Solves any variant as a person would: by the easiest named step, and without a guess.
//!
//! Every step is sound without assuming a single solution. So a walk that fills the grid proves
//! that there is no other solution. Search only fills random grids, and tells why a walk is stuck.

mod board;
mod cages;
mod dig;
mod effort;
mod find;
mod geometry;
mod innies;
mod leftovers;
mod patterns;
mod search;
mod singles;
mod sums;
mod technique;
#[cfg(test)]
mod tests;

use self::board::Board;
use self::cages::CageNotes;
pub(super) use self::find::Find;
use self::geometry::Geometry;
pub(super) use self::geometry::{AREA, COLUMN, House, Houses, ROW};
use self::innies::{Census, Side};
pub(super) use self::search::Verdict;
use self::singles::Survey;
pub(super) use self::technique::{Technique, Techniques};
use super::cells::{Cell, Cells, Digits, Grid, digits_in};
use super::layout::{Cage, Layout};
use crate::base::cpu::tuned;

/// What a walk to the solution took.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Rating {
    pub(super) hardest: Technique,
    /// How often each technique was used.
    pub(super) uses: [u32; Technique::ALL.len()],
    /// How often a player has to look for the next step anew.
    pub(super) rounds: u32,
    /// How many cells a player looks at in vain, in hundredths.
    pub(super) looking: u32,
}

/// A position of one level, and the working memory to solve it.
#[derive(Default)]
pub(crate) struct Solver {
    geometry: Box<Geometry>,
    board: Board,
    /// The givens while they are dug out.
    givens: Board,
    /// The positions that a search can go back to.
    trail: Vec<Board>,
    /// A digit was placed where it cannot stand, so the position has no solution.
    is_broken: bool,
    /// The singles of the position, once they were asked for.
    survey: Option<Survey>,
    cage_notes: CageNotes,
    census: Census,
    /// The steps so far if they are to be told, and what the next one has struck.
    log: Option<Vec<Find>>,
    struck: Vec<(Cell, u8)>,
}

impl Solver {
    /// Starts on a grid. No cage may have more cells than a house.
    pub(super) fn start(&mut self, layout: &Layout, cages: &[Cage], givens: &Grid) {
        self.geometry.set(layout, cages);
        self.board.clear(&self.geometry);
        self.forget();
        tuned(
            #[inline(always)]
            || {
                for cell in givens.filled(layout.size) {
                    self.place_if_allowed(cell, givens[cell]);
                }
            },
        );
    }

    /// Goes on from this position with cages of which some were split.
    pub(super) fn recage(&mut self, layout: &Layout, cages: &[Cage]) {
        self.geometry.set(layout, cages);
        self.forget();
    }

    /// Drops all that was noted about the position.
    #[inline(always)]
    fn forget(&mut self) {
        (self.is_broken, self.survey) = (false, None);
        self.cage_notes.forget();
        self.census.forget();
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

    /// Walks to the solution by the easiest steps, or returns `None` where it is stuck.
    pub(super) fn rate(&mut self) -> Option<Rating> {
        let mut rating = Rating::default();
        while !self.open_cells().is_empty() {
            let empty = self.open_cells().len() as u32;
            let (technique, uses, in_sight) = self.turn(self.geometry.techniques)?;
            rating.hardest = rating.hardest.max(technique);
            rating.uses[technique as usize] += uses;
            rating.rounds += 1;
            rating.looking += effort::looking(technique, uses, empty, in_sight);
        }
        (!self.is_broken).then_some(rating)
    }

    /// The steps of [`rate`](Self::rate), as far as they lead.
    pub(super) fn explain(&mut self) -> Vec<Find> {
        self.logged(|solver| _ = solver.rate())
    }

    /// The easiest way to a digit in one of the `wanted` cells: the eliminations that it needs, and
    /// then the placement.
    pub(super) fn next_placement(&mut self, wanted: Cells) -> Vec<Find> {
        let mut walk = self.logged(|solver| {
            while (wanted - solver.open_cells()).is_empty()
                && solver.turn(solver.geometry.techniques).is_some()
            {}
        });
        walk.retain(|find| find.placed.is_none_or(|(cell, _)| wanted.contains(cell)));
        find::to_first_placement(walk)
    }

    /// Takes these steps in the quickest order until the `wanted` cells are known, and says whether
    /// they are. One or two wanted cells may be known without being filled.
    pub(super) fn settle(&mut self, techniques: Techniques, wanted: Cells) -> bool {
        const FIRST: Techniques = Techniques::of(&[Technique::CageCombination, Technique::CagePointing]);
        const COVERED: Techniques = Techniques::of(&[Technique::CageSingle, Technique::CageSum]);
        let mut rest = techniques.without(Techniques::SINGLES);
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

    /// Applies the easiest technique that finds something. It also returns how often it did, and
    /// how many singles were in sight.
    fn turn(&mut self, techniques: Techniques) -> Option<(Technique, u32, [u32; 3])> {
        for technique in techniques.iter() {
            let is_looked_for = technique != Technique::LastDigit && Techniques::SINGLES.contains(technique);
            let in_sight = if is_looked_for { self.survey().counts } else { [0; 3] };
            match self.apply(technique) {
                _ if self.is_broken => return None,
                0 => {}
                uses => return Some((technique, uses, in_sight)),
            }
        }
        None
    }

    /// Takes steps of one technique, and counts them. What is routine is done wherever it applies.
    /// Of the rest a player finds one, and then looks for singles again.
    fn apply(&mut self, technique: Technique) -> u32 {
        use Technique as T;
        let once = u32::from;
        match technique {
            T::LastDigit => self.last_digits(),
            T::SingleInArea | T::SingleInLine => self.hidden_singles(technique),
            T::NakedSingle => self.naked_singles(),
            T::CageSingle => self.cage_singles(),
            T::CageSum | T::CageCombination => self.cage_combinations(technique),
            T::CagePointing => self.cage_pointing(),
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
        self.survey = None;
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
            self.survey = None;
        }
        if self.log.is_some() {
            self.note_struck(cell, digits);
        }
    }

    #[cold]
    fn note_struck(&mut self, cell: Cell, digits: Digits) {
        self.struck.extend(digits_in(digits).map(|digit| (cell, digit)));
    }

    /// Ends a step. `find` runs only if the steps are to be told.
    #[inline(always)]
    fn note(&mut self, find: impl FnOnce(&Self) -> Find) {
        #[cold]
        #[inline(never)]
        fn push(solver: &mut Solver, find: impl FnOnce(&Solver) -> Find) {
            let find = Find { struck: std::mem::take(&mut solver.struck), ..find(solver) };
            solver.log.get_or_insert_default().push(find);
        }
        if self.log.is_some() {
            push(self, find);
        }
    }

    /// The steps that `work` takes.
    fn logged(&mut self, work: impl FnOnce(&mut Self)) -> Vec<Find> {
        self.log = Some(Vec::new());
        work(self);
        self.log.take().unwrap_or_default()
    }
}
