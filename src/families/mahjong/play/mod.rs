//! A deal in play: moves, hints and reshuffles.

mod advice;
mod outlook;
mod remaining;

use std::sync::{Mutex, MutexGuard, PoisonError};

use self::outlook::{Outlook, Status};
use self::remaining::Remaining;
use super::clearing::clear;
use super::faces::Face;
use super::layout::{Layout, Position as Place};
use super::level::Deal;
use super::solver::Solver;
use crate::base::error::Result;
use crate::base::language::Language;
use crate::base::rng::Rng;
use crate::puzzle::play::{Hint, Move, Position, Target, Tile, TilesView, View, refusal};

/// The most shuffles in one game. A hint may have to solve each.
const MAX_SHUFFLES: usize = 200;
/// How many deals a reshuffle builds in search of one for which the hints can find a win.
const RESHUFFLE_TRIES: usize = 8;

pub(super) struct DealInPlay {
    layout: Layout,
    opening: Remaining,
    remaining: Remaining,
    moves: Vec<Move>,
    cache: Mutex<OutlookCache>,
}

/// What the hints have worked out so far. It is kept over a restart, because a game takes a move back by
/// restarting and playing the earlier moves again.
struct OutlookCache {
    moves: Vec<Move>,
    /// The outlook of the opening, and the one after each of `moves`.
    outlooks: Vec<Outlook>,
    solver: Solver,
}

impl DealInPlay {
    /// The solution of `deal` must win.
    pub(super) fn new(layout: Layout, deal: Deal) -> Self {
        let opening = Remaining::full(&deal.faces);
        let outlooks = vec![Outlook::opening(deal.solution)];
        let cache = Mutex::new(OutlookCache { moves: Vec::new(), outlooks, solver: Solver::default() });
        Self { layout, remaining: opening.clone(), opening, moves: Vec::new(), cache }
    }

    /// Brings the cache up to date, so that it has an outlook for each position up to this one.
    fn updated_cache(&self) -> Result<MutexGuard<'_, OutlookCache>> {
        let mut guard = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        let OutlookCache { moves, outlooks, solver } = &mut *guard;
        let known = moves.iter().zip(&self.moves).take_while(|(then, now)| then == now).count();
        if known < self.moves.len() {
            moves.truncate(known);
            outlooks.truncate(known + 1);
            let mut remaining = self.opening.clone();
            for (index, made) in self.moves.iter().enumerate() {
                remaining.play(&self.layout, made)?;
                if index >= known {
                    outlooks.push(outlooks[index].after(made, &self.layout, &remaining, solver));
                    moves.push(made.clone());
                }
            }
        }
        Ok(guard)
    }

    /// The remaining tiles in pairs that match, in random order.
    fn random_pairs(&self, rng: &mut Rng) -> Vec<[usize; 2]> {
        let mut tiles: Vec<usize> = self.remaining.tiles().collect();
        rng.shuffle(&mut tiles);
        tiles.sort_by_key(|&tile| self.remaining.faces[tile].group());
        let mut pairs = tiles.as_chunks().0.to_vec();
        rng.shuffle(&mut pairs);
        pairs
    }
}

impl Position for DealInPlay {
    fn restart(&mut self) {
        self.remaining.clone_from(&self.opening);
        self.moves.clear();
    }

    fn play(&mut self, chosen: &Move) -> Result<()> {
        let is_shuffle = |made: &&Move| matches!(made, Move::Shuffle { .. });
        if is_shuffle(&chosen) && self.moves.iter().filter(is_shuffle).count() == MAX_SHUFFLES {
            return Err(refusal(format_args!("a game has at most {MAX_SHUFFLES} shuffles")));
        }
        self.remaining.play(&self.layout, chosen)?;
        self.moves.push(chosen.clone());
        Ok(())
    }

    fn is_won(&self) -> bool {
        self.remaining.tiles().next().is_none()
    }

    /// A move that would break a rule is refused, so there are none.
    fn conflicts(&self) -> Vec<Target> {
        Vec::new()
    }

    fn hint(&self, language: Language) -> Hint {
        let Ok(cache) = self.updated_cache() else { return Hint::unknown(language) };
        let backwards = || cache.outlooks[..=self.moves.len()].iter().rev().map(|outlook| &outlook.status);
        match &cache.outlooks[self.moves.len()].status {
            Status::Winnable(line) => advice::next_move(&self.layout, &self.remaining, line, language),
            Status::Unknown => Hint::unknown(language),
            Status::Lost => {
                let undo = backwards().take_while(|status| !matches!(status, Status::Winnable(_))).count();
                let is_fewest = backwards().take(undo).all(|status| *status == Status::Lost);
                advice::lost(undo, is_fewest, self.remaining.pairs(&self.layout).is_empty(), language)
            }
        }
    }

    fn view(&self, _language: Language) -> View {
        let board = self.remaining.board(&self.layout);
        let tiles = self.remaining.tiles().map(|tile| {
            let Place { x, y, z } = self.layout.positions()[tile];
            let Face { suit, value } = self.remaining.faces[tile];
            Tile { tile, x, y, z, suit: suit.name(), value, free: board.is_tile_free(tile) }
        });
        let pairs = self.remaining.pairs(&self.layout).into_iter().map(|pair| pair.map(usize::from));
        View::Tiles(TilesView { tiles: tiles.collect(), pairs: pairs.collect() })
    }

    /// Takes the remaining places apart in pairs, and lays a matching pair on each.
    fn reshuffle(&self, seed: &str) -> Result<Move> {
        let left: Vec<usize> = self.remaining.tiles().collect();
        let places = self.layout.part(&left);
        let mut order = Vec::new();
        // A game may pass the same seed every time, and still wants other faces.
        let mut rng = Rng::from_bytes(format!("{} {seed}", self.moves.len()).as_bytes());
        let mut cache = self.updated_cache()?;
        let OutlookCache { outlooks, solver, .. } = &mut *cache;
        for _ in 0..RESHUFFLE_TRIES {
            clear(&places, &mut rng, &mut order)
                .map_err(|why| refusal(format_args!("no reshuffle helps with what is left, as {why}")))?;
            let mut shuffle = vec![0; left.len()];
            for (&place, &source) in
                order.as_flattened().iter().zip(self.random_pairs(&mut rng).as_flattened())
            {
                shuffle[usize::from(place)] = source;
            }
            let chosen = Move::Shuffle { shuffle };
            let mut remaining = self.remaining.clone();
            remaining.play(&self.layout, &chosen)?;
            // A saved game stores the shuffle without its winning line, so the solver must be able to find one.
            if let Status::Winnable(_) =
                outlooks[self.moves.len()].after(&chosen, &self.layout, &remaining, solver).status
            {
                return Ok(chosen);
            }
        }
        Err(refusal("no reshuffle was found that the solver wins within its budget"))
    }
}
