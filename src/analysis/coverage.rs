//! How often each pair of values of two measures occurs.

use super::distribution::{Bins, Precision, Spacing};

/// Enough that after coarsening the wider side still has more cells than a heat map shows.
const MAX_CELLS: usize = 1 << 16;

/// Counts on a grid that gets coarser whenever it would outgrow its memory.
#[derive(Debug, Clone)]
pub(super) struct Coverage {
    precisions: [Precision; 2],
    /// The ticks per cell, a power of ten.
    grain: [i64; 2],
    cells: foldhash::HashMap<[i64; 2], u64>,
}

/// The counts of a heat map, row by row.
pub(super) struct Grid {
    pub bins: [Bins; 2],
    pub counts: Vec<u64>,
}

impl Coverage {
    pub(super) fn new(precisions: [Precision; 2]) -> Self {
        Self { precisions, grain: [1; 2], cells: foldhash::HashMap::default() }
    }

    pub(super) fn add(&mut self, values: [f64; 2]) {
        let cell = [0, 1].map(|side| self.precisions[side].ticks(values[side]).div_euclid(self.grain[side]));
        *self.cells.entry(cell).or_default() += 1;
        while self.cells.len() > MAX_CELLS {
            self.coarsen();
        }
    }

    fn coarsen(&mut self) {
        let [across, down] = [0, 1].map(|side| self.span(side)).map(|(low, high)| high - low);
        let side = usize::from(down > across);
        self.grain[side] *= 10;
        for (mut cell, count) in std::mem::take(&mut self.cells) {
            cell[side] = cell[side].div_euclid(10);
            *self.cells.entry(cell).or_default() += count;
        }
    }

    fn span(&self, side: usize) -> (i64, i64) {
        let positions = || self.cells.keys().map(|cell| cell[side]);
        (positions().min().unwrap_or(0), positions().max().unwrap_or(0))
    }

    /// The counts in at most this many columns and rows.
    pub(super) fn grid(&self, limits: [i64; 2]) -> Grid {
        let bins = [0, 1].map(|side| {
            let ((low, high), grain) = (self.span(side), self.grain[side]);
            let spacing = match grain {
                1 => Spacing::of(self.cells.keys().map(|cell| cell[side]), (low, high)),
                _ => Spacing::Coarse(grain),
            };
            Bins::covering((low * grain, high * grain), self.precisions[side], limits[side], spacing)
        });
        let mut counts = vec![0; bins[0].count * bins[1].count];
        for (cell, count) in &self.cells {
            let [column, row] = [0, 1].map(|side| bins[side].index(cell[side] * self.grain[side]));
            counts[row * bins[0].count + column] += count;
        }
        Grid { bins, counts }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coarsening_bounds_the_memory_and_changes_no_count() {
        let points = || (0..300_000_i64).map(|n| [n * 7919 % 100_003 - 500, n * n % 1009]);
        let mut coverage = Coverage::new([Precision(2), Precision(0)]);
        points().for_each(|[x, y]| coverage.add([x as f64 / 100.0, y as f64]));
        assert!(coverage.cells.len() <= MAX_CELLS && coverage.grain != [1, 1]);

        let Grid { bins: [columns, rows], counts } = coverage.grid([24, 14]);
        let mut expected = vec![0; counts.len()];
        points().for_each(|[x, y]| expected[rows.index(y) * columns.count + columns.index(x)] += 1);
        assert_eq!((columns.count, rows.count, counts), (21, 11, expected));
    }
}
