//! Single cells of a log, as databases and spreadsheets of any country spell them.

use super::log::LevelKey;
use crate::base::id::LevelId;

const MISSING: &[&str] = &[
    "",
    "-",
    "–",
    "—",
    "null",
    "none",
    "nil",
    "nan",
    "na",
    "n/a",
    "#n/a",
    "#nv",
    "\\n",
    "undefined",
    "(not set)",
    "(none)",
];
const YES: &[&str] = &["true", "1", "1.0", "yes", "y", "t", "x", "wahr", "ja", "vrai", "verdadero"];
const NO: &[&str] = &["false", "0", "0.0", "no", "n", "f", "falsch", "nein", "faux", "falso"];

fn is_among(cell: &str, words: &[&str]) -> bool {
    words.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// The cell without padding, and without the `'` or `="…"` that make a spreadsheet keep it as text.
pub(super) fn unwrapped(cell: &str) -> &str {
    let cell =
        cell.trim_matches(|letter: char| letter.is_whitespace() || "\u{feff}\u{200b}".contains(letter));
    cell.strip_prefix('=').filter(|rest| rest.starts_with('"')).unwrap_or(cell).trim_matches(['"', '\''])
}

pub(super) fn is_missing(cell: &str) -> bool {
    is_among(cell, MISSING)
}

pub(super) fn boolean(cell: &str) -> Option<bool> {
    if is_among(cell, YES) {
        Some(true)
    } else if is_among(cell, NO) {
        Some(false)
    } else {
        None
    }
}

/// Reads `12`, `1.2E+01`, and `12.0`, which is what pandas writes in a column that has empty cells.
pub(super) fn whole_number(cell: &str) -> Option<u64> {
    if cell.contains("E+") || cell.contains("e+") {
        let number: f64 = cell.parse().ok()?;
        return (number >= 0.0 && number.fract() == 0.0).then_some(number as u64);
    }
    let digits = cell.split_once(['.', ',']).filter(|(_, decimals)| matches!(*decimals, "0" | "00"));
    digits.map_or(cell, |(whole, _)| whole).parse().ok()
}

/// Reads a level's id, or its number as in `12`, `Level 12` or `level_012`.
pub(super) fn level(cell: &str) -> Option<LevelKey> {
    if let Some(id) = LevelId::parse(cell) {
        return Some(LevelKey::Id(id));
    }
    let cell = cell.to_ascii_lowercase();
    let after_word = ["level", "lvl", "puzzle", "#"].iter().find_map(|word| cell.strip_prefix(word));
    let number = after_word.map_or(&*cell, |rest| rest.trim_start_matches([' ', '_', '-', '#']));
    LevelId::parse(&cell).map(LevelKey::Id).or(whole_number(number).map(LevelKey::Number))
}

/// The start of a cell in quotes, for a message.
pub(super) fn quoted(cell: &str) -> String {
    format!("{:?}", cell.chars().take(40).collect::<String>())
}
