//! Translates the solver's steps into the vocabulary that the variants share with the classic Sudoku.

use super::cells::{Cell, Cells};
use super::digits::{Digits, bits, digits_in};
use super::level::Level;
use super::solver::{AREA, COLUMN, FoundStep, HouseIndex, ROW, Solver};
use crate::base::scratch::with_scratch;
use crate::families::sudoku_shared::{
    CageName, CellDigit, Deduction, Details, HouseKind, HouseName, MarkedDigit, Place, Role,
};

/// The steps by which a level is rated.
pub(super) fn steps_to_solution(level: &Level) -> Vec<Deduction> {
    let found = with_scratch(|solver: &mut Solver| {
        solver.start(&level.layout, &level.cages, &level.puzzle);
        solver.explain()
    });
    found.iter().map(|find| deduction(level, find)).collect()
}

pub(super) fn deduction(level: &Level, find: &FoundStep) -> Deduction {
    let placement = find.placed.map(cell_digit);
    let mut cells = find.cells;
    let marked = |candidate, role| MarkedDigit { candidate: cell_digit(candidate), role };
    let mut candidates: Vec<_> = find.candidates.iter().map(|&one| marked(one, Role::Pattern)).collect();
    if let Some(placed) = find.placed {
        cells |= Cells::of(placed.0);
        candidates.push(marked(placed, Role::Key));
    }
    let mut eliminations: Vec<_> = find.eliminations.iter().copied().map(cell_digit).collect();
    eliminations.sort();
    let houses = [find.houses, find.covers, find.target].into_iter().flat_map(bits);
    Deduction {
        kind: find.technique.kind(),
        score: Some(find.technique.score()),
        placement,
        houses: houses.map(|house| house_name(level, house)).collect(),
        cells: places(cells),
        candidates,
        links: Vec::new(),
        eliminations,
        details: details(level, find),
    }
}

fn details(level: &Level, find: &FoundStep) -> Details {
    let cage_name = |index: usize| {
        let cage = level.cages[index];
        CageName { index, sum: cage.sum.into(), first_cell: cage.cells.first().unwrap_or_default().into() }
    };
    let sum = u32::try_from(find.sum).ok().filter(|&sum| sum > 0);
    let size = level.size() as u32;
    // Only innies and outies have both houses and a sum.
    let has_total = sum.is_some() && find.houses != 0;
    Details {
        digits: values(find.digits),
        cage: find.cage.map(cage_name),
        sum,
        total: has_total.then(|| find.houses.count_ones() * size * (size + 1) / 2),
        combinations: find.combinations.iter().copied().map(values).collect(),
        outside: places(find.outside),
        ..Details::default()
    }
}

fn house_name(level: &Level, house: HouseIndex) -> HouseName {
    let kind = match house / 16 {
        ROW => HouseKind::Row,
        COLUMN => HouseKind::Column,
        AREA if level.layout.has_pieces() => HouseKind::Piece,
        AREA => HouseKind::Box,
        _ => HouseKind::Diagonal,
    };
    HouseName { kind, index: house % 16 }
}

fn cell_digit((cell, value): (Cell, u8)) -> CellDigit {
    CellDigit { place: cell.into(), value }
}

fn places(cells: Cells) -> Vec<Place> {
    cells.into_iter().map(Place::from).collect()
}

fn values(digits: Digits) -> Vec<u8> {
    digits_in(digits).collect()
}
