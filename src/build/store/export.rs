//! A pack in the forms that other programs read.

use std::fmt;

use super::kind::{ExistingFile, OutputKind};
use super::table::Columns;
use crate::base::error::{Error, Result, suggestion};
use crate::base::parallel::{Jobs, Progress};
use crate::families;
use crate::model::Model;
use crate::pack::Pack;
use crate::pack::Segment;
use crate::pack::level::Level;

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

    pub(crate) fn output_kind(self) -> OutputKind {
        match self {
            Self::Jsonl => OutputKind::new("jsonl export", |file| starts_with_a_level(file.start())),
            Self::Json => OutputKind::new("json export", is_array_of_levels),
            Self::Compact => OutputKind::new("compact export", |file| {
                file.starts_with(r#"{"header":{"format":"packgen","#)
            }),
            Self::Csv => {
                OutputKind::new("csv export", |file| file.starts_with("number,id,seed,profile,score,"))
            }
            Self::Line(_) => OutputKind::unmarked("export"),
        }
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

fn is_array_of_levels(file: &ExistingFile) -> bool {
    file.start().strip_prefix(b"[").is_some_and(|rest| starts_with_a_level(rest.trim_ascii_start()))
}

/// Whether `text` starts as an exported level does: `{"id":"c894066d5f6009e88","number":1,`.
fn starts_with_a_level(text: &[u8]) -> bool {
    let Some(rest) = text.strip_prefix(br#"{"id":""#) else { return false };
    let id_length = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    id_length == 17 && rest[id_length..].starts_with(br#"","number":1,"#)
}

impl std::str::FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::parse(name)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What to write of a pack.
#[derive(Clone, Copy)]
pub(crate) struct Export<'a> {
    pub format: Format,
    /// Adds its seconds to CSV.
    pub model: Option<&'a Model>,
}

impl From<Format> for Export<'_> {
    fn from(format: Format) -> Self {
        Self { format, model: None }
    }
}

/// Streams the pack to `write`.
pub(crate) fn export<'a>(
    pack: &Pack,
    what: impl Into<Export<'a>>,
    jobs: Jobs,
    progress: Progress,
    mut write: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let Export { format, model } = what.into();
    format.check_family(pack.family()).map_err(|error| error.in_file(pack.path().display()))?;
    let columns = Columns::new(pack, model)?;
    match format {
        Format::Json => write(b"[\n")?,
        Format::Compact => write(&[br#"{"header":"#, pack.scan()?.line(), b",\n\"levels\":[\n"].concat())?,
        Format::Csv => write(columns.heading().as_bytes())?,
        Format::Jsonl | Format::Line(_) => {}
    }
    let is_array = matches!(format, Format::Json | Format::Compact);
    let visit = |level: &Level, segment: &Segment, out: &mut Vec<u8>| {
        match format {
            Format::Jsonl | Format::Json => level.write_full(false, out)?,
            Format::Compact => out.extend_from_slice(level.record().as_bytes()),
            Format::Csv => return columns.write_row(level, segment, out),
            Format::Line(name) => {
                out.extend_from_slice(level.parsed()?.export_line(name, level.score())?.trim_end().as_bytes())
            }
        }
        out.extend_from_slice(if is_array && level.number() < pack.count() { b",\n" } else { b"\n" });
        Ok(())
    };
    pack.map_levels(jobs, progress, visit, |bytes| write(&bytes))?;
    match format {
        Format::Json => write(b"]\n"),
        Format::Compact => write(b"]}\n"),
        _ => Ok(()),
    }
}
