//! How much a player has to choose from. This is reported, and is no part of the score.

use super::board::Frontier;
use super::faces::number_groups;
use super::layout::Layout;
use super::rules::Deal;
use crate::base::rng::Rng;

/// Games that are played move by move to count the choice.
const GAMES: usize = 16;

/// Names for numbers of moves to choose from, each with the highest number that it stands for.
pub(super) const CLASSES: [(&str, usize); 5] =
    [("one", 1), ("two", 2), ("three_to_five", 5), ("six_to_ten", 10), ("over_ten", usize::MAX)];

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Choice {
    /// The matching free pairs on the full board.
    pub opening_moves: usize,
    /// The matching free pairs before a move, as the mean over all turns, to two decimals.
    pub mean: f64,
    /// The turns in each of the [`CLASSES`].
    pub turns: [u32; CLASSES.len()],
}

impl Choice {
    pub(super) fn of(layout: &Layout, deal: &Deal) -> Self {
        let mut groups = Vec::new();
        number_groups(deal.faces.iter().copied(), &mut groups);
        let mut rng = Rng::from_bytes(&groups);
        let start = Frontier::new(layout);
        let mut moves = Vec::new();
        deal.legal_moves(start.free(), &mut moves);
        let mut choice = Self { opening_moves: moves.len(), ..Self::default() };
        let mut sum = 0;
        for _ in 0..GAMES {
            play_at_random(start.clone(), deal, &mut rng, |moves| {
                sum += moves;
                choice.turns[CLASSES.partition_point(|&(_, most)| most < moves)] += 1;
            });
        }
        let turns = choice.turns.iter().sum::<u32>().max(1);
        choice.mean = (100.0 * sum as f64 / f64::from(turns)).round() / 100.0;
        choice
    }
}

/// Plays one game, picking evenly among the moves, whose number `turn` is told. Returns whether it won.
pub(super) fn play_at_random(
    mut game: Frontier,
    deal: &Deal,
    rng: &mut Rng,
    mut turn: impl FnMut(usize),
) -> bool {
    let mut moves = Vec::new();
    loop {
        deal.legal_moves(game.free(), &mut moves);
        if moves.is_empty() {
            return game.free().is_empty();
        }
        turn(moves.len());
        game.take(&moves[rng.index(moves.len())]);
    }
}
