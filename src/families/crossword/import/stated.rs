//! A level as a file states it, before it is solved.

use serde_json::{Value, json};

use super::SolvedLevel;
use super::units::check_units;
use super::without_pool::without_pool;
use crate::base::language::Language;
use crate::families::crossword::arithmetic::Evaluation;
use crate::families::crossword::board::{Board, SIGNS, offsets};
use crate::families::crossword::level::{
    BLANK, BLANK_SIGN, BLOCK, EQUALS, GIVEN, HIDDEN, Level, MAX_SIDE, Members,
};
use crate::families::crossword::numbering::{Numbering, Stated};
use crate::families::crossword::numerals::Numerals;
use crate::families::crossword::operator::Operator;
use crate::families::crossword::puzzle::{CellKind, Position};
use crate::families::crossword::rules::{
    AMBIGUOUS, Checker, NEEDS_GUESSING, UNSOLVABLE, check_size_of_numbers,
};
use crate::families::crossword::token::Token;
use crate::puzzle::Flaw;

#[derive(Debug)]
pub(super) struct StatedLevel {
    /// Row by row.
    pub cells: Vec<Vec<Token<i32>>>,
    pub pool: Option<Vec<i32>>,
    /// What blank signs are picked from.
    pub signs: Option<Vec<Operator>>,
    pub numbering: Numbering,
}

/// Whether a level can be filled in, even if not in just one way or not without a guess.
pub(super) fn can_be_filled(outcome: &Result<SolvedLevel, Flaw>) -> bool {
    matches!(outcome, Ok(_) | Err(Flaw::Rejected(AMBIGUOUS | NEEDS_GUESSING)))
}

impl StatedLevel {
    /// A grid of blocks.
    pub(super) fn new(rows: usize, columns: usize) -> Result<Self, Flaw> {
        if rows.max(columns) > MAX_SIDE {
            return Err(Flaw::broken(format_args!(
                "its grid of {rows} by {columns} cells is above the limit of {MAX_SIDE} by {MAX_SIDE}"
            )));
        }
        Ok(Self {
            cells: vec![vec![Token::Block; columns]; rows],
            pool: None,
            signs: None,
            numbering: Numbering::default(),
        })
    }

    /// The JSON of a full level, without the answers or the pool if they are not stated. Every blank
    /// gets the type of a number, since the reader tells from its place whether it takes a sign.
    pub(super) fn to_json(&self) -> Value {
        let mut cells = Vec::new();
        let mut numbers = Vec::new();
        let mut signs = Vec::new();
        for (row, tokens) in self.cells.iter().enumerate() {
            for (column, &token) in tokens.iter().enumerate() {
                let position = Position { row, column };
                let (kind, number, sign) = match token {
                    Token::Block => continue,
                    Token::Equals => (CellKind::Equals, None, None),
                    Token::Number(number) => (CellKind::FixedOperand, Some(number), None),
                    Token::Sign(sign) => (CellKind::OperatorSymbol, None, Some(sign)),
                    _ => (CellKind::EmptyOperand, None, None),
                };
                cells.push(json!({ "position": position, "type": kind, "fixedValue": number, "operatorSymbol": sign }));
                match token {
                    Token::SolvedNumber(value) => {
                        numbers.push(json!({ "position": position, "value": value }))
                    }
                    Token::SolvedSign(sign) => {
                        signs.push(json!({ "position": position, "operatorSymbol": sign }))
                    }
                    _ => {}
                }
            }
        }
        let Stated { denominator, notation, evaluation, currency, counts } = self.numbering.stated();
        json!({
            "rows": self.cells.len(),
            "columns": self.cells.first().map_or(0, Vec::len),
            "cells": cells,
            "numberPool": self.pool.as_deref().unwrap_or_default(),
            "difficulty": { "allowedOperators": self.signs.as_deref().unwrap_or_default() },
            "solution": numbers,
            "operatorSolution": signs,
            "denominator": denominator,
            "notation": notation,
            "evaluation": evaluation,
            "currency": currency,
            "counts": counts,
        })
    }

    /// Keeps the answers if it has them all, and else finds them. If it states no order of operations and needs
    /// one, it gets the only order in which it is true.
    pub(super) fn solve(&self, checker: &mut Checker) -> Result<SolvedLevel, Flaw> {
        self.refuse_chains()?;
        let stated = self.numbering.arithmetic.evaluation;
        let as_stated = self.solve_in(stated, checker);
        if as_stated.is_ok() || stated != Evaluation::Either {
            return as_stated;
        }
        match [Evaluation::Precedence, Evaluation::LeftToRight].map(|order| self.solve_in(order, checker)) {
            [only, other] | [other, only] if can_be_filled(&only) && !can_be_filled(&other) => only,
            [Err(_), Err(_)] => as_stated,
            _ => Err(Flaw::broken(
                "it has one solution if multiplication and division go first, and another from left to right; add \
                 the line `Order: precedence` or `Order: left to right`, or `evaluation` in JSON",
            )),
        }
    }

    fn solve_in(&self, order: Evaluation, checker: &mut Checker) -> Result<SolvedLevel, Flaw> {
        let members = Members { evaluation: Some(order), ..self.members() };
        let is_solved = !self.cells.iter().flatten().any(|&cell| cell == Token::Blank);
        let mut level = Level::default();
        level.read(&members)?;
        check_size_of_numbers(&level)?;
        checker.board.read(&level).map_err(|flaw| match level.blanks().next() {
            None if is_solved => {
                Flaw::broken(format_args!("{flaw}; it has no blank either, which is written `_` or `?`"))
            }
            _ => flaw,
        })?;
        let stated = self.cells.iter().flatten().filter_map(|&cell| match cell {
            Token::Sign(sign) | Token::SolvedSign(sign) => Some(sign),
            _ => None,
        });
        let mut signs = self.signs.clone().unwrap_or_else(|| usual_signs(stated));
        signs.sort();
        signs.dedup();
        if !is_solved {
            let found = match &self.pool {
                Some(pool) => with_pool(&level, pool, &signs, checker)?,
                None if level.blanks().next().is_none() => with_pool(&level, &[], &signs, checker)?,
                None => without_pool(&level, &checker.board, &signs)?,
            };
            checker.board.read(&found)?;
            let mut equations = checker.board.equations.iter();
            if !equations.all(|one| {
                found.arithmetic().may_hold(one.operators(), &one.numbers(&found)[..one.spots().len()])
            }) {
                return Err(UNSOLVABLE.into());
            } else if !self.agrees_with(&found) {
                return Err(Flaw::broken("an answer that it states is not the solution's"));
            }
            level = found;
        }
        if let Some(mut spare) = self.pool.clone() {
            for blank in level.blanks() {
                let tile = spare.iter().position(|&tile| tile == blank.value);
                let lacking = || Numerals::for_sentences(&level, Language::English).number(blank.value);
                spare.swap_remove(
                    tile.ok_or_else(|| Flaw::broken(format_args!("its pool lacks a tile {}", lacking())))?,
                );
            }
            level.set_distractors(&spare)?;
        }
        widen_for_partial_results(&mut level, &checker.board);
        checker.read(&level)?;
        check_units(&level, &checker.board)?;
        Ok((level, signs))
    }

    /// Some books chain equations in one line, as in `8 x 8 = 64 + 15 = 79`.
    fn refuse_chains(&self) -> Result<(), Flaw> {
        let is_chain = |line: &[Token<i32>]| {
            let mut runs = line.split(|&cell| cell == Token::Block);
            runs.any(|run| run.iter().filter(|&&cell| cell == Token::Equals).count() > 1)
        };
        let column = |at: usize| Vec::from_iter(self.cells.iter().map(|row| row[at]));
        let width = self.cells.first().map_or(0, Vec::len);
        let place = match self.cells.iter().position(|row| is_chain(row)) {
            Some(row) => Some(("row", row)),
            None => (0..width).find(|&at| is_chain(&column(at))).map(|at| ("column", at)),
        };
        let Some((line, index)) = place else { return Ok(()) };
        Err(Flaw::broken(format_args!(
            "{line} {} is a chain of equations with a second `=`; each equation needs a block before and after it",
            index + 1
        )))
    }

    /// The members of a compact record, with a stand-in for each answer that is missing.
    fn members(&self) -> Members<String> {
        let Stated { denominator, notation, evaluation, currency, counts } = self.numbering.stated();
        let mut members =
            Members { denominator, notation, evaluation, currency, counts, ..Members::default() };
        for (row, cells) in self.cells.iter().enumerate() {
            let text = cells.iter().enumerate().map(|(column, &cell)| {
                let (character, number, operator) = match cell {
                    Token::Block => (BLOCK, None, None),
                    Token::Equals => (EQUALS, None, None),
                    Token::Sign(operator) => (operator.symbol(), None, None),
                    Token::Number(number) => (GIVEN, Some(number), None),
                    Token::SolvedNumber(number) => (BLANK, Some(number), None),
                    Token::SolvedSign(operator) => (BLANK_SIGN, None, Some(operator)),
                    Token::Blank if self.takes_sign(row, column) => (BLANK_SIGN, None, Some(Operator::Plus)),
                    Token::Blank => (BLANK, Some(0), None),
                };
                members.numbers.extend(number);
                members.operators.extend(operator);
                char::from(character)
            });
            let text = text.collect();
            members.grid.push(text);
        }
        members
    }

    /// Signs are the second, fourth and further even cells of their line.
    fn takes_sign(&self, row: usize, column: usize) -> bool {
        let is_used = |cell: &Token<i32>| *cell != Token::Block;
        let to_the_left = self.cells[row][..column].iter().rev().take_while(|cell| is_used(cell)).count();
        let above = self.cells[..row].iter().rev().take_while(|cells| is_used(&cells[column])).count();
        to_the_left % 2 == 1 || above % 2 == 1
    }

    fn agrees_with(&self, level: &Level) -> bool {
        level.places().all(|(row, column)| match self.cells[row][column] {
            Token::SolvedNumber(stated) => {
                let found = level.number_at(row, column).map(|number| level.arithmetic().ratio(number.value));
                found == Some(self.numbering.arithmetic.ratio(stated))
            }
            Token::SolvedSign(stated) => level.operator_at(row, column) == Some(stated),
            _ => true,
        })
    }
}

/// The numbers of `1/2 x 1/2 x 4 = 1` count halves, but the equation passes through a quarter. If no unit is fine
/// enough, the level stays as it is, and the checker names the equation.
fn widen_for_partial_results(level: &mut Level, board: &Board) {
    let arithmetic = level.arithmetic();
    let partial_results = board.equations.iter().filter(|_| !arithmetic.is_whole()).flat_map(|equation| {
        let numbers = equation.numbers(level).map(|value| arithmetic.ratio(value));
        arithmetic.evaluation.partial_results(equation.operators(), &numbers)
    });
    let mut wider = level.clone();
    if Vec::from_iter(partial_results).into_iter().all(|result| wider.widen_for(result).is_some()) {
        *level = wider;
    }
}

/// What blank signs are picked from where a level does not say: all four, unless it has only `+` and `-`.
pub(super) fn usual_signs(stated: impl Iterator<Item = Operator>) -> Vec<Operator> {
    let has_products = stated.map(Operator::is_multiplicative).max();
    Operator::ALL[..if has_products == Some(false) { 2 } else { 4 }].to_vec()
}

/// Solves a level by the named steps, and returns it with its answers. `checker` must have read its board.
fn with_pool(level: &Level, pool: &[i32], signs: &[Operator], checker: &mut Checker) -> Result<Level, Flaw> {
    // The solver looks at the blanks' values only to learn the pool. So the tiles are first put on the
    // blanks in any order.
    let mut level = level.clone();
    let mut tiles = pool.iter();
    let blanks = Vec::from_iter((0..level.numbers().len()).filter(|&spot| level.numbers()[spot].is_blank));
    for &spot in &blanks {
        let too_few =
            || Flaw::broken(format_args!("its pool has {} tiles for {} blanks", pool.len(), blanks.len()));
        level.set_value(spot, *tiles.next().ok_or_else(too_few)?);
    }
    level.set_distractors(tiles.as_slice())?;
    check_size_of_numbers(&level)?;
    let Checker { board, solver, .. } = checker;
    solver.solve(&level, board, signs).verdict()?;
    for &spot in &blanks {
        level.set_value(spot, solver.value(spot as u8));
    }
    for (index, equation) in board.equations.iter().enumerate() {
        for offset in offsets(equation.blanks & SIGNS) {
            let (row, column) = equation.place(&level, offset);
            level.set_sign(row, column, solver.operator(index, offset).symbol() | HIDDEN);
        }
    }
    Ok(level)
}
