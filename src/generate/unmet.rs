//! Says which of a profile's conditions kept a run from finding its levels.

use crate::pack::level::seed::{DEFAULT_SEED, Stream};
use crate::pack::profile::Profile;

/// The sample takes at most this fraction of the candidates after which a run gives up.
const SHARE_OF_A_WINDOW: u64 = 8;
const MAX_SAMPLE: u64 = 5000;

/// What a sample of levels has in one condition's column.
struct Seen {
    lowest: f64,
    highest: f64,
    met: u64,
}

/// One line for each condition, the rarest first: how many levels of a sample meet it, and the range of their values.
///
/// The run's own counts cannot say this. They blame each candidate on the first condition that it fails.
pub(super) fn describe_conditions(profile: &Profile) -> Vec<String> {
    let filter = profile.filter();
    let nothing = || Seen { lowest: f64::INFINITY, highest: f64::NEG_INFINITY, met: 0 };
    let mut by_test: Vec<_> = filter.tests.iter().map(|test| (test, nothing())).collect();
    let stream = Stream::new(profile, DEFAULT_SEED);
    let mut maker = profile.maker();
    let mut levels = 0;
    for candidate in 0..profile.info().patience().div_ceil(SHARE_OF_A_WINDOW) {
        let Ok(proof) = maker.make(&mut stream.rng(candidate)) else { continue };
        let Ok(values) = filter.values(proof.score, proof.effort, maker.level()) else { continue };
        for ((test, seen), value) in by_test.iter_mut().zip(values) {
            seen.lowest = seen.lowest.min(value);
            seen.highest = seen.highest.max(value);
            seen.met += u64::from(test.condition.holds(value));
        }
        levels += 1;
        if levels == MAX_SAMPLE {
            break;
        }
    }
    if levels == 0 {
        return Vec::new();
    }
    by_test.sort_by_key(|(_, seen)| seen.met);
    let mut lines = Vec::new();
    for (test, Seen { lowest, highest, met }) in by_test {
        let met = if met == 0 { "none".to_owned() } else { met.to_string() };
        let range = if lowest == highest {
            format!("is always {lowest}")
        } else {
            format!("ranges from {lowest} to {highest}")
        };
        let (condition, column) = (&test.condition, &test.column.name);
        lines.push(format!(
            "`{condition}` is met by {met} of {levels} sampled levels, where {column} {range}"
        ));
    }
    lines
}
