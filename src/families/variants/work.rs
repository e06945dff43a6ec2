//! About how long a candidate takes, in microseconds. Budgets count this, so that they do not depend on the machine.

use super::params::{Demands, Difficulty};
use super::solver::Technique;

/// The work after which a run that has found nothing gives up.
pub(super) const OF_A_WINDOW: u64 = 3_000_000;

/// The work for a candidate that goes through all stages.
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

/// The work for a candidate of a profile that yields no level. The search for a jigsaw's grid then uses up its budget.
pub(super) fn of_failure(demands: &Demands) -> u64 {
    let searching = if demands.jigsaw { (demands.size() as u64).pow(6) / 150 } else { 0 };
    2 * of_candidate(demands) + searching
}
