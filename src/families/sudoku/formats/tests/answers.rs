use crate::families::sudoku::formats::samples::{PUZZLE, SOLUTION};
use crate::families::sudoku::{BatchSolver, Method, Reader, Status};

#[test]
fn the_quick_json_of_an_answer_is_that_of_serde() {
    let text = format!("{SOLUTION}\n{PUZZLE}\n11..............\n1...............\n");
    for method in [Method::Human, Method::Backtrack, Method::DancingLinks] {
        let mut statuses = Vec::new();
        let check = |answer: crate::families::sudoku::Answer| {
            let mut quick = Vec::new();
            answer.write_json(&mut quick)?;
            assert_eq!(String::from_utf8(quick).unwrap(), serde_json::to_string(&answer).unwrap() + "\n");
            statuses.push(answer.status);
            Ok(())
        };
        BatchSolver::new(method).run(Reader::new(text.as_bytes(), "f"), check).unwrap();
        assert_eq!(statuses, [Status::Solved, Status::Solved, Status::Invalid, Status::Multiple]);
    }
}
