//! The solver's two ways to run 256 boards to their end.

use crate::base::rng::Rng;
use crate::base::vectors::{Backend, Vector};
use crate::families::mahjong::boards::{Active, Room, both, pair_off};
use crate::families::mahjong::lanes::{Dice, Games, Lanes, Throw};
use crate::families::mahjong::table::{MAX_GROUP, MAX_GROUPS, Table};

/// How a run ended.
pub(super) struct Run {
    pub cleared: Lanes,
    pub sweeps: u64,
}

/// An `open` link is `allowed` in the lanes that try no rival of it.
/// `probed` has the lanes that try a link of each tile.
#[inline(always)]
pub(super) fn allow<V: Vector>(
    _: Backend<V>,
    table: &Table,
    open: &[bool],
    probed: &[Lanes],
    allowed: &mut [Lanes],
) {
    for ((link, &open), allowed) in table.links.iter().zip(open).zip(allowed) {
        // A lane that has just one of the two tiles tries a rival.
        let rivals =
            probed[usize::from(link.tiles[0])].load::<V>() ^ probed[usize::from(link.tiles[1])].load();
        *allowed = (Games::all_if(open) & !rivals).lanes();
    }
}

/// The relaxed scan: a tile goes once it is free and one of its `allowed` partners is free *or gone*.
///
/// So an undecided group loses its first two tiles together and the others singly. Real play cannot do
/// better, so a lane that is not cleared has no win; and where each tile has one partner, it is real play.
#[inline(always)]
pub(super) fn scan<V: Vector>(_: Backend<V>, table: &Table, allowed: &[Lanes], room: &mut Room) -> Run {
    let (boards, mut active) = (&mut room.set_up(table), Active::all(table));
    let (quads, by_quad) =
        (&table.blockers.as_chunks().0[..table.quads], &allowed.as_chunks().0[..table.quads]);
    let mut reached = [[Games::<V>::none(); 2]; MAX_GROUP];
    let mut sweeps = 0;
    loop {
        sweeps += 1;
        boards.refresh_unions::<V>(table);
        let mut moved = Games::<V>::none();
        for quad in active {
            let [first, second, third] = &by_quad[quad];
            let gone =
                pair_off(boards.unblocked_in_quad(&quads[quad]), [first.load(), second.load(), third.load()]);
            let [a, b, c, d] = both(boards.present_in_quad(quad), gone);
            moved = moved | (a | b | c | d);
            boards.remove_from_quad(quad, [a, b, c, d]);
        }
        for crowd in &table.crowds {
            // For each tile: where it is reached, and where an allowed partner is.
            let seats = &table.blockers[crowd.seats.clone()];
            for (reached, blockers) in reached.iter_mut().zip(seats) {
                *reached = [!boards.blocked(blockers), Games::none()];
            }
            for (link, allowed) in table.links[crowd.links.clone()].iter().zip(&allowed[crowd.links.clone()])
            {
                let [a, b] = link.places();
                reached[a][1] = reached[a][1] | reached[b][0] & allowed.load();
                reached[b][1] = reached[b][1] | reached[a][0] & allowed.load();
            }
            for (&[own, partner], seat) in reached.iter().zip(crowd.seats.clone()) {
                moved = moved | boards.present(seat) & own & partner;
                boards.remove(seat, own & partner);
            }
        }
        if moved.is_empty() {
            return Run { cleared: boards.cleared::<V>(table), sweeps };
        } else if sweeps % 2 == 0 {
            active.prune(boards, moved);
        }
    }
}

/// Real games over the `open` links, which note in `played` the lanes that used each link.
///
/// A quad whose pairing is fixed moves at once. Any other move waits for its throw of the dice, in
/// which time more of its group may come free.
#[inline(always)]
pub(super) fn play<V: Vector>(
    _: Backend<V>,
    table: &Table,
    open: &[bool],
    rng: &mut Rng,
    played: &mut [Lanes],
    room: &mut Room,
) -> Run {
    let (boards, dice, mut active) = (&mut room.set_up(table), Dice::get(), Active::all(table));
    let (quads, throws) =
        (&table.blockers.as_chunks().0[..table.quads], &mut [Throw::default(); MAX_GROUPS][..table.quads]);
    let mut free = [Games::<V>::none(); MAX_GROUP];
    let mut sweeps = 0;
    fix_lone_links(table, open, played);
    loop {
        sweeps += 1;
        boards.refresh_unions::<V>(table);
        Dice::throw_all(rng, throws);
        let mut can_move = Games::<V>::none();
        for quad in active {
            let (open, played) = (&open.as_chunks::<3>().0[quad], &mut played.as_chunks_mut::<3>().0[quad]);
            let [a, b, c, d] = both(boards.present_in_quad(quad), boards.unblocked_in_quad(&quads[quad]));
            let possible = [
                (a & b | c & d) & Games::all_if(open[0]),
                (a & c | b & d) & Games::all_if(open[1]),
                (a & d | b & c) & Games::all_if(open[2]),
            ];
            can_move = can_move | possible[0] | possible[1] | possible[2];
            let (thrown, ways) =
                (dice.sides(throws[quad]), [played[0].load(), played[1].load(), played[2].load()]);
            let undecided = !(ways[0] | ways[1] | ways[2]);
            let ways = [
                ways[0] | possible[0] & undecided & thrown[0],
                ways[1] | possible[1] & undecided & thrown[1],
                ways[2] | possible[2] & undecided & thrown[2],
            ];
            *played = [ways[0].lanes(), ways[1].lanes(), ways[2].lanes()];
            boards.remove_from_quad(quad, pair_off([a, b, c, d], ways));
        }
        for crowd in &table.crowds {
            let seats = &table.blockers[crowd.seats.clone()];
            for (at, blockers) in seats.iter().enumerate() {
                free[at] = boards.present(crowd.seats.start + at) & !boards.blocked(blockers);
            }
            for link in crowd.links.clone() {
                if !open[link] {
                    continue;
                }
                let [a, b] = table.links[link].places();
                let possible = free[a] & free[b];
                let gone = possible & dice.sides(Throw::of(rng))[0];
                can_move = can_move | possible;
                played[link] = (played[link].load() | gone).lanes();
                (free[a], free[b]) = (free[a] ^ gone, free[b] ^ gone);
                boards.remove(crowd.seats.start + a, gone);
                boards.remove(crowd.seats.start + b, gone);
            }
        }
        if can_move.is_empty() {
            return Run { cleared: boards.cleared::<V>(table), sweeps };
        } else if sweeps % 4 == 0 {
            active.prune(boards, can_move);
        }
    }
}

/// Starts `played` afresh, with every lane on the link of a quad that has only one left.
#[inline(never)]
fn fix_lone_links(table: &Table, open: &[bool], played: &mut [Lanes]) {
    played.fill(Lanes::NONE);
    for (open, played) in open[..3 * table.quads].chunks(3).zip(played.chunks_mut(3)) {
        if open.iter().filter(|&&open| open).count() == 1 {
            played.iter_mut().zip(open).for_each(|(played, &open)| *played = Lanes::all_if(open));
        }
    }
}
