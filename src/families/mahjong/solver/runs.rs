//! The solver's two ways to run 256 boards to their end.

use crate::base::rng::Rng;
use crate::base::vectors::{Backend, Vector};
use crate::families::mahjong::boards::{ActiveQuads, BoardMemory, both, pair_off};
use crate::families::mahjong::grouped_deal::{GroupedDeal, MAX_GROUP, MAX_GROUPS};
use crate::families::mahjong::lanes::{Dice, LaneVectors, Lanes, Throw};

/// How a run ended.
pub(super) struct Run {
    pub cleared: Lanes,
    pub sweeps: u64,
}

/// Prepares a scan. `probed` has, for each tile, the lanes that try one of its links. An `open` link is then
/// `allowed` in every lane that does not try a rival of it.
#[inline(always)]
pub(super) fn allow<V: Vector>(
    _: Backend<V>,
    deal: &GroupedDeal,
    open: &[bool],
    probed: &[Lanes],
    allowed: &mut [Lanes],
) {
    for ((link, &open), allowed) in deal.links.iter().zip(open).zip(allowed) {
        // A lane whose link has exactly one of these two tiles tries a rival.
        let rivals =
            probed[usize::from(link.tiles[0])].load::<V>() ^ probed[usize::from(link.tiles[1])].load();
        *allowed = (LaneVectors::all_if(open) & !rivals).lanes();
    }
}

/// Plays by looser rules: a tile goes once it is free and one of its `allowed` partners is free *or gone*.
///
/// So an undecided group loses its first two tiles together, and the others one by one. Real play cannot do
/// better, so a lane that is not cleared has no win. Where each tile has only one partner, it is real play.
#[inline(always)]
pub(super) fn scan<V: Vector>(
    _: Backend<V>,
    deal: &GroupedDeal,
    allowed: &[Lanes],
    memory: &mut BoardMemory,
) -> Run {
    let boards = &mut memory.set_up(deal);
    let mut active = ActiveQuads::all(deal);
    let quads = &deal.blockers.as_chunks().0[..deal.quads];
    let by_quad = &allowed.as_chunks().0[..deal.quads];
    let mut reached = [[LaneVectors::<V>::none(); 2]; MAX_GROUP];
    let mut sweeps = 0;
    loop {
        sweeps += 1;
        boards.refresh_unions::<V>(deal);
        let mut moved = LaneVectors::<V>::none();
        for quad in active {
            let [first, second, third] = &by_quad[quad];
            let gone =
                pair_off(boards.unblocked_in_quad(&quads[quad]), [first.load(), second.load(), third.load()]);
            let [a, b, c, d] = both(boards.present_in_quad(quad), gone);
            moved = moved | (a | b | c | d);
            boards.remove_from_quad(quad, [a, b, c, d]);
        }
        for group in &deal.other_groups {
            // For each tile, `reached` has the lanes in which it is free or gone, and those in which one of its
            // allowed partners is.
            let entries = &deal.blockers[group.entries.clone()];
            for (reached, blockers) in reached.iter_mut().zip(entries) {
                *reached = [!boards.blocked(blockers), LaneVectors::none()];
            }
            for (link, allowed) in deal.links[group.links.clone()].iter().zip(&allowed[group.links.clone()]) {
                let [a, b] = link.places();
                reached[a][1] = reached[a][1] | reached[b][0] & allowed.load();
                reached[b][1] = reached[b][1] | reached[a][0] & allowed.load();
            }
            for (&[own, partner], entry) in reached.iter().zip(group.entries.clone()) {
                moved = moved | boards.present(entry) & own & partner;
                boards.remove(entry, own & partner);
            }
        }
        if moved.is_empty() {
            return Run { cleared: boards.cleared::<V>(deal), sweeps };
        } else if sweeps % 2 == 0 {
            active.prune(boards, moved);
        }
    }
}

/// Plays real games over the `open` links, and notes in `played` the lanes that used each link.
///
/// A lane fixes a quad's pairing when it takes the first pair, and takes the second as soon as it is free.
/// Any other move waits until the dice choose it. More tiles of its group may come free meanwhile, which
/// makes the lanes try different pairings.
#[inline(always)]
pub(super) fn play<V: Vector>(
    _: Backend<V>,
    deal: &GroupedDeal,
    open: &[bool],
    rng: &mut Rng,
    played: &mut [Lanes],
    memory: &mut BoardMemory,
) -> Run {
    let boards = &mut memory.set_up(deal);
    let dice = Dice::get();
    let mut active = ActiveQuads::all(deal);
    let quads = &deal.blockers.as_chunks().0[..deal.quads];
    let throws = &mut [Throw::default(); MAX_GROUPS][..deal.quads];
    let mut free = [LaneVectors::<V>::none(); MAX_GROUP];
    let mut sweeps = 0;
    fix_lone_links(deal, open, played);
    loop {
        sweeps += 1;
        boards.refresh_unions::<V>(deal);
        Dice::throw_all(rng, throws);
        let mut can_move = LaneVectors::<V>::none();
        for quad in active {
            let open = &open.as_chunks::<3>().0[quad];
            let played = &mut played.as_chunks_mut::<3>().0[quad];
            let [a, b, c, d] = both(boards.present_in_quad(quad), boards.unblocked_in_quad(&quads[quad]));
            let possible = [
                (a & b | c & d) & LaneVectors::all_if(open[0]),
                (a & c | b & d) & LaneVectors::all_if(open[1]),
                (a & d | b & c) & LaneVectors::all_if(open[2]),
            ];
            can_move = can_move | possible[0] | possible[1] | possible[2];
            let thrown = dice.sides(throws[quad]);
            let pairings = [played[0].load(), played[1].load(), played[2].load()];
            let undecided = !(pairings[0] | pairings[1] | pairings[2]);
            let pairings = [
                pairings[0] | possible[0] & undecided & thrown[0],
                pairings[1] | possible[1] & undecided & thrown[1],
                pairings[2] | possible[2] & undecided & thrown[2],
            ];
            *played = [pairings[0].lanes(), pairings[1].lanes(), pairings[2].lanes()];
            boards.remove_from_quad(quad, pair_off([a, b, c, d], pairings));
        }
        for group in &deal.other_groups {
            let entries = &deal.blockers[group.entries.clone()];
            for (at, blockers) in entries.iter().enumerate() {
                free[at] = boards.present(group.entries.start + at) & !boards.blocked(blockers);
            }
            for link in group.links.clone() {
                if !open[link] {
                    continue;
                }
                let [a, b] = deal.links[link].places();
                let possible = free[a] & free[b];
                let gone = possible & dice.sides(Throw::of(rng))[0];
                can_move = can_move | possible;
                played[link] = (played[link].load() | gone).lanes();
                free[a] = free[a] ^ gone;
                free[b] = free[b] ^ gone;
                boards.remove(group.entries.start + a, gone);
                boards.remove(group.entries.start + b, gone);
            }
        }
        if can_move.is_empty() {
            return Run { cleared: boards.cleared::<V>(deal), sweeps };
        } else if sweeps % 4 == 0 {
            active.prune(boards, can_move);
        }
    }
}

/// Clears `played`. Where a quad has only one open link, every lane starts with that pairing fixed.
#[inline(never)]
fn fix_lone_links(deal: &GroupedDeal, open: &[bool], played: &mut [Lanes]) {
    played.fill(Lanes::NONE);
    for (open, played) in open[..3 * deal.quads].chunks(3).zip(played.chunks_mut(3)) {
        if open.iter().filter(|&&open| open).count() == 1 {
            for (played, &open) in played.iter_mut().zip(open) {
                *played = Lanes::all_if(open);
            }
        }
    }
}
