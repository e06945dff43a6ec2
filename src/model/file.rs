//! Reads and writes a model as TOML. `docs/calibration.md` describes the format.

use std::ops::RangeInclusive;
use std::path::Path;

use super::merit::Merit;
use super::predict::{Formula, MAX_SECONDS, Model, Term};
use crate::base::error::{Cause, Result, suggestion};
use crate::families;
use crate::pack::profile::settings::{Entry, Table};

/// Version 2 adds the key `merit`. A model without a merit is written as version 1.
const NEWEST_VERSION: u32 = 2;
const MAX_TERMS: usize = 200;
/// Together with the limits on powers and percentages, this keeps every factor finite.
const FIGURE_LIMITS: RangeInclusive<f64> = -1e12..=1e12;

impl Model {
    /// Reads a model's file, as `packgen calibrate` writes it.
    ///
    /// # Errors
    /// If the file cannot be read, has a faulty key, or takes a newer packgen.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_table(&Table::read(path.as_ref())?)
    }

    pub(crate) fn from_table(table: &Table) -> Result<Self> {
        check_version(table.required_entry("version")?)?;
        table.allow_only(&["version", "family", "scoring_revision", "merit", "seconds", "terms"])?;
        let family = table.required_entry("family")?;
        let kind = families::named(&family.get::<String>()?).map_err(|error| error.at(&family.place))?;
        Ok(Self {
            name: table.place.to_string(),
            family: kind.name.to_owned(),
            scoring_revision: table.required_entry("scoring_revision")?.get()?,
            merit: table.entry("merit").map(read_merit).transpose()?,
            seconds: number_within(table.required_entry("seconds")?, 0.01..=MAX_SECONDS)?,
            terms: read_terms(table.required_entry("terms")?)?,
        })
    }

    /// The text of the model's file, without comments.
    pub fn to_toml(&self) -> String {
        let version = if self.merit.is_some() { NEWEST_VERSION } else { 1 };
        let mut text = format!("version = {version}\n");
        text += &format!("family = \"{}\"\n", self.family);
        text += &format!("scoring_revision = {}\n", self.scoring_revision);
        if let Some(merit) = self.merit {
            text += &format!("merit = \"{}\"\n", merit.name());
        }
        text += &format!("seconds = {}\n\n[terms]\n", self.seconds);
        text.extend(self.terms.iter().map(term_line));
        text
    }
}

fn check_version(entry: &Entry) -> Result<()> {
    match entry.get::<u32>()? {
        0 => Err(entry.error("the first version is 1")),
        1..=NEWEST_VERSION => Ok(()),
        newer => {
            let cause = format!(
                "version {newer} takes a newer packgen; this one reads up to version {NEWEST_VERSION}"
            );
            Err(entry.error(cause).because(Cause::Newer))
        }
    }
}

fn read_merit(entry: &Entry) -> Result<Merit> {
    let name: String = entry.get()?;
    let found = Merit::ALL.into_iter().find(|merit| merit.name() == name);
    found.ok_or_else(|| {
        entry.error(format!("no such merit; {}", suggestion(&name, Merit::ALL.map(Merit::name))))
    })
}

fn number_within(entry: &Entry, limits: RangeInclusive<f64>) -> Result<f64> {
    let number = entry.get()?;
    if limits.contains(&number) {
        Ok(number)
    } else {
        Err(entry.error(format!("{number} is outside the limits of {} to {}", limits.start(), limits.end())))
    }
}

fn read_terms(entry: &Entry) -> Result<Vec<Term>> {
    let table = entry.table()?;
    if table.entries.len() > MAX_TERMS {
        return Err(entry.error(format!("a model has at most {MAX_TERMS} terms")));
    }
    // Allowing exactly the keys that are there still refuses a key that is given in two spellings.
    let keys: Vec<_> = table.entries.iter().map(|term| &term.key).collect();
    table.allow_only(&keys)?;
    table.entries.iter().map(read_term).collect()
}

fn read_term(entry: &Entry) -> Result<Term> {
    let table = entry.table()?;
    table.allow_only(&["typical", "power", "percent", "per", "range"])?;
    let formula = match (table.entry("power"), table.entry("percent"), table.entry("per")) {
        (Some(power), None, None) => Formula::Power(number_within(power, -100.0..=100.0)?),
        (None, Some(percent), per) => Formula::Percent {
            percent: number_within(percent, -99.99..=1e6)?,
            per: per.map_or(Ok(1.0), |per| number_within(per, 1e-6..=1e12))?,
        },
        _ => return Err(entry.error("a term has either `power`, or `percent` with an optional `per`")),
    };
    Ok(Term {
        figure: entry.key.clone(),
        typical: number_within(table.required_entry("typical")?, FIGURE_LIMITS)?,
        formula,
        range: table.entry("range").map(read_range).transpose()?,
    })
}

fn read_range(entry: &Entry) -> Result<[f64; 2]> {
    match entry.get::<Vec<f64>>()?[..] {
        [low, high] if low <= high && FIGURE_LIMITS.contains(&low) && FIGURE_LIMITS.contains(&high) => {
            Ok([low, high])
        }
        _ => Err(entry.error("expected the lowest and the highest value, such as [2, 14]")),
    }
}

fn term_line(Term { figure, typical, formula, range }: &Term) -> String {
    let formula = match formula {
        Formula::Power(power) => format!("power = {power}"),
        Formula::Percent { percent, per } => format!("percent = {percent}, per = {per}"),
    };
    let range = range.map(|[low, high]| format!(", range = [{low}, {high}]")).unwrap_or_default();
    format!("{figure} = {{ {formula}, typical = {typical}{range} }}\n")
}
