//! Grows jigsaw pieces, by letting neighbours trade cells as long as both stay compact.

use crate::base::cpu::tuned;
use crate::base::rng::Rng;
use crate::family::Rejection;
use crate::variants::cells::{Cell, Cells, Grid, PerCell};
use crate::variants::layout::Layout;
use crate::variants::rules::NO_GRID;

/// The trades that are tried in one round, and the most rounds.
const TRIES_PER_CELL: usize = 6;
const ROUNDS: usize = 12;

/// Reshapes the areas. With a solution only equal digits are traded, so that it stays one.
pub(super) fn grow(layout: &mut Layout, solution: Option<&Grid>, rng: &mut Rng) -> Result<(), Rejection> {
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
                    trade(&mut layout.areas, &mut owners, solution, rng);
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
fn trade(
    pieces: &mut [Cells],
    owners: &mut PerCell<u8>,
    solution: Option<&Grid>,
    rng: &mut Rng,
) -> Option<()> {
    let size = pieces.len();
    let given = Cell::at(rng.index(size), rng.index(size));
    let beside = given.step([(0, 1), (1, 0), (0, -1), (-1, 0)][rng.index(4)], size)?;
    let (one, other) = (usize::from(owners[given]), usize::from(owners[beside]));
    if one == other {
        return None;
    }
    let offers = (pieces[one] - Cells::of(given)).neighbours() & pieces[other];
    let taken = match solution {
        Some(solution) => offers.into_iter().find(|&cell| solution[cell] == solution[given]),
        None => offers.into_iter().nth(rng.index(offers.len())),
    }?;
    let traded = Cells::of(given) | Cells::of(taken);
    let (new_one, new_other) = (pieces[one] ^ traded, pieces[other] ^ traded);
    let after = sprawl(new_one, size) + sprawl(new_other, size);
    let is_compact = after == 0 || after <= sprawl(pieces[one], size) + sprawl(pieces[other], size);
    if is_compact && new_one.is_connected() && new_other.is_connected() {
        (pieces[one], pieces[other]) = (new_one, new_other);
        (owners[given], owners[taken]) = (other as u8, one as u8);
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
pub(in crate::variants) fn sprawl(piece: Cells, size: usize) -> usize {
    let (fewest_edges, longest) = (size - 1 + (size - 2) / 4, (size.isqrt() + 2).min(size - 1));
    let [rows, columns] = extent(piece);
    fewest_edges.saturating_sub(piece.inner_edges())
        + rows.saturating_sub(longest)
        + columns.saturating_sub(longest)
}
