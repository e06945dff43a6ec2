//! The faults that a report looks for in a profile's levels.

use super::giveaways::GIVEAWAYS_MATTER_FROM;
use super::param_values::Repeats;
use super::params::Params;
use crate::puzzle::metrics::Concern;

/// A fault is a concern only where the profile has no key that rules it out. Imported levels have no keys
/// to change, so they have no concerns.
pub(super) fn concerns(params: &Params) -> Vec<Concern> {
    let mut concerns = Vec::new();
    if !params.house_style {
        return concerns;
    }
    let mut look_for = |metric, fault, advice| concerns.push(Concern { metric, above: 0.0, fault, advice });
    let has_one_table = params.is_mostly_products() && params.times_tables.len() == 1;
    if params.repeats() == Repeats::Yes {
        look_for("repeated_facts", "repeat a fact", "set `repeat_facts = false`");
    } else if params.repeats() == Repeats::IfFew && has_one_table {
        let advice = "use the profile `eine_reihe`, which joins the facts of one table by easy sums";
        look_for("repeated_facts", "repeat a fact", advice);
    }
    if params.allows_sums_within_ten() {
        look_for(
            "tiny_sums",
            "have a sum within 10 beside numbers above 100",
            "set `sums_within_ten = false`",
        );
    }
    if params.max_divisor.is_none() {
        look_for(
            "large_divisors",
            "make the player divide by more than max_smaller_factor",
            "set `max_divisor`",
        );
    } else if params.allows_large_hidden_divisors() {
        let advice = "make them with `large_hidden_divisors = false`, which is the default";
        look_for("large_divisors", "make the player divide by more than max_divisor", advice);
    }
    if params.max_giveaway_percent.is_none()
        && params.is_natural()
        && params.max_value >= GIVEAWAYS_MATTER_FROM
    {
        concerns.push(Concern {
            metric: "giveaway_percent",
            above: 50.0,
            fault: "give most large answers away by the last digit and length of their tiles",
            advice: "make them with `max_giveaway_percent = 45`, which is the default",
        });
    }
    concerns
}
