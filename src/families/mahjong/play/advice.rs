//! Picks the move of a hint, and words it.

use std::cmp::Reverse;

use serde::Serialize;
use serde_json::json;

use super::remaining::Remaining;
use crate::base::language::{Language, key, say};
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

/// The part of the board that a nudge sends the player to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Part {
    Left,
    Right,
    Upper,
    Lower,
    Whole,
}

impl Part {
    /// The half of the layout that holds the pair and the fewest other `free` tiles, with its free tiles. A
    /// half with too few others would give the pair away, so it is passed over.
    fn around(pair: [usize; 2], free: &[usize], layout: &Layout) -> (Self, Vec<usize>) {
        const FEWEST_TILES: usize = 5;
        let [width, height, _] = layout.extent();
        let within = |part: Self| {
            let is_inside = |&tile: &usize| {
                // A tile is two units wide and high, so these are twice the coordinates of its centre.
                let at = layout.positions()[tile];
                let [x, y] = [at.x, at.y].map(|edge| 2 * (usize::from(edge) + 1));
                match part {
                    Self::Left => x <= width,
                    Self::Right => x >= width,
                    Self::Upper => y <= height,
                    Self::Lower => y >= height,
                    Self::Whole => true,
                }
            };
            (part, Vec::from_iter(free.iter().copied().filter(is_inside)))
        };
        let halves = [Self::Left, Self::Right, Self::Upper, Self::Lower].map(within).into_iter();
        halves
            .filter(|(_, tiles)| tiles.len() >= FEWEST_TILES && pair.iter().all(|tile| tiles.contains(tile)))
            .min_by_key(|(_, tiles)| tiles.len())
            .unwrap_or_else(|| within(Self::Whole))
    }

    fn nudge(self, language: Language) -> String {
        let wording = match self {
            Self::Left => key!("mahjong.nudge.left"),
            Self::Right => key!("mahjong.nudge.right"),
            Self::Upper => key!("mahjong.nudge.upper"),
            Self::Lower => key!("mahjong.nudge.lower"),
            Self::Whole => key!("mahjong.nudge.whole"),
        };
        say!(language, wording)
    }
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
    let Some(pair) = easiest else { return Hint::won(language) };
    let is_only_move = remaining.pairs(layout).len() == 1;
    let free_tiles = Vec::from_iter(board.free_tiles().map(usize::from));
    let (part, focus) = Part::around(pair.tiles, &free_tiles, layout);
    let advice = Step {
        focus: focus.into_iter().map(|tile| Target::Tile { tile }).collect(),
        ..explain(&pair, remaining.faces[pair.tiles[0]], part, is_only_move, language)
    };
    Hint::new(HintKind::Move, advice)
}

fn explain(pair: &Candidate, face: Face, part: Part, is_only_move: bool, language: Language) -> Step {
    let (name, method, reason, grounds) = match &pair.free_rest {
        Some(rest) if rest.is_empty() => {
            ("last_pair", key!("mahjong.method.last_pair"), key!("mahjong.hint.last_pair"), &[][..])
        }
        Some(rest) => ("all_free", key!("mahjong.method.all_free"), key!("mahjong.hint.all_free"), &rest[..]),
        None if is_only_move => {
            ("only_pair", key!("mahjong.method.only_pair"), key!("mahjong.hint.only_pair"), &[][..])
        }
        None => (
            "winning_pair",
            key!("mahjong.method.winning_pair"),
            key!("mahjong.hint.winning_pair"),
            &pair.frees[..],
        ),
    };
    let count = pair.frees.len();
    let method = say!(language, method, suit = suit_of(face, language), count);
    let reason = say!(language, reason, tiles = kind_of(face, language), count);
    let mark = |role| move |&tile: &usize| Mark { target: Target::Tile { tile }, role };
    Step {
        terms: json!({ "tiles": pair.tiles, "type": face.suit, "value": face.value, "frees": pair.frees, "part": part }),
        marks: pair
            .tiles
            .iter()
            .map(mark(Role::Move))
            .chain(grounds.iter().map(mark(Role::Reason)))
            .collect(),
        action: Some(Move::Take { tiles: pair.tiles }),
        ..Step::graded(name, part.nudge(language), method, reason)
    }
}

/// The family of tiles in which to search. All flowers match, and so do all seasons, so to name one of those
/// suits alone would name the pair.
fn suit_of(face: Face, language: Language) -> &'static str {
    language.text(match face.suit {
        Suit::Dots => key!("mahjong.suit.dots"),
        Suit::Bamboo => key!("mahjong.suit.bamboo"),
        Suit::Characters => key!("mahjong.suit.characters"),
        Suit::Wind | Suit::Dragon | Suit::Flower | Suit::Season => key!("mahjong.suit.pictures"),
    })
}

/// What a player calls the tiles that match `face`.
fn kind_of(Face { suit, value }: Face, language: Language) -> String {
    match suit {
        Suit::Dots => say!(language, "mahjong.tiles.dots", value),
        Suit::Bamboo => say!(language, "mahjong.tiles.bamboo", value),
        Suit::Characters => say!(language, "mahjong.tiles.characters", value),
        Suit::Wind => say!(language, "mahjong.tiles.wind", count = value),
        Suit::Dragon => say!(language, "mahjong.tiles.dragon", count = value),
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
