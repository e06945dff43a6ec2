//! One step as data, from which its reason is worded and its marks are drawn.

use super::Technique;
use super::geometry::Houses;
use crate::families::variants::cells::{Cell, Cells, Digits, only};

/// What a step rests on, and what follows from it. docs/variants.md says what each step fills in.
#[derive(Debug, Clone, Default)]
pub(in crate::families::variants) struct Find {
    pub technique: Technique,
    /// The houses in which the pattern lies.
    pub houses: Houses,
    /// The houses that cover it.
    pub covers: Houses,
    /// The house in which a direct intersection leaves one place.
    pub target: Houses,
    pub cage: Option<usize>,
    /// The cells of the pattern, and for the law of leftovers those that stick out.
    pub cells: Cells,
    pub outside: Cells,
    pub digits: Digits,
    /// What `cells` add up to, and the sets of digits with which they can.
    pub sum: i32,
    pub combinations: Vec<Digits>,
    /// The step holds only since some of these digits are ruled out in these cells.
    pub rests_on: (Cells, Digits),
    pub placed: Option<(Cell, u8)>,
    pub struck: Vec<(Cell, u8)>,
}

/// The first placement of a walk, after just those eliminations that it rests on.
pub(super) fn to_first_placement(mut walk: Vec<Find>) -> Vec<Find> {
    walk.truncate(walk.iter().position(|find| find.placed.is_some()).map_or(0, |at| at + 1));
    let mut kept: Vec<Find> = Vec::new();
    for find in walk.into_iter().rev() {
        let matters = |&(cell, digit): &(Cell, u8)| {
            kept.iter().any(|later| later.rests_on.0.contains(cell) && later.rests_on.1 & only(digit) != 0)
        };
        if kept.is_empty() || find.struck.iter().any(matters) {
            kept.push(find);
        }
    }
    kept.reverse();
    kept
}
