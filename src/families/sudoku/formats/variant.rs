//! Notices that a puzzle has more rules than classic Sudoku, so that it gets no false verdict.

use super::cells::is_frame;
use super::progress::SavedGame;
use super::{Fault, Found};
use crate::base::error::Error;
use crate::families::sudoku::{Backtracker, Outcome, Solver};

const KILLER: &str = "killer Sudoku";
const X: &str = "X-Sudoku with diagonals";
const JIGSAW: &str = "jigsaw Sudoku";
pub(super) const OWN_REGIONS: &str = "Sudoku with regions of its own";
pub(super) const ANY: &str = "Sudoku variant";

const WHAT_IS_READ: &str =
    "`import --family variants` reads f-puzzles JSON, SudokuPad links, game ids of Solo and packgen's levels";

/// Each stem counts anywhere in a word, as in `killersudoku`.
const STEMS: [(&str, &str); 24] = [
    ("killer", KILLER),
    ("sumdoku", KILLER),
    ("diagonal", X),
    ("xsudoku", X),
    ("jigsaw", JIGSAW),
    ("irregular", JIGSAW),
    ("nonomino", JIGSAW),
    ("squiggl", JIGSAW),
    ("windoku", "Windoku"),
    ("hypersudoku", "Windoku"),
    ("thermo", "thermometer Sudoku"),
    ("kropki", "Kropki Sudoku"),
    ("sandwich", "sandwich Sudoku"),
    ("samurai", "Samurai Sudoku"),
    ("knight", "anti-knight Sudoku"),
    ("antiking", "anti-king Sudoku"),
    ("consecutive", "Sudoku with a rule on consecutive digits"),
    ("disjoint", "Sudoku with disjoint groups"),
    ("renban", "Renban Sudoku"),
    ("whisper", "whispers Sudoku"),
    ("palindrome", "palindrome Sudoku"),
    ("str8ts", "Str8ts"),
    ("kenken", "KenKen"),
    ("futoshiki", "Futoshiki"),
];
/// These count only as a whole word or as two words in a row, with or without a plural `s`.
const WORDS: [(&str, &str); 19] = [
    ("cage", KILLER),
    ("sudokux", X),
    ("xsudoku", X),
    ("isx", X),
    ("typex", X),
    ("modex", X),
    ("variantx", X),
    ("hyper", "Windoku"),
    ("arrow", "arrow Sudoku"),
    ("antiking", "anti-king Sudoku"),
    ("extraregion", OWN_REGIONS),
    ("coloursudoku", OWN_REGIONS),
    ("colorsudoku", OWN_REGIONS),
    ("asterisk", OWN_REGIONS),
    ("centerdot", OWN_REGIONS),
    ("evenodd", "odd-even Sudoku"),
    ("oddeven", "odd-even Sudoku"),
    ("greaterthan", "greater-than Sudoku"),
    ("xv", "XV Sudoku"),
];

/// A sign that a puzzle is a variant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Sign {
    /// Such as `killer Sudoku`.
    pub name: &'static str,
    /// The file states the rule, as `"cages": […]` does. A word in a title is not certain, since
    /// `Killer` may as well be a difficulty.
    pub is_certain: bool,
}

impl Sign {
    pub(super) fn certain(name: &'static str) -> Self {
        Self { name, is_certain: true }
    }

    pub(super) fn doubtful(name: &'static str) -> Self {
        Self { name, is_certain: false }
    }

    /// The sign in a title, a comment, or the text beside a puzzle.
    pub(super) fn in_text(text: &str) -> Option<Self> {
        let has_region_map = text.len() > 2 * 81
            && text.as_bytes().split(|byte| !byte.is_ascii_alphanumeric()).any(is_region_map);
        let has_word = text.as_bytes().split(|byte| !byte.is_ascii_alphabetic()).any(|word| word.len() >= 4);
        if has_region_map {
            Some(Self::doubtful(JIGSAW))
        } else if has_word {
            named_in(text).map(Self::doubtful)
        } else {
            None
        }
    }

    /// Turns a puzzle into a fault. A doubtful sign lets a sound classic puzzle pass.
    pub(super) fn apply(self, found: Found) -> Found {
        let line = match &found {
            Ok(game) if self.is_certain || !is_sound_classic(game) => game.entry.line,
            Err(fault) if self.is_certain => fault.line,
            _ => return found,
        };
        Err(Fault { line, cause: self.error() })
    }

    pub(super) fn error(self) -> Error {
        let evidence = if self.is_certain {
            "the puzzle is marked as a variant"
        } else {
            "the puzzle has no single solution by classic rules, and seems to be a variant"
        };
        Error::input(format!(
            "{evidence} ({}), but only classic Sudoku is read here; {WHAT_IS_READ}",
            self.name
        ))
    }
}

fn is_sound_classic(game: &SavedGame) -> bool {
    game.entry.grid().is_ok_and(|grid| matches!(Backtracker::default().solve(&grid), Outcome::Solved(_)))
}

/// The variant that a key, a title or a link names.
pub(super) fn named_in(text: &str) -> Option<&'static str> {
    let words = words_of(text);
    // `diagonal symmetry` tells where the givens lie, and is no rule.
    let is_about_symmetry = words.iter().any(|word| word.starts_with("symmetr"));
    let by_stem = |word: &String| {
        let found =
            STEMS.iter().find(|(stem, name)| word.contains(stem) && !(is_about_symmetry && *name == X));
        found.map(|&(_, name)| name)
    };
    let by_word = |word: &str| {
        let singular = word.strip_suffix('s').unwrap_or(word);
        WORDS.iter().find(|(known, _)| singular == *known).map(|&(_, name)| name)
    };
    let single = words.iter().find_map(|word| by_stem(word).or_else(|| by_word(word)));
    single.or_else(|| words.windows(2).find_map(|pair| by_word(&pair.concat())))
}

/// The words in lower case. A capital after a small letter starts a word, as in `killerCages`.
fn words_of(text: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut previous = ' ';
    for mark in text.chars() {
        let is_letter = mark.is_alphabetic() || (mark == '8' && previous == 'r');
        if !is_letter || (mark.is_uppercase() && previous.is_lowercase()) {
            words.push(String::new());
        }
        if is_letter && let Some(word) = words.last_mut() {
            word.extend(mark.to_lowercase());
        }
        previous = mark;
    }
    // Anything longer is a puzzle with letters for its cells, or packed data.
    words.retain(|word| (1..40).contains(&word.len()));
    words
}

/// Whether 81 characters name nine regions of nine cells. The first cell shares its region with a
/// neighbour, which tells such a map from a solution.
fn is_region_map(word: &[u8]) -> bool {
    let has_nine = |region: &u8| word.iter().filter(|&other| other == region).count() == 9;
    word.len() == 81 && (word[0] == word[1] || word[0] == word[9]) && word.iter().all(has_nine)
}

/// Why a line is not read, if it is in a known form for variants.
pub(super) fn unread_form(line: &str) -> Option<Error> {
    let is_solo_id = line.split_once(':').is_some_and(|(kind, cells)| {
        kind.len() <= 12
            && kind.starts_with(|mark: char| mark.is_ascii_digit())
            && kind.contains(['x', 'j', 'k'])
            && cells.starts_with(|mark: char| mark.is_ascii_alphanumeric())
            && cells.contains(|mark: char| ('a'..='n').contains(&mark) || mark == 'z')
    });
    let first_word = line.split_whitespace().next().unwrap_or_default();
    let cells = first_word.chars().filter(|&mark| !is_frame(mark));
    let is_large = matches!(cells.clone().count(), 144 | 256 | 625)
        && cells.clone().all(|mark| mark.is_ascii_alphanumeric() || ".-_*".contains(mark));
    let cause = if is_solo_id || line.starts_with("SAVEFILE:") {
        "this is a game id or a saved game of Solo, which `import --family variants` reads".to_owned()
    } else if is_large {
        let size = cells.count().isqrt();
        format!("this is a {size}×{size} grid, and only 4×4, 6×6 and 9×9 are read from text")
    } else {
        return None;
    };
    Some(Error::input(cause))
}
