//! Takes givens out of a puzzle as long as logic brings them back.
//!
//! If sound steps restore the cells that were emptied, the puzzle has the same solutions as before,
//! so no search is needed. Most cells come back at a glance, long before the grid is solved.

use super::{Solver, Techniques};
use crate::base::cpu::tuned;
use crate::families::variants::cells::{Cells, Grid};

impl Solver {
    /// Makes the digits of the position the givens to dig.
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
                cells.into_iter().for_each(
                    #[inline(always)]
                    |cell| self.givens.erase(&self.geometry, cell),
                )
            },
        );
        let come_back = self.find_from_givens(cells, techniques);
        if !come_back {
            cells.into_iter().for_each(|cell| self.givens.place(&self.geometry, cell, solution[cell]));
        }
        come_back
    }

    /// Whether the techniques lead from the givens to these cells.
    pub(in crate::families::variants) fn find_from_givens(
        &mut self,
        cells: Cells,
        techniques: Techniques,
    ) -> bool {
        self.board.copy_from(&self.givens, self.geometry.size);
        self.forget();
        self.settle(techniques, cells)
    }
}
