use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{error, read};
use crate::base::score::Score;
use crate::families::sudoku::formats::samples::{
    PUZZLE, SOLUTION, forms, joined, nested, positions, record, rows,
};
use crate::families::sudoku::formats::{Reader, bank};
use crate::families::sudoku::{Grid, GridError};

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
            let found = read(&format!("{text}\n\n{text}")).map_err(|error| error.to_string());
            if empty == [0, 8] && text == ruled.replace('.', "-") {
                // It could as well be a frame around a grid whose rows 3 and 7 are empty.
                assert!(found.is_err_and(|error| error.contains("it is unclear")), "{text}");
            } else {
                assert_eq!(found, Ok(vec![puzzle.clone(); 2]), "{text}");
            }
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
        (format!("7 {}", &PUZZLE[1..]), "f:2: a puzzle has 81, 36 or 16 cells, but this has 80"),
        (format!("7\t{}", &PUZZLE[1..]), "a puzzle has 81, 36 or 16 cells, but this has 80"),
        ("3x3k:zzzc,_a_a_a".to_owned(), "f:2: this is a game id or a saved game of Solo"),
        ("A.G.".repeat(64), "f:2: this is a 16×16 grid"),
        ("1,2,10,,,,,,".to_owned(), "f:2: field 3: \"10\" is neither"),
        (format!("id;Puzzle\n1;{}", &PUZZLE[1..]), "f:3: field 2 (Puzzle): a puzzle has 81"),
        ("id;Puzzle\n1;4,30001E+80".to_owned(), "f:3: field 2 (Puzzle): a spreadsheet has rounded"),
        (format!("id,puzzle\n\"1,{PUZZLE}\n"), "f:3: a quote opens here"),
        (format!("{PUZZLE},{PUZZLE}"), "f:2: fields 1 and 2 both hold a puzzle"),
        ("{\"tiles\":[]}".to_owned(), "f:2: expected a JSON object with `puzzle`"),
        ("#DIV/0!,2,,,,,,,".to_owned(), "f:2: field 1: a formula of the spreadsheet has failed"),
        ("[\n[[1,2],".to_owned(), "f:3: a bracket opens here and is never closed"),
        ("[[1}".to_owned(), "f:2: this is not JSON"),
        ("[".repeat(128), "f:2: the JSON is nested deeper"),
        (nested(&PUZZLE[..72]).to_string(), "f:2: the grid has 8 rows of 9 cells"),
        (nested(&PUZZLE[..80]).to_string(), "f:2: row 9 has 8 cells"),
        (nested(PUZZLE).to_string().replacen('6', "16", 1), "f:2: row 1: cell 6: \"16\" is neither"),
        (format!("[{{\"puzzle\":\"{PUZZLE}\"}},\n{{\"id\":2}}]"), "f:3: this object has no puzzle"),
        ("<?xml version='1.0'?><html/>".to_owned(), "f:2: this is XML with the root \"html\""),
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
    assert!(error("# nothing\n\n").starts_with("f: there is no puzzle; the forms that are read are"));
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
