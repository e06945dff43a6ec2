//! The interior of a book for print on demand.
//!
//! Pages refer to later ones, so a [`plan`] first says what each page holds, and [`pages`] then draws them.

mod chapters;
mod kdp;
mod measures;
mod pages;
mod plan;
mod table;

#[cfg(test)]
mod tests;

use self::chapters::Chapter;
pub use self::chapters::Chapters;
pub use self::kdp::PaperColor;
use self::measures::Measures;
use self::pages::{FrontMatter, Typesetter};
use self::plan::Plan;
use super::content::Content;
use super::layout::{Layout, Setup};
use super::paper::INCH;
use super::pdf::{self, Binding};
use super::printout::{Printout, Section, SectionKind};
use super::puzzle::{self, SmallCells, SmallType};
use super::warning::Warning;
use crate::base::error::Result;
use crate::puzzle::drawing::{Drawing, Support};

/// The default gutter is this much wider than a printer demands, so that a pencil reaches every cell.
const EXTRA_GUTTER: f32 = 0.25 * INCH;

/// Makes the interior of a book in black and grey, with a title page, contents, chapters and answers.
///
/// The book is held against Amazon KDP's rules, and each rule that it breaks is a [`Warning`].
///
/// ```
/// use packgen::print::{Book, Content, Layout};
///
/// let levels = packgen::Profile::load("sudoku_4x4")?.generate("volume 1", 20)?;
/// let layout = Layout::new().paper("6x9in".parse()?).title("First Sudoku");
/// let printout = Book::new(Content::from_levels(levels)).layout(layout).author("A. Setter").run()?;
/// assert!(printout.warnings.is_empty());
/// # Ok::<(), packgen::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Book {
    content: Content,
    layout: Layout,
    support: Support,
    front_matter: FrontMatter,
    chapters: Option<Chapters>,
    paper_color: PaperColor,
}

impl Book {
    /// A book of these levels, in the default layout. Its puzzles are numbered from 1.
    pub fn new(content: Content) -> Self {
        Self {
            content,
            layout: Layout::new(),
            support: Support::Normal,
            front_matter: FrontMatter::default(),
            chapters: None,
            paper_color: PaperColor::White,
        }
    }

    /// The paper, the type, the words and the title.
    pub fn layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    /// How much help the puzzles give.
    pub fn support(self, support: Support) -> Self {
        Self { support, ..self }
    }

    /// The line below the title. The default states the number of puzzles.
    pub fn subtitle(mut self, subtitle: impl Into<String>) -> Self {
        self.front_matter.subtitle = Some(subtitle.into());
        self
    }

    /// The name on the title page.
    pub fn author(mut self, author: impl Into<String>) -> Self {
        self.front_matter.author = author.into();
        self
    }

    /// The lines on the back of the title page, such as the copyright and the ISBN.
    pub fn imprint(mut self, imprint: impl Into<String>) -> Self {
        self.front_matter.imprint = imprint.into();
        self
    }

    /// What makes a chapter. The default is months if the levels have dates, and otherwise parts.
    pub fn chapters(self, chapters: Chapters) -> Self {
        Self { chapters: Some(chapters), ..self }
    }

    /// The paper that the book will be printed on, which limits its pages. The default is white.
    pub fn paper_color(self, paper_color: PaperColor) -> Self {
        Self { paper_color, ..self }
    }

    /// Makes the PDF.
    ///
    /// # Errors
    /// As for [`Worksheets::run`](super::Worksheets::run). Also if a text is too long for its page, if months
    /// are to be the chapters of levels without dates, or if the font has colours.
    pub fn run(self) -> Result<Printout> {
        let Self { content, layout, .. } = &self;
        content.check_count()?;
        let supports = [self.support];
        let setup = Setup::new(layout, &supports, content.seed.as_deref())?;
        for shaper in [false, true].map(|bold| setup.fonts.get(bold)) {
            if shaper.has_colors() {
                return Err(shaper
                    .font
                    .error("the font has colours, and a book is printed in black; choose another"));
            }
        }
        let chapters = chapters::divide(content, self.chapters, &setup)?;
        let interior = lay_out(&chapters, &setup, &self.front_matter)?;

        let puzzles = Vec::from_iter(chapters.iter().flat_map(|chapter| &chapter.puzzles));
        let mut warnings = puzzle::warnings(&puzzles, &interior.small_cells, &setup);
        // In ordinary print, the printer's rule on small type gives the warning.
        warnings.extend(interior.small_type.warnings(&setup).filter(|_| layout.large_print));
        let without_example = chapters.iter().filter(|chapter| layout.examples && chapter.example.is_empty());
        warnings.extend(without_example.map(|chapter| Warning::NoExample { chapter: chapter.title.clone() }));
        let facts = kdp::BookFacts {
            paper: layout.paper,
            paper_color: self.paper_color,
            margin: layout.margin_or_default(),
            gutter: interior.gutter,
            smallest_types: interior.pages.iter().map(|page| setup.fonts.smallest_type(page)).collect(),
            pages_before_answers: interior.first_answer - 1,
        };
        warnings.extend(kdp::violations(&facts).into_iter().map(Warning::Kdp));

        let puzzle_pages = interior.first_puzzle..=interior.first_answer - 1;
        let mut sections = vec![Section { kind: SectionKind::Puzzles(self.support), pages: puzzle_pages }];
        if layout.answer_key {
            sections
                .push(Section { kind: SectionKind::Answers, pages: interior.first_answer..=interior.last });
        }
        Ok(Printout {
            pdf: pdf::render(&interior.pages, &setup.fonts, layout.language, Binding::Book)?,
            pages: interior.pages.len(),
            sections,
            warnings,
            inputs: layout.files().chain(content.files.iter().cloned()).collect(),
        })
    }
}

/// The finished pages. Page numbers count from 1.
struct Interior {
    pages: Vec<Drawing>,
    gutter: f32,
    first_puzzle: usize,
    /// The page after `last` if there are no answers.
    first_answer: usize,
    /// The last page that is not blank.
    last: usize,
    small_cells: SmallCells,
    small_type: SmallType,
}

fn lay_out(chapters: &[Chapter], setup: &Setup, front_matter: &FrontMatter) -> Result<Interior> {
    let layout = setup.layout;
    let gutter_for = |pages| match layout.gutter {
        Some(gutter) => gutter.millimetres(),
        None => (kdp::least_gutter(pages) + EXTRA_GUTTER).max(layout.margin_or_default()),
    };
    // More pages need a wider gutter, which may leave room for fewer answers, and so take more pages.
    // The book is therefore planned again until its gutter is wide enough.
    let mut gutter = gutter_for(0);
    let (measures, plan) = loop {
        let measures = Measures::new(layout, gutter)?;
        let plan = Plan::new(chapters, setup, &measures);
        let needed = gutter_for(plan.pages.len());
        if needed <= gutter {
            break (measures, plan);
        }
        gutter = needed;
    };
    let title = layout.title.clone().unwrap_or_else(|| chapters::default_title(chapters, setup));
    let mut typesetter = Typesetter {
        setup,
        front_matter,
        measures,
        plan: &plan,
        title,
        small_cells: SmallCells::default(),
        small_type: SmallType::default(),
    };
    let pages = (1..=plan.pages.len()).map(|number| typesetter.page(number)).collect::<Result<_>>()?;
    let last = plan.last_page();
    let first_answer = match plan.entries.last() {
        Some(answers) if layout.answer_key => answers.page,
        _ => last + 1,
    };
    let first_puzzle = plan.entries.first().map_or(1, |entry| entry.page);
    let Typesetter { small_cells, small_type, .. } = typesetter;
    Ok(Interior { pages, gutter, first_puzzle, first_answer, last, small_cells, small_type })
}
