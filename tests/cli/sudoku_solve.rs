//! `packgen sudoku solve`.

use serde_json::json;

use crate::sandbox::{Run, Sandbox};

/// A level of `sudoku_medium` that needs a naked single.
const PUZZLE: &str = "4....68...6.2.5....92.716........3...8......7.4.52..1...7..8.....4.6.....15..9...";
const SOLUTION: &str = "471396852368245791592871643159687324283914567746523918627158439934762185815439276";
const SMALL: &str = "1.....2..3.....4";
const CLASHING: &str = "11..............";
const UNSOLVABLE: &str = "12.....3...4....";
const OPEN: &str = "1...............";

#[test]
fn every_solver_tells_the_verdicts_apart() {
    let cases = [
        (PUZZLE, "solved", 0),
        (CLASHING, "invalid", 3),
        (UNSOLVABLE, "unsolvable", 3),
        (OPEN, "multiple", 4),
    ];
    for solver in ["human", "backtrack", "dlx"] {
        for (puzzle, status, code) in cases {
            let run =
                Sandbox::new().run(&format!("sudoku solve {puzzle} --solver {solver} --json")).exits(code);
            let [result] = &run.lines()[..] else { panic!("{}", run.out) };
            assert_eq!((&result["puzzle"], &result["status"]), (&json!(puzzle), &json!(status)));
            assert_eq!(result["solution"].as_str(), (code == 0).then_some(SOLUTION));
            assert_eq!(result["score"].as_f64(), (code == 0 && solver == "human").then_some(2.3));
        }
    }
}

#[test]
fn one_puzzle_is_drawn_and_several_take_a_line_each() {
    let sandbox = Sandbox::new();
    insta::assert_snapshot!(sandbox.ok(&format!("sudoku solve {SMALL}")).out, @r"
    +-----+-----+
    | 1 2 | 4 3 |
    | 3 4 | 2 1 |
    +-----+-----+
    | 4 3 | 1 2 |
    | 2 1 | 3 4 |
    +-----+-----+
    solved: score 1.2, hidden_single, effort 44.3 s
    ");
    let run = sandbox.run_with_input("sudoku solve", [SMALL, OPEN, CLASHING, UNSOLVABLE].join("\n")).exits(4);
    insta::assert_snapshot!(run.out, @r"
    1243342143122134 solved: score 1.2, hidden_single, effort 44.3 s
    1............... multiple: there is more than one solution
    11.............. invalid: 1 stands twice in row 1: r1c1 and r1c2
    12.....3...4.... unsolvable: the givens do not clash, but no solution fits them
    ");
}

#[test]
fn steps_fill_every_empty_cell() {
    let sandbox = Sandbox::new();
    let results =
        sandbox.run_with_input("sudoku solve --steps --json", format!("{PUZZLE}\n{OPEN}")).exits(4).lines();
    let placed = results[0]["steps"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|step| step["placements"].as_array().unwrap());
    assert_eq!(placed.count(), PUZZLE.matches('.').count());
    assert_eq!(results[1]["steps"], json!([]));
    let text = sandbox.ok(&format!("sudoku solve {SMALL} --steps")).out;
    assert!(
        text.contains("| 1 . | . . |") && text.contains(" 12. ") && text.contains("| 1 2 | 4 3 |"),
        "{text}"
    );
}

#[test]
fn a_stuck_puzzle_is_finished_only_on_request_and_says_so() {
    let (sandbox, command) =
        (Sandbox::new(), format!("sudoku solve {PUZZLE} --strategies last_digit,hidden_single"));
    let stuck = &sandbox.run(&format!("{command} --json")).exits(5).lines()[0];
    assert_eq!(stuck["status"], "stuck");
    assert!(
        (1..PUZZLE.matches('.').count()).contains(&stuck["reached"].as_str().unwrap().matches('.').count())
    );
    let finished = &sandbox.ok(&format!("{command} --fallback --json")).lines()[0];
    let expected = json!({
        "puzzle": PUZZLE, "status": "solved", "solution": SOLUTION, "score": null, "hardest": null, "effort": null, "fallback": true,
    });
    assert_eq!(finished, &expected);
    for steps in ["", "--steps"] {
        let text = sandbox.ok(&format!("{command} --fallback {steps}")).out;
        assert!(text.ends_with("solved: by search, after the strategies got stuck\n"), "{text}");
    }
}

#[test]
fn index_picks_one_puzzle_or_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("week.txt", format!("{OPEN}\n{PUZZLE}\n"));
    assert_eq!(sandbox.ok("sudoku solve --file week.txt --index 2 --json").lines()[0]["solution"], SOLUTION);
    sandbox.run("sudoku solve --file week.txt --index 3").exits(2).says("week.txt: there is no puzzle 3");
    sandbox.run("sudoku solve --file week.txt --index 0").exits(2).says("count from 1");
}

#[test]
fn results_before_a_bad_line_are_printed() {
    let text = format!("{PUZZLE}\n").repeat(50) + &PUZZLE[1..] + "\n" + PUZZLE;
    for jobs in [1, 3] {
        let run = Sandbox::new().run_with_input(&format!("sudoku solve --json --jobs {jobs}"), &text);
        assert_eq!(run.exits(2).says("standard input:51: a puzzle has 81").lines().len(), 50);
    }
}

#[test]
fn a_line_of_tall_boxes_is_told_how_to_be_solved() {
    let sandbox = Sandbox::new();
    sandbox.ok("--profile sudoku_6x6 --count 1 --out p.jsonl.zst");
    let wide = sandbox.ok("export p.jsonl.zst --format sdm").out.trim().replace('0', ".");
    let tall: String = (0..36).map(|cell| &wide[cell % 6 * 6 + cell / 6..][..1]).collect();
    let text = sandbox.run(&format!("sudoku solve {tall}")).exits(3).out;
    assert!(text.ends_with(&format!("swap rows and columns: {wide}\n")), "{text}");
}

#[test]
fn wrong_usage_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("week.txt", PUZZLE);
    for (words, cause) in [
        ("week.txt", "--file week.txt"),
        ("--file missing.txt", "cannot read missing.txt"),
        ("--file week.txt --solver dlx --steps", "--steps needs --solver human"),
        ("--file week.txt --strategies xwing", "did you mean `x_wing`?"),
        ("", "standard input: there is no puzzle"),
    ] {
        assert_eq!(sandbox.run(&format!("sudoku solve {words}")).exits(2).says(cause).out, "");
    }
}

#[test]
fn exports_solve_alike_on_any_threads_and_without_vector_instructions() {
    let sandbox = Sandbox::new();
    sandbox.ok("--profile sudoku_hard --count 60 --out p.jsonl.zst");
    let levels = sandbox.ok("export p.jsonl.zst --format jsonl").lines();
    for (format, jobs, vectors) in [("sdm", 1, "256"), ("bank", 4, "128"), ("jsonl", 2, "0")] {
        sandbox.ok(&format!("export p.jsonl.zst --format {format} --out p.{format}"));
        let mut command = sandbox.command(&format!("sudoku solve --file p.{format} --json --jobs {jobs}"));
        let results = Run::of(command.env("PACKGEN_VECTORS", vectors)).exits(0).lines();
        assert_eq!(results.len(), levels.len());
        for (result, level) in results.iter().zip(&levels) {
            assert!(
                ["puzzle", "solution", "score", "hardest", "effort"]
                    .iter()
                    .all(|key| result[key] == level[key]),
                "{result}"
            );
        }
    }
}
