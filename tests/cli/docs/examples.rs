//! Runs the code blocks of a page, and finds those that would escape the test.

use std::path::Path;
use std::process::{Command, Output};

use super::page::{Block, Marker, Page};
use crate::sandbox::{Sandbox, program};

/// Copies a folder of the project, without the packs that a developer may have built in it.
fn copy_folder(folder: &Path, sandbox: &Sandbox) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let is_source = path
            .extension()
            .is_some_and(|ending| ["toml", "lock", "txt"].iter().any(|known| ending == *known));
        if path.is_dir() {
            copy_folder(&path, sandbox);
        } else if is_source || folder == Path::new("packs/samples") || folder.starts_with("layouts") {
            sandbox.write(path.to_str().unwrap(), std::fs::read(&path).unwrap());
        }
    }
}

/// A fresh folder for one page. Its `.bin/packgen` starts the binary under test.
fn prepare_folder() -> Sandbox {
    let sandbox = Sandbox::new();
    copy_folder(Path::new("packs"), &sandbox);
    copy_folder(Path::new("layouts"), &sandbox);
    sandbox.write(".bin/script", format!("#!/bin/sh\nexec '{}' \"$@\"\n", program().join("' '")));
    // Linux refuses to start a file that is open for writing. A process that another thread is starting
    // may have inherited our handle of the script, so a separate process makes the copy that is run.
    sandbox.shell("install -m 755 .bin/script .bin/packgen").exits(0);
    sandbox
}

fn run_script(script: &str, sandbox: &Sandbox) -> Output {
    let search_path = format!("{}:{}", sandbox.path(".bin").display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-ec", script]).current_dir(sandbox.path(""));
    shell.env("PATH", search_path).env_remove("PACKGEN_VECTORS");
    shell.output().unwrap()
}

fn is_script(block: &Block) -> bool {
    block.language.as_deref() == Some("sh")
}

/// The first line of `quote` that starts no line of `printed`. A page may cut off a line's end,
/// since times and sizes vary.
fn misquoted_line<'a>(quote: &'a str, printed: &str) -> Option<&'a str> {
    let mut quoted_lines = quote.lines().map(str::trim);
    quoted_lines.find(|quoted| !printed.lines().any(|line| line.trim().starts_with(quoted)))
}

/// Runs a page up to its first fault, since each block may need the files of those before it.
pub fn run(page: &Page) -> Result<(), String> {
    let sandbox = prepare_folder();
    let mut printed = String::new();
    for block in &page.blocks {
        let expected_code = match &block.marker {
            Marker::File(name) => {
                sandbox.write(name, &block.text);
                continue;
            }
            Marker::Output => {
                if let Some(line) = misquoted_line(&block.text, &printed) {
                    return Err(page.fault(block.line, format_args!("{line:?} was not printed:\n{printed}")));
                }
                continue;
            }
            Marker::Exits(code) => *code,
            Marker::None if is_script(block) => 0,
            Marker::None | Marker::NotRun | Marker::Unknown(_) => continue,
        };
        let output = run_script(&block.text, &sandbox);
        let messages = String::from_utf8_lossy(&output.stderr);
        let code = output.status.code().unwrap_or(-1);
        if code != expected_code {
            let message = format!("exits {code}, not {expected_code}:\n{}{messages}", block.text);
            return Err(page.fault(block.line, message));
        }
        printed = format!("{}\n{messages}", String::from_utf8_lossy(&output.stdout));
    }
    Ok(())
}

/// Whether a command that runs, or a file that is saved, has the file name of `path` in it.
fn is_named(path: &str, blocks: &[Block]) -> bool {
    let name = path.rsplit('/').next().unwrap();
    blocks.iter().any(|block| match block.marker {
        Marker::NotRun => false,
        Marker::File(_) => block.text.contains(name),
        _ => is_script(block) && block.text.contains(name),
    })
}

fn why_untested(block: &Block, later_blocks: &[Block]) -> Option<String> {
    let Some(language) = block.language.as_deref() else {
        return Some("an indented block is not run; put it between fences".into());
    };
    match (&block.marker, language) {
        (Marker::Unknown(comment), _) => Some(format!("the comment {comment:?} means nothing to this test")),
        (Marker::File(name), "toml") if !is_named(name, later_blocks) => {
            Some(format!("no later example names {name}"))
        }
        (Marker::None, "toml") => Some("a toml block needs `file:` or `not run:` on the line before".into()),
        (Marker::None, "" | "bash" | "shell" | "console") => {
            Some("mark commands as sh, and anything else by its language or as text".into())
        }
        _ => None,
    }
}

/// A message for each block that looks like an example, but that `run` would pass over.
pub fn untested(page: &Page) -> Vec<String> {
    let mut faults = Vec::new();
    for (index, block) in page.blocks.iter().enumerate() {
        if let Some(reason) = why_untested(block, &page.blocks[index + 1..]) {
            faults.push(page.fault(block.line, reason));
        }
    }
    faults
}
