//! Writes text and numbers into SVG.

/// Text as it stands between tags, or in an attribute within double quotes.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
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

/// A position or a length, rounded to two decimals.
pub(crate) fn coordinate(value: impl Into<f64>) -> f64 {
    // Adding zero turns -0 into 0.
    (value.into() * 100.0).round() / 100.0 + 0.0
}
