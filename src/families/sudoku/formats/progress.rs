//! How far a player has come, as saved games and grids of pencil marks tell it.

use super::cells::{Cells, is_frame};
use super::{Entry, Fault, excerpt};
use crate::base::error::{Error, Result};
use crate::families::sudoku::logic::{Candidate, Position};
use crate::families::sudoku::{Backtracker, Cell, Digit, Grid, Outcome, Shape, Solver};

/// A bit for each candidate of a cell, the 1 lowest.
pub(super) type Notes = u16;
/// A cell without notes may still hold anything.
pub(super) const ANY: Notes = 0x1ff;

/// A puzzle with all that its file says of it.
#[derive(Debug, Clone)]
pub(crate) struct SavedGame {
    pub entry: Entry,
    progress: Option<Box<PlayerState>>,
}

#[derive(Debug, Clone)]
pub(super) struct PlayerState {
    /// The player's digits, 0 where there is none.
    pub entered: [u8; 81],
    pub notes: [Notes; 81],
    /// What could not be read of it. That matters only to one who asks for the position.
    pub damage: Option<Fault>,
    /// The file has only the player's board, and does not tell which of its digits are givens.
    pub lacks_givens: bool,
}

impl SavedGame {
    pub(super) fn new(line: u64, cells: Cells) -> Self {
        Self { entry: Entry { line, cells }, progress: None }
    }

    /// A whole grid in one text. HoDoKu puts a `+` before each digit of the player's.
    pub(super) fn from_text(line: u64, text: &str) -> Result<Self> {
        let board = Cells::from_text(text)?.into_grid()?;
        let mut givens = Cells::default();
        let mut placed = Vec::new();
        for (index, part) in text.split('+').enumerate().filter(|_| text.contains('+')) {
            let cells = Cells::from_text(part)?;
            let mut values = cells.values();
            if index > 0 {
                if !part.starts_with(|mark| ('1'..='9').contains(&mark)) {
                    return Ok(Self::new(line, board));
                }
                placed.push(givens.count());
                givens.push(0);
                values = &values[1..];
            }
            givens.extend(values);
        }
        // A `+` between all rows is part of a frame.
        let size = board.count().isqrt();
        if placed.is_empty() || placed.into_iter().eq((1..size).map(|row| row * size)) {
            return Ok(Self::new(line, board));
        }
        let mut game = Self::new(line, givens);
        game.enter(&board);
        Ok(game)
    }

    /// Notes the digits of a later board as the player's. A full or an empty board tells nothing.
    pub(super) fn enter(&mut self, board: &Cells) {
        if !board.is_full() && board.filled() > 0 && *board != self.entry.cells {
            self.progress().entered[..board.values().len()].copy_from_slice(board.values());
        }
    }

    /// A grid of pencil marks, in which a single candidate stands for a digit.
    pub(super) fn of_notes(line: u64, notes: &[Notes]) -> Self {
        let mut game = Self::new(line, singles(notes));
        game.progress().notes[..notes.len()].copy_from_slice(notes);
        game
    }

    pub(super) fn progress(&mut self) -> &mut PlayerState {
        self.progress.get_or_insert_with(|| {
            Box::new(PlayerState { entered: [0; 81], notes: [ANY; 81], damage: None, lacks_givens: false })
        })
    }

    /// Takes a later state of this very puzzle as its progress, and hands back any other grid.
    pub(super) fn absorb(&mut self, later: Self) -> Option<Self> {
        let (givens, digits) = (self.entry.digits(), later.entry.digits());
        if !later.entry.cells.keeps_digits_of(&self.entry.cells)
            || (givens == digits && later.progress.is_none())
        {
            return Some(later);
        }
        self.progress().entered[..digits.len()].copy_from_slice(digits);
        self.progress().notes = later.progress.map_or([ANY; 81], |progress| progress.notes);
        None
    }

    /// The givens with the player's digits, and the candidates that the notes leave out. `name`
    /// stands in messages.
    pub(crate) fn position(&self, name: &str) -> Result<(Grid, Vec<Candidate>)> {
        let Some(progress) = &self.progress else {
            return Ok((self.entry.grid().map_err(Error::input)?, Vec::new()));
        };
        if let Some(damage) = &progress.damage {
            return Err(damage.clone().in_file(name));
        }
        let filled = |(&given, &entered): (&u8, &u8)| if given == 0 { entered } else { given };
        let digits: Vec<u8> = self.entry.digits().iter().zip(&progress.entered).map(filled).collect();
        let grid = Grid::from_digits(&digits).map_err(Error::input)?;
        let shape = grid.shape();
        let left_out = |(cell, notes): (Cell, Notes)| {
            let digits = shape.digits().filter(move |digit| notes >> digit.index() & 1 == 0);
            digits.map(move |digit| Candidate { cell, digit })
        };
        let open = shape.cells().zip(progress.notes).filter(|&(cell, _)| grid.get(cell).is_none());
        Ok((grid, open.flat_map(left_out).collect()))
    }

    /// The puzzle alone. It fails if the file does not tell the givens, or if the puzzle is unique
    /// only by its notes and would be misread without them.
    pub(super) fn into_entry(self) -> Result<Entry, Fault> {
        if self.progress.as_ref().is_some_and(|progress| progress.lacks_givens) {
            let cause = "this is a player's board, and the file has no grid of its givens, such as \
                         `initialBoard`; only `sudoku hint` reads it";
            return Err(Fault::new(self.entry.line, cause));
        }
        let Some((progress, Ok(grid))) = self.progress.map(|progress| (progress, self.entry.grid())) else {
            return Ok(self.entry);
        };
        let position = Position::from(&grid);
        let is_narrowed = |(cell, notes): (Cell, Notes)| {
            position.candidates(cell).any(|digit| notes >> digit.index() & 1 == 0)
        };
        if grid.shape().cells().zip(progress.notes).any(is_narrowed)
            && Backtracker::default().solve(&grid) == Outcome::Multiple
        {
            let cause = "the digits alone allow several solutions, and pencil marks count only for hints";
            return Err(Fault::new(self.entry.line, cause));
        }
        Ok(self.entry)
    }
}

impl PlayerState {
    fn strike(&mut self, cell: usize, digit: Digit) {
        self.notes[cell] &= !(1 << digit.index());
    }

    pub(super) fn make(&mut self, Move { cell, digit, enters }: Move) {
        match (enters, Digit::new(digit)) {
            (true, _) => self.entered[cell] = digit,
            (false, Some(digit)) => self.strike(cell, digit),
            (false, None) => {}
        }
    }
}

/// The digits of the cells with one candidate.
pub(super) fn singles(notes: &[Notes]) -> Cells {
    let mut cells = Cells::default();
    for notes in notes {
        cells.push(if notes.is_power_of_two() { notes.trailing_zeros() as u8 + 1 } else { 0 });
    }
    cells
}

/// The candidates in a word such as `148`, which names each once.
pub(super) fn notes_of(word: &str) -> Option<Notes> {
    word.bytes().try_fold(0, |notes, mark| {
        let bit = 1 << Digit::new(mark.checked_sub(b'0')?)?.index();
        (notes & bit == 0).then_some(notes | bit)
    })
}

/// A row or a grid with a word of candidates for each cell. Forums and SudoCue put signs around some.
pub(super) fn in_words(line: &str) -> Option<Vec<Notes>> {
    let words = line.split(is_frame).map(|word| word.trim_matches(|mark| "<>()*#^u".contains(mark)));
    let words = words.filter(|word| !word.is_empty());
    let notes: Vec<Notes> = words.clone().map(notes_of).collect::<Option<_>>()?;
    let shape = Shape::from_size(notes.len()).or(Shape::from_cell_count(notes.len()))?;
    // A solution that is written as nine words in one line would look like nine cells with every
    // candidate. Candidates are sorted, though, and the rows of a solution are not.
    let are_rows = words.clone().all(|word| word.len() == shape.size())
        && !words.clone().all(|word| word.as_bytes().is_sorted());
    let has_marks = notes.iter().any(|notes| !notes.is_power_of_two()) || line.contains(['<', '(', 'u']);
    (has_marks && !are_rows && notes.iter().all(|notes| notes >> shape.size() == 0)).then_some(notes)
}

/// Cells of a 9×9 grid with nine places each, which hold their own digit or nothing.
pub(super) fn in_places(values: &[u8]) -> Option<Vec<Notes>> {
    let cell = |places: &[u8]| {
        let notes = (0..).zip(places).try_fold(0, |notes, (index, &value)| {
            (value == 0 || value == index + 1).then(|| notes | Notes::from(value != 0) << index)
        });
        notes.filter(|&notes| notes != 0)
    };
    // This runs on every plain puzzle. Nearly all fail in their first row, before `collect` allocates.
    cell(values.get(..9)?)?;
    values.chunks(9).map(cell).collect()
}

/// A line of HoDoKu's library: `:technique:digits:cells:struck candidates:…`.
pub(super) fn from_hodoku(number: u64, line: &str) -> Option<Result<SavedGame>> {
    let mut fields = line.strip_prefix(':')?.split(':');
    let technique = fields.next()?.split('-').next()?;
    let cells = fields.nth(1)?;
    let struck = fields.next().unwrap_or_default();
    let read = || {
        let mut game =
            SavedGame::from_text(number, cells).map_err(|cause| cause.context("field 3 of a HoDoKu line"))?;
        for word in struck.split_whitespace() {
            let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = word.as_bytes() else {
                let found = excerpt(word);
                return Err(Error::input(format!(
                    "field 4 of a HoDoKu line: {found} is no digit, row and column"
                )));
            };
            let [digit, row, column] = [digit, row, column].map(|mark| usize::from(mark - b'1'));
            game.progress().strike(9 * row + column, Digit::from_index(digit));
        }
        Ok(game)
    };
    (matches!(technique.len(), 4 | 5) && technique.bytes().all(|byte| byte.is_ascii_digit())).then(read)
}

/// A move under the grid of a saved Simple Sudoku game.
#[derive(Debug, Clone, Copy)]
pub(super) struct Move {
    cell: usize,
    digit: u8,
    enters: bool,
}

impl Move {
    /// `I144` enters a 4 into cell 14, counted from 0, and `E07001` strikes the 1 of cell 7.
    pub(super) fn read(line: &str) -> Option<Self> {
        let [kind @ (b'I' | b'E'), tens, ones, rest @ .., digit] = line.as_bytes() else { return None };
        let is_number = rest.len() <= 2 && line.bytes().skip(1).all(|byte| byte.is_ascii_digit());
        let cell = is_number.then(|| usize::from(10 * (tens - b'0') + (ones - b'0')))?;
        (cell < 81).then(|| Self { cell, digit: digit - b'0', enters: *kind == b'I' })
    }
}

/// A section of an `.sdk` file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Section {
    #[default]
    Puzzles,
    /// The givens and the player's digits.
    State,
    /// A row per line, with commas between the cells.
    PencilMarks,
    Other,
}

impl Section {
    pub(super) fn named(name: &str) -> Self {
        match name.to_ascii_lowercase().as_str() {
            "state" => Self::State,
            "pencilmarks" => Self::PencilMarks,
            "properties" | "solution" | "colours" | "colors" => Self::Other,
            _ => Self::Puzzles,
        }
    }

    /// Reads a line into the cells from `start` on, and returns where the next line starts.
    pub(super) fn read(self, line: &str, start: usize, game: &mut SavedGame) -> Result<usize> {
        let count = game.entry.digits().len();
        let too_many = || Error::input(format!("this section has more than the puzzle's {count} cells"));
        match self {
            Self::State => {
                let cells = Cells::from_text(line)?;
                let entered = game.progress().entered[..count].get_mut(start..start + cells.count());
                entered.ok_or_else(too_many)?.copy_from_slice(cells.values());
                Ok(start + cells.count())
            }
            Self::PencilMarks => {
                let size = count.isqrt();
                let notes =
                    game.progress().notes[..count].get_mut(start..start + size).ok_or_else(too_many)?;
                for (notes, word) in notes.iter_mut().zip(line.split(',').map(str::trim)) {
                    let read = notes_of(word).map(|notes| if notes == 0 { ANY } else { notes });
                    *notes =
                        read.ok_or_else(|| Error::input(format!("{} are no candidates", excerpt(word))))?;
                }
                Ok(start + size)
            }
            Self::Puzzles | Self::Other => Ok(start),
        }
    }
}
