//! What one open array or object has gathered so far.

use super::array::{Array, Content};
use super::members::{GivensMark, Member, keep_puzzles, stronger};
use crate::base::error::Result;
use crate::families::sudoku::formats::cells::Cells;
use crate::families::sudoku::formats::key::Key;
use crate::families::sudoku::formats::names::Role;
use crate::families::sudoku::formats::progress::SavedGame;
use crate::families::sudoku::formats::variant::Sign;
use crate::families::sudoku::formats::{Fault, Found};

/// Stands for the bracket around all statements of source code, which the text does not have.
pub(super) const SOURCE_FILE: char = ' ';
/// A list of coordinates of the givens is at least this long.
const MIN_LISTED_GIVENS: usize = 8;

/// An array or an object. Source code writes arrays in braces too, so both are gathered alike.
pub(super) struct Bracket {
    pub line: u64,
    pub opener: char,
    /// The nearest key above it.
    pub key: Key,
    /// `key` is its own, and not that of an array around it.
    pub has_key: bool,
    /// The key of the value that comes next.
    pub next_key: Option<Key>,
    /// Its values have keys, so it is an object.
    pub has_keys: bool,
    pub items: usize,
    pub array: Array,
    pub members: Vec<Member>,
    givens: Option<GivensMark>,
    /// What its own keys say of a variant. That holds for every grid within it.
    pub sign: Option<Sign>,
    /// What inner values without a grid say, such as `"rules": {"killer": true}`. That is certain
    /// only for its direct grids, since a backup's statistics may speak of other puzzles.
    pub inner_sign: Option<Sign>,
    /// An earlier item was an object with a puzzle.
    has_records: bool,
    pub released: Released,
}

/// What is known of the grids that have left a bracket before it closed.
#[derive(Default, Clone, Copy)]
pub(super) struct Released {
    pub any: bool,
    pub puzzles: bool,
    /// Some left as classic Sudoku.
    pub as_classic: bool,
}

impl Bracket {
    pub(super) fn new(line: u64, opener: char, key: Key, has_key: bool) -> Self {
        Self {
            line,
            opener,
            key,
            has_key,
            next_key: None,
            has_keys: false,
            items: 0,
            array: Array::default(),
            members: Vec::new(),
            givens: None,
            sign: None,
            inner_sign: None,
            has_records: false,
            released: Released::default(),
        }
    }

    pub(super) fn has_grids(&self) -> bool {
        self.released.any || !self.members.is_empty()
    }

    pub(super) fn has_puzzles(&self) -> bool {
        self.released.puzzles || self.members.iter().any(|member| member.role < Role::Saved)
    }

    pub(super) fn add_sign(&mut self, sign: Option<Sign>) {
        if let Some(sign) = sign {
            self.sign = Some(stronger(self.sign, sign));
        }
    }

    pub(super) fn add_grid(&mut self, key: Key, has_key: bool, found: Found) {
        // In a list, a full grid is the solution of the puzzle beside it.
        let is_solution = !has_key && found.as_ref().is_ok_and(|game| game.entry.cells.is_full());
        if !is_solution {
            let sign = key.sign_if_set.map(|sign| Sign::doubtful(sign.name));
            let is_independent = key.names_a_level;
            self.members.push(Member {
                role: key.role,
                found,
                is_direct: has_key,
                is_wrapped: false,
                is_independent,
                sign,
            });
        }
    }

    /// Under a name such as `fixed`, a mask marks the givens. Under `editable` it marks the other cells.
    pub(super) fn add_mask(&mut self, key: Key, mask: &Cells) {
        match key.role {
            Role::Givens => self.givens = Some(GivensMark::Mask(*mask)),
            Role::Player if key.marks_players_cells => self.givens = Some(GivensMark::Mask(mask.inverted())),
            _ => {}
        }
    }

    /// Drops the grids that are no puzzles, now that all values are known.
    pub(super) fn settle(&mut self) -> Result<()> {
        if let Some(sign) = self.sign.filter(|sign| sign.is_certain && self.released.as_classic) {
            return Err(sign.error());
        }
        if self.has_keys {
            keep_puzzles(&mut self.members, self.givens.take(), self.opener == SOURCE_FILE);
            if self.has_puzzles() {
                self.members.retain(|member| member.role < Role::Saved);
            }
        }
        for member in &mut self.members {
            if let Some(sign) = self.sign {
                member.add_sign(sign);
            }
            if let Some(sign) = self.inner_sign {
                member.add_sign(if member.is_direct { sign } else { Sign::doubtful(sign.name) });
            }
        }
        Ok(())
    }

    /// Takes a value that has closed and is settled.
    pub(super) fn take_inner(&mut self, inner: Self) {
        if inner.has_grids() {
            self.has_records |= inner.has_keys && !inner.has_key;
            self.take_grids_of(inner);
            return;
        }
        let Self { line, key, has_key, .. } = inner;
        if has_key && inner.items > 0 {
            self.add_sign(key.sign_if_set);
        }
        if let Some(sign) = inner.sign.or(inner.inner_sign) {
            self.inner_sign = Some(stronger(self.inner_sign, sign));
        }
        if key.role.is_passed_over() {
            return;
        }
        if inner.has_keys && self.has_records && !has_key {
            let fault = Fault::new(line, "this object has no puzzle, unlike those before it");
            self.members.push(Member {
                role: key.role,
                found: Err(fault),
                is_direct: false,
                is_wrapped: false,
                is_independent: true,
                sign: inner.sign,
            });
        } else if inner.array.is_row() && !has_key && self.opener != SOURCE_FILE {
            self.array.add_inner(inner.array, inner.opener == '(');
        } else {
            match inner.array.into_content(key) {
                Some(Content::Grid(cells)) => {
                    let found = cells.map(|cells| SavedGame::new(line, cells));
                    self.add_grid(
                        key,
                        has_key || self.opener == SOURCE_FILE,
                        found.map_err(|cause| Fault { line, cause }),
                    );
                }
                Some(Content::Mask(mask)) => self.add_mask(key, &mask),
                None if key.role == Role::Givens
                    && inner.opener == '['
                    && inner.items >= MIN_LISTED_GIVENS =>
                {
                    self.givens.get_or_insert(GivensMark::Unread);
                }
                None => {}
            }
        }
    }

    /// A grid takes its role from the key around it if its own key says little: in
    /// `{"start": {"board": …}, "current": {"board": …}}`, the outer keys decide.
    fn take_grids_of(&mut self, inner: Self) {
        self.released.any |= inner.released.any;
        self.released.puzzles |= inner.released.puzzles;
        self.released.as_classic |= inner.released.as_classic;
        let outer_role = inner.key.role;
        let is_wrapped_grid = inner.has_key && inner.members.len() == 1 && inner.opener != '[';
        for mut member in inner.members {
            if (Role::Board..=Role::Unknown).contains(&member.role) {
                member.role = match outer_role {
                    Role::Givens | Role::Puzzle => outer_role,
                    Role::Saved | Role::Player => Role::Saved,
                    _ => member.role,
                };
            }
            member.is_direct = is_wrapped_grid;
            member.is_wrapped = true;
            member.is_independent |= inner.key.names_a_level;
            if let Some(sign) = inner.key.sign_if_set {
                member.add_sign(Sign::doubtful(sign.name));
            }
            self.members.push(member);
        }
    }
}
