//! `packgen sudoku hint`.

use serde_json::json;

use crate::sandbox::Sandbox;

const SMALL: &str = "1.....2..3.....4";
/// In one of its solutions r2c4 is 1, which a unique rectangle would strike.
const AMBIGUOUS: &str = ".24..4..........";

#[test]
fn the_easiest_step_comes_as_a_line_of_text() {
    let run = Sandbox::new().ok(&format!("sudoku hint {SMALL}"));
    assert_eq!(run.out, "Hidden single (1.2): Only one cell of box 1 can take the 2, so r1c2 is 2.\n");
    assert_eq!(run.err, "");
}

#[test]
fn struck_candidates_count() {
    let sandbox = Sandbox::new();
    let placements = |without: &str| {
        let run = sandbox.ok(&format!("sudoku hint {SMALL} --strategy naked_single --all --json {without}"));
        run.lines().iter().map(|step| step["placements"][0].clone()).collect::<Vec<_>>()
    };
    let (before, after) = (placements("--without="), placements("--without r1c2:4,R1C1:1 --without r1c3:3"));
    let new: Vec<_> = after.into_iter().filter(|placement| !before.contains(placement)).collect();
    assert_eq!(new, [json!({"cell": "r1c2", "digit": 2}), json!({"cell": "r1c3", "digit": 4})]);
}

#[test]
fn all_lists_every_step_from_the_easiest_on() {
    let sandbox = Sandbox::new();
    let [first, all] =
        ["", "--all"].map(|flag| sandbox.ok(&format!("sudoku hint {SMALL} --json {flag}")).lines());
    assert_eq!(first, all[..1]);
    assert!(all.is_sorted_by_key(|step| step["score"].as_f64()));
    assert!(all.iter().any(|step| step["strategy"] == "naked_single"));
}

#[test]
fn finding_nothing_leaves_standard_output_empty() {
    let sandbox = Sandbox::new();
    let cases = [
        (&*format!("{SMALL} --strategy last_digit --json"), "does not apply"),
        ("1243342143122134", "the grid is complete"),
        ("................ --all", "no strategy applies"),
    ];
    for (words, cause) in cases {
        assert_eq!(sandbox.run(&format!("sudoku hint {words}")).exits(5).says(cause).out, "");
    }
}

#[test]
fn several_solutions_rule_out_rectangles_but_not_other_hints() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("sudoku hint {AMBIGUOUS}")).says("several solutions");
    sandbox.run(&format!("sudoku hint {AMBIGUOUS} --strategy unique_rectangle_t1")).exits(5);
}

#[test]
fn mistakes_and_bad_arguments_are_named() {
    let sandbox = Sandbox::new();
    let cases = [
        ("11..............".to_owned(), "1 stands twice in row 1: r1c1 and r1c2"),
        ("14....2..3.....4".to_owned(), "the position has no solution"),
        ("1.....2..3.....".to_owned(), "15"),
        (format!("{SMALL} --without r1c2:2"), "--without: r1c2:2 is part of the solution"),
        (format!("{SMALL} --without r1c5:2"), "--without: r1c5 is outside a 4×4 grid"),
        (format!("{SMALL} --without r1c2:5"), "the digits 1 to 4"),
        (format!("{SMALL} --without r1c2:4,r1c2"), "`r1c2` is no candidate"),
        (format!("{SMALL} --strategy xwing"), "did you mean `x_wing`?"),
    ];
    for (words, cause) in cases {
        assert_eq!(sandbox.run(&format!("sudoku hint {words}")).exits(2).says(cause).out, "");
    }
}

#[test]
fn a_hint_starts_from_the_pencil_marks_of_a_file() {
    let (sandbox, marks) = (Sandbox::new(), "1 24 34 23\n34 34 2 13\n24 3 12 12\n23 12 13 4\n");
    let naked_singles = |marks: String| {
        sandbox.write("marks.txt", marks);
        sandbox.run("sudoku hint --file marks.txt --all --json --strategy naked_single")
    };
    let cells = |marks| {
        naked_singles(marks).lines().iter().map(|step| step["placements"][0]["cell"].clone()).collect()
    };
    let [before, after]: [Vec<_>; 2] = [marks.to_owned(), marks.replacen("24", "12", 1)].map(cells);
    assert_eq!(after.into_iter().filter(|cell| !before.contains(cell)).collect::<Vec<_>>(), ["r1c2"]);
    naked_singles(marks.replacen("24", "34", 1))
        .exits(2)
        .says("the pencil marks: r1c2:2 is part of the solution");
    naked_singles(marks.repeat(2)).exits(2).says("marks.txt: there is more than one puzzle");
    sandbox.ok("sudoku hint --file marks.txt --index 2");
}
