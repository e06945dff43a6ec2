//! Proves a pack again, and that a new pack keeps the levels of an old one.

use super::header::{Order, Segment};
use super::reader::Pack;
use super::stats::ScoreCounts;
use crate::base::error::{Error, Result};
use crate::base::id::{IdSet, LevelId};
use crate::base::parallel::{Jobs, Progress};
use crate::base::score::Score;
use crate::families::engine::Worker;
use crate::level::record::Record;
use crate::level::seed::StoredSeed;

/// Runs the generator's own checker on every level, under the profile of its segment.
pub(crate) fn verify(pack: &Pack, jobs: Jobs, progress: Progress) -> Result<()> {
    let (mut seen, mut scores, mut previous) = (IdSet::default(), ScoreCounts::default(), Score::default());
    let visit = |worker: &mut dyn Worker,
                 segment: &Segment,
                 record: &Record,
                 proven: &mut Vec<(u64, LevelId, Score)>| {
        proven.push((record.number, record.id, record.score));
        verify_level(worker, segment, record)
    };
    pack.map_levels(jobs, progress, visit, |proven| {
        for (number, id, score) in proven {
            let at = pack.header.segment_index(number);
            let segment = &pack.header.segments[at];
            let fault = |cause: &str| Err(pack.error(format!("level {number} ({id}): {cause}")));
            if !seen.insert(id.hash) {
                return fault("it repeats an earlier level");
            } else if segment.order == Order::Ramp && number > segment.first && score < previous {
                return fault("its score falls within a ramp");
            }
            previous = score;
            scores.add(score);
            if number == segment.last
                && std::mem::take(&mut scores).spread() != pack.closing.segments[at].scores
            {
                return Err(pack.error(format!("the statistics misstate the scores of segment {}", at + 1)));
            }
        }
        Ok(())
    })
}

fn verify_level(worker: &mut dyn Worker, segment: &Segment, record: &Record) -> Result<()> {
    let proof = worker.prove(record.line, segment.has_current_scoring())?;
    let origin = StoredSeed::parse(record.seed).map(|seed| (seed.tag, seed.revision));
    if proof.id != record.id {
        Err(Error::failed(format!("its content has the id {}", proof.id)))
    } else if segment.has_current_scoring() && proof.score != record.score {
        Err(Error::failed(format!("its score is {}, but rating it gives {}", record.score, proof.score)))
    } else if !segment.band.contains(record.score) {
        Err(Error::failed(format!("its score {} is outside the band {}", record.score, segment.band)))
    } else if origin != Some((segment.profile.tag(), segment.generator_revision)) {
        Err(Error::failed("its seed does not belong to its segment's profile".to_owned()))
    } else {
        Ok(())
    }
}

/// Fails at the first level of `old` that `new` has changed, moved or dropped.
pub(crate) fn verify_against(new: &Pack, old: &Pack) -> Result<()> {
    let mut new_lines = new.scan()?;
    old.for_each_record(|shipped| {
        if new_lines.next_record()? == Some(shipped.line) {
            return Ok(());
        }
        let mut position = None;
        new.for_each_record(|record| {
            position = position.or((record.id == shipped.id).then_some(record.number));
            Ok(())
        })?;
        let fate = match position {
            Some(number) if number == shipped.number => "was changed".to_owned(),
            Some(number) => format!("was moved to number {number}"),
            None if shipped.number <= new.count() => "was dropped, and another has its number".to_owned(),
            None => "was dropped".to_owned(),
        };
        Err(new.error(format!(
            "level {} ({}) of {} {fate}",
            shipped.number,
            shipped.id,
            old.path().display()
        )))
    })
}
