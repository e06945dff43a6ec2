//! `packgen crossword`: the effort of single tasks.

use serde_json::json;

use super::{Exit, Stdout, note};
use crate::base::error::{Error, Result};
use crate::base::text::Lines;
use crate::families::crossword::effort::task::effort_of;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Print the points that a task adds to a level's score
    Effort(EffortArgs),
}

#[derive(Debug, clap::Args)]
struct EffortArgs {
    /// Such as "7 x 8" or "_ - 3 = 5" [default: a task on each line of standard input]
    task: Vec<String>,
    /// Print a line of JSON for each task
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let Command::Effort(args) = args.command;
    let answer = |task: &str| {
        let (task, effort) = (task.trim(), effort_of(task)?);
        Ok(match args.json {
            true => format!("{}\n", json!({ "task": task, "effort": effort })),
            false => format!("{:>6.2}  {task}\n", effort.as_f64()),
        })
    };
    let mut out = Stdout::new();
    if !args.task.is_empty() && args.task != ["-"] {
        out.write(answer(&args.task.join(" "))?)?;
        return out.finish().map(|()| Exit::Done);
    }
    let (mut lines, mut exit) = (Lines::open(None)?, None);
    let source = lines.name().to_owned();
    while let Some((number, line)) = lines.next_line()? {
        if line.trim().is_empty() {
            continue;
        }
        // One faulty task does not hide the others.
        exit = exit.max(Some(match answer(line).map_err(|error: Error| error.at_line(&source, number)) {
            Ok(text) => out.write(text).map(|()| Exit::Done)?,
            Err(error) => {
                note(format_args!("error: {error}"));
                Exit::BadInput
            }
        }));
    }
    out.finish()?;
    exit.ok_or_else(|| Error::input(format!("{source}: there is no task")))
}
