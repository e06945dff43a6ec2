//! Makes a puzzle by *digging*: it removes givens from a random solved grid, in random order.
//!
//! Digging as far as uniqueness allows seldom gives an easy puzzle. So a given is removed only if the
//! puzzle still scores at most the profile's *ceiling*, which is `max_score`. Digging goes on until the
//! puzzle scores at least the *floor*, which is `min_score`.

use super::logic::{Strategies, Strategy, rate, refills};
use super::params::Demands;
use super::rules::{self, NEEDS_GUESSING, TOO_EASY, TOO_MANY_GIVENS};
use super::search::DugPuzzle;
use super::symmetric_pair::SymmetricPair;
use super::{Backtracker, Cell, Grid, Shape};
use crate::base::rng::Rng;
use crate::base::score::Score;
use crate::puzzle::Rejection;

const NO_CEILING: Score = Score::from_hundredths(u32::MAX);
/// The most cells that are removed in one test: a symmetric pair for each row.
const MAX_BULK_CELLS: usize = 2 * Shape::Nine.size();

#[derive(Debug, Default)]
pub(crate) struct Generator {
    pub(super) search: Backtracker,
    order: Vec<SymmetricPair>,
    bulk: Vec<u8>,
}

impl Generator {
    /// A puzzle and its solution.
    pub(super) fn generate(&mut self, demands: &Demands, rng: &mut Rng) -> Result<(Grid, Grid), Rejection> {
        let solution = self.search.random_solution(demands.shape, rng);
        let (fewest, most) = (*demands.givens.start(), *demands.givens.end());
        let target =
            if demands.spreads_givens { rng.between(fewest as u32, most as u32) as usize } else { 0 };
        self.order.clone_from(&demands.pairs);
        rng.shuffle(&mut self.order);

        let mut dig = DugPuzzle::new(&solution, &solution);
        let mut givens = demands.shape.cell_count();
        let mut pairs = &self.order[..];
        // The first removals nearly always succeed, so they are tested in bulk, as many at a time as the
        // grid has rows.
        while let Some((bulk, later)) = pairs.split_at_checked(demands.shape.size()) {
            self.bulk.clear();
            self.bulk.extend(bulk.iter().flat_map(SymmetricPair::cells));
            let singles = demands.ceiling.unwrap_or(NO_CEILING).min(Strategy::HiddenSingle.score());
            if givens <= target.max(fewest) + self.bulk.len()
                || !steps_restore(demands, &dig, &self.bulk, singles)
            {
                break;
            }
            dig.remove(&self.bulk);
            givens -= self.bulk.len();
            pairs = later;
        }
        for pair in pairs {
            let cells = pair.cells();
            if givens < fewest + cells.len() || !may_remove(demands, &dig, cells, &mut self.search) {
                continue;
            }
            dig.remove(cells);
            givens -= cells.len();
            if givens <= target && is_hard_enough(demands, &dig.puzzle()).is_ok() {
                return Ok((dig.puzzle(), solution));
            }
        }
        if givens > most {
            return Err(TOO_MANY_GIVENS);
        }
        is_hard_enough(demands, &dig.puzzle())?;
        if demands.is_bare {
            rate(&dig.puzzle(), Strategies::ALL.without_branching(), None).ok_or(NEEDS_GUESSING)?;
        }
        Ok((dig.puzzle(), solution))
    }
}

/// Whether the puzzle without these givens still has one solution, which the allowed strategies reach
/// within the ceiling.
fn may_remove(demands: &Demands, dig: &DugPuzzle, cells: &[u8], search: &mut Backtracker) -> bool {
    let Demands { allowed, ceiling, .. } = *demands;
    if ceiling.is_none() && allowed == allowed.completed() {
        return dig.is_unique_without(cells, search);
    }
    let limit = ceiling.unwrap_or(NO_CEILING);
    // If steps bring the givens back, that proves uniqueness too. But steps beyond hidden singles take far
    // longer to fail than the search does, so the search goes first.
    if limit >= Strategy::DirectPointing.score() && !dig.is_unique_without(cells, search) {
        return false;
    }
    // `steps_restore` leaves out the strategies that assume uniqueness, so a profile that allows them needs a
    // full rating unless singles suffice.
    let uses_uniqueness =
        limit >= Strategy::UniqueRectangleT1.score() && allowed != allowed.without_uniqueness();
    if uses_uniqueness {
        steps_restore(demands, dig, cells, Strategy::NakedSingle.score())
            || rate(&dig.puzzle_without(cells), allowed, ceiling).is_some()
    } else {
        steps_restore(demands, dig, cells, limit)
    }
}

/// Whether the allowed steps of at most `limit` bring these givens back once they are removed.
fn steps_restore(demands: &Demands, dig: &DugPuzzle, cells: &[u8], limit: Score) -> bool {
    let mut emptied = [Cell::at(0, 0); MAX_BULK_CELLS];
    for (cell, &index) in emptied.iter_mut().zip(cells) {
        *cell = demands.shape.cell_at(index.into());
    }
    refills(&dig.puzzle_without(cells), &emptied[..cells.len()], demands.allowed, limit)
}

/// Whether the puzzle reaches the floor and uses the required strategies. Most candidates of a hard
/// profile fail here, so the rating stops as soon as the answer is known.
fn is_hard_enough(demands: &Demands, puzzle: &Grid) -> Result<(), Rejection> {
    if !demands.required.is_empty() || !demands.exact_steps.is_empty() {
        let rating =
            rate(puzzle, demands.allowed, demands.ceiling).ok_or(rules::unsolved_rejection(demands))?;
        return rules::admit(demands, &rating);
    }
    // The puzzle is too easy if steps below the floor solve it.
    let below_floor = demands.floor.hundredths().checked_sub(1).map(Score::from_hundredths);
    match below_floor.and_then(|below| rate(puzzle, demands.allowed, Some(below))) {
        Some(_) => Err(TOO_EASY),
        None => Ok(()),
    }
}
