//! packgen's core in terms of text, which is all that the bindings share with their hosts.
//!
//! Levels, moves, hints and views cross as the JSON that the command speaks. Whatever the bindings
//! would otherwise each decide (defaults, limits, the wording of errors) is decided here.

#![forbid(unsafe_code)]

mod failure;
mod generate;
mod pack;

pub use packgen::Game;
use packgen::{Language, Level, SvgOptions};
use serde::Serialize;

pub use self::failure::{Failure, Result, guarded};
pub use self::generate::{generate, level_from_seed, profiles, seeded_level};
pub use self::pack::{Pack, level, read_pack, record};

/// The longest text that a host may pass. Running out of memory would end its process.
const MAX_TEXT_BYTES: usize = 16 << 20;

/// Starts a game from a full level.
pub fn new_game(level: &str) -> Result<Game> {
    Ok(Game::from_json(limited("the level", level)?)?)
}

/// The game that [`Game::save`] wrote.
pub fn restore_game(saved: &str) -> Result<Game> {
    Ok(Game::restore(limited("the saved game", saved)?)?)
}

/// Makes a move.
pub fn play(game: &mut Game, chosen: &str) -> Result<()> {
    Ok(game
        .play(serde_json::from_slice(limited("the move", chosen)?.as_bytes()).map_err(Failure::invalid)?)?)
}

/// A hint in the language with this code, or in that of a catalogue in TOML. The default is English.
pub fn hint(game: &Game, language: Option<&str>) -> Result<String> {
    json(&game.hint(language_of(language)?))
}

/// A view whose texts are in a language, as for [`hint`].
pub fn view(game: &Game, language: Option<&str>) -> Result<String> {
    json(&game.view_in(language_of(language)?))
}

/// Draws a full level, with the signs of a language as for [`hint`].
pub fn to_svg(level: &str, solution: bool, language: Option<&str>) -> Result<String> {
    let mut options = SvgOptions::default();
    (options.solution, options.language) = (solution, language_of(language)?);
    Ok(Level::from_json(limited("the level", level)?)?.to_svg(options)?)
}

/// A view, a list of moves or the like as JSON.
pub fn json(value: &(impl Serialize + ?Sized)) -> Result<String> {
    serde_json::to_string(value).map_err(Failure::invalid)
}

fn language_of(code_or_toml: Option<&str>) -> Result<Language> {
    Ok(match code_or_toml {
        None => Language::English,
        Some(toml) if toml.contains('=') => {
            Language::from_catalogue(toml).map_err(|error| error.context("the catalogue"))?
        }
        Some(code) => code.parse()?,
    })
}

fn limited<'a>(name: &str, text: &'a str) -> Result<&'a str> {
    if text.len() > MAX_TEXT_BYTES {
        let limit = MAX_TEXT_BYTES >> 20;
        return Err(Failure::invalid(format_args!("{name} is longer than the limit of {limit} MiB")));
    }
    Ok(text)
}
