//! Reads where a pack's new levels come from: its own profile, or the tables of `part`, `rotate` or `mix`.

use std::path::{Path, PathBuf};

use super::shipped::Release;
use crate::base::error::{Error, Result};
use crate::build::pipeline::{MAX_ARRANGED, Plan, Turns};
use crate::generate::Part;
use crate::pack::profile::Draft;
use crate::pack::profile::settings::{Entry, Table};
use crate::pack::{Band, Order};

/// The keys of a table of `rotate` or `mix`. A table of `part` also has a `count`.
pub(super) const TURN_KEYS: [&str; 9] =
    ["profile", "overrides", "where", "seed", "min_score", "max_score", "min_effort", "max_effort", "order"];
const MAX_TURNS: usize = 400;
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

pub(super) struct PartsReader<'a> {
    /// The `[[pack]]`.
    pub table: &'a Table,
    pub context: Context<'a>,
    /// It must have its base and its start date.
    pub plan: &'a Plan,
    /// Whether the base is the pack of the same name in the last release.
    pub is_shipped: bool,
}

impl PartsReader<'_> {
    /// The result may have parts with a count of 0, whose profiles can still give successors.
    pub(super) fn read(&self) -> Result<(Vec<Part>, Turns)> {
        let lists: Vec<_> =
            ["part", "rotate", "mix"].iter().filter_map(|key| self.table.entry(key)).collect();
        match lists[..] {
            [] => Ok((self.own_part()?, Turns::InOrder)),
            [list] if list.key == "part" => Ok((self.parts(list)?, Turns::InOrder)),
            [list] if list.key == "rotate" => self.rotation(list),
            [list] => Ok((self.mix(list)?, Turns::Mix)),
            [one, other, ..] => Err(other.error(format!("a pack has either this or `{}`", one.key))),
        }
    }

    /// Checks the pack's own values, which no part may need: the pack does not grow, or every part has its own.
    /// Otherwise a mistake would be accepted today, and stop a later release. Returns the files that they name.
    pub(super) fn check_own_values(&self, family: &str) -> Result<Vec<PathBuf>> {
        self.table.optional::<Order>("order")?;
        self.table.entry("seed").map(read_seed).transpose()?;
        read_band(&[self.table])?;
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

    /// How many levels the pack's `count` leaves to be made. A shipped pack that states no count does not grow.
    fn new_count(&self) -> Result<u64> {
        if self.plan.base.is_some() && self.table.entry("count").is_none() {
            return Ok(0);
        }
        let total = read_count(self.table)?;
        Plan::missing(total, self.plan.base.as_ref()).map_err(|error| error.at(&self.table.place))
    }

    fn own_part(&self) -> Result<Vec<Part>> {
        if self.table.entry("profile").is_some() {
            return Ok(vec![self.part(&[self.table], self.new_count()?)?]);
        }
        let cause = match &self.plan.base {
            None if self.context.shipped.is_some() => {
                "no shipped pack has this name, so it needs a `profile`"
            }
            None => "the key `profile` is missing",
            Some(_) if self.new_count()? > 0 => {
                "to grow, the pack needs a `profile`, or its `part`, `rotate` or `mix`"
            }
            Some(_) => return Ok(Vec::new()),
        };
        Err(Error::input(cause).at(&self.table.place))
    }

    /// Parts are added behind the shipped levels. A shipped pack must state its new total, so that the parts of the
    /// last release are not added a second time just because they are still in the recipe.
    fn parts(&self, list: &Entry) -> Result<Vec<Part>> {
        let keys = [TURN_KEYS.as_slice(), &["count"]].concat();
        let mut parts = Vec::new();
        for table in list.tables()? {
            table.allow_only(&keys)?;
            parts.push(self.part(&[table, self.table], read_count(table)?)?);
        }
        let shipped = self.plan.shipped_count();
        let new: u64 = parts.iter().map(|part| part.count).sum();
        let sum = format!("{shipped} shipped levels and {new} in the parts make {}", shipped + new);
        match self.table.entry("count") {
            Some(count) if self.is_shipped && count.get::<u64>()? == shipped => {
                Ok(parts.into_iter().map(|part| Part { count: 0, ..part }).collect())
            }
            Some(count) if count.get::<u64>()? != shipped + new => Err(count.error(sum)),
            None if shipped > 0 => {
                Err(Error::input(format!("state the new total as `count`; {sum}")).at(&self.table.place))
            }
            _ => Ok(parts),
        }
    }

    /// The tables of `rotate` or `mix`, each as a part of `count` levels.
    fn turns(&self, list: &Entry, count: u64) -> Result<Vec<Part>> {
        let tables = list
            .tables()
            .map_err(|_| list.error(r#"expected a list of tables, such as [{ profile = "klasse_1" }]"#))?;
        if !(1..=MAX_TURNS).contains(&tables.len()) {
            return Err(list.error(format!("expected from 1 to {MAX_TURNS} tables")));
        }
        let mut parts = Vec::new();
        for table in tables {
            if let Some(count) = table.entry("count") {
                return Err(count.error(format!("the tables of `{}` share the pack's count", list.key)));
            }
            table.allow_only(&TURN_KEYS)?;
            parts.push(self.part(&[table, self.table], count)?);
        }
        Ok(parts)
    }

    /// A level's number decides its turn, so an extension goes on where the shipped levels stop.
    fn rotation(&self, list: &Entry) -> Result<(Vec<Part>, Turns)> {
        let mut parts = self.turns(list, 0)?;
        let count = self.new_count()?;
        if count > MAX_ARRANGED {
            return Err(list.error(format!("a rotation makes at most {MAX_ARRANGED} levels at a time")));
        }
        // In a calendar with 7, 14 or 21 tables, the first table is for Monday.
        let turn_of_level_1 = match self.plan.start_date() {
            Some(day) if parts.len().is_multiple_of(DAYS_PER_WEEK) => u64::from(day.weekday()),
            _ => 0,
        };
        // The part whose turn is next is put first. Parts that get no level are then the last, and can be
        // removed without changing the positions of the others.
        let next = (turn_of_level_1 + self.plan.shipped_count()) % parts.len() as u64;
        parts.rotate_left(next as usize);
        let turns: Vec<_> = (0..parts.len()).cycle().take(count as usize).collect();
        for &turn in &turns {
            parts[turn].count += 1;
        }
        Ok((parts, Turns::Rotation(turns)))
    }

    fn mix(&self, list: &Entry) -> Result<Vec<Part>> {
        if self.table.entry("curve").is_none() {
            return Err(
                list.error("only a `curve` chooses among profiles; without one, use `part` or `rotate`")
            );
        }
        self.turns(list, self.new_count()?)
    }

    /// Each key comes from the first of the `tables` that has it. `overrides` add up, and the first table's win.
    /// The conditions of all the tables hold.
    fn part(&self, tables: &[&Table], count: u64) -> Result<Part> {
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
