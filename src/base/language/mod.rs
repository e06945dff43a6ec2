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
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::LazyLock;

use self::catalogue::Catalogue;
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
        }

        impl Language {
            /// Every language.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The two letters of ISO 639-1, such as `en`.
            pub fn code(self) -> &'static str {
                match self {
                    $(Self::$name => $code,)*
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
