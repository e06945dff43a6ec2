//! The report as Markdown: the findings, and the figures of each pack and part. It has no charts.

use super::findings::level_numbers;
use super::pack::MeasuredPack;
use super::result::{ALL_IS_WELL, Report, TITLE};
use crate::analysis::distribution::Distribution;
use crate::analysis::finding::{Finding, FindingLevel};
use crate::analysis::markdown::Markdown;
use crate::analysis::words::{amount, code, counted, number};
use crate::build::OutputKind;
use crate::pack::Scale;

const FOOTER_START: &str = "\nMade with packgen ";
const MAX_FINDINGS: usize = 30;
const MAX_PACKS: usize = 60;
const MAX_PARTS: usize = 24;
const QUANTILES: [(&str, u64); 5] =
    [("Easiest", 0), ("5%", 5), ("Median", 50), ("95%", 95), ("Hardest", 100)];

impl Report {
    /// The kind of file that [`to_markdown`](Self::to_markdown) gives, for a [`Guard`](crate::build::Guard).
    pub const MARKDOWN_FILE: OutputKind = OutputKind::new("report", |file| {
        let last_line = file.end().trim_ascii_end().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        file.first_line() == format!("## {TITLE}")
            && last_line.starts_with(FOOTER_START.trim_start().as_bytes())
    })
    .with_ending("md");

    /// The findings and the main figures, for a pull request's comment or a job's summary. It has at most 30,000 bytes.
    pub fn to_markdown(&self) -> String {
        let mut page = Markdown::default();
        page.heading(2, TITLE);
        let checks = self.sentences(FindingLevel::Check);
        let verdict = match checks.len() {
            0 => ALL_IS_WELL.to_owned(),
            count => format!("{} to act on:", counted(count as u64, "check")),
        };
        page.paragraph(&format!("{}. {verdict}", self.subtitle()));
        page.list(&checks, MAX_FINDINGS);

        let rows: Vec<_> = self.measured_packs.iter().map(pack_row).collect();
        page.table(&headings(&["Pack", "Family", "By", "Levels"]), 3, &rows, MAX_PACKS);

        let notes = self.sentences(FindingLevel::Note);
        if !notes.is_empty() {
            page.heading(3, "Notes");
            page.list(&notes, MAX_FINDINGS);
        }
        for pack in self.measured_packs.iter().take(MAX_PACKS) {
            add_details(&mut page, pack);
        }
        page.finish(&format!("{FOOTER_START}{}.\n", env!("CARGO_PKG_VERSION")))
    }

    fn sentences(&self, level: FindingLevel) -> Vec<String> {
        self.findings.iter().filter(|finding| finding.level == level).map(Finding::sentences).collect()
    }
}

/// Adds the pack's parts and what its designer has placed, unless it has only plain levels of one part.
fn add_details(page: &mut Markdown, pack: &MeasuredPack) {
    let design = design_in_words(pack);
    if pack.parts.len() == 1 && design.is_empty() {
        return;
    }
    page.heading(3, &code(&pack.name));
    page.list(&design, design.len());
    if pack.parts.len() > 1 {
        let rows = pack.parts.iter().map(|measured| {
            let cells = [code(&measured.part.name), measured.levels(), number(measured.part.count)];
            with_quantiles(cells, &measured.difficulty, pack.scale)
        });
        page.table(&headings(&["Part", "Levels", "Count"]), 1, &Vec::from_iter(rows), MAX_PARTS);
    }
}

/// A sentence each on the pack's stages, bosses and pins, if it has any.
fn design_in_words(pack: &MeasuredPack) -> Vec<String> {
    let mut sentences = Vec::new();
    let stages = Vec::from_iter(pack.header.design.stages.iter().copied());
    if !stages.is_empty() {
        sentences.push(format!("Stages start at {}.", level_numbers(&stages)));
    }
    let series = &pack.difficulty_series;
    for (role, levels) in [("Bosses", series.bosses()), ("Pinned", series.pins())] {
        let (numbers, mut values): (Vec<u64>, Vec<f64>) = levels.iter().copied().unzip();
        values.sort_by(f64::total_cmp);
        let range = match values[..] {
            [] => continue,
            [only] => amount(pack.scale, only),
            [low, .., high] => format!("{} to {}", amount(pack.scale, low), amount(pack.scale, high)),
        };
        sentences.push(format!("{role}: {}, with {} {range}.", level_numbers(&numbers), pack.scale));
    }
    sentences
}

fn headings<'a>(first: &[&'a str]) -> Vec<&'a str> {
    first.iter().copied().chain(QUANTILES.map(|(heading, _)| heading)).collect()
}

fn pack_row(pack: &MeasuredPack) -> Vec<String> {
    let cells = [code(&pack.name), pack.kind().name.to_owned(), pack.scale.to_string(), number(pack.count())];
    with_quantiles(cells, &pack.difficulty, pack.scale)
}

fn with_quantiles(
    cells: impl IntoIterator<Item = String>,
    values: &Distribution,
    scale: Scale,
) -> Vec<String> {
    cells.into_iter().chain(QUANTILES.map(|(_, percent)| amount(scale, values.percentile(percent)))).collect()
}
