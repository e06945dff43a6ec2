//! A crossword profile's parameters, and the quotas that follow from them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::arithmetic::{Arithmetic, Evaluation, Notation};
use super::level::{Level, MAX_SIDE};
use super::mask::{Mask, MaskParam};
use super::numbering::Currency;
use super::operator::Operator;
use super::param_values::{Carries, Divisor, Repeats};
use super::reach::{Place, Reach};
use super::role::MAX_OPERANDS;
use crate::base::typed;
use crate::puzzle::{Flaw, Symmetry, is_default};

pub(super) const MAX_EQUATIONS: u32 = 1000;
/// The largest times table that schools teach.
pub(super) const LARGEST_TABLE: u32 = 20;
const DEFAULT_LONG_PERCENT: u32 = 20;

/// The `[params]` of a profile, and of a pack's header. `docs/crossword-keys.md` explains each key.
///
/// The serde defaults say what a key means when a *pack* lacks it, so they never change. Where a
/// *profile* that lacks a key gets another value, `resolve.rs` fills that in.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Params {
    #[serde(default)]
    pub(super) min_value: i32,
    pub(super) max_value: u32,
    pub(super) allowed_operators: Vec<Operator>,
    // A profile with a mask may leave out these four. In any other, their 0 is refused.
    #[serde(default)]
    pub(super) grid_rows: u32,
    #[serde(default)]
    pub(super) grid_columns: u32,
    #[serde(default)]
    pub(super) min_equations: u32,
    #[serde(default)]
    pub(super) max_equations: u32,
    #[serde(default = "number::<2>")]
    pub(super) max_operands_per_equation: u32,
    #[serde(default = "number::<1>")]
    pub(super) min_crossings_per_equation: u32,

    pub(super) min_grid_rows: Option<u32>,
    pub(super) min_grid_columns: Option<u32>,
    #[serde(default)]
    pub(super) symmetry: Symmetry,
    #[serde(default)]
    pub(super) crossing_effort: u32,
    #[serde(default)]
    pub(super) free_placement_percent: u32,
    pub(super) min_long_percent: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) max_long_percent: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) min_fill_percent: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) mask: Option<MaskParam>,

    #[serde(default)]
    pub(super) operator_weights: BTreeMap<Operator, u32>,
    #[serde(default = "number::<60>")]
    pub(super) min_operator_percent: u32,
    pub(super) max_smaller_factor: Option<u32>,
    pub(super) max_larger_factor: Option<u32>,
    #[serde(default = "yes")]
    pub(super) crossing_tens: bool,
    #[serde(default = "number::<1>")]
    pub(super) min_upper_half_numbers: u32,
    #[serde(default = "number::<1>")]
    pub(super) max_trivial_per_level: u32,
    #[serde(default = "number::<5>")]
    pub(super) max_trivial_percent: u32,

    #[serde(default)]
    pub(super) blank_results: bool,
    #[serde(default = "number::<30>")]
    pub(super) extra_blank_percent: u32,
    #[serde(default)]
    pub(super) logic_percent: u32,
    #[serde(default = "number::<1>")]
    pub(super) max_knots: u32,
    #[serde(default = "number::<2>", skip_serializing_if = "is::<2>")]
    pub(super) max_blanks_per_equation: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) min_three_blank_percent: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) min_blank_percent: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) min_logic_effort: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) max_logic_effort: Option<u32>,

    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) repeat_facts: Option<Repeats>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) times_tables: Vec<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) max_divisor: Option<Divisor>,
    #[serde(default = "number::<1>", skip_serializing_if = "is::<1>")]
    pub(super) number_step: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) carries: Carries,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) min_carry_percent: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) sums_within_ten: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) max_easy_percent: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) hard_product_percent: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) even_forms: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) min_deduced_percent: u32,
    #[serde(default = "number::<1>", skip_serializing_if = "is::<1>")]
    pub(super) min_logic_steps: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) max_logic_steps: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) distractors: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) blank_operator_percent: u32,
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub(super) house_style: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) min_result_percent: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) large_hidden_divisors: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) asks: Option<Vec<Place>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) max_giveaway_percent: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) min_summand: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) max_smaller_summand: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) min_larger_factor: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) min_products: u32,

    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) denominator: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) notation: Option<Notation>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) currency: Option<Currency>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) max_denominator: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) max_numerator: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) evaluation: Evaluation,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) min_mixed_equations: u32,
}

fn number<const N: u32>() -> u32 {
    N
}

fn is<const N: u32>(number: &u32) -> bool {
    *number == N
}

fn yes() -> bool {
    true
}

fn is_yes(flag: &bool) -> bool {
    *flag
}

impl Params {
    /// Parameters for an imported level, which accept every level of its kind that is true, unique and solvable.
    /// A player picks blank signs from `signs`.
    pub(super) fn without_house_style(level: &Level, signs: &[Operator]) -> Result<Self, Flaw> {
        let signs = level.has_blank_signs().then_some(signs);
        let reach = level.reach;
        let stated = level.numbering.stated();
        let largest = level.arithmetic().most_units().cast_signed() / level.arithmetic().denominator;
        let widest = json!({
            "houseStyle": false,
            "minValue": if level.has_negative_values() { -largest } else { 0 },
            "maxValue": largest,
            "maxSmallerFactor": largest,
            "denominator": level.arithmetic().denominator,
            "notation": stated.notation,
            "currency": stated.currency,
            "evaluation": level.arithmetic().evaluation,
            "allowedOperators": signs.unwrap_or(&Operator::ALL),
            "blankOperatorPercent": if signs.is_some() { 30 } else { 0 },
            "gridRows": MAX_SIDE,
            "gridColumns": MAX_SIDE,
            "minEquations": 1,
            "maxEquations": capacity(MAX_SIDE as u32, MAX_SIDE as u32),
            "maxOperandsPerEquation": MAX_OPERANDS,
            "minCrossingsPerEquation": 0,
            "maxDivisor": reach.max_divisor,
            "asks": reach.asks(),
        });
        typed::read(&widest).map(Self::normalised).map_err(Flaw::broken)
    }

    /// Writes every value in one way only, so that profiles with the same meaning give the same pack.
    pub(super) fn normalised(mut self) -> Self {
        self.allowed_operators.sort();
        self.allowed_operators.dedup();
        self.operator_weights =
            self.allowed_operators.iter().map(|&operator| (operator, self.weight(operator))).collect();
        let (rows, columns) = self.min_size();
        self.min_grid_rows = Some(rows);
        self.min_grid_columns = Some(columns);
        self.min_long_percent = Some(self.least_long_percent());
        let (smaller, larger) = self.max_factors();
        self.max_smaller_factor = Some(smaller);
        self.max_larger_factor = Some(larger);
        self.times_tables.sort();
        self.times_tables.dedup();
        // A pack leaves out the keys that restrict nothing.
        self.max_divisor = self.largest_divisor().map(Divisor::UpTo);
        self.repeat_facts.take_if(|repeats| *repeats == Repeats::Yes);
        self.sums_within_ten.take_if(|are_allowed| *are_allowed);
        self.max_easy_percent.take_if(|percent| *percent == 100);
        self.max_giveaway_percent.take_if(|percent| *percent == 100);
        self.large_hidden_divisors.take_if(|are_allowed| *are_allowed || self.max_divisor.is_none());
        self.asks = Reach::new(None, self.asks.as_deref()).asks();
        if self.arithmetic().is_whole() {
            self.denominator = None;
            self.notation = None;
        }
        self
    }

    /// It has a meaning only once the limits are checked.
    #[inline]
    pub(super) fn arithmetic(&self) -> Arithmetic {
        Arithmetic {
            denominator: self.denominator.unwrap_or(1).cast_signed(),
            notation: self.notation.unwrap_or_default(),
            evaluation: self.evaluation,
        }
    }

    /// Whether its numbers are those of primary school: whole, not negative, and no money.
    pub(super) fn is_natural(&self) -> bool {
        self.min_value >= 0 && self.arithmetic().is_whole()
    }

    /// The lowest and the highest value, in units.
    pub(super) fn range(&self) -> std::ops::RangeInclusive<i32> {
        let denominator = self.arithmetic().denominator;
        self.min_value * denominator..=self.max_value.cast_signed() * denominator
    }

    /// How far from 0 a number may lie.
    pub(super) fn largest_size(&self) -> u32 {
        self.max_value.max(self.min_value.unsigned_abs())
    }

    pub(super) fn repeats(&self) -> Repeats {
        self.repeat_facts.unwrap_or(Repeats::Yes)
    }

    pub(super) fn allows_sums_within_ten(&self) -> bool {
        self.sums_within_ten.unwrap_or(true)
    }

    /// `None` if divisors have no limit of their own.
    pub(super) fn largest_divisor(&self) -> Option<u32> {
        match self.max_divisor? {
            Divisor::Any => None,
            Divisor::UpTo(largest) => Some(largest),
            Divisor::SmallerFactor => {
                Some(self.times_tables.iter().copied().fold(self.max_factors().0, u32::max))
            }
        }
    }

    /// What the solver keeps to where it can.
    pub(super) fn reach(&self) -> Reach {
        // `asks` makes the checker demand the whole reach, so a limit that is not demanded must stay out of it.
        let is_left_out = self.house_style && self.asks.is_some() && self.allows_large_hidden_divisors();
        Reach::new(self.largest_divisor().filter(|_| !is_left_out), self.asks.as_deref())
    }

    /// Whether every level must have a way through within its [`reach`](Self::reach).
    pub(super) fn demands_reach(&self) -> bool {
        self.house_style && (self.asks.is_some() || !self.allows_large_hidden_divisors())
    }

    /// Whether `max_divisor` limits only the divisions that are printed.
    pub(super) fn allows_large_hidden_divisors(&self) -> bool {
        self.large_hidden_divisors.unwrap_or(true)
    }

    pub(super) fn asks_only_results(&self) -> bool {
        self.asks.as_deref() == Some(&[Place::Result])
    }

    /// The most equations that a level can have.
    pub(super) fn most_equations(&self) -> u32 {
        self.max_equations.min(capacity(self.grid_rows, self.grid_columns))
    }

    /// The most calculations that a level can have. An equation has one for each of its operators.
    pub(super) fn most_calculations(&self) -> u32 {
        self.most_equations() * (self.max_operands_per_equation - 1)
    }

    /// The rows and columns of the smallest grid.
    pub(super) fn min_size(&self) -> (u32, u32) {
        (self.min_grid_rows.unwrap_or(self.grid_rows), self.min_grid_columns.unwrap_or(self.grid_columns))
    }

    /// The limits on the smaller and on the larger factor. They default to those of the school year that
    /// calculates up to `max_value`.
    pub(super) fn max_factors(&self) -> (u32, u32) {
        let largest = self.largest_size();
        let smaller = self.max_smaller_factor.unwrap_or(if largest <= 1000 { 10 } else { 25 });
        let larger = self.max_larger_factor.unwrap_or(match self.arithmetic() {
            Arithmetic { notation: Notation::Fraction, .. } => smaller.max(25),
            Arithmetic { denominator: 2.., .. } => smaller.max(1000),
            _ if largest <= 100 => self.times_tables.iter().copied().fold(smaller.max(10), u32::max),
            _ => largest,
        });
        (smaller.min(larger), larger)
    }

    /// The allowed operators of one [kind](super::calculation::Calculation::kind).
    pub(super) fn operators_of_kind(&self, kind: usize) -> Vec<Operator> {
        let allowed = self.allowed_operators.iter().copied();
        allowed.filter(|operator| usize::from(operator.is_multiplicative()) == kind).collect()
    }

    /// The weight of an operator in the mix, or 0 if it is not allowed.
    pub(super) fn weight(&self, operator: Operator) -> u32 {
        self.weights()[operator as usize]
    }

    /// The [`weight`](Self::weight) of each operator.
    pub(super) fn weights(&self) -> [u32; 4] {
        let mut weights = [0; 4];
        for &operator in &self.allowed_operators {
            weights[operator as usize] = 1;
        }
        for (&operator, &weight) in &self.operator_weights {
            weights[operator as usize] *= weight;
        }
        weights
    }

    /// Whether `x` and `/` have more than two thirds of the weight.
    pub(super) fn is_mostly_products(&self) -> bool {
        let [plus, minus, times, divide] = self.weights();
        times + divide > 2 * (plus + minus)
    }

    /// Whether the profile picks out certain facts, such as one times table. The school years do not.
    pub(super) fn is_narrowed(&self) -> bool {
        self.has_narrow_calculations() || self.min_carry_percent > 0 || self.repeats() == Repeats::No
    }

    /// Whether a key that the school years do without rules out single calculations.
    pub(super) fn has_narrow_calculations(&self) -> bool {
        !self.times_tables.is_empty()
            || self.number_step > 1
            || self.carries == Carries::None
            || self.min_summand > 0
            || self.max_smaller_summand.is_some()
            || self.min_larger_factor > 0
    }

    /// Whether its topic is the times tables: it names some, or has mostly products of two small factors.
    pub(super) fn practises_tables(&self) -> bool {
        let has_products = self.allowed_operators.iter().any(|operator| operator.is_multiplicative());
        let has_tables = (has_products && !self.times_tables.is_empty())
            || (self.is_mostly_products() && self.max_factors().1 <= LARGEST_TABLE);
        has_tables && self.is_natural()
    }

    /// How often each operator must occur in a level with that many operator signs. The shares are
    /// rounded up, unless the rounded shares add up to more signs than the level has.
    pub(super) fn operator_quotas(&self, signs: u32) -> [u32; 4] {
        let weights = self.weights();
        let shares = weights.map(|weight| weight * signs * self.min_operator_percent);
        let whole = 100 * weights.iter().sum::<u32>();
        let rounded_up = shares.map(|share| share.div_ceil(whole));
        if rounded_up.iter().sum::<u32>() <= signs { rounded_up } else { shares.map(|share| share / whole) }
    }

    /// `min_long_percent`, whose default gives way to `max_long_percent`.
    pub(super) fn least_long_percent(&self) -> u32 {
        self.min_long_percent.unwrap_or(DEFAULT_LONG_PERCENT.min(self.max_long_percent.unwrap_or(100)))
    }

    /// How many of a level's equations must have more than two operands. If no whole number lies between the
    /// two shares, the limit wins.
    pub(super) fn long_quota(&self, equations: u32) -> u32 {
        let share = (equations * self.least_long_percent()).div_ceil(100);
        share.max(self.min_mixed_equations).min(self.long_limit(equations))
    }

    /// How many of a level's equations may have more than two operands.
    pub(super) fn long_limit(&self, equations: u32) -> u32 {
        if self.max_operands_per_equation > 2 {
            equations * self.max_long_percent.unwrap_or(100) / 100
        } else {
            0
        }
    }

    /// `None` also until a mask's name has been replaced by its picture.
    pub(super) fn mask(&self) -> Option<&Mask> {
        match self.mask.as_ref()? {
            MaskParam::Drawn(mask) => Some(mask),
            MaskParam::Reference(_) => None,
        }
    }

    /// Whether an equation with two operands may have no given number.
    pub(super) fn may_be_all_blanks(&self) -> bool {
        self.max_blanks_per_equation >= 3
    }

    /// How many of a level's equations must have three blank numbers.
    pub(super) fn three_blank_quota(&self, equations: u32) -> u32 {
        (equations * self.min_three_blank_percent.unwrap_or(0)).div_ceil(100)
    }

    /// Whether the profile asks for more blanks than an ordinary level has.
    pub(super) fn is_dense(&self) -> bool {
        self.may_be_all_blanks() || self.min_blank_percent > 0
    }

    /// Whether it asks so much of the blanks that the generator tries many choices on each board.
    pub(super) fn has_aimed_blanks(&self) -> bool {
        self.is_dense() || self.min_logic_effort > 0 || self.max_logic_effort.is_some()
    }

    /// How many of a level's equations must ask for their result alone, as `3 + 4 = _` does.
    pub(super) fn result_quota(&self, equations: u32, blank_signs: u32) -> u32 {
        if !self.blank_results {
            return 0;
        }
        match self.min_result_percent {
            Some(percent) => (equations * percent).div_ceil(100),
            None => (equations - blank_signs).div_ceil(10),
        }
    }

    /// In a range with negative numbers, the upper half is that of their distance from 0.
    #[inline]
    pub(super) fn is_in_upper_half(&self, value: i32) -> bool {
        let ends = self.min_value.max(0).cast_unsigned() + self.largest_size();
        2 * value.unsigned_abs() >= ends * self.denominator.unwrap_or(1)
    }

    /// The crossing goal, but no more than an equation has numbers to cross at.
    pub(super) fn reachable_crossings(&self) -> u32 {
        self.min_crossings_per_equation.min(self.max_operands_per_equation + 1)
    }
}

/// An upper bound on the equations in a grid. An equation takes at least three numbers of one line, and
/// shares none with another equation of that line. If only one direction fits, nothing can cross, and
/// the grid holds a single equation.
pub(super) fn capacity(rows: u32, columns: u32) -> u32 {
    let number_rows = rows.div_ceil(2);
    let number_columns = columns.div_ceil(2);
    let across = number_rows * (number_columns / 3);
    let down = number_columns * (number_rows / 3);
    if across == 0 || down == 0 { (across + down).min(1) } else { across + down }
}
