//! Kropki dots. A missing dot says nothing.

use super::rule::{Form, Rule, Sight, Words, narrow_along};
use crate::base::language::key;
use crate::families::sudoku_shared::digits::{Digits, digits_in};
use crate::families::sudoku_shared::figures::{centre, circle, towards};
use crate::families::sudoku_shared::places::Place;
use crate::puzzle::drawing::{Color, Shape, Stroke};

/// The two digits differ by 1.
pub(super) struct WhiteDot;

/// One digit is twice the other.
pub(super) struct BlackDot;

impl Rule for WhiteDot {
    fn form(&self) -> Form {
        Form::Dot
    }

    fn holds(&self, digits: &[u8], _size: usize) -> bool {
        digits[0].abs_diff(digits[1]) == 1
    }

    fn narrow(&self, candidates: &mut [Digits], _sight: Sight, _size: usize) {
        let beside = |digits: Digits| digits << 1 | digits >> 1;
        narrow_along(candidates, beside, beside);
    }

    fn draw(&self, places: &[Place], _behind: Color) -> Vec<Shape> {
        dot(places, Color::PAPER)
    }

    fn words(&self) -> Words {
        Words {
            title: key!("sudoku.clue.white_dot.title"),
            name: key!("sudoku.clue.white_dot.name"),
            rule: key!("sudoku.clue.white_dot.rule"),
            premise: key!("sudoku.clue.white_dot.premise"),
            method: key!("sudoku.clue.white_dot.method"),
        }
    }
}

impl Rule for BlackDot {
    fn form(&self) -> Form {
        Form::Dot
    }

    fn holds(&self, digits: &[u8], _size: usize) -> bool {
        digits[0] == 2 * digits[1] || digits[1] == 2 * digits[0]
    }

    fn narrow(&self, candidates: &mut [Digits], _sight: Sight, _size: usize) {
        narrow_along(candidates, halves_and_doubles, halves_and_doubles);
    }

    fn draw(&self, places: &[Place], _behind: Color) -> Vec<Shape> {
        dot(places, Color::INK)
    }

    fn words(&self) -> Words {
        Words {
            title: key!("sudoku.clue.black_dot.title"),
            name: key!("sudoku.clue.black_dot.name"),
            rule: key!("sudoku.clue.black_dot.rule"),
            premise: key!("sudoku.clue.black_dot.premise"),
            method: key!("sudoku.clue.black_dot.method"),
        }
    }
}

fn halves_and_doubles(digits: Digits) -> Digits {
    let set_of = |digit: u8| Digits::unbounded_shl(1, u32::from(digit) - 1);
    digits_in(digits)
        .fold(0, |all, digit| all | set_of(2 * digit) | if digit % 2 == 0 { set_of(digit / 2) } else { 0 })
}

fn dot(places: &[Place], fill: Color) -> Vec<Shape> {
    let middle = towards(centre(places[0]), centre(places[1]), 0.5);
    vec![circle(middle, 0.115, Some(fill), Some(Stroke { color: Color::INK, width: 0.025 }))]
}
