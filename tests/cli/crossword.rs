//! `packgen crossword effort`.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn a_task_may_be_given_as_several_arguments() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ok("crossword effort 7 x 8").out, "  1.68  7 x 8\n");
    assert_eq!(sandbox.ok("crossword effort 3+4 --json").lines(), [json!({"task": "3+4", "effort": 0.42})]);
    sandbox.run("crossword effort 7 / 2").exits(2).says("does not come out even");
}

#[test]
fn a_list_as_windows_saves_it_reads_like_a_clean_one() {
    let sandbox = Sandbox::new();
    let saved = "\u{feff}7 · 8\r\n\r\n _ - 5 = 8 \r\n";
    let utf_16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [b"7 \xb7 8\n_ - 5 = 8".to_vec(), saved.into(), utf_16] {
        let run = sandbox.run_with_input("crossword effort", input).exits(0);
        assert_eq!(run.out, "  1.68  7 · 8\n  1.11  _ - 5 = 8\n");
    }
}

#[test]
fn a_faulty_task_is_named_by_its_line_and_hides_no_other() {
    let sandbox = Sandbox::new();
    let run = sandbox.run_with_input("crossword effort --json", "3 + 4\n3 + 4 = 8\n7 x 8\n");
    let run = run.exits(2).says("standard input:2: the task `3 + 4 = 8` is false");
    assert_eq!(run.lines().len(), 2);
    sandbox.run_with_input("crossword effort", "\n").exits(2).says("there is no task");
}
