//! The effort of typed tasks.

use crate::families::crossword::effort;

#[test]
fn efforts_follow_the_documented_formula() {
    let cases = [
        ("3 + 4", 42),
        ("58+967", 80 + 71 + 15 + 3 * 20 + 2 * 12 + 7 * 2),
        ("_ - 5 = 8", 72 * 155 / 100),
        ("12 · 345", (84 + 87 + 75) + 5 * 15 + 3 * 20 + 12 + 9 * 2),
        ("56 : 8 =", (168 + 20) * 115 / 100),
        ("1 x 345", 20),
        ("3 ? 4 = 12", 98),
        ("2 x □ + 4 = 10", 84 * 115 / 100 + 47),
    ];
    for (task, hundredths) in cases {
        assert_eq!(effort(task).unwrap().hundredths(), hundredths, "{task}");
    }
}

#[test]
fn efforts_rise_as_children_find_it() {
    let ladders: [&[&str]; 7] = [
        &["2 x 2", "7 x 10", "7 x 7", "4 x 8", "7 x 8", "7 x 18", "17 x 18"],
        &["6 + 6", "7 + 1", "7 + 3", "7 + 5", "37 + 25"],
        &["8 - 3", "8 - _ = 5", "_ - 3 = 5"],
        &["4 + 3", "7 - 3", "4 x 3"],
        &["8 + 6", "14 - 6", "8 x 6"],
        &["8 + 7", "18 + 7", "22 + 37", "59 - 37"],
        &["20 + 30", "21 + 35", "26 + 35"],
    ];
    for ladder in ladders {
        let efforts = Vec::from_iter(ladder.iter().map(|task| effort(task).unwrap()));
        assert!(efforts.is_sorted_by(|easier, harder| easier < harder), "{ladder:?}: {efforts:?}");
    }
}

#[test]
fn a_task_without_an_effort_says_why() {
    let cases = [
        ("7", "does not read like"),
        ("7 + + 8", "does not read like"),
        ("_ + _ = 4", "more than one blank"),
        ("7 / 2", "does not come out even"),
        ("0 x _ = 0", "no single answer"),
        ("999999 x 999999", "beyond the limit"),
        ("3 + 4 = 8", "is false"),
        ("2 + 3 x 4 = 20", "is false"),
        ("2 ? 3 = 7", "no sign"),
        ("2 hoch 3", "`hoch`"),
    ];
    for (task, cause) in cases {
        let error = effort(task).unwrap_err().to_string();
        assert!(error.contains(cause), "{task}: {error}");
    }
}
