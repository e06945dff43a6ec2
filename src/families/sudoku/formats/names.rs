//! What a name says about the grid that it stands for. The name may be a JSON key, a variable, a
//! column's header or a title.

/// The plainest names of a puzzle, from the best on.
const PLAIN_NAMES: [&str; 9] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "grid", "board", "rätsel"];

// Each list has a word before its own prefixes, because the first word that fits is taken.
const GIVENS_WORDS: [&str; 24] = [
    "initial",
    "init",
    "original",
    "origin",
    "orig",
    "starting",
    "starter",
    "start",
    "given",
    "clue",
    "fixed",
    "locked",
    "readonly",
    "prefilled",
    "preset",
    "base",
    "unsolved",
    "problem",
    "mission",
    "anfang",
    "vorgaben",
    "vorgabe",
    "ausgang",
    "aufgabe",
];
const PUZZLE_WORDS: [&str; 6] = ["puzzle", "quizzes", "quiz", "question", "sudoku", "rätsel"];
const BOARD_WORDS: [&str; 9] =
    ["board", "grid", "cell", "value", "matrix", "digit", "number", "spielfeld", "feld"];
const NEUTRAL_WORDS: [&str; 10] =
    ["state", "string", "str", "data", "array", "mask", "game", "is", "my", "s"];

// These count wherever they stand in a name.
const SOLUTION_WORDS: [&str; 5] = ["solution", "solved", "answer", "lösung", "loesung"];
const IGNORED_WORDS: [&str; 9] =
    ["reached", "steps", "candidates", "notes", "pencil", "region", "areas", "cage", "hash"];
const PLAYER_WORDS: [&str; 13] = [
    "current", "user", "player", "progress", "entered", "entries", "guess", "working", "editable", "history",
    "undo", "redo", "aktuell",
];
const SAVE_WORDS: [&str; 4] = ["save", "state", "snapshot", "spielstand"];

/// What a grid is, going by its name. The order is from the best source of a puzzle to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// The board before the player's first move, as in `initialBoard` or `givens`.
    Givens,
    /// As in `puzzle` or `quiz`.
    Puzzle,
    /// As in `board` or `grid`, which may be a puzzle or a game in progress.
    Board,
    /// The grid has no name.
    Unnamed,
    /// The name says nothing.
    Unknown,
    /// As in `savedGames`: probably a game in progress, but a puzzle if the file has no other.
    Saved,
    /// The player's digits, as in `currentBoard` or `history`. It is never a puzzle.
    Player,
    Solution,
    /// No grid of digits, as in `notes` or `regions`.
    Ignored,
}

impl Role {
    pub(super) fn of(name: &str) -> Self {
        let letters: String =
            name.chars().filter(|mark| mark.is_alphabetic()).flat_map(char::to_lowercase).collect();
        let has_any = |words: &[&str]| words.iter().any(|word| letters.contains(word));
        if let Some(role) = Self::of_known_words(&letters) {
            role
        } else if has_any(&SOLUTION_WORDS) && !letters.contains("unsolved") {
            Self::Solution
        } else if has_any(&IGNORED_WORDS) {
            Self::Ignored
        } else if has_any(&PUZZLE_WORDS) {
            // `currentPuzzle` and `userPuzzles` may well be untouched puzzles.
            Self::Unknown
        } else if has_any(&PLAYER_WORDS) {
            Self::Player
        } else if has_any(&SAVE_WORDS) {
            Self::Saved
        } else {
            Self::Unknown
        }
    }

    /// The role of a name that consists of known words alone. `initialboardstate` is `initial`,
    /// `board` and `state`, and so names the givens. `starttime` has an unknown word, and names nothing.
    fn of_known_words(mut letters: &str) -> Option<Self> {
        let lists: [(&[&str], Self); 4] = [
            (&GIVENS_WORDS, Self::Givens),
            (&PUZZLE_WORDS, Self::Puzzle),
            (&BOARD_WORDS, Self::Board),
            (&NEUTRAL_WORDS, Self::Unknown),
        ];
        let mut best = Self::Unknown;
        while !letters.is_empty() {
            let (rest, role) = lists.iter().find_map(|&(words, role)| {
                words.iter().find_map(|word| letters.strip_prefix(word)).map(|rest| (rest, role))
            })?;
            letters = rest;
            best = best.min(role);
        }
        (best != Self::Unknown).then_some(best)
    }

    /// Whether a grid under this name cannot be a puzzle or a player's position.
    pub(super) fn is_passed_over(self) -> bool {
        self >= Self::Solution
    }
}

/// The position of `name` among the plainest names of a puzzle.
pub(super) fn plain_rank(name: &str) -> Option<usize> {
    let name = name.to_lowercase();
    PLAIN_NAMES.iter().position(|&known| name == known)
}
