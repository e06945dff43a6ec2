//! The section of one pack: how hard it is, level by level, and what it is made of.

use super::contents;
use crate::analysis::chart::{Course, Mark};
use crate::analysis::distribution::Distribution;
use crate::analysis::packs::fieldwork::{Fieldwork, Trial};
use crate::analysis::packs::part::Part;
use crate::analysis::packs::survey::{Detail, Survey};
use crate::analysis::words::{amount, capitalized, code, counted, number, percent, shortened};
use crate::analysis::{chart, html};
use crate::pack::profile::Profile;
use crate::pack::stats::Counts;
use crate::pack::{Band, Curve, Scale};
use crate::puzzle::drawing::markup::{Markup, markup};

/// The parts that a table lists.
const MAX_PARTS: usize = 24;

pub(super) fn section(position: usize, survey: &Survey, fieldwork: Option<&Fieldwork>) -> Markup {
    let played: Vec<_> = fieldwork.iter().flat_map(|fieldwork| fieldwork.levels_of(position)).collect();
    let mut body = facts(survey);
    body += survey.placed.iter().filter_map(|(scale, course)| curves(survey, *scale, course)).collect();
    body += survey.calendar.iter().map(|calendar| chart::calendar(calendar, survey.scale)).collect();
    body += markup!(
        "<div class=\"grid charts\">\n{charts}{real}</div>\n",
        charts = Markup::from_iter(difficulty_charts(survey)),
        real = real_times(survey, &played)
    );
    if survey.parts.len() > 1 {
        body += parts(&survey.parts, survey.scale);
    }
    body += match survey.detail {
        Detail::Full => contents::of(survey),
        Detail::Brief => html::folded("What the levels hold", contents::of(survey)),
        Detail::Bare => Markup::default(),
    };
    if survey.detail != Detail::Bare {
        body += html::folded("Parameters", survey.parts.iter().take(MAX_PARTS).map(parameters).collect());
    }
    let (title, origin) = match &survey.parts[..] {
        [only] => (Some(only.profile.display_name()), format!("from {}", origin(only))),
        parts => (None, format!("{} in {} parts", survey.kind().name, parts.len())),
    };
    markup!(
        "<section class=\"pack\" id=\"pack-{position}\">\n<h2>{name} <small>{title}</small></h2>\n\
         <p class=\"aside\"><code>{path}</code>, {origin}</p>\n{body}</section>\n",
        position = position + 1,
        name = survey.name,
        title,
        path = survey.path,
        origin = html::prose(&origin),
        body,
    )
}

fn origin(Part { profile, band, .. }: &Part) -> String {
    let band = if *band == Band::default() { String::new() } else { format!(" with scores {band}") };
    format!("the {} profile {}{band}", profile.family(), code(profile.id()))
}

/// The figures that need no chart.
fn facts(survey @ Survey { header, sample, difficulty, scale, .. }: &Survey) -> Markup {
    let [low, median, high] = [0, 50, 100].map(|percent| amount(*scale, difficulty.percentile(percent)));
    let mut facts = vec![
        ("Levels".to_owned(), number(survey.count())),
        (format!("Median {scale}"), median),
        ("Range".to_owned(), format!("{low} to {high}")),
    ];
    let days = header.start_date.zip(header.date_of(header.count));
    facts.extend(days.map(|(first, last)| ("Days".to_owned(), format!("{first} to {last}"))));
    facts.extend(
        (!header.retired.is_empty()).then(|| ("Retired".to_owned(), number(header.retired.len() as u64))),
    );
    facts.extend(sample.outlines.distinct().map(|distinct| {
        let or_more = if sample.outlines.is_capped() { " or more" } else { "" };
        ("Distinct outlines".to_owned(), number(distinct) + or_more)
    }));
    if let [part] = &survey.parts[..]
        && let Some(goal) = part.profile.info().soft_goal().filter(|_| part.goal.of > 0)
    {
        let limit = goal.unreachable.map(|why| format!(" ({why})")).unwrap_or_default();
        facts.push((format!("Soft goal: {}{limit}", goal.description), percent(part.goal.share())));
    }
    html::facts(facts)
}

fn curves_by(survey: &Survey, scale: Scale) -> Vec<&Curve> {
    survey.header.curves.iter().filter(|curve| curve.by == scale).collect()
}

fn curves(survey: &Survey, scale: Scale, course: &Course) -> Option<Markup> {
    let curves = Some(curves_by(survey, scale)).filter(|curves| !curves.is_empty())?;
    let marks = if is_as_stored(survey, scale) { spikes(survey) } else { Vec::new() };
    let remark = format!("{} The orange line is the curve.", course.key());
    let chart = chart::course(course, chart::scale_title(scale), &curves, &marks);
    Some(html::figure("Levels against their curve", &remark, chart))
}

/// Whether the records state on this scale just what the report goes by.
fn is_as_stored(survey: &Survey, scale: Scale) -> bool {
    scale == survey.scale && scale != Scale::Model && survey.rated_anew == 0
}

fn spikes(survey: &Survey) -> Vec<Mark> {
    let spikes = survey.sequence.spikes.iter();
    let mark =
        |number: u64, value| Mark { at: (number as f64, value), tip: format!("Level {number}: a spike") };
    spikes.map(|spike| mark(spike.number, spike.difficulty)).collect()
}

fn difficulty_charts(survey @ Survey { scale, sample, .. }: &Survey) -> Vec<Markup> {
    let along = |title: String, scale, course: &Course, marks: &[Mark]| {
        html::figure(&title, &course.key(), chart::course(course, chart::scale_title(scale), &[], marks))
    };
    let title = |scale: Scale| capitalized(&format!("{scale} along the pack"));
    let is_drawn = |(by, course): &(Scale, Course)| {
        is_as_stored(survey, *by) && course.levels() == survey.count() && !curves_by(survey, *by).is_empty()
    };
    let mut charts = Vec::new();
    if let Some(calendar) = &survey.calendar {
        let spreads = chart::spreads(&calendar.by_weekday(), chart::scale_title(*scale), false);
        charts.push(html::figure("By weekday", "The median, the middle half and 90% of the days", spreads));
    } else if !survey.placed.iter().any(is_drawn) {
        charts.push(along(title(*scale), *scale, &survey.course, &spikes(survey)));
    }
    for (by, course) in &survey.placed {
        if curves_by(survey, *by).is_empty() && !is_as_stored(survey, *by) {
            let stored = if by == scale { ", as stored" } else { "" };
            charts.push(along(title(*by) + stored, *by, course, &[]));
        }
    }
    if survey.header.curves.is_empty() && survey.detail != Detail::Bare {
        charts.push(histogram(*scale, &survey.difficulty));
        charts.extend((*scale != Scale::Score).then(|| histogram(Scale::Score, &sample.scores)));
    }
    charts
}

fn histogram(scale: Scale, values: &Distribution) -> Markup {
    let [low, lower, median, upper, high] =
        [5, 25, 50, 75, 95].map(|percent| values.percentile_text(percent));
    let remark = format!("Median {median}, half {lower} to {upper}, 90% {low} to {high}");
    html::figure(
        &capitalized(&scale.to_string()),
        &remark,
        chart::histogram(values, chart::scale_title(scale)),
    )
}

fn real_times(survey: &Survey, played: &[&Trial]) -> Option<Markup> {
    let (mut course, mut marks) = (Course::new(survey.count()), Vec::new());
    for &trial in played {
        let Some(seconds) = trial.seconds else { continue };
        course.add(trial.level.number, seconds);
        if !trial.symptoms.is_empty() {
            marks.push(Mark {
                at: (trial.level.number as f64, seconds),
                tip: super::plays::tip(trial, survey),
            });
        }
    }
    let chart = (course.levels() > 0).then(|| chart::course(&course, chart::REAL_TITLE, &[], &marks))?;
    Some(html::figure("Real time along the pack", &course.key(), chart))
}

fn parts(parts: &[Part], scale: Scale) -> Markup {
    let row = |part @ Part { counts, difficulty, profile, .. }: &Part| {
        let levels =
            if part.is_unbroken() { part.label() } else { format!("among {}–{}", part.first, part.last) };
        let values = [0, 50, 100].map(|percent| amount(scale, difficulty.percentile(percent)));
        let cells = [levels, number(counts.count)].into_iter().chain(values).chain([success(counts)]);
        [html::explained(profile.display_name(), &origin(part))]
            .into_iter()
            .chain(cells.map(html::text))
            .collect()
    };
    let headings = ["Part", "Levels", "Count", "Easiest", "Median", "Hardest", "Success rate"];
    let more = parts.len().saturating_sub(MAX_PARTS) as u64;
    let rest = (more > 0).then(|| vec![html::text(format!("and {} more", counted(more, "part")))]);
    html::table(&headings, parts.iter().take(MAX_PARTS).map(row).chain(rest))
}

fn success(counts: &Counts) -> String {
    percent(counts.share(counts.count))
}

fn parameters(part: &Part) -> Markup {
    let profile: &Profile = &part.profile;
    let set = profile.params().as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    let lines = set.map(|(key, value)| {
        format!("{} = {}\n", crate::base::names::snake_case(key), shortened(&value.to_string(), 160))
    });
    markup!(
        "<pre><code># {name}, from level {first}\n{lines}</code></pre>\n",
        name = profile.id(),
        first = part.first.to_string(),
        lines = lines.collect::<String>()
    )
}
