//! `packgen build`.

use std::path::{Path, PathBuf};

use super::{Exit, JobsArg, note, progress};
use crate::base::error::Result;
use crate::build::pipeline::Run;
use crate::build::release::{Build, Recipe};
use crate::build::store::Manifest;
use crate::pack::Shard;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The recipe; its lock lies beside it, with the ending .lock
    recipe: PathBuf,
    /// Where the files go [default: the recipe's folder]
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Leave the lock alone; if a pack differs from it, fail and write nothing
    #[arg(long)]
    check: bool,
    /// Write only the Ith of N shards of every pack
    #[arg(long, value_name = "I/N", conflicts_with_all = ["check", "from_shards"])]
    shard: Option<Shard>,
    /// Build from the shards in this folder
    #[arg(long, value_name = "DIR")]
    from_shards: Option<PathBuf>,
    #[command(flatten)]
    jobs: JobsArg,
    /// Print neither progress nor the summary
    #[arg(long, short)]
    quiet: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let recipe = Recipe::read(&args.recipe)?;
    let bar = progress::bar(recipe.new_count().div_ceil(args.shard.map_or(1, |shard| shard.of)), args.quiet);
    let say = |line: String| {
        if !args.quiet {
            bar.suspend(|| note(line));
        }
    };
    let observer = |path: &Path, Manifest { total, content, .. }: &Manifest| {
        bar.suspend(|| super::warn_of_device(path));
        let (count, candidates) = (total.count, total.candidates);
        say(format!(
            "{count:>8} levels of {candidates:>8} candidates  {:.12}  {}",
            content.sha256,
            path.display()
        ));
    };
    let guard = super::guard(true).inputs(recipe.input_files());
    let build = Build {
        recipe: &recipe,
        out_dir: args.out_dir.as_deref().unwrap_or(recipe.folder()),
        run: Run { jobs: args.jobs.get(), guard: &guard, progress: &|more| bar.inc(more) },
        observer: &observer,
        warn: &|warning| bar.suspend(|| note(format_args!("warning: {warning}"))),
    };
    if let Some(shard) = args.shard {
        build.shard(shard)?;
        say(format!("wrote shard {shard}; join all with `packgen build --from-shards`"));
    } else {
        build.release(args.from_shards.as_deref(), args.check)?;
        let lock = recipe.lock_path();
        say(format!("{} {}", if args.check { "every pack matches" } else { "wrote" }, lock.display()));
    }
    Ok(Exit::Done)
}
