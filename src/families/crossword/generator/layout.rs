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

use std::hint::select_unpredictable;

use super::net::{ACROSS, DOWN, Net, Span};
use super::points::Points;
use super::sketch::Sketch;

use crate::base::rng::Rng;
use crate::families::crossword::param_values::Repeats;
use crate::families::crossword::params::{MAX_OPERANDS, Params, capacity};
use crate::families::crossword::style::is_balanced;
use crate::puzzle::Symmetry;

/// How many nets are built for one attempt, unless one of them reaches the target.
const STARTS: u32 = 6;
/// How often an equation may be removed from a net that is stuck.
const MAX_REMOVALS: u32 = 8;
/// For the crossing goals 0 and 1, the value of [`NetBuilder::open_percent`].
const OPEN_PERCENT: [u32; 2] = [100, 85];

/// Writes an outline for a grid of `size` into `sketch`, aiming at `goal` crossings on every equation.
/// Returns false if it found none.
pub(super) fn lay_out(
    params: &Params,
    size: (u32, u32),
    goal: u32,
    rng: &mut Rng,
    sketch: &mut Sketch,
) -> bool {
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
    let target = rng.between(params.min_equations, params.max_equations.min(capacity(size.0, size.1)));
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
    let Some(net) = best else { return false };
    sketch.trace(&net, size);
    true
}

struct NetBuilder<'a, const WORDS: usize, const PLAIN: bool> {
    params: &'a Params,
    goal: u32,
    /// How often a new equation first looks for a place that leaves every equation an uncrossed end.
    ///
    /// This is for nets of products that may not repeat a fact. An equation that is crossed at both ends
    /// shares its product with another, and a number such as 56 is the product of only one fact.
    open_percent: u32,
    /// The size of the part of the lattice that is used. A symmetry is about the middle of this part.
    rows: u32,
    columns: u32,
    /// The points from which an equation stays within that part, by its direction and its operands minus two.
    starts: [[Points<WORDS>; MAX_OPERANDS - 1]; 2],
}

impl<'a, const WORDS: usize, const PLAIN: bool> NetBuilder<'a, WORDS, PLAIN> {
    #[inline]
    fn new(params: &'a Params, size: (u32, u32), goal: u32, rng: &mut Rng) -> Self {
        let (mut rows, mut columns) = (size.0.div_ceil(2), size.1.div_ceil(2));
        match params.symmetry {
            Symmetry::None => {}
            // Using one line less now and then varies the middle: it can be a number, a sign or a block.
            Symmetry::Point => {
                [rows, columns] = [rows, columns].map(|side| side - u32::from(side > 3 && rng.percent(30)))
            }
            // The halves are joined by an equation that is its own image. Its three numbers need a middle
            // column, so the count of columns is made odd.
            Symmetry::Mirror => columns -= 1 - columns % 2,
        }
        let mut starts = [[Points::EMPTY; MAX_OPERANDS - 1]; 2];
        for operands in 2..=params.max_operands_per_equation {
            starts[ACROSS][operands as usize - 2] = Points::rectangle(rows, columns.saturating_sub(operands));
            starts[DOWN][operands as usize - 2] = Points::rectangle(rows.saturating_sub(operands), columns);
        }
        let is_open = params.repeats() != Repeats::Yes
            && params.max_operands_per_equation == 2
            && params.is_mostly_products();
        let open_percent = if is_open { OPEN_PERCENT.get(goal as usize).copied().unwrap_or(0) } else { 0 };
        Self { params, goal, open_percent, rows, columns, starts }
    }

    #[inline]
    fn is_acceptable(&self, net: &Net<WORDS>) -> bool {
        (self.params.min_equations..=self.params.max_equations).contains(&net.count())
            && is_balanced(net.counts[ACROSS], net.counts[DOWN])
            && net.long >= self.params.long_quota(net.count())
            // Every equation is added across the net, except an image. So a plain net is always connected.
            && (PLAIN || net.is_connected())
    }

    /// Builds towards `target` equations, and returns the largest net that it reached.
    #[inline]
    fn grow(&self, target: u32, rng: &mut Rng) -> Option<Net<WORDS>> {
        let mut net = self.first_equation(rng)?;
        let mut largest = net;
        let mut removals = 0;
        let mut removed = None;
        while net.count() < target {
            if self.extend(&mut net, removed.take(), rng) {
                largest = if net.count() >= largest.count() { net } else { largest };
            } else if removals == MAX_REMOVALS {
                break;
            } else {
                removals += 1;
                let span = Self::loose_span(&net, rng)?;
                let smaller = self.without(net, span);
                if smaller.count() > 0 && smaller.is_connected() {
                    net = smaller;
                    removed = Some(span);
                }
            }
        }
        Some(largest)
    }

    /// A net of one equation. If the drawn one does not fit, it tries the other direction and shorter ones.
    fn first_equation(&self, rng: &mut Rng) -> Option<Net<WORDS>> {
        let drawn_direction = rng.index(2);
        let drawn_len = rng.between(3, self.params.max_operands_per_equation + 1);
        for len in (3..=drawn_len).rev() {
            for direction in [drawn_direction, 1 - drawn_direction] {
                let mut starts = self.starts[direction][len as usize - 3];
                if self.params.symmetry != Symmetry::None {
                    starts = starts & self.starts_through_middle(direction, len, rng);
                }
                let mut net = Net::EMPTY;
                if self.add_one_of(&mut net, Span { direction, start: 0, len }, starts, rng) {
                    return Some(net);
                }
            }
        }
        None
    }

    /// The starts from which an equation passes through the middle, where the two symmetric halves meet.
    fn starts_through_middle(&self, direction: usize, len: u32, rng: &mut Rng) -> Points<WORDS> {
        let row =
            if self.params.symmetry == Symmetry::Point { (self.rows - 1) / 2 } else { rng.below(self.rows) };
        let middle = Points::single(row * Points::<WORDS>::STRIDE + (self.columns - 1) / 2);
        (1..len).fold(middle, |starts, _| starts.back(Net::<WORDS>::step(direction)) | middle)
    }

    /// Adds an equation, if possible in the direction that has fewer. It does not put `removed` back.
    #[inline(always)]
    fn extend(&self, net: &mut Net<WORDS>, removed: Option<Span>, rng: &mut Rng) -> bool {
        let [across, down] = net.counts;
        let behind = select_unpredictable(across == down, rng.index(2), usize::from(down < across));
        // The other direction may get further ahead only while the net stays balanced.
        let may_lead = across.abs_diff(down) < 2.max(net.count() / 4);
        if self.open_percent > 0 && rng.percent(self.open_percent) {
            if self.add_open(net, behind, rng) || (may_lead && self.add_open(net, 1 - behind, rng)) {
                return true;
            } else if net.count() >= self.params.min_equations {
                return false;
            }
        }
        let longest = if PLAIN { 3 } else { self.params.max_operands_per_equation + 1 };
        // While the net lacks long equations, the new one has at least four numbers.
        let len = if longest == 3 {
            3
        } else {
            rng.between(3 + u32::from(net.long < self.params.long_quota(net.count() + 1)), longest)
        };
        for len in (3..len + 1).rev() {
            if self.add_crossing(net, behind, len, removed, rng)
                || (may_lead && self.add_crossing(net, 1 - behind, len, removed, rng))
            {
                return true;
            }
        }
        false
    }

    #[cold]
    fn add_open(&self, net: &mut Net<WORDS>, direction: usize, rng: &mut Rng) -> bool {
        self.add_one_of(
            net,
            Span { direction, start: 0, len: 3 },
            net.open_places(direction, self.starts[direction][0]),
            rng,
        )
    }

    /// Adds an equation at a place that meets the goal, or else at one of those that come closest.
    #[inline(always)]
    fn add_crossing(
        &self,
        net: &mut Net<WORDS>,
        direction: usize,
        len: u32,
        removed: Option<Span>,
        rng: &mut Rng,
    ) -> bool {
        let banned = removed
            .filter(|span| span.direction == direction)
            .map_or(Points::EMPTY, |span| Points::single(span.start));
        let [one, two, three] =
            net.places(direction, len, self.starts[direction][len as usize - 3] & !banned);
        let free_percent = self.params.free_placement_percent;
        let goal = if free_percent > 0 && rng.percent(free_percent) { 1 } else { self.goal };
        let better = select_unpredictable((goal >= 2) & !two.is_empty(), two, one);
        let best = select_unpredictable((goal >= 3) & !three.is_empty(), three, better);
        let span = Span { direction, start: 0, len };
        self.add_one_of(net, span, best, rng) || (best != one && self.add_one_of(net, span, one & !best, rng))
    }

    /// Adds `span` at one of `starts`, with its image under the symmetry.
    #[inline(always)]
    fn add_one_of(
        &self,
        net: &mut Net<WORDS>,
        mut span: Span,
        mut starts: Points<WORDS>,
        rng: &mut Rng,
    ) -> bool {
        while let Some(start) = starts.pick(rng) {
            span.start = start;
            let image = self.image(span);
            let is_clear = |image| (Net::<WORDS>::points_of(image) & Net::points_of(span)).is_empty();
            if image.is_none_or(|image| is_clear(image) && net.count() + 2 <= self.params.max_equations) {
                net.add(span);
                if let Some(image) = image {
                    net.add(image);
                }
                return true;
            }
            starts = starts ^ Points::single(start);
        }
        false
    }

    /// The other equation that the symmetry demands. `None` if there is no symmetry, or `span` is its own image.
    #[inline]
    fn image(&self, span: Span) -> Option<Span> {
        let stride = Points::<WORDS>::STRIDE;
        let last = span.start + (span.len - 1) * Net::<WORDS>::step(span.direction);
        let row = match if PLAIN { Symmetry::None } else { self.params.symmetry } {
            Symmetry::None => return None,
            Symmetry::Point => self.rows - 1 - last / stride,
            Symmetry::Mirror => span.start / stride,
        };
        Some(Span { start: row * stride + self.columns - 1 - last % stride, ..span })
            .filter(|&image| image != span)
    }

    #[inline]
    fn without(&self, mut net: Net<WORDS>, span: Span) -> Net<WORDS> {
        net.remove(span);
        if let Some(image) = self.image(span) {
            net.remove(image);
        }
        net
    }

    /// Tries to move equations that miss the goal. A move is kept unless the net has fewer crossings after it.
    #[inline]
    fn add_crossings(&self, mut net: Net<WORDS>, rng: &mut Rng) -> Net<WORDS> {
        for _ in 0..self.params.crossing_effort {
            let Some(span) = Self::loose_span(&net, rng) else { break };
            let crossings = (Net::points_of(span) & net.crossings()).count();
            if crossings >= self.goal {
                continue;
            }
            let mut moved = self.without(net, span);
            if self.add_crossing(&mut moved, span.direction, span.len, Some(span), rng)
                && moved.count() == net.count()
                && moved.crossings().count() >= net.crossings().count()
                // An equation with one crossing is a dead end, so moving it cannot split the net.
                && ((PLAIN && crossings == 1) || moved.is_connected())
            {
                net = moved;
            }
        }
        net
    }

    /// A random equation. The more of its numbers are uncrossed, the more likely it is picked.
    #[inline(always)]
    fn loose_span(net: &Net<WORDS>, rng: &mut Rng) -> Option<Span> {
        let uncrossed = net.points() ^ net.crossings();
        let point = if uncrossed.is_empty() { net.points() } else { uncrossed }.pick(rng)?;
        let direction = select_unpredictable(net.covered(ACROSS).contains(point), ACROSS, DOWN);
        Some(if PLAIN {
            net.short_span_through(direction, point)
        } else {
            net.span_through(direction, point)
        })
    }
}
