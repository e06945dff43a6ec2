use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::*;
use crate::base::score::Score;
use crate::sudoku::tests::samples::{PUZZLE, SOLUTION};

fn rows(puzzle: &str, size: usize, write: impl Fn(&str) -> String) -> Vec<String> {
    (0..size).map(|row| write(&puzzle[row * size..][..size])).collect()
}

fn joined(row: &str, separator: &str) -> String {
    row.chars().map(String::from).collect::<Vec<_>>().join(separator)
}

/// The sample's rows with `between` around their boxes, and `rule` between the bands.
fn boxed(cell_gap: &str, between: &str, rule: &str) -> String {
    let rows =
        rows(PUZZLE, 9, |row| [0, 3, 6].map(|at| joined(&row[at..at + 3], cell_gap)).join(between) + "\n");
    rows.chunks(3).map(<[String]>::concat).collect::<Vec<_>>().join(rule)
}

fn record() -> String {
    bank::write(&PUZZLE.parse().unwrap(), Score::from_hundredths(230))
}

fn forms() -> Vec<(&'static str, String)> {
    let (zeros, plain) = (PUZZLE.replace('.', "0"), rows(PUZZLE, 9, str::to_owned).join("\n"));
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

fn nested(grid: &str) -> Value {
    let digits: Vec<u8> = grid.bytes().map(|mark| mark.saturating_sub(b'0')).collect();
    json!(digits.chunks(9).collect::<Vec<_>>())
}

/// The sample without the 3 of r1c2, and whether the form also has the player's 1 in r1c3.
fn positions() -> Vec<(&'static str, String, bool)> {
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
    let (entered, plain) = (PUZZLE.replacen("4..", "4.1", 1), rows(PUZZLE, 9, str::to_owned).join("\n"));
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
        ("hodoku", format!(":0300-1:5:{}:312:::", PUZZLE.replacen('6', "+6", 1)), false),
        ("ss with moves", starred(boxed("", "|", "")) + "I025\nE01003\nI021\n", true),
        ("ss with states", states.map(starred).concat() + "Simple Sudoku\nVersion 4.2n", true),
        ("sdk in play", format!("[Puzzle]\n{plain}\n[State]\n{entered}\n[PencilMarks]\n,12456789,,\n"), true),
        ("opensudoku 1", saved(1, "-", "1,2,4,5,6,7,8,9,"), true),
        ("opensudoku 4", saved(4, "0|0", "507|0"), true),
    ]
}

fn error(text: &str) -> String {
    read(text).unwrap_err().to_string()
}

#[test]
fn a_position_has_the_players_digits_and_marks() {
    for (name, text, has_digit) in positions() {
        let (grid, struck) = Reader::new(text.as_bytes(), "f").numbered(1).unwrap().position("f").unwrap();
        assert_eq!(grid.to_string(), PUZZLE.replacen("4..", "4.1", has_digit.into()), "{name}");
        assert_eq!(Vec::from_iter(struck.iter().map(ToString::to_string)), ["r1c2:3"], "{name}");
    }
}

#[test]
fn an_empty_row_of_dashes_or_spaces_counts_wherever_it_stands() {
    for empty in [&[0][..], &[2], &[3], &[4], &[8], &[3, 7], &[0, 8], &[5, 6]] {
        let mut rows = rows(PUZZLE, 9, str::to_owned);
        empty.iter().for_each(|&row| rows[row] = ".".repeat(9));
        let (puzzle, dashed) = (rows.concat(), rows.join("\n").replace('.', "-"));
        let framed = puzzle.parse::<Grid>().unwrap().framed();
        let ruled = rows.chunks(3).map(|band| band.join("\n")).collect::<Vec<_>>().join("\n---------\n");
        let spaced = rows.chunks(3).map(|band| band.join("\n")).collect::<Vec<_>>().join("\n\n");
        for text in [&dashed, &ruled, &spaced, &framed]
            .map(|text| text.replace('.', "-"))
            .into_iter()
            .chain([framed.replace('.', " ")])
        {
            assert_eq!(read(&format!("{text}\n\n{text}")).unwrap(), [&*puzzle; 2], "{text}");
        }
        if empty == [4] {
            assert_eq!(read(&format!("{dashed}\n{dashed}")).unwrap(), [&*puzzle; 2]);
        }
    }
}

#[test]
fn a_first_row_that_counts_up_is_a_row_if_the_grid_needs_it() {
    for grid in ["0123............", "1234341221434321"] {
        let text = rows(grid, 4, |row| joined(row, ",").replace('.', "0") + "\n").concat();
        assert_eq!(read(&format!("{text}\n{text}")).unwrap(), [&*grid.replace('0', "."); 2]);
    }
    assert_eq!(read(&"1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n".repeat(2)).unwrap().len(), 2);
}

#[test]
fn a_first_puzzle_is_never_taken_for_a_title() {
    let lettered: String =
        PUZZLE.bytes().map(|mark| char::from(if mark == b'.' { mark } else { mark + 16 })).collect();
    let others = ["e", "N", "□", "#"].map(|filler| format!(".{}", &PUZZLE[1..]).replace('.', filler));
    for first in others.into_iter().chain([lettered, "1eeeee2ee3eeeee4 easy".into()]) {
        assert!(error(&format!("{first}\n{PUZZLE}")).starts_with("f:1: character"), "{first}");
    }
}

#[test]
fn tall_boxes_are_refused_with_the_same_puzzle_in_wide_ones() {
    let rows = ["12 .. ..", ".. 3. ..", ".. .. 4.", "5. .. ..", ".. .6 ..", ".. .. .1"];
    let unspaced = rows.map(|row| row.replace(' ', ""));
    let ruled = format!("{}\n--+--\n{}", unspaced[..3].join("\n"), unspaced[3..].join("\n"));
    for text in [rows.join("\n"), rows.join("\n").replace(' ', " | "), ruled.replace("--+--", ""), ruled] {
        let error = error(&text);
        assert!(
            error.contains("3 rows high") && error.ends_with("1..5..2......3........6...4........1"),
            "{error}"
        );
    }
}

#[test]
fn reading_can_go_on_after_a_damaged_puzzle() {
    let short = &PUZZLE[1..];
    for text in [
        format!("\n{short}\n{PUZZLE}"),
        format!("id,puzzle\n#DIV/0!,#DIV/0!\n2,{PUZZLE}"),
        format!("[\n{{\"grid\":\"{short}\"}},\n\"{PUZZLE}\"]"),
        format!("<opensudoku>\n<game data='{short}'/>\n<game data='{PUZZLE}'/></opensudoku>"),
    ] {
        let mut reader = Reader::new(text.as_bytes(), "f");
        let found = std::iter::from_fn(|| reader.next_or_damaged());
        let lines = found.map(|found| found.unwrap().map(|entry| entry.line).map_err(|fault| fault.line));
        assert_eq!(Vec::from_iter(lines), [Err(2), Ok(3)], "{text}");
    }
}

fn read(text: &str) -> Result<Vec<String>> {
    parse(text, "f").map(|grids| grids.iter().map(Grid::to_string).collect())
}

#[test]
fn every_form_gives_the_same_puzzle() {
    for (name, text) in forms() {
        assert_eq!(read(&text).unwrap_or_else(|error| vec![error.to_string()]), [PUZZLE], "{name}:\n{text}");
    }
}

#[test]
fn sizes_and_forms_mix_in_one_file() {
    let (four, six) = ("1.....2..3.....4", "1......2......3......4......5......6");
    let framed = |line: &str| line.parse::<Grid>().unwrap().framed();
    let text = format!("{four}\n{}Second\n{}{six} note\n{PUZZLE}", framed(six), framed(four));
    assert_eq!(read(&text).unwrap(), [four, six, four, six, PUZZLE]);
}

#[test]
fn rows_of_separators_count_only_where_the_grid_needs_them() {
    assert_eq!(read(",,,\n1,,,\n,,,\n,2,,\n").unwrap(), ["....1........2.."]);
    assert_eq!(read("1,,,\n,,,\n,2,,\n,,,\n,,,\n").unwrap(), ["1........2......"]);
    let grid = "1,,,\n,,,\n,2,,\n,,,3\n";
    assert_eq!(read(&format!("Monday,,,\n,,,\n{grid},,,\n{grid},,,\n")).unwrap(), ["1........2.....3"; 2]);
    assert!(error(",,,\n1,,,\n,,,\n,2,,\n,,,\n").starts_with("f:5: it is unclear"));
}

#[test]
fn errors_name_line_and_field_and_leave_no_partial_list() {
    let (record, zeros) = (record(), PUZZLE.replace('.', "0"));
    let (hash, grid) = (&record[..12], rows(PUZZLE, 9, |row| format!("{row}\n")));
    let cases = [
        (PUZZLE[..80].to_owned(), "f:2: a puzzle has 81, 36 or 16 cells, but this has 80"),
        (format!("{PUZZLE}1"), "f:2: a puzzle has 81, 36 or 16 cells, but this has 82"),
        (format!("{}l{}", &PUZZLE[..40], &PUZZLE[41..]), "f:2: character 41 is 'l'"),
        (SOLUTION[..36].to_owned(), "part of a 6×6 grid"),
        (format!("11{}", ".".repeat(79)), "f:2: 1 stands twice in row 1"),
        (format!("not a puzzle\n{PUZZLE}"), "f:2: \"not a puzzle\" is no puzzle"),
        ("not a puzzle".to_owned(), "f:2: \"not a puzzle\" is no puzzle"),
        (format!("{} {zeros} 2.3", "0".repeat(12)), "f:2: field 1 (hash) of a puzzle bank record: it is 000"),
        (record[1..].to_owned(), "f:2: field 1 (hash)"),
        (format!("{hash} {PUZZLE} 2.3"), "f:2: field 2 (digits)"),
        (format!("{hash} {} 2.3", &zeros[1..]), "there are 80 digits"),
        (format!("{hash} {zeros}"), "f:2: field 3 (rating)"),
        (format!("{hash} {zeros} NaN"), "f:2: field 3 (rating)"),
        (format!("{record} x"), "f:2: field 4"),
        (grid[..8].concat(), "f:2: the 9×9 grid that starts here ends after row 8"),
        (grid[..8].concat() + "\n" + &grid.concat(), "f:2: the 9×9 grid that starts here ends after row 8"),
        (grid[..2].concat() + "12345678", "f:4: a row has 9, 6 or 4 cells"),
        (
            grid[..2].concat() + "123456",
            "f:4: this row has 6 cells, but the grid's first row in line 2 has 9",
        ),
        (",2,NaN,,,,,,".to_owned(), "f:2: field 3: \"NaN\" is neither"),
        (format!("Difficulty: Easy {PUZZLE}"), "f:2: character 1 is 'D'"),
        ("1,2,10,,,,,,".to_owned(), "f:2: field 3: \"10\" is neither"),
        (format!("id;Puzzle\n1;{}", &PUZZLE[1..]), "f:3: field 2 (Puzzle): a puzzle has 81"),
        ("id;Puzzle\n1;4,30001E+80".to_owned(), "f:3: field 2 (Puzzle): a spreadsheet has rounded"),
        (format!("id,puzzle\n\"1,{PUZZLE}\n"), "f:3: a quote opens here"),
        (format!("{PUZZLE},{PUZZLE}"), "f:2: fields 1 and 2 both hold a puzzle"),
        ("{\"tiles\":[]}".to_owned(), "f:2: expected a JSON object with `puzzle`"),
        ("#DIV/0!,2,,,,,,,".to_owned(), "f:2: field 1: a formula of the spreadsheet has failed"),
        ("[\n[[1,2],".to_owned(), "f:3: a bracket opens here and is never closed"),
        ("[[1}".to_owned(), "f:2: this is not JSON"),
        ("[".repeat(65), "f:2: the JSON is nested deeper"),
        (nested(&PUZZLE[..72]).to_string(), "f:2: the grid has 8 rows of 9 cells"),
        (nested(&PUZZLE[..80]).to_string(), "f:2: row 9 has 8 cells"),
        (nested(PUZZLE).to_string().replacen('6', "16", 1), "f:2: row 1: cell 6: \"16\" is neither"),
        (format!("[{{\"puzzle\":\"{PUZZLE}\"}},\n{{\"id\":2}}]"), "f:3: this object has no puzzle"),
        ("<?xml version='1.0'?><ksudoku/>".to_owned(), "f:2: this is XML with the root \"ksudoku\""),
        ("<opensudoku>\n<game>\n</opensudoku>".to_owned(), "f:4: this is not well-formed XML"),
        ("<opensudoku>".repeat(33), "f:2: the XML has more than the limit"),
        (format!("http://example.org/?p={}", &zeros[1..]), "f:2: the link holds 80 cells"),
        (format!("http://example.org/?bd=S9B{}", "0a".repeat(81)), "f:2: the link holds no 81 digits"),
        (format!(":0000:x:{PUZZLE}:31:::"), "f:2: field 4 of a HoDoKu line"),
        ("I001".to_owned(), "f:2: this is a move of a saved game"),
        (
            "123456789".repeat(81)[1..].to_owned(),
            "f:2: a line of candidates has 729 places, but this has 728",
        ),
        ("12.456789".repeat(81), "f:2: the digits alone allow several solutions"),
    ];
    for (bad, message) in cases {
        let error = error(&format!("{PUZZLE}\n{bad}"));
        assert!(error.contains(message), "{bad}: {error}");
    }
    assert_eq!(error("# nothing\n\n"), "f: there is no puzzle");
}

#[test]
fn a_bank_record_starts_with_the_sha1_of_its_digits() {
    let record = bank::write(&Grid::default(), Score::from_hundredths(120));
    assert_eq!(record, format!("ef7d3bdf277b {}  1.2", "0".repeat(81)));
}

#[test]
fn a_numbered_puzzle_is_found_without_reading_on() {
    let text = format!("{SOLUTION}\n\n{PUZZLE}\n");
    let endless = std::io::Read::chain(text.as_bytes(), std::io::repeat(b'?'));
    let entry = Reader::new(endless, "f").into_numbered(2).unwrap();
    assert_eq!((entry.line(), entry.grid().unwrap().to_string().as_str()), (3, PUZZLE));
    for (number, message) in
        [(0, "f: there is no puzzle 0: puzzles count from 1"), (3, "f: there is no puzzle 3: the last is 2")]
    {
        assert_eq!(Reader::new(text.as_bytes(), "f").into_numbered(number).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_long_text_is_refused_at_its_first_line() {
    let error = error(&("some words\n".repeat(30) + PUZZLE));
    assert!(error.starts_with("f:1: \"some words\""), "{error}");
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damaged_forms_give_whole_grids_or_a_placed_error(
        (_, text) in prop::sample::select(forms()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..12usize, "[-0-9.,;\t\n\"#|\\[\\]{ a-f:<>/ä─]{0,3}"), 1..4),
    ) {
        let mut bytes = text.into_bytes();
        for (at, cut, insert) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..(at + cut).min(bytes.len()), insert.bytes());
        }
        for entry in Reader::new(&bytes[..], "f") {
            match entry {
                Ok(entry) => prop_assert!(matches!(entry.grid(), Ok(_) | Err(GridError::Clash { .. })), "{entry:?}"),
                Err(error) => prop_assert!(error.to_string().starts_with("f:")),
            }
        }
    }
}
