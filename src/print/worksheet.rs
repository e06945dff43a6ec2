//! Sheets for a class: each stands alone, with a name line, a heading and the task.

use super::grid::{Grid, Spacing};
use super::job::{Job, Printout, Section};
use super::page::{Align, Area, Page, Style};
use super::paper::Length;
use super::pdf::{self, Binding};
use super::puzzle::{self, Handwriting, Puzzle, gather};
use super::words::{ANSWERS, DATE, NAME, PUZZLE};
use crate::base::error::Result;
use crate::pack::level::Level;
use crate::puzzle::drawing::{Color, Drawing, Stroke, Support};

// Sizes on A4.
const TITLE: Style = Style { size: 6.5, bold: true, color: Color::INK };
const BODY: Style = Style { size: 4.4, bold: false, color: Color::INK };
const CAPTION: Style = Style { size: 4.4, bold: true, color: Color::INK };
const SMALL_PRINT: Style = Style { size: 2.7, bold: false, color: Color(0x666d75) };
const HAIRLINE: Stroke = Stroke { color: Color::INK, width: 0.25 };
const GAP: f32 = 8.0;
const CAPTION_HEIGHT: f32 = 8.0;

const SMALLEST_CELL_TO_READ: f32 = 6.0;

pub(crate) fn worksheets(levels: &[Level], job: &Job) -> Result<Printout> {
    let mut puzzles = levels.iter().map(|level| Puzzle::new(level, job)).collect::<Result<Vec<_>>>()?;
    for (puzzle, number) in puzzles.iter_mut().zip(1..) {
        puzzle.number = if job.renumber { number } else { puzzle.number };
        if let Some(title) = &job.title {
            puzzle.heading.clone_from(title);
        }
    }
    let Sheets { pages, sections, handwriting, .. } = Sheets::lay_out(&puzzles, job)?;
    let title = puzzles.first().map_or("", |puzzle| &puzzle.heading);
    Ok(Printout {
        pdf: pdf::render(&pages, &job.fonts, job.words.language, Binding::Sheets { title })?,
        pages: pages.len(),
        sections,
        warnings: puzzle::warnings(&Vec::from_iter(&puzzles), &handwriting, job),
    })
}

pub(super) struct Sheets<'a> {
    job: &'a Job<'a>,
    area: Area,
    scale: f32,
    pub pages: Vec<Drawing>,
    sections: Vec<(Section, std::ops::RangeInclusive<usize>)>,
    handwriting: Handwriting,
}

impl<'a> Sheets<'a> {
    pub(super) fn lay_out(puzzles: &[Puzzle], job: &'a Job<'a>) -> Result<Self> {
        let margin = job.margin();
        let area = Area::within(job.paper, margin, [job.gutter.map_or(margin, |Length(left)| left), margin])?;
        let (pages, sections, handwriting) = Default::default();
        let mut sheets = Self { job, area, scale: job.paper.type_scale(), pages, sections, handwriting };
        for (way, &support) in job.supports.iter().enumerate() {
            let first = sheets.pages.len() + 1;
            // A page has one heading and one task, and the profiles of a pack may take turns.
            let groups = match job.per_page {
                1 => vec![Vec::from_iter(puzzles)],
                _ => gather(puzzles, |&puzzle| (&puzzle.heading, &puzzle.ways[way].instruction)),
            };
            for on_page in groups.iter().flat_map(|group| group.chunks(job.per_page)) {
                sheets.task_page(on_page, way)?;
            }
            sheets.sections.push((Section::Puzzles(support), first..=sheets.pages.len()));
        }
        if job.answer_key {
            let first = sheets.pages.len() + 1;
            for group in gather(puzzles, |&puzzle| &puzzle.heading) {
                sheets.answer_pages(&group)?;
            }
            sheets.sections.push((Section::Answers, first..=sheets.pages.len()));
        }
        Ok(sheets)
    }

    fn task_page(&mut self, puzzles: &[&Puzzle], way: usize) -> Result<()> {
        let mut page = Page::new(self.job.paper, &self.job.fonts);
        let area = self.name_line(&mut page);
        let area = self.heading(&mut page, &puzzles[0].heading, area);
        let area =
            page.paragraph(&puzzles[0].ways[way].instruction, BODY.scaled(self.scale), Align::Left, area);
        let grid = self.grid(area.below(area.top + 4.0 * self.scale), self.job.per_page);
        let cell = grid.cell(puzzles.iter().map(|puzzle| &puzzle.ways[way].drawing))?;
        for (at, puzzle) in puzzles.iter().enumerate() {
            let shown = &puzzle.ways[way];
            let support = if shown.unsupported.is_some() { Support::Normal } else { self.job.supports[way] };
            let mark = (self.job.supports != [Support::Normal]).then_some(support);
            self.place(&mut page, puzzle, mark, &shown.drawing, cell, grid.slot(at));
            self.handwriting.note(&shown.drawing, cell);
        }
        self.pages.push(page.drawing);
        Ok(())
    }

    fn answer_pages(&mut self, puzzles: &[&Puzzle]) -> Result<()> {
        let title = self.job.words.labelled(ANSWERS, &puzzles[0].heading);
        let mut headed = Page::new(self.job.paper, &self.job.fonts);
        let area = self.heading(&mut headed, &title, self.area);
        let area = area.below(area.top + 4.0 * self.scale);
        let is_readable = |&count: &usize| {
            let cell = self.grid(area, count).cell(puzzles.iter().map(|puzzle| &puzzle.answer));
            cell.is_ok_and(|cell| cell >= SMALLEST_CELL_TO_READ)
        };
        let count =
            self.job.answers_per_page.or_else(|| [6, 4, 2].into_iter().find(is_readable)).unwrap_or(1);
        let grid = self.grid(area, count);
        for on_page in puzzles.chunks(count) {
            let mut page = headed.clone();
            let cell = grid.cell(on_page.iter().map(|puzzle| &puzzle.answer))?;
            for (at, puzzle) in on_page.iter().enumerate() {
                self.place(&mut page, puzzle, None, &puzzle.answer, cell, grid.slot(at));
            }
            self.pages.push(page.drawing);
        }
        Ok(())
    }

    fn grid(&self, area: Area, count: usize) -> Grid {
        let spacing = Spacing { gap: GAP * self.scale, above: CAPTION_HEIGHT * self.scale, below: 0.0 };
        Grid::new(self.job.paper, area, spacing, count)
    }

    /// Lines for the name and the date. A word that was replaced by nothing takes its line along.
    fn name_line(&self, page: &mut Page) -> Area {
        let Self { area, scale, .. } = *self;
        let share = |from: f32, to: f32| Area {
            left: area.left + from * area.width,
            width: (to - from) * area.width,
            ..area
        };
        let fields = [(NAME, share(0.0, 0.64)), (DATE, share(0.68, 1.0))];
        let (baseline, mut below) = (area.top + 5.6 * scale, area);
        for (word, field) in fields {
            if let Some(label) = self.job.words.label(word) {
                let taken = page.text(&label, BODY.scaled(scale), Align::Left, field, baseline) + 2.0 * scale;
                let line = Area { left: field.left + taken, width: field.width - taken, ..field };
                page.rule(line, baseline + 0.4, HAIRLINE);
                below = area.below(area.top + 13.0 * scale);
            }
        }
        below
    }

    /// Returns the area below it.
    fn heading(&self, page: &mut Page, text: &str, area: Area) -> Area {
        page.text(text, TITLE.scaled(self.scale), Align::Left, area, area.top + 5.6 * self.scale);
        area.below(area.top + 8.4 * self.scale)
    }

    /// A drawing at the top of its slot, under its number and id.
    fn place(
        &self,
        page: &mut Page,
        puzzle: &Puzzle,
        mark: Option<Support>,
        drawing: &Drawing,
        cell: f32,
        slot: Area,
    ) {
        // A narrow slot has a smaller caption.
        let scale = self.scale.min(slot.width / 60.0);
        let (baseline, mut row) = (slot.top - 3.6 * scale, slot);
        if let Some(support) = mark {
            // One to three dots tell the teacher the ways apart, and put no label on a child.
            let filled = match support {
                Support::Easy => 1,
                Support::Normal => 2,
                Support::Hard => 3,
            };
            let (radius, pitch) = (0.9 * scale, 2.6 * scale);
            for at in 0..3 {
                let centre = (slot.right() - (2.5 - at as f32) * pitch, baseline - radius);
                let edge = Stroke { color: SMALL_PRINT.color, ..HAIRLINE };
                page.dot(centre, radius, (at < filled).then_some(edge.color), Some(edge));
            }
            row.width -= 3.6 * pitch;
        }
        let number = self.job.words.numbered(PUZZLE, puzzle.number);
        page.row((&number, CAPTION.scaled(scale)), (&puzzle.id, SMALL_PRINT.scaled(scale)), row, baseline);
        page.drawing.place(drawing, (slot.left + (slot.width - drawing.width * cell) / 2.0, slot.top), cell);
    }
}
