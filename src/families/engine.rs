//! A family with one profile and its types erased, so that the pipeline and the pack exist once for all.
//!
//! A method in a table of methods is never dropped as unused, so those that only the command calls
//! are left out of the core. That keeps them out of every game.

use std::any::Any;

use serde_json::{Map, Value};

use crate::base::id::LevelId;
use crate::base::language::Language;
use crate::base::rng::{Rng, hash64};
use crate::base::score::Score;
use crate::puzzle::drawing::{DrawOptions, Drawing};
use crate::puzzle::metrics::{Concern, Likeness, Measures, PairTable, SoftGoal, Tally};
use crate::puzzle::{
    DescribeOptions, ExportContext, Flaw, Import, Make, Measure, Play, Rejection, Show, Store, Task,
};

/// A family that has filled in every concern.
pub(super) trait Whole: Make + Store + Show + Measure + Play + Import {}

impl<F: Make + Store + Show + Measure + Play + Import> Whole for F {}

/// The hooks that need no level. The family's traits have each one's contract.
pub(crate) trait Engine: Any + Send + Sync {
    fn worker(&self) -> Box<dyn Worker + '_>;
    fn format_version(&self) -> u32;
    fn refuses_isomorphs(&self) -> bool;
    fn patience(&self) -> u64;
    fn advice(&self, main: Rejection) -> Option<String>;
    #[cfg(feature = "cli")]
    fn soft_goal(&self) -> Option<SoftGoal>;
    #[cfg(feature = "cli")]
    fn tallies(&self) -> Vec<Tally>;
    #[cfg(feature = "cli")]
    fn pair_tables(&self) -> Vec<PairTable>;
    #[cfg(feature = "cli")]
    fn concerns(&self) -> Vec<Concern>;
    #[cfg(feature = "cli")]
    fn heading(&self, display_name: &str, language: Language) -> Option<String>;
    #[cfg(feature = "cli")]
    fn grade(&self, score: Score, language: Language) -> Option<&'static str>;
}

impl<F: Whole> Engine for F {
    fn worker(&self) -> Box<dyn Worker + '_> {
        let (level, scratch) = Default::default();
        Box::new(FamilyWorker { family: self, level, scratch, bytes: Vec::new() })
    }

    fn format_version(&self) -> u32 {
        Store::format_version(self)
    }

    fn refuses_isomorphs(&self) -> bool {
        Make::refuses_isomorphs(self)
    }

    fn patience(&self) -> u64 {
        Make::patience(self)
    }

    fn advice(&self, main: Rejection) -> Option<String> {
        Make::advice(self, main)
    }

    #[cfg(feature = "cli")]
    fn soft_goal(&self) -> Option<SoftGoal> {
        Make::soft_goal(self)
    }

    #[cfg(feature = "cli")]
    fn tallies(&self) -> Vec<Tally> {
        Measure::tallies(self)
    }

    #[cfg(feature = "cli")]
    fn pair_tables(&self) -> Vec<PairTable> {
        Measure::pair_tables(self)
    }

    #[cfg(feature = "cli")]
    fn concerns(&self) -> Vec<Concern> {
        Measure::concerns(self)
    }

    #[cfg(feature = "cli")]
    fn heading(&self, display_name: &str, language: Language) -> Option<String> {
        Show::heading(self, display_name, language)
    }

    #[cfg(feature = "cli")]
    fn grade(&self, score: Score, language: Language) -> Option<&'static str> {
        Show::grade(self, score, language)
    }
}

/// What `show` says of a level. `line` is its compact record.
pub(crate) trait Narrator {
    fn describe(&self, line: &[u8], options: DescribeOptions) -> Result<String, Flaw>;
    fn steps(&self, line: &[u8]) -> Result<Option<Value>, Flaw>;
}

impl<F: Whole> Narrator for F {
    fn describe(&self, line: &[u8], options: DescribeOptions) -> Result<String, Flaw> {
        Ok(Show::describe(self, &read(self, line)?, options))
    }

    fn steps(&self, line: &[u8]) -> Result<Option<Value>, Flaw> {
        Ok(Show::steps(self, &read(self, line)?))
    }
}

fn read<F: Whole>(family: &F, line: &[u8]) -> Result<F::Level, Flaw> {
    let mut level = F::Level::default();
    family.read_record(line, &mut level).map(|()| level)
}

/// What the checker found out about a sound level.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Proof {
    pub id: LevelId,
    pub score: Score,
    pub effort: Option<Score>,
    /// What it shares with its isomorphs, if the profile refuses those.
    pub class: Option<u64>,
    /// Parts that meet the soft goal, and all parts.
    pub goal: (u32, u32),
}

/// One thread's working memory for one profile. `line` is a level's compact record.
pub(crate) trait Worker {
    /// Generates and checks a candidate, and returns the family's members of its record too.
    fn make(&mut self, rng: &mut Rng) -> Result<(Proof, &[u8]), Flaw>;
    /// Checks a stored level. With `same_scoring`, all that it says of its rating must hold too.
    fn prove(&mut self, line: &[u8], same_scoring: bool) -> Result<Proof, Flaw>;
    /// For a record from before its family had an effort.
    fn effort(&mut self, line: &[u8]) -> Result<Option<Score>, Flaw>;
    #[cfg(feature = "cli")]
    fn class(&mut self, line: &[u8]) -> Result<Option<u64>, Flaw>;
    #[cfg(feature = "cli")]
    fn measure(&mut self, line: &[u8]) -> Result<Measures, Flaw>;
    #[cfg(feature = "cli")]
    fn likeness(&mut self, line: &[u8]) -> Result<Likeness, Flaw>;
    /// Appends the family's members of the full level as a JSON object.
    fn export(&mut self, line: &[u8], context: &ExportContext, out: &mut Vec<u8>) -> Result<(), Flaw>;
    #[cfg(feature = "cli")]
    fn export_line(&mut self, line: &[u8], format: &str, score: Score) -> Result<String, Flaw>;
    fn draw(&mut self, line: &[u8], options: DrawOptions) -> Result<Drawing, Flaw>;
    #[cfg(feature = "cli")]
    fn task(&mut self, line: &[u8], options: DrawOptions) -> Result<Option<Task>, Flaw>;
}

struct FamilyWorker<'a, F: Whole> {
    family: &'a F,
    level: F::Level,
    scratch: F::Scratch,
    bytes: Vec<u8>,
}

impl<F: Whole> FamilyWorker<'_, F> {
    fn load(&mut self, line: &[u8]) -> Result<(), Flaw> {
        self.family.read_record(line, &mut self.level)
    }

    fn rate(&mut self, line: &[u8]) -> Result<F::Rating, Flaw> {
        self.load(line)?;
        self.family.check(&self.level, &mut self.scratch)
    }

    fn conclude(&mut self, rating: &F::Rating) -> Proof {
        conclude(self.family, &self.level, rating, &mut self.scratch, &mut self.bytes)
    }
}

/// Names a checked level, and leaves the family's members of its record in `bytes`.
pub(super) fn conclude<F: Whole>(
    family: &F,
    level: &F::Level,
    rating: &F::Rating,
    scratch: &mut F::Scratch,
    bytes: &mut Vec<u8>,
) -> Proof {
    bytes.clear();
    family.write_canonical(level, scratch, bytes);
    let id = LevelId::new(F::LISTING.id_letter, hash64(bytes));
    bytes.clear();
    family.write_record(level, rating, bytes);
    Proof {
        id,
        score: F::score(rating),
        effort: family.effort(level, rating, scratch),
        class: if Make::refuses_isomorphs(family) { family.class(level, scratch) } else { None },
        goal: family.soft_goal_reached(rating),
    }
}

impl<F: Whole> Worker for FamilyWorker<'_, F> {
    fn make(&mut self, rng: &mut Rng) -> Result<(Proof, &[u8]), Flaw> {
        self.family.generate(rng, &mut self.scratch, &mut self.level)?;
        let rating = self.family.check(&self.level, &mut self.scratch)?;
        self.family.admit(&rating)?;
        Ok((self.conclude(&rating), &self.bytes))
    }

    fn prove(&mut self, line: &[u8], same_scoring: bool) -> Result<Proof, Flaw> {
        let rating = self.rate(line)?;
        let proof = self.conclude(&rating);
        if same_scoring {
            self.family.admit(&rating)?;
            compare_members(line, &self.bytes)?;
        }
        Ok(proof)
    }

    fn effort(&mut self, line: &[u8]) -> Result<Option<Score>, Flaw> {
        let rating = self.rate(line)?;
        Ok(self.family.effort(&self.level, &rating, &mut self.scratch))
    }

    #[cfg(feature = "cli")]
    fn class(&mut self, line: &[u8]) -> Result<Option<u64>, Flaw> {
        self.load(line)?;
        Ok(self.family.class(&self.level, &mut self.scratch))
    }

    #[cfg(feature = "cli")]
    fn measure(&mut self, line: &[u8]) -> Result<Measures, Flaw> {
        let rating = self.rate(line)?;
        Ok(self.family.measure(&self.level, &rating, &mut self.scratch))
    }

    #[cfg(feature = "cli")]
    fn likeness(&mut self, line: &[u8]) -> Result<Likeness, Flaw> {
        self.load(line)?;
        Ok(self.family.likeness(&self.level, &mut self.scratch))
    }

    fn export(&mut self, line: &[u8], context: &ExportContext, out: &mut Vec<u8>) -> Result<(), Flaw> {
        self.load(line)?;
        self.family.export(&self.level, context, out)
    }

    #[cfg(feature = "cli")]
    fn export_line(&mut self, line: &[u8], format: &str, score: Score) -> Result<String, Flaw> {
        self.load(line)?;
        self.family.export_line(format, &self.level, score)
    }

    fn draw(&mut self, line: &[u8], options: DrawOptions) -> Result<Drawing, Flaw> {
        self.load(line)?;
        Ok(self.family.draw(&self.level, options))
    }

    #[cfg(feature = "cli")]
    fn task(&mut self, line: &[u8], options: DrawOptions) -> Result<Option<Task>, Flaw> {
        self.load(line)?;
        Ok(self.family.task(&self.level, options))
    }
}

/// Holds a stored record to the members that the checker would write. A member that only one side
/// has was added in some release, and is no fault.
fn compare_members(line: &[u8], members: &[u8]) -> Result<(), Flaw> {
    if line.strip_suffix(b"}").is_some_and(|line| line.ends_with(members)) {
        return Ok(());
    }
    let parse = |json: &[u8]| serde_json::from_slice::<Map<String, Value>>(json).map_err(Flaw::broken);
    let stored = parse(line)?;
    for (key, found) in parse(&[b"{", members, b"}"].concat())? {
        if let Some(claimed) = stored.get(&key).filter(|&claimed| *claimed != found) {
            return Err(Flaw::broken(format_args!(
                "its `{key}` is {claimed}, but checking it gives {found}"
            )));
        }
    }
    Ok(())
}
