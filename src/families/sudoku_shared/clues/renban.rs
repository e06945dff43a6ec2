//! Renban lines, which hold consecutive digits in any order.

use super::rule::{Form, Rule, Sight, Words};
use crate::base::language::key;
use crate::families::sudoku_shared::digits::{Digits, MAX_SIZE, all_digits};
use crate::families::sudoku_shared::figures::line;
use crate::families::sudoku_shared::places::Place;
use crate::families::sudoku_shared::sums::spread;
use crate::puzzle::drawing::{Color, Shape};

const PURPLE: Color = Color(0xe6c3f2);
const LONGEST: usize = 6;

pub(super) struct Renban;

impl Rule for Renban {
    fn form(&self) -> Form {
        Form::Line { usual: [3, LONGEST] }
    }

    fn holds(&self, digits: &[u8], _size: usize) -> bool {
        fits_a_run(digits, digits.len())
    }

    fn may_grow(&self, digits: &[u8], _size: usize) -> bool {
        fits_a_run(digits, LONGEST)
    }

    fn narrow(&self, candidates: &mut [Digits], _sight: Sight, size: usize) {
        let mut kept = [0; MAX_SIZE];
        for lowest in 0..(size + 1).saturating_sub(candidates.len()) {
            spread(all_digits(candidates.len()) << lowest, candidates, &mut kept);
        }
        candidates.copy_from_slice(&kept[..candidates.len()]);
    }

    fn has_different_digits(&self) -> bool {
        true
    }

    fn draw(&self, places: &[Place], _behind: Color) -> Vec<Shape> {
        vec![line(places, PURPLE, 0.36)]
    }

    fn words(&self) -> Words {
        Words {
            title: key!("sudoku.clue.renban.title"),
            name: key!("sudoku.clue.renban.name"),
            rule: key!("sudoku.clue.renban.rule"),
            premise: key!("sudoku.clue.renban.premise"),
            method: key!("sudoku.clue.renban.method"),
        }
    }
}

/// Whether the digits all differ, and lie within so many consecutive ones.
fn fits_a_run(digits: &[u8], length: usize) -> bool {
    let is_near = |one: u8, other: u8| (1..length).contains(&one.abs_diff(other).into());
    (0..digits.len()).all(|at| digits[..at].iter().all(|&other| is_near(digits[at], other)))
}
