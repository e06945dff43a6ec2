//! The numbers that are known of each level, by the names that the CSV export gives them.

use crate::base::error::{Error, Result, suggestion};
use crate::base::score::Score;
use crate::puzzle::metrics::Measures;
use crate::puzzle::{Listing, ProfileInfo};

/// Columns of the CSV export that say where a level stands or comes from, and not what it is like.
const COLUMNS_OF_A_PLACE: [&str; 6] = ["number", "id", "seed", "profile", "date", "replaces"];

/// A number that every level of a family has. [`Profile::columns`](crate::Profile::columns) lists them.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Column {
    /// Its name in conditions and in the CSV export, such as `blanks`.
    pub name: String,
    /// What it says of a level, as a sentence.
    pub meaning: String,
    /// How many decimals its values have.
    pub decimals: usize,
    pub(crate) source: ColumnSource,
    /// The key of the metric or tally that must be measured for it.
    pub(crate) measured_as: Option<&'static str>,
}

/// Where a column's value is found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ColumnSource {
    Score,
    Effort,
    /// The position among the family's metrics.
    Metric(usize),
    /// The position among the family's tallies, and among the labels of that tally.
    Count {
        tally: usize,
        label: usize,
    },
}

impl ColumnSource {
    pub(crate) fn value(self, score: Score, effort: Option<Score>, measures: &Measures) -> f64 {
        match self {
            Self::Score => score.as_f64(),
            Self::Effort => effort.expect("a family that lists an effort gives one").as_f64(),
            Self::Metric(at) => measures.values[at],
            Self::Count { tally, label } => measures.tallies[tally][label].into(),
        }
    }
}

impl Column {
    /// A level's value, rounded as the CSV export prints it. So the export never seems to contradict a condition.
    pub(crate) fn value(&self, score: Score, effort: Option<Score>, measures: &Measures) -> f64 {
        let exact = self.source.value(score, effort, measures);
        // Scores and efforts are exact decimals already.
        if self.measured_as.is_none() || exact.fract() == 0.0 {
            return exact;
        }
        format!("{exact:.*}", self.decimals).parse().expect("a printed number parses")
    }
}

/// All columns of one family.
#[derive(Debug, Clone)]
pub(crate) struct Columns {
    family: &'static str,
    pub all: Vec<Column>,
    /// The CSV's columns that hold words, each with the way to ask about it, if there is one.
    of_words: Vec<(&'static str, Option<String>)>,
}

impl Columns {
    pub(crate) fn new(listing: &Listing, info: &dyn ProfileInfo) -> Self {
        let rating = |name: &str, meaning: &str, source| Column {
            name: name.to_owned(),
            meaning: meaning.to_owned(),
            decimals: 2,
            source,
            measured_as: None,
        };
        let mut all = vec![rating("score", "How hard the level is. Higher is harder.", ColumnSource::Score)];
        if listing.has_effort {
            all.push(rating("effort", "A typical player's seconds.", ColumnSource::Effort));
        }
        for (at, metric) in listing.metrics.iter().enumerate() {
            all.push(Column {
                name: metric.key.to_owned(),
                meaning: metric.meaning.to_owned(),
                decimals: metric.decimals,
                source: ColumnSource::Metric(at),
                measured_as: Some(metric.key),
            });
        }
        let mut of_words = Vec::from_iter(info.pair_tables().iter().map(|table| (table.key, None)));
        for (tally_at, tally) in info.tallies().iter().enumerate() {
            for (label_at, label) in tally.labels.iter().enumerate() {
                all.push(Column {
                    name: format!("{}_{}", tally.key, label.name),
                    meaning: tally.meaning.replace("{}", &label.name.replace('_', " ")),
                    decimals: 0,
                    source: ColumnSource::Count { tally: tally_at, label: label_at },
                    measured_as: Some(tally.key),
                });
            }
            if tally.one_per_level {
                of_words.push((tally.key, all.last().map(|column| format!("{} = 1", column.name))));
            }
        }
        Self { family: listing.name, all, of_words }
    }

    /// The column of this name, or an error that says what to write instead.
    pub(crate) fn named(&self, name: &str) -> Result<&Column> {
        if let Some(column) = self.all.iter().find(|column| column.name == name) {
            return Ok(column);
        }
        let cause = if let Some((_, example)) = self.of_words.iter().find(|(key, _)| *key == name) {
            let instead = example.as_ref().map(|example| format!("; write for example `{example}`"));
            format!("the column `{name}` holds no number{}", instead.unwrap_or_default())
        } else if COLUMNS_OF_A_PLACE.contains(&name) {
            format!("the column `{name}` says where a level stands or comes from, and not what it is like")
        } else if name == "predicted_seconds" {
            "the column `predicted_seconds` needs a model; use `score` or `effort`".to_owned()
        } else {
            let advice = suggestion(name, self.all.iter().map(|column| &column.name));
            format!("{} levels have no column `{name}`; {advice}", self.family)
        };
        Err(Error::input(cause))
    }
}
