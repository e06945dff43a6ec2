//! What every format is read into, and the checks that make it a layout to deal on.

use std::fmt::Display;
use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::families::mahjong::board::Board;
use crate::families::mahjong::clearing::clear;
use crate::families::mahjong::layout::{
    Layout, MAX_LAYERS, MAX_TILES, Position, first_overlap, too_many_tiles,
};

/// The most layouts in a file.
const MAX_LAYOUTS: usize = 1000;
const MAX_NAME_CHARS: usize = 255;
/// The most cells in each direction.
pub(super) const MAX_CELLS: usize = 256;

/// A layout with an even number of tiles, and its name.
///
/// It displays in packgen's own text form. A file of such texts starts with
/// [`LayoutFile::FIRST_LINE`](super::LayoutFile::FIRST_LINE).
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct NamedLayout {
    /// The name that the file gives it, or else the file's own name.
    pub name: String,
    /// Where its tiles lie.
    pub layout: Layout,
}

impl NamedLayout {
    pub(in crate::families::mahjong) fn new(name: &str, layout: Layout) -> Result<Self> {
        Self::check(name, layout.len())?;
        Ok(Self { name: name.to_owned(), layout })
    }

    /// Whether a layout may have this name and so many tiles.
    pub(in crate::families::mahjong) fn check(name: &str, tiles: usize) -> Result<()> {
        if name.is_empty() || name.chars().count() > MAX_NAME_CHARS || name.contains(char::is_control) {
            return Err(Error::input(format!(
                "its name must have 1 to {MAX_NAME_CHARS} printable characters"
            )));
        }
        check_tile_count(tiles)
    }

    pub(in crate::families::mahjong) fn proven_clearable(self) -> Result<Self> {
        clear(&self.layout, &mut Rng::from_bytes(b"mahjong layout"), &mut Vec::new())
            .map_err(Error::input)?;
        Ok(self)
    }

    /// How many layers it has.
    pub fn layers(&self) -> usize {
        self.layout.extent()[2]
    }

    /// How many tiles are free at the start.
    pub fn free_tiles(&self) -> usize {
        Board::new(&self.layout).free_tiles().count()
    }
}

/// Tiles go in pairs, so a layout needs an even number of them.
pub(in crate::families::mahjong) fn check_tile_count(tiles: usize) -> Result<()> {
    match tiles {
        0 => Err(Error::input("it has no tiles")),
        odd if odd % 2 == 1 => {
            Err(Error::input(format!("it has an odd number of tiles ({odd}), and tiles go in pairs")))
        }
        _ => Ok(()),
    }
}

/// A layout as a file states it, before any check.
#[derive(Debug)]
pub(crate) struct StatedLayout {
    file: Arc<str>,
    line: usize,
    name: String,
    /// `x`, `y` and `z` from any origin, and the line in which the tile stands.
    tiles: Vec<([i32; 3], usize)>,
}

impl StatedLayout {
    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn error(&self, line: usize, cause: impl Display) -> Error {
        Error::input(cause).at_line(&self.file, line as u64)
    }

    pub(super) fn add(&mut self, line: usize, at: [i32; 3]) -> Result<()> {
        if self.tiles.len() == MAX_TILES {
            return Err(self.error(line, too_many_tiles()));
        }
        self.tiles.push((at, line));
        Ok(())
    }

    /// Moves the tiles to the origin, puts them in reading order, and proves that they can be cleared.
    pub(crate) fn finish(&self) -> Result<NamedLayout> {
        let corner = [0, 1, 2].map(|axis| self.tiles.iter().map(|(at, _)| at[axis]).min().unwrap_or(0));
        let mut positions = Vec::new();
        for &(at, line) in &self.tiles {
            let [x, y, z] = [0, 1, 2].map(|axis| at[axis].abs_diff(corner[axis]) as usize);
            if x.max(y) > MAX_CELLS - 2 || z >= MAX_LAYERS.into() {
                let tiles = MAX_CELLS / 2;
                let limit = format!("{tiles} tiles across, {tiles} down and {MAX_LAYERS} layers");
                return Err(
                    self.error(line, format_args!("a tile here takes the layout past the limit of {limit}"))
                );
            }
            positions.push(Position { x: x as u8, y: y as u8, z: z as u8 });
        }
        if let Some((earlier, later)) = first_overlap(&positions) {
            let [(first, other_line), (second, line)] = [earlier, later].map(|tile| {
                let ([x, y, z], line) = self.tiles[tile];
                (format!("x {x}, y {y}, z {z}"), line)
            });
            let cause = format!(
                "the tile at {second} (in half tiles) overlaps that at {first} from line {other_line}"
            );
            return Err(self.error(line, cause));
        }
        positions.sort_by_key(|at| at.reading_order());
        Layout::new(positions)
            .and_then(|layout| NamedLayout::new(&self.name, layout)?.proven_clearable())
            .map_err(|cause| {
                self.error(self.line, format_args!("layout {}: {cause}", super::quoted(&self.name)))
            })
    }
}

/// Collects the layouts of a file.
pub(super) struct StatedLayouts<'a> {
    file: Arc<str>,
    default_name: &'a str,
    list: Vec<StatedLayout>,
}

impl<'a> StatedLayouts<'a> {
    pub(super) fn new(file: &str, default_name: &'a str) -> Self {
        Self { file: file.into(), default_name, list: Vec::new() }
    }

    pub(super) fn error(&self, line: usize, cause: impl Display) -> Error {
        Error::input(cause).at_line(&self.file, line as u64)
    }

    /// Begins a layout. Its name may be empty.
    pub(super) fn begin(&mut self, line: usize, name: &str) -> Result<&mut StatedLayout> {
        if self.list.len() == MAX_LAYOUTS {
            return Err(
                self.error(line, format_args!("more than the limit of {MAX_LAYOUTS} layouts in a file"))
            );
        }
        let name = if name.trim().is_empty() { self.default_name } else { name };
        let words = name.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
        let name = words.collect::<Vec<_>>().join(" ");
        Ok(self.list.push_mut(StatedLayout { file: Arc::clone(&self.file), line, name, tiles: Vec::new() }))
    }

    pub(super) fn into_parts(self) -> (String, Vec<StatedLayout>) {
        (self.file.to_string(), self.list)
    }
}
