//! A solver that knows only the rules.

use crate::families::variants::cells::{Cell, Cells, Grid};
use crate::families::variants::layout::Layout;
use crate::families::variants::level::Level;
use crate::puzzle::play::{Constraint, ConstraintKind};

/// Every list of cells in which no digit repeats.
pub(in crate::families::variants) fn groups(level: &Level) -> Vec<Vec<Cell>> {
    let all =
        level.layout.lines().chain(level.layout.regions()).chain(level.cages.iter().map(|cage| cage.cells));
    let mut groups: Vec<Vec<Cell>> = all.map(|cells| cells.into_iter().collect()).collect();
    let size = level.size();
    for Constraint { kind, cells } in &level.constraints {
        if matches!(kind, ConstraintKind::Thermo | ConstraintKind::Renban) {
            groups.push(cells.iter().map(|&index| Cell::from_index(index, size)).collect());
        } else if *kind == ConstraintKind::AntiKnight {
            let pairs = Cell::all(size)
                .into_iter()
                .flat_map(|one| Cell::all(size).into_iter().map(move |other| vec![one, other]));
            groups.extend(pairs.filter(|pair| {
                pair[0].row().abs_diff(pair[1].row()) * pair[0].column().abs_diff(pair[1].column()) == 2
            }));
        }
    }
    groups
}

/// Whether a constraint is kept, or still has an empty cell.
pub(in crate::families::variants) fn may_be_kept(constraint: &Constraint, grid: &Grid, size: usize) -> bool {
    let digits: Vec<usize> =
        constraint.cells.iter().map(|&index| grid[Cell::from_index(index, size)].into()).collect();
    digits.contains(&0)
        || match constraint.kind {
            ConstraintKind::WhiteDot => digits[0].abs_diff(digits[1]) == 1,
            ConstraintKind::BlackDot => digits[0] == 2 * digits[1] || digits[1] == 2 * digits[0],
            ConstraintKind::Thermo => digits.windows(2).all(|pair| pair[0] < pair[1]),
            ConstraintKind::Arrow => digits[0] == digits[1..].iter().sum::<usize>(),
            ConstraintKind::Whisper => digits.windows(2).all(|pair| 2 * pair[0].abs_diff(pair[1]) >= size),
            ConstraintKind::Renban => {
                digits.iter().all(|one| digits.iter().all(|other| one.abs_diff(*other) < digits.len()))
            }
            ConstraintKind::AntiKnight => true,
        }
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
    let keeps_constraints = level.constraints.iter().all(|constraint| may_be_kept(constraint, &grid, size));
    if !is_possible || !keeps_constraints || found.len() == 2 {
        return;
    }
    let empty = Cell::all(size).into_iter().filter(|&cell| grid[cell] == 0);
    // Clues are tested soonest if they are filled one by one.
    let on_lines =
        level.constraints.iter().flat_map(|one| &one.cells).map(|&index| Cell::from_index(index, size));
    let cell =
        match level.cages.iter().flat_map(|cage| cage.cells).chain(on_lines).find(|&cell| grid[cell] == 0) {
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
