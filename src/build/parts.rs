//! Groups the segments of a pack into the parts that reports and comparisons show, and names them.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use serde_json::Value;

use crate::base::names::snake_case;
use crate::pack::profile::Profile;
use crate::pack::{Band, Header, Segment};

/// A pack that would have more parts than this uses its bands to climb in small steps. Its segments are
/// then grouped by profile alone.
const MAX_PARTS_TOLD_BY_BAND: usize = 12;
/// More settings would make a name too long to read.
const MAX_SETTINGS_IN_NAME: usize = 3;
/// A longer value, such as a list of tiles, would too.
const MAX_VALUE_BYTES_IN_NAME: usize = 80;

/// The levels of a pack that one profile and one band made. Most packs are a single part.
#[derive(Debug, Clone)]
pub(crate) struct Part {
    /// No other part of the pack has it. See [`name_apart`].
    pub name: String,
    pub profile: Profile,
    pub band: Band,
    pub first: u64,
    pub last: u64,
    pub count: u64,
}

impl Part {
    /// The parts of a pack in the order of their first levels, and for each segment the position of its part.
    pub(crate) fn all(header: &Header) -> (Vec<Self>, Vec<usize>) {
        let is_told_by_band = has_few_bands(header);
        let mut parts = Vec::<Self>::new();
        let mut part_of_segment = Vec::new();
        let mut parts_by_tag = HashMap::<u32, Vec<usize>>::default();
        for segment in &header.segments {
            let band = if is_told_by_band { segment.band } else { Band::default() };
            let similar = parts_by_tag.entry(segment.profile.tag()).or_default();
            let is_own = |&at: &usize| parts[at].band == band && parts[at].profile == segment.profile;
            let at = similar.iter().copied().find(is_own).unwrap_or(parts.len());
            if at == parts.len() {
                similar.push(at);
                let profile = segment.profile.clone();
                let name = plain_name(&profile);
                parts.push(Self { name, profile, band, first: segment.first, last: segment.last, count: 0 });
            }
            parts[at].last = parts[at].last.max(segment.last);
            parts[at].count += segment.count();
            part_of_segment.push(at);
        }
        let mut is_pinned = vec![true; parts.len()];
        for (segment, &at) in header.segments.iter().zip(&part_of_segment) {
            is_pinned[at] &= holds_only_pins(header, segment);
        }
        let mut namesakes = BTreeMap::<String, Vec<&mut Self>>::new();
        for (part, is_pinned) in parts.iter_mut().zip(is_pinned) {
            if is_pinned {
                part.name += ", pinned";
            }
            namesakes.entry(part.name.clone()).or_default().push(part);
        }
        for group in namesakes.values_mut().filter(|group| group.len() > 1) {
            name_apart(group);
        }
        (parts, part_of_segment)
    }

    /// Whether no level of another part lies between its first and its last.
    pub(crate) fn is_contiguous(&self) -> bool {
        self.count == self.last - self.first + 1
    }

    /// All that decides which levels it has, by the keys of a recipe.
    pub(crate) fn settings(&self) -> BTreeMap<String, Value> {
        let band = serde_json::to_value(self.band).expect("a band is plain data");
        let members = [self.profile.params(), &band].into_iter().filter_map(Value::as_object).flatten();
        let stated = members.filter(|(_, value)| !value.is_null());
        let mut settings: BTreeMap<_, _> =
            stated.map(|(key, value)| (snake_case(key), value.clone())).collect();
        let conditions: Vec<String> = self.profile.conditions().iter().map(ToString::to_string).collect();
        if !conditions.is_empty() {
            settings.insert("where".to_owned(), conditions.into());
        }
        settings
    }
}

/// Whether the designer has pinned each level of the segment.
pub(crate) fn holds_only_pins(header: &Header, segment: &Segment) -> bool {
    let design = &header.design;
    let pins_below = |number: u64| design.pins.partition_point(|pin| pin.number < number) as u64;
    design.is_pinned(segment.first)
        && design.is_pinned(segment.last)
        && segment.count() <= pins_below(segment.last) - pins_below(segment.first) + 1
}

/// Pins do not count, so that adding some does not regroup the other levels.
fn has_few_bands(header: &Header) -> bool {
    let mut distinct = Vec::new();
    for segment in header.segments.iter().filter(|segment| !holds_only_pins(header, segment)) {
        let kind = (segment.profile.tag(), segment.band);
        if !distinct.contains(&kind) {
            distinct.push(kind);
        }
        if distinct.len() > MAX_PARTS_TOLD_BY_BAND {
            return false;
        }
    }
    true
}

/// A setting's value as people know it. A pack stores a layout with all its tiles, but it goes by its name.
pub(crate) fn value_text(value: &Value) -> String {
    value["name"].as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// The profile's id, and the name of each setting that has one: `mahjong_easy, turtle`.
fn plain_name(profile: &Profile) -> String {
    let values = profile.params().as_object().into_iter().flat_map(|params| params.values());
    let names = values.filter_map(|value| value["name"].as_str());
    [profile.id()].into_iter().chain(names).collect::<Vec<_>>().join(", ")
}

/// Lengthens the names of parts that have the same one, by the settings that tell them apart.
///
/// Two parts of `klasse_2` may become `klasse_2, distractors = 0` and `klasse_2, distractors = 1`. A further setting
/// is named only if it separates parts that the names so far do not. If settings are not enough, the
/// number of the first level is added, which no two parts share.
fn name_apart(parts: &mut [&mut Part]) {
    let settings: Vec<_> = parts.iter().map(|part| part.settings()).collect();
    let keys: BTreeSet<&String> = settings.iter().flat_map(BTreeMap::keys).collect();
    let distinct = |names: &[String]| names.iter().collect::<BTreeSet<_>>().len();
    let mut names: Vec<String> = parts.iter().map(|part| part.name.clone()).collect();
    let mut named_settings = 0;
    for key in keys {
        let lengthen = |(name, own): (&String, &BTreeMap<String, Value>)| match own.get(key).map(value_text) {
            Some(value) if value.len() <= MAX_VALUE_BYTES_IN_NAME => format!("{name}, {key} = {value}"),
            _ => name.clone(),
        };
        let longer: Vec<String> = names.iter().zip(&settings).map(lengthen).collect();
        if named_settings < MAX_SETTINGS_IN_NAME && distinct(&longer) > distinct(&names) {
            names = longer;
            named_settings += 1;
        }
    }
    let are_distinct = distinct(&names) == names.len();
    for (part, name) in parts.iter_mut().zip(names) {
        part.name = if are_distinct { name } else { format!("{name}, from level {}", part.first) };
    }
}
