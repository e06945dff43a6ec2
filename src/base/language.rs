//! The languages of worksheets and hints.

use std::str::FromStr;

use super::error::Error;

/// The language of a worksheet or a hint. It also picks the signs: `·` and `:`, or `×` and `÷`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Language {
    /// German
    #[default]
    #[cfg_attr(feature = "cli", value(name = "de"))]
    German,
    /// English
    #[cfg_attr(feature = "cli", value(name = "en"))]
    English,
}

impl Language {
    /// The one of two wordings that is in this language.
    pub(crate) fn pick<T>(self, german: T, english: T) -> T {
        match self {
            Self::German => german,
            Self::English => english,
        }
    }
}

/// Reads `de` or `en`.
impl FromStr for Language {
    type Err = Error;

    fn from_str(code: &str) -> Result<Self, Error> {
        match code {
            "de" => Ok(Self::German),
            "en" => Ok(Self::English),
            _ => Err(Error::input(format!("unknown language {code:?}; valid names: de, en"))),
        }
    }
}
