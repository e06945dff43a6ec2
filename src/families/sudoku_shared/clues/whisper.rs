//! German whispers: neighbours on the line differ by at least 5, or by half the size of another grid.

use super::rule::{Form, Rule, Sight, Words, narrow_along};
use crate::base::language::key;
use crate::families::sudoku_shared::digits::{Digits, digits_in, only};
use crate::families::sudoku_shared::figures::line;
use crate::families::sudoku_shared::places::Place;
use crate::puzzle::drawing::{Color, Shape};

/// It is narrower and darker than a renban line, so that the two differ in black and white too.
const GREEN: Color = Color(0x5fcf7a);

pub(super) struct Whisper;

/// The least difference between two neighbours.
pub(super) fn gap(size: usize) -> u32 {
    size.div_ceil(2) as u32
}

impl Rule for Whisper {
    fn form(&self) -> Form {
        Form::Line { usual: [3, 8] }
    }

    fn holds(&self, digits: &[u8], size: usize) -> bool {
        digits.windows(2).all(|pair| u32::from(pair[0].abs_diff(pair[1])) >= gap(size))
    }

    fn narrow(&self, candidates: &mut [Digits], sight: Sight, size: usize) {
        let far_from = |digits: Digits| {
            Digits::MAX.unbounded_shl(digits.trailing_zeros() + gap(size))
                | Digits::MAX.unbounded_shr(digits.leading_zeros() + gap(size))
        };
        // A cell between two that see each other needs two different partners. A 4 has only the 9.
        for at in (2..candidates.len()).filter(|&at| sight[at] >> (at - 2) & 1 == 1) {
            let around = candidates[at - 2] | candidates[at];
            for digit in digits_in(candidates[at - 1]) {
                if (far_from(only(digit)) & around).count_ones() < 2 {
                    candidates[at - 1] -= only(digit);
                }
            }
        }
        narrow_along(candidates, far_from, far_from);
    }

    fn draw(&self, places: &[Place], _behind: Color) -> Vec<Shape> {
        vec![line(places, GREEN, 0.11)]
    }

    fn words(&self) -> Words {
        Words {
            title: key!("sudoku.clue.whisper.title"),
            name: key!("sudoku.clue.whisper.name"),
            rule: key!("sudoku.clue.whisper.rule"),
            premise: key!("sudoku.clue.whisper.premise"),
            method: key!("sudoku.clue.whisper.method"),
        }
    }
}
