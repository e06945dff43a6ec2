//! `packgen crossword`: the effort of single tasks.

use packgen::{ErrorKind, Result, Score, crossword};
use serde_json::json;

use crate::terminal::{Exit, Stdout, emit, note};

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

impl EffortArgs {
    fn line(&self, task: &str, effort: Score) -> String {
        if self.json {
            format!("{}\n", json!({ "task": task, "effort": effort }))
        } else {
            format!("{:>6.2}  {task}\n", effort.as_f64())
        }
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let Command::Effort(args) = args.command;
    if !args.task.is_empty() && args.task != ["-"] {
        let task = args.task.join(" ");
        emit(args.line(task.trim(), crossword::effort(&task)?))?;
        return Ok(Exit::Done);
    }
    let mut out = Stdout::new();
    let mut exit = Exit::Done;
    for rated in crossword::efforts(std::io::stdin(), "standard input") {
        match rated {
            Ok(rated) => out.write(args.line(&rated.task, rated.effort))?,
            // One faulty task must not hide the others.
            Err(error) if error.kind() == ErrorKind::Input => {
                note(format_args!("error: {error}"));
                exit = Exit::BadInput;
            }
            Err(error) => return Err(error),
        }
    }
    out.finish()?;
    Ok(exit)
}
