//! Thermometers, whose digits rise from the bulb on.

use super::rule::{Form, Rule, Sight, Words, narrow_along};
use crate::base::language::key;
use crate::families::sudoku_shared::digits::Digits;
use crate::families::sudoku_shared::figures::{centre, circle, line};
use crate::families::sudoku_shared::places::Place;
use crate::puzzle::drawing::{Color, Shape};

const GREY: Color = Color(0xc4c8cd);

pub(super) struct Thermo;

impl Rule for Thermo {
    fn form(&self) -> Form {
        Form::Line { usual: [3, 6] }
    }

    fn holds(&self, digits: &[u8], _size: usize) -> bool {
        digits.is_sorted_by(|one, next| one < next)
    }

    fn narrow(&self, candidates: &mut [Digits], _sight: Sight, _size: usize) {
        let above_lowest = |digits: Digits| Digits::MAX.unbounded_shl(digits.trailing_zeros() + 1);
        let below_highest = |digits: Digits| Digits::MAX.unbounded_shr(digits.leading_zeros() + 1);
        narrow_along(candidates, above_lowest, below_highest);
    }

    fn has_different_digits(&self) -> bool {
        true
    }

    fn draw(&self, places: &[Place], _behind: Color) -> Vec<Shape> {
        vec![line(places, GREY, 0.27), circle(centre(places[0]), 0.39, Some(GREY), None)]
    }

    fn words(&self) -> Words {
        Words {
            title: key!("sudoku.clue.thermo.title"),
            name: key!("sudoku.clue.thermo.name"),
            rule: key!("sudoku.clue.thermo.rule"),
            premise: key!("sudoku.clue.thermo.premise"),
            method: key!("sudoku.clue.thermo.method"),
        }
    }
}
