//! Reading levels that other programs or people made.

use std::io::Read;

use super::{Family, Flaw};
use crate::base::error::Result;
use crate::base::text::Lines;

/// The lines of a file of foreign levels.
pub(crate) type Source = Lines<Box<dyn Read>>;
/// The levels of a file. An error is a fault of the whole file, and ends the import.
pub(crate) type Foreigners = Box<dyn Iterator<Item = Result<Foreign>>>;

pub(crate) trait Import: Family {
    /// Cuts a file into its levels as it streams by. This runs on one thread, so it solves nothing.
    /// [`json_levels`](super::json_levels()) does it for JSON, which [`Lines::first_byte`] tells from text.
    fn split(source: Source) -> Foreigners;

    /// Reads one level of [`split`](Self::split) and finds its solution if that is missing. The
    /// parameters are resolved, waive all house style, and are equal for as many levels as can be.
    /// [`Make::check`](super::Make::check) judges the level next, under those parameters.
    fn adopt(text: &str, scratch: &mut Self::Scratch) -> Result<(Self::Params, Self::Level), Flaw>;
}

/// One level of a foreign file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Foreign {
    /// Where it starts, from 1.
    pub line: u64,
    /// Its text for [`Import::adopt`], or why it cannot be read while the levels after it can.
    pub text: Result<String, Flaw>,
}
