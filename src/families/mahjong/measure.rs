//! What is reported of a deal beside its score, above all how much a player has to choose from.

use super::board::TrackedBoard;
use super::faces::number_groups;
use super::layout::Layout;
use super::level::Deal;
use super::players::Rating;
use super::rules::legal_moves;
use crate::base::rng::Rng;
use crate::puzzle::metrics::{Label, Measures, Metric, Tally, Wanted};

/// How many random games are played move by move, to count the moves that a player can choose from.
const GAMES: usize = 16;

/// Names for numbers of moves to choose from, each with the highest number that it stands for.
const CLASSES: [(&str, usize); 5] =
    [("one", 1), ("two", 2), ("three_to_five", 5), ("six_to_ten", 10), ("over_ten", usize::MAX)];

pub(super) const METRICS: &[Metric] = &[
    Metric {
        key: "opening_moves",
        title: "Opening moves",
        meaning: "How many moves are possible at the start.",
        unit: "free pairs at the start",
        decimals: 0,
    },
    Metric {
        key: "mean_choice",
        title: "Choice",
        meaning: "The mean number of free pairs per turn, over 16 random games.",
        unit: "free pairs per turn",
        decimals: 2,
    },
    Metric {
        key: "win_rate",
        title: "Win rate",
        meaning: "The share of the simulated games that are won.",
        unit: "share of random games",
        decimals: 3,
    },
    Metric {
        key: "tiles_left",
        title: "Tiles left",
        meaning: "The mean number of tiles that are left at the end of the simulated games.",
        unit: "per random game",
        decimals: 1,
    },
];

pub(super) fn tallies() -> Vec<Tally> {
    vec![Tally {
        key: "choice",
        title: "Moves to choose from",
        meaning: "In how many turns of 16 random games the number of moves is {}.",
        noun: "number of moves",
        unit: "turns",
        labels: CLASSES.map(|(name, _)| Label { name, expected: false }).to_vec(),
        one_per_level: false,
    }]
}

pub(super) fn measure(layout: &Layout, deal: &Deal, rating: Rating, wanted: Wanted) -> Measures {
    let games = if wanted.any_of(&["mean_choice", "choice"]) { GAMES } else { 0 };
    let choice = MoveCounts::in_games(layout, deal, games);
    Measures {
        values: vec![choice.opening_moves as f64, choice.mean, rating.win_rate(), rating.tiles_left()],
        tallies: vec![choice.turns.to_vec()],
        ..Measures::default()
    }
}

/// Two generated layouts are alike as far as their tiles lie in the same places.
pub(super) fn places(layout: &Layout) -> Vec<u64> {
    let mut motifs = Vec::from_iter(
        layout.positions().iter().map(|at| u64::from(u32::from_be_bytes([0, at.z, at.y, at.x]))),
    );
    motifs.sort_unstable();
    motifs
}

/// Two deals on one layout are alike as far as they show the same faces in the same places at the start.
pub(super) fn visible_faces(layout: &Layout, deal: &Deal) -> Vec<u64> {
    let uncovered = (0..layout.len()).filter(|&tile| layout.neighbours(tile).above.is_empty());
    let mut motifs: Vec<u64> = uncovered
        .map(|tile| {
            let [z, y, x] = layout.positions()[tile].reading_order();
            u32::from_be_bytes([z, y, x, deal.faces[tile].symbol()]).into()
        })
        .collect();
    motifs.sort_unstable();
    motifs
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct MoveCounts {
    /// The matching free pairs on the full board.
    pub opening_moves: usize,
    /// The matching free pairs before a move, as the mean over all turns, to two decimals.
    pub mean: f64,
    /// The turns in each of the [`CLASSES`].
    pub turns: [u32; CLASSES.len()],
}

impl MoveCounts {
    pub(super) fn of(layout: &Layout, deal: &Deal) -> Self {
        Self::in_games(layout, deal, GAMES)
    }

    fn in_games(layout: &Layout, deal: &Deal, games: usize) -> Self {
        let mut groups = Vec::new();
        number_groups(deal.faces.iter().copied(), &mut groups);
        let mut rng = Rng::from_bytes(&groups);
        let start = TrackedBoard::new(layout);
        let mut moves = Vec::new();
        legal_moves(&deal.faces, start.free(), &mut moves);
        let mut choice = Self { opening_moves: moves.len(), ..Self::default() };
        let mut sum = 0;
        for _ in 0..games {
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

/// Plays one game with random moves, and returns whether it won. Before each move it calls `turn` with the
/// number of moves to choose from.
pub(super) fn play_at_random(
    mut game: TrackedBoard,
    deal: &Deal,
    rng: &mut Rng,
    mut turn: impl FnMut(usize),
) -> bool {
    let mut moves = Vec::new();
    loop {
        legal_moves(&deal.faces, game.free(), &mut moves);
        if moves.is_empty() {
            return game.free().is_empty();
        }
        turn(moves.len());
        game.take(&moves[rng.index(moves.len())]);
    }
}
