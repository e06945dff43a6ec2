use crate::analysis::coverage::{Coverage, HeatMap, MAX_CELLS};
use crate::analysis::distribution::Precision;

#[test]
fn coarsening_bounds_the_memory_and_changes_no_count() {
    let points = || (0..300_000_i64).map(|n| [n * 7919 % 100_003 - 500, n * n % 1009]);
    let mut coverage = Coverage::new([Precision(2), Precision(0)]);
    for [x, y] in points() {
        coverage.add([x as f64 / 100.0, y as f64]);
    }
    assert!(coverage.cells.len() <= MAX_CELLS && coverage.ticks_per_cell != [1, 1]);

    let HeatMap { columns, rows, counts } = coverage.heat_map([24, 14]);
    let mut expected = vec![0; counts.len()];
    for [x, y] in points() {
        expected[rows.index(y) * columns.count + columns.index(x)] += 1;
    }
    assert_eq!((columns.count, rows.count, counts), (21, 11, expected));
}
