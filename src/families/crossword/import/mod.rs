//! Reads crosswords that other programs or people made, and finds their solutions where those are missing.

mod lines;
mod lists;
mod stated;
mod typed_grid;
mod units;
pub(super) mod without_pool;

use serde_json::Value;

use self::stated::StatedLevel;
use super::level::{Level, Members};
use super::numbering::{Currency, Numbering, Stated};
use super::operator::Operator;
use super::puzzle::{CellKind, Position, Puzzle};
use super::reach::Reach;
use super::rules::Checker;
use super::token::Token;
use crate::base::typed;
use crate::puzzle::import::{ImportLines, LevelTexts};
use crate::puzzle::{Flaw, json_levels};

/// A level with its solution, and what its blank signs are picked from.
type SolvedLevel = (Level, Vec<Operator>);

pub(super) fn split(mut source: ImportLines) -> LevelTexts {
    match source.peek().map(is_json) {
        Ok(true) => json_levels(source),
        Ok(false) => lines::split(source),
        Err(error) => Box::new(std::iter::once(Err(error))),
    }
}

/// A grid may start with a bracket too, as in `[A] + 4 = 7` or `[] + 4 = 7`.
fn is_json(start: &[u8]) -> bool {
    match start.trim_ascii().split_first() {
        Some((b'[', rest)) => matches!(rest.trim_ascii_start(), [] | [b']'] | [b'{', ..]),
        first => matches!(first, Some((b'{', _))),
    }
}

/// `text` is always JSON, because [`split`] turns a typed grid into JSON too.
pub(super) fn adopt(text: &str, checker: &mut Checker) -> Result<SolvedLevel, Flaw> {
    let json = serde_json::from_slice(text.as_bytes())
        .map_err(|cause| Flaw::broken(format_args!("it is no valid JSON: {cause}")))?;
    from_json(&json, checker)
}

/// Reads a full level or a compact record.
pub(super) fn from_json(json: &Value, checker: &mut Checker) -> Result<SolvedLevel, Flaw> {
    if json.get("cells").is_some() {
        let puzzle = read(json).or_else(|_| read(&tidied(json)))?;
        let (mut level, signs) = stated_level(&puzzle)?.solve(checker)?;
        level.reach = Reach::new(puzzle.difficulty.max_divisor, puzzle.difficulty.asks.as_deref());
        return Ok((level, signs));
    } else if json.get("grid").is_none() {
        return Err(Flaw::broken(
            "it has neither `cells` nor `grid`, so it is no crossword level; the forms that are read are full levels, compact records, and grids typed as text or in a table",
        ));
    }
    let mut level = Level::default();
    level.read(&read::<Members<String>>(json)?)?;
    let signs =
        stated::usual_signs(level.places().filter_map(|(row, column)| level.operator_at(row, column)));
    Ok((level, signs))
}

fn read<T: serde::de::DeserializeOwned>(json: &Value) -> Result<T, Flaw> {
    typed::read(json).map_err(|mismatch| match mismatch.key() {
        Some(key) => Flaw::broken(format_args!("in its `{key}`: {mismatch}")),
        None => Flaw::broken(mismatch),
    })
}

/// An app may keep its cells row by row in lists, name its profile by an id, and write `null` for what
/// it lacks. Its list of equations is not needed, since they are read off the grid.
fn tidied(json: &Value) -> Value {
    let mut members = json.as_object().cloned().unwrap_or_default();
    members.retain(|key, value| {
        !value.is_null() && key != "equations" && (key != "difficulty" || value.is_object())
    });
    if let Some(Value::Array(cells)) = members.get_mut("cells") {
        let rows =
            cells.drain(..).flat_map(|cell| if let Value::Array(row) = cell { row } else { vec![cell] });
        *cells = rows.collect();
    }
    members.into()
}

fn stated_level(puzzle: &Puzzle) -> Result<StatedLevel, Flaw> {
    let mut stated = StatedLevel::new(puzzle.rows, puzzle.columns)?;
    let fault = |Position { row, column }, fault: &str| {
        Flaw::broken(format_args!("the cell with `row` {row} and `column` {column} {fault}"))
    };
    let mut put = |position: Position, before: Token<i32>, token: Token<i32>, clash: &str| {
        let cell = stated.cells.get_mut(position.row).and_then(|row| row.get_mut(position.column));
        let cell = cell.ok_or_else(|| fault(position, "lies outside the grid"))?;
        if std::mem::replace(cell, token) == before { Ok(()) } else { Err(fault(position, clash)) }
    };
    for cell in &puzzle.cells {
        let token = match cell.kind {
            CellKind::Block => Some(Token::Block),
            CellKind::Equals => Some(Token::Equals),
            CellKind::EmptyOperand | CellKind::EmptyOperator => Some(Token::Blank),
            CellKind::FixedOperand => cell.fixed_value.map(Token::Number),
            CellKind::OperatorSymbol => cell.operator_symbol.map(Token::Sign),
        };
        let token =
            token.ok_or_else(|| fault(cell.position, "lacks its `fixedValue` or `operatorSymbol`"))?;
        put(cell.position, Token::Block, token, "is listed twice")?;
    }
    let numbers = puzzle.solution.iter().map(|answer| (answer.position, Token::SolvedNumber(answer.value)));
    let signs = puzzle
        .operator_solution
        .iter()
        .flatten()
        .map(|answer| (answer.position, Token::SolvedSign(answer.operator_symbol)));
    for (position, answer) in numbers.chain(signs) {
        put(position, Token::Blank, answer, "has an answer in the solution, but is no open blank")?;
    }
    stated.pool = Some(puzzle.number_pool.clone()).filter(|pool| !pool.is_empty());
    stated.signs = Some(puzzle.difficulty.allowed_operators.clone()).filter(|signs| !signs.is_empty());
    let currency = puzzle.currency.as_deref().map(Currency::new).transpose().map_err(Flaw::broken)?;
    let Puzzle { denominator, notation, evaluation, ref counts, .. } = *puzzle;
    stated.numbering =
        Numbering::read(Stated { denominator, notation, evaluation, currency, counts: counts.clone() })?;
    Ok(stated)
}
