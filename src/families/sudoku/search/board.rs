//! The candidates of a 9×9 grid, and all that follows from them without a guess.
//!
//! A round applies every rule to all digits at once and has no branch. That does more arithmetic
//! than following up single changes, but never waits for a mispredicted jump.

use crate::base::vectors::Vector;
use crate::families::sudoku::Shape;
use crate::families::sudoku::bands::{
    Cells, FIRST_ROW, Lanes, Planes, ROWS, Stack, TRIADS, at_least, per_vector, union, vector_count,
};

const GRID: Cells = Cells::of(Shape::Nine);
const EVERYTHING: Planes = Planes::filled(9, GRID);

/// For each digit the cells that may hold it.
#[derive(Clone, Copy)]
pub(super) struct Board<V>(pub Stack<V>);

impl<V: Vector> Board<V> {
    /// The digits of `planes`, except that the `empty` cells may hold anything.
    #[inline(always)]
    pub(super) fn new(planes: &Stack<V>, empty: V) -> Self {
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
            let [a, b, c, d, e, f, g, h, i] = self.0;
            let [a, b, c] = narrow([a, b, c], open);
            let [d, e, f] = narrow([d, e, f], open);
            let [g, h, i] = narrow([g, h, i], open);
            self.0 = [a, b, c, d, e, f, g, h, i];
            let lacking = self.bands_lacking_a_digit();
            let claimed = self.place_hidden_singles();
            let filled;
            [filled, open] = at_least(&self.0);
            // A cell that is claimed and still open is the hidden single of two digits.
            if !((lacking | !filled) & grid | claimed & open).is_zero() {
                return None;
            }
            let before = std::mem::replace(&mut checksum, self.checksum());
            if (before ^ checksum).is_zero() {
                return Some(open);
            }
        }
    }

    /// The board with `digit` in `cell`, and the board with it struck out there.
    #[inline(always)]
    pub(super) fn split(&self, cell: V, digit: usize) -> (Self, Self) {
        let digit = V::splat(digit as u32);
        let candidate = per_vector!(V, i => (Planes::NUMBERS.vector::<V>(i) ^ digit).where_zero() & cell);
        (
            Self(per_vector!(V, i => self.0[i] & !cell | candidate[i])),
            Self(per_vector!(V, i => self.0[i] & !candidate[i])),
        )
    }

    /// Changes with any candidate that goes, unless nine words below 2²⁹ lose 2³² between them. That would
    /// take a whole row of eight digits, which is a contradiction and has ended the round.
    #[inline(always)]
    fn checksum(&self) -> V {
        let [a, b, c, d, e, f, g, h, i] = self.0;
        a + b + c + d + e + f + g + h + i
    }

    /// Gives a cell to the digit that has no other place in its row, and returns those cells. After
    /// the two locks, a hidden single in a box or column is one in its row too.
    #[inline(always)]
    fn place_hidden_singles(&mut self) -> V {
        let singles = per_vector!(V, i => self.0[i] & !self.0[i].crowded_rows());
        let claimed = union(&singles);
        self.0 = per_vector!(V, i => self.0[i] & !claimed | singles[i]);
        claimed
    }

    /// Where no pairing is left, the locks have emptied the digit's whole lane.
    #[inline(always)]
    fn bands_lacking_a_digit(&self) -> V {
        let last = vector_count::<V>() - 1;
        let mut least = self.0[last] | !Planes::filled(9, Cells::ALL).vector::<V>(last);
        for &cells in &self.0[..last] {
            least = least.min(cells);
        }
        least.where_zero()
    }
}

/// The rules that concern one digit alone, for three vectors, which share the work of both locks.
#[inline(always)]
fn narrow<V: Vector>([a, b, c]: [V; 3], open: V) -> [V; 3] {
    lock_in_stacks(lock_in_bands([
        place_naked_singles(a, open),
        place_naked_singles(b, open),
        place_naked_singles(c, open),
    ]))
}

/// Clears the rest of a naked single's row; the two locks then clear its box and column. Of two in one
/// row only the first stays, which leaves a cell without candidates.
#[inline(always)]
fn place_naked_singles<V: Vector>(cells: V, open: V) -> V {
    let singles = cells & !open;
    cells & !(singles.whole_rows() ^ singles & !singles.decrement_rows())
}

/// In a band a digit pairs the three rows with the three boxes. This keeps the triads that some pairing
/// uses, which is pointing and claiming in one. Each vector gets one of a triad's three bits.
#[inline(always)]
fn lock_in_bands<V: Vector>([a, b, c]: [V; 3]) -> [V; 3] {
    let kept = pair_rows_with_boxes(a.used_triads() >> 2 | b.used_triads() >> 1 | c.used_triads());
    [
        a & kept.masked(TRIADS).whole_triads(),
        b & (kept >> 1).masked(TRIADS).whole_triads(),
        c & (kept >> 2).masked(TRIADS).whole_triads(),
    ]
}

/// The same for the bands and the columns of a stack. Here each vector gets one of the three rows.
#[inline(always)]
fn lock_in_stacks<V: Vector>([a, b, c]: [V; 3]) -> [V; 3] {
    let kept = pair_bands_with_columns(a.columns().0 | b.columns().0 << 10 | c.columns().0 << 20);
    [
        a & kept.masked(FIRST_ROW).whole_columns(),
        b & (kept >> 10).masked(FIRST_ROW).whole_columns(),
        c & (kept >> 20).whole_columns(),
    ]
}

/// The triads for which the other two rows can take the other two boxes. `next` and `last` have the
/// boxes turned by one and by two. Bits above the band are left dirty.
#[inline(always)]
fn pair_rows_with_boxes<V: Vector>(triads: V) -> V {
    let next = (triads >> 3).masked(0o077 * ROWS) | (triads << 6).masked(0o700 * ROWS);
    let last = (triads >> 6).masked(0o007 * ROWS) | (triads << 3).masked(0o770 * ROWS);
    next_row(next & next_row(last) | last & next_row(next))
}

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
