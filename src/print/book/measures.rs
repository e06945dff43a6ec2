//! The areas of a book's pages, and the sizes of its type.

use super::kdp::{BLACK, THINNEST_LINE};
use crate::base::error::Result;
use crate::print::layout::Layout;
use crate::print::page::{Area, TextStyle};
use crate::print::paper::Paper;
use crate::print::slots::{Slots, Spacing};

#[derive(Debug, Clone, Copy)]
pub(super) struct Measures {
    paper: Paper,
    /// What the margins leave of a left and of a right page.
    areas: [Area; 2],
    /// Every measure is given for A4, and multiplied by this.
    pub scale: f32,
    pub title: TextStyle,
    pub heading: TextStyle,
    pub subtitle: TextStyle,
    pub body: TextStyle,
    pub caption: TextStyle,
    pub small: TextStyle,
}

impl Measures {
    pub(super) fn new(layout: &Layout, gutter: f32) -> Result<Self> {
        let paper = layout.paper;
        let margin = layout.margin_or_default();
        let scale = paper.type_scale();
        // Lines that were made heavier for the press reach a little past their drawing, and need room for that.
        let area = |sides| Area::within(paper, margin, sides).map(|area| area.inset(THINNEST_LINE));
        let style =
            |size: f32, bold| TextStyle { size: (size * scale).max(layout.least_type()), bold, color: BLACK };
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

    /// The page without its footer.
    pub(super) fn body_area(&self, number: usize) -> Area {
        let area = self.area(number);
        Area { height: area.height - (10.0 * self.scale).max(2.0 * self.small.size), ..area }
    }

    pub(super) fn puzzle_slots(&self, number: usize, count: usize) -> Slots {
        let spacing =
            Spacing { gap: 7.0 * self.scale, above: 1.5 * self.caption.size, below: 1.7 * self.small.size };
        Slots::new(self.paper, self.body_area(number), spacing, count)
    }

    pub(super) fn answer_slots(&self, number: usize, count: usize) -> Slots {
        let spacing = Spacing { gap: 4.0 * self.scale, above: 1.6 * self.small.size, below: 0.0 };
        Slots::new(self.paper, self.body_area(number), spacing, count)
    }

    /// The area for the lines of the contents, and the height of each.
    pub(super) fn contents(&self, number: usize) -> (Area, f32) {
        let area = self.body_area(number);
        (area.below(area.top + 0.1 * area.height + 2.0 * self.heading.size), 2.1 * self.body.size)
    }
}
