//! TOML that users wrote, with every key's position, for profiles and recipes.

use std::fmt::Display;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::Value;
use toml::de::{DeTable, DeValue};

use crate::base::error::{Error, Result, suggestion};
use crate::base::place::{Location, Place};
use crate::base::{names, text, typed};

/// A table whose keys may be written in snake_case or camelCase.
#[derive(Debug, Clone)]
pub(crate) struct Table {
    pub place: Place,
    pub entries: Vec<Entry>,
}

#[derive(Debug, Clone)]
pub(crate) struct Entry {
    /// In snake_case.
    pub key: String,
    written_key: String,
    pub place: Place,
    node: Node,
}

#[derive(Debug, Clone)]
enum Node {
    Table(Table),
    List(Vec<Node>),
    Plain(Value),
}

impl Table {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::parse(&text::read_file(path)?, &path.display().to_string())
    }

    pub(crate) fn parse(text: &str, name: &str) -> Result<Self> {
        let line_starts: Vec<usize> =
            [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let file = Location::file(name);
        let line_of = |offset: usize| line_starts.partition_point(|&start| start <= offset);
        let place = |offset: usize| {
            let line = line_of(offset);
            let column = offset - line_starts[line - 1] + 1;
            Place::File(Location { line: Some(line as u64), column: Some(column as u64), ..file.clone() })
        };
        let table = DeTable::parse(text).map_err(|error| {
            let cause = format!("not valid TOML: {}", error.message());
            let Some(span) = error.span() else { return Error::input(cause).in_file(name) };
            let line = text.lines().nth(line_of(span.start) - 1).unwrap_or_default();
            Error::input(cause + unseen_cause(line)).at(&place(span.start))
        })?;
        Self::convert(table.get_ref(), Place::File(file.clone()), &place)
    }

    fn convert(table: &DeTable, own_place: Place, place: &dyn Fn(usize) -> Place) -> Result<Self> {
        let mut written: Vec<_> = table.iter().collect();
        written.sort_by_key(|(key, _)| key.span().start);
        let entries = written.into_iter().map(|(key, value)| {
            let node = Node::convert(value.get_ref(), key.span().start, place)?;
            Ok(Entry::new(key.get_ref(), place(key.span().start), node))
        });
        Ok(Self { place: own_place, entries: entries.collect::<Result<_>>()? })
    }

    /// Refuses every other key, and a key that stands twice in two spellings.
    pub(crate) fn allow_only<S: AsRef<str>>(&self, keys: &[S]) -> Result<()> {
        for (at, entry) in self.entries.iter().enumerate() {
            entry.expect_among(keys)?;
            if let Some(first) = self.entries[..at].iter().find(|earlier| earlier.key == entry.key) {
                return Err(entry.error(format!("already set at {}", first.place)));
            }
        }
        Ok(())
    }

    pub(crate) fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    pub(crate) fn required_entry(&self, key: &str) -> Result<&Entry> {
        self.entry(key).ok_or_else(|| Error::input(format!("the key `{key}` is missing")).at(&self.place))
    }

    pub(crate) fn optional<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        self.entry(key).map(Entry::get).transpose()
    }
}

/// Why a line that looks right may be no TOML, as the end of a message. Word processors and Windows
/// paths are the usual causes.
fn unseen_cause(line: &str) -> &'static str {
    let value = line.split('#').next().and_then(|line| line.split_once('=')).map_or("", |(_, value)| value);
    if typed::is_number_with_comma(value) {
        "; the number has a comma, so write decimals with a point, and thousands without a separator"
    } else if line.contains(|letter: char| !letter.is_ascii() && letter.is_whitespace()) {
        "; the line holds a no-break or other special space, so type a plain one"
    } else if line.contains(['“', '”', '„', '‘', '’']) {
        "; the line holds curly quotes, so type straight ones"
    } else if line.contains('\\') {
        "; write a path with `/`, or in single quotes"
    } else {
        ""
    }
}

impl Entry {
    fn new(written_key: &str, place: Place, node: Node) -> Self {
        Self { key: names::snake_case(written_key), written_key: written_key.to_owned(), place, node }
    }

    /// Reads `KEY=VALUE` as given to `flag`. A value that is not TOML is a string.
    pub(crate) fn from_argument(flag: &str, argument: &str) -> Result<Self> {
        let place = Place::Argument(format!("{flag} {argument}"));
        let Some((key, value)) = argument.split_once('=') else {
            return Err(Error::input("expected KEY=VALUE").at(&place));
        };
        let node = match DeValue::parse(value.trim()) {
            Ok(parsed) => Node::convert(parsed.get_ref(), 0, &|_| place.clone())?,
            Err(_) => Node::Plain(value.into()),
        };
        Ok(Self::new(key.trim(), place, node))
    }

    pub(crate) fn error(&self, cause: impl Display) -> Error {
        Error::input(format!("`{}`: {cause}", self.key)).at(&self.place)
    }

    /// The position of this key in `keys`.
    pub(crate) fn expect_among<S: AsRef<str>>(&self, keys: &[S]) -> Result<usize> {
        keys.iter().position(|key| key.as_ref() == self.key).ok_or_else(|| {
            let advice = suggestion(&self.key, keys);
            Error::input(format!("unknown key `{}`; {advice}", self.written_key)).at(&self.place)
        })
    }

    pub(crate) fn json(&self) -> Value {
        self.node.json()
    }

    pub(crate) fn get<T: DeserializeOwned>(&self) -> Result<T> {
        typed::read(&self.json()).map_err(|mismatch| self.error(mismatch))
    }

    /// A list of texts, or a single text without the brackets.
    pub(crate) fn texts(&self) -> Result<Vec<String>> {
        if self.json().is_string() { Ok(vec![self.get()?]) } else { self.get() }
    }

    pub(crate) fn table(&self) -> Result<&Table> {
        match &self.node {
            Node::Table(table) => Ok(table),
            _ => Err(self.error("expected a table")),
        }
    }

    /// The tables of `[[key]]`.
    #[cfg(feature = "authoring")]
    pub(crate) fn tables(&self) -> Result<Vec<&Table>> {
        let wrong = || self.error("expected a list of tables, each headed by two pairs of brackets");
        let Node::List(nodes) = &self.node else { return Err(wrong()) };
        nodes
            .iter()
            .map(|node| if let Node::Table(table) = node { Ok(table) } else { Err(wrong()) })
            .collect()
    }
}

impl Node {
    fn convert(value: &DeValue, offset: usize, place: &dyn Fn(usize) -> Place) -> Result<Self> {
        let unfit = |number: &dyn Display| {
            Error::input(format!("the number {number} is out of range")).at(&place(offset))
        };
        Ok(match value {
            DeValue::Table(table) => Self::Table(Table::convert(table, place(offset), place)?),
            DeValue::Array(items) => Self::List(
                items
                    .iter()
                    .map(|item| Self::convert(item.get_ref(), item.span().start, place))
                    .collect::<Result<_>>()?,
            ),
            DeValue::String(text) => Self::Plain(text.as_ref().into()),
            DeValue::Boolean(flag) => Self::Plain((*flag).into()),
            // A date is a natural seed, and no key takes one in any other sense.
            DeValue::Datetime(date) => Self::Plain(date.to_string().into()),
            DeValue::Integer(number) => Self::Plain(
                i64::from_str_radix(number.as_str(), number.radix()).map_err(|_| unfit(number))?.into(),
            ),
            DeValue::Float(number) => {
                let finite = number.as_str().parse().ok().and_then(serde_json::Number::from_f64);
                Self::Plain(finite.ok_or_else(|| unfit(number))?.into())
            }
        })
    }

    fn json(&self) -> Value {
        match self {
            Self::Table(table) => {
                table.entries.iter().map(|entry| (entry.written_key.clone(), entry.json())).collect()
            }
            Self::List(nodes) => nodes.iter().map(Self::json).collect(),
            Self::Plain(value) => value.clone(),
        }
    }
}
