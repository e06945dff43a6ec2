//! What one level's numbers aim at, and what it may still use up.

use super::construct::Wish;
use crate::base::rng::Rng;
use crate::families::crossword::calculation::Calculation;
use crate::families::crossword::facts::{Bounds, Facts};
use crate::families::crossword::operator::Operator;
use crate::families::crossword::params::Params;

/// One use of an operator, in the fixed point of the ranks.
const ONE_USE: i32 = 256;
/// Draws for one operator where a profile is choosy, before the next operator gets its turn.
const CHOOSY_DRAWS: u32 = 3;

/// A round of attempts at a candidate. No pass breaks a rule of the profile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::families::crossword) enum Pass {
    Only,
    /// Repeats no product, although the profile would allow it.
    Strict,
    /// Repeats products and takes easy ones as the crossings demand.
    LastResort,
}

impl Pass {
    pub(super) fn all(facts: &Facts) -> &'static [Self] {
        match facts.products_may_repeat {
            false => &[Self::Only],
            // The facts of one table share only that factor, which joins no more than two equations.
            true if facts.bounds.tables.len() == 1 => &[Self::LastResort],
            true => &[Self::Strict, Self::LastResort],
        }
    }

    pub(in crate::families::crossword) fn last(facts: &Facts) -> Self {
        if facts.products_may_repeat { Self::LastResort } else { Self::Only }
    }

    /// Complete attempts, each on a new outline.
    pub(super) fn attempts(self) -> u32 {
        if self == Self::Strict { 12 } else { 3 }
    }
}

/// What has been used up before a turn. Pairs are by kind.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Tally {
    uses: [u16; 4],
    different_facts: [u16; 2],
    easy: [u16; 2],
    trivial: u16,
    /// Sums and differences that pass no ten.
    gentle: u16,
}

impl Tally {
    fn sums(&self) -> u32 {
        u32::from(self.uses[0] + self.uses[1])
    }

    fn passing(&self) -> u32 {
        self.sums() - u32::from(self.gentle)
    }
}

pub(super) struct Steering<'a> {
    pub bounds: &'a Bounds,
    pub draws: u32,
    params: &'a Params,
    /// The uses that each operator's weight calls for; `None` if it is not allowed.
    targets: [Option<i32>; 4],
    quotas: [u32; 4],
    /// The different facts that a level with a repeat must have by then, and in the end.
    before_repeat: [u32; 2],
    beside_repeat: [u32; 2],
    /// The most that a [`Tally`] may have of each.
    easy: [u32; 2],
    trivial: u32,
    gentle: u32,
}

impl<'a> Steering<'a> {
    pub(super) fn new(
        params: &'a Params,
        facts: &'a Facts,
        pass: Pass,
        links: u32,
        equations: u32,
        rng: &mut Rng,
    ) -> Self {
        let weights = params.weights();
        let total: u32 = weights.iter().sum();
        // Allowances are rounded by chance, so that even levels that may have one at most keep the share overall.
        let trivial = (equations * params.max_trivial_percent + rng.below(100)) / 100;
        let of_kind = [0, 2].map(|first| links * (weights[first] + weights[first + 1]));
        let mut easy = [0, 1].map(|kind| match params.max_easy_percent {
            None => u32::MAX,
            Some(percent) => ((of_kind[kind] * percent / total + rng.below(100)) / 100)
                .max(facts.unavoidable_easy(weights, links)[kind]),
        });
        let mut before_repeat = facts.needed_before_repeat;
        match pass {
            Pass::Only => {}
            Pass::Strict => before_repeat[1] = u32::MAX,
            Pass::LastResort => (before_repeat[1], easy[1]) = (0, u32::MAX),
        }
        let is_choosy =
            facts.bounds.is_narrow || facts.needed_before_repeat != [0; 2] || params.min_carry_percent > 0;
        Self {
            bounds: &facts.bounds,
            draws: if is_choosy { CHOOSY_DRAWS } else { 1 },
            params,
            targets: weights
                .map(|weight| (weight > 0).then_some((ONE_USE as u32 * links * weight / total) as i32)),
            quotas: params.operator_quotas(links),
            before_repeat,
            beside_repeat: facts.needed_before_repeat,
            easy,
            trivial: trivial.min(params.max_trivial_per_level),
            gentle: match params.min_carry_percent {
                0 => u32::MAX,
                percent => of_kind[0].div_ceil(total) * (100 - percent) / 100,
            },
        }
    }

    /// How much the level lacks each operator, with some noise, and the operator in the two low bits.
    /// The `forced` links to come will mostly be `+` and `-`, so those lack less than it seems.
    #[inline(always)]
    pub(super) fn ranks(&self, tally: &Tally, forced: u16, rng: &mut Rng) -> [i32; 4] {
        let noise = rng.next_u64();
        std::array::from_fn(|at| {
            let to_come = if at < 2 { i32::from(forced) * ONE_USE / 2 } else { 0 };
            let used = i32::from(tally.uses[at]) * ONE_USE + to_come + (noise >> (16 * at) & 511) as i32;
            self.targets[at].map_or(i32::MIN, |target| (target - used) << 2 | at as i32)
        })
    }

    /// What to draw for a link that has a choice. The `forced` links to come have none, and about half
    /// of them will pass no ten.
    #[inline(always)]
    pub(super) fn wish(&self, operator: Operator, tally: &Tally, forced: u16, rng: &mut Rng) -> Wish {
        let Params { max_trivial_percent, min_carry_percent, hard_product_percent, .. } = *self.params;
        let kind = usize::from(operator.is_multiplicative());
        let is_trivial = (u32::from(tally.trivial) < self.trivial) & rng.percent(max_trivial_percent);
        let shuns_easy =
            (u32::from(tally.easy[kind]) >= self.easy[kind]) & (self.bounds.easy_part[kind] != u32::MAX);
        let is_hard = if min_carry_percent + hard_product_percent == 0 {
            false
        } else if operator.is_multiplicative() {
            rng.percent(hard_product_percent)
        } else {
            min_carry_percent > 0 && u32::from(tally.gentle + forced.div_ceil(2)) >= self.gentle
                || 100 * tally.passing() < min_carry_percent * (tally.sums() + 1)
        };
        let low = if shuns_easy { self.bounds.easy_part[kind].wrapping_add(1) } else { 1 + kind as u32 };
        Wish { low: if is_trivial { 0 } else { low }, is_hard }
    }

    /// The tally with one more calculation, unless the level has had enough of its sort.
    #[inline(always)]
    pub(super) fn add(&self, mut tally: Tally, calculation: Calculation, is_repeat: bool) -> Option<Tally> {
        let kind = calculation.kind();
        tally.uses[calculation.operator as usize] += 1;
        tally.different_facts[kind] += u16::from(!is_repeat);
        tally.easy[kind] += u16::from(self.bounds.is_easy(calculation));
        tally.trivial += u16::from(calculation.is_trivial());
        if self.params.min_carry_percent > 0 {
            tally.gentle += u16::from((kind == 0) & !calculation.crosses_ten());
        }
        let is_within = (u32::from(tally.trivial) <= self.trivial)
            & (u32::from(tally.easy[kind]) <= self.easy[kind])
            & (u32::from(tally.gentle) <= self.gentle)
            & (!is_repeat | (u32::from(tally.different_facts[kind]) >= self.before_repeat[kind]));
        is_within.then_some(tally)
    }

    /// Whether a finished level has its share of each operator, of sums that pass a ten, and of different facts.
    pub(super) fn is_met(&self, tally: &Tally) -> bool {
        let (products, different) = (tally.uses[2] + tally.uses[3], tally.different_facts[1]);
        tally.uses.into_iter().zip(self.quotas).all(|(uses, quota)| u32::from(uses) >= quota)
            && (different == products || u32::from(different) >= self.beside_repeat[1])
            && 100 * tally.passing() >= self.params.min_carry_percent * tally.sums()
    }
}
