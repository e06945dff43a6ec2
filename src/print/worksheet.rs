//! Lays levels out on A4 pages. All lengths are millimetres.

use std::collections::BTreeSet;

use super::pdf;
use crate::base::error::{Error, Result};
use crate::family::drawing::{Color, DrawOptions, Drawing, Language, Shape, Stroke, font};
use crate::level::Level;
use crate::profile::Profile;

const PAGE_WIDTH: f32 = 210.0;
const PAGE_HEIGHT: f32 = 297.0;
const MARGIN: f32 = 15.0;
const TEXT_WIDTH: f32 = PAGE_WIDTH - 2.0 * MARGIN;
/// Between the puzzles of a page.
const GAP: f32 = 8.0;
const CAPTION_HEIGHT: f32 = 8.0;
/// A small grid would otherwise fill the page with cells as large as a hand.
const LARGEST_CELL: f32 = 26.0;
const SMALLEST_CELL_TO_WRITE_IN: f32 = 8.0;
const ROOM_PER_DIGIT: f32 = 2.5;
const SMALLEST_CELL_TO_READ: f32 = 6.0;

const TITLE: Style = Style { size: 6.5, bold: true, color: Color::INK };
const BODY: Style = Style { size: 4.4, bold: false, color: Color::INK };
const CAPTION: Style = Style { size: 4.4, bold: true, color: Color::INK };
const SMALL_PRINT: Style = Style { size: 2.7, bold: false, color: Color(0x666d75) };

/// How many puzzles share a page.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum PerPage {
    #[default]
    #[value(name = "1")]
    One,
    #[value(name = "2")]
    Two,
    #[value(name = "4")]
    Four,
    #[value(name = "6")]
    Six,
}

impl PerPage {
    fn columns_and_rows(self) -> (usize, usize) {
        match self {
            Self::One => (1, 1),
            Self::Two => (1, 2),
            Self::Four => (2, 2),
            Self::Six => (2, 3),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct SheetOptions {
    pub per_page: PerPage,
    pub language: Language,
    /// The heading, in place of the profile's display name.
    pub title: Option<String>,
    pub answer_key: bool,
}

/// Finished pages.
pub(crate) struct Worksheets {
    pub pdf: Vec<u8>,
    pub puzzle_pages: usize,
    pub answer_pages: usize,
    /// What the user should know before printing.
    pub warnings: Vec<String>,
}

impl Worksheets {
    pub(crate) fn new(levels: &[Level], options: &SheetOptions) -> Result<Self> {
        let puzzles: Vec<_> =
            levels.iter().map(|level| Puzzle::new(level, options)).collect::<Result<_>>()?;
        let Pages { mut pages, cell } = lay_out(&puzzles, Side::Task, options.per_page, options.language);
        let puzzle_pages = pages.len();
        if options.answer_key {
            pages.extend(answer_key(&puzzles, options.language));
        }
        let title = puzzles.first().map_or("", |puzzle| &puzzle.title);
        Ok(Self {
            pdf: pdf::render(&pages, title, options.language),
            puzzle_pages,
            answer_pages: pages.len() - puzzle_pages,
            warnings: missing_letters(&puzzles)
                .into_iter()
                .chain(small_cells(&puzzles, cell, options.per_page))
                .collect(),
        })
    }
}

fn missing_letters(puzzles: &[Puzzle]) -> Option<String> {
    let letters = puzzles.iter().flat_map(|puzzle| puzzle.title.chars());
    let missing: String =
        letters.filter(|&letter| !font::has(letter)).collect::<BTreeSet<_>>().iter().collect();
    (!missing.is_empty()).then(|| {
        format!("the font lacks {missing:?}, so the heading shows `?` there; --title sets another heading")
    })
}

fn small_cells(puzzles: &[Puzzle], cell: f32, per_page: PerPage) -> Option<String> {
    let digits = puzzles.iter().flat_map(|puzzle| &puzzle.task.shapes).map(|shape| match shape {
        Shape::Text { text, .. } => text.chars().count(),
        _ => 0,
    });
    let needed = SMALLEST_CELL_TO_WRITE_IN.max(ROOM_PER_DIGIT * digits.max().unwrap_or(0) as f32);
    let remedy = if per_page == PerPage::One { "enlarge the pages to A3" } else { "lower --per-page" };
    (cell < needed)
        .then(|| format!("cells are only {cell:.1} mm wide, which is tight for handwriting; {remedy}"))
}

/// What the pages show of one level.
struct Puzzle {
    title: String,
    instruction: String,
    number: u64,
    id: String,
    task: Drawing,
    answer: Drawing,
}

impl Puzzle {
    fn new(level: &Level, options: &SheetOptions) -> Result<Self> {
        let (profile, language) = (level.profile(), options.language);
        let drawn = DrawOptions { language, ..DrawOptions::default() };
        let task = level.task(drawn)?.ok_or_else(|| {
            let family = profile.family();
            Error::input(format!("{family} levels cannot be played on paper; `packgen show --svg` draws one"))
        })?;
        Ok(Self {
            title: options.title.clone().unwrap_or_else(|| heading(profile, language)),
            instruction: task.instruction,
            number: level.number(),
            id: level.id(),
            task: level.draw(drawn)?,
            answer: level.draw(DrawOptions { solution: true, ..drawn })?,
        })
    }

    fn drawing(&self, side: Side) -> &Drawing {
        match side {
            Side::Task => &self.task,
            Side::Answer => &self.answer,
        }
    }
}

/// The display name, in the sheet's language if it is a built-in one.
fn heading(profile: &Profile, language: Language) -> String {
    let name = profile.display_name();
    profile.engine().heading(name, language).unwrap_or_else(|| name.to_owned())
}

#[derive(Clone, Copy)]
enum Side {
    Task,
    Answer,
}

struct Words {
    name: &'static str,
    date: &'static str,
    puzzle: &'static str,
    answers: &'static str,
}

impl Words {
    fn of(language: Language) -> Self {
        match language {
            Language::German => {
                Self { name: "Name:", date: "Datum:", puzzle: "Rätsel", answers: "Lösungen" }
            }
            Language::English => Self { name: "Name:", date: "Date:", puzzle: "Puzzle", answers: "Answers" },
        }
    }
}

struct Pages {
    pages: Vec<Drawing>,
    /// The width of the smallest cell.
    cell: f32,
}

/// As many answers on a page as stay easy to read.
fn answer_key(puzzles: &[Puzzle], language: Language) -> Vec<Drawing> {
    let attempt = |per_page| lay_out(puzzles, Side::Answer, per_page, language);
    let mut dense = [PerPage::Six, PerPage::Four, PerPage::Two].into_iter().map(attempt);
    dense.find(|key| key.cell >= SMALLEST_CELL_TO_READ).unwrap_or_else(|| attempt(PerPage::One)).pages
}

fn lay_out(puzzles: &[Puzzle], side: Side, per_page: PerPage, language: Language) -> Pages {
    let ((columns, rows), words) = (per_page.columns_and_rows(), Words::of(language));
    let mut laid_out = Pages { pages: Vec::new(), cell: LARGEST_CELL };
    // A page has one heading, and a pack may change its profile on the way.
    let runs = puzzles.chunk_by(|a, b| a.title == b.title && a.instruction == b.instruction);
    for on_page in runs.flat_map(|run| run.chunks(columns * rows)) {
        let mut page = Page(Drawing { width: PAGE_WIDTH, height: PAGE_HEIGHT, shapes: Vec::new() });
        let top = match side {
            Side::Task => page.task_heading(&on_page[0], &words),
            Side::Answer => page.title(&format!("{}: {}", words.answers, on_page[0].title), MARGIN),
        };
        let share = |length: f32, parts: usize| (length + GAP) / parts as f32 - GAP;
        let (width, height) = (share(TEXT_WIDTH, columns), share(PAGE_HEIGHT - MARGIN - top, rows));
        let fitting =
            |drawing: &Drawing| (width / drawing.width).min((height - CAPTION_HEIGHT) / drawing.height);
        let cell = on_page.iter().map(|puzzle| fitting(puzzle.drawing(side))).fold(LARGEST_CELL, f32::min);
        for (at, puzzle) in on_page.iter().enumerate() {
            let left = MARGIN + (at % columns) as f32 * (width + GAP);
            let top = top + (at / columns) as f32 * (height + GAP);
            let middle = top + CAPTION.size / 2.0;
            page.text(&format!("{} {}", words.puzzle, puzzle.number), CAPTION, (left, middle), width);
            let id_left = left + width - font::width(&puzzle.id, SMALL_PRINT.size, SMALL_PRINT.bold);
            page.text(&puzzle.id, SMALL_PRINT, (id_left, middle + 0.6), width);
            let drawing = puzzle.drawing(side);
            page.0.place(drawing, (left + (width - drawing.width * cell) / 2.0, top + CAPTION_HEIGHT), cell);
        }
        laid_out.cell = laid_out.cell.min(cell);
        laid_out.pages.push(page.0);
    }
    laid_out
}

#[derive(Clone, Copy)]
struct Style {
    size: f32,
    bold: bool,
    color: Color,
}

struct Page(Drawing);

impl Page {
    /// The name line, the title and the instruction. Returns where the puzzles may start.
    fn task_heading(&mut self, puzzle: &Puzzle, words: &Words) -> f32 {
        self.field(words.name, MARGIN, 135.0);
        self.field(words.date, 142.0, PAGE_WIDTH - MARGIN);
        let mut y = self.title(&puzzle.title, MARGIN + 13.0) - 2.0;
        for line in font::wrap(&puzzle.instruction, BODY.size, TEXT_WIDTH) {
            self.text(&line, BODY, (MARGIN, y), TEXT_WIDTH);
            y += 1.35 * BODY.size;
        }
        y + 2.0
    }

    /// Returns the height at which the page goes on.
    fn title(&mut self, title: &str, top: f32) -> f32 {
        self.text(title, TITLE, (MARGIN, top + TITLE.size / 2.0), TEXT_WIDTH);
        top + 2.0 * TITLE.size
    }

    /// A label and a line to write on.
    fn field(&mut self, label: &str, left: f32, right: f32) {
        let end = self.text(label, BODY, (left, MARGIN + 4.0), right - left);
        let (y, stroke) = (MARGIN + 6.0, Stroke { color: Color::INK, width: 0.25 });
        self.0.shapes.push(Shape::Line { from: (end + 2.0, y), to: (right, y), stroke });
    }

    /// Writes from `left` on, centred on the height `y`, and returns where the text ends.
    fn text(
        &mut self,
        text: &str,
        Style { size, bold, color }: Style,
        (left, y): (f32, f32),
        max_width: f32,
    ) -> f32 {
        let width = font::width(text, size, bold).min(max_width);
        let text = text.to_owned();
        self.0.shapes.push(Shape::Text { x: left + width / 2.0, y, size, max_width, text, color, bold });
        left + width
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A puzzle whose task and answer are a frame of this many cells.
    fn puzzle(number: u64, title: &str, width: f32, height: f32) -> Puzzle {
        let frame = Shape::Rect { x: 0.0, y: 0.0, width, height, radius: 0.0, fill: None, stroke: None };
        let task = Drawing { width, height, shapes: vec![frame] };
        let (title, instruction, id) = (title.to_owned(), "Fill in. ".repeat(20), format!("x{number:016x}"));
        Puzzle { title, instruction, number, id, answer: task.clone(), task }
    }

    /// The left, top, right and bottom edge of every frame and text.
    fn boxes(page: &Drawing) -> Vec<[f32; 4]> {
        let edges = |shape: &Shape| match *shape {
            Shape::Rect { x, y, width, height, .. } => Some([x, y, x + width, y + height]),
            Shape::Text { x, y, size, max_width, ref text, bold, .. } => {
                let half = font::width(text, size, bold).min(max_width) / 2.0;
                Some([x - half, y - size / 2.0, x + half, y + size / 2.0])
            }
            Shape::Line { .. } | Shape::Outline { .. } => None,
        };
        page.shapes.iter().filter_map(edges).collect()
    }

    #[test]
    fn nothing_overlaps_or_leaves_the_margins() {
        let title = "A very long title. ".repeat(9);
        for (width, height) in [(4.0, 4.0), (9.0, 12.0), (40.0, 5.0), (3.0, 50.0)] {
            let puzzles: Vec<_> = (1..=7).map(|n| puzzle(n * 7_000_000, &title, width, height)).collect();
            let tasks = [PerPage::One, PerPage::Two, PerPage::Four, PerPage::Six]
                .into_iter()
                .flat_map(|per_page| lay_out(&puzzles, Side::Task, per_page, Language::German).pages);
            for page in tasks.chain(answer_key(&puzzles, Language::English)) {
                let boxes = boxes(&page);
                for (at, a) in boxes.iter().enumerate() {
                    assert!(a[0] > 14.9 && a[1] > 14.9 && a[2] < 195.1 && a[3] < 282.1, "{a:?}");
                    for b in &boxes[..at] {
                        assert!(a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1], "{a:?} {b:?}");
                    }
                }
            }
        }
    }

    #[test]
    fn another_title_starts_another_page() {
        let puzzles = [(1, "A"), (2, "B"), (3, "B")].map(|(number, title)| puzzle(number, title, 4.0, 4.0));
        assert_eq!(lay_out(&puzzles, Side::Task, PerPage::Four, Language::German).pages.len(), 2);
    }

    #[test]
    fn the_answer_key_is_as_dense_as_stays_readable() {
        let pages = |cells| {
            let puzzles: Vec<_> = (1..=12).map(|number| puzzle(number, "A", cells, cells)).collect();
            answer_key(&puzzles, Language::German).len()
        };
        assert_eq!([9.0, 14.0, 17.0, 40.0].map(pages), [2, 3, 6, 12]);
    }
}
