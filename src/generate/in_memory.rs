//! Runs that write no pack: the library's, `show --level-seed` and tuning.

use super::candidates::{Maker, Outcome};
use super::part::Part;
use super::selector::{Selector, Verdict};
use crate::base::error::{Error, Result};
use crate::base::id::IdSet;
use crate::base::parallel::Jobs;
use crate::pack::level::Level;
use crate::pack::level::seed::{StoredSeed, Stream};
use crate::pack::profile::Profile;
use crate::pack::stats::Stats;
use crate::pack::{Band, Shard};

impl Part {
    /// Calls `visit` with each level, in the order of generation.
    pub(crate) fn sample(&self, jobs: Jobs, mut visit: impl FnMut(Level) -> Result<()>) -> Result<Stats> {
        Self::check_count(self.count)?;
        self.check_band()?;
        let (stream, nothing) = (Stream::new(&self.profile, &self.seed), IdSet::default());
        let (mut candidates, mut number) = (0, 0);
        let mut sink = |verdict: Verdict| {
            candidates += 1;
            let Verdict::Accepted { proof, body } = verdict else { return Ok(()) };
            number += 1;
            visit(Level::fresh(&self.profile, number, proof, stream.seed(candidates - 1), body))
        };
        let mut selector = Selector::new(self, &nothing, &|_| {}, &mut sink);
        self.draw(Shard::WHOLE, 0, jobs, |batch| selector.offer(batch))?;
        Ok(selector.finish().tally.stats())
    }

    fn levels(&self, jobs: Jobs) -> Result<Vec<Level>> {
        let mut levels = Vec::new();
        self.sample(jobs, |level| {
            levels.push(level);
            Ok(())
        })?;
        Ok(levels)
    }
}

impl Profile {
    /// Makes `count` distinct, proven levels on all cores, or on one without the feature `system`: those that a pack of this seed holds.
    ///
    /// # Errors
    /// If `count` is 0 or past the limit, or the profile does not yield that many.
    pub fn generate(&self, seed: &str, count: u64) -> Result<Vec<Level>> {
        self.generate_within(seed, count, Band::default())
    }

    /// Like [`generate`](Self::generate), but only levels within `band` count.
    ///
    /// # Errors
    /// As for [`generate`](Self::generate). If the band is out of reach, the message has the range that was seen.
    pub fn generate_within(&self, seed: &str, count: u64, band: Band) -> Result<Vec<Level>> {
        Part { band, ..Part::plain(self, seed, count) }.levels(Jobs::default())
    }

    /// Makes one level from any text, or the very level that [`Level::seed`] came from.
    ///
    /// # Errors
    /// If a level's seed is damaged or belongs to other parameters or to another revision of the generator, or the
    /// profile yields no level.
    pub fn level(&self, seed: &str) -> Result<Level> {
        let part = Part::plain(self, seed, 1);
        let Some(stored) = StoredSeed::parse(seed) else {
            if StoredSeed::resembles(seed) {
                return Err(Error::input(format!(
                    "`{seed}` starts like a stored seed, but its end is cut off or changed"
                )));
            }
            return Ok(part.levels(Jobs::new(1)?)?.remove(0));
        };
        let stream: Stream = stored.stream(self)?;
        let mut maker = Maker::new(&part, &stream);
        maker.make(stored.candidate);
        match maker.batch.outcomes.pop() {
            Some(Outcome::Level { proof, .. }) => {
                Ok(Level::fresh(self, 1, &proof, stream.seed(stored.candidate), &maker.batch.bytes))
            }
            Some(Outcome::Defect(message)) => Err(Error::failed(message)),
            _ => Err(Error::input("no level was ever stored under this seed: its candidate is rejected")),
        }
    }
}
