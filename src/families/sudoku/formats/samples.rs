//! One puzzle in every form that is read, for the tests and for fuzzing.

use serde_json::{Value, json};

use super::bank;
use crate::base::score::Score;
use crate::families::sudoku::Grid;

/// A level of `sudoku_medium`. It needs a naked single, so it scores 2.3.
pub(in crate::families::sudoku) const PUZZLE: &str =
    "4....68...6.2.5....92.716........3...8......7.4.52..1...7..8.....4.6.....15..9...";
pub(in crate::families::sudoku) const SOLUTION: &str =
    "471396852368245791592871643159687324283914567746523918627158439934762185815439276";

pub(super) fn rows(puzzle: &str, size: usize, write: impl Fn(&str) -> String) -> Vec<String> {
    (0..size).map(|row| write(&puzzle[row * size..][..size])).collect()
}

pub(super) fn joined(row: &str, separator: &str) -> String {
    row.chars().map(String::from).collect::<Vec<_>>().join(separator)
}

/// The sample's rows with `between` around their boxes, and `rule` between the bands.
pub(super) fn boxed(cell_gap: &str, between: &str, rule: &str) -> String {
    let rows =
        rows(PUZZLE, 9, |row| [0, 3, 6].map(|at| joined(&row[at..at + 3], cell_gap)).join(between) + "\n");
    rows.chunks(3).map(<[String]>::concat).collect::<Vec<_>>().join(rule)
}

pub(super) fn record() -> String {
    bank::write(&PUZZLE.parse().unwrap(), Score::from_hundredths(230))
}

pub(crate) fn forms() -> Vec<(&'static str, String)> {
    let zeros = PUZZLE.replace('.', "0");
    let plain = rows(PUZZLE, 9, str::to_owned).join("\n");
    let cells = |separator: &str| rows(PUZZLE, 9, |row| joined(row, separator).replace('.', "")).join("\n");
    let framed = PUZZLE.parse::<Grid>().unwrap().framed();
    let barred = rows(PUZZLE, 9, |row| format!("| {} |", joined(row, " | ").replace('.', " ")));
    [
        ("line", PUZZLE.to_owned()),
        ("sdm", format!("{zeros}\r\n\r\n")),
        ("bom", format!("\u{feff}{PUZZLE}")),
        ("dashes", PUZZLE.replace('.', "-")),
        ("note", format!("# 2024, set 3.\n\n  {PUZZLE} ED=3.4/1.2, 26 givens\n")),
        ("title", format!("Puzzles for Monday\n{PUZZLE}#1")),
        ("line in groups", rows(PUZZLE, 9, str::to_owned).join(" ")),
        ("line of fields", joined(&zeros, ",")),
        ("bank", format!("{}\r\n", record())),
        ("bank with tabs", record().split_whitespace().collect::<Vec<_>>().join("\t")),
        ("sdk", format!("#Apackgen\n#B03.08.2006\n#LEasy\n{plain}")),
        ("sdk with sections", format!("[Puzzle]\n{plain}\n[State]\n{SOLUTION}\n[PencilMarks]\n12,345,,\n")),
        ("new ss", boxed("", "|", "-----------\n")),
        ("ss in a frame", format!("*-----------*\n{}*-----------*", boxed("", "|", "|---+---+---|\n"))),
        ("ss with bangs", boxed("", "!", "---!---!---\n")),
        ("old ss", plain.replace('.', "X").replace('\n', "\r\n")),
        ("spaced", boxed(" ", "  ", "\n").replace('.', "0")),
        ("boxes by tabs", boxed("", "\t", "")),
        ("double spaced", plain.replace('\n', "\n\n")),
        ("fenced", format!("```text\n{plain}\n```")),
        ("numbered caption", format!("1. Easy\n{plain}")),
        ("heading", format!("[Easy]\n{PUZZLE}")),
        ("title like a header", format!("Sudoku;;;;;;;;\n{}", cells(";"))),
        ("title above a header", format!("Sudoku;\n;\nid;puzzle\n1;{PUZZLE}")),
        ("caption", format!("Grid 01\n{plain}")),
        ("framed", framed.clone()),
        (
            "dotted frame",
            format!(".------.------.\n{}'------'------'", boxed(" ", " | ", ":------+------:\n")),
        ),
        ("box drawing", boxed(" ", " │ ", "──────┼───────┼──────\n")),
        (
            "qqwing",
            boxed(" ", " | ", "-------|-------|-------\n") + "\n7. Round: 1 - Mark\nNumber of Givens: 26\n",
        ),
        ("qqwing csv", format!("Puzzle,\n{PUZZLE},\n1 puzzle generated in 0.005 seconds.\n")),
        ("cells by commas", cells(",") + "\n,,,,,,,,\n"),
        ("cells by semicolons", cells(";")),
        ("cells by tabs", cells("\t")),
        ("source code", rows(&zeros, 9, |row| format!("  [{}],", joined(row, ", "))).join("\n")),
        ("csv", format!("quizzes,solutions\n{zeros},{SOLUTION}\n")),
        ("excel", format!("sep=;\nWeek 3;;\nID;Solution;Puzzle\r\n;;\r\n1,5;{SOLUTION};{PUZZLE}\r\n;;\r\n")),
        ("quoted", format!("\"note\",\"puzzle\"\n\"a, \"\"b\"\"\nc\",\"{PUZZLE}\"\n")),
        ("one column", format!("puzzle\n\"{PUZZLE}\"\n")),
        ("no header", format!("7,{SOLUTION},{PUZZLE},easy")),
        ("numbered by tab", format!("7\t{PUZZLE}")),
        ("json", format!("{{\"id\":\"s1\",\"puzzle\":\"{PUZZLE}\",\"solution\":\"{SOLUTION}\"}}")),
        ("letter O", PUZZLE.replace('.', "O")),
        ("rows with the letter o", plain.replace('.', "o")),
        ("dashes between rules", format!("Monday\n---------\n{}", boxed("", "", "---------\n").replace('.', "-"))),
        ("long dashes", framed.replace('-', "—")),
        ("long dashes as cells", plain.replace('.', "–")),
        ("blank boxes", framed.replace('.', " ")),
        ("blank boxes without gaps", rows(PUZZLE, 9, |row| format!("|{}|{}|{}|", &row[..3], &row[3..6], &row[6..])).join("\n").replace('.', " ")),
        ("blank cells", barred.join("\n+---+---+---+\n")),
        ("blank cells in double lines", barred.join("\n╟───┼───╢\n").replace('|', "║")),
        ("markdown", format!("{}|\n{}|\n{}", "|   ".repeat(9), "|:-:".repeat(9), barred.join("\n"))),
        ("header from 0", format!("0,1,2,3,4,5,6,7,8\n{}", cells(","))),
        ("header from 1", format!("1;2;3;4;5;6;7;8;9\n{}", cells(";"))),
        ("header of letters", format!("A,B,C,D,E,F,G,H,I\n{}", cells(","))),
        ("labels", (0..).zip(cells(",").lines()).fold(",0,1,2,3,4,5,6,7,8".into(), |text, (at, row)| format!("{text}\n{at},{row}"))),
        ("failed formula beside it", format!("#DIV/0!,{PUZZLE}")),
        ("array", format!("[\n  {{\n    \"name\": \"[1\\\"\",\n    \"puzzle\": \"{PUZZLE}\"\n  }}\n]")),
        ("strings", format!("[[\"a\",\"{zeros}\",\"{SOLUTION}\",2.3]]")),
        ("nested", json!({"easy": [{"id": "0123456789012345", "value": nested(PUZZLE), "full": nested(SOLUTION)}]}).to_string()),
        ("nested and spread", format!("{:#}", json!({"board": nested(PUZZLE), "solution": nested(SOLUTION), "size": [9, 9]}))),
        ("nested with nulls", nested(PUZZLE).to_string().replace('0', "null")),
        ("nested characters", json!(rows(PUZZLE, 9, str::to_owned).iter().map(|row| Vec::from_iter(row.chars())).collect::<Vec<_>>()).to_string()),
        ("rows as strings", format!("{:#}", json!(rows(&zeros, 9, str::to_owned)))),
        ("flat", format!("{{\"clues\": [{}]}}", joined(&zeros, ","))),
        ("numpy", nested(PUZZLE).to_string().replace("],", "]\n ").replace(',', " ")),
        ("xml", format!("<?xml version=\"1.0\"?>\n<opensudoku>\n<name>a</name><!-- <game/> -->\n<game\n data='{zeros}' />\n</opensudoku>")),
        ("ksudoku", format!("<!DOCTYPE ksudoku>\n<ksudoku><game><puzzle><graph specific-type='Plain'/><values>{}</values></puzzle></game></ksudoku>", PUZZLE.bytes().map(|mark| if mark == b'.' { '_' } else { char::from(mark + 49) }).collect::<String>())),
        ("numbered", format!("12. {PUZZLE} easy")),
        ("numbered with a hash", format!("#12 {PUZZLE}")),
        ("numbered without a gap", format!("12.{zeros}")),
        ("numbered rows", (1..).zip(plain.lines()).map(|(number, row)| format!("{number}: {row}\n")).collect()),
        ("size above", format!("9 9\n{plain}")),
        ("long string", format!("puzzle = \"\"\"\n{plain}\n\"\"\"")),
        ("labelled", format!("Puzzle 3: {zeros}")),
        ("counted", format!("1\n{PUZZLE}")),
        ("counted in thousands", format!("1000\n\n{plain}")),
        ("with its solution", format!("Puzzle:\n{plain}\n\nSolution:\n{}", rows(SOLUTION, 9, str::to_owned).join("\n"))),
        ("line with its solution", format!("{PUZZLE}\n{SOLUTION}")),
        ("spacer rows", boxed(",", ",", ",,,,,,,,\n").replace('.', "")),
        ("spacer rows and columns", boxed(";", ";;", ";;;;;;;;;;\n").replace('.', "")),
        ("javascript", format!("const grid = {:#};", nested(PUZZLE))),
        ("flat with nulls", format!("[{}]", joined(PUZZLE, ", ").replace('.', "null"))),
        ("saved game", json!({"board": nested(SOLUTION), "initialBoard": nested(PUZZLE), "cages": null}).to_string()),
        ("link", format!("https://example.org/play/?d=3&s={zeros}&t={SOLUTION}")),
        ("link in words", format!("Try [this](http://example.org/{PUZZLE}.html) today")),
        ("link above a grid", format!("https://example.org/daily?id=1234567890123456\n{plain}")),
        ("link in a note", format!("{PUZZLE} https://example.org/{SOLUTION}")),
        ("link in a table", format!("id,puzzle\n1,https://example.org/#{zeros}")),
    ]
    .into_iter()
    .chain(positions().into_iter().map(|(name, text, _)| (name, text)))
    .collect()
}

pub(super) fn nested(grid: &str) -> Value {
    let digits: Vec<u8> = grid.bytes().map(|mark| mark.saturating_sub(b'0')).collect();
    json!(digits.chunks(9).collect::<Vec<_>>())
}

/// The sample without the 3 of r1c2, and whether the form also has the player's 1 in r1c3.
pub(super) fn positions() -> Vec<(&'static str, String, bool)> {
    let word = |(cell, mark): (usize, char)| match mark {
        '.' if cell == 1 => "12456789".to_owned(),
        '.' => "123456789".to_owned(),
        given => given.to_string(),
    };
    let words: Vec<String> = PUZZLE.char_indices().map(word).collect();
    let places: String = words
        .iter()
        .flat_map(|word| ('1'..='9').map(|digit| if word.contains(digit) { digit } else { '.' }))
        .collect();
    let lines = |words: &[String], gap| words.chunks(9).map(|row| row.join(gap) + "\n").collect::<String>();
    let entered = PUZZLE.replacen("4..", "4.1", 1);
    let plain = rows(PUZZLE, 9, str::to_owned).join("\n");
    let starred = |body: String| format!(" *-----------*\n{body} *-----------*\n\n");
    let mut later = words.clone();
    later[2] = "1".to_owned();
    let saved = |version, no_notes: &str, notes: &str| {
        let cell = |(cell, mark): (usize, char)| {
            let is_players = u8::from(cell == 2 || mark == '.');
            format!(
                "{}|{}|{is_players}|",
                mark.to_digit(10).unwrap_or(0),
                if cell == 1 { notes } else { no_notes }
            )
        };
        let cells: String = entered.char_indices().map(cell).collect();
        format!(
            "<opensudoku version='2'><folder><game data='version: {version}&#10;{cells}'/></folder></opensudoku>"
        )
    };
    let states = [boxed("", "|", ""), boxed("", "|", "").replacen("4..", "4.1", 1), lines(&later, "  ")];
    vec![
        ("pencil marks", format!(".---.---.\n{}'---'---'", lines(&words, " | ")), false),
        ("pencil marks in a line", words.join(" "), false),
        ("729 places", format!("{places} note"), false),
        ("729 places with zeros", places.replace('.', "0"), false),
        (
            "9 lines of 81 places",
            (0..9).map(|row| format!("{}\n", &places[81 * row..][..81])).collect(),
            false,
        ),
        ("hodoku", format!(":0300-1:5:{PUZZLE}:312:::"), false),
        ("hodoku in play", format!(":03111:5:{}:312:::", PUZZLE.replacen("4..", "4.+1", 1)), true),
        ("ss with moves", starred(boxed("", "|", "")) + "I025\nE01003\nI021\n", true),
        ("ss with states", states.map(starred).concat() + "Simple Sudoku\nVersion 4.2n", true),
        ("sdk in play", format!("[Puzzle]\n{plain}\n[State]\n{entered}\n[PencilMarks]\n,12456789,,\n"), true),
        ("opensudoku 5", saved(5, "0|0|0", "507|0|0").replace("data", "cells_data"), true),
        ("opensudoku 1", saved(1, "-", "1,2,4,5,6,7,8,9,"), true),
        ("opensudoku 4", saved(4, "0|0", "507|0"), true),
    ]
}
