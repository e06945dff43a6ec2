//! Every form of a foreign level gives the same level.

use std::io::{Cursor, Read};

use serde_json::json;

use super::{family, full, level, levels, name_of, with_extras};
use crate::base::text::Lines;
use crate::families::crossword::family::{Crossword, Scratch};
use crate::families::crossword::level::Level;
use crate::families::crossword::text::describe;
use crate::puzzle::{Family, Import, Make, Store, TextOptions};

/// Each level of a file with its line, or why it is rejected.
fn import(text: &str) -> Vec<(u64, Result<Level, String>)> {
    let source = Lines::new(Box::new(Cursor::new(text.to_owned())) as Box<dyn Read>, "f");
    let judge = |text: String| {
        let (params, level) = Crossword::adopt(&text, &mut Scratch::default())?;
        Crossword::new(&params).unwrap().check(&level, &mut Scratch::default()).map(|_| level)
    };
    let found = Crossword::split(source).map(Result::unwrap);
    found.map(|foreign| (foreign.line, foreign.text.and_then(judge).map_err(name_of))).collect()
}

#[test]
fn our_own_levels_come_back_from_every_form() {
    for family in [family("klasse_4", &[]), family("logic_easy", &[]), family("logic_hard", &[])] {
        let canonical = |level: &Level| {
            let mut bytes = Vec::new();
            family.write_canonical(level, &mut Scratch::default(), &mut bytes);
            (bytes, level.pool())
        };
        for level in levels(&family, 10) {
            let solved = full(&family, &level);
            let record = serde_json::to_string(&level.members()).unwrap();
            let mut unsolved = solved.clone();
            unsolved
                .as_object_mut()
                .unwrap()
                .retain(|key, _| !["solution", "operatorSolution", "distractors"].contains(&key.as_str()));
            let shown = describe(&level, &family.params.allowed_operators, TextOptions::default());
            for text in [format!("{solved:#}"), unsolved.to_string(), record, shown] {
                let found = Vec::from_iter(
                    import(&text).into_iter().map(|(_, level)| level.map(|level| canonical(&level))),
                );
                assert_eq!(found, [Ok(canonical(&level))], "{text}");
            }
        }
    }
}

#[test]
fn a_grid_may_be_typed_or_saved_in_many_ways() {
    let expected = level("?+#=# x.... #.... =.... ?....", &[12, 988, 1000, 3, 36]);
    for text in [
        "_ + 988 = 1000\nx\n3\n=\n_",
        "Aufgabe 1\n\n[ ] + 988 = 1.000\n ·\n 3\n =\n[ ]\n\nZahlen: 36, 12\n",
        "[12]+988=1,000\n*\n3\n=\n[36]",
        "? + 988 = 1000\nx . . . .\n3 . . . .\n= . . . .\n? . . . .\nPool: 12 36",
        "sep=;\nRätsel;;;;;\n;?;+;988,00;'=;1.000\n;×;;;;\n;3;;;;\n;=;;;;\n;?;;;;\n;;;;;\nPool;12;36;;;",
        "?,+,988,\"=\"\"=\"\"\",\"1,000\"\nx,,,,\n3.0,,,,\n=,,,,\n?,,,,\n\"Pool\",\"12\",\"36\",,",
        "tiles\t12\t36\n□\t+\t988\t=\t1000\nx\n3\n=\n□",
        "| ? | + | 988 | = | 1000 |\n| x | | | | |\n| 3 | | | | |\n| = | | | | |\n| ? | | | | |",
        "| ? | + | 988 | = | 1000 |\n|---|:-:|---|--:|---|\n| x | | | | |\n| 3 | | | | |\n| = | | | | |\n| ? | | | | |",
        "|A|B|C|D|E|\n|-|-|-|-|-|\n|\\_|+|**988**|=|1000|\n|\\*|||||\n|3|||||\n|=|||||\n|`_`|||||",
        "+---+---+\n| ? | + | 988 | = | 1000 |\n+===+===+\n| x |\n+---+---+\n| 3 |\n+---+---+\n| = |\n| ? |\n+---+---+",
        "┌───┬───┐\n│ ? │ + │ 988 │ = │ 1000 │\n├───┼───┤\n│ x │\n│ 3 │\n│ = │\n│ ? │\n└───┴───┘",
        "```\n_ + 988 = 1000\n--------------\nx\n\n3\n\n=\n\n_\n```",
    ] {
        assert_eq!(
            Vec::from_iter(import(text).into_iter().map(|(_, level)| level)),
            [Ok(expected.clone())],
            "{text}"
        );
    }
    assert_eq!(import("3 ? 4 = 12")[0].1, Ok(with_extras("#o#=#", &[3, 4, 12], "x", &[])));
}

#[test]
fn house_style_is_waived_and_correctness_is_not() {
    let freehand = json!({"grid": ["#+#=#", "+.+.+", "?+?=?", "=.=.=", "#+#=#"], "numbers": [2, 3, 5, 1, 4, 5, 3, 7, 10]});
    for text in [&freehand.to_string(), "? : 435 = 2", "? / ? = ?\nPool: 3 3 9", "1 + 1 = ?\nPool: 2 2 7"] {
        assert!(import(text)[0].1.is_ok(), "{text}");
    }
    let cases = [
        ("? + ? = 7\nPool: 3 4", "ambiguous"),
        ("2 ? 2 = 4\nSigns: + x", "ambiguous"),
        ("? + 4 = 7\nPool: 2", "unsolvable"),
        ("? + 4 = 7\n+\n1\n=\n5\nPool: 3", "unsolvable"),
        ("[2] + 4 = 7", "is false"),
        ("[3] + 4 = 7\nPool: 2", "lacks a tile 3"),
        ("? - ? = 3", "no pool"),
        ("? - ? = 3\nPool: 5", "1 tiles for 2 blanks"),
        ("3 + 4 = 7", "no blank"),
        ("3 + 4 = 7 + ? = 9", "row 1 is a chain of equations"),
        ("drei + ? = 7", "`drei`"),
        ("? + 1,5,5 = 7", "`1,5,5`"),
        ("? + 4 = 2000000", "beyond the limit"),
        ("1000 + ? = 1004\n3+4", "do not line up"),
        (r#"{"tiles": []}"#, "no crossword level"),
        (r#"{"rows": 99, "columns": 1, "cells": []}"#, "above the limit"),
    ];
    for (text, cause) in cases {
        let found = import(text);
        assert!(found[0].1.as_ref().is_err_and(|reason| reason.contains(cause)), "{text}: {found:?}");
    }
}

#[test]
fn a_bad_level_spoils_no_other() {
    let text = format!("Level 1\n? + 4 = 7\n\nPool: 3\n{}\nLevel 3\n? - 1 = 7\n", "1\n".repeat(100));
    let found = Vec::from_iter(import(&text).into_iter().map(|(line, level)| (line, level.is_ok())));
    assert_eq!(found, [(2, true), (5, false), (107, true)]);
}
