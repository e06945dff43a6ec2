//! Runs that write no pack.

use super::candidates::{BatchMaker, Outcome};
use super::part::Part;
use super::selector::{Selector, Verdict};
use crate::base::error::{Error, Result};
use crate::base::parallel::{Jobs, Progress};
use crate::pack::level::Level;
use crate::pack::level::seed::{StoredSeed, Stream};
use crate::pack::profile::Profile;
use crate::pack::stats::{Counts, Stats};
use crate::pack::{Band, Shard};

/// Makes distinct, proven levels, and hands them over one by one. Only their ids stay in memory.
///
/// They are the levels that a pack of the same profile, seed and band holds.
///
/// ```
/// use packgen::generate::LevelStream;
///
/// let profile = packgen::Profile::load("klasse_1")?;
/// let stats = LevelStream::new(&profile, "monday", 5).jobs(packgen::Jobs::new(2)?).run(|level| {
///     println!("{} scores {}", level.id(), level.score());
///     Ok(())
/// })?;
/// assert_eq!(stats.counts.count, 5);
/// # Ok::<(), packgen::Error>(())
/// ```
#[must_use]
pub struct LevelStream<'a> {
    part: Part,
    jobs: Jobs,
    progress: Progress<'a>,
}

impl std::fmt::Debug for LevelStream<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LevelStream").field("part", &self.part).finish_non_exhaustive()
    }
}

impl<'a> LevelStream<'a> {
    /// A run for `count` levels. The seed is any text, and the same seed gives the same levels.
    pub fn new(profile: &Profile, seed: &str, count: u64) -> Self {
        Self { part: Part::plain(profile, seed, count), jobs: Jobs::default(), progress: &|_| {} }
    }

    /// Keeps only the levels within this band.
    pub fn band(mut self, band: Band) -> Self {
        self.part.band = band;
        self
    }

    /// The number of threads. The default is one per core.
    pub fn jobs(mut self, jobs: Jobs) -> Self {
        self.jobs = jobs;
        self
    }

    /// Reports how many more levels are made.
    pub fn progress(mut self, progress: Progress<'a>) -> Self {
        self.progress = progress;
        self
    }

    /// Calls `visit` with each level in order, on this thread, and returns the statistics of the run.
    ///
    /// # Errors
    /// If the count is 0 or past the limit, if the profile does not yield that many levels
    /// ([`Cause::Exhausted`](crate::Cause::Exhausted)), or with the first error of `visit`.
    pub fn run(self, mut visit: impl FnMut(Level) -> Result<()>) -> Result<Stats> {
        let part = &self.part;
        Part::check_count(part.count)?;
        part.check_band()?;
        let stream = Stream::new(&part.profile, &part.seed);
        let mut candidate = 0;
        let mut number = 0;
        let mut sink = |verdict: Verdict| {
            if let Verdict::Accepted { proof, body } = verdict {
                number += 1;
                visit(Level::fresh(&part.profile, number, proof, stream.seed(candidate), body))?;
            }
            candidate += 1;
            Ok(())
        };
        let mut selector = Selector::new(part, &[], Counts::default(), self.progress);
        part.make_candidates(Shard::WHOLE, 0, self.jobs, |batch| selector.offer(batch, &mut sink))?;
        let (tally, _) = selector.finish();
        Ok(tally.stats())
    }

    fn collect(self) -> Result<Vec<Level>> {
        let mut levels = Vec::new();
        self.run(|level| {
            levels.push(level);
            Ok(())
        })?;
        Ok(levels)
    }
}

#[cfg(feature = "authoring")]
impl Part {
    /// Runs a [`LevelStream`] for this part.
    pub(crate) fn sample(&self, jobs: Jobs, visit: impl FnMut(Level) -> Result<()>) -> Result<Stats> {
        LevelStream::new(&self.profile, &self.seed, self.count).band(self.band).jobs(jobs).run(visit)
    }
}

impl Profile {
    /// Makes `count` distinct, proven levels: those that a pack of this seed holds. It uses all cores, or one
    /// without the feature `system`. A [`LevelStream`] has more options.
    ///
    /// # Errors
    /// If `count` is 0 or past the limit, or the profile does not yield that many.
    pub fn generate(&self, seed: &str, count: u64) -> Result<Vec<Level>> {
        LevelStream::new(self, seed, count).collect()
    }

    /// Like [`generate`](Self::generate), but only levels within `band` count.
    ///
    /// # Errors
    /// As for [`generate`](Self::generate). If the band is out of reach, the message has the range that was seen.
    pub fn generate_within(&self, seed: &str, count: u64, band: Band) -> Result<Vec<Level>> {
        LevelStream::new(self, seed, count).band(band).collect()
    }

    /// Makes one level from any text, or the very level that [`Level::seed`] came from.
    ///
    /// # Errors
    /// If a level's seed is damaged or belongs to other parameters or to another revision of the generator, or the
    /// profile yields no level.
    pub fn level(&self, seed: &str) -> Result<Level> {
        if let Some(stored) = StoredSeed::parse(seed) {
            return self.stored_level(stored);
        }
        if StoredSeed::resembles(seed) {
            return Err(Error::input(format!(
                "`{seed}` starts like a stored seed, but its end is cut off or changed"
            )));
        }
        Ok(LevelStream::new(self, seed, 1).jobs(Jobs::new(1)?).collect()?.remove(0))
    }

    fn stored_level(&self, seed: StoredSeed) -> Result<Level> {
        let stream = seed.stream(self)?;
        let part = Part::plain(self, "", 1);
        let mut maker = BatchMaker::new(&part, &stream);
        maker.make(seed.candidate);
        match maker.batch.outcomes.pop() {
            Some((Outcome::Level { proof, .. }, _)) => {
                Ok(Level::fresh(self, 1, &proof, stream.seed(seed.candidate), &maker.batch.bytes))
            }
            Some((Outcome::Defect(message), _)) => Err(Error::failed(message)),
            _ => Err(Error::input("no level was ever stored under this seed: its candidate is rejected")),
        }
    }
}
