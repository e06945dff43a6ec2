//! The shards of a run, and whether they belong together.

use std::path::PathBuf;

use super::plan::{Plan, Shape};
use crate::base::error::{Error, Result};
use crate::generate::Part;
use crate::pack::{Pack, PackRef, Segment, Shard, ShardNote};

/// All shards of one run, each once, in order.
pub(crate) struct Shards {
    packs: Vec<Pack>,
    /// The first shard's.
    note: ShardNote,
}

impl Shards {
    pub(crate) fn open(paths: &[PathBuf]) -> Result<Self> {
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
            if let Some(what) = difference((&note, segment(&first)), (other_note, segment(other))) {
                return Err(
                    other.error(format!("it belongs to another run than {}: {what}", first.path().display()))
                );
            }
        }
        shards.sort_by_key(|(note, _)| note.shard.index);
        if let Some([(note, one), (_, other)]) = shards.array_windows().find(|[a, b]| a.0.shard == b.0.shard)
        {
            return Err(other.error(format!(
                "shard {} is given twice, also as {}",
                note.shard,
                one.path().display()
            )));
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

    /// The run that these shards share. The packs that it extends or excludes are taken from
    /// `at_hand`, or else from where the shards found them.
    pub(crate) fn plan(&self, at_hand: &[PathBuf]) -> Result<Plan> {
        let at_hand = at_hand.iter().map(Pack::open).collect::<Result<Vec<_>>>()?;
        let wanted = || self.note.extend.iter().chain(&self.note.exclude);
        if let Some(stray) = at_hand.iter().find(|pack| wanted().all(|wanted| *wanted != pack.reference())) {
            return Err(stray.error("the shards neither extend nor exclude this pack"));
        }
        let find = |wanted: &PackRef| {
            let matches = |pack: &Pack| pack.reference() == *wanted;
            let at_old_path =
                || Some(&wanted.path).filter(|path| path.is_file()).and_then(|path| Pack::open(path).ok());
            at_hand.iter().find(|pack| matches(pack)).cloned().or_else(|| at_old_path().filter(matches)).ok_or_else(|| {
                let path = wanted.path.display();
                Error::failed(format!("the shards extend or exclude {path}, which is missing or differs here; name it with --with"))
            })
        };
        let Segment { profile, seed, band, .. } = segment(&self.packs[0]).clone();
        let plan = Plan {
            base: self.note.extend.as_ref().map(find).transpose()?,
            parts: vec![Part { profile, seed, count: self.note.count, band, order: self.note.order }],
            excluded: self.note.exclude.iter().map(find).collect::<Result<_>>()?,
            shape: Shape::default(),
        };
        self.check_against(&plan, &plan.parts[0])?;
        Ok(plan)
    }

    /// Refuses shards that this release would not have made for `part` of `plan`.
    pub(crate) fn check_against(&self, plan: &Plan, part: &Part) -> Result<()> {
        let expected = (&plan.shard_note(part, self.note.shard), &part.segment(0));
        match difference(expected, (&self.note, segment(&self.packs[0]))) {
            Some(what) => {
                Err(self.packs[0].error(format!("this shard does not belong to the run at hand: {what}")))
            }
            None => Ok(()),
        }
    }

    pub(super) fn packs(&self) -> &[Pack] {
        &self.packs
    }
}

fn segment(shard: &Pack) -> &Segment {
    &shard.header.segments[0]
}

/// The first thing that tells two shards' runs apart.
fn difference(
    (note, segment): (&ShardNote, &Segment),
    (other_note, other): (&ShardNote, &Segment),
) -> Option<String> {
    let revisions = |segment: &Segment| (segment.generator_revision, segment.scoring_revision);
    let aspects = [
        ("the profile", segment.profile == other.profile),
        ("the seed", segment.seed == other.seed),
        ("the generator's or the score's revision", revisions(segment) == revisions(other)),
        ("the count", note.count == other_note.count),
        ("the number of shards", note.shard.of == other_note.shard.of),
        ("the band", segment.band == other.band),
        ("the order", note.order == other_note.order),
        ("the extended pack", note.extend == other_note.extend),
        ("the list of excluded packs", note.exclude == other_note.exclude),
    ];
    aspects.iter().find(|(_, same)| !same).map(|(aspect, _)| format!("{aspect} differs"))
}
