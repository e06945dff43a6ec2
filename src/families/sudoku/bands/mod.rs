//! The bit layout of a 9×9 grid, which the search and the strategies share.
//!
//! A *band* is three rows that share their boxes, and a *triad* is the three cells in which a row meets a
//! box. One lane of 32 bits holds the cells of one band. Above each row lies a *guard bit* `g`. It catches
//! the carry of an addition, so that one addition can work on all three rows.
//!
//! ```text
//! bit   29          20   19          10   9            0
//!       g ccc bbb aaa    g ccc bbb aaa    g ccc bbb aaa      a, b, c: the band's boxes
//!       third row        second row       first row
//! ```
//!
//! For example, if the 5 can stand in r1c1, r1c2, r2c5 and r3c9, its lane for the top band is:
//!
//! ```text
//!       0 100 000 000    0 000 010 000    0 000 000 011      bits 28, 14, 1 and 0
//! ```
//!
//! Three such lanes and an empty one make a [`CellSet`], which fills one half of a vector. [`Planes`] has
//! one such set for each digit, and takes nine vectors of 128 bits or five of 256 bits. [`Lanes`] has the
//! operations that work on all houses of a vector at once.
//!
//! ```text
//! lane   0    1    2    3      4    5    6    7
//! band   top  mid  low  -      top  mid  low  -
//!        one digit             the next digit, in a vector of two halves
//! ```
//!
//! A 4×4 or 6×6 grid uses the same layout, with each of its boxes in the top left corner of a 3×3 box. The
//! unused cells never have candidates, so the strategies do not need to know the shape.

mod cells;
mod lanes;
mod planes;
mod set_operations;
mod small_set;
#[cfg(test)]
mod tests;

pub(super) use self::cells::{CELL_IDS, CellId, CellSet, HouseId};
pub(super) use self::lanes::Lanes;
pub(super) use self::planes::{PlaneVectors, Planes, at_least, per_vector, union, vector_count};
pub(super) use self::small_set::SmallSet;

/// The first cell of each row. Multiplying by it copies the first row into the others.
pub(super) const ROWS: u32 = 1 | 1 << 10 | 1 << 20;
/// All cells of a band's first row. A set of columns is stored in these bits.
pub(super) const FIRST_ROW: u32 = 0x1ff;
/// The first cell of each triad.
pub(super) const TRIADS: u32 = 0o111 * ROWS;
/// All cells of a band.
const BAND: u32 = FIRST_ROW * ROWS;
/// The guard bit of each row.
const GUARDS: u32 = ROWS << 9;
