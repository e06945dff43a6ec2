//! Steps within one cage.

use super::geometry::ListedCage;
use super::{Find, Solver, Technique};
use crate::base::cpu::tuned;
use crate::families::variants::cells::{Cell, Cells, Digits, MAX_SIZE, all_digits, digits_in, only};

const EVERYWHERE: Cells = Cells([u64::MAX; 4]);

/// Lets each step skip the cages that have not changed since it last looked.
#[derive(Debug, Default)]
pub(super) struct CageNotes {
    /// The cells that were empty when `cage_single` and `cage_sum` last looked.
    open_for_singles: Cells,
    open_for_sums: Cells,
    /// Each digit's places when `cage_combination` last looked, if it has.
    places: [Cells; MAX_SIZE],
    has_looked: bool,
    /// The cages with digits that every combination needs, which `cage_pointing` has yet to use.
    pending: Vec<(usize, Digits)>,
}

impl CageNotes {
    #[inline(always)]
    pub(super) fn forget(&mut self) {
        (self.open_for_singles, self.open_for_sums, self.has_looked) = (EVERYWHERE, EVERYWHERE, false);
        self.pending.clear();
    }
}

/// The empty cells of a cage or of some leftovers, and what they must add up to.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Rest {
    cells: [Cell; MAX_SIZE],
    len: usize,
    pub sum: i32,
    /// The digits that the cage holds already.
    placed: Digits,
}

impl Rest {
    pub(super) fn new(cells: Cells, sum: i32) -> Self {
        let mut rest = Self { len: cells.len(), sum, ..Self::default() };
        rest.cells.iter_mut().zip(cells).for_each(|(listed, cell)| *listed = cell);
        rest
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells[..self.len]
    }

    fn set(&self) -> Cells {
        self.cells().iter().copied().collect()
    }
}

impl Solver {
    #[inline(always)]
    pub(super) fn rest_of(&self, cage: &ListedCage) -> Rest {
        let mut rest = Rest { sum: cage.sum.into(), ..Rest::default() };
        for &cell in cage.members() {
            let digit = self.board.digits[cell];
            rest.cells[rest.len & 15] = cell;
            rest.len += usize::from(digit == 0);
            rest.sum -= i32::from(digit);
            rest.placed |= (1u32 << digit >> 1) as Digits;
        }
        rest
    }

    /// Whether each full cage has its sum.
    pub(in crate::families::variants) fn keeps_sums(&self) -> bool {
        self.geometry.cages.iter().map(|cage| self.rest_of(cage)).all(|rest| rest.len > 0 || rest.sum == 0)
    }

    /// The next cage from `from` on that has an empty cell and a changed one.
    #[inline(always)]
    fn next_cage(&self, from: usize, changed: Cells) -> Option<usize> {
        let open = self.open_cells();
        let is_due = |cage: &ListedCage| cage.cells.meets(changed) && cage.cells.meets(open);
        Some(from + self.geometry.cages[from..].iter().position(is_due)?)
    }

    /// The cells that were filled since a step last looked, or all if it has not.
    #[inline(always)]
    fn filled_since(looked: &mut Cells, open: Cells) -> Cells {
        let before = std::mem::replace(looked, open);
        if before == EVERYWHERE { EVERYWHERE } else { before - open }
    }

    /// A cage has one empty cell.
    pub(super) fn cage_singles(&mut self) -> u32 {
        let changed = Self::filled_since(&mut self.cage_notes.open_for_singles, self.board.open.cells());
        if changed.is_empty() {
            return 0;
        }
        tuned(
            #[inline(always)]
            || {
                let (mut from, mut uses) = (0, 0);
                while let Some(cage) = self.next_cage(from, changed) {
                    from = cage + 1;
                    let rest = self.rest_of(&self.geometry.cages[cage]);
                    let &[cell] = rest.cells() else { continue };
                    let (sum, digit) = (rest.sum, u8::try_from(rest.sum).unwrap_or(0));
                    self.place_if_allowed(cell, digit);
                    let (technique, cage, placed) = (Technique::CageSingle, Some(cage), Some((cell, digit)));
                    self.note(|_| Find { technique, cage, sum, placed, ..Find::default() });
                    uses += 1;
                }
                uses
            },
        )
    }

    /// Strikes what no combination of a cage puts into a cell. `cage_sum` goes by the sum and the
    /// cage's own digits, and `cage_combination` by the candidates too.
    pub(super) fn cage_combinations(&mut self, technique: Technique) -> u32 {
        tuned(
            #[inline(always)]
            || {
                let changed = if technique == Technique::CageSum {
                    Self::filled_since(&mut self.cage_notes.open_for_sums, self.board.open.cells())
                } else {
                    self.changed_candidates()
                };
                let (mut from, mut uses) = (0, 0);
                while let Some(cage) = (!changed.is_empty()).then(|| self.next_cage(from, changed)).flatten()
                {
                    uses += u32::from(self.narrow_cage(technique, cage));
                    from = cage + 1;
                }
                uses
            },
        )
    }

    #[inline(always)]
    fn changed_candidates(&mut self) -> Cells {
        let has_looked = std::mem::replace(&mut self.cage_notes.has_looked, true);
        let mut changed = if has_looked { Cells::NONE } else { EVERYWHERE };
        let (open, noted) = (self.board.open.cells(), &mut self.cage_notes.places);
        self.board.each_digit(
            self.geometry.size,
            #[inline(always)]
            |digit, places| {
                let live = places.cells() & open;
                changed |= std::mem::replace(&mut noted[usize::from(digit) - 1], live) ^ live;
            },
        );
        changed
    }

    #[inline(always)]
    fn narrow_cage(&mut self, technique: Technique, cage: usize) -> bool {
        let rest = self.rest_of(&self.geometry.cages[cage]);
        let (size, combinations) = (self.geometry.size, self.geometry.combinations);
        let before = self.candidates_of(&rest);
        let mut kept = before;
        if technique == Technique::CageSum {
            let sets = combinations.making(rest.sum, rest.len).iter();
            kept = [sets.fold(0, |all, &set| all | if set & rest.placed == 0 { set } else { 0 }); MAX_SIZE];
        } else {
            let needed = combinations.narrow(rest.sum, &mut kept[..rest.len]);
            self.is_broken |= kept[0] == 0;
            if needed != 0 && rest.len > 1 {
                self.cage_notes.pending.push((cage, needed));
            }
        }
        if !self.keep_only(&rest, &before, &kept) {
            return false;
        }
        self.note(|_| {
            let by_sum = technique == Technique::CageSum;
            let offered = if by_sum { [all_digits(size) & !rest.placed; MAX_SIZE] } else { before };
            Find {
                technique,
                cage: Some(cage),
                cells: rest.set(),
                sum: rest.sum,
                combinations: combinations.fitting(rest.sum, &offered[..rest.len]),
                rests_on: (rest.set(), if by_sum { 0 } else { Digits::MAX }),
                ..Find::default()
            }
        });
        true
    }

    #[inline(always)]
    pub(super) fn candidates_of(&self, rest: &Rest) -> [Digits; MAX_SIZE] {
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
        rest: &Rest,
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

    /// A digit that every combination of a cage needs goes from the cells that see all its places
    /// there. It uses what `cage_combination` has found, which always looks first.
    pub(super) fn cage_pointing(&mut self) -> u32 {
        tuned(
            #[inline(always)]
            || {
                let mut uses = 0;
                for at in 0..self.cage_notes.pending.len() {
                    let (cage, needed) = self.cage_notes.pending[at];
                    uses += u32::from(self.point_from(cage, needed));
                }
                self.cage_notes.pending.clear();
                uses
            },
        )
    }

    #[inline(always)]
    fn point_from(&mut self, cage: usize, needed: Digits) -> bool {
        let mut digits = 0;
        for digit in digits_in(needed) {
            let live = self.board.live_cells(digit);
            let listed = &self.geometry.cages[cage];
            // The digit may have been placed in the cage by now.
            let mut seeing = if live.meets(listed.cells) { live } else { continue };
            for &cell in listed.members() {
                seeing &= if live.contains(cell) { self.geometry.peers[cell].cells() } else { EVERYWHERE };
            }
            for cell in seeing {
                self.strike(cell, only(digit));
                digits |= only(digit);
            }
        }
        if digits != 0 {
            self.note(|solver| {
                let rest = solver.rest_of(&solver.geometry.cages[cage]);
                let offered = &solver.candidates_of(&rest)[..rest.len];
                Find {
                    technique: Technique::CagePointing,
                    cage: Some(cage),
                    cells: rest.set(),
                    digits,
                    sum: rest.sum,
                    combinations: solver.geometry.combinations.fitting(rest.sum, offered),
                    rests_on: (rest.set(), Digits::MAX),
                    ..Find::default()
                }
            });
        }
        digits != 0
    }
}
