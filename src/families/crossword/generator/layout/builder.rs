//! Grows one net, and moves its equations to more crossings.

use std::hint::select_unpredictable;

use crate::base::rng::Rng;
use crate::families::crossword::generator::net::{ACROSS, DOWN, Net, Span};
use crate::families::crossword::generator::points::Points;
use crate::families::crossword::param_values::Repeats;
use crate::families::crossword::params::Params;
use crate::families::crossword::role::MAX_OPERANDS;
use crate::families::crossword::style::is_balanced;
use crate::puzzle::Symmetry;

/// How often an equation may be removed from a net that is stuck.
const MAX_REMOVALS: u32 = 8;
/// For the crossing goals 0 and 1, the value of [`NetBuilder::open_percent`].
const OPEN_PERCENT: [u32; 2] = [100, 85];

pub(super) struct NetBuilder<'a, const WORDS: usize, const PLAIN: bool> {
    params: &'a Params,
    goal: u32,
    /// How often a new equation first looks for a place that leaves every equation an uncrossed end.
    ///
    /// This is for nets of products that may not repeat a fact. An equation that is crossed at both ends
    /// shares its product with another, and a number such as 56 is the product of only one fact.
    open_percent: u32,
    /// Under `max_long_percent`, the share of long equations that this net aims at.
    long_percent: Option<u32>,
    /// The size of the part of the lattice that is used. A symmetry is about the middle of this part.
    pub rows: u32,
    pub columns: u32,
    /// The points from which an equation stays within that part, by its direction and its operands minus two.
    pub starts: [[Points<WORDS>; MAX_OPERANDS - 1]; 2],
}

impl<'a, const WORDS: usize, const PLAIN: bool> NetBuilder<'a, WORDS, PLAIN> {
    #[inline]
    pub(super) fn new(params: &'a Params, size: (u32, u32), goal: u32, rng: &mut Rng) -> Self {
        let (mut rows, mut columns) = (size.0.div_ceil(2), size.1.div_ceil(2));
        match params.symmetry {
            Symmetry::None => {}
            // Using one line less now and then varies the middle: it can be a number, a sign or a block.
            Symmetry::Point => {
                [rows, columns] = [rows, columns].map(|side| side - u32::from(side > 3 && rng.percent(30)))
            }
            // The halves are joined by an equation that is its own image. Its three numbers need a middle
            // column, so the count of columns is made odd. But five columns have no room for two equations
            // side by side. So six are kept if an equation of four numbers may join the halves.
            Symmetry::Mirror if columns == 6 && params.long_limit(params.max_equations) > 0 => {}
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
        let long_percent = params.max_long_percent.map(|most| match params.least_long_percent() {
            0 => 0,
            least => rng.between(least, most),
        });
        Self { params, goal, open_percent, long_percent, rows, columns, starts }
    }

    #[inline]
    pub(super) fn is_acceptable(&self, net: &Net<WORDS>) -> bool {
        (self.params.min_equations..=self.params.max_equations).contains(&net.count())
            && is_balanced(net.counts[ACROSS], net.counts[DOWN])
            && net.long >= self.params.long_quota(net.count())
            && (PLAIN || net.long <= self.params.long_limit(net.count()))
            // Every equation is added across the net, except an image. So a plain net is always connected.
            && (PLAIN || net.is_connected())
    }

    /// Builds towards `target` equations, and returns the largest net that it reached.
    #[inline]
    pub(super) fn grow(&self, target: u32, rng: &mut Rng) -> Option<Net<WORDS>> {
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
    pub(super) fn first_equation(&self, rng: &mut Rng) -> Option<Net<WORDS>> {
        if !PLAIN && self.params.symmetry == Symmetry::Mirror && self.columns.is_multiple_of(2) {
            return self.bridge(rng);
        }
        let drawn_direction = rng.index(2);
        let drawn_len = match self.long_percent {
            Some(_) => self.draw_len(&Net::EMPTY, rng),
            None => rng.between(3, self.params.max_operands_per_equation + 1),
        };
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

    /// A net of one equation of four numbers, which joins the mirrored halves of an even number of columns.
    fn bridge(&self, rng: &mut Rng) -> Option<Net<WORDS>> {
        let column = (self.columns / 2).checked_sub(2)?;
        let in_middle = Points::rectangle(self.rows, column + 1) & !Points::rectangle(self.rows, column);
        let start = (self.starts[ACROSS][1] & in_middle).pick(rng)?;
        let mut net = Net::EMPTY;
        net.add(Span { direction: ACROSS, start, len: 4 });
        Some(net)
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
        let len = self.draw_len(net, rng);
        for len in (3..len + 1).rev() {
            if self.add_crossing(net, behind, len, removed, rng)
                || (may_lead && self.add_crossing(net, 1 - behind, len, removed, rng))
            {
                return true;
            }
        }
        false
    }

    /// How many numbers the next equation should have. While the net lacks long equations, that is at least four.
    #[inline(always)]
    pub(super) fn draw_len(&self, net: &Net<WORDS>, rng: &mut Rng) -> u32 {
        let longest = if PLAIN { 3 } else { self.params.max_operands_per_equation + 1 };
        if longest == 3 {
            return 3;
        }
        let count = net.count() + 1;
        let Some(percent) = self.long_percent else {
            return rng.between(3 + u32::from(net.long < self.params.long_quota(count)), longest);
        };
        // The net will have at least `min_equations`, so it can use that much of the limit from the start.
        let limit = self.params.long_limit(count.max(self.params.min_equations));
        if net.long < (count * percent).div_ceil(100).min(limit) { rng.between(4, longest) } else { 3 }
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
    pub(super) fn add_one_of(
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
    pub(super) fn image(&self, span: Span) -> Option<Span> {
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
    pub(super) fn without(&self, mut net: Net<WORDS>, span: Span) -> Net<WORDS> {
        net.remove(span);
        if let Some(image) = self.image(span) {
            net.remove(image);
        }
        net
    }

    /// Tries to move equations that miss the goal. A move is kept unless the net has fewer crossings after it.
    #[inline]
    pub(super) fn add_crossings(&self, mut net: Net<WORDS>, rng: &mut Rng) -> Net<WORDS> {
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
