//! Operations on all houses of a vector at once. Each half is a set of its own, and no operation here
//! mixes the halves.
//!
//! Rows are handled by addition. To find the rows that hold at least two members, add nine ones to each
//! row. This subtracts 1 from a row that is not empty, and carries into its guard bit:
//!
//! ```text
//!                          g  row
//! the row                  0  000 010 100
//! plus nine ones           1  000 010 011    the carry says that the row has a member
//! both joined by AND       0  000 010 000    the lowest member is gone
//! plus nine ones again     1  000 001 111    this carry says that it had a second member
//! guard - (guard >> 9)     0  111 111 111    the whole row, as a mask
//! ```
//!
//! Columns and boxes are handled by shifts. `x | x >> 10 | x >> 20` lays the three rows of a band over
//! each other, which leaves a *column mask* in the bits of the first row. Shifting that by one and by two
//! bits lays the columns of each box over each other.

use super::cells::CellSet;
use super::{BAND, FIRST_ROW, GUARDS, ROWS, TRIADS};
use crate::base::vectors::Vector;

/// The first cell of each box.
const BOXES: u32 = TRIADS & FIRST_ROW;

/// The bits that at least one of three masks has, and the bits that at least two have.
#[inline(always)]
fn tally<V: Vector>(a: V, b: V, c: V) -> (V, V) {
    (a | b | c, a & b | (a | b) & c)
}

/// Adds two counts for every bit. A count is three masks: where it is at least one, at least two and at
/// least three.
#[inline(always)]
fn sum<V: Vector>(a: [V; 3], b: [V; 3]) -> [V; 3] {
    [a[0] | b[0], a[1] | b[1] | a[0] & b[0], a[2] | b[2] | a[0] & b[1] | a[1] & b[0]]
}

/// A vector whose halves are sets of cells.
pub(in crate::families::sudoku) trait Lanes: Vector {
    /// The set in the first half.
    #[inline(always)]
    fn cells(self) -> CellSet {
        CellSet::from_half(self.first_half())
    }

    /// The members that are the only one in their box.
    #[inline(always)]
    fn lone_in_box(self) -> Self {
        self & !self.boxes_with_several().whole_columns()
    }

    /// The members that are the only one in any of their houses.
    #[inline(always)]
    fn lone_in_house(self) -> Self {
        self & !(self.rows_with_several()
            & (self.boxes_with_several() & self.columns_with_several()).whole_columns())
    }

    /// The members that share a house with another.
    #[inline(always)]
    fn clashing(self) -> Self {
        self & (self.rows_with_several()
            | (self.boxes_with_several() | self.columns_with_several()).whole_columns())
    }

    /// All cells of the houses that hold a member.
    #[inline(always)]
    fn covered(self) -> Self {
        let (columns, _) = self.columns();
        (columns.whole_boxes() | columns.in_other_bands()).whole_columns() | self.whole_rows()
    }

    /// The members whose house holds exactly two members. The three results are for boxes, rows and
    /// columns.
    #[inline(always)]
    fn paired(self) -> [Self; 3] {
        let (one, two) = self.columns();
        let in_band = [one, two, self & self >> 10 & self >> 20];
        // Adding the two columns on its right gives the count of a box at its first column.
        let second_column = [one >> 1, two >> 1, in_band[2] >> 1];
        let third_column = [one >> 2, two >> 2, in_band[2] >> 2];
        let box_count = sum(sum(in_band, second_column), third_column);
        // Adding the two other bands gives the count of a whole column.
        let next = [one.rotate_three(), two.rotate_three(), in_band[2].rotate_three()];
        let last = [next[0].rotate_three(), next[1].rotate_three(), next[2].rotate_three()];
        let column_count = sum(sum(in_band, next), last);
        let in_box = (box_count[1] & !box_count[2] & Self::splat(BOXES)).whole_triads();
        let in_column = column_count[1] & !column_count[2];
        let rest = self.without_first_in_row();
        let in_row = rest.whole_rows() & !rest.rows_with_several();
        [self & in_box.whole_columns(), self & in_row, self & in_column.whole_columns()]
    }

    /// The members of a box whose members all lie in one line, if that line has members outside the box
    /// too. The two results are for rows and for columns.
    #[inline(always)]
    fn pointing(self) -> [Self; 2] {
        let [box_has_more, row_has_more] = self.beside();
        let [box_is_wider, column_has_more] = self.above();
        [self & row_has_more & !box_has_more, self & column_has_more & !box_is_wider]
    }

    /// The members of a line whose members all lie in one box, if that box has members outside the line
    /// too. The two results are for rows and for columns.
    #[inline(always)]
    fn claiming(self) -> [Self; 2] {
        let [box_has_more, row_has_more] = self.beside();
        let [box_is_wider, column_has_more] = self.above();
        [self & box_has_more & !row_has_more, self & box_is_wider & !column_has_more]
    }

    /// All cells of the boxes that have members in several rows, and all cells of the rows that have
    /// members in several boxes.
    #[inline(always)]
    fn beside(self) -> [Self; 2] {
        let triads = (self | self >> 1 | self >> 2) & Self::splat(TRIADS);
        [triads.columns().1.whole_triads().whole_columns(), triads.rows_with_several()]
    }

    /// All cells of the boxes that have members in several columns, and all cells of the columns that have
    /// members in another band.
    #[inline(always)]
    fn above(self) -> [Self; 2] {
        let (columns, _) = self.columns();
        let wide = tally(columns, columns >> 1, columns >> 2).1 & Self::splat(BOXES);
        [wide.whole_triads().whole_columns(), columns.in_other_bands().whole_columns()]
    }

    /// Two column masks for each band: the columns with at least one member, and those with at least two.
    #[inline(always)]
    fn columns(self) -> (Self, Self) {
        let (one, two) = tally(self, self >> 10, self >> 20);
        (one.masked(FIRST_ROW), two.masked(FIRST_ROW))
    }

    /// A column mask of the boxes that hold at least two members.
    #[inline(always)]
    fn boxes_with_several(self) -> Self {
        let (one, two) = self.columns();
        ((tally(one, one >> 1, one >> 2).1 | two | two >> 1 | two >> 2) & Self::splat(BOXES)).whole_triads()
    }

    /// A column mask of the columns that hold at least two members. It is right only for the columns in
    /// which the band itself has a member.
    #[inline(always)]
    fn columns_with_several(self) -> Self {
        let (one, two) = self.columns();
        two | one.in_other_bands()
    }

    /// All cells of the rows that hold at least two members.
    #[inline(always)]
    fn rows_with_several(self) -> Self {
        self.without_first_in_row().whole_rows()
    }

    /// Subtracts 1 from each row, as the example at the top of this file shows. The guard bit of a row
    /// ends up set unless the row was empty.
    #[inline(always)]
    fn decrement_rows(self) -> Self {
        debug_assert!(self.masked(GUARDS).is_zero(), "a guard bit would carry into the next row");
        self + Self::splat(BAND)
    }

    #[inline(always)]
    fn without_first_in_row(self) -> Self {
        self & self.decrement_rows()
    }

    /// All cells of the rows that hold a member.
    #[inline(always)]
    fn whole_rows(self) -> Self {
        let guards = self.decrement_rows().masked(GUARDS);
        guards - (guards >> 9)
    }

    /// Widens a column mask to all columns of the boxes that it touches.
    #[inline(always)]
    fn whole_boxes(self) -> Self {
        (self | self >> 1 | self >> 2).masked(BOXES).whole_triads()
    }

    /// Widens the first cell of each triad to all three cells, since `0b1000 - 0b1` is `0b111`.
    #[inline(always)]
    fn whole_triads(self) -> Self {
        debug_assert!(self.masked(!TRIADS).is_zero(), "only the first cells of triads may be set");
        (self << 3) - self
    }

    /// Copies a column mask into all three rows.
    #[inline(always)]
    fn whole_columns(self) -> Self {
        debug_assert!(self.masked(!FIRST_ROW).is_zero(), "a column mask lies in the first row");
        self * Self::splat(ROWS)
    }

    /// The last cell of each triad that holds a member. Adding `0b11` to the first two cells of a triad
    /// carries into the third unless both are empty.
    #[inline(always)]
    fn used_triads(self) -> Self {
        ((self.masked(3 * TRIADS) + Self::splat(3 * TRIADS)) | self).masked(4 * TRIADS)
    }

    /// For each band, the union of the other two.
    #[inline(always)]
    fn in_other_bands(self) -> Self {
        (self | self.rotate_three()).rotate_three()
    }
}

impl<V: Vector> Lanes for V {}
