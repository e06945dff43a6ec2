//! Foreign levels into a pack. Files stream by, levels are proven on all cores, and one thread
//! takes them in the order of the files.

mod intake;
mod rejects;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use self::intake::{Candidate, Intake};
pub(crate) use self::rejects::Rejects;
use self::rejects::{Refusal, UNREADABLE};
use crate::base::error::{Error, Result};
use crate::base::parallel::{Jobs, Progress, map_in_order};
use crate::base::text::Lines;
use crate::build::store::{Guard, SealedPack};
use crate::families::adopter::{Adopted, Adopter};
use crate::families::kind::Kind;
use crate::puzzle::import::Foreign;

/// Keeps a batch small even if its levels are as long as they may be.
const MAX_BATCH_BYTES: usize = 1 << 20;

pub(crate) struct Import<'a> {
    pub kind: &'static Kind,
    /// What the pack's profiles are called.
    pub display_name: &'a str,
    pub out: &'a Path,
    pub guard: &'a Guard,
    pub jobs: Jobs,
    /// Is told of every level that was judged.
    pub progress: Progress<'a>,
}

impl Import<'_> {
    /// The pack of all sound levels, or `None` if there is none. The others go to `rejects`.
    pub(crate) fn run(&self, files: &[PathBuf], rejects: &mut Rejects) -> Result<Option<SealedPack>> {
        let mut intake = Intake::new(self.kind, self.display_name, self.out, self.guard)?;
        for path in files {
            self.take_file(path, &mut intake, rejects)?;
        }
        intake.write(self.jobs, self.guard)
    }

    fn take_file(&self, path: &Path, intake: &mut Intake, rejects: &mut Rejects) -> Result<()> {
        let source = Lines::open(Some(path))?;
        let (name, kind, mut is_empty) = (source.name().to_owned(), self.kind, true);
        let mut levels = (kind.split)(source).fuse();
        let next = |size: usize| {
            let (mut batch, mut bytes) = (Vec::new(), 0);
            while batch.len() < size && bytes < MAX_BATCH_BYTES {
                let Some(level) = levels.next().transpose()? else { break };
                bytes += level.text.as_ref().map_or(0, String::len);
                batch.push(level);
            }
            Ok((!batch.is_empty()).then_some(batch))
        };
        let work = |batch: Vec<Foreign>| {
            let mut adopter = (kind.adopter)();
            batch.into_iter().map(|level| (level.line, judge(&mut *adopter, level))).collect::<Vec<_>>()
        };
        map_in_order(self.jobs, next, work, |batch| {
            is_empty = false;
            (self.progress)(batch.len() as u64);
            for (line, candidate) in batch {
                if let Some(refusal) = intake.offer(candidate).map_err(|error| error.at_line(&name, line))? {
                    rejects.add(&name, line, &refusal)?;
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        if is_empty { Err(Error::input("there is no level").in_file(name)) } else { Ok(()) }
    }
}

fn judge(adopter: &mut dyn Adopter, level: Foreign) -> Result<Candidate, Refusal> {
    let text = level.text.map_err(|flaw| Refusal { reason: UNREADABLE, detail: flaw.to_string() })?;
    let Adopted { params, proof, body } = adopter.adopt(&text)?;
    Ok(Candidate { params, proof, body })
}
