//! Reads a pack's `pin`: which level of which pack goes to which number.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use serde_json::Value;

use super::parts::Section;
use super::values::read_tags;
use crate::base::error::{Cause, Error, Result};
use crate::base::id::LevelId;
use crate::build::pipeline::{PinnedLevel, Plan};
use crate::pack::Pack;
use crate::pack::conditions::Condition;
use crate::pack::level::Level;
use crate::pack::profile::settings::Table;

const KEYS: [&str; 4] = ["number", "from", "level", "tags"];
const MAX_PINS: usize = 1000;

/// Adds the pins to a plan that has its parts, and returns the packs that they name.
///
/// A pin that an earlier release has carried out is left out, so a recipe may go on listing it.
pub(super) fn read(
    pack: &Table,
    folder: &Path,
    family: &str,
    sections: &[Section],
    plan: &mut Plan,
) -> Result<Vec<PathBuf>> {
    let Some(list) = pack.entry("pin") else { return Ok(Vec::new()) };
    let form = r#"expected a list of tables, such as [{ number = 7, from = "mine.jsonl.zst", level = 1 }]"#;
    let tables = list.tables().map_err(|_| list.error(form))?;
    if tables.len() > MAX_PINS {
        return Err(list.error(format!("a pack has at most {MAX_PINS} pins")));
    }
    let mut reader = PinReader { sections, folder, family, plan, sources: BTreeMap::new() };
    let mut pins = tables.into_iter().map(|table| reader.read(table)).collect::<Result<Vec<_>>>()?;
    let files = reader.sources.into_keys().collect();
    pins.sort_by_key(|pin| pin.number);
    check_repeats(&pins)?;
    if let Some(base) = &plan.base {
        let displaced = find_shipped(base, &mut pins)?;
        for pin in &pins {
            check_against_base(pin, base, plan)?;
        }
        pins.retain(|pin| !is_carried_out(pin, base, &displaced));
        // A level that a pin replaces is retired anyway, and needs no other successor.
        let is_replaced = |id: &LevelId| {
            let is_foreign = |pin: &&PinnedLevel| pin.shipped_as.is_none();
            pins.iter()
                .filter(is_foreign)
                .any(|pin| displaced.get(&pin.number).is_some_and(|(old, _)| old == id))
        };
        plan.arrangement.retire.retain(|id| !is_replaced(id));
    }
    for pin in pins.iter_mut().filter(|pin| pin.shipped_as.is_none()) {
        check_conditions(pin, &plan.conditions.all)?;
    }
    plan.arrangement.pins = pins;
    Ok(files)
}

struct PinReader<'a> {
    /// Those of the new levels.
    sections: &'a [Section<'a>],
    folder: &'a Path,
    family: &'a str,
    plan: &'a Plan,
    /// The packs that were opened so far.
    sources: BTreeMap<PathBuf, Pack>,
}

impl PinReader<'_> {
    fn read(&mut self, table: &Table) -> Result<PinnedLevel> {
        table.allow_only(&KEYS)?;
        let number_entry = table.required_entry("number")?;
        let number: u64 = number_entry.get()?;
        let total = self.plan.total_count();
        if !(1..=total).contains(&number) {
            return Err(number_entry.error(format!("the pack has the levels 1 to {total}")));
        }
        let level_entry = table.required_entry("level")?;
        let key = match level_entry.json() {
            Value::String(text) => text.trim().to_owned(),
            _ => level_entry.get::<u64>()?.to_string(),
        };
        let family = self.family;
        let tags = self.tags(table, number)?;
        let source = self.source(table, &key)?;
        if source.family() != family {
            let cause = format!(
                "{} holds {} levels, and this pack {family} levels",
                source.path().display(),
                source.family()
            );
            return Err(Error::input(cause).at(&table.place));
        }
        let level = source.level(&key).map_err(|error| error.at(&level_entry.place))?;
        let origin = source.header.origin_of(&level.as_record()).into_owned();
        let proof = if origin.has_current_scoring() { level.prove_with_rating() } else { level.prove() };
        level.named(proof).map_err(|error| error.in_file(source.path().display()).at(&table.place))?;
        Ok(PinnedLevel { number, level, origin, shipped_as: None, tags, place: table.place.clone() })
    }

    /// At a new number, a pin has the tags of its part and its pack before its own. An update's tags are for its new
    /// levels, so a pin at a shipped number does not get them.
    fn tags(&self, table: &Table, number: u64) -> Result<Vec<String>> {
        let section = self.sections.iter().find(|section| section.levels.contains(&number));
        let mut tags = section.map(|section| section.tags.clone()).unwrap_or_default();
        let mut own = read_tags(&[table])?;
        own.retain(|tag| !tags.contains(tag));
        tags.extend(own);
        Ok(tags)
    }

    /// The pack that `from` names, or else the shipped one.
    fn source(&mut self, table: &Table, key: &str) -> Result<&Pack> {
        let Some(from) = table.entry("from") else {
            let cause = match &self.plan.base {
                Some(base) if LevelId::parse(key).is_some() => return Ok(base),
                // A number would name another level in the next release, which would swap the two back.
                Some(_) => "name the level's pack as `from`, or give the id of a shipped level as `level`",
                None => "the key `from` is missing",
            };
            return Err(Error::input(cause).at(&table.place));
        };
        match self.sources.entry(self.folder.join(from.get::<PathBuf>()?)) {
            Entry::Occupied(opened) => Ok(opened.into_mut()),
            Entry::Vacant(unopened) => {
                let explain = |error: Error| match error.cause() {
                    Cause::NotAPack => error.with_note("`packgen import` makes a pack of typed levels"),
                    _ => error,
                };
                let pack = Pack::open(unopened.key()).map_err(|error| explain(error).at(&from.place))?;
                Ok(unopened.insert(pack))
            }
        }
    }
}

fn id_of(level: &Level) -> LevelId {
    level.as_record().id
}

fn refusal(pin: &PinnedLevel, cause: impl std::fmt::Display) -> Error {
    Error::input(format!("the pin at {}: {cause}", pin.number)).at(&pin.place)
}

/// `pins` must be sorted by number.
fn check_repeats(pins: &[PinnedLevel]) -> Result<()> {
    if let Some([first, second]) = pins.array_windows().find(|[one, next]| one.number == next.number) {
        return Err(refusal(second, format_args!("this number is pinned already, at {}", first.place)));
    }
    let mut numbers = HashMap::default();
    for pin in pins {
        if let Some(number) = numbers.insert(id_of(&pin.level).hash, pin.number) {
            return Err(refusal(pin, format_args!("its level is pinned to {number} already")));
        }
    }
    Ok(())
}

/// The id and the tags of some shipped levels, by their numbers.
type Shipped = BTreeMap<u64, (LevelId, Vec<String>)>;

/// Tells each pin whose level is in `base` its number there. Returns the levels that have the pins' numbers.
fn find_shipped(base: &Pack, pins: &mut [PinnedLevel]) -> Result<Shipped> {
    let positions: HashMap<_, _> =
        pins.iter().enumerate().map(|(at, pin)| (id_of(&pin.level).hash, at)).collect();
    let mut displaced = Shipped::new();
    base.for_each_record(|record| {
        if let Some(&at) = positions.get(&record.id.hash) {
            pins[at].shipped_as = Some(record.number);
        }
        if pins.binary_search_by_key(&record.number, |pin| pin.number).is_ok() {
            displaced.insert(record.number, (record.id, record.tags.clone()));
        }
        Ok(())
    })?;
    Ok(displaced)
}

fn check_against_base(pin: &PinnedLevel, base: &Pack, plan: &Plan) -> Result<()> {
    let id = id_of(&pin.level);
    let mut retired = base.header.retired.iter().map(|retired| &retired.id).chain(&plan.arrangement.retire);
    let cause = match pin.shipped_as {
        _ if retired.any(|other| *other == id) => format!("its level {id} is retired, so remove the pin"),
        Some(old) if pin.number > base.count() => {
            format!("its level is shipped as number {old}, and can swap only with another shipped level")
        }
        Some(old) if old != pin.number && plan.start_date().is_some() => {
            format!("its level is shipped as number {old}, and the levels of a calendar cannot move")
        }
        _ => return Ok(()),
    };
    Err(refusal(pin, cause))
}

fn is_carried_out(pin: &PinnedLevel, base: &Pack, shipped: &Shipped) -> bool {
    let has_its_tags = || pin.tags.iter().all(|tag| shipped[&pin.number].1.contains(tag));
    pin.shipped_as == Some(pin.number) && base.header.design.is_pinned(pin.number) && has_its_tags()
}

/// The pack's own conditions hold for a level from elsewhere too, and its segment states them.
fn check_conditions(pin: &mut PinnedLevel, conditions: &[Condition]) -> Result<()> {
    if !pin.origin.has_current_scoring() {
        pin.origin.drop_bounds_on_rating();
    }
    let profile = pin.origin.profile.with_conditions(conditions.iter().cloned());
    let profile = profile.map_err(|cause| refusal(pin, cause))?;
    let proof = pin.level.prove()?;
    if let Some((at, value)) = profile.filter().first_unmet(proof.score, proof.effort, pin.level.parsed()?)? {
        let condition = &profile.conditions()[at];
        let cause = format!(
            "its level has {} = {value}, against the pack's condition `{condition}`",
            condition.column()
        );
        return Err(refusal(pin, cause));
    }
    pin.origin.profile = profile;
    Ok(())
}
