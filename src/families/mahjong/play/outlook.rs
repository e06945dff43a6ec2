//! Whether a position can still be won, and by which line.
//!
//! Each position's outlook follows from the one before it. A line mostly survives a move, as it is or
//! with two partners exchanged, and a lost game stays lost. Only otherwise does the solver run. So a
//! player who follows the hints never meets an `unknown`, and the same moves give the same hint
//! whether or not earlier hints were asked for.

use super::heap::Heap;
use crate::families::mahjong::faces::number_groups;
use crate::families::mahjong::layout::{Layout, TileId};
use crate::families::mahjong::solver::{Solver, Verdict, put_in_playing_order};
use crate::families::mahjong::wiring::Wiring;
use crate::puzzle::play::Move;

/// The most steps that the solver has for one position: about a quarter of a second.
const FULL_CREDIT: u64 = 100_000_000;
/// What each move earns back of the steps spent, which bounds the work of a whole game.
const CREDIT_PER_MOVE: u64 = 2_000_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Fate {
    /// The pairs that win, in playing order.
    Winnable(Vec<[TileId; 2]>),
    Lost,
    Unknown,
}

#[derive(Debug, Clone)]
pub(super) struct Outlook {
    pub fate: Fate,
    /// The solver's steps that are left for later positions.
    credit: u64,
}

impl Outlook {
    pub(super) fn opening(solution: Vec<[TileId; 2]>) -> Self {
        Self { fate: Fate::Winnable(solution), credit: FULL_CREDIT }
    }

    /// The outlook once the move `made` has led to `heap`.
    pub(super) fn after(&self, made: &Move, layout: &Layout, heap: &Heap, solver: &mut Solver) -> Self {
        let credit = FULL_CREDIT.min(self.credit + CREDIT_PER_MOVE);
        let known = match (&self.fate, made) {
            (Fate::Lost, Move::Take { .. }) => Some(Fate::Lost),
            (Fate::Winnable(line), &Move::Take { tiles }) => {
                let mut line = without(line, tiles.map(|tile| tile as TileId));
                put_in_playing_order(heap.board(layout), &mut line).then_some(Fate::Winnable(line))
            }
            _ => None,
        };
        known.map_or_else(|| Self::solved(layout, heap, solver, credit), |fate| Self { fate, credit })
    }

    fn solved(layout: &Layout, heap: &Heap, solver: &mut Solver, credit: u64) -> Self {
        let left: Vec<usize> = heap.tiles().collect();
        let (mut groups, mut line) = (Vec::new(), Vec::new());
        number_groups(left.iter().map(|&tile| heap.faces[tile]), &mut groups);
        let fate = match solver.solve(&Wiring::new(layout.part(&left)), &groups, credit, &mut line) {
            Verdict::Solved => {
                line.as_flattened_mut()
                    .iter_mut()
                    .for_each(|tile| *tile = left[usize::from(*tile)] as TileId);
                Fate::Winnable(line)
            }
            Verdict::Unsolvable => Fate::Lost,
            Verdict::Unknown => Fate::Unknown,
        };
        Self { fate, credit: solver.steps_left() }
    }
}

/// The pairing without the `taken` tiles. If they had other partners, those two become a pair.
fn without(line: &[[TileId; 2]], taken: [TileId; 2]) -> Vec<[TileId; 2]> {
    let (broken, mut rest): (Vec<[TileId; 2]>, Vec<[TileId; 2]>) =
        line.iter().partition(|pair| pair.iter().any(|tile| taken.contains(tile)));
    let widowed: Vec<TileId> = broken.into_iter().flatten().filter(|tile| !taken.contains(tile)).collect();
    rest.extend(widowed.first_chunk::<2>());
    rest
}
