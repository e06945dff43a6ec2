//! What each page of a book holds.

use std::ops::Range;

use super::design::Design;
use crate::print::chapters::Chapter;
use crate::print::job::Job;
use crate::print::kdp::SMALLEST_TYPE;
use crate::print::puzzle::Puzzle;
use crate::print::words::ANSWERS;

/// The counts of answers that fill a page evenly.
const DENSITIES: [usize; 5] = [12, 9, 6, 4, 2];

pub(super) enum Leaf<'a> {
    Blank,
    Title,
    Imprint,
    /// These of the entries.
    Contents(Range<usize>),
    /// The first page of the entry with this index: a chapter, or else the answers.
    Opening(usize, Option<&'a Chapter>),
    Puzzles(&'a Chapter, &'a [Puzzle]),
    /// With the count that a full page holds.
    Answers(Vec<&'a Puzzle>, usize),
}

/// A line of the contents.
pub(super) struct Entry {
    pub title: String,
    /// The numbers of its first and last puzzle.
    pub numbers: [u64; 2],
    pub page: usize,
}

pub(super) struct Plan<'a> {
    /// Page 1 first. There is an even number of them.
    pub leaves: Vec<Leaf<'a>>,
    pub entries: Vec<Entry>,
    /// For each puzzle from number 1 on. Empty without an answer key.
    pub answer_pages: Vec<usize>,
    pub puzzles: u64,
}

impl<'a> Plan<'a> {
    pub(super) fn new(chapters: &'a [Chapter], job: &Job, design: &Design) -> Self {
        let puzzles = chapters.iter().map(|chapter| chapter.puzzles.len() as u64).sum();
        let leaves = vec![Leaf::Title, Leaf::Imprint];
        let mut plan = Self { leaves, entries: Vec::new(), answer_pages: Vec::new(), puzzles };
        let (entries, (area, pitch)) = (chapters.len() + usize::from(job.answer_key), design.contents(1));
        let lines = ((area.height / pitch) as usize).max(1);
        plan.leaves.extend(
            (0..entries).step_by(lines).map(|first| Leaf::Contents(first..entries.min(first + lines))),
        );

        let mut first = 1;
        for chapter in chapters {
            let next = first + chapter.puzzles.len() as u64;
            plan.open(chapter.title.clone(), [first, next - 1], Some(chapter));
            plan.leaves
                .extend(chapter.puzzles.chunks(job.per_page).map(|puzzles| Leaf::Puzzles(chapter, puzzles)));
            first = next;
        }
        if job.answer_key {
            plan.open(job.words.get(ANSWERS), [1, puzzles], None);
            plan.add_answers(chapters, job, design);
        }
        plan.finish_sheet();
        plan
    }

    pub(super) fn last_page(&self) -> usize {
        self.leaves.iter().rposition(|leaf| !matches!(leaf, Leaf::Blank)).map_or(0, |at| at + 1)
    }

    /// Starts an entry on a right page.
    fn open(&mut self, title: String, numbers: [u64; 2], chapter: Option<&'a Chapter>) {
        self.finish_sheet();
        self.leaves.push(Leaf::Opening(self.entries.len(), chapter));
        self.entries.push(Entry { title, numbers, page: self.leaves.len() });
    }

    fn finish_sheet(&mut self) {
        if !self.leaves.len().is_multiple_of(2) {
            self.leaves.push(Leaf::Blank);
        }
    }

    /// The answers run on from chapter to chapter, unless one needs larger pictures than the other.
    fn add_answers(&mut self, chapters: &'a [Chapter], job: &Job, design: &Design) {
        let counted =
            |chapter| (job.answers_per_page.unwrap_or_else(|| density(chapter, job, design)), chapter);
        for run in Vec::from_iter(chapters.iter().map(counted)).chunk_by(|a, b| a.0 == b.0) {
            let (count, puzzles) =
                (run[0].0, Vec::from_iter(run.iter().flat_map(|(_, chapter)| &chapter.puzzles)));
            for on_page in puzzles.chunks(count) {
                self.leaves.push(Leaf::Answers(on_page.to_vec(), count));
                self.answer_pages.extend(on_page.iter().map(|_| self.leaves.len()));
            }
        }
    }
}

/// The most answers on a page whose type is large enough for the press.
fn density(chapter: &Chapter, job: &Job, design: &Design) -> usize {
    let answers = || chapter.puzzles.iter().map(|puzzle| &puzzle.answer);
    let smallest = answers().map(|answer| job.fonts.smallest_type(answer)).fold(f32::INFINITY, f32::min);
    let holds = |&count: &usize| {
        design.answer_grid(1, count).cell(answers()).is_ok_and(|cell| cell * smallest >= SMALLEST_TYPE)
    };
    DENSITIES.into_iter().find(holds).unwrap_or(1)
}
