//! The frame of a chart, and the shapes in it.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::axis::Axis;
use crate::puzzle::drawing::markup::coordinate;

/// More highlights would hide the chart.
const MAX_HIGHLIGHTS: usize = 300;
/// With more dots than this, they are drawn smaller and merged more coarsely.
const MANY_DOTS: usize = 2000;

/// A point that is singled out, with the text that shows under the pointer.
pub(crate) struct Highlight {
    pub at: (f64, f64),
    pub tip: String,
}

/// A shape that marks a point. Shapes tell kinds of points apart without the help of colour.
#[derive(Clone, Copy)]
pub(super) enum Symbol {
    Triangle,
    Diamond,
}

/// A chart that is being drawn. In all methods `x` is a value on the horizontal axis. Each method
/// says whether `y` is a value on the vertical axis, or pixels from the top.
pub(super) struct Plot {
    x: Axis,
    y: Option<Axis>,
    height: f64,
    shapes: Vec<Markup>,
}

fn pixels(amount: f64) -> String {
    coordinate(amount).to_string()
}

fn percentage(percent: f64) -> String {
    format!("{}%", coordinate(percent))
}

impl Plot {
    pub(super) fn new(x: Axis, y: Option<Axis>, height: f64) -> Self {
        Self { x, y, height, shapes: Vec::new() }
    }

    /// How far from the left a value lies, in percent of the width.
    fn percent(&self, x: f64) -> f64 {
        100.0 * self.x.fraction(x)
    }

    /// How many pixels from the top a value of the vertical axis lies.
    pub(super) fn y(&self, value: f64) -> f64 {
        self.height * (1.0 - self.y.as_ref().map_or(0.0, |axis| axis.fraction(value)))
    }

    /// `top` and `bottom` are pixels. `tip` shows under the pointer.
    pub(super) fn rect(&mut self, class: &str, [left, right]: [f64; 2], [top, bottom]: [f64; 2], tip: &str) {
        let x = percentage(self.percent(left));
        let width = percentage(self.percent(right) - self.percent(left));
        self.shapes.push(html! {
            rect class=(class) x=(x) y=(pixels(top)) width=(width) height=(pixels(bottom - top)) { title { (tip) } }
        });
    }

    /// `y` is in pixels.
    pub(super) fn dot(&mut self, class: &str, (x, y): (f64, f64)) {
        self.shapes
            .push(html! { circle class=(class) cx=(percentage(self.percent(x))) cy=(pixels(y)) r="3" {} });
    }

    /// `y` is a value.
    pub(super) fn highlights(&mut self, highlights: &[Highlight]) {
        for Highlight { at: (x, y), tip } in highlights.iter().take(MAX_HIGHLIGHTS) {
            self.shapes.push(html! {
                circle.mark cx=(percentage(self.percent(*x))) cy=(pixels(self.y(*y))) r="4" { title { (tip) } }
            });
        }
    }

    /// `y` is a value.
    pub(super) fn symbol(&mut self, symbol: Symbol, (x, y): (f64, f64), tip: &str) {
        let (class, steps) = match symbol {
            Symbol::Triangle => ("triangle", "M0 -5 4.5 3H-4.5Z"),
            Symbol::Diamond => ("diamond", "M0 -5 5 0 0 5 -5 0Z"),
        };
        // A path cannot be placed by a percentage, but a picture around it can.
        self.shapes.push(html! {
            svg x=(percentage(self.percent(x))) y=(pixels(self.y(y))) { path class=(class) d=(steps) { title { (tip) } } }
        });
    }

    /// A stripe over the whole height, with `label` at its top.
    pub(super) fn stripe(&mut self, class: &str, [left, right]: [f64; 2], label: &str, tip: &str) {
        self.rect(class, [left, right], [0.0, self.height], tip);
        if !label.is_empty() {
            self.shapes
                .push(html! { text x=(percentage(self.percent((left + right) / 2.0))) y="13" { (label) } });
        }
    }

    /// Draws any number of dots as one shape, and merges those that would cover each other. `y` is a value.
    pub(super) fn dots(&mut self, points: impl IntoIterator<Item = (f64, f64)>) {
        let points: Vec<_> = points.into_iter().collect();
        let (class, spacing) = if points.len() > MANY_DOTS { ("dots many", 3.0) } else { ("dots", 1.0) };
        let snap = |value: f64| ((value / spacing).round() * spacing) as i64;
        let spots: BTreeSet<(i64, i64)> =
            points.iter().map(|&(x, y)| (snap(10.0 * self.percent(x)), snap(self.y(y)))).collect();
        // A very short line with round ends looks like a dot.
        let steps: String = spots.iter().map(|&(x, y)| format!("M{} {y}h.01", x as f64 / 10.0)).collect();
        self.stretched_path(class, &steps);
    }

    /// A line through the points. `y` is a value.
    pub(super) fn graph(&mut self, class: &str, points: impl IntoIterator<Item = (f64, f64)>) {
        let points: Vec<_> = points.into_iter().map(|(x, y)| (x, self.y(y))).collect();
        self.path(class, points);
    }

    /// A line through the points. `y` is in pixels.
    pub(super) fn path(&mut self, class: &str, points: impl IntoIterator<Item = (f64, f64)>) {
        let mut steps = "M".to_owned();
        for (x, y) in points {
            steps += &format!(" {},{}", coordinate(self.percent(x)), coordinate(y));
        }
        self.stretched_path(class, &steps);
    }

    /// An SVG path cannot use percentages. So it stands in an inner picture that is 100 units wide, and
    /// is stretched to the chart's width.
    fn stretched_path(&mut self, class: &str, steps: &str) {
        self.shapes.push(html! {
            svg viewBox={ "0 0 100 " (pixels(self.height)) } preserveAspectRatio="none" {
                path class=(class) d=(steps) {}
            }
        });
    }

    /// The shapes over the grid lines, for a row that shares the axis of a chart below it.
    pub(super) fn finish_without_axis(self) -> Markup {
        html! {
            svg.plot.rows.bare height=(pixels(self.height)) role="img" aria-label={ "Chart: " (self.x.title) } {
                @for (value, _) in &self.x.ticks {
                    @let x = percentage(self.percent(*value));
                    line x1=(x) x2=(x) y2=(pixels(self.height)) {}
                }
                @for shape in &self.shapes { (shape) }
            }
        }
    }

    /// The finished chart. Its axes lie outside the element's box, in margins that the style sheet leaves.
    pub(super) fn finish(self) -> Markup {
        let height = self.height;
        // Without a vertical axis, the ticks run through the whole chart as grid lines.
        let (class, tick_top) = if self.y.is_some() { ("plot", height) } else { ("plot rows", 0.0) };
        html! {
            svg class=(class) height=(pixels(height)) role="img" aria-label={ "Chart: " (self.x.title) } {
                @for (value, label) in &self.x.ticks {
                    @let x = percentage(self.percent(*value));
                    line x1=(x) x2=(x) y1=(pixels(tick_top)) y2=(pixels(height + 4.0)) {}
                    text x=(x) y=(pixels(height + 17.0)) { (label) }
                }
                text.title x="50%" y=(pixels(height + 35.0)) { (self.x.title) }
                @if let Some(axis) = &self.y {
                    @for (value, label) in &axis.ticks {
                        @let y = pixels(self.y(*value));
                        line x2="100%" y1=(y) y2=(y) {}
                        text.y x="-6" y=(y) dy="4" { (label) }
                    }
                    text.title transform={ "translate(-42 " (pixels(height / 2.0)) ") rotate(-90)" } { (axis.title) }
                }
                @for shape in &self.shapes { (shape) }
                line.base x2="100%" y1=(pixels(height)) y2=(pixels(height)) {}
            }
        }
    }
}
