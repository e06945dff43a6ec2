//! Operations on all houses of a vector at once. The sets in its halves never mix here.

use super::cells::Cells;
use super::{BAND, FIRST_ROW, GUARDS, ROWS, TRIADS};
use crate::base::vectors::Vector;

/// The first cell of each box.
const BOXES: u32 = TRIADS & FIRST_ROW;

/// Where at least one, and where at least two of three masks have a bit.
#[inline(always)]
fn tally<V: Vector>(a: V, b: V, c: V) -> (V, V) {
    (a | b | c, a & b | (a | b) & c)
}

/// Adds two counts, each given as where it is at least one, two and three.
#[inline(always)]
fn sum<V: Vector>(a: [V; 3], b: [V; 3]) -> [V; 3] {
    [a[0] | b[0], a[1] | b[1] | a[0] & b[0], a[2] | b[2] | a[0] & b[1] | a[1] & b[0]]
}

/// A vector whose halves are sets of cells.
pub(in crate::families::sudoku) trait Lanes: Vector {
    /// The set in the first half.
    #[inline(always)]
    fn cells(self) -> Cells {
        Cells::from_half(self.first_half())
    }

    /// The members that are the only one in their box.
    #[inline(always)]
    fn lone_in_box(self) -> Self {
        self & !self.crowded_boxes().whole_columns()
    }

    /// The members that are the only one in any of their houses.
    #[inline(always)]
    fn lone_in_house(self) -> Self {
        self & !(self.crowded_rows() & (self.crowded_boxes() & self.crowded_columns()).whole_columns())
    }

    /// The members that share a house with another.
    #[inline(always)]
    fn clashing(self) -> Self {
        self & (self.crowded_rows() | (self.crowded_boxes() | self.crowded_columns()).whole_columns())
    }

    /// All cells of the houses that hold a member.
    #[inline(always)]
    fn covered(self) -> Self {
        let (columns, _) = self.columns();
        (columns.whole_boxes() | columns.in_other_bands()).whole_columns() | self.whole_rows()
    }

    /// The members in houses that hold exactly two, for boxes, rows and columns.
    #[inline(always)]
    fn paired(self) -> [Self; 3] {
        let (one, two) = self.columns();
        let in_band = [one, two, self & self >> 10 & self >> 20];
        let in_box =
            sum(sum(in_band, [one >> 1, two >> 1, in_band[2] >> 1]), [one >> 2, two >> 2, in_band[2] >> 2]);
        let next = [one.rotate_three(), two.rotate_three(), in_band[2].rotate_three()];
        let last = [next[0].rotate_three(), next[1].rotate_three(), next[2].rotate_three()];
        let in_column = sum(sum(in_band, next), last);
        let (in_box, in_column) =
            ((in_box[1] & !in_box[2] & Self::splat(BOXES)).whole_triads(), in_column[1] & !in_column[2]);
        let rest = self.without_first_in_row();
        let in_row = rest.whole_rows() & !rest.crowded_rows();
        [self & in_box.whole_columns(), self & in_row, self & in_column.whole_columns()]
    }

    /// The members that are all that their box holds, in a row and in a column that holds more.
    #[inline(always)]
    fn pointing(self) -> [Self; 2] {
        let ([box_has_more, row_has_more], [box_is_wider, column_has_more]) = (self.beside(), self.above());
        [self & row_has_more & !box_has_more, self & column_has_more & !box_is_wider]
    }

    /// The members that are all that their row, and that their column holds, in a box that holds more.
    #[inline(always)]
    fn claiming(self) -> [Self; 2] {
        let ([box_has_more, row_has_more], [box_is_wider, column_has_more]) = (self.beside(), self.above());
        [self & box_has_more & !row_has_more, self & box_is_wider & !column_has_more]
    }

    /// The boxes with members in several rows, and the rows with members in several boxes.
    #[inline(always)]
    fn beside(self) -> [Self; 2] {
        let triads = (self | self >> 1 | self >> 2) & Self::splat(TRIADS);
        [triads.columns().1.whole_triads().whole_columns(), triads.crowded_rows()]
    }

    /// The boxes with members in several columns, and the columns with members in another band.
    #[inline(always)]
    fn above(self) -> [Self; 2] {
        let (columns, _) = self.columns();
        let wide = tally(columns, columns >> 1, columns >> 2).1 & Self::splat(BOXES);
        [wide.whole_triads().whole_columns(), columns.in_other_bands().whole_columns()]
    }

    /// The columns of each band with at least one and at least two members, as a first row.
    #[inline(always)]
    fn columns(self) -> (Self, Self) {
        let (one, two) = tally(self, self >> 10, self >> 20);
        (one.masked(FIRST_ROW), two.masked(FIRST_ROW))
    }

    #[inline(always)]
    fn crowded_boxes(self) -> Self {
        let (one, two) = self.columns();
        ((tally(one, one >> 1, one >> 2).1 | two | two >> 1 | two >> 2) & Self::splat(BOXES)).whole_triads()
    }

    /// Meaningful only for the columns in which the band has a member.
    #[inline(always)]
    fn crowded_columns(self) -> Self {
        let (one, two) = self.columns();
        two | one.in_other_bands()
    }

    #[inline(always)]
    fn crowded_rows(self) -> Self {
        self.without_first_in_row().whole_rows()
    }

    /// Subtracts 1 from each row, by adding all its bits. That carries into the guard bit unless the row
    /// was empty. It clears the row's first member, and leaves the later ones.
    #[inline(always)]
    fn decrement_rows(self) -> Self {
        self + Self::splat(BAND)
    }

    #[inline(always)]
    fn without_first_in_row(self) -> Self {
        self & self.decrement_rows()
    }

    /// All cells of the rows that hold a member. A guard bit less the row's first bit is the whole row.
    #[inline(always)]
    fn whole_rows(self) -> Self {
        let guards = self.decrement_rows().masked(GUARDS);
        guards - (guards >> 9)
    }

    /// All columns of the boxes that hold a member of a first row.
    #[inline(always)]
    fn whole_boxes(self) -> Self {
        (self | self >> 1 | self >> 2).masked(BOXES).whole_triads()
    }

    /// Turns the first cell of a triad into all three: 8 less 1 is `0b111`.
    #[inline(always)]
    fn whole_triads(self) -> Self {
        (self << 3) - self
    }

    /// Copies a first row into all rows.
    #[inline(always)]
    fn whole_columns(self) -> Self {
        self * Self::splat(ROWS)
    }

    /// The last cell of each triad that holds a member. Adding 3 to its first two carries into the third.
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
