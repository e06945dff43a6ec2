//! Some levels of a pack, named by their numbers.

use std::str::FromStr;

use crate::base::error::{Error, Result};
use crate::pack::level::Level;
use crate::pack::{Pack, read_levels};

/// More than anyone prints at once, and few enough to hold in memory.
pub(super) const MAX_LEVELS: usize = 1000;

/// Up to 1,000 level numbers, in the order given. It is parsed from text such as `1-20` or `3,7,10-12`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Selection(Vec<u64>);

impl Selection {
    /// The numbers, which count from 1.
    pub fn numbers(&self) -> &[u64] {
        &self.0
    }

    /// Every level of the pack, if they are few enough.
    pub(super) fn all(pack: &Pack) -> Result<Self> {
        let count = pack.count();
        if count > MAX_LEVELS as u64 {
            let cause = format!("it has {count} levels and {}; choose some with --levels", too_many_levels());
            return Err(Error::input(cause).in_file(pack.path().display()));
        }
        Ok(Self((1..=count).collect()))
    }

    pub(super) fn read(&self, pack: &Pack) -> Result<Vec<Level>> {
        read_levels(pack, &self.0)
    }
}

impl FromStr for Selection {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut numbers = Vec::new();
        for item in text.split(',') {
            let (first, last) = item.split_once(['-', '–']).unwrap_or((item, item));
            let first = level_number(first)?;
            let last = level_number(last)?;
            if first > last {
                return Err(Error::input(format!("the range {first}-{last} runs backwards")));
            }
            numbers.extend((first..=last).take(MAX_LEVELS + 1));
            if numbers.len() > MAX_LEVELS {
                return Err(too_many_levels());
            }
        }
        Ok(Self(numbers))
    }
}

fn level_number(text: &str) -> Result<u64> {
    match text.trim().parse() {
        Ok(number) if number > 0 => Ok(number),
        _ => Err(Error::input("expected level numbers from 1, such as 1-20 or 3,7,10-12")),
    }
}

pub(super) fn too_many_levels() -> Error {
    Error::input(format!("at most {MAX_LEVELS} levels go into one file"))
}
