//! Fills a mask with a net.
//!
//! The net first grows until no equation fits that would cover a new point. It prefers places with one crossing,
//! since those cover the most points and leave the numbers the most freedom. That leaves gaps, above all in the
//! tips which make a picture recognisable. So it is then repaired: the equations around a gap are taken out, the
//! net grows again, and the result is kept unless it is worse.

use super::builder::NetBuilder;
use crate::base::rng::Rng;
use crate::families::crossword::generator::net::{ACROSS, DOWN, Net, Span};
use crate::families::crossword::generator::points::Points;
use crate::families::crossword::generator::sketch::Sketch;
use crate::families::crossword::mask::{Cells, Mask};
use crate::families::crossword::params::Params;
use crate::families::crossword::role::MAX_OPERANDS;

/// A mask may have the largest grid.
const WORDS: usize = 4;
const STRIDE: u32 = Points::<WORDS>::STRIDE;
/// How many nets are built for one attempt, unless one of them fills the mask.
const STARTS: u32 = 3;
/// How many repairs a net gets for each point of the mask, unless it covers all of them sooner.
const REPAIRS_PER_POINT: u32 = 3;

/// Writes an outline that fills the mask into `sketch`. Returns false if it found none.
pub(super) fn lay_out(params: &Params, mask: &Mask, rng: &mut Rng, sketch: &mut Sketch) -> bool {
    let filler = Filler::new(params, mask, rng);
    (0..STARTS).any(|_| {
        let Some(net) = filler.fill(rng).filter(|net| filler.builder.is_acceptable(net)) else {
            return false;
        };
        sketch.trace(&net, mask.size, Some(mask.offset));
        mask.gap(cells_of(&net, mask)).is_none()
    })
}

/// The cells and the number of equations of one net, however little of the mask it fills.
pub(in crate::families::crossword) fn sample_mask(
    params: &Params,
    mask: &Mask,
    rng: &mut Rng,
) -> Option<(Cells, u32)> {
    let net = Filler::new(params, mask, rng).fill(rng)?;
    Some((cells_of(&net, mask), net.count()))
}

fn cells_of(net: &Net<WORDS>, mask: &Mask) -> Cells {
    let mut cells = Cells::default();
    for direction in [ACROSS, DOWN] {
        for start in net.starts(direction).iter() {
            for cell in cells_of_span(net.span_from(direction, start), mask) {
                cells.insert(cell);
            }
        }
    }
    cells
}

fn cells_of_span(span: Span, mask: &Mask) -> impl Iterator<Item = (u32, u32)> + use<> {
    let row = mask.offset.0 + 2 * (span.start / STRIDE);
    let column = mask.offset.1 + 2 * (span.start % STRIDE);
    let down = span.direction as u32;
    (0..2 * span.len - 1).map(move |step| (row + step * down, column + step * (1 - down)))
}

struct Filler<'a> {
    builder: NetBuilder<'a, WORDS, false>,
    /// The points that some equation could cover.
    coverable: Points<WORDS>,
    /// For each of the four sides, those of them that have no neighbour there.
    rims: [Points<WORDS>; 4],
}

impl<'a> Filler<'a> {
    fn new(params: &'a Params, mask: &Mask, rng: &mut Rng) -> Self {
        let mut builder = NetBuilder::new(params, mask.size, 1, rng);
        // A symmetry is about the middle of the picture, whatever margin its file has.
        (builder.rows, builder.columns) = (1, 1);
        for (row, column) in mask.cells.iter() {
            if let (Some(down), Some(right)) =
                (row.checked_sub(mask.offset.0), column.checked_sub(mask.offset.1))
                && down % 2 == 0
                && right % 2 == 0
            {
                builder.rows = builder.rows.max(down / 2 + 1);
                builder.columns = builder.columns.max(right / 2 + 1);
            }
        }
        let is_inside = |span| cells_of_span(span, mask).all(|cell| mask.cells.contains(cell));
        let mut coverable = Points::EMPTY;
        builder.starts = [[Points::EMPTY; MAX_OPERANDS - 1]; 2];
        for direction in [ACROSS, DOWN] {
            for len in 3..=params.max_operands_per_equation + 1 {
                for start in Points::<WORDS>::rectangle(builder.rows, builder.columns).iter() {
                    let span = Span { direction, start, len };
                    if is_inside(span) && builder.image(span).is_none_or(is_inside) {
                        let starts = &mut builder.starts[direction][len as usize - 3];
                        *starts = *starts | Points::single(start);
                        coverable = coverable | Net::points_of(span);
                    }
                }
            }
        }
        let rims = neighbours(coverable).map(|shifted| coverable & !shifted);
        Self { builder, coverable, rims }
    }

    fn fill(&self, rng: &mut Rng) -> Option<Net<WORDS>> {
        let mut net = self.builder.first_equation(rng)?;
        self.grow(&mut net, rng);
        // The halves of a symmetric net may meet only during the repairs.
        let mut merit = if net.is_connected() { self.merit(&net) } else { 0 };
        for _ in 0..REPAIRS_PER_POINT * self.coverable.count() {
            let gaps = self.coverable & !net.points();
            let Some(gap) = (gaps & around(net.points())).pick(rng) else { break };
            let mut repaired = self.cleared_around(net, gap, rng);
            self.grow(&mut repaired, rng);
            if self.merit(&repaired) >= merit && repaired.is_connected() {
                net = repaired;
                merit = self.merit(&net);
            }
        }
        (merit > 0).then_some(net)
    }

    /// How well a net draws the picture. A point counts once more for each side on which it lies on the rim, so
    /// a tip is worth four points of the inside.
    fn merit(&self, net: &Net<WORDS>) -> u32 {
        let points = net.points();
        points.count() + self.rims.iter().map(|&rim| (rim & points).count()).sum::<u32>()
    }

    /// The net without up to four of the equations near a point.
    fn cleared_around(&self, mut net: Net<WORDS>, point: u32, rng: &mut Rng) -> Net<WORDS> {
        let near = around(around(Points::single(point)));
        for _ in 0..rng.between(1, 4) {
            let direction = rng.index(2);
            if let Some(point) = (near & net.covered(direction)).pick(rng) {
                net = self.builder.without(net, net.span_through(direction, point));
            }
        }
        net
    }

    /// Adds equations for as long as one would cover a new point.
    fn grow(&self, net: &mut Net<WORDS>, rng: &mut Rng) {
        loop {
            let len = self.builder.draw_len(net, rng);
            if !(3..=len).rev().any(|len| self.add(net, len, rng)) {
                return;
            }
        }
    }

    /// Adds an equation with as few crossings as possible, and if it can in the direction that has fewer.
    fn add(&self, net: &mut Net<WORDS>, len: u32, rng: &mut Rng) -> bool {
        let behind = if net.counts[DOWN] < net.counts[ACROSS] { DOWN } else { ACROSS };
        let places = [behind, 1 - behind].map(|direction| {
            (direction, net.places(direction, len, self.builder.starts[direction][len as usize - 3]))
        });
        (0..2).any(|more| {
            places.iter().any(|&(direction, at_least)| {
                let starts = at_least[more] & !at_least[more + 1];
                !starts.is_empty()
                    && self.builder.add_one_of(net, Span { direction, start: 0, len }, starts, rng)
            })
        })
    }
}

/// The points moved by one step to each side. The end of a row counts as a neighbour of the start of the next.
/// That does no harm, since neighbours only guide the repairs.
fn neighbours(points: Points<WORDS>) -> [Points<WORDS>; 4] {
    [points.forward(1), points.back(1), points.forward(STRIDE), points.back(STRIDE)]
}

/// The points with their neighbours.
fn around(points: Points<WORDS>) -> Points<WORDS> {
    neighbours(points).into_iter().fold(points, |all, moved| all | moved)
}
