//! Where a pack's new levels come from: its own profile, or the tables of `part`, `rotate` or `mix`.

use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::build::pipeline::{MAX_HELD, Plan, Turns};
use crate::generate::Part;
use crate::pack::Band;
use crate::pack::level::seed::DEFAULT_SEED;
use crate::pack::profile::Draft;
use crate::pack::profile::settings::{Entry, Table};

/// The count comes first, so that the rest are the keys of a turn.
pub(super) const PART_KEYS: [&str; 9] =
    ["count", "profile", "overrides", "seed", "min_score", "max_score", "min_effort", "max_effort", "order"];
const MAX_TURNS: usize = 400;
const WEEK: usize = 7;

pub(super) struct Growth<'a> {
    pub table: &'a Table,
    pub top: &'a Table,
    pub folder: &'a Path,
    /// With its base and its start date.
    pub plan: &'a Plan,
    /// The base is the pack's namesake in the last release.
    pub is_shipped: bool,
}

impl Growth<'_> {
    /// A part may have no levels to make.
    pub(super) fn read(&self) -> Result<(Vec<Part>, Turns)> {
        let lists: Vec<_> =
            ["part", "rotate", "mix"].iter().filter_map(|key| self.table.entry(key)).collect();
        Ok(match lists[..] {
            [] => (self.own_part()?, Turns::InOrder),
            [list] if list.key == "part" => (self.parts(list)?, Turns::InOrder),
            [list] if list.key == "rotate" => self.rotation(list)?,
            [list] => (self.mix(list)?, Turns::Mixed),
            [one, other, ..] => return Err(other.error(format!("a pack has either this or `{}`", one.key))),
        })
    }

    /// What the pack's `count` leaves to be made. A shipped pack that states none does not grow.
    fn new_count(&self) -> Result<u64> {
        if self.plan.base.is_some() && self.table.entry("count").is_none() {
            return Ok(0);
        }
        let total = read_count(self.table)?;
        Plan::missing(total, self.plan.base.as_ref()).map_err(|error| error.at(&self.table.place))
    }

    fn own_part(&self) -> Result<Vec<Part>> {
        if self.table.entry("profile").is_some() {
            return Ok(vec![self.part(&[], self.new_count()?)?]);
        }
        let cause = match &self.plan.base {
            None if self.top.entry("shipped").is_some() => {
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

    /// Parts follow the shipped levels. The total catches parts that were left in from the last release.
    fn parts(&self, list: &Entry) -> Result<Vec<Part>> {
        let read = |table: &Table| {
            table.allow_only(&PART_KEYS).and_then(|()| self.part(&[table], read_count(table)?))
        };
        let parts = list.tables()?.into_iter().map(read).collect::<Result<Vec<_>>>()?;
        let (shipped, new) = (self.plan.shipped_count(), parts.iter().map(|part| part.count).sum::<u64>());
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

    fn turns(&self, list: &Entry, count: u64) -> Result<Vec<Part>> {
        let tables = list
            .tables()
            .map_err(|_| list.error(r#"expected a list of tables, such as [{ profile = "klasse_1" }]"#))?;
        if !(1..=MAX_TURNS).contains(&tables.len()) {
            return Err(list.error(format!("expected from 1 to {MAX_TURNS} tables")));
        }
        let read = |table: &Table| match table.entry("count") {
            Some(count) => Err(count.error(format!("the tables of `{}` share the pack's count", list.key))),
            None => table.allow_only(&PART_KEYS[1..]).and_then(|()| self.part(&[table], count)),
        };
        tables.into_iter().map(read).collect()
    }

    /// A level's number decides its turn, so an extension goes on where the shipped levels stop.
    fn rotation(&self, list: &Entry) -> Result<(Vec<Part>, Turns)> {
        let (mut parts, count) = (self.turns(list, 0)?, self.new_count()?);
        if count > MAX_HELD {
            return Err(list.error(format!("a rotation makes at most {MAX_HELD} levels at a time")));
        }
        let weekday = self
            .plan
            .start_date()
            .filter(|_| parts.len().is_multiple_of(WEEK))
            .map_or(0, |day| day.weekday());
        let next = (self.plan.shipped_count() + u64::from(weekday)) % parts.len() as u64;
        // Then the parts that get no level are the last, and leave the others' positions alone.
        parts.rotate_left(next as usize);
        let turns: Vec<_> = (0..parts.len()).cycle().take(count as usize).collect();
        turns.iter().for_each(|&turn| parts[turn].count += 1);
        Ok((parts, Turns::Each(turns)))
    }

    fn mix(&self, list: &Entry) -> Result<Vec<Part>> {
        if self.table.entry("curve").is_none() {
            return Err(
                list.error("only a `curve` chooses among profiles; without one, use `part` or `rotate`")
            );
        }
        self.turns(list, self.new_count()?)
    }

    /// A key that the table in `own` lacks comes from the pack, or else from the top.
    fn part(&self, own: &[&Table], count: u64) -> Result<Part> {
        let scopes = [own, &[self.table, self.top]].concat();
        let entry = |key: &str| scopes.iter().find_map(|table| table.entry(key));
        let bound = |key: &str| entry(key).map(Entry::get::<f64>).transpose();

        let source = entry("profile").map_or_else(|| scopes[0].required_entry("profile"), Ok)?;
        if source.json().is_array() {
            return Err(source
                .error("expected one profile; several go into `mix`, `rotate` or `part`, a table for each"));
        }
        let mut draft =
            Draft::load(&source.get::<PathBuf>()?, self.folder).map_err(|error| error.at(&source.place))?;
        for overrides in scopes.iter().rev().filter_map(|table| table.entry("overrides")) {
            draft.set_table(overrides.table()?, self.folder)?;
        }
        let seed = entry("seed")
            .map(|seed| seed.get::<i64>().map(|number| number.to_string()).or_else(|_| seed.get()));
        let (min_effort, max_effort) = (bound("min_effort")?, bound("max_effort")?);
        Ok(Part {
            profile: draft.resolve()?,
            seed: seed.transpose()?.unwrap_or_else(|| DEFAULT_SEED.to_owned()),
            count,
            band: Band::new(bound("min_score")?, bound("max_score")?)
                .and_then(|band| band.with_effort(min_effort, max_effort))
                .map_err(|error| error.at(&scopes[0].place))?,
            order: entry("order").map(Entry::get).transpose()?.unwrap_or_default(),
        })
    }
}

fn read_count(table: &Table) -> Result<u64> {
    let count = table.required_entry("count")?;
    Part::check_count(count.get()?).map_err(|cause| count.error(cause))
}
