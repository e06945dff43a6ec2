//! The rules that say what stands out in a report. `docs/reports.md` lists them.
//!
//! A check is something that a designer would act on, and its advice names the key to change. The
//! report does not flag what a profile asks for on purpose, or what only slows generating down.
//!
//! Each rule reads measurements, and gives the typed finding together with its sentences.

mod contents;
mod expectations;
mod order;
mod plays;
mod ranking;

use super::allowed::AllowedCheck;
use super::kinds::ReportFinding;
use super::pack::MeasuredPack;
use super::plays::PlayAnalysis;
use super::ranking::Ranking;
use crate::analysis::finding::Finding;
use crate::analysis::words::{counted, list, number};

/// A sentence names at most this many levels.
const MAX_NAMED_LEVELS: usize = 8;
/// Fewer levels with a fault may be chance, whatever their share of the pack is.
const MIN_FAULTY_LEVELS: u64 = 5;

/// All findings, with the checks first.
pub(super) fn of(
    packs: &[MeasuredPack],
    plays: Option<&PlayAnalysis>,
    allowed: &[AllowedCheck],
) -> Vec<Finding<ReportFinding>> {
    let mut findings: Vec<_> = packs.iter().flat_map(expectations::of).collect();
    if let Some(plays) = plays {
        findings.extend(plays::of(plays, packs));
    }
    findings.extend(Ranking::all(packs).iter().flat_map(ranking::of));
    for pack in packs {
        findings.extend(order::of(pack));
        findings.extend(contents::of(pack));
    }
    for allowed in allowed {
        for finding in &mut findings {
            allowed.apply(finding);
        }
    }
    findings.sort_by_key(|finding| finding.level);
    findings
}

/// Whether `count` is at least this share of `total`, and too many to be chance.
fn is_often(count: u64, total: u64, share: f64) -> bool {
    count >= MIN_FAULTY_LEVELS && count as f64 >= share * total as f64
}

/// `level 7`, `levels 7 and 9`, or `levels 7, 9, … and 12 more`.
pub(super) fn level_numbers(numbers: &[u64]) -> String {
    let mut named: Vec<String> = numbers.iter().take(MAX_NAMED_LEVELS).map(u64::to_string).collect();
    if numbers.len() > MAX_NAMED_LEVELS {
        named.push(format!("{} more", number((numbers.len() - MAX_NAMED_LEVELS) as u64)));
    }
    format!("level{} {}", if numbers.len() == 1 { "" } else { "s" }, list(&named))
}

/// `3 of its 150 levels`.
fn of_its_levels(count: u64, pack: &MeasuredPack) -> String {
    format!("{} of its {}", number(count), counted(pack.count(), "level"))
}
