//! The report as a page: the findings, the plays, each family's packs side by side, and then each pack.

mod contents;
mod pack;
mod plays;

use maud::{Markup, html};

use super::ranking::Ranking;
use super::result::{ALL_IS_WELL, Report, TITLE};
use crate::analysis::chart;
use crate::analysis::html::{figure, findings, is_own_page, page, quantile_table};
use crate::analysis::words::capitalized;
use crate::build::OutputKind;

/// A comparison with more rows leaves out their histograms.
const MAX_ROWS_WITH_HISTOGRAMS: usize = 12;

impl Report {
    /// The kind of file that [`to_html`](Self::to_html) gives, for a [`Guard`](crate::build::Guard).
    pub const HTML_FILE: OutputKind =
        OutputKind::new("report", |file| is_own_page(file, TITLE)).with_ending("html");

    /// A page with the findings, charts and sample levels. It loads nothing from elsewhere.
    pub fn to_html(&self) -> String {
        let packs = &self.measured_packs;
        let plays = self.play_analysis.as_ref();
        let body = html! {
            nav { @for (at, pack) in packs.iter().enumerate() { a href={ "#pack-" (at + 1) } { (pack.name) } } }
            (findings((!self.has_checks()).then_some(ALL_IS_WELL), &self.findings))
            @if let Some(plays) = plays { (plays::sections(plays, packs)) }
            @for ranking in Ranking::all(packs) {
                @if ranking.entries.len() > 1 { (comparison(&ranking)) }
            }
            @for (at, pack) in packs.iter().enumerate() { (pack::section(at, pack, plays)) }
        };
        page(TITLE, &self.subtitle(), body)
    }
}

fn comparison(Ranking { family, scale, entries }: &Ranking) -> Markup {
    let rows: Vec<_> = entries.iter().map(|entry| (entry.name.as_str(), entry.difficulty)).collect();
    let box_plots =
        chart::box_plots(&rows, chart::scale_title(*scale), rows.len() <= MAX_ROWS_WITH_HISTOGRAMS);
    html! {
        section {
            h2 { (capitalized(family)) " packs by " (scale.to_string()) }
            (figure("", chart::BOX_PLOT_LEGEND, box_plots))
            (quantile_table("Pack", &rows))
        }
    }
}
