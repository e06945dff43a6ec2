//! Reads the values that several keys of a recipe take: ranges of level numbers, and tags.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::base::error::Result;
use crate::pack::MAX_COUNT;
use crate::pack::profile::check_name;
use crate::pack::profile::settings::{Entry, Table};

/// The most tags of one table.
const MAX_TAGS: usize = 16;

/// Reads `"61-150"`, `"61-"` for all levels from 61 on, or a single number.
pub(super) fn read_range(entry: &Entry) -> Result<RangeInclusive<u64>> {
    let text = match entry.json() {
        Value::String(text) => text,
        other => other.to_string(),
    };
    let number = |text: &str| text.trim().parse().ok().filter(|number| (1..=MAX_COUNT).contains(number));
    // Word processors turn the hyphen of a range into a dash.
    let ends = match text.split_once(['-', '–']) {
        Some((first, last)) if last.trim().is_empty() => number(first).zip(Some(MAX_COUNT)),
        Some((first, last)) => number(first).zip(number(last)),
        None => number(&text).zip(number(&text)),
    };
    match ends {
        Some((first, last)) if first <= last => Ok(first..=last),
        Some((first, last)) => Err(entry.error(format!("the range {first}-{last} runs backwards"))),
        None => {
            Err(entry
                .error(r#"expected level numbers from 1, such as "61-150", or "61-" for all from 61 on"#))
        }
    }
}

/// The tags of all the `tables`, each once, and those of the last table first.
pub(super) fn read_tags(tables: &[&Table]) -> Result<Vec<String>> {
    let mut tags = Vec::new();
    for entry in tables.iter().rev().filter_map(|table| table.entry("tags")) {
        let own = entry.texts()?;
        if own.len() > MAX_TAGS {
            return Err(entry.error(format!("a table has at most {MAX_TAGS} tags")));
        }
        for tag in own {
            check_name(&tag).map_err(|cause| entry.error(cause))?;
            if !tags.contains(&tag) {
                tags.push(tag);
            }
        }
    }
    Ok(tags)
}

/// `level 7`, or `levels 7 to 9`.
pub(super) fn levels_in_words(first: u64, last: u64) -> String {
    if first == last { format!("level {first}") } else { format!("levels {first} to {last}") }
}
