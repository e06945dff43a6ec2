//! `packgen verify`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Exit, JobsArg, emit, note, progress};
use crate::base::error::{ErrorKind, Result};
use crate::build::{LevelCounts, Release, verify_against};
use crate::pack::Pack;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[arg(value_name = "PACK", required = true)]
    packs: Vec<PathBuf>,
    /// Also fail on any change to this shipped pack, or to a namesake in this release, that is not declared
    #[arg(long, value_name = "OLD_PACK|DIR")]
    against: Option<PathBuf>,
    /// Print one JSON line per pack
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    jobs: JobsArg,
    /// Print only errors
    #[arg(long, short)]
    quiet: bool,
}

/// What `--against` names.
enum Shipped {
    Pack(Box<Pack>),
    Release(Release),
}

impl Shipped {
    fn open(path: &Path) -> Result<Self> {
        if path.is_dir() {
            Release::open(path).map(Self::Release)
        } else {
            Ok(Self::Pack(Pack::open(path)?.into()))
        }
    }

    fn predecessor(&self, new: &Path) -> Option<&Pack> {
        match self {
            Self::Pack(pack) => Some(pack),
            Self::Release(release) => release.namesake_of(new),
        }
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let old = args.against.as_deref().map(Shipped::open).transpose();
    let verify = |path: &Path| {
        let (old, pack) = (old.as_ref().map_err(Clone::clone)?, Pack::open(path)?);
        let compare = |old: &Shipped| match old.predecessor(path) {
            Some(old) => verify_against(&pack, old).map(|totals| kept_in_words(old, totals)),
            None => Ok("the old release has no pack of this name".to_owned()),
        };
        let kept = old.as_ref().map(compare).transpose()?;
        let bar = progress::bar(pack.count(), args.quiet);
        let verified = pack.verify_with(args.jobs.get(), &|more| bar.inc(more))?;
        Ok::<_, crate::base::error::Error>((pack, kept, verified.uncompared_scores))
    };
    let mut exit = Exit::Done;
    for path in &args.packs {
        let (verdict, file) = (verify(path), path.to_string_lossy());
        if let Err(error) = &verdict {
            note(format_args!("error: {error}"));
            exit = Exit::Failed;
        }
        let line = match verdict {
            Ok((pack, _, uncompared)) if args.json => json!({
                "file": file,
                "ok": true,
                "family": pack.family(),
                "count": pack.count(),
                "contentSha256": pack.content_sha256(),
                "shard": pack.header.shard.as_ref().map(|note| note.shard),
                "scoresCompared": uncompared == 0,
            })
            .to_string(),
            Err(error) if args.json => {
                json!({ "file": file, "ok": false, "error": error.to_string() }).to_string()
            }
            Ok((pack, kept, uncompared)) if !args.quiet => in_words(&pack, kept, uncompared),
            _ => continue,
        };
        // The exit code is the verdict, so the work goes on even if nobody reads along.
        emit(line + "\n")
            .or_else(|error| if error.kind() == ErrorKind::ClosedPipe { Ok(()) } else { Err(error) })?;
    }
    Ok(exit)
}

fn kept_in_words(old: &Pack, LevelCounts { replaced, moved, .. }: LevelCounts) -> String {
    let declared = [(replaced, "retired"), (moved, "moved")].into_iter().filter(|&(count, _)| count > 0);
    let declared: Vec<_> = declared.map(|(count, what)| format!("{count} {what}")).collect();
    let but = if declared.is_empty() {
        String::new()
    } else {
        format!(", but for {} as declared", declared.join(" and "))
    };
    format!("all of {} is kept{but}", old.path().display())
}

fn in_words(pack: &Pack, kept: Option<String>, uncompared: u64) -> String {
    let mut line = format!("{}: ok, {} {} levels proven", pack.path().display(), pack.count(), pack.family());
    if let Some(note) = &pack.header.shard {
        line += &format!("; this is only shard {}, and merge gives the pack", note.shard);
    }
    if let Some(kept) = kept {
        line += &format!("; {kept}");
    }
    if uncompared > 0 {
        line +=
            &format!("; {uncompared} of the scores are of another scoring revision, and were not compared");
    }
    line
}
