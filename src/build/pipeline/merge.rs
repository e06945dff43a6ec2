//! The shards of a run, and whether they belong together.

use std::path::Path;

use super::plan::Plan;
use crate::base::error::{Error, Result};
use crate::generate::Part;
use crate::pack::{Pack, PackRef, Segment, Shard, ShardNote};

/// All shards of one run, each once, in order.
pub(crate) struct Shards {
    packs: Vec<Pack>,
    /// The note of any one of them. The notes differ only in the shard's index.
    note: ShardNote,
}

impl Shards {
    pub(crate) fn open(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let mut shards = Vec::new();
        for path in paths {
            let pack = Pack::open(path)?;
            let note =
                pack.header.shard.clone().ok_or_else(|| pack.error("this is a whole pack, not a shard"))?;
            shards.push((note, pack));
        }
        let (note, first) =
            shards.first().cloned().ok_or_else(|| Error::failed("there are no shards to merge"))?;
        for (other_note, other) in &shards {
            if let Some(what) = difference(&note, only_segment(&first), other_note, only_segment(other)) {
                return Err(
                    other.error(format!("it belongs to another run than {}: {what}", first.path().display()))
                );
            }
        }
        shards.sort_by_key(|(note, _)| note.shard.index);
        for [(one_note, one), (other_note, other)] in shards.array_windows() {
            if one_note.shard == other_note.shard {
                return Err(other.error(format!(
                    "shard {} is given twice, also as {}",
                    one_note.shard,
                    one.path().display()
                )));
            }
        }
        let of = note.shard.of;
        let is_missing = |shard: &Shard| shards.iter().all(|(note, _)| note.shard != *shard);
        let missing: Vec<_> = (1..=of)
            .map(|index| Shard { index, of })
            .filter(is_missing)
            .map(|shard| shard.to_string())
            .collect();
        if !missing.is_empty() {
            return Err(Error::failed(format!("shards are missing: {}", missing.join(", "))));
        }
        Ok(Self { packs: shards.into_iter().map(|(_, pack)| pack).collect(), note })
    }

    /// The plan of the run that these shards share. `at_hand` may hold the packs that it extends or excludes.
    pub(crate) fn plan(&self, at_hand: &[Pack]) -> Result<Plan> {
        for pack in at_hand {
            if !self.note.extend.iter().chain(&self.note.exclude).any(|wanted| refers_to(wanted, pack)) {
                return Err(pack.error("the shards neither extend nor exclude this pack"));
            }
        }
        let find = |wanted| self.find(wanted, at_hand);
        let Segment { profile, seed, band, .. } = only_segment(&self.packs[0]).clone();
        let plan = Plan {
            base: self.note.extend.as_ref().map(find).transpose()?,
            parts: vec![Part { profile, seed, count: self.note.count, band, order: self.note.order }],
            excluded: self.note.exclude.iter().map(find).collect::<Result<_>>()?,
            ..Plan::default()
        };
        self.check_against(&plan, &plan.parts[0])?;
        Ok(plan)
    }

    /// Looks for a pack among those at hand, then at the path that the shards name, and then beside the shards.
    fn find(&self, wanted: &PackRef, at_hand: &[Pack]) -> Result<Pack> {
        if let Some(pack) = at_hand.iter().find(|pack| refers_to(wanted, pack)) {
            return Ok(pack.clone());
        }
        let beside_shards = self.packs[0].path().with_file_name(wanted.path.file_name().unwrap_or_default());
        for path in [&wanted.path, &beside_shards] {
            if path.is_file()
                && let Ok(pack) = Pack::open(path)
                && refers_to(wanted, &pack)
            {
                return Ok(pack);
            }
        }
        let path = wanted.path.display();
        Err(Error::failed(format!(
            "the shards extend or exclude {path}, which is missing or differs here; name it with --with"
        )))
    }

    /// Refuses shards that this packgen would not have made for `part` of `plan`.
    pub(crate) fn check_against(&self, plan: &Plan, part: &Part) -> Result<()> {
        let expected = plan.shard_note(part, self.note.shard);
        match difference(&expected, &part.segment(0), &self.note, only_segment(&self.packs[0])) {
            Some(what) => {
                Err(self.packs[0].error(format!("this shard does not belong to the run at hand: {what}")))
            }
            None => Ok(()),
        }
    }

    /// How many new levels the whole run has.
    pub(super) fn new_count(&self) -> u64 {
        self.note.count
    }

    pub(super) fn packs(&self) -> &[Pack] {
        &self.packs
    }
}

fn refers_to(reference: &PackRef, pack: &Pack) -> bool {
    reference.content_sha256 == pack.content_sha256()
}

fn only_segment(shard: &Pack) -> &Segment {
    &shard.header.segments[0]
}

/// The first thing in which the runs of two shards differ.
fn difference(
    note: &ShardNote,
    segment: &Segment,
    other_note: &ShardNote,
    other_segment: &Segment,
) -> Option<String> {
    let aspects = [
        ("the profile", segment.profile == other_segment.profile),
        ("the seed", segment.seed == other_segment.seed),
        ("the generator's or the score's revision", segment.revisions() == other_segment.revisions()),
        ("the count", note.count == other_note.count),
        ("the number of shards", note.shard.of == other_note.shard.of),
        ("the band", segment.band == other_segment.band),
        ("the order", note.order == other_note.order),
        ("the extended pack", note.extend == other_note.extend),
        ("the list of excluded packs", note.exclude == other_note.exclude),
    ];
    aspects.iter().find(|(_, is_same)| !is_same).map(|(aspect, _)| format!("{aspect} differs"))
}
