//! Grows jigsaw pieces. Starting from regular areas, two neighbouring pieces trade one cell each, again
//! and again. A trade is kept only if both pieces stay connected and compact.

use super::any_of;
use crate::base::cpu::tuned;
use crate::base::rng::Rng;
use crate::families::variants::cells::{Cell, Cells, PerCell};
use crate::families::variants::layout::Layout;
use crate::families::variants::rules::NO_GRID;
use crate::puzzle::Rejection;

/// How many trades a round tries for each cell of the grid.
const TRIES_PER_CELL: usize = 6;
/// The most rounds before the candidate is given up.
const ROUNDS: usize = 12;

/// Decides whether a trade is kept. It gets the layout after the trade, and the two cells.
type TradeCheck<'a> = &'a mut dyn FnMut(&Layout, [Cell; 2], &mut Rng) -> bool;

/// Reshapes the areas until all are compact, and hardly any is a rectangle.
pub(super) fn grow(layout: &mut Layout, rng: &mut Rng, is_allowed: TradeCheck) -> Result<(), Rejection> {
    let size = layout.size;
    let mut owners = PerCell::default();
    for (piece, area) in layout.areas.iter().enumerate() {
        for cell in *area {
            owners[cell] = piece as u8;
        }
    }
    for _ in 0..ROUNDS {
        tuned(
            #[inline(always)]
            || {
                for _ in 0..TRIES_PER_CELL * size * size {
                    trade(layout, &mut owners, rng, is_allowed);
                }
            },
        );
        let rectangles =
            layout.areas.iter().filter(|&&piece| extent(piece).into_iter().product::<usize>() == size);
        if rectangles.count() <= 1 + usize::from(size == 4)
            && layout.areas.iter().all(|&piece| lack_of_compactness(piece, size) == 0)
        {
            layout.areas.sort_by_key(|piece| piece.first());
            return Ok(());
        }
    }
    Err(NO_GRID)
}

/// Tries one random trade. It returns `None` if the drawn cell offers none.
#[inline(always)]
fn trade(layout: &mut Layout, owners: &mut PerCell<u8>, rng: &mut Rng, is_allowed: TradeCheck) -> Option<()> {
    let size = layout.size;
    let given = Cell::at(rng.index(size), rng.index(size));
    let beside = given.step([(0, 1), (1, 0), (0, -1), (-1, 0)][rng.index(4)], size)?;
    let (one, other) = (usize::from(owners[given]), usize::from(owners[beside]));
    if one == other {
        return None;
    }
    let old = [layout.areas[one], layout.areas[other]];
    let taken = any_of((old[0] - Cells::of(given)).neighbours() & old[1], rng)?;
    let traded = Cells::of(given) | Cells::of(taken);
    let new = [old[0] ^ traded, old[1] ^ traded];
    let after = lack_of_compactness(new[0], size) + lack_of_compactness(new[1], size);
    let is_compact =
        after == 0 || after <= lack_of_compactness(old[0], size) + lack_of_compactness(old[1], size);
    if is_compact && new[0].is_connected() && new[1].is_connected() {
        [layout.areas[one], layout.areas[other]] = new;
        if is_allowed(layout, [given, taken], rng) {
            owners[given] = other as u8;
            owners[taken] = one as u8;
        } else {
            [layout.areas[one], layout.areas[other]] = old;
        }
    }
    Some(())
}

/// How many rows and columns a connected piece spans.
#[inline(always)]
fn extent(piece: Cells) -> [usize; 2] {
    let all = piece.0[0] | piece.0[1] | piece.0[2] | piece.0[3];
    let columns = (all | all >> 16 | all >> 32 | all >> 48) as u16;
    [piece.lanes_in_use().len(), columns.count_ones() as usize]
}

/// How far a piece is from being compact, or 0 if it is. A compact piece has enough edges between its own
/// cells, and is neither too high nor too wide. This adds up the missing edges and the excess rows and
/// columns.
#[inline(always)]
fn lack_of_compactness(piece: Cells, size: usize) -> usize {
    let fewest_edges = size - 1 + (size - 2) / 4;
    let longest = (size.isqrt() + 2).min(size - 1);
    let [rows, columns] = extent(piece);
    fewest_edges.saturating_sub(piece.inner_edges())
        + rows.saturating_sub(longest)
        + columns.saturating_sub(longest)
}
