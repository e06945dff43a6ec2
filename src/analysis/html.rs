//! The pieces that the report and the tuning page are made of. `maud` escapes all text in them.

use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

use super::distribution::Distribution;
use super::finding::{Finding, FindingLevel};
use super::words::{number, percent};
use crate::build::ExistingFile;
use crate::puzzle::drawing::markup::coordinate;
use crate::puzzle::drawing::{Drawing, svg};

/// The pixels that a table needs for its first column, and for each other.
const FIRST_COLUMN_WIDTH: usize = 120;
const COLUMN_WIDTH: usize = 84;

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

/// A table of which nothing is ever cut off. Each row has the contents of its cells, and the last cell of
/// a short row spans the remaining columns.
///
/// Where there is too little room for its columns, the style sheet shows each row as a card, in which every
/// cell has its heading. A style sheet cannot compare a width with a variable, but it can compare it with the
/// size of the font. So the needed width is passed as the font size of the box around the table.
pub(super) fn data_table(
    headings: &[impl AsRef<str>],
    rows: impl IntoIterator<Item = Vec<Markup>>,
) -> Markup {
    let needed_width = FIRST_COLUMN_WIDTH + COLUMN_WIDTH * headings.len().saturating_sub(1);
    html! {
        div.table style={ "font-size:" (needed_width) "px" } {
            table {
                thead { tr { @for heading in headings { th { (heading.as_ref()) } } } }
                @for cells in rows {
                    tr {
                        @for (at, (cell, heading)) in cells.iter().zip(headings).enumerate() {
                            @if at + 1 == cells.len() && cells.len() < headings.len() {
                                td colspan=(headings.len() - at) { (cell) }
                            } @else {
                                td data-heading=(heading.as_ref()) { (cell) }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// A row for [`data_table`] whose cells after the first are plain text.
pub(super) fn text_row(first: Markup, others: impl IntoIterator<Item = String>) -> Vec<Markup> {
    [first].into_iter().chain(others.into_iter().map(|text| html! { (text) })).collect()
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
    let row = |(at, (name, values)): (usize, &(&str, &Distribution))| {
        let overlap = if at > 0 { percent(values.overlap(rows[at - 1].1)) } else { String::new() };
        let quantiles = [0, 5, 25, 50, 75, 95, 100].map(|quantile| values.percentile_text(quantile));
        text_row(html! { (name) }, [overlap].into_iter().chain(quantiles).chain([number(values.total())]))
    };
    html! {
        (data_table(&headings, rows.iter().enumerate().map(row)))
        p.aside {
            "Overlap compares a row with the one above, over all pairs of one level from each. "
            "At 0% the same row always has the harder level; at 100% each has it equally often."
        }
    }
}
