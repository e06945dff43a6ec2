//! Gives an outline its numbers and operators.
//!
//! An equation is a chain of calculations with two operands, joined by partial results that the
//! player never sees. These are ordered so that each still has a free number when its turn comes.
//! Then `+` or `-` nearly always fits, and `x` or `/` where two numbers are free.

use std::hint::select_unpredictable;

use super::sketch::Sketch;
use super::steering::{Pass, Steering, Tally};
use crate::base::rng::Rng;
use crate::families::crossword::calculation::Calculation;
use crate::families::crossword::facts::Facts;
use crate::families::crossword::list::PushIf;
use crate::families::crossword::operator::Operator;
use crate::families::crossword::params::Params;
use crate::families::crossword::sieve::Sieve;

/// Calculations that may be tried for each one in the level.
const TRIES_PER_LINK: usize = 40;
const NONE: u16 = u16::MAX;

/// One calculation of an equation.
#[derive(Debug, Clone, Copy)]
struct Link {
    /// Left, right and result: spots of the sketch, or partial results behind them.
    slots: [u16; 3],
    equation: u8,
    /// Which of the equation's operators it is, and how many that has.
    position: u8,
    of: u8,
    /// [`NONE`] until it is ordered.
    turn: u16,
    /// A bit for each of its slots that no link before it fills.
    open: u8,
}

impl Link {
    /// It fills one slot at most, so each operator leaves it no choice.
    #[inline(always)]
    fn is_forced(self) -> bool {
        self.open & self.open.wrapping_sub(1) == 0
    }
}

#[derive(Debug, Default)]
pub(super) struct Numbers {
    links: Vec<Link>,
    /// For each slot: the links that hold it, the turn that fills it, and its value.
    holders: Vec<[u16; 2]>,
    filled_at: Vec<u16>,
    values: Vec<u32>,
    /// The links by turn.
    order: Vec<u16>,
    one_free: Vec<u16>,
    two_free: Vec<u16>,
    /// By turn: the tally before it, how many links from it on have little freedom, and what it made.
    tallies: Vec<Tally>,
    forced_from: Vec<u16>,
    made: Vec<Calculation>,
    /// The facts of all calculations tried in this level.
    tried: Sieve,
}

impl Numbers {
    pub(super) fn fill(
        &mut self,
        params: &Params,
        facts: &Facts,
        pass: Pass,
        sketch: &mut Sketch,
        rng: &mut Rng,
    ) -> bool {
        self.split_into_links(sketch);
        self.order_links(rng);
        let (links, equations) = (self.links.len() as u32, sketch.equations.len() as u32);
        let steering = Steering::new(params, facts, pass, links, equations, rng);
        let found = self.search(params, &steering, sketch, rng);
        sketch.numbers.iter_mut().zip(&self.values).for_each(|(number, &value)| number.value = value);
        found
    }

    fn split_into_links(&mut self, sketch: &Sketch) {
        self.links.clear();
        let mut slots = sketch.numbers.len() as u16;
        for (index, equation) in sketch.equations.iter().enumerate() {
            let operands = equation.operands();
            let (mut left, of) = (u16::from(operands[0]), operands.len() as u8 - 1);
            for (position, &right) in (0..).zip(&operands[1..]) {
                let result = if position + 1 == of { equation.result().into() } else { slots };
                slots += u16::from(position + 1 < of);
                self.links.push(Link {
                    slots: [left, right.into(), result],
                    equation: index as u8,
                    position,
                    of,
                    turn: NONE,
                    open: 0,
                });
                left = result;
            }
        }
        self.holders.clear();
        self.holders.resize(slots.into(), [NONE; 2]);
        for (index, link) in self.links.iter().enumerate() {
            for slot in link.slots {
                let holders = &mut self.holders[usize::from(slot)];
                *holders = [index as u16, holders[0]];
            }
        }
        self.values.resize(slots.into(), 0);
        self.filled_at.resize(slots.into(), 0);
    }

    /// Peels the net from its last turn to its first. A link with two free slots goes at once: it
    /// has room for any operator, and a third free slot would be wasted on it.
    fn order_links(&mut self, rng: &mut Rng) {
        let count = self.links.len();
        self.one_free.clear();
        self.two_free.clear();
        for index in 0..count {
            let slots = self.links[index].slots;
            self.open_up(index as u16, slots.map(|slot| self.holders[usize::from(slot)][1] == NONE));
        }
        self.order.resize(count, 0);
        self.forced_from.clear();
        self.forced_from.resize(count + 1, 0);
        for turn in (0..count).rev() {
            let index = self.next_to_peel(rng);
            let link = &mut self.links[usize::from(index)];
            link.turn = turn as u16;
            self.order[turn] = index;
            self.forced_from[turn] = self.forced_from[turn + 1] + u16::from(link.is_forced());
            for slot in link.slots {
                self.filled_at[usize::from(slot)] = turn as u16;
                let [one, other] = self.holders[usize::from(slot)];
                // One of the two is this link and cancels out, which leaves its neighbour.
                // Where there is no neighbour, the link stands in for it: it has its turn, so nothing changes.
                let neighbour = select_unpredictable(other == NONE, index, one ^ other ^ index);
                let Link { slots, turn, .. } = self.links[usize::from(neighbour)];
                self.open_up(neighbour, slots.map(|own| (own == slot) & (turn == NONE)));
            }
        }
    }

    /// Gives a link more of its slots to fill.
    #[inline(always)]
    fn open_up(&mut self, index: u16, [left, right, result]: [bool; 3]) {
        let more = u8::from(left) | u8::from(right) << 1 | u8::from(result) << 2;
        let link = &mut self.links[usize::from(index)];
        link.open |= more;
        self.one_free.push_if((more != 0) & link.is_forced(), index);
        self.two_free.push_if((more != 0) & !link.is_forced(), index);
    }

    #[inline(always)]
    fn next_to_peel(&mut self, rng: &mut Rng) -> u16 {
        loop {
            let index = match self.two_free.pop() {
                Some(index) => index,
                // Every number is crossed, so one link must come true by luck.
                None if self.one_free.is_empty() => rng.index(self.links.len()) as u16,
                None => self.one_free.swap_remove(rng.index(self.one_free.len())),
            };
            if self.links[usize::from(index)].turn == NONE {
                return index;
            }
        }
    }

    fn search(&mut self, params: &Params, steering: &Steering, sketch: &mut Sketch, rng: &mut Rng) -> bool {
        let count = self.links.len();
        self.tallies.clear();
        self.tallies.resize(count + 1, Tally::default());
        self.made.resize(count, Calculation::default());
        self.tried.clear();
        let (mut turn, mut tries_for_luck) = (0, steering.bounds.tries_for_luck());
        for _ in 0..TRIES_PER_LINK * count {
            if self.take_turn(turn, steering, sketch, rng) {
                turn += 1;
            } else {
                tries_for_luck -= u32::from(self.links[usize::from(self.order[turn])].open == 0);
                if tries_for_luck == 0 {
                    return false;
                }
                turn = self.culprit(turn, rng);
            }
            if turn == count {
                let upper = self.values[..sketch.numbers.len()]
                    .iter()
                    .filter(|&&value| params.is_in_upper_half(value))
                    .count();
                if upper as u32 >= params.min_upper_half_numbers && steering.is_met(&self.tallies[count]) {
                    return true;
                }
                turn = rng.index(count / 2);
            }
        }
        false
    }

    /// Tries the operators on one link, the one that the level lacks most first.
    #[inline(always)]
    fn take_turn(&mut self, turn: usize, steering: &Steering, sketch: &mut Sketch, rng: &mut Rng) -> bool {
        let index = usize::from(self.order[turn]);
        let (link, tally) = (self.links[index], self.tallies[turn]);
        let numbers = link.slots.map(|slot| self.values[usize::from(slot)]);
        let forced_to_come = self.forced_from[turn + 1];
        let mut ranks = steering.ranks(&tally, forced_to_come, rng);
        if link.of > 1 {
            self.keep_precedence(index, sketch, &mut ranks);
        }
        let forced = link.is_forced().then(|| {
            let open = (link.open != 0).then(|| link.open.trailing_zeros() as u8);
            let completed = steering.bounds.complete(numbers, open);
            for (rank, (_, fits)) in ranks.iter_mut().zip(completed) {
                *rank = select_unpredictable(fits, *rank, i32::MIN);
            }
            completed
        });
        loop {
            let best = ranks[0].max(ranks[1]).max(ranks[2].max(ranks[3]));
            if best == i32::MIN {
                return false;
            }
            let operator = Operator::ALL[best as usize % 4];
            ranks[operator as usize] = i32::MIN;
            for _ in 0..if forced.is_some() { 1 } else { steering.draws } {
                let found = match &forced {
                    Some(completed) => Some(completed[operator as usize].0),
                    None => {
                        let known = std::array::from_fn(|at| {
                            select_unpredictable(link.open >> at & 1 == 0, Some(numbers[at]), None)
                        });
                        let wish = steering.wish(operator, &tally, forced_to_come, rng);
                        steering.bounds.construct(operator, known, wish, rng)
                    }
                };
                let Some(calculation) = found else { continue };
                let (fact, made) = (calculation.fact(), &self.made[..turn]);
                let is_repeat = self.tried.add(fact) && made.iter().any(|other| other.fact() == fact);
                let next = steering.add(tally, calculation, is_repeat);
                let Some(next) = next.filter(|_| !(is_repeat && made.contains(&calculation))) else {
                    continue;
                };
                for (slot, value) in link.slots.into_iter().zip(operator.parts_first(calculation.parts)) {
                    self.values[usize::from(slot)] = value;
                }
                sketch.equations[usize::from(link.equation)].operators[usize::from(link.position)] = operator;
                (self.made[turn], self.tallies[turn + 1]) = (calculation, next);
                return true;
            }
        }
    }

    /// Left to right agrees with school precedence if no `x` or `/` follows a `+` or `-`.
    fn keep_precedence(&self, index: usize, sketch: &Sketch, ranks: &mut [i32; 4]) {
        let link = self.links[index];
        let siblings = &self.links[index - usize::from(link.position)..][..usize::from(link.of)];
        for sibling in siblings.iter().filter(|sibling| sibling.turn < link.turn) {
            let operator =
                sketch.equations[usize::from(link.equation)].operators[usize::from(sibling.position)];
            match (sibling.position < link.position, operator.is_multiplicative()) {
                (true, false) => ranks[2..].fill(i32::MIN),
                (false, true) => ranks[..2].fill(i32::MIN),
                _ => {}
            }
        }
    }

    /// A turn that fixed a number of the failed one, or now and then one that in turn fixed that.
    fn culprit(&self, mut turn: usize, rng: &mut Rng) -> usize {
        loop {
            let slots = self.links[usize::from(self.order[turn])].slots;
            let earlier = slots
                .map(|slot| usize::from(self.filled_at[usize::from(slot)]))
                .into_iter()
                .filter(|&at| at < turn);
            turn = earlier.max().unwrap_or(turn.saturating_sub(1));
            let is_forced = self.links[usize::from(self.order[turn])].is_forced();
            if turn == 0 || rng.percent(if is_forced { 20 } else { 80 }) {
                return turn;
            }
        }
    }
}
