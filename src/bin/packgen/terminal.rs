//! Standard output, standard error, progress bars and exit codes.

use std::borrow::Cow;
use std::io::{BufWriter, StdoutLock, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use packgen::{Error, ErrorKind, Result};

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

/// Buffered standard output, for results. Unlike `println!` it reports a failed write, and
/// lets no control character through.
pub struct Stdout(BufWriter<StdoutLock<'static>>);

impl Stdout {
    pub fn new() -> Self {
        Self(BufWriter::with_capacity(64 << 10, std::io::stdout().lock()))
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.0.write_all(&printable(bytes.as_ref())).map_err(stdout_error)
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

/// Like [`emit`], for a command whose exit code is its verdict. It goes on even if nobody reads along.
pub fn emit_verdict(bytes: impl AsRef<[u8]>) -> Result<()> {
    match emit(bytes) {
        Err(error) if error.kind() == ErrorKind::ClosedPipe => Ok(()),
        outcome => outcome,
    }
}

/// A result as one line of JSON, with its newline.
pub fn json_line(value: &impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string(value).map_err(Error::failed)? + "\n")
}

/// Prints a line for people to standard error. If that fails there is nowhere left to say so.
pub fn note(message: impl std::fmt::Display) {
    let _ = std::io::stderr().write_all(&printable(format!("{message}\n").as_bytes()));
}

/// UTF-8 in which nothing can steer a terminal. A control character other than a newline or a tab
/// becomes an escape such as `\u001b`, which within a JSON or TOML string still means the same.
pub fn printable(text: &[u8]) -> Cow<'_, [u8]> {
    // The controls from U+0080 on start with the byte 0xc2. The test uses `&` and `|` instead of
    // branches, so that the compiler can run it on many bytes at once.
    let is_suspect =
        |byte: u8| (byte < b' ') & (byte != b'\n') & (byte != b'\t') | (byte == 0x7f) | (byte == 0xc2);
    if !text.iter().fold(false, |found, &byte| found | is_suspect(byte)) {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len());
    for letter in String::from_utf8_lossy(text).chars() {
        if letter.is_control() && !matches!(letter, '\n' | '\t') {
            safe += &format!("\\u{:04x}", u32::from(letter));
        } else {
            safe.push(letter);
        }
    }
    safe.into_bytes().into()
}

/// A progress bar, which draws only on a terminal.
pub fn bar(levels: u64, quiet: bool) -> ProgressBar {
    styled(ProgressBar::new(levels), "{wide_bar} {human_pos}/{human_len} levels, {rate}/s, ETA {eta}", quiet)
}

/// For levels whose number is not known beforehand.
pub fn counter(quiet: bool) -> ProgressBar {
    styled(ProgressBar::no_length(), "{spinner} {human_pos} levels, {rate}/s", quiet)
}

/// For a search, whose position is a percentage and whose message says what it has tried.
pub fn search_bar(quiet: bool) -> ProgressBar {
    styled(ProgressBar::new(100), "{wide_bar} {msg}, {elapsed}", quiet)
}

fn styled(bar: ProgressBar, template: &str, quiet: bool) -> ProgressBar {
    if quiet {
        return ProgressBar::hidden();
    }
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{:.0}", state.per_sec());
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid").with_key("rate", rate);
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
