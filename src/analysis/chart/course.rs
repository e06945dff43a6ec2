//! A measure along a pack, and the curves that it is meant to follow.

use super::axis::{Axis, span};
use super::plot::{Mark, Plot};
use crate::analysis::distribution::{Distribution, Precision};
use crate::pack::Curve;
use crate::puzzle::drawing::markup::Markup;

/// A pack of up to this many levels gets a dot for each.
const MAX_DOTS: u64 = 1000;
/// A longer one is cut into this many stretches.
const STRETCHES: u64 = 50;
/// A curve with more corners is smoothed.
const MAX_CORNERS: usize = 400;
const MAX_REFILLS: usize = 200;
const CURVE_HEIGHT: f64 = 220.0;

/// The values of a pack's levels in their order, in bounded memory. Levels may be missing.
#[derive(Debug, Clone)]
pub(crate) struct Course {
    count: u64,
    stretches: Vec<Stretch>,
    refills: Vec<(u64, f64)>,
}

#[derive(Debug, Clone)]
struct Stretch {
    first: u64,
    last: u64,
    values: Distribution,
}

impl Course {
    pub(crate) fn new(count: u64) -> Self {
        Self { count, stretches: Vec::new(), refills: Vec::new() }
    }

    fn has_dots(&self) -> bool {
        self.count <= MAX_DOTS
    }

    /// Numbers must rise.
    pub(crate) fn add(&mut self, number: u64, value: f64) {
        let (count, stretches) = (self.count, if self.has_dots() { self.count } else { STRETCHES });
        let index = |number: u64| (number - 1) * stretches / count;
        let mut stretch =
            self.stretches.pop_if(|stretch| index(stretch.first) == index(number)).unwrap_or_else(|| {
                Stretch { first: number, last: number, values: Distribution::new(Precision::SCORE) }
            });
        stretch.last = number;
        stretch.values.add(value);
        self.stretches.push(stretch);
    }

    /// Rings a level that took a retired one's place.
    pub(crate) fn note_refill(&mut self, number: u64, value: f64) {
        if self.refills.len() < MAX_REFILLS {
            self.refills.push((number, value));
        }
    }

    pub(crate) fn levels(&self) -> u64 {
        self.stretches.iter().map(|stretch| stretch.values.total()).sum()
    }

    /// How to read its chart.
    pub(crate) fn key(&self) -> String {
        let marks =
            if self.has_dots() { "A dot is a level." } else { "The median, and the band that holds 90%." };
        let refills = if self.refills.is_empty() { "" } else { " A ring replaces a retired one." };
        format!("{marks}{refills}")
    }

    fn line(&self, percent: u64) -> Vec<(f64, f64)> {
        let point = |it: &Stretch| ((it.first + it.last) as f64 / 2.0, it.values.percentile(percent));
        self.stretches.iter().map(point).collect()
    }
}

pub(crate) fn course(course: &Course, title: &str, curves: &[&Curve], marks: &[Mark]) -> Markup {
    let [lower, medians, upper] = [5, 50, 95].map(|percent| course.line(percent));
    let targets: Vec<_> = curves.iter().map(|curve| corners(curve)).collect();
    let refills: Vec<_> = course.refills.iter().map(|&(number, value)| (number as f64, value)).collect();
    let points = [&lower, &upper, &refills].into_iter().chain(&targets).flatten();
    let (low, high) = span(points.chain(marks.iter().map(|mark| &mark.at)).map(|point| point.1));
    let y = Axis::around(low, high, Precision::SCORE, title);
    let x = Axis::between(0.5, course.count as f64 + 0.5, Precision(0), "Level number");
    let mut plot = Plot::new(x, Some(y), if curves.is_empty() { super::HEIGHT } else { CURVE_HEIGHT });
    if !course.has_dots() {
        plot.graph("band", lower.into_iter().chain(upper.into_iter().rev()));
        plot.graph("line", medians.iter().copied());
    }
    targets.into_iter().for_each(|corners| plot.graph("target", corners));
    if course.has_dots() {
        plot.dots(medians);
    }
    refills.into_iter().for_each(|(number, value)| plot.dot("refill", (number, plot.y(value))));
    plot.marks(marks);
    plot.finish()
}

/// The points at which a curve bends, or the means of its stretches if those are too many.
fn corners(curve: &Curve) -> Vec<(f64, f64)> {
    let bends = |number: u64| {
        let [before, own, after] = [number - 1, number, number + 1].map(|number| curve.target(number));
        (before + after - 2.0 * own).abs() > 1e-9 * own
    };
    let corners = (curve.first..=curve.last).filter(|&it| it == curve.first || it == curve.last || bends(it));
    let corners = corners.take(MAX_CORNERS + 1).map(|number| (number as f64, curve.target(number)));
    let corners: Vec<_> = corners.collect();
    if corners.len() <= MAX_CORNERS {
        return corners;
    }
    let length =
        (curve.last - curve.first + 1).div_ceil(STRETCHES).next_multiple_of(curve.tooth.unwrap_or(1));
    let mean = |first: u64| {
        let last = curve.last.min(first + length - 1);
        let sum: f64 = (first..=last).map(|number| curve.target(number)).sum();
        ((first + last) as f64 / 2.0, sum / (last - first + 1) as f64)
    };
    (curve.first..=curve.last).step_by(length as usize).map(mean).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pack::Scale;

    fn curve(points: &[(u64, f64)], tooth: Option<u64>) -> Curve {
        let (first, last) = (points[0].0, points[points.len() - 1].0);
        Curve { first, last, points: points.to_vec(), tooth, by: Scale::Score, tolerance: None, apart: 3 }
    }

    #[test]
    fn a_curve_is_drawn_by_its_corners() {
        let boss = [(3, 8.0), (70, 10.0), (71, 20.0), (72, 10.0), (90, 10.0)];
        assert_eq!(corners(&curve(&boss, None)), boss.map(|(number, value)| (number as f64, value)));
        assert_eq!(corners(&curve(&[(1, 8.0), (150, 30.0)], Some(10))).len(), 30);
    }

    #[test]
    fn a_saw_of_too_many_teeth_is_drawn_as_its_rise() {
        let line = corners(&curve(&[(1, 8.0), (100_000, 30.0)], Some(7)));
        assert!(line.len() <= STRETCHES as usize && line.is_sorted_by(|a, b| a.1 < b.1), "{line:?}");
    }
}
