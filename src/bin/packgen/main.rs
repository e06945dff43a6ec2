//! The `packgen` command: arguments, progress and exit codes, over the library's public API.

mod build;
mod calibrate;
mod crossword;
mod diff;
mod export;
mod generate;
mod hint;
mod import;
mod init;
mod mahjong;
mod merge;
mod options;
mod print;
mod profiles;
mod report;
mod show;
mod signals;
mod sudoku_hint;
mod sudoku_solve;
mod summary;
mod terminal;
#[cfg(test)]
mod tests;
mod tune;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use packgen::{ErrorKind, Result};

use self::terminal::{Exit, emit, note, stdout_error};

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
    /// Check packs or a release, and solve every level again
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
    /// Start a game's repository with a recipe and a GitHub workflow
    Init(init::Args),
    /// Build all packs of a recipe
    Build(build::Args),
    /// Tell what changed between two packs or two releases
    Diff(diff::Args),
    /// Report on the difficulty of packs, and hold them to expectations
    Report(report::Args),
    /// Find a profile that meets targets, or compare settings of one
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

#[derive(Debug, Subcommand)]
enum SudokuCommand {
    /// Solve and rate puzzles
    Solve(sudoku_solve::Args),
    /// Find the next step from a player's position
    Hint(sudoku_hint::Args),
}

/// Runs the command that the process's arguments name.
fn main() -> ExitCode {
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
        Err(help) => return help.print().map(|()| Exit::Done).map_err(stdout_error),
    };
    packgen::check_environment()?;
    signals::install()?;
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
        Command::Init(args) => init::run(args),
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
