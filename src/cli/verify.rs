//! `packgen verify`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Exit, JobsArg, emit, note, progress};
use crate::base::error::{ErrorKind, Result};
use crate::pack::{self, Pack};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[arg(value_name = "PACK", required = true)]
    packs: Vec<PathBuf>,
    /// Also fail if a level of this shipped pack was changed, moved or dropped
    #[arg(long, value_name = "OLD_PACK")]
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

pub(super) fn run(args: Args) -> Result<Exit> {
    let old = args.against.as_ref().map(Pack::open).transpose();
    let verify = |path: &Path| {
        let (old, pack) = (old.clone()?, Pack::open(path)?);
        old.map_or(Ok(()), |old| pack::verify_against(&pack, &old))?;
        let bar = progress::bar(pack.count(), args.quiet);
        pack::verify(&pack, args.jobs.get(), &|more| bar.inc(more)).map(|()| pack)
    };
    let mut exit = Exit::Done;
    for path in &args.packs {
        let (verdict, file) = (verify(path), path.to_string_lossy());
        if let Err(error) = &verdict {
            note(format_args!("error: {error}"));
            exit = Exit::Failed;
        }
        let line = match verdict {
            Ok(pack) if args.json => json!({
                "file": file,
                "ok": true,
                "family": pack.family(),
                "count": pack.count(),
                "contentSha256": pack.content_sha256(),
                "shard": pack.header.shard.as_ref().map(|note| note.shard),
                "scoresCompared": scores_compared(&pack),
            })
            .to_string(),
            Err(error) if args.json => {
                json!({ "file": file, "ok": false, "error": error.to_string() }).to_string()
            }
            Ok(pack) if !args.quiet => in_words(&pack, args.against.as_deref()),
            _ => continue,
        };
        // The exit code is the verdict, so the work goes on even if nobody reads along.
        emit(line + "\n")
            .or_else(|error| if error.kind() == ErrorKind::ClosedPipe { Ok(()) } else { Err(error) })?;
    }
    Ok(exit)
}

fn scores_compared(pack: &Pack) -> bool {
    pack.header.segments.iter().all(|segment| segment.has_current_scoring())
}

fn in_words(pack: &Pack, against: Option<&Path>) -> String {
    let mut line = format!("{}: ok, {} {} levels proven", pack.path().display(), pack.count(), pack.family());
    if let Some(note) = &pack.header.shard {
        line += &format!("; this is only shard {}, and merge gives the pack", note.shard);
    }
    if let Some(old) = against {
        line += &format!("; all of {} is kept", old.display());
    }
    if !scores_compared(pack) {
        line += "; scores of another scoring revision were not compared";
    }
    line
}
