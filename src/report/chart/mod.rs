//! Charts as inline SVG.
//!
//! Horizontal positions are percentages and vertical ones pixels, so a chart takes the width that
//! the page gives it while its text keeps one size. Position and lightness carry all meaning; no
//! chart relies on telling hues apart.

mod axis;
mod plot;

use self::axis::Axis;
use self::plot::Plot;
use super::coverage::{Coverage, Grid};
use super::distribution::{Bins, Distribution, Precision};
use super::words::{counted, number, percent, shortened};
use crate::family::drawing::markup::{Markup, markup};
use crate::family::metrics::Metric;

const HEIGHT: f64 = 150.0;
const HISTOGRAM_BINS: i64 = 32;
const OUTLINE_BINS: i64 = 110;
const HEAT_MAP_BINS: [i64; 2] = [24, 16];
/// The style sheet has a class for each.
const SHADES: u32 = 5;

pub(super) const SCORE_TITLE: &str = "Score (points; higher is harder)";
pub(super) const EFFORT_TITLE: &str = "Effort (a typical player's seconds)";
/// How to read [`spreads`].
pub(super) const SPREAD_KEY: &str =
    "The dot is the median, the thick bar holds the middle half of the levels, and the thin one 90% of them.";

pub(super) fn axis_title(metric: &Metric) -> String {
    format!("{} ({})", metric.title, metric.unit)
}

pub(super) fn histogram(values: &Distribution, title: &str) -> Markup {
    let bins = Bins::shared([values], HISTOGRAM_BINS);
    let counts = values.histogram(&bins);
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

pub(super) fn heat_map(coverage: &Coverage, titles: [&str; 2]) -> Markup {
    let Grid { bins: [columns, rows], counts } = coverage.grid(HEAT_MAP_BINS);
    let mut plot =
        Plot::new(Axis::of_bins(&columns, titles[0]), Some(Axis::of_bins(&rows, titles[1])), HEIGHT);
    // Shades follow the square root of the count, which keeps the thin fringe apart from the core.
    let most = counts.iter().copied().max().unwrap_or(1);
    let mut limits: Vec<_> = (1..=SHADES)
        .map(|shade| ((most * u64::from(shade * shade)).div_ceil(u64::from(SHADES * SHADES)), shade))
        .collect();
    limits.dedup_by_key(|&mut (limit, _)| limit);
    for (at, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
        let (column, row) = (at % columns.count, at / columns.count);
        let shade = limits.iter().find(|&&(limit, _)| count <= limit).map_or(SHADES, |&(_, shade)| shade);
        let tip = format!("{}; {}: {}", columns.label(column), rows.label(row), counted(count, "level"));
        let down = [plot.y(rows.edge(row + 1)), plot.y(rows.edge(row))];
        plot.rect(&format!("shade{shade}"), [columns.edge(column), columns.edge(column + 1)], down, &tip);
    }
    let key = limits.iter().map(|&(limit, shade)| {
        markup!(
            "<span><i class=\"shade{shade}\"></i>{limit}</span> ",
            shade = shade as usize,
            limit = number(limit)
        )
    });
    markup!(
        "{plot}<p class=\"key\">Levels, up to: {key}</p>\n",
        plot = plot.finish(),
        key = key.collect::<Markup>()
    )
}

/// The scores of a run of neighbouring levels.
#[derive(Debug, Clone)]
pub(super) struct Stretch {
    pub first: u64,
    pub scores: Distribution,
}

/// The median score along a pack, within the band that holds 90% of each stretch.
pub(super) fn trend(stretches: &[Stretch], count: u64) -> Markup {
    let bound = |percent| stretches.iter().map(move |stretch| stretch.scores.percentile(percent));
    let (low, high) = (bound(5).fold(f64::MAX, f64::min), bound(95).fold(0.0, f64::max));
    let x = Axis::between(0.5, count as f64 + 0.5, Precision(0), "Position in the pack (level number)");
    let mut plot = Plot::new(x, Some(Axis::around(low, high, Precision::SCORE, "Score (points)")), HEIGHT);
    let points = |percent| -> Vec<(f64, f64)> {
        let middles =
            stretches.iter().map(|stretch| stretch.first as f64 + (stretch.scores.total() - 1) as f64 / 2.0);
        middles.zip(bound(percent)).map(|(x, score)| (x, plot.y(score))).collect()
    };
    let (lower, medians, upper) = (points(5), points(50), points(95));
    if stretches.len() as u64 == count {
        medians.into_iter().for_each(|point| plot.dot("level", point));
    } else {
        plot.path("band", lower.into_iter().chain(upper.into_iter().rev()));
        plot.path("line", medians);
    }
    plot.finish()
}

/// One labelled box plot per row, on one axis. `with_outline` sets the histogram on top of each.
pub(super) fn spreads(rows: &[(&str, &Distribution)], title: &str, with_outline: bool) -> Markup {
    let bins = Bins::shared(rows.iter().map(|&(_, values)| values), OUTLINE_BINS);
    let outline_height = if with_outline { 30.0 } else { 0.0 };
    let row_height = outline_height + 38.0;
    let mut plot = Plot::new(Axis::of_bins(&bins, title), None, row_height * rows.len() as f64);
    for (at, &(label, values)) in rows.iter().enumerate() {
        let top = row_height * at as f64;
        let (base, middle) = (top + 18.0 + outline_height, top + row_height - 12.0);
        plot.row_label(&shortened(label, 48), top + 13.0);
        if with_outline {
            let counts = values.histogram(&bins);
            let most = counts.iter().copied().max().unwrap_or(1) as f64;
            let bars = counts.iter().enumerate().filter(|&(_, &count)| count > 0).flat_map(|(at, &count)| {
                let top = base - (outline_height * count as f64 / most).max(1.0);
                [
                    (bins.edge(at), base),
                    (bins.edge(at), top),
                    (bins.edge(at + 1), top),
                    (bins.edge(at + 1), base),
                ]
            });
            plot.path("outline", bars);
        }
        let [low, lower, median, upper, high] =
            [5, 25, 50, 75, 95].map(|percent| values.percentile_text(percent));
        let tip = format!("{label}: median {median}, half from {lower} to {upper}, 90% from {low} to {high}");
        for (from, to, reach) in [(5, 95, 1.0), (25, 75, 3.5)] {
            plot.rect(
                "bar",
                [values.percentile(from), values.percentile(to)],
                [middle - reach, middle + reach],
                &tip,
            );
        }
        plot.dot("median", (values.median(), middle));
    }
    plot.finish()
}
