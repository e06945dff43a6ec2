//! The interior of a book for print on demand.
//!
//! A [`plan`] says first what each page holds, since pages refer to later ones.

mod design;
mod pages;
mod plan;

use self::design::Design;
use self::pages::Typesetter;
use self::plan::Plan;
use super::chapters::{self, Chapter, Chapters, Parts};
use super::job::{Job, Printout, Section};
use super::kdp;
use super::paper::{INCH, Length};
use super::pdf::{self, Binding};
use super::puzzle::{self, Handwriting};
use super::warning::Warning;
use crate::base::error::{Error, Result};
use crate::pack::level::Level;
use crate::puzzle::drawing::Drawing;

/// The default gutter is this much wider than it must be, so that a pencil reaches every cell.
const ROOM_FOR_THE_HAND: f32 = 0.25 * INCH;

/// What only a book has.
#[derive(Debug, Default)]
pub(crate) struct Book {
    pub subtitle: Option<String>,
    pub author: Option<String>,
    /// For the back of the title page.
    pub imprint: String,
    pub chapters: Option<Chapters>,
    pub parts: Parts,
}

pub(crate) fn book(levels: &[Level], job: &Job, book: &Book) -> Result<Printout> {
    let [support] = job.supports[..] else {
        return Err(Error::input("a book prints each puzzle once, so it takes one kind of support"));
    };
    let chapters = chapters::divide(levels, &book.parts, book.chapters, job)?;
    let Interior { pages, gutter, first_puzzle, first_answer, last, handwriting } =
        lay_out(&chapters, job, book)?;
    let puzzles = Vec::from_iter(chapters.iter().flat_map(|chapter| &chapter.puzzles));
    let types = Vec::from_iter(pages.iter().map(|page| job.fonts.smallest_type(page)));
    let mut warnings = puzzle::warnings(&puzzles, &handwriting, job);
    let breaches = kdp::breaches(job.paper, job.margin(), gutter, &types, first_answer - 1);
    warnings.extend(breaches.into_iter().map(Warning::Kdp));
    let sections = [
        (Section::Puzzles(support), first_puzzle..=first_answer - 1),
        (Section::Answers, first_answer..=last),
    ];
    Ok(Printout {
        pdf: pdf::render(&pages, &job.fonts, job.words.language, Binding::Book)?,
        pages: pages.len(),
        sections: sections.into_iter().filter(|(_, pages)| !pages.is_empty()).collect(),
        warnings,
    })
}

pub(super) struct Interior {
    pub pages: Vec<Drawing>,
    pub gutter: f32,
    first_puzzle: usize,
    /// Past the last page if there are no answers.
    first_answer: usize,
    /// The last page that is not blank.
    last: usize,
    handwriting: Handwriting,
}

pub(super) fn lay_out(chapters: &[Chapter], job: &Job, book: &Book) -> Result<Interior> {
    let for_pages = |pages| match job.gutter {
        Some(Length(gutter)) => gutter,
        None => (kdp::least_gutter(pages) + ROOM_FOR_THE_HAND).max(job.margin()),
    };
    // More pages need a wider gutter, which may leave room for fewer answers, and so take more pages.
    let mut gutter = for_pages(0);
    let (design, plan) = loop {
        let design = Design::new(job, gutter)?;
        let plan = Plan::new(chapters, job, &design);
        match for_pages(plan.leaves.len()) {
            wider if wider > gutter => gutter = wider,
            _ => break (design, plan),
        }
    };
    let title = job.title.clone().unwrap_or_else(|| chapters::default_title(chapters, job));
    let mut setter =
        Typesetter { job, book, design, plan: &plan, title, handwriting: Handwriting::default() };
    let pages = (1..=plan.leaves.len()).map(|number| setter.page(number)).collect::<Result<_>>()?;
    let last = plan.last_page();
    Ok(Interior {
        pages,
        gutter,
        first_puzzle: plan.entries.first().map_or(1, |entry| entry.page),
        first_answer: plan.entries.last().filter(|_| job.answer_key).map_or(last + 1, |entry| entry.page),
        last,
        handwriting: setter.handwriting,
    })
}
