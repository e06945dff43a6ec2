//! The one place that names the families, and the engine that erases their types.

pub(crate) mod adopter;
pub(crate) mod engine;
pub(crate) mod kind;

pub mod crossword;
pub mod mahjong;
pub mod sudoku;
pub mod variants;

use std::any::Any;

use self::engine::{Engine, Narrator};
use self::kind::Kind;
use crate::base::error::{Error, Result, suggestion};

/// An array of `$entry` with each family as `$F`.
macro_rules! each_family {
    ($F:ident => $entry:expr) => {
        each_family!($F => $entry; crossword::Crossword, sudoku::Sudoku, mahjong::Mahjong, variants::Variants)
    };
    ($F:ident => $entry:expr; $($module:ident::$family:ident),*) => {
        [$({
            type $F = self::$module::$family;
            $entry
        }),*]
    };
}

const KINDS: &[Kind] = &each_family!(F => Kind::of::<F>());

/// Where words for a terminal come from. It is no method of an [`Engine`], so that a game need not carry them.
pub(crate) fn narrator(engine: &dyn Engine) -> &dyn Narrator {
    let engine: &dyn Any = engine;
    let found = each_family!(F => engine.downcast_ref::<F>().map(|family| family as &dyn Narrator));
    found.into_iter().flatten().next().expect("only the listed families are started")
}

pub(crate) fn all() -> impl Iterator<Item = &'static Kind> {
    KINDS.iter()
}

pub(crate) fn named(name: &str) -> Result<&'static Kind> {
    all().find(|kind| kind.name == name).ok_or_else(|| {
        Error::input(format!("unknown family `{name}`; {}", suggestion(name, all().map(|kind| kind.name))))
    })
}
