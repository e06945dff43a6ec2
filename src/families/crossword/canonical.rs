//! The form that a level shares with its shifted and transposed copies. Ids hash it, so it never changes.

use std::cmp::Ordering;

use super::arithmetic::Notation;
use super::level::{Frame, Level, MAX_SIDE, Number};
use super::ratio::gcd;

/// Appends the canonical form of a level. It has these parts:
///
/// 1. The height and width of the level's frame, as a byte each.
/// 2. The cells in the frame, row by row. A blank sign is its symbol with the top bit set.
/// 3. The numbers in reading order, as 4 bytes each, big-endian, in two's complement. They count units of their
///    least common denominator, so the level's own `denominator` makes no difference.
/// 4. Unless they are plain whole numbers, that denominator as 4 bytes, and `d`, `f` or `m` for the notation.
///
/// Of the level and its transpose, the one with the lower bytes is written. Distractors are left out, because
/// the same board with other wrong tiles is no new level.
pub(super) fn write_canonical(level: &Level, by_column: &mut Vec<Number>, out: &mut Vec<u8>) {
    let Frame { top, left, height, width } = level.frame();
    let plain =
        (0..height).flat_map(|row| (0..width).map(move |column| level.cell(top + row, left + column)));
    let transposed =
        (0..width).flat_map(|column| (0..height).map(move |row| level.cell(top + row, left + column)));
    let mut order = height.cmp(&width).then_with(|| plain.cmp(transposed));
    if order != Ordering::Less {
        sort_by_column(level, by_column);
        let value = |number: &Number| number.value.cast_unsigned();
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
        for row in top..top + height {
            out.extend_from_slice(&level.row(row)[left..left + width]);
        }
        level.numbers()
    };
    let values = numbers.iter().map(|number| number.value);
    let arithmetic = level.arithmetic();
    if arithmetic.is_whole() {
        out.extend(values.flat_map(i32::to_be_bytes));
        return;
    }
    let unit =
        values.clone().map(i32::unsigned_abs).fold(arithmetic.denominator.cast_unsigned(), gcd).cast_signed();
    out.extend(values.flat_map(|value| (value / unit).to_be_bytes()));
    if unit < arithmetic.denominator || arithmetic.notation == Notation::Money {
        out.extend((arithmetic.denominator / unit).to_be_bytes());
        out.push(match arithmetic.notation {
            Notation::Decimal => b'd',
            Notation::Fraction => b'f',
            Notation::Money => b'm',
        });
    }
}

/// A counting sort, which keeps each column's numbers from top to bottom.
fn sort_by_column(level: &Level, sorted: &mut Vec<Number>) {
    let mut starts = [0u16; MAX_SIDE + 1];
    for number in level.numbers() {
        starts[usize::from(number.column) + 1] += 1;
    }
    for column in 1..level.columns() {
        starts[column] += starts[column - 1];
    }
    sorted.clear();
    sorted.extend_from_slice(level.numbers());
    for &number in level.numbers() {
        let start = &mut starts[usize::from(number.column)];
        sorted[usize::from(*start)] = number;
        *start += 1;
    }
}
