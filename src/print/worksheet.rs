//! Sheets for a class: each stands alone, with a name line, a heading and the task.

use super::content::Content;
use super::layout::{Layout, Setup};
use super::page::{Align, Area, Page, TextStyle};
use super::paper::Length;
use super::pdf::{self, Binding};
use super::printout::{Printout, Section, SectionKind};
use super::puzzle::{self, Exercise, Puzzle, SmallCells, SmallType, group_by};
use super::slots::{Slots, Spacing};
use super::words::{ANSWERS, DATE, EXAMPLE, NAME};
use crate::base::error::Result;
use crate::puzzle::drawing::{Color, Drawing, Shape, Stroke, Support};

// Sizes on A4.
const TITLE: TextStyle = TextStyle { size: 6.5, bold: true, color: Color::INK };
const BODY: TextStyle = TextStyle { size: 4.4, bold: false, color: Color::INK };
const CAPTION: TextStyle = TextStyle { size: 4.4, bold: true, color: Color::INK };
const SMALL_PRINT: TextStyle = TextStyle { size: 2.7, bold: false, color: Color(0x666d75) };
const SEED: TextStyle = TextStyle { size: 3.2, bold: false, color: Color::INK };
const HAIRLINE: Stroke = Stroke { color: Color::INK, width: 0.25 };
const GAP: f32 = 8.0;
const CAPTION_HEIGHT: f32 = 8.0;

const SMALLEST_CELL_TO_READ: f32 = 6.0;
const CELL_OF_AN_EXAMPLE: f32 = 11.0;
/// The side of a square to calculate in, as in an exercise book.
const SQUARE: f32 = 5.0;
const SQUARE_LINE: Stroke = Stroke { color: Color(0xa3abb4), width: 0.12 };
/// The least share of the room below the task that is squared.
const SQUARED_SHARE: f32 = 0.35;

/// Makes sheets that each stand alone, with a name line, a heading and the task. The answer key follows on
/// pages of its own. The [module](super) has an example.
#[derive(Debug, Clone)]
#[must_use]
pub struct Worksheets {
    content: Content,
    layout: Layout,
    supports: Vec<Support>,
}

impl Worksheets {
    /// Sheets of these levels, in the default layout and with normal support.
    pub fn new(content: Content) -> Self {
        Self { content, layout: Layout::new(), supports: vec![Support::Normal] }
    }

    /// The paper, the type and the words.
    pub fn layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    /// Prints every level once with each of these kinds of support. All share one answer key.
    pub fn supports(self, supports: impl IntoIterator<Item = Support>) -> Self {
        Self { supports: supports.into_iter().collect(), ..self }
    }

    /// Makes the PDF.
    ///
    /// # Errors
    /// If an option or the number of levels is out of range, a level cannot be played on paper, a page has no
    /// room for its puzzles, or the font is damaged or lacks a letter.
    pub fn run(self) -> Result<Printout> {
        let Self { content, layout, supports } = &self;
        content.check_count()?;
        let setup = Setup::new(layout, supports, content.seed.as_deref())?;
        let mut puzzles = Vec::new();
        for (level, number) in content.levels.iter().zip(1..) {
            let mut puzzle = Puzzle::new(level, &setup)?;
            if content.renumber {
                puzzle.number = number;
            }
            puzzle.day = content.per_day.map(|count| puzzles.len() / count + 1);
            if let Some(title) = &layout.title {
                puzzle.heading.clone_from(title);
            }
            puzzles.push(puzzle);
        }
        let SheetPages { pages, sections, small_cells, small_type, .. } =
            SheetPages::lay_out(&puzzles, &setup)?;
        let binding = Binding::Sheets { title: &puzzles[0].heading };
        let mut warnings = puzzle::warnings(&Vec::from_iter(&puzzles), &small_cells, &setup);
        warnings.extend(small_type.warnings(&setup));
        Ok(Printout {
            pdf: pdf::render(&pages, &setup.fonts, layout.language, binding)?,
            pages: pages.len(),
            sections,
            warnings,
            inputs: layout.files().chain(content.files.iter().cloned()).collect(),
        })
    }
}

pub(super) struct SheetPages<'a> {
    setup: &'a Setup<'a>,
    /// The paper within its margins.
    area: Area,
    /// The sizes of A4 are multiplied by this.
    scale: f32,
    pub pages: Vec<Drawing>,
    sections: Vec<Section>,
    small_cells: SmallCells,
    small_type: SmallType,
}

impl<'a> SheetPages<'a> {
    pub(super) fn lay_out(puzzles: &[Puzzle], setup: &'a Setup<'a>) -> Result<Self> {
        let layout = setup.layout;
        let margin = layout.margin_or_default();
        let left = layout.gutter.map_or(margin, Length::millimetres);
        let mut sheets = Self {
            setup,
            area: Area::within(layout.paper, margin, [left, margin])?,
            scale: layout.paper.type_scale(),
            pages: Vec::new(),
            sections: Vec::new(),
            small_cells: SmallCells::default(),
            small_type: SmallType::default(),
        };
        for (exercise, &support) in setup.supports.iter().enumerate() {
            // A page is for one day, and has one heading and one instruction. Its puzzles must agree in these.
            let groups = match layout.per_page {
                1 => vec![Vec::from_iter(puzzles)],
                _ => group_by(puzzles, |&puzzle| {
                    (puzzle.day, &puzzle.heading, &puzzle.exercises[exercise].instruction)
                }),
            };
            for on_page in groups.iter().flat_map(|group| group.chunks(layout.per_page)) {
                sheets.add_task_page(on_page, exercise)?;
            }
            sheets.end_section(SectionKind::Puzzles(support));
        }
        if layout.answer_key {
            for group in group_by(puzzles, |&puzzle| &puzzle.heading) {
                sheets.add_answer_pages(&group)?;
            }
            sheets.end_section(SectionKind::Answers);
        }
        Ok(sheets)
    }

    /// Makes a section of the pages since the last one.
    fn end_section(&mut self, kind: SectionKind) {
        let first = self.sections.last().map_or(1, |section| section.pages.end() + 1);
        self.sections.push(Section { kind, pages: first..=self.pages.len() });
    }

    /// `exercise` is an index into each puzzle's exercises.
    fn add_task_page(&mut self, puzzles: &[&Puzzle], exercise: usize) -> Result<()> {
        let Setup { layout, supports, fonts, words, .. } = self.setup;
        let mut page = Page::new(layout.paper, fonts);
        let area = self.name_line(&mut page);
        let area = self.heading(&mut page, &puzzles[0].heading, area);
        let Exercise { instruction, aids, .. } = &puzzles[0].exercises[exercise];
        let mut area =
            match aids.worked_example.as_ref().filter(|_| layout.examples && layout.instruction.is_none()) {
                Some(example) => self.worked_example(&mut page, example, area),
                None => page.paragraph(instruction, self.style(BODY), Align::Left, area),
            };
        if let Some(note) = puzzles.iter().find_map(|puzzle| puzzle.exercises[exercise].logic_note.as_ref()) {
            area = page.paragraph(note, self.style(BODY), Align::Left, area);
        }
        let area = area.below(area.top + 4.0 * self.scale);
        let needs_squares = puzzles.iter().any(|puzzle| puzzle.exercises[exercise].aids.needs_squares);
        let has_squares = layout.squares.unwrap_or(needs_squares);
        let share = if has_squares { 1.0 - SQUARED_SHARE } else { 1.0 };
        let slots = self.slots(Area { height: share * area.height, ..area }, layout.per_page);
        let mut bottom = area.top;
        let cell = slots.cell_width(puzzles.iter().map(|puzzle| &puzzle.exercises[exercise].drawing))?;
        for (at, puzzle) in puzzles.iter().enumerate() {
            let shown = &puzzle.exercises[exercise];
            let mark = if *supports == [Support::Normal] {
                None
            } else if shown.unsupported.is_some() {
                Some(Support::Normal)
            } else {
                Some(supports[exercise])
            };
            let name = words.puzzle_name(puzzle.number, puzzle.day, shown.logic_note.is_some());
            self.place(&mut page, [&name, &puzzle.id], mark, &shown.drawing, cell, slots.slot(at));
            self.small_cells.note(&shown.drawing, cell);
            self.small_type.note(&shown.drawing, cell, false, self.setup);
            bottom = bottom.max(slots.slot(at).top + shown.drawing.height * cell);
        }
        if has_squares {
            draw_squares(&mut page, area.below(bottom + SQUARE));
        }
        self.pages.push(page.drawing);
        Ok(())
    }

    fn add_answer_pages(&mut self, puzzles: &[&Puzzle]) -> Result<()> {
        let Setup { layout, seed, fonts, words, .. } = self.setup;
        let mut template = Page::new(layout.paper, fonts);
        let mut area = self.heading(&mut template, &words.labelled(ANSWERS, &puzzles[0].heading), self.area);
        if let Some(line) = seed.and_then(|seed| words.seed_line(seed)) {
            area = template.paragraph(&line, self.style(SEED), Align::Left, area);
        }
        let area = area.below(area.top + 4.0 * self.scale);
        let smallest =
            puzzles.iter().map(|puzzle| fonts.smallest_type(&puzzle.answer)).fold(f32::INFINITY, f32::min);
        let is_readable = |&count: &usize| {
            let cell = self.slots(area, count).cell_width(puzzles.iter().map(|puzzle| &puzzle.answer));
            cell.is_ok_and(|cell| cell >= SMALLEST_CELL_TO_READ && cell * smallest >= layout.least_type())
        };
        let count = layout.answers_per_page.or_else(|| [6, 4, 2].into_iter().find(is_readable)).unwrap_or(1);
        let slots = self.slots(area, count);
        for on_page in puzzles.chunks(count) {
            let mut page = template.clone();
            let cell = slots.cell_width(on_page.iter().map(|puzzle| &puzzle.answer))?;
            for (at, puzzle) in on_page.iter().enumerate() {
                let name = words.puzzle_name(puzzle.number, puzzle.day, false);
                self.place(&mut page, [&name, &puzzle.id], None, &puzzle.answer, cell, slots.slot(at));
                self.small_type.note(&puzzle.answer, cell, true, self.setup);
            }
            self.pages.push(page.drawing);
        }
        Ok(())
    }

    /// A style at the size for this paper.
    fn style(&self, on_a4: TextStyle) -> TextStyle {
        let least = if self.setup.layout.large_print { self.setup.layout.least_type() } else { 0.0 };
        TextStyle { size: (on_a4.size * self.scale).max(least), ..on_a4 }
    }

    /// Returns the area below the example.
    fn worked_example(&self, page: &mut Page, example: &Drawing, area: Area) -> Area {
        let style = self.style(BODY);
        let cell = CELL_OF_AN_EXAMPLE * self.scale;
        let label = self.setup.words.label(EXAMPLE).unwrap_or_default();
        let taken = page.text(&label, style, Align::Left, area, area.top + 0.55 * cell + 0.35 * style.size);
        let room = area.indented(taken + style.size);
        let cell = cell.min(room.width / example.width).max(0.0);
        page.drawing.place(example, (room.left, room.top), cell);
        area.below(area.top + example.height * cell)
    }

    fn slots(&self, area: Area, count: usize) -> Slots {
        let spacing = Spacing { gap: GAP * self.scale, above: CAPTION_HEIGHT * self.scale, below: 0.0 };
        Slots::new(self.setup.layout.paper, area, spacing, count)
    }

    /// Draws the lines for the name and the date, and returns the area below them. If the user has replaced
    /// one of the two words by nothing, its line is left out too.
    fn name_line(&self, page: &mut Page) -> Area {
        let Self { area, scale, .. } = *self;
        let share = |from: f32, to: f32| Area {
            left: area.left + from * area.width,
            width: (to - from) * area.width,
            ..area
        };
        let baseline = area.top + 5.6 * scale;
        let mut below = area;
        for (word, field) in [(NAME, share(0.0, 0.64)), (DATE, share(0.68, 1.0))] {
            if let Some(label) = self.setup.words.label(word) {
                let taken = page.text(&label, self.style(BODY), Align::Left, field, baseline) + 2.0 * scale;
                page.rule(field.indented(taken), baseline + 0.4, HAIRLINE);
                below = area.below(area.top + 13.0 * scale);
            }
        }
        below
    }

    /// Returns the area below the heading.
    fn heading(&self, page: &mut Page, text: &str, area: Area) -> Area {
        page.text(text, self.style(TITLE), Align::Left, area, area.top + 5.6 * self.scale);
        area.below(area.top + 8.4 * self.scale)
    }

    /// Puts a drawing at the top of its slot, under its name, its id and the mark of its support.
    fn place(
        &self,
        page: &mut Page,
        [name, id]: [&str; 2],
        mark: Option<Support>,
        drawing: &Drawing,
        cell: f32,
        slot: Area,
    ) {
        // A narrow slot has a smaller caption.
        let scale = self.scale.min(slot.width / 60.0);
        let baseline = slot.top - 3.6 * scale;
        let mut row = slot;
        if let Some(support) = mark {
            row.width -= support_mark(page, support, slot.right(), baseline, scale);
        }
        let caption = if self.setup.layout.large_print { self.style(CAPTION) } else { CAPTION.scaled(scale) };
        page.row((name, caption), (id, SMALL_PRINT.scaled(scale)), row, baseline);
        page.drawing.place(drawing, (slot.left + (slot.width - drawing.width * cell) / 2.0, slot.top), cell);
    }
}

/// Draws three dots that end at `right`, and returns the width that they take. The number of filled dots
/// tells the teacher which support a sheet has, where a word such as "easy" would label the child.
fn support_mark(page: &mut Page, support: Support, right: f32, baseline: f32, scale: f32) -> f32 {
    let filled = match support {
        Support::Easy => 1,
        Support::Normal => 2,
        Support::Hard => 3,
    };
    let radius = 0.9 * scale;
    let pitch = 2.6 * scale;
    let edge = Stroke { color: SMALL_PRINT.color, ..HAIRLINE };
    for at in 0..3 {
        let centre = (right - (2.5 - at as f32) * pitch, baseline - radius);
        page.dot(centre, radius, (at < filled).then_some(edge.color), Some(edge));
    }
    3.6 * pitch
}

/// Fills the area with as many whole squares as fit.
fn draw_squares(page: &mut Page, area: Area) {
    let [columns, rows] = [area.width, area.height].map(|length| (length / SQUARE) as usize);
    let left = area.left + (area.width - columns as f32 * SQUARE) / 2.0;
    let corner = |column: usize, row: usize| (left + column as f32 * SQUARE, area.top + row as f32 * SQUARE);
    let down = (0..=columns).map(|column| [corner(column, 0), corner(column, rows)]);
    let across = (0..=rows).map(|row| [corner(0, row), corner(columns, row)]);
    page.drawing.shapes.extend(down.chain(across).map(|[from, to]| Shape::Line {
        from,
        to,
        stroke: SQUARE_LINE,
    }));
}
