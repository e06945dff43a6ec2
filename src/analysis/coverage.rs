//! How often each pair of values of two measures occurs.

use super::bins::{Bins, Spacing};
use super::distribution::Precision;

/// Enough that after coarsening the wider side still has more cells than a heat map shows.
pub(super) const MAX_CELLS: usize = 1 << 16;

/// Counts on a grid that gets coarser whenever it would outgrow its memory.
#[derive(Debug, Clone)]
pub(super) struct Coverage {
    precisions: [Precision; 2],
    /// For each of the two measures, a power of ten.
    pub ticks_per_cell: [i64; 2],
    pub cells: foldhash::HashMap<[i64; 2], u64>,
}

pub(super) struct HeatMap {
    pub columns: Bins,
    pub rows: Bins,
    /// The count of each cell, row by row.
    pub counts: Vec<u64>,
}

impl Coverage {
    pub(super) fn new(precisions: [Precision; 2]) -> Self {
        Self { precisions, ticks_per_cell: [1; 2], cells: foldhash::HashMap::default() }
    }

    pub(super) fn add(&mut self, values: [f64; 2]) {
        let cell = [0, 1]
            .map(|side| self.precisions[side].ticks(values[side]).div_euclid(self.ticks_per_cell[side]));
        *self.cells.entry(cell).or_default() += 1;
        while self.cells.len() > MAX_CELLS {
            self.coarsen();
        }
    }

    /// Makes the cells ten times as large along the side that has more of them.
    fn coarsen(&mut self) {
        let [across, down] = [0, 1].map(|side| self.span(side)).map(|(low, high)| high - low);
        let side = usize::from(down > across);
        self.ticks_per_cell[side] *= 10;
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
    pub(super) fn heat_map(&self, limits: [i64; 2]) -> HeatMap {
        let bins = [0, 1].map(|side| {
            let (low, high) = self.span(side);
            let grain = self.ticks_per_cell[side];
            let spacing = match grain {
                1 => Spacing::of(self.cells.keys().map(|cell| cell[side]), (low, high)),
                _ => Spacing::Coarse(grain),
            };
            Bins::covering((low * grain, high * grain), self.precisions[side], limits[side], spacing)
        });
        let mut counts = vec![0; bins[0].count * bins[1].count];
        for (cell, count) in &self.cells {
            let [column, row] = [0, 1].map(|side| bins[side].index(cell[side] * self.ticks_per_cell[side]));
            counts[row * bins[0].count + column] += count;
        }
        HeatMap { columns: bins[0], rows: bins[1], counts }
    }
}
