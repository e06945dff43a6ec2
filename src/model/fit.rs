//! Picks the few figures that explain the times, by stepwise least squares within players.
//!
//! The model starts as a power of the family's own difficulty. A further figure enters only if it
//! explains more than the best of so many would by chance, and leaves once others make it needless.

use super::figures::{Figures, Source};
use super::plays::Timed;
use super::predict::{Shape, Term, log_size};
use super::timings::{Timings, add_multiple, dot};
use crate::pack::profile::Profile;

const MAX_TERMS: usize = 8;
/// A figure that sets fewer levels apart would describe those levels, and no rule.
const MIN_SUPPORT: usize = 8;
/// A term must move the times by this share, however certain it is.
const MIN_EFFECT: f64 = 0.01;

/// The figures that may become terms, with their values for every level.
pub(super) struct Design {
    columns: Vec<Column>,
    /// Level by level, each column less its typical value.
    values: Vec<f64>,
}

struct Column {
    figure: String,
    is_power: bool,
    /// The family's own difficulty.
    is_stock: bool,
    typical: f64,
    range: [f64; 2],
    /// A round step in which the figure varies.
    per: f64,
}

/// A slope for each chosen column.
pub(super) type Slopes = Vec<(usize, f64)>;

impl Design {
    /// `plays` counts those of each level, and not all are 0.
    pub(super) fn new(profile: &Profile, levels: &[Figures], plays: &[u32]) -> Self {
        let stock = if profile.kind().has_effort { Source::Effort } else { Source::Score };
        let value =
            |source: Source, level: &Figures| source.value(level.score, level.effort, &level.measures);
        let mut columns = Vec::new();
        for (figure, source) in Source::all(profile) {
            let played = levels.iter().zip(plays).filter(|&(_, &plays)| plays > 0);
            let mut values: Vec<f64> = played.map(|(level, _)| value(source, level)).collect();
            values.sort_by(f64::total_cmp);
            let (median, low, high) = (values[values.len() / 2], values[0], values[values.len() - 1]);
            if values.iter().filter(|&&value| value != median).count() < MIN_SUPPORT.min(values.len() / 2) {
                continue;
            }
            let finest = if values.iter().all(|value| value.fract() == 0.0) { 1.0 } else { 0.001 };
            let steps = [1e5, 1e4, 1e3, 100.0, 10.0, 1.0, 0.1, 0.01];
            let per = steps.into_iter().find(|&per| per <= (high - low) / 3.0).unwrap_or(0.001).max(finest);
            let shapes: &[bool] = match source {
                Source::Score | Source::Effort => &[true],
                Source::Metric(_) if low >= 0.0 && high > 2.0 => &[false, true],
                _ => &[false],
            };
            for &is_power in shapes {
                let (typical, range) = (significant(median, 4), outwards(low, high));
                let (figure, is_stock) = (figure.clone(), source == stock);
                columns.push((source, Column { figure, is_power, is_stock, typical, range, per }));
            }
        }
        let cell = |(source, column): &(Source, Column), level| match column.is_power {
            true => log_size(value(*source, level)) - log_size(column.typical),
            false => (value(*source, level) - column.typical) / column.per,
        };
        let values = levels.iter().flat_map(|level| columns.iter().map(move |it| cell(it, level))).collect();
        Self { values, columns: columns.into_iter().map(|(_, column)| column).collect() }
    }

    fn row(&self, level: usize) -> &[f64] {
        &self.values[level * self.columns.len()..][..self.columns.len()]
    }

    /// The logarithm of a level's seconds, up to a constant.
    pub(super) fn predict(&self, slopes: &Slopes, level: usize) -> f64 {
        slopes.iter().map(|&(column, slope)| slope * self.row(level)[column]).sum()
    }

    pub(super) fn terms(&self, slopes: &Slopes) -> Vec<Term> {
        let term = |&(column, slope): &(usize, f64)| {
            let Column { ref figure, is_power, typical, range, per, .. } = self.columns[column];
            let percent = significant(100.0 * libm::expm1(slope), 3).clamp(-99.99, 1e6);
            let power = significant(slope, 3).clamp(-100.0, 100.0);
            let shape = if is_power { Shape::Power(power) } else { Shape::Percent { percent, per } };
            Term { figure: figure.clone(), typical, shape, range: Some(range) }
        };
        slopes.iter().map(term).collect()
    }

    /// Fits the plays by their level's weight, which is 0 for a level that is held out.
    pub(super) fn fit(&self, timings: &Timings, weights: &[f64]) -> Slopes {
        let mut system = System::new(self, timings, weights);
        let information = information(timings, weights);
        let levels = (0..weights.len()).filter(|&at| weights[at] > 0.0 && timings.counts[at] > 0).count();
        // The best of n figures without any effect gains about 2 ln n times the noise.
        let chance = 2.0 * libm::log(self.columns.len().max(1) as f64) + 3.0;
        let least_gain = |system: &System| {
            let slopes = system.slopes();
            let predicted: Vec<f64> = (0..weights.len()).map(|level| self.predict(&slopes, level)).collect();
            let rests = timings
                .contrasts(weights, |play| f64::from(play.log_seconds) - predicted[play.level as usize]);
            let freedom = levels.saturating_sub(slopes.len() + 1).max(1) as f64 / levels as f64;
            (chance * dot(&rests, &rests) / (information * freedom))
                .max(MIN_EFFECT * MIN_EFFECT * information)
        };
        let all = || 0..self.columns.len();
        if let Some(stock) = all().find(|&at| self.columns[at].is_stock && system.can_enter(at)) {
            system.sweep(stock);
        }
        for _ in 0..2 * MAX_TERMS {
            let is_taken = |at: usize| {
                system.chosen.iter().any(|&it| self.columns[it].figure == self.columns[at].figure)
            };
            let open = all().filter(|&at| system.can_enter(at) && !is_taken(at));
            let best = open.rev().max_by(|&a, &b| system.gain(a).total_cmp(&system.gain(b)));
            let Some(best) = best.filter(|_| system.chosen.len() < MAX_TERMS.min(levels / 10)) else { break };
            system.sweep(best);
            let least = least_gain(&system);
            if system.gain(best) <= least {
                system.sweep(best);
                break;
            }
            while let Some(&needless) = system.chosen.iter().find(|&&at| system.gain(at) < least / 2.0) {
                system.sweep(needless);
            }
            self.reshape(&mut system);
        }
        system.slopes()
    }

    /// A figure's shape was chosen before later terms came in, so each gets the choice again.
    fn reshape(&self, system: &mut System) {
        for own in system.chosen.clone() {
            let is_twin = |&at: &usize| at != own && self.columns[at].figure == self.columns[own].figure;
            let Some(twin) = (0..self.columns.len()).find(is_twin) else { continue };
            system.sweep(own);
            let is_better = system.can_enter(twin) && system.gain(twin) > system.gain(own);
            system.sweep(if is_better { twin } else { own });
        }
    }
}

/// The weight that is left for comparing levels once each player's mean is known.
fn information(timings: &Timings, weights: &[f64]) -> f64 {
    let of_player = |own: &[Timed]| {
        let levels = own.chunk_by(|a, b| a.level == b.level);
        let shares = levels.map(|plays| plays.len() as f64 * weights[plays[0].level as usize]);
        let (total, squares) =
            shares.fold((0.0, 0.0), |(total, squares), it| (total + it, squares + it * it));
        if total > 0.0 { total - squares / total } else { 0.0 }
    };
    timings.by_player().map(of_player).sum()
}

/// The normal equations under the sweep operator, which takes a column in or out in one step.
struct System {
    /// A row for each column: its products with all columns, and last with the times.
    rows: Vec<Vec<f64>>,
    /// For each column, the spread below which it is only rounding, or a sum of chosen columns.
    floors: Vec<f64>,
    chosen: Vec<usize>,
}

impl System {
    fn new(design: &Design, timings: &Timings, weights: &[f64]) -> Self {
        let size = design.columns.len();
        let mut rows = vec![vec![0.0; size + 1]; size];
        let add_square = |rows: &mut [Vec<f64>], factor: f64, values: &[f64]| {
            for (at, row) in rows.iter_mut().enumerate().filter(|&(at, _)| values[at] != 0.0) {
                add_multiple(&mut row[..=at], factor * values[at], values);
            }
        };
        let times = timings.contrasts(weights, |play| play.log_seconds.into());
        for (level, &weight) in weights.iter().enumerate().filter(|&(_, &weight)| weight > 0.0) {
            add_square(&mut rows, weight * f64::from(timings.counts[level]), design.row(level));
            rows.iter_mut().zip(design.row(level)).for_each(|(row, value)| row[size] += value * times[level]);
        }
        let floors = (0..size).map(|at| 1e-6 * rows[at][at]).collect();
        let mut sums = vec![0.0; size];
        for own in timings.by_player() {
            sums.fill(0.0);
            let mut total = 0.0;
            for level in own.iter().map(|play| play.level as usize) {
                add_multiple(&mut sums, weights[level], design.row(level));
                total += weights[level];
            }
            if total > 0.0 {
                add_square(&mut rows, -1.0 / total, &sums);
            }
        }
        for (row, column) in (0..size).flat_map(|row| (row..size).map(move |column| (row, column))) {
            rows[row][column] = rows[column][row];
        }
        Self { rows, floors, chosen: Vec::new() }
    }

    fn can_enter(&self, column: usize) -> bool {
        !self.chosen.contains(&column) && self.rows[column][column] > self.floors[column]
    }

    /// By how much the sum of squares is smaller with the column than without.
    fn gain(&self, column: usize) -> f64 {
        let row = &self.rows[column];
        row[self.rows.len()] * row[self.rows.len()] / row[column]
    }

    fn sweep(&mut self, column: usize) {
        let pivot = std::mem::replace(&mut self.rows[column][column], 1.0);
        let scaled: Vec<f64> = self.rows[column].iter().map(|value| value / pivot).collect();
        for row in &mut self.rows {
            let factor = std::mem::take(&mut row[column]);
            add_multiple(row, -factor, &scaled);
        }
        self.rows[column] = scaled;
        match self.chosen.iter().position(|&chosen| chosen == column) {
            Some(at) => _ = self.chosen.remove(at),
            None => self.chosen.push(column),
        }
    }

    fn slopes(&self) -> Slopes {
        self.chosen.iter().map(|&column| (column, self.rows[column][self.rows.len()])).collect()
    }
}

pub(super) fn significant(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// The narrowest range with three decimals that holds both.
fn outwards(low: f64, high: f64) -> [f64; 2] {
    [(low, -1.0), (high, 1.0)].map(|(end, side): (f64, f64)| {
        let near = (1000.0 * end).round();
        (near + if side * (end - near / 1000.0) > 0.0 { side } else { 0.0 }) / 1000.0
    })
}
