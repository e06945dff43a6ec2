//! Level numbers as users type them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::print::selection::{MAX_LEVELS, Selection};

#[test]
fn numbers_and_ranges_keep_their_order() {
    assert_eq!("9, 2 - 4,7–8".parse::<Selection>().unwrap().numbers(), [9, 2, 3, 4, 7, 8]);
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
        if let Ok(selection) = text.parse::<Selection>() {
            let numbers = selection.numbers();
            prop_assert!((1..=MAX_LEVELS).contains(&numbers.len()) && !numbers.contains(&0));
        }
    }
}
