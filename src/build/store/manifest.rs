//! The two files beside a pack that describe it: `NAME.manifest.json` and `NAME.stats.csv`.

use serde::Serialize;

use super::kind::OutputKind;
use crate::base::error::{Error, Result};
use crate::pack::profile::Profile;
use crate::pack::stats::{Counts, Stats, csv_text};
use crate::pack::{Closing, Content, Day, Header, Pack, Segment, Shard};

const STATISTICS_COLUMNS: [&str; 6] = ["segment", "profile", "outcome", "reason", "count", "share"];

/// What a written pack holds, as in `NAME.manifest.json`. It names no path, so it is as reproducible as the pack.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Manifest {
    pub(crate) format_version: u32,
    pub(crate) family: String,
    #[serde(flatten)]
    pub(crate) total: Counts,
    #[serde(flatten)]
    pub(crate) content: Content,
    pub(crate) segments: Vec<SegmentReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) shard: Option<Shard>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) start_date: Option<Day>,
}

impl Manifest {
    pub(super) const KIND: OutputKind = OutputKind::new("manifest", |file| {
        let members = [r#""formatVersion""#, r#""contentSha256""#, r#""candidates""#];
        file.starts_with("{") && members.iter().all(|member| file.contains(member))
    });
    pub(super) const STATISTICS_KIND: OutputKind =
        OutputKind::new("table of statistics", |file| file.first_line() == STATISTICS_COLUMNS.join(","));

    pub(super) fn new(header: Header, closing: Closing, content: Content) -> Self {
        let segments = header.segments.into_iter().zip(closing.segments);
        Self {
            format_version: header.version,
            family: header.family,
            total: closing.total,
            content,
            segments: segments
                .map(|(segment, stats)| SegmentReport { segment: segment.into_range(), stats })
                .collect(),
            shard: header.shard.map(|note| note.shard),
            start_date: header.start_date,
        }
    }

    /// The manifest that was written beside this pack.
    pub(crate) fn of(pack: &Pack) -> Self {
        Self::new(pack.header.clone(), pack.closing.clone(), pack.content.clone())
    }

    /// The version of the pack format that a loader must accept.
    pub fn format_version(&self) -> u32 {
        self.format_version
    }

    /// The name of the puzzle family, such as `crossword`.
    pub fn family(&self) -> &str {
        &self.family
    }

    /// The levels, candidates and rejections of all segments together.
    pub fn counts(&self) -> &Counts {
        &self.total
    }

    /// The SHA-256 of the decompressed pack in hex, which is its identity.
    pub fn content_sha256(&self) -> &str {
        &self.content.sha256
    }

    /// The size of the decompressed pack.
    pub fn content_bytes(&self) -> u64 {
        self.content.bytes
    }

    /// The segments, in the order of their first levels.
    pub fn segments(&self) -> &[SegmentReport] {
        &self.segments
    }

    /// Which share of a run it is, if it is a shard.
    pub fn shard(&self) -> Option<Shard> {
        self.shard
    }

    /// The text of `NAME.manifest.json`.
    ///
    /// # Errors
    /// If it cannot be written as JSON.
    pub fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self).map_err(Error::failed)? + "\n")
    }

    pub(super) fn statistics_csv(&self) -> csv::Result<Vec<u8>> {
        let mut table = csv::Writer::from_writer(Vec::new());
        table.write_record(STATISTICS_COLUMNS)?;
        for (number, report) in (1..).zip(&self.segments) {
            let counts = &report.stats.counts;
            let mut write_row = |outcome: &str, reason: &str, count: u64| {
                let share = format!("{:.6}", counts.share(count));
                table.serialize((number, report.profile().id(), outcome, csv_text(reason), count, share))
            };
            write_row("accepted", "", counts.count)?;
            for (reason, count) in counts.ranked_rejections() {
                write_row("rejected", reason, count)?;
            }
        }
        table.into_inner().map_err(|cause| cause.into_error().into())
    }
}

/// The levels of a pack that come from one profile, and how their run went.
#[derive(Debug, Clone, Serialize)]
pub struct SegmentReport {
    /// Without a count of its own, since the statistics have that member.
    #[serde(flatten)]
    pub(crate) segment: Segment,
    #[serde(flatten)]
    pub(crate) stats: Stats,
}

impl SegmentReport {
    /// The lowest number of its levels.
    pub fn first(&self) -> u64 {
        self.segment.first
    }

    /// The highest number of its levels. Levels of other segments may lie before it.
    pub fn last(&self) -> u64 {
        self.segment.last
    }

    /// The profile of its levels.
    pub fn profile(&self) -> &Profile {
        &self.segment.profile
    }

    /// The seed of its run.
    pub fn seed(&self) -> &str {
        &self.segment.seed
    }

    /// Its counts and scores.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// How far its levels meet the profile's soft goal, if there is one.
    pub fn soft_goal(&self) -> Option<SoftGoalReport> {
        let goal = self.profile().info().soft_goal()?;
        let share = self.stats.soft_goal?.share();
        Some(SoftGoalReport { share, description: goal.description, unreachable: goal.unreachable })
    }
}

/// How far levels meet a goal that their profile aims at, but does not demand.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct SoftGoalReport {
    /// From 0 to 1.
    pub share: f64,
    /// Completes "71% of …", such as `equations have at least 3 crossings`.
    pub description: String,
    /// If the profile asks for more than any level can have, the reason.
    pub unreachable: Option<String>,
}
