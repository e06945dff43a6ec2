//! A tuning run as a page of charts, each with one row per setting.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::result::{SettingFigures, Tuning};
use crate::analysis::chart;
use crate::analysis::distribution::Distribution;
use crate::analysis::finding::Finding;
use crate::analysis::html::{
    Example, explained, figure, findings, is_own_page, meter, page, prose, quantile_table, table,
};
use crate::analysis::paths::without_absolute_paths;
use crate::analysis::sample::Sample;
use crate::analysis::words::{capitalized, code, counted, list, one_line, shell_word};
use crate::build::OutputKind;
use crate::generate::rejection_meaning;
use crate::pack::Scale;

/// With more settings, a picture and a column for each would crowd out the charts.
const MAX_SETTINGS_IN_DETAIL: usize = 12;

/// A setting that gave levels.
struct ShownSetting<'a> {
    index: usize,
    /// Its values.
    label: String,
    figures: &'a SettingFigures,
}

impl Tuning {
    /// The kind of file that [`to_html`](Self::to_html) gives, for a [`Guard`](crate::build::Guard).
    pub const HTML_FILE: OutputKind =
        OutputKind::new("tuning page", |file| is_own_page(file, "Tuning ")).with_ending("html");

    /// A page with the findings, charts and sample levels. It loads nothing, and shows no absolute path.
    pub fn to_html(&self) -> String {
        let show = |(index, figures): (usize, _)| ShownSetting {
            index,
            label: self.shown(&self.settings[index].values.join(", ")),
            figures,
        };
        let settings: Vec<ShownSetting> = self.successes().into_iter().map(show).collect();
        let shorten =
            |finding: &Finding<_>| Finding { message: self.shown(&finding.message), ..finding.clone() };
        let shown_findings: Vec<_> = self.findings.iter().map(shorten).collect();
        let remark = self
            .findings
            .is_empty()
            .then_some("One setting leaves nothing to compare; give --vary more values.");
        let body = html! {
            (findings(remark, &shown_findings))
            h2 { "Settings" }
            (self.overview())
            p.aside { "Metrics are means. The time per level is that of this machine." }
            @if !settings.is_empty() { (charts(&settings, &self.keys.join(", "))) }
            @if (1..=MAX_SETTINGS_IN_DETAIL).contains(&settings.len()) {
                h2 { "Shares" }
                (share_tables(&settings, &self.keys.join(", ")))
                h2 { "The median level of each setting" }
                div.grid { @for setting in &settings { (self.example(setting)) } }
            }
        };
        let overrides: String =
            self.overrides.iter().map(|text| format!(", {}", code(&self.shown(text)))).collect();
        let subtitle = format!(
            "Profile {}{overrides}, {} per setting, seed {}",
            code(&self.shown(&self.profile)),
            counted(self.count, "level"),
            code(&self.seed)
        );
        page(&format!("Tuning {}", list(&self.keys)), &subtitle, body)
    }

    /// How the page shows text that may hold a path.
    fn shown(&self, text: &str) -> String {
        without_absolute_paths(text, &self.paths)
    }

    fn overview(&self) -> Markup {
        let columns = self.overview_columns();
        let headings: Vec<&String> =
            self.keys.iter().chain(columns.iter().map(|column| &column.heading)).collect();
        let rows = html! {
            @for setting in &self.settings {
                tr {
                    @for value in &setting.values { td { (one_line(&self.shown(value))) } }
                    @if let Some(figures) = &setting.figures {
                        @for column in &columns { td { ((column.cell)(figures)) } }
                    }
                    @if let Some(error) = &setting.error {
                        td colspan=(columns.len()) { (prose(&self.shown(error))) }
                    }
                }
            }
        };
        table(&headings, rows)
    }

    fn example(&self, setting: &ShownSetting) -> Example {
        let level = &setting.figures.detail.median_level;
        let assignments = self.assignments(setting.index);
        let mut command = format!("packgen show --profile {}", shell_word(&self.shown(&self.profile)));
        for text in self.overrides.iter().chain(&assignments) {
            command += &format!(" --set {}", shell_word(&self.shown(text)));
        }
        Example {
            title: self.shown(&assignments.join(", ")),
            remark: format!("Score {}", level.score),
            drawing: level.drawing.clone(),
            command: format!("{command} --level-seed {}", level.seed),
        }
    }
}

/// One measure of each setting that has it, under the setting's label.
fn rows_of<'a>(
    settings: &'a [ShownSetting],
    measure: impl Fn(&'a Sample) -> Option<&'a Distribution>,
) -> Vec<(&'a str, &'a Distribution)> {
    settings.iter().filter_map(|it| Some((it.label.as_str(), measure(&it.figures.detail.sample)?))).collect()
}

/// `keys` names the varied keys.
fn charts(settings: &[ShownSetting], keys: &str) -> Markup {
    let by_keys = format!("By {keys}");
    let scores = rows_of(settings, |sample| Some(&sample.scores));
    let efforts = rows_of(settings, |sample| sample.efforts.as_ref());
    let score_chart = chart::box_plots(&scores, chart::scale_title(Scale::Score), true);
    html! {
        h2 { "Scores" }
        (figure("", &format!("{by_keys}. {}", chart::BOX_PLOT_LEGEND), score_chart))
        (quantile_table(keys, &scores))
        @if !efforts.is_empty() {
            (figure("Effort", &by_keys, chart::box_plots(&efforts, chart::scale_title(Scale::Effort), true)))
        }
        h2 { "Metrics" }
        div.grid {
            @for (at, metric) in settings[0].figures.detail.kind.metrics.iter().enumerate() {
                @let rows = rows_of(settings, |sample| Some(&sample.metrics[at].1));
                (figure(metric.title, &by_keys, chart::box_plots(&rows, &chart::axis_title(metric), false)))
            }
        }
    }
}

/// Tables with a column for each setting: one of the candidates, and one for each tally.
fn share_tables(settings: &[ShownSetting], keys: &str) -> Markup {
    let headings = |noun: &str| -> Vec<String> {
        [capitalized(noun)].into_iter().chain(settings.iter().map(|setting| setting.label.clone())).collect()
    };
    let row = |name: Markup, share: &dyn Fn(&SettingFigures) -> f64| {
        html! { tr { td { (name) } @for setting in settings { td { (meter(share(setting.figures))) } } } }
    };
    let first = &settings[0].figures.detail;
    let reasons: BTreeSet<&String> =
        settings.iter().flat_map(|setting| setting.figures.rejected.keys()).collect();
    let outcomes = html! {
        (row(html! { "accepted" }, &|it| it.success_rate))
        @for reason in reasons {
            @let name = explained(reason, rejection_meaning(first.kind, reason).unwrap_or(""));
            (row(name, &|it| it.detail.counts.share(it.rejected.get(reason).copied().unwrap_or(0))))
        }
    };
    html! {
        (figure("Candidates", &format!("Share of candidates, by {keys}"), table(&headings("outcome"), outcomes)))
        @for tally in first.sample.tallies.iter().map(|counts| &counts.tally) {
            @let rows = html! {
                @for label in &tally.labels {
                    @let key = format!("{}_{}", tally.key, label.name);
                    @if settings.iter().any(|setting| setting.figures.contents.shares[&key] > 0.0) {
                        (row(html! { (label.name) }, &|it| it.contents.shares[&key]))
                    }
                }
            };
            (figure(tally.title, &format!("Share of {}, by {keys}", tally.unit), table(&headings(tally.noun), rows)))
        }
    }
}
