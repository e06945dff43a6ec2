//! A net of equations on the lattice, as two bit sets.
//!
//! On the lattice equations cannot touch, and cross only at numbers. All that is left to prevent
//! is two of one line sharing a point, which would read as a chain.

use super::points::Points;

pub(super) const ACROSS: usize = 0;
pub(super) const DOWN: usize = 1;

/// Where one equation lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Span {
    /// [`ACROSS`] or [`DOWN`].
    pub way: usize,
    pub start: u32,
    /// Its numbers, the result included.
    pub len: u32,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Net<const WORDS: usize> {
    /// For each way, the points that a sign joins to the next point.
    links: [Points<WORDS>; 2],
    /// The equations of each way.
    pub counts: [u32; 2],
    /// The equations with more than two operands.
    pub long: u32,
}

impl<const WORDS: usize> Net<WORDS> {
    pub(super) const EMPTY: Self = Self { links: [Points::EMPTY; 2], counts: [0; 2], long: 0 };

    /// From a point to the next of its line.
    #[inline(always)]
    pub(super) fn step(way: usize) -> u32 {
        1 + way as u32 * (Points::<WORDS>::STRIDE - 1)
    }

    #[inline(always)]
    pub(super) fn count(&self) -> u32 {
        self.counts[ACROSS] + self.counts[DOWN]
    }

    /// The numbers of the equations of one way.
    #[inline(always)]
    pub(super) fn covered(&self, way: usize) -> Points<WORDS> {
        self.links[way] | self.links[way].forward(Self::step(way))
    }

    #[inline(always)]
    pub(super) fn points(&self) -> Points<WORDS> {
        self.covered(ACROSS) | self.covered(DOWN)
    }

    #[inline(always)]
    pub(super) fn crossings(&self) -> Points<WORDS> {
        self.covered(ACROSS) & self.covered(DOWN)
    }

    #[inline(always)]
    fn links_of(span: Span) -> Points<WORDS> {
        let first = Points::single(span.start);
        (2..span.len).fold(first, |links, _| links.forward(Self::step(span.way)) | first)
    }

    #[inline(always)]
    pub(super) fn points_of(span: Span) -> Points<WORDS> {
        let links = Self::links_of(span);
        links | links.forward(Self::step(span.way))
    }

    #[inline(always)]
    pub(super) fn add(&mut self, span: Span) {
        self.links[span.way] = self.links[span.way] | Self::links_of(span);
        self.counts[span.way] += 1;
        self.long += u32::from(span.len > 3);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, span: Span) {
        self.links[span.way] = self.links[span.way] ^ Self::links_of(span);
        self.counts[span.way] -= 1;
        self.long -= u32::from(span.len > 3);
    }

    /// The first points of the equations of one way.
    #[inline(always)]
    pub(super) fn starts(&self, way: usize) -> Points<WORDS> {
        self.links[way] & !self.links[way].forward(Self::step(way))
    }

    #[inline(always)]
    pub(super) fn span_from(&self, way: usize, start: u32) -> Span {
        let len =
            (3..).find(|len| !self.links[way].contains(start + (len - 1) * Self::step(way))).unwrap_or(3);
        Span { way, start, len }
    }

    /// The equation of `way` through a point that has one.
    #[inline(always)]
    pub(super) fn span_through(&self, way: usize, mut point: u32) -> Span {
        let starts = self.starts(way);
        while !starts.contains(point) {
            point -= Self::step(way);
        }
        self.span_from(way, point)
    }

    /// [`span_through`](Self::span_through) without a branch, for a net whose equations all have three numbers.
    #[inline(always)]
    pub(super) fn short_span_through(&self, way: usize, point: u32) -> Span {
        let step = Self::step(way);
        let behind_link = self.links[way].forward(step);
        let before = u32::from(behind_link.contains(point))
            + u32::from((behind_link & !self.links[way]).contains(point));
        Span { way, start: point - before * step, len: 3 }
    }

    /// Those of `starts` from which an equation of `len` numbers can run, with at least one, two and
    /// three crossings. Every point is counted at once, a bit of the sum per set.
    #[inline(always)]
    pub(super) fn places(&self, way: usize, len: u32, starts: Points<WORDS>) -> [Points<WORDS>; 3] {
        let (mut own, mut other) = (self.covered(way), self.covered(1 - way));
        let (mut free, [mut one, mut two, mut three]) = (starts, [Points::EMPTY; 3]);
        for _ in 0..len {
            free = free & !own;
            (one, two, three) = (one | other, two | one & other, three | two & other);
            (own, other) = (own.back(Self::step(way)), other.back(Self::step(way)));
        }
        [free & one, free & two, free & three]
    }

    /// Those of `starts` from which an equation of three numbers crosses the net once, and leaves every
    /// equation an uncrossed end. The net must have no longer equations.
    pub(super) fn open_places(&self, way: usize, starts: Points<WORDS>) -> Points<WORDS> {
        let (step, aside) = (Self::step(way), 2 * Self::step(1 - way));
        let (firsts, crossed) = (self.starts(1 - way), self.crossings());
        let last_ends = (firsts & crossed).forward(aside) | firsts & crossed.back(aside);
        let [once, twice, _] = self.places(way, 3, starts);
        once & !twice & !(last_ends | last_ends.back(step) | last_ends.back(2 * step))
    }

    #[inline(always)]
    pub(super) fn is_connected(&self) -> bool {
        let all = self.points();
        let mut reached = all.iter().next().map_or(all, Points::single);
        loop {
            let before = reached;
            for way in [ACROSS, ACROSS, DOWN, DOWN] {
                let (links, step) = (self.links[way], Self::step(way));
                reached = reached | (reached & links).forward(step) | reached.back(step) & links;
            }
            if reached == before {
                return reached == all;
            }
        }
    }
}
