//! What `print` tells the user about the file that it wrote.

use packgen::print::{Day, EqualLevels, KdpViolation, Printout, SectionKind, Warning};

use super::args::{Args, Style};

/// A warning lists no more puzzles than this.
const MAX_LISTED: usize = 20;

/// Such as "chose 25 of 5000 levels, with a score from 8.1 to 8.3; each has carries = 2". Several days get a
/// line each.
pub(super) fn choice(chosen: &EqualLevels) -> Vec<String> {
    let chose = format!("chose {} of {} levels", chosen.levels().len(), chosen.among);
    if let [only] = &chosen.days[..] {
        return vec![format!("{chose}, with {}", in_common(only, chosen.is_effort))];
    }
    let days = chosen.days.iter().zip(1..);
    let lines = days.map(|(day, number)| format!("day {number} has {}", in_common(day, chosen.is_effort)));
    std::iter::once(chose).chain(lines).collect()
}

fn in_common(day: &Day, is_effort: bool) -> String {
    let range = format!("from {} to {}", day.difficulty.start(), day.difficulty.end());
    let mut text = if is_effort { format!("an effort {range} s") } else { format!("a score {range}") };
    for (at, metric) in day.shared.iter().enumerate() {
        text += if at == 0 { "; each has " } else { ", " };
        text += &format!("{} = {:.*}", metric.key, metric.decimals, metric.value);
    }
    text
}

/// Says which pages hold what, so that the user can print them apart.
pub(super) fn summary(printout: &Printout, args: &Args) -> String {
    let mut parts = Vec::new();
    if args.style == Style::Book {
        // The width of a cover's spine depends on it.
        parts.push(format!("{} pages", printout.pages));
    }
    for section in &printout.sections {
        let what = match section.kind {
            SectionKind::Answers => "answers",
            SectionKind::Puzzles(support) if args.support.len() > 1 => support.name(),
            _ => "puzzles",
        };
        parts.push(match section.pages.clone().into_inner() {
            (first, last) if first == last => format!("{what} on page {first}"),
            (first, last) => format!("{what} on pages {first}-{last}"),
        });
    }
    parts.join(", ")
}

pub(super) fn warning(warning: &Warning, args: &Args) -> String {
    match warning {
        Warning::SmallCells { millimetres, .. } => {
            let remedy = if args.per_page == 1 { "choose a larger --paper" } else { "lower --per-page" };
            format!("cells are only {millimetres:.1} mm wide, which is tight for handwriting; {remedy}")
        }
        Warning::SmallType { points, least_points, is_answer, .. } => {
            let (what, option) = match (is_answer, args.per_page) {
                (true, _) => ("answers", "--answers-per-page"),
                (false, 1) => ("puzzles", "--margin"),
                (false, _) => ("puzzles", "--per-page"),
            };
            let points = (points * 10.0).floor() / 10.0;
            format!(
                "the {what} have type of {points:.1} pt, which is below {least_points:.0} pt; lower {option} or choose a larger --paper"
            )
        }
        Warning::NoExample { chapter, .. } => {
            format!(
                "the chapter \"{chapter}\" has no solved example, since its profile gave no level that is not in the book"
            )
        }
        Warning::Unsupported { support, reason, numbers, .. } => {
            let listed = Vec::from_iter(numbers.iter().take(MAX_LISTED).map(u64::to_string)).join(", ");
            let which = match numbers.len() {
                1 => format!("puzzle {listed} has"),
                ..=MAX_LISTED => format!("puzzles {listed} have"),
                count => format!("puzzles {listed} and {} more have", count - MAX_LISTED),
            };
            format!("{which} normal support in place of {}, since {reason}", support.name())
        }
        Warning::UnusedWord { old, new, place, nearest, .. } => {
            let place = match place {
                Some((file, line)) => format!("{}:{line}", file.display()),
                None => format!("--word {old}={new}"),
            };
            let advice =
                nearest.as_ref().map(|nearest| format!("; did you mean `{nearest}`?")).unwrap_or_default();
            format!("{place}: these pages have no `{old}` to replace{advice}")
        }
        Warning::Kdp(violation) => format!("Amazon KDP {}", kdp_rule(violation)),
        other => format!("{other:?}"),
    }
}

fn kdp_rule(violation: &KdpViolation) -> String {
    match violation {
        KdpViolation::TrimSize => {
            "prints paperbacks from 4x6in to 8.5x11.69in; choose another --paper".to_owned()
        }
        KdpViolation::PageCount { pages, allowed, .. } => {
            let (fewest, most) = allowed.clone().into_inner();
            format!(
                "takes {fewest} to {most} pages of this size, and the book has {pages}; change --levels or --per-page"
            )
        }
        KdpViolation::Gutter { pages, least_inches, .. } => {
            format!("needs a --gutter of at least {least_inches:.3}in for {pages} pages")
        }
        KdpViolation::Margin { least_inches, .. } => {
            format!("needs a --margin of at least {least_inches:.2}in")
        }
        KdpViolation::SmallType { points, least_points, page, is_answer, .. } => {
            let remedy =
                if *is_answer { "lower --answers-per-page" } else { "lower --per-page, shorten the text" };
            // The size is rounded down, or one just short of the rule would seem to meet it.
            let points = (points * 10.0).floor() / 10.0;
            format!(
                "needs type of at least {least_points:.0} pt, and page {page} has {points:.1} pt; {remedy} or choose a larger --paper"
            )
        }
        other => format!("has a rule that the book breaks: {other:?}"),
    }
}
