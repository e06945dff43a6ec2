//! The section of one pack: how hard it is from level to level, and what it is made of.

use maud::{Markup, html};

use super::{contents, plays};
use crate::analysis::chart::{self, Highlight, Series};
use crate::analysis::distribution::Distribution;
use crate::analysis::html::{aside, data_table, facts, figure, folded, prose, text_row};
use crate::analysis::report::pack::{Detail, MeasuredPack};
use crate::analysis::report::part::MeasuredPart;
use crate::analysis::report::plays::PlayAnalysis;
use crate::analysis::report::spikes::Spike;
use crate::analysis::words::{amount, capitalized, code, counted, number, percent, shortened};
use crate::base::names::snake_case;
use crate::build::parts::Part;
use crate::pack::{Band, Curve, Scale};

/// The page lists at most this many parts of a pack.
const MAX_PARTS: usize = 24;

/// `position` is that of the pack in the report.
pub(super) fn section(position: usize, pack: &MeasuredPack, plays: Option<&PlayAnalysis>) -> Markup {
    let (title, origin) = match &pack.parts[..] {
        [only] => (only.part.profile.display_name(), origin(&only.part)),
        parts => ("", format!("{} in {} parts", pack.kind().name, parts.len())),
    };
    html! {
        section.pack id={ "pack-" (position + 1) } {
            h2 { (pack.name) " " small { (title) } }
            p.aside { code { (pack.path) } ", " (prose(&origin)) }
            (facts(&key_figures(pack)))
            @for (scale, series) in &pack.stored_series {
                @if let Some(chart) = curve_chart(pack, *scale, series) { (chart) }
            }
            @if let Some(calendar) = &pack.calendar { (chart::calendar(calendar, pack.scale)) }
            div.grid.charts {
                @for chart in difficulty_charts(pack) { (chart) }
                @if let Some(chart) = plays.and_then(|plays| real_time_chart(position, pack, plays)) { (chart) }
            }
            @if pack.parts.len() > 1 { (parts_table(&pack.parts, pack.scale)) }
            @match pack.detail {
                Detail::Full => { (contents::of(pack)) (parameters(&pack.parts)) }
                Detail::Brief => { (folded("What the levels hold", contents::of(pack))) (parameters(&pack.parts)) }
                Detail::DifficultyOnly => {}
            }
        }
    }
}

fn origin(Part { name, profile, band, .. }: &Part) -> String {
    let band = if *band == Band::default() { String::new() } else { format!(" with scores {band}") };
    format!("from the {} profile {}{band}", profile.family(), code(name))
}

/// The figures that need no chart, each with its name.
fn key_figures(pack: &MeasuredPack) -> Vec<(String, String)> {
    let MeasuredPack { header, sample, scale, .. } = pack;
    let [low, median, high] = [0, 50, 100].map(|percent| amount(*scale, pack.difficulty.percentile(percent)));
    let mut figures = vec![
        ("Levels".to_owned(), number(pack.count())),
        (format!("Median {scale}"), median),
        ("Range".to_owned(), format!("{low} to {high}")),
    ];
    if let Some((first, last)) = header.start_date.zip(header.date_of(header.count)) {
        figures.push(("Days".to_owned(), format!("{first} to {last}")));
    }
    if !header.retired.is_empty() {
        figures.push(("Retired".to_owned(), number(header.retired.len() as u64)));
    }
    if let Some(distinct) = sample.outlines.distinct() {
        let or_more = if sample.outlines.is_capped() { " or more" } else { "" };
        figures.push(("Distinct outlines".to_owned(), number(distinct) + or_more));
    }
    if let [only] = &pack.parts[..]
        && only.soft_goal.of > 0
        && let Some(goal) = only.part.profile.info().soft_goal()
    {
        let limit = goal.unreachable.map(|why| format!(" ({why})")).unwrap_or_default();
        figures.push((format!("Soft goal: {}{limit}", goal.description), percent(only.soft_goal.share())));
    }
    figures
}

fn curves_on(pack: &MeasuredPack, scale: Scale) -> Vec<&Curve> {
    pack.header.curves.iter().filter(|curve| curve.by == scale).collect()
}

/// The stored values on one scale against the curves on that scale, if there are any.
fn curve_chart(pack: &MeasuredPack, scale: Scale, series: &Series) -> Option<Markup> {
    let curves = curves_on(pack, scale);
    if curves.is_empty() {
        return None;
    }
    let highlights = if stores_the_difficulty(pack, scale) { spike_highlights(pack) } else { Vec::new() };
    let mut remark = format!("{} The orange line is the curve.", series.legend());
    if curves.iter().any(|curve| curve.sorted_by_model) {
        remark += " Where a model has sorted the levels, their predicted times have its shape.";
    }
    let chart = chart::series(series, chart::scale_title(scale), &curves, &highlights);
    Some(figure("Levels against their curve", &remark, chart))
}

/// Whether the pack's stored values on this scale are the report's difficulties. Stored predictions
/// may come from another model, and stored scores from another revision.
fn stores_the_difficulty(pack: &MeasuredPack, scale: Scale) -> bool {
    scale == pack.scale && scale != Scale::Model && pack.rated_again == 0
}

fn spike_highlights(pack: &MeasuredPack) -> Vec<Highlight> {
    let highlight = |spike: &Spike| Highlight {
        at: (spike.number as f64, spike.difficulty),
        tip: format!("Level {}: a spike", spike.number),
    };
    pack.order.spike_finder.spikes.iter().map(highlight).collect()
}

fn difficulty_charts(pack: &MeasuredPack) -> Vec<Markup> {
    let along_the_pack = |scale: Scale, suffix: &str, series: &Series, highlights: &[Highlight]| {
        let title = capitalized(&format!("{scale} along the pack{suffix}"));
        figure(&title, &series.legend(), chart::series(series, chart::scale_title(scale), &[], highlights))
    };
    let curve_chart_shows_all = pack.stored_series.iter().any(|(scale, series)| {
        stores_the_difficulty(pack, *scale)
            && series.levels() == pack.count()
            && !curves_on(pack, *scale).is_empty()
    });
    let mut charts = Vec::new();
    if let Some(calendar) = &pack.calendar {
        let box_plots = chart::box_plots(&calendar.by_weekday(), chart::scale_title(pack.scale), false);
        charts.push(figure("By weekday", "The median, the middle half and 90% of the days", box_plots));
    } else if !curve_chart_shows_all {
        charts.push(along_the_pack(pack.scale, "", &pack.difficulty_series, &spike_highlights(pack)));
    }
    // A ramp that was sorted by other values than the report's gets a chart of those too.
    for (scale, series) in &pack.stored_series {
        if curves_on(pack, *scale).is_empty() && !stores_the_difficulty(pack, *scale) {
            let suffix = if *scale == pack.scale { ", as stored" } else { "" };
            charts.push(along_the_pack(*scale, suffix, series, &[]));
        }
    }
    if pack.header.curves.is_empty() && pack.detail != Detail::DifficultyOnly {
        charts.push(histogram(pack.scale, &pack.difficulty));
        if pack.scale != Scale::Score {
            charts.push(histogram(Scale::Score, &pack.sample.scores));
        }
    }
    charts
}

fn histogram(scale: Scale, values: &Distribution) -> Markup {
    let [low, lower, median, upper, high] =
        [5, 25, 50, 75, 95].map(|percent| values.percentile_text(percent));
    let remark = format!("Median {median}, half {lower} to {upper}, 90% {low} to {high}");
    figure(&capitalized(&scale.to_string()), &remark, chart::histogram(values, chart::scale_title(scale)))
}

/// It is `None` if no level of the pack has a timed play.
fn real_time_chart(position: usize, pack: &MeasuredPack, analysis: &PlayAnalysis) -> Option<Markup> {
    let mut series = Series::new(pack.count());
    let mut highlights = Vec::new();
    for played in analysis.levels_of(position) {
        let Some(seconds) = played.seconds else { continue };
        series.add(played.level.number, seconds);
        if !played.problems.is_empty() {
            highlights
                .push(Highlight { at: (played.level.number as f64, seconds), tip: plays::tip(played, pack) });
        }
    }
    if series.levels() == 0 {
        return None;
    }
    let chart = chart::series(&series, chart::REAL_TIME_TITLE, &[], &highlights);
    Some(figure("Real time along the pack", &series.legend(), chart))
}

fn parts_table(parts: &[MeasuredPart], scale: Scale) -> Markup {
    let headings = ["Part", "Levels", "Count", "Easiest", "Median", "Hardest", "Success rate"];
    let row = |measured: &MeasuredPart| {
        let part = &measured.part;
        let band =
            if part.band == Band::default() { String::new() } else { format!(", scores {}", part.band) };
        let name = html! { (part.name) " " small { (part.profile.display_name()) (band) } };
        let difficulties = [0, 50, 100].map(|percent| amount(scale, measured.difficulty.percentile(percent)));
        let figures = [measured.levels(), number(part.count)].into_iter().chain(difficulties);
        text_row(name, figures.chain([percent(measured.success_rate())]))
    };
    html! {
        (data_table(&headings, parts.iter().take(MAX_PARTS).map(row)))
        @if parts.len() > MAX_PARTS {
            (aside(&format!("And {} more.", counted((parts.len() - MAX_PARTS) as u64, "part"))))
        }
    }
}

fn parameters(parts: &[MeasuredPart]) -> Markup {
    let listing = |MeasuredPart { part, .. }: &MeasuredPart| {
        let mut text = format!("# {}, from level {}\n", part.name, part.first);
        for (key, value) in part.profile.params().as_object().into_iter().flatten() {
            if !value.is_null() {
                text += &format!("{} = {}\n", snake_case(key), shortened(&value.to_string(), 160));
            }
        }
        text
    };
    folded(
        "Parameters",
        html! { @for part in parts.iter().take(MAX_PARTS) { pre { code { (listing(part)) } } } },
    )
}
