//! `packgen hint`.

use std::path::{Path, PathBuf};

use super::{Exit, emit};
use crate::base::error::{Error, Result};
use crate::base::language::Language;
use crate::base::text;
use crate::game::Game;
use crate::pack::Pack;
use crate::puzzle::play::{Hint, HintKind, Move};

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
    #[arg(long, value_enum, default_value_t = Language::English)]
    language: Language,
    /// Print the hint as JSON, with its marks and terms
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut game = Game::new(&Pack::open(&args.pack)?.level(&args.level)?)?;
    if let Some(path) = &args.moves {
        play_file(&mut game, path)?;
    }
    let hint = game.hint(args.language);
    emit(if args.json { format!("{}\n", serde_json::json!(hint)) } else { in_words(&hint) })?;
    Ok(if hint.kind == HintKind::Unknown { Exit::Undecided } else { Exit::Done })
}

fn play_file(game: &mut Game, path: &Path) -> Result<()> {
    let (name, json) = match path == Path::new("-") {
        true => ("standard input".to_owned(), text::read_all(std::io::stdin(), "standard input")?),
        false => (path.display().to_string(), text::read_file(path)?),
    };
    if !json.trim_start().starts_with('[') {
        return Err(
            Error::input("the moves must be a JSON array, which is `[]` if there are none").in_file(name)
        );
    }
    let moves: Vec<Move> = serde_json::from_str(&json).map_err(|cause| Error::input(cause).in_file(&name))?;
    game.play_all(moves).map_err(|error| error.in_file(name))
}

fn in_words(hint: &Hint) -> String {
    let reasons = hint.steps.iter().chain([&hint.advice]).map(|step| format!("{}\n", step.reason));
    let action = hint.advice.action.as_ref().map(|action| format!("move: {}\n", serde_json::json!(action)));
    reasons.chain(action).collect()
}
