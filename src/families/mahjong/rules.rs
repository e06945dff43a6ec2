//! The rules of play, what a level must keep, and why a candidate is turned down.

use std::fmt;
use std::ops::RangeInclusive;

use super::board::Board;
use super::faces::{Face, Suit, dealt_sizes};
use super::layout::{Layout, TileId};
use super::level::Deal;
use super::players::Rating;
use crate::puzzle::{Flaw, Rejection};

pub(super) const UNWINNABLE: Rejection =
    Rejection { name: "unwinnable", meaning: "the shuffled deal cannot be won" };
pub(super) const UNDECIDED: Rejection =
    Rejection { name: "undecided", meaning: "the solver could not decide the deal in time" };
pub(super) const NOT_CLEARED: Rejection =
    Rejection { name: "not_cleared", meaning: "no order was found that takes the layout apart in pairs" };
pub(super) const TOO_EASY: Rejection =
    Rejection { name: "too_easy", meaning: "random players win the deal more often than max_win_rate" };
pub(super) const TOO_HARD: Rejection =
    Rejection { name: "too_hard", meaning: "random players win the deal less often than min_win_rate" };
/// An imported deal that cannot be won. It has the name that `mahjong solve` and the other families use.
pub(super) const UNSOLVABLE: Rejection = Rejection { name: "unsolvable", meaning: "the deal cannot be won" };

/// The win rates that a profile admits, including both ends.
#[derive(Debug, Clone, Copy)]
pub(super) struct WinRates {
    pub min: f64,
    pub max: f64,
}

impl WinRates {
    pub(super) const ANY: Self = Self { min: 0.0, max: 1.0 };

    pub(super) fn admits_all(self) -> bool {
        self.min <= 0.0 && self.max >= 1.0
    }

    pub(super) fn judge(self, rating: Rating) -> Result<(), Rejection> {
        self.meets(rating.win_rate()..=rating.win_rate())
    }

    /// Fails unless it admits one of these win rates.
    pub(super) fn meets(self, rates: RangeInclusive<f64>) -> Result<(), Rejection> {
        if *rates.end() < self.min {
            Err(TOO_HARD)
        } else if *rates.start() > self.max {
            Err(TOO_EASY)
        } else {
            Ok(())
        }
    }
}

/// Why two tiles cannot be taken. It completes "the move ...".
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum IllegalMove {
    Gone(usize),
    Blocked(usize),
    Twice(usize),
    Unlike(usize, usize),
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gone(tile) => write!(f, "takes tile {tile}, which is not on the board"),
            Self::Blocked(tile) => write!(f, "takes tile {tile}, which is not free"),
            Self::Twice(tile) => write!(f, "takes tile {tile} twice"),
            Self::Unlike(a, b) => write!(f, "takes tiles {a} and {b}, which do not match"),
        }
    }
}

/// Takes a free pair that matches off the board, or changes nothing.
#[inline]
pub(super) fn take(board: &mut Board, faces: &[Face], [a, b]: [usize; 2]) -> Result<(), IllegalMove> {
    if let Some(tile) = [a, b].into_iter().find(|&tile| !board.is_tile_free(tile)) {
        return Err(if board.contains(tile) { IllegalMove::Blocked(tile) } else { IllegalMove::Gone(tile) });
    } else if a == b {
        return Err(IllegalMove::Twice(a));
    } else if faces[a].group() != faces[b].group() {
        return Err(IllegalMove::Unlike(a, b));
    }
    board.remove(a);
    board.remove(b);
    Ok(())
}

/// Overwrites `moves` with the matching pairs among the `free` tiles.
pub(super) fn legal_moves(faces: &[Face], free: &[TileId], moves: &mut Vec<[TileId; 2]>) {
    let group = |tile: TileId| faces[usize::from(tile)].group();
    // A bit for each group that has a free tile so far. Most tiles have no partner, and need no search.
    let mut seen = 0_u64;
    moves.clear();
    for (index, &b) in free.iter().enumerate() {
        if seen >> group(b) & 1 == 1 {
            moves.extend(free[..index].iter().filter(|&&a| group(a) == group(b)).map(|&a| [a, b]));
        }
        seen |= 1 << group(b);
    }
}

impl Deal {
    /// Plays the solution on a plain board, and names the first move that breaks a rule.
    pub(super) fn replay(&self, layout: &Layout) -> Result<(), Flaw> {
        let mut board = Board::new(layout);
        for (number, pair) in (1..).zip(&self.solution) {
            take(&mut board, &self.faces, pair.map(usize::from))
                .map_err(|cause| Flaw::Broken(format!("move {number} {cause}")))?;
        }
        match layout.len() - 2 * self.solution.len() {
            0 => Ok(()),
            left => Err(Flaw::Broken(format!("the solution leaves {left} tiles on the board"))),
        }
    }

    /// Checks that the faces could have been drawn from complete sets, one set after another.
    pub(super) fn check_set(&self) -> Result<(), Flaw> {
        let mut sizes = self.group_sizes();
        sizes.sort_unstable();
        if sizes != dealt_sizes(self.faces.len()) {
            return Err(Flaw::broken("the faces are not whole groups of four from a set"));
        }
        for suit in [Suit::Flower, Suit::Season] {
            let mut copies = [0_usize; 4];
            for face in self.faces.iter().filter(|face| face.suit == suit) {
                copies[usize::from(face.value - 1)] += 1;
            }
            copies.sort_unstable();
            if copies[3] > copies[0] + 1 {
                let suit = suit.name();
                let total: usize = copies.iter().sum();
                return Err(Flaw::Broken(format!(
                    "{} of the {total} {suit}s are identical, and a set has four different ones",
                    copies[3]
                )));
            }
        }
        Ok(())
    }
}
