//! Reads a JSON value into a Rust type, and says in a user's words where and why it does not fit.

use std::fmt::{self, Display};

use serde::de::value::{MapAccessDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Expected, Unexpected, Visitor};
use serde_json::Value;

use super::names::snake_case;

/// Reads `value` as a `T`.
pub(crate) fn read<T: DeserializeOwned>(value: &Value) -> Result<T, Mismatch> {
    T::deserialize(Reader(value))
}

/// Reads JSON text as a `T`, or says why it is none. It is slower than a direct read, but each type
/// costs far less code.
pub(crate) fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, String> {
    let value = serde_json::from_slice(json).map_err(|syntax| syntax.to_string())?;
    read(&value).map_err(|mismatch| mismatch.in_words())
}

/// Whether `text` is a number such as `1,5` or `10,000`.
pub(crate) fn is_number_with_comma(text: &str) -> bool {
    let digits = text.trim().trim_start_matches(['+', '-']).replace([',', '.'], "");
    text.contains(',') && !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit())
}

/// A value that does not fit its type. It is boxed, since every derived reader passes it on many times.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Mismatch(Box<(Option<String>, Problem)>);

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Problem {
    /// A member that has no default, as JSON spells it.
    Missing(&'static str),
    /// A whole number that is negative or too large for any limit. Its key knows the true limits.
    OutOfRange(i128),
    Unfit {
        expected: String,
        found: String,
    },
    /// In the words of the type's own reader.
    Other(String),
}

impl Mismatch {
    /// The outermost key above the value, as it was written.
    pub(crate) fn key(&self) -> Option<&str> {
        self.0.0.as_deref()
    }

    pub(crate) fn problem(&self) -> &Problem {
        &self.0.1
    }

    /// The problem with its key, as JSON spells that.
    pub(crate) fn in_words(&self) -> String {
        match (self.key(), self.problem()) {
            (None, Problem::Missing(key)) => format!("the key `{key}` is missing"),
            (None, _) => self.to_string(),
            (Some(key), _) => format!("`{key}`: {self}"),
        }
    }

    fn under(mut self, key: &str) -> Self {
        self.0.0 = Some(key.to_owned());
        self
    }

    fn unfit(expected: impl Display, found: impl Display) -> Self {
        Problem::Unfit { expected: expected.to_string(), found: found.to_string() }.into()
    }
}

impl From<Problem> for Mismatch {
    fn from(problem: Problem) -> Self {
        Self(Box::new((None, problem)))
    }
}

/// The problem without its key, which callers name together with its place.
impl Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.problem() {
            Problem::Missing(key) => write!(f, "the key `{}` is missing", snake_case(key)),
            Problem::OutOfRange(number) if *number < 0 => write!(f, "{number} is below the limit of 0"),
            Problem::OutOfRange(number) => write!(f, "{number} is far above the limit"),
            Problem::Unfit { expected, found } => write!(f, "expected {expected}, found {found}"),
            Problem::Other(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for Mismatch {}

impl de::Error for Mismatch {
    fn custom<T: Display>(message: T) -> Self {
        Problem::Other(message.to_string()).into()
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        match found {
            Unexpected::Seq => Self::unfit(expected, "a list"),
            Unexpected::Map => Self::unfit(expected, "a table"),
            _ => Self::unfit(expected, found),
        }
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_variant(found: &str, names: &'static [&'static str]) -> Self {
        Self::unfit(format_args!("one of `{}`", names.join("`, `")), format_args!("`{found}`"))
    }

    fn missing_field(key: &'static str) -> Self {
        Problem::Missing(key).into()
    }
}

#[derive(Clone, Copy)]
struct Reader<'a>(&'a Value);

impl Reader<'_> {
    fn unfit(self, expected: &str) -> Mismatch {
        match self.0 {
            Value::Null => Mismatch::unfit(expected, "null"),
            Value::Bool(flag) => Mismatch::unfit(expected, format_args!("boolean `{flag}`")),
            Value::Number(number) if number.is_f64() => {
                Mismatch::unfit(expected, format_args!("floating point `{number}`"))
            }
            Value::Number(number) => Mismatch::unfit(expected, format_args!("integer `{number}`")),
            Value::String(text) => Mismatch::unfit(expected, format_args!("string {text:?}")),
            Value::Array(_) => Mismatch::unfit(expected, "a list"),
            Value::Object(_) => Mismatch::unfit(expected, "a table"),
        }
    }

    /// Text such as `1,5` comes from an argument, where whatever is no TOML is text.
    fn unfit_number(self, expected: &str) -> Mismatch {
        match self.0.as_str() {
            Some(text) if is_number_with_comma(text) => de::Error::custom(format_args!(
                "{text} has a comma; write decimals with a point, and thousands without a separator"
            )),
            _ => self.unfit(expected),
        }
    }

    fn whole<T: TryFrom<i128>>(self) -> Result<T, Mismatch> {
        match self.0.as_number().map(serde_json::Number::as_i128) {
            Some(Some(number)) => T::try_from(number).map_err(|_| Problem::OutOfRange(number).into()),
            Some(None) => Err(self.unfit("a whole number without a point or separator")),
            None => Err(self.unfit_number("a whole number")),
        }
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
            visitor.$visit(self.whole()?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'de> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(number), _) => visitor.visit_u64(number),
                (_, Some(number)) => visitor.visit_i64(number),
                _ => visitor.visit_f64(number.as_f64().unwrap_or(f64::NAN)),
            },
            Value::String(text) => visitor.visit_borrowed_str(text),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    whole_numbers!(
        deserialize_u8 visit_u8, deserialize_u16 visit_u16, deserialize_u32 visit_u32, deserialize_u64 visit_u64,
        deserialize_i8 visit_i8, deserialize_i16 visit_i16, deserialize_i32 visit_i32, deserialize_i64 visit_i64
    );

    // Each of these calls one method of its visitor, so that the others are never compiled.

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_bool(self.0.as_bool().ok_or_else(|| self.unfit("true or false"))?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_borrowed_str(self.0.as_str().ok_or_else(|| self.unfit("text in quotes"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.deserialize_str(visitor)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        let items = self.0.as_array().ok_or_else(|| self.unfit(r#"a list such as ["a", "b"]"#))?;
        SeqDeserializer::new(items.iter().map(Reader)).deserialize_any(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        let members = self.0.as_object().ok_or_else(|| self.unfit("a table"))?;
        visitor.visit_map(Members { rest: members.iter(), current: None })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_unit()
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_f64(self.0.as_f64().ok_or_else(|| self.unfit_number("a number"))?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        match self.0 {
            Value::String(name) => visitor.visit_enum(StrDeserializer::new(name)),
            Value::Object(members) if members.len() == 1 => visitor
                .visit_enum(MapAccessDeserializer::new(Members { rest: members.iter(), current: None })),
            _ => Err(self.unfit(&format!("one of `{}`", names.join("`, `")))),
        }
    }

    serde::forward_to_deserialize_any! {
        f32 char bytes byte_buf unit unit_struct tuple tuple_struct identifier
    }
}

impl<'de> de::IntoDeserializer<'de, Mismatch> for Reader<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Members<'a> {
    rest: serde_json::map::Iter<'a>,
    current: Option<(&'a String, &'a Value)>,
}

impl<'de> de::MapAccess<'de> for Members<'de> {
    type Error = Mismatch;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Mismatch> {
        self.current = self.rest.next();
        self.current.map(|(key, _)| seed.deserialize(StrDeserializer::new(key))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Mismatch> {
        let (key, value) =
            self.current.ok_or_else(|| <Mismatch as de::Error>::custom("a value has no key"))?;
        seed.deserialize(Reader(value)).map_err(|mismatch| mismatch.under(key))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Params {
        max_value: u32,
        blank_results: Option<bool>,
        max_score: Option<f64>,
        pairs: Option<Vec<[u8; 2]>>,
    }

    #[test]
    fn a_mismatch_names_its_key_and_no_rust_type() {
        let cases = [
            (json!({}), None, "the key `max_value` is missing"),
            (json!({"maxValue": -20}), Some("maxValue"), "-20 is below the limit of 0"),
            (json!({"maxValue": 1.5}), Some("maxValue"), "expected a whole number without a point"),
            (
                json!({"blankResults": "ja"}),
                Some("blankResults"),
                "expected true or false, found string \"ja\"",
            ),
            (json!({"maxScore": "1,5"}), Some("maxScore"), "1,5 has a comma"),
            (json!({"pairs": [[1, 256]]}), Some("pairs"), "256 is far above the limit"),
            (json!({"pairs": [[1, 2, 3]]}), Some("pairs"), "invalid length 3"),
        ];
        for (value, key, start) in cases {
            let mismatch = read::<Params>(&value).unwrap_err();
            assert_eq!(mismatch.key(), key);
            assert!(mismatch.to_string().starts_with(start), "{mismatch}");
        }
    }

    #[test]
    fn a_fitting_value_reads_as_serde_json_reads_it() {
        let value =
            json!({"maxValue": 7, "maxScore": 2, "pairs": [[1, 2]], "blankResults": null, "other": []});
        assert_eq!(read::<Params>(&value).unwrap(), serde_json::from_value(value).unwrap());
    }
}
