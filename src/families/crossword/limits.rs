//! The limits of each parameter, and what the range and the grid rule out.
//!
//! Stored packs are checked against these too, so they must never get stricter.

use super::arithmetic::MAX_VALUE;
use super::arithmetic::{Arithmetic, MAX_DENOMINATOR, MAX_UNITS, Notation};
use super::level::MAX_SIDE;
use super::params::{MAX_EQUATIONS, Params, capacity};
use super::role::MAX_OPERANDS;
use crate::puzzle::ParamError;

const MAX_TABLE: u32 = 100;
const MAX_LOGIC_STEPS: u32 = 1000;
const MAX_LOGIC_EFFORT: u32 = 100_000;
const MAX_DISTRACTORS: u32 = 20;
const MAX_RESULT_PERCENT: u32 = 50;

impl Params {
    pub(super) fn check(&self) -> Result<(), ParamError> {
        self.check_ranges()?;
        self.check_mask()?;
        self.check_numbers()?;
        self.check_geometry()
    }

    pub(super) fn check_ranges(&self) -> Result<(), ParamError> {
        let sizes = [
            ("grid_rows", self.grid_rows, MAX_SIDE as u32),
            ("grid_columns", self.grid_columns, MAX_SIDE as u32),
            ("min_equations", self.min_equations, MAX_EQUATIONS),
            ("max_equations", self.max_equations, MAX_EQUATIONS),
        ];
        if let Some((key, _, most)) = sizes.into_iter().find(|&(_, value, _)| value == 0) {
            return Err(ParamError::new(
                key,
                format!("must be from 1 to {most}; only a mask makes it optional"),
            ));
        }
        let (min_rows, min_columns) = self.min_size();
        let smaller = self.max_smaller_factor.unwrap_or(1);
        let larger = self.max_larger_factor.unwrap_or(1);
        let most_steps = self.max_logic_steps.unwrap_or(MAX_LOGIC_STEPS);
        let most_effort = self.max_logic_effort.unwrap_or(MAX_LOGIC_EFFORT);
        let (most_long, long_note) =
            self.max_long_percent.map_or((100, ""), |most| (most, " (max_long_percent)"));
        // A range is its lowest value, its highest, and a note if the highest comes from another key.
        let side = (1, MAX_SIDE as u32, "");
        let percent = (0, 100, "");
        let ranges = [
            ("max_value", self.max_value, (1, MAX_VALUE, "")),
            ("grid_rows", self.grid_rows, side),
            ("grid_columns", self.grid_columns, side),
            ("min_grid_rows", min_rows, (1, self.grid_rows, " (grid_rows)")),
            ("min_grid_columns", min_columns, (1, self.grid_columns, " (grid_columns)")),
            ("max_equations", self.max_equations, (1, MAX_EQUATIONS, "")),
            ("min_equations", self.min_equations, (1, self.max_equations, " (max_equations)")),
            ("max_operands_per_equation", self.max_operands_per_equation, (2, MAX_OPERANDS as u32, "")),
            ("min_crossings_per_equation", self.min_crossings_per_equation, (0, 100, "")),
            ("crossing_effort", self.crossing_effort, (0, 200, "")),
            ("free_placement_percent", self.free_placement_percent, percent),
            ("max_long_percent", most_long, percent),
            ("min_long_percent", self.least_long_percent(), (0, most_long, long_note)),
            ("min_fill_percent", self.min_fill_percent, percent),
            ("min_operator_percent", self.min_operator_percent, percent),
            ("max_larger_factor", larger, (1, MAX_VALUE, "")),
            ("max_smaller_factor", smaller, (1, MAX_VALUE, "")),
            ("min_upper_half_numbers", self.min_upper_half_numbers, (0, 256, "")),
            ("max_trivial_per_level", self.max_trivial_per_level, (0, MAX_EQUATIONS, "")),
            ("max_trivial_percent", self.max_trivial_percent, percent),
            ("extra_blank_percent", self.extra_blank_percent, percent),
            ("logic_percent", self.logic_percent, percent),
            ("max_knots", self.max_knots, (1, 100, "")),
            ("max_blanks_per_equation", self.max_blanks_per_equation, (2, 3, "")),
            ("min_three_blank_percent", self.min_three_blank_percent.unwrap_or(0), percent),
            ("min_blank_percent", self.min_blank_percent, percent),
            ("max_logic_effort", most_effort, (1, MAX_LOGIC_EFFORT, "")),
            ("min_logic_effort", self.min_logic_effort, (0, most_effort, " (max_logic_effort)")),
            ("max_divisor", self.largest_divisor().unwrap_or(1), (1, MAX_VALUE, "")),
            ("number_step", self.number_step, (1, self.max_value, " (max_value)")),
            ("min_carry_percent", self.min_carry_percent, percent),
            ("max_easy_percent", self.max_easy_percent.unwrap_or(0), percent),
            ("max_giveaway_percent", self.max_giveaway_percent.unwrap_or(0), percent),
            ("min_summand", self.min_summand, (0, MAX_VALUE, "")),
            ("max_smaller_summand", self.max_smaller_summand.unwrap_or(1), (1, MAX_VALUE, "")),
            ("min_larger_factor", self.min_larger_factor, (0, MAX_VALUE, "")),
            ("min_products", self.min_products, (0, MAX_EQUATIONS, "")),
            ("hard_product_percent", self.hard_product_percent, percent),
            ("min_deduced_percent", self.min_deduced_percent, percent),
            ("max_logic_steps", most_steps, (1, MAX_LOGIC_STEPS, "")),
            ("min_logic_steps", self.min_logic_steps, (1, most_steps, " (max_logic_steps)")),
            ("distractors", self.distractors, (0, MAX_DISTRACTORS, "")),
            ("blank_operator_percent", self.blank_operator_percent, percent),
            ("max_denominator", self.max_denominator.unwrap_or(2), (2, MAX_DENOMINATOR, "")),
            ("max_numerator", self.max_numerator.unwrap_or(1), (1, MAX_UNITS, "")),
            ("min_mixed_equations", self.min_mixed_equations, (0, MAX_EQUATIONS, "")),
            ("min_result_percent", self.min_result_percent.unwrap_or(1), (1, MAX_RESULT_PERCENT, "")),
        ];
        let tables = self.times_tables.iter().map(|&table| ("times_tables", table, (1, MAX_TABLE, "")));
        let weights =
            self.operator_weights.values().map(|&weight| ("operator_weights", weight, (1, 100, "")));
        for (key, value, (low, high, why)) in tables.chain(ranges).chain(weights) {
            if value < low || value > high {
                return Err(ParamError::new(key, format!("must be from {low} to {high}{why}, not {value}")));
            }
        }
        if self.allowed_operators.is_empty() {
            return Err(ParamError::new("allowed_operators", "needs at least one operator"));
        }
        if self.asks.as_ref().is_some_and(Vec::is_empty) {
            return Err(ParamError::new("asks", r#"needs at least one of "result", "left" and "right""#));
        }
        self.check_arithmetic()
    }

    fn check_arithmetic(&self) -> Result<(), ParamError> {
        let (lowest, highest) = (-MAX_VALUE.cast_signed(), self.max_value.cast_signed());
        if !(lowest..=highest).contains(&self.min_value) {
            let cause = format!("must be from {lowest} to {highest} (max_value), not {}", self.min_value);
            return Err(ParamError::new("min_value", cause));
        }
        let denominator = self.denominator.unwrap_or(1);
        let notation = self.notation.unwrap_or_default();
        Arithmetic::new(denominator, notation, self.evaluation)
            .map_err(|cause| ParamError::new("denominator", cause))?;
        let most = MAX_UNITS / denominator;
        if self.largest_size() > most {
            let key = if self.max_value > most { "max_value" } else { "min_value" };
            let cause = format!(
                "must be within {most} of 0 for a denominator of {denominator}, because a number has at most \
                 {MAX_UNITS} units"
            );
            return Err(ParamError::new(key, cause));
        }
        if self.currency.is_some() && notation != Notation::Money {
            return Err(ParamError::new("currency", r#"it needs notation = "money""#));
        }
        Ok(())
    }

    /// Loading a profile sees to all this, so only an edited pack can fail here.
    fn check_mask(&self) -> Result<(), ParamError> {
        let grid = (self.grid_rows, self.grid_columns);
        match self.mask() {
            None if self.mask.is_some() => Err(ParamError::new("mask", "a pack must hold its mask's rows")),
            Some(mask) if mask.size != grid || self.min_size() != grid => {
                Err(ParamError::new("mask", "it must have the size of the grid"))
            }
            _ => Ok(()),
        }
    }

    fn check_numbers(&self) -> Result<(), ParamError> {
        if self.min_products > self.min_equations {
            let cause = format!(
                "a level may have only {} equations, so it cannot have more products",
                self.min_equations
            );
            return Err(ParamError::new("min_products", cause));
        }
        if !self.is_natural() {
            return Ok(());
        }
        let (min, max) = (self.min_value.cast_unsigned(), self.max_value);
        for operator in &self.allowed_operators {
            let (sign, smallest) = if operator.is_multiplicative() {
                ('x', u64::from(min) * u64::from(min))
            } else {
                ('+', 2 * u64::from(min))
            };
            let no_equation = format!("no equation with \"{}\" exists", char::from(operator.symbol()));
            if smallest > max.into() {
                return Err(ParamError::new(
                    "min_value",
                    format!("{no_equation}: even {min} {sign} {min} is above max_value {max}"),
                ));
            } else if operator.is_multiplicative() && min > self.max_factors().0 {
                return Err(ParamError::new(
                    "max_smaller_factor",
                    format!(
                        "{no_equation}: every factor is at least min_value {min}, but the smaller may be at most {}",
                        self.max_factors().0
                    ),
                ));
            }
        }
        Ok(())
    }

    fn check_geometry(&self) -> Result<(), ParamError> {
        let (rows, columns) = (self.grid_rows, self.grid_columns);
        let most = capacity(rows, columns);
        let grid = format!("a {rows}x{columns} grid");
        if most < self.min_equations {
            let too_small = "an equation takes 5 cells, and they must cross";
            let (key, reason) = if rows < 5 {
                ("grid_rows", too_small)
            } else if columns < 5 {
                ("grid_columns", too_small)
            } else {
                (
                    "min_equations",
                    "numbers lie on every second line, and more would make chains such as 3+4=7+2=9",
                )
            };
            let asked = self.min_equations;
            let plural = if most == 1 { "" } else { "s" };
            return Err(ParamError::new(
                key,
                format!("{grid} holds at most {most} equation{plural}, not {asked}: {reason}"),
            ));
        }
        if self.long_quota(self.min_equations) > 0 && rows.max(columns) < 7 {
            return Err(ParamError::new(
                "max_operands_per_equation",
                format!("three operands take 7 cells, which {grid} lacks"),
            ));
        }
        Ok(())
    }
}
