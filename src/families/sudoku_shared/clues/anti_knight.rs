//! The anti-knight rule: no equal digits are a knight's move apart.

use super::rule::{Form, Rule, Sight, Words};
use crate::base::language::key;
use crate::families::sudoku_shared::digits::Digits;
use crate::families::sudoku_shared::places::Place;
use crate::puzzle::drawing::{Color, Shape};

/// It has no cells, so its [`moves`](Rule::moves) are all that it demands.
pub(super) struct AntiKnight;

impl Rule for AntiKnight {
    fn form(&self) -> Form {
        Form::Grid
    }

    fn moves(&self) -> &'static [(isize, isize)] {
        &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
    }

    fn holds(&self, _digits: &[u8], _size: usize) -> bool {
        true
    }

    fn narrow(&self, _candidates: &mut [Digits], _sight: Sight, _size: usize) {}

    fn draw(&self, _places: &[Place], _behind: Color) -> Vec<Shape> {
        Vec::new()
    }

    fn words(&self) -> Words {
        Words {
            title: key!("sudoku.clue.anti_knight.title"),
            name: key!("sudoku.clue.anti_knight.name"),
            rule: key!("sudoku.clue.anti_knight.rule"),
            premise: key!("sudoku.clue.anti_knight.premise"),
            method: key!("sudoku.clue.anti_knight.method"),
        }
    }
}
