//! What to change in a profile that yields no levels.

use super::generator::Generator;
use super::logic::{Strategies, Strategy, rate};
use super::params::Demands;
use crate::base::rng::Rng;
use crate::base::score::Score;

/// The number of puzzles to sample.
const PUZZLES: usize = 500;

/// Says which scores and numbers of givens the generator reaches if the profile's lowest score, highest
/// number of givens and required strategies are dropped.
pub(super) fn reachable_scores(demands: &Demands) -> Option<String> {
    let min_givens = *demands.givens.start();
    let free = Demands {
        floor: Score::default(),
        givens: min_givens..=demands.shape.cell_count(),
        spreads_givens: false,
        required: Strategies::from_iter([]),
        exact_steps: Vec::new(),
        ..demands.clone()
    };
    let mut generator = Generator::default();
    let mut rng = Rng::from_bytes(b"advice");
    let puzzles = (0..PUZZLES).filter_map(|_| generator.generate(&free, &mut rng).ok());
    let (scores, givens): (Vec<_>, Vec<_>) = puzzles
        .filter_map(|(puzzle, _)| Some((rate(&puzzle, free.allowed, None)?.score(), puzzle.filled_count())))
        .unzip();
    let (easiest, hardest) = (scores.iter().min()?, scores.iter().max()?);
    let (fewest, most) = (*givens.iter().min()?, *givens.iter().max()?);
    let stopped = if most <= min_givens + 1 {
        format!("; min_givens {min_givens} stops the digging")
    } else {
        String::new()
    };
    let could_branch =
        demands.allowed == Strategies::ALL.without_branching() && demands.floor >= Strategy::Nishio.score();
    let branching = if could_branch { "; `branching = true` allows harder strategies" } else { "" };
    Some(format!(
        "{} puzzles dug as far as the other keys allow score from {easiest} to {hardest}, with {fewest} to {most} givens{stopped}{branching}",
        scores.len()
    ))
}
