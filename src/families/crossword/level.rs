//! A crossword as it ships: a grid of characters and its numbers in reading order.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::arithmetic::{Arithmetic, Evaluation, Notation};
use super::numbering::{Currency, Numbering, Stated};
use super::operator::Operator;
use super::ratio::Ratio;
use super::reach::Reach;
use crate::puzzle::Flaw;

/// The most rows or columns of a grid. Numbers stand in every second cell, so a line has at most 16.
pub(super) const MAX_SIDE: usize = 32;
pub(super) const BLOCK: u8 = b'.';
pub(super) const GIVEN: u8 = b'#';
pub(super) const BLANK: u8 = b'?';
pub(super) const EQUALS: u8 = b'=';
/// What a record has in place of a sign that the player has to find.
pub(super) const BLANK_SIGN: u8 = b'o';
/// This bit is set in the cell of a sign that the player has to find. The other bits are the sign's symbol.
pub(super) const HIDDEN: u8 = 0x80;
/// The most numbers in a level. More would touch each other even in the largest grid.
const MAX_NUMBERS: usize = MAX_SIDE * MAX_SIDE / 4;
/// The most tiles in a pool, because the solver indexes them with a byte.
const MAX_TILES: usize = 255;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Level {
    rows: usize,
    columns: usize,
    /// Row by row, within a border of blocks, so that every cell has four neighbours. One column of blocks
    /// serves as both the right border of a row and the left border of the next.
    cells: Vec<u8>,
    /// One for each `GIVEN` and `BLANK` cell, in reading order.
    numbers: Vec<Number>,
    /// The tiles that belong on no blank, ascending.
    pub(super) distractors: Vec<i32>,
    pub(super) numbering: Numbering,
    /// What its player can work out, which decides the way through it. A record does not state this. It comes
    /// from the profile, or from the `difficulty` of a full level.
    pub(super) reach: Reach,
}

/// The members of a record that make up its level.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Members<Row> {
    pub grid: Vec<Row>,
    pub numbers: Vec<i32>,
    /// What the blank signs stand for, in reading order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub operators: Vec<Operator>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub distractors: Vec<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub denominator: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notation: Option<Notation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evaluation: Option<Evaluation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub currency: Option<Currency>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counts: Vec<i32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Number {
    pub row: u8,
    pub column: u8,
    pub is_blank: bool,
    /// In units of 1 / `denominator`. For a blank, it is the solution.
    pub value: i32,
}

/// The smallest rectangle around the used cells.
#[derive(Debug, Clone, Copy)]
pub(super) struct Frame {
    pub top: usize,
    pub left: usize,
    pub height: usize,
    pub width: usize,
}

impl Level {
    /// Makes it a grid of blocks.
    pub(super) fn reset(&mut self, rows: usize, columns: usize) {
        self.rows = rows;
        self.columns = columns;
        self.cells.clear();
        self.cells.resize((rows + 2) * self.stride() + 1, BLOCK);
        self.numbers.clear();
        self.distractors.clear();
    }

    /// Numbers must come in reading order.
    pub(super) fn push_number(&mut self, number: Number) {
        debug_assert!(
            self.numbers.last().is_none_or(|last| (last.row, last.column) < (number.row, number.column))
        );
        self.set_sign(number.row.into(), number.column.into(), if number.is_blank { BLANK } else { GIVEN });
        self.numbers.push(number);
    }

    pub(super) fn set_sign(&mut self, row: usize, column: usize, sign: u8) {
        let at = self.index(row, column);
        self.cells[at] = sign;
    }

    /// Makes a blank a given, whether it takes a number or a sign.
    pub(super) fn reveal(&mut self, row: usize, column: usize) {
        match self.spot_at(row, column) {
            Some(spot) => {
                self.numbers[spot].is_blank = false;
                self.set_sign(row, column, GIVEN);
            }
            None => self.set_sign(row, column, self.cell(row, column) & !HIDDEN),
        }
    }

    pub(super) fn set_value(&mut self, spot: usize, value: i32) {
        self.numbers[spot].value = value;
    }

    #[inline]
    pub(super) fn arithmetic(&self) -> Arithmetic {
        self.numbering.arithmetic
    }

    /// Takes a finer unit if `number` needs one. Returns `None` if no unit within the limits would do.
    pub(super) fn widen_for(&mut self, number: Ratio) -> Option<()> {
        let wider = self.arithmetic().widened_for(number)?;
        let factor = wider.denominator / self.arithmetic().denominator;
        let numbers = self.numbers.iter_mut().map(|number| &mut number.value);
        for value in numbers.chain(&mut self.distractors).chain(&mut self.numbering.counts) {
            *value = value.checked_mul(factor)?;
        }
        self.numbering.arithmetic = wider;
        Some(())
    }

    /// Its numbers and its distractors.
    pub(super) fn values(&self) -> impl Iterator<Item = i32> + Clone {
        self.numbers.iter().map(|number| number.value).chain(self.distractors.iter().copied())
    }

    pub(super) fn has_negative_values(&self) -> bool {
        self.values().fold(0, |all, value| all | value) < 0
    }

    /// Whether an operator stands before the cell, across or down. A negative number then needs brackets.
    pub(super) fn follows_operator(&self, row: usize, column: usize) -> bool {
        let at = self.index(row, column);
        [at - 1, at - self.stride()]
            .into_iter()
            .any(|before| Operator::from_symbol(self.cells[before] & !HIDDEN).is_some())
    }

    pub(super) fn rows(&self) -> usize {
        self.rows
    }

    pub(super) fn columns(&self) -> usize {
        self.columns
    }

    pub(super) fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    /// The cells with their border. The one below a cell is a `stride` further on.
    pub(super) fn bordered(&self) -> &[u8] {
        &self.cells
    }

    pub(super) fn stride(&self) -> usize {
        self.columns + 1
    }

    /// A cell's place in [`bordered`](Self::bordered).
    pub(super) fn index(&self, row: usize, column: usize) -> usize {
        (row + 1) * self.stride() + column + 1
    }

    pub(super) fn row(&self, row: usize) -> &[u8] {
        &self.cells[self.index(row, 0)..][..self.columns]
    }

    pub(super) fn cell(&self, row: usize, column: usize) -> u8 {
        self.cells[self.index(row, column)]
    }

    fn spot_at(&self, row: usize, column: usize) -> Option<usize> {
        let place = |number: &Number| (number.row.into(), number.column.into());
        self.numbers.binary_search_by_key(&(row, column), place).ok()
    }

    /// The number in a cell, if it holds one.
    pub(super) fn number_at(&self, row: usize, column: usize) -> Option<Number> {
        self.spot_at(row, column).map(|spot| self.numbers[spot])
    }

    /// The operator in a cell, whether it is given or asked for.
    pub(super) fn operator_at(&self, row: usize, column: usize) -> Option<Operator> {
        Operator::from_symbol(self.cell(row, column) & !HIDDEN)
    }

    /// The row and column of every cell, in reading order.
    pub(super) fn places(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
    }

    /// Whether the cell asks for a number or a sign.
    pub(super) fn is_blank(&self, row: usize, column: usize) -> bool {
        let cell = self.cell(row, column);
        cell == BLANK || cell & HIDDEN != 0
    }

    pub(super) fn has_blank_signs(&self) -> bool {
        self.cells.iter().fold(0, |all, cell| all | cell) & HIDDEN != 0
    }

    /// Each sign that is asked for, with its row and column, in reading order.
    pub(super) fn blank_signs(&self) -> impl Iterator<Item = ((usize, usize), Operator)> {
        let hidden = self.places().filter(|&(row, column)| self.cell(row, column) & HIDDEN != 0);
        hidden.filter_map(|(row, column)| Some(((row, column), self.operator_at(row, column)?)))
    }

    pub(super) fn blanks(&self) -> impl Iterator<Item = &Number> {
        self.numbers.iter().filter(|number| number.is_blank)
    }

    /// The tiles, ascending.
    pub(super) fn pool(&self) -> Vec<i32> {
        let mut pool: Vec<_> = self.blanks().map(|blank| blank.value).collect();
        pool.extend(&self.distractors);
        pool.sort_unstable();
        pool
    }

    /// The rectangle around the used cells. Every equation starts and ends with a number, so only those count.
    pub(super) fn frame(&self) -> Frame {
        let (Some(first), Some(last)) = (self.numbers.first(), self.numbers.last()) else {
            return Frame { top: 0, left: 0, height: 0, width: 0 };
        };
        let widen =
            |(left, right): (u8, u8), number: &Number| (left.min(number.column), right.max(number.column));
        let (left, right) = self.numbers.iter().fold((u8::MAX, 0), widen);
        let height = usize::from(last.row - first.row) + 1;
        let width = usize::from(right - left) + 1;
        Frame { top: first.row.into(), left: left.into(), height, width }
    }

    /// The level as its record states it.
    pub(super) fn members(&self) -> Members<Cow<'_, str>> {
        let mut operators = Vec::new();
        // A blank sign is no ASCII. So without one, the cells are the text itself, and the rows can borrow it.
        let grid = match std::str::from_utf8(&self.cells) {
            Ok(text) if text.is_ascii() => {
                (0..self.rows).map(|row| Cow::Borrowed(&text[self.index(row, 0)..][..self.columns])).collect()
            }
            _ => {
                operators.extend(self.blank_signs().map(|(_, operator)| operator));
                let shown = |&cell: &u8| char::from(if cell & HIDDEN == 0 { cell } else { BLANK_SIGN });
                (0..self.rows).map(|row| self.row(row).iter().map(shown).collect()).collect()
            }
        };
        let Stated { denominator, notation, evaluation, currency, counts } = self.numbering.stated();
        Members {
            grid,
            numbers: self.numbers.iter().map(|number| number.value).collect(),
            operators,
            distractors: self.distractors.clone(),
            denominator,
            notation,
            evaluation,
            currency,
            counts,
        }
    }

    pub(super) fn read_record(&mut self, line: &[u8]) -> Result<(), Flaw> {
        self.read(&serde_json::from_slice::<Members<&str>>(line).map_err(Flaw::broken)?)
    }

    pub(super) fn read(&mut self, members: &Members<impl AsRef<str>>) -> Result<(), Flaw> {
        let grid = || members.grid.iter().map(|row| row.as_ref());
        let columns = grid().next().map_or(0, str::len);
        if grid().len().max(columns) > MAX_SIDE || grid().any(|row| row.len() != columns) {
            return Err(Flaw::broken(format_args!(
                "its grid is no rectangle of at most {MAX_SIDE} by {MAX_SIDE} cells"
            )));
        } else if !(1..=MAX_NUMBERS).contains(&members.numbers.len()) {
            return Err(Flaw::broken(format_args!("it does not have from 1 to {MAX_NUMBERS} numbers")));
        }
        let &Members { denominator, notation, evaluation, currency, ref counts, .. } = members;
        self.numbering =
            Numbering::read(Stated { denominator, notation, evaluation, currency, counts: counts.clone() })?;
        self.reset(grid().len(), columns);
        let mut values = members.numbers.iter();
        let mut operators = members.operators.iter();
        let lacks = |cells, list| Flaw::broken(format_args!("its grid has more {cells} than it has {list}"));
        for (row, text) in grid().enumerate() {
            for (column, cell) in text.bytes().enumerate().filter(|&(_, cell)| cell != BLOCK) {
                if cell == GIVEN || cell == BLANK {
                    let &value = values.next().ok_or_else(|| lacks("number cells", "numbers"))?;
                    self.push_number(Number {
                        row: row as u8,
                        column: column as u8,
                        is_blank: cell == BLANK,
                        value,
                    });
                } else if cell == BLANK_SIGN {
                    let operator = operators.next().ok_or_else(|| lacks("blank signs", "operators"))?;
                    self.set_sign(row, column, operator.symbol() | HIDDEN);
                } else if cell == EQUALS || Operator::from_symbol(cell).is_some() {
                    self.set_sign(row, column, cell);
                } else {
                    return Err(Flaw::broken(format_args!(
                        "row {} of its grid has an unknown character",
                        row + 1
                    )));
                }
            }
        }
        if values.next().is_some() {
            return Err(Flaw::broken("it has more numbers than its grid has number cells"));
        } else if operators.next().is_some() {
            return Err(Flaw::broken("it has more operators than its grid has blank signs"));
        }
        self.set_distractors(&members.distractors)
    }

    pub(super) fn set_distractors(&mut self, tiles: &[i32]) -> Result<(), Flaw> {
        if self.blanks().count() + tiles.len() > MAX_TILES {
            return Err(Flaw::broken(format_args!("its pool has more than {MAX_TILES} tiles")));
        }
        tiles.clone_into(&mut self.distractors);
        self.distractors.sort_unstable();
        Ok(())
    }
}
