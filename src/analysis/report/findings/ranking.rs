//! Findings that compare the packs and parts of one family.

use crate::analysis::finding::{Finding, Wording};
use crate::analysis::report::cliffs::Cliff;
use crate::analysis::report::kinds::ReportFinding;
use crate::analysis::report::ranking::{Arrangement, RankedEntry, Ranking};
use crate::analysis::words::{amount, code, list, percent, times};
use crate::pack::Scale;

/// There is a gap if one entry starts this many times as hard as the one before ends.
const GAP_FACTOR: f64 = 2.0;
/// Between two curves a smaller factor is a gap, since players go straight from one's end to the other's start.
const CURVE_GAP_FACTOR: f64 = 1.25;
/// At this overlap, the harder entry has the harder of two random levels only 60% of the time.
const EQUAL_OVERLAP: f64 = 0.8;
/// With fewer levels, chance decides how two entries compare.
const MIN_LEVELS: u64 = 20;
/// A longer ranking is easier to read from the chart than from a sentence.
const MAX_LISTED_ENTRIES: usize = 8;

pub(super) fn of(ranking: &Ranking) -> Vec<Finding<ReportFinding>> {
    let is_comparable = |entry: &&RankedEntry| {
        entry.arrangement != Arrangement::Mixed && entry.difficulty.total() >= MIN_LEVELS
    };
    let entries: Vec<&RankedEntry> = ranking.entries.iter().filter(is_comparable).collect();
    let gaps = (1..entries.len()).filter_map(|at| gap(ranking.scale, &entries[..at], &entries[at..]));
    let mut findings: Vec<_> = gaps.collect();
    if (2..=MAX_LISTED_ENTRIES).contains(&ranking.entries.len()) {
        findings.push(order_of_entries(ranking));
    }
    findings.extend(entries.array_windows().filter_map(|[easier, harder]| equally_hard(easier, harder)));
    findings
}

fn order_of_entries(Ranking { family, scale, entries }: &Ranking) -> Finding<ReportFinding> {
    let with_median = |entry: &RankedEntry| {
        format!("{} ({})", code(&entry.name), amount(*scale, entry.difficulty.median()))
    };
    let listed: Vec<String> = entries.iter().map(with_median).collect();
    let message =
        format!("By median {scale}, the {family} levels rank from easy to hard as {}.", list(&listed));
    let names = entries.iter().map(|entry| entry.name.clone()).collect();
    Wording::note(message).of(ReportFinding::Ranking { family: (*family).to_owned(), names }, None)
}

/// The difficulties at which an entry starts and ends. Unless a curve chose them, the rarest 5% on
/// either side do not count.
fn start_and_end(entry: &RankedEntry) -> [f64; 2] {
    let percents = if entry.arrangement == Arrangement::Curved { [0, 100] } else { [5, 95] };
    percents.map(|percent| entry.difficulty.percentile(percent))
}

/// Looks for a gap between the highest end among the `easier` and the lowest start among the `harder`.
///
/// Curves are drawn for a campaign, in which players go from one pack to the next. Other packs may well be separate
/// modes of a game, such as jigsaw and killer Sudoku, so a gap between them is only a note.
fn gap(scale: Scale, easier: &[&RankedEntry], harder: &[&RankedEntry]) -> Option<Finding<ReportFinding>> {
    let start = |entry: &RankedEntry| start_and_end(entry)[0];
    let end = |entry: &RankedEntry| start_and_end(entry)[1];
    let below = easier.iter().max_by(|a, b| end(a).total_cmp(&end(b)))?;
    let above = harder.iter().min_by(|a, b| start(a).total_cmp(&start(b)))?;
    let (from, to) = (end(below), start(above));
    let are_curves = below.arrangement == Arrangement::Curved && above.arrangement == Arrangement::Curved;
    let gap_factor = if are_curves { CURVE_GAP_FACTOR } else { GAP_FACTOR };
    let spans_gap = |cliff: &Cliff| cliff.from.min(cliff.to) <= from && to <= cliff.from.max(cliff.to);
    let is_reported_as_cliff =
        std::ptr::eq(below.pack, above.pack) && above.pack.cliffs.iter().any(spans_gap);
    if from <= 0.0 || to / from < gap_factor || is_reported_as_cliff {
        return None;
    }
    let [below_name, above_name] = [below, above].map(|entry| code(&entry.name));
    let message = format!(
        "There is a gap between {below_name} and {above_name}: the {scale} leaps from {} to {}, which is {}.",
        amount(scale, from),
        amount(scale, to),
        times(to / from),
    );
    let wording = if are_curves {
        let advice =
            format!("Raise `to` in the `curve` of {below_name}, or lower `from` in that of {above_name}.");
        Wording::check(message, advice)
    } else {
        Wording::note(message)
    };
    let kind = ReportFinding::Gap { easier: below.name.clone(), harder: above.name.clone(), from, to };
    Some(wording.of(kind, Some(&above.pack.name)))
}

/// This is only a note, since two modes of a game may well be equally hard.
fn equally_hard(easier: &RankedEntry, harder: &RankedEntry) -> Option<Finding<ReportFinding>> {
    let overlap = harder.difficulty.overlap(easier.difficulty);
    let are_plain = easier.arrangement == Arrangement::Plain && harder.arrangement == Arrangement::Plain;
    if !are_plain || overlap < EQUAL_OVERLAP {
        return None;
    }
    let message = format!(
        "{} and {} are about equally hard: they overlap by {}.",
        code(&easier.name),
        code(&harder.name),
        percent(overlap)
    );
    let kind =
        ReportFinding::EquallyHard { easier: easier.name.clone(), harder: harder.name.clone(), overlap };
    Some(Wording::note(message).of(kind, Some(&harder.pack.name)))
}
