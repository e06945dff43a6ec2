//! Translates the solver's steps into the vocabulary that the variants share with the classic Sudoku.

use super::cells::{Cell, Cells};
use super::level::Level;
use super::solver::{AREA, COLUMN, FoundChain, FoundStep, HouseIndex, ROW, Solver};
use crate::base::scratch::with_scratch;
use crate::families::sudoku_shared::digits::{Digits, bits, digits_in};
use crate::families::sudoku_shared::{
    Branch, CellDigit, ChainLink, CommonLevel, Deduction, Details, HouseKind, HouseName, Inference,
    MarkedDigit, Place, Role, clues_of_sight,
};

/// The steps by which a level is rated.
pub(super) fn steps_to_solution(level: &Level) -> Vec<Deduction> {
    let found = with_scratch(|solver: &mut Solver| {
        solver.start(level.rules(), &level.puzzle);
        solver.explain()
    });
    let level = &level.common();
    found.iter().map(|find| deduction(level, find)).collect()
}

pub(super) fn deduction(level: &CommonLevel, find: &FoundStep) -> Deduction {
    let placement = find.placed.map(cell_digit);
    let mut cells = find.cells;
    let marked = |candidate, role| MarkedDigit { candidate: cell_digit(candidate), role };
    let mut candidates: Vec<_> = find.candidates.iter().map(|&one| marked(one, Role::Pattern)).collect();
    if let Some(placed) = find.placed {
        cells |= Cells::of(placed.0);
        candidates.push(marked(placed, Role::Key));
    }
    for marked in candidates.iter_mut().filter(|marked| Some(marked.candidate.value) == find.key) {
        marked.role = Role::Key;
    }
    let link = |&[from, to]: &[(Cell, u8); 2]| ChainLink {
        from: vec![cell_digit(from)],
        to: vec![cell_digit(to)],
        strong: false,
    };
    let mut eliminations: Vec<_> = find.eliminations.iter().copied().map(cell_digit).collect();
    eliminations.sort();
    let houses = [find.houses, find.covers, find.target].into_iter().flat_map(bits);
    let mut step = Deduction {
        kind: find.technique.kind(),
        score: Some(find.technique.score()),
        placement,
        houses: houses.map(|house| house_name(level, house)).collect(),
        cells: places(cells),
        candidates,
        links: find.links.iter().map(link).collect(),
        eliminations,
        details: details(level, find),
    };
    step.details.through = clues_of_sight(level, &step);
    step
}

fn details(level: &CommonLevel, find: &FoundStep) -> Details {
    let clue_name = |index: usize| level.clues().nth(index).map(|clue| clue.name);
    let sum = u32::try_from(find.sum).ok().filter(|&sum| sum > 0);
    let size = level.size as u32;
    // Only innies and outies have both houses and a sum.
    let has_total = sum.is_some() && find.houses != 0;
    Details {
        digits: values(find.digits),
        clue: find.clue.and_then(clue_name),
        options: find.options.iter().copied().map(values).collect(),
        branches: find.chain.iter().map(|chain| branch(level, chain)).collect(),
        sum,
        total: has_total.then(|| find.houses.count_ones() * size * (size + 1) / 2),
        combinations: find.combinations.iter().copied().map(values).collect(),
        absent: values(find.absent),
        outside: places(find.outside),
        ..Details::default()
    }
}

fn branch(level: &CommonLevel, chain: &FoundChain) -> Branch {
    let inferences = chain.inferences.iter().map(|found| Inference {
        off: found.off.iter().copied().map(cell_digit).collect(),
        on: found.on.map(cell_digit),
        house: found.house.map(|house| house_name(level, house)),
        clue: found.clue.and_then(|index| level.clues().nth(index)).map(|clue| clue.name),
        contradiction: found.on.is_none() && found.clue.is_none(),
    });
    Branch { supposed: vec![cell_digit(chain.supposed)], inferences: inferences.collect() }
}

fn house_name(level: &CommonLevel, house: HouseIndex) -> HouseName {
    let kind = match house / 16 {
        ROW => HouseKind::Row,
        COLUMN => HouseKind::Column,
        AREA if level.has_pieces => HouseKind::Piece,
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
