//! Reads a JSON value into a Rust type, and says in a user's words where and why it does not fit.

use std::fmt::{self, Display};

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::{Path, Segment};

use super::names::snake_case;

/// Reads `value` as a `T`.
pub(crate) fn read<T: DeserializeOwned>(value: &Value) -> Result<T, Mismatch> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let problem = Problem::new(&error.inner().to_string(), value_at(value, error.path()));
        Mismatch { path: error.path().clone(), problem }
    })
}

/// Reads JSON text as a `T`, or says why it is none.
pub(crate) fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, String> {
    let value = serde_json::from_slice(json).map_err(|syntax| syntax.to_string())?;
    read(&value).map_err(|mismatch| mismatch.in_words())
}

/// Whether `text` is a number such as `1,5` or `10,000`.
pub(crate) fn is_number_with_comma(text: &str) -> bool {
    let digits = text.trim().trim_start_matches(['+', '-']).replace([',', '.'], "");
    text.contains(',') && !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit())
}

fn value_at<'a>(root: &'a Value, path: &Path) -> &'a Value {
    path.iter().fold(root, |value, segment| match segment {
        Segment::Seq { index } => &value[index],
        Segment::Map { key } | Segment::Enum { variant: key } => &value[key],
        Segment::Unknown => value,
    })
}

/// A value that does not fit its type.
#[derive(Debug, Clone)]
pub(crate) struct Mismatch {
    path: Path,
    pub problem: Problem,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Problem {
    /// A member that has no default, as JSON spells it.
    Missing(String),
    /// A whole number that is negative or too large for any limit. Its key knows the true limits.
    OutOfRange(i128),
    /// A value of the wrong kind, with the whole explanation.
    Unfit(String),
}

impl Problem {
    /// Translates serde's `message` about the value `found`, which speaks of Rust's types.
    fn new(message: &str, found: &Value) -> Self {
        if let Some(key) = message.strip_prefix("missing field ") {
            return Self::Missing(key.trim_matches('`').to_owned());
        }
        let is_about_type = ["invalid type: ", "invalid value: ", "unknown variant "]
            .iter()
            .any(|start| message.starts_with(start));
        let Some((seen, rust_type)) = message.rsplit_once(", expected ").filter(|_| is_about_type) else {
            return Self::Unfit(message.to_owned());
        };
        let is_whole = matches!(rust_type, "u8" | "u16" | "u32" | "u64" | "usize" | "i32" | "i64");
        if is_whole && let Some(number) = found.as_number().and_then(serde_json::Number::as_i128) {
            return Self::OutOfRange(number);
        }
        // Such text comes from an argument, where whatever is no TOML counts as text.
        if (is_whole || rust_type == "f64")
            && let Some(text) = found.as_str().filter(|text| is_number_with_comma(text))
        {
            return Self::Unfit(format!(
                "{text} has a comma; write decimals with a point, and thousands without a separator"
            ));
        }
        let expected = match rust_type {
            _ if is_whole && found.is_f64() => "a whole number without a point or separator",
            _ if is_whole => "a whole number",
            "f64" => "a number",
            "a boolean" => "true or false",
            "a string" | "a borrowed string" | "path string" => "text in quotes",
            "string or map" => "a name in quotes",
            "a sequence" => r#"a list such as ["a", "b"]"#,
            _ if rust_type == "a map" || rust_type.starts_with("struct ") => "a table",
            other => other,
        };
        let seen = match seen.split_once(": ").filter(|_| seen.starts_with("invalid ")) {
            Some((_, "sequence")) => "a list",
            Some((_, "map")) => "a table",
            Some((_, seen)) => seen,
            None => seen.trim_start_matches("unknown variant "),
        };
        Self::Unfit(format!("expected {expected}, found {seen}"))
    }
}

impl Mismatch {
    /// The outermost key above the value, as it was written.
    pub(crate) fn key(&self) -> Option<&str> {
        self.path.iter().find_map(|segment| match segment {
            Segment::Map { key } => Some(key.as_str()),
            _ => None,
        })
    }

    /// The problem with the way to its value as JSON spells it, such as `tiles[3].x`.
    pub(crate) fn in_words(&self) -> String {
        let problem = match &self.problem {
            Problem::Missing(key) => format!("the key `{key}` is missing"),
            _ => self.to_string(),
        };
        if self.path.iter().len() == 0 { problem } else { format!("`{}`: {problem}", self.path) }
    }
}

/// The problem without its key, which callers name together with its place.
impl Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.problem {
            Problem::Missing(key) => write!(f, "the key `{}` is missing", snake_case(key)),
            Problem::OutOfRange(number) if *number < 0 => write!(f, "{number} is below the limit of 0"),
            Problem::OutOfRange(number) => write!(f, "{number} is far above the limit"),
            Problem::Unfit(message) => f.write_str(message),
        }
    }
}
