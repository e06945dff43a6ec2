//! The effort of a task as people type it, such as `7 x 8` or `_ - 3 = 5`.

use super::effort;
use crate::base::error::{Error, Result};
use crate::base::score::Score;
use crate::families::crossword::calculation::work_out;
use crate::families::crossword::operator::{Operator, holds, only_number};
use crate::families::crossword::params::MAX_OPERANDS;
use crate::families::crossword::token::{Token, tokens};

const MAX_BYTES: usize = 200;

/// What it takes to find the task's blank, or its result if it has none.
pub(crate) fn effort_of(task: &str) -> Result<Score> {
    let fault = |fault: &str| Error::input(format!("the task `{:.40}` {fault}", task.trim()));
    if task.len() > MAX_BYTES {
        return Err(fault(&format!("is longer than the limit of {MAX_BYTES} bytes")));
    }
    let mut cells = Vec::from_iter(tokens(task).map_err(Error::input)?.into_iter().map(|(_, token)| token));
    if !cells.contains(&Token::Equals) {
        cells.push(Token::Equals);
    }
    if cells.last() == Some(&Token::Equals) {
        cells.push(Token::Blank);
    }
    hundredths(&cells).map(Score::from_hundredths).map_err(fault)
}

fn hundredths(cells: &[Token]) -> Result<u32, &'static str> {
    const MALFORMED: &str = "does not read like `7 x 8` or `_ - 3 = 5`, with two to five operands";
    if !(5..=2 * MAX_OPERANDS + 1).contains(&cells.len()) || cells.len().is_multiple_of(2) {
        return Err(MALFORMED);
    }
    let (mut numbers, mut operators, mut blank) = (Vec::new(), Vec::new(), None);
    for (offset, &cell) in cells.iter().enumerate() {
        match (offset % 2, offset == cells.len() - 2, cell) {
            (_, true, Token::Equals) => {}
            (_, false, Token::Blank) if blank.replace(offset).is_some() => {
                return Err("has more than one blank");
            }
            (0, false, Token::Blank) => numbers.push(0),
            (1, false, Token::Blank) => operators.push(Operator::Plus),
            (0, false, Token::Number(number)) => numbers.push(number),
            (1, false, Token::Sign(operator)) => operators.push(operator),
            _ => return Err(MALFORMED),
        }
    }
    let asked = match blank {
        None => None,
        Some(offset) if offset % 2 == 1 => {
            let fits = |&operator: &Operator| {
                operators[offset / 2] = operator;
                holds(&operators, &numbers)
            };
            Operator::ALL.into_iter().find(fits).ok_or("is true with no sign")?;
            None
        }
        Some(offset) => {
            let position = offset / 2;
            numbers[position] = only_number(&operators, &numbers, position)
                .ok_or("has no single answer among the whole numbers from 0 to 4294967295")?;
            Some((position.saturating_sub(1), position.min(1)))
        }
    };
    let mut calculations = Vec::new();
    work_out(&operators, &numbers, &mut calculations)?;
    let role_in = |link| asked.filter(|&(own, _)| own == link).map_or(2, |(_, role)| role);
    Ok(calculations.iter().enumerate().map(|(link, &calculation)| effort(calculation, role_in(link))).sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn efforts_follow_the_documented_formula() {
        let cases = [
            ("3 + 4", 68),
            ("58+967", 181 + 150 + 2 * 25 + 7 * 3),
            ("_ - 5 = 8", 153 * 150 / 100),
            ("12 · 345", (73 + 77 + 65) + 5 * 10 + 25 + 9 * 3),
            ("56 : 8 =", 158 * 125 / 100),
            ("1 x 345", 20),
            ("3 ? 4 = 12", 88),
            ("2 x □ + 4 = 10", 73 * 125 / 100 + 80),
        ];
        for (task, effort) in cases {
            assert_eq!(effort_of(task).unwrap().hundredths(), effort, "{task}");
        }
    }

    #[test]
    fn efforts_rise_as_children_find_it() {
        let ladders: [&[&str]; 4] = [
            &["2 x 2", "7 x 10", "7 x 7", "4 x 8", "7 x 8", "7 x 18", "17 x 18"],
            &["6 + 6", "7 + 1", "7 + 3", "7 + 5", "37 + 25"],
            &["8 - 3", "8 - _ = 5", "_ - 3 = 5"],
            &["20 + 30", "21 + 35", "26 + 35"],
        ];
        for ladder in ladders {
            let efforts = Vec::from_iter(ladder.iter().map(|task| effort_of(task).unwrap()));
            assert!(efforts.is_sorted_by(|easier, harder| easier < harder), "{ladder:?}: {efforts:?}");
        }
    }

    #[test]
    fn a_task_without_an_effort_says_why() {
        let cases = [
            ("7", "does not read like"),
            ("7 + + 8", "does not read like"),
            ("_ + _ = 4", "more than one blank"),
            ("3 - 5", "no single answer"),
            ("7 / 2", "no single answer"),
            ("0 x _ = 0", "no single answer"),
            ("999999 x 999999", "no single answer"),
            ("3 + 4 = 8", "is false"),
            ("2 + 3 x 4", "go first"),
            ("2 ? 3 = 7", "no sign"),
            ("2 hoch 3", "`hoch`"),
        ];
        for (task, cause) in cases {
            let error = effort_of(task).unwrap_err().to_string();
            assert!(error.contains(cause), "{task}: {error}");
        }
    }
}
