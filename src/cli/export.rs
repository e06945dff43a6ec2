//! `packgen export`.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;

use super::{Exit, JobsArg, Stdout, note, progress};
use crate::base::error::{Error, Result};
use crate::base::language::Language;
use crate::build::store::{self, Export, Format};
use crate::model::Model;
use crate::pack::Pack;
use crate::pack::level::SvgOptions;

const SVG: &str = "svg";

#[derive(Debug, clap::Args)]
pub struct Args {
    pack: PathBuf,
    /// jsonl and json hold full levels, compact the pack's own records, csv metrics per level, svg a picture of each
    #[arg(long, value_parser = PossibleValuesParser::new(Format::all().map(Format::name).chain([SVG])))]
    format: String,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// With csv: add the seconds that this model of `calibrate` predicts
    #[arg(long, value_name = "MODEL.toml")]
    model: Option<PathBuf>,
    /// With svg: the folder for the pictures
    #[arg(long, value_name = "DIR", conflicts_with_all = ["out", "model"], required_if_eq("format", SVG))]
    out_dir: Option<PathBuf>,
    /// With svg: fill in the answers
    #[arg(long, requires = "out_dir")]
    solution: bool,
    /// With svg: de draws · and :, en draws × and ÷
    #[arg(long, value_enum, default_value_t, requires = "out_dir")]
    language: Language,
    /// Replace a file that is no earlier output of this kind
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    jobs: JobsArg,
    /// Show no progress
    #[arg(long, short)]
    quiet: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    for (flag, is_given, format) in
        [("--out-dir", args.out_dir.is_some(), SVG), ("--model", args.model.is_some(), "csv")]
    {
        if is_given && args.format != format {
            return Err(Error::input(format!("{flag} goes with --format {format}")));
        }
    }
    let pack = Pack::open(&args.pack)?;
    if let Some(shard) = &pack.header.shard {
        note(format_args!(
            "warning: {} is only shard {}; merge gives the pack",
            args.pack.display(),
            shard.shard
        ));
    }
    let guard = super::guard(args.force).input(&args.pack).inputs(&args.model);
    let (jobs, path) = (args.jobs.get(), args.out.filter(|path| path != Path::new("-")));
    let bar = progress::bar(pack.count(), args.quiet || path.is_none() && args.out_dir.is_none());
    let progress = &|more| bar.inc(more);
    if let Some(folder) = &args.out_dir {
        let options = SvgOptions { solution: args.solution, language: args.language };
        return store::export_pictures(&pack, folder, options, (jobs, progress), &guard).map(|()| Exit::Done);
    }
    let model = args.model.as_deref().map(Model::read).transpose()?;
    let export = Export { format: Format::parse(&args.format)?, model: model.as_ref() };
    if let Some(path) = path {
        let mut file = guard.create(&path, export.format.output_kind())?;
        store::export(&pack, export, jobs, progress, |bytes| file.append(bytes))?;
        file.commit()?;
    } else {
        let mut out = Stdout::new();
        store::export(&pack, export, jobs, progress, |bytes| out.write(bytes))?;
        out.finish()?;
    }
    Ok(Exit::Done)
}
