//! `packgen export`.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use packgen::build::{Export, ExportFormat, Guard, PictureExport};
use packgen::model::Model;
use packgen::{Error, Language, Pack, Result, SvgOptions};

use crate::options::JobsArg;
use crate::terminal::{Exit, Stdout, bar, note};

const SVG: &str = "svg";

#[derive(Debug, clap::Args)]
pub struct Args {
    pack: PathBuf,
    /// jsonl and json hold full levels, compact the pack's own records, csv metrics per level, svg a picture of each
    #[arg(long, value_parser = PossibleValuesParser::new(ExportFormat::all().map(ExportFormat::name).chain([SVG])))]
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
    #[arg(long, value_name = "de|en|fr|es|FILE", value_parser = crate::options::language, default_value_t, requires = "out_dir")]
    language: Language,
    /// Replace a file that is no earlier export of this format
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    jobs: JobsArg,
    /// Print only warnings
    #[arg(long, short)]
    quiet: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    if args.out_dir.is_some() && args.format != SVG {
        return Err(Error::input("--out-dir goes with --format svg"));
    }
    if args.model.is_some() && args.format != "csv" {
        return Err(Error::input("--model goes with --format csv"));
    }
    let pack = Pack::open(&args.pack)?;
    if let Some(shard) = pack.shard() {
        note(format_args!("warning: {} is only shard {shard}; merge gives the pack", args.pack.display()));
    }
    let guard = Guard::new().force(args.force).standard_input().inputs(&args.model);
    match &args.out_dir {
        Some(folder) => write_pictures(&args, &pack, folder, guard)?,
        None => write_text(&args, &pack, guard)?,
    }
    Ok(Exit::Done)
}

fn write_pictures(args: &Args, pack: &Pack, folder: &Path, guard: Guard) -> Result<()> {
    let mut options = SvgOptions::default();
    options.solution = args.solution;
    options.language = args.language;
    let bar = bar(pack.count(), args.quiet);
    let removed = PictureExport::new(pack, options)
        .guard(guard)
        .jobs(args.jobs.get())
        .progress(&|more| bar.inc(more))
        .save(folder)?;
    drop(bar);
    if !removed.is_empty() && !args.quiet {
        note(format_args!("outdated pictures of an earlier export removed: {}", removed.len()));
    }
    Ok(())
}

fn write_text(args: &Args, pack: &Pack, guard: Guard) -> Result<()> {
    let model = args.model.as_deref().map(Model::read).transpose()?;
    let mut export = Export::new(pack, args.format.parse()?).guard(guard).jobs(args.jobs.get());
    if let Some(model) = &model {
        export = export.model(model);
    }
    if let Some(path) = args.out.as_ref().filter(|path| *path != Path::new("-")) {
        let bar = bar(pack.count(), args.quiet);
        return export.progress(&|more| bar.inc(more)).save(path);
    }
    let mut out = Stdout::new();
    export.stream(|bytes| out.write(bytes))?;
    out.finish()
}
