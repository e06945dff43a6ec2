//! The one place that names the families, and the engine that erases their types.

pub(crate) mod adopter;
pub(crate) mod engine;
pub(crate) mod kind;

use self::kind::Kind;
use crate::base::error::{Error, Result, suggestion};

const KINDS: &[Kind] = &[
    Kind::of::<crate::crossword::Crossword>(),
    Kind::of::<crate::sudoku::Sudoku>(),
    Kind::of::<crate::mahjong::Mahjong>(),
    Kind::of::<crate::variants::Variants>(),
];

pub(crate) fn all() -> impl Iterator<Item = &'static Kind> {
    KINDS.iter()
}

pub(crate) fn named(name: &str) -> Result<&'static Kind> {
    all().find(|kind| kind.name == name).ok_or_else(|| {
        Error::input(format!("unknown family `{name}`; {}", suggestion(name, all().map(|kind| kind.name))))
    })
}
