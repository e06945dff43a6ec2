//! A level of `sudoku_medium` for the tests. It needs a naked single, so it scores 2.3.

pub(in crate::sudoku) const PUZZLE: &str =
    "4....68...6.2.5....92.716........3...8......7.4.52..1...7..8.....4.6.....15..9...";
pub(in crate::sudoku) const SOLUTION: &str =
    "471396852368245791592871643159687324283914567746523918627158439934762185815439276";
