//! Layouts by name or from files: our own text form, lists of positions, and the forms of six other games.

mod gnome;
mod kmahjongg;
mod kyodai;
mod mah;
mod own;
mod positions;
mod pysol;
mod stated;
mod xmahjongg;

use std::path::{Path, PathBuf};

use self::own::FIRST_LINE;
pub use self::stated::NamedLayout;
use self::stated::StatedLayout;
use self::stated::StatedLayouts;
pub(super) use self::stated::check_tile_count;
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

/// The layouts of one file. Each is checked only when it is asked for, so one faulty layout does not
/// hide the others.
///
/// ```
/// let turtle = packgen::mahjong::LayoutFile::open("turtle")?.layout(None)?;
/// assert_eq!((turtle.layout.positions().len(), turtle.layers()), (144, 5));
/// # Ok::<(), packgen::Error>(())
/// ```
#[derive(Debug)]
pub struct LayoutFile {
    file: String,
    layouts: Vec<StatedLayout>,
}

impl LayoutFile {
    /// The first line of a file in packgen's own text form.
    pub const FIRST_LINE: &str = FIRST_LINE;

    /// The names of the built-in layouts.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|&(name, _)| name)
    }

    /// Reads a built-in layout, a list of `x`, `y` and `z`, or a file of packgen, KMahjongg, GNOME Mahjongg,
    /// Kyodai, xmahjongg, mah or PySolFC. A built-in name wins over a file of that name.
    ///
    /// # Errors
    /// If there is no such layout or file, or the file is in none of these formats.
    pub fn open(name_or_file: impl AsRef<Path>) -> Result<Self> {
        let name_or_file = name_or_file.as_ref();
        Self::open_located(name_or_file, || name_or_file.to_owned())
    }

    /// Every layout of the file, or what is wrong with it.
    pub fn layouts(&self) -> impl Iterator<Item = Result<NamedLayout>> {
        self.layouts.iter().map(StatedLayout::finish)
    }

    /// The layout of that name, or the only one if there is no name.
    ///
    /// # Errors
    /// If not exactly one layout fits, or if it is above a limit, has overlapping tiles or cannot be cleared.
    pub fn layout(&self, name: Option<&str>) -> Result<NamedLayout> {
        self.choose(name, "--layout-name")?.finish()
    }

    /// Like [`open`](Self::open). `locate` gives the path, if `name_or_file` is no built-in name.
    pub(crate) fn open_located(name_or_file: &Path, locate: impl FnOnce() -> PathBuf) -> Result<Self> {
        if let Some((name, text)) = BUILT_IN.iter().find(|(name, _)| name_or_file == Path::new(name)) {
            return Self::read_with(own::read, text, StatedLayouts::new(name, name));
        }
        let path = locate();
        let looks_like_a_path = name_or_file.extension().is_some() || name_or_file.components().count() > 1;
        if !looks_like_a_path && !files::is_file(&path) {
            let typed = name_or_file.to_string_lossy();
            let hint = suggestion(&typed, Self::built_in_names().chain(["generated"]));
            if typed == "generated" {
                return Err(Error::input(
                    "this needs a single layout; `packgen mahjong layout generated` prints one",
                ));
            }
            return Err(Error::input(format!("`{typed}` is neither a built-in layout nor a file; {hint}")));
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let text = text::read_file(&path)?;
        let file = path.display().to_string();
        // The core opens no file, and is smaller without the readers of other games.
        if cfg!(feature = "system") {
            Self::parse(&text, &file, &stem)
        } else {
            Self::read_with(own::read, &text, StatedLayouts::new(&file, &stem))
        }
    }

    /// Recognises the format by the content. A layout without a name gets `default_name`.
    pub(super) fn parse(text: &str, file: &str, default_name: &str) -> Result<Self> {
        let layouts = StatedLayouts::new(file, default_name);
        let Some((line, first)) = content_lines(text).next() else {
            return Err(Error::input("the file holds no layout").in_file(file));
        };
        let read = match first.trim_start().to_ascii_lowercase() {
            first if first.starts_with("packgen-layout") => own::read,
            first if first.trim_start_matches('k').starts_with("mahjongg-layout") => kmahjongg::read,
            first if first.starts_with("kyodai") => kyodai::read,
            first if first.starts_with('<') => gnome::read,
            first if first.starts_with('{') || first.starts_with('[') && !first.starts_with("[][") => {
                if positions::recognises_json(text) {
                    positions::read_json
                } else {
                    mah::read
                }
            }
            first if pysol::recognises(&first, text) => pysol::read,
            _ if positions::recognises_table(text) => positions::read_table,
            first if xmahjongg::numbers(&first).is_some() => xmahjongg::read,
            _ => {
                return Err(layouts.error(line, format_args!(
                    "{} starts no known layout format; packgen's own starts with `{FIRST_LINE}`, and it reads \
                     lists of `x`, `y` and `z`, and the formats of KMahjongg, GNOME Mahjongg, Kyodai, xmahjongg, mah \
                     and PySolFC", quoted(first.trim())
                )));
            }
        };
        Self::read_with(read, text, layouts)
    }

    fn read_with(
        read: fn(&str, &mut StatedLayouts) -> Result<()>,
        text: &str,
        mut layouts: StatedLayouts,
    ) -> Result<Self> {
        read(text, &mut layouts)?;
        match layouts.into_parts() {
            (file, layouts) if layouts.is_empty() => {
                Err(Error::input("the file holds no layout").in_file(file))
            }
            (file, layouts) => Ok(Self { file, layouts }),
        }
    }

    /// The layout of that name, or the only one. `option` is how the user gives a name.
    pub(crate) fn choose(&self, name: Option<&str>, option: &str) -> Result<&StatedLayout> {
        let names = || self.layouts.iter().map(StatedLayout::name);
        let fitting = self.layouts.iter().filter(|layout| name.is_none_or(|name| layout.name() == name));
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
        Err(Error::input(cause).in_file(&self.file))
    }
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
