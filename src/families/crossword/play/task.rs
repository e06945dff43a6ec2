//! One calculation that a hint asks the player to do, and the choice of a way to do it.
//!
//! A hint takes the first way that does not happen to mention the answer. For `17 - 10`, "work out 7 - 0" would, so
//! the child is told to count up from 10.

use super::topics;
use crate::families::crossword::numerals::Numerals;
use crate::families::crossword::operator::Operator;

#[derive(Debug, Clone, Copy)]
pub(super) struct Task {
    pub left: i32,
    pub operator: Operator,
    pub right: i32,
}

impl Task {
    /// Such as `13 − 5`.
    pub(super) fn written(self, numerals: Numerals) -> String {
        numerals.task(self.left, self.operator, self.right)
    }

    /// The best way that does not mention `secret`, unless the task itself has that number.
    pub(super) fn way(self, secret: i32, numerals: Numerals) -> String {
        let mut ways = topics::ways(self.left, self.operator, self.right, numerals);
        let size = secret.saturating_abs();
        let is_shown = [self.left, self.right].iter().any(|number| number.saturating_abs() == size);
        let spellings = [numerals.bare(size), numerals.number(size)];
        let tells = |way: &String| {
            spellings
                .iter()
                .flat_map(|text| numbers_in(text))
                .any(|secret| numbers_in(way).any(|number| number == secret))
        };
        // The last way mentions only the task's own numbers.
        let first_safe = ways.iter().position(|way| is_shown || !tells(way)).unwrap_or(ways.len() - 1);
        ways.swap_remove(first_safe)
    }
}

/// The numbers in a text, without their signs and currencies.
fn numbers_in(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|next: char| !next.is_ascii_digit() && !".,/".contains(next));
    runs.map(|run| run.trim_matches(['.', ','])).filter(|run| !run.is_empty())
}
