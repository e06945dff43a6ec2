//! The result of a search as a page.

use maud::{Markup, html};

use super::result::{KeyEffect, Search};
use super::text::{CHANGE_HEADINGS, TARGET_HEADINGS, figure_text};
use crate::analysis::html::{aside, data_table, explained, folded, page, prose, text_row};
use crate::analysis::paths::without_absolute_paths;
use crate::analysis::tune::result::SettingFigures;
use crate::analysis::tune::sections::{Labelled, SUCCESS_MEANING, profile_arguments};
use crate::analysis::words::{code, list, one_line, rounded};

impl Search {
    /// A page with the figures and sample levels before and after, the changes, and the [`effects`](Self::effects).
    /// It loads nothing, and shows no absolute path. It is a [`Tuning::HTML_FILE`](crate::analysis::Tuning::HTML_FILE).
    pub fn to_html(&self) -> String {
        let mut samples = vec![("Result".to_owned(), &self.after)];
        if let Some(before) = self.before.as_ref().filter(|_| !self.change_rows().is_empty()) {
            samples = vec![("Before".to_owned(), before), ("After".to_owned(), &self.after)];
        }
        let labelled = Labelled { heading: "profile".to_owned(), samples };
        let body = html! {
            ul.findings {
                li.concern[!self.is_met()] { (self.verdict()) }
                @for conflict in &self.conflicts { li.concern { (prose(&conflict.message())) } }
            }
            h2 { "Targets" }
            (data_table(&TARGET_HEADINGS, self.target_rows().into_iter().map(|[target, others @ ..]| text_row(html! { code { (target) } }, others))))
            (aside(&format!("`success_rate` is {SUCCESS_MEANING}. For a figure, `=` means within 3%.")))
            (self.changes_section())
            h2 { "Sample levels" }
            @for (label, figures) in &labelled.samples { (self.examples(label, figures)) }
            (self.effects_section())
            (labelled.sections().markup)
        };
        let held =
            String::from_iter(self.overrides.iter().map(|text| format!(", {}", code(&self.shown(text)))));
        let subtitle =
            format!("Profile {}{held}, seed {}", code(&self.shown(&self.profile)), code(&self.seed));
        page("Tuning towards targets", &subtitle, body)
    }

    /// How the page shows text that may hold a path.
    fn shown(&self, text: &str) -> String {
        without_absolute_paths(text, &self.detail.paths)
    }

    fn changes_section(&self) -> Markup {
        let changes = self.change_rows();
        let change = |[key, before, after, meaning]: &[String; 4]| {
            text_row(explained(key, meaning), [self.shown(before), self.shown(after)])
        };
        let ranges = self.detail.keys.iter().map(|range| {
            text_row(
                explained(&range.key, range.meaning.unwrap_or_default()),
                [one_line(&self.shown(&range.values))],
            )
        });
        html! {
            h2 { "What changed" }
            @if changes.is_empty() { p { "Nothing." } } @else { (data_table(&CHANGE_HEADINGS[..3], changes.iter().map(change))) }
            (folded("The keys that were free to move", data_table(&["Key", "Range"], ranges)))
        }
    }

    /// An easy level, the median one and a hard one.
    fn examples(&self, label: &str, figures: &SettingFigures) -> Markup {
        let mut overrides = self.overrides.clone();
        if std::ptr::eq(figures, &self.after) {
            overrides.extend(self.changes.iter().map(|change| format!("{}={}", change.key, change.after)));
        }
        let arguments = profile_arguments(&self.profile, &overrides, |text| self.shown(text));
        let titles = ["an easy level (5%)", "the median level", "a hard level (95%)"];
        html! {
            div.grid {
                @for (example, title) in figures.detail.examples.iter().zip(titles) {
                    (example.shown(format!("{label}: {title}"), &arguments))
                }
            }
        }
    }

    fn effects_section(&self) -> Markup {
        let has_effect = |effect: &&KeyEffect| effect.changes.iter().flatten().any(Option::is_some);
        let row = |effect: &KeyEffect| {
            let meaning = self.meaning(&effect.key).unwrap_or_default();
            let change = |change: &Option<f64>| match *change {
                Some(change) => format!(
                    "{}{}",
                    if change > 0.0 { '+' } else { '−' },
                    rounded(change.abs()).parse().map_or(String::new(), figure_text)
                ),
                None => "·".to_owned(),
            };
            text_row(
                explained(&one_line(&self.shown(&effect.instead)), meaning),
                effect.changes.iter().flatten().map(change),
            )
        };
        let names = |is_wanted: &dyn Fn(&KeyEffect) -> bool| {
            let wanted = self.effects.iter().filter(|effect| is_wanted(effect));
            Vec::from_iter(wanted.map(|effect| code(&self.shown(&effect.instead))))
        };
        let without_effect = names(&|effect| effect.changes.is_some() && !has_effect(&effect));
        let without_levels = names(&|effect| effect.changes.is_none());
        let headings = Vec::from_iter(["Change"].into_iter().chain(self.figures.iter().map(String::as_str)));
        html! {
            @if !self.effects.is_empty() {
                h2 { "What each key does" }
                @if self.effects.iter().any(|effect| has_effect(&effect)) {
                    (aside("Each row changes one thing in the result, and shows by how much each figure moves. A dot means that it hardly moves, or no more than chance explains."))
                    (data_table(&headings, self.effects.iter().filter(has_effect).map(row)))
                }
                @if !without_effect.is_empty() { (aside(&format!("No figure moves clearly with {}.", list(&without_effect)))) }
                @if !without_levels.is_empty() { (aside(&format!("No level was found with {}.", list(&without_levels)))) }
            }
        }
    }
}
