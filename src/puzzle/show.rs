//! Showing levels to people: in a terminal, as a picture, and on paper.

use super::Flaw;
use super::drawing::{DrawOptions, Drawing};
use crate::base::language::Language;
use crate::base::score::Score;

/// Shows a level. A family implements it for its [`Parsed`](super::Parsed) levels.
pub(crate) trait Show {
    /// The level for a terminal, ending in a newline.
    fn describe(&self, options: TextOptions) -> String;

    /// The way to the solution as JSON, or `None` if the full level already holds it.
    fn steps(&self, _language: Language) -> Option<serde_json::Value> {
        None
    }

    /// The level as a player sees it. With `solution` the support makes no difference.
    fn draw(&self, options: DrawOptions) -> Drawing;

    /// What a sheet says of the level as `options` draw it, or `None` if it cannot be played on paper.
    fn task(&self, _options: DrawOptions) -> Option<Task> {
        None
    }

    /// What else a page may give the player.
    #[cfg(feature = "authoring")]
    fn aids(&self, _options: DrawOptions) -> Aids {
        Aids::default()
    }

    /// The level in one of the listing's line formats, or why it has no such form.
    fn export_line(&self, format: &str, _score: Score) -> Result<String, Flaw> {
        Err(Flaw::broken(format_args!("these levels have no `{format}` form")))
    }
}

/// What [`Level::to_text_with`](crate::Level::to_text_with) prints besides the puzzle. Start from the
/// default, and set what differs.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct TextOptions {
    /// Add the solved puzzle.
    pub solution: bool,
    /// Add the way to the solution.
    pub steps: bool,
    /// The language of the steps, and of the signs in a crossword. The default is English.
    pub language: Language,
}

impl Default for TextOptions {
    fn default() -> Self {
        Self { solution: false, steps: false, language: Language::English }
    }
}

/// A level's task on paper.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Task {
    pub instruction: String,
    /// What to tell a player who expects to calculate, if this sheet takes logic too.
    pub logic_note: Option<&'static str>,
    /// Why the level is drawn as for normal support although another was asked for, as a clause.
    pub unsupported: Option<&'static str>,
}

/// What helps a player on paper, besides the puzzle and its task.
#[cfg(feature = "authoring")]
#[derive(Debug, Clone, Default)]
pub(crate) struct Aids {
    /// A picture that shows the task to a child who cannot read yet.
    pub worked_example: Option<Drawing>,
    /// Whether the calculations have to be written down.
    pub needs_squares: bool,
    pub table: Option<Table>,
}

/// Facts for a player to look up.
#[cfg(feature = "authoring")]
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Table {
    pub title: String,
    pub explanation: String,
    /// Each has a heading, and rows of a key and a text.
    pub sections: Vec<(String, Vec<[String; 2]>)>,
}
