//! The report's page: findings, then each family's scores side by side, then each pack.

use super::{Group, PackSurvey, Report, ladders};
use crate::family::drawing::markup::{Markup, markup};
use crate::pack::Band;
use crate::profile::{Profile, as_stored};
use crate::report::distribution::Distribution;
use crate::report::sample::{LabelShare, Sample, TallyCounts};
use crate::report::words::{capitalized, counted, number, percent, rounded, shortened};
use crate::report::{chart, html};
use crate::run::rejection_meaning;

pub(super) fn render(Report { packs, findings }: &Report) -> String {
    let link = |(at, pack): (usize, &PackSurvey)| {
        markup!("<a href=\"#pack-{at}\">{name}</a>\n", at = at + 1, name = super::stem(pack.path.as_ref()))
    };
    let mut body =
        markup!("<nav>\n{links}</nav>\n", links = packs.iter().enumerate().map(link).collect::<Markup>());
    body += html::findings(findings);
    body += ladders(packs).iter().map(|ladder| comparison(ladder)).collect();
    body += packs.iter().enumerate().map(|(at, pack)| pack_section(at + 1, pack)).collect();
    let levels = counted(packs.iter().map(|pack| pack.count).sum(), "level");
    html::page("Difficulty report", &format!("{levels} in {}", counted(packs.len() as u64, "pack")), body)
}

fn comparison(ladder: &[&Group]) -> Markup {
    let rows: Vec<_> = ladder.iter().map(|group| (group.name.as_str(), &group.sample.scores)).collect();
    let first = ladder[0];
    markup!(
        "<section>\n<h2>{family} scores{revision}</h2>\n{chart}{table}</section>\n",
        family = capitalized(first.profile.family()),
        revision =
            (!first.has_current_scoring()).then(|| format!(", scoring revision {}", first.scoring_revision)),
        chart = html::figure("", chart::SPREAD_KEY, chart::spreads(&rows, chart::SCORE_TITLE, true)),
        table = html::score_table("Pack", &rows),
    )
}

fn pack_section(position: usize, pack: &PackSurvey) -> Markup {
    let remark = match pack.stretches.len() as u64 == pack.count {
        true => "One dot per level",
        false => "Median, and the band that holds 90%",
    };
    let order = html::figure("Score along the pack", remark, chart::trend(&pack.stretches, pack.count));
    let (title, about, content) = match &pack.groups[..] {
        [only] => {
            (only.profile.display_name(), format!(", {}", origin(only)), group_section(only, Some(order)))
        }
        groups => {
            let part = |group: &Group| {
                markup!(
                    "<h3>Levels {ranges}: {title}</h3>\n<p class=\"aside\">{origin}</p>\n{section}",
                    ranges = group.ranges_text(),
                    title = group.profile.display_name(),
                    origin = html::prose(&capitalized(&origin(group))),
                    section = group_section(group, None),
                )
            };
            let parts = [order].into_iter().chain(groups.iter().map(part)).collect();
            (&*super::stem(pack.path.as_ref()), format!(", in {} parts", groups.len()), parts)
        }
    };
    markup!(
        "<section class=\"pack\" id=\"pack-{position}\">\n<h2>{title}</h2>\n\
         <p class=\"aside\"><code>{path}</code>{about}</p>\n{content}</section>\n",
        position,
        title,
        path = pack.path,
        about = html::prose(&about),
        content,
    )
}

fn origin(Group { profile, band, .. }: &Group) -> String {
    let band = if *band == Band::default() { String::new() } else { format!(" with scores {band}") };
    format!("from the {} profile `{}`{band}", profile.family(), profile.id())
}

fn group_section(group: &Group, order: Option<Markup>) -> Markup {
    let sample = &group.sample;
    let varying = sample.metrics.iter().filter(|(_, values)| !values.is_constant());
    let charts = [histogram("Score", chart::SCORE_TITLE, &sample.scores)]
        .into_iter()
        .chain(order)
        .chain(heat_map(sample))
        .chain(varying.map(|(metric, values)| histogram(metric.title, &chart::axis_title(metric), values)));
    let tables = sample.tallies.iter().map(tally).chain([candidates(group)]);
    let examples = html::grid(group.examples.iter().map(html::example));
    Markup::from_iter([
        facts(group),
        parameters(&group.profile),
        html::grid(charts),
        html::wide_grid(tables),
        examples,
    ])
}

/// The figures that need no chart.
fn facts(Group { sample, counts, goal, .. }: &Group) -> Markup {
    let mut facts = vec![
        ("Levels".to_owned(), number(sample.levels())),
        ("Success rate".to_owned(), percent(counts.share(counts.count))),
        ("Median score".to_owned(), sample.scores.percentile_text(50)),
    ];
    facts.extend(sample.outlines.distinct().map(|distinct| {
        let or_more = if sample.outlines.is_capped() { " or more" } else { "" };
        ("Distinct outlines".to_owned(), number(distinct) + or_more)
    }));
    let goal = goal.iter().filter(|(_, reached)| reached.of > 0);
    facts.extend(
        goal.map(|(goal, reached)| (format!("Soft goal: {}", goal.description), percent(reached.share()))),
    );
    let constant = sample.metrics.iter().filter(|(_, values)| values.is_constant());
    facts.extend(
        constant.map(|(metric, values)| (format!("{}, always", metric.title), values.percentile_text(50))),
    );
    let fact = |(name, value): &(String, String)| {
        markup!("<div><dt>{name}</dt><dd>{value}</dd></div>\n", name, value)
    };
    markup!("<dl class=\"facts\">\n{facts}</dl>\n", facts = facts.iter().map(fact).collect::<Markup>())
}

fn parameters(profile: &Profile) -> Markup {
    let stored = as_stored::serialize(profile, serde_json::value::Serializer).unwrap_or_default();
    let set = stored["params"].as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    let lines = set.map(|(key, value)| {
        format!("{} = {}\n", crate::base::names::snake_case(key), shortened(&value.to_string(), 160))
    });
    markup!(
        "<details><summary>Parameters</summary><pre><code>{lines}</code></pre></details>\n",
        lines = lines.collect::<String>()
    )
}

fn histogram(title: &str, axis_title: &str, values: &Distribution) -> Markup {
    let [low, median, high] = [0, 50, 100].map(|percent| values.percentile_text(percent));
    let remark = format!("{low} to {high}, median {median}, mean {}", rounded(values.mean()));
    html::figure(title, &remark, chart::histogram(values, axis_title))
}

fn heat_map(sample: &Sample) -> Option<Markup> {
    let (coverage, [(across, _), (down, _)]) = sample.coverage.as_ref().zip(sample.metrics.first_chunk())?;
    let map = chart::heat_map(coverage, [&chart::axis_title(across), &chart::axis_title(down)]);
    Some(html::figure("Coverage", "White is what the pack never offers", map))
}

fn candidates(Group { counts, profile, .. }: &Group) -> Markup {
    let row = |name: &str, meaning: &str, count: u64| {
        vec![html::explained(name, meaning), html::text(number(count)), html::meter(counts.share(count))]
    };
    let rejected = counts.ranked_rejections().into_iter();
    let rejected = rejected
        .map(|(reason, count)| row(reason, rejection_meaning(profile.kind(), reason).unwrap_or(""), count));
    let rows = [row("accepted", "", counts.count)].into_iter().chain(rejected);
    let remark = format!("{} per level", rounded(1.0 / counts.share(counts.count)));
    html::figure("Candidates", &remark, html::table(&["Outcome", "Number", "Share of candidates"], rows))
}

fn tally(counts: &TallyCounts) -> Markup {
    let tally = &counts.tally;
    let mut headings = vec![capitalized(tally.noun), format!("Share of {}", tally.unit)];
    headings.extend((!tally.one_per_level).then(|| "Levels that have it".to_owned()));
    let row = |share: LabelShare| {
        let cells = [html::text(share.label.name), html::meter(share.of_units), html::meter(share.of_levels)];
        cells.into_iter().take(headings.len()).collect()
    };
    let shown = counts.shares().into_iter().filter(|share| share.label.expected || share.of_levels > 0.0);
    let remark = if tally.one_per_level { "One per level" } else { "Counted over all levels" };
    html::figure(tally.title, remark, html::table(&headings, shown.map(row)))
}
