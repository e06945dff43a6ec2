//! The effort of a task as people type it, such as `7 x 8` or `_ - 3 = 5`.

use std::io::Read;

use serde::Serialize;

use super::CURRENT;
use crate::base::error::{Error, Result};
use crate::base::score::Score;
use crate::base::text::Lines;
use crate::families::crossword::arithmetic::{Arithmetic, Evaluation};
use crate::families::crossword::calculation::work_out;
use crate::families::crossword::operator::Operator;
use crate::families::crossword::ratio::Ratio;
use crate::families::crossword::role::MAX_OPERANDS;
use crate::families::crossword::role::Role;
use crate::families::crossword::token::{Token, tokens};
use crate::families::crossword::typed_number::{Spelling, numbering_of};

const MAX_BYTES: usize = 200;

/// The points that one task adds to the score of a level.
///
/// A task has two to five operands, and at most one blank such as `_` or `?`. Without a blank, it asks for
/// its result. Its numbers may be negative, decimals, money or fractions, and `x` and `/` go first.
///
/// ```
/// use packgen::crossword::effort;
///
/// assert!(effort("7 x 8")? > effort("2 x 2")?);
/// assert!(effort("_ - 3 = 5")? > effort("8 - 3")?);
/// # Ok::<(), packgen::Error>(())
/// ```
///
/// # Errors
/// If the task is longer than 200 bytes, cannot be read, is false, or has no single answer.
pub fn effort(task: &str) -> Result<Score> {
    let fault = |fault: &str| Error::input(format!("the task `{:.40}` {fault}", task.trim()));
    if task.len() > MAX_BYTES {
        return Err(fault(&format!("is longer than the limit of {MAX_BYTES} bytes")));
    }
    let cells = tokens(task, Spelling::of([task])).map_err(Error::input)?;
    let mut cells = Vec::from_iter(cells.into_iter().map(|(_, token)| token));
    if !cells.contains(&Token::Equals) {
        cells.push(Token::Equals);
    }
    if cells.last() == Some(&Token::Equals) {
        cells.push(Token::Blank);
    }
    let typed = Vec::from_iter(cells.iter().filter_map(|cell| cell.number()));
    let numbering = numbering_of(&typed, Evaluation::Precedence)
        .map_err(|flaw| fault(&format!("cannot be rated: {flaw}")))?;
    hundredths(&cells, numbering.arithmetic).map(Score::from_hundredths).map_err(fault)
}

/// A task from a list, with its [`effort`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RatedTask {
    /// The task as it was written, without the space around it.
    pub task: String,
    /// The points that it adds to a level's score.
    pub effort: Score,
}

/// The [`effort`] of the task on each line of a text. Empty lines are skipped. Errors call the text `name`.
///
/// # Errors
/// A faulty task gives an error with its line, and the tasks after it still follow. If the text cannot be
/// read or has no task at all, that error is the last item.
pub fn efforts(text: impl Read, name: &str) -> impl Iterator<Item = Result<RatedTask>> {
    let mut lines = Lines::new(text, name);
    let mut has_task = false;
    let mut has_ended = false;
    std::iter::from_fn(move || {
        while !has_ended {
            match lines.next_line() {
                Ok(Some((_, line))) if line.trim().is_empty() => {}
                Ok(Some((number, line))) => {
                    has_task = true;
                    let rated = effort(line).map(|effort| RatedTask { task: line.trim().to_owned(), effort });
                    return Some(rated.map_err(|error| error.at_line(name, number)));
                }
                Ok(None) if has_task => has_ended = true,
                Ok(None) => {
                    has_ended = true;
                    return Some(Err(Error::input("there is no task").in_file(name)));
                }
                Err(error) => {
                    has_ended = true;
                    return Some(Err(error));
                }
            }
        }
        None
    })
}

/// The effort of an equation, given cell by cell. An error completes "the task …".
fn hundredths(cells: &[Token], arithmetic: Arithmetic) -> Result<u32, &'static str> {
    const MALFORMED: &str = "does not read like `7 x 8` or `_ - 3 = 5`, with two to five operands";
    if !(5..=2 * MAX_OPERANDS + 1).contains(&cells.len()) || cells.len().is_multiple_of(2) {
        return Err(MALFORMED);
    }
    // The blank gets a placeholder here, and its answer below.
    let mut numbers = Vec::new();
    let mut operators = Vec::new();
    let mut blank = None;
    for (offset, &cell) in cells.iter().enumerate() {
        let takes_number = offset % 2 == 0;
        match cell {
            Token::Equals if offset == cells.len() - 2 => {}
            _ if offset == cells.len() - 2 => return Err(MALFORMED),
            Token::Blank if blank.is_some() => return Err("has more than one blank"),
            Token::Blank if takes_number => numbers.push(Ratio::ZERO),
            Token::Blank => operators.push(Operator::Plus),
            Token::Number(number) if takes_number => numbers.push(number.value),
            Token::Sign(operator) if !takes_number => operators.push(operator),
            _ => return Err(MALFORMED),
        }
        if cell == Token::Blank {
            blank = Some(offset);
        }
    }
    let asked = blank.unwrap_or(cells.len() - 1);
    let order = arithmetic.evaluation;
    if blank.is_some() && asked % 2 == 1 {
        let fits = |&operator: &Operator| {
            operators[asked / 2] = operator;
            order.only_number(&operators, &numbers, operators.len() + 1) == numbers.last().copied()
        };
        Operator::ALL.into_iter().find(fits).ok_or("is true with no sign")?;
    } else if blank.is_some() {
        numbers[asked / 2] =
            order.only_number(&operators, &numbers, asked / 2).ok_or("has no single answer")?;
    }
    let mut all = order.partial_results(&operators, &numbers).into_iter().chain(numbers.iter().copied());
    let arithmetic = all
        .try_fold(arithmetic, Arithmetic::widened_for)
        .ok_or("has a division that does not come out even")?;
    let values: Option<Vec<i32>> = numbers.into_iter().map(|number| arithmetic.value(number)).collect();
    let values = values.ok_or("has an answer beyond the limit on numbers")?;
    let mut calculations = Vec::new();
    work_out(arithmetic, &operators, &values, &mut calculations)?;
    Ok(CURRENT.of_equation(arithmetic, &calculations, Role::of_cell(asked as u8, &operators, order)))
}
