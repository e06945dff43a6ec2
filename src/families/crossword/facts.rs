//! Which calculations a profile allows, and how many different facts that leaves.
//!
//! A *fact* is a calculation together with its swap and its inverses: `6 x 9`, `9 x 6`, `54 / 6` and
//! `54 / 9` are one fact. Arrays of two are indexed by a calculation's [kind](Calculation::kind).

use super::arithmetic::Arithmetic;
use super::calculation::{Calculation, PRODUCTS, SUMS};
use super::operator::Operator;
use super::param_values::{Carries, Repeats};
use super::params::Params;
use super::reach::Reach;
use super::topic::Topic;

/// A factor up to this is exempt from `number_step`.
pub(super) const SMALL_FACTOR: u32 = 10;
/// How many pairs of numbers counting looks at. A range with more pairs is assumed to have enough facts.
const COUNTING_BUDGET: u32 = 1 << 18;

/// A topic with more values than this is assumed to have enough facts.
const COUNTED_VALUES: usize = 200;

/// The rules that apply to a single natural calculation, whatever else its level has. In a [`Topic`], they apply
/// to the [core](Calculation::core).
#[derive(Debug, Clone)]
pub(super) struct Bounds {
    pub min: u32,
    pub max: u32,
    pub smaller_factor: u32,
    pub larger_factor: u32,
    pub max_divisor: u32,
    pub min_sum: u32,
    pub min_summand: u32,
    pub max_smaller_summand: u32,
    pub min_larger_factor: u32,
    pub crossing_tens: bool,
    pub tables: Vec<u32>,
    pub step: u32,
    pub may_carry: bool,
    /// Whether `tables`, `step`, `may_carry` or a limit on summands or `min_larger_factor` restricts anything.
    /// Most profiles skip those slower checks.
    pub is_narrow: bool,
    /// For each kind, the smaller part that makes a fact easy: one `step` in a sum, and 2 in a product.
    /// If the profile asks for the table of 2, no product is easy, and the entry is `u32::MAX`. Nor is
    /// anything easy with decimals, money or fractions.
    pub easy_part: [u32; 2],
}

impl Bounds {
    pub(super) fn of(params: &Params) -> Self {
        let (smaller, larger_factor) = params.max_factors();
        let may_carry = params.carries == Carries::Any;
        let is_whole = params.arithmetic().is_whole();
        // A topic keeps to its range by itself, and a core may be larger than the numbers that it stands for.
        let max = if is_whole { params.largest_size() } else { i32::MAX.cast_unsigned() };
        Self {
            min: if params.is_natural() { params.min_value.cast_unsigned() } else { 0 },
            max,
            smaller_factor: smaller.min(max.isqrt()),
            larger_factor,
            max_divisor: params.largest_divisor().unwrap_or(u32::MAX),
            min_sum: if params.allows_sums_within_ten() || params.max_value <= 100 { 0 } else { 11 },
            min_summand: params.min_summand,
            max_smaller_summand: params.max_smaller_summand.unwrap_or(u32::MAX),
            min_larger_factor: params.min_larger_factor,
            crossing_tens: params.crossing_tens,
            tables: params.times_tables.clone(),
            step: params.number_step,
            may_carry,
            is_narrow: params.has_narrow_calculations(),
            easy_part: match (is_whole, params.times_tables.contains(&2)) {
                (false, _) => [u32::MAX; 2],
                (true, true) => [params.number_step, u32::MAX],
                (true, false) => [params.number_step, 2],
            },
        }
    }

    #[inline(always)]
    pub(super) fn allow(&self, calculation: Calculation) -> bool {
        let is_broken =
            self.common_rules(calculation).iter().fold(false, |any, (is_broken, _)| any | is_broken);
        !is_broken & (!self.is_narrow || self.narrow_objection(calculation).is_none())
    }

    /// Why a calculation is not [allowed](Self::allow). The text completes "the equation …".
    fn objection(&self, calculation: Calculation) -> Option<&'static str> {
        first_broken(self.common_rules(calculation)).or_else(|| self.narrow_objection(calculation))
    }

    /// For each rule, whether the calculation breaks it, and the words for that. The conditions use `&`
    /// and `|`, because operators come in random order and a branch on them would often be mispredicted.
    #[inline(always)]
    fn common_rules(&self, calculation: Calculation) -> [(bool, &'static str); 5] {
        let operator = calculation.operator;
        let [_, right, whole] = calculation.sizes();
        let [smaller, larger] = calculation.sorted();
        let is_product = operator.is_multiplicative();
        [
            (
                (smaller < self.min) | (larger.max(whole) > self.max),
                "passes through a value that is out of range",
            ),
            (
                is_product & ((smaller > self.smaller_factor) | (larger > self.larger_factor)),
                "has too large a factor",
            ),
            (
                (operator == Operator::Divide) & ((right == 0) | (right > self.max_divisor)),
                "has a divisor above max_divisor",
            ),
            (!is_product & (whole < self.min_sum), "is a sum or difference within 10"),
            (!self.crossing_tens && calculation.crosses_ten(), "crosses a ten"),
        ]
    }

    fn narrow_objection(&self, calculation: Calculation) -> Option<&'static str> {
        let operator = calculation.operator;
        let [one, other, whole] = calculation.sizes();
        let is_product = operator.is_multiplicative();
        let is_on_step = |part: u32| part.is_multiple_of(self.step) || (is_product && part <= SMALL_FACTOR);
        let is_in_tables =
            self.tables.contains(&other) || (operator == Operator::Times && self.tables.contains(&one));
        let [smaller, larger] = calculation.sorted();
        first_broken([
            (!is_product && smaller < self.min_summand, "has a part below min_summand"),
            (!is_product && smaller > self.max_smaller_summand, "has two parts above max_smaller_summand"),
            (is_product && larger < self.min_larger_factor, "has no factor of at least min_larger_factor"),
            (is_product && !self.tables.is_empty() && !is_in_tables, "is from none of the times_tables"),
            (
                !(is_on_step(one) && is_on_step(other) && whole.is_multiple_of(self.step)),
                "has a number that is no multiple of number_step",
            ),
            (!self.may_carry && calculation.carries().next().is_some(), "carries or borrows"),
        ])
    }

    /// Whether it is a sum with a 1 (or with one `number_step`), or a product with a 2.
    #[inline]
    pub(super) fn is_easy(&self, calculation: Calculation) -> bool {
        calculation.sorted()[0] == self.easy_part[calculation.kind()]
    }

    fn count_facts(&self, operators: &[Operator], enough: u32) -> FactCount {
        let mut count = FactCount::default();
        let Some(is_product) = operators.first().map(|operator| operator.is_multiplicative()) else {
            return count;
        };
        let step = if is_product { 1 } else { self.step };
        let lowest =
            self.min.max(if is_product { 2 } else { self.min_summand.max(1) }).next_multiple_of(step);
        let highest =
            if is_product { self.smaller_factor } else { self.max_smaller_summand.min(self.max / 2) };
        // Ten numbers in a row have every last digit, so they show whether any sum passes a ten.
        let run = enough.max(10);
        let mut budget = COUNTING_BUDGET;
        for smaller in (lowest..=highest).step_by(step as usize) {
            let most =
                if is_product { self.larger_factor.min(self.max / smaller) } else { self.max - smaller };
            let count_before = count.all;
            let least = if is_product { smaller.max(self.min_larger_factor) } else { smaller };
            for larger in (least..=most).step_by(step as usize) {
                if count.all == count_before + run {
                    break;
                }
                if budget == 0 {
                    return FactCount { all: enough, not_easy: enough, ..count };
                }
                budget -= 1;
                let whole = if is_product { smaller * larger } else { smaller + larger };
                let mut forms = operators.iter().flat_map(|&operator| {
                    [[smaller, larger, whole], [larger, smaller, whole]]
                        .map(|parts| Calculation::natural(operator, parts))
                });
                if let Some(calculation) = forms.find(|&form| self.allow(form)) {
                    count.add(self, calculation);
                }
            }
            let has_seen_passing =
                is_product || count.passing_ten >= enough || smaller >= lowest + run * step;
            if count.not_easy >= enough && has_seen_passing {
                break;
            }
        }
        count
    }
}

impl Topic {
    /// Whether a true calculation keeps every rule, those on its core included.
    pub(super) fn allows(&self, bounds: &Bounds, calculation: Calculation) -> bool {
        self.objection(calculation).is_none() && bounds.allow(calculation.core(self.arithmetic))
    }

    fn count_facts(&self, bounds: &Bounds, operators: &[Operator], enough: u32) -> FactCount {
        let Some(values) = self.values(COUNTED_VALUES) else {
            return FactCount { all: enough, not_easy: enough, passing_ten: enough };
        };
        let arithmetic = self.arithmetic;
        let mut count = FactCount::default();
        for (at, &one) in values.iter().enumerate() {
            for &other in &values[at..] {
                let mut forms = operators.iter().flat_map(|&operator| {
                    let whole = if operator.is_multiplicative() {
                        arithmetic.rough_product(one, other)
                    } else {
                        one + other
                    };
                    [[one, other, whole], [other, one, whole]].map(|parts| Calculation { operator, parts })
                });
                let counts = |form: &Calculation| {
                    arithmetic.is_true(form.operator, form.numbers())
                        && !form.is_trivial(arithmetic)
                        && self.allows(bounds, *form)
                };
                if let Some(calculation) = forms.find(counts) {
                    count.add(bounds, calculation.core(arithmetic));
                }
            }
            if count.not_easy >= enough && (count.passing_ten >= enough || operators[0].is_multiplicative()) {
                break;
            }
        }
        count
    }
}

/// Counts the facts that can be asked with one of `operators`, which must all be of one kind. It may stop once each
/// of the counts has reached `enough`.
pub(super) fn count_facts(
    bounds: &Bounds,
    topic: Option<&Topic>,
    operators: &[Operator],
    enough: u32,
) -> FactCount {
    match topic {
        Some(topic) if !operators.is_empty() => topic.count_facts(bounds, operators, enough),
        _ => bounds.count_facts(operators, enough),
    }
}

fn first_broken<const N: usize>(rules: [(bool, &'static str); N]) -> Option<&'static str> {
    rules.into_iter().find_map(|(is_broken, fault)| is_broken.then_some(fault))
}

/// How many facts of one kind a profile allows, without the trivial ones. Counting stops early, so a
/// large count is only a lower bound.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct FactCount {
    pub all: u32,
    pub not_easy: u32,
    pub passing_ten: u32,
}

impl FactCount {
    fn add(&mut self, bounds: &Bounds, core: Calculation) {
        self.all += 1;
        self.not_easy += u32::from(!bounds.is_easy(core));
        self.passing_ten += u32::from(core.crosses_ten());
    }
}

/// What a profile's parameters imply for its numbers.
#[derive(Debug, Clone)]
pub(super) struct Facts {
    pub arithmetic: Arithmetic,
    pub bounds: Bounds,
    /// `None` if the numbers are natural.
    pub topic: Option<Topic>,
    /// The facts of each kind. They stay 0 if no key of the profile depends on them.
    counts: [FactCount; 2],
    /// For each kind, how many different facts a level must have if it repeats one.
    pub needed_before_repeat: [u32; 2],
    /// Whether products may repeat as a last resort. Two products can cross only at a factor or a result
    /// that they share, so a net of products may have no solution without a repeat, even in a wide range.
    pub products_may_repeat: bool,
    /// What the steps of every level must keep to.
    pub reach: Reach,
}

impl Facts {
    pub(super) fn of(params: &Params) -> Self {
        let bounds = Bounds::of(params);
        let topic = Topic::of(params);
        let mut counts = [FactCount::default(); 2];
        if params.repeats() != Repeats::Yes
            || params.max_easy_percent.is_some()
            || params.min_carry_percent > 0
        {
            let enough = Self::enough_for(params);
            counts = [SUMS, PRODUCTS]
                .map(|kind| count_facts(&bounds, topic.as_ref(), &params.operators_of_kind(kind), enough));
        }
        let mut needed_before_repeat = counts.map(|count| match params.repeats() {
            Repeats::Yes => 0,
            Repeats::No => u32::MAX,
            Repeats::IfFew => count.all / 2,
        });
        let products_may_repeat = params.repeats() == Repeats::IfFew && params.is_mostly_products();
        if products_may_repeat {
            needed_before_repeat[PRODUCTS] = needed_before_repeat[PRODUCTS].min(params.min_equations / 3);
        }
        let reach = if params.demands_reach() { params.reach() } else { Reach::default() };
        let arithmetic = params.arithmetic();
        Self { arithmetic, bounds, topic, counts, needed_before_repeat, products_may_repeat, reach }
    }

    /// Why a true calculation breaks a rule. The text completes "the equation …".
    #[inline]
    pub(super) fn objection(&self, calculation: Calculation) -> Option<&'static str> {
        match &self.topic {
            None if self.bounds.allow(calculation) => None,
            None => self.bounds.objection(calculation),
            Some(topic) => topic
                .objection(calculation)
                .or_else(|| self.bounds.objection(calculation.core(self.arithmetic))),
        }
    }

    /// With this many facts of a kind, no key has to give way for lack of them.
    pub(super) fn enough_for(params: &Params) -> u32 {
        3 * params.most_calculations()
    }

    /// For each kind, how many of a level's `calculations` may be easy for lack of other facts. A level is
    /// not required to use more than a third of the other facts, since its crossings leave it little choice.
    pub(super) fn unavoidable_easy(&self, weights: [u32; 4], calculations: u32) -> [u32; 2] {
        let total: u32 = weights.iter().sum();
        [SUMS, PRODUCTS].map(|kind| {
            let of_kind = (calculations * (weights[2 * kind] + weights[2 * kind + 1])).div_ceil(total);
            of_kind.saturating_sub(self.counts[kind].not_easy / 3)
        })
    }
}
