//! Picks the move of a hint, and words it.

use std::cmp::Reverse;

use serde_json::json;

use super::heap::Heap;
use crate::base::language::Language;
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
pub(super) fn next_move(layout: &Layout, heap: &Heap, line: &[[TileId; 2]], language: Language) -> Hint {
    let board = heap.board(layout);
    let free = line.iter().map(|&[a, b]| [a.min(b), a.max(b)].map(usize::from));
    let candidates = free.filter(|tiles| tiles.iter().all(|&tile| board.is_tile_free(tile))).map(|tiles| {
        let is_alike = |&tile: &usize| heap.faces[tile].group() == heap.faces[tiles[0]].group();
        let rest: Vec<usize> = heap.tiles().filter(is_alike).filter(|tile| !tiles.contains(tile)).collect();
        let mut after = board.clone();
        tiles.into_iter().for_each(|tile| _ = after.remove(tile));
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
            let is_only_move = heap.pairs(layout).len() == 1;
            Hint::new(HintKind::Move, explain(&pair, heap.faces[pair.tiles[0]], is_only_move, language))
        }
        None => Hint::won(language),
    }
}

fn explain(pair: &Candidate, face: Face, is_only_move: bool, language: Language) -> Step {
    let say = |german: &str, english: &str| language.pick(german, english).to_owned();
    let (name, why, grounds) = match (&pair.free_rest, pair.frees.len()) {
        (Some(rest), _) if rest.is_empty() => (
            "last_pair",
            say(
                "Es ist das letzte seiner Art, also kann das nicht schaden.",
                "It is the last of its kind, so this can do no harm.",
            ),
            &[][..],
        ),
        (Some(rest), _) => (
            "all_free",
            say(
                "Alle Steine dieser Art sind frei, also kann das nicht schaden.",
                "All tiles of this kind are free, so this can do no harm.",
            ),
            &rest[..],
        ),
        _ if is_only_move => {
            ("only_pair", say("Kein anderes Paar ist frei.", "No other pair is free."), &[][..])
        }
        (None, freed) => {
            let gain = match freed {
                0 => String::new(),
                1 => say(", und ein Stein wird frei", ", and one tile comes free"),
                _ => language.pick(
                    format!(", und {freed} Steine werden frei"),
                    format!(", and {freed} tiles come free"),
                ),
            };
            let why = language
                .pick("Danach ist das Spiel noch zu gewinnen", "The game can still be won after that");
            ("winning_pair", format!("{why}{gain}."), &pair.frees[..])
        }
    };
    let mark = |role| move |&tile: &usize| Mark { target: Target::Tile { tile }, role };
    let reason =
        format!("{} {}. {why}", language.pick("Nimm das Paar", "Take the pair of"), kind_of(face, language));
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
    let german = ["Kreise", "Bambus", "Zeichen", "Wind", "Drache", "Blumen", "Jahreszeiten"][suit as usize];
    match suit {
        Suit::Flower | Suit::Season => language.pick(german.to_owned(), format!("{}s", suit.name())),
        _ => format!("{} {value}", language.pick(german, suit.name())),
    }
}

/// `is_fewest` is false if the solver could not decide one of the positions on the way back.
pub(super) fn lost(undo: usize, is_fewest: bool, is_stuck: bool, language: Language) -> Hint {
    let (name, state) = if is_stuck {
        ("stuck", language.pick("Kein Paar ist mehr frei.", "No pair is free any more."))
    } else {
        (
            "lost",
            language.pick("So ist das Spiel nicht mehr zu gewinnen.", "The game cannot be won from here."),
        )
    };
    let way_out = match undo {
        1 => language.pick("Nimm den letzten Zug zurück.", "Take back the last move.").to_owned(),
        _ => language.pick(
            format!("Nimm die letzten {undo} Züge zurück."),
            format!("Take back the last {undo} moves."),
        ),
    };
    let terms = json!({ "undo": undo, "fewest": is_fewest });
    let advice = Step { terms, ..Step::plain(name, format!("{state} {way_out}")) };
    Hint { undo: Some(undo), ..Hint::new(HintKind::Lost, advice) }
}
