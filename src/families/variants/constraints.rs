//! Checks the shapes of a level's constraints, and its solution against them.

use super::cells::{Cell, Cells, Grid, MAX_SIZE};
use crate::families::sudoku_shared::clues::Form;
use crate::puzzle::Flaw;
use crate::puzzle::play::Constraint;

/// A dot on every edge of the largest grid stays below it.
const MAX_CONSTRAINTS: usize = 512;

/// The constraints in the order of their kinds and cells, each once. This refuses any that does not have the form
/// of its kind, so all code that takes a level can rely on that.
pub(super) fn checked(mut constraints: Vec<Constraint>, size: usize) -> Result<Vec<Constraint>, Flaw> {
    if constraints.len() > MAX_CONSTRAINTS {
        return Err(Flaw::broken(format_args!("it has more than {MAX_CONSTRAINTS} constraints")));
    }
    for Constraint { kind, cells } in &mut constraints {
        let form = kind.rule().form();
        if let Some(fault) = fault_of(form, cells, size) {
            let place = cells
                .first()
                .filter(|&&first| first < size * size)
                .map(|&first| Cell::from_index(first, size));
            let place = place.map(|cell| format!(" at {cell}")).unwrap_or_default();
            return Err(Flaw::broken(format_args!("the {}{place} {fault}", kind.name())));
        } else if form == Form::Dot {
            cells.sort_unstable();
        }
    }
    constraints.sort();
    constraints.dedup();
    Ok(constraints)
}

fn fault_of(form: Form, indices: &[usize], size: usize) -> Option<&'static str> {
    if indices.iter().any(|&index| index >= size * size) {
        return Some("has a cell outside the grid");
    }
    let distance = |pair: &[usize]| {
        [(pair[0] / size).abs_diff(pair[1] / size), (pair[0] % size).abs_diff(pair[1] % size)]
    };
    let cells: Cells = indices.iter().map(|&index| Cell::from_index(index, size)).collect();
    match form {
        Form::Grid if indices.is_empty() => None,
        Form::Grid => Some("has cells, but holds for the whole grid"),
        Form::Dot if indices.len() == 2 && matches!(distance(indices), [0, 1] | [1, 0]) => None,
        Form::Dot => Some("does not lie between two cells that share an edge"),
        _ if !(2..=MAX_SIZE).contains(&indices.len()) => Some("does not have from 2 to 16 cells"),
        _ if cells.len() < indices.len() => Some("has a cell twice"),
        _ if indices.windows(2).flat_map(distance).any(|steps| steps > 1) => Some("has a gap"),
        _ => None,
    }
}

/// A cell at which the full grid breaks the constraint, if it does.
pub(super) fn first_breach(constraint: &Constraint, grid: &Grid, size: usize) -> Option<Cell> {
    let rule = constraint.kind.rule();
    let cells = Vec::from_iter(constraint.cells.iter().map(|&index| Cell::from_index(index, size)));
    if !rule.holds(&Vec::from_iter(cells.iter().map(|&cell| grid[cell])), size) {
        return cells.first().copied();
    }
    rule.moves().iter().find_map(|&step| {
        Cell::all(size)
            .into_iter()
            .find(|&cell| cell.step(step, size).is_some_and(|other| grid[other] == grid[cell]))
    })
}
