//! A level in play.

mod saved;

use std::fmt;
use std::io::Read;
use std::sync::OnceLock;

use serde_json::{Map, Value};

use self::saved::Saved;
use crate::base::error::{Error, Result};
use crate::base::language::Language;
use crate::base::text;
use crate::pack::level::Level;
use crate::puzzle::play::{Hint, Move, Position, Target, View, refusal};

/// The most moves of one game, which bounds the time to undo one and the size of a saved game.
pub(crate) const MAX_MOVES: usize = 100_000;

/// A level of any family, and what a player has done with it.
///
/// ```
/// use packgen::{Game, Language, Profile};
///
/// let mut game = Game::new(&Profile::load("klasse_2")?.level("2030-01-01")?)?;
/// while let Some(next) = game.hint(Language::English).advice.action {
///     game.play(next)?;
/// }
/// assert!(game.is_won());
/// # Ok::<(), packgen::Error>(())
/// ```
pub struct Game {
    /// The full level.
    level: Value,
    /// The level as it is saved, once that has been worked out.
    saved: OnceLock<Saved>,
    position: Box<dyn Position>,
    moves: Vec<Move>,
    /// The moves taken back, the latest last.
    undone: Vec<Move>,
}

impl Game {
    /// Starts a game.
    ///
    /// # Errors
    /// If the level breaks the rules of its family.
    pub fn new(level: &Level) -> Result<Self> {
        Self::from_json(&level.to_json()?)
    }

    /// Starts a game from a full level, as [`Level::to_json`] and `packgen export` write it.
    ///
    /// # Errors
    /// If the text is no full level, or the level breaks the rules of its family.
    pub fn from_json(level: &str) -> Result<Self> {
        Self::open(
            serde_json::from_slice(level.as_bytes())
                .map_err(|cause| Error::input(cause).context("this is no level"))?,
        )
    }

    fn open(level: Value) -> Result<Self> {
        let position = (saved::kind_of(level.as_object().unwrap_or(&Map::new()))?.open)(&level)?;
        Ok(Self { level, saved: OnceLock::new(), position, moves: Vec::new(), undone: Vec::new() })
    }

    /// The full level as JSON.
    pub fn level_json(&self) -> String {
        self.level.to_string()
    }

    /// Makes a move. A wrong entry is a legal one.
    ///
    /// # Errors
    /// With [`Cause::RefusedMove`](crate::Cause::RefusedMove) if the rules do not allow it. Nothing changes then.
    pub fn play(&mut self, chosen: Move) -> Result<()> {
        if self.moves.len() == MAX_MOVES {
            return Err(refusal(format_args!("a game has at most {MAX_MOVES} moves")));
        }
        self.position.play(&chosen)?;
        self.moves.push(chosen);
        self.undone.clear();
        Ok(())
    }

    /// Takes the last move back. Returns false if there is none.
    pub fn undo(&mut self) -> bool {
        let Some(last) = self.moves.pop() else { return false };
        self.undone.push(last);
        self.position.restart();
        self.moves.iter().all(|earlier| self.position.play(earlier).is_ok())
    }

    /// Makes the move again that was taken back last. Returns false if there is none.
    pub fn redo(&mut self) -> bool {
        let Some(again) = self.undone.pop_if(|again| self.position.play(again).is_ok()) else { return false };
        self.moves.push(again);
        true
    }

    /// Whether [`redo`](Self::redo) has a move.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// The moves that stand, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether the level is solved.
    pub fn is_won(&self) -> bool {
        self.position.is_won()
    }

    /// The cells that break a rule which the player can see. They give nothing of the solution away.
    pub fn conflicts(&self) -> Vec<Target> {
        self.position.conflicts()
    }

    /// A mistake if there is one, and otherwise the easiest step from this position.
    pub fn hint(&self, language: Language) -> Hint {
        self.position.hint(language)
    }

    /// What to draw: the grid with its entries and choices, or the tiles and the free pairs. Its texts are English.
    pub fn view(&self) -> View {
        self.view_in(Language::English)
    }

    /// The [`view`](Self::view) with its numbers, signs and rules as the schools of a language write them.
    pub fn view_in(&self, language: Language) -> View {
        self.position.view(language)
    }

    /// Lays the remaining Mahjong tiles anew, so that they can be cleared. It counts as a move.
    ///
    /// # Errors
    /// With [`Cause::RefusedMove`](crate::Cause::RefusedMove) in other families, or if the tiles lie so that no faces would do.
    pub fn reshuffle(&mut self, seed: &str) -> Result<()> {
        self.play(self.position.reshuffle(seed)?)
    }

    /// The whole game as JSON, level and history included, for [`restore`](Self::restore). It takes about 1 kB, and 30 bytes for each move.
    pub fn save(&self) -> String {
        self.saved.get_or_init(|| Saved::of(&self.level)).to_text(&self.moves, &self.undone)
    }

    /// The game that [`save`](Self::save) wrote, in this or an earlier release.
    ///
    /// # Errors
    /// If the text is no saved game, is of a newer release, or holds a move that is refused.
    pub fn restore(saved: &str) -> Result<Self> {
        let saved = Saved::parse(saved)?;
        let mut game = Self::open(saved.full_level()?)?;
        let Saved { moves, undone, .. } = saved;
        // Playing the undone moves too proves that they can be redone.
        game.play_all(moves.iter().chain(undone.iter().rev()).cloned())?;
        game.position.restart();
        game.moves.clear();
        game.play_all(moves)?;
        Ok(Self { undone, ..game })
    }

    /// Makes the moves in order.
    ///
    /// # Errors
    /// As for [`play`](Self::play), naming the move, from 1. The moves before it stand.
    pub fn play_all(&mut self, moves: impl IntoIterator<Item = Move>) -> Result<()> {
        for (number, chosen) in (1..).zip(moves) {
            self.play(chosen).map_err(|error| error.context(format_args!("move {number}")))?;
        }
        Ok(())
    }

    /// Makes the moves in a file, which holds them as a JSON array.
    ///
    /// # Errors
    /// As for [`play_json`](Self::play_json), and if the file cannot be read.
    #[cfg(feature = "system")]
    pub fn play_file(&mut self, path: impl AsRef<std::path::Path>) -> Result<()> {
        let path = path.as_ref();
        self.play_text(&text::read_file(path)?).map_err(|error| error.in_file(path.display()))
    }

    /// Makes the moves in a JSON array of at most 4 MiB. Errors call the source `name`.
    ///
    /// # Errors
    /// If the text is no array of moves, or a move is refused.
    pub fn play_json(&mut self, source: impl Read, name: &str) -> Result<()> {
        self.play_text(&text::read_all(source, name)?).map_err(|error| error.in_file(name))
    }

    fn play_text(&mut self, json: &str) -> Result<()> {
        if !json.trim_start().starts_with('[') {
            return Err(Error::input("the moves must be a JSON array, which is `[]` if there are none"));
        }
        self.play_all(serde_json::from_str::<Vec<Move>>(json).map_err(Error::input)?)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("moves", &self.moves).finish_non_exhaustive()
    }
}
