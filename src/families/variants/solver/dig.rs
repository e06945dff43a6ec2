//! Removes givens from a puzzle, for as long as the steps can work them out again.
//!
//! If the steps restore the cells that were emptied, the puzzle has the same solutions as before, so no
//! search is needed. Most cells are restored within a few steps, long before the grid is solved.

use super::{Solver, Techniques};
use crate::base::cpu::tuned;
use crate::families::variants::cells::{Cells, Grid};

impl Solver {
    /// Takes the digits of the position as the givens from which to remove.
    pub(in crate::families::variants) fn start_digging(&mut self) {
        self.givens.copy_from(&self.board, self.geometry.size);
    }

    pub(in crate::families::variants) fn givens(&self) -> &Grid {
        &self.givens.digits
    }

    /// Removes these givens if the techniques bring them back, and says whether it did.
    pub(in crate::families::variants) fn remove(
        &mut self,
        cells: Cells,
        solution: &Grid,
        techniques: Techniques,
    ) -> bool {
        tuned(
            #[inline(always)]
            || {
                for cell in cells {
                    self.givens.erase(&self.geometry, cell);
                }
            },
        );
        let are_restored = self.find_from_givens(cells, techniques);
        if !are_restored {
            for cell in cells {
                self.givens.place(&self.geometry, cell, solution[cell]);
            }
        }
        are_restored
    }

    /// Whether the techniques lead from the givens to these cells.
    pub(in crate::families::variants) fn find_from_givens(
        &mut self,
        cells: Cells,
        techniques: Techniques,
    ) -> bool {
        self.board.copy_from(&self.givens, self.geometry.size);
        self.clear_cache();
        self.solve_until_known(techniques, cells)
    }
}
