//! The measures and the type of a book.

use crate::base::error::Result;
use crate::print::grid::{Grid, Spacing};
use crate::print::job::Job;
use crate::print::kdp::{BLACK, SMALLEST_TYPE, THINNEST_LINE};
use crate::print::page::{Area, Style};
use crate::print::paper::Paper;

#[derive(Debug, Clone, Copy)]
pub(super) struct Design {
    paper: Paper,
    /// What the margins leave of a left and of a right page.
    areas: [Area; 2],
    /// Every measure is given for A4, and multiplied by this.
    pub scale: f32,
    pub title: Style,
    pub heading: Style,
    pub subtitle: Style,
    pub body: Style,
    pub caption: Style,
    pub small: Style,
}

impl Design {
    pub(super) fn new(job: &Job, gutter: f32) -> Result<Self> {
        let (paper, margin, scale) = (job.paper, job.margin(), job.paper.type_scale());
        // Lines that were made heavier for the press reach a little past their drawing.
        let area = |sides| Area::within(paper, margin, sides).map(|area| area.inset(THINNEST_LINE));
        let style = |size: f32, bold| Style { size: (size * scale).max(SMALLEST_TYPE), bold, color: BLACK };
        Ok(Self {
            paper,
            areas: [area([margin, gutter])?, area([gutter, margin])?],
            scale,
            title: style(15.0, true),
            heading: style(9.5, true),
            subtitle: style(6.0, false),
            body: style(4.4, false),
            caption: style(4.4, true),
            small: style(3.2, false),
        })
    }

    /// All that page `number` may print on.
    pub(super) fn area(&self, number: usize) -> Area {
        self.areas[number % 2]
    }

    /// The page without its foot.
    pub(super) fn body_area(&self, number: usize) -> Area {
        let area = self.area(number);
        Area { height: area.height - 10.0 * self.scale, ..area }
    }

    pub(super) fn puzzle_grid(&self, number: usize, count: usize) -> Grid {
        let spacing =
            Spacing { gap: 7.0 * self.scale, above: 1.5 * self.caption.size, below: 1.7 * self.small.size };
        Grid::new(self.paper, self.body_area(number), spacing, count)
    }

    pub(super) fn answer_grid(&self, number: usize, count: usize) -> Grid {
        let spacing = Spacing { gap: 4.0 * self.scale, above: 1.6 * self.small.size, below: 0.0 };
        Grid::new(self.paper, self.body_area(number), spacing, count)
    }

    /// The area for the lines of the contents, and the height of each.
    pub(super) fn contents(&self, number: usize) -> (Area, f32) {
        let area = self.body_area(number);
        (area.below(area.top + 0.1 * area.height + 2.0 * self.heading.size), 2.1 * self.body.size)
    }
}
