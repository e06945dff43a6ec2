//! The first and the last line of a pack.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::curve::{Curve, curve_of};
use super::day::Day;
use super::design::Design;
use super::segment::Segment;
use super::shard::ShardNote;
use super::stats::{Counts, Stats};
use crate::base::error::{Cause, Error, Result};
use crate::base::id::LevelId;
use crate::base::typed;
use crate::families;
use crate::pack::level::record::Record;
use crate::pack::profile;
use crate::puzzle::Flaw;

const FORMAT: &str = "packgen";
/// The newest version that this release reads.
const VERSION: u32 = 3;
/// The first version whose loaders ask a record for its segment.
const INTERLEAVED_VERSION: u32 = 2;
/// The longest line of a pack.
pub(crate) const MAX_LINE_BYTES: usize = 4 << 20;
/// The most levels in one pack.
pub(crate) const MAX_COUNT: u64 = 50_000_000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Header {
    format: String,
    pub version: u32,
    pub family: String,
    pub count: u64,
    /// In the order of their first levels.
    pub segments: Vec<Segment>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<ShardNote>,
    /// The day of level 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start_date: Option<Day>,
    /// In the order of their levels. They do not overlap.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub curves: Vec<Curve>,
    #[serde(flatten)]
    pub design: Design,
    /// Every level that the pack has ever lost, in the order of retirement.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub retired: Vec<Retired>,
    /// How many releases have moved its levels.
    #[serde(default, skip_serializing_if = "crate::puzzle::is_default")]
    pub reorderings: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Retired {
    pub id: LevelId,
    /// The level that took its slot.
    pub by: LevelId,
}

impl Header {
    /// Whether some number stood for another level in an earlier release.
    #[cfg(feature = "authoring")]
    pub(crate) fn has_renumbered_levels(&self) -> bool {
        self.reorderings > 0 || !self.retired.is_empty() || self.design.pins.iter().any(|pin| pin.moved)
    }

    /// The header of the lowest version that holds these segments, which together hold every level from 1 on.
    #[cfg(feature = "authoring")]
    pub(crate) fn new(mut segments: Vec<Segment>, shard: Option<ShardNote>) -> Result<Self> {
        let is_interleaved = segments.iter().any(|segment| segment.count() != segment.span());
        for segment in &mut segments {
            segment.interleaved_count = is_interleaved.then(|| segment.count());
        }
        Self {
            format: FORMAT.to_owned(),
            version: lowest_version(&segments),
            family: segments.last().map_or("", |last| last.profile.family()).to_owned(),
            count: segments.iter().map(|segment| segment.last).max().unwrap_or(0),
            segments,
            shard,
            start_date: None,
            curves: Vec::new(),
            design: Design::default(),
            retired: Vec::new(),
            reorderings: 0,
        }
        .checked()
    }

    pub(crate) fn parse(line: &[u8]) -> Result<Self> {
        let header: Value = serde_json::from_slice(line).unwrap_or_default();
        let Some(version) = header["version"].as_u64().filter(|_| header["format"] == FORMAT) else {
            return Err(Error::failed("this is not the header of a packgen pack").because(Cause::NotAPack));
        };
        if version == 0 {
            return Err(damaged("there is no format version 0"));
        }
        if version > VERSION.into() {
            let cause = format!(
                "the pack has format version {version}, which takes a newer packgen; \
                 this one reads up to version {VERSION}"
            );
            return Err(Error::failed(cause).because(Cause::Newer));
        }
        match typed::read::<Self>(&header) {
            Ok(header) => header.checked().map_err(damaged),
            Err(mismatch) => Err(newer_profile(&header)
                .unwrap_or_else(|| damaged(format_args!("bad header: {}", mismatch.in_words())))),
        }
    }

    pub(crate) fn checked(self) -> Result<Self> {
        self.check_segments()?;
        if let Some(note) = &self.shard {
            note.shard.checked()?;
            if self.segments.len() != 1 || !(1..=MAX_COUNT).contains(&note.count) {
                return Err(Error::input("the header does not fit a shard"));
            }
        }
        if self.start_date.is_some() && self.date_of(self.count).is_none() {
            return Err(Error::input("the calendar would run past the year 9999"));
        }
        let mut end = 0;
        for curve in &self.curves {
            curve.check()?;
            if curve.first <= end || curve.last > self.count {
                return Err(Error::input("the curves overlap, or pass the last level"));
            }
            end = curve.last;
        }
        self.design.check(self.count)?;
        Ok(self)
    }

    fn check_segments(&self) -> Result<()> {
        let is_interleaved = self.is_interleaved();
        // These describe the segments so far: where the latest starts, where they end, and their levels.
        let mut first = 0;
        let mut last = 0;
        let mut levels = 0;
        for segment in &self.segments {
            let follows = match segment.interleaved_count {
                None => !is_interleaved && segment.first == last + 1,
                Some(_) => is_interleaved && (first + 1..=levels + 1).contains(&segment.first),
            };
            if segment.last > MAX_COUNT {
                return Err(Error::input(format!("a pack holds at most {MAX_COUNT} levels")));
            } else if !follows || !(1..=segment.span()).contains(&segment.count()) {
                return Err(Error::input("the segments do not follow each other"));
            } else if segment.profile.family() != self.family {
                return Err(Error::input(format!(
                    "one pack cannot hold both {} and {} levels",
                    segment.profile.family(),
                    self.family
                )));
            }
            first = segment.first;
            last = last.max(segment.last);
            levels += segment.count();
        }
        if last != self.count || levels != self.count || levels == 0 {
            Err(Error::input("the segments do not add up to a count of 1 or more"))
        } else if is_interleaved && self.version < INTERLEAVED_VERSION {
            Err(Error::input(format!("segments cannot interleave in version {}", self.version)))
        } else {
            Ok(())
        }
    }

    /// Whether segments take turns, in which case each record names its segment. Otherwise a segment
    /// holds all levels from its first to its last.
    pub(crate) fn is_interleaved(&self) -> bool {
        self.segments.first().is_some_and(|segment| segment.interleaved_count.is_some())
    }

    /// Parses the line of one of this pack's levels, and finds its segment.
    pub(crate) fn parse_record<'a>(&self, line: &'a [u8]) -> Result<Record<'a>, Flaw> {
        let mut record = Record::parse(line)?;
        let holds = |segment: &Segment| (segment.first..=segment.last).contains(&record.number);
        record.segment = match record.stated_segment {
            None if !self.is_interleaved() => self.segment_index(record.number),
            Some(at) if self.is_interleaved() => at,
            _ => usize::MAX,
        };
        match self.segments.get(record.segment) {
            Some(segment) if holds(segment) => Ok(record),
            _ => Err(Flaw::broken("its `segment` does not fit the header")),
        }
    }

    /// The position of the segment that holds level `number`, unless the segments interleave.
    pub(crate) fn segment_index(&self, number: u64) -> usize {
        self.segments.partition_point(|segment| segment.last < number)
    }

    /// The record's segment, with the record's own revisions if it states any. A level that replaced
    /// a retired one does so if a later release made it.
    pub(crate) fn origin_of(&self, record: &Record) -> Cow<'_, Segment> {
        let mut segment = Cow::Borrowed(&self.segments[record.segment]);
        if let Some([generator, scoring]) = record.revisions {
            let own = segment.to_mut();
            if scoring != own.scoring_revision {
                own.drop_bounds_on_rating();
            }
            (own.generator_revision, own.scoring_revision) = (generator, scoring);
        }
        segment
    }

    pub(crate) fn date_of(&self, number: u64) -> Option<Day> {
        self.start_date?.plus(number - 1)
    }

    pub(crate) fn curve_of(&self, number: u64) -> Option<&Curve> {
        curve_of(&self.curves, number)
    }
}

/// The lowest format version whose loaders read these segments rightly. A pack states exactly this one.
pub(super) fn lowest_version(segments: &[Segment]) -> u32 {
    let needed = |segment: &Segment| {
        let for_layout = if segment.interleaved_count.is_some() { INTERLEAVED_VERSION } else { 1 };
        segment.profile.info().format_version().max(for_layout)
    };
    segments.iter().map(needed).max().unwrap_or(1)
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::failed(format!("the pack is damaged: {cause}")).because(Cause::Damaged)
}

/// The error for a header with a family, a parameter or a column that a later release added.
fn newer_profile(header: &Value) -> Option<Error> {
    if let Err(unknown) = families::named(header["family"].as_str()?) {
        return Some(
            Error::failed(format!("the pack takes a newer packgen: {unknown}")).because(Cause::Newer),
        );
    }
    header["segments"]
        .as_array()?
        .iter()
        .find_map(|segment| profile::as_stored::newer_part(&segment["profile"]))
}

/// What the last line starts with.
pub(super) const CLOSING_START: &[u8] = br#"{"end":true,"#;
/// The last member of the last line: the SHA-256 of all bytes before it, so that the statistics
/// cannot change unnoticed either.
pub(crate) const SEAL_START: &[u8] = br#","seal":""#;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Closing {
    pub end: bool,
    #[serde(flatten)]
    pub total: Counts,
    /// One for each of the header's segments.
    pub segments: Vec<Stats>,
    /// Of all lines before this one.
    pub sha256: String,
}

impl Closing {
    pub(super) fn fits(&self, header: &Header) -> bool {
        let counts = || self.segments.iter().map(|stats| &stats.counts);
        counts().map(|counts| counts.count).eq(header.segments.iter().map(Segment::count))
            && counts().all(Counts::add_up)
            && self.segments.iter().filter_map(|stats| stats.soft_goal).all(|goal| goal.met <= goal.of)
            && self.total == Counts::sum(counts())
    }
}

/// The identity of a pack: its decompressed bytes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct Content {
    #[serde(rename = "contentSha256")]
    pub sha256: String,
    #[serde(rename = "contentBytes")]
    pub bytes: u64,
}
