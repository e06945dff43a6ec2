//! The formats in which other programs read a pack.

use std::fmt;
use std::str::FromStr;

use super::kind::{ExistingFile, OutputKind};
use crate::base::error::{Error, Result, suggestion};
use crate::families;

/// A text format for an [`Export`](super::Export). It parses from its name, such as `csv` or `sdm`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportFormat {
    /// One full level on each line.
    Jsonl,
    /// An array of full levels.
    Json,
    /// The header and the compact records as one JSON document.
    Compact,
    /// A row of metrics for each level.
    Csv,
    /// A format of one family with a line for each level, such as `sdm`.
    #[non_exhaustive]
    Line(&'static str),
}

impl ExportFormat {
    /// Every format, including those that only one family has.
    pub fn all() -> impl Iterator<Item = Self> {
        let mut names = Vec::new();
        for &name in families::all().flat_map(|kind| kind.line_formats) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let of_families = names.into_iter().map(Self::Line);
        [Self::Jsonl, Self::Json, Self::Compact, Self::Csv].into_iter().chain(of_families)
    }

    /// The name by which recipes and the command know it.
    pub fn name(self) -> &'static str {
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

    /// Refuses a format that only another family has.
    pub(crate) fn check_family(self, family: &str) -> Result<()> {
        match self {
            Self::Line(name) if !families::named(family)?.line_formats.contains(&name) => {
                Err(Error::input(format!("{family} levels have no `{name}` form")))
            }
            _ => Ok(()),
        }
    }
}

impl FromStr for ExportFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::all().find(|format| format.name() == name).ok_or_else(|| {
            Error::input(format!(
                "unknown format `{name}`; {}",
                suggestion(name, Self::all().map(Self::name))
            ))
        })
    }
}

impl fmt::Display for ExportFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

fn is_array_of_levels(file: &ExistingFile) -> bool {
    file.start().strip_prefix(b"[").is_some_and(|rest| starts_with_a_level(rest.trim_ascii_start()))
}

/// Whether `text` starts as the export of a whole pack does: `{"id":"c894066d5f6009e88","number":1,`.
fn starts_with_a_level(text: &[u8]) -> bool {
    let Some(rest) = text.strip_prefix(br#"{"id":""#) else { return false };
    let id_length = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    id_length == 17 && rest[id_length..].starts_with(br#"","number":1,"#)
}
