//! What each page of a book holds.

use std::ops::Range;

use super::chapters::Chapter;
use super::measures::Measures;
use super::table::{self, Line};
use crate::base::language::Key;
use crate::print::layout::Setup;
use crate::print::puzzle::Puzzle;
use crate::print::slots::Slots;
use crate::print::words::ANSWERS;
use crate::puzzle::Table;
use crate::puzzle::drawing::Drawing;

/// The counts of answers that fill a page evenly.
const ANSWER_COUNTS: [usize; 5] = [12, 9, 6, 4, 2];

pub(super) enum PlannedPage<'a> {
    Blank,
    Title,
    Imprint,
    /// A page of the contents, which lists the entries with these indices.
    Contents(Range<usize>),
    /// The first page of the entry with this index. Without a chapter, that entry is the answers.
    Opening {
        entry: usize,
        chapter: Option<&'a Chapter>,
    },
    /// A puzzle, its solution, or both, each with its caption.
    Example {
        chapter: &'a Chapter,
        drawings: &'a [(Key, Drawing)],
    },
    Table {
        chapter: &'a Chapter,
        table: &'a Table,
        columns: Vec<Vec<Line>>,
    },
    Puzzles {
        chapter: &'a Chapter,
        puzzles: &'a [Puzzle],
    },
    /// `per_page` is the count that a full page holds.
    Answers {
        puzzles: Vec<&'a Puzzle>,
        per_page: usize,
    },
}

/// A line of the contents.
pub(super) struct ContentsEntry {
    pub title: String,
    /// The numbers of its first and last puzzle.
    pub numbers: [u64; 2],
    pub page: usize,
}

pub(super) struct Plan<'a> {
    /// Page 1 first. There is an even number of them.
    pub pages: Vec<PlannedPage<'a>>,
    pub entries: Vec<ContentsEntry>,
    /// The page of each puzzle's answer, from puzzle 1 on. Empty without an answer key.
    pub answer_pages: Vec<usize>,
    pub puzzles: u64,
}

impl<'a> Plan<'a> {
    pub(super) fn new(chapters: &'a [Chapter], setup: &Setup, measures: &Measures) -> Self {
        let puzzles = chapters.iter().map(|chapter| chapter.puzzles.len() as u64).sum();
        let pages = vec![PlannedPage::Title, PlannedPage::Imprint];
        let mut plan = Self { pages, entries: Vec::new(), answer_pages: Vec::new(), puzzles };
        let entries = chapters.len() + usize::from(setup.layout.answer_key);
        let (area, line_height) = measures.contents(1);
        let lines_per_page = ((area.height / line_height) as usize).max(1);
        for first in (0..entries).step_by(lines_per_page) {
            plan.pages.push(PlannedPage::Contents(first..entries.min(first + lines_per_page)));
        }

        let mut first = 1;
        for chapter in chapters {
            let next = first + chapter.puzzles.len() as u64;
            plan.open(chapter.title.clone(), [first, next - 1], Some(chapter));
            let both = chapter.example.iter().map(|(_, drawing)| drawing);
            let share_a_page =
                setup.layout.per_page > 1 || is_legible(both, measures.puzzle_slots(1, 2), setup);
            let pages = chapter.example.chunks(if share_a_page { 2 } else { 1 });
            plan.pages.extend(pages.map(|drawings| PlannedPage::Example { chapter, drawings }));
            for table in &chapter.tables {
                let pages = table::paginate(table, setup, measures).into_iter();
                plan.pages.extend(pages.map(|columns| PlannedPage::Table { chapter, table, columns }));
            }
            for puzzles in chapter.puzzles.chunks(setup.layout.per_page) {
                plan.pages.push(PlannedPage::Puzzles { chapter, puzzles });
            }
            first = next;
        }
        if setup.layout.answer_key {
            plan.open(setup.words.get(ANSWERS), [1, puzzles], None);
            plan.add_answers(chapters, setup, measures);
        }
        plan.finish_sheet();
        plan
    }

    /// The number of the last page that is not blank.
    pub(super) fn last_page(&self) -> usize {
        self.pages.iter().rposition(|page| !matches!(page, PlannedPage::Blank)).map_or(0, |at| at + 1)
    }

    /// Starts an entry on a right page.
    fn open(&mut self, title: String, numbers: [u64; 2], chapter: Option<&'a Chapter>) {
        self.finish_sheet();
        self.pages.push(PlannedPage::Opening { entry: self.entries.len(), chapter });
        self.entries.push(ContentsEntry { title, numbers, page: self.pages.len() });
    }

    /// Adds a blank left page if that is needed for the next page to be a right one.
    fn finish_sheet(&mut self) {
        if !self.pages.len().is_multiple_of(2) {
            self.pages.push(PlannedPage::Blank);
        }
    }

    /// The answers of neighbouring chapters share pages, unless different numbers of them fit on one.
    fn add_answers(&mut self, chapters: &'a [Chapter], setup: &Setup, measures: &Measures) {
        let count_for =
            |chapter| setup.layout.answers_per_page.unwrap_or_else(|| most_answers(chapter, setup, measures));
        let counted: Vec<(usize, &Chapter)> =
            chapters.iter().map(|chapter| (count_for(chapter), chapter)).collect();
        for neighbours in counted.chunk_by(|(count, _), (next_count, _)| count == next_count) {
            let (per_page, _) = neighbours[0];
            let puzzles = Vec::from_iter(neighbours.iter().flat_map(|(_, chapter)| &chapter.puzzles));
            for on_page in puzzles.chunks(per_page) {
                self.pages.push(PlannedPage::Answers { puzzles: on_page.to_vec(), per_page });
                self.answer_pages.extend(std::iter::repeat_n(self.pages.len(), on_page.len()));
            }
        }
    }
}

/// The most answers on a page at which their type is still large enough for the press.
fn most_answers(chapter: &Chapter, setup: &Setup, measures: &Measures) -> usize {
    let answers = || chapter.puzzles.iter().map(|puzzle| &puzzle.answer);
    let holds = |&count: &usize| is_legible(answers(), measures.answer_slots(1, count), setup);
    ANSWER_COUNTS.into_iter().find(holds).unwrap_or(1)
}

fn is_legible<'a>(drawings: impl Iterator<Item = &'a Drawing> + Clone, slots: Slots, setup: &Setup) -> bool {
    let smallest =
        drawings.clone().map(|drawing| setup.fonts.smallest_type(drawing)).fold(f32::INFINITY, f32::min);
    slots.cell_width(drawings).is_ok_and(|cell| cell * smallest >= setup.layout.least_type())
}
