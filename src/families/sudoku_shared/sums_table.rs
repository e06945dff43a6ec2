//! The table of sums that a book of killers has.

use super::digits::{Digits, digits_in};
use super::level::CommonLevel;
use crate::base::language::{Language, say};
use crate::puzzle::Table;

/// Larger grids and larger cages have so many combinations that nobody looks them up.
const LARGEST_GRID: usize = 9;
const LARGEST_CAGE: usize = 5;

pub(crate) fn table_of_sums(level: &CommonLevel, language: Language) -> Option<Table> {
    if level.cages.is_empty() || level.size > LARGEST_GRID {
        return None;
    }
    let section = |count: usize| {
        let sets = (0..1 << level.size).filter(|set: &Digits| set.count_ones() as usize == count);
        let mut sets = Vec::from_iter(sets.map(|set| {
            (digits_in(set).sum::<u8>(), String::from_iter(digits_in(set).map(|digit| digit.to_string())))
        }));
        sets.sort();
        let row = |alike: &[(u8, String)]| {
            [
                alike[0].0.to_string(),
                Vec::from_iter(alike.iter().map(|(_, digits)| digits.as_str())).join(" "),
            ]
        };
        (
            say!(language, "sudoku.sums.cells", count),
            sets.chunk_by(|one, next| one.0 == next.0).map(row).collect(),
        )
    };
    Some(Table {
        title: say!(language, "sudoku.sums.title"),
        explanation: say!(language, "sudoku.sums.explanation"),
        sections: (2..=LARGEST_CAGE.min(level.size - 1)).map(section).collect(),
    })
}
