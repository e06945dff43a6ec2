//! The columns of a CSV export: a row per level, with all that its family measures.

use crate::base::error::{Error, Result};
use crate::model::{Figures, Model, Predictor};
use crate::pack::level::Level;
use crate::pack::stats::csv_text;
use crate::pack::{Pack, Segment};
use crate::puzzle::metrics::{Metric, PairTable, Tally};

/// The columns of one pack.
pub(super) struct Columns {
    metrics: &'static [Metric],
    tallies: Vec<Tally>,
    pair_tables: Vec<PairTable>,
    has_effort: bool,
    has_dates: bool,
    has_tags: bool,
    has_replacements: bool,
    predictor: Option<Predictor>,
}

impl Columns {
    pub(super) fn new(pack: &Pack, model: Option<&Model>) -> Result<Self> {
        let profile = &pack.header.segments[0].profile;
        let kind = profile.kind();
        let info = profile.info();
        Ok(Self {
            metrics: kind.metrics,
            tallies: info.tallies(),
            pair_tables: info.pair_tables(),
            has_effort: kind.has_effort,
            has_dates: pack.header.start_date.is_some(),
            has_tags: !pack.header.design.tags.is_empty(),
            has_replacements: !pack.header.retired.is_empty(),
            predictor: model.map(|model| model.predictor(profile)).transpose()?,
        })
    }

    pub(super) fn heading(&self) -> String {
        let common = ["number", "id", "seed", "profile", "score"];
        let mut names: Vec<_> = common
            .into_iter()
            .chain(self.metrics.iter().map(|metric| metric.key))
            .map(String::from)
            .collect();
        for tally in &self.tallies {
            if tally.one_per_level {
                names.push(tally.key.to_owned());
            } else {
                names.extend(tally.labels.iter().map(|label| format!("{}_{}", tally.key, label.name)));
            }
        }
        names.extend(self.pair_tables.iter().map(|table| table.key.to_owned()));
        let optional = [
            ("effort", self.has_effort),
            ("date", self.has_dates),
            ("tags", self.has_tags),
            ("replaces", self.has_replacements),
            ("predicted_seconds", self.predictor.is_some()),
        ];
        names.extend(optional.into_iter().filter(|&(_, is_there)| is_there).map(|(name, _)| name.to_owned()));
        names.join(",") + "\n"
    }

    pub(super) fn write_row(&self, level: &Level, segment: &Segment, out: &mut Vec<u8>) -> Result<()> {
        let record = level.as_record();
        let figures = Figures::of(level, segment)?;
        let measures = &figures.measures;
        let seed = csv_text(record.seed).into_owned();
        let profile = segment.profile.id().to_owned();
        let mut cells =
            vec![record.number.to_string(), record.id.to_string(), seed, profile, record.score.to_string()];
        let values = self.metrics.iter().zip(&measures.values);
        cells.extend(values.map(|(metric, value)| format!("{value:.*}", metric.decimals)));
        for (tally, counts) in self.tallies.iter().zip(&measures.tallies) {
            if tally.one_per_level {
                let counted = tally.labels.iter().zip(counts).find(|&(_, &count)| count > 0);
                cells.push(counted.map_or("", |(label, _)| label.name).to_owned());
            } else {
                cells.extend(counts.iter().map(u32::to_string));
            }
        }
        for (PairTable { sign, .. }, pairs) in self.pair_tables.iter().zip(&measures.pairs) {
            let pairs: Vec<_> = pairs.iter().map(|[small, large]| format!("{small}{sign}{large}")).collect();
            cells.push(pairs.join(" "));
        }
        if let Some(effort) = record.effort.or(figures.effort) {
            cells.push(effort.to_string());
        }
        if self.has_dates {
            cells.push(csv_text(record.date.unwrap_or_default()).into_owned());
        }
        if self.has_tags {
            cells.push(csv_text(&record.tags.join(" ")).into_owned());
        }
        if self.has_replacements {
            cells.push(record.replaces.map(|id| id.to_string()).unwrap_or_default());
        }
        if let Some(predictor) = &self.predictor {
            let inputs = predictor.inputs(level.parsed()?, &figures)?;
            cells.push(predictor.seconds_of(&inputs).to_string());
        }
        let mut row = csv::WriterBuilder::new().buffer_capacity(512).from_writer(out);
        row.write_record(&cells).map_err(Error::failed)?;
        row.flush().map_err(Error::failed)
    }
}
