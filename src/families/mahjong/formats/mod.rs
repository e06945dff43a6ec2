//! Layouts by name or from files: our own text form, and those of six other games.

mod draft;
mod gnome;
mod kmahjongg;
mod kyodai;
mod mah;
mod own;
mod pysol;
mod xmahjongg;

use std::path::{Path, PathBuf};

use self::draft::Drafts;
pub(crate) use self::draft::{Draft, NamedLayout};
pub(crate) use self::own::FIRST_LINE;
use crate::base::error::{Error, Result, suggestion};
use crate::base::{files, text};

/// The built-in layouts, as name and text.
const BUILT_IN: [(&str, &str); 6] = [
    ("sailboat", include_str!("../../../../layouts/sailboat.txt")),
    ("butterfly", include_str!("../../../../layouts/butterfly.txt")),
    ("pagoda", include_str!("../../../../layouts/pagoda.txt")),
    ("turtle", include_str!("../../../../layouts/turtle.txt")),
    ("courtyard", include_str!("../../../../layouts/courtyard.txt")),
    ("lighthouse", include_str!("../../../../layouts/lighthouse.txt")),
];

/// The layouts of one file, read but not yet checked.
#[derive(Debug)]
pub(crate) struct Source {
    place: String,
    drafts: Vec<Draft>,
}

impl Source {
    /// A built-in name wins over a file of that name, whose path `locate` gives.
    pub(crate) fn open(name_or_file: &Path, locate: impl FnOnce() -> PathBuf) -> Result<Self> {
        if let Some((name, text)) = BUILT_IN.iter().find(|(name, _)| name_or_file == Path::new(name)) {
            return Self::read_with(own::read, text, Drafts::new(name, name));
        }
        let path = locate();
        let looks_like_a_path = name_or_file.extension().is_some() || name_or_file.components().count() > 1;
        if !looks_like_a_path && !files::is_file(&path) {
            let typed = name_or_file.to_string_lossy();
            let hint = suggestion(&typed, built_in_names());
            return Err(Error::input(format!("`{typed}` is neither a built-in layout nor a file; {hint}")));
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let (text, place) = (text::read_file(&path)?, path.display().to_string());
        // The core opens no file, and is smaller without the readers of other games.
        if cfg!(feature = "system") {
            Self::parse(&text, &place, &stem)
        } else {
            Self::read_with(own::read, &text, Drafts::new(&place, &stem))
        }
    }

    /// Recognises the format by the content. A layout without a name gets `default_name`.
    pub(super) fn parse(text: &str, place: &str, default_name: &str) -> Result<Self> {
        let drafts = Drafts::new(place, default_name);
        let Some((line, first)) = content_lines(text).next() else {
            return Err(Error::input(format!("{place}: the file holds no layout")));
        };
        let read = match first.trim_start().to_ascii_lowercase() {
            first if first.starts_with("packgen-layout") => own::read,
            first if first.trim_start_matches('k').starts_with("mahjongg-layout") => kmahjongg::read,
            first if first.starts_with("kyodai") => kyodai::read,
            first if first.starts_with('<') => gnome::read,
            first if first.starts_with('{') || first.starts_with('[') && !first.starts_with("[][") => {
                mah::read
            }
            first if xmahjongg::numbers(&first).is_some() => xmahjongg::read,
            first if pysol::recognises(&first, text) => pysol::read,
            _ => {
                return Err(drafts.error(line, format_args!(
                    "{} starts no known layout format; packgen's own starts with `{FIRST_LINE}`, and it reads \
                     those of KMahjongg, GNOME Mahjongg, Kyodai, xmahjongg, mah and PySolFC", quoted(first.trim())
                )));
            }
        };
        Self::read_with(read, text, drafts)
    }

    fn read_with(read: fn(&str, &mut Drafts) -> Result<()>, text: &str, mut drafts: Drafts) -> Result<Self> {
        read(text, &mut drafts)?;
        match drafts.into_parts() {
            (place, drafts) if drafts.is_empty() => {
                Err(Error::input(format!("{place}: the file holds no layout")))
            }
            (place, drafts) => Ok(Self { place, drafts }),
        }
    }

    pub(crate) fn drafts(&self) -> &[Draft] {
        &self.drafts
    }

    /// The layout of that name, or the only one. `option` is how the user gives a name.
    pub(crate) fn choose(&self, name: Option<&str>, option: &str) -> Result<&Draft> {
        let names = || self.drafts.iter().map(Draft::name);
        let fitting = self.drafts.iter().filter(|draft| name.is_none_or(|name| draft.name() == name));
        let cause = match (&fitting.collect::<Vec<_>>()[..], name) {
            (&[only], _) => return Ok(only),
            (&[], Some(name)) => format!("no layout is named `{name}`; {}", suggestion(name, names())),
            (several, Some(name)) => {
                format!("{} layouts are named `{name}`; rename all but one", several.len())
            }
            (all, None) => {
                let names = names().collect::<Vec<_>>().join(", ");
                format!("the file holds {} layouts, so pick one with {option}: {names}", all.len())
            }
        };
        Err(Error::input(format!("{}: {cause}", self.place)))
    }
}

pub(crate) fn built_in_names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|&(name, _)| name)
}

/// The lines that are neither blank nor `#` comments, with their numbers and without trailing space.
fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.lines().map(str::trim_end));
    lines.filter(|(_, line)| !line.is_empty() && !line.trim_start().starts_with('#'))
}

/// The start of `text` in backticks, safe to print.
fn quoted(text: &str) -> String {
    let start: String = text.chars().take(40).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("`{start}{}`", if text.chars().nth(40).is_some() { "…" } else { "" })
}

/// Finds the line of a byte offset, for formats whose parsers give offsets.
struct LineStarts(Vec<usize>);

impl LineStarts {
    fn new(text: &str) -> Self {
        Self(memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1).collect())
    }

    fn line_of(&self, offset: usize) -> usize {
        self.0.partition_point(|&start| start <= offset) + 1
    }
}
