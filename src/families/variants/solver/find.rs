//! One step as the solver records it.

use super::Technique;
use super::geometry::{HouseIndex, Houses};
use crate::families::sudoku_shared::digits::{Digits, digits_in, only};
use crate::families::variants::cells::{Cell, Cells};

/// What a step rests on, and what follows from it. A step fills in only the fields that it needs.
#[derive(Debug, Clone, Default)]
pub(in crate::families::variants) struct FoundStep {
    pub technique: Technique,
    /// The houses in which the pattern lies.
    pub houses: Houses,
    /// The houses to which `houses` confine the digit. For the law of leftovers, these are the pieces.
    pub covers: Houses,
    /// The house in which a direct intersection leaves one place.
    pub target: Houses,
    /// The index of a cage, or the number of cages plus the index of a constraint.
    pub clue: Option<usize>,
    /// The digits that each cell of the constraint could hold before the step.
    pub options: Vec<Digits>,
    /// The cells of the pattern.
    pub cells: Cells,
    /// For the law of leftovers, the cells of the pieces that lie outside the lines.
    pub outside: Cells,
    pub digits: Digits,
    /// The candidates of `cells` that are among `digits`. [`Solver::record`](super::Solver::record) adds
    /// them to any that the step has listed.
    pub candidates: Vec<(Cell, u8)>,
    /// What `cells` add up to, or 0 if the step is not about a sum.
    pub sum: i32,
    /// The sets of digits with which `cells` can reach the sum.
    pub combinations: Vec<Digits>,
    /// The digits of other such sets that none of the cells can hold.
    pub absent: Digits,
    /// For a wing, the links from its pivot to its pincers, and the digit that one of its cells must hold.
    pub links: Vec<[(Cell, u8); 2]>,
    pub key: Option<u8>,
    pub chain: Option<FoundChain>,
    /// The step needs these digits to be ruled out in these cells. So it depends on any earlier step that
    /// struck one of them there.
    pub rests_on: (Cells, Digits),
    pub placed: Option<(Cell, u8)>,
    pub eliminations: Vec<(Cell, u8)>,
}

/// A candidate that is supposed, and how that leads to a contradiction.
#[derive(Debug, Clone)]
pub(in crate::families::variants) struct FoundChain {
    pub supposed: (Cell, u8),
    pub inferences: Vec<FoundInference>,
}

/// Some candidates that are false in a chain. They leave `on` as the only one of their cell or `house`, or else none.
/// With a `clue`, they are what that rules out.
#[derive(Debug, Clone, Default)]
pub(in crate::families::variants) struct FoundInference {
    pub off: Vec<(Cell, u8)>,
    pub on: Option<(Cell, u8)>,
    pub house: Option<HouseIndex>,
    pub clue: Option<usize>,
}

/// Each of the `options` of each cell.
pub(super) fn candidates_in(cells: &[Cell], options: &[Digits]) -> Vec<(Cell, u8)> {
    cells
        .iter()
        .zip(options)
        .flat_map(|(&cell, &digits)| digits_in(digits).map(move |digit| (cell, digit)))
        .collect()
}

/// Shortens a list of steps to its first placement, and the earlier steps on which that depends. It is
/// empty if no step places a digit.
pub(super) fn to_first_placement(mut walk: Vec<FoundStep>) -> Vec<FoundStep> {
    walk.truncate(walk.iter().position(|find| find.placed.is_some()).map_or(0, |at| at + 1));
    let mut kept: Vec<FoundStep> = Vec::new();
    for find in walk.into_iter().rev() {
        let matters = |&(cell, digit): &(Cell, u8)| {
            kept.iter().any(|later| later.rests_on.0.contains(cell) && later.rests_on.1 & only(digit) != 0)
        };
        if kept.is_empty() || find.eliminations.iter().any(matters) {
            kept.push(find);
        }
    }
    kept.reverse();
    kept
}
