//! HTML and SVG in which text stays text: a string can enter only through [`markup!`], which
//! escapes it.

use std::ops::AddAssign;

/// A piece of well-formed HTML or SVG.
#[derive(Debug, Clone, Default)]
pub(crate) struct Markup(String);

/// Like `format!`, but every value is named after the template and goes through [`ToMarkup`].
macro_rules! markup {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($template:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        // `concat!` keeps the template from capturing a variable, which would not be escaped.
        $crate::puzzle::drawing::markup::Markup::trusted(format!(
            concat!($template)
            $(, $name = $crate::puzzle::drawing::markup::ToMarkup::to_markup(&markup!(@value $name $($value)?)))*
        ))
    };
}
pub(crate) use markup;

impl Markup {
    /// Takes `source` as it is, so it must hold nothing that a user wrote.
    pub(crate) fn trusted(source: String) -> Self {
        Self(source)
    }

    pub(crate) fn into_string(self) -> String {
        self.0
    }
}

impl AddAssign for Markup {
    fn add_assign(&mut self, more: Self) {
        self.0 += &more.0;
    }
}

impl FromIterator<Self> for Markup {
    fn from_iter<I: IntoIterator<Item = Self>>(pieces: I) -> Self {
        Self(pieces.into_iter().map(|piece| piece.0).collect())
    }
}

/// A value's form between tags, or in an attribute within double quotes.
pub(crate) trait ToMarkup {
    fn to_markup(&self) -> String;
}

impl ToMarkup for Markup {
    fn to_markup(&self) -> String {
        self.0.clone()
    }
}

impl ToMarkup for str {
    fn to_markup(&self) -> String {
        let mut escaped = String::with_capacity(self.len());
        for letter in self.chars() {
            match letter {
                '&' => escaped += "&amp;",
                '<' => escaped += "&lt;",
                '>' => escaped += "&gt;",
                '"' => escaped += "&quot;",
                '\t' | '\n' | '\r' => escaped.push(letter),
                // XML has no way to write these.
                '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
                _ => escaped.push(letter),
            }
        }
        escaped
    }
}

impl ToMarkup for String {
    fn to_markup(&self) -> String {
        self.as_str().to_markup()
    }
}

/// A coordinate, to two decimals.
impl ToMarkup for f64 {
    fn to_markup(&self) -> String {
        // Adding zero turns -0 into 0.
        ((self * 100.0).round() / 100.0 + 0.0).to_string()
    }
}

impl ToMarkup for f32 {
    fn to_markup(&self) -> String {
        f64::from(*self).to_markup()
    }
}

impl ToMarkup for usize {
    fn to_markup(&self) -> String {
        self.to_string()
    }
}

impl<T: ToMarkup + ?Sized> ToMarkup for &T {
    fn to_markup(&self) -> String {
        T::to_markup(self)
    }
}

/// `None` writes nothing.
impl<T: ToMarkup> ToMarkup for Option<T> {
    fn to_markup(&self) -> String {
        self.as_ref().map(T::to_markup).unwrap_or_default()
    }
}
