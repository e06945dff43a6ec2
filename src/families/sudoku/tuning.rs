//! The keys that a search for a profile may move. The size, the symmetry and the strategies are not among them.

use super::Shape;
use super::params::Demands;
use crate::base::score::Score;
use crate::puzzle::tunables::{CandidateWork, MovableKey, Tunables};

/// The scores of the easiest step, and of the hardest that generated puzzles need often enough.
const SCORES: [f64; 2] = [1.0, 8.5];

pub(super) fn tunables(demands: &Demands) -> Tunables {
    // Puzzles that are dug as far as possible have about `sparse` givens. A profile without a range gets those.
    let (range, sparse, stride) = match demands.shape {
        Shape::Four => (4..=12, [4, 5], 1),
        Shape::Six => (8..=28, [9, 12], 2),
        Shape::Nine => (20..=60, [22, 27], 2),
    };
    let [fewest, most] = [*demands.givens.start(), *demands.givens.end()].map(|givens| givens as u32);
    let is_open_above = most as usize + 1 == demands.shape.cell_count();
    let fewest = if demands.spreads_givens { fewest } else { fewest.max(sparse[0]).min(most) };
    let most = if is_open_above { sparse[1].max(fewest) } else { most };
    let givens = |name, start, meaning| {
        MovableKey::number(name, start, range.clone(), [1, stride], meaning).weight(0.5)
    };

    let [easiest, hardest] = SCORES;
    let score = |name, start, meaning| {
        MovableKey::number(name, start, easiest..=hardest, [0.1, 0.5], meaning).weight(1.5)
    };
    let floor = demands.floor.as_f64().max(easiest);
    let ceiling = demands.ceiling.map_or(hardest.max(floor), Score::as_f64);
    let keys = vec![
        score("min_score", floor, "the least score of the hardest step"),
        score("max_score", ceiling, "the greatest score of the hardest step"),
        givens("min_givens", fewest, "the fewest givens"),
        givens("max_givens", most, "the most givens"),
        MovableKey::word("minimal", &["false", "true"], "no given can go without a second solution"),
    ];
    let groups: &[&[&str]] = &[&["min_score", "max_score"], &["min_givens", "max_givens"]];
    Tunables { keys, groups, work: work(demands.shape, floor, ceiling) }
}

/// Rating takes longer, the harder the steps are that it has to look for.
fn work(shape: Shape, floor: f64, ceiling: f64) -> CandidateWork {
    let usual = match shape {
        Shape::Four => 8,
        Shape::Six => 25,
        Shape::Nine if floor >= 7.5 => 400,
        Shape::Nine if ceiling >= 5.0 => 200,
        Shape::Nine if ceiling >= 2.5 => 110,
        Shape::Nine => 45,
    };
    CandidateWork { usual, failing: usual * 3 / 2, fair_share: 0.2 }
}
