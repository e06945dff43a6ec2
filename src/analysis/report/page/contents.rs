//! What the levels of a pack hold, in the metrics and tallies of their family.

use maud::{Markup, html};

use crate::analysis::chart;
use crate::analysis::distribution::Distribution;
use crate::analysis::html::{aside, data_table, explained, figure, meter};
use crate::analysis::report::pack::MeasuredPack;
use crate::analysis::sample::{LabelShare, PairCounts, Sample, TallyCounts};
use crate::analysis::words::{capitalized, list, number, rounded};
use crate::generate::rejection_meaning;
use crate::pack::stats::Counts;
use crate::puzzle::metrics::Metric;

pub(super) fn of(pack: &MeasuredPack) -> Markup {
    let sample = &pack.sample;
    html! {
        (metrics(&sample.metrics))
        div.grid {
            @for pairs in &sample.pairs {
                @if pairs.highest_count() > 0 { (pair_table(pairs, sample.levels())) }
            }
            @if let Some(heat_map) = coverage(sample) { (heat_map) }
        }
        div.columns {
            @for table in sample.tallies.iter().filter_map(tally_table) { (table) }
            (candidates_table(pack))
        }
        div.grid { @for example in &pack.examples { (example) } }
    }
}

/// A small histogram for each metric that varies, and a sentence for the others.
fn metrics(metrics: &[(Metric, Distribution)]) -> Markup {
    let mut charts = Vec::new();
    let mut constants = Vec::new();
    for (metric, values) in metrics {
        let [low, high] = [0, 100].map(|percent| values.percentile_text(percent));
        if values.is_constant() {
            constants.push(format!("{} {low}", metric.title.to_lowercase()));
        } else {
            let remark = format!("{low} to {high}, mean {}", rounded(values.mean()));
            charts.push(figure(metric.title, &remark, chart::small_histogram(values, metric.unit)));
        }
    }
    html! {
        div.grid.small { @for chart in charts { (chart) } }
        @if !constants.is_empty() { (aside(&format!("The same in every level: {}.", list(&constants)))) }
    }
}

/// A square like a times table, in which each pair stands on both sides of the diagonal.
fn pair_table(pairs: &PairCounts, levels: u64) -> Markup {
    let numbers = || 1..=pairs.table.size;
    let cell = |count: u64| {
        let per_100_levels = 100.0 * count as f64 / levels as f64;
        let text = if per_100_levels < 0.5 { "<1".to_owned() } else { format!("{per_100_levels:.0}") };
        let shade = (chart::SHADES * count).div_ceil(pairs.highest_count());
        html! { @if count == 0 { td {} } @else { td class={ "shade" (shade) } { (text) } } }
    };
    let square = html! {
        table.pairs {
            tr { th { (pairs.table.sign) } @for column in numbers() { th { (column) } } }
            @for row in numbers() {
                tr { th { (row) } @for column in numbers() { (cell(pairs.count(row, column))) } }
            }
        }
    };
    figure(pairs.table.title, "Times in 100 levels, with swaps and inverses", square)
}

/// A heat map of the first two metrics, if both vary.
fn coverage(sample: &Sample) -> Option<Markup> {
    let [(across, across_values), (down, down_values)] = sample.metrics.first_chunk()?;
    if across_values.is_constant() || down_values.is_constant() {
        return None;
    }
    let map =
        chart::heat_map(sample.coverage.as_ref()?, [&chart::axis_title(across), &chart::axis_title(down)]);
    Some(figure("Coverage", "White is what the pack never offers", map))
}

fn candidates_table(pack: &MeasuredPack) -> Markup {
    let counts = Counts::sum(pack.parts.iter().map(|part| &part.counts));
    let row = |name: &str, meaning: &str, count: u64| {
        vec![explained(name, meaning), html! { (number(count)) }, meter(counts.share(count))]
    };
    let mut rows = vec![row("accepted", "", counts.count)];
    for (reason, count) in counts.ranked_rejections() {
        rows.push(row(reason, rejection_meaning(pack.kind(), reason).unwrap_or(""), count));
    }
    let remark = format!("{} per level", rounded(1.0 / counts.share(counts.count)));
    figure("Candidates", &remark, data_table(&["Outcome", "Number", "Share of candidates"], rows))
}

/// The shares of the labels that occur or that the profile allows, if there are any.
fn tally_table(counts: &TallyCounts) -> Option<Markup> {
    let tally = &counts.tally;
    let mut shares = counts.shares();
    shares.retain(|share| share.label.expected || share.of_levels > 0.0);
    if shares.is_empty() {
        return None;
    }
    let mut headings = vec![capitalized(tally.noun), format!("Share of {}", tally.unit)];
    if !tally.one_per_level {
        headings.push("Levels that have it".to_owned());
    }
    let row = |share: &LabelShare| {
        let mut cells = vec![html! { (share.label.name) }, meter(share.of_units)];
        if !tally.one_per_level {
            cells.push(meter(share.of_levels));
        }
        cells
    };
    Some(figure(tally.title, "", data_table(&headings, shares.iter().map(row))))
}
