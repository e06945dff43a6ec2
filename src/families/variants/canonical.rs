//! What makes two levels the same. Ids are the hash of these bytes, so they never change.
//!
//! As for the classic Sudoku, renaming the digits makes no new level, while turning the grid does.
//! Sums give the digits a meaning, so a killer keeps them. The form depends on the puzzle alone, and
//! not on its profile, on whether areas are called boxes, or on the order in which parts are listed.

use super::cells::MAX_SIZE;
use super::level::Level;

/// The size, 1 or 0 for the diagonals, and a byte per cell for its area and then for its given. A
/// killer goes on with a byte per cell for its cage, and one per cage for its sum. Areas count from 1
/// and cages from 0, both in the order of their first cells, and an empty cell is 0.
pub(super) fn write(level: &Level, out: &mut Vec<u8>) {
    let size = level.size();
    out.extend([size as u8, u8::from(level.layout.diagonals)]);
    level.area_numbers().rows(size).for_each(|row| out.extend_from_slice(row));
    let givens = level.puzzle.rows(size).flatten();
    if level.cages.is_empty() {
        let (mut names, mut named) = ([0; MAX_SIZE + 1], 0);
        out.extend(givens.map(|&digit| {
            let name = &mut names[usize::from(digit)];
            named += u8::from(*name == 0 && digit != 0);
            *name = if *name == 0 && digit != 0 { named } else { *name };
            *name
        }));
    } else {
        out.extend(givens);
        level.cage_numbers().rows(size).for_each(|row| out.extend_from_slice(row));
        out.extend(level.cages.iter().map(|cage| cage.sum));
    }
}
