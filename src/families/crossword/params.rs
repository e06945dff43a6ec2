//! A crossword profile's parameters, and the quotas that follow from them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::operator::Operator;
use crate::base::typed;
use crate::puzzle::{Flaw, Symmetry, is_default};

/// Its number cells then fit a lattice of 16 by 16.
pub(super) const MAX_SIDE: usize = 32;
pub(super) const MAX_OPERANDS: usize = 5;
pub(super) const MAX_VALUE: u32 = 1_000_000;
pub(super) const MAX_EQUATIONS: u32 = 1000;

/// `docs/crossword-keys.md` explains each key.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Params {
    #[serde(default)]
    pub(super) min_value: u32,
    pub(super) max_value: u32,
    pub(super) allowed_operators: Vec<Operator>,
    pub(super) grid_rows: u32,
    pub(super) grid_columns: u32,
    pub(super) min_equations: u32,
    pub(super) max_equations: u32,
    #[serde(default = "number::<2>")]
    pub(super) max_operands_per_equation: u32,
    #[serde(default = "number::<1>")]
    pub(super) min_crossings_per_equation: u32,

    min_grid_rows: Option<u32>,
    min_grid_columns: Option<u32>,
    #[serde(default)]
    pub(super) symmetry: Symmetry,
    #[serde(default)]
    pub(super) crossing_effort: u32,
    #[serde(default)]
    pub(super) free_placement_percent: u32,
    #[serde(default = "number::<20>")]
    pub(super) min_long_percent: u32,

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

    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) repeat_facts: Repeats,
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
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub(super) sums_within_ten: bool,
    #[serde(default = "number::<100>", skip_serializing_if = "is::<100>")]
    pub(super) max_easy_percent: u32,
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

/// Whether a fact may stand twice in a level.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub(super) enum Repeats {
    #[default]
    Yes,
    No,
    /// Only where the profile leaves too few: see `Facts::before_repeat`.
    IfFew,
}

impl From<Repeats> for Value {
    fn from(repeats: Repeats) -> Self {
        match repeats {
            Repeats::Yes => true.into(),
            Repeats::No => false.into(),
            Repeats::IfFew => "if_few".into(),
        }
    }
}

impl TryFrom<Value> for Repeats {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let found = [Self::Yes, Self::No, Self::IfFew].into_iter().find(|&own| Value::from(own) == value);
        found.ok_or(r#"expected true, false or "if_few""#)
    }
}

/// The bound on divisors.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub(super) enum Divisor {
    UpTo(u32),
    /// That of the smaller factor, or the largest of the times tables. It follows when those are overridden.
    SmallerFactor,
}

impl From<Divisor> for Value {
    fn from(divisor: Divisor) -> Self {
        match divisor {
            Divisor::UpTo(largest) => largest.into(),
            Divisor::SmallerFactor => "smaller_factor".into(),
        }
    }
}

impl TryFrom<Value> for Divisor {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let largest = value.as_u64().and_then(|number| number.try_into().ok()).map(Self::UpTo);
        let linked = (value == Value::from(Self::SmallerFactor)).then_some(Self::SmallerFactor);
        largest.or(linked).ok_or(r#"expected a whole number from 1 to 1000000, or "smaller_factor""#)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Carries {
    #[default]
    Any,
    None,
}

impl Params {
    /// Takes every level that is true, unique and solvable. `signs` are what blank signs are picked
    /// from, if it has any.
    pub(super) fn without_house_style(signs: Option<&[Operator]>) -> Result<Self, Flaw> {
        let widest = json!({
            "houseStyle": false,
            "maxValue": MAX_VALUE,
            "maxSmallerFactor": MAX_VALUE,
            "allowedOperators": signs.unwrap_or(&Operator::ALL),
            "blankOperatorPercent": if signs.is_some() { 30 } else { 0 },
            "gridRows": MAX_SIDE,
            "gridColumns": MAX_SIDE,
            "minEquations": 1,
            "maxEquations": capacity(MAX_SIDE as u32, MAX_SIDE as u32),
            "maxOperandsPerEquation": MAX_OPERANDS,
            "minCrossingsPerEquation": 0,
        });
        typed::read(&widest).map(Self::resolved).map_err(Flaw::broken)
    }

    /// Spells out every default and orders the operators, so that equal profiles give equal packs.
    pub(super) fn resolved(mut self) -> Self {
        self.allowed_operators.sort();
        self.allowed_operators.dedup();
        self.operator_weights =
            self.allowed_operators.iter().map(|&operator| (operator, self.weight(operator))).collect();
        let ((rows, columns), (smaller, larger)) = (self.min_size(), self.max_factors());
        (self.min_grid_rows, self.min_grid_columns) = (Some(rows), Some(columns));
        (self.max_smaller_factor, self.max_larger_factor) = (Some(smaller), Some(larger));
        self.times_tables.sort();
        self.times_tables.dedup();
        self.max_divisor = self.largest_divisor().map(Divisor::UpTo);
        self
    }

    pub(super) fn largest_divisor(&self) -> Option<u32> {
        self.max_divisor.map(|divisor| match divisor {
            Divisor::UpTo(largest) => largest,
            Divisor::SmallerFactor => self.times_tables.iter().copied().fold(self.max_factors().0, u32::max),
        })
    }

    /// The most equations that a level can have.
    pub(super) fn most_equations(&self) -> u32 {
        self.max_equations.min(capacity(self.grid_rows, self.grid_columns))
    }

    pub(super) fn min_size(&self) -> (u32, u32) {
        (self.min_grid_rows.unwrap_or(self.grid_rows), self.min_grid_columns.unwrap_or(self.grid_columns))
    }

    /// The bounds on the smaller and the larger factor. By default, those of the school year that the range is from.
    pub(super) fn max_factors(&self) -> (u32, u32) {
        let smaller = self.max_smaller_factor.unwrap_or(if self.max_value <= 1000 { 10 } else { 25 });
        let larger = self.max_larger_factor.unwrap_or(if self.max_value <= 100 {
            self.times_tables.iter().copied().fold(smaller.max(10), u32::max)
        } else {
            self.max_value
        });
        (smaller.min(larger), larger)
    }

    /// 0 for an operator that is not allowed.
    pub(super) fn weight(&self, operator: Operator) -> u32 {
        self.weights()[operator as usize]
    }

    /// The [`weight`](Self::weight) of each operator.
    pub(super) fn weights(&self) -> [u32; 4] {
        let (mut set, mut weights) = ([1; 4], [0; 4]);
        self.operator_weights.iter().for_each(|(&operator, &weight)| set[operator as usize] = weight);
        self.allowed_operators
            .iter()
            .for_each(|&operator| weights[operator as usize] = set[operator as usize]);
        weights
    }

    /// Whether `x` and `/` have more than two thirds of the weight.
    #[inline(never)]
    pub(super) fn is_mostly_products(&self) -> bool {
        let [plus, minus, times, divide] = self.weights();
        times + divide > 2 * (plus + minus)
    }

    /// Whether it asks for certain facts, as no built-in year does.
    pub(super) fn is_narrowed(&self) -> bool {
        !self.times_tables.is_empty()
            || self.number_step > 1
            || self.carries == Carries::None
            || self.min_carry_percent > 0
            || self.repeat_facts == Repeats::No
    }

    /// How often each operator must occur among a level's `signs`: its share rounded up, or down
    /// where the level is too small for that.
    pub(super) fn operator_quotas(&self, signs: u32) -> [u32; 4] {
        let weights = self.weights();
        let (shares, whole) = (
            weights.map(|weight| weight * signs * self.min_operator_percent),
            100 * weights.iter().sum::<u32>(),
        );
        let rounded_up = shares.map(|share| share.div_ceil(whole));
        if rounded_up.iter().sum::<u32>() <= signs { rounded_up } else { shares.map(|share| share / whole) }
    }

    /// How many of a level's equations must have more than two operands.
    pub(super) fn long_quota(&self, equations: u32) -> u32 {
        if self.max_operands_per_equation > 2 { (equations * self.min_long_percent).div_ceil(100) } else { 0 }
    }

    /// How many of a level's equations without a blank sign must ask for their result alone.
    pub(super) fn result_quota(&self, equations: u32) -> u32 {
        if self.blank_results { equations.div_ceil(10) } else { 0 }
    }

    pub(super) fn is_in_upper_half(&self, value: u32) -> bool {
        2 * value >= self.min_value + self.max_value
    }

    /// The crossing goal, cut down to the numbers that an equation has.
    pub(super) fn reachable_crossings(&self) -> u32 {
        self.min_crossings_per_equation.min(self.max_operands_per_equation + 1)
    }
}

/// An upper bound on the equations in a grid. Each takes three numbers of one line, and shares
/// none with another of that line.
pub(super) fn capacity(rows: u32, columns: u32) -> u32 {
    let (rows, columns) = (rows.div_ceil(2), columns.div_ceil(2));
    let (across, down) = (rows * (columns / 3), columns * (rows / 3));
    if across == 0 || down == 0 { (across + down).min(1) } else { across + down }
}
