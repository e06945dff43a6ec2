//! Two bitboards side by side, with operations that treat all houses at once.
//!
//! Plain array code that the compiler turns into vector instructions. Everything is inlined so that
//! [`tuned`](crate::base::cpu::tuned) can compile it for AVX2, where a value is one register.

use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use super::cells::Cells;

/// Two sets in the layout of [`Cells`]: three bands and an empty lane each.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Lanes(pub [u32; 8]);

const ROW_STARTS: u32 = 1 | 1 << 10 | 1 << 20;
const FIRST_ROW: Lanes = Lanes([0x1ff; 8]);
const ALL_ROWS: Lanes = Lanes([0x1ff * ROW_STARTS; 8]);
const SPARE_BITS: Lanes = Lanes([0x200 * ROW_STARTS; 8]);
const BOX_STARTS: Lanes = Lanes([0b001_001_001; 8]);
const SEGMENT_STARTS: Lanes = Lanes([0b001_001_001 * ROW_STARTS; 8]);

/// Where at least one, and where at least two of three masks have a bit.
#[inline(always)]
fn tally(a: Lanes, b: Lanes, c: Lanes) -> (Lanes, Lanes) {
    (a | b | c, a & b | (a | b) & c)
}

/// Adds two counts, each given as where it is at least one, two and three.
#[inline(always)]
fn sum(a: [Lanes; 3], b: [Lanes; 3]) -> [Lanes; 3] {
    [a[0] | b[0], a[1] | b[1] | a[0] & b[0], a[2] | b[2] | a[0] & b[1] | a[1] & b[0]]
}

impl Lanes {
    #[inline(always)]
    pub fn twice(cells: Cells) -> Self {
        Self(from_fn(|lane| (cells.0 >> (lane % 4 * 32)) as u32))
    }

    /// The first or the second set.
    #[inline(always)]
    pub fn half(self, which: usize) -> Cells {
        let lanes = &self.0[which % 2 * 4..];
        let pair = |low: usize| u128::from(u64::from(lanes[low]) | u64::from(lanes[low + 1]) << 32);
        Cells(pair(0) | pair(2) << 64)
    }

    #[inline(always)]
    pub fn swapped(self) -> Self {
        self.exchanged(4)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, lane| any | lane) == 0
    }

    /// The members that are the only one in their box.
    #[inline(always)]
    pub fn lone_in_box(self) -> Self {
        self & !self.crowded_boxes().in_each_row()
    }

    /// The members that are the only one in any of their houses.
    #[inline(always)]
    pub fn lone_in_house(self) -> Self {
        self & !(self.crowded_rows() & (self.crowded_boxes() & self.crowded_columns()).in_each_row())
    }

    /// The members that share a house with another.
    #[inline(always)]
    pub fn clashing(self) -> Self {
        self & (self.crowded_rows() | (self.crowded_boxes() | self.crowded_columns()).in_each_row())
    }

    /// All cells of the houses that hold a member.
    #[inline(always)]
    pub fn covered(self) -> Self {
        let (columns, _) = self.columns();
        (columns.whole_boxes() | columns.in_other_bands()).in_each_row() | self.whole_rows()
    }

    /// The members in houses that hold exactly two, for boxes, rows and columns.
    #[inline(always)]
    pub fn paired(self) -> [Self; 3] {
        let (one, two) = self.columns();
        let in_band = [one, two, self & self >> 10 & self >> 20];
        let in_box =
            sum(sum(in_band, [one >> 1, two >> 1, in_band[2] >> 1]), [one >> 2, two >> 2, in_band[2] >> 2]);
        let in_two_bands = sum(in_band, [one.exchanged(1), two.exchanged(1), in_band[2].exchanged(1)]);
        let [one, two, three] = in_two_bands;
        let in_column = sum(in_two_bands, [one.exchanged(2), two.exchanged(2), three.exchanged(2)]);
        let (in_box, in_column) =
            ((in_box[1] & !in_box[2] & BOX_STARTS).widened(), in_column[1] & !in_column[2]);
        let rest = self.without_first_in_row();
        let in_row = rest.whole_rows() & !rest.crowded_rows();
        [self & in_box.in_each_row(), self & in_row, self & in_column.in_each_row()]
    }

    /// The members that are all that their box holds, in a row and in a column that holds more.
    #[inline(always)]
    pub fn pointing(self) -> [Self; 2] {
        let ([box_has_more, row_has_more], [box_is_wider, column_has_more]) = (self.beside(), self.above());
        [self & row_has_more & !box_has_more, self & column_has_more & !box_is_wider]
    }

    /// The members that are all that their row, and that their column holds, in a box that holds more.
    #[inline(always)]
    pub fn claiming(self) -> [Self; 2] {
        let ([box_has_more, row_has_more], [box_is_wider, column_has_more]) = (self.beside(), self.above());
        [self & box_has_more & !row_has_more, self & box_is_wider & !column_has_more]
    }

    /// The boxes with members in several rows, and the rows with members in several boxes.
    #[inline(always)]
    fn beside(self) -> [Self; 2] {
        let segments = (self | self >> 1 | self >> 2) & SEGMENT_STARTS;
        [segments.columns().1.widened().in_each_row(), segments.crowded_rows()]
    }

    /// The boxes with members in several columns, and the columns with members in another band.
    #[inline(always)]
    fn above(self) -> [Self; 2] {
        let (columns, _) = self.columns();
        let wide = tally(columns, columns >> 1, columns >> 2).1 & BOX_STARTS;
        [wide.widened().in_each_row(), columns.in_other_bands().in_each_row()]
    }

    /// The columns of each band with at least one and at least two members, as a first row.
    #[inline(always)]
    fn columns(self) -> (Self, Self) {
        let (one, two) = tally(self, self >> 10, self >> 20);
        (one & FIRST_ROW, two & FIRST_ROW)
    }

    #[inline(always)]
    fn crowded_boxes(self) -> Self {
        let (one, two) = self.columns();
        ((tally(one, one >> 1, one >> 2).1 | two | two >> 1 | two >> 2) & BOX_STARTS).widened()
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

    #[inline(always)]
    fn without_first_in_row(self) -> Self {
        self & ((self | SPARE_BITS) - Self([ROW_STARTS; 8]))
    }

    #[inline(always)]
    fn whole_rows(self) -> Self {
        let carries = (self + ALL_ROWS) & SPARE_BITS;
        carries - (carries >> 9)
    }

    #[inline(always)]
    fn whole_boxes(self) -> Self {
        ((self | self >> 1 | self >> 2) & BOX_STARTS).widened()
    }

    /// Turns the first column of a box into all three.
    #[inline(always)]
    fn widened(self) -> Self {
        (self << 3) - self
    }

    #[inline(always)]
    fn in_each_row(self) -> Self {
        self | self << 10 | self << 20
    }

    /// Swaps the lanes whose numbers differ in just these bits.
    #[inline(always)]
    fn exchanged(self, bits: usize) -> Self {
        Self(from_fn(|lane| self.0[lane ^ bits]))
    }

    /// Also fills the empty lanes, so the result serves only as a mask.
    #[inline(always)]
    fn in_other_bands(self) -> Self {
        let neighbour = self.exchanged(1);
        neighbour | (self | neighbour).exchanged(2)
    }
}

macro_rules! lane_wise {
    ($($operator:ident $method:ident($other:ident: $operand:ty) |$own:ident, $lane:pat_param| $result:expr;)*) => {$(
        impl $operator<$operand> for Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(mut self, $other: $operand) -> Self {
                for ($lane, value) in self.0.iter_mut().enumerate() {
                    let $own = *value;
                    *value = $result;
                }
                self
            }
        }
    )*};
}

lane_wise! {
    BitAnd bitand(other: Lanes) |own, lane| own & other.0[lane];
    BitOr bitor(other: Lanes) |own, lane| own | other.0[lane];
    BitXor bitxor(other: Lanes) |own, lane| own ^ other.0[lane];
    Add add(other: Lanes) |own, lane| own.wrapping_add(other.0[lane]);
    Sub sub(other: Lanes) |own, lane| own.wrapping_sub(other.0[lane]);
    Shl shl(bits: u32) |own, _| own << bits;
    Shr shr(bits: u32) |own, _| own >> bits;
}

impl Not for Lanes {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(|lane| !lane))
    }
}
