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
