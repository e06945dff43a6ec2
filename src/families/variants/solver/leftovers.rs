//! The law of leftovers.
//!
//! Some lines hold each digit as often as equally many pieces do. So the cells that lie only in the
//! lines hold the same digits as those that lie only in the pieces.

use std::cmp::Reverse;

use super::geometry::{AREA, COLUMN, Houses, ROW};
use super::{Find, Solver, Technique};
use crate::families::variants::cells::{Cells, MAX_SIZE, only};

/// More cells on either side are more than a player compares.
const MOST_CELLS: usize = 5;

impl Solver {
    /// Looks at every straight cut through the grid, from its narrower side.
    pub(super) fn law_of_leftovers(&mut self) -> bool {
        let size = self.geometry.size;
        let mut cuts = [ROW, COLUMN].into_iter().flat_map(|kind| (1..size).map(move |cut| (kind, cut)));
        cuts.any(|(kind, cut)| {
            let (first, count) = if 2 * cut <= size { (0, cut) } else { (cut, size - cut) };
            self.compare_leftovers(((1 << count) - 1) << (16 * kind + first), count)
        })
    }

    fn compare_leftovers(&mut self, lines: Houses, count: usize) -> bool {
        let (size, in_lines) = (self.geometry.size, self.geometry.cells_of(lines));
        let mut overlaps = [(Reverse(0), MAX_SIZE); MAX_SIZE];
        for (at, &area) in self.geometry.layout.areas.iter().enumerate() {
            overlaps[at] = (Reverse((area & in_lines).len()), at);
        }
        overlaps[..size].sort_unstable();
        let pieces = overlaps[..count].iter().fold(0, |pieces, &(_, at)| pieces | 1 << (16 * AREA + at));
        let in_pieces = self.geometry.cells_of(pieces);
        let (cells, outside) = (in_lines - in_pieces, in_pieces - in_lines);
        if cells.len() > MOST_CELLS {
            return false;
        }
        let mut digits = 0;
        for digit in 1..=size as u8 {
            let live = self.board.live_cells(digit);
            for (side, other) in [(cells, outside), (outside, cells)] {
                let placed =
                    |side: Cells| side.into_iter().filter(|&cell| self.board.digits[cell] == digit).count();
                if live.meets(side) && !live.meets(other) && placed(other) <= placed(side) {
                    (live & side).into_iter().for_each(|cell| self.strike(cell, only(digit)));
                    digits |= only(digit);
                }
            }
        }
        if digits != 0 {
            let (technique, rests_on) = (Technique::Leftovers, (cells | outside, digits));
            let (houses, covers) = (lines, pieces);
            self.note(|_| Find {
                technique,
                houses,
                covers,
                cells,
                outside,
                digits,
                rests_on,
                ..Find::default()
            });
        }
        digits != 0
    }
}
