//! A pack in the forms that other programs read.

use std::fmt;

use crate::base::error::{Error, Result, suggestion};
use crate::base::parallel::{Jobs, Progress};
use crate::families;
use crate::families::engine::Worker;
use crate::family::metrics::{Metric, Tally};
use crate::level::record::Record;
use crate::level::write_full;
use crate::pack::Pack;
use crate::pack::Segment;
use crate::pack::stats::csv_text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    /// One full level per line.
    Jsonl,
    /// An array of full levels.
    Json,
    /// The header and the compact records as one document.
    Compact,
    /// Metrics per level.
    Csv,
    /// A format of one family, with one line per level.
    Line(&'static str),
}

impl Format {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let own = families::all().flat_map(|kind| kind.line_formats).map(|&name| Self::Line(name));
        [Self::Jsonl, Self::Json, Self::Compact, Self::Csv].into_iter().chain(own)
    }

    pub(crate) fn parse(name: &str) -> Result<Self> {
        Self::all().find(|format| format.name() == name).ok_or_else(|| {
            Error::input(format!(
                "unknown format `{name}`; {}",
                suggestion(name, Self::all().map(Self::name))
            ))
        })
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Jsonl => "jsonl",
            Self::Json => "json",
            Self::Compact => "compact",
            Self::Csv => "csv",
            Self::Line(name) => name,
        }
    }

    /// The ending of its files' names.
    pub(crate) fn extension(self) -> &'static str {
        if self == Self::Compact { "compact.json" } else { self.name() }
    }

    /// Refuses a format of another family.
    pub(crate) fn check_family(self, family: &str) -> Result<()> {
        match self {
            Self::Line(name) if !families::named(family)?.line_formats.contains(&name) => {
                Err(Error::input(format!("{family} levels have no `{name}` form")))
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Streams the pack to `write` in `format`.
pub(crate) fn export(
    pack: &Pack,
    format: Format,
    jobs: Jobs,
    progress: Progress,
    mut write: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    format.check_family(pack.family()).map_err(|error| error.at(pack.path().display()))?;
    let profile = &pack.header.segments[0].profile;
    let columns = Columns { metrics: profile.kind().metrics, tallies: profile.engine().tallies() };
    match format {
        Format::Json => write(b"[\n")?,
        Format::Compact => write(&[br#"{"header":"#, pack.scan()?.line(), b",\n\"levels\":[\n"].concat())?,
        Format::Csv => write(format!("{}\n", columns.names().join(",")).as_bytes())?,
        Format::Jsonl | Format::Line(_) => {}
    }
    let is_array = matches!(format, Format::Json | Format::Compact);
    let visit = |worker: &mut dyn Worker, segment: &Segment, record: &Record, out: &mut Vec<u8>| {
        match format {
            Format::Jsonl | Format::Json => write_full(worker, &segment.profile, record, false, out)?,
            Format::Compact => out.extend_from_slice(record.line),
            Format::Csv => return columns.write_row(worker, segment, record, out),
            Format::Line(name) => out.extend_from_slice(
                worker.export_line(record.line, name, record.score)?.trim_end().as_bytes(),
            ),
        }
        out.extend_from_slice(if is_array && record.number < pack.count() { b",\n" } else { b"\n" });
        Ok(())
    };
    pack.map_levels(jobs, progress, visit, |bytes| write(&bytes))?;
    match format {
        Format::Json => write(b"]\n"),
        Format::Compact => write(b"]}\n"),
        _ => Ok(()),
    }
}

/// The CSV columns that a family declares.
struct Columns {
    metrics: &'static [Metric],
    tallies: Vec<Tally>,
}

impl Columns {
    fn names(&self) -> Vec<String> {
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
        names
    }

    fn write_row(
        &self,
        worker: &mut dyn Worker,
        segment: &Segment,
        record: &Record,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let measures = worker.measure(record.line)?;
        let (seed, profile) = (csv_text(record.seed).into_owned(), segment.profile.id().to_owned());
        let mut cells =
            vec![record.number.to_string(), record.id.to_string(), seed, profile, record.score.to_string()];
        cells.extend(
            self.metrics
                .iter()
                .zip(&measures.values)
                .map(|(metric, value)| format!("{value:.*}", metric.decimals)),
        );
        for (tally, counts) in self.tallies.iter().zip(&measures.tallies) {
            if tally.one_per_level {
                let counted = tally.labels.iter().zip(counts).find(|&(_, &count)| count > 0);
                cells.push(counted.map_or("", |(label, _)| label.name).to_owned());
            } else {
                cells.extend(counts.iter().map(u32::to_string));
            }
        }
        let mut row = csv::WriterBuilder::new().buffer_capacity(512).from_writer(out);
        row.write_record(&cells).and_then(|()| Ok(row.flush()?)).map_err(Error::failed)
    }
}
