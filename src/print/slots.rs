//! Shares a page among puzzles.

use super::page::Area;
use super::paper::Paper;
use crate::base::error::{Error, Result};
use crate::puzzle::drawing::Drawing;

/// The widest cell on A4 or smaller paper. A small puzzle would otherwise fill the page with cells as large as a hand.
const LARGEST_CELL: f32 = 26.0;
/// Nobody could read a smaller cell.
const SMALLEST_CELL: f32 = 1.0;

/// The room around each drawing.
#[derive(Debug, Clone, Copy)]
pub(super) struct Spacing {
    /// Between neighbours.
    pub gap: f32,
    /// For the caption above.
    pub above: f32,
    /// For the caption below.
    pub below: f32,
}

/// The places for the drawings of a page. They have one size, and are numbered in reading order.
#[derive(Debug, Clone, Copy)]
pub(super) struct Slots {
    area: Area,
    spacing: Spacing,
    columns: usize,
    rows: usize,
    largest_cell: f32,
}

impl Slots {
    /// Chooses the columns and rows in which `count` squares come out largest.
    pub(super) fn new(paper: Paper, area: Area, spacing: Spacing, count: usize) -> Self {
        let largest_cell = LARGEST_CELL * paper.scale().max(1.0);
        let with =
            |columns: usize| Self { area, spacing, columns, rows: count.div_ceil(columns), largest_cell };
        let side = |slots: &Self| slots.slot(0).width.min(slots.slot(0).height);
        let mut best = with(1);
        for slots in (2..=count).map(with) {
            if side(&slots) > side(&best) {
                best = slots;
            }
        }
        best
    }

    /// The room for a drawing, without that for its captions.
    pub(super) fn slot(&self, at: usize) -> Area {
        let Spacing { gap, above, below } = self.spacing;
        let pitch = |length: f32, parts: usize| (length + gap) / parts as f32;
        let across = pitch(self.area.width, self.columns);
        let down = pitch(self.area.height, self.rows);
        Area {
            left: self.area.left + (at % self.columns) as f32 * across,
            top: self.area.top + (at / self.columns) as f32 * down + above,
            width: across - gap,
            height: down - gap - above - below,
        }
    }

    /// The width of a cell at which each of the drawings fits a slot.
    pub(super) fn cell_width<'a>(&self, drawings: impl IntoIterator<Item = &'a Drawing>) -> Result<f32> {
        let slot = self.slot(0);
        let fitting = |drawing: &Drawing| (slot.width / drawing.width).min(slot.height / drawing.height);
        match drawings.into_iter().map(fitting).fold(self.largest_cell, f32::min) {
            cell if cell >= SMALLEST_CELL => Ok(cell),
            _ => Err(Error::input(
                "a page has no room for its puzzles; choose fewer on a page, larger paper or less text",
            )),
        }
    }
}
