//! The languages of worksheets and hints.
//!
//! All wording is in `locales/`, in one catalogue for each language. Code never branches on the
//! language. It names an entry and gives a value for each placeholder:
//!
//! ```text
//! say!(language, "mahjong.hint.take_back", count = 3)     "Take back the last 3 moves."
//! ```
//!
//! To add a language, translate `locales/en.toml`, and name the file in `languages!` below.

mod catalogue;
mod own;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::LazyLock;

use self::catalogue::Catalogue;
pub use self::own::OwnLanguage;
use super::error::Error;

/// Declares [`Language`], with a variant for each file of `locales/`.
macro_rules! languages {
    ($($(#[$attribute:meta])* $name:ident = $code:literal,)*) => {
        /// The language of a worksheet or a hint. It also picks the signs: `·` and `:`, or `×` and `÷`.
        ///
        /// It is parsed from its code, such as `en`, and displays as that code.
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Language {
            $($(#[$attribute])* $name,)*
            /// A catalogue of the user's own, from [`Language::from_catalogue`].
            Own(OwnLanguage),
        }

        impl Language {
            /// Every built-in language.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The two letters of ISO 639-1, such as `en`.
            pub fn code(self) -> &'static str {
                match self {
                    $(Self::$name => $code,)*
                    Self::Own(own) => own.code(),
                }
            }

            /// The catalogue is parsed when it is first needed.
            fn catalogue(self) -> &'static Catalogue {
                match self {
                    $(Self::$name => {
                        static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
                            let source = include_str!(concat!("../../../locales/", $code, ".toml"));
                            Catalogue::parse(source).expect("a test parses every built-in catalogue")
                        });
                        &CATALOGUE
                    })*
                    Self::Own(own) => own.catalogue(),
                }
            }
        }
    };
}

languages! {
    /// German
    #[default]
    German = "de",
    /// English
    English = "en",
    /// French, model-translated
    French = "fr",
    /// Spanish, model-translated
    Spanish = "es",
}

/// The name of an entry in the catalogues. Make one with [`key!`], so that the tests find it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Key(pub &'static str);

/// A [`Key`] as a value, for a table or a `match`.
macro_rules! key {
    ($key:literal) => {
        $crate::base::language::Key($key)
    };
}

/// The wording of an entry as a `String`, with its placeholders filled in.
///
/// The entry is a string literal or a [`Key`]. Each value is anything that displays, and is given as
/// `name = value`, or as `name` alone for a variable of that name.
macro_rules! say {
    (@value $name:ident) => { &$name };
    (@value $name:ident $value:expr) => { &$value };
    ($language:expr, $key:literal $($values:tt)*) => {
        $crate::base::language::say!($language, $crate::base::language::Key($key) $($values)*)
    };
    ($language:expr, $key:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $language.fill($key, &[$((stringify!($name), $crate::base::language::say!(@value $name $($value)?))),*])
    };
}

pub(crate) use {key, say};

impl Language {
    /// The language of a catalogue in TOML, which is written like `locales/en.toml`.
    ///
    /// It also has `code`, such as `"it"`. With `base`, such as `"en"`, the entries that it leaves out are those of that
    /// built-in language. A catalogue stays in memory, and a program can have 64 different ones.
    ///
    /// ```
    /// let pirate = packgen::Language::from_catalogue("code = 'en'\nbase = 'en'\nhint.won = 'Arr!'")?;
    /// assert_eq!(pirate.code(), "en");
    /// # Ok::<(), packgen::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is longer than 256 KiB, an entry is unknown or missing, or has a placeholder that the entry cannot have.
    pub fn from_catalogue(toml: &str) -> Result<Self, Error> {
        let built_in = |code: &str| Ok(code.parse::<Self>()?.catalogue());
        OwnLanguage::load(toml, Self::English.catalogue(), built_in).map(Self::Own)
    }

    /// Like [`from_catalogue`](Self::from_catalogue), from a file.
    ///
    /// # Errors
    /// Also if the file cannot be read.
    #[cfg(feature = "system")]
    pub fn from_file(path: impl AsRef<std::path::Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::from_catalogue(&super::text::read_file(path)?).map_err(|error| error.in_file(path.display()))
    }

    /// The wording of an entry that has no placeholders.
    pub(crate) fn text(self, key: Key) -> &'static str {
        self.catalogue().wording(key.0, None)
    }

    /// What [`say!`] expands to.
    pub(crate) fn fill(self, key: Key, values: &[(&str, &dyn Display)]) -> String {
        self.catalogue().fill(key.0, values)
    }

    /// Such as `3, 6 and 9`.
    pub(crate) fn all_of(self, items: impl IntoIterator<Item = impl Display>) -> String {
        self.list(items, key!("list.all_of"))
    }

    /// Such as `3, 6 or 9`.
    pub(crate) fn one_of(self, items: impl IntoIterator<Item = impl Display>) -> String {
        self.list(items, key!("list.one_of"))
    }

    fn list(self, items: impl IntoIterator<Item = impl Display>, pattern: Key) -> String {
        let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        let last = items.pop().unwrap_or_default();
        if items.is_empty() {
            return last;
        }
        let mut separator = self.text(key!("list.separator"));
        if items.iter().chain([&last]).any(|item| has_decimal_comma(item)) {
            separator = self.text(key!("list.separator_beside_commas"));
        }
        say!(self, pattern, others = items.join(separator), last)
    }

    /// The number with its digits in groups of three, such as `10,000`.
    pub(crate) fn grouped(self, number: u32) -> String {
        let mut digits = number.to_string();
        let separator = say!(self, "number.group_separator", count = digits.len());
        let mut end = digits.len();
        while end > 3 {
            end -= 3;
            digits.insert_str(end, &separator);
        }
        digits
    }
}

fn has_decimal_comma(text: &str) -> bool {
    text.as_bytes().windows(3).any(|three| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']))
}

impl Display for Language {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.code())
    }
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(code: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|language| language.code() == code).ok_or_else(|| {
            let codes: Vec<&str> = Self::ALL.iter().map(|language| language.code()).collect();
            Error::input(format!("unknown language {code:?}; valid names: {}", codes.join(", ")))
        })
    }
}
