//! Divides the levels of a book into chapters.

use super::job::Job;
use super::puzzle::{Puzzle, gather};
use super::words::{PUZZLE_BOOK, PUZZLES};
use crate::base::error::{Error, Result};
use crate::pack::Pack;
use crate::pack::level::Level;

/// What makes a chapter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Chapters {
    /// Each part of the pack, and each of the profiles that take turns in it
    Parts,
    /// Each month of a pack with dates
    Months,
    /// One chapter, in the order of the levels
    One,
}

/// The numbers at which a pack's parts begin.
#[derive(Debug, Default)]
pub(crate) struct Parts(Vec<u64>);

impl Parts {
    /// Segments whose levels take turns are one part. So is a segment with one that only extends it.
    pub(crate) fn of(pack: &Pack) -> Self {
        let (mut starts, mut end) = (Vec::new(), 0);
        for pair in pack.header.segments.windows(2) {
            let [before, segment] = [&pair[0], &pair[1]];
            end = before.last.max(end);
            if segment.first > end && (segment.profile != before.profile || segment.band != before.band) {
                starts.push(segment.first);
            }
        }
        Self(starts)
    }

    fn holding(&self, number: u64) -> usize {
        self.0.partition_point(|&start| start <= number)
    }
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

    /// Each task once. If they differ in kind, each comes with the name of its puzzles.
    pub(super) fn rules(&self) -> Vec<(Option<String>, &str)> {
        let groups = gather(&self.puzzles, |&puzzle| &puzzle.ways[0].instruction);
        let is_named = groups.len() > 1 && self.is_mixed();
        let name = |group: &[&Puzzle]| {
            let headings = gather(group.iter().map(|puzzle| puzzle.heading.as_str()), |&heading| heading);
            let all = || Vec::from_iter(headings.iter().map(|same| same[0])).join(", ");
            shared_name(group.iter().copied()).unwrap_or_else(all)
        };
        groups
            .iter()
            .map(|group| (is_named.then(|| name(group)), group[0].ways[0].instruction.as_str()))
            .collect()
    }
}

/// The chapters, with their puzzles numbered from 1. Without `by`, a calendar goes by months.
pub(super) fn divide(
    levels: &[Level],
    parts: &Parts,
    by: Option<Chapters>,
    job: &Job,
) -> Result<Vec<Chapter>> {
    let puzzles = levels.iter().map(|level| Puzzle::new(level, job)).collect::<Result<Vec<_>>>()?;
    let is_dated = puzzles.iter().all(|puzzle| puzzle.date.is_some());
    let month = |puzzle: &Puzzle| job.words.month(puzzle.date.as_deref()?);
    let by = by.unwrap_or(if is_dated { Chapters::Months } else { Chapters::Parts });
    let groups = match by {
        Chapters::Parts => gather(puzzles, |puzzle| (parts.holding(puzzle.number), puzzle.heading.clone())),
        Chapters::Months if is_dated => gather(puzzles, month),
        Chapters::Months => {
            return Err(Error::input("the levels have no dates, so months cannot be chapters"));
        }
        Chapters::One => vec![puzzles],
    };
    let mut numbers = 1..;
    let chapter = |mut puzzles: Vec<Puzzle>| {
        puzzles.iter_mut().zip(&mut numbers).for_each(|(puzzle, number)| puzzle.number = number);
        let title = if by == Chapters::Months { month(&puzzles[0]) } else { shared_name(&puzzles) };
        Chapter { title: title.unwrap_or_else(|| job.words.get(PUZZLES)), puzzles }
    };
    Ok(groups.into_iter().map(chapter).collect())
}

pub(super) fn default_title(chapters: &[Chapter], job: &Job) -> String {
    shared_name(chapters.iter().flat_map(|chapter| &chapter.puzzles))
        .unwrap_or_else(|| job.words.get(PUZZLE_BOOK))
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
