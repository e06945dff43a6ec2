//! Rates a deal by letting simulated players take matching free pairs at random.
//!
//! Picking one of the free pairs at random would need a list of moves for each game. But it comes to nearly the
//! same to give every free pair an equal chance, again and again. That needs no list, so 256 games can run
//! side by side in [lanes](super::lanes). In every sweep, each free pair is taken with a chance of one in three.

use std::convert::Infallible;
use std::ops::{Range, RangeInclusive};

use super::boards::{ActiveQuads, BoardMemory, Boards, both, pair_off_one_way};
use super::compiled_layout::{CompiledLayout, Sources};
use super::grouped_deal::{GroupedDeal, MAX_GROUP, OtherGroup};
use super::lanes::{Dice, LANES, LaneVectors, Lanes, Throw};
use super::layout::TileId;
use crate::base::rng::Rng;
use crate::base::score::Score;
use crate::base::vectors::{Backend, Vector, with_vectors};

/// How many games rate a deal. They are played in two halves.
pub(super) const GAMES: u32 = 2 * LANES as u32;
/// What a lost game costs, in hundredths of a point.
const LOSS_COST: u64 = 8000;
/// What a lost game costs in addition if all tiles are left. Fewer tiles cost their share of it.
const FULL_BOARD_COST: u64 = 2000;

/// How the simulated players fared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Rating {
    wins: u32,
    /// The sum over all games.
    tiles_left: u32,
    tiles: u32,
}

impl Rating {
    pub(super) fn win_rate(self) -> f64 {
        f64::from(self.wins) / f64::from(GAMES)
    }

    /// The mean over all games.
    pub(super) fn tiles_left(self) -> f64 {
        f64::from(self.tiles_left) / f64::from(GAMES)
    }

    /// The mean cost of a game. The tiles left tell apart the many deals that are hardly ever won.
    pub(super) fn score(self) -> Score {
        let losses = LOSS_COST * u64::from(GAMES - self.wins);
        let tiles = FULL_BOARD_COST * u64::from(self.tiles_left) / u64::from(self.tiles.max(1));
        Score::from_hundredths(((losses + tiles) / u64::from(GAMES)) as u32)
    }
}

/// Working memory for rating deals.
#[derive(Debug, Default)]
pub(super) struct Players {
    deal: GroupedDeal,
    memory: BoardMemory,
    throws: Vec<Throw>,
    /// For each quad, the lanes that took its second [link](super::grouped_deal::Link), and those that took its third.
    later_links: Vec<[Lanes; 2]>,
    winning_pairs: Vec<[TileId; 2]>,
    /// The last rating, and the deal that it belongs to. The checker asks for the very deal that the generator
    /// has just rated, so this saves playing it twice.
    known: Option<Rating>,
    known_groups: Vec<u8>,
    known_sources: Sources,
}

impl Players {
    /// The games are seeded by `groups`, so a deal always gets the same rating.
    pub(super) fn rate(&mut self, compiled: &CompiledLayout, groups: &[u8]) -> Rating {
        if let Some(known) = self.known
            && self.known_groups == groups
            && self.known_sources == compiled.sources
        {
            return known;
        }
        let Ok(rating) = self.rate_unless(compiled, groups, |_| Ok::<_, Infallible>(()));
        rating
    }

    /// Stops after half of the games if `judge` refuses the win rates that are still likely then.
    pub(super) fn rate_unless<E>(
        &mut self,
        compiled: &CompiledLayout,
        groups: &[u8],
        judge: impl FnOnce(RangeInclusive<f64>) -> Result<(), E>,
    ) -> Result<Rating, E> {
        self.deal.load(compiled, groups);
        self.throws.resize(self.deal.quads, Throw::default());
        self.winning_pairs.clear();
        let mut rng = Rng::from_bytes(groups);
        let (wins, tiles_left) = self.play_half(&mut rng);
        judge(likely_win_rates(wins))?;
        let (more_wins, more_tiles_left) = self.play_half(&mut rng);
        let rating = Rating {
            wins: wins + more_wins,
            tiles_left: tiles_left + more_tiles_left,
            tiles: groups.len() as u32,
        };
        groups.clone_into(&mut self.known_groups);
        self.known_sources.blockers.clone_from(&compiled.sources.blockers);
        self.known_sources.unions.clone_from(&compiled.sources.unions);
        Ok(*self.known.insert(rating))
    }

    /// The pairs of a game that [`rate_unless`](Self::rate_unless) has just won, in no order. There are none if all
    /// were lost, or if the deal has groups other than quads.
    pub(super) fn winning_pairs(&self) -> &[[TileId; 2]] {
        &self.winning_pairs
    }

    /// Returns how many games are won, and how many tiles are left.
    fn play_half(&mut self, rng: &mut Rng) -> (u32, u32) {
        let Self { deal, memory, throws, later_links, winning_pairs, .. } = self;
        later_links.clear();
        later_links.resize(deal.quads, [Lanes::NONE; 2]);
        let (won, tiles_left) =
            with_vectors!(backend => play_to_the_end(backend, deal, memory, throws, later_links, rng));
        if let Some(lane) = won.first()
            && winning_pairs.is_empty()
            && deal.other_groups.is_empty()
        {
            for (quad, [second, third]) in later_links.iter().enumerate() {
                let link = usize::from(second.contains(lane)) + 2 * usize::from(third.contains(lane));
                winning_pairs.extend(deal.pairs(3 * quad + link));
            }
        }
        (won.count(), tiles_left)
    }
}

/// The win rates over all games that are likely after so many `wins` in the first half. About one deal in seven ends
/// outside them. That loses a few deals at the edges of a band, and saves half of the games on most others.
fn likely_win_rates(wins: u32) -> RangeInclusive<f64> {
    let half = LANES as u32;
    // This is about 1.5 standard deviations of the difference between the two halves.
    let gap = 1 + (4 * wins * (half - wins) / half).isqrt();
    let rate_with = |more: u32| f64::from(wins + more.min(half)) / f64::from(GAMES);
    rate_with(wins.saturating_sub(gap))..=rate_with(wins + gap)
}

/// Plays a game in every lane. Returns those that are won, and how many tiles are left.
#[inline(always)]
fn play_to_the_end<V: Vector>(
    _: Backend<V>,
    deal: &GroupedDeal,
    memory: &mut BoardMemory,
    throws: &mut [Throw],
    later_links: &mut [[Lanes; 2]],
    rng: &mut Rng,
) -> (Lanes, u32) {
    let boards = &mut memory.set_up(deal);
    let dice = Dice::get();
    let mut active = ActiveQuads::all(deal);
    let quads = &deal.blockers.as_chunks().0[..deal.quads];
    let later_links = &mut later_links[..quads.len()];
    let mut free = [[LaneVectors::none(); MAX_GROUP]; 2];
    for sweep in 1_u32.. {
        boards.refresh_unions::<V>(deal);
        // A quad that is skipped still uses up its throw, so skipping it changes nothing for the others.
        let quad_throws = &mut throws[..quads.len()];
        Dice::throw_all(rng, quad_throws);
        let mut can_move = LaneVectors::<V>::none();
        for quad in active {
            let [a, b, c, d] = both(boards.present_in_quad(quad), boards.unblocked_in_quad(&quads[quad]));
            // A lane can move if any two of the four tiles are free.
            can_move = can_move | (a & b | c & d | (a | b) & (c | d));
            let sides = dice.sides(quad_throws[quad]);
            let gone = pair_off_one_way([a, b, c, d], sides);
            boards.remove_from_quad(quad, gone);
            let [second, third] = &mut later_links[quad];
            (second.load() | gone[0] & sides[1]).store(&mut second.0);
            (third.load() | gone[0] & sides[2]).store(&mut third.0);
        }
        for group in &deal.other_groups {
            can_move = can_move | play_other_group(deal, group, boards, dice, rng, &mut free);
        }
        if can_move.is_empty() {
            break;
        } else if sweep % 4 == 0 {
            active.prune(boards, can_move);
        }
    }
    (boards.cleared::<V>(deal), boards.tiles_left(deal))
}

/// Gives each free pair in a group other than a quad its chance, and returns the lanes that had such a pair.
/// The last argument is working memory for the lanes in which each tile is free, before and after.
#[inline(always)]
fn play_other_group<V: Vector>(
    deal: &GroupedDeal,
    group: &OtherGroup,
    boards: &mut Boards,
    dice: &Dice,
    rng: &mut Rng,
    [before, free]: &mut [[LaneVectors<V>; MAX_GROUP]; 2],
) -> LaneVectors<V> {
    let entries = &deal.blockers[group.entries.clone()];
    let links = &deal.links[group.links.clone()];
    // A pair that is tried earlier has a better chance, so the link to start with is drawn at random.
    let Some(link) = links.get(rng.index(links.len())) else { return LaneVectors::none() };
    let [first, row] = link.places();
    // The lanes with at least one free tile in the group, and with at least two.
    let mut one = LaneVectors::none();
    let mut two = LaneVectors::none();
    for (at, blockers) in entries.iter().enumerate() {
        free[at] = boards.present(group.entries.start + at) & !boards.blocked(blockers);
        before[at] = free[at];
        two = two | one & free[at];
        one = one | free[at];
    }
    // The compiler keeps a local copy in registers.
    let mut own = rng.clone();
    if two.is_empty() {
        // No lane has a pair. The throws are used up all the same, so that this short cut changes no game.
        for _ in links {
            Throw::of(&mut own);
        }
    } else {
        // The links are ordered in rows: row `n` pairs tile `n` with each tile before it. Go from the drawn
        // link to the last, and then from the first link to the drawn one.
        pair_with(row, first..row, free, dice, &mut own);
        for next in row + 1..entries.len() {
            pair_with(next, 0..next, free, dice, &mut own);
        }
        for next in 1..row {
            pair_with(next, 0..next, free, dice, &mut own);
        }
        pair_with(row, 0..first, free, dice, &mut own);
        for at in 0..entries.len() {
            boards.remove(group.entries.start + at, before[at] & !free[at]);
        }
    }
    *rng = own;
    two
}

/// Gives a tile its chance with each of its `partners` in turn. Each chance depends on the one before, so the
/// tile's lanes are kept in a local variable, which stays in a register.
#[inline(always)]
fn pair_with<V: Vector>(
    tile: usize,
    partners: Range<usize>,
    free: &mut [LaneVectors<V>],
    dice: &Dice,
    rng: &mut Rng,
) {
    let mut own = free[tile];
    for partner in &mut free[partners] {
        let gone = *partner & dice.sides(Throw::of(rng))[0] & own;
        *partner = *partner ^ gone;
        own = own ^ gone;
    }
    free[tile] = own;
}
