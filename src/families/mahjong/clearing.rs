//! Takes a layout apart in pairs, as if all tiles matched. Any such order is the solution of some deal.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt;

use foldhash::fast::FixedState;

use super::board::Frontier;
use super::layout::{Layout, TileId};
use crate::base::rng::Rng;

/// Tries at random before the search takes over, which is less even-handed.
const RANDOM_TRIES: usize = 4;
/// The boards that a search may look at, times their tiles.
const BUDGET: usize = 4_000_000;

/// Why no order was found that clears a layout.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Unclearable {
    /// Only `tiles` can be free in the `"first"` or `"last"` few moves.
    Bottleneck {
        end: &'static str,
        moves: usize,
        tiles: usize,
    },
    EveryOrderFails,
    BudgetEnded,
}

impl fmt::Display for Unclearable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Bottleneck { end, moves, tiles } => {
                let span = if moves == 1 { "move needs".to_owned() } else { format!("{moves} moves need") };
                write!(
                    f,
                    "no deal can clear it: the {end} {span} {} tiles, and only {tiles} can be free",
                    2 * moves
                )
            }
            Self::EveryOrderFails => {
                f.write_str("no deal can clear it: every order of moves ends with a single free tile")
            }
            Self::BudgetEnded => {
                f.write_str("a long search found no way to clear it, even if all tiles matched")
            }
        }
    }
}

/// Overwrites `moves` with a random order that clears the layout, or says why there is none.
pub(super) fn clear(layout: &Layout, rng: &mut Rng, moves: &mut Vec<[TileId; 2]>) -> Result<(), Unclearable> {
    let start = Frontier::new(layout);
    if (0..RANDOM_TRIES).any(|_| clear_at_random(start.clone(), rng, moves)) {
        return Ok(());
    }
    moves.clear();
    let boards_left = BUDGET / layout.len();
    let mut search = Search { heights: heights(layout), rng, moves, dead: HashSet::default(), boards_left };
    if let Some(bottleneck) = search.bottleneck(&start) {
        return Err(bottleneck);
    }
    match (search.descend(&start), search.boards_left) {
        (true, _) => Ok(()),
        (false, 0) => Err(Unclearable::BudgetEnded),
        (false, _) => Err(Unclearable::EveryOrderFails),
    }
}

fn clear_at_random(mut game: Frontier, rng: &mut Rng, moves: &mut Vec<[TileId; 2]>) -> bool {
    moves.clear();
    while let count @ 2.. = game.free().len() {
        let first = rng.index(count);
        let pair = [first, (first + 1 + rng.index(count - 1)) % count].map(|index| game.free()[index]);
        game.take(&pair);
        moves.push(pair);
    }
    game.free().is_empty()
}

/// For each tile, the height of the highest stack under it.
fn heights(layout: &Layout) -> Vec<usize> {
    let mut upwards: Vec<usize> = (0..layout.len()).collect();
    upwards.sort_by_key(|&tile| layout.positions()[tile].z);
    let mut heights = vec![0; layout.len()];
    for tile in upwards {
        let below = layout.neighbours(tile).below.iter();
        heights[tile] = below.map(|&lower| heights[usize::from(lower)] + 1).max().unwrap_or(0);
    }
    heights
}

struct Search<'a> {
    heights: Vec<usize>,
    rng: &'a mut Rng,
    moves: &'a mut Vec<[TileId; 2]>,
    /// The tiles of boards that lead nowhere.
    dead: HashSet<Vec<TileId>, FixedState>,
    boards_left: usize,
}

impl Search<'_> {
    /// Tries the tiles on the highest stacks first, since those are what is left over in the end.
    fn descend(&mut self, game: &Frontier) -> bool {
        let mut free = game.free().to_vec();
        if free.is_empty() {
            return true;
        }
        let left: Vec<TileId> = self.tiles_left(game).map(|tile| tile as TileId).collect();
        if self.dead.contains(&left) || self.bottleneck(game).is_some() {
            return false;
        }
        self.rng.shuffle(&mut free);
        free.sort_by_key(|&tile| Reverse(self.heights[usize::from(tile)]));
        for pair in (0..free.len()).flat_map(|b| (0..b).map(move |a| [a, b])) {
            if self.boards_left == 0 {
                return false;
            }
            self.boards_left -= 1;
            let (pair, mut next) = (pair.map(|index| free[index]), game.clone());
            next.take(&pair);
            self.moves.push(pair);
            if self.descend(&next) {
                return true;
            }
            self.moves.pop();
        }
        self.dead.insert(left);
        false
    }

    fn tiles_left(&self, game: &Frontier) -> impl Iterator<Item = usize> {
        (0..self.heights.len()).filter(|&tile| game.board().contains(tile))
    }

    /// A run of first or last moves for which there cannot be enough tiles.
    fn bottleneck(&self, game: &Frontier) -> Option<Unclearable> {
        let mut by_height = vec![0; self.heights.len()];
        self.tiles_left(game).for_each(|tile| by_height[self.heights[tile]] += 1);
        let total: usize = by_height.iter().sum();
        let mut peeled = game.clone();
        let (mut early, mut late) = (0, 0);
        for moves in 1..=total / 2 {
            let free = peeled.free().to_vec();
            peeled.take(&free);
            early += free.len();
            late += by_height[moves - 1];
            for (end, tiles) in [("first", early), ("last", late)] {
                if tiles < 2 * moves {
                    return Some(Unclearable::Bottleneck { end, moves, tiles });
                }
            }
        }
        None
    }
}
