//! A tuning run as a table: a short one for people, and all of it as CSV.

use super::{Row, Trial, Tuning};
use crate::analysis::words::{one_line, percent, rounded};
use crate::base::error::{Error, Result};
use crate::pack::stats::csv_text;

/// More would not fit a terminal.
const MAX_METRICS_SHOWN: usize = 4;

/// How a figure is worked out from a setting that gave levels.
type Cell<'a> = Box<dyn Fn(&Trial) -> String + 'a>;

fn column<'a>(heading: impl ToString, cell: impl Fn(&Trial) -> String + 'a) -> (String, Cell<'a>) {
    (heading.to_string(), Box::new(cell))
}

fn effort(trial: &Trial, percent: u64) -> String {
    trial.sample.efforts.as_ref().map(|efforts| efforts.percentile_text(percent)).unwrap_or_default()
}

impl Tuning {
    /// The headings and the rows. The row of a failed setting ends early, with its reason.
    pub(super) fn overview(&self) -> (Vec<String>, Vec<Vec<String>>) {
        let mut columns = vec![
            column("success", |trial| percent(trial.success_rate())),
            column("main rejection", |trial| {
                trial.main_rejection().map_or_else(
                    || "none".to_owned(),
                    |(reason, share)| format!("{reason} {}", percent(share)),
                )
            }),
        ];
        for (heading, percent) in [("score 5%", 5), ("median", 50), ("95%", 95)] {
            columns.push(column(heading, move |trial| trial.sample.scores.percentile_text(percent)));
        }
        if self.trials().any(|(_, trial)| trial.sample.efforts.is_some()) {
            columns.push(column("effort", |trial| effort(trial, 50)));
        }
        if self.trials().any(|(_, trial)| trial.stats.soft_goal.is_some()) {
            columns.push(column("goal", |trial| {
                trial.stats.soft_goal.map(|goal| percent(goal.share())).unwrap_or_default()
            }));
        }
        for (at, key) in self.key_metrics() {
            columns.push(column(key, move |trial| rounded(trial.sample.metrics[at].1.mean())));
        }
        columns.push(column("ms/level", |trial| rounded(trial.milliseconds_per_level())));

        let row = |row: &Row| {
            let figures = row.outcome.iter().flat_map(|trial| columns.iter().map(|(_, cell)| cell(trial)));
            row.values.iter().map(|value| one_line(value)).chain(figures).chain(row.reason()).collect()
        };
        let headings = self.keys().into_iter().chain(columns.iter().map(|(heading, _)| heading.clone()));
        (headings.collect(), self.rows.iter().map(row).collect())
    }

    /// The positions and keys of the metrics whose means the settings move most, in their own order.
    fn key_metrics(&self) -> Vec<(usize, &'static str)> {
        let metrics = self.trials().next().map_or(&[][..], |(_, trial)| &trial.sample.metrics);
        let movement = |at: usize| {
            let means = || self.trials().map(move |(_, trial)| trial.sample.metrics[at].1.mean().abs());
            1.0 - means().fold(f64::MAX, f64::min).max(f64::MIN_POSITIVE)
                / means().fold(f64::MIN_POSITIVE, f64::max)
        };
        let mut chosen: Vec<_> = metrics.iter().map(|(metric, _)| metric.key).enumerate().collect();
        chosen.sort_by(|a, b| movement(b.0).total_cmp(&movement(a.0)));
        chosen.truncate(MAX_METRICS_SHOWN);
        chosen.sort();
        chosen
    }

    /// The overview, aligned for a terminal.
    pub(crate) fn text(&self) -> String {
        let ((headings, rows), keys) = (self.overview(), self.keys().len());
        let is_aligned = |row: &[String], at: usize| at < keys || row.len() == headings.len();
        let lines = || [&headings].into_iter().chain(&rows);
        let width = |at: usize| {
            lines().filter(|row| is_aligned(row, at)).map(|row| row[at].chars().count()).max().unwrap_or(0)
        };
        let widths: Vec<_> = (0..headings.len()).map(width).collect();
        let line = |row: &Vec<String>| {
            let padded = row.iter().zip(&widths).enumerate().map(|(at, (cell, &width))| match at {
                _ if !is_aligned(row, at) => cell.clone(),
                _ if at < keys || at == keys + 1 => format!("{cell:<width$}"),
                _ => format!("{cell:>width$}"),
            });
            padded.collect::<Vec<_>>().join("  ") + "\n"
        };
        lines().map(line).collect()
    }

    /// One row per setting. `docs/tuning.md` lists the columns.
    pub(crate) fn csv(&self) -> Result<Vec<u8>> {
        let columns = self.csv_columns();
        let headings = columns.iter().map(|(heading, _)| heading.clone());
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer
            .write_record(self.keys().into_iter().chain(["error".to_owned()]).chain(headings))
            .map_err(Error::failed)?;
        for row @ Row { values, outcome } in &self.rows {
            let error = row.reason().unwrap_or_default();
            let typed = values.iter().chain([&error]).map(|text| csv_text(text).into_owned());
            let figures = columns.iter().map(|(_, cell)| outcome.as_ref().map(cell).unwrap_or_default());
            writer.write_record(typed.chain(figures)).map_err(Error::failed)?;
        }
        writer.into_inner().map_err(Error::failed)
    }

    fn csv_columns(&self) -> Vec<(String, Cell<'_>)> {
        let decimal = |value: f64| format!("{value:.4}");
        let mut columns = vec![
            column("levels", |trial| trial.stats.counts.count.to_string()),
            column("candidates", |trial| trial.stats.counts.candidates.to_string()),
            column("success_rate", move |trial| decimal(trial.success_rate())),
            column("main_rejection", |trial| trial.main_rejection().unwrap_or_default().0.to_owned()),
            column("main_rejection_share", move |trial| {
                decimal(trial.main_rejection().unwrap_or_default().1)
            }),
        ];
        let quantiles =
            [("min", 0), ("p5", 5), ("p25", 25), ("median", 50), ("p75", 75), ("p95", 95), ("max", 100)];
        for (name, percent) in quantiles {
            columns.push(column(format!("score_{name}"), move |trial| {
                trial.sample.scores.percentile_text(percent)
            }));
        }
        columns.extend([
            column("soft_goal_share", move |trial| {
                trial.stats.soft_goal.map(|goal| decimal(goal.share())).unwrap_or_default()
            }),
            column("distinct_outlines", |trial| {
                trial.sample.outlines.distinct().map(|count| count.to_string()).unwrap_or_default()
            }),
            column("ms_per_level", move |trial| decimal(trial.milliseconds_per_level())),
        ]);
        let Some((_, Trial { sample, .. })) = self.trials().next() else { return columns };
        for (at, (metric, _)) in sample.metrics.iter().enumerate() {
            columns.push(column(format!("{}_mean", metric.key), move |trial| {
                decimal(trial.sample.metrics[at].1.mean())
            }));
        }
        for (at, counts) in sample.tallies.iter().enumerate() {
            for (position, label) in counts.tally.labels.iter().enumerate() {
                let share =
                    move |trial: &Trial| decimal(trial.sample.tallies[at].shares()[position].of_units);
                columns.push(column(format!("{}_{}_share", counts.tally.key, label.name), share));
            }
        }
        for (name, percent) in quantiles.into_iter().filter(|_| sample.efforts.is_some()) {
            columns.push(column(format!("effort_{name}"), move |trial| effort(trial, percent)));
        }
        columns
    }
}
