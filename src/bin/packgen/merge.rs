//! `packgen merge`.

use std::path::PathBuf;

use packgen::build::ShardMerge;
use packgen::{Pack, Result};

use crate::summary::RunArgs;
use crate::terminal::{Exit, bar};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// All shards of one run, in any order
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,
    /// The pack to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// A pack that the shards extend or exclude, if it lies at another path here
    #[arg(long, value_name = "PACK")]
    with: Vec<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut merge = ShardMerge::open(&args.shards)?;
    for path in &args.with {
        merge = merge.with(Pack::open(path)?);
    }
    let new_count = merge.levels_to_make();
    let started = args.run.start(&args.out);
    let bar = bar(new_count, args.run.quiet);
    let manifest = merge
        .guard(args.run.guard())
        .jobs(args.run.jobs.get())
        .progress(&|more| bar.inc(more))
        .write(&args.out)?;
    drop(bar);
    args.run.finish(&manifest, &args.out, new_count, started)
}
