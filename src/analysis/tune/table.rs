//! A tuning run as a table: a short one for people, and a full one as CSV.

use super::differences::Differences;
use super::result::{Setting, SettingFigures, Tuning};
use super::sections::{SUCCESS_MEANING, soft_goal_meaning, variety_meaning};
use crate::analysis::words::{code, list, one_line, percent, rounded};
use crate::build::OutputKind;
use crate::pack::stats::csv_text;

/// More metrics would not fit into a terminal.
const MAX_METRICS_SHOWN: usize = 4;
const QUANTILES: [(&str, u64); 7] =
    [("min", 0), ("p5", 5), ("p25", 25), ("median", 50), ("p75", 75), ("p95", 95), ("max", 100)];

/// A column of figures.
pub(super) struct FigureColumn {
    pub heading: String,
    /// Gives the cell of a setting that has levels.
    pub cell: Box<dyn Fn(&SettingFigures) -> String>,
    is_left_aligned: bool,
}

fn column(heading: impl Into<String>, cell: impl Fn(&SettingFigures) -> String + 'static) -> FigureColumn {
    FigureColumn { heading: heading.into(), cell: Box::new(cell), is_left_aligned: false }
}

fn score_column(heading: impl Into<String>, percent: u64) -> FigureColumn {
    column(heading, move |it| it.detail.sample.scores.percentile_text(percent))
}

fn effort_column(heading: impl Into<String>, percent: u64) -> FigureColumn {
    column(heading, move |it| {
        it.detail.sample.efforts.as_ref().map(|efforts| efforts.percentile_text(percent)).unwrap_or_default()
    })
}

/// The lines of a table for a terminal. A row may have fewer cells than the others.
pub(super) fn aligned(rows: &[Vec<String>], is_left_aligned: impl Fn(usize) -> bool) -> Vec<String> {
    let width_of = |at: usize| rows.iter().filter_map(|cells| Some(cells.get(at)?.chars().count())).max();
    let widths: Vec<usize> = (0..).map_while(width_of).collect();
    let padded = |(at, cell): (usize, &String)| {
        let width = widths[at];
        if is_left_aligned(at) { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
    };
    rows.iter().map(|cells| Vec::from_iter(cells.iter().enumerate().map(padded)).join("  ")).collect()
}

impl Tuning {
    /// The kind of file that [`to_csv`](Self::to_csv) gives, for a [`Guard`](crate::build::Guard).
    pub const CSV_FILE: OutputKind = OutputKind::new("tuning table", |file| {
        file.first_line().contains("error,levels,candidates,success_rate,")
    })
    .with_ending("csv");

    /// The columns of the short table, after those of the varied keys.
    pub(super) fn overview_columns(&self) -> Vec<FigureColumn> {
        let successes = self.successes();
        let main_rejection = |it: &SettingFigures| match it.main_rejection() {
            Some((reason, share)) => format!("{reason} {}", percent(share)),
            None => "none".to_owned(),
        };
        let mut columns = vec![
            column("success", |it| percent(it.success_rate)),
            FigureColumn { is_left_aligned: true, ..column("main rejection", main_rejection) },
            score_column("score 5%", 5),
            score_column("median", 50),
            score_column("95%", 95),
        ];
        if successes.iter().any(|(_, it)| it.contents.effort.is_some()) {
            columns.push(effort_column("effort", 50));
        }
        if successes.iter().any(|(_, it)| it.variety.is_some()) {
            columns.push(column("variety", |it| it.variety.map(percent).unwrap_or_default()));
        }
        if self.differences().in_soft_goal() {
            columns.push(column("goal", |it| it.soft_goal_share.map(percent).unwrap_or_default()));
        }
        for key in self.most_changed_metrics() {
            columns.push(column(key, move |it| rounded(it.contents.metrics[key].mean)));
        }
        columns.push(column("ms/level", |it| rounded(it.ms_per_level)));
        columns
    }

    /// Says what the columns of the short table mean, in a sentence for each that needs one.
    pub(super) fn legend(&self) -> Vec<String> {
        let differences = self.differences();
        let Some(first) = differences.0.first() else { return Vec::new() };
        let mut lines = vec![format!("`success` is {SUCCESS_MEANING}.")];
        if first.variety.is_some() {
            lines.push(format!("`variety` is {}.", variety_meaning(first)));
        }
        if differences.in_soft_goal() {
            let meaning = soft_goal_meaning(differences.0.iter().copied());
            lines.extend(meaning.map(|meaning| format!("`goal` is {meaning}.")));
        }
        let metrics = Vec::from_iter(self.most_changed_metrics().into_iter().map(code));
        if !metrics.is_empty() {
            lines.push(format!("For {}, the table has the mean of all levels.", list(&metrics)));
        }
        lines
    }

    fn differences(&self) -> Differences<'_> {
        Differences(self.successes().into_iter().map(|(_, figures)| figures).collect())
    }

    /// The keys of the metrics that differ most clearly between the settings, in the family's order.
    fn most_changed_metrics(&self) -> Vec<&'static str> {
        let differences = self.differences();
        let Some(first) = differences.0.first() else { return Vec::new() };
        let keys = first.detail.profile.kind().metrics.iter().map(|metric| metric.key);
        let mut metrics = Vec::from_iter(keys.enumerate().filter(|(_, key)| differences.in_column(key)));
        metrics.sort_by(|a, b| {
            differences.clarity_of_column(b.1).total_cmp(&differences.clarity_of_column(a.1))
        });
        metrics.truncate(MAX_METRICS_SHOWN);
        metrics.sort();
        metrics.into_iter().map(|(_, key)| key).collect()
    }

    /// The main figures as a table for a terminal. A failed setting has its error in place of figures.
    pub fn to_text(&self) -> String {
        let columns = self.overview_columns();
        let headings = self.keys.iter().cloned().chain(columns.iter().map(|column| column.heading.clone()));
        let mut rows: Vec<(Vec<String>, Option<&str>)> = vec![(headings.collect(), None)];
        for setting in &self.settings {
            let mut cells: Vec<String> = setting.values.iter().map(|value| one_line(value)).collect();
            if let Some(figures) = &setting.figures {
                cells.extend(columns.iter().map(|column| (column.cell)(figures)));
            }
            rows.push((cells, setting.error.as_deref()));
        }
        let is_left_aligned =
            |at: usize| at < self.keys.len() || columns[at - self.keys.len()].is_left_aligned;
        let (cells, errors): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        let mut text = String::new();
        for (line, error) in aligned(&cells, is_left_aligned).iter().zip(errors) {
            text += &match error {
                Some(error) => format!("{line}  {error}\n"),
                None => format!("{line}\n"),
            };
        }
        let legend = self.legend();
        if !legend.is_empty() {
            text += &format!("\n{}\n", legend.join("\n"));
        }
        text
    }

    /// All figures as CSV, with a row for each setting. `docs/tuning.md` lists the columns.
    pub fn to_csv(&self) -> String {
        let columns = self.csv_columns();
        let headings = columns.iter().map(|column| column.heading.clone());
        let mut rows = vec![self.keys.iter().cloned().chain(["error".to_owned()]).chain(headings).collect()];
        for Setting { values, error, figures } in &self.settings {
            let mut row: Vec<String> = values.iter().map(|value| csv_text(value).into_owned()).collect();
            row.push(csv_text(error.as_deref().unwrap_or_default()).into_owned());
            row.extend(columns.iter().map(|column| figures.as_ref().map(&column.cell).unwrap_or_default()));
            rows.push(row);
        }
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        for row in rows {
            writer.write_record(row).expect("writing to memory succeeds");
        }
        String::from_utf8_lossy(&writer.into_inner().expect("writing to memory succeeds")).into_owned()
    }

    fn csv_columns(&self) -> Vec<FigureColumn> {
        let decimal = |value: f64| format!("{value:.4}");
        let mut columns = vec![
            column("levels", |it| it.levels.to_string()),
            column("candidates", |it| it.candidates.to_string()),
            column("success_rate", move |it| decimal(it.success_rate)),
            column("main_rejection", |it| it.main_rejection().unwrap_or_default().0.to_owned()),
            column("main_rejection_share", move |it| decimal(it.main_rejection().unwrap_or_default().1)),
        ];
        columns.extend(QUANTILES.map(|(name, percent)| score_column(format!("score_{name}"), percent)));
        columns.extend([
            column("soft_goal_share", move |it| it.soft_goal_share.map(decimal).unwrap_or_default()),
            column("distinct_outlines", |it| {
                it.contents.distinct_outlines.map(|count| count.to_string()).unwrap_or_default()
            }),
            column("variety", move |it| it.variety.map(decimal).unwrap_or_default()),
            column("ms_per_level", move |it| decimal(it.ms_per_level)),
        ]);
        // All settings are of one family, so any of them has the metrics and tallies.
        let Some(&(_, first)) = self.successes().first() else { return columns };
        for key in first.detail.profile.kind().metrics.iter().map(|metric| metric.key) {
            columns.push(column(format!("{key}_mean"), move |it| decimal(it.contents.metrics[key].mean)));
        }
        for tally in first.detail.sample.tallies.iter().map(|counts| &counts.tally) {
            for label in &tally.labels {
                let key = format!("{}_{}", tally.key, label.name);
                columns.push(column(format!("{key}_share"), move |it| decimal(it.contents.shares[&key])));
            }
        }
        if first.contents.effort.is_some() {
            columns.extend(QUANTILES.map(|(name, percent)| effort_column(format!("effort_{name}"), percent)));
        }
        columns
    }
}
