//! What each kind of clue has to say about itself.

use crate::base::language::Key;
use crate::families::sudoku_shared::digits::{Digits, MAX_SIZE, all_digits, only};
use crate::families::sudoku_shared::places::Place;
use crate::puzzle::drawing::{Color, Shape};

/// How a clue lies in the grid, which is also how a generator places it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// It holds everywhere, and has no cells of its own.
    Grid,
    /// It lies between two cells that share an edge.
    Dot,
    /// Each cell touches the next at an edge or a corner. A generator makes lines of `usual` lengths.
    Line { usual: [usize; 2] },
    /// Its cells are connected by their edges.
    Cage,
}

/// For each cell of a clue, a bit for each of its other cells that cannot hold the same digit.
pub(crate) type Sight<'a> = &'a [u16];

/// The entries of a clue in the catalogues.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Words {
    /// What players call it.
    pub title: Key,
    /// One such clue, by its place.
    pub name: Key,
    /// The sentence for a sheet.
    pub rule: Key,
    /// What one such clue demands, as the start of a reason.
    pub premise: Key,
    /// How to work with it.
    pub method: Key,
}

/// A kind of clue. Digits and candidates come in the order of the clue's cells, and `size` is that of the grid.
pub(crate) trait Rule: Sync {
    fn form(&self) -> Form;

    /// Whether the digits of all its cells keep it. This shares no code with [`narrow`](Self::narrow), so that a
    /// checker does not depend on a solver.
    fn holds(&self, digits: &[u8], size: usize) -> bool;

    /// Removes candidates that cannot keep it. It may miss some, unless each cell has just one.
    fn narrow(&self, candidates: &mut [Digits], sight: Sight, size: usize);

    /// `behind` is the colour of its first cell.
    fn draw(&self, places: &[Place], behind: Color) -> Vec<Shape>;

    fn words(&self) -> Words;

    /// Whether no digit may stand twice in it.
    fn has_different_digits(&self) -> bool {
        false
    }

    /// The steps, in rows and columns, that never lead from a digit to the same digit.
    fn moves(&self) -> &'static [(isize, isize)] {
        &[]
    }

    /// Whether a line that starts with these digits could go on to keep it.
    fn may_grow(&self, digits: &[u8], size: usize) -> bool {
        self.holds(digits, size)
    }

    /// Whether the digits so far already rule out that it is kept. An empty cell has the digit 0.
    fn is_broken(&self, digits: &[u8], size: usize) -> bool {
        let options = |&digit: &u8| if digit == 0 { all_digits(size) } else { only(digit) };
        let mut candidates = Vec::from_iter(digits.iter().map(options));
        self.narrow(&mut candidates, &[0; MAX_SIZE][..digits.len()], size);
        candidates.contains(&0)
    }
}

/// Narrows a line on which each digit limits only its two neighbours. `after` and `before` give the digits that can
/// follow one of some candidates, and that can precede one.
pub(super) fn narrow_along(
    candidates: &mut [Digits],
    after: impl Fn(Digits) -> Digits,
    before: impl Fn(Digits) -> Digits,
) {
    for at in 1..candidates.len() {
        candidates[at] &= after(candidates[at - 1]);
    }
    for at in (1..candidates.len()).rev() {
        candidates[at - 1] &= before(candidates[at]);
    }
}
