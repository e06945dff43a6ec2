//! A measure from the first level of a pack to the last, and the curves that it is meant to follow.

use maud::Markup;

use super::axis::{Axis, span};
use super::plot::{Highlight, Plot};
use crate::analysis::distribution::{Distribution, Precision};
use crate::pack::Curve;

/// A pack of up to this many levels gets a dot for each level.
const MAX_DOTS: u64 = 1000;
/// A longer pack is cut into this many stretches.
pub(super) const STRETCHES: u64 = 50;
/// A curve with more corners is smoothed.
const MAX_CORNERS: usize = 400;
const MAX_REPLACEMENTS: usize = 200;
const CURVE_HEIGHT: f64 = 220.0;

/// The values of a pack's levels in their order, in bounded memory. Not every level needs a value.
#[derive(Debug, Clone)]
pub(crate) struct Series {
    pack_count: u64,
    stretches: Vec<Stretch>,
    /// The numbers and values of levels that replace retired ones.
    replacements: Vec<(u64, f64)>,
}

/// Neighbouring levels that are drawn as one point.
#[derive(Debug, Clone)]
struct Stretch {
    first: u64,
    last: u64,
    values: Distribution,
}

impl Series {
    pub(crate) fn new(pack_count: u64) -> Self {
        Self { pack_count, stretches: Vec::new(), replacements: Vec::new() }
    }

    fn has_dots(&self) -> bool {
        self.pack_count <= MAX_DOTS
    }

    fn stretch_of(&self, number: u64) -> u64 {
        let stretches = if self.has_dots() { self.pack_count } else { STRETCHES };
        (number - 1) * stretches / self.pack_count
    }

    /// The levels' numbers must rise from call to call.
    pub(crate) fn add(&mut self, number: u64, value: f64) {
        if self.stretches.last().is_none_or(|last| self.stretch_of(last.first) != self.stretch_of(number)) {
            self.stretches.push(Stretch {
                first: number,
                last: number,
                values: Distribution::new(Precision::SCORE),
            });
        }
        let stretch = self.stretches.last_mut().expect("there is a stretch");
        stretch.last = number;
        stretch.values.add(value);
    }

    /// Draws a ring around a level that took a retired level's place.
    pub(crate) fn mark_replacement(&mut self, number: u64, value: f64) {
        if self.replacements.len() < MAX_REPLACEMENTS {
            self.replacements.push((number, value));
        }
    }

    /// The number of levels that have a value.
    pub(crate) fn levels(&self) -> u64 {
        self.stretches.iter().map(|stretch| stretch.values.total()).sum()
    }

    /// Says how to read the chart.
    pub(crate) fn legend(&self) -> String {
        let shapes =
            if self.has_dots() { "A dot is a level." } else { "The median, and the band that holds 90%." };
        let rings = if self.replacements.is_empty() { "" } else { " A ring replaces a retired one." };
        format!("{shapes}{rings}")
    }

    /// A point for each stretch, at this percentile of its values.
    fn percentiles(&self, percent: u64) -> Vec<(f64, f64)> {
        let point = |it: &Stretch| ((it.first + it.last) as f64 / 2.0, it.values.percentile(percent));
        self.stretches.iter().map(point).collect()
    }
}

pub(crate) fn series(series: &Series, title: &str, curves: &[&Curve], highlights: &[Highlight]) -> Markup {
    let [lower, medians, upper] = [5, 50, 95].map(|percent| series.percentiles(percent));
    let targets: Vec<_> = curves.iter().map(|curve| corners(curve)).collect();
    let replacements: Vec<_> =
        series.replacements.iter().map(|&(number, value)| (number as f64, value)).collect();
    let points = [&lower, &upper, &replacements].into_iter().chain(&targets).flatten();
    let (low, high) = span(points.chain(highlights.iter().map(|it| &it.at)).map(|point| point.1));

    let x = Axis::between(0.5, series.pack_count as f64 + 0.5, Precision(0), "Level number");
    let y = Axis::around(low, high, Precision::SCORE, title);
    let mut plot = Plot::new(x, Some(y), if curves.is_empty() { super::HEIGHT } else { CURVE_HEIGHT });
    if !series.has_dots() {
        plot.graph("band", lower.into_iter().chain(upper.into_iter().rev()));
        plot.graph("line", medians.iter().copied());
    }
    for corners in targets {
        plot.graph("target", corners);
    }
    if series.has_dots() {
        plot.dots(medians);
    }
    for (number, value) in replacements {
        plot.dot("refill", (number, plot.y(value)));
    }
    plot.highlights(highlights);
    plot.finish()
}

/// The points at which a curve bends. If those are too many, it gives the means of its stretches.
pub(super) fn corners(curve: &Curve) -> Vec<(f64, f64)> {
    let bends = |number: u64| {
        let [before, own, after] = [number - 1, number, number + 1].map(|number| curve.target(number));
        (before + after - 2.0 * own).abs() > 1e-9 * own
    };
    let numbers = (curve.first..=curve.last).filter(|&it| it == curve.first || it == curve.last || bends(it));
    let corners: Vec<_> =
        numbers.take(MAX_CORNERS + 1).map(|number| (number as f64, curve.target(number))).collect();
    if corners.len() <= MAX_CORNERS {
        return corners;
    }
    // A stretch holds whole teeth of a saw, so that the means rise evenly.
    let length =
        (curve.last - curve.first + 1).div_ceil(STRETCHES).next_multiple_of(curve.tooth.unwrap_or(1));
    let mean_from = |first: u64| {
        let last = curve.last.min(first + length - 1);
        let sum: f64 = (first..=last).map(|number| curve.target(number)).sum();
        ((first + last) as f64 / 2.0, sum / (last - first + 1) as f64)
    };
    (curve.first..=curve.last).step_by(length as usize).map(mean_from).collect()
}
