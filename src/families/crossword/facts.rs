//! Which calculations a profile allows, and how many different facts that leaves.

use super::calculation::Calculation;
use super::operator::Operator;
use super::params::{Carries, Params, Repeats};

/// A factor up to this is exempt from `number_step`.
pub(super) const SMALL_FACTOR: u32 = 10;
/// Pairs of numbers that counting looks at. A range that has more is taken to have facts enough.
const COUNTING_BUDGET: u32 = 1 << 18;

/// The rules that each calculation keeps by itself.
#[derive(Debug, Clone)]
pub(super) struct Bounds {
    pub min: u32,
    pub max: u32,
    pub smaller_factor: u32,
    pub larger_factor: u32,
    pub max_divisor: u32,
    pub min_sum: u32,
    pub crossing_tens: bool,
    pub tables: Vec<u32>,
    pub step: u32,
    pub may_carry: bool,
    /// One of the last three rules is in force.
    pub is_narrow: bool,
    /// By kind, the smaller part that makes a fact easy. The 2 does not where its table is asked for.
    pub easy_part: [u32; 2],
}

impl Bounds {
    pub(super) fn of(params: &Params) -> Self {
        let (smaller, larger_factor) = params.max_factors();
        let may_carry = params.carries == Carries::Any;
        Self {
            min: params.min_value,
            max: params.max_value,
            smaller_factor: smaller.min(params.max_value.isqrt()),
            larger_factor,
            max_divisor: params.largest_divisor().unwrap_or(u32::MAX),
            min_sum: if params.sums_within_ten || params.max_value <= 100 { 0 } else { 11 },
            crossing_tens: params.crossing_tens,
            tables: params.times_tables.clone(),
            step: params.number_step,
            may_carry,
            is_narrow: !params.times_tables.is_empty() || params.number_step > 1 || !may_carry,
            easy_part: [params.number_step, if params.times_tables.contains(&2) { u32::MAX } else { 2 }],
        }
    }

    #[inline(always)]
    pub(super) fn allow(&self, calculation: Calculation) -> bool {
        let is_broken =
            self.common_rules(calculation).iter().fold(false, |any, (is_broken, _)| any | is_broken);
        !is_broken & (!self.is_narrow || self.narrow_objection(calculation).is_none())
    }

    /// Why it does not [`allow`](Self::allow) a calculation, as the end of a sentence about its equation.
    pub(super) fn objection(&self, calculation: Calculation) -> Option<&'static str> {
        first_broken(self.common_rules(calculation)).or_else(|| self.narrow_objection(calculation))
    }

    /// Each is judged without a branch, since operators come in no order that can be guessed.
    #[inline(always)]
    fn common_rules(&self, calculation: Calculation) -> [(bool, &'static str); 5] {
        let (Calculation { operator, parts: [_, right, whole] }, [smaller, larger]) =
            (calculation, calculation.sorted());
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
        let Calculation { operator, parts: [one, other, whole] } = calculation;
        let is_product = operator.is_multiplicative();
        let is_on_step = |part: u32| part.is_multiple_of(self.step) || (is_product && part <= SMALL_FACTOR);
        let is_in_tables =
            self.tables.contains(&other) || (operator == Operator::Times && self.tables.contains(&one));
        first_broken([
            (is_product && !self.tables.is_empty() && !is_in_tables, "is from none of the times_tables"),
            (
                !(is_on_step(one) && is_on_step(other) && whole.is_multiple_of(self.step)),
                "has a number that is no multiple of number_step",
            ),
            (!self.may_carry && calculation.carries().next().is_some(), "carries or borrows"),
        ])
    }

    /// A sum with a 1 or with one `number_step`, or a product with a 2.
    #[inline(always)]
    pub(super) fn is_easy(&self, calculation: Calculation) -> bool {
        calculation.sorted()[0] == self.easy_part[calculation.kind()]
    }

    /// Counts the facts that one of `operators` can ask, all of one kind, until it has `enough` of each sort.
    pub(super) fn stock(&self, operators: &[Operator], enough: u32) -> Stock {
        let Some(is_product) = operators.first().map(|operator| operator.is_multiplicative()) else {
            return Stock::default();
        };
        let (step, mut stock, mut budget) =
            (if is_product { 1 } else { self.step }, Stock::default(), COUNTING_BUDGET);
        let lowest = self.min.max(1 + u32::from(is_product)).next_multiple_of(step);
        let highest = if is_product { self.smaller_factor } else { self.max / 2 };
        for one in (lowest..=highest).step_by(step as usize) {
            let most = if is_product { self.larger_factor.min(self.max / one) } else { self.max - one };
            // Ten in a row have every last digit, and so show whether any passes a ten.
            let row_end = stock.facts + enough.max(10);
            for other in (one..=most).step_by(step as usize) {
                if stock.facts == row_end {
                    break;
                } else if budget == 0 {
                    return Stock { facts: enough, uneasy: enough, passing: stock.passing };
                }
                budget -= 1;
                let whole = if is_product { one * other } else { one + other };
                let forms = operators.iter().flat_map(|&operator| {
                    [[one, other, whole], [other, one, whole]].map(|parts| Calculation { operator, parts })
                });
                if let Some(calculation) = forms.into_iter().find(|&form| self.allow(form)) {
                    stock.facts += 1;
                    stock.uneasy += u32::from(!self.is_easy(calculation));
                    stock.passing += u32::from(calculation.crosses_ten());
                }
            }
            if stock.uneasy >= enough
                && (is_product || stock.passing >= enough || one >= enough.max(10) * step + lowest)
            {
                break;
            }
        }
        stock
    }
}

fn first_broken<const N: usize>(rules: [(bool, &'static str); N]) -> Option<&'static str> {
    rules.into_iter().find_map(|(is_broken, fault)| is_broken.then_some(fault))
}

/// The facts of one kind that are not trivial. A large count is only a lower bound.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Stock {
    pub facts: u32,
    /// Those that are not easy.
    pub uneasy: u32,
    /// Those that pass a ten.
    pub passing: u32,
}

/// What a profile's parameters imply for its numbers.
#[derive(Debug, Clone)]
pub(super) struct Facts {
    pub bounds: Bounds,
    /// By kind. They are counted only for the keys whose demands depend on them.
    pub stocks: [Stock; 2],
    /// By kind, how many different facts a level must have if it repeats one.
    pub before_repeat: [u32; 2],
    /// Two products can cross only at a factor or a product that they share, and a net of them may have
    /// no such numbers however many facts there are. So a repeat is allowed, as a last resort.
    pub products_may_repeat: bool,
}

impl Facts {
    pub(super) fn of(params: &Params) -> Self {
        let bounds = Bounds::of(params);
        let is_needed = params.repeat_facts != Repeats::Yes
            || params.max_easy_percent < 100
            || params.min_carry_percent > 0;
        // No demand takes more than a third of a stock.
        let enough = 3 * params.most_equations() * (params.max_operands_per_equation - 1);
        let stocks = [false, true].map(|is_product| {
            let allowed = params
                .allowed_operators
                .iter()
                .filter(|sign| is_needed && sign.is_multiplicative() == is_product);
            bounds.stock(&Vec::from_iter(allowed.copied()), enough)
        });
        let mut before_repeat = stocks.map(|stock| match params.repeat_facts {
            Repeats::Yes => 0,
            Repeats::No => u32::MAX,
            Repeats::IfFew => stock.facts / 2,
        });
        let products_may_repeat = params.repeat_facts == Repeats::IfFew && params.is_mostly_products();
        if products_may_repeat {
            before_repeat[1] = before_repeat[1].min(params.min_equations / 3);
        }
        Self { bounds, stocks, before_repeat, products_may_repeat }
    }
}
