//! The frame of a chart and the marks in it.

use std::collections::BTreeSet;

use super::axis::Axis;
use crate::puzzle::drawing::markup::{Markup, markup};

/// More would hide the chart.
const MAX_MARKS: usize = 300;

/// A point to single out, with what shows under the pointer.
pub(crate) struct Mark {
    pub at: (f64, f64),
    pub tip: String,
}

/// Marks take `x` as a value on the axis, and `y` as pixels from the top unless they say otherwise.
pub(super) struct Plot {
    x: Axis,
    y: Option<Axis>,
    height: f64,
    marks: Markup,
}

impl Plot {
    pub(super) fn new(x: Axis, y: Option<Axis>, height: f64) -> Self {
        Self { x, y, height, marks: Markup::default() }
    }

    fn percent(&self, x: f64) -> f64 {
        100.0 * self.x.fraction(x)
    }

    /// The pixels from the top of a value on the vertical axis.
    pub(super) fn y(&self, value: f64) -> f64 {
        self.height * (1.0 - self.y.as_ref().map_or(0.0, |axis| axis.fraction(value)))
    }

    /// `tip` shows under the pointer.
    pub(super) fn rect(&mut self, class: &str, [left, right]: [f64; 2], [top, bottom]: [f64; 2], tip: &str) {
        self.marks += markup!(
            "<rect class=\"{class}\" x=\"{x}%\" y=\"{top}\" width=\"{width}%\" height=\"{height}\"><title>{tip}</title></rect>\n",
            class,
            x = self.percent(left),
            top,
            width = self.percent(right) - self.percent(left),
            height = bottom - top,
            tip,
        );
    }

    pub(super) fn dot(&mut self, class: &str, (x, y): (f64, f64)) {
        self.marks += markup!(
            "<circle class=\"{class}\" cx=\"{x}%\" cy=\"{y}\" r=\"3\"/>\n",
            class,
            x = self.percent(x),
            y
        );
    }

    /// `y` is a value.
    pub(super) fn marks(&mut self, marks: &[Mark]) {
        for &Mark { at: (x, y), ref tip } in marks.iter().take(MAX_MARKS) {
            self.marks += markup!(
                "<circle class=\"mark\" cx=\"{x}%\" cy=\"{y}\" r=\"4\"><title>{tip}</title></circle>\n",
                x = self.percent(x),
                y = self.y(y),
                tip,
            );
        }
    }

    /// Any number of dots as one shape, with those that would cover each other merged. `y` is a value.
    pub(super) fn dots(&mut self, points: impl IntoIterator<Item = (f64, f64)>) {
        let points: Vec<_> = points.into_iter().collect();
        let (class, grain) = if points.len() > 2000 { ("dots many", 3.0) } else { ("dots", 1.0) };
        let snap = |value: f64| ((value / grain).round() * grain) as i64;
        let spots = points.iter().map(|&(x, y)| (snap(10.0 * self.percent(x)), snap(self.y(y))));
        let dot = |(x, y): (i64, i64)| markup!("M{x} {y}h.01", x = x as f64 / 10.0, y = y as f64);
        self.shape(class, BTreeSet::from_iter(spots).into_iter().map(dot).collect());
    }

    /// A path whose `y` are values.
    pub(super) fn graph(&mut self, class: &str, points: impl IntoIterator<Item = (f64, f64)>) {
        let points: Vec<_> = points.into_iter().map(|(x, y)| (x, self.y(y))).collect();
        self.path(class, points);
    }

    pub(super) fn path(&mut self, class: &str, points: impl IntoIterator<Item = (f64, f64)>) {
        let points = points.into_iter().map(|(x, y)| markup!(" {x},{y}", x = self.percent(x), y));
        self.shape(class, markup!("M{points}", points = points.collect::<Markup>()));
    }

    fn shape(&mut self, class: &str, steps: Markup) {
        // A path takes no percentages, so it gets coordinates of its own that stretch sideways.
        self.marks += markup!(
            "<svg viewBox=\"0 0 100 {height}\" preserveAspectRatio=\"none\"><path class=\"{class}\" d=\"{steps}\"/></svg>\n",
            height = self.height,
            class,
            steps,
        );
    }

    pub(super) fn row_label(&mut self, label: &str, y: f64) {
        self.marks += markup!("<text class=\"row\" y=\"{y}\">{label}</text>\n", y, label);
    }

    /// The axes lie outside the element's box, in margins that the style sheet leaves.
    pub(super) fn finish(self) -> Markup {
        let (height, mut frame) = (self.height, Markup::default());
        for (value, label) in &self.x.ticks {
            frame += markup!(
                "<line x1=\"{x}%\" x2=\"{x}%\" y1=\"{top}\" y2=\"{bottom}\"/><text x=\"{x}%\" y=\"{y}\">{label}</text>\n",
                x = self.percent(*value),
                top = if self.y.is_some() { height } else { 0.0 },
                bottom = height + 4.0,
                y = height + 17.0,
                label,
            );
        }
        frame += markup!(
            "<text class=\"title\" x=\"50%\" y=\"{y}\">{title}</text>\n",
            y = height + 35.0,
            title = self.x.title
        );
        if let Some(axis) = &self.y {
            for (value, label) in &axis.ticks {
                frame += markup!(
                    "<line x2=\"100%\" y1=\"{y}\" y2=\"{y}\"/><text class=\"y\" x=\"-6\" y=\"{y}\" dy=\"4\">{label}</text>\n",
                    y = self.y(*value),
                    label,
                );
            }
            frame += markup!(
                "<text class=\"title\" transform=\"translate(-42 {middle}) rotate(-90)\">{title}</text>\n",
                middle = height / 2.0,
                title = axis.title,
            );
        }
        markup!(
            "<svg class=\"{class}\" height=\"{height}\" role=\"img\" aria-label=\"Chart: {title}\">\n{frame}{marks}\
             <line class=\"base\" x2=\"100%\" y1=\"{height}\" y2=\"{height}\"/></svg>\n",
            class = if self.y.is_some() { "plot" } else { "plot rows" },
            height,
            title = self.x.title,
            frame,
            marks = self.marks,
        )
    }
}
