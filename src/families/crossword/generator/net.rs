//! A net of equations on the lattice, as two bit sets.
//!
//! For each direction, one set has the points that a sign joins to the next point. This net has an equation
//! across its top row, and one down from the middle of that:
//!
//! ```text
//! a + b = c      joins across: a, b
//!     x          joins down:   b, d
//!     d          crossings:    b
//!     =
//!     e
//! ```
//!
//! On the lattice, equations cannot touch side by side, and can cross only at numbers. The one thing left to
//! prevent is that two equations of one line share a point, which would read as `3 + 4 = 7 + 2 = 9`.

use super::points::Points;

pub(super) const ACROSS: usize = 0;
pub(super) const DOWN: usize = 1;

/// Where one equation lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Span {
    /// [`ACROSS`] or [`DOWN`].
    pub direction: usize,
    pub start: u32,
    /// How many numbers it has, including the result.
    pub len: u32,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Net<const WORDS: usize> {
    /// For each direction, the points that a sign joins to the next point.
    joins: [Points<WORDS>; 2],
    /// How many equations run in each direction.
    pub counts: [u32; 2],
    /// How many equations have more than two operands.
    pub long: u32,
}

impl<const WORDS: usize> Net<WORDS> {
    pub(super) const EMPTY: Self = Self { joins: [Points::EMPTY; 2], counts: [0; 2], long: 0 };

    /// The distance from a point to the next one in a direction.
    #[inline]
    pub(super) fn step(direction: usize) -> u32 {
        1 + direction as u32 * (Points::<WORDS>::STRIDE - 1)
    }

    #[inline]
    pub(super) fn count(&self) -> u32 {
        self.counts[ACROSS] + self.counts[DOWN]
    }

    /// The points that belong to an equation of one direction.
    #[inline]
    pub(super) fn covered(&self, direction: usize) -> Points<WORDS> {
        self.joins[direction] | self.joins[direction].forward(Self::step(direction))
    }

    #[inline]
    pub(super) fn points(&self) -> Points<WORDS> {
        self.covered(ACROSS) | self.covered(DOWN)
    }

    #[inline]
    pub(super) fn crossings(&self) -> Points<WORDS> {
        self.covered(ACROSS) & self.covered(DOWN)
    }

    #[inline]
    fn joins_of(span: Span) -> Points<WORDS> {
        let first = Points::single(span.start);
        (2..span.len).fold(first, |joins, _| joins.forward(Self::step(span.direction)) | first)
    }

    #[inline]
    pub(super) fn points_of(span: Span) -> Points<WORDS> {
        let joins = Self::joins_of(span);
        joins | joins.forward(Self::step(span.direction))
    }

    #[inline]
    pub(super) fn add(&mut self, span: Span) {
        debug_assert!(
            (self.covered(span.direction) & Self::points_of(span)).is_empty(),
            "{span:?} makes a chain"
        );
        self.joins[span.direction] = self.joins[span.direction] | Self::joins_of(span);
        self.counts[span.direction] += 1;
        self.long += u32::from(span.len > 3);
    }

    #[inline]
    pub(super) fn remove(&mut self, span: Span) {
        debug_assert!(
            (Self::joins_of(span) & !self.joins[span.direction]).is_empty(),
            "{span:?} is not in the net"
        );
        self.joins[span.direction] = self.joins[span.direction] ^ Self::joins_of(span);
        self.counts[span.direction] -= 1;
        self.long -= u32::from(span.len > 3);
    }

    /// The first points of the equations of one direction.
    #[inline]
    pub(super) fn starts(&self, direction: usize) -> Points<WORDS> {
        self.joins[direction] & !self.joins[direction].forward(Self::step(direction))
    }

    #[inline]
    pub(super) fn span_from(&self, direction: usize, start: u32) -> Span {
        let len = (3..)
            .find(|len| !self.joins[direction].contains(start + (len - 1) * Self::step(direction)))
            .unwrap_or(3);
        Span { direction, start, len }
    }

    /// The equation that runs through a point in `direction`. There must be one.
    #[inline]
    pub(super) fn span_through(&self, direction: usize, mut point: u32) -> Span {
        let starts = self.starts(direction);
        while !starts.contains(point) {
            point -= Self::step(direction);
        }
        self.span_from(direction, point)
    }

    /// [`span_through`](Self::span_through) without a branch, for a net whose equations all have three numbers.
    #[inline]
    pub(super) fn short_span_through(&self, direction: usize, point: u32) -> Span {
        debug_assert!(self.long == 0 && self.covered(direction).contains(point));
        let step = Self::step(direction);
        // The second and third number of an equation follow a join, and the third starts none.
        let after_join = self.joins[direction].forward(step);
        let before = u32::from(after_join.contains(point))
            + u32::from((after_join & !self.joins[direction]).contains(point));
        Span { direction, start: point - before * step, len: 3 }
    }

    /// Finds where a new equation of `len` numbers can start. Returns three subsets of `starts`: those from
    /// which it would cross the net at least once, twice and three times.
    ///
    /// All starts are tested at once. Shifting the net back by `n` steps puts on each start what lies `n`
    /// points ahead of it. An equation of the same direction there rules the start out, and one of the other
    /// direction is a crossing.
    #[inline(always)]
    pub(super) fn places(&self, direction: usize, len: u32, starts: Points<WORDS>) -> [Points<WORDS>; 3] {
        let mut parallel = self.covered(direction);
        let mut crossing = self.covered(1 - direction);
        let mut free = starts;
        let [mut once, mut twice, mut thrice] = [Points::EMPTY; 3];
        for _ in 0..len {
            free = free & !parallel;
            thrice = thrice | twice & crossing;
            twice = twice | once & crossing;
            once = once | crossing;
            parallel = parallel.back(Self::step(direction));
            crossing = crossing.back(Self::step(direction));
        }
        [free & once, free & twice, free & thrice]
    }

    /// Those of `starts` from which an equation of three numbers crosses the net once, and leaves every
    /// equation an uncrossed end. The net must have no longer equations.
    pub(super) fn open_places(&self, direction: usize, starts: Points<WORDS>) -> Points<WORDS> {
        debug_assert_eq!(self.long, 0);
        let step = Self::step(direction);
        let aside = 2 * Self::step(1 - direction);
        let firsts = self.starts(1 - direction);
        let crossed = self.crossings();
        // The ends of the equations of the other direction whose opposite end is already crossed.
        let last_ends = (firsts & crossed).forward(aside) | firsts & crossed.back(aside);
        let [once, twice, _] = self.places(direction, 3, starts);
        once & !twice & !(last_ends | last_ends.back(step) | last_ends.back(2 * step))
    }

    /// Spreads from one point along the joins, and tells whether that reaches all points.
    #[inline]
    pub(super) fn is_connected(&self) -> bool {
        let all = self.points();
        let mut reached = all.iter().next().map_or(all, Points::single);
        loop {
            let before = reached;
            for direction in [ACROSS, ACROSS, DOWN, DOWN] {
                let joins = self.joins[direction];
                let step = Self::step(direction);
                reached = reached | (reached & joins).forward(step) | reached.back(step) & joins;
            }
            if reached == before {
                return reached == all;
            }
        }
    }
}
