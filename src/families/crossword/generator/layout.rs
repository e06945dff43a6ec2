//! Grows the outline of a level: one equation at a time, each where it crosses the net most.

use std::hint::select_unpredictable;

use super::net::{ACROSS, DOWN, Net, Span};
use super::points::Points;
use super::sketch::Sketch;
use crate::base::cpu;
use crate::base::rng::Rng;
use crate::families::crossword::param_values::Repeats;
use crate::families::crossword::params::{MAX_OPERANDS, Params, capacity};
use crate::families::crossword::style::is_balanced;
use crate::puzzle::Symmetry;

/// Fresh starts within one attempt.
const STARTS: u32 = 6;
/// How often a net that is stuck may give up an equation before it starts afresh.
const RETREATS: u32 = 8;
/// By crossing goal, the equations of an open net that look for an open place first.
const OPEN_PERCENT: [u32; 2] = [100, 85];

/// Leaves a net for a grid of `size` in `sketch`, pursuing `goal` crossings on every equation.
pub(super) fn lay_out(
    params: &Params,
    size: (u32, u32),
    goal: u32,
    rng: &mut Rng,
    sketch: &mut Sketch,
) -> bool {
    let is_plain = params.max_operands_per_equation == 2 && params.symmetry == Symmetry::None;
    match (size.0.max(size.1) <= 16, is_plain) {
        (true, true) => cpu::tuned(
            #[inline(always)]
            || lay_out_in::<1, true>(params, size, goal, rng, sketch),
        ),
        (true, false) => lay_out_in::<1, false>(params, size, goal, rng, sketch),
        (false, _) => lay_out_in::<4, false>(params, size, goal, rng, sketch),
    }
}

/// `PLAIN` promises two operands and no symmetry, so that the compiler can drop all else.
#[inline(always)]
fn lay_out_in<const WORDS: usize, const PLAIN: bool>(
    params: &Params,
    size: (u32, u32),
    goal: u32,
    rng: &mut Rng,
    sketch: &mut Sketch,
) -> bool {
    let target = rng.between(params.min_equations, params.max_equations.min(capacity(size.0, size.1)));
    let mut best: Option<Net<WORDS>> = None;
    for _ in 0..STARTS {
        let grower = Grower::<WORDS, PLAIN>::new(params, size, goal, rng);
        let Some(net) = grower.grow(target, rng).filter(|net| grower.is_acceptable(net)) else { continue };
        // The drawn count is only a wish: the grid may not hold it, and any count in range will do.
        if best.is_none_or(|best| net.count() > best.count()) {
            best = Some(grower.tighten(net, rng));
        }
        if net.count() >= target {
            break;
        }
    }
    best.map(|net| sketch.trace(&net, size)).is_some()
}

struct Grower<'a, const WORDS: usize, const PLAIN: bool> {
    params: &'a Params,
    goal: u32,
    /// An equation that is crossed at both ends shares its product, and 56 is the product of one fact
    /// only. So a net of products that may not repeat keeps an end of most equations open.
    open_percent: u32,
    /// The part of the lattice in use. A symmetry is about its middle.
    rows: u32,
    columns: u32,
    /// Where an equation can start, by way and number of operands beyond two.
    starts: [[Points<WORDS>; MAX_OPERANDS - 1]; 2],
}

impl<'a, const WORDS: usize, const PLAIN: bool> Grower<'a, WORDS, PLAIN> {
    #[inline(always)]
    fn new(params: &'a Params, size: (u32, u32), goal: u32, rng: &mut Rng) -> Self {
        let (mut rows, mut columns) = (size.0.div_ceil(2), size.1.div_ceil(2));
        match params.symmetry {
            Symmetry::None => {}
            // The middle may be a number, a sign or a block.
            Symmetry::Point => {
                [rows, columns] = [rows, columns].map(|side| side - u32::from(side > 3 && rng.percent(30)))
            }
            // Only an equation that is its own image joins the halves, and three numbers need a middle one.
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
        let open_percent = OPEN_PERCENT.get(goal as usize).copied().filter(|_| is_open).unwrap_or(0);
        Self { params, goal, open_percent, rows, columns, starts }
    }

    #[inline(always)]
    fn is_acceptable(&self, net: &Net<WORDS>) -> bool {
        (self.params.min_equations..=self.params.max_equations).contains(&net.count())
            && is_balanced(net.counts[ACROSS], net.counts[DOWN])
            && net.long >= self.params.long_quota(net.count())
            // Only an image can be added where it crosses nothing.
            && (PLAIN || net.is_connected())
    }

    /// The largest net that it reached on the way to `target` equations.
    #[inline(always)]
    fn grow(&self, target: u32, rng: &mut Rng) -> Option<Net<WORDS>> {
        let mut net = self.seed(rng)?;
        let (mut largest, mut retreats, mut given_up) = (net, 0, None);
        while net.count() < target {
            if self.extend(&mut net, given_up.take(), rng) {
                largest = if net.count() >= largest.count() { net } else { largest };
            } else if retreats == RETREATS {
                break;
            } else {
                retreats += 1;
                let span = Self::loose_span(&net, rng)?;
                let smaller = self.without(net, span);
                if smaller.count() > 0 && smaller.is_connected() {
                    (net, given_up) = (smaller, Some(span));
                }
            }
        }
        Some(largest)
    }

    /// The first equation. Under a symmetry it lies at the middle, so that the two halves meet.
    #[inline(always)]
    fn seed(&self, rng: &mut Rng) -> Option<Net<WORDS>> {
        let (way, len) = (rng.index(2), rng.between(3, self.params.max_operands_per_equation + 1));
        let stride = Points::<WORDS>::STRIDE;
        (3..=len).rev().flat_map(|len| [(way, len), (1 - way, len)]).find_map(|(way, len)| {
            let mut starts = self.starts[way][len as usize - 3];
            if self.params.symmetry != Symmetry::None {
                let row = if self.params.symmetry == Symmetry::Point {
                    (self.rows - 1) / 2
                } else {
                    rng.below(self.rows)
                };
                let middle = Points::single(row * stride + (self.columns - 1) / 2);
                starts = starts
                    & (1..len).fold(middle, |through, _| through.back(Net::<WORDS>::step(way)) | middle);
            }
            let mut net = Net::EMPTY;
            self.add_one_of(&mut net, Span { way, start: 0, len }, starts, rng).then_some(net)
        })
    }

    /// Adds an equation, in the way that is behind if it can. It does not put `given_up` back.
    #[inline(always)]
    fn extend(&self, net: &mut Net<WORDS>, given_up: Option<Span>, rng: &mut Rng) -> bool {
        let [across, down] = net.counts;
        let behind = select_unpredictable(across == down, rng.index(2), usize::from(down < across));
        let may_lead = across.abs_diff(down) < 2.max(net.count() / 4);
        if self.open_percent > 0 && rng.percent(self.open_percent) {
            if self.add_open(net, behind, rng) || (may_lead && self.add_open(net, 1 - behind, rng)) {
                return true;
            } else if net.count() >= self.params.min_equations {
                return false;
            }
        }
        let longest = if PLAIN { 3 } else { self.params.max_operands_per_equation + 1 };
        let len = if longest == 3 {
            3
        } else {
            rng.between(3 + u32::from(net.long < self.params.long_quota(net.count() + 1)), longest)
        };
        for len in (3..len + 1).rev() {
            if self.add_crossing(net, behind, len, given_up, rng)
                || (may_lead && self.add_crossing(net, 1 - behind, len, given_up, rng))
            {
                return true;
            }
        }
        false
    }

    #[cold]
    fn add_open(&self, net: &mut Net<WORDS>, way: usize, rng: &mut Rng) -> bool {
        self.add_one_of(net, Span { way, start: 0, len: 3 }, net.open_places(way, self.starts[way][0]), rng)
    }

    /// Takes any place that meets the goal, or else one of those that come closest.
    #[inline(always)]
    fn add_crossing(
        &self,
        net: &mut Net<WORDS>,
        way: usize,
        len: u32,
        given_up: Option<Span>,
        rng: &mut Rng,
    ) -> bool {
        let banned =
            given_up.filter(|span| span.way == way).map_or(Points::EMPTY, |span| Points::single(span.start));
        let [one, two, three] = net.places(way, len, self.starts[way][len as usize - 3] & !banned);
        let free_percent = self.params.free_placement_percent;
        let goal = if free_percent > 0 && rng.percent(free_percent) { 1 } else { self.goal };
        let better = select_unpredictable((goal >= 2) & !two.is_empty(), two, one);
        let best = select_unpredictable((goal >= 3) & !three.is_empty(), three, better);
        let span = Span { way, start: 0, len };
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
                image.into_iter().for_each(|image| net.add(image));
                return true;
            }
            starts = starts ^ Points::single(start);
        }
        false
    }

    /// The other equation that the symmetry demands.
    #[inline(always)]
    fn image(&self, span: Span) -> Option<Span> {
        let stride = Points::<WORDS>::STRIDE;
        let last = span.start + (span.len - 1) * Net::<WORDS>::step(span.way);
        let row = match if PLAIN { Symmetry::None } else { self.params.symmetry } {
            Symmetry::None => return None,
            Symmetry::Point => self.rows - 1 - last / stride,
            Symmetry::Mirror => span.start / stride,
        };
        Some(Span { start: row * stride + self.columns - 1 - last % stride, ..span })
            .filter(|&image| image != span)
    }

    #[inline(always)]
    fn without(&self, mut net: Net<WORDS>, span: Span) -> Net<WORDS> {
        net.remove(span);
        self.image(span).into_iter().for_each(|image| net.remove(image));
        net
    }

    /// Moves equations that miss the goal, wherever that loses no crossing.
    #[inline(always)]
    fn tighten(&self, mut net: Net<WORDS>, rng: &mut Rng) -> Net<WORDS> {
        for _ in 0..self.params.crossing_effort {
            let Some(span) = Self::loose_span(&net, rng) else { break };
            let crossings = (Net::points_of(span) & net.crossings()).count();
            if crossings >= self.goal {
                continue;
            }
            let mut moved = self.without(net, span);
            if self.add_crossing(&mut moved, span.way, span.len, Some(span), rng)
                && moved.count() == net.count()
                && moved.crossings().count() >= net.crossings().count()
                // Moving a dead end cuts nothing off.
                && ((PLAIN && crossings == 1) || moved.is_connected())
            {
                net = moved;
            }
        }
        net
    }

    /// An equation, the likelier the more of its numbers are uncrossed.
    #[inline(always)]
    fn loose_span(net: &Net<WORDS>, rng: &mut Rng) -> Option<Span> {
        let uncrossed = net.points() ^ net.crossings();
        let point = if uncrossed.is_empty() { net.points() } else { uncrossed }.pick(rng)?;
        let way = select_unpredictable(net.covered(ACROSS).contains(point), ACROSS, DOWN);
        Some(if PLAIN { net.short_span_through(way, point) } else { net.span_through(way, point) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::crossword::tests::family;

    #[test]
    fn the_short_cuts_grow_the_same_nets() {
        for setting in ["symmetry=none", "symmetry=point", "symmetry=mirror", "max_operands_per_equation=4"] {
            let params = family("klasse_4", &[setting]).params.clone();
            let (mut narrow, mut wide, mut grown) = (Sketch::default(), Sketch::default(), 0);
            for seed in 0..200 {
                let found = lay_out(&params, (16, 15), 3, &mut Rng::stream(0, seed), &mut narrow);
                assert_eq!(
                    found,
                    lay_out_in::<4, false>(&params, (16, 15), 3, &mut Rng::stream(0, seed), &mut wide)
                );
                assert_eq!((&narrow.numbers, &narrow.lines), (&wide.numbers, &wide.lines));
                grown += u32::from(found);
            }
            assert!(grown > 100, "{setting}: {grown}");
        }
    }
}
