//! A deal in play: moves, hints and reshuffles.

mod advice;
mod heap;
mod outlook;

use std::sync::{Mutex, MutexGuard, PoisonError};

use self::heap::Heap;
use self::outlook::{Fate, Outlook};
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
/// Deals that a reshuffle builds before it gives up on one whose win the hints can find.
const RESHUFFLE_TRIES: usize = 8;

pub(super) struct Round {
    layout: Layout,
    opening: Heap,
    heap: Heap,
    moves: Vec<Move>,
    memory: Mutex<Memory>,
}

/// What hints have found out. It outlasts a restart, which is how a game takes a move back.
struct Memory {
    moves: Vec<Move>,
    /// Of the opening, and after each of `moves`.
    outlooks: Vec<Outlook>,
    solver: Solver,
}

impl Round {
    /// The solution of `deal` must win.
    pub(super) fn new(layout: Layout, deal: Deal) -> Self {
        let (opening, outlooks) = (Heap::full(&deal.faces), vec![Outlook::opening(deal.solution)]);
        let memory = Mutex::new(Memory { moves: Vec::new(), outlooks, solver: Solver::default() });
        Self { layout, heap: opening.clone(), opening, moves: Vec::new(), memory }
    }

    /// The memory, with an outlook for each position up to this one.
    fn recall(&self) -> Result<MutexGuard<'_, Memory>> {
        let mut guard = self.memory.lock().unwrap_or_else(PoisonError::into_inner);
        let Memory { moves, outlooks, solver } = &mut *guard;
        let known = moves.iter().zip(&self.moves).take_while(|(then, now)| then == now).count();
        if known < self.moves.len() {
            moves.truncate(known);
            outlooks.truncate(known + 1);
            let mut heap = self.opening.clone();
            for (index, made) in self.moves.iter().enumerate() {
                heap.play(&self.layout, made)?;
                if index >= known {
                    outlooks.push(outlooks[index].after(made, &self.layout, &heap, solver));
                    moves.push(made.clone());
                }
            }
        }
        Ok(guard)
    }

    /// The remaining tiles in pairs that match, in random order.
    fn random_pairs(&self, rng: &mut Rng) -> Vec<[usize; 2]> {
        let mut tiles: Vec<usize> = self.heap.tiles().collect();
        rng.shuffle(&mut tiles);
        tiles.sort_by_key(|&tile| self.heap.faces[tile].group());
        let mut pairs = tiles.as_chunks().0.to_vec();
        rng.shuffle(&mut pairs);
        pairs
    }
}

impl Position for Round {
    fn restart(&mut self) {
        self.heap.clone_from(&self.opening);
        self.moves.clear();
    }

    fn play(&mut self, chosen: &Move) -> Result<()> {
        let is_shuffle = |made: &&Move| matches!(made, Move::Shuffle { .. });
        if is_shuffle(&chosen) && self.moves.iter().filter(is_shuffle).count() == MAX_SHUFFLES {
            return Err(refusal(format_args!("a game has at most {MAX_SHUFFLES} shuffles")));
        }
        self.heap.play(&self.layout, chosen)?;
        self.moves.push(chosen.clone());
        Ok(())
    }

    fn is_won(&self) -> bool {
        self.heap.tiles().next().is_none()
    }

    /// A move that would break a rule is refused, so there are none.
    fn conflicts(&self) -> Vec<Target> {
        Vec::new()
    }

    fn hint(&self, language: Language) -> Hint {
        let Ok(memory) = self.recall() else { return Hint::unknown(language) };
        let backwards = || memory.outlooks[..=self.moves.len()].iter().rev().map(|outlook| &outlook.fate);
        match &memory.outlooks[self.moves.len()].fate {
            Fate::Winnable(line) => advice::next_move(&self.layout, &self.heap, line, language),
            Fate::Unknown => Hint::unknown(language),
            Fate::Lost => {
                let undo = backwards().take_while(|fate| !matches!(fate, Fate::Winnable(_))).count();
                let is_fewest = backwards().take(undo).all(|fate| *fate == Fate::Lost);
                advice::lost(undo, is_fewest, self.heap.pairs(&self.layout).is_empty(), language)
            }
        }
    }

    fn view(&self) -> View {
        let board = self.heap.board(&self.layout);
        let tiles = self.heap.tiles().map(|tile| {
            let (Place { x, y, z }, Face { suit, value }) =
                (self.layout.positions()[tile], self.heap.faces[tile]);
            Tile { tile, x, y, z, suit: suit.name(), value, free: board.is_tile_free(tile) }
        });
        let pairs = self.heap.pairs(&self.layout).into_iter().map(|pair| pair.map(usize::from));
        View::Tiles(TilesView { tiles: tiles.collect(), pairs: pairs.collect() })
    }

    /// Takes the remaining places apart in pairs, and lays a matching pair on each.
    fn reshuffle(&self, seed: &str) -> Result<Move> {
        let left: Vec<usize> = self.heap.tiles().collect();
        let (places, mut order) = (self.layout.part(&left), Vec::new());
        // A game may pass the same seed every time, and still wants other faces.
        let mut rng = Rng::from_bytes(format!("{} {seed}", self.moves.len()).as_bytes());
        let mut memory = self.recall()?;
        let Memory { outlooks, solver, .. } = &mut *memory;
        for _ in 0..RESHUFFLE_TRIES {
            clear(&places, &mut rng, &mut order)
                .map_err(|why| refusal(format_args!("no reshuffle helps with what is left, as {why}")))?;
            let mut shuffle = vec![0; left.len()];
            for (&place, &source) in
                order.as_flattened().iter().zip(self.random_pairs(&mut rng).as_flattened())
            {
                shuffle[usize::from(place)] = source;
            }
            let (chosen, mut heap) = (Move::Shuffle { shuffle }, self.heap.clone());
            heap.play(&self.layout, &chosen)?;
            // The move carries no line, so the hints must be able to find one again.
            if let Fate::Winnable(_) =
                outlooks[self.moves.len()].after(&chosen, &self.layout, &heap, solver).fate
            {
                return Ok(chosen);
            }
        }
        Err(refusal("no reshuffle was found that the solver wins within its budget"))
    }
}
