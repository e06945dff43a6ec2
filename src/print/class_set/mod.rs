//! Chooses levels of equal difficulty, so that no child of a class has the harder sheet.

mod tally;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::RangeInclusive;

use serde::Serialize;

use self::tally::{Assessment, Choice, Tally, assess};
use super::content::Content;
use super::selection::{MAX_LEVELS, Selection};
use crate::base::error::{Cause, Error, Result};
use crate::base::parallel::{Jobs, Progress};
use crate::base::score::Score;
use crate::build::draw_seed;
use crate::generate::Part;
use crate::pack::level::Level;
use crate::pack::profile::Profile;
use crate::pack::{Band, Pack, read_levels};
use crate::puzzle::drawing::Support;

/// By default, a profile makes this many levels for each one that is needed, and at least that many in all.
const CANDIDATES_PER_SHEET: u64 = 200;
const FEWEST_CANDIDATES: u64 = 2000;
/// One set uses only the levels near the median, and several days use all. So they need fewer for each level.
const CANDIDATES_PER_SHEET_OF_A_DAY: u64 = 100;

/// Chooses from 1 to 1,000 different levels of equal difficulty.
///
/// They have one profile and one grade, and agree in the metrics that a child notices, such as the number of
/// blanks. Of all sets that do, the one is taken whose difficulties lie closest to each other and to the median
/// of all levels. So every seed gives about the same difficulty.
///
/// ```
/// use packgen::print::{ClassSet, Worksheets};
///
/// let profile = packgen::Profile::load("klasse_1")?;
/// let chosen = ClassSet::from_profile(&profile, 3).among(300).run()?;
/// println!("The seed {:?} makes these sheets again.", chosen.seed());
/// let printout = Worksheets::new(chosen.into()).run()?;
/// assert_eq!(printout.sections[0].pages, 1..=3);
/// # Ok::<(), packgen::Error>(())
/// ```
#[must_use]
pub struct ClassSet<'a> {
    source: Source<'a>,
    count: usize,
    days: usize,
    seed: Option<String>,
    among: Option<u64>,
    band: Band,
    supports: Vec<Support>,
    jobs: Jobs,
    progress: Progress<'a>,
}

#[derive(Debug, Clone, Copy)]
enum Source<'a> {
    Profile(&'a Profile),
    Pack(&'a Pack),
    Selection(&'a Pack, &'a Selection),
}

/// The levels that a [`ClassSet`] chose, and what they have in common.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct EqualLevels {
    content: Content,
    /// The number of levels that they were chosen from.
    pub among: u64,
    /// The lowest and the highest difficulty among them.
    pub difficulty: RangeInclusive<Score>,
    /// Whether the difficulty is an effort in seconds. Otherwise it is the score.
    pub is_effort: bool,
    /// The metrics in which all agree.
    pub shared: Vec<SharedMetric>,
    /// The set of each [day](ClassSet::days), from the easiest on. There is one unless more were asked for. The
    /// members above are about the levels of all days together.
    pub days: Vec<Day>,
}

/// What the levels of one day of some [`EqualLevels`] have in common.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Day {
    /// The lowest and the highest difficulty among them.
    pub difficulty: RangeInclusive<Score>,
    /// The metrics in which all agree.
    pub shared: Vec<SharedMetric>,
}

impl From<&Choice> for Day {
    fn from(choice: &Choice) -> Self {
        let shared = choice.shared.iter().map(|&(metric, value)| SharedMetric {
            key: metric.key,
            value,
            decimals: metric.decimals,
        });
        Self { difficulty: choice.difficulty.clone(), shared: shared.collect() }
    }
}

/// A metric that has one value in all of some [`EqualLevels`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SharedMetric {
    /// The name of its column in a CSV export.
    pub key: &'static str,
    /// The value, rounded to `decimals`.
    pub value: f64,
    /// The number of decimal places in which the levels agree.
    pub decimals: usize,
}

impl EqualLevels {
    /// The levels, day by day, and within a day in the order of their numbers.
    pub fn levels(&self) -> &[Level] {
        &self.content.levels
    }

    /// The seed that makes them again, if they were made from a profile.
    pub fn seed(&self) -> Option<&str> {
        self.content.seed.as_deref()
    }
}

impl From<EqualLevels> for Content {
    fn from(chosen: EqualLevels) -> Self {
        chosen.content
    }
}

impl<'a> ClassSet<'a> {
    /// The most levels that [`among`](Self::among) can make.
    pub const MAX_CANDIDATES: u64 = 200_000;

    /// The most [`days`](Self::days).
    pub const MAX_DAYS: usize = 31;

    /// Chooses `count` of many new levels. Each run gives other levels, unless it has a [`seed`](Self::seed).
    pub fn from_profile(profile: &'a Profile, count: usize) -> Self {
        Self::new(Source::Profile(profile), count)
    }

    /// Chooses `count` of a pack's levels.
    pub fn from_pack(pack: &'a Pack, count: usize) -> Self {
        Self::new(Source::Pack(pack), count)
    }

    /// Chooses `count` of the selected levels of a pack.
    pub fn from_selection(pack: &'a Pack, selection: &'a Selection, count: usize) -> Self {
        Self::new(Source::Selection(pack, selection), count)
    }

    fn new(source: Source<'a>, count: usize) -> Self {
        Self {
            source,
            count,
            days: 1,
            seed: None,
            among: None,
            band: Band::default(),
            supports: vec![Support::Normal],
            jobs: Jobs::default(),
            progress: &|_| {},
        }
    }

    /// The seed of the new levels, in place of a random one. It is for a profile only.
    pub fn seed(self, seed: impl Into<String>) -> Self {
        Self { seed: Some(seed.into()), ..self }
    }

    /// Chooses a set for each of so many days, each harder than the one before. Worksheets name the day.
    pub fn days(self, days: usize) -> Self {
        Self { days, ..self }
    }

    /// How many new levels to choose from. It is for a profile only. The default is 200 for each level
    /// that is needed, or 100 if there are several days, and at least 2,000.
    pub fn among(self, candidates: u64) -> Self {
        Self { among: Some(candidates), ..self }
    }

    /// Chooses only levels within this band of difficulty.
    pub fn band(self, band: Band) -> Self {
        Self { band, ..self }
    }

    /// Chooses only levels that can be printed with each of these kinds of support.
    pub fn supports(self, supports: impl IntoIterator<Item = Support>) -> Self {
        Self { supports: supports.into_iter().collect(), ..self }
    }

    /// The threads to use. The result is the same for any number.
    pub fn jobs(self, jobs: Jobs) -> Self {
        Self { jobs, ..self }
    }

    /// Is told of the levels as they are looked at, of which there are [`candidates`](Self::candidates).
    pub fn progress(self, progress: Progress<'a>) -> Self {
        Self { progress, ..self }
    }

    /// The number of levels that [`run`](Self::run) looks at, at most.
    pub fn candidates(&self) -> u64 {
        match self.source {
            Source::Profile(_) => {
                let per_sheet =
                    if self.days > 1 { CANDIDATES_PER_SHEET_OF_A_DAY } else { CANDIDATES_PER_SHEET };
                let default = per_sheet.saturating_mul(self.sheets() as u64).max(FEWEST_CANDIDATES);
                self.among.unwrap_or(default)
            }
            Source::Pack(pack) => pack.count(),
            Source::Selection(_, selection) => selection.numbers().len() as u64,
        }
    }

    fn sheets(&self) -> usize {
        self.count.saturating_mul(self.days)
    }

    /// Chooses the levels.
    ///
    /// # Errors
    /// With [`Cause::Exhausted`] if too few levels are equal. The message then says how many each demand left.
    /// With [`Cause::Invalid`] if an option is out of range or is not for this source, or if the family cannot
    /// be played on paper.
    pub fn run(self) -> Result<EqualLevels> {
        if !(1..=Self::MAX_DAYS).contains(&self.days) {
            return Err(Error::input(format!("a class set is for 1 to {} days", Self::MAX_DAYS)));
        }
        if !(1..=MAX_LEVELS).contains(&self.sheets()) {
            return Err(Error::input(format!(
                "a class set has from 1 to {MAX_LEVELS} levels, on all days together"
            )));
        }
        let mut chosen = match self.source {
            Source::Profile(profile) => self.choose_from_profile(profile)?,
            _ if self.seed.is_some() || self.among.is_some() => {
                return Err(Error::input(
                    "`seed` and `among` are for new levels of a profile, and not for a pack",
                ));
            }
            Source::Pack(pack) => self.choose_from_pack(pack)?,
            Source::Selection(pack, selection) => self.choose_from_selection(pack, selection)?,
        };
        chosen.content.renumber = true;
        Ok(chosen)
    }

    /// The candidates are the first levels that a pack of this profile and seed would hold.
    fn choose_from_profile(&self, profile: &Profile) -> Result<EqualLevels> {
        if !(1..=Self::MAX_CANDIDATES).contains(&self.candidates()) {
            return Err(Error::input(format!(
                "a class set is chosen among 1 to {} levels",
                Self::MAX_CANDIDATES
            )));
        }
        let seed = self.seed.clone().map_or_else(draw_seed, Ok)?;
        let mut tally = Tally::default();
        let mut levels = Vec::new();
        let part = Part { band: self.band, ..Part::plain(profile, &seed, self.candidates()) };
        let made = part.sample(self.jobs, |level| {
            tally.add(self.assess(&level)?);
            levels.push(level);
            (self.progress)(1);
            Ok(())
        });
        // A small profile runs out of different levels. That is no failure if it made enough to choose from.
        if let Err(error) = made
            && (error.cause() != Cause::Exhausted || levels.len() < self.sheets())
        {
            return Err(error);
        }
        self.choose(tally, profile, |numbers| {
            let files = profile.files().to_vec();
            Ok(Content { seed: Some(seed), files, ..with_numbers(levels, numbers) })
        })
    }

    fn choose_from_pack(&self, pack: &Pack) -> Result<EqualLevels> {
        // A family that is not for paper fails here, with a message that blames no single level.
        if let Some(first) = pack.levels().next() {
            self.assess(&first?)?;
        }
        let mut tally = Tally::default();
        // The threads get only these two, since the progress callback cannot be shared with them.
        let band = self.band;
        let supports = &self.supports;
        pack.map_levels(
            self.jobs,
            self.progress,
            |level, _, batch: &mut Vec<Assessment>| {
                batch.push(assess(level, band, supports)?);
                Ok(())
            },
            |batch| {
                for assessment in batch {
                    tally.add(assessment);
                }
                Ok(())
            },
        )?;
        self.choose(tally, &pack.header.segments[0].profile, |numbers| {
            Ok(Content::from_levels(read_levels(pack, numbers)?).taken_from(pack))
        })
    }

    fn choose_from_selection(&self, pack: &Pack, selection: &Selection) -> Result<EqualLevels> {
        let mut levels = selection.read(pack)?;
        levels.sort_by_key(Level::number);
        levels.dedup_by_key(|level| level.number());
        let mut tally = Tally::default();
        for level in &levels {
            tally.add(self.assess(level)?);
            (self.progress)(1);
        }
        self.choose(tally, &pack.header.segments[0].profile, |numbers| {
            Ok(with_numbers(levels, numbers).taken_from(pack))
        })
    }

    fn assess(&self, level: &Level) -> Result<Assessment> {
        assess(level, self.band, &self.supports)
    }

    /// `profile` is any profile of the levels' family. `fetch` gets the chosen numbers in ascending order.
    fn choose(
        &self,
        tally: Tally,
        profile: &Profile,
        fetch: impl FnOnce(&[u64]) -> Result<Content>,
    ) -> Result<EqualLevels> {
        let among = tally.levels;
        let choices = tally.choose(self.count, self.days, profile)?;
        let mut numbers = Vec::from_iter(choices.iter().flat_map(|choice| choice.numbers.iter().copied()));
        numbers.sort();
        let mut content = fetch(&numbers)?;
        content
            .levels
            .sort_by_cached_key(|level| choices.iter().position(|day| day.numbers.contains(&level.number())));
        content.per_day = (self.days > 1).then_some(self.count);

        let days = Vec::from_iter(choices.iter().map(Day::from));
        let mut shared = days[0].shared.clone();
        shared.retain(|metric| days.iter().all(|day| day.shared.contains(metric)));
        Ok(EqualLevels {
            content,
            among,
            difficulty: *days[0].difficulty.start()..=*days[self.days - 1].difficulty.end(),
            is_effort: profile.kind().has_effort,
            shared,
            days,
        })
    }
}

impl fmt::Debug for ClassSet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClassSet")
            .field("source", &self.source)
            .field("count", &self.count)
            .finish_non_exhaustive()
    }
}

/// Those of the levels that have one of the ascending `numbers`.
fn with_numbers(levels: Vec<Level>, numbers: &[u64]) -> Content {
    Content::from_levels(levels.into_iter().filter(|level| numbers.binary_search(&level.number()).is_ok()))
}
