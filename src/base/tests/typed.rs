use serde_json::json;

use crate::base::typed::read;

#[derive(Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct Params {
    max_value: u32,
    blank_results: Option<bool>,
    max_score: Option<f64>,
    pairs: Option<Vec<[u8; 2]>>,
}

#[test]
fn a_mismatch_names_its_key_and_no_rust_type() {
    let cases = [
        (json!({}), None, "the key `max_value` is missing"),
        (json!({"maxValue": -20}), Some("maxValue"), "-20 is below the limit of 0"),
        (json!({"maxValue": 1.5}), Some("maxValue"), "expected a whole number without a point"),
        (json!({"blankResults": "ja"}), Some("blankResults"), "expected true or false, found string \"ja\""),
        (json!({"maxScore": "1,5"}), Some("maxScore"), "1,5 has a comma"),
        (json!({"pairs": [[1, 256]]}), Some("pairs"), "256 is far above the limit"),
        (json!({"pairs": [[1, 2, 3]]}), Some("pairs"), "invalid length 3"),
    ];
    for (value, key, start) in cases {
        let mismatch = read::<Params>(&value).unwrap_err();
        assert_eq!(mismatch.key(), key);
        assert!(mismatch.to_string().starts_with(start), "{mismatch}");
    }
}

#[test]
fn a_mismatch_in_words_names_the_way_to_its_value() {
    let mismatch = read::<Params>(&json!({"maxValue": 1, "pairs": [[1, 2], [3, {}]]})).unwrap_err();
    assert_eq!(mismatch.in_words(), "`pairs[1][1]`: expected a whole number, found a table");
}
