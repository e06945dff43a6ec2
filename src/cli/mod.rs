//! The command line: arguments, progress and exit codes. Only this module prints.

#![allow(missing_docs, clippy::new_without_default)]

pub mod build;
pub mod calibrate;
pub mod crossword;
pub mod diff;
pub mod export;
pub mod generate;
pub mod hint;
pub mod import;
pub mod mahjong;
pub mod merge;
pub mod print;
pub mod profiles;
pub mod progress;
pub mod report;
pub mod show;
pub mod sudoku_hint;
pub mod sudoku_solve;
pub mod tune;
pub mod verify;

use std::io::{BufWriter, StdoutLock, Write};
use std::path::Path;

use crate::base::error::{Error, Result};
use crate::base::parallel::Jobs;
use crate::base::{cpu, text};
use crate::build::Guard;
use crate::build::store::is_windows_device;
use crate::pack::profile::{Draft, Profile};

#[derive(Debug, clap::Args)]
pub struct JobsArg {
    /// Threads to use; the result is the same for any number [default: all cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<Jobs>,
}

impl JobsArg {
    pub fn get(&self) -> Jobs {
        self.jobs.unwrap_or_default()
    }
}

/// The exit codes. Over several puzzles the highest counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done = 0,
    Failed = 1,
    BadInput = 2,
    NoSolution = 3,
    SeveralSolutions = 4,
    Undecided = 5,
}

pub fn start() -> Result<()> {
    cpu::allowed()?;
    Ok(())
}

/// The profile of `--profile` and `--set`.
pub fn load_profile(name_or_file: &Path, set: &[String]) -> Result<Profile> {
    Draft::load(name_or_file, Path::new(""))?.resolve_with("--set", set)
}

/// The guard of `--force`. Each command adds its inputs.
pub fn guard(force: bool) -> Guard {
    Guard::new().force(force).standard_input()
}

/// Buffered standard output, for results. Unlike `println!` it reports a failed write, and
/// lets no control character through.
pub struct Stdout(BufWriter<StdoutLock<'static>>);

impl Stdout {
    pub fn new() -> Self {
        Self(BufWriter::with_capacity(64 << 10, std::io::stdout().lock()))
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.0.write_all(&text::printable(bytes.as_ref())).map_err(stdout_error)
    }

    pub fn finish(mut self) -> Result<()> {
        self.0.flush().map_err(stdout_error)
    }
}

pub fn stdout_error(cause: std::io::Error) -> Error {
    Error::write_failed("to standard output", &cause)
}

/// Prints a whole result to standard output.
pub fn emit(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut out = Stdout::new();
    out.write(bytes)?;
    out.finish()
}

/// Prints a line for people to standard error. If that fails there is nowhere left to say so.
pub fn note(message: impl std::fmt::Display) {
    let _ = std::io::stderr().write_all(&text::printable(format!("{message}\n").as_bytes()));
}

/// Such a pack is written all the same, since it is sound on this system.
pub fn warn_of_device(pack: &Path) {
    if is_windows_device(pack) {
        note(format_args!(
            "warning: {}: Windows keeps this name for a device, and cannot open the pack",
            pack.display()
        ));
    }
}
