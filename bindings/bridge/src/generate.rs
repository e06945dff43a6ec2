//! Levels made on request. A request is a JSON object, so that it can gain members.

use packgen::{Band, Level, Profile};
use serde_json::{Map, Value, json};

use crate::{Failure, Result, limited};

/// All levels of a call are in memory at once, several times over.
const MAX_COUNT: u64 = 100_000;
const MAX_LEVELS_BYTES: usize = 256 << 20;

/// The built-in profiles, as an array of `id`, `displayName` and `family`.
pub fn profiles() -> Result<String> {
    let listed = |name| {
        let profile = Profile::load(name)?;
        Ok(json!({ "id": profile.id(), "displayName": profile.display_name(), "family": profile.family() }))
    };
    Ok(Profile::built_in().map(listed).collect::<Result<Value>>()?.to_string())
}

/// The full levels that a pack of this request holds, one per line.
pub fn generate(request: &str) -> Result<String> {
    let keys = ["profile", "seed", "set", "where", "count", "minScore", "maxScore", "minEffort", "maxEffort"];
    let request = Request::parse(request, &keys)?;
    let in_range = |count: &Value| count.as_u64().filter(|count| (1..=MAX_COUNT).contains(count));
    let count = request.optional("count", &format!("a whole number from 1 to {MAX_COUNT}"), in_range)?;
    let bound = |key| request.optional(key, "a number", Value::as_f64);
    let band = Band::new(bound("minScore")?, bound("maxScore")?)?;
    let band = band.with_effort(bound("minEffort")?, bound("maxEffort")?)?;
    let mut lines = String::new();
    for level in request.profile()?.generate_within(request.text("seed")?, count.unwrap_or(1), band)? {
        lines.extend([&level.to_json()?, "\n"]);
        if lines.len() > MAX_LEVELS_BYTES {
            return Err(Failure::invalid(format_args!(
                "one call returns at most {} MiB, which is {} of these levels",
                MAX_LEVELS_BYTES >> 20,
                level.number() - 1
            )));
        }
    }
    Ok(lines)
}

/// The very level that a stored seed came from, or one level from any other text.
pub fn level_from_seed(request: &str) -> Result<String> {
    Ok(seeded_level(request)?.to_json()?)
}

/// As [`level_from_seed`], for a host that goes on with it in Rust.
pub fn seeded_level(request: &str) -> Result<Level> {
    let request = Request::parse(request, &["profile", "seed", "set", "where"])?;
    Ok(request.profile()?.level(request.text("seed")?)?)
}

struct Request(Map<String, Value>);

impl Request {
    fn parse(text: &str, keys: &[&str]) -> Result<Self> {
        let Ok(Value::Object(members)) = serde_json::from_slice(limited("the request", text)?.as_bytes())
        else {
            return Err(Failure::invalid(r#"a request reads {"profile":"klasse_2","seed":"any text"}"#));
        };
        match members.keys().find(|key| !keys.contains(&key.as_str())) {
            Some(key) => {
                Err(Failure::invalid(format!("unknown key {key:?}; valid names: {}", keys.join(", "))))
            }
            None => Ok(Self(members)),
        }
    }

    fn optional<'a, T>(
        &'a self,
        key: &str,
        expected: &str,
        read: impl Fn(&'a Value) -> Option<T>,
    ) -> Result<Option<T>> {
        let wrong = |value: &Value| format!("`{key}` must be {expected}, not {:.80}", value.to_string());
        self.0.get(key).map(|value| read(value).ok_or_else(|| Failure::invalid(wrong(value)))).transpose()
    }

    fn text(&self, key: &str) -> Result<&str> {
        let text = self.optional(key, "a string", Value::as_str)?;
        text.ok_or_else(|| Failure::invalid(format_args!("`{key}` is missing")))
    }

    /// A missing list is an empty one.
    fn texts(&self, key: &str, example: &str) -> Result<Vec<&str>> {
        let expected = format!("a list such as [{example:?}]");
        let texts =
            self.optional(key, &expected, |list| list.as_array()?.iter().map(Value::as_str).collect())?;
        Ok(texts.unwrap_or_default())
    }

    fn profile(&self) -> Result<Profile> {
        let set = self.texts("set", "max_value=50")?;
        let name_or_toml = self.text("profile")?;
        let is_toml = name_or_toml.contains('=');
        let mut profile = if is_toml {
            Profile::from_toml(name_or_toml, set)
        } else {
            Profile::load_with(name_or_toml, set)
        }?;
        for text in self.texts("where", "blanks <= 9")? {
            let added = text.parse().and_then(|condition| profile.with_conditions([condition]));
            profile = added.map_err(|error| error.context(format_args!("where '{text:.200}'")))?;
        }
        Ok(profile)
    }
}
