//! Short digests by which a lock tells what has changed since it was written.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::base::error::Result;
use crate::base::rng::hash64;
use crate::base::{names, text};
use crate::build::pipeline::Plan;
use crate::pack::Pack;
use crate::pack::profile::settings::Table;

/// The digest of all that the user supplies for a pack: its entry, its seeds, the `files` that the entry names,
/// the packs that it extends or excludes, and the levels that it pins.
///
/// Nothing that packgen supplies may enter, such as the values of a built-in profile. Otherwise a newer packgen
/// would pass for an edit, and be allowed to change the pack. Nor do comments, line endings, the order and spelling
/// of keys, `exports` or `expect`, since none of them gives a reason for other levels.
pub(super) fn of_inputs(entry: &Table, plan: &Plan, files: &[PathBuf]) -> Result<String> {
    let mut keys = normalised(entry);
    if let Some(keys) = keys.as_object_mut() {
        keys.shift_remove("exports");
        keys.shift_remove("expect");
    }
    let mut contents = Vec::new();
    for path in files {
        let text = text::read_file(path)?;
        contents.push(match Table::parse(&text, "") {
            Ok(table) => normalised(&table),
            Err(_) => text.into(),
        });
    }
    let seeds: Vec<_> = plan.parts.iter().map(|part| &part.seed).collect();
    let mut levels: Vec<_> = plan.packs().map(Pack::content_sha256).collect();
    levels.extend(plan.arrangement.pins.iter().map(|pin| pin.level.record()));
    Ok(digest(&json!([keys, seeds, contents, levels])))
}

/// The digest of the profiles with all their values, whether those come from the user or from packgen.
pub(super) fn of_profiles(plan: &Plan) -> String {
    let mut described = Vec::new();
    for profile in plan.profiles() {
        let mut values = vec![json!(profile.id()), json!(profile.display_name()), json!(profile.params())];
        values.extend(profile.conditions().iter().map(|condition| json!(condition)));
        described.push(values);
    }
    digest(&json!(described))
}

fn digest(value: &Value) -> String {
    format!("{:016x}", hash64(value.to_string().as_bytes()))
}

fn normalised(table: &Table) -> Value {
    with_sorted_keys(table.entries.iter().map(|entry| (entry.key.clone(), entry.json())).collect())
}

fn with_sorted_keys(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(with_sorted_keys).collect(),
        Value::Object(members) => {
            let mut members: Vec<_> = members
                .into_iter()
                .map(|(key, value)| (names::snake_case(&key), with_sorted_keys(value)))
                .collect();
            members.sort_by(|(one, _), (other, _)| one.cmp(other));
            members.into_iter().collect()
        }
        plain => plain,
    }
}
