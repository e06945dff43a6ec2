//! A comparison for a terminal.

use super::sentences::{self, Shift};
use crate::analysis::words::one_line;
use crate::build::{LevelCounts, PackDiff, PackStatus};

pub(super) fn of(packs: &[(&str, &PackDiff)], total: Option<LevelCounts>) -> String {
    let mut text: String = packs.iter().map(|(name, pack)| paragraph(name, pack)).collect();
    if let Some(total) = total {
        text += &format!("in all: {}\n", sentences::counts(total));
    }
    text
}

fn paragraph(name: &str, pack: &PackDiff) -> String {
    let status = match pack.status {
        PackStatus::Same => "the same, ",
        PackStatus::Added => "a new pack, ",
        PackStatus::Dropped => "left out, ",
        PackStatus::Changed => "",
    };
    let mut lines = vec![
        format!("{}: {status}{}", one_line(name), sentences::counts(pack.counts)),
        format!("{}: {}", sentences::scale_of(pack), figures(Shift::of_pack(pack))),
    ];
    if pack.status != PackStatus::Same && sentences::has_telling_parts(pack) {
        for part in &pack.parts {
            let (name, levels) = (sentences::part_name(part), sentences::part_levels(part));
            lines.push(format!("  {name}, levels {levels}: {}", figures(Shift::of_part(pack, part))));
        }
    }
    lines.extend(sentences::remarks(pack));
    lines.extend(sentences::changed_levels(pack, str::to_owned));
    lines.join("\n  ") + "\n"
}

fn figures(shift: Shift) -> String {
    format!("median {}, easiest {}, hardest {}", shift.median(), shift.easiest(), shift.hardest())
}
