//! A measure from the first level of a pack to the last, and the curves that it is meant to follow.

use maud::Markup;

use super::axis::{Axis, span};
use super::plot::{Highlight, Plot, Symbol};
use crate::analysis::distribution::{Distribution, Precision};
use crate::pack::{Curve, Header};

/// A pack of up to this many levels gets a dot for each level.
const MAX_DOTS: u64 = 1000;
/// A longer pack is cut into this many stretches.
pub(super) const STRETCHES: u64 = 50;
/// A curve with more corners is smoothed.
const MAX_CORNERS: usize = 400;
const MAX_REPLACEMENTS: usize = 200;
/// Of more bosses or pins than this, every second, third or further one is drawn.
const MAX_SYMBOLS: usize = 150;
/// More stages would be stripes too thin to see, and are not drawn.
const MAX_STAGES: usize = 100;
/// A stage gets its number written on it if it has at least this share of the levels.
const MIN_SHARE_OF_NUMBERED_STAGE: f64 = 0.04;
const CURVE_HEIGHT: f64 = 220.0;

/// The values of a pack's levels in their order, in bounded memory. Not every level needs a value.
#[derive(Debug, Clone)]
pub(crate) struct Series {
    pack_count: u64,
    stretches: Vec<Stretch>,
    /// The numbers and values of levels that replace retired ones.
    replacements: Vec<(u64, f64)>,
    bosses: Vec<(u64, f64)>,
    pins: Vec<(u64, f64)>,
    /// The number of each stage's first level.
    stages: Vec<u64>,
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
        Self {
            pack_count,
            stretches: Vec::new(),
            replacements: Vec::new(),
            bosses: Vec::new(),
            pins: Vec::new(),
            stages: Vec::new(),
        }
    }

    /// A series that is drawn over the pack's stages.
    pub(crate) fn with_stages(header: &Header) -> Self {
        let mut series = Self::new(header.count);
        if header.design.stages.len() <= MAX_STAGES {
            series.stages.extend(&header.design.stages);
        }
        series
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

    pub(crate) fn mark_boss(&mut self, number: u64, value: f64) {
        self.bosses.push((number, value));
    }

    pub(crate) fn mark_pin(&mut self, number: u64, value: f64) {
        self.pins.push((number, value));
    }

    /// The number and the value of each boss.
    pub(crate) fn bosses(&self) -> &[(u64, f64)] {
        &self.bosses
    }

    /// The number and the value of each pinned level.
    pub(crate) fn pins(&self) -> &[(u64, f64)] {
        &self.pins
    }

    /// The number of levels that have a value.
    pub(crate) fn levels(&self) -> u64 {
        self.stretches.iter().map(|stretch| stretch.values.total()).sum()
    }

    /// Says how to read the chart.
    pub(crate) fn legend(&self) -> String {
        let shapes =
            if self.has_dots() { "A dot is a level." } else { "The median, and the band that holds 90%." };
        let further = [
            (self.replacements.len(), " A ring replaces a retired one."),
            (self.bosses.len(), " A triangle is a boss."),
            (self.pins.len(), " A diamond is pinned."),
            (self.stages.len(), " Each stripe is a stage."),
        ];
        let further = further.into_iter().filter(|&(count, _)| count > 0).map(|(_, sentence)| sentence);
        [shapes].into_iter().chain(further).collect()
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
    let [replacements, bosses, pins] = [&series.replacements, &series.bosses, &series.pins]
        .map(|marked| Vec::from_iter(marked.iter().map(|&(number, value)| (number as f64, value))));
    let points = [&lower, &upper, &replacements, &bosses, &pins].into_iter().chain(&targets).flatten();
    let (low, high) = span(points.chain(highlights.iter().map(|it| &it.at)).map(|point| point.1));

    let x = Axis::between(0.5, series.pack_count as f64 + 0.5, Precision(0), "Level number");
    let y = Axis::around(low, high, Precision::SCORE, title);
    let mut plot = Plot::new(x, Some(y), if curves.is_empty() { super::HEIGHT } else { CURVE_HEIGHT });
    draw_stages(series, &mut plot);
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
    for (symbol, marked, role) in [(Symbol::Triangle, bosses, "a boss"), (Symbol::Diamond, pins, "pinned")] {
        for &(number, value) in marked.iter().step_by(marked.len().div_ceil(MAX_SYMBOLS).max(1)) {
            plot.symbol(symbol, (number, value), &format!("Level {number}: {role}"));
        }
    }
    plot.highlights(highlights);
    plot.finish()
}

/// Draws the stages as stripes, of which every other one is shaded.
fn draw_stages(series: &Series, plot: &mut Plot) {
    let ends = series.stages.iter().skip(1).map(|next| next - 1).chain([series.pack_count]);
    for (stage, (&first, last)) in (1..).zip(series.stages.iter().zip(ends)) {
        let class = if stage % 2 == 0 { "stage shaded" } else { "stage" };
        let is_wide = (last - first + 1) as f64 >= MIN_SHARE_OF_NUMBERED_STAGE * series.pack_count as f64;
        let label = if is_wide { stage.to_string() } else { String::new() };
        let tip = format!("Stage {stage}: levels {first} to {last}");
        plot.stripe(class, [first as f64 - 0.5, last as f64 + 0.5], &label, &tip);
    }
}

/// The points at which a curve bends, without its bosses. If those are too many, it gives the means of its stretches.
pub(super) fn corners(curve: &Curve) -> Vec<(f64, f64)> {
    let bends = |number: u64| {
        let [before, own, after] = [number - 1, number, number + 1].map(|number| curve.height(number));
        (before + after - 2.0 * own).abs() > 1e-9 * own
    };
    let numbers = (curve.first..=curve.last).filter(|&it| it == curve.first || it == curve.last || bends(it));
    let corners: Vec<_> =
        numbers.take(MAX_CORNERS + 1).map(|number| (number as f64, curve.height(number))).collect();
    if corners.len() <= MAX_CORNERS {
        return corners;
    }
    // A stretch holds whole teeth of a saw, so that the means rise evenly.
    let length =
        (curve.last - curve.first + 1).div_ceil(STRETCHES).next_multiple_of(curve.tooth.unwrap_or(1));
    let mean_from = |first: u64| {
        let last = curve.last.min(first + length - 1);
        let sum: f64 = (first..=last).map(|number| curve.height(number)).sum();
        ((first + last) as f64 / 2.0, sum / (last - first + 1) as f64)
    };
    (curve.first..=curve.last).step_by(length as usize).map(mean_from).collect()
}
