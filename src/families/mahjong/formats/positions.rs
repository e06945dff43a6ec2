//! Layouts as a list of `x`, `y` and `z`: in JSON, or as a table.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::stated::StatedLayouts;
use super::{LineStarts, content_lines, quoted};
use crate::base::error::{Error, Result};
use crate::base::table::{split_row, starts_with_formula_error};
use crate::families::mahjong::json;
use crate::families::mahjong::layout::{MAX_TILES, too_many_tiles};

/// The largest coordinate, in either direction.
const MAX_COORDINATE: f64 = 32_767.0;
/// A table's header is among this many lines at its start, which leaves room for a title.
const MAX_HEADER_LINES: usize = 5;

/// `x`, `y` and `z` in the unit of the file, and the line in which they stand.
type Listed = ([f64; 3], usize);

/// Any object that is not a tile. Its parts stay text at first, so that a message can name their lines.
#[derive(Deserialize)]
struct Holder<'a> {
    name: Option<String>,
    #[serde(borrow, alias = "tiles")]
    positions: Option<Vec<&'a RawValue>>,
    #[serde(borrow)]
    layouts: Option<Vec<&'a RawValue>>,
}

/// An object with these keys, or a list of the three numbers.
#[derive(Deserialize)]
struct Tile {
    #[serde(alias = "X")]
    x: f64,
    #[serde(alias = "Y")]
    y: f64,
    #[serde(alias = "Z")]
    z: f64,
}

/// Whether JSON lists positions. Otherwise it is taken for a file of mah, whose boards have a `map`.
pub(super) fn recognises_json(text: &str) -> bool {
    let has_key = |key: &str| text.contains(&format!("\"{key}\""));
    let start: String = text.chars().filter(|mark| !mark.is_whitespace()).take(3).collect();
    let starts_with_a_triple = start.strip_prefix("[[").is_some_and(|rest| !rest.starts_with(['[', ']']));
    !has_key("map") && (starts_with_a_triple || ["x", "X", "positions", "tiles"].into_iter().any(has_key))
}

pub(super) fn read_json(text: &str, layouts: &mut StatedLayouts) -> Result<()> {
    let file = JsonFile { text, lines: LineStarts::new(text) };
    let items = if text.trim_start().starts_with('[') {
        file.parse(text, layouts)?
    } else {
        match file.parse(text, layouts)? {
            Holder { layouts: Some(items), .. } => items,
            _ => return file.read_named(text, layouts),
        }
    };
    let is_layout = |item: &&RawValue| {
        item.get().starts_with('{')
            && serde_json::from_str(item.get()).is_ok_and(|holder: Holder| holder.positions.is_some())
    };
    if items.first().is_some_and(is_layout) {
        items.iter().try_for_each(|item| file.read_named(item.get(), layouts))
    } else {
        file.read_tiles(1, "", &items, layouts)
    }
}

struct JsonFile<'a> {
    text: &'a str,
    lines: LineStarts,
}

impl<'a> JsonFile<'a> {
    fn line_of(&self, part: &str) -> usize {
        self.lines.line_of(part.as_ptr().addr() - self.text.as_ptr().addr())
    }

    fn parse<T: Deserialize<'a>>(&self, part: &'a str, layouts: &StatedLayouts) -> Result<T> {
        serde_json::from_str(part).map_err(|error| {
            let line = self.line_of(part) + error.line().saturating_sub(1);
            layouts.error(line, format_args!("this is no list of positions: {}", json::without_place(&error)))
        })
    }

    fn read_named(&self, part: &'a str, layouts: &mut StatedLayouts) -> Result<()> {
        let Holder { name, positions, .. } = self.parse(part, layouts)?;
        let line = self.line_of(part);
        let tiles =
            positions.ok_or_else(|| layouts.error(line, "the key `positions` or `tiles` is missing"))?;
        self.read_tiles(line, name.as_deref().unwrap_or(""), &tiles, layouts)
    }

    fn read_tiles(
        &self,
        line: usize,
        name: &str,
        tiles: &[&RawValue],
        layouts: &mut StatedLayouts,
    ) -> Result<()> {
        let read = |tile: &&RawValue| {
            let line = self.line_of(tile.get());
            let Tile { x, y, z } =
                serde_json::from_str(tile.get()).map_err(|_| no_tile(layouts, line, tile.get()))?;
            Ok(([x, y, z], line))
        };
        let tiles: Vec<Listed> = tiles.iter().map(read).collect::<Result<_>>()?;
        add_layout(layouts, line, name, &tiles)
    }
}

/// How the lines of a table are read.
struct Columns {
    separator: u8,
    /// The places of `x`, `y` and `z` among the fields.
    places: [usize; 3],
    /// The number of the first line below the header, or of the first row if there is no header.
    first_line: usize,
    /// The number of fields in each row, if no header says what further ones mean.
    exact_count: Option<usize>,
}

impl Columns {
    fn find(text: &str) -> Option<Self> {
        let (first_line, first) = content_lines(text).next()?;
        let mut start = content_lines(text).take(MAX_HEADER_LINES);
        start
            .find_map(|(line, content)| Self::under_header(line, content))
            .or_else(|| Self::under_comment(text, first_line))
            .or_else(|| Self::without_header(first_line, first))
    }

    fn under_header(line: usize, header: &str) -> Option<Self> {
        [b',', b';', b'\t', b' '].into_iter().find_map(|separator| {
            let names = fields(header, separator);
            let place = |axis: &str| names.iter().position(|name| name.eq_ignore_ascii_case(axis));
            let places = [place("x")?, place("y")?, place("z")?];
            Some(Self { separator, places, first_line: line + 1, exact_count: None })
        })
    }

    /// Scripts often write the header as a comment, `# x y z`. It must name just these three, so that a
    /// sentence about them is not taken for a header.
    fn under_comment(text: &str, first_line: usize) -> Option<Self> {
        let (line, comment) =
            (1..first_line).zip(text.lines()).filter(|(_, text)| text.contains('#')).last()?;
        let names = comment.trim().trim_start_matches('#');
        let header = Self::under_header(line, names)?;
        if fields(names, header.separator).len() != 3 {
            return None;
        }
        let first = text.lines().nth(first_line - 1)?;
        let separator =
            [b',', b';'].into_iter().rfind(|&mark| first.contains(char::from(mark))).unwrap_or(b' ');
        let columns = Self { separator, exact_count: Some(3), ..header };
        columns.read(&fields(first, separator)).map(|_| columns)
    }

    /// Three numbers between spaces do not count. They are a line of xmahjongg, which has another order.
    fn without_header(first_line: usize, first: &str) -> Option<Self> {
        let columns = |separator| Self { separator, places: [0, 1, 2], first_line, exact_count: Some(3) };
        [b',', b';'].into_iter().map(columns).find(|form| form.read(&fields(first, form.separator)).is_some())
    }

    fn read(&self, fields: &[String]) -> Option<[f64; 3]> {
        if self.exact_count.is_some_and(|count| count != fields.len()) {
            return None;
        }
        // A spreadsheet may write a decimal comma.
        let [x, y, z] = self.places.map(|place| fields.get(place)?.replace(',', ".").parse().ok());
        Some([x?, y?, z?])
    }
}

/// The trimmed fields of a line, without the empty ones at its end.
fn fields(line: &str, separator: u8) -> Vec<String> {
    if separator == b' ' {
        return line.split_whitespace().map(str::to_owned).collect();
    }
    let mut fields: Vec<String> =
        split_row(line, separator).iter().map(|field| field.trim().to_owned()).collect();
    while fields.pop_if(|last| last.is_empty()).is_some() {}
    fields
}

pub(super) fn recognises_table(text: &str) -> bool {
    Columns::find(text).is_some()
}

pub(super) fn read_table(text: &str, layouts: &mut StatedLayouts) -> Result<()> {
    let Some(columns) = Columns::find(text) else { return Ok(()) };
    let mut tiles = Vec::new();
    for (line, content) in (1..).zip(text.lines()).skip(columns.first_line - 1) {
        let fields = fields(content, columns.separator);
        let is_comment = content.trim_start().starts_with('#') && !starts_with_formula_error(content);
        if !fields.is_empty() && !is_comment {
            tiles.push((columns.read(&fields).ok_or_else(|| no_tile(layouts, line, content))?, line));
        }
    }
    add_layout(layouts, columns.first_line, "", &tiles)
}

fn no_tile(layouts: &StatedLayouts, line: usize, text: &str) -> Error {
    layouts.error(line, format_args!("expected the numbers `x`, `y` and `z`, not {}", quoted(text.trim())))
}

fn add_layout(layouts: &mut StatedLayouts, line: usize, name: &str, tiles: &[Listed]) -> Result<()> {
    if let Some(&(_, line)) = tiles.get(MAX_TILES) {
        return Err(layouts.error(line, too_many_tiles()));
    }
    let scale = if counts_whole_tiles(tiles) { 2.0 } else { 1.0 };
    let layout = layouts.begin(line, name)?;
    for &([x, y, z], line) in tiles {
        let at = [x * scale, y * scale, z];
        if !at.iter().all(|number| number.fract() == 0.0 && number.abs() <= MAX_COORDINATE) {
            return Err(layout.error(line, format_args!(
                "the tile at x {x}, y {y}, z {z} is off the grid: `x` and `y` go in half tiles and `z` in layers, \
                 up to {MAX_COORDINATE}"
            )));
        }
        layout.add(line, at.map(|number| number as i32))?;
    }
    Ok(())
}

/// Whether a tile is 1 wide in this list, and not 2. That is so if most tiles would overlap another one
/// otherwise. If only a few would, they are mistakes in a list of half tiles, and are reported as such.
fn counts_whole_tiles(tiles: &[Listed]) -> bool {
    let is_crowded = |&&([x, y, z], _): &&Listed| {
        let is_near = |&&([other_x, other_y, other_z], _): &&Listed| {
            other_z == z && (other_x - x).abs() < 2.0 && (other_y - y).abs() < 2.0
        };
        // Each tile is near itself.
        tiles.iter().filter(is_near).count() > 1
    };
    2 * tiles.iter().filter(is_crowded).count() > tiles.len()
}
