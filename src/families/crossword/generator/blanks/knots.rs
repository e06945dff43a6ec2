//! Ties knots: paths and rings in which every equation has two blanks.
//!
//! A knot starts with one blank on a random spot. Each equation through that spot then has a single blank,
//! and gets a second. If the second lies on a crossing, the next equation has a single blank, and so on. A
//! direction ends at an uncrossed number, or where it meets the other direction.

use super::{Chooser, EquationBlanks};
use crate::base::rng::Rng;
use crate::families::crossword::board::{NONE, Spot};

const TRIES_PER_KNOT: u32 = 16;
/// Once a knot has this many blanks, it ends at its first chance.
const LONG_KNOT: usize = 3;
/// The most blanks in a knot.
const MAX_KNOT: usize = 8;

/// The blanks of the knot that is being tied.
struct Knot {
    spots: [Spot; MAX_KNOT],
    len: usize,
}

impl Chooser<'_> {
    /// Ties `wanted` knots, and more until they hold `min_percent` of the blanks. It stops early if no
    /// further knot fits.
    pub(super) fn tie_knots(&mut self, wanted: u32, min_percent: u32, rng: &mut Rng) {
        let mut tied = 0;
        while tied < wanted || (min_percent > 0 && self.knotted_percent() < min_percent) {
            if !(0..TRIES_PER_KNOT).any(|tried| self.try_knot(tried < TRIES_PER_KNOT / 2, rng)) {
                break;
            }
            tied += 1;
        }
    }

    /// The share of all blanks that the knots will have, if each other equation gets one blank.
    fn knotted_percent(&self) -> u32 {
        let equations = &self.by_equation[..self.sketch.equations.len()];
        let others = equations.iter().filter(|blanks| blanks.len == 0).count() as u32;
        100 * self.blank_count() / (self.blank_count() + others)
    }

    /// Ties one knot from a random spot, or changes nothing and returns false. If it `is_choosy`, it starts only
    /// on a number that has a look-alike.
    fn try_knot(&mut self, is_choosy: bool, rng: &mut Rng) -> bool {
        let first = rng.index(self.sketch.numbers.len()) as Spot;
        if !self.suits_knot(first) || (is_choosy && !self.has_look_alike(first)) {
            return false;
        }
        self.add(first);
        let mut knot = Knot { spots: [first; MAX_KNOT], len: 1 };
        let [across, down] = self.lines(first);
        if self.extend_knot(&mut knot, across, rng) && self.extend_knot(&mut knot, down, rng) {
            for &spot in &knot.spots[..knot.len] {
                self.change_equations(spot, |blanks| blanks.is_final = true);
            }
            if self.all_can_get_a_blank() {
                return true;
            }
        }
        // Knots are the first blanks and share no equation, so these equations had no blanks before.
        for &spot in &knot.spots[..knot.len] {
            self.set_blank(spot, false);
            self.change_equations(spot, |blanks| *blanks = EquationBlanks::default());
        }
        false
    }

    /// Goes on from `equation` until that direction has an end. Returns false if it gets stuck or too long.
    fn extend_knot(&mut self, knot: &mut Knot, mut equation: u8, rng: &mut Rng) -> bool {
        while self.blanks_of(equation).len == 1 {
            let Some(spot) = self.second_blank(equation, knot.len, rng) else { return false };
            if knot.len == MAX_KNOT {
                return false;
            }
            self.add(spot);
            knot.spots[knot.len] = spot;
            knot.len += 1;
            equation = self.sketch.crossing(equation, spot);
        }
        true
    }

    /// Picks the second blank of an equation in a knot that has `len` blanks so far.
    fn second_blank(&self, equation: u8, len: usize, rng: &mut Rng) -> Option<Spot> {
        let random = rng.next_u64();
        // A knot of just two uncrossed blanks, as in `A + B = 7`, mostly has a second solution with the two
        // swapped. So a knot that starts on an uncrossed number prefers to go on at a crossing.
        let starts_uncrossed = len == 1 && self.lines(self.blanks_of(equation).spots[0]).contains(&NONE);
        let mut best = 0;
        for (position, &spot) in self.sketch.equations[usize::from(equation)].spots().iter().enumerate() {
            let other = self.sketch.crossing(equation, spot);
            let would_end = (other == NONE) | (self.blanks_of(other).len == 1);
            let is_preferred = if starts_uncrossed { !would_end } else { would_end & (len >= LONG_KNOT) };
            // The bytes of a rank are its criteria, the weightiest first. Chance breaks ties.
            let noise = (random >> (8 * position)) as u8;
            let liking = 2 * u8::from(is_preferred) + u8::from(self.has_look_alike(spot));
            best = best.max(u32::from_be_bytes([self.suits_knot(spot).into(), liking, noise, spot]));
        }
        let [suits, _, _, spot] = best.to_be_bytes();
        (suits == 1).then_some(spot)
    }

    /// The tiles decide where a player gets into a knot, so each of its blanks must be askable from both sides.
    #[inline]
    fn suits_knot(&self, spot: Spot) -> bool {
        self.has_room(spot) & (self.is_askable[usize::from(spot)] == [true; 2])
    }

    /// Whether every equation outside the knots has a spot for its blank that no knot passes through.
    pub(super) fn all_can_get_a_blank(&self) -> bool {
        // The loops have no early exit, since a branch on these random conditions costs more than it saves.
        let mut all = true;
        for equation in 0..self.sketch.equations.len() as u8 {
            let mut is_fine = self.blanks_of(equation).is_final;
            for &spot in self.required_spots(equation) {
                let other = self.sketch.crossing(equation, spot);
                let [across, down] = self.is_askable[usize::from(spot)];
                // An uncrossed spot counts as askable in the direction that has no equation.
                let is_askable = (across & down) | ((other != NONE) & (across | down));
                is_fine |= !self.blanks_of(other).is_final & is_askable;
            }
            all &= is_fine;
        }
        all
    }
}
