//! `packgen verify`.

use std::path::{Path, PathBuf};

use packgen::build::{LevelCounts, Release, verify_against};
use packgen::{ErrorKind, Pack, Result, Verified};
use serde_json::json;

use crate::options::JobsArg;
use crate::terminal::{Exit, bar, emit, note};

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

    /// Holds `new` to the shipped pack that it follows, and says in words what it keeps.
    fn compare(&self, new: &Pack) -> Result<String> {
        let old = match self {
            Self::Pack(pack) => Some(&**pack),
            Self::Release(release) => release.namesake_of(new.path()),
        };
        match old {
            Some(old) => Ok(kept_in_words(old, verify_against(new, old)?)),
            None => Ok("the old release has no pack of this name".to_owned()),
        }
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let shipped = args.against.as_deref().map(Shipped::open).transpose();
    let mut exit = Exit::Done;
    for path in &args.packs {
        // If `--against` cannot be opened, every pack gets that verdict, so that `--json` has a line for each.
        let verdict = match &shipped {
            Ok(shipped) => verify(path, shipped.as_ref(), &args),
            Err(error) => Err(error.clone()),
        };
        match verdict {
            Ok(_) if args.quiet && !args.json => {}
            Ok(line) => print_verdict(&line)?,
            Err(error) => {
                note(format_args!("error: {error}"));
                exit = Exit::Failed;
                if args.json {
                    let line =
                        json!({ "file": path.to_string_lossy(), "ok": false, "error": error.to_string() });
                    print_verdict(&line.to_string())?;
                }
            }
        }
    }
    Ok(exit)
}

/// Verifies one pack, and returns the line that says so.
fn verify(path: &Path, shipped: Option<&Shipped>, args: &Args) -> Result<String> {
    let pack = Pack::open(path)?;
    let kept = shipped.map(|shipped| shipped.compare(&pack)).transpose()?;
    let bar = bar(pack.count(), args.quiet);
    let verified = pack.verify_with(args.jobs.get(), &|more| bar.inc(more))?;
    if !args.json {
        return Ok(in_words(&pack, kept, verified));
    }
    let line = json!({
        "file": path.to_string_lossy(),
        "ok": true,
        "family": pack.family(),
        "count": pack.count(),
        "contentSha256": pack.content_sha256(),
        "shard": pack.shard(),
        "scoresCompared": verified.uncompared_scores == 0,
    });
    Ok(line.to_string())
}

/// The exit code is the verdict, so the work goes on even if nobody reads along.
fn print_verdict(line: &str) -> Result<()> {
    match emit(format!("{line}\n")) {
        Err(error) if error.kind() == ErrorKind::ClosedPipe => Ok(()),
        outcome => outcome,
    }
}

fn kept_in_words(old: &Pack, counts: LevelCounts) -> String {
    let mut declared = Vec::new();
    if counts.replaced > 0 {
        declared.push(format!("{} retired", counts.replaced));
    }
    if counts.moved > 0 {
        declared.push(format!("{} moved", counts.moved));
    }
    let mut words = format!("all of {} is kept", old.path().display());
    if !declared.is_empty() {
        words += &format!(", but for {} as declared", declared.join(" and "));
    }
    words
}

fn in_words(pack: &Pack, kept: Option<String>, verified: Verified) -> String {
    let mut line = format!("{}: ok, {} {} levels proven", pack.path().display(), pack.count(), pack.family());
    if let Some(shard) = pack.shard() {
        line += &format!("; this is only shard {shard}, and merge gives the pack");
    }
    if let Some(kept) = kept {
        line += &format!("; {kept}");
    }
    if verified.uncompared_scores > 0 {
        let count = verified.uncompared_scores;
        line += &format!("; {count} of the scores are of another scoring revision, and were not compared");
    }
    line
}
