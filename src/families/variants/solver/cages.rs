//! Steps within one cage.

use super::find::candidates_in;
use super::geometry::ListedCage;
use super::watch::{CandidateWatch, EVERYWHERE, FillWatch};
use super::{FoundStep, Solver, Technique};
use crate::base::cpu::tuned;
use crate::families::sudoku_shared::digits::{Digits, all_digits, digits_in, only};
use crate::families::variants::cells::{Cell, Cells, MAX_SIZE};

/// What the cage steps saw when they last ran, so that they can skip the cages that have not changed.
#[derive(Debug, Default)]
pub(super) struct CageCache {
    for_singles: FillWatch,
    for_sums: FillWatch,
    for_combinations: CandidateWatch,
    /// Cages, each with the digits that all its combinations contain. `cage_combination` adds them, and
    /// `cage_pointing` uses them up.
    pending: Vec<(usize, Digits)>,
}

impl CageCache {
    #[inline]
    pub(super) fn clear_cache(&mut self) {
        self.for_singles.forget();
        self.for_sums.forget();
        self.for_combinations.forget();
        self.pending.clear();
    }
}

/// The empty cells of a cage, or the innies or outies of a region, and the sum that they must make.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Remainder {
    cells: [Cell; MAX_SIZE],
    len: usize,
    pub sum: i32,
    /// The digits that the cage holds already.
    placed: Digits,
}

impl Remainder {
    pub(super) fn new(cells: Cells, sum: i32) -> Self {
        debug_assert!(cells.len() <= MAX_SIZE);
        let mut rest = Self { len: cells.len(), sum, ..Self::default() };
        for (listed, cell) in rest.cells.iter_mut().zip(cells) {
            *listed = cell;
        }
        rest
    }

    #[inline]
    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells[..self.len]
    }

    fn set(&self) -> Cells {
        self.cells().iter().copied().collect()
    }
}

impl Solver {
    #[inline(always)]
    pub(super) fn remainder_of(&self, cage: &ListedCage) -> Remainder {
        let mut rest = Remainder { sum: cage.sum.into(), ..Remainder::default() };
        for &cell in cage.members() {
            let digit = self.board.digits[cell];
            // A filled cell is written too, and then overwritten because it is not counted. This avoids a
            // branch.
            rest.cells[rest.len & 15] = cell;
            rest.len += usize::from(digit == 0);
            rest.sum -= i32::from(digit);
            rest.placed |= (1u32 << digit >> 1) as Digits;
        }
        rest
    }

    /// Whether each full cage has its sum.
    pub(super) fn keeps_sums(&self) -> bool {
        self.geometry
            .cages
            .iter()
            .map(|cage| self.remainder_of(cage))
            .all(|rest| rest.len > 0 || rest.sum == 0)
    }

    /// The index of the next cage, from index `from` on, that has both an empty cell and a changed cell.
    #[inline(always)]
    fn next_cage(&self, from: usize, changed: Cells) -> Option<usize> {
        let open = self.open_cells();
        let is_due = |cage: &ListedCage| cage.cells.meets(changed) && cage.cells.meets(open);
        Some(from + self.geometry.cages[from..].iter().position(is_due)?)
    }

    /// Fills the last empty cell of each cage that has just one, and returns their number.
    pub(super) fn cage_singles(&mut self) -> u32 {
        let changed = self.cage_cache.for_singles.changes(&self.board);
        if changed.is_empty() {
            return 0;
        }
        tuned(
            #[inline(always)]
            || {
                let mut from = 0;
                let mut uses = 0;
                while let Some(cage) = self.next_cage(from, changed) {
                    from = cage + 1;
                    let rest = self.remainder_of(&self.geometry.cages[cage]);
                    let &[cell] = rest.cells() else { continue };
                    let sum = rest.sum;
                    let digit = u8::try_from(rest.sum).unwrap_or(0);
                    self.place_if_allowed(cell, digit);
                    let technique = Technique::CageSingle;
                    let clue = Some(cage);
                    let placed = Some((cell, digit));
                    self.record(|_| FoundStep { technique, clue, sum, placed, ..FoundStep::default() });
                    uses += 1;
                }
                uses
            },
        )
    }

    /// Strikes the candidates that no combination of their cage uses, and returns the number of cages in
    /// which it did.
    ///
    /// `cage_sum` considers only the sum and the digits already in the cage: two cells with the sum 5 hold
    /// 1+4 or 2+3, and lose 5 to 9. `cage_combination` considers the candidates too: if the first cell can
    /// only be 1 or 2, the second can only be 4 or 3.
    pub(super) fn cage_combinations(&mut self, technique: Technique) -> u32 {
        tuned(
            #[inline(always)]
            || {
                let changed = if technique == Technique::CageSum {
                    self.cage_cache.for_sums.changes(&self.board)
                } else {
                    self.cage_cache.for_combinations.changes(&self.board, self.geometry.size)
                };
                if changed.is_empty() {
                    return 0;
                }
                let mut from = 0;
                let mut uses = 0;
                while let Some(cage) = self.next_cage(from, changed) {
                    uses += u32::from(self.narrow_cage(technique, cage));
                    from = cage + 1;
                }
                uses
            },
        )
    }

    /// Applies `cage_sum` or `cage_combination` to one cage, and says whether it struck a candidate.
    #[inline(always)]
    fn narrow_cage(&mut self, technique: Technique, cage: usize) -> bool {
        let rest = self.remainder_of(&self.geometry.cages[cage]);
        let size = self.geometry.size;
        let combinations = self.geometry.combinations;
        let before = self.candidates_of(&rest);
        let mut kept = before;
        if technique == Technique::CageSum {
            let sets = combinations.making(rest.sum, rest.len).iter();
            kept = [sets.fold(0, |all, &set| all | if set & rest.placed == 0 { set } else { 0 }); MAX_SIZE];
        } else {
            let needed = combinations.narrow(rest.sum, &mut kept[..rest.len]);
            self.is_broken |= kept[0] == 0;
            if needed != 0 && rest.len > 1 {
                self.cage_cache.pending.push((cage, needed));
            }
        }
        if !self.keep_only(&rest, &before, &kept) {
            return false;
        }
        self.record(|solver| {
            let by_sum = technique == Technique::CageSum;
            let offered = if by_sum { [all_digits(size) & !rest.placed; MAX_SIZE] } else { before };
            FoundStep {
                technique,
                clue: Some(cage),
                cells: rest.set(),
                sum: rest.sum,
                combinations: combinations.fitting(rest.sum, &offered[..rest.len]),
                absent: solver.absent_from(&rest, &offered),
                candidates: if by_sum { Vec::new() } else { candidates_in(rest.cells(), &before) },
                rests_on: (rest.set(), if by_sum { 0 } else { Digits::MAX }),
                ..FoundStep::default()
            }
        });
        true
    }

    /// The digits that are in some way to make the sum, but that are not `offered` by any cell.
    fn absent_from(&self, rest: &Remainder, offered: &[Digits]) -> Digits {
        let ways = self
            .geometry
            .combinations
            .making(rest.sum, rest.len)
            .iter()
            .filter(|&set| set & rest.placed == 0);
        ways.fold(0, |all, set| all | set) & !offered[..rest.len].iter().fold(0, |all, one| all | one)
    }

    /// Takes a step on a single cage.
    pub(super) fn use_cage(&mut self, technique: Technique, cage: usize) {
        if technique == Technique::CagePointing {
            let rest = self.remainder_of(&self.geometry.cages[cage]);
            let needed =
                self.geometry.combinations.narrow(rest.sum, &mut self.candidates_of(&rest)[..rest.len]);
            self.point_from(cage, needed);
        } else {
            self.narrow_cage(technique, cage);
        }
    }

    #[inline(always)]
    pub(super) fn candidates_of(&self, rest: &Remainder) -> [Digits; MAX_SIZE] {
        let mut candidates = [0; MAX_SIZE];
        for (candidates, &cell) in candidates.iter_mut().zip(rest.cells()) {
            *candidates = self.candidates(cell);
        }
        candidates
    }

    /// Strikes the candidates that are not kept, and says whether there were any.
    #[inline(always)]
    pub(super) fn keep_only(
        &mut self,
        rest: &Remainder,
        before: &[Digits; MAX_SIZE],
        kept: &[Digits; MAX_SIZE],
    ) -> bool {
        if before.iter().zip(kept).fold(0, |gone, (before, kept)| gone | before & !kept) == 0 {
            return false;
        }
        for ((&cell, before), kept) in rest.cells().iter().zip(before).zip(kept) {
            self.strike(cell, before & !kept);
        }
        true
    }

    /// If every combination of a cage contains some digit, a cell that sees all places of that digit in
    /// the cage cannot hold it. This step uses the digits that `cage_combination` has noted, which always
    /// runs before it.
    pub(super) fn cage_pointing(&mut self) -> u32 {
        tuned(
            #[inline(always)]
            || {
                let mut uses = 0;
                for at in 0..self.cage_cache.pending.len() {
                    let (cage, needed) = self.cage_cache.pending[at];
                    uses += u32::from(self.point_from(cage, needed));
                }
                self.cage_cache.pending.clear();
                uses
            },
        )
    }

    #[inline(always)]
    fn point_from(&mut self, cage: usize, needed: Digits) -> bool {
        let mut digits = 0;
        for digit in digits_in(needed) {
            let open_places = self.board.open_place_cells(digit);
            let listed = &self.geometry.cages[cage];
            // The digit has no place left in the cage if it was placed there after it was noted.
            if !open_places.meets(listed.cells) {
                continue;
            }
            let mut seeing = open_places;
            for &cell in listed.members() {
                seeing &=
                    if open_places.contains(cell) { self.geometry.peers[cell].cells() } else { EVERYWHERE };
            }
            for cell in seeing {
                self.strike(cell, only(digit));
                digits |= only(digit);
            }
        }
        if digits != 0 {
            self.record(|solver| {
                let rest = solver.remainder_of(&solver.geometry.cages[cage]);
                let offered = &solver.candidates_of(&rest)[..rest.len];
                FoundStep {
                    technique: Technique::CagePointing,
                    clue: Some(cage),
                    cells: rest.set(),
                    digits,
                    sum: rest.sum,
                    combinations: solver.geometry.combinations.fitting(rest.sum, offered),
                    absent: solver.absent_from(&rest, offered),
                    rests_on: (rest.set(), Digits::MAX),
                    ..FoundStep::default()
                }
            });
        }
        digits != 0
    }
}
