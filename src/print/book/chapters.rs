//! Divides the levels of a book into chapters.

use crate::base::error::{Error, Result};
use crate::print::content::Content;
use crate::print::layout::Setup;
use crate::print::puzzle::{Puzzle, group_by};
use crate::print::words::{PUZZLE_BOOK, PUZZLES};

/// What makes a chapter of a [`Book`](super::Book).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Chapters {
    /// Each part of the pack, and each of the profiles that take turns in it.
    Parts,
    /// Each month of a pack with dates.
    Months,
    /// One chapter, in the order of the levels.
    One,
}

pub(super) struct Chapter {
    pub title: String,
    pub puzzles: Vec<Puzzle>,
}

impl Chapter {
    /// Whether its puzzles have different headings, so that each must say what it is.
    pub(super) fn is_mixed(&self) -> bool {
        self.puzzles.iter().any(|puzzle| puzzle.heading != self.puzzles[0].heading)
    }

    /// Each different instruction once. If there are several, and the puzzles have different headings, each
    /// instruction comes with the name of the puzzles that it is for.
    pub(super) fn rules(&self) -> Vec<(Option<String>, &str)> {
        let groups = group_by(&self.puzzles, |&puzzle| &puzzle.exercises[0].instruction);
        let needs_names = groups.len() > 1 && self.is_mixed();
        let mut rules = Vec::new();
        for group in groups {
            let name = needs_names
                .then(|| shared_name(group.iter().copied()).unwrap_or_else(|| all_headings(&group)));
            rules.push((name, group[0].exercises[0].instruction.as_str()));
        }
        rules
    }
}

/// The chapters, with their puzzles numbered from 1. Without `by`, levels with dates are divided by months.
pub(super) fn divide(content: &Content, by: Option<Chapters>, setup: &Setup) -> Result<Vec<Chapter>> {
    let puzzles = content.levels.iter().map(|level| Puzzle::new(level, setup)).collect::<Result<Vec<_>>>()?;
    let is_dated = puzzles.iter().all(|puzzle| puzzle.date.is_some());
    let month = |puzzle: &Puzzle| setup.words.month(puzzle.date.as_deref()?);
    let by = by.unwrap_or(if is_dated { Chapters::Months } else { Chapters::Parts });
    let groups = match by {
        Chapters::Parts => {
            group_by(puzzles, |puzzle| (content.part_of(puzzle.number), puzzle.heading.clone()))
        }
        Chapters::Months if is_dated => group_by(puzzles, month),
        Chapters::Months => {
            return Err(Error::input("the levels have no dates, so months cannot be chapters"));
        }
        Chapters::One => vec![puzzles],
    };
    let mut chapters = Vec::new();
    let mut number = 0;
    for mut puzzles in groups {
        for puzzle in &mut puzzles {
            number += 1;
            puzzle.number = number;
        }
        let title = if by == Chapters::Months { month(&puzzles[0]) } else { shared_name(&puzzles) };
        chapters.push(Chapter { title: title.unwrap_or_else(|| setup.words.get(PUZZLES)), puzzles });
    }
    Ok(chapters)
}

pub(super) fn default_title(chapters: &[Chapter], setup: &Setup) -> String {
    shared_name(chapters.iter().flat_map(|chapter| &chapter.puzzles))
        .unwrap_or_else(|| setup.words.get(PUZZLE_BOOK))
}

/// Each different heading once, with commas between them.
fn all_headings(puzzles: &[&Puzzle]) -> String {
    let groups = group_by(puzzles, |&puzzle| &puzzle.heading);
    Vec::from_iter(groups.iter().map(|group| group[0].heading.as_str())).join(", ")
}

/// The heading that all have, or else the start that all have: "Sudoku" of "Sudoku – easy" and "Sudoku – hard".
fn shared_name<'a>(puzzles: impl IntoIterator<Item = &'a Puzzle>) -> Option<String> {
    let headings = Vec::from_iter(puzzles.into_iter().map(|puzzle| puzzle.heading.as_str()));
    let shared = |part: fn(&str) -> &str| {
        let first = part(headings.first()?);
        headings.iter().all(|heading| part(heading) == first).then(|| first.to_owned())
    };
    shared(|whole| whole)
        .or_else(|| shared(|whole| whole.split_once(" – ").map_or(whole, |(start, _)| start)))
}
