//! Reads where a pack's new levels come from: its own profile, or the tables of `part`, `rotate` or `mix`.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::shipped::Release;
use super::values::read_tags;
use crate::base::error::{Error, Result};
use crate::build::pipeline::{MAX_ARRANGED, Plan, Role, Turns};
use crate::generate::Part;
use crate::pack::profile::Draft;
use crate::pack::profile::settings::{Entry, Table};
use crate::pack::{Band, Order};

/// The keys that a pack and each of its tables take.
pub(super) const TURN_KEYS: [&str; 10] = [
    "profile",
    "overrides",
    "where",
    "seed",
    "min_score",
    "max_score",
    "min_effort",
    "max_effort",
    "order",
    "tags",
];
/// What only a table of `part` takes.
const PART_KEYS: [&str; 3] = ["count", "curve", "mix"];
const MAX_TURNS: usize = 400;
/// The most parts of a pack, with each table of a mix counted as one.
const MAX_PARTS: usize = 20_000;
const DAYS_PER_WEEK: usize = 7;

/// What the top of a recipe says for all its packs.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    /// Where relative paths start.
    pub folder: &'a Path,
    /// For the parts that state none, and whose pack states none.
    pub seed: &'a str,
    pub shipped: Option<&'a Release>,
}

/// Where a pack's new levels come from.
#[derive(Default)]
pub(super) struct NewLevels<'a> {
    /// Some may have a count of 0. Their profiles can still give successors.
    pub parts: Vec<Part>,
    /// One for each part.
    pub roles: Vec<Role>,
    pub turns: Turns,
    /// One for each table of `part`, or else a single one.
    pub sections: Vec<Section<'a>>,
    /// The numbers at which a stage starts.
    pub stages: BTreeSet<u64>,
}

/// Consecutive new levels that follow one curve, or none.
pub(super) struct Section<'a> {
    /// It is empty if the pack does not grow.
    pub levels: RangeInclusive<u64>,
    /// The positions of its parts.
    pub parts: std::ops::Range<usize>,
    /// The `curve` of its table of `part`.
    pub own_curve: Option<&'a Entry>,
    pub is_mix: bool,
    /// The tags of its table of `part` and of the pack, which all its levels have.
    pub tags: Vec<String>,
}

impl<'a> NewLevels<'a> {
    fn add_part(&mut self, part: Part, tags: Vec<String>, turn: usize) {
        self.parts.push(part);
        self.roles.push(Role::alone(turn, tags));
    }

    /// Ends a section of all parts that were added since the last one. `tables` are its table of `part` if it has one,
    /// and then the pack.
    fn end_section(&mut self, tables: &[&'a Table], levels: RangeInclusive<u64>, is_mix: bool) -> Result<()> {
        let parts = self.sections.last().map_or(0, |last| last.parts.end)..self.parts.len();
        let own_curve = if let [part, _] = tables { part.entry("curve") } else { None };
        self.sections.push(Section { levels, parts, own_curve, is_mix, tags: read_tags(tables)? });
        Ok(())
    }
}

pub(super) struct PartsReader<'a, 'p> {
    /// The `[[pack]]`.
    pub table: &'a Table,
    pub context: Context<'a>,
    /// It must have its base and its start date.
    pub plan: &'p Plan,
    /// Whether the base is the pack of the same name in the last release.
    pub is_shipped: bool,
}

impl<'a> PartsReader<'a, '_> {
    pub(super) fn read(&self) -> Result<NewLevels<'a>> {
        let lists: Vec<_> =
            ["part", "rotate", "mix"].iter().filter_map(|key| self.table.entry(key)).collect();
        let mut new = NewLevels::default();
        match lists[..] {
            [] => self.add_own_part(&mut new)?,
            [list] if list.key == "part" => self.add_parts(list, &mut new)?,
            [list] if list.key == "rotate" => self.add_rotation(list, &mut new)?,
            [list] => self.add_section(&[self.table], Some(list), self.new_levels()?, &mut new)?,
            [one, other, ..] => return Err(other.error(format!("a pack has either this or `{}`", one.key))),
        }
        if new.sections.iter().any(|section| section.is_mix && !section.levels.is_empty()) {
            new.turns = Turns::Mixed(new.sections.iter().map(|section| length(&section.levels)).collect());
        }
        Ok(new)
    }

    /// Checks the pack's own values, which no part may need: the pack does not grow, or every part has its own.
    /// Otherwise a mistake would be accepted today, and stop a later release. Returns the files that they name.
    pub(super) fn check_own_values(&self, family: &str) -> Result<Vec<PathBuf>> {
        self.table.optional::<Order>("order")?;
        self.table.entry("seed").map(read_seed).transpose()?;
        read_band(&[self.table])?;
        read_tags(&[self.table])?;
        let mut draft = match self.table.entry("profile") {
            Some(profile) => self.load_draft(profile)?,
            None => {
                let defaults = Table::parse(&format!("id = 'defaults'\nfamily = '{family}'"), "defaults")?;
                Draft::from_table(&defaults, self.context.folder)?
            }
        };
        if let Some(overrides) = self.table.entry("overrides") {
            draft.set_table(overrides.table()?, self.context.folder)?;
        }
        draft.add_conditions_of(self.table)?;
        draft.check_types()?;
        Ok(draft.files())
    }

    /// The numbers that the pack's `count` leaves to be filled. A shipped pack that states no count does not grow.
    fn new_levels(&self) -> Result<RangeInclusive<u64>> {
        let shipped = self.plan.shipped_count();
        let mut missing = 0;
        if self.plan.base.is_none() || self.table.entry("count").is_some() {
            let total = read_count(self.table)?;
            missing =
                Plan::missing(total, self.plan.base.as_ref()).map_err(|error| error.at(&self.table.place))?;
        }
        Ok(shipped + 1..=shipped + missing)
    }

    fn add_own_part(&self, new: &mut NewLevels<'a>) -> Result<()> {
        if self.table.entry("profile").is_some() {
            return self.add_section(&[self.table], None, self.new_levels()?, new);
        }
        let cause = match &self.plan.base {
            None if self.context.shipped.is_some() => {
                "no shipped pack has this name, so it needs a `profile`"
            }
            None => "the key `profile` is missing",
            Some(_) if !self.new_levels()?.is_empty() => {
                "to grow, the pack needs a `profile`, or its `part`, `rotate` or `mix`"
            }
            Some(_) => return Ok(()),
        };
        Err(Error::input(cause).at(&self.table.place))
    }

    /// Adds a section of one part, or of a `mix`. `tables` are its table of `part` if it has one, and then the pack.
    fn add_section(
        &self,
        tables: &[&'a Table],
        mix: Option<&Entry>,
        levels: RangeInclusive<u64>,
        new: &mut NewLevels<'a>,
    ) -> Result<()> {
        match mix {
            Some(list) => self.add_mix(list, tables, &levels, new)?,
            None => new.add_part(self.part(tables, length(&levels))?, read_tags(tables)?, new.sections.len()),
        }
        new.end_section(tables, levels, mix.is_some())
    }

    fn add_parts(&self, list: &'a Entry, new: &mut NewLevels<'a>) -> Result<()> {
        let tables = list.tables()?;
        let parts_in =
            |table: &&Table| table.entry("mix").and_then(|mix| mix.tables().ok()).map_or(1, |mix| mix.len());
        if tables.iter().map(parts_in).sum::<usize>() > MAX_PARTS {
            return Err(
                list.error(format!("a pack has at most {MAX_PARTS} parts, with the tables of their mixes"))
            );
        }
        let keys = [TURN_KEYS.as_slice(), &PART_KEYS].concat();
        let mut counts = Vec::new();
        for table in &tables {
            table.allow_only(&keys)?;
            counts.push(read_count(table)?);
        }
        let grows = self.grows_by(counts.iter().sum())?;
        // A pack of nothing but plain parts states no stages. That keeps its content, which a lock may hold.
        let has_any = |table: &Table, keys: &[&str]| keys.iter().any(|key| table.entry(key).is_some());
        let states_stages = has_any(self.table, &["boss", "pin", "tags"])
            || tables.iter().any(|table| has_any(table, &["curve", "mix", "tags"]));
        let mut first = self.plan.shipped_count() + 1;
        for (table, count) in tables.into_iter().zip(counts) {
            let count = if grows { count } else { 0 };
            if grows && states_stages {
                new.stages.insert(first);
            }
            self.add_section(&[table, self.table], table.entry("mix"), first..=first + count - 1, new)?;
            first += count;
        }
        Ok(())
    }

    /// Whether parts of `new` levels are added behind the shipped levels. A shipped pack must state its new total, so
    /// that the parts of the last release are not added a second time just because they are still in the recipe.
    fn grows_by(&self, new: u64) -> Result<bool> {
        let shipped = self.plan.shipped_count();
        let sum = format!("{shipped} shipped levels and {new} in the parts make {}", shipped + new);
        match self.table.entry("count") {
            Some(count) if self.is_shipped && count.get::<u64>()? == shipped => Ok(false),
            Some(count) if count.get::<u64>()? != shipped + new => Err(count.error(sum)),
            None if shipped > 0 => {
                Err(Error::input(format!("state the new total as `count`; {sum}")).at(&self.table.place))
            }
            _ => Ok(true),
        }
    }

    /// A level's number decides its turn, so an extension goes on where the shipped levels stop.
    fn add_rotation(&self, list: &Entry, new: &mut NewLevels<'a>) -> Result<()> {
        let mut tables = tables_of_turns(list, &[])?;
        let levels = self.new_levels()?;
        if length(&levels) > MAX_ARRANGED {
            return Err(list.error(format!("a rotation makes at most {MAX_ARRANGED} levels at a time")));
        }
        // In a calendar with 7, 14 or 21 tables, the first table is for Monday.
        let turn_of_level_1 = match self.plan.start_date() {
            Some(day) if tables.len().is_multiple_of(DAYS_PER_WEEK) => u64::from(day.weekday()),
            _ => 0,
        };
        // The part whose turn is next is put first. Parts that get no level are then the last, and can be
        // removed without changing the positions of the others.
        let next = (turn_of_level_1 + self.plan.shipped_count()) % tables.len() as u64;
        tables.rotate_left(next as usize);
        for (turn, &table) in tables.iter().enumerate() {
            new.add_part(self.part(&[table, self.table], 0)?, read_tags(&[table, self.table])?, turn);
        }
        let turns: Vec<_> = (0..tables.len()).cycle().take(length(&levels) as usize).collect();
        for &turn in &turns {
            new.parts[turn].count += 1;
        }
        new.turns = Turns::Rotation(turns);
        new.end_section(&[self.table], levels, false)
    }

    /// Each key comes from the first of the `tables` that has it. `overrides` add up, and the first table's win.
    /// The conditions of all the tables hold.
    pub(super) fn part(&self, tables: &[&Table], count: u64) -> Result<Part> {
        let profile = match first_entry(tables, "profile") {
            Some(profile) => profile,
            None => tables[0].required_entry("profile")?,
        };
        let mut draft = self.load_draft(profile)?;
        for overrides in tables.iter().rev().filter_map(|table| table.entry("overrides")) {
            draft.set_table(overrides.table()?, self.context.folder)?;
        }
        for table in tables.iter().rev() {
            draft.add_conditions_of(table)?;
        }
        let seed = first_entry(tables, "seed").map(read_seed).transpose()?;
        Ok(Part {
            profile: draft.resolve()?,
            seed: seed.unwrap_or_else(|| self.context.seed.to_owned()),
            count,
            band: read_band(tables)?,
            order: first_entry(tables, "order").map(Entry::get).transpose()?.unwrap_or_default(),
        })
    }

    fn load_draft(&self, profile: &Entry) -> Result<Draft> {
        if profile.json().is_array() {
            return Err(profile
                .error("expected one profile; several go into `mix`, `rotate` or `part`, a table for each"));
        }
        Draft::load(&profile.get::<PathBuf>()?, self.context.folder).map_err(|error| error.at(&profile.place))
    }
}

/// The tables of `rotate` or `mix`, which take the [`TURN_KEYS`] and `more_keys`.
pub(super) fn tables_of_turns<'t>(list: &'t Entry, more_keys: &[&str]) -> Result<Vec<&'t Table>> {
    let tables = list
        .tables()
        .map_err(|_| list.error(r#"expected a list of tables, such as [{ profile = "klasse_1" }]"#))?;
    if !(1..=MAX_TURNS).contains(&tables.len()) {
        return Err(list.error(format!("expected from 1 to {MAX_TURNS} tables")));
    }
    let keys = [TURN_KEYS.as_slice(), more_keys].concat();
    for table in &tables {
        if let Some(count) = table.entry("count") {
            return Err(count.error(format!("the tables of `{}` share the pack's count", list.key)));
        }
        table.allow_only(&keys)?;
    }
    Ok(tables)
}

fn first_entry<'t>(tables: &[&'t Table], key: &str) -> Option<&'t Entry> {
    tables.iter().find_map(|table| table.entry(key))
}

/// A seed is text, a whole number or a date.
pub(super) fn read_seed(entry: &Entry) -> Result<String> {
    match entry.get::<i64>() {
        Ok(number) => Ok(number.to_string()),
        Err(_) => entry.get(),
    }
}

fn read_band(tables: &[&Table]) -> Result<Band> {
    let bound = |key: &str| first_entry(tables, key).map(Entry::get::<f64>).transpose();
    let at_table = |error: Error| error.at(&tables[0].place);
    let band = Band::new(bound("min_score")?, bound("max_score")?).map_err(at_table)?;
    band.with_effort(bound("min_effort")?, bound("max_effort")?).map_err(at_table)
}

fn read_count(table: &Table) -> Result<u64> {
    let count = table.required_entry("count")?;
    Part::check_count(count.get()?).map_err(|cause| count.error(cause))
}

fn length(levels: &RangeInclusive<u64>) -> u64 {
    levels.end() + 1 - levels.start()
}
