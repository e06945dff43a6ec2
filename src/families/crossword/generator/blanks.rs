//! Chooses the blanks, and with them how much reasoning a level takes.
//!
//! An equation has at most two blanks, so blanks at crossings string equations into paths and
//! rings. A path that ends in an equation with one blank unravels from there by arithmetic alone.
//! One that does not, or a ring, is a *knot*: only the pool can open it.
//!
//! Outside a knot, a blank sign counts as an uncrossed blank: its equation waits for the others.

use super::sketch::{Row, Sketch};
use crate::base::rng::Rng;
use crate::families::crossword::board::{MAX_SPOTS, NONE, Spot};
use crate::families::crossword::operator::{Operator, may_hold};
use crate::families::crossword::params::Params;

/// Fresh starts within one attempt.
const STARTS: u32 = 4;
const TRIES_PER_KNOT: u32 = 12;
/// A knot ends at its first chance once it has this many blanks.
const LONG_KNOT: usize = 3;
const MAX_KNOT: usize = 8;
/// The share of equations that are asked for their result alone, where the profile allows that.
const RESULT_PERCENT: u32 = 25;

/// Under `even_forms`, how often a subtraction that could blank either operand spares its minuend.
const SPARE_MINUEND_PERCENT: u32 = 8;

/// An equation's blanks.
#[derive(Debug, Clone, Copy, Default)]
struct Hand {
    spots: [Spot; 2],
    len: u8,
    has_sign: bool,
    /// It is in a knot or asks for its result alone, so its blanks are final.
    is_pinned: bool,
}

#[derive(Debug)]
pub(super) struct Blanks {
    /// By equation. That of [`NONE`] stays empty, which spares a branch at every uncrossed number.
    hands: [Hand; 256],
    /// By spot: it is no blank yet, and the rules let it be one.
    is_eligible: [bool; 256],
    pending: Vec<u8>,
}

impl Default for Blanks {
    fn default() -> Self {
        Self { hands: [Hand::default(); 256], is_eligible: [false; 256], pending: Vec::new() }
    }
}

impl Blanks {
    pub(super) fn choose(&mut self, params: &Params, knots: u32, sketch: &mut Sketch, rng: &mut Rng) -> bool {
        (0..STARTS).any(|_| {
            let Self { hands, is_eligible, pending } = self;
            hands[..sketch.equations.len()].fill(Hand::default());
            is_eligible.fill(params.blank_results);
            for &spot in sketch.equations.iter().flat_map(Row::operands) {
                is_eligible[usize::from(spot)] = true;
            }
            sketch.numbers.iter_mut().for_each(|number| number.is_blank = false);
            sketch.equations.iter_mut().for_each(|equation| equation.blank_sign = None);
            Chooser { params, sketch, hands, is_eligible, pending }.choose(knots, rng)
        })
    }
}

struct Chooser<'a> {
    params: &'a Params,
    sketch: &'a mut Sketch,
    hands: &'a mut [Hand; 256],
    is_eligible: &'a mut [bool; 256],
    pending: &'a mut Vec<u8>,
}

impl Chooser<'_> {
    fn choose(&mut self, knots: u32, rng: &mut Rng) -> bool {
        // One knot makes it a logic level; further ones are tied where there is room.
        let least_deduced = if knots == 0 { 0 } else { self.params.min_deduced_percent };
        let mut tied = 0;
        while (tied < knots || (least_deduced > 0 && self.knotted_percent() < least_deduced))
            && (0..TRIES_PER_KNOT).any(|_| self.tie_knot(rng))
        {
            tied += 1;
        }
        let deduced = self.blanks();
        let signs = match self.params.blank_operator_percent {
            0 => 0,
            percent => (self.sketch.equations.len() as u32 * percent + rng.below(100)) / 100,
        };
        if (knots > 0 && tied == 0)
            || !self.ask_for_signs(signs, rng)
            || !self.ask_for_results(signs, rng)
            || !self.cover(rng)
        {
            return false;
        }
        let spots = self.sketch.numbers.len();
        for _ in 0..(spots as u32 * self.params.extra_blank_percent + rng.below(100)) / 100 {
            let spot = rng.index(spots) as Spot;
            if self.has_room(spot)
                && !self.would_tie_knot(spot)
                && !(self.params.even_forms && self.is_beside_blank_operand(spot))
            {
                self.add(spot);
            }
        }
        least_deduced == 0 || 100 * deduced >= least_deduced * self.blanks()
    }

    fn blanks(&self) -> u32 {
        self.sketch.numbers.iter().map(|number| u32::from(number.is_blank)).sum()
    }

    /// The share of all blanks that the knots will have, if each other equation gets one.
    fn knotted_percent(&self) -> u32 {
        let others =
            self.hands[..self.sketch.equations.len()].iter().filter(|hand| hand.len == 0).count() as u32;
        100 * self.blanks() / (self.blanks() + others)
    }

    /// The equations in which a spot is an operand.
    fn rows_with_operand(&self, spot: Spot) -> impl Iterator<Item = &Row> {
        let rows = self
            .lines(spot)
            .into_iter()
            .filter_map(|equation| self.sketch.equations.get(usize::from(equation)));
        rows.filter(move |row| row.result() != spot)
    }

    fn is_minuend(&self, spot: Spot) -> bool {
        self.rows_with_operand(spot)
            .any(|row| row.operands()[0] == spot && row.operators[0] == Operator::Minus)
    }

    fn is_beside_blank_operand(&self, spot: Spot) -> bool {
        self.rows_with_operand(spot).flat_map(Row::operands).any(|&other| self.is_blank(other))
    }

    #[inline(always)]
    fn lines(&self, spot: Spot) -> [u8; 2] {
        self.sketch.lines[usize::from(spot)]
    }

    #[inline(always)]
    fn hand(&self, equation: u8) -> Hand {
        self.hands[usize::from(equation)]
    }

    #[inline(always)]
    fn is_blank(&self, spot: Spot) -> bool {
        self.sketch.numbers[usize::from(spot)].is_blank
    }

    /// Whether the spot may become a blank, and its equations can take one more.
    #[inline(always)]
    fn has_room(&self, spot: Spot) -> bool {
        let [across, down] = self.lines(spot);
        let takes_more = |hand: Hand| (hand.len + u8::from(hand.has_sign) < 2) & !hand.is_pinned;
        self.is_eligible[usize::from(spot)] & takes_more(self.hand(across)) & takes_more(self.hand(down))
    }

    /// Changes the hands of a spot's equations.
    #[inline(always)]
    fn change_hands(&mut self, spot: Spot, change: impl Fn(&mut Hand)) {
        self.lines(spot).into_iter().for_each(|equation| change(&mut self.hands[usize::from(equation)]));
        self.hands[usize::from(NONE)] = Hand::default();
    }

    #[inline(always)]
    fn set_blank(&mut self, spot: Spot, is_blank: bool) {
        self.sketch.numbers[usize::from(spot)].is_blank = is_blank;
        self.is_eligible[usize::from(spot)] = !is_blank;
    }

    #[inline(always)]
    fn add(&mut self, spot: Spot) {
        self.set_blank(spot, true);
        self.change_hands(spot, |hand| {
            hand.spots[usize::from(hand.len)] = spot;
            hand.len += 1;
        });
    }

    fn remove(&mut self, spot: Spot) {
        self.set_blank(spot, false);
        self.change_hands(spot, |hand| {
            hand.spots[0] = hand.spots[usize::from(hand.spots[0] == spot)];
            hand.len = hand.len.saturating_sub(1);
        });
    }

    /// The equation with one blank at the far end of the path that ends in `equation`, or [`NONE`]
    /// if it ends in an uncrossed blank. An equation without blanks is its own far end.
    fn far_end(&self, mut equation: u8) -> u8 {
        let mut hand = self.hand(equation);
        if hand.has_sign {
            return NONE;
        } else if hand.len == 0 {
            return equation;
        }
        let mut spot = hand.spots[0];
        loop {
            equation = self.sketch.crossing(equation, spot);
            hand = self.hand(equation);
            if hand.len < 2 {
                return if hand.has_sign { NONE } else { equation };
            }
            // Cancels the blank that it came by, and leaves the other.
            spot ^= hand.spots[0] ^ hand.spots[1];
        }
    }

    /// Whether one more blank would close a ring, or leave a path without an easy end.
    fn would_tie_knot(&self, spot: Spot) -> bool {
        let [across, down] = self.lines(spot);
        let end = self.far_end(across);
        if end == NONE { self.far_end(down) == NONE } else { end == down }
    }

    /// Walks from a random spot in both directions, until each reaches an uncrossed number or they meet.
    fn tie_knot(&mut self, rng: &mut Rng) -> bool {
        let (mut knot, mut len) = ([rng.index(self.sketch.numbers.len()) as Spot; MAX_KNOT], 1);
        if !self.has_room(knot[0]) {
            return false;
        }
        self.add(knot[0]);
        let closed = self.lines(knot[0]).into_iter().all(|mut equation| {
            while self.hand(equation).len == 1 {
                let Some(spot) = self.next_in_knot(equation, len, rng).filter(|_| len < MAX_KNOT) else {
                    return false;
                };
                self.add(spot);
                knot[len] = spot;
                len += 1;
                equation = self.sketch.crossing(equation, spot);
            }
            true
        });
        if closed {
            knot[..len].iter().for_each(|&spot| self.change_hands(spot, |hand| hand.is_pinned = true));
            if self.all_can_be_covered() {
                return true;
            }
        }
        // Knots come first and share no equation, so these had no blanks before.
        for &spot in &knot[..len] {
            self.set_blank(spot, false);
            self.change_hands(spot, |hand| *hand = Hand::default());
        }
        false
    }

    fn next_in_knot(&self, equation: u8, len: usize, rng: &mut Rng) -> Option<Spot> {
        let noise = rng.next_u64();
        // Two uncrossed blanks in one equation can mostly be swapped, which is a second solution.
        let is_alone = len == 1 && self.lines(self.hand(equation).spots[0]).contains(&NONE);
        let spots = self.sketch.equations[usize::from(equation)].spots().iter().enumerate();
        let ranks = spots.map(|(at, &spot)| {
            let other = self.sketch.crossing(equation, spot);
            let ends = (other == NONE) | (self.hand(other).len == 1);
            let is_preferred = if is_alone { !ends } else { ends & (len >= LONG_KNOT) };
            u32::from_be_bytes([
                self.has_room(spot).into(),
                is_preferred.into(),
                (noise >> (8 * at)) as u8,
                spot,
            ])
        });
        let [has_room, _, _, spot] = ranks.fold(0, u32::max).to_be_bytes();
        (has_room == 1).then_some(spot)
    }

    /// Whether every equation outside the knots can still get a blank operand.
    fn all_can_be_covered(&self) -> bool {
        (0..self.sketch.equations.len() as u8).fold(true, |all, equation| {
            let is_free = |spot: Spot| !self.hand(self.sketch.crossing(equation, spot)).is_pinned;
            all & self
                .wanted(equation)
                .iter()
                .fold(self.hand(equation).is_pinned, |any, &spot| any | is_free(spot))
        })
    }

    /// Blanks a sign in that many equations, of those whose numbers leave no doubt about it.
    fn ask_for_signs(&mut self, mut missing: u32, rng: &mut Rng) -> bool {
        if missing == 0 {
            return true;
        }
        self.pending.clear();
        self.pending.extend(0..self.sketch.equations.len() as u8);
        rng.shuffle(self.pending);
        while missing > 0
            && let Some(equation) = self.pending.pop()
        {
            let row = &mut self.sketch.equations[usize::from(equation)];
            let (mut numbers, mut operators, count) =
                ([0; MAX_SPOTS], row.operators, row.operands().len() - 1);
            for (number, &spot) in numbers.iter_mut().zip(row.spots()) {
                *number = self.sketch.numbers[usize::from(spot)].value;
            }
            let position = rng.index(count);
            // Two fit `2 ? 2 = 4` and `5 ? 0 = 5`.
            let fitting = self.params.allowed_operators.iter().filter(|&&operator| {
                operators[position] = operator;
                may_hold(&operators[..count], &numbers[..count + 2])
            });
            if fitting.count() == 1 {
                row.blank_sign = Some(position as u8);
                self.hands[usize::from(equation)].has_sign = true;
                missing -= 1;
            }
        }
        missing == 0
    }

    /// Makes equations like `3 + 4 = _`, if the profile wants them. `signs` equations have a blank sign.
    fn ask_for_results(&mut self, signs: u32, rng: &mut Rng) -> bool {
        let count = self.sketch.equations.len();
        let (quota, mut asked) = (self.params.result_quota(count as u32, signs), 0);
        let wanted = if quota == 0 { 0 } else { quota.max((count as u32 - signs) * RESULT_PERCENT / 100) };
        let first = if quota == 0 { 0 } else { rng.index(count) };
        for equation in (first..count).chain(0..first) {
            if asked == wanted {
                break;
            }
            let result = self.sketch.equations[equation].result();
            let Hand { len, has_sign, .. } = self.hands[equation];
            if len == 0 && !has_sign && self.has_room(result) && rng.percent(60) {
                self.add(result);
                self.hands[equation].is_pinned = true;
                asked += 1;
            }
        }
        asked >= quota
    }

    /// The spots of which an equation needs one as a blank.
    #[inline(always)]
    fn wanted(&self, equation: u8) -> &[Spot] {
        let row = &self.sketch.equations[usize::from(equation)];
        if self.params.blank_results { row.spots() } else { row.operands() }
    }

    /// Gives every equation a blank. One that finds no room pushes a neighbour's blank out.
    fn cover(&mut self, rng: &mut Rng) -> bool {
        self.pending.clear();
        self.pending.extend(0..self.sketch.equations.len() as u8);
        rng.shuffle(self.pending);
        let mut evictions = 2 * self.sketch.equations.len();
        while let Some(equation) = self.pending.pop() {
            if equation == NONE
                || self.hand(equation).has_sign
                || self.wanted(equation).iter().fold(false, |any, &spot| any | self.is_blank(spot))
            {
                continue;
            }
            let (spots, even_forms) = (self.wanted(equation), self.params.even_forms);
            let mut first = rng.index(spots.len());
            if even_forms && self.is_minuend(spots[first]) && rng.percent(SPARE_MINUEND_PERCENT) {
                first = (first + 1) % spots.len();
            }
            let mut choices = spots[first..].iter().chain(&spots[..first]).copied();
            let mut fitting =
                choices.clone().filter(|&spot| self.has_room(spot) && !self.would_tie_knot(spot));
            // With one blank operand in each equation, each form has half of them.
            let lone = even_forms.then(|| fitting.clone().find(|&spot| !self.is_beside_blank_operand(spot)));
            if let Some(spot) = lone.flatten().or_else(|| fitting.next()) {
                self.add(spot);
                continue;
            }
            // Evicting from the equation itself opens a path that its only choices would close.
            let holders = choices.by_ref().map(|spot| self.sketch.crossing(equation, spot)).chain([equation]);
            let Some(hand) =
                holders.map(|other| self.hand(other)).find(|hand| hand.len > 0 && !hand.is_pinned)
            else {
                return false;
            };
            let evicted = hand.spots[rng.index(hand.len.into())];
            if evictions == 0 || self.lines(evicted).iter().any(|&other| self.hand(other).is_pinned) {
                return false;
            }
            evictions -= 1;
            self.remove(evicted);
            let [across, down] = self.lines(evicted);
            self.pending.extend([across, down, equation]);
        }
        true
    }
}
