//! `packgen hint`.

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};

fn ask(sandbox: &Sandbox, moves: &Value) -> Run {
    sandbox.run_with_input("hint a.jsonl.zst 1 --moves - --json", moves.to_string())
}

#[test]
fn the_oldest_mistake_comes_first_and_clearing_it_leads_on() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile sudoku_4x4 --count 1");
    let first = ask(&sandbox, &json!([])).exits(0).lines().remove(0)["move"].take();
    let second = ask(&sandbox, &json!([first])).exits(0).lines().remove(0)["move"].take();
    let with =
        |right: &Value, value| json!({ "row": right["row"], "column": right["column"], "value": value });
    let wrong = |right: &Value| with(right, Some(right["value"].as_u64().unwrap() % 4 + 1));

    let told = ask(&sandbox, &json!([wrong(&second), wrong(&first)])).exits(0).lines().remove(0);
    assert_eq!((&told["kind"], &told["move"]), (&json!("mistake"), &with(&second, None)));
    assert_eq!(ask(&sandbox, &json!([wrong(&first), with(&first, None)])).lines()[0]["move"], first);
    assert!(sandbox.ok("hint a.jsonl.zst 1 --language de").out.ends_with(&format!(".\nmove: {first}\n")));
}

#[test]
fn each_grade_can_be_asked_for_alone() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_1 --count 1");
    let told = ask(&sandbox, &json!([])).lines().remove(0);
    let [nudge, method, reason] = ["nudge", "method", "reason"].map(|grade| told[grade].as_str().unwrap());
    let made = &told["move"];
    let printed = |options| sandbox.ok(&format!("hint a.jsonl.zst 1 {options}")).out;
    assert_eq!(printed(""), format!("nudge: {nudge}\nmethod: {method}\nreason: {reason}\nmove: {made}\n"));
    assert_eq!(printed("--grade nudge"), format!("{nudge}\n"));
    assert_eq!(printed("--grade method"), format!("{method}\n"));
    assert_eq!(printed("--grade reason"), format!("{reason}\nmove: {made}\n"));
}

#[test]
fn the_steps_of_every_family_follow_the_language() {
    let sandbox = Sandbox::new();
    for (profile, german, english) in [
        ("klasse_1", "fehlt nur eine Zahl", "one number is missing"),
        ("sudoku_4x4", " ist ", ", so "),
        ("sudoku_x", " ist ", ", so "),
        ("mahjong_easy", "der einzige Zug", "the only move"),
    ] {
        let forms: &[_] = if profile == "mahjong_easy" { &[""] } else { &["", "--json"] };
        for form in forms {
            let shown = |language| {
                sandbox.ok(&format!("show --profile {profile} --level-seed a --steps {form} {language}")).out
            };
            let [in_german, by_default] = ["--language de", ""].map(shown);
            assert!(in_german.contains(german) && !in_german.contains(english), "{in_german}");
            assert!(by_default.contains(english) && !by_default.contains(german), "{by_default}");
        }
    }
}

#[test]
fn a_sudoku_position_has_the_early_grades_too() {
    let sandbox = Sandbox::new();
    let printed = |options| sandbox.ok(&format!("sudoku hint 1.....2..3.....4 {options}"));
    let step = printed("--json").lines().remove(0);
    for grade in ["nudge", "method"] {
        let alone = sandbox.ok(&format!("sudoku hint 1.....2..3.....4 --grade {grade}")).out;
        assert_eq!(alone.trim_end(), step[grade]);
    }
    assert!(printed("").out.contains(step["reason"].as_str().unwrap()));
}

#[test]
fn a_bad_move_is_named_with_its_file_and_place() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile sudoku_4x4 --count 1");
    let given = sandbox.records("a")[0]["puzzle"].as_str().unwrap().find(char::is_numeric).unwrap();
    let on_given = json!([{ "row": given / 4, "column": given % 4, "value": 1 }]);
    ask(&sandbox, &on_given).exits(2).says("standard input: move 1: row").says("it is given");
    ask(&sandbox, &on_given[0]).exits(2).says("must be a JSON array");
    sandbox.write("moves.json", "[\n{\"row\": 1}]");
    sandbox
        .run("hint a.jsonl.zst 1 --moves moves.json")
        .exits(2)
        .says("moves.json: ")
        .says("is no move")
        .says("line 2");
}
