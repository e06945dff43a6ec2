//! A scatter plot of one measure against another, on two logarithmic axes.

use maud::Markup;

use super::axis::{Axis, span};
use super::plot::{Highlight, Plot};

const HEIGHT: f64 = 380.0;
const TREND_STEPS: u32 = 16;

pub(crate) struct Scatter<'a> {
    pub titles: [&'a str; 2],
    /// There must be at least one.
    pub points: Vec<(f64, f64)>,
    pub highlights: Vec<Highlight>,
    pub trend: &'a dyn Fn(f64) -> f64,
    /// The factor by which the band reaches above and below the trend.
    pub band_factor: f64,
    /// Whether both measures are in one unit, so that a line can show where they are equal.
    pub with_diagonal: bool,
}

pub(crate) fn scatter(
    Scatter { titles, points, highlights, trend, band_factor, with_diagonal }: &Scatter,
) -> Markup {
    let (left, right) = span(points.iter().map(|point| point.0));
    let x = Axis::logarithmic(left, right, titles[0]);
    let steps = (0..=TREND_STEPS).map(|step| x.value(f64::from(step) / f64::from(TREND_STEPS)));
    let steps: Vec<f64> = steps.collect();
    let line = |factor: f64| steps.iter().map(move |&x| (x, factor * trend(x)));
    let (bottom, top) =
        span(points.iter().copied().chain(line(*band_factor)).chain(line(1.0 / band_factor)).map(|it| it.1));
    let (from, to) = (x.value(0.0).max(bottom), x.value(1.0).min(top));

    let mut plot = Plot::new(x, Some(Axis::logarithmic(bottom, top, titles[1])), HEIGHT);
    plot.graph("band wide", line(*band_factor).chain(line(1.0 / band_factor).rev()));
    if *with_diagonal && from < to {
        plot.graph("diagonal", [(from, from), (to, to)]);
    }
    plot.dots(points.iter().copied());
    plot.graph("trend", line(1.0));
    plot.highlights(highlights);
    plot.finish()
}
