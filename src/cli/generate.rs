//! `packgen --profile … --count …`, the main command.

use std::path::{Path, PathBuf};

use super::Exit;
use super::summary::RunArgs;
use crate::base::error::{Error, Result};
use crate::build::pipeline::Plan;
use crate::build::store::PackFiles;
use crate::generate::Part;
use crate::pack::level::seed::DEFAULT_SEED;
use crate::pack::{Band, Order, Pack, Shard};

#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Args {
    /// A built-in profile (see `packgen profiles`) or a TOML file
    #[arg(long, value_name = "NAME|FILE", required = true)]
    profile: Option<PathBuf>,
    /// How many levels the pack holds; with --extend, the new total
    #[arg(long, value_name = "N", required = true)]
    count: Option<u64>,
    /// Any text; the same seed gives the same pack
    #[arg(long, value_name = "TEXT", default_value = DEFAULT_SEED, allow_negative_numbers = true)]
    seed: String,
    /// The pack to write [default: packs/PROFILE.jsonl.zst]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Override one key of the profile's params
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Keep only levels with at least this score
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    min_score: Option<f64>,
    /// Keep only levels with at most this score
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    max_score: Option<f64>,
    /// Keep only levels that take a typical player at least this long
    #[arg(long, value_name = "SECONDS")]
    min_effort: Option<f64>,
    /// Keep only levels that take a typical player at most this long
    #[arg(long, value_name = "SECONDS")]
    max_effort: Option<f64>,
    /// The order of the new levels
    #[arg(long, value_enum, default_value_t)]
    order: Order,
    /// Keep out the levels of this pack
    #[arg(long, value_name = "PACK", num_args = 1..)]
    exclude: Vec<PathBuf>,
    /// Start with the levels of this pack, as they are
    #[arg(long, value_name = "PACK")]
    extend: Option<PathBuf>,
    /// Do the Ith of N shares of the work
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let count = Part::check_count(args.count.unwrap_or_default())?;
    let band = Band::new(args.min_score, args.max_score)?.with_effort(args.min_effort, args.max_effort)?;
    let profile = super::load_profile(&args.profile.unwrap_or_default(), &args.set)?;
    let name = args.shard.map_or_else(|| profile.id().to_owned(), |shard| shard.name_for(profile.id()));
    let path = args.out.unwrap_or_else(|| PackFiles::path_in(Path::new("packs"), &name));

    let base = args.extend.as_ref().map(Pack::open).transpose()?;
    if let Some(base) = base.as_ref().filter(|base| base.family() != profile.family()) {
        let cause =
            format!("it holds {} levels, which {} levels cannot extend", base.family(), profile.family());
        return Err(Error::input(cause).in_file(base.path().display()));
    }
    let excluded = args.exclude.iter().map(Pack::open).collect::<Result<_>>()?;
    let plan =
        Plan::up_to(Part { profile, seed: args.seed, count, band, order: args.order }, base, excluded)?;
    let inputs = plan.input_files().map(Path::to_owned).collect();
    let Some(shard) = args.shard else {
        // The plan closes its packs before one is replaced, as some file systems of Windows demand.
        let path = &path;
        return args.run.carry_out(path, plan.new_count(), inputs, move |run| plan.write(path, &[], run));
    };
    let part = plan
        .parts
        .first()
        .ok_or_else(|| Error::input("the count leaves no new levels to share among shards"))?;
    args.run.carry_out(&path, part.count.div_ceil(shard.of), inputs, |run| {
        plan.write_shard(part, shard, &path, run)
    })
}
