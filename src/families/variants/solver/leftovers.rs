//! The law of leftovers, for jigsaws.
//!
//! Any number of lines hold each digit as often as the same number of pieces do. So the cells that lie
//! only in the lines hold the same digits as the cells that lie only in the pieces.
//!
//! For example, let the first piece cover all of row 1 except r1c9, and cover r2c1 instead. Then r1c9 and
//! r2c1 hold the same digit, and each loses the candidates that the other lacks.

use std::cmp::Reverse;

use super::geometry::{AREA, COLUMN, Houses, ROW};
use super::{FoundStep, Solver, Technique};
use crate::families::sudoku_shared::digits::only;
use crate::families::variants::cells::{Cells, MAX_SIZE};

/// The most cells on each side that a player can be expected to compare.
const MOST_CELLS: usize = 5;

impl Solver {
    /// Tries each straight cut through the grid, with the lines on its narrower side.
    pub(super) fn law_of_leftovers(&mut self) -> bool {
        let size = self.geometry.size;
        let mut cuts = [ROW, COLUMN].into_iter().flat_map(|kind| (1..size).map(move |cut| (kind, cut)));
        cuts.any(|(kind, cut)| {
            let (first, count) = if 2 * cut <= size { (0, cut) } else { (cut, size - cut) };
            self.compare_leftovers(((1 << count) - 1) << (16 * kind + first), count)
        })
    }

    /// Compares `count` lines with the `count` pieces that overlap them most, and says whether it struck a
    /// candidate.
    fn compare_leftovers(&mut self, lines: Houses, count: usize) -> bool {
        let size = self.geometry.size;
        let in_lines = self.geometry.cells_of(lines);
        let mut overlaps = [(Reverse(0), MAX_SIZE); MAX_SIZE];
        for (at, &area) in self.geometry.layout.areas.iter().enumerate() {
            overlaps[at] = (Reverse((area & in_lines).len()), at);
        }
        overlaps[..size].sort_unstable();
        let pieces = overlaps[..count].iter().fold(0, |pieces, &(_, at)| pieces | 1 << (16 * AREA + at));
        let in_pieces = self.geometry.cells_of(pieces);
        let cells = in_lines - in_pieces;
        let outside = in_pieces - in_lines;
        if cells.len() > MOST_CELLS {
            return false;
        }
        let mut digits = 0;
        for digit in 1..=size as u8 {
            let open_places = self.board.open_place_cells(digit);
            for (side, other) in [(cells, outside), (outside, cells)] {
                let placed =
                    |side: Cells| side.into_iter().filter(|&cell| self.board.digits[cell] == digit).count();
                // The other side can get no further copy of the digit, and this side has as many already.
                if open_places.meets(side) && !open_places.meets(other) && placed(other) <= placed(side) {
                    for cell in open_places & side {
                        self.strike(cell, only(digit));
                    }
                    digits |= only(digit);
                }
            }
        }
        if digits != 0 {
            let technique = Technique::Leftovers;
            let rests_on = (cells | outside, digits);
            let houses = lines;
            let covers = pieces;
            self.record(|_| FoundStep {
                technique,
                houses,
                covers,
                cells,
                outside,
                digits,
                rests_on,
                ..FoundStep::default()
            });
        }
        digits != 0
    }
}
