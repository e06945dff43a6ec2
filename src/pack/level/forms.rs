//! The forms that a level can take: JSON, its family's type, a picture and text.

use super::Level;
use crate::base::error::{Error, Result};
use crate::base::language::Language;
use crate::families::Common;
use crate::puzzle::drawing::{DrawOptions, Support, svg};
use crate::puzzle::play::Puzzle;
use crate::puzzle::{ExportContext, Flaw, TextOptions};

/// How [`Level::to_svg`] draws. Start from the default, and set what differs.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct SvgOptions {
    /// Fill in the answer.
    pub solution: bool,
    /// Whose signs to draw.
    pub language: Language,
    /// How much the picture helps the player.
    pub support: Support,
}

/// The words that go with a level on paper.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Caption {
    /// The name of its profile. That of a built-in profile is translated.
    pub heading: String,
    /// What the player has to do.
    pub instruction: String,
    /// A sentence that says so, if a math crossword takes logic besides calculating.
    pub logic_note: Option<&'static str>,
    /// A word for its difficulty, such as "hard", if its family has a scale of them.
    pub grade: Option<&'static str>,
    /// Why the level is drawn as for normal support, although another was asked for.
    pub unsupported: Option<&'static str>,
}

impl Level {
    /// The full level as JSON, as `export --format jsonl` writes it.
    ///
    /// # Errors
    /// If the record is no level of its family.
    pub fn to_json(&self) -> Result<String> {
        self.json(None)
    }

    /// The full level, with the member `steps` if its family has more to tell than the solution.
    ///
    /// # Errors
    /// If the record is no level of its family.
    pub fn to_json_with_steps(&self) -> Result<String> {
        self.to_json_with_steps_in(Language::English)
    }

    /// Like [`to_json_with_steps`](Self::to_json_with_steps), whose steps are in English.
    ///
    /// # Errors
    /// If the record is no level of its family.
    pub fn to_json_with_steps_in(&self, language: Language) -> Result<String> {
        self.json(Some(language))
    }

    /// The level as its family's own type, such as `sudoku::Puzzle`.
    ///
    /// # Errors
    /// If it is of another family, or the record is no level of its family.
    pub fn puzzle<P: Puzzle>(&self) -> Result<P> {
        let puzzle = self.named(self.parsed().and_then(|parsed| parsed.puzzle(&self.export_context())))?;
        let other_family =
            |_| Error::input(format!("this is a {} level, not a {} one", self.profile.family(), P::FAMILY));
        Ok(*puzzle.downcast().map_err(other_family)?)
    }

    /// The level as a picture.
    ///
    /// # Errors
    /// If the record is no level of its family.
    pub fn to_svg(&self, options: SvgOptions) -> Result<String> {
        self.named(self.svg(options))
    }

    /// The puzzle for a terminal, as `show` prints it.
    ///
    /// # Errors
    /// If the record is no level of its family.
    pub fn to_text(&self) -> Result<String> {
        self.to_text_with(TextOptions::default())
    }

    /// Like [`to_text`](Self::to_text), with the solution or the way to it.
    ///
    /// # Errors
    /// If the record is no level of its family.
    pub fn to_text_with(&self, options: TextOptions) -> Result<String> {
        Ok(self.named(self.parsed())?.describe(options))
    }

    /// What a sheet says of the level, or `None` if its family cannot be played on paper.
    ///
    /// # Errors
    /// If the record is no level of its family.
    pub fn caption(&self, language: Language, support: Support) -> Result<Option<Caption>> {
        let task =
            self.named(self.parsed())?.task(DrawOptions { language, support, ..DrawOptions::default() });
        let name = self.profile.display_name();
        Ok(task.map(|task| Caption {
            heading: self.profile.info().heading(name, language).unwrap_or_else(|| name.to_owned()),
            instruction: task.instruction,
            logic_note: task.logic_note,
            grade: self.profile.info().grade(self.score, language),
            unsupported: task.unsupported,
        }))
    }

    /// The level in a format of its family that has one line per level, such as `sdm` or `bank`.
    ///
    /// # Errors
    /// If the level has no such form.
    pub fn to_line(&self, format: &str) -> Result<String> {
        if !self.profile.kind().line_formats.contains(&format) {
            return Err(Error::input(format!("{} levels have no `{format}` form", self.profile.family())));
        }
        self.named(self.parsed().and_then(|parsed| parsed.export_line(format, self.score)))
    }

    #[cfg(feature = "authoring")]
    pub(crate) fn draw(&self, options: DrawOptions) -> Result<crate::puzzle::drawing::Drawing> {
        Ok(self.named(self.parsed())?.draw(options))
    }

    pub(crate) fn svg(&self, options: SvgOptions) -> Result<String, Flaw> {
        let SvgOptions { solution, language, support } = options;
        let drawing = self.parsed()?.draw(DrawOptions { solution, language, support, is_answer_key: false });
        let title = format!("{}, level {}", self.profile.display_name(), self.id);
        Ok(svg::render(&drawing, &title).into_string())
    }

    /// Appends the full level as JSON: the members that all families have, and then its own.
    pub(crate) fn write_full(&self, steps_in: Option<Language>, out: &mut Vec<u8>) -> Result<(), Flaw> {
        let common = Common {
            id: self.id,
            number: self.number,
            seed: &self.seed,
            family: self.profile.family(),
            score: self.score,
            effort: self.stored_or_rated_effort()?,
            date: self.date(),
            tags: &self.tags,
            replaces: self.replaces,
            context: self.export_context(),
            steps_in,
        };
        self.parsed()?.write_full(&common, out)
    }

    fn json(&self, steps_in: Option<Language>) -> Result<String> {
        let mut json = Vec::new();
        self.named(self.write_full(steps_in, &mut json))?;
        String::from_utf8(json).map_err(Error::failed)
    }

    fn export_context(&self) -> ExportContext<'_> {
        ExportContext {
            level_hash: self.id.hash,
            profile_id: self.profile.id(),
            display_name: self.profile.display_name(),
        }
    }
}
