//! What `print` tells the user about the file that it wrote.

use clap::ValueEnum;

use super::Style;
use crate::print::{Breach, Job, Printout, Section, Warning};
use crate::puzzle::drawing::Support;

/// A warning lists no more puzzles than this.
const MAX_LISTED: usize = 20;

/// Says what to type into a print dialogue for each section.
pub(super) fn summary(printout: &Printout, job: &Job, style: Style) -> String {
    let sections = printout.sections.iter().map(|(section, pages)| {
        let what = match section {
            Section::Puzzles(_) if job.supports.len() == 1 => "puzzles".to_owned(),
            Section::Puzzles(support) => name(*support),
            Section::Answers => "answers".to_owned(),
        };
        match pages.clone().into_inner() {
            (first, last) if first == last => format!("{what} on page {first}"),
            (first, last) => format!("{what} on pages {first}-{last}"),
        }
    });
    // A cover's spine goes by the page count.
    let total = (style == Style::Book).then(|| format!("{} pages", printout.pages));
    Vec::from_iter(total.into_iter().chain(sections)).join(", ")
}

pub(super) fn warning(warning: &Warning, job: &Job) -> String {
    match warning {
        Warning::SmallCells(cell) => {
            let remedy = if job.per_page == 1 { "choose a larger --paper" } else { "lower --per-page" };
            format!("cells are only {cell:.1} mm wide, which is tight for handwriting; {remedy}")
        }
        Warning::Unsupported { support, reason, numbers } => {
            let listed = Vec::from_iter(numbers.iter().take(MAX_LISTED).map(u64::to_string)).join(", ");
            let which = match numbers.len() {
                1 => format!("puzzle {listed} has"),
                ..=MAX_LISTED => format!("puzzles {listed} have"),
                count => format!("puzzles {listed} and {} more have", count - MAX_LISTED),
            };
            format!("{which} normal support in place of {}, since {reason}", name(*support))
        }
        Warning::UnusedWord { place, old, nearest } => {
            let advice =
                nearest.as_ref().map(|nearest| format!("; did you mean `{nearest}`?")).unwrap_or_default();
            format!("{place}: these pages have no `{old}` to replace{advice}")
        }
        Warning::Kdp(breach) => format!("Amazon KDP {}", rule(breach)),
    }
}

fn rule(breach: &Breach) -> String {
    match breach {
        Breach::Trim => "prints paperbacks from 4x6in to 8.5x11.69in; choose another --paper".to_owned(),
        Breach::PageCount { pages, allowed } => {
            let (fewest, most) = allowed.clone().into_inner();
            format!(
                "takes {fewest} to {most} pages of this size, and the book has {pages}; change --levels or --per-page"
            )
        }
        Breach::Gutter { pages, least } => {
            format!("needs a --gutter of at least {least:.3}in for {pages} pages")
        }
        Breach::Margin { least } => format!("needs a --margin of at least {least:.2}in"),
        Breach::SmallType { size, least, page, is_answer } => {
            let remedy =
                if *is_answer { "lower --answers-per-page" } else { "lower --per-page, shorten the text" };
            // Rounded down, or a size just short of the rule would seem to meet it.
            let size = (size * 10.0).floor() / 10.0;
            format!(
                "needs type of at least {least:.0} pt, and page {page} has {size:.1} pt; {remedy} or choose a larger --paper"
            )
        }
    }
}

fn name(support: Support) -> String {
    support.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
