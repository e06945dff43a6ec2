//! The cages of a killer Sudoku, whose digits differ and add up to a sum.

use super::rule::{Form, Rule, Sight, Words};
use crate::base::language::key;
use crate::families::sudoku_shared::digits::Digits;
use crate::families::sudoku_shared::figures::{corner, outlines, patch};
use crate::families::sudoku_shared::places::Place;
use crate::families::sudoku_shared::sums::Combinations;
use crate::puzzle::drawing::{Color, Shape, Stroke};

const DASHED: Stroke = Stroke { color: Color::INK, width: 0.02 };
const DASH: f32 = 0.062;
/// How far the outline lies inside the cells.
const INSET: f32 = 0.11;
/// At this size, a sum has the 16 pt that large print needs on letter paper.
const SUM_SIZE: f32 = 0.28;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct CageRule {
    pub sum: u32,
}

impl Rule for CageRule {
    fn form(&self) -> Form {
        Form::Cage
    }

    fn holds(&self, digits: &[u8], _size: usize) -> bool {
        digits.iter().map(|&digit| u32::from(digit)).sum::<u32>() == self.sum
            && (0..digits.len()).all(|at| !digits[..at].contains(&digits[at]))
    }

    fn narrow(&self, candidates: &mut [Digits], _sight: Sight, size: usize) {
        Combinations::of(size).narrow(self.sum.cast_signed(), candidates);
    }

    fn has_different_digits(&self) -> bool {
        true
    }

    /// A player sees only that the digits are too high already, or fill the cage and are too low. Telling more would
    /// give its combinations away.
    fn is_broken(&self, digits: &[u8], _size: usize) -> bool {
        let sum: u32 = digits.iter().map(|&digit| u32::from(digit)).sum();
        let empty = digits.iter().filter(|&&digit| digit == 0).count() as u32;
        // Each empty cell will add at least 1.
        sum + empty > self.sum || (empty == 0 && sum < self.sum)
    }

    fn draw(&self, places: &[Place], behind: Color) -> Vec<Shape> {
        let paths = outlines(&places.iter().copied().collect(), INSET);
        let mut shapes = Vec::from_iter(paths.into_iter().map(|points| Shape::Outline {
            points,
            stroke: DASHED,
            dash: DASH,
        }));
        // The sum stands on a patch that hides the corner of the outline.
        let text = self.sum.to_string();
        let (left, top) = corner(places[0]);
        let width = 0.6 * SUM_SIZE * text.len() as f32;
        let (x, y) = (left + 0.085 + width / 2.0, top + 0.2);
        shapes.push(patch((left + 0.05, top + 0.05), (width + 0.06, SUM_SIZE + 0.02), behind));
        shapes.push(Shape::Text {
            x,
            y,
            size: SUM_SIZE,
            max_width: width,
            text,
            color: Color::INK,
            bold: false,
        });
        shapes
    }

    fn words(&self) -> Words {
        Words {
            title: key!("sudoku.clue.cage.title"),
            name: key!("sudoku.clue.cage.name"),
            rule: key!("sudoku.clue.cage.rule"),
            premise: key!("sudoku.clue.cage.premise"),
            method: key!("sudoku.clue.cage.method"),
        }
    }
}
