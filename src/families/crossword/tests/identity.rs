//! Which levels count as the same.

use super::{candidates, family, level, with_extras};
use crate::families::crossword::canonical::write_canonical;
use crate::families::crossword::level::{BLOCK, Level};

fn canonical(level: &Level) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_canonical(level, &mut Vec::new(), &mut bytes);
    bytes
}

/// The level on a larger grid, moved by `shift` and perhaps transposed.
fn moved(level: &Level, shift: usize, transpose: bool) -> Level {
    let side = level.rows().max(level.columns()) + shift;
    let (mut rows, mut numbers) = (Vec::new(), Vec::new());
    for row in 0..side {
        let source = |column: usize| {
            let (row, column) = (row.checked_sub(shift)?, column.checked_sub(shift / 2)?);
            Some(if transpose { (column, row) } else { (row, column) })
                .filter(|&(row, column)| row < level.rows() && column < level.columns())
        };
        rows.push(
            (0..side)
                .map(|column| {
                    char::from(source(column).map_or(BLOCK, |(row, column)| level.cell(row, column)))
                })
                .collect::<String>(),
        );
        numbers.extend(
            (0..side)
                .filter_map(source)
                .filter_map(|(row, column)| level.number_at(row, column))
                .map(|number| number.value),
        );
    }
    super::level(&rows.join(" "), &numbers)
}

#[test]
fn shifted_and_transposed_copies_are_the_same() {
    let families = [
        family("klasse_3", &[]),
        family("klasse_1", &["min_equations=2", "max_equations=2", "min_operator_percent=0"]),
    ];
    for level in families.iter().flat_map(|family| candidates(family, 200)) {
        for (shift, transpose) in [(3, false), (0, true), (2, true)] {
            assert_eq!(canonical(&moved(&level, shift, transpose)), canonical(&level));
        }
    }
}

#[test]
fn the_form_is_frozen_and_tells_blanks_apart() {
    assert_eq!(
        canonical(&level("...... .?+#=#", &[3, 4, 263])),
        b"\x01\x05?+#=#\0\0\0\x03\0\0\0\x04\0\0\x01\x07"
    );
    assert_ne!(canonical(&level("?+#=#", &[3, 4, 7])), canonical(&level("#+?=#", &[3, 4, 7])));
    assert_eq!(
        canonical(&with_extras("#o#=?", &[3, 4, 7], "+", &[8])),
        b"\x01\x05#\xab#=?\0\0\0\x03\0\0\0\x04\0\0\0\x07"
    );
}
