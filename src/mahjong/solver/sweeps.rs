//! The solver's two ways to run 256 boards to their end.

use crate::base::cpu;
use crate::base::rng::Rng;
use crate::mahjong::lanes::{Dice, Lanes};
use crate::mahjong::table::{MAX_GROUP, Table, pair_off};
use crate::mahjong::wiring::{Room, Wiring};

/// How a run ended.
pub(super) struct Run {
    pub cleared: Lanes,
    pub sweeps: u64,
}

/// The relaxed scan: a tile goes once it is free and one of its `allowed` partners is free *or gone*.
///
/// So an undecided group loses its first two tiles together and the others singly. Real play cannot do
/// better, so a lane that is not cleared has no win; and where each tile has one partner, it is real play.
pub(super) fn scan(wiring: &Wiring, table: &Table, allowed: &[Lanes], room: &mut Room) -> Run {
    cpu::tuned(
        #[inline(always)]
        || {
            let boards = &mut wiring.set_up(room);
            let mut reached = [Lanes::NONE; MAX_GROUP];
            let mut sweeps = 0;
            loop {
                sweeps += 1;
                wiring.refresh_unions(boards);
                let mut moved = Lanes::NONE;
                for (quad, allowed) in table.quads.iter().zip(allowed.as_chunks().0) {
                    let [a, b, c, d] = quad;
                    let reached =
                        [!a.blocked(boards), !b.blocked(boards), !c.blocked(boards), !d.blocked(boards)];
                    for (seat, gone) in quad.iter().zip(pair_off(reached, *allowed)) {
                        moved |= seat.present(boards) & gone;
                        seat.remove(boards, gone);
                    }
                }
                for crowd in &table.crowds {
                    let seats = &table.crowd_seats[crowd.seats.clone()];
                    for (reached, seat) in reached.iter_mut().zip(seats) {
                        *reached = !seat.blocked(boards);
                    }
                    for link in crowd.links.clone() {
                        let [a, b] = table.links[link].seats.map(usize::from);
                        let gone = reached[a] & reached[b] & allowed[link];
                        for seat in [seats[a], seats[b]] {
                            moved |= seat.present(boards) & gone;
                            seat.remove(boards, gone);
                        }
                    }
                }
                if moved.is_empty() {
                    return Run { cleared: wiring.cleared(boards), sweeps };
                }
            }
        },
    )
}

/// Real games over the `open` links, which note in `played` the lanes that used each link.
///
/// A quad whose pairing is fixed moves at once. Any other move waits for its throw of the dice, in
/// which time more of its group may come free.
pub(super) fn play(
    wiring: &Wiring,
    table: &Table,
    open: &[bool],
    rng: &mut Rng,
    played: &mut [Lanes],
    room: &mut Room,
) -> Run {
    played.fill(Lanes::NONE);
    for (open, played) in open[..3 * table.quads.len()].chunks(3).zip(played.chunks_mut(3)) {
        if open.iter().filter(|&&open| open).count() == 1 {
            played.iter_mut().zip(open).for_each(|(played, &open)| *played = Lanes::all_if(open));
        }
    }
    let dice = Dice::get();
    cpu::tuned(
        #[inline(always)]
        || {
            let boards = &mut wiring.set_up(room);
            let mut free = [Lanes::NONE; MAX_GROUP];
            let mut sweeps = 0;
            loop {
                sweeps += 1;
                wiring.refresh_unions(boards);
                let mut can_move = Lanes::NONE;
                let links = open.as_chunks::<3>().0.iter().zip(played.as_chunks_mut::<3>().0);
                for (quad, (open, played)) in table.quads.iter().zip(links) {
                    let [a, b, c, d] = quad;
                    let [a, b, c, d] = [a.free(boards), b.free(boards), c.free(boards), d.free(boards)];
                    let possible = [a & b | c & d, a & c | b & d, a & d | b & c];
                    let thrown = dice.throw(rng);
                    let undecided = !(played[0] | played[1] | played[2]);
                    for way in 0..3 {
                        let possible = possible[way] & Lanes::all_if(open[way]);
                        can_move |= possible;
                        played[way] |= possible & undecided & thrown[way];
                    }
                    for (seat, gone) in quad.iter().zip(pair_off([a, b, c, d], *played)) {
                        seat.remove(boards, gone);
                    }
                }
                for crowd in &table.crowds {
                    let seats = &table.crowd_seats[crowd.seats.clone()];
                    for (free, seat) in free.iter_mut().zip(seats) {
                        *free = seat.free(boards);
                    }
                    for link in crowd.links.clone().filter(|&link| open[link]) {
                        let [a, b] = table.links[link].seats.map(usize::from);
                        can_move |= free[a] & free[b];
                        let gone = free[a] & free[b] & dice.throw(rng)[0];
                        played[link] |= gone;
                        for at in [a, b] {
                            free[at] &= !gone;
                            seats[at].remove(boards, gone);
                        }
                    }
                }
                if can_move.is_empty() {
                    return Run { cleared: wiring.cleared(boards), sweeps };
                }
            }
        },
    )
}
