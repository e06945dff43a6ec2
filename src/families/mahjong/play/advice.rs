//! Picks the move of a hint, and words it.

use std::cmp::Reverse;

use serde_json::json;

use super::remaining::Remaining;
use crate::base::language::{Language, say};
use crate::families::mahjong::faces::{Face, Suit};
use crate::families::mahjong::layout::{Layout, TileId};
use crate::puzzle::play::{Hint, HintKind, Mark, Move, Role, Step, Target};

/// A free pair of the winning line. Any of them can go first, since taking a tile never blocks another.
struct Candidate {
    tiles: [usize; 2],
    /// The other tiles of its kind, if they are all free too. Then a player can see that it is safe.
    free_rest: Option<Vec<usize>>,
    frees: Vec<usize>,
}

/// The move of `line` whose reason is the easiest to see, and of those the one that frees most.
pub(super) fn next_move(
    layout: &Layout,
    remaining: &Remaining,
    line: &[[TileId; 2]],
    language: Language,
) -> Hint {
    let board = remaining.board(layout);
    let free = line.iter().map(|&[a, b]| [a.min(b), a.max(b)].map(usize::from));
    let candidates = free.filter(|tiles| tiles.iter().all(|&tile| board.is_tile_free(tile))).map(|tiles| {
        let is_alike = |&tile: &usize| remaining.faces[tile].group() == remaining.faces[tiles[0]].group();
        let rest: Vec<usize> =
            remaining.tiles().filter(is_alike).filter(|tile| !tiles.contains(tile)).collect();
        let mut after = board.clone();
        for tile in tiles {
            after.remove(tile);
        }
        Candidate {
            tiles,
            free_rest: rest.iter().all(|&tile| board.is_tile_free(tile)).then_some(rest),
            frees: after.free_tiles().map(usize::from).filter(|&tile| !board.is_tile_free(tile)).collect(),
        }
    });
    let easiest = candidates.min_by_key(|pair| {
        (pair.free_rest.as_ref().map_or(usize::MAX, Vec::len), Reverse(pair.frees.len()), pair.tiles)
    });
    match easiest {
        Some(pair) => {
            let is_only_move = remaining.pairs(layout).len() == 1;
            Hint::new(HintKind::Move, explain(&pair, remaining.faces[pair.tiles[0]], is_only_move, language))
        }
        None => Hint::won(language),
    }
}

fn explain(pair: &Candidate, face: Face, is_only_move: bool, language: Language) -> Step {
    let tiles = kind_of(face, language);
    let (name, reason, grounds) = match &pair.free_rest {
        Some(rest) if rest.is_empty() => {
            ("last_pair", say!(language, "mahjong.hint.last_pair", tiles), &[][..])
        }
        Some(rest) => ("all_free", say!(language, "mahjong.hint.all_free", tiles), &rest[..]),
        None if is_only_move => ("only_pair", say!(language, "mahjong.hint.only_pair", tiles), &[][..]),
        None => {
            let reason = say!(language, "mahjong.hint.winning_pair", tiles, count = pair.frees.len());
            ("winning_pair", reason, &pair.frees[..])
        }
    };
    let mark = |role| move |&tile: &usize| Mark { target: Target::Tile { tile }, role };
    Step {
        terms: json!({ "tiles": pair.tiles, "type": face.suit, "value": face.value, "frees": pair.frees }),
        marks: pair
            .tiles
            .iter()
            .map(mark(Role::Move))
            .chain(grounds.iter().map(mark(Role::Reason)))
            .collect(),
        action: Some(Move::Take { tiles: pair.tiles }),
        ..Step::plain(name, reason)
    }
}

/// What a player calls the tiles that match `face`.
fn kind_of(Face { suit, value }: Face, language: Language) -> String {
    match suit {
        Suit::Dots => say!(language, "mahjong.tiles.dots", value),
        Suit::Bamboo => say!(language, "mahjong.tiles.bamboo", value),
        Suit::Characters => say!(language, "mahjong.tiles.characters", value),
        Suit::Wind => say!(language, "mahjong.tiles.wind", value),
        Suit::Dragon => say!(language, "mahjong.tiles.dragon", value),
        Suit::Flower => say!(language, "mahjong.tiles.flower"),
        Suit::Season => say!(language, "mahjong.tiles.season"),
    }
}

/// `is_fewest` is false if the solver could not decide one of the positions on the way back.
pub(super) fn lost(undo: usize, is_fewest: bool, is_stuck: bool, language: Language) -> Hint {
    let (name, state) = if is_stuck {
        ("stuck", say!(language, "mahjong.hint.stuck"))
    } else {
        ("lost", say!(language, "mahjong.hint.lost"))
    };
    let way_out = say!(language, "mahjong.hint.take_back", count = undo);
    let terms = json!({ "undo": undo, "fewest": is_fewest });
    let advice = Step { terms, ..Step::plain(name, format!("{state} {way_out}")) };
    Hint { undo: Some(undo), ..Hint::new(HintKind::Lost, advice) }
}
