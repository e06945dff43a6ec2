//! A short notation for positions on an otherwise empty 9×9 grid, and for what steps do to them.
//!
//! `r1c23+r45c6` are four cells. A position is a list of clauses:
//!
//! | Clause | Meaning |
//! |---|---|
//! | `r1c12!56` | The cells hold 5 and 6, in this order |
//! | `r1c12=56` | The cells have only these candidates |
//! | `r1c12-56` | The cells lack these candidates |
//! | `5@b1:r1c12` | In box 1, the 5 has only these places |
//!
//! An outcome is `r1c1=5` for a placement, or a list such as `r1c12:56 r2c1:5` of candidates to
//! strike, as far as the position has them.

use std::collections::BTreeSet;

use super::*;

/// What a step places, and what it strikes.
pub(super) type Outcomes = BTreeSet<(Vec<Candidate>, Vec<Candidate>)>;

fn digits(text: &str) -> impl Iterator<Item = Digit> + Clone {
    text.bytes().map(|byte| Digit::new(byte - b'0').unwrap())
}

fn cells(text: &str) -> Vec<Cell> {
    let product = |part: &str| {
        let (rows, columns) = part[1..].split_once('c').unwrap();
        let row = |row: Digit| digits(columns).map(move |column| Cell::at(row.index(), column.index()));
        digits(rows).flat_map(row).collect::<Vec<_>>()
    };
    text.split('+').flat_map(product).collect()
}

fn product(cells: Vec<Cell>, digits: impl Iterator<Item = Digit> + Clone) -> Vec<Candidate> {
    cells.into_iter().flat_map(|cell| digits.clone().map(move |digit| Candidate { cell, digit })).collect()
}

fn struck_by(clause: &str) -> Vec<Candidate> {
    if let Some((digit, rest)) = clause.split_once('@') {
        let (house, kept) = rest.split_once(':').unwrap();
        let in_house = |cell: &Cell| {
            Shape::Nine.houses_of(*cell).iter().any(|own| serde_json::to_value(own).unwrap() == house)
        };
        let others = Shape::Nine.cells().filter(in_house).filter(|cell| !cells(kept).contains(cell));
        product(others.collect(), digits(digit))
    } else if let Some((place, kept)) = clause.split_once('=') {
        product(cells(place), digits("123456789").filter(|&digit| digits(kept).all(|kept| kept != digit)))
    } else {
        clause.split_once('-').map_or(Vec::new(), |(place, struck)| product(cells(place), digits(struck)))
    }
}

pub(super) fn position(clauses: &str) -> Position {
    let mut grid = Grid::default();
    for (place, values) in clauses.split_whitespace().filter_map(|clause| clause.split_once('!')) {
        grid.set_all(cells(place).into_iter().zip(digits(values).map(Some))).unwrap();
    }
    let mut position = Position::from(&grid);
    for candidate in clauses.split_whitespace().flat_map(struck_by) {
        position.strike(candidate).unwrap();
    }
    position
}

/// Reads outcomes with `|` between them.
pub(super) fn outcomes(text: &str, position: &Position) -> Outcomes {
    let candidates = |text: &str, separator: char| {
        let items = text.split_whitespace().filter_map(|item| item.split_once(separator));
        let all = items.flat_map(|(place, values)| product(cells(place), digits(values)));
        let present = all.filter(|own| position.candidates(own.cell).any(|digit| digit == own.digit));
        present.collect::<BTreeSet<_>>().into_iter().collect()
    };
    let parts = text.split('|').filter(|part| !part.trim().is_empty());
    parts.map(|part| (candidates(part, '='), candidates(part, ':'))).collect()
}

pub(super) fn outcomes_of(steps: &[Step]) -> Outcomes {
    steps.iter().map(|step| (step.placements.clone(), step.eliminations.clone())).collect()
}
