//! Sets each kind of page of a book.

use std::ops::Range;

use super::chapters::Chapter;
use super::kdp::{self, BLACK};
use super::measures::Measures;
use super::plan::{ContentsEntry, Plan, PlannedPage};
use super::table;
use crate::base::error::{Error, Result};
use crate::base::language::Key;
use crate::print::layout::Setup;
use crate::print::page::{Align, Area, Page, TextStyle};
use crate::print::puzzle::{Puzzle, SmallCells, SmallType};
use crate::print::slots::Slots;
use crate::print::words::{ANSWER_ON_PAGE, ANSWERS, CHAPTER, CONTENTS, PUZZLE, PUZZLES};
use crate::puzzle::drawing::{Drawing, Stroke};

const RULE: Stroke = Stroke { color: BLACK, width: 0.5 };
/// The width that the captions of a puzzle need.
const CAPTION_WIDTH: f32 = 45.0;

/// The user's texts for the title page and its back.
#[derive(Debug, Clone, Default)]
pub(super) struct FrontMatter {
    pub subtitle: Option<String>,
    pub author: String,
    pub imprint: String,
}

pub(super) struct Typesetter<'a> {
    pub setup: &'a Setup<'a>,
    pub front_matter: &'a FrontMatter,
    pub measures: Measures,
    pub plan: &'a Plan<'a>,
    pub title: String,
    pub small_cells: SmallCells,
    pub small_type: SmallType,
}

impl Typesetter<'_> {
    pub(super) fn page(&mut self, number: usize) -> Result<Drawing> {
        let mut page = Page::new(self.setup.layout.paper, &self.setup.fonts);
        match &self.plan.pages[number - 1] {
            PlannedPage::Blank => {}
            PlannedPage::Title => self.title_page(&mut page, self.measures.area(number))?,
            PlannedPage::Imprint => self.imprint(&mut page, self.measures.area(number))?,
            PlannedPage::Contents(entries) => {
                self.contents(&mut page, number, entries.clone());
                self.footer(&mut page, number, None);
            }
            PlannedPage::Opening { entry, chapter } => {
                self.opening(&mut page, self.measures.body_area(number), *entry, *chapter)?;
                self.footer(&mut page, number, None);
            }
            PlannedPage::Example { chapter, drawings } => {
                self.example(&mut page, number, drawings)?;
                self.footer(&mut page, number, Some(&chapter.title));
            }
            PlannedPage::Table { chapter, table, columns } => {
                table::set(&mut page, number, table, columns, self.setup, &self.measures);
                self.footer(&mut page, number, Some(&chapter.title));
            }
            PlannedPage::Puzzles { chapter, puzzles } => {
                self.puzzles(&mut page, number, chapter, puzzles)?;
                self.footer(&mut page, number, Some(&chapter.title));
            }
            PlannedPage::Answers { puzzles, per_page } => {
                self.answers(&mut page, self.measures.answer_slots(number, *per_page), puzzles)?;
                self.footer(&mut page, number, Some(&self.setup.words.get(ANSWERS)));
            }
        }
        Ok(page.drawing)
    }

    fn title_page(&self, page: &mut Page, whole: Area) -> Result<()> {
        let Measures { title, subtitle, .. } = self.measures;
        let second_line = match &self.front_matter.subtitle {
            Some(text) => text.clone(),
            None => self.setup.words.subtitle(self.plan.puzzles, self.setup.layout.answer_key),
        };
        let area = self.centred_title(page, &self.title, title, whole.below(whole.top + 0.22 * whole.height));
        let area = page.paragraph(&second_line, subtitle, Align::Centre, area);
        let area = area.below(area.top.max(whole.top + 0.75 * whole.height));
        let author = &self.front_matter.author;
        check_fit(page.paragraph(author, subtitle, Align::Centre, area), "the title page")
    }

    /// The imprint stands at the bottom of its page, where readers look for it.
    fn imprint(&self, page: &mut Page, area: Area) -> Result<()> {
        let text = &self.front_matter.imprint;
        let style = self.measures.small;
        let top = area.bottom() - page.paragraph_height(text, style, area.width) - style.size;
        check_fit(page.paragraph(text, style, Align::Left, area.below(top.max(area.top))), "the imprint")
    }

    fn contents(&self, page: &mut Page, number: usize, entries: Range<usize>) {
        let Measures { heading, body, small, scale, .. } = self.measures;
        let (area, line_height) = self.measures.contents(number);
        let area = area.inset(0.05 * area.width);
        if entries.start == 0 {
            page.text(&self.setup.words.get(CONTENTS), heading, Align::Left, area, area.top - heading.size);
        }
        for (at, entry) in self.plan.entries[entries].iter().enumerate() {
            let baseline = area.top + (at as f32 + 0.7) * line_height;
            let mut gap = page
                .row((&entry.title, body), (&entry.page.to_string(), body), area, baseline)
                .inset(2.5 * scale);
            let numbers = self.numbers(entry);
            // In large print both have the same size, so only the space tells the numbers from the title.
            let after_title = gap.indented(small.size);
            if page.width(&numbers, small) < after_title.width {
                let taken = page.text(&numbers, small, Align::Left, after_title, baseline) + 2.5 * scale;
                gap = after_title.indented(taken);
            }
            // The dots are counted from the page's edge, so that those of all lines stand in columns.
            let step = 2.2 * scale;
            let radius = 0.22;
            for dot in (gap.left / step).ceil() as i32..=(gap.right() / step).floor() as i32 {
                page.dot((dot as f32 * step, baseline - radius), radius, Some(BLACK), None);
            }
        }
    }

    /// The first page of a chapter, with its title and its rules, or the first page of the answers.
    fn opening(&self, page: &mut Page, whole: Area, index: usize, chapter: Option<&Chapter>) -> Result<()> {
        let Measures { heading, body, small, .. } = self.measures;
        let entry = &self.plan.entries[index];
        let chapters = self.plan.entries.len() - usize::from(self.setup.layout.answer_key);
        let is_numbered = chapter.is_some() && chapters > 1;
        let rules = chapter.map(Chapter::rules).unwrap_or_default();
        let mut rest = whole;
        // If the text does not fit, it is set again: first higher on the page, and then in smaller type.
        for (share_above, factor) in [(0.22, 1.0), (0.05, 1.0), (0.0, 0.85), (0.0, 0.7)] {
            page.drawing.shapes.clear();
            let top = whole.top + share_above * whole.height;
            if is_numbered {
                page.text(
                    &self.setup.words.numbered(CHAPTER, index + 1),
                    body,
                    Align::Centre,
                    whole,
                    top + body.size,
                );
            }
            rest = self.centred_title(page, &entry.title, heading, whole.below(top + 1.8 * body.size));
            rest = page.paragraph(&self.numbers(entry), body, Align::Centre, rest);
            rest = rest.below(rest.top + 2.0 * body.size * factor).inset(0.08 * whole.width * factor);
            for (name, rule) in &rules {
                let name = name.as_deref().unwrap_or_default();
                let style = body.scaled(if self.setup.layout.large_print { 1.0 } else { factor });
                rest = page.paragraph(
                    name,
                    TextStyle { bold: true, ..style },
                    Align::Centre,
                    rest.below(rest.top + style.size),
                );
                rest = page.paragraph(rule, style, Align::Centre, rest);
            }
            if chapter.is_none()
                && let Some(line) = self.setup.seed.and_then(|seed| self.setup.words.seed_line(seed))
            {
                rest = page.paragraph(&line, small, Align::Centre, rest);
            }
            if rest.height >= 0.0 {
                break;
            }
        }
        check_fit(rest, &format!("the first page of \"{}\"", entry.title))
    }

    /// Centred lines over a short rule. Returns the area below.
    fn centred_title(&self, page: &mut Page, text: &str, style: TextStyle, area: Area) -> Area {
        // A long word makes the title smaller, and is not broken.
        let longest = text.split_ascii_whitespace().map(|word| page.width(word, style)).fold(1.0, f32::max);
        let style = style.scaled((0.99 * area.width / longest).clamp(0.4, 1.0));
        let area = page.paragraph(text, style, Align::Centre, area);
        let space = 5.0 * self.measures.scale;
        page.rule(area.inset(0.42 * area.width), area.top + space, RULE);
        area.below(area.top + 2.0 * space)
    }

    /// Such as "Puzzles 1–40".
    fn numbers(&self, &ContentsEntry { numbers: [first, last], .. }: &ContentsEntry) -> String {
        if first == last {
            self.setup.words.numbered(PUZZLE, first)
        } else {
            self.setup.words.numbered(PUZZLES, format_args!("{first}–{last}"))
        }
    }

    fn example(&self, page: &mut Page, number: usize, drawings: &[(Key, Drawing)]) -> Result<()> {
        let style = self.measures.caption;
        let slots = self.measures.puzzle_slots(number, drawings.len());
        let (_, frames) = place(page, slots, &Vec::from_iter(drawings.iter().map(|(_, drawing)| drawing)))?;
        for (&(word, _), frame) in drawings.iter().zip(frames) {
            page.text(&self.setup.words.get(word), style, Align::Left, frame, frame.top - 0.55 * style.size);
        }
        Ok(())
    }

    fn puzzles(
        &mut self,
        page: &mut Page,
        number: usize,
        chapter: &Chapter,
        puzzles: &[Puzzle],
    ) -> Result<()> {
        let Measures { caption, small, .. } = self.measures;
        let words = &self.setup.words;
        let drawings = Vec::from_iter(puzzles.iter().map(|puzzle| &puzzle.exercises[0].drawing));
        let (cell, frames) =
            place(page, self.measures.puzzle_slots(number, self.setup.layout.per_page), &drawings)?;
        let is_mixed = chapter.is_mixed();
        for (puzzle, frame) in puzzles.iter().zip(frames) {
            // Among puzzles of several kinds, each shows its heading too, which may already end with the grade.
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
            self.small_cells.note(&puzzle.exercises[0].drawing, cell);
            self.small_type.note(&puzzle.exercises[0].drawing, cell, false, self.setup);
        }
        Ok(())
    }

    fn answers(&mut self, page: &mut Page, slots: Slots, puzzles: &[&Puzzle]) -> Result<()> {
        let style = TextStyle { bold: true, ..self.measures.small };
        let (cell, frames) =
            place(page, slots, &Vec::from_iter(puzzles.iter().map(|puzzle| &puzzle.answer)))?;
        for (puzzle, frame) in puzzles.iter().zip(frames) {
            let name = self.setup.words.numbered(PUZZLE, puzzle.number);
            page.text(&name, style, Align::Left, frame, frame.top - 0.55 * style.size);
            self.small_type.note(&puzzle.answer, cell, true, self.setup);
        }
        Ok(())
    }

    /// The page number in the outer corner. Beside it, a left page names the book and a right one its `section`.
    fn footer(&self, page: &mut Page, number: usize, section: Option<&str>) {
        let small = self.measures.small;
        let area = self.measures.area(number);
        let is_left = number.is_multiple_of(2);
        let align = if is_left { Align::Left } else { Align::Right };
        let baseline = area.bottom() - 0.3 * small.size;
        let number_width =
            page.text(&number.to_string(), TextStyle { bold: true, ..small }, align, area, baseline);
        let Some(section) = section else { return };

        let taken = number_width + 1.2 * small.size;
        let rest = if is_left { area.indented(taken) } else { Area { width: area.width - taken, ..area } };
        let name = if is_left { &self.title } else { section };
        // A name that is too long for one line is cut off. The wrapping leaves room for the dots.
        let mut lines = self.setup.fonts.wrap(name, small.size, false, rest.width - 2.0 * small.size);
        lines.retain(|line| !line.is_empty());
        let whole = lines.join(" ");
        let text = if page.width(&whole, small) <= rest.width { whole } else { format!("{}...", lines[0]) };
        page.text(&text, small, align, rest, baseline);
    }
}

/// Draws the pictures at one scale. Returns the width of a cell, and frames of one size to align captions with.
fn place(page: &mut Page, slots: Slots, drawings: &[&Drawing]) -> Result<(f32, Vec<Area>)> {
    let cell = slots.cell_width(drawings.iter().copied())?;
    let largest =
        |side: fn(&Drawing) -> f32| drawings.iter().map(|drawing| side(drawing) * cell).fold(0.0, f32::max);
    let width = largest(|drawing| drawing.width);
    let height = largest(|drawing| drawing.height);
    let mut frames = Vec::new();
    for (at, drawing) in drawings.iter().enumerate() {
        let slot = slots.slot(at);
        // A picture looks centred if it stands a little above the middle.
        let top = slot.top + 0.4 * (slot.height - height);
        let left = slot.left + (slot.width - drawing.width * cell) / 2.0;
        page.drawing.place(&kdp::for_press(drawing, cell), (left, top), cell);
        // The frame of a narrow picture is wider than the picture, so that its captions fit.
        let frame_width = width.max(slot.width.min(CAPTION_WIDTH));
        frames.push(Area {
            top,
            height: drawing.height * cell,
            ..slot.inset((slot.width - frame_width) / 2.0)
        });
    }
    Ok((cell, frames))
}

/// Fails if some text ran past the bottom of its page. `rest` is the area that it left.
fn check_fit(rest: Area, what: &str) -> Result<()> {
    if rest.height < 0.0 {
        return Err(Error::input(format!(
            "{what} has more text than fits; shorten it, or choose larger paper"
        )));
    }
    Ok(())
}
