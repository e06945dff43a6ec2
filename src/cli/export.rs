//! `packgen export`.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{Exit, JobsArg, Stdout, note, progress, stage_result};
use crate::base::error::Result;
use crate::pack::Pack;
use crate::store::Format;
use crate::store::output;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    pack: PathBuf,
    /// jsonl and json hold full levels, compact the pack's own records, csv metrics per level
    #[arg(long, value_parser = PossibleValuesParser::new(Format::all().map(Format::name)).try_map(|name| Format::parse(&name)))]
    format: Format,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    jobs: JobsArg,
    /// Show no progress
    #[arg(long, short)]
    quiet: bool,
}

pub(super) fn run(args: Args) -> Result<Exit> {
    let path = args.out.filter(|path| path != Path::new("-"));
    let file = path.map(|path| stage_result(&path)).transpose()?;
    let pack = Pack::open(&args.pack)?;
    if let Some(shard) = &pack.header.shard {
        note(format_args!(
            "warning: {} is only shard {}; merge gives the pack",
            args.pack.display(),
            shard.shard
        ));
    }
    if let Some(mut file) = file {
        let bar = progress::bar(pack.count(), args.quiet);
        crate::store::export(&pack, args.format, args.jobs.get(), &|more| bar.inc(more), |bytes| {
            file.append(bytes)
        })?;
        output::commit(vec![file.seal()?])?;
    } else {
        let mut out = Stdout::new();
        crate::store::export(&pack, args.format, args.jobs.get(), &|_| {}, |bytes| out.write(bytes))?;
        out.finish()?;
    }
    Ok(Exit::Done)
}
