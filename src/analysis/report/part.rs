//! What a report measures of each part of a pack.

use super::level::MeasuredLevel;
use super::order::Occurrences;
use crate::analysis::distribution::{Distribution, Precision};
use crate::build::parts::Part;
use crate::pack::stats::{Counts, GoalCounts};
use crate::pack::{Pack, Scale};
use crate::puzzle::metrics::Concern;

pub(super) struct MeasuredPart {
    pub part: Part,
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
        let (parts, part_of_segment) = Part::all(&pack.header);
        let mut parts: Vec<Self> = parts.into_iter().map(|part| Self::new(part, scale)).collect();
        for ((segment, stats), &at) in
            pack.header.segments.iter().zip(&pack.closing.segments).zip(&part_of_segment)
        {
            let part = &mut parts[at];
            part.counts = Counts::sum([&part.counts, &stats.counts]);
            if let Some(goal) = stats.soft_goal {
                part.soft_goal.met = part.soft_goal.met.saturating_add(goal.met);
                part.soft_goal.of = part.soft_goal.of.saturating_add(goal.of);
            }
            part.is_imported |= segment.imported;
        }
        (parts, part_of_segment)
    }

    fn new(part: Part, scale: Scale) -> Self {
        let profile = &part.profile;
        let count_of = |concern: Concern| {
            let metric = profile.kind().metrics.iter().position(|metric| metric.key == concern.metric);
            ConcernCount {
                concern,
                levels: Occurrences::default(),
                metric: metric.expect("a concern names a metric"),
            }
        };
        Self {
            counts: Counts::default(),
            soft_goal: GoalCounts::default(),
            is_imported: false,
            difficulty: Distribution::new(Precision::of(scale)),
            concerns: profile.info().concerns().into_iter().map(count_of).collect(),
            part,
        }
    }

    pub(super) fn add(&mut self, level: &MeasuredLevel) {
        self.difficulty.add(level.difficulty);
        for count in &mut self.concerns {
            if level.figures.measures.values[count.metric] > count.concern.above {
                count.levels.add(level.number);
            }
        }
    }

    pub(super) fn success_rate(&self) -> f64 {
        self.counts.share(self.counts.count)
    }

    /// `1–100`, or `among 3–360` if levels of other parts lie in between.
    pub(super) fn levels(&self) -> String {
        let Part { first, last, .. } = self.part;
        if first == last {
            first.to_string()
        } else if self.part.is_contiguous() {
            format!("{first}–{last}")
        } else {
            format!("among {first}–{last}")
        }
    }
}
