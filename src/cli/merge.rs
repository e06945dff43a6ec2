//! `packgen merge`.

use std::path::PathBuf;

use super::Exit;
use super::summary::RunArgs;
use crate::base::error::Result;
use crate::build::pipeline::Shards;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// All shards of one run, in any order
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,
    /// The pack to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// A pack that the shards extend or exclude, if it lies at another path here
    #[arg(long, value_name = "PACK", aliases = ["extend", "exclude"])]
    with: Vec<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let shards = Shards::open(&args.shards)?;
    let plan = shards.plan(&args.with)?;
    let inputs = plan.input_files().map(Into::into).chain(args.shards).collect();
    args.run.carry_out(&args.out, plan.new_count(), inputs, |run| plan.write(&args.out, &[shards], run))
}
