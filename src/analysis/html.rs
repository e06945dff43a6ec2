//! The pieces that the report and the tuning page are made of. `maud` escapes all text in them.

use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

use super::distribution::Distribution;
use super::finding::{Finding, FindingLevel};
use super::words::{number, percent};
use crate::build::ExistingFile;
use crate::puzzle::drawing::markup::coordinate;
use crate::puzzle::drawing::{Drawing, svg};

/// A whole page. Its security policy forbids scripts and loading anything, whatever the content is.
pub(super) fn page(title: &str, subtitle: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                h1 { (title) }
                (aside(subtitle))
                (body)
                footer { "Made with packgen " (env!("CARGO_PKG_VERSION")) "." }
            }
        }
    };
    page.into_string() + "\n"
}

/// Whether [`page`] wrote the file, with a title that starts like this.
pub(super) fn is_own_page(file: &ExistingFile, title: &str) -> bool {
    file.starts_with("<!DOCTYPE html>")
        && file.contains(format!("<title>{title}"))
        && file.contains("<footer>Made with packgen ")
}

/// Text in which backticks mark code, as in messages.
pub(super) fn prose(text: &str) -> Markup {
    html! {
        @for (at, piece) in text.split('`').enumerate() {
            @if at % 2 == 0 { (piece) } @else { code { (piece) } }
        }
    }
}

/// The list of findings, with a `remark` as its first entry.
pub(super) fn findings<K>(remark: Option<&str>, findings: &[Finding<K>]) -> Markup {
    html! {
        h2 { "Findings" }
        ul.findings {
            @if let Some(remark) = remark { li { (remark) } }
            @for finding in findings {
                @if finding.level == FindingLevel::Check {
                    li.concern {
                        b { "Check:" } " " (prose(&finding.message))
                        @if let Some(advice) = &finding.advice { " " span { (prose(advice)) } }
                    }
                } @else {
                    li { (prose(&finding.message)) }
                }
            }
        }
    }
}

/// Figures that need no chart, each below its name.
pub(super) fn facts(facts: &[(String, String)]) -> Markup {
    html! {
        dl.facts {
            @for (name, value) in facts { div { dt { (name) } dd { (value) } } }
        }
    }
}

pub(super) fn aside(text: &str) -> Markup {
    html! { p.aside { (prose(text)) } }
}

/// Content that shows only after a click on its title.
pub(super) fn folded(title: &str, content: Markup) -> Markup {
    html! { details { summary { (title) } (content) } }
}

pub(super) fn figure(title: &str, remark: &str, content: Markup) -> Markup {
    html! { figure { figcaption { (title) " " small { (remark) } } (content) } }
}

/// A level as a player sees it, and the command that shows it.
#[derive(Debug, Clone)]
pub(super) struct Example {
    pub title: String,
    pub remark: String,
    pub drawing: Drawing,
    pub command: String,
}

impl Render for Example {
    fn render(&self) -> Markup {
        html! {
            figure.example {
                figcaption { (self.title) " " small { (self.remark) } }
                (PreEscaped(svg::render(&self.drawing, &self.title).into_string()))
                code { (self.command) }
            }
        }
    }
}

/// A table that scrolls sideways if it is too wide. `rows` are its `tr` elements.
pub(super) fn table(headings: &[impl AsRef<str>], rows: Markup) -> Markup {
    html! {
        div.scroll {
            table {
                thead { tr { @for heading in headings { th { (heading.as_ref()) } } } }
                (rows)
            }
        }
    }
}

/// A name with its explanation below.
pub(super) fn explained(name: &str, explanation: &str) -> Markup {
    html! { (name) " " small { (prose(explanation)) } }
}

/// A share from 0 to 1, as a bar and a percentage.
pub(super) fn meter(share: f64) -> Markup {
    html! {
        div.meter {
            span { i style={ "width:" (coordinate(100.0 * share).to_string()) "%" } {} }
            b { (percent(share)) }
        }
    }
}

/// The quantiles of each row's values, and their overlap with those of the row above.
pub(super) fn quantile_table(heading: &str, rows: &[(&str, &Distribution)]) -> Markup {
    let headings = [heading, "Overlap", "Lowest", "5%", "25%", "Median", "75%", "95%", "Highest", "Levels"];
    let body = html! {
        @for (at, (name, values)) in rows.iter().enumerate() {
            tr {
                td { (name) }
                td { @if at > 0 { (percent(values.overlap(rows[at - 1].1))) } }
                @for quantile in [0, 5, 25, 50, 75, 95, 100] { td { (values.percentile_text(quantile)) } }
                td { (number(values.total())) }
            }
        }
    };
    html! {
        (table(&headings, body))
        p.aside {
            "Overlap compares a row with the one above, over all pairs of one level from each. "
            "At 0% the same row always has the harder level; at 100% each has it equally often."
        }
    }
}
