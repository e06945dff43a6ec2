//! The keys that a search for a profile may move. The layout is not among them.

use super::generator::{Generator, Method};
use crate::puzzle::tunables::{CandidateWork, MovableKey, Tunables};

pub(super) fn tunables(generator: &Generator) -> Tunables {
    let rate =
        |name, start, meaning| MovableKey::number(name, start, 0.0..=1.0, [0.01, 0.05], meaning).weight(0.4);
    let keys = vec![
        rate("min_win_rate", generator.band.min, "the least share of random games that are won"),
        rate("max_win_rate", generator.band.max, "the greatest share of random games that are won"),
        MovableKey::word("dealer", &["shuffle", "build"], "how deals are made; build gives easier ones")
            .weight(2.0),
    ];
    Tunables { keys, groups: &[&["min_win_rate", "max_win_rate"]], work: work(generator) }
}

fn work(generator: &Generator) -> CandidateWork {
    let dealing = if generator.method == Method::Build { 2 } else { 4 };
    let dealing = dealing + if generator.sites.are_generated() { 10 } else { 0 };
    let rating = generator.matching_pairs().div_ceil(4) + 5;
    // If no deal reaches the band, steering rates each candidate 25 more times on average.
    CandidateWork { usual: dealing * rating, failing: (dealing + 20) * rating, fair_share: 0.15 }
}
