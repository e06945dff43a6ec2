//! The parts of a sentence: cells, houses and digits in a language.

use super::places::{CellDigit, HouseKind, HouseName, Place};
use crate::base::language::{Language, key, say};

/// `r1c5`.
pub(super) fn cell(place: Place, language: Language) -> String {
    say!(language, "sudoku.cell.short", row = place.row + 1, column = place.column + 1)
}

/// `row 1, column 5`.
pub(super) fn cell_in_words(place: Place, language: Language) -> String {
    say!(language, "sudoku.cell.long", row = place.row + 1, column = place.column + 1)
}

/// `r1c1, r1c2 and r1c3`.
pub(super) fn all_cells(places: &[Place], language: Language) -> String {
    language.all_of(places.iter().map(|&place| cell(place, language)))
}

/// `r1c1, r1c2 or r1c3`.
pub(super) fn any_cell(places: &[Place], language: Language) -> String {
    language.one_of(places.iter().map(|&place| cell(place, language)))
}

/// Houses of one kind, as in `box 3` or `rows 1 and 5`. They are worded to follow the word "in".
pub(super) fn houses(houses: &[HouseName], language: Language) -> String {
    let Some(first) = houses.first() else { return String::new() };
    let name = match first.kind {
        HouseKind::Row => key!("sudoku.house.rows"),
        HouseKind::Column => key!("sudoku.house.columns"),
        HouseKind::Box => key!("sudoku.house.boxes"),
        HouseKind::Piece => key!("sudoku.house.pieces"),
        HouseKind::Diagonal if first.index == 0 => key!("sudoku.house.falling_diagonal"),
        HouseKind::Diagonal => key!("sudoku.house.rising_diagonal"),
    };
    let numbers = language.all_of(houses.iter().map(|house| house.index + 1));
    say!(language, name, count = houses.len(), numbers)
}

/// The house at this position of a list, or an empty text if the list is shorter.
pub(super) fn house_at(list: &[HouseName], position: usize, language: Language) -> String {
    houses(list.get(position..=position).unwrap_or_default(), language)
}

/// The cells of some candidates in reading order, each once.
pub(super) fn cells_of(candidates: &[CellDigit]) -> Vec<Place> {
    let mut places: Vec<Place> = candidates.iter().map(|candidate| candidate.place).collect();
    places.sort();
    places.dedup();
    places
}

/// The digits that some candidates have in one cell, in ascending order.
pub(super) fn digits_in(candidates: &[CellDigit], place: Place) -> Vec<u8> {
    let in_cell = candidates.iter().filter(|candidate| candidate.place == place);
    let mut digits: Vec<u8> = in_cell.map(|candidate| candidate.value).collect();
    digits.sort_unstable();
    digits
}

/// The digit of candidates that all have the same one.
pub(super) fn digit_of(candidates: &[CellDigit]) -> u8 {
    debug_assert!(!candidates.is_empty());
    candidates.first().map_or(0, |candidate| candidate.value)
}

/// Candidates that are struck, with one clause for all cells that lose the same digits:
/// `r1c1 and r1c2 cannot be 5 or 6; r1c3 cannot be 5`.
pub(super) fn struck(candidates: &[CellDigit], language: Language) -> String {
    let mut groups: Vec<(Vec<u8>, Vec<Place>)> = Vec::new();
    for place in cells_of(candidates) {
        let lost = digits_in(candidates, place);
        match groups.iter_mut().find(|(digits, _)| *digits == lost) {
            Some((_, places)) => places.push(place),
            None => groups.push((lost, vec![place])),
        }
    }
    let clause = |(digits, places): &(Vec<u8>, Vec<Place>)| {
        let cells = all_cells(places, language);
        say!(language, "sudoku.sentence.clause", cells, digits = language.one_of(digits))
    };
    groups.iter().map(clause).collect::<Vec<_>>().join("; ")
}
