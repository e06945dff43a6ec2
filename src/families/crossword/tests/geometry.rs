//! The limits of the grid that the docs state, by exhaustive search.

use std::collections::BTreeSet;

use crate::families::crossword::params::capacity;

/// The ways to cover a line of `side` points with equations of three, as bit sets.
fn line_patterns(side: u32) -> Vec<u32> {
    if side < 3 {
        return vec![0];
    }
    let skipping = line_patterns(side - 1).into_iter().map(|rest| rest << 1);
    skipping.chain(line_patterns(side - 3).into_iter().map(|rest| rest << 3 | 0b111)).collect()
}

#[test]
fn a_10x10_grid_holds_one_equation_per_line() {
    assert_eq!(line_patterns(5).iter().map(|pattern| pattern.count_ones() / 3).max(), Some(1));
    assert_eq!(capacity(10, 10), 10);
}

/// The points that equations join to the first one.
fn joined_points(rows: [u32; 6], columns: [u32; 6]) -> u32 {
    // The points of the equation through `at`. Covered points come in threes.
    let equation = |line: u32, at: usize| {
        let start = at - (line & ((1 << at) - 1)).count_ones() as usize % 3;
        start..start + 3
    };
    let mut open = Vec::from_iter((0..36).find(|at| rows[at / 6] >> (at % 6) & 1 == 1));
    let mut reached = 0_u64;
    while let Some(at) = open.pop() {
        if reached >> at & 1 == 0 {
            reached |= 1 << at;
            let (row, column) = (at / 6, at % 6);
            open.extend(equation(rows[row], column).map(|column| 6 * row + column));
            open.extend(equation(columns[column], row).map(|row| 6 * row + column));
        }
    }
    reached.count_ones()
}

/// Year 3 has a lattice of 6 by 6 numbers, and 12 to 16 equations.
#[test]
fn no_net_of_year_3_crosses_every_number() {
    let (patterns, mut equation_counts) = (line_patterns(6), BTreeSet::new());
    for mut code in 1..patterns.len().pow(6) {
        let rows: [u32; 6] = std::array::from_fn(|_| {
            let pattern = patterns[code % patterns.len()];
            code /= patterns.len();
            pattern
        });
        let columns: [u32; 6] =
            std::array::from_fn(|column| (0..6).map(|row| (rows[row] >> column & 1) << row).sum());
        let points: u32 = rows.iter().map(|row| row.count_ones()).sum();
        if columns.iter().all(|column| patterns.contains(column)) && joined_points(rows, columns) == points {
            equation_counts.insert(2 * points / 3);
        }
    }
    assert_eq!(Vec::from_iter(equation_counts), [6, 18]);
}
