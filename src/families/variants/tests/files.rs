//! Records, ids, full levels and imports.

use serde_json::{Value, json};

use super::{full, levels};
use crate::base::rng::Rng;
use crate::base::text::Lines;
use crate::families::variants::cells::{Cell, PerCell};
use crate::families::variants::generator::Generator;
use crate::families::variants::level::Level;
use crate::families::variants::{Variants, canonical, draw, text};
use crate::puzzle::drawing::{DrawOptions, Support};
use crate::puzzle::{Family, Flaw, Import, Make, TextOptions};

const SMALL: &str = "2x2:a1d2b3d3a";
/// What `sgt-solo --generate` printed.
const JIGSAW: &str = "5j:b4a2_1_2k4_3_3a1b,c___c_cda_a___a___ac_";
const KILLER: &str = "2x3k:zj,_aa__aa_aa__aa___b_ba__aa___a____a___b_a_,3_9a8a9a7_7c9a8a7b13_7_7a7c8_11a6e";

/// Reads and proves a level, as an import does.
fn adopt(text: &str) -> Result<(Value, Level), Flaw> {
    let mut generator = Generator::default();
    let (params, level) = Variants::adopt(text, &mut generator)?;
    Variants::new(&params).unwrap().check(&level, &mut generator)?;
    Ok((json!(params), level))
}

fn record(level: &Level) -> Vec<u8> {
    serde_json::to_vec(&level.record("")).unwrap()
}

fn canonical(level: &Level) -> Vec<u8> {
    let mut bytes = Vec::new();
    canonical::write(level, &mut bytes);
    bytes
}

#[test]
fn records_and_full_levels_read_back() {
    for level in
        ["9 x", "12 jigsaw", "16 killer", "7 x jigsaw killer"].iter().flat_map(|kind| levels(kind, 1))
    {
        assert_eq!(Level::from_record(&record(&level)).as_ref(), Ok(&level));
        let mut json = full(&level);
        assert_eq!(adopt(&json.to_string()).unwrap().1, level);
        // Neither the order of the lists nor a missing solution makes another level.
        json.as_object_mut().unwrap().remove("solution");
        for key in ["regions", "cages"] {
            json[key].as_array_mut().unwrap().reverse();
        }
        assert_eq!(adopt(&json.to_string()).unwrap().1, level);
    }
}

#[test]
fn the_canonical_form_is_pinned() {
    let boxes = [1, 1, 2, 2, 1, 1, 2, 2, 3, 3, 4, 4, 3, 3, 4, 4];
    let mut level = adopt("2x2:a4d2b3d3a").unwrap().1;
    assert_eq!(
        canonical(&level),
        [&[4, 0][..], &boxes, &[0, 1, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 3, 0]].concat()
    );
    assert_eq!(canonical(&level), canonical(&adopt(SMALL).unwrap().1));

    level.layout.diagonals = true;
    let cages: Vec<_> = level.layout.lines().take(4).map(|row| (row, 10)).collect();
    let killer = Level::new(level.layout, &cages, level.puzzle).unwrap();
    let givens = [0, 4, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 3, 0];
    let rows = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3];
    assert_eq!(canonical(&killer), [&[4, 1][..], &boxes, &givens, &rows, &[10; 4]].concat());
}

#[test]
fn solos_ids_give_their_kind_of_level() {
    let (params, level) = adopt(KILLER).unwrap();
    assert_eq!((&params["size"], &params["killer"], params.get("boxRows")), (&json!(6), &json!(true), None));
    assert_eq!(full(&level)["cages"][0], json!({"cells": [0, 6], "sum": 3}));
    let (params, level) = adopt(JIGSAW).unwrap();
    assert_eq!(
        (&params["jigsaw"], &full(&level)["puzzle"]),
        (&json!(true), &json!("..4.212...........433.1.."))
    );
    let link = format!("https://example.org/solo.html#{}", JIGSAW.replace(':', "%3A").replace(',', "%2C"));
    for other in [link, JIGSAW.replace("5j", "5jm2db"), JIGSAW.replace("5j", "5x1"), JIGSAW.to_uppercase()] {
        assert_eq!(adopt(&other).unwrap().1, level);
    }
    // Turned on its side, a 6×6 grid has tall boxes.
    let flat = levels("6", 1).remove(0);
    let turned = Cell::all(6).into_iter().map(|cell| flat.puzzle[Cell::at(cell.column(), cell.row())]);
    let givens: String =
        turned.map(|digit| if digit == 0 { "a".to_owned() } else { format!("{digit}_") }).collect();
    assert_eq!(adopt(&format!("3x2:{givens}")).unwrap().0["boxRows"], 3);
}

#[test]
fn a_long_run_of_open_edges_is_read_as_solo_writes_it_and_as_it_reads_it() {
    // Pieces that are rows have 30 open edges and then 31 walls, with the closing one.
    let givens = "1_2_3_4_5_6_2_3_4_5_6_1_3_4_5_6_1_2_4_5_6_1_2_3_5_6_1_2_3_4f";
    let [written, read] =
        ["ze", "zd"].map(|run| adopt(&format!("6j:{givens},{run}{}", "_".repeat(30))).unwrap().1);
    assert_eq!((&written, written.layout.areas[0]), (&read, read.layout.lines().next().unwrap()));
}

#[test]
fn what_cannot_be_imported_says_why() {
    let killer = full(&adopt(KILLER).unwrap().1);
    let with = |pointer: &str, value: Value| {
        let mut changed = killer.clone();
        *changed.pointer_mut(pointer).unwrap() = value;
        changed.to_string()
    };
    for (text, cause) in [
        ("hello".to_owned(), "\"hello\" is no game id"),
        ("3x3db#1234".to_owned(), "a random seed"),
        ("5x5:a".to_owned(), "has 25 rows, but the limits are 4 and 16"),
        ("1x4:p".to_owned(), "one cell high"),
        ("2x2:o".to_owned(), "cover 15 cells, but the grid has 16"),
        ("2x2:5o".to_owned(), "r1c1 has the given 5"),
        ("2x2:a?n".to_owned(), "cannot be read at '?'"),
        ("2x2k:p".to_owned(), "has 1 parts between commas, but its kind has 3"),
        ("2x2:p".to_owned(), "several solutions"),
        ("2x2:1_1n".to_owned(), "no solution"),
        (format!("2x2:{}", "a".repeat(9000)), "limit of 8192 bytes"),
        (format!("{JIGSAW}_"), "do not cover the grid's 40 inner edges"),
        (KILLER.replace(",3_9", ",a9"), "the cage at r1c1 has 0 sums"),
        (KILLER.replace(",3_9", ",4_9"), "no solution"),
        (with("/size", json!("six")), "`size`: expected"),
        (with("/puzzle", json!("7".repeat(36))), "`puzzle` has '7' at r1c1"),
        (with("/regions/0/0", json!(36)), "the cell 36, but the grid's are 0 to 35"),
        (with("/regions/0/0", json!(1)), "the cell 1 twice"),
        (with("/regions/0", json!([0, 7, 14, 21, 28, 35])), "one diagonal"),
        (with("/regions/0", json!([0, 1])), "has only 2 of 6 cells"),
        (with("/cages/0/cells", json!([0])), "the cage at r1c1 adds up to 1, not 3"),
        (with("/cages/0/cells", json!([0, 35])), "falls apart"),
        (with("/cages/0/cells", json!([0, 1, 6])), "overlaps another cage"),
        (with("/cages/0/sum", json!(300)), "the sum 300"),
    ] {
        let flaw = adopt(&text).unwrap_err().to_string();
        assert!(flaw.contains(cause), "{text:.40}: {flaw}");
    }
}

#[test]
fn a_file_is_cut_into_ids_by_its_lines() {
    let text = format!("# Sunday\r\n{SMALL}\r\n\r\n\"{JIGSAW}\";;\r\n");
    let found = Variants::split(Lines::new(Box::new(std::io::Cursor::new(text)), "ids.txt"));
    let found: Vec<_> = found.map(Result::unwrap).map(|one| (one.line, one.text.unwrap())).collect();
    assert_eq!(found, [(2, SMALL.to_owned()), (4, JIGSAW.to_owned())]);
}

#[test]
fn nothing_panics_on_a_changed_record_or_id() {
    let mut rng = Rng::from_bytes(b"changes");
    let mut accepted = 0;
    let mut changed = |bytes: &[u8]| {
        let mut bytes = bytes.to_vec();
        for _ in 0..rng.between(1, 3) {
            let at = rng.index(bytes.len());
            bytes[at] = b"0123456.,az_"[rng.index(12)];
        }
        bytes
    };
    let level = Level { puzzle: PerCell::default(), ..levels("6 x jigsaw killer", 1).remove(0) };
    for _ in 0..600 {
        let _ = adopt(&String::from_utf8(changed(KILLER.as_bytes())).unwrap());
        if let Ok(level) = Level::from_record(&changed(&record(&level))) {
            text::describe(&level, TextOptions { solution: true, steps: true, ..Default::default() });
            draw::draw(&level, DrawOptions { support: Support::Easy, ..DrawOptions::default() });
            accepted += 1;
        }
    }
    assert!(accepted > 20, "{accepted}");
}
