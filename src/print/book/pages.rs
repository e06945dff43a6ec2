//! Sets each kind of page of a book.

use std::ops::Range;

use super::Book;
use super::design::Design;
use super::plan::{Entry, Leaf, Plan};
use crate::base::error::{Error, Result};
use crate::base::language::say;
use crate::print::chapters::Chapter;
use crate::print::grid::Grid;
use crate::print::job::Job;
use crate::print::kdp::{self, BLACK};
use crate::print::page::{Align, Area, Page, Style};
use crate::print::puzzle::{Handwriting, Puzzle};
use crate::print::words::{ANSWER_ON_PAGE, ANSWERS, CHAPTER, CONTENTS, PUZZLE, PUZZLES, WITH_ANSWERS};
use crate::puzzle::drawing::{Drawing, Stroke};

const RULE: Stroke = Stroke { color: BLACK, width: 0.5 };

pub(super) struct Typesetter<'a> {
    pub job: &'a Job<'a>,
    pub book: &'a Book,
    pub design: Design,
    pub plan: &'a Plan<'a>,
    pub title: String,
    pub handwriting: Handwriting,
}

impl Typesetter<'_> {
    pub(super) fn page(&mut self, number: usize) -> Result<Drawing> {
        let mut page = Page::new(self.job.paper, &self.job.fonts);
        match &self.plan.leaves[number - 1] {
            Leaf::Blank => {}
            Leaf::Title => self.title_page(&mut page, self.design.area(number))?,
            Leaf::Imprint => self.imprint(&mut page, self.design.area(number))?,
            Leaf::Contents(entries) => {
                self.contents(&mut page, number, entries.clone());
                self.foot(&mut page, number, None);
            }
            Leaf::Opening(entry, chapter) => {
                self.opening(&mut page, self.design.body_area(number), *entry, *chapter)?;
                self.foot(&mut page, number, None);
            }
            Leaf::Puzzles(chapter, puzzles) => {
                self.puzzles(&mut page, number, chapter, puzzles)?;
                self.foot(&mut page, number, Some(&chapter.title));
            }
            Leaf::Answers(puzzles, count) => {
                self.answers(&mut page, self.design.answer_grid(number, *count), puzzles)?;
                self.foot(&mut page, number, Some(&self.job.words.get(ANSWERS)));
            }
        }
        Ok(page.drawing)
    }

    fn title_page(&self, page: &mut Page, whole: Area) -> Result<()> {
        let (Design { title, subtitle, .. }, words) = (self.design, &self.job.words);
        let counted = || {
            let noun = words.get(if self.plan.puzzles == 1 { PUZZLE } else { PUZZLES });
            let answers = if self.job.answer_key { words.get(WITH_ANSWERS) } else { String::new() };
            say!(
                words.language,
                "print.pattern.subtitle",
                number = self.plan.puzzles,
                puzzles = noun,
                with_answers = answers
            )
        };
        let area = self.display(page, &self.title, title, whole.below(whole.top + 0.22 * whole.height));
        let area = page.paragraph(
            &self.book.subtitle.clone().unwrap_or_else(counted),
            subtitle,
            Align::Centre,
            area,
        );
        let area = area.below(area.top.max(whole.top + 0.75 * whole.height));
        let author = self.book.author.as_deref().unwrap_or_default();
        fitted(page.paragraph(author, subtitle, Align::Centre, area), "the title page")
    }

    /// At the foot of its page, where readers look for it.
    fn imprint(&self, page: &mut Page, area: Area) -> Result<()> {
        let (text, style) = (&self.book.imprint, self.design.small);
        let top = area.bottom() - page.paragraph_height(text, style, area.width) - style.size;
        fitted(page.paragraph(text, style, Align::Left, area.below(top.max(area.top))), "the imprint")
    }

    fn contents(&self, page: &mut Page, number: usize, entries: Range<usize>) {
        let (Design { heading, body, small, scale, .. }, (area, pitch)) =
            (self.design, self.design.contents(number));
        let area = area.inset(0.05 * area.width);
        if entries.start == 0 {
            page.text(&self.job.words.get(CONTENTS), heading, Align::Left, area, area.top - heading.size);
        }
        for (at, entry) in self.plan.entries[entries].iter().enumerate() {
            let baseline = area.top + (at as f32 + 0.7) * pitch;
            let mut gap = page
                .row((&entry.title, body), (&entry.page.to_string(), body), area, baseline)
                .inset(2.5 * scale);
            let numbers = self.numbers(entry);
            if page.width(&numbers, small) < gap.width {
                let taken = page.text(&numbers, small, Align::Left, gap, baseline) + 2.5 * scale;
                gap = Area { left: gap.left + taken, width: gap.width - taken, ..gap };
            }
            // Counted from the page's edge, the dots of all lines stand in columns.
            let (step, radius) = (2.2 * scale, 0.22);
            for dot in (gap.left / step).ceil() as i32..=(gap.right() / step).floor() as i32 {
                page.dot((dot as f32 * step, baseline - radius), radius, Some(BLACK), None);
            }
        }
    }

    /// A chapter's title and its rules. Long rules start higher, and then get smaller.
    fn opening(&self, page: &mut Page, whole: Area, index: usize, chapter: Option<&Chapter>) -> Result<()> {
        let (Design { heading, body, .. }, entry) = (self.design, &self.plan.entries[index]);
        let is_numbered = chapter.is_some() && self.plan.entries.len() > 1 + usize::from(self.job.answer_key);
        let rules = chapter.map(Chapter::rules).unwrap_or_default();
        let mut rest = whole;
        for (drop, factor) in [(0.22, 1.0), (0.05, 1.0), (0.0, 0.85), (0.0, 0.7)] {
            page.drawing.shapes.clear();
            let top = whole.top + drop * whole.height;
            if is_numbered {
                page.text(
                    &self.job.words.numbered(CHAPTER, index + 1),
                    body,
                    Align::Centre,
                    whole,
                    top + body.size,
                );
            }
            rest = self.display(page, &entry.title, heading, whole.below(top + 1.8 * body.size));
            rest = page.paragraph(&self.numbers(entry), body, Align::Centre, rest);
            rest = rest.below(rest.top + 2.0 * body.size * factor).inset(0.08 * whole.width * factor);
            for (name, rule) in &rules {
                let (name, style) = (name.as_deref().unwrap_or_default(), body.scaled(factor));
                rest = page.paragraph(
                    name,
                    Style { bold: true, ..style },
                    Align::Centre,
                    rest.below(rest.top + style.size),
                );
                rest = page.paragraph(rule, style, Align::Centre, rest);
            }
            if rest.height >= 0.0 {
                break;
            }
        }
        fitted(rest, &format!("the first page of \"{}\"", entry.title))
    }

    /// Centred lines over a short rule. Returns the area below.
    fn display(&self, page: &mut Page, text: &str, style: Style, area: Area) -> Area {
        // A long word makes the title smaller, and is not broken.
        let longest = text.split_ascii_whitespace().map(|word| page.width(word, style)).fold(1.0, f32::max);
        let style = style.scaled((0.99 * area.width / longest).clamp(0.4, 1.0));
        let area = page.paragraph(text, style, Align::Centre, area);
        let space = 5.0 * self.design.scale;
        page.rule(area.inset(0.42 * area.width), area.top + space, RULE);
        area.below(area.top + 2.0 * space)
    }

    /// Such as "Puzzles 1–40".
    fn numbers(&self, &Entry { numbers: [first, last], .. }: &Entry) -> String {
        match first == last {
            true => self.job.words.numbered(PUZZLE, first),
            false => self.job.words.numbered(PUZZLES, format_args!("{first}–{last}")),
        }
    }

    fn puzzles(
        &mut self,
        page: &mut Page,
        number: usize,
        chapter: &Chapter,
        puzzles: &[Puzzle],
    ) -> Result<()> {
        let (Design { caption, small, .. }, words) = (self.design, &self.job.words);
        let drawings = Vec::from_iter(puzzles.iter().map(|puzzle| &puzzle.ways[0].drawing));
        let (cell, frames) = place(page, self.design.puzzle_grid(number, self.job.per_page), &drawings)?;
        let is_mixed = chapter.is_mixed();
        for (puzzle, frame) in puzzles.iter().zip(frames) {
            let grade = match puzzle.grade.as_deref().unwrap_or_default() {
                grade if !is_mixed => grade.to_owned(),
                grade if puzzle.heading.ends_with(grade) => puzzle.heading.clone(),
                grade => format!("{} · {grade}", puzzle.heading),
            };
            let name = words.numbered(PUZZLE, puzzle.number);
            page.row((&name, caption), (&grade, small), frame, frame.top - 0.55 * caption.size);

            let day = puzzle.date.as_deref().and_then(|date| words.day(date)).unwrap_or_default();
            let answer = self.plan.answer_pages.get(puzzle.number as usize - 1);
            let answer = answer.map(|page| words.numbered(ANSWER_ON_PAGE, page)).unwrap_or_default();
            page.row((&day, small), (&answer, small), frame, frame.bottom() + 1.4 * small.size);
            self.handwriting.note(&puzzle.ways[0].drawing, cell);
        }
        Ok(())
    }

    fn answers(&self, page: &mut Page, grid: Grid, puzzles: &[&Puzzle]) -> Result<()> {
        let style = Style { bold: true, ..self.design.small };
        let (_, frames) = place(page, grid, &Vec::from_iter(puzzles.iter().map(|puzzle| &puzzle.answer)))?;
        for (puzzle, frame) in puzzles.iter().zip(frames) {
            let name = self.job.words.numbered(PUZZLE, puzzle.number);
            page.text(&name, style, Align::Left, frame, frame.top - 0.55 * style.size);
        }
        Ok(())
    }

    /// The page number in the outer corner. Beside it, a left page names the book and a right one its `section`.
    fn foot(&self, page: &mut Page, number: usize, section: Option<&str>) {
        let (small, area, is_left) = (self.design.small, self.design.area(number), number.is_multiple_of(2));
        let (align, baseline) =
            (if is_left { Align::Left } else { Align::Right }, area.bottom() - 0.3 * small.size);
        let taken = page.text(&number.to_string(), Style { bold: true, ..small }, align, area, baseline)
            + 1.2 * small.size;
        let rest =
            Area { left: area.left + if is_left { taken } else { 0.0 }, width: area.width - taken, ..area };
        if let Some(section) = section {
            let mut lines = self.job.fonts.wrap(
                if is_left { &self.title } else { section },
                small.size,
                false,
                rest.width - 2.0 * small.size,
            );
            lines.retain(|line| !line.is_empty());
            let whole = lines.join(" ");
            let text =
                if page.width(&whole, small) <= rest.width { whole } else { format!("{}...", lines[0]) };
            page.text(&text, small, align, rest, baseline);
        }
    }
}

/// Draws the pictures at one scale. Returns the width of a cell, and frames of one size to align captions with.
fn place(page: &mut Page, grid: Grid, drawings: &[&Drawing]) -> Result<(f32, Vec<Area>)> {
    let cell = grid.cell(drawings.iter().copied())?;
    let largest =
        |side: fn(&Drawing) -> f32| drawings.iter().map(|drawing| side(drawing) * cell).fold(0.0, f32::max);
    let (width, height) = (largest(|drawing| drawing.width), largest(|drawing| drawing.height));
    let frame = |(at, drawing): (usize, &&Drawing)| {
        let slot = grid.slot(at);
        // A little above the middle looks centred.
        let top = slot.top + 0.4 * (slot.height - height);
        let left = slot.left + (slot.width - drawing.width * cell) / 2.0;
        page.drawing.place(&kdp::for_press(drawing, cell), (left, top), cell);
        // A narrow picture leaves its captions the width that they need.
        let frame = slot.inset((slot.width - width.max(slot.width.min(45.0))) / 2.0);
        Area { top, height: drawing.height * cell, ..frame }
    };
    Ok((cell, drawings.iter().enumerate().map(frame).collect()))
}

/// `rest` is what some text has left of its page.
fn fitted(rest: Area, what: &str) -> Result<()> {
    match rest.height >= 0.0 {
        true => Ok(()),
        false => {
            Err(Error::input(format!("{what} has more text than fits; shorten it, or choose larger paper")))
        }
    }
}
