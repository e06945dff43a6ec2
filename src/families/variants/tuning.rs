//! The keys that a search for a profile may move. The size, the rules and the symmetry are not among them.

use super::params::Demands;
use super::work;
use crate::puzzle::tunables::{CandidateWork, MovableKey, Tunables};

/// The scores of the easiest and the hardest step.
const SCORES: [f64; 2] = [1.0, 7.5];

pub(super) fn tunables(demands: &Demands) -> Tunables {
    let size = demands.size() as u32;
    let cells = size * size;
    let least = if demands.killer || !demands.switches.is_empty() { 0 } else { cells / 6 };
    let stride = cells.div_ceil(40);
    let givens = |name, start: usize, meaning| {
        // A profile that aims at no givens gets as few as its puzzles allow, which is about a quarter of the cells.
        let start = if start == 0 && least > 0 { cells / 4 } else { start as u32 };
        MovableKey::number(name, start, least..=cells * 3 / 4, [1, stride], meaning).weight(0.5)
    };
    let [easiest, hardest] = SCORES;
    let score = |name, start: f64, meaning| {
        MovableKey::number(name, start.clamp(easiest, hardest), easiest..=hardest, [0.1, 0.4], meaning)
    };
    let grades = &["easy", "medium", "hard", "expert", "any"];
    let mut keys = vec![
        MovableKey::word("difficulty", grades, "the band of the hardest step").weight(3.0),
        score("min_score", demands.band.start().as_f64(), "the least score of the hardest step"),
        score("max_score", demands.band.end().as_f64(), "the greatest score of the hardest step"),
        givens("min_givens", *demands.aim.start(), "the fewest givens"),
        givens("max_givens", *demands.aim.end(), "the most givens"),
    ];
    if demands.killer {
        let start = demands.max_cage_size as u32;
        keys.push(MovableKey::number(
            "max_cage_size",
            start,
            2..=size.min(7),
            [1, 1],
            "the most cells of a cage",
        ));
    }
    let work = CandidateWork {
        usual: work::of_candidate(demands),
        failing: work::of_failure(demands),
        fair_share: 0.5,
    };
    Tunables { keys, groups: &[&["min_givens", "max_givens"]], work }
}
