//! A model as TOML.

use std::ops::RangeInclusive;
use std::path::Path;

use super::predict::{MAX_SECONDS, Model, Shape, Term};
use crate::base::error::{Cause, Result};
use crate::families;
use crate::pack::profile::settings::{Entry, Table};

const VERSION: u32 = 1;
const MAX_TERMS: usize = 200;
/// With the other limits, this keeps every term finite.
const FIGURE_LIMITS: RangeInclusive<f64> = -1e12..=1e12;

impl Model {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::from_table(&Table::read(path)?)
    }

    pub(crate) fn from_table(table: &Table) -> Result<Self> {
        let entry = table.required_entry("version")?;
        match entry.get::<u32>()? {
            VERSION => {}
            0 => return Err(entry.error("the first version is 1")),
            newer => {
                let cause =
                    format!("version {newer} takes a newer packgen; this one reads version {VERSION}");
                return Err(entry.error(cause).because(Cause::Newer));
            }
        }
        table.allow_only(&["version", "family", "scoring_revision", "seconds", "terms"])?;
        let family = table.required_entry("family")?;
        let kind = families::named(&family.get::<String>()?).map_err(|error| error.at(&family.place))?;
        let terms = table.required_entry("terms")?;
        let entries = &terms.table()?.entries;
        if entries.len() > MAX_TERMS {
            return Err(terms.error(format!("a model has at most {MAX_TERMS} terms")));
        }
        // Any name may stand here, but none twice.
        terms.table()?.allow_only(&Vec::from_iter(entries.iter().map(|entry| &entry.key)))?;
        Ok(Self {
            name: table.place.to_string(),
            family: kind.name.to_owned(),
            scoring_revision: table.required_entry("scoring_revision")?.get()?,
            seconds: within(table.required_entry("seconds")?, 0.01..=MAX_SECONDS)?,
            terms: entries.iter().map(read_term).collect::<Result<_>>()?,
        })
    }

    /// The file's keys and values, without comments.
    pub(crate) fn to_toml(&self) -> String {
        let Self { family, scoring_revision, seconds, .. } = self;
        let terms: String = self.terms.iter().map(write_term).collect();
        format!(
            "version = {VERSION}\nfamily = \"{family}\"\nscoring_revision = {scoring_revision}\n\
             seconds = {seconds}\n\n[terms]\n{terms}"
        )
    }
}

fn within(entry: &Entry, limits: RangeInclusive<f64>) -> Result<f64> {
    let number = entry.get()?;
    if limits.contains(&number) {
        Ok(number)
    } else {
        Err(entry.error(format!("{number} is outside the limits of {} to {}", limits.start(), limits.end())))
    }
}

fn read_term(entry: &Entry) -> Result<Term> {
    let table = entry.table()?;
    table.allow_only(&["typical", "power", "percent", "per", "range"])?;
    let shape = match (table.entry("power"), table.entry("percent"), table.entry("per")) {
        (Some(power), None, None) => Shape::Power(within(power, -100.0..=100.0)?),
        (None, Some(percent), per) => Shape::Percent {
            percent: within(percent, -99.99..=1e6)?,
            per: per.map_or(Ok(1.0), |per| within(per, 1e-6..=1e12))?,
        },
        _ => return Err(entry.error("a term has either `power`, or `percent` with an optional `per`")),
    };
    let range = table.entry("range").map(|range| match range.get::<Vec<f64>>()?[..] {
        [low, high] if low <= high && FIGURE_LIMITS.contains(&low) && FIGURE_LIMITS.contains(&high) => {
            Ok([low, high])
        }
        _ => Err(range.error("expected the lowest and the highest value, such as [2, 14]")),
    });
    let typical = within(table.required_entry("typical")?, FIGURE_LIMITS)?;
    Ok(Term { figure: entry.key.clone(), typical, shape, range: range.transpose()? })
}

fn write_term(Term { figure, typical, shape, range }: &Term) -> String {
    let shape = match shape {
        Shape::Power(power) => format!("power = {power}"),
        Shape::Percent { percent, per } => format!("percent = {percent}, per = {per}"),
    };
    let range = range.map(|[low, high]| format!(", range = [{low}, {high}]")).unwrap_or_default();
    format!("{figure} = {{ {shape}, typical = {typical}{range} }}\n")
}
