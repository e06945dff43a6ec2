//! Grows jigsaw pieces, by letting neighbours trade cells as long as both stay compact.

use super::any_of;
use crate::base::cpu::tuned;
use crate::base::rng::Rng;
use crate::families::variants::cells::{Cell, Cells, PerCell};
use crate::families::variants::layout::Layout;
use crate::families::variants::rules::NO_GRID;
use crate::puzzle::Rejection;

/// The trades that are tried in one round, and the most rounds.
const TRIES_PER_CELL: usize = 6;
const ROUNDS: usize = 12;

/// Has the last word on a trade, given the layout after it and the two cells.
type Judge<'a> = &'a mut dyn FnMut(&Layout, [Cell; 2], &mut Rng) -> bool;

/// Reshapes the areas until all are compact, and hardly any is a rectangle.
pub(super) fn grow(layout: &mut Layout, rng: &mut Rng, judge: Judge) -> Result<(), Rejection> {
    let size = layout.size;
    let mut owners = PerCell::default();
    for (piece, area) in layout.areas.iter().enumerate() {
        area.into_iter().for_each(|cell| owners[cell] = piece as u8);
    }
    for _ in 0..ROUNDS {
        tuned(
            #[inline(always)]
            || {
                for _ in 0..TRIES_PER_CELL * size * size {
                    trade(layout, &mut owners, rng, judge);
                }
            },
        );
        let rectangles =
            layout.areas.iter().filter(|&&piece| extent(piece).into_iter().product::<usize>() == size);
        if rectangles.count() <= 1 + usize::from(size == 4)
            && layout.areas.iter().all(|&piece| sprawl(piece, size) == 0)
        {
            layout.areas.sort_by_key(|piece| piece.first());
            return Ok(());
        }
    }
    Err(NO_GRID)
}

#[inline(always)]
fn trade(layout: &mut Layout, owners: &mut PerCell<u8>, rng: &mut Rng, judge: Judge) -> Option<()> {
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
    let after = sprawl(new[0], size) + sprawl(new[1], size);
    let is_compact = after == 0 || after <= sprawl(old[0], size) + sprawl(old[1], size);
    if is_compact && new[0].is_connected() && new[1].is_connected() {
        [layout.areas[one], layout.areas[other]] = new;
        if judge(layout, [given, taken], rng) {
            (owners[given], owners[taken]) = (other as u8, one as u8);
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

/// How far a piece is from compact: by the inner edges that it lacks, and by its excess length.
#[inline(always)]
fn sprawl(piece: Cells, size: usize) -> usize {
    let (fewest_edges, longest) = (size - 1 + (size - 2) / 4, (size.isqrt() + 2).min(size - 1));
    let [rows, columns] = extent(piece);
    fewest_edges.saturating_sub(piece.inner_edges())
        + rows.saturating_sub(longest)
        + columns.saturating_sub(longest)
}
