//! The levels of a pack that one profile and one band made. Most packs are a single part.

use super::level::MeasuredLevel;
use super::order::Occurrences;
use crate::analysis::distribution::{Distribution, Precision};
use crate::pack::profile::Profile;
use crate::pack::stats::{Counts, GoalCounts};
use crate::pack::{Band, Pack, Scale};
use crate::puzzle::metrics::Concern;

/// A pack with more segments than this uses their bands to climb in small steps. Its segments are
/// then grouped by profile alone.
const MAX_SEGMENTS_TOLD_BY_BAND: usize = 12;

pub(super) struct MeasuredPart {
    pub profile: Profile,
    pub band: Band,
    pub first: u64,
    pub last: u64,
    pub counts: Counts,
    pub soft_goal: GoalCounts,
    /// Whether some of its levels were imported, and so never were candidates.
    pub is_imported: bool,
    pub difficulty: Distribution,
    pub concerns: Vec<ConcernCount>,
}

/// A fault that the family defines, and the levels that have it.
pub(super) struct ConcernCount {
    pub concern: Concern,
    pub levels: Occurrences,
    /// The position of the concern's metric among the family's metrics.
    metric: usize,
}

impl MeasuredPart {
    /// The parts of a pack, with no level measured yet, and for each segment the position of its part.
    pub(super) fn all(pack: &Pack, scale: Scale) -> (Vec<Self>, Vec<usize>) {
        let segments = &pack.header.segments;
        let mut parts = Vec::<Self>::new();
        let mut part_of_segment = Vec::new();
        for (segment, stats) in segments.iter().zip(&pack.closing.segments) {
            let band =
                if segments.len() <= MAX_SEGMENTS_TOLD_BY_BAND { segment.band } else { Band::default() };
            let found = parts.iter().position(|part| part.band == band && part.profile == segment.profile);
            let at = found.unwrap_or(parts.len());
            if at == parts.len() {
                parts.push(Self::new(&segment.profile, band, segment.first, scale));
            }
            let part = &mut parts[at];
            part.last = part.last.max(segment.last);
            part.counts = Counts::sum([&part.counts, &stats.counts]);
            if let Some(goal) = stats.soft_goal {
                part.soft_goal.met = part.soft_goal.met.saturating_add(goal.met);
                part.soft_goal.of = part.soft_goal.of.saturating_add(goal.of);
            }
            part.is_imported |= segment.imported;
            part_of_segment.push(at);
        }
        (parts, part_of_segment)
    }

    fn new(profile: &Profile, band: Band, first: u64, scale: Scale) -> Self {
        let count_of = |concern: Concern| {
            let metric = profile.kind().metrics.iter().position(|metric| metric.key == concern.metric);
            ConcernCount {
                concern,
                levels: Occurrences::default(),
                metric: metric.expect("a concern names a metric"),
            }
        };
        Self {
            profile: profile.clone(),
            band,
            first,
            last: first,
            counts: Counts::default(),
            soft_goal: GoalCounts::default(),
            is_imported: false,
            difficulty: Distribution::new(Precision::of(scale)),
            concerns: profile.info().concerns().into_iter().map(count_of).collect(),
        }
    }

    pub(super) fn add(&mut self, level: &MeasuredLevel) {
        self.difficulty.add(level.difficulty);
        for count in &mut self.concerns {
            if level.figures.measures.values[count.metric] > 0.0 {
                count.levels.add(level.number);
            }
        }
    }

    pub(super) fn success_rate(&self) -> f64 {
        self.counts.share(self.counts.count)
    }

    /// Whether no level of another part lies between its first and its last.
    pub(super) fn is_contiguous(&self) -> bool {
        self.counts.count == self.last - self.first + 1
    }

    /// `1–100`, or `klasse_2 from 3` if levels of other parts lie in between.
    pub(super) fn label(&self) -> String {
        if !self.is_contiguous() {
            format!("{} from {}", self.profile.id(), self.first)
        } else if self.first == self.last {
            self.first.to_string()
        } else {
            format!("{}–{}", self.first, self.last)
        }
    }
}
