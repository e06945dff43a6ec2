//! Showing levels to people: in a terminal, as a picture, and on paper.

use super::Family;
use super::drawing::{DrawOptions, Drawing};
use crate::base::language::Language;
use crate::base::score::Score;

pub(crate) trait Show: Family {
    /// The level for a terminal, ending in a newline.
    fn describe(&self, level: &Self::Level, options: DescribeOptions) -> String;

    /// The way to the solution as JSON, or `None` if the full level already holds it.
    fn steps(&self, _level: &Self::Level) -> Option<serde_json::Value> {
        None
    }

    /// The level as a player sees it. With `solution` the support makes no difference.
    fn draw(&self, level: &Self::Level, options: DrawOptions) -> Drawing;

    /// What a sheet says of the level as `options` draw it, or `None` if it cannot be played on paper.
    fn task(&self, _level: &Self::Level, _options: DrawOptions) -> Option<Task> {
        None
    }

    /// The heading for a profile with a built-in display name: in `language`, and true of these
    /// parameters even if they were overridden. `None` for a name that a user chose.
    fn heading(&self, _display_name: &str, _language: Language) -> Option<String> {
        None
    }

    /// A word for a level's difficulty, such as "hard", where the family has a scale of them.
    fn grade(&self, _score: Score, _language: Language) -> Option<&'static str> {
        None
    }
}

/// What `show` prints besides the puzzle.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct DescribeOptions {
    pub solution: bool,
    pub steps: bool,
}

/// A level's task on paper.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Task {
    pub instruction: String,
    /// Why the level is drawn as for normal support although another was asked for, as a clause.
    pub unsupported: Option<&'static str>,
}
