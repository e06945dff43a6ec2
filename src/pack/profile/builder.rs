//! Changes a profile's keys one by one, before it is checked as a whole.

use std::path::Path;

use super::{Draft, Profile};
use crate::base::error::Result;

/// A profile that is open to overrides, for a program that wants its own words in their errors.
/// [`Profile::load_with`] is the short way.
///
/// ```
/// let builder = packgen::ProfileBuilder::load("klasse_2")?.set("--set", "max_value=lots")?;
/// assert!(builder.build().unwrap_err().to_string().starts_with("--set max_value=lots:"));
/// # Ok::<(), packgen::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct ProfileBuilder(pub(crate) Draft);

impl ProfileBuilder {
    /// Starts from a built-in profile, or from a TOML file.
    ///
    /// # Errors
    /// If there is no such profile, or it cannot be read.
    pub fn load(name_or_file: impl AsRef<Path>) -> Result<Self> {
        Draft::load(name_or_file.as_ref(), Path::new("")).map(Self)
    }

    /// Overrides one key of the `[params]` from text such as `max_value=50`. An error about it starts
    /// with `origin`, which says where the text came from.
    ///
    /// # Errors
    /// If the text is not `KEY=VALUE`, or the family has no such key.
    pub fn set(mut self, origin: &str, key_and_value: &str) -> Result<Self> {
        self.0.set_argument(origin, key_and_value)?;
        Ok(self)
    }

    /// Adds a condition on every level, from text such as `blanks <= 9`. An error about it starts with `origin`.
    ///
    /// # Errors
    /// If the text is no [`Condition`](crate::conditions::Condition). Its column is checked by [`build`](Self::build).
    pub fn condition(mut self, origin: &str, text: &str) -> Result<Self> {
        self.0.add_condition_argument(origin, text)?;
        Ok(self)
    }

    /// Checks the keys together, and reads the files that they name.
    ///
    /// # Errors
    /// If a value is not valid, or the profile is impossible.
    pub fn build(&self) -> Result<Profile> {
        self.0.resolve()
    }
}
