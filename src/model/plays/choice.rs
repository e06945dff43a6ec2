//! Which column of a log serves for what.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::base::error::{Error, Result, suggestion};

/// What a column of a log can serve for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ColumnRole {
    /// The level's id, or its number if there is one pack.
    Id,
    /// The pack that the level belongs to, in a log of several packs. Only the rows with one of the
    /// [`values`](ColumnChoice::values) are used.
    Pack,
    /// The time that the play took, in seconds. If the column's name states another unit, as
    /// `duration_ms` does, that unit holds.
    Seconds,
    /// The time in milliseconds.
    Milliseconds,
    /// The time in minutes. Beside a column of seconds, it is the whole minutes.
    Minutes,
    /// The time in hours. Beside a column of minutes, it is the whole hours.
    Hours,
    /// Whether the player solved the level.
    Solved,
    /// The kind of event, in a log that has rows other than plays, such as `level_start`.
    Event,
    /// Who played.
    Player,
    /// The number of hints that the player took.
    Hints,
    /// What a tester said of the level: `too_easy`, `right` or `too_hard`.
    Verdict,
}

impl ColumnRole {
    const NAMES: [(Self, &str); 11] = [
        (Self::Id, "id"),
        (Self::Pack, "pack"),
        (Self::Seconds, "seconds"),
        (Self::Milliseconds, "milliseconds"),
        (Self::Minutes, "minutes"),
        (Self::Hours, "hours"),
        (Self::Solved, "solved"),
        (Self::Event, "event"),
        (Self::Player, "player"),
        (Self::Hints, "hints"),
        (Self::Verdict, "verdict"),
    ];

    /// For a time, the seconds in one of its unit.
    pub(super) fn unit(self) -> Option<f64> {
        match self {
            Self::Milliseconds => Some(0.001),
            Self::Seconds => Some(1.0),
            Self::Minutes => Some(60.0),
            Self::Hours => Some(3600.0),
            _ => None,
        }
    }
}

impl fmt::Display for ColumnRole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (_, name) = Self::NAMES.iter().find(|(role, _)| role == self).expect("every role has a name");
        f.pad(name)
    }
}

impl FromStr for ColumnRole {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Self::NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text)) {
            Some(&(role, _)) => Ok(role),
            None => {
                let advice = suggestion(text, Self::NAMES.map(|(_, name)| name));
                Err(Error::input(format!("no column serves for `{text}`; {advice}")))
            }
        }
    }
}

/// A role and the column that has it.
///
/// It parses from what `--column` takes: `seconds=duration`, `solved=status:won,perfect`, or `player=`
/// to say that no column has the role.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ColumnChoice {
    /// What the column serves for.
    pub role: ColumnRole,
    /// The column's name in the header, or `None` if no column has the role.
    pub name: Option<String>,
    /// For [`Solved`](ColumnRole::Solved), the values that mean solved. For
    /// [`Event`](ColumnRole::Event), the events that are plays. If it is empty, the usual words count.
    /// For [`Pack`](ColumnRole::Pack), the names of the pack in the log.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<String>,
}

impl ColumnChoice {
    /// Gives a role to the column with this name.
    pub fn new(role: ColumnRole, name: impl Into<String>) -> Self {
        Self { role, name: Some(name.into()), values: Vec::new() }
    }

    /// Says that no column has this role, whatever the names suggest.
    pub fn none(role: ColumnRole) -> Self {
        Self { role, name: None, values: Vec::new() }
    }

    /// Sets the [`values`](Self::values).
    #[must_use]
    pub fn with_values(self, values: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { values: values.into_iter().map(Into::into).collect(), ..self }
    }

    pub(super) fn check(&self) -> Result<()> {
        let role = self.role;
        let cause = if self.name.is_none() && (role == ColumnRole::Id || role.unit().is_some()) {
            format!("`{role}` needs the name of a column")
        } else if !self.values.is_empty() && (self.name.is_none() || !takes_values(role)) {
            "only a column that is named for `solved`, `event` or `pack` takes values".to_owned()
        } else if role == ColumnRole::Pack && self.name.is_some() && self.values.is_empty() {
            "say which rows to use, as in `pack=world:forest`".to_owned()
        } else if self.values.iter().any(String::is_empty) {
            format!("a value for `{role}` is empty")
        } else {
            return Ok(());
        };
        Err(Error::input(cause))
    }

    /// Whether `cell` is one of the values.
    pub(super) fn lists(&self, cell: &str) -> bool {
        self.values.iter().any(|value| value.to_lowercase() == cell.to_lowercase())
    }
}

fn takes_values(role: ColumnRole) -> bool {
    matches!(role, ColumnRole::Solved | ColumnRole::Event | ColumnRole::Pack)
}

impl FromStr for ColumnChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (role, rest) = text
            .split_once('=')
            .ok_or_else(|| Error::input("expected ROLE=NAME, such as seconds=duration"))?;
        let role = role.trim().parse()?;
        let (name, values) = match rest.split_once(':') {
            Some((name, values)) if takes_values(role) => (name, values.split(',').map(str::trim).collect()),
            _ => (rest, Vec::new()),
        };
        let choice = if name.trim().is_empty() { Self::none(role) } else { Self::new(role, name.trim()) };
        let choice = choice.with_values(values);
        choice.check()?;
        Ok(choice)
    }
}
