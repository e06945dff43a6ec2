//! What the pages show of a level.

use super::layout::Setup;
use super::paper::POINT;
use super::warning::Warning;
use crate::base::error::{Error, Result};
use crate::base::language::Language;
use crate::pack::level::{Caption, Level};
use crate::pack::profile::Profile;
use crate::puzzle::Aids;
use crate::puzzle::drawing::{DrawOptions, Drawing, Shape, Support};

const SMALLEST_CELL_TO_WRITE_IN: f32 = 8.0;
const ROOM_PER_DIGIT: f32 = 2.5;

#[derive(Debug, Clone)]
pub(super) struct Puzzle {
    /// The number that is printed, which need not be the level's own.
    pub number: u64,
    pub level: Level,
    pub id: String,
    /// Such as `2027-01-04`.
    pub date: Option<String>,
    /// Its day, from 1, among class sets that rise.
    pub day: Option<usize>,
    pub heading: String,
    pub grade: Option<String>,
    /// One for each kind of support that was asked for, in that order.
    pub exercises: Vec<Exercise>,
    /// Empty if there is no answer key.
    pub answer: Drawing,
}

/// A level as it is to be solved with one kind of support.
#[derive(Debug, Clone)]
pub(super) struct Exercise {
    pub instruction: String,
    /// The sentence for a puzzle that takes logic. The user's own instruction replaces it.
    pub logic_note: Option<String>,
    pub drawing: Drawing,
    pub aids: Aids,
    /// Why it has normal support in place of the one asked for.
    pub unsupported: Option<&'static str>,
}

impl Puzzle {
    pub(super) fn new(level: &Level, setup: &Setup) -> Result<Self> {
        let language = setup.layout.language;
        let caption = caption(level, language, Support::Normal)?;
        let mut exercises = Vec::new();
        for &support in setup.supports {
            exercises.push(Exercise::new(level, support, setup)?);
        }
        let answer = if setup.layout.answer_key {
            level.draw(DrawOptions {
                solution: true,
                is_answer_key: true,
                language,
                ..DrawOptions::default()
            })?
        } else {
            Drawing::default()
        };
        Ok(Self {
            number: level.number(),
            level: level.clone(),
            id: level.id(),
            date: level.date().map(str::to_owned),
            day: None,
            heading: setup.words.reword(&caption.heading),
            grade: caption.grade.map(|grade| setup.words.reword(grade)),
            exercises,
            answer,
        })
    }
}

fn caption(level: &Level, language: Language, support: Support) -> Result<Caption> {
    level.caption(language, support)?.ok_or_else(|| not_for_paper(level.profile()))
}

impl Exercise {
    fn new(level: &Level, support: Support, setup: &Setup) -> Result<Self> {
        let options = DrawOptions { support, language: setup.layout.language, ..DrawOptions::default() };
        let Caption { instruction, logic_note, unsupported, .. } = caption(level, options.language, support)?;
        // This is done even under the user's own instruction, so that a replacement of it counts as found.
        let instruction = setup.words.reword(&instruction);
        let instruction = setup.layout.instruction.clone().unwrap_or(instruction);
        let logic_note = logic_note.map(|note| setup.words.reword(note));
        let logic_note = logic_note.filter(|_| setup.layout.instruction.is_none());
        let aids = level.named(level.parsed())?.aids(options);
        Ok(Self { instruction, logic_note, drawing: level.draw(options)?, aids, unsupported })
    }
}

pub(super) fn not_for_paper(profile: &Profile) -> Error {
    let family = profile.family();
    Error::input(format!("{family} levels cannot be played on paper, but they can be exported as pictures"))
}

/// Puts items with equal keys into one group. The groups are in the order of their first items.
pub(super) fn group_by<T, K: PartialEq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for item in items {
        let key = key(&item);
        match groups.iter_mut().rfind(|(own, _)| *own == key) {
            Some((_, group)) => group.push(item),
            None => groups.push((key, vec![item])),
        }
    }
    groups.into_iter().map(|(_, group)| group).collect()
}

/// Keeps track of cells that are too small to write in.
#[derive(Debug, Default)]
pub(super) struct SmallCells {
    smallest: Option<f32>,
}

impl SmallCells {
    /// Takes note of a drawing that is printed with cells of the width `cell`.
    pub(super) fn note(&mut self, drawing: &Drawing, cell: f32) {
        // The square of a long number is wider than a cell.
        let lacks_room = |shape: &Shape| {
            let Shape::Text { text, max_width, .. } = shape else { return false };
            let digits = text.chars().filter(char::is_ascii_digit).count();
            cell * max_width.max(1.0) < ROOM_PER_DIGIT * digits as f32
        };
        if cell < SMALLEST_CELL_TO_WRITE_IN || drawing.shapes.iter().any(lacks_room) {
            self.smallest = Some(self.smallest.map_or(cell, |smallest| smallest.min(cell)));
        }
    }
}

/// Keeps track of the smallest type in puzzles, and in answers.
#[derive(Debug)]
pub(super) struct SmallType([f32; 2]);

impl Default for SmallType {
    fn default() -> Self {
        Self([f32::INFINITY; 2])
    }
}

impl SmallType {
    /// Takes note of a drawing that is printed with cells of the width `cell`.
    pub(super) fn note(&mut self, drawing: &Drawing, cell: f32, is_answer: bool, setup: &Setup) {
        let smallest = &mut self.0[usize::from(is_answer)];
        *smallest = smallest.min(cell * setup.fonts.smallest_type(drawing));
    }

    pub(super) fn warnings(&self, setup: &Setup) -> impl Iterator<Item = Warning> {
        let least = setup.layout.least_type();
        let too_small = self.0.into_iter().zip([false, true]).filter(move |&(size, _)| size < least);
        too_small.map(move |(size, is_answer)| Warning::SmallType {
            points: size / POINT,
            least_points: least / POINT,
            is_answer,
        })
    }
}

/// The warnings that apply to both sheets and books.
pub(super) fn warnings(puzzles: &[&Puzzle], small_cells: &SmallCells, setup: &Setup) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for (at, &support) in setup.supports.iter().enumerate() {
        for group in group_by(puzzles, |puzzle| puzzle.exercises[at].unsupported) {
            if let Some(reason) = group[0].exercises[at].unsupported {
                let numbers = group.iter().map(|puzzle| puzzle.number).collect();
                warnings.push(Warning::Unsupported { support, reason, numbers });
            }
        }
    }
    if let Some(millimetres) = small_cells.smallest {
        warnings.push(Warning::SmallCells { millimetres });
    }
    warnings.extend(setup.words.unused());
    warnings
}
