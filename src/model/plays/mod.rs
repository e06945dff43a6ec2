//! Reads a game's log of plays, as analytics tools and spreadsheets export it.
//!
//! A column that is taken for the wrong thing gives a wrong model that looks right. So a column is
//! used only if its name leaves no doubt or the user has chosen it, and the file is refused if an
//! unused column could change the result.
//!
//! `reader` first gathers the columns that could matter in a `table`. Then `levels`, `packs`, `outcomes`,
//! `times`, `players` and `extras` each choose their columns, by name and by content, and read them.

mod cells;
mod choice;
mod extras;
mod levels;
mod log;
mod names;
mod notation;
mod outcomes;
mod packs;
mod players;
mod reader;
mod table;
#[cfg(test)]
mod tests;
mod times;
mod vocabulary;

pub use self::choice::{ColumnChoice, ColumnRole};
pub(crate) use self::log::Outcomes;
pub(super) use self::log::{Ending, TimedPlay, UNKNOWN_PLAYER};
pub use self::log::{LogSummary, Plays};
pub use self::reader::PlaysReader;
