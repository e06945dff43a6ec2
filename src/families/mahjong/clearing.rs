//! Takes a layout apart in pairs, as if all tiles matched. Any such order is the solution of some deal.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt;

use foldhash::fast::FixedState;

use super::board::TrackedBoard;
use super::layout::{Layout, TileId};
use crate::base::rng::Rng;

/// How many random orders are tried first. The search that follows favours some orders over others.
const RANDOM_TRIES: usize = 4;
/// The search may look at this many boards, divided by the number of tiles in the layout.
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
    let start = TrackedBoard::new(layout);
    if (0..RANDOM_TRIES).any(|_| clear_at_random(start.clone(), rng, moves)) {
        return Ok(());
    }
    moves.clear();
    let boards_left = BUDGET / layout.len();
    let mut search =
        OrderSearch { heights: heights(layout), rng, moves, dead_ends: HashSet::default(), boards_left };
    if let Some(bottleneck) = search.bottleneck(&start) {
        return Err(bottleneck);
    }
    if search.descend(&start) {
        Ok(())
    } else if search.boards_left == 0 {
        Err(Unclearable::BudgetEnded)
    } else {
        Err(Unclearable::EveryOrderFails)
    }
}

fn clear_at_random(mut game: TrackedBoard, rng: &mut Rng, moves: &mut Vec<[TileId; 2]>) -> bool {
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

struct OrderSearch<'a> {
    heights: Vec<usize>,
    rng: &'a mut Rng,
    moves: &'a mut Vec<[TileId; 2]>,
    /// The boards that are known to have no way on, each as the list of its tiles.
    dead_ends: HashSet<Vec<TileId>, FixedState>,
    boards_left: usize,
}

impl OrderSearch<'_> {
    /// Tries the tiles on the highest stacks first, since those are what is left over in the end.
    fn descend(&mut self, game: &TrackedBoard) -> bool {
        let mut free = game.free().to_vec();
        if free.is_empty() {
            return true;
        }
        let left: Vec<TileId> = self.tiles_left(game).map(|tile| tile as TileId).collect();
        if self.dead_ends.contains(&left) || self.bottleneck(game).is_some() {
            return false;
        }
        self.rng.shuffle(&mut free);
        free.sort_by_key(|&tile| Reverse(self.heights[usize::from(tile)]));
        for pair in (0..free.len()).flat_map(|b| (0..b).map(move |a| [a, b])) {
            if self.boards_left == 0 {
                return false;
            }
            self.boards_left -= 1;
            let pair = pair.map(|index| free[index]);
            let mut next = game.clone();
            next.take(&pair);
            self.moves.push(pair);
            if self.descend(&next) {
                return true;
            }
            self.moves.pop();
        }
        self.dead_ends.insert(left);
        false
    }

    fn tiles_left(&self, game: &TrackedBoard) -> impl Iterator<Item = usize> {
        (0..self.heights.len()).filter(|&tile| game.board().contains(tile))
    }

    /// Looks for a quick proof that the board cannot be cleared: `n` moves need `2 * n` tiles.
    ///
    /// The first `n` moves can take only tiles that come free when all free tiles are removed `n` times over.
    /// The last `n` moves can take only tiles that have fewer than `n` tiles stacked under them.
    fn bottleneck(&self, game: &TrackedBoard) -> Option<Unclearable> {
        let mut by_height = vec![0; self.heights.len()];
        for tile in self.tiles_left(game) {
            by_height[self.heights[tile]] += 1;
        }
        let total: usize = by_height.iter().sum();
        let mut peeled = game.clone();
        let mut early = 0;
        let mut late = 0;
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
