//! A solver that knows only the rules.

use crate::families::variants::cells::{Cell, Cells, Grid};
use crate::families::variants::layout::Layout;
use crate::families::variants::level::Level;

/// Every list of cells in which no digit repeats.
pub(in crate::families::variants) fn groups(level: &Level) -> Vec<Vec<Cell>> {
    let all =
        level.layout.lines().chain(level.layout.regions()).chain(level.cages.iter().map(|cage| cage.cells));
    all.map(|cells| cells.into_iter().collect()).collect()
}

pub(in crate::families::variants) fn candidates(
    groups: &[Vec<Cell>],
    grid: &Grid,
    cell: Cell,
    size: usize,
) -> Vec<u8> {
    let peers = groups.iter().filter(|group| group.contains(&cell)).flatten().filter(|&&other| other != cell);
    let taken: Vec<u8> = peers.map(|&other| grid[other]).collect();
    (1..=size as u8).filter(|digit| !taken.contains(digit)).collect()
}

/// Up to two.
pub(in crate::families::variants) fn solutions(level: &Level) -> Vec<Grid> {
    let groups = groups(level);
    let mut found = Vec::new();
    let fits = |cell| candidates(&groups, &level.puzzle, cell, level.size()).contains(&level.puzzle[cell]);
    if level.givens().into_iter().all(fits) {
        search(level, &groups, level.puzzle, &mut found);
    }
    found
}

fn search(level: &Level, groups: &[Vec<Cell>], mut grid: Grid, found: &mut Vec<Grid>) {
    let size = level.size();
    let is_possible = level.cages.iter().all(|cage| {
        let sum: usize = cage.cells.into_iter().map(|cell| usize::from(grid[cell])).sum();
        let empty = cage.cells.into_iter().filter(|&cell| grid[cell] == 0).count();
        (sum + empty..=sum + empty * size).contains(&usize::from(cage.sum))
    });
    if !is_possible || found.len() == 2 {
        return;
    }
    let empty = Cell::all(size).into_iter().filter(|&cell| grid[cell] == 0);
    // Sums are tested soonest if cages are filled one by one.
    let cell = match level.cages.iter().flat_map(|cage| cage.cells).find(|&cell| grid[cell] == 0) {
        None => empty.min_by_key(|&cell| candidates(groups, &grid, cell, size).len()),
        in_cage => in_cage,
    };
    let Some(cell) = cell else { return found.push(grid) };
    for digit in candidates(groups, &grid, cell, size) {
        grid[cell] = digit;
        search(level, groups, grid, found);
    }
}

impl Layout {
    /// The rows, and then the columns.
    pub(in crate::families::variants) fn lines(&self) -> impl Iterator<Item = Cells> + use<> {
        let size = self.size;
        let rows = (0..size).map(move |row| (0..size).map(|column| Cell::at(row, column)).collect());
        rows.chain((0..size).map(move |column| (0..size).map(|row| Cell::at(row, column)).collect()))
    }
}
