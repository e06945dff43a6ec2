//! The same puzzle gets the same hint from both families.

use serde_json::json;

use crate::{Game, Language};

/// The same 4×4 puzzle as a classic Sudoku and as a variant without any further rule.
fn games(puzzle: &str) -> [Game; 2] {
    let solution = "1243342143122134";
    let classic = json!({"family": "sudoku", "puzzle": puzzle, "solution": solution});
    let variant = json!({
        "family": "variants", "size": 4, "puzzle": puzzle, "solution": solution,
        "regions": [[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15]],
    });
    [classic, variant].map(|level| Game::from_json(&level.to_string()).unwrap())
}

#[test]
fn a_hidden_single_has_the_same_name_terms_marks_and_reason() {
    let [classic, variant] = games("1.....2..3.....4");
    assert_eq!(classic.view(), variant.view());
    for &language in Language::ALL {
        assert_eq!(classic.hint(language), variant.hint(language));
    }
    let advice = classic.hint(Language::English).advice;
    assert_eq!(advice.reason, "In box 1, the 2 fits into only one cell: row 1, column 2.");
    let terms = json!({
        "score": 1.2, "row": 0, "column": 1, "value": 2,
        "houses": [{"kind": "box", "index": 0}],
        "cells": [{"row": 0, "column": 1}, {"row": 1, "column": 2}],
        "candidates": [{"row": 0, "column": 1, "value": 2, "role": "key"}],
        "links": [], "eliminations": [],
    });
    assert_eq!(advice.terms, terms);
}
