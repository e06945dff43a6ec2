//! The levels of a pack that were made alike. Most packs are one part.

use super::reading::Reading;
use crate::analysis::distribution::{Distribution, Precision};
use crate::pack::profile::Profile;
use crate::pack::stats::{Counts, Reached};
use crate::pack::{Band, Pack, Scale};
use crate::puzzle::metrics::Concern;

/// With more segments, their bands are steps of one staircase, and make no parts.
const MAX_BANDED_SEGMENTS: usize = 12;

pub(super) struct Part {
    pub profile: Profile,
    pub band: Band,
    pub first: u64,
    pub last: u64,
    pub counts: Counts,
    pub goal: Reached,
    /// Some of its levels came from elsewhere, and never were candidates.
    pub is_imported: bool,
    pub difficulty: Distribution,
    pub faults: Vec<Fault>,
}

/// One of the family's concerns, and the levels that give cause for it.
pub(super) struct Fault {
    pub concern: Concern,
    pub levels: u64,
    pub first: Option<u64>,
    metric: usize,
}

impl Part {
    /// The parts of a pack, still without levels, and for each segment the position of its part.
    pub(super) fn all(pack: &Pack, scale: Scale) -> (Vec<Self>, Vec<usize>) {
        let (segments, mut parts) = (&pack.header.segments, Vec::<Self>::new());
        let mut positions = Vec::new();
        for (segment, stats) in segments.iter().zip(&pack.closing.segments) {
            let band = if segments.len() <= MAX_BANDED_SEGMENTS { segment.band } else { Band::default() };
            let found = parts.iter().position(|part| part.band == band && part.profile == segment.profile);
            let at = found.unwrap_or_else(|| {
                parts.push(Self::new(&segment.profile, band, segment.first, scale));
                parts.len() - 1
            });
            let (part, goal) = (&mut parts[at], stats.soft_goal.unwrap_or_default());
            part.last = part.last.max(segment.last);
            part.counts = Counts::sum([&part.counts, &stats.counts]);
            part.goal.met = part.goal.met.saturating_add(goal.met);
            part.goal.of = part.goal.of.saturating_add(goal.of);
            part.is_imported |= segment.imported;
            positions.push(at);
        }
        (parts, positions)
    }

    fn new(profile: &Profile, band: Band, first: u64, scale: Scale) -> Self {
        let fault = |concern: Concern| {
            let metric = profile.kind().metrics.iter().position(|metric| metric.key == concern.metric);
            Fault { concern, levels: 0, first: None, metric: metric.expect("a concern names a metric") }
        };
        Self {
            profile: profile.clone(),
            band,
            first,
            last: first,
            counts: Counts::default(),
            goal: Reached::default(),
            is_imported: false,
            difficulty: Distribution::new(Precision::of(scale)),
            faults: profile.info().concerns().into_iter().map(fault).collect(),
        }
    }

    pub(super) fn add(&mut self, level: &Reading) {
        self.difficulty.add(level.difficulty);
        for fault in self.faults.iter_mut().filter(|fault| level.figures.measures.values[fault.metric] > 0.0)
        {
            fault.levels += 1;
            fault.first.get_or_insert(level.number);
        }
    }

    /// Whether no level of another part lies between its first and its last.
    pub(super) fn is_unbroken(&self) -> bool {
        self.counts.count == self.last - self.first + 1
    }

    /// `1–100`, or the profile's id where other parts come in between.
    pub(super) fn label(&self) -> String {
        match (self.is_unbroken(), self.first == self.last) {
            (true, true) => self.first.to_string(),
            (true, false) => format!("{}–{}", self.first, self.last),
            (false, _) => format!("{} from {}", self.profile.id(), self.first),
        }
    }
}
