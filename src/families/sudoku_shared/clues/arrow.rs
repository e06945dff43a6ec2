//! Arrows. The digit in the circle is the sum of those along the arrow, which may repeat unless they see each other.

use super::rule::{Form, Rule, Sight, Words};
use crate::base::language::key;
use crate::families::sudoku_shared::digits::{Digits, MAX_SIZE, bits, digits_in, only};
use crate::families::sudoku_shared::figures::{centre, circle, towards};
use crate::families::sudoku_shared::places::Place;
use crate::puzzle::drawing::{Color, Shape, Stroke};

const STROKE: Stroke = Stroke { color: Color(0x8a9097), width: 0.05 };
const RADIUS: f32 = 0.4;

pub(super) struct Arrow;

impl Rule for Arrow {
    fn form(&self) -> Form {
        Form::Line { usual: [3, 5] }
    }

    fn holds(&self, digits: &[u8], _size: usize) -> bool {
        u32::from(digits[0]) == sum(&digits[1..])
    }

    fn may_grow(&self, digits: &[u8], _size: usize) -> bool {
        u32::from(digits[0]) >= sum(&digits[1..])
    }

    fn narrow(&self, candidates: &mut [Digits], sight: Sight, _size: usize) {
        let mut search = Search { candidates, sight, chosen: [0; MAX_SIZE], kept: [0; MAX_SIZE] };
        search.fill_from(1, 0);
        let kept = search.kept;
        candidates.copy_from_slice(&kept[..candidates.len()]);
    }

    fn draw(&self, places: &[Place], _behind: Color) -> Vec<Shape> {
        let mut points = Vec::from_iter(places.iter().copied().map(centre));
        let middle = points[0];
        let last = points.len() - 1;
        // The tip lies beyond the centre of its cell, so that a digit there does not hide it.
        let tip = towards(points[last], points[last - 1], -0.32);
        let back = towards(tip, points[last - 1], 0.16);
        let (across, along) = (back.1 - tip.1, back.0 - tip.0);
        let head = vec![(back.0 - across, back.1 + along), tip, (back.0 + across, back.1 - along)];
        points[0] = towards(middle, points[1], RADIUS);
        points[last] = tip;
        vec![
            circle(middle, RADIUS, None, Some(STROKE)),
            Shape::Path { points, stroke: STROKE },
            Shape::Path { points: head, stroke: STROKE },
        ]
    }

    fn words(&self) -> Words {
        Words {
            title: key!("sudoku.clue.arrow.title"),
            name: key!("sudoku.clue.arrow.name"),
            rule: key!("sudoku.clue.arrow.rule"),
            premise: key!("sudoku.clue.arrow.premise"),
            method: key!("sudoku.clue.arrow.method"),
        }
    }
}

fn sum(digits: &[u8]) -> u32 {
    digits.iter().map(|&digit| u32::from(digit)).sum()
}

/// Goes through every way to fill an arrow. They are few, since the sum is a single digit.
struct Search<'a> {
    candidates: &'a [Digits],
    sight: Sight<'a>,
    chosen: [Digits; MAX_SIZE],
    /// For each cell, the digits that it has in some way.
    kept: [Digits; MAX_SIZE],
}

impl Search<'_> {
    /// Fills the cells from `at` on, where those before it add up to `sum`. Returns whether there is a way.
    fn fill_from(&mut self, at: usize, sum: u8) -> bool {
        let circle = self.candidates[0];
        if at == self.candidates.len() {
            self.kept[0] |= circle & only(sum);
            return circle & only(sum) != 0;
        }
        let seen = bits(self.sight[at]).filter(|other| (1..at).contains(other));
        let free = seen.fold(self.candidates[at], |free, other| free & !self.chosen[other]);
        // Each later cell adds at least 1.
        let later = (self.candidates.len() - at - 1) as u8;
        let highest = (Digits::BITS - circle.leading_zeros()) as u8;
        let mut is_possible = false;
        for digit in digits_in(free).take_while(|digit| sum + digit + later <= highest) {
            self.chosen[at] = only(digit);
            if self.fill_from(at + 1, sum + digit) {
                self.kept[at] |= only(digit);
                is_possible = true;
            }
        }
        is_possible
    }
}
