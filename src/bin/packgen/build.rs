//! `packgen build`.

use std::path::PathBuf;

use packgen::Result;
use packgen::build::{BuiltPack, Guard, LockMode, Recipe, ReleaseBuilder, Shard};

use crate::options::JobsArg;
use crate::summary::warn_of_device;
use crate::terminal::{Exit, bar, emit, json_line, note};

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
    /// Accept other levels than the lock has, even for packs whose entry is unchanged
    #[arg(long, conflicts_with = "check")]
    update: bool,
    /// Write only the Ith of N shards of every pack
    #[arg(long, value_name = "I/N", conflicts_with_all = ["check", "update", "from_shards"])]
    shard: Option<Shard>,
    /// Build from the shards in this folder
    #[arg(long, value_name = "DIR")]
    from_shards: Option<PathBuf>,
    /// Print the packs, as index.json lists them, and the warnings as one line of JSON
    #[arg(long)]
    json: bool,
    /// Replace files that no earlier build wrote, such as another index.json
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    jobs: JobsArg,
    /// Print neither progress nor the summary
    #[arg(long, short)]
    quiet: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let recipe = Recipe::open(&args.recipe)?;
    let last_line = last_line(&args, &recipe);
    let bar = bar(recipe.levels_to_make().div_ceil(args.shard.map_or(1, Shard::count)), args.quiet);
    let progress = |more| bar.inc(more);
    let on_pack = |pack: &BuiltPack| {
        bar.suspend(|| {
            warn_of_device(&pack.path);
            if !args.quiet {
                note(pack_line(pack));
                for checked in &pack.expectations {
                    note(format_args!("{:8} {checked}", ""));
                }
            }
        });
    };
    let mut builder = ReleaseBuilder::new(recipe)
        .guard(Guard::new().force(args.force).standard_input())
        .jobs(args.jobs.get())
        .progress(&progress)
        .on_pack(&on_pack);
    if args.check {
        builder = builder.lock_mode(LockMode::Check);
    } else if args.update {
        builder = builder.lock_mode(LockMode::Update);
    }
    if let Some(folder) = &args.out_dir {
        builder = builder.out_dir(folder);
    }
    if let Some(folder) = &args.from_shards {
        builder = builder.shard_dir(folder);
    }
    let built = match args.shard {
        Some(shard) => builder.run_shard(shard)?,
        None => builder.run()?,
    };
    bar.finish_and_clear();
    for warning in &built.warnings {
        note(format_args!("warning: {warning}"));
    }
    if !args.quiet {
        note(last_line);
    }
    if args.json {
        emit(json_line(&built)?)?;
    }
    Ok(Exit::Done)
}

fn pack_line(pack: &BuiltPack) -> String {
    let counts = pack.manifest.counts();
    let content = pack.manifest.content_sha256();
    format!(
        "{:>8} levels of {:>8} candidates  {content:.12}  {}",
        counts.count,
        counts.candidates,
        pack.path.display()
    )
}

fn last_line(args: &Args, recipe: &Recipe) -> String {
    let lock = recipe.lock_path();
    if let Some(shard) = args.shard {
        format!("wrote shard {shard}; join all with `packgen build --from-shards`")
    } else if args.check {
        format!("every pack matches {}", lock.display())
    } else if let Some(seed) = recipe.drawn_seed() {
        format!("wrote {}, which keeps the drawn seed {seed}", lock.display())
    } else {
        format!("wrote {}", lock.display())
    }
}
