//! The command line: arguments, progress and exit codes. Only this module prints.

mod build;
mod calibrate;
mod crossword;
mod diff;
mod export;
mod generate;
mod hint;
mod import;
mod mahjong;
mod merge;
mod print;
mod profiles;
mod progress;
mod report;
mod show;
mod signals;
mod sudoku_hint;
mod sudoku_solve;
mod summary;
mod tune;
mod verify;

use std::io::{BufWriter, StdoutLock, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::base::error::{Cause, Error, ErrorKind, Result};
use crate::base::parallel::Jobs;
use crate::base::{cpu, files, text};
use crate::pack::{self, Pack};
use crate::profile::{Draft, Profile};
use crate::store::is_windows_device;
use crate::store::output::Staged;

const EXAMPLES: &str = "\
Examples:
  packgen --profile klasse_4 --count 10000       write packs/klasse_4.jsonl.zst
  packgen show packs/klasse_4.jsonl.zst 1        look at its first level
  packgen verify packs/klasse_4.jsonl.zst        prove every level again
  packgen profiles                               list the built-in profiles";

/// Generates proven math crosswords, Sudoku and Mahjong deals, and builds level packs of them.
#[derive(Debug, Parser)]
#[command(name = "packgen", version, before_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
struct Cli {
    #[command(flatten)]
    generate: generate::Args,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// List the built-in profiles, or print one as TOML
    Profiles(profiles::Args),
    /// Check packs, and solve every level again
    Verify(verify::Args),
    /// Print one level of a pack, or make one from its seed
    Show(show::Args),
    /// Tell a player what to do next in a level of a pack
    Hint(hint::Args),
    /// Write a pack as JSON, CSV, pictures or a puzzle file
    Export(export::Args),
    /// Prove and rate levels from elsewhere, and make a pack of them
    Import(import::Args),
    /// Join shards into the pack that one run would have made
    Merge(merge::Args),
    /// Build all packs of a recipe
    Build(build::Args),
    /// Tell what changed between two packs or two releases
    Diff(diff::Args),
    /// Write an HTML report on the difficulty of packs
    Report(report::Args),
    /// Compare settings of a profile without writing packs
    Tune(tune::Args),
    /// Fit seconds to levels from a log of plays
    Calibrate(calibrate::Args),
    /// Write worksheets or a book, with an answer key
    Print(Box<print::Args>),
    /// Solve and explain Sudoku puzzles
    #[command(subcommand)]
    Sudoku(SudokuCommand),
    /// Inspect Mahjong layouts and decide deals
    Mahjong(mahjong::Args),
    /// Rate the effort of calculations
    Crossword(crossword::Args),
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Debug, clap::Args)]
struct JobsArg {
    /// Threads to use; the result is the same for any number [default: all cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<Jobs>,
}

impl JobsArg {
    fn get(&self) -> Jobs {
        self.jobs.unwrap_or_default()
    }
}

#[derive(Debug, Subcommand)]
enum SudokuCommand {
    /// Solve and rate puzzles
    Solve(sudoku_solve::Args),
    /// Find the next step from a player's position
    Hint(sudoku_hint::Args),
}

/// The exit codes. Over several puzzles the highest counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done = 0,
    Failed = 1,
    BadInput = 2,
    NoSolution = 3,
    SeveralSolutions = 4,
    Undecided = 5,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let exit = run().unwrap_or_else(|error| match error.kind() {
        ErrorKind::ClosedPipe => Exit::Done,
        kind => {
            note(format_args!("error: {error}"));
            if kind == ErrorKind::Input { Exit::BadInput } else { Exit::Failed }
        }
    });
    ExitCode::from(exit as u8)
}

fn run() -> Result<Exit> {
    if std::env::args_os().len() <= 1 {
        note(format_args!(
            "packgen builds packs of proven puzzle levels.\n\n{EXAMPLES}\n\n`packgen --help` lists everything."
        ));
        return Ok(Exit::BadInput);
    }
    // The shells of Windows leave `*` to the program.
    let cli = match Cli::try_parse_from(wild::args_os()) {
        Ok(cli) => cli,
        Err(usage) if usage.use_stderr() => {
            note(usage.render().to_string().trim_end());
            return Ok(Exit::BadInput);
        }
        Err(help) => return help.print().map(|()| Exit::Done).map_err(Error::stdout),
    };
    cpu::allowed()?;
    signals::install()?;
    files::remember_inputs();
    let Some(command) = cli.command else { return generate::run(cli.generate) };
    match command {
        Command::Profiles(args) => profiles::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Show(args) => show::run(args),
        Command::Hint(args) => hint::run(args),
        Command::Export(args) => export::run(args),
        Command::Import(args) => import::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Diff(args) => diff::run(args),
        Command::Build(args) => build::run(args),
        Command::Report(args) => report::run(args),
        Command::Tune(args) => tune::run(args),
        Command::Calibrate(args) => calibrate::run(args),
        Command::Print(args) => print::run(*args),
        Command::Sudoku(SudokuCommand::Solve(args)) => sudoku_solve::run(args),
        Command::Sudoku(SudokuCommand::Hint(args)) => sudoku_hint::run(args),
        Command::Crossword(args) => crossword::run(args),
        Command::Mahjong(args) => mahjong::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "packgen", &mut script);
            emit(script).map(|()| Exit::Done)
        }
    }
}

/// The profile of `--profile` and `--set`.
fn load_profile(name_or_file: &Path, set: &[String]) -> Result<Profile> {
    Draft::load(name_or_file, Path::new(""))?.resolve_with("--set", set)
}

/// Starts the file of a result other than a pack. It may not replace a pack, under any name.
fn stage_result(path: &Path) -> Result<Staged> {
    let file = Staged::create(path)?;
    let refusal =
        if [path, file.target()].iter().any(|name| name.to_string_lossy().ends_with(pack::EXTENSION)) {
            "only a pack has this ending, or a link to one; name another output"
        } else if file.target().is_file() && Pack::peek_header(file.target()).is_ok() {
            "it holds a pack, which would be lost; name another output"
        } else {
            return Ok(file);
        };
    Err(Error::input(refusal).because(Cause::WouldLose).at(path.display()))
}

/// Starts a result that has only one form, `own`. A name that promises another is a slip of the user.
fn stage_document(path: &Path, own: &str) -> Result<Staged> {
    let is_named = |form: &&str| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(form));
    match ["csv", "html", "json", "pdf", "png", "svg", "xlsx"].into_iter().find(is_named) {
        Some(other) if other != own => {
            let (own, other) = (own.to_uppercase(), other.to_uppercase());
            Err(Error::input(format!("this output is {own}, but its name says {other}")).at(path.display()))
        }
        _ => stage_result(path),
    }
}

/// Buffered standard output, for results. Unlike `println!` it reports a failed write, and
/// lets no control character through.
struct Stdout(BufWriter<StdoutLock<'static>>);

impl Stdout {
    fn new() -> Self {
        Self(BufWriter::with_capacity(64 << 10, std::io::stdout().lock()))
    }

    fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.0.write_all(&text::printable(bytes.as_ref())).map_err(Error::stdout)
    }

    fn finish(mut self) -> Result<()> {
        self.0.flush().map_err(Error::stdout)
    }
}

/// Prints a whole result to standard output.
fn emit(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut out = Stdout::new();
    out.write(bytes)?;
    out.finish()
}

/// Prints a line for people to standard error. If that fails there is nowhere left to say so.
fn note(message: impl std::fmt::Display) {
    let _ = std::io::stderr().write_all(&text::printable(format!("{message}\n").as_bytes()));
}

/// Such a pack is written all the same, since it is sound on this system.
fn warn_of_device(pack: &Path) {
    if is_windows_device(pack) {
        note(format_args!(
            "warning: {}: Windows keeps this name for a device, and cannot open the pack",
            pack.display()
        ));
    }
}
