//! `packgen hint`.

use std::path::{Path, PathBuf};

use packgen::play::{Hint, HintKind};
use packgen::{Game, Language, Pack, Result};

use crate::terminal::{Exit, emit};

const EXAMPLES: &str = r#"Examples:
  packgen hint packs/klasse_2.jsonl.zst 1
  packgen hint packs/klasse_2.jsonl.zst 1 --grade nudge --language de
  echo '[{"row":0,"column":4,"value":12}]' | packgen hint packs/klasse_2.jsonl.zst 1 --moves - --json

A Mahjong move is {"tiles":[17,80]}. Rows, columns and tiles count from 0.
Exit codes: 0 answered, 2 a move is unreadable or refused, 5 no answer within the budget."#;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The pack that holds the level
    pack: PathBuf,
    /// The level's number, from 1, its id or its date
    #[arg(value_name = "NUMBER|ID|DATE")]
    level: String,
    /// The player's moves so far, as a JSON array; - reads standard input
    #[arg(long, value_name = "FILE|-")]
    moves: Option<PathBuf>,
    /// The language of the hint
    #[arg(long, value_name = "de|en|fr|es|FILE", value_parser = crate::options::language, default_value_t = Language::English)]
    language: Language,
    /// Print only this grade of the hint [default: all three]
    #[arg(long, value_enum, conflicts_with = "json")]
    grade: Option<Grade>,
    /// Print the hint as JSON, with its marks and terms
    #[arg(long)]
    json: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Grade {
    /// Where to look
    Nudge,
    /// What to do there, without the answer
    Method,
    /// The answer, and why it holds
    Reason,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut game = Game::new(&Pack::open(&args.pack)?.level(&args.level)?)?;
    match &args.moves {
        Some(path) if path == Path::new("-") => game.play_json(std::io::stdin(), "standard input")?,
        Some(path) => game.play_file(path)?,
        None => {}
    }
    let hint = game.hint(args.language);
    emit(if args.json { format!("{}\n", serde_json::json!(hint)) } else { in_words(&hint, args.grade) })?;
    Ok(if hint.kind == HintKind::Unknown { Exit::Undecided } else { Exit::Done })
}

fn in_words(hint: &Hint, only: Option<Grade>) -> String {
    let mut words = String::new();
    for step in hint.steps.iter().chain([&hint.advice]) {
        let reason = &step.reason;
        words += &match (only, step.nudge.as_ref().zip(step.method.as_ref())) {
            (None, Some((nudge, method))) => format!("nudge: {nudge}\nmethod: {method}\nreason: {reason}\n"),
            (Some(Grade::Nudge), Some((nudge, _))) => format!("{nudge}\n"),
            (Some(Grade::Method), Some((_, method))) => format!("{method}\n"),
            (Some(Grade::Reason), _) | (_, None) => format!("{reason}\n"),
        };
    }
    if let (None | Some(Grade::Reason), Some(action)) = (only, &hint.advice.action) {
        words += &format!("move: {}\n", serde_json::json!(action));
    }
    words
}
