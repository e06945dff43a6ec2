//! The rules on the look of a net: that it is compact, and that it fills its mask.

use super::level::{BLOCK, Level};
use super::mask::Cells;
use super::params::Params;
use crate::puzzle::Flaw;

pub(super) fn check_look(params: &Params, level: &Level) -> Result<(), Flaw> {
    let places =
        level.numbers().iter().map(|number| (u32::from(number.row / 2), u32::from(number.column / 2)));
    if params.min_fill_percent > 0 && !is_compact(params, places) {
        return Err(Flaw::broken("its net is not as compact as min_fill_percent demands"));
    }
    let Some(mask) = params.mask() else { return Ok(()) };
    let used = level.places().filter(|&(row, column)| level.cell(row, column) != BLOCK);
    let used = Cells::from_iter(used.map(|(row, column)| (row as u32, column as u32)));
    let flaw = |fault: &str, (row, column): (u32, u32)| {
        Err(Flaw::broken(format_args!("its net {fault} at row {}, column {}", row + 1, column + 1)))
    };
    if let Some(outside) = (used & !mask.cells).iter().next() {
        flaw("leaves the mask", outside)
    } else if let Some(gap) = mask.gap(used) {
        flaw("does not fill the mask", gap)
    } else {
        Ok(())
    }
}

/// Whether a net keeps `min_fill_percent`. Its numbers stand on `places`, which count only every second row and
/// column.
///
/// The share must hold in each quarter of the rectangle around the net, so a net can be neither sparse nor
/// lopsided. A middle line belongs to the quarters on both its sides. Here the lower right quarter is the
/// emptiest, with 1 of its 6 places:
///
/// ```text
/// # # # .
/// # . # #
/// # # # .
/// # . . .
/// # . . .
/// ```
///
/// The net may also be no wider than it is high, unless the grid is.
pub(super) fn is_compact(params: &Params, places: impl Iterator<Item = (u32, u32)>) -> bool {
    // For each row, a bit for each column.
    let mut rows = [0_u32; 16];
    for (row, column) in places {
        rows[row as usize] |= 1 << column;
    }
    let (Some(top), Some(bottom)) =
        (rows.iter().position(|&row| row != 0), rows.iter().rposition(|&row| row != 0))
    else {
        return false;
    };
    let rows = &rows[top..=bottom];
    let columns = rows.iter().fold(0, |all, row| all | row);
    let left = columns.trailing_zeros();
    let width = columns.ilog2() + 1 - left;
    if width > rows.len() as u32 && params.grid_columns <= params.grid_rows {
        return false;
    }
    let (half_height, half_width) = (rows.len().div_ceil(2), width.div_ceil(2));
    let needed = params.min_fill_percent * half_height as u32 * half_width;
    [&rows[..half_height], &rows[rows.len() - half_height..]].into_iter().all(|half| {
        [left, left + width - half_width].into_iter().all(|first| {
            let in_quarter = |row: &u32| (row >> first & ((1 << half_width) - 1)).count_ones();
            100 * half.iter().map(in_quarter).sum::<u32>() >= needed
        })
    })
}
