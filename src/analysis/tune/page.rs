//! A comparison of settings as a page of charts, each with one row per setting.

use maud::{Markup, html};

use super::result::{SettingFigures, Tuning};
use super::sections::{Labelled, MAX_SAMPLES_IN_DETAIL, Sections, profile_arguments};
use crate::analysis::finding::Finding;
use crate::analysis::html::{Example, aside, data_table, findings, is_own_page, page, prose};
use crate::analysis::paths::without_absolute_paths;
use crate::analysis::words::{code, counted, list, one_line};
use crate::build::OutputKind;

impl Tuning {
    /// The kind of file that [`to_html`](Self::to_html) gives, for a [`Guard`](crate::build::Guard).
    pub const HTML_FILE: OutputKind =
        OutputKind::new("tuning page", |file| is_own_page(file, "Tuning ")).with_ending("html");

    /// A page with the findings, charts of the figures that differ, and sample levels. It loads nothing, and
    /// shows no absolute path.
    pub fn to_html(&self) -> String {
        let successes = self.successes();
        let label = |&(index, figures): &(usize, _)| {
            (one_line(&self.shown(&self.settings[index].values.join(", "))), figures)
        };
        let labelled =
            Labelled { heading: self.keys.join(", "), samples: successes.iter().map(label).collect() };
        let sections = if successes.is_empty() { Sections::default() } else { labelled.sections() };
        let remark = match successes.len() {
            0 => None,
            1 => Some("One setting leaves nothing to compare; give --vary more values.".to_owned()),
            _ if sections.moved.is_empty() => Some(
                "No figure differs by more than chance. Try values that lie further apart, or a larger --count."
                    .to_owned(),
            ),
            _ => Some(format!("The settings differ in {}.", list(&sections.moved))),
        };
        let shorten =
            |finding: &Finding<_>| Finding { message: self.shown(&finding.message), ..finding.clone() };
        let body = html! {
            (findings(remark.as_deref(), &Vec::from_iter(self.findings.iter().map(shorten))))
            h2 { "Settings" }
            (self.overview())
            (sections.markup)
            @if (1..=MAX_SAMPLES_IN_DETAIL).contains(&successes.len()) {
                h2 { "The median level of each setting" }
                div.grid { @for &(index, figures) in &successes { (self.example(index, figures)) } }
            }
        };
        let conditions = self.conditions.iter().map(ToString::to_string);
        let common = self.overrides.iter().cloned().chain(conditions);
        let subtitle = format!(
            "Profile {}{}, {} per setting, seed {}",
            code(&self.shown(&self.profile)),
            String::from_iter(common.map(|text| format!(", {}", code(&self.shown(&text))))),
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
        let mut rows = Vec::new();
        for setting in &self.settings {
            let mut cells =
                Vec::from_iter(setting.values.iter().map(|value| html! { (one_line(&self.shown(value))) }));
            if let Some(figures) = &setting.figures {
                cells.extend(columns.iter().map(|column| html! { ((column.cell)(figures)) }));
            }
            cells.extend(setting.error.as_ref().map(|error| prose(&self.shown(error))));
            rows.push(cells);
        }
        html! {
            (data_table(&headings, rows))
            @for line in self.legend() { (aside(&line)) }
        }
    }

    fn example(&self, index: usize, figures: &SettingFigures) -> Example {
        let [_, median, _] = &figures.detail.examples;
        let assignments = self.assignments(index);
        let overrides = self.overrides.iter().chain(&assignments);
        let arguments = profile_arguments(&self.profile, overrides, |text| self.shown(text));
        median.shown(self.shown(&assignments.join(", ")), &arguments)
    }
}
