//! `packgen hint`.

use std::path::{Path, PathBuf};

use packgen::play::{Hint, HintKind};
use packgen::{Game, Language, Pack, Result};

use crate::terminal::{Exit, emit};

const EXAMPLES: &str = r#"Examples:
  packgen hint packs/klasse_2.jsonl.zst 1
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
    /// The language of the reasons
    #[arg(long, value_parser = crate::options::language(), default_value_t = Language::English)]
    language: Language,
    /// Print the hint as JSON, with its marks and terms
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut game = Game::new(&Pack::open(&args.pack)?.level(&args.level)?)?;
    match &args.moves {
        Some(path) if path == Path::new("-") => game.play_json(std::io::stdin(), "standard input")?,
        Some(path) => game.play_file(path)?,
        None => {}
    }
    let hint = game.hint(args.language);
    emit(if args.json { format!("{}\n", serde_json::json!(hint)) } else { in_words(&hint) })?;
    Ok(if hint.kind == HintKind::Unknown { Exit::Undecided } else { Exit::Done })
}

fn in_words(hint: &Hint) -> String {
    let mut words = String::new();
    for step in hint.steps.iter().chain([&hint.advice]) {
        words += &format!("{}\n", step.reason);
    }
    if let Some(action) = &hint.advice.action {
        words += &format!("move: {}\n", serde_json::json!(action));
    }
    words
}
