//! What a printed sheet says about a level, and how much it helps.

use super::clues::Form;
use super::grade::Grade;
use super::level::CommonLevel;
use crate::base::language::{Language, key, say};
use crate::puzzle::Task;
use crate::puzzle::drawing::{DrawOptions, Support};
use crate::puzzle::play::ConstraintKind;

/// Easy support fills one cell for every so many empty cells, rounded up.
const EMPTY_CELLS_PER_HELP: usize = 8;

/// What the heading of a sheet says.
#[derive(Debug, Clone, Default)]
pub(crate) struct Heading {
    pub constraints: Vec<ConstraintKind>,
    pub killer: bool,
    pub jigsaw: bool,
    pub diagonals: bool,
    /// The size, if it is to be named.
    pub size: Option<usize>,
    /// The grade, if it is to be named.
    pub grade: Option<Grade>,
}

impl Heading {
    /// For example `Killer X-Sudoku 6×6 – easy`.
    pub(crate) fn text(self, language: Language) -> String {
        let mut name = language.text(key!("sudoku.heading.plain")).to_owned();
        if self.diagonals {
            name = say!(language, "sudoku.heading.diagonals", name);
        }
        let mut wrappers = Vec::from_iter(self.constraints.iter().rev().map(|kind| match kind {
            ConstraintKind::WhiteDot | ConstraintKind::BlackDot => key!("sudoku.heading.kropki"),
            ConstraintKind::Thermo => key!("sudoku.heading.thermo"),
            ConstraintKind::Arrow => key!("sudoku.heading.arrow"),
            ConstraintKind::Whisper => key!("sudoku.heading.whispers"),
            ConstraintKind::Renban => key!("sudoku.heading.renban"),
            ConstraintKind::AntiKnight => key!("sudoku.heading.anti_knight"),
        }));
        wrappers.dedup();
        for wrapper in wrappers {
            name = say!(language, wrapper, name);
        }
        if self.jigsaw {
            name = say!(language, "sudoku.heading.jigsaw", name);
        }
        if self.killer {
            name = say!(language, "sudoku.heading.killer", name);
        }
        if let Some(size) = self.size {
            name = say!(language, "sudoku.heading.size", name, size);
        }
        if let Some(grade) = self.grade {
            name = say!(language, "sudoku.heading.grade", name, grade = grade.word(language));
        }
        name
    }
}

pub(crate) fn task(level: &CommonLevel, options: DrawOptions) -> Task {
    Task {
        instruction: rules(level, options.language).join(" "),
        logic_note: None,
        unsupported: unsupported(level, options.support),
    }
}

pub(super) fn rules(level: &CommonLevel, language: Language) -> Vec<String> {
    let area = if level.has_pieces { key!("sudoku.task.pieces") } else { key!("sudoku.task.boxes") };
    let mut houses = vec![key!("sudoku.task.rows"), key!("sudoku.task.columns"), area];
    if level.has_diagonals {
        houses.push(key!("sudoku.task.diagonals"));
    }
    let houses = language.all_of(houses.into_iter().map(|house| language.text(house)));
    let mut rules = vec![say!(language, "sudoku.task.fill", size = level.size, houses)];
    for clue in level.clues() {
        let rule = clue.name.fill(clue.rule().words().rule, language);
        if !rules.contains(&rule) {
            rules.push(rule);
        }
    }
    if level.clues().any(|clue| clue.rule().form() == Form::Dot) {
        rules.push(say!(language, "sudoku.task.missing_dots"));
    }
    rules
}

/// Why a sheet with this support looks like a normal one, if it does.
fn unsupported(level: &CommonLevel, support: Support) -> Option<&'static str> {
    match support {
        Support::Easy if level.empty_cells() < 2 => Some("only one cell is empty"),
        Support::Hard => Some("a Sudoku has no pool of tiles to leave out"),
        Support::Easy | Support::Normal => None,
    }
}

/// How many empty cells a sheet with this support fills in.
pub(super) fn cells_to_fill(level: &CommonLevel, support: Support) -> usize {
    if support == Support::Easy && unsupported(level, support).is_none() {
        level.empty_cells().div_ceil(EMPTY_CELLS_PER_HELP)
    } else {
        0
    }
}
