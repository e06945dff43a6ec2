//! Lays out the outline of a level, one equation at a time.
//!
//! The first equation lies anywhere. Each further one takes a random place among those that cross the net as
//! often as the goal asks, or else among those that come closest. With a goal of two crossings:
//!
//! ```text
//! # + # = #      # + # = #      # + # = #      # + # = #
//!                +              +              +       +
//!                #              #              #       #
//!                =              =              =       =
//!                #              # + # = #      # + # = #
//! ```
//!
//! The second and third equation can cross only once. The fourth has a place with two crossings, and takes
//! it. The operators here are only for show: the next stage chooses them.
//!
//! If no place is left, the builder removes an equation and goes on. Under a symmetry, every equation is
//! added and removed together with its mirrored or rotated *image*.
//!
//! A compact net is the first of many that happens to be so. [`masked`] fills a picture.

mod builder;
mod masked;

use self::builder::NetBuilder;
pub(in crate::families::crossword) use self::masked::sample_mask;
use super::net::Net;
use super::points::Points;
use super::sketch::Sketch;
use crate::base::rng::Rng;
use crate::families::crossword::outline::is_compact;
use crate::families::crossword::params::{Params, capacity};
use crate::puzzle::Symmetry;

/// How many nets are built for one attempt, unless one of them reaches the target.
const STARTS: u32 = 6;
/// How many nets are built for one attempt at a compact one.
const COMPACT_STARTS: u32 = 200;

/// Writes an outline for a grid of `size` into `sketch`, aiming at `goal` crossings on every equation.
/// Returns false if it found none.
pub(super) fn lay_out(
    params: &Params,
    size: (u32, u32),
    goal: u32,
    rng: &mut Rng,
    sketch: &mut Sketch,
) -> bool {
    if let Some(mask) = params.mask() {
        return masked::lay_out(params, mask, rng, sketch);
    }
    let is_plain = params.max_operands_per_equation == 2 && params.symmetry == Symmetry::None;
    if size.0.max(size.1) > 16 {
        lay_out_in::<4, false>(params, size, goal, rng, sketch)
    } else if is_plain {
        lay_out_in::<1, true>(params, size, goal, rng, sketch)
    } else {
        lay_out_in::<1, false>(params, size, goal, rng, sketch)
    }
}

/// `WORDS` is the size of a set of points. `PLAIN` says that the profile has two operands and no symmetry, so
/// that the compiler can leave out the code for all other cases.
pub(super) fn lay_out_in<const WORDS: usize, const PLAIN: bool>(
    params: &Params,
    size: (u32, u32),
    goal: u32,
    rng: &mut Rng,
    sketch: &mut Sketch,
) -> bool {
    let net = if params.min_fill_percent > 0 {
        compact_net::<WORDS, PLAIN>(params, size, goal, rng)
    } else {
        largest_net::<WORDS, PLAIN>(params, size, goal, rng)
    };
    let Some(net) = net else { return false };
    sketch.trace(&net, size, None);
    true
}

fn draw_target(params: &Params, size: (u32, u32), rng: &mut Rng) -> u32 {
    rng.between(params.min_equations, params.max_equations.min(capacity(size.0, size.1)))
}

#[inline]
fn largest_net<const WORDS: usize, const PLAIN: bool>(
    params: &Params,
    size: (u32, u32),
    goal: u32,
    rng: &mut Rng,
) -> Option<Net<WORDS>> {
    let target = draw_target(params, size, rng);
    let mut best: Option<Net<WORDS>> = None;
    for _ in 0..STARTS {
        let builder = NetBuilder::<WORDS, PLAIN>::new(params, size, goal, rng);
        let Some(net) = builder.grow(target, rng).filter(|net| builder.is_acceptable(net)) else { continue };
        // The grid may not hold `target` equations. Any count in the profile's range will do then.
        if best.is_none_or(|best| net.count() > best.count()) {
            best = Some(builder.add_crossings(net, rng));
        }
        if net.count() >= target {
            break;
        }
    }
    best
}

#[cold]
fn compact_net<const WORDS: usize, const PLAIN: bool>(
    params: &Params,
    size: (u32, u32),
    goal: u32,
    rng: &mut Rng,
) -> Option<Net<WORDS>> {
    let stride = Points::<WORDS>::STRIDE;
    (0..COMPACT_STARTS).find_map(|_| {
        let builder = NetBuilder::<WORDS, PLAIN>::new(params, size, goal, rng);
        let net =
            builder.grow(draw_target(params, size, rng), rng).filter(|net| builder.is_acceptable(net))?;
        let net = builder.add_crossings(net, rng);
        is_compact(params, net.points().iter().map(|point| (point / stride, point % stride))).then_some(net)
    })
}
