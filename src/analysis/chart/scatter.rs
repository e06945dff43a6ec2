//! One measure against another, both on scales where equal factors are equally far apart.

use super::axis::{Axis, span};
use super::plot::{Mark, Plot};
use crate::puzzle::drawing::markup::Markup;

const HEIGHT: f64 = 380.0;
const TREND_STEPS: u32 = 16;

pub(crate) struct Scatter<'a> {
    pub titles: [&'a str; 2],
    /// There must be one.
    pub points: Vec<(f64, f64)>,
    pub marks: Vec<Mark>,
    pub trend: &'a dyn Fn(f64) -> f64,
    /// The factor by which the band reaches above and below the trend.
    pub reach: f64,
    /// Whether both measures are in one unit, so that equality is worth a line.
    pub with_diagonal: bool,
}

pub(crate) fn scatter(Scatter { titles, points, marks, trend, reach, with_diagonal }: &Scatter) -> Markup {
    let (left, right) = span(points.iter().map(|point| point.0));
    let x = Axis::logarithmic(left, right, titles[0]);
    let steps = (0..=TREND_STEPS).map(|step| x.value(f64::from(step) / f64::from(TREND_STEPS)));
    let steps: Vec<f64> = steps.collect();
    let line = |factor: f64| steps.iter().map(move |&x| (x, factor * trend(x)));
    let (bottom, top) =
        span(points.iter().copied().chain(line(*reach)).chain(line(1.0 / reach)).map(|it| it.1));
    let (from, to) = (x.value(0.0).max(bottom), x.value(1.0).min(top));

    let mut plot = Plot::new(x, Some(Axis::logarithmic(bottom, top, titles[1])), HEIGHT);
    plot.graph("band wide", line(*reach).chain(line(1.0 / reach).rev()));
    if *with_diagonal && from < to {
        plot.graph("diagonal", [(from, from), (to, to)]);
    }
    plot.dots(points.iter().copied());
    plot.graph("trend", line(1.0));
    plot.marks(marks);
    plot.finish()
}
