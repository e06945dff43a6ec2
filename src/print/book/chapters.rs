//! Divides the levels of a book into chapters.

use crate::base::error::{Error, Result};
use crate::base::language::{Key, key};
use crate::pack::level::Level;
use crate::print::content::Content;
use crate::print::layout::Setup;
use crate::print::puzzle::{Puzzle, group_by};
use crate::print::words::{EXAMPLE, PUZZLE_BOOK, PUZZLES, SOLUTION};
use crate::puzzle::Table;
use crate::puzzle::drawing::{DrawOptions, Drawing};

/// How many levels are made to find one that is not in the book.
const EXAMPLE_TRIES: u32 = 20;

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
    /// A puzzle like its first one, and the same with its solution, each with its caption. It may be empty.
    pub example: Vec<(Key, Drawing)>,
    /// The tables that its puzzles come with, unless an earlier chapter has them.
    pub tables: Vec<Table>,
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
            let groups = group_by(puzzles.into_iter().zip(&content.parts), |(puzzle, part)| {
                (**part, puzzle.heading.clone())
            });
            groups.into_iter().map(|group| group.into_iter().map(|(puzzle, _)| puzzle).collect()).collect()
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
        grade_by_rank(&mut puzzles, setup);
        let title = title.unwrap_or_else(|| setup.words.get(PUZZLES));
        let mut chapter = Chapter { title, puzzles, example: Vec::new(), tables: Vec::new() };
        if setup.layout.examples {
            chapter.example = example_like(&chapter.puzzles[0].level, content, setup)?;
            for table in chapter.puzzles.iter().filter_map(|puzzle| puzzle.exercises[0].aids.table.as_ref()) {
                if !chapters.iter().chain([&chapter]).any(|chapter: &Chapter| chapter.tables.contains(table))
                {
                    chapter.tables.push(table.clone());
                }
            }
        }
        chapters.push(chapter);
    }
    Ok(chapters)
}

/// Puzzles whose family has no grade for them are graded by thirds, among those of the chapter with the same heading.
fn grade_by_rank(puzzles: &mut [Puzzle], setup: &Setup) {
    const THIRDS: [Key; 3] = [key!("grade.easy"), key!("grade.medium"), key!("grade.hard")];
    let ungraded = puzzles.iter_mut().filter(|puzzle| puzzle.grade.is_none());
    for group in group_by(ungraded, |puzzle| puzzle.heading.clone()) {
        let scores = Vec::from_iter(group.iter().map(|puzzle| puzzle.level.score()));
        for puzzle in group.into_iter().filter(|_| scores.len() >= THIRDS.len()) {
            let easier = scores.iter().filter(|&&score| score < puzzle.level.score()).count();
            puzzle.grade = Some(setup.words.get(THIRDS[THIRDS.len() * easier / scores.len()]));
        }
    }
}

/// A new level of the same profile, so that the example gives no answer away.
fn example_like(level: &Level, content: &Content, setup: &Setup) -> Result<Vec<(Key, Drawing)>> {
    let made =
        (1..=EXAMPLE_TRIES).map_while(|number| level.profile().level(&format!("example {number}")).ok());
    let mut new = made.filter(|made| content.levels.iter().all(|printed| printed.id() != made.id()));
    let Some(example) = new.next() else { return Ok(Vec::new()) };
    let options =
        DrawOptions { language: setup.layout.language, support: setup.supports[0], ..DrawOptions::default() };
    let solved = example.draw(DrawOptions { solution: true, ..options })?;
    Ok(vec![(EXAMPLE, example.draw(options)?), (SOLUTION, solved)])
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
