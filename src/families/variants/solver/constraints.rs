//! Steps within one dot or line. What a constraint allows is up to its rule, so each step serves all kinds.

use super::find::candidates_in;
use super::geometry::ListedConstraint;
use super::watch::{CandidateWatch, FillWatch};
use super::{FoundStep, Solver, Technique};
use crate::base::cpu::tuned;
use crate::families::sudoku_shared::digits::{Digits, all_digits, bits, digits_in, only};
use crate::families::variants::cells::{Cells, MAX_SIZE};

/// Some digits for each cell of a constraint.
type Options = [Digits; MAX_SIZE];

#[derive(Debug, Default)]
pub(super) struct ConstraintCache {
    for_singles: FillWatch,
    for_digits: FillWatch,
    for_candidates: CandidateWatch,
    for_pointing: CandidateWatch,
}

impl ConstraintCache {
    #[inline]
    pub(super) fn clear_cache(&mut self) {
        self.for_singles.forget();
        self.for_digits.forget();
        self.for_candidates.forget();
        self.for_pointing.forget();
    }
}

impl Solver {
    /// Takes one of the four steps on every constraint where it applies, and returns their number.
    pub(super) fn use_constraints(&mut self, technique: Technique) -> u32 {
        tuned(
            #[inline(always)]
            || {
                let cache = &mut self.constraint_cache;
                let changed = match technique {
                    Technique::ConstraintSingle => cache.for_singles.changes(&self.board),
                    Technique::ConstraintDigits => cache.for_digits.changes(&self.board),
                    Technique::ConstraintCandidates => {
                        cache.for_candidates.changes(&self.board, self.geometry.size)
                    }
                    _ => cache.for_pointing.changes(&self.board, self.geometry.size),
                };
                let mut uses = 0;
                for at in 0..self.geometry.constraints.len() {
                    let cells = self.geometry.constraints[at].cells;
                    if cells.meets(changed) && !self.is_broken {
                        uses += u32::from(self.use_constraint(technique, at));
                    }
                }
                uses
            },
        )
    }

    #[inline(always)]
    pub(super) fn use_constraint(&mut self, technique: Technique, at: usize) -> bool {
        match technique {
            Technique::ConstraintPointing => self.point_from_constraint(at),
            _ => self.narrow_constraint(technique, at),
        }
    }

    /// The digit of each filled cell. An empty one has its candidates, or else all digits.
    #[inline(always)]
    fn options(&self, constraint: &ListedConstraint, with_candidates: bool) -> Options {
        let mut options = [0; MAX_SIZE];
        for (options, &cell) in options.iter_mut().zip(constraint.members()) {
            *options = match self.board.digits[cell] {
                0 if with_candidates => self.candidates(cell),
                0 => all_digits(self.geometry.size),
                digit => only(digit),
            };
        }
        options
    }

    /// `constraint_single` and `constraint_digits` consider only the digits that stand in the constraint: beside a 1,
    /// a white dot leaves only the 2, and beside a 5 only the 4 and the 6. `constraint_candidates` considers the
    /// candidates too.
    #[inline(always)]
    fn narrow_constraint(&mut self, technique: Technique, at: usize) -> bool {
        let constraint = self.geometry.constraints[at];
        let with_candidates = technique == Technique::ConstraintCandidates;
        let before = self.options(&constraint, with_candidates);
        let mut kept = before;
        let len = constraint.members().len();
        constraint.narrow(&mut kept[..len], self.geometry.size);
        if kept[..len].contains(&0) {
            self.is_broken = true;
            return false;
        }
        let mut placed = None;
        let mut has_struck = false;
        for (&cell, kept) in constraint.members().iter().zip(kept) {
            if !self.board.is_open(cell) {
                continue;
            } else if technique != Technique::ConstraintSingle {
                let gone = self.candidates(cell) & !kept;
                self.strike(cell, gone);
                has_struck |= gone != 0;
            } else if kept.is_power_of_two() {
                let digit = kept.trailing_zeros() as u8 + 1;
                self.place_if_allowed(cell, digit);
                placed = Some((cell, digit));
                break;
            }
        }
        if has_struck || placed.is_some() {
            self.record(|solver| FoundStep {
                technique,
                clue: Some(solver.geometry.cages.len() + at),
                cells: constraint.cells,
                options: before[..len].to_vec(),
                candidates: candidates_in(constraint.members(), &before)
                    .into_iter()
                    .filter(|&(cell, _)| with_candidates && solver.board.is_open(cell))
                    .collect(),
                rests_on: (constraint.cells, if with_candidates { Digits::MAX } else { 0 }),
                placed,
                ..FoundStep::default()
            });
        }
        has_struck || placed.is_some()
    }

    /// If a constraint cannot do without some digit, a cell that sees all places of that digit in it cannot hold it.
    #[inline(always)]
    fn point_from_constraint(&mut self, at: usize) -> bool {
        let constraint = self.geometry.constraints[at];
        let options = self.options(&constraint, true);
        let len = constraint.members().len();
        let mut digits = 0;
        for digit in digits_in(options.iter().fold(0, |all, one| all | one)) {
            let open_places = self.board.open_place_cells(digit);
            let holders =
                constraint.members().iter().zip(options).filter(|(_, options)| options & only(digit) != 0);
            let seeing =
                holders.fold(open_places, |seeing, (&cell, _)| seeing & self.geometry.peers[cell].cells());
            if seeing.is_empty() {
                continue;
            }
            let mut without = options.map(|options| options & !only(digit));
            constraint.narrow(&mut without[..len], self.geometry.size);
            if without[..len].contains(&0) {
                for cell in seeing {
                    self.strike(cell, only(digit));
                }
                digits |= only(digit);
            }
        }
        if digits != 0 {
            self.record(|solver| FoundStep {
                technique: Technique::ConstraintPointing,
                clue: Some(solver.geometry.cages.len() + at),
                cells: constraint.cells,
                options: options[..len].to_vec(),
                digits,
                rests_on: (constraint.cells, Digits::MAX),
                ..FoundStep::default()
            });
        }
        digits != 0
    }

    /// Finds a cell that sees all places of a digit in some house, and strikes the digit there. Unlike an
    /// intersection, it may see them by a knight's move or along a line.
    pub(super) fn common_peer(&mut self) -> bool {
        for digit in 1..=self.geometry.size as u8 {
            let open_places = self.board.open_place_cells(digit);
            for house in bits(self.geometry.houses) {
                let all = self.geometry.house_cells[house].cells();
                let cells = open_places & all;
                let seeing = cells
                    .into_iter()
                    .fold(open_places - all, |seeing, cell| seeing & self.geometry.peers[cell].cells());
                if cells == Cells::NONE || seeing.is_empty() {
                    continue;
                }
                // Within a house that has all these places, it is an intersection, which has a step of its own.
                let shared = cells
                    .into_iter()
                    .fold(self.geometry.houses, |houses, cell| houses & self.geometry.houses_of[cell]);
                let seeing = seeing - self.geometry.cells_of(shared);
                if seeing.is_empty() {
                    continue;
                }
                for cell in seeing {
                    self.strike(cell, only(digit));
                }
                self.record(|_| FoundStep {
                    technique: Technique::CommonPeer,
                    houses: 1 << house,
                    cells,
                    digits: only(digit),
                    rests_on: (all, only(digit)),
                    ..FoundStep::default()
                });
                return true;
            }
        }
        false
    }

    /// Whether each full cage and each full constraint is kept.
    pub(in crate::families::variants) fn keeps_clues(&self) -> bool {
        let is_kept = |constraint: &ListedConstraint| {
            let mut options = self.options(constraint, false);
            let len = constraint.members().len();
            constraint.narrow(&mut options[..len], self.geometry.size);
            !options[..len].contains(&0)
        };
        self.keeps_sums() && self.geometry.constraints.iter().all(is_kept)
    }
}
