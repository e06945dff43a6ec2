//! The pieces that the report and the tuning page are made of.

use super::distribution::Distribution;
use super::words::{number, percent};
use crate::puzzle::drawing::markup::{Markup, ToMarkup, markup};
use crate::puzzle::drawing::{Drawing, svg};

/// A whole page. Its policy forbids scripts and all loading, whatever the content may be.
pub(super) fn page(title: &str, subtitle: &str, body: Markup) -> String {
    markup!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n\
         <h1>{title}</h1>\n<p class=\"aside\">{subtitle}</p>\n{body}\
         <footer>Made with packgen {version}.</footer>\n</body>\n</html>\n",
        title,
        style = Markup::trusted(include_str!("style.css").to_owned()),
        subtitle = prose(subtitle),
        body,
        version = env!("CARGO_PKG_VERSION"),
    )
    .into_string()
}

/// Text in which backticks mark code, as in messages.
pub(super) fn prose(text: &str) -> Markup {
    let piece = |(at, text): (usize, &str)| match at % 2 {
        0 => markup!("{text}", text),
        _ => markup!("<code>{text}</code>", text),
    };
    text.split('`').enumerate().map(piece).collect()
}

/// A sentence computed from the data.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Finding {
    pub text: String,
    /// What to change, if a designer should act on it.
    pub advice: Option<String>,
}

impl Finding {
    pub(super) fn concern(text: String, advice: String) -> Self {
        Self { text, advice: Some(advice) }
    }

    pub(super) fn note(text: String) -> Self {
        Self { text, advice: None }
    }

    /// For a terminal.
    pub(super) fn line(&self) -> String {
        match &self.advice {
            Some(advice) => format!("check: {} {advice}", self.text),
            None => format!("note: {}", self.text),
        }
    }
}

pub(super) fn findings(findings: &[Finding]) -> Markup {
    let item = |Finding { text, advice }: &Finding| match advice {
        Some(advice) => markup!(
            "<li class=\"concern\"><b>Check:</b> {text} <span>{advice}</span></li>\n",
            text = prose(text),
            advice = prose(advice),
        ),
        None => markup!("<li>{text}</li>\n", text = prose(text)),
    };
    markup!(
        "<h2>Findings</h2>\n<ul class=\"findings\">\n{items}</ul>\n",
        items = findings.iter().map(item).collect::<Markup>()
    )
}

/// Figures that need no chart, each below its name.
pub(super) fn facts(facts: Vec<(String, String)>) -> Markup {
    let fact = |(name, value): (String, String)| {
        markup!("<div><dt>{name}</dt><dd>{value}</dd></div>\n", name, value)
    };
    markup!("<dl class=\"facts\">\n{facts}</dl>\n", facts = facts.into_iter().map(fact).collect::<Markup>())
}

pub(super) fn aside(text: &str) -> Markup {
    markup!("<p class=\"aside\">{text}</p>\n", text = prose(text))
}

/// What shows only on a click.
pub(super) fn folded(title: &str, content: Markup) -> Markup {
    markup!("<details><summary>{title}</summary>\n{content}</details>\n", title, content)
}

pub(super) fn figure(title: &str, remark: &str, content: Markup) -> Markup {
    markup!(
        "<figure><figcaption>{title} <small>{remark}</small></figcaption>\n{content}</figure>\n",
        title,
        remark,
        content
    )
}

/// Charts, three abreast where there is room.
pub(super) fn grid(figures: impl IntoIterator<Item = Markup>) -> Markup {
    markup!("<div class=\"grid\">\n{figures}</div>\n", figures = Markup::from_iter(figures))
}

/// Tables, in two columns where there is room.
pub(super) fn columns(figures: impl IntoIterator<Item = Markup>) -> Markup {
    markup!("<div class=\"columns\">\n{figures}</div>\n", figures = Markup::from_iter(figures))
}

/// A level as a player sees it, and the command that shows it.
#[derive(Debug, Clone)]
pub(super) struct Example {
    pub title: String,
    pub remark: String,
    pub drawing: Drawing,
    pub command: String,
}

pub(super) fn example(Example { title, remark, drawing, command }: &Example) -> Markup {
    markup!(
        "<figure class=\"example\"><figcaption>{title} <small>{remark}</small></figcaption>\n{picture}<code>{command}</code></figure>\n",
        title,
        remark,
        picture = svg::render(drawing, title),
        command,
    )
}

/// In a row that is too short, the last cell takes up the rest.
pub(super) fn table(headings: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<Markup>>) -> Markup {
    let row = |cells: Vec<Markup>| {
        let rest = headings.len() + 1 - cells.len();
        let cell = |(at, content): (usize, &Markup)| match at + 1 == cells.len() && rest > 1 {
            true => markup!("<td colspan=\"{rest}\">{content}</td>", rest, content),
            false => markup!("<td>{content}</td>", content),
        };
        markup!("<tr>{cells}</tr>\n", cells = cells.iter().enumerate().map(cell).collect::<Markup>())
    };
    markup!(
        "<div class=\"scroll\"><table>\n<thead><tr>{headings}</tr></thead>\n{rows}</table></div>\n",
        headings = headings
            .iter()
            .map(|heading| markup!("<th>{text}</th>", text = heading.as_ref()))
            .collect::<Markup>(),
        rows = rows.into_iter().map(row).collect::<Markup>(),
    )
}

pub(super) fn text(content: impl ToMarkup) -> Markup {
    markup!("{content}", content)
}

/// A name with its explanation below.
pub(super) fn explained(name: &str, explanation: &str) -> Markup {
    markup!("{name} <small>{explanation}</small>", name, explanation = prose(explanation))
}

/// A share from 0 to 1, as a bar and a percentage.
pub(super) fn meter(share: f64) -> Markup {
    markup!(
        "<div class=\"meter\"><span><i style=\"width:{width}%\"></i></span><b>{label}</b></div>",
        width = 100.0 * share,
        label = percent(share),
    )
}

/// The quantiles of each row's scores, and their overlap with the row above.
pub(super) fn score_table(heading: &str, rows: &[(&str, &Distribution)]) -> Markup {
    let row = |(at, &(name, scores)): (usize, &(&str, &Distribution))| {
        let overlap = at.checked_sub(1).map(|above| percent(scores.overlap(rows[above].1)));
        let quantiles = [0, 5, 25, 50, 75, 95, 100].map(|percent| text(scores.percentile_text(percent)));
        [text(name), text(overlap)]
            .into_iter()
            .chain(quantiles)
            .chain([text(number(scores.total()))])
            .collect()
    };
    let headings = [heading, "Overlap", "Lowest", "5%", "25%", "Median", "75%", "95%", "Highest", "Levels"];
    markup!(
        "{table}<p class=\"aside\">Overlap compares a row with the one above, over all pairs of one level from each. \
         At 0% the same row always has the harder level; at 100% each has it equally often.</p>\n",
        table = table(&headings, rows.iter().enumerate().map(row)),
    )
}
