use serde_json::json;

use crate::puzzle::play::{Entry, Move};

fn read(json: &serde_json::Value) -> Option<Move> {
    serde_json::from_value(json.clone()).ok()
}

#[test]
fn moves_read_back_and_nothing_else_is_one() {
    let sign = Move::Write { row: 0, column: 1, value: Some(Entry::Sign('x')) };
    let shuffle = Move::Shuffle { shuffle: vec![1, 0] };
    assert_eq!(read(&json!({"row": 0, "column": 1.0, "value": "×"})), Some(sign.clone()));
    for made in [Move::number(1, 2, 3), Move::clear(1, 2), sign, Move::Take { tiles: [4, 5] }, shuffle] {
        assert_eq!(read(&json!(made)), Some(made));
    }
    for other in [
        json!({"row": 0, "column": 1}),
        json!({"row": -1, "column": 1, "value": 1}),
        json!({"row": 0, "column": 1, "value": "7"}),
        json!({"tiles": [1, 2, 3]}),
        json!({"tiles": [1, 2], "value": 1}),
        json!([1, 2]),
    ] {
        assert_eq!(read(&other), None, "{other}");
    }
}
