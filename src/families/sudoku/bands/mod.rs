//! The bit layout of a 9×9 grid, which the search and the strategies share.
//!
//! A lane of 32 bits holds one band, three rows, for one digit. Each row has a guard bit `g` above it,
//! which catches a carry, so that one addition works on all three rows. A *triad* is where a row meets
//! a box.
//!
//! ```text
//! bit   29          20   19          10   9            0
//!       g ccc bbb aaa    g ccc bbb aaa    g ccc bbb aaa      a, b, c: the band's boxes
//!       third row        second row       first row
//! ```
//!
//! Three such lanes and an empty one are a set of [`Cells`], and fill one half of a vector. [`Planes`]
//! are a set for each digit, so nine vectors of 128 bits hold them, or five of 256. [`Lanes`] has the
//! operations on all houses of a vector at once.
//!
//! ```text
//! lane   0    1    2    3      4    5    6    7
//! band   top  mid  low  -      top  mid  low  -
//!        one digit             the next, in a vector of two halves
//! ```
//!
//! A 4×4 or 6×6 grid lies in the same layout with each box in the corner of a 3×3 box. The cells left
//! over never have candidates, so the strategies need not know the shape.

mod cells;
mod lanes;
mod planes;
#[cfg(test)]
mod tests;

pub(super) use self::cells::{Cells, Nine, SPOTS, Spot, Unit};
pub(super) use self::lanes::Lanes;
pub(super) use self::planes::{Planes, Stack, at_least, per_vector, union, vector_count};

/// The first cell of each row. Multiplying by it copies the first row into the others.
pub(super) const ROWS: u32 = 1 | 1 << 10 | 1 << 20;
pub(super) const FIRST_ROW: u32 = 0x1ff;
/// The first cell of each triad.
pub(super) const TRIADS: u32 = 0o111 * ROWS;
const BAND: u32 = FIRST_ROW * ROWS;
const GUARDS: u32 = ROWS << 9;
