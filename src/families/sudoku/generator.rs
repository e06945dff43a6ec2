//! Makes a puzzle by taking givens out of a random solved grid.
//!
//! Few puzzles that are dug blindly land in an easy band. So a given goes only if the puzzle stays
//! under the band's ceiling, and digging goes on until it has passed the band's floor.

use super::logic::{Strategies, Strategy, rate, refills};
use super::orbit::Orbit;
use super::params::Demands;
use super::rules::{self, TOO_EASY, TOO_MANY_GIVENS};
use super::search::Dig;
use super::{Backtracker, Cell, Grid, Shape};
use crate::base::rng::Rng;
use crate::base::score::Score;
use crate::puzzle::Rejection;

const NO_CEILING: Score = Score::from_hundredths(u32::MAX);
/// An orbit of two cells for each row.
const MAX_BULK_CELLS: usize = 2 * Shape::Nine.size();

#[derive(Debug, Default)]
pub(crate) struct Generator {
    pub(super) search: Backtracker,
    order: Vec<Orbit>,
    bulk: Vec<u8>,
}

impl Generator {
    /// A puzzle and its solution.
    pub(super) fn generate(&mut self, demands: &Demands, rng: &mut Rng) -> Result<(Grid, Grid), Rejection> {
        let solution = self.search.random_solution(demands.shape, rng);
        let (fewest, most) = (*demands.givens.start(), *demands.givens.end());
        let target =
            if demands.spreads_givens { rng.between(fewest as u32, most as u32) as usize } else { 0 };
        self.order.clone_from(&demands.orbits);
        rng.shuffle(&mut self.order);

        let mut dig = Dig::new(&solution, &solution);
        let mut givens = demands.shape.cell_count();
        let mut orbits = &self.order[..];
        // The first removals nearly always succeed, so one test covers many.
        while let Some((bulk, later)) = orbits.split_at_checked(demands.shape.size()) {
            self.bulk.clear();
            self.bulk.extend(bulk.iter().flat_map(Orbit::cells));
            let singles = demands.ceiling.unwrap_or(NO_CEILING).min(Strategy::HiddenSingle.score());
            if givens <= target.max(fewest) + self.bulk.len()
                || !come_back(demands, &dig, &self.bulk, singles)
            {
                break;
            }
            dig.remove(&self.bulk);
            (givens, orbits) = (givens - self.bulk.len(), later);
        }
        for orbit in orbits {
            let cells = orbit.cells();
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
        is_hard_enough(demands, &dig.puzzle()).map(|()| (dig.puzzle(), solution))
    }
}

/// Whether the puzzle stays unique and within the ceiling and the allowed strategies.
fn may_remove(demands: &Demands, dig: &Dig, cells: &[u8], search: &mut Backtracker) -> bool {
    let Demands { allowed, ceiling, .. } = *demands;
    if ceiling.is_none() && allowed == Strategies::ALL {
        return dig.is_unique_without(cells, search);
    }
    let limit = ceiling.unwrap_or(NO_CEILING);
    // Refilling proves uniqueness too, but beyond hidden singles it fails far slower than search.
    if limit >= Strategy::DirectPointing.score() && !dig.is_unique_without(cells, search) {
        return false;
    }
    // Only a full rating may use the strategies that assume uniqueness.
    let uses_uniqueness =
        limit >= Strategy::UniqueRectangleT1.score() && allowed != allowed.without_uniqueness();
    if uses_uniqueness {
        come_back(demands, dig, cells, Strategy::NakedSingle.score())
            || rate(&dig.puzzle_without(cells), allowed, ceiling).is_some()
    } else {
        come_back(demands, dig, cells, limit)
    }
}

/// Whether the allowed steps of at most `limit` bring these givens back once they are removed.
fn come_back(demands: &Demands, dig: &Dig, cells: &[u8], limit: Score) -> bool {
    let mut emptied = [Cell::at(0, 0); MAX_BULK_CELLS];
    for (cell, &index) in emptied.iter_mut().zip(cells) {
        *cell = demands.shape.cell_at(index.into());
    }
    refills(&dig.puzzle_without(cells), &emptied[..cells.len()], demands.allowed, limit)
}

/// Rates no further than it takes to answer, since most candidates of a hard profile end here.
fn is_hard_enough(demands: &Demands, puzzle: &Grid) -> Result<(), Rejection> {
    if !demands.required.is_empty() || !demands.exact_steps.is_empty() {
        let rating = rate(puzzle, demands.allowed, demands.ceiling).ok_or(rules::beyond(demands))?;
        return rules::admit(demands, &rating);
    }
    let below_floor = demands.floor.hundredths().checked_sub(1).map(Score::from_hundredths);
    match below_floor.and_then(|below| rate(puzzle, demands.allowed, Some(below))) {
        Some(_) => Err(TOO_EASY),
        None => Ok(()),
    }
}
