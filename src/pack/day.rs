//! A day of a calendar, written as `2027-01-04`.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use time::{Date, Month};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Day(Date);

impl Day {
    /// Reads exactly what `Display` writes.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (year, rest) = text.split_once('-')?;
        let (month, day) = rest.split_once('-')?;
        let year = year.parse::<u16>().ok()?;
        let month = Month::try_from(month.parse::<u8>().ok()?).ok()?;
        let date = Date::from_calendar_date(year.into(), month, day.parse().ok()?).ok()?;
        Some(Self(date)).filter(|day| text.len() == 10 && day.to_string() == text)
    }

    /// `None` past the year 9999.
    pub(crate) fn plus(self, days: u64) -> Option<Self> {
        let later = self.0.to_julian_day().checked_add(days.try_into().ok()?)?;
        Date::from_julian_day(later).ok().filter(|date| date.year() <= 9999).map(Self)
    }

    /// `None` if `earlier` is later.
    pub(crate) fn days_since(self, earlier: Self) -> Option<u64> {
        (self.0.to_julian_day() - earlier.0.to_julian_day()).try_into().ok()
    }

    /// From 0 for Monday to 6 for Sunday.
    #[cfg(feature = "authoring")]
    pub(crate) fn weekday(self) -> u8 {
        self.0.weekday().number_days_from_monday()
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (year, month, day) = self.0.to_calendar_date();
        write!(f, "{year:04}-{:02}-{day:02}", u8::from(month))
    }
}

impl Serialize for Day {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Day {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Self::parse(&text).ok_or_else(|| {
            de::Error::custom(format!("{text:?} is no day; write year, month and day, as in 2027-01-04"))
        })
    }
}
