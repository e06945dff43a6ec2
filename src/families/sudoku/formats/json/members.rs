//! Decides which of the grids in one object are puzzles.
//!
//! A saved game holds the givens and the player's board side by side, under names that differ from
//! app to app. So the digits decide first, and the names second. In
//! `{"board": "12..", "seed": "1..."}`, `board` keeps all digits of `seed` and adds one. It is
//! therefore a later state, and `seed` is the puzzle, although `board` is the better name.

use crate::families::sudoku::formats::Found;
use crate::families::sudoku::formats::cells::Cells;
use crate::families::sudoku::formats::names::Role;
use crate::families::sudoku::formats::progress::SavedGame;
use crate::families::sudoku::formats::variant::Sign;

/// An object with more grids than this is a collection, and not one game.
const MAX_GRIDS_OF_A_GAME: usize = 8;

/// A grid that may still turn out to be no puzzle.
pub(super) struct Member {
    pub role: Role,
    pub found: Found,
    /// It is the value of a key of the innermost open object, and not part of an inner collection.
    pub is_direct: bool,
    /// It stands in an inner object, where it has already won against the grids beside it.
    pub is_wrapped: bool,
    /// Its key is a word such as `easy`, so it is a puzzle of its own whatever its digits.
    pub is_independent: bool,
    pub sign: Option<Sign>,
}

impl Member {
    pub(super) fn add_sign(&mut self, sign: Sign) {
        self.sign = Some(stronger(self.sign, sign));
    }

    pub(super) fn into_found(self) -> Found {
        let mut found = self.found;
        if self.role == Role::Player
            && let Ok(game) = &mut found
        {
            game.progress().lacks_givens = true;
        }
        match self.sign {
            Some(sign) => sign.apply(found),
            None => found,
        }
    }

    /// Whether `self` is the board of a player who started from `start`.
    fn is_later_state_of(&self, start: &Self) -> bool {
        let (Ok(later), Ok(earlier)) = (&self.found, &start.found) else { return false };
        let (later, earlier) = (&later.entry.cells, &earlier.entry.cells);
        if self.is_independent || start.role == Role::Player || later.count() != earlier.count() {
            return false;
        }
        // A few digits, or none, are a player's entries or mistakes and not a puzzle.
        let has_enough_givens = earlier.filled() >= earlier.count() / 5;
        let has_entries_alone = later.values().iter().zip(earlier.values()).all(|(&a, &b)| a == 0 || b == 0);
        if self.role == Role::Player || later == earlier || has_entries_alone {
            start.role < self.role
                && (earlier.filled() > 0 || later.filled() == 0 || start.role == Role::Givens)
        } else {
            has_enough_givens && self.role != Role::Givens && later.keeps_digits_of(earlier)
        }
    }
}

pub(super) fn stronger(old: Option<Sign>, new: Sign) -> Sign {
    old.filter(|old| old.is_certain || !new.is_certain).unwrap_or(new)
}

/// What an object says of its givens, other than in a grid of digits.
pub(super) enum GivensMark {
    /// A 1 for each cell that is a given.
    Mask(Cells),
    /// A form that is not read, such as a list of coordinates.
    Unread,
}

/// Leaves the puzzles among the members of an object, each with the player's digits.
///
/// In JSON, a grid under a name that says nothing yields to one that is named as a puzzle. The
/// variables of source code (`keeps_unnamed`) are independent of each other.
pub(super) fn keep_puzzles(members: &mut Vec<Member>, givens: Option<GivensMark>, keeps_unnamed: bool) {
    let direct: Vec<usize> = (0..members.len()).filter(|&index| members[index].is_direct).collect();
    let mut dropped = Vec::new();
    if direct.len() <= MAX_GRIDS_OF_A_GAME {
        for &later in &direct {
            let is_start = |&start: &usize| {
                start != later
                    && !dropped.contains(&start)
                    && members[later].is_later_state_of(&members[start])
            };
            let Some(start) = direct.iter().copied().find(is_start) else { continue };
            dropped.push(later);
            members[start].role = members[start].role.min(members[later].role);
            if let (Ok(state), Ok(game)) = (members[later].found.clone(), &mut members[start].found) {
                game.enter(&state.entry.cells);
            }
        }
    }
    let direct = Vec::from_iter(direct.into_iter().filter(|&index| !members[index].is_wrapped));
    let best = direct.iter().map(|&index| members[index].role).min().unwrap_or(Role::Ignored);
    for &index in &direct {
        let Member { role, found, is_independent, .. } = &members[index];
        let is_full = found.as_ref().is_ok_and(|game| game.entry.cells.is_full());
        let yields = best <= Role::Board && *role > best && (is_full || !(keeps_unnamed || *is_independent));
        // A full grid that no name calls a puzzle is the solution of one.
        if yields || (is_full && *role > Role::Board) {
            dropped.push(index);
        }
    }
    dropped.sort_unstable();
    let mut indices = 0..;
    members.retain(|_| indices.next().is_some_and(|index| dropped.binary_search(&index).is_err()));

    for member in members.iter_mut().filter(|member| member.is_direct && member.role != Role::Givens) {
        match (&givens, &mut member.found) {
            (Some(GivensMark::Mask(mask)), Ok(game)) if mask.count() == game.entry.cells.count() => {
                let board = game.entry.cells;
                *game = SavedGame::new(game.entry.line, board.masked(mask));
                game.enter(&board);
                member.role = Role::Givens;
            }
            (Some(GivensMark::Unread), Ok(_)) if member.role != Role::Puzzle => member.role = Role::Player,
            _ => {}
        }
    }
}
