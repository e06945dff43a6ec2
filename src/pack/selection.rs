//! Some levels of a pack, named by their numbers.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use super::reader::Pack;
use crate::base::error::{Error, Result};
use crate::pack::level::Level;

/// More than anyone prints at once, and few enough to hold in memory.
const MAX_LEVELS: usize = 1000;

/// Numbers and ranges such as `1-20` or `3,7,10-12`, in the order given.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Selection(Vec<u64>);

impl FromStr for Selection {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| {
            let number = text.trim().parse::<u64>().ok().filter(|&number| number > 0);
            number.ok_or_else(|| Error::input("expected level numbers from 1, such as 1-20 or 3,7,10-12"))
        };
        let mut numbers = Vec::new();
        for item in text.split(',') {
            let (first, last) = item.split_once(['-', '–']).unwrap_or((item, item));
            let (first, last) = (number(first)?, number(last)?);
            if first > last {
                return Err(Error::input(format!("the range {first}-{last} runs backwards")));
            }
            numbers.extend((first..=last).take(MAX_LEVELS + 1));
            if numbers.len() > MAX_LEVELS {
                return Err(Error::input(format!("at most {MAX_LEVELS} levels go into one file")));
            }
        }
        Ok(Self(numbers))
    }
}

impl Selection {
    /// Every level of the pack, if they are few enough.
    #[cfg(feature = "cli")]
    pub(crate) fn all(pack: &Pack) -> Result<Self> {
        format!("1-{}", pack.count()).parse().map_err(|limit| {
            let cause = format!("it has {} levels and {limit}; choose some with --levels", pack.count());
            Error::input(cause).in_file(pack.path().display())
        })
    }

    pub(crate) fn read(&self, pack: &Pack) -> Result<Vec<Level>> {
        read_levels(pack, &self.0)
    }
}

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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn numbers_and_ranges_keep_their_order() {
        assert_eq!("9, 2 - 4,7–8".parse::<Selection>().unwrap().0, [9, 2, 3, 4, 7, 8]);
    }

    #[test]
    fn faults_are_named() {
        let cases = [
            ("0-3", "from 1"),
            ("", "from 1"),
            ("3-", "from 1"),
            ("5-2", "backwards"),
            ("1-18446744073709551615", "at most 1000"),
        ];
        for (text, cause) in cases {
            assert!(text.parse::<Selection>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn what_is_accepted_is_within_the_limits(text in "([0-9]{1,4}(-[0-9]{1,22})?[,,,– x]?){1,3}") {
            if let Ok(Selection(numbers)) = text.parse() {
                prop_assert!((1..=MAX_LEVELS).contains(&numbers.len()) && !numbers.contains(&0));
            }
        }
    }
}
