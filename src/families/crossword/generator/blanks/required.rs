//! The blanks that a profile requires outside the knots: signs, plain results, and one in every equation.

use super::Chooser;
use crate::base::rng::Rng;
use crate::families::crossword::board::{NONE, Spot};
use crate::families::crossword::operator::Operator;

/// The share of equations that should ask for their result alone, where the profile allows that.
const RESULT_PERCENT: u32 = 25;
/// The chance that a suitable equation is taken for that. Skipping some spreads them over the level.
const TAKE_RESULT_PERCENT: u32 = 60;
/// Under `even_forms`, how often a blank that fell on a minuend moves on to the next spot. Without this,
/// `_ - 3 = 5` would be a little more common than `8 - _ = 5`.
const SPARE_MINUEND_PERCENT: u32 = 8;

impl Chooser<'_> {
    fn visit_all_in_random_order(&mut self, rng: &mut Rng) {
        self.pending.clear();
        self.pending.extend(0..self.sketch.equations.len() as u8);
        rng.shuffle(self.pending);
    }

    /// Blanks one sign in each of `missing` equations. Returns false if too few signs have a single answer.
    pub(super) fn ask_for_signs(&mut self, mut missing: u32, rng: &mut Rng) -> bool {
        if missing == 0 {
            return true;
        }
        self.visit_all_in_random_order(rng);
        while missing > 0
            && let Some(index) = self.pending.pop()
        {
            let equation = &mut self.sketch.equations[usize::from(index)];
            let numbers = equation.gather(|spot| self.sketch.numbers[usize::from(spot)].value);
            let count = equation.operands().len() - 1;
            let position = rng.index(count);
            // In `2 ? 2 = 4` and `5 ? 0 = 5`, two signs fit.
            let mut operators = equation.operators;
            let mut fitting = 0;
            for &operator in &self.params.allowed_operators {
                operators[position] = operator;
                fitting +=
                    u32::from(self.params.arithmetic().may_hold(&operators[..count], &numbers[..count + 2]));
            }
            if fitting == 1 {
                equation.blank_sign = Some(position as u8);
                self.by_equation[usize::from(index)].has_sign = true;
                missing -= 1;
            }
        }
        missing == 0
    }

    /// Makes equations like `3 + 4 = _`, if the profile wants them. `signs` equations have a blank sign.
    pub(super) fn ask_for_results(&mut self, signs: u32, rng: &mut Rng) -> bool {
        let count = self.sketch.equations.len();
        let quota = self.params.result_quota(count as u32, signs);
        if quota == 0 {
            return true;
        } else if self.params.asks_only_results() {
            self.ask_for_all_results(rng);
            return true;
        }
        let wanted = quota.max((count as u32 - signs) * RESULT_PERCENT / 100);
        let first = rng.index(count);
        let mut asked = 0;
        for equation in (first..count).chain(0..first) {
            if asked == wanted {
                break;
            }
            let result = self.sketch.equations[equation].result();
            let blanks = self.by_equation[equation];
            if blanks.len == 0
                && !blanks.has_sign
                && self.has_room(result)
                && self.could_be_worked_out(result)
                && rng.percent(TAKE_RESULT_PERCENT)
            {
                self.add(result);
                self.by_equation[equation].is_final = true;
                asked += 1;
            }
        }
        asked >= quota
    }

    /// Blanks every result that has room. One that is an operand elsewhere is found before it is needed there.
    fn ask_for_all_results(&mut self, rng: &mut Rng) {
        self.visit_all_in_random_order(rng);
        while let Some(equation) = self.pending.pop() {
            let result = self.sketch.equations[usize::from(equation)].result();
            if self.has_room(result) && self.could_be_worked_out(result) {
                self.add(result);
            }
        }
    }

    /// Whether as many equations ask for their result alone as the profile demands.
    pub(super) fn has_enough_plain_results(&self, signs: u32) -> bool {
        let equations = &self.sketch.equations;
        let plain = equations.iter().zip(self.by_equation.iter()).filter(|(equation, blanks)| {
            blanks.len == 1 && !blanks.has_sign && blanks.spots[0] == equation.result()
        });
        plain.count() as u32 >= self.params.result_quota(equations.len() as u32, signs)
    }

    /// If an equation has no room for its blank, a blank nearby is removed, and the equations that lost it
    /// are visited again. Returns false if that does not settle soon.
    pub(super) fn give_each_equation_a_blank(&mut self, rng: &mut Rng) -> bool {
        self.visit_all_in_random_order(rng);
        let mut removals_left = 2 * self.sketch.equations.len();
        while let Some(equation) = self.pending.pop() {
            if equation == NONE || self.has_required_blank(equation) {
                continue;
            }
            let spots = self.required_spots(equation);
            let mut first = rng.index(spots.len());
            if self.params.even_forms && self.is_minuend(spots[first]) && rng.percent(SPARE_MINUEND_PERCENT) {
                first = (first + 1) % spots.len();
            }
            let choices = spots[first..].iter().chain(&spots[..first]).copied();
            if let Some(spot) = self.first_fitting(choices.clone()) {
                self.add(spot);
                continue;
            }
            let Some(removed) = self.blank_to_remove(equation, choices, rng) else { return false };
            if removals_left == 0 {
                return false;
            }
            removals_left -= 1;
            self.remove(removed);
            let [across, down] = self.lines(removed);
            self.pending.extend([across, down, equation]);
        }
        true
    }

    #[inline]
    fn has_required_blank(&self, equation: u8) -> bool {
        self.blanks_of(equation).has_sign
            || self.required_spots(equation).iter().fold(false, |any, &spot| any | self.is_blank(spot))
    }

    fn is_minuend(&self, spot: Spot) -> bool {
        self.equations_with_operand(spot)
            .any(|equation| equation.operands()[0] == spot && equation.operators[0] == Operator::Minus)
    }

    /// The first of `choices` that can become a blank and be worked out, and if possible one that the profile prefers.
    #[inline]
    fn first_fitting(&self, choices: impl Iterator<Item = Spot>) -> Option<Spot> {
        let mut fallback = None;
        for spot in choices {
            if !self.has_room(spot) || !self.could_be_worked_out(spot) {
                continue;
            }
            // `even_forms` prefers one blank operand per equation. Each operand is then asked half of the time.
            if self.has_look_alike(spot) && !(self.params.even_forms && self.is_beside_blank_operand(spot)) {
                return Some(spot);
            }
            fallback = fallback.or(Some(spot));
        }
        fallback
    }

    /// A blank that stands in the way of `equation`, in an equation that crosses it at one of `choices`.
    /// Failing that, it is the equation's own blank result, which breaks up the path that blocks it.
    fn blank_to_remove(
        &self,
        equation: u8,
        choices: impl Iterator<Item = Spot>,
        rng: &mut Rng,
    ) -> Option<Spot> {
        let nearby = choices.map(|spot| self.sketch.crossing(equation, spot)).chain([equation]);
        let blanks =
            nearby.map(|other| self.blanks_of(other)).find(|blanks| blanks.len > 0 && !blanks.is_final)?;
        let spot = blanks.spots[rng.index(blanks.len.into())];
        let is_final = self.lines(spot).iter().any(|&other| self.blanks_of(other).is_final);
        if is_final { None } else { Some(spot) }
    }
}
