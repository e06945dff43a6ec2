//! The charts and tables that compare samples, on the page of a comparison and on that of a search.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::differences::Differences;
use super::result::{ExampleLevel, SettingFigures};
use crate::analysis::chart;
use crate::analysis::distribution::Distribution;
use crate::analysis::html::{Example, data_table, explained, figure, meter, quantile_table};
use crate::analysis::sample::Sample;
use crate::analysis::words::{capitalized, list, seconds, shell_word};
use crate::generate::rejection_meaning;
use crate::pack::Scale;
use crate::pack::figure_collector::VARIETY_LEVELS;

/// With more samples, a picture and a column for each would crowd out the charts.
pub(super) const MAX_SAMPLES_IN_DETAIL: usize = 12;

/// What the samples differ in, drawn, and the names of the figures that do and do not differ.
#[derive(Default)]
pub(super) struct Sections {
    pub markup: Markup,
    pub moved: Vec<String>,
    unmoved: Vec<String>,
}

/// Samples of one family, each under its label. There is at least one.
pub(super) struct Labelled<'a> {
    /// What the labels are, such as the names of the varied keys.
    pub heading: String,
    pub samples: Vec<(String, &'a SettingFigures)>,
}

impl Sections {
    /// Notes whether a figure differs, and says whether to draw it.
    fn note(&mut self, title: &str, differs: bool) -> bool {
        let names = if differs { &mut self.moved } else { &mut self.unmoved };
        names.push(title.to_lowercase());
        differs
    }
}

impl Labelled<'_> {
    /// Draws only the figures that differ by more than chance. A single sample gets its difficulty drawn.
    pub(super) fn sections(&self) -> Sections {
        let differences = Differences(self.samples.iter().map(|&(_, figures)| figures).collect());
        let mut sections = Sections::default();
        let difficulty = self.difficulty(&differences, &mut sections);
        let mut charts = self.shares_of_a_run(&differences, &mut sections);
        charts.extend(self.metrics(&differences, &mut sections));
        let tables = self.share_tables(&differences, &mut sections);
        sections.markup = html! {
            @if !difficulty.is_empty() { h2 { "Difficulty" } @for chart in difficulty { (chart) } }
            @if !charts.is_empty() { h2 { "Figures that differ" } div.grid { @for chart in charts { (chart) } } }
            @if !tables.is_empty() { h2 { "Shares that differ" } @for table in tables { (table) } }
            @if self.samples.len() > 1 && !sections.unmoved.is_empty() {
                h2 { "Figures that do not differ" }
                p { "These vary no more than chance explains: " (list(&sections.unmoved)) "." }
            }
        };
        sections
    }

    fn first(&self) -> &SettingFigures {
        self.samples[0].1
    }

    fn rows(&self, measure: impl Fn(&Sample) -> Option<&Distribution>) -> Vec<(&str, &Distribution)> {
        let samples = self.samples.iter();
        samples.filter_map(|(label, it)| Some((label.as_str(), measure(&it.detail.sample)?))).collect()
    }

    fn difficulty(&self, differences: &Differences, sections: &mut Sections) -> Vec<Markup> {
        let scales = [
            ("score", Scale::Score, self.rows(|sample| Some(&sample.scores))),
            ("effort", Scale::Effort, self.rows(|sample| sample.efforts.as_ref())),
        ];
        let mut charts = Vec::new();
        for (name, scale, rows) in scales {
            if !rows.is_empty() && (sections.note(name, differences.in_column(name)) || rows.len() == 1) {
                let remark = format!("By {}. {}", self.heading, chart::BOX_PLOT_LEGEND);
                let plots = chart::box_plots(&rows, chart::scale_title(scale), true);
                charts.push(figure(&capitalized(name), &remark, plots));
                charts.push(quantile_table(&capitalized(&self.heading), &rows));
            }
        }
        charts
    }

    /// Bars for the variety, the soft goal and the success rate.
    fn shares_of_a_run(&self, differences: &Differences, sections: &mut Sections) -> Vec<Markup> {
        let mut charts = Vec::new();
        let mut add =
            |title: &str, remark: String, differs: bool, share: fn(&SettingFigures) -> Option<f64>| {
                let row = |(label, it): &(String, &SettingFigures)| {
                    Some(vec![html! { (label) }, meter(share(it)?)])
                };
                let rows = Vec::from_iter(self.samples.iter().filter_map(row));
                if !rows.is_empty() && sections.note(title, differs) {
                    charts.push(figure(title, &remark, data_table(&[&self.heading, "Share"], rows)));
                }
            };
        let variety = capitalized(&variety_meaning(self.first()));
        add("Outline variety", variety, differences.in_variety(), |it| it.variety);
        let goal = soft_goal_meaning(self.samples.iter().map(|&(_, figures)| figures)).unwrap_or_default();
        add("Soft goal", capitalized(&goal), differences.in_soft_goal(), |it| it.soft_goal_share);
        let differs = differences.in_candidates(|it| it.success_rate);
        add("Success rate", capitalized(SUCCESS_MEANING), differs, |it| Some(it.success_rate));
        charts
    }

    fn metrics(&self, differences: &Differences, sections: &mut Sections) -> Vec<Markup> {
        let mut charts = Vec::new();
        for (at, metric) in self.first().detail.profile.kind().metrics.iter().enumerate() {
            if sections.note(metric.title, differences.in_column(metric.key)) {
                let rows = self.rows(|sample| Some(&sample.metrics[at].1));
                let plots = chart::box_plots(&rows, &chart::axis_title(metric), false);
                charts.push(figure(metric.title, metric.meaning, plots));
            }
        }
        charts
    }

    /// Tables with a column for each sample: one of the rejections, and one for each tally.
    fn share_tables(&self, differences: &Differences, sections: &mut Sections) -> Vec<Markup> {
        let row = |name: Markup, share: &dyn Fn(&SettingFigures) -> f64| -> Vec<Markup> {
            [name].into_iter().chain(self.samples.iter().map(|(_, figures)| meter(share(figures)))).collect()
        };
        let mut tables = Vec::new();
        let mut add = |title: &str, noun: &str, unit: &str, rows: Vec<Vec<Markup>>| {
            if sections.note(title, !rows.is_empty()) && self.samples.len() <= MAX_SAMPLES_IN_DETAIL {
                let labels = self.samples.iter().map(|(label, _)| label.clone());
                let headings = Vec::from_iter([capitalized(noun)].into_iter().chain(labels));
                let remark = format!("Share of {unit}, by {}", self.heading);
                tables.push(figure(title, &remark, data_table(&headings, rows)));
            }
        };
        let first = &self.first().detail;
        let reasons = BTreeSet::from_iter(self.samples.iter().flat_map(|(_, it)| it.rejected.keys()));
        let mut rows = Vec::new();
        for reason in reasons {
            let share =
                |it: &SettingFigures| it.detail.counts.share(it.rejected.get(reason).copied().unwrap_or(0));
            if differences.in_candidates(share) {
                let meaning = rejection_meaning(first.profile.kind(), reason).unwrap_or("");
                rows.push(row(explained(reason, meaning), &share));
            }
        }
        add("Rejections", "reason", "candidates", rows);
        for tally in first.sample.tallies.iter().map(|counts| &counts.tally) {
            let mut rows = Vec::new();
            for label in &tally.labels {
                let key = format!("{}_{}", tally.key, label.name);
                if differences.in_label(&key) {
                    rows.push(row(html! { (label.name) }, &|it| it.contents.shares[&key]));
                }
            }
            add(tally.title, tally.noun, tally.unit, rows);
        }
        tables
    }
}

pub(super) const SUCCESS_MEANING: &str = "the share of the candidates that became levels";

pub(super) fn variety_meaning(figures: &SettingFigures) -> String {
    format!("the share of different outlines among {} levels", figures.levels.min(VARIETY_LEVELS as u64))
}

/// What the share of the soft goal says, if any of the samples has one.
pub(super) fn soft_goal_meaning<'a>(samples: impl Iterator<Item = &'a SettingFigures>) -> Option<String> {
    let goals = samples.filter_map(|figures| figures.detail.profile.info().soft_goal());
    let mut descriptions = BTreeSet::from_iter(goals.map(|goal| goal.description));
    let description = descriptions.pop_first()?;
    let others = if descriptions.is_empty() { "" } else { ", or meet the goal of their own setting" };
    Some(format!("how many of all {description}{others}, which the profile aims for but does not demand"))
}

impl ExampleLevel {
    /// `arguments` are those of the command that name the level's profile.
    pub(super) fn shown(&self, title: String, arguments: &str) -> Example {
        let effort = self.effort.map(|effort| format!(", effort {}", seconds(effort.as_f64())));
        Example {
            title,
            remark: format!("Score {}{}", self.score, effort.unwrap_or_default()),
            drawing: self.drawing.clone(),
            command: format!("packgen show {arguments} --level-seed {}", self.seed),
        }
    }
}

/// The arguments of a command that name a profile with overrides. `shown` shortens the paths in them.
pub(super) fn profile_arguments<'a>(
    profile: &str,
    overrides: impl IntoIterator<Item = &'a String>,
    shown: impl Fn(&str) -> String,
) -> String {
    let mut arguments = format!("--profile {}", shell_word(&shown(profile)));
    for text in overrides {
        arguments += &format!(" --set {}", shell_word(&shown(text)));
    }
    arguments
}
