//! Finds the puzzles in JSON of any shape, and in the arrays of source code.
//!
//! Each open bracket gathers the grids within it. When it closes, it drops those that are no puzzles
//! and hands the others to the bracket around it. They leave only at the outermost bracket, because
//! what follows a grid may still show that it is a killer Sudoku or a game in progress.

mod array;
mod bracket;
mod members;

use foldhash::HashMap;

use self::bracket::{Bracket, SOURCE_FILE};
use self::members::{Member, keep_puzzles, stronger};
use super::cells::{Cells, holds_a_run, value_of};
use super::key::Key;
use super::names::Role;
use super::progress::SavedGame;
use super::source_code::Statement;
use super::variant::Sign;
use super::{FORMS, Fault, Found, excerpt, link};
use crate::base::error::{Error, Result};
use crate::families::sudoku::Shape;
use crate::puzzle::import::json_tokens::{JsonTokens, Token};

/// With so many grids in one bracket, they leave early, so that a huge collection takes little memory.
const MAX_WAITING_GRIDS: usize = 4096;
const MAX_CACHED_KEYS: usize = 256;

/// Whether a line opens a value, and is neither one row in brackets nor a heading.
pub(super) fn starts(text: &str) -> bool {
    let Some(rest) = text.strip_prefix(['[', '{', '(']).map(str::trim_start) else { return false };
    let quoted = rest.strip_prefix(['"', '\'']).and_then(|rest| rest.split(['"', '\'']).next());
    let is_longer_than_a_row = rest.matches(',').count() >= 15;
    let is_nested = rest.starts_with(['[', '{', '(']);
    match quoted {
        Some(first) if first.chars().count() > 1 => true,
        Some(first) if text.starts_with('{') && rest[1 + first.len()..].contains(':') => true,
        _ if text.starts_with('[') && !rest.contains(']') => true,
        _ => rest.is_empty() || is_nested || is_longer_than_a_row,
    }
}

#[derive(Default)]
pub(super) struct Json {
    tokens: JsonTokens,
    brackets: Brackets,
}

impl Json {
    /// Whether the next line continues a value.
    pub(super) fn is_open(&self) -> bool {
        self.brackets.open.last().is_some_and(|open| open.opener != SOURCE_FILE || open.next_key.is_some())
    }

    /// Whether statements of source code have held a grid.
    pub(super) fn is_in_source_code(&self) -> bool {
        self.brackets.open.first().is_some_and(|open| open.opener == SOURCE_FILE && open.has_grids())
    }

    /// Takes a line or a piece of one.
    pub(super) fn take(&mut self, line: u64, text: &str, ends_line: bool) -> Result<(), Fault> {
        self.tokens.push(text, ends_line);
        while let Some(scanned) = self.tokens.next().map_err(|cause| Fault { line, cause })? {
            self.brackets.take(line, scanned.token).map_err(|cause| Fault { line, cause })?;
        }
        Ok(())
    }

    pub(super) fn take_statement(&mut self, line: u64, statement: &Statement) -> Result<(), Fault> {
        if self.brackets.open.is_empty() {
            self.brackets.open.push(Bracket::new(line, SOURCE_FILE, Key::NONE, false));
        }
        // A variable such as `g` or `input` says nothing, and its value counts as if it stood alone.
        let mut key = self.brackets.key_named(statement.name);
        if key.role == Role::Unknown {
            key.role = Role::Unnamed;
        }
        self.brackets.statement_key = key;
        self.brackets.open[0].next_key = statement.value.is_empty().then_some(key);
        self.take(line, statement.value, true)
    }

    /// Ends a run of statements. It fails if a value is still open.
    pub(super) fn finish(&mut self) -> Result<(), Fault> {
        if let Some(open) = self.brackets.open.last().filter(|open| open.opener != SOURCE_FILE) {
            return Err(Fault::new(open.line, "a bracket opens here and is never closed"));
        }
        if let Some(mut file) = self.brackets.open.pop() {
            file.settle().map_err(|cause| Fault { line: file.line, cause })?;
            self.brackets.ready.extend(file.members.into_iter().map(Member::into_found));
        }
        Ok(())
    }

    /// Gives up waiting for the brackets to close, after an error.
    pub(super) fn abandon(&mut self) {
        self.brackets.release_waiting();
        self.brackets.open.clear();
    }

    /// The puzzles that are settled.
    pub(super) fn take_ready(&mut self) -> Vec<Found> {
        std::mem::take(&mut self.brackets.ready)
    }
}

struct Brackets {
    open: Vec<Bracket>,
    ready: Vec<Found>,
    /// The variable of the last statement of source code.
    statement_key: Key,
    /// Records repeat their keys, and judging a key takes longer than solving a puzzle.
    known_keys: HashMap<String, Key>,
}

impl Default for Brackets {
    fn default() -> Self {
        Self { open: Vec::new(), ready: Vec::new(), statement_key: Key::NONE, known_keys: HashMap::default() }
    }
}

impl Brackets {
    fn take(&mut self, line: u64, token: Token) -> Result<()> {
        match token {
            Token::LineEnd | Token::Constructor => {}
            Token::Open(opener) => {
                let (key, has_key) = self.take_key();
                self.open.push(Bracket::new(line, opener, key, has_key));
            }
            Token::Close(closer) => self.close(closer)?,
            Token::UnclosedText if self.is_between_statements() => {}
            Token::UnclosedText => return Err(Error::input("a quote opens here and is never closed")),
            Token::Word("new") => {}
            Token::Key(word) | Token::Text(word) if self.open.is_empty() => return Err(after_the_end(&word)),
            Token::Word(word) if self.open.is_empty() => return Err(after_the_end(word)),
            Token::Key(name) => {
                let key = self.key_named(&name);
                self.innermost().next_key = Some(key);
            }
            Token::Text(text) => self.take_scalar(line, &text, true),
            Token::Word(word) => self.take_scalar(line, word, false),
        }
        if self.open.last().is_some_and(|open| open.members.len() >= MAX_WAITING_GRIDS) {
            self.release_waiting();
        }
        Ok(())
    }

    fn innermost(&mut self) -> &mut Bracket {
        self.open.last_mut().expect("a token outside all brackets is an error before this")
    }

    fn is_between_statements(&self) -> bool {
        self.open.last().is_some_and(|open| open.opener == SOURCE_FILE)
    }

    fn key_named(&mut self, name: &str) -> Key {
        if let Some(&key) = self.known_keys.get(name) {
            return key;
        }
        let key = Key::of(name);
        if self.known_keys.len() < MAX_CACHED_KEYS && name.len() < 100 {
            self.known_keys.insert(name.to_owned(), key);
        }
        key
    }

    /// The key of the value that starts now, and whether it is the value's own. An item of an array
    /// has the key of the array.
    fn take_key(&mut self) -> (Key, bool) {
        let Some(parent) = self.open.last_mut() else { return (Key::NONE, false) };
        let own = parent.next_key.take().or((parent.opener == SOURCE_FILE).then_some(self.statement_key));
        let mut key = own.unwrap_or(parent.key);
        if parent.key.role.is_passed_over() {
            key.role = parent.key.role;
        }
        parent.items += 1;
        parent.has_keys |= own.is_some();
        (key, own.is_some())
    }

    fn take_scalar(&mut self, line: u64, word: &str, is_quoted: bool) {
        let (key, has_key) = self.take_key();
        let bracket = self.innermost();
        let is_passed_over = key.role.is_passed_over();
        let grid = if is_passed_over { None } else { grid_in_scalar(line, word, key, has_key, is_quoted) };
        // In `"killer": [grid, …]`, the key may be a difficulty, and states no rule.
        let is_listed_puzzle = !has_key && matches!(&grid, Some(Ok(game)) if !game.entry.cells.is_full());
        if has_key || (word.len() > 1 && !is_listed_puzzle) {
            bracket.add_sign(key.sign_of(word));
        }
        match grid {
            Some(Ok(game)) if has_key && game.entry.cells.is_mask() => {
                bracket.add_mask(key, &game.entry.cells)
            }
            Some(found) => bracket.add_grid(key, has_key, found),
            None if has_key || is_passed_over => {}
            None => match Cells::from_text(word) {
                Ok(row) if Shape::from_size(row.count()).is_some() && (is_quoted || row.count() == 9) => {
                    bracket.array.add_row(&row);
                }
                _ => bracket.array.add_cell(word),
            },
        }
    }

    fn close(&mut self, closer: char) -> Result<()> {
        let fits = |open: &mut Bracket| matches!((open.opener, closer), ('[', ']') | ('{', '}') | ('(', ')'));
        let Some(mut closed) = self.open.pop_if(fits) else {
            return Err(Error::input(format!("this is not JSON: `{closer}` closes nothing")));
        };
        closed.settle()?;
        if let Some(parent) = self.open.last_mut() {
            parent.take_inner(closed);
            return Ok(());
        }
        let line = closed.line;
        let mut file = Bracket::new(line, SOURCE_FILE, Key::NONE, false);
        file.take_inner(closed);
        if !file.has_grids() {
            let cause = file
                .sign
                .or(file.inner_sign)
                .filter(|sign| sign.is_certain)
                .map_or_else(no_puzzle, Sign::error);
            self.ready.push(Err(Fault { line, cause }));
        }
        self.ready.extend(file.members.into_iter().map(Member::into_found));
        Ok(())
    }

    /// Lets all waiting grids leave, with what the open brackets have said of them so far.
    fn release_waiting(&mut self) {
        let mut sign = None;
        let mut has_puzzles = false;
        let mut is_saved = false;
        for bracket in &mut self.open {
            sign = bracket.sign.map(|own| stronger(sign, own)).or(sign);
            is_saved |= matches!(bracket.key.role, Role::Saved | Role::Player);
            keep_puzzles(&mut bracket.members, None, bracket.opener == SOURCE_FILE);
            if has_puzzles {
                bracket
                    .members
                    .retain(|member| member.role < if is_saved { Role::Board } else { Role::Saved });
            }
            bracket.released.any = true;
            bracket.released.as_classic |= !sign.is_some_and(|sign| sign.is_certain);
            has_puzzles |= bracket.has_puzzles();
            for mut member in bracket.members.drain(..) {
                bracket.released.puzzles |= member.role < Role::Saved;
                if let Some(sign) = sign {
                    member.add_sign(sign);
                }
                self.ready.push(member.into_found());
            }
        }
    }
}

fn after_the_end(word: &str) -> Error {
    Error::input(format!("{} follows the end of the JSON", excerpt(word)))
}

fn no_puzzle() -> Error {
    Error::input(format!(
        "expected a JSON object with `puzzle`, or a grid as a string or an array of cells or rows; {FORMS}"
    ))
}

/// The grid in a string or a number. Under a name that says little, only what looks much like a
/// grid counts, because ids and times are runs of digits too.
fn grid_in_scalar(line: u64, word: &str, key: Key, has_key: bool, is_quoted: bool) -> Option<Found> {
    let expects_grid = key.is_plain_name || key.role == Role::Unnamed;
    let may_be_small_grid = expects_grid || !has_key || (key.role != Role::Unknown && is_quoted);
    if word.len() < if may_be_small_grid { 16 } else { 60 } {
        let is_damaged_puzzle = has_key && is_quoted && key.is_plain_name && key.role == Role::Puzzle;
        if !is_damaged_puzzle || word.contains(char::is_alphabetic) {
            return None;
        }
    }
    let read = if let Some(link) = word.contains('/').then(|| link::find(word)).flatten() {
        let cells = link::read(link).filter(|cells| cells.is_ok() || expects_grid || word.len() > 81)?;
        cells.map(|cells| SavedGame::new(line, cells))
    } else {
        let read = SavedGame::from_text(line, word);
        let marks = word.chars().filter(|&mark| value_of(mark).is_some()).count();
        let is_meant = read.is_ok()
            || (marks >= 72 && marks + 2 >= word.len())
            || (expects_grid && holds_a_run(word))
            || (has_key && is_quoted && key.is_plain_name && key.role == Role::Puzzle);
        if !is_meant {
            return None;
        }
        read
    };
    Some(read.map_err(|cause| Fault { line, cause }))
}
