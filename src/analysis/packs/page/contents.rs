//! What the levels of a pack hold, in the terms that their family measures.

use crate::analysis::distribution::Distribution;
use crate::analysis::packs::survey::Survey;
use crate::analysis::sample::{LabelShare, PairCounts, Sample, TallyCounts};
use crate::analysis::words::{capitalized, list, number, rounded};
use crate::analysis::{chart, html};
use crate::generate::rejection_meaning;
use crate::pack::stats::Counts;
use crate::puzzle::drawing::markup::{Markup, markup};
use crate::puzzle::metrics::Metric;

pub(super) fn of(survey @ Survey { sample, .. }: &Survey) -> Markup {
    let maps =
        sample.pairs.iter().filter_map(|pairs| pair_map(pairs, sample.levels())).chain(coverage(sample));
    let tables = sample.tallies.iter().filter_map(tally).chain([candidates(survey)]);
    Markup::from_iter([
        metrics(&sample.metrics),
        html::grid(maps),
        html::columns(tables),
        html::grid(survey.examples.iter().map(html::example)),
    ])
}

fn metrics(metrics: &[(Metric, Distribution)]) -> Markup {
    let (constant, varying): (Vec<_>, Vec<_>) = metrics.iter().partition(|(_, values)| values.is_constant());
    let chart = |(metric, values): &(Metric, Distribution)| {
        let [low, high] = [0, 100].map(|percent| values.percentile_text(percent));
        let remark = format!("{low} to {high}, mean {}", rounded(values.mean()));
        html::figure(metric.title, &remark, chart::small_histogram(values, metric.unit))
    };
    let value = |(metric, values): &(Metric, Distribution)| {
        format!("{} {}", metric.title.to_lowercase(), values.percentile_text(50))
    };
    let constant = list(&Vec::from_iter(constant.into_iter().map(value)));
    markup!(
        "<div class=\"grid small\">\n{charts}</div>\n{constant}",
        charts = varying.into_iter().map(chart).collect::<Markup>(),
        constant =
            (!constant.is_empty()).then(|| html::aside(&format!("The same in every level: {constant}."))),
    )
}

/// A square like a times table, in which a pair stands on both sides of the diagonal.
fn pair_map(pairs: &PairCounts, levels: u64) -> Option<Markup> {
    let (table, most) = (pairs.table, Some(pairs.commonest()).filter(|&most| most > 0)?);
    let heading = |number: u8| markup!("<th>{number}", number = usize::from(number));
    let cell = |count: u64| match 100.0 * count as f64 / levels as f64 {
        _ if count == 0 => markup!("<td>"),
        often => markup!(
            "<td class=\"shade{shade}\">{often}",
            shade = (chart::SHADES * count).div_ceil(most) as usize,
            often = if often < 0.5 { "<1".to_owned() } else { format!("{often:.0}") },
        ),
    };
    let row = |one: u8| {
        let cells: Markup = (1..=table.size).map(|other| cell(pairs.count(one, other))).collect();
        markup!("<tr>{heading}{cells}\n", heading = heading(one), cells)
    };
    let square = markup!(
        "<table class=\"pairs\">\n<tr><th>{sign}{headings}\n{rows}</table>\n",
        sign = table.sign.to_string(),
        headings = (1..=table.size).map(heading).collect::<Markup>(),
        rows = (1..=table.size).map(row).collect::<Markup>(),
    );
    Some(html::figure(table.title, "Times in 100 levels, with swaps and inverses", square))
}

fn coverage(sample: &Sample) -> Option<Markup> {
    let (coverage, [across, down]) = sample.coverage.as_ref().zip(sample.metrics.first_chunk())?;
    let map = chart::heat_map(coverage, [&chart::axis_title(&across.0), &chart::axis_title(&down.0)]);
    let varies = !across.1.is_constant() && !down.1.is_constant();
    varies.then(|| html::figure("Coverage", "White is what the pack never offers", map))
}

fn candidates(survey: &Survey) -> Markup {
    let counts = Counts::sum(survey.parts.iter().map(|part| &part.counts));
    let row = |name: &str, meaning: &str, count: u64| {
        vec![html::explained(name, meaning), html::text(number(count)), html::meter(counts.share(count))]
    };
    let rejected = counts.ranked_rejections().into_iter();
    let rejected = rejected
        .map(|(reason, count)| row(reason, rejection_meaning(survey.kind(), reason).unwrap_or(""), count));
    let rows = [row("accepted", "", counts.count)].into_iter().chain(rejected);
    let remark = format!("{} per level", rounded(1.0 / counts.share(counts.count)));
    html::figure("Candidates", &remark, html::table(&["Outcome", "Number", "Share of candidates"], rows))
}

fn tally(counts: &TallyCounts) -> Option<Markup> {
    let tally = &counts.tally;
    let mut headings = vec![capitalized(tally.noun), format!("Share of {}", tally.unit)];
    headings.extend((!tally.one_per_level).then(|| "Levels that have it".to_owned()));
    let row = |share: LabelShare| {
        let cells = [html::text(share.label.name), html::meter(share.of_units), html::meter(share.of_levels)];
        cells.into_iter().take(headings.len()).collect()
    };
    let shown = counts.shares().into_iter().filter(|share| share.label.expected || share.of_levels > 0.0);
    let rows: Vec<_> = shown.map(row).collect();
    (!rows.is_empty()).then(|| html::figure(tally.title, "", html::table(&headings, rows)))
}
