use crate::base::names::{fields_of, snake_case};

#[derive(Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct Params {
    max_value: u32,
    blank_results: Option<bool>,
}

#[test]
fn keys_come_from_the_struct() {
    let keys: Vec<_> = fields_of::<Params>().iter().map(|key| snake_case(key)).collect();
    assert_eq!(keys, ["max_value", "blank_results"]);
}
