//! The report's page: findings, the plays, each family's packs side by side, and then each pack.

mod contents;
mod pack;
mod plays;

use super::fieldwork::Fieldwork;
use super::ladder::Ladder;
use super::survey::Survey;
use crate::analysis::html::Finding;
use crate::analysis::words::{capitalized, counted};
use crate::analysis::{chart, html};
use crate::puzzle::drawing::markup::{Markup, markup};

/// With more rows, a comparison leaves out their histograms.
const MAX_OUTLINED: usize = 12;

pub(super) fn render(surveys: &[Survey], fieldwork: Option<&Fieldwork>, findings: &[Finding]) -> String {
    let link = |(at, survey): (usize, &Survey)| {
        markup!("<a href=\"#pack-{at}\">{name}</a>\n", at = at + 1, name = survey.name)
    };
    let links: Markup = surveys.iter().enumerate().map(link).collect();
    let mut body = markup!("<nav>\n{links}</nav>\n", links);
    body += html::findings(findings);
    body += fieldwork.iter().map(|fieldwork| plays::sections(fieldwork, surveys)).collect();
    body += Ladder::all(surveys).iter().filter(|ladder| ladder.rungs.len() > 1).map(comparison).collect();
    body += surveys.iter().enumerate().map(|(at, survey)| pack::section(at, survey, fieldwork)).collect();

    let levels = counted(surveys.iter().map(Survey::count).sum(), "level");
    let plays = fieldwork.map(|it| format!(", and {}", counted(it.rows, "play"))).unwrap_or_default();
    let subtitle = format!("{levels} in {}{plays}", counted(surveys.len() as u64, "pack"));
    html::page("Difficulty report", &subtitle, body)
}

fn comparison(Ladder { family, scale, rungs }: &Ladder) -> Markup {
    let rows: Vec<_> = rungs.iter().map(|rung| (rung.name.as_str(), rung.difficulty)).collect();
    let spreads = chart::spreads(&rows, chart::scale_title(*scale), rows.len() <= MAX_OUTLINED);
    markup!(
        "<section>\n<h2>{family} packs by {scale}</h2>\n{chart}{table}</section>\n",
        family = capitalized(family),
        scale = scale.to_string(),
        chart = html::figure("", chart::SPREAD_KEY, spreads),
        table = html::score_table("Pack", &rows),
    )
}
