//! The candidates of a 9×9 grid during the search, and all that follows from them without a guess.
//!
//! One round of [`SearchBoard::propagate`] applies every rule to all digits at once, and has no branch. That
//! takes more arithmetic than following up single changes, but it never waits for a mispredicted jump.
//!
//! The main rule looks at one digit in one band. The digit stands once in each of the three rows and once
//! in each of the three boxes, so it pairs every row with a box of its own. A triad that is part of no
//! such pairing loses the digit. With `x` for a triad that still has the digit as a candidate:
//!
//! ```text
//!          box a b c            box a b c
//! row 1        x . .                x . .     Row 1 can only take box a,
//! row 2        x x x     gives      . x x     so rows 2 and 3 must take b and c.
//! row 3        x x x                . x x
//! ```
//!
//! This one rule does the work of both pointing and claiming. The same rule pairs the three columns of a
//! stack with the three bands. Below, the two are called the *pairing rules*.

use crate::base::vectors::Vector;
use crate::families::sudoku::Shape;
use crate::families::sudoku::bands::{
    CellSet, FIRST_ROW, Lanes, PlaneVectors, Planes, ROWS, TRIADS, at_least, per_vector, union, vector_count,
};

const GRID: CellSet = CellSet::of(Shape::Nine);
const EVERYTHING: Planes = Planes::filled(9, GRID);

/// For each digit, the cells that may hold it. A filled cell is a cell with one candidate.
#[derive(Clone, Copy)]
pub(super) struct SearchBoard<V>(pub PlaneVectors<V>);

impl<V: Vector> SearchBoard<V> {
    /// A board with the digits of `planes`, on which the `empty` cells have all nine candidates.
    #[inline(always)]
    pub(super) fn new(planes: &PlaneVectors<V>, empty: V) -> Self {
        Self(per_vector!(V, i => planes[i] | empty & EVERYTHING.vector(i)))
    }

    /// Applies singles and locked candidates until nothing changes. Returns the cells that still
    /// have several candidates, or `None` at a contradiction.
    #[inline(always)]
    pub(super) fn propagate(&mut self) -> Option<V> {
        let grid = GRID.repeated::<V>();
        let [_, mut open] = at_least(&self.0);
        let mut checksum = self.checksum();
        loop {
            // The vectors are named one by one, so that the compiler keeps them in registers.
            let [a, b, c, d, e, f, g, h, i] = self.0;
            let [a, b, c] = narrow([a, b, c], open);
            let [d, e, f] = narrow([d, e, f], open);
            let [g, h, i] = narrow([g, h, i], open);
            self.0 = [a, b, c, d, e, f, g, h, i];
            let lacking = self.bands_lacking_a_digit();
            let claimed = self.place_hidden_singles();
            let filled;
            [filled, open] = at_least(&self.0);
            // There is a contradiction if a band lacks a digit, or a cell has no candidate, or a cell is
            // still open after it got a hidden single, which means that it got two.
            if !((lacking | !filled) & grid | claimed & open).is_zero() {
                return None;
            }
            let before = std::mem::replace(&mut checksum, self.checksum());
            if (before ^ checksum).is_zero() {
                return Some(open);
            }
        }
    }

    /// The two sides of a guess: the board with `digit` placed in `cell`, and the board without that
    /// candidate.
    #[inline(always)]
    pub(super) fn split(&self, cell: V, digit: usize) -> (Self, Self) {
        let digit = V::splat(digit as u32);
        let candidate = per_vector!(V, i => (Planes::NUMBERS.vector::<V>(i) ^ digit).where_zero() & cell);
        (
            Self(per_vector!(V, i => self.0[i] & !cell | candidate[i])),
            Self(per_vector!(V, i => self.0[i] & !candidate[i])),
        )
    }

    /// A sum that changes whenever candidates are removed, which is cheaper than comparing nine vectors.
    ///
    /// It could only stay the same if the nine lanes, each below 2²⁹, lost exactly 2³² between them. For
    /// that, eight digits would have to lose a whole row. That is a contradiction, and has ended the round
    /// before the sums are compared.
    #[inline(always)]
    fn checksum(&self) -> V {
        let [a, b, c, d, e, f, g, h, i] = self.0;
        a + b + c + d + e + f + g + h + i
    }

    /// Places each digit that has only one cell left in a row, and returns those cells. Looking at rows is
    /// enough: after the pairing rules, a hidden single in a box or column is also one in its row.
    #[inline(always)]
    fn place_hidden_singles(&mut self) -> V {
        let singles = per_vector!(V, i => self.0[i] & !self.0[i].rows_with_several());
        let claimed = union(&singles);
        self.0 = per_vector!(V, i => self.0[i] & !claimed | singles[i]);
        claimed
    }

    /// All ones in the lanes of the bands in which some digit has no cell. The pairing rules empty a
    /// digit's whole lane if it has no pairing left.
    #[inline(always)]
    fn bands_lacking_a_digit(&self) -> V {
        let last = vector_count::<V>() - 1;
        // The padding plane is always empty, so it is filled here to keep it from counting.
        let mut least = self.0[last] | !Planes::filled(9, CellSet::ALL).vector::<V>(last);
        for &cells in &self.0[..last] {
            least = least.min(cells);
        }
        least.where_zero()
    }
}

/// Applies the rules that concern only one digit. It takes three vectors at a time, because the pairing
/// rules need only a third of a lane's bits and can so serve three vectors in one pass.
#[inline(always)]
fn narrow<V: Vector>([a, b, c]: [V; 3], open: V) -> [V; 3] {
    lock_in_stacks(lock_in_bands([
        place_naked_singles(a, open),
        place_naked_singles(b, open),
        place_naked_singles(c, open),
    ]))
}

/// Removes the digit of each naked single from the rest of its row. The pairing rules then remove it from
/// the box and the column. If a row has two naked singles of one digit, only the first is kept. That
/// leaves the second cell without candidates, so the contradiction is noticed.
#[inline(always)]
fn place_naked_singles<V: Vector>(cells: V, open: V) -> V {
    let singles = cells & !open;
    let first_in_row = singles & !singles.decrement_rows();
    let rest_of_rows = singles.whole_rows() ^ first_in_row;
    cells & !rest_of_rows
}

/// The pairing rule for the rows and boxes of each band. It needs one bit per triad, so the three vectors
/// are packed into one, each in another of a triad's three bits.
#[inline(always)]
fn lock_in_bands<V: Vector>([a, b, c]: [V; 3]) -> [V; 3] {
    let kept = pair_rows_with_boxes(a.used_triads() >> 2 | b.used_triads() >> 1 | c.used_triads());
    [
        a & kept.masked(TRIADS).whole_triads(),
        b & (kept >> 1).masked(TRIADS).whole_triads(),
        c & (kept >> 2).masked(TRIADS).whole_triads(),
    ]
}

/// The pairing rule for the bands and columns of each stack. It needs one bit per column, so the three
/// vectors are packed into one, each in another of a lane's three rows.
#[inline(always)]
fn lock_in_stacks<V: Vector>([a, b, c]: [V; 3]) -> [V; 3] {
    let kept = pair_bands_with_columns(a.columns().0 | b.columns().0 << 10 | c.columns().0 << 20);
    [
        a & kept.masked(FIRST_ROW).whole_columns(),
        b & (kept >> 10).masked(FIRST_ROW).whole_columns(),
        c & (kept >> 20).whole_columns(),
    ]
}

/// The triads for which the other two rows can take the other two boxes. In `next` and `last`, each triad
/// holds the bits of the box one and two further on. The result may have stray bits above the band.
#[inline(always)]
fn pair_rows_with_boxes<V: Vector>(triads: V) -> V {
    let next = (triads >> 3).masked(0o077 * ROWS) | (triads << 6).masked(0o700 * ROWS);
    let last = (triads >> 6).masked(0o007 * ROWS) | (triads << 3).masked(0o770 * ROWS);
    next_row(next & next_row(last) | last & next_row(next))
}

/// Gives each row the bits of the next one, and the third row those of the first.
#[inline(always)]
fn next_row<V: Vector>(cells: V) -> V {
    cells >> 10 | cells << 20
}

/// The columns for which the other two bands can take the other two columns of the stack.
#[inline(always)]
fn pair_bands_with_columns<V: Vector>(columns: V) -> V {
    let next = (columns >> 1).masked(3 * TRIADS) | (columns << 2).masked(4 * TRIADS);
    let last = (columns >> 2).masked(TRIADS) | (columns << 1).masked(6 * TRIADS);
    (next & last.rotate_three() | last & next.rotate_three()).rotate_three()
}
