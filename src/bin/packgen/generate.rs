//! `packgen --profile … --count …`, the main command.

use std::path::{Path, PathBuf};

use packgen::build::{Order, PackBuilder, Shard};
use packgen::generate::DEFAULT_SEED;
use packgen::{Band, Pack, Result};

use crate::options::load_profile;
use crate::summary::RunArgs;
use crate::terminal::{Exit, bar};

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
    /// Keep only levels that meet a condition, such as 'blanks <= 9' (see `packgen profiles --columns`)
    #[arg(long = "where", value_name = "CONDITION", num_args = 1..)]
    conditions: Vec<String>,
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
    order: OrderArg,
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

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
enum OrderArg {
    /// As the candidates come
    #[default]
    Generated,
    /// By rising score, and then effort
    Ramp,
}

pub fn run(args: Args) -> Result<Exit> {
    let band = Band::new(args.min_score, args.max_score)?.with_effort(args.min_effort, args.max_effort)?;
    let order = match args.order {
        OrderArg::Generated => Order::Generated,
        OrderArg::Ramp => Order::Ramp,
    };
    let profile = load_profile(&args.profile.unwrap_or_default(), &args.set, &args.conditions)?;
    let mut builder =
        PackBuilder::new(&profile, args.count.unwrap_or_default()).seed(args.seed).band(band).order(order);
    if let Some(base) = args.extend {
        builder = builder.extend(Pack::open(base)?);
    }
    for excluded in args.exclude {
        builder = builder.exclude(Pack::open(excluded)?);
    }
    let mut name = profile.id().to_owned();
    if let Some(shard) = args.shard {
        builder = builder.shard(shard);
        name = shard.name_for(&name);
    }
    let path = args.out.unwrap_or_else(|| Path::new("packs").join(format!("{name}.jsonl.zst")));

    let new_count = builder.levels_to_make();
    let started = args.run.start(&path);
    let bar = bar(new_count, args.run.quiet);
    let manifest = builder
        .guard(args.run.guard())
        .jobs(args.run.jobs.get())
        .progress(&|more| bar.inc(more))
        .write(&path)?;
    drop(bar);
    args.run.finish(&manifest, &path, new_count, started)
}
