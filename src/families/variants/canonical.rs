//! The canonical form, which is equal for two levels exactly if they count as the same. Ids are its hash,
//! so it never changes.
//!
//! As in the classic Sudoku, renaming the digits gives the same level, and turning the grid gives another.
//! In a killer the sums depend on the digits, so they are not renamed there. The form depends only on the
//! puzzle. It does not depend on the profile, on whether the areas are boxes, or on the order in which
//! areas and cages are listed.

use super::cells::MAX_SIZE;
use super::level::Level;

/// Appends these bytes:
///
/// - the size, and 1 if the diagonals are houses or else 0;
/// - each cell's area, counted from 1 in the order of the areas' first cells;
/// - each cell's given, or 0;
/// - for a killer, each cell's cage, counted from 0 in the same way, and then each cage's sum.
pub(super) fn write(level: &Level, out: &mut Vec<u8>) {
    let size = level.size();
    out.extend([size as u8, u8::from(level.layout.diagonals)]);
    for row in level.area_numbers().rows(size) {
        out.extend_from_slice(row);
    }
    let givens = level.puzzle.rows(size).flatten();
    if level.cages.is_empty() {
        // The digits are renamed in the order in which they appear. An empty cell keeps the name 0.
        let mut names = [0; MAX_SIZE + 1];
        let mut named = 0;
        for &digit in givens {
            let name = &mut names[usize::from(digit)];
            let is_new = *name == 0 && digit != 0;
            named += u8::from(is_new);
            *name = if is_new { named } else { *name };
            out.push(*name);
        }
    } else {
        out.extend(givens);
        for row in level.cage_numbers().rows(size) {
            out.extend_from_slice(row);
        }
        out.extend(level.cages.iter().map(|cage| cage.sum));
    }
}
