//! Reads some levels of a pack by their numbers.

use std::collections::{BTreeMap, BTreeSet};

use super::reader::Pack;
use crate::base::error::{Error, Result};
use crate::pack::level::Level;

/// The levels with these numbers, in one pass over the pack.
pub(crate) fn read_levels(pack: &Pack, numbers: &[u64]) -> Result<Vec<Level>> {
    let wanted: BTreeSet<u64> = numbers.iter().copied().collect();
    let mut found = BTreeMap::new();
    pack.for_each_line(|number, line| {
        if wanted.contains(&number) {
            found.insert(number, pack.level_of(&pack.parse_record(number, line)?));
        }
        Ok(())
    })?;
    let missing = || {
        let cause =
            format!("there is no level {}; the last is {}", wanted.last().unwrap_or(&0), pack.count());
        Error::input(cause).in_file(pack.path().display())
    };
    numbers.iter().map(|number| found.get(number).cloned().ok_or_else(missing)).collect()
}
