//! Reads the levels of a foreign file into memory, without making a pack of them.

use std::io::Read;

use super::compact::{self, HeaderCache};
use super::level::Level;
use crate::base::error::{Error, Result};
use crate::base::text::Lines;
use crate::families;
use crate::puzzle::import::LevelText;

impl Level {
    /// Reads, proves and rates the levels of `family` in any form that `packgen import` reads.
    /// Errors call the source `name`, and a level's number is its position there.
    ///
    /// A level that is not sound gives an error with its line, and the levels after it still follow.
    /// A fault of the whole source ends them. Duplicates are not left out.
    ///
    /// ```
    /// let typed = "1.....2..3.....4\n1...............\n";
    /// let levels: Vec<_> = packgen::Level::read_all("sudoku", typed.as_bytes(), "typed")?.collect();
    /// assert!(levels[0].is_ok());
    /// assert_eq!(levels[1].as_ref().unwrap_err().line(), Some(2));
    /// # Ok::<(), packgen::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such family.
    pub fn read_all<R: Read + 'static>(
        family: &str,
        source: R,
        name: &str,
    ) -> Result<impl Iterator<Item = Result<Self>> + use<R>> {
        let kind = families::named(family)?;
        let mut texts = (kind.split)(Lines::new(Box::new(source), name));
        let mut adopter = (kind.adopter)();
        let mut headers = HeaderCache::default();
        let mut adopt = move |level: LevelText, number: u64| {
            let mut text = level.text.map_err(Error::input)?;
            if let Some(header) = &level.pack_header {
                text = compact::full_level(&*headers.parse(header, kind)?, &text)?;
            }
            Self::adopted(kind, adopter.adopt(&text)?, number)
        };
        let name = name.to_owned();
        let mut has_failed = false;
        Ok((1..).map_while(move |number| {
            if has_failed {
                return None;
            }
            let level = texts.next()?;
            has_failed = level.is_err();
            Some(level.and_then(|level| {
                let line = level.line;
                adopt(level, number).map_err(|error| error.at_line(&name, line))
            }))
        }))
    }
}
