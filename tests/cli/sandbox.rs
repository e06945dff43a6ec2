//! Runs the binary in an empty folder of its own.

use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

pub struct Sandbox(tempfile::TempDir);

/// What one run of the binary gave.
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// The binary, behind the emulator that `scripts/check-systems.sh` may name.
pub fn program() -> Vec<String> {
    let runner = std::env::var("PACKGEN_TEST_RUNNER").unwrap_or_default();
    runner.split_whitespace().chain([env!("CARGO_BIN_EXE_packgen")]).map(String::from).collect()
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command for `words`, which are split at white space.
    pub fn command(&self, words: &str) -> Command {
        let program = program();
        let mut command = Command::new(&program[0]);
        command.env_remove("PACKGEN_VECTORS");
        command.current_dir(self.0.path()).args(&program[1..]).args(words.split_whitespace());
        command
    }

    pub fn run(&self, words: &str) -> Run {
        Run::of(&mut self.command(words))
    }

    pub fn run_with_input(&self, words: &str, input: impl AsRef<[u8]>) -> Run {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).unwrap();
        file.rewind().unwrap();
        Run::of(self.command(words).stdin(file))
    }

    /// Runs a shell line in which `$P` is packgen.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Run {
        let line = line.replace("$P", &format!("'{}'", program().join("' '")));
        Run::of(Command::new("sh").args(["-c", &line]).current_dir(self.0.path()))
    }

    /// Runs a command that must succeed.
    #[track_caller]
    pub fn ok(&self, words: &str) -> Run {
        self.run(words).exits(0)
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(!err.contains("panicked"), "{err}");
        Self { code: output.status.code().unwrap_or(-1), out, err }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}", self.err);
        self
    }

    /// Asserts that standard error holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.err.contains(text), "{text:?} is not in {:?}", self.err);
        self
    }

    /// Standard output as JSON Lines.
    pub fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
