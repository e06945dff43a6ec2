//! Whether a position can still be won, and by which line.
//!
//! Each position's outlook is worked out from the one before it. A lost game stays lost. A winning line mostly
//! still wins after a move, either as it is or with two partners exchanged. The solver runs only if it does not.
//!
//! So a player who follows the hints never gets an `unknown`. And the same moves give the same hint, whether
//! or not the player asked for hints before.

use super::remaining::Remaining;
use crate::families::mahjong::compiled_layout::CompiledLayout;
use crate::families::mahjong::faces::number_groups;
use crate::families::mahjong::layout::{Layout, TileId};
use crate::families::mahjong::solver::{Solver, Verdict, put_in_playing_order};
use crate::puzzle::play::Move;

/// The most steps that the solver has for one position: about a quarter of a second.
const MAX_BUDGET: u64 = 100_000_000;
/// Each move adds this many steps to the solver's budget, up to that maximum. This limits the work of a game.
const BUDGET_PER_MOVE: u64 = 2_000_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Status {
    /// The pairs that win, in playing order.
    Winnable(Vec<[TileId; 2]>),
    Lost,
    Unknown,
}

#[derive(Debug, Clone)]
pub(super) struct Outlook {
    pub status: Status,
    /// The solver's steps that are left for later positions.
    budget: u64,
}

impl Outlook {
    pub(super) fn opening(solution: Vec<[TileId; 2]>) -> Self {
        Self { status: Status::Winnable(solution), budget: MAX_BUDGET }
    }

    /// The outlook once the move `made` has led to `remaining`.
    pub(super) fn after(
        &self,
        made: &Move,
        layout: &Layout,
        remaining: &Remaining,
        solver: &mut Solver,
    ) -> Self {
        let budget = MAX_BUDGET.min(self.budget + BUDGET_PER_MOVE);
        let known = match (&self.status, made) {
            (Status::Lost, Move::Take { .. }) => Some(Status::Lost),
            (Status::Winnable(line), &Move::Take { tiles }) => {
                let mut line = without(line, tiles.map(|tile| tile as TileId));
                put_in_playing_order(remaining.board(layout), &mut line).then_some(Status::Winnable(line))
            }
            _ => None,
        };
        match known {
            Some(status) => Self { status, budget },
            None => Self::solved(layout, remaining, solver, budget),
        }
    }

    fn solved(layout: &Layout, remaining: &Remaining, solver: &mut Solver, budget: u64) -> Self {
        let left: Vec<usize> = remaining.tiles().collect();
        let mut groups = Vec::new();
        let mut line = Vec::new();
        number_groups(left.iter().map(|&tile| remaining.faces[tile]), &mut groups);
        let status = match solver.solve(&CompiledLayout::new(layout.part(&left)), &groups, budget, &mut line)
        {
            Verdict::Solved => {
                // The solver has numbered only the tiles that are left.
                for tile in line.as_flattened_mut() {
                    *tile = left[usize::from(*tile)] as TileId;
                }
                Status::Winnable(line)
            }
            Verdict::Unsolvable => Status::Lost,
            Verdict::Unknown => Status::Unknown,
        };
        Self { status, budget: solver.steps_left() }
    }
}

/// The pairing without the `taken` tiles. If they had other partners, those two become a pair.
fn without(line: &[[TileId; 2]], taken: [TileId; 2]) -> Vec<[TileId; 2]> {
    let (broken, mut rest): (Vec<[TileId; 2]>, Vec<[TileId; 2]>) =
        line.iter().partition(|pair| pair.iter().any(|tile| taken.contains(tile)));
    let partners: Vec<TileId> = broken.into_iter().flatten().filter(|tile| !taken.contains(tile)).collect();
    rest.extend(partners.first_chunk::<2>());
    rest
}
