//! `packgen verify`.

use std::path::{Path, PathBuf};

use packgen::build::{LevelCounts, Release, verify_against};
use packgen::{Error, Pack, Result, Verified};
use serde_json::json;

use crate::options::JobsArg;
use crate::terminal::{Exit, bar, emit_verdict, note};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Packs, or folders of releases, whose index and checksums are checked too
    #[arg(value_name = "PACK|DIR", required = true)]
    packs: Vec<PathBuf>,
    /// Also fail on any change to this shipped pack, or to a namesake in this release, that is not declared
    #[arg(long, value_name = "OLD_PACK|DIR")]
    against: Option<PathBuf>,
    /// Print one JSON line for each pack and each folder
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
    let mut announce = |path: &Path, verdict: Result<String>| match verdict {
        Ok(_) if args.quiet && !args.json => Ok(()),
        Ok(line) => emit_verdict(line + "\n"),
        Err(error) => {
            note(format_args!("error: {error}"));
            exit = Exit::Failed;
            let line = json!({ "file": path.to_string_lossy(), "ok": false, "error": error.to_string() });
            if args.json { emit_verdict(format!("{line}\n")) } else { Ok(()) }
        }
    };
    for path in &args.packs {
        // If `--against` cannot be opened, every pack gets that verdict, so that `--json` has a line for each.
        let shipped = match &shipped {
            Ok(shipped) => shipped.as_ref(),
            Err(error) => {
                announce(path, Err(error.clone()))?;
                continue;
            }
        };
        if !path.is_dir() {
            announce(path, Pack::open(path).and_then(|pack| verify(&pack, shipped, &args)))?;
            continue;
        }
        if let Some(Shipped::Pack(_)) = shipped {
            let cause = "this is a folder, so --against must name the folder of the earlier release";
            announce(path, Err(Error::input(cause).in_file(path.display())))?;
            continue;
        }
        match Release::open(path) {
            Ok(release) => {
                for (_, pack) in release.packs() {
                    announce(pack.path(), verify(pack, shipped, &args))?;
                }
                announce(path, verify_folder(path, &release, shipped, &args))?;
            }
            Err(error) => {
                // One damaged pack keeps the release from opening, but the others still get their verdicts.
                for path in Release::pack_paths_in(path).unwrap_or_default() {
                    announce(&path, Pack::open(&path).and_then(|pack| verify(&pack, shipped, &args)))?;
                }
                announce(path, Err(error))?;
            }
        }
    }
    Ok(exit)
}

/// Verifies all of a release but its levels, and returns the line that says so.
fn verify_folder(folder: &Path, release: &Release, shipped: Option<&Shipped>, args: &Args) -> Result<String> {
    let files = release.verify_files()?;
    if let Some(Shipped::Release(old)) = shipped {
        release.verify_packs_against(old)?;
    }
    let others: Vec<_> = files.other_packs.iter().map(|path| path.to_string_lossy()).collect();
    if args.json {
        let line = json!({
            "file": folder.to_string_lossy(),
            "ok": true,
            "packs": release.packs().len(),
            "files": files.count,
            "otherPacks": others,
        });
        return Ok(line.to_string());
    }
    let mut line =
        format!("{}: ok, the index and the checksums of {} files hold", folder.display(), files.count);
    if !others.is_empty() {
        line += &format!("; not in the index, and not checked: {}", others.join(", "));
    }
    Ok(line)
}

/// Verifies one pack, and returns the line that says so.
fn verify(pack: &Pack, shipped: Option<&Shipped>, args: &Args) -> Result<String> {
    let kept = shipped.map(|shipped| shipped.compare(pack)).transpose()?;
    let bar = bar(pack.count(), args.quiet);
    let verified = pack.verify_with(args.jobs.get(), &|more| bar.inc(more))?;
    if !args.json {
        return Ok(in_words(pack, kept, verified));
    }
    let line = json!({
        "file": pack.path().to_string_lossy(),
        "ok": true,
        "family": pack.family(),
        "count": pack.count(),
        "contentSha256": pack.content_sha256(),
        "shard": pack.shard(),
        "scoresCompared": verified.uncompared_scores == 0,
    });
    Ok(line.to_string())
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
