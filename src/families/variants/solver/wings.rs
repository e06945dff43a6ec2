//! XY-wings and XYZ-wings, among cells that see each other in any way.
//!
//! Let the *pivot* have the candidates 1 and 2, and see two *pincers* with 1 and 3, and with 2 and 3. Whatever the
//! pivot is, one pincer is 3, so a cell that sees both cannot be 3. In an XYZ-wing the pivot may be 3 itself, so such
//! a cell must see the pivot too.

use super::{FoundStep, Solver, Technique};
use crate::families::sudoku_shared::digits::{Digits, digits_in, only};
use crate::families::variants::cells::{Cell, Cells, PerCell};

impl Solver {
    /// Takes the first wing whose pivot has `count` candidates.
    pub(super) fn wing(&mut self, technique: Technique, count: u32) -> bool {
        let mut candidates = PerCell::default();
        for cell in self.open_cells() {
            candidates[cell] = self.candidates(cell);
        }
        let with_count = |count: u32| -> Cells {
            self.open_cells().into_iter().filter(|&cell| candidates[cell].count_ones() == count).collect()
        };
        let pairs = with_count(2);
        for pivot in with_count(count) {
            let near = pairs & self.geometry.peers[pivot].cells();
            for one in near {
                for other in near.into_iter().filter(|&other| other > one) {
                    let shared = candidates[one] & candidates[other];
                    let all = candidates[one] | candidates[other];
                    let is_wing = shared.is_power_of_two() && candidates[pivot] | shared == all;
                    if is_wing && self.use_wing(technique, pivot, [one, other], &candidates) {
                        return true;
                    }
                }
            }
        }
        false
    }

    fn use_wing(
        &mut self,
        technique: Technique,
        pivot: Cell,
        pincers: [Cell; 2],
        candidates: &PerCell<Digits>,
    ) -> bool {
        let key = (candidates[pincers[0]] & candidates[pincers[1]]).trailing_zeros() as u8 + 1;
        let cells: Cells = pincers.into_iter().chain([pivot]).collect();
        let open_places = self.board.open_place_cells(key);
        let seeing = (cells & open_places)
            .into_iter()
            .fold(open_places, |seeing, cell| seeing & self.geometry.peers[cell].cells());
        if seeing.is_empty() {
            return false;
        }
        for cell in seeing {
            self.strike(cell, only(key));
        }
        let link = |pincer: Cell| {
            digits_in(candidates[pincer] - only(key)).map(move |digit| [(pivot, digit), (pincer, digit)])
        };
        self.record(|_| FoundStep {
            technique,
            cells,
            digits: candidates[pincers[0]] | candidates[pincers[1]],
            links: pincers.into_iter().flat_map(link).collect(),
            key: Some(key),
            rests_on: (cells, Digits::MAX),
            ..FoundStep::default()
        });
        true
    }
}
