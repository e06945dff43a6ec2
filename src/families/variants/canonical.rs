//! The canonical form, which is equal for two levels exactly if they count as the same. Ids are its hash,
//! so it never changes.
//!
//! As in the classic Sudoku, renaming the digits gives the same level, and turning the grid gives another.
//! In a killer the sums depend on the digits, and so do dots and lines, so they are not renamed there. The form depends only on the
//! puzzle. It does not depend on the profile, on whether the areas are boxes, or on the order in which
//! areas and cages are listed.

use super::cells::MAX_SIZE;
use super::level::Level;
use crate::puzzle::play::{Constraint, ConstraintKind};

/// Appends these bytes:
///
/// - the size, and 1 if the diagonals are houses or else 0. A level with constraints adds 2 to that, and 4
///   more if it has cages;
/// - each cell's area, counted from 1 in the order of the areas' first cells;
/// - each cell's given, or 0;
/// - for a killer, each cell's cage, counted from 0 in the same way, or 255 for none, and then each cage's sum;
/// - for each constraint in ascending order, its kind, its number of cells and those cells. The order of cells that
///   does not matter to the rule is made the lowest.
pub(super) fn write(level: &Level, out: &mut Vec<u8>) {
    let size = level.size();
    let has_constraints = !level.constraints.is_empty();
    let has_both = has_constraints && !level.cages.is_empty();
    out.extend([
        size as u8,
        u8::from(level.layout.diagonals) | u8::from(has_constraints) << 1 | u8::from(has_both) << 2,
    ]);
    for row in level.area_numbers().rows(size) {
        out.extend_from_slice(row);
    }
    let givens = level.puzzle.rows(size).flatten();
    if level.cages.is_empty() && level.constraints.iter().all(|constraint| constraint.cells.is_empty()) {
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
    }
    if !level.cages.is_empty() {
        for row in level.cage_numbers().rows(size) {
            out.extend_from_slice(row);
        }
        out.extend(level.cages.iter().map(|cage| cage.sum));
    }
    let mut constraints = Vec::from_iter(level.constraints.iter().map(bytes_of));
    constraints.sort();
    out.extend(constraints.into_iter().flatten());
}

fn bytes_of(Constraint { kind, cells }: &Constraint) -> Vec<u8> {
    let mut cells = Vec::from_iter(cells.iter().map(|&cell| cell as u8));
    match kind {
        ConstraintKind::Renban => cells.sort_unstable(),
        ConstraintKind::Arrow => cells[1..].sort_unstable(),
        ConstraintKind::Whisper if cells.first() > cells.last() => cells.reverse(),
        _ => {}
    }
    [vec![*kind as u8, cells.len() as u8], cells].concat()
}
