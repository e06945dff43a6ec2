//! The way from a plan to the files of its pack.

use std::path::Path;

use super::arrange::Arranger;
use super::assemble::Assembly;
use super::draft::{DraftSegment, PackDraft};
use super::exclusions::Exclusions;
use super::merge::Shards;
use super::plan::{Plan, RunOptions};
use super::ramp::RampSorter;
use super::replay::Candidates;
use super::select::select;
use crate::base::error::Result;
use crate::build::store::{PackFiles, SealedPack};
use crate::generate::LevelSet;
use crate::pack::Order;
use crate::pack::level::head::Marks;
use crate::pack::stats::Tally;

impl Plan {
    /// Writes a pack that is no part of a release.
    pub(crate) fn write(&self, path: &Path, shards: &[Shards], options: &RunOptions) -> Result<SealedPack> {
        self.check()?;
        self.write_in_release(path, &LevelSet::of_base(self)?, shards, options)
    }

    /// Writes a pack whose new levels differ from `of_release`, which must hold the base's levels.
    ///
    /// `shards` hold work that is already done, one set for each part. Without them all levels are generated here.
    pub(crate) fn write_in_release(
        &self,
        path: &Path,
        of_release: &LevelSet,
        shards: &[Shards],
        options: &RunOptions,
    ) -> Result<SealedPack> {
        // A base that came through a pipe cannot be opened a second time to copy it.
        if let Some(base) = self.unchanged_base().filter(|base| base.path().is_file()) {
            return PackFiles::copy(path, base, &options.guard);
        }
        self.write_anew(path, of_release, shards, options).map_err(|error| self.conditions.explain(error))
    }

    fn write_anew(
        &self,
        path: &Path,
        of_release: &LevelSet,
        shards: &[Shards],
        options: &RunOptions,
    ) -> Result<SealedPack> {
        let parts = self.parts.iter().enumerate();
        let candidates: Vec<_> =
            parts.map(|(at, part)| Candidates { part, shards: shards.get(at), jobs: options.jobs }).collect();
        let mut exclusions = Exclusions::new(self, of_release)?;
        let draft = self.draft(&candidates, &mut exclusions, options)?;
        let first_new_segment = self.base.as_ref().map_or(0, |base| base.header.segments.len());
        let mut assembly = Assembly::start(draft, self, path, options)?;
        if !self.arranges_in_memory() {
            for (at, &candidates) in candidates.iter().enumerate() {
                let marks = Marks { tags: self.tags_of(at).to_vec(), ..Marks::default() };
                self.stream(
                    candidates,
                    first_new_segment + at,
                    &marks,
                    &mut assembly,
                    &mut exclusions,
                    options,
                )?;
            }
        }
        assembly.seal()
    }

    /// Settles everything that the header must state.
    fn draft(
        &self,
        candidates: &[Candidates],
        exclusions: &mut Exclusions,
        options: &RunOptions,
    ) -> Result<PackDraft<'_>> {
        let mut draft = self.base.as_ref().map(PackDraft::extending).unwrap_or_default();
        if let Some(base) = &self.base
            && !self.arrangement.retire.is_empty()
        {
            draft.refill(base, self, exclusions, options)?;
        }
        let first_segment = draft.segments.len();
        for segment in self.new_segments() {
            draft.segments.push(DraftSegment { segment, tally: Tally::default() });
        }
        draft.add_stages(&self.arrangement.stages);
        if self.grows_by_a_stage() {
            draft.add_stages(&[self.shipped_count() + 1].into());
        }
        if self.arranges_in_memory() {
            Arranger { plan: self, candidates, first_segment, options }.arrange(&mut draft, exclusions)?;
        } else {
            draft.design.tags.extend(self.arrangement.roles.iter().flat_map(|role| role.tags.clone()));
        }
        Ok(draft)
    }

    /// Writes a part of any size in little memory.
    fn stream(
        &self,
        candidates: Candidates,
        segment: usize,
        marks: &Marks,
        assembly: &mut Assembly,
        exclusions: &mut Exclusions,
        options: &RunOptions,
    ) -> Result<()> {
        let tally = match candidates.part.order {
            Order::Generated => select(self, candidates, exclusions, options, |_, body| {
                assembly.push(segment, marks.clone(), body)
            })?,
            Order::Ramp => {
                let mut sorter = RampSorter::beside(&assembly.files)?;
                let tally = select(self, candidates, exclusions, options, |proof, body| {
                    sorter.add((proof.score, proof.effort.unwrap_or_default()), body)
                })?;
                sorter.finish(|body| assembly.push(segment, marks.clone(), body))?;
                tally
            }
        };
        assembly.add_tally(segment, tally);
        Ok(())
    }
}
