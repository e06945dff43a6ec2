use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::analysis::tune::variation::{Variation, split};

#[test]
fn commas_in_brackets_and_quotes_do_not_split() {
    let cases: [(&str, &[&str]); 5] = [
        ("maxValue = 6, 10,11", &["6", "10", "11"]),
        (r#"max_value=["+"],["+", "]"]"#, &[r#"["+"]"#, r#"["+", "]"]"#]),
        ("max_value={ a = [1, 2], b = 3 },4", &["{ a = [1, 2], b = 3 }", "4"]),
        (r#"max_value="a\",b", 'c,\',d"#, &[r#""a\",b""#, r"'c,\'", "d"]),
        ("max_value=tom's.map,a=ö.map", &["tom's.map", "a=ö.map"]),
    ];
    for (argument, values) in cases {
        let variation: Variation = argument.parse().unwrap();
        assert_eq!(variation.key, "max_value");
        assert_eq!(variation, Variation::new("max_value", values));
    }
}

#[test]
fn faults_are_named() {
    let cases = [
        ("a", "expected KEY="),
        ("a=", "value 1 is empty"),
        ("a=1,,2", "value 2 is empty"),
        ("a=[1,2", "`[` is never closed"),
    ];
    for (argument, cause) in cases {
        assert!(argument.parse::<Variation>().unwrap_err().to_string().contains(cause), "{argument}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn splitting_loses_nothing(text in r#"(\["\+","-"\]|\{a=1\}|12|,|[\[\]{}"'\\ö ]){0,8}"#) {
        if let Ok(values) = split(&text) {
            prop_assert_eq!(values.join(","), text.as_str());
        }
    }
}
