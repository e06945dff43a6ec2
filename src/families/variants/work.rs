//! About how long a candidate takes. Budgets count this, so that they do not depend on the machine.

use super::params::{Demands, Difficulty};
use super::solver::Technique;

/// The microseconds after which a search for a curve's levels gives up, if it has found none.
pub(super) const OF_A_WINDOW: u64 = 3_000_000;

/// The microseconds for a candidate that goes through all stages.
pub(super) fn of_candidate(demands: &Demands) -> u64 {
    let size = demands.size() as u64;
    let mut usual = 10 + size.pow(3) / 14;
    let has_switches = !demands.switches.is_empty();
    let style = demands.style();
    for (is_slower, factor) in [
        (demands.jigsaw, 3),
        (demands.killer && !has_switches, 3),
        (has_switches, 10 + 5 * demands.switches.len() as u64),
        (!matches!(style, Difficulty::Easy | Difficulty::Medium), 1 + size * size / 20),
        (demands.too_easy.contains(Technique::XyzWing), 20),
    ] {
        if is_slower {
            usual *= factor;
        }
    }
    usual
}

/// The microseconds for a candidate of a profile that yields no level. The search for a jigsaw's grid then uses up its budget.
pub(super) fn of_failure(demands: &Demands) -> u64 {
    let searching = if demands.jigsaw { (demands.size() as u64).pow(6) / 150 } else { 0 };
    2 * of_candidate(demands) + searching
}

/// The nanoseconds for a candidate in which the solver has made so many passes over the board.
pub(super) fn of_passes(demands: &Demands, passes: u64) -> u64 {
    // A pass takes many cells at once, so in a large grid its time grows only with the side.
    let cells = demands.size() as u64 * demands.size().min(9) as u64;
    let growing_pieces = if demands.jigsaw { 600 * cells } else { 0 };
    let per_cell = if demands.killer || !demands.switches.is_empty() { 8 } else { 4 };
    5000 + growing_pieces + passes * cells * per_cell
}
