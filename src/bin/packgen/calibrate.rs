//! `packgen calibrate`.

use std::path::{Path, PathBuf};

use packgen::analysis::{CalibrationText, describe_columns, open_packs};
use packgen::build::Guard;
use packgen::model::{Calibrator, ColumnChoice, Plays, PlaysReader};
use packgen::{Error, Pack, Result};

use crate::options::JobsArg;
use crate::terminal::{Exit, bar, emit, note};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The packs that were played, or their folder, all of one family
    #[arg(required = true, value_name = "PACK")]
    packs: Vec<PathBuf>,
    /// A row per play, with the columns id and seconds, and if known solved and player
    #[arg(long, value_name = "FILE.csv")]
    plays: PathBuf,
    #[command(flatten)]
    reading: PlaysArgs,
    /// The model to write
    #[arg(long, value_name = "MODEL.toml")]
    out: PathBuf,
    /// Print the columns, the counts and the agreement as one JSON object
    #[arg(long)]
    json: bool,
    /// Replace a file that is no earlier output of this kind
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    jobs: JobsArg,
    /// Show no progress
    #[arg(long, short)]
    quiet: bool,
}

// How to read the file of `--plays`.
#[derive(Debug, clap::Args)]
pub struct PlaysArgs {
    /// Say which column of the plays serves for what, such as seconds=duration or solved=status:won
    ///
    /// The roles are id, pack, seconds, milliseconds, minutes, hours, solved, event, player, hints and
    /// verdict. After `solved=NAME:` list the values that mean solved, after `event=NAME:` the events
    /// that end a play, and after `pack=NAME:` the pack whose rows count. Without a name, as in `player=`, no column has the role.
    #[arg(long, value_name = "ROLE=NAME[:VALUE,...]", requires = "plays")]
    column: Vec<ColumnChoice>,
    /// Use the times of plays that were solved with up to N hints [default: 0]
    #[arg(long, value_name = "N", requires = "plays")]
    max_hints: Option<u32>,
}

impl PlaysArgs {
    pub fn read(self, path: &Path) -> Result<Plays> {
        let mut reader = PlaysReader::new().max_hints(self.max_hints.unwrap_or(0));
        for choice in self.column {
            reader = reader.column(choice);
        }
        reader.read(path)
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let packs = open_packs(&args.packs)?;
    let guard = Guard::new()
        .force(args.force)
        .standard_input()
        .inputs(packs.iter().map(Pack::path))
        .input(&args.plays);
    let file = guard.create(&args.out, CalibrationText::MODEL_FILE)?;
    let plays = args.reading.read(&args.plays)?;

    let bar = bar(packs.iter().map(Pack::count).sum(), args.quiet);
    let calibration =
        Calibrator::new(&packs, &plays).jobs(args.jobs.get()).progress(&|more| bar.inc(more)).run()?;
    drop(bar);

    let text = CalibrationText::new(&calibration);
    file.save(text.model_file())?;
    if args.json {
        emit(serde_json::to_string(&calibration).map_err(Error::failed)? + "\n")?;
        if !args.quiet {
            note(describe_columns(&calibration.log).trim_end());
        }
        note(text.verdict().trim_end());
    } else {
        emit(text.summary())?;
    }
    if !args.quiet {
        note(format_args!("wrote {}", args.out.display()));
    }
    Ok(Exit::Done)
}
