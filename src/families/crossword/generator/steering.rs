//! Steers the numbers of one level towards the profile's mix of operators and facts.
//!
//! Some keys limit a sort of calculation, such as trivial or easy ones. Each level gets an allowance of
//! every such sort, and [`Usage`] counts how much of it the turns so far have taken. Arrays of two are
//! indexed by a calculation's [kind](Calculation::kind).

use super::ending::Ending;
use super::source::{Preference, Source};
use crate::base::rng::Rng;
use crate::families::crossword::calculation::{Calculation, PRODUCTS, SUMS};
use crate::families::crossword::facts::{Bounds, Facts};
use crate::families::crossword::operator::Operator;
use crate::families::crossword::params::Params;
use crate::families::crossword::reach::Reach;
use crate::families::crossword::role::Role;

/// The [rank](Steering::ranks) of an operator that must not be tried.
pub(super) const RULED_OUT: i32 = i32::MIN;
/// Ranks count the uses of an operator in fractions. This is one whole use.
pub(super) const ONE_USE: i32 = 256;
/// Where a profile refuses many calculations, an operator gets this many draws before the next is tried.
const DRAWS_IF_RESTRICTED: u32 = 3;

/// A series of attempts at a candidate. No pass breaks a rule of the profile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::families::crossword) enum Pass {
    /// The single pass of most profiles.
    Only,
    /// Repeats no product, although the profile would allow it.
    Strict,
    /// Repeats products and takes easy ones wherever the crossings demand it.
    LastResort,
}

impl Pass {
    pub(super) fn all(facts: &Facts) -> &'static [Self] {
        if !facts.products_may_repeat {
            &[Self::Only]
        } else if facts.bounds.tables.len() == 1 {
            // Different facts of one table have hardly any number in common but the table's own, and that
            // joins only two equations. A strict pass would be wasted.
            &[Self::LastResort]
        } else {
            &[Self::Strict, Self::LastResort]
        }
    }

    pub(in crate::families::crossword) fn last(facts: &Facts) -> Self {
        if facts.products_may_repeat { Self::LastResort } else { Self::Only }
    }

    /// How many attempts it has. Each starts with a new outline.
    pub(super) fn attempts(self) -> u32 {
        if self == Self::Strict { 12 } else { 3 }
    }
}

/// How many calculations of each sort a level has so far.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Usage {
    by_operator: [u16; 4],
    different_facts: [u16; 2],
    easy: [u16; 2],
    trivial: u16,
    /// Sums and differences that pass no ten. They are counted only under `min_carry_percent`.
    not_passing_ten: u16,
}

impl Usage {
    fn sums(&self) -> u32 {
        u32::from(self.by_operator[0] + self.by_operator[1])
    }

    fn products(&self) -> u16 {
        self.by_operator[2] + self.by_operator[3]
    }

    fn passing_ten(&self) -> u32 {
        self.sums() - u32::from(self.not_passing_ten)
    }
}

/// The targets and allowances of one level.
pub(super) struct Steering<'a> {
    pub bounds: &'a Bounds,
    /// How many calculations to draw for one operator before the next is tried.
    pub draws: u32,
    /// The last digit to aim at, where giveaways are limited.
    pub ending: Option<Ending>,
    params: &'a Params,
    /// How often each operator should occur, in fractions of [`ONE_USE`]. `None` if it is not allowed.
    targets: [Option<i32>; 4],
    /// How often each operator must occur.
    quotas: [u32; 4],
    /// How many different facts the level must already have at the turn that repeats one.
    facts_before_repeat: [u32; 2],
    /// How many different products a finished level must have if it repeats one.
    products_beside_repeat: u32,
    max_easy: [u32; 2],
    max_trivial: u32,
    max_not_passing_ten: u32,
    max_sums: u32,
    /// The profile's reach, if that leaves some calculations with no number that could be asked for.
    tight_reach: Option<Reach>,
}

impl<'a> Steering<'a> {
    pub(super) fn new(
        params: &'a Params,
        facts: &'a Facts,
        pass: Pass,
        calculations: u32,
        equations: u32,
        rng: &mut Rng,
    ) -> Self {
        let weights = params.weights();
        let total_weight: u32 = weights.iter().sum();
        // The calculations that each kind is expected to have, times `total_weight`.
        let of_kind = [weights[0] + weights[1], weights[2] + weights[3]].map(|weight| calculations * weight);

        let max_trivial =
            round_by_chance(equations * params.max_trivial_percent, rng).min(params.max_trivial_per_level);
        let mut max_easy = [u32::MAX; 2];
        if let Some(percent) = params.max_easy_percent {
            let unavoidable = facts.unavoidable_easy(weights, calculations);
            for kind in [SUMS, PRODUCTS] {
                max_easy[kind] =
                    round_by_chance(of_kind[kind] * percent / total_weight, rng).max(unavoidable[kind]);
            }
        }
        let max_not_passing_ten = match params.min_carry_percent {
            0 => u32::MAX,
            percent => of_kind[SUMS].div_ceil(total_weight) * (100 - percent) / 100,
        };
        let mut facts_before_repeat = facts.needed_before_repeat;
        match pass {
            Pass::Only => {}
            Pass::Strict => facts_before_repeat[PRODUCTS] = u32::MAX,
            Pass::LastResort => {
                facts_before_repeat[PRODUCTS] = 0;
                max_easy[PRODUCTS] = u32::MAX;
            }
        }
        let is_restricted =
            facts.bounds.is_narrow || facts.needed_before_repeat != [0; 2] || params.min_carry_percent > 0;
        let target = |weight: u32| (ONE_USE as u32 * calculations * weight / total_weight) as i32;
        // A number step or a list of tables leaves no choice of last digits.
        let has_ending = params.max_giveaway_percent.is_some()
            && params.is_natural()
            && params.number_step == 1
            && !params.practises_tables();
        let is_tight = params.asks.is_some() || facts.bounds.max_divisor < facts.bounds.smaller_factor;
        Self {
            ending: has_ending.then(|| Ending::draw(rng)),
            max_sums: calculations.saturating_sub(params.min_products),
            tight_reach: is_tight.then_some(facts.reach),
            bounds: &facts.bounds,
            draws: if is_restricted { DRAWS_IF_RESTRICTED } else { 1 },
            params,
            targets: weights.map(|weight| (weight > 0).then_some(target(weight))),
            quotas: params.operator_quotas(calculations),
            facts_before_repeat,
            products_beside_repeat: facts.needed_before_repeat[PRODUCTS],
            max_easy,
            max_trivial,
            max_not_passing_ten,
        }
    }

    /// For each operator, how much the level lacks it, give or take two uses of random noise. The two
    /// lowest bits of a rank hold the operator, so that the highest rank also tells whose it is.
    ///
    /// Forced calculations mostly end up as `+` or `-`. So each that is still to come counts as half a use
    /// of both, which leaves the free calculations to `x` and `/`.
    #[inline]
    pub(super) fn ranks(&self, usage: &Usage, forced_to_come: u16, rng: &mut Rng) -> [i32; 4] {
        let random = rng.next_u64();
        let mut ranks = [RULED_OUT; 4];
        for (operator, rank) in ranks.iter_mut().enumerate() {
            let to_come = if operator < 2 { i32::from(forced_to_come) * ONE_USE / 2 } else { 0 };
            let noise = (random >> (16 * operator) & 511) as i32;
            let used = i32::from(usage.by_operator[operator]) * ONE_USE + to_come + noise;
            *rank = self.targets[operator].map_or(RULED_OUT, |target| (target - used) << 2 | operator as i32);
        }
        ranks
    }

    /// What sort of numbers to draw for a calculation that is not forced.
    #[inline(always)]
    pub(super) fn preference(
        &self,
        operator: Operator,
        usage: &Usage,
        forced_to_come: u16,
        blank_weights: [u8; 3],
        is_asked: [bool; 2],
        rng: &mut Rng,
    ) -> Preference {
        let Params { max_trivial_percent, min_carry_percent, hard_product_percent, .. } = *self.params;
        let kind = usize::from(operator.is_multiplicative());
        let may_be_trivial = (u32::from(usage.trivial) < self.max_trivial) & rng.percent(max_trivial_percent);
        let avoids_easy =
            (u32::from(usage.easy[kind]) >= self.max_easy[kind]) & (self.bounds.easy_part[kind] != u32::MAX);
        let is_hard = if min_carry_percent + hard_product_percent == 0 {
            false
        } else if operator.is_multiplicative() {
            rng.percent(hard_product_percent)
        } else {
            // About half of the forced calculations to come will pass no ten, so that allowance is kept for them.
            let is_allowance_taken = min_carry_percent > 0
                && u32::from(usage.not_passing_ten + forced_to_come.div_ceil(2)) >= self.max_not_passing_ten;
            is_allowance_taken || 100 * usage.passing_ten() < min_carry_percent * (usage.sums() + 1)
        };
        // Without a 0, or a 1 in a product, a calculation is not trivial.
        let lowest = if avoids_easy { self.bounds.easy_part[kind].wrapping_add(1) } else { 1 + kind as u32 };
        Preference {
            lowest: if may_be_trivial { 0 } else { lowest },
            is_hard,
            ending: self.ending,
            blank_weights,
            is_asked,
        }
    }

    /// The usage with one more calculation, or `None` if that would exceed an allowance.
    #[inline]
    pub(super) fn add(
        &self,
        source: &impl Source,
        mut usage: Usage,
        calculation: Calculation,
        is_repeat: bool,
    ) -> Option<Usage> {
        let kind = calculation.kind();
        let core = source.core(calculation);
        usage.by_operator[calculation.operator as usize] += 1;
        usage.different_facts[kind] += u16::from(!is_repeat);
        usage.easy[kind] += u16::from(self.bounds.is_easy(core));
        usage.trivial += u16::from(calculation.is_trivial(source.arithmetic()));
        if self.params.min_carry_percent > 0 {
            usage.not_passing_ten += u16::from((kind == SUMS) & !core.crosses_ten());
        }
        let is_within = (u32::from(usage.trivial) <= self.max_trivial)
            & (u32::from(usage.easy[kind]) <= self.max_easy[kind])
            & (u32::from(usage.not_passing_ten) <= self.max_not_passing_ten)
            & (usage.sums() <= self.max_sums)
            & self.tight_reach.is_none_or(|reach| self.can_be_asked(calculation, reach))
            & (!is_repeat | (u32::from(usage.different_facts[kind]) >= self.facts_before_repeat[kind]));
        is_within.then_some(usage)
    }

    /// Whether a player could work out one of the calculation's numbers that the profile lets be a blank.
    fn can_be_asked(&self, calculation: Calculation, reach: Reach) -> bool {
        let places = if self.params.blank_results { 3 } else { 2 };
        (0..places).any(|place| reach.allows(self.params.arithmetic(), &[calculation], Role::in_short(place)))
    }

    /// Whether a finished level has its share of each operator, of different facts, and of sums that pass a ten.
    pub(super) fn is_met(&self, usage: &Usage) -> bool {
        let different = usage.different_facts[PRODUCTS];
        usage.by_operator.into_iter().zip(self.quotas).all(|(uses, quota)| u32::from(uses) >= quota)
            && (different == usage.products() || u32::from(different) >= self.products_beside_repeat)
            && 100 * usage.passing_ten() >= self.params.min_carry_percent * usage.sums()
    }
}

/// Rounds hundredths to a whole number so that the average is exact: 130 gives 2 in 30% of the calls, and
/// otherwise 1. A share that is less than one per level is thus kept over many levels.
#[inline]
pub(super) fn round_by_chance(hundredths: u32, rng: &mut Rng) -> u32 {
    (hundredths + rng.below(100)) / 100
}
