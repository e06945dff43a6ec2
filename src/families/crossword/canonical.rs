//! The form that a level shares with its shifted and transposed copies. Ids hash it, so it never changes.

use std::cmp::Ordering;

use super::level::{Frame, Level, Number};

/// Appends the height and width of the frame as a byte each, its cells row by row, and its numbers
/// in reading order as 4 bytes each, big-endian: all for the level or for its transpose, whichever
/// gives the lower bytes. A blank sign is its symbol with the top bit set. Distractors are no part
/// of it: the same board with other wrong tiles is no new level.
pub(super) fn write_canonical(level: &Level, by_column: &mut Vec<Number>, out: &mut Vec<u8>) {
    let Frame { top, left, height, width } = level.frame();
    let plain =
        (0..height).flat_map(|row| (0..width).map(move |column| level.cell(top + row, left + column)));
    let transposed =
        (0..width).flat_map(|column| (0..height).map(move |row| level.cell(top + row, left + column)));
    let mut order = height.cmp(&width).then_with(|| plain.cmp(transposed));
    if order != Ordering::Less {
        sort_by_column(level, by_column);
        let value = |number: &Number| number.value;
        order = order.then_with(|| level.numbers().iter().map(value).cmp(by_column.iter().map(value)));
    }
    let numbers = if order == Ordering::Greater {
        out.extend_from_slice(&[width as u8, height as u8]);
        for column in left..left + width {
            out.extend((top..top + height).map(|row| level.cell(row, column)));
        }
        by_column.as_slice()
    } else {
        out.extend_from_slice(&[height as u8, width as u8]);
        (top..top + height).for_each(|row| out.extend_from_slice(&level.row(row)[left..left + width]));
        level.numbers()
    };
    numbers.iter().for_each(|number| out.extend_from_slice(&number.value.to_be_bytes()));
}

/// A counting sort, which keeps each column's numbers from top to bottom.
fn sort_by_column(level: &Level, sorted: &mut Vec<Number>) {
    let mut starts = [0u16; super::params::MAX_SIDE + 1];
    level.numbers().iter().for_each(|number| starts[usize::from(number.column) + 1] += 1);
    (1..level.columns()).for_each(|column| starts[column] += starts[column - 1]);
    sorted.clear();
    sorted.extend_from_slice(level.numbers());
    for &number in level.numbers() {
        let start = &mut starts[usize::from(number.column)];
        sorted[usize::from(*start)] = number;
        *start += 1;
    }
}
