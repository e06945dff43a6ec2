//! Charts as inline SVG.
//!
//! Horizontal positions are percentages and vertical ones pixels, so a chart takes the width that
//! the page gives it while its text keeps one size. Position and lightness carry all meaning; no
//! chart relies on telling hues apart.

mod axis;
mod calendar;
mod plot;
mod scatter;
mod series;
#[cfg(test)]
mod tests;

use maud::{Markup, html};

use self::axis::Axis;
pub(super) use self::calendar::{Calendar, calendar};
pub(super) use self::plot::Highlight;
use self::plot::Plot;
pub(super) use self::scatter::{Scatter, scatter};
pub(super) use self::series::{Series, series};
use super::bins::Bins;
use super::coverage::{Coverage, HeatMap};
use super::distribution::{Distribution, Precision};
use super::words::{counted, number, percent};
use crate::pack::Scale;
use crate::puzzle::metrics::Metric;

const HEIGHT: f64 = 150.0;
const SMALL_HEIGHT: f64 = 44.0;
const HISTOGRAM_BINS: i64 = 32;
const SMALL_BINS: i64 = 20;
const BOX_PLOT_BINS: i64 = 110;
const HEAT_MAP_BINS: [i64; 2] = [24, 16];
/// The number of shades in a heat map. The style sheet has a class for each.
pub(super) const SHADES: u64 = 5;

pub(super) const REAL_TIME_TITLE: &str = "Real time (seconds)";
/// Says how to read [`box_plots`].
pub(super) const BOX_PLOT_LEGEND: &str =
    "The dot is the median, the thick bar holds the middle half of the levels, and the thin one 90% of them.";

pub(super) fn scale_title(scale: Scale) -> &'static str {
    match scale {
        Scale::Score => "Score (points)",
        Scale::Effort => "Effort (seconds)",
        Scale::Model => "Predicted time (seconds)",
    }
}

pub(super) fn axis_title(metric: &Metric) -> String {
    format!("{} ({})", metric.title, metric.unit)
}

pub(super) fn histogram(values: &Distribution, title: &str) -> Markup {
    let bins = Bins::shared([values], HISTOGRAM_BINS);
    let counts = bins.histogram(values);
    let share = |count: u64| count as f64 / values.total() as f64;
    let highest = 100.0 * share(counts.iter().copied().max().unwrap_or(0));
    let y = Axis::around(0.0, highest, Precision(0), "Share of levels (%)");
    let mut plot = Plot::new(Axis::of_bins(&bins, title), Some(y), HEIGHT);
    for (at, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
        let gap = 0.06 * (bins.edge(1) - bins.edge(0));
        // Even a single level stays visible.
        let top = plot.y(100.0 * share(count)).min(HEIGHT - 1.0);
        let tip = format!("{}: {} ({})", bins.label(at), counted(count, "level"), percent(share(count)));
        plot.rect("bar", [bins.edge(at) + gap, bins.edge(at + 1) - gap], [top, HEIGHT], &tip);
    }
    plot.finish()
}

/// Only the shape of a distribution, for many side by side.
pub(super) fn small_histogram(values: &Distribution, title: &str) -> Markup {
    let bins = Bins::shared([values], SMALL_BINS);
    let mut plot = Plot::new(Axis::of_bins(&bins, title), None, SMALL_HEIGHT);
    plot.path("bar", bars(values, &bins, [0.0, SMALL_HEIGHT], 0.08));
    plot.finish()
}

/// The corners of a histogram's bars. `top` and `base` are in pixels, and each bar leaves the share
/// `gap` of its bin free on either side.
fn bars(values: &Distribution, bins: &Bins, [top, base]: [f64; 2], gap: f64) -> Vec<(f64, f64)> {
    let counts = bins.histogram(values);
    let most = counts.iter().copied().max().unwrap_or(1) as f64;
    let gap = gap * (bins.edge(1) - bins.edge(0));
    let bar = |(at, &count): (usize, &u64)| {
        let (left, right) = (bins.edge(at) + gap, bins.edge(at + 1) - gap);
        let top = base - ((base - top) * count as f64 / most).round().max(1.0);
        [(left, base), (left, top), (right, top), (right, base)]
    };
    counts.iter().enumerate().filter(|&(_, &count)| count > 0).flat_map(bar).collect()
}

pub(super) fn heat_map(coverage: &Coverage, titles: [&str; 2]) -> Markup {
    let HeatMap { columns, rows, counts } = coverage.heat_map(HEAT_MAP_BINS);
    let mut plot =
        Plot::new(Axis::of_bins(&columns, titles[0]), Some(Axis::of_bins(&rows, titles[1])), HEIGHT);
    // Shades follow the square root of the count, so that rare cells still differ from each other.
    let most = counts.iter().copied().max().unwrap_or(1);
    let mut limits: Vec<_> =
        (1..=SHADES).map(|shade| ((most * shade * shade).div_ceil(SHADES * SHADES), shade)).collect();
    limits.dedup_by_key(|&mut (limit, _)| limit);
    for (at, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
        let (column, row) = (at % columns.count, at / columns.count);
        let shade = limits.iter().find(|&&(limit, _)| count <= limit).map_or(SHADES, |&(_, shade)| shade);
        let tip = format!("{}; {}: {}", columns.label(column), rows.label(row), counted(count, "level"));
        let down = [plot.y(rows.edge(row + 1)), plot.y(rows.edge(row))];
        plot.rect(&format!("shade{shade}"), [columns.edge(column), columns.edge(column + 1)], down, &tip);
    }
    let key = shade_key("Levels, up to", limits.iter().map(|&(limit, shade)| (number(limit), shade)));
    html! { (plot.finish()) (key) }
}

/// What each shade stands for.
fn shade_key(title: &str, limits: impl Iterator<Item = (String, u64)>) -> Markup {
    html! {
        p.key {
            (title) ": "
            @for (limit, shade) in limits { span { i class={ "shade" (shade) } {} (limit) } " " }
        }
    }
}

/// One labelled box plot per row, on one axis. `with_histograms` draws a histogram above each.
pub(super) fn box_plots(rows: &[(&str, &Distribution)], title: &str, with_histograms: bool) -> Markup {
    let bins = Bins::shared(rows.iter().map(|&(_, values)| values), BOX_PLOT_BINS);
    let histogram_height = if with_histograms { 30.0 } else { 0.0 };
    let plot_of = |label: &str, values: &Distribution| {
        let mut plot = Plot::new(Axis::of_bins(&bins, title), None, histogram_height + 18.0);
        let middle = histogram_height + 8.0;
        if with_histograms {
            plot.path("outline", bars(values, &bins, [0.0, histogram_height], 0.0));
        }
        let [low, lower, median, upper, high] =
            [5, 25, 50, 75, 95].map(|percent| values.percentile_text(percent));
        let tip = format!("{label}: median {median}, half from {lower} to {upper}, 90% from {low} to {high}");
        for (from, to, half_height) in [(5, 95, 1.0), (25, 75, 3.5)] {
            plot.rect(
                "bar",
                [values.percentile(from), values.percentile(to)],
                [middle - half_height, middle + half_height],
                &tip,
            );
        }
        plot.dot("median", (values.median(), middle));
        plot
    };
    // The labels stand outside the pictures, because text in SVG does not wrap on a narrow screen.
    html! {
        @for (at, &(label, values)) in rows.iter().enumerate() {
            @let plot = plot_of(label, values);
            div.box {
                p { (label) }
                @if at + 1 == rows.len() { (plot.finish()) } @else { (plot.finish_without_axis()) }
            }
        }
    }
}
