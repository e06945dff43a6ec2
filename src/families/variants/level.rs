//! A level as it ships, and its compact record.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::cells::{Cell, Cells, Grid, MAX_SIZE, MIN_SIZE, PerCell};
use super::constraints;
use super::layout::{Cage, Layout, Rules};
use crate::families::sudoku_shared::CommonLevel;
use crate::families::sudoku_shared::digits::{Digits, only, symbol};
use crate::puzzle::play::Constraint;
use crate::puzzle::{Flaw, play};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Level {
    pub(super) layout: Layout,
    /// In the order of their first cells. They do not overlap.
    pub(super) cages: Vec<Cage>,
    pub(super) constraints: Vec<Constraint>,
    pub(super) puzzle: Grid,
    pub(super) solution: Grid,
    /// The name of the hardest step as the record states it. It is kept as text, because the release that
    /// wrote the record may rate differently. It is empty in a level that was just generated.
    pub(super) hardest: String,
}

/// The members of a record.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Record<'a> {
    size: usize,
    #[serde(borrow)]
    puzzle: Cow<'a, str>,
    #[serde(borrow)]
    solution: Cow<'a, str>,
    #[serde(borrow)]
    areas: Cow<'a, str>,
    diagonals: bool,
    /// It has -1 for a cell in no cage.
    cage_of: Vec<i16>,
    sums: Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    constraints: Vec<Constraint>,
    hardest: String,
}

impl Level {
    /// A level without its solution. This refuses areas and cages that overlap or are not connected
    /// parts of the right size, so all code that takes a `Level` can rely on them.
    pub(super) fn new(mut layout: Layout, cages: &[(Cells, u32)], puzzle: Grid) -> Result<Self, Flaw> {
        let size = checked_size(layout.size)?;
        layout.areas.sort_by_key(|area| area.first());
        if let Some(cell) = check_parts("region", layout.areas.iter().copied(), size, size)?.first() {
            return Err(Flaw::broken(format_args!("{cell} lies in no region")));
        }
        check_parts("cage", cages.iter().map(|&(cells, _)| cells), size, 1)?;
        let most = (size * (size + 1) / 2) as u32;
        if let Some((cells, sum)) = cages.iter().find(|(_, sum)| !(1..=most).contains(sum)) {
            let first = cells.first().unwrap_or_default();
            return Err(Flaw::broken(format_args!(
                "the cage at {first} has the sum {sum}, not one of 1 to {most}"
            )));
        }
        let mut cages: Vec<_> = cages.iter().map(|&(cells, sum)| Cage { cells, sum: sum as u8 }).collect();
        cages.sort_by_key(|cage| cage.cells.first());
        Ok(Self { layout, cages, puzzle, ..Self::default() })
    }

    pub(super) fn with_constraints(self, listed: Vec<Constraint>) -> Result<Self, Flaw> {
        Ok(Self { constraints: constraints::checked(listed, self.size())?, ..self })
    }

    /// The level that a game or another program describes. Its `solution` may be empty.
    pub(super) fn from_common(common: CommonLevel) -> Result<Self, Flaw> {
        let size = checked_size(common.size)?;
        let set =
            |indices: &[usize]| indices.iter().map(|&index| Cell::from_index(index, size)).collect::<Cells>();
        let mut areas = vec![Cells::NONE; size];
        for (cell, &area) in Cell::all(size).into_iter().zip(&common.areas) {
            areas[area] |= Cells::of(cell);
        }
        let cages = Vec::from_iter(common.cages.iter().map(|cage| (set(&cage.cells), cage.sum)));
        let layout = Layout { size, areas, diagonals: common.has_diagonals };
        let level = Self::new(layout, &cages, Grid::from_list(&common.givens, size))?;
        Self { solution: Grid::from_list(&common.solution, size), ..level }
            .with_constraints(common.constraints)
    }

    pub(super) fn rules(&self) -> Rules<'_> {
        Rules { layout: &self.layout, cages: &self.cages, constraints: &self.constraints }
    }

    /// Whether it has cages, and some cells outside them.
    pub(super) fn has_uncaged_cells(&self) -> bool {
        (1..self.size().pow(2)).contains(&self.cages.iter().map(|cage| cage.cells.len()).sum())
    }

    pub(super) fn size(&self) -> usize {
        self.layout.size
    }

    pub(super) fn givens(&self) -> Cells {
        self.puzzle.filled(self.size())
    }

    /// Each cell's area, as a number from 1.
    pub(super) fn area_numbers(&self) -> Grid {
        numbered(self.layout.areas.iter().copied(), 1, 0)
    }

    /// Each cell's cage, as a number from 0. A cell in no cage has 255, which no cage of such a level has.
    pub(super) fn cage_numbers(&self) -> PerCell<u8> {
        numbered(self.cages.iter().map(|cage| cage.cells), 0, u8::MAX)
    }

    /// The cages as games and full levels have them.
    pub(super) fn listed_cages(&self) -> Vec<play::Cage> {
        let listed =
            |cage: &Cage| play::Cage { cells: cage.cells.indices(self.size()), sum: cage.sum.into() };
        self.cages.iter().map(listed).collect()
    }

    /// The level in the form that is drawn and played.
    pub(super) fn common(&self) -> CommonLevel {
        let size = self.size();
        CommonLevel {
            size,
            areas: Cell::all(size).into_iter().map(|cell| self.layout.area_of(cell)).collect(),
            has_pieces: self.layout.has_pieces(),
            has_diagonals: self.layout.diagonals,
            cages: self.listed_cages(),
            constraints: self.constraints.clone(),
            givens: self.puzzle.to_list(size),
            solution: self.solution.to_list(size),
        }
    }

    pub(super) fn record(&self, hardest: &str) -> Record<'static> {
        let size = self.size();
        let mut cage_of = Vec::new();
        if !self.cages.is_empty() {
            let number = |&cage: &u8| if usize::from(cage) < self.cages.len() { cage.into() } else { -1 };
            cage_of.extend(self.cage_numbers().rows(size).flatten().map(number));
        }
        Record {
            size,
            puzzle: grid_text(&self.puzzle, size).into(),
            solution: grid_text(&self.solution, size).into(),
            areas: grid_text(&self.area_numbers(), size).into(),
            diagonals: self.layout.diagonals,
            cage_of,
            sums: self.cages.iter().map(|cage| cage.sum.into()).collect(),
            constraints: self.constraints.clone(),
            hardest: hardest.to_owned(),
        }
    }

    pub(super) fn from_record(line: &[u8]) -> Result<Self, Flaw> {
        let record: Record = serde_json::from_slice(line).map_err(Flaw::broken)?;
        let size = checked_size(record.size)?;
        let numbers = read_grid("areas", &record.areas, size)?;
        let mut areas = vec![Cells::NONE; size];
        for cell in numbers.filled(size) {
            areas[usize::from(numbers[cell]) - 1] |= Cells::of(cell);
        }
        let mut cages: Vec<_> = record.sums.iter().map(|&sum| (Cells::NONE, sum)).collect();
        if record.cage_of.len() != if cages.is_empty() { 0 } else { size * size } {
            return Err(Flaw::broken(
                "`cageOf` has a number for each cell if there are `sums`, and none otherwise",
            ));
        }
        for (cell, &number) in
            Cell::all(size).into_iter().zip(&record.cage_of).filter(|&(_, &number)| number != -1)
        {
            let missing = || Flaw::broken(format_args!("`sums` lacks cage {number}"));
            usize::try_from(number).ok().and_then(|at| cages.get_mut(at)).ok_or_else(missing)?.0 |=
                Cells::of(cell);
        }
        let layout = Layout { size, areas, diagonals: record.diagonals };
        let level = Self::new(layout, &cages, read_grid("puzzle", &record.puzzle, size)?)?
            .with_constraints(record.constraints)?;
        Ok(Self {
            solution: read_grid("solution", &record.solution, size)?,
            hardest: record.hardest,
            ..level
        })
    }
}

pub(super) fn checked_size(size: usize) -> Result<usize, Flaw> {
    if (MIN_SIZE..=MAX_SIZE).contains(&size) {
        Ok(size)
    } else {
        Err(Flaw::broken(format_args!(
            "the grid has {size} rows, but the limits are {MIN_SIZE} and {MAX_SIZE}"
        )))
    }
}

/// Checks that the parts are connected, have `fewest` to `size` cells each, and do not overlap. Returns the
/// cells that lie in none.
fn check_parts(
    noun: &str,
    parts: impl Iterator<Item = Cells>,
    size: usize,
    fewest: usize,
) -> Result<Cells, Flaw> {
    let mut left = Cell::all(size);
    for part in parts {
        let first = part.first().ok_or_else(|| Flaw::broken(format_args!("a {noun} has no cells")))?;
        let fault = match part.len() {
            count if count > size => format!("has {count} cells, but there are only {size} digits"),
            count if count < fewest => format!("has only {count} of {fewest} cells"),
            _ if !(part - left).is_empty() => format!("overlaps another {noun}"),
            _ if !part.is_connected() => "falls apart".to_owned(),
            _ => {
                left -= part;
                continue;
            }
        };
        return Err(Flaw::broken(format_args!("the {noun} at {first} {fault}")));
    }
    Ok(left)
}

/// For each cell, the number of its part. The parts count from `first`, and other cells have `none`.
fn numbered(parts: impl Iterator<Item = Cells>, first: u8, none: u8) -> PerCell<u8> {
    let mut numbers = PerCell([none; 256]);
    for (part, number) in parts.zip(first..=u8::MAX) {
        for cell in part {
            numbers[cell] = number;
        }
    }
    numbers
}

/// The digits that a grid has in these cells.
pub(super) fn digits_at(grid: &Grid, cells: Cells) -> Digits {
    cells.into_iter().filter(|&cell| grid[cell] != 0).fold(0, |digits, cell| digits | only(grid[cell]))
}

/// A character for each cell.
pub(super) fn grid_text(grid: &Grid, size: usize) -> String {
    grid.rows(size).flatten().map(|&digit| char::from(symbol(digit))).collect()
}

/// Reads what [`grid_text`] writes. Errors call the text by the name `key`.
pub(super) fn read_grid(key: &str, text: &str, size: usize) -> Result<Grid, Flaw> {
    let mut grid = Grid::default();
    let count = text.chars().count();
    if count != size * size {
        let cells = size * size;
        return Err(Flaw::broken(format_args!(
            "`{key}` has {count} characters, but the grid has {cells} cells"
        )));
    }
    for (cell, letter) in Cell::all(size).into_iter().zip(text.chars()).filter(|&(_, letter)| letter != '.') {
        let digit = letter.to_digit(size as u32 + 1).filter(|&digit| digit > 0).ok_or_else(|| {
            let last = char::from(symbol(size as u8));
            Flaw::broken(format_args!(
                "`{key}` has {letter:?} at {cell}, which is neither `.` nor one of 1 to {last}"
            ))
        })?;
        grid[cell] = digit as u8;
    }
    Ok(grid)
}
