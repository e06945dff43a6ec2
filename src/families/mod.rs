//! The puzzle families, the one list of them, and the trait objects that stand for any of them.

pub(crate) mod adopter;
mod any_family;
mod any_level;
pub(crate) mod kind;
mod proof;
mod sudoku_shared;

pub mod crossword;
pub mod mahjong;
pub mod sudoku;
pub mod variants;

pub(crate) use self::any_family::{AnyFamily, Maker};
pub(crate) use self::any_level::{AnyLevel, Common};
use self::kind::Kind;
pub(crate) use self::proof::Proof;
use crate::base::error::{Error, Result, suggestion};

const KINDS: &[Kind] = &[
    Kind::of::<crossword::Crossword>(),
    Kind::of::<sudoku::Sudoku>(),
    Kind::of::<mahjong::Mahjong>(),
    Kind::of::<variants::Variants>(),
];

pub(crate) fn all() -> impl Iterator<Item = &'static Kind> {
    KINDS.iter()
}

pub(crate) fn named(name: &str) -> Result<&'static Kind> {
    all().find(|kind| kind.name == name).ok_or_else(|| {
        Error::input(format!("unknown family `{name}`; {}", suggestion(name, all().map(|kind| kind.name))))
    })
}
