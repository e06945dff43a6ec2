use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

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
    vec![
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
        ("framed", PUZZLE.parse::<Grid>().unwrap().framed()),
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
    ]
}

fn read(text: &str) -> Result<Vec<String>, String> {
    parse(text, "f")
        .map(|grids| grids.iter().map(Grid::to_string).collect())
        .map_err(|error| error.to_string())
}

#[test]
fn every_form_gives_the_same_puzzle() {
    for (name, text) in forms() {
        assert_eq!(read(&text), Ok(vec![PUZZLE.to_owned()]), "{name}:\n{text}");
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
    assert!(read(",,,\n1,,,\n,,,\n,2,,\n,,,\n").unwrap_err().starts_with("f:5: it is unclear"));
}

#[test]
fn errors_name_line_and_field_and_leave_no_partial_list() {
    let (record, zeros) = (record(), PUZZLE.replace('.', "0"));
    let (hash, grid) = (&record[..12], rows(PUZZLE, 9, |row| format!("{row}\n")));
    let cases = [
        (PUZZLE[..80].to_owned(), "f:2: a puzzle has 81, 36 or 16 cells, but this has 80"),
        (format!("{PUZZLE}1"), "f:2: a puzzle has 81, 36 or 16 cells, but this has 82"),
        (format!("{}o{}", &PUZZLE[..40], &PUZZLE[41..]), "f:2: character 41 is 'o'"),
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
    ];
    for (bad, message) in cases {
        let error = read(&format!("{PUZZLE}\n{bad}")).unwrap_err();
        assert!(error.contains(message), "{bad}: {error}");
    }
    assert_eq!(read("# nothing\n\n").unwrap_err(), "f: there is no puzzle");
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
    let error = read(&("some words\n".repeat(30) + PUZZLE)).unwrap_err();
    assert!(error.starts_with("f:1: \"some words\""), "{error}");
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damaged_forms_give_whole_grids_or_a_placed_error(
        (_, text) in prop::sample::select(forms()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..12usize, "[-0-9.,;\t\n\"#|\\[\\]{ a-fä─]{0,3}"), 1..4),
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
