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
mod signals;
pub mod sudoku_hint;
pub mod sudoku_solve;
mod summary;
pub mod tune;
pub mod verify;

use std::io::{BufWriter, StdoutLock, Write};
use std::path::Path;

use crate::base::error::{Cause, Error, Result};
use crate::base::parallel::Jobs;
use crate::base::{cpu, files, text};
use crate::build::store::is_windows_device;
use crate::build::store::output::Staged;
use crate::pack::profile::{Draft, Profile};
use crate::pack::{self, Pack};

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
    signals::install()?;
    files::remember_inputs();
    Ok(())
}

/// The profile of `--profile` and `--set`.
pub fn load_profile(name_or_file: &Path, set: &[String]) -> Result<Profile> {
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
    Err(Error::input(refusal).because(Cause::WouldLose).in_file(path.display()))
}

/// Starts a result that has only one form, `own`. A name that promises another is a slip of the user.
fn stage_document(path: &Path, own: &str) -> Result<Staged> {
    let is_named = |form: &&str| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(form));
    match ["csv", "html", "json", "pdf", "png", "svg", "xlsx"].into_iter().find(is_named) {
        Some(other) if other != own => {
            let (own, other) = (own.to_uppercase(), other.to_uppercase());
            Err(Error::input(format!("this output is {own}, but its name says {other}"))
                .in_file(path.display()))
        }
        _ => stage_result(path),
    }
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
