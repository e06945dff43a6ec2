//! Runs that write no pack: the library's, `show --level-seed` and tuning.

use super::candidates::{Maker, Outcome};
use super::part::Part;
use super::selector::{Selector, Verdict};
use crate::base::error::{Error, Result};
use crate::base::id::IdSet;
use crate::base::parallel::Jobs;
use crate::level::Level;
use crate::level::record::{Record, write_start};
use crate::level::seed::{StoredSeed, Stream};
use crate::pack::Shard;
use crate::pack::stats::Stats;
use crate::profile::Profile;

impl Part {
    /// Calls `visit` with the record of each level, in the order of generation.
    pub(crate) fn sample(&self, jobs: Jobs, mut visit: impl FnMut(&Record) -> Result<()>) -> Result<Stats> {
        Self::check_count(self.count).map_err(Error::input)?;
        let (mut number, mut line, nothing) = (0, Vec::new(), IdSet::default());
        let mut sink = |verdict: Verdict| {
            let Verdict::Accepted { body, .. } = verdict else { return Ok(()) };
            number += 1;
            visit(&numbered(number, body, &mut line)?)
        };
        let mut selector = Selector::new(self, &nothing, &|_| {}, &mut sink);
        selector.generate(Shard { index: 1, of: 1 }, jobs)?;
        Ok(selector.finish().0)
    }

    fn levels(&self, jobs: Jobs) -> Result<Vec<Level>> {
        let mut levels = Vec::new();
        self.sample(jobs, |record| {
            levels.push(Level::new(&self.profile, record));
            Ok(())
        })?;
        Ok(levels)
    }
}

fn numbered<'a>(number: u64, body: &[u8], line: &'a mut Vec<u8>) -> Result<Record<'a>> {
    line.clear();
    write_start(number, line);
    line.extend_from_slice(body);
    Record::parse(line).map_err(Error::failed)
}

impl Profile {
    /// Makes `count` distinct, proven levels on all cores: those that a pack of this seed holds.
    ///
    /// # Errors
    /// If `count` is 0 or past the limit, or the profile does not yield that many.
    pub fn generate(&self, seed: &str, count: u64) -> Result<Vec<Level>> {
        Part::plain(self, seed, count).levels(Jobs::default())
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
            Some(Outcome::Level { .. }) => {
                Ok(Level::new(self, &numbered(1, &maker.batch.bytes, &mut Vec::new())?))
            }
            Some(Outcome::Defect(message)) => Err(Error::failed(message)),
            _ => Err(Error::input("no level was ever stored under this seed: its candidate is rejected")),
        }
    }
}
