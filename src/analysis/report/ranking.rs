//! The packs of one family, ranked from easy to hard.

use super::pack::MeasuredPack;
use crate::analysis::distribution::Distribution;
use crate::pack::Scale;

/// A pack with more parts than this is ranked as a whole.
const MAX_RANKED_PARTS: usize = 12;

pub(super) struct Ranking<'a> {
    pub family: &'static str,
    pub scale: Scale,
    /// By rising median difficulty.
    pub entries: Vec<RankedEntry<'a>>,
}

/// A pack, or one part of a pack whose parts follow each other.
pub(super) struct RankedEntry<'a> {
    pub name: String,
    pub pack: &'a MeasuredPack,
    pub difficulty: &'a Distribution,
    pub arrangement: Arrangement,
}

/// How the levels of an entry were chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrangement {
    /// They are as a profile gives them.
    Plain,
    /// They follow a curve, so the designer chose where they start and end.
    Curved,
    /// They are a calendar or a rotation, which mixes easy and hard levels on purpose.
    Mixed,
}

impl<'a> Ranking<'a> {
    /// One ranking for each family, in the order in which the families first occur.
    pub(super) fn all(packs: &'a [MeasuredPack]) -> Vec<Self> {
        let mut rankings: Vec<Self> = Vec::new();
        for pack in packs {
            let family = pack.kind().name;
            match rankings.iter_mut().find(|ranking| ranking.family == family) {
                Some(ranking) => ranking.entries.extend(entries_of(pack)),
                None => rankings.push(Self { family, scale: pack.scale, entries: entries_of(pack) }),
            }
        }
        for ranking in &mut rankings {
            ranking.entries.sort_by(
                |RankedEntry { difficulty: a, .. }, RankedEntry { difficulty: b, .. }| {
                    a.median().total_cmp(&b.median()).then_with(|| a.mean().total_cmp(&b.mean()))
                },
            );
        }
        rankings
    }
}

fn entries_of(pack: &MeasuredPack) -> Vec<RankedEntry<'_>> {
    if pack.has_consecutive_parts() && pack.parts.len() <= MAX_RANKED_PARTS {
        let of_part = |at: usize| RankedEntry {
            name: pack.part_name(at),
            pack,
            difficulty: &pack.parts[at].difficulty,
            arrangement: Arrangement::Plain,
        };
        return (0..pack.parts.len()).map(of_part).collect();
    }
    let is_curved = pack.calendar.is_none() && !pack.header.curves.is_empty();
    let arrangement = if is_curved { Arrangement::Curved } else { Arrangement::Mixed };
    vec![RankedEntry { name: pack.name.clone(), pack, difficulty: &pack.difficulty, arrangement }]
}
