//! The days of a calendar pack, with a column for each week, shaded by difficulty.

use std::collections::VecDeque;

use maud::{Markup, html};

use super::axis::{Axis, span};
use super::plot::Plot;
use super::{SHADES, shade_key};
use crate::analysis::distribution::{Distribution, Precision};
use crate::analysis::html::figure;
use crate::analysis::words::amount;
use crate::pack::{Day, Scale};

const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
/// The columns of one chart. Any half of a year fits into this many weeks, and they fit on a phone.
const WEEKS: usize = 27;
/// Of a calendar that is longer than three years, only the end is drawn.
const MAX_DAYS: usize = 3 * 366;
const DAY_HEIGHT: f64 = 19.0;

#[derive(Debug, Clone)]
pub(crate) struct Calendar {
    days: VecDeque<DailyLevel>,
    weekdays: [Distribution; 7],
}

#[derive(Debug, Clone, Copy)]
struct DailyLevel {
    day: Day,
    number: u64,
    difficulty: f64,
}

impl Calendar {
    pub(crate) fn new(precision: Precision) -> Self {
        Self { days: VecDeque::new(), weekdays: std::array::from_fn(|_| Distribution::new(precision)) }
    }

    /// Each day must follow the one before.
    pub(crate) fn add(&mut self, day: Day, number: u64, difficulty: f64) {
        if self.days.len() == MAX_DAYS {
            self.days.pop_front();
        }
        self.days.push_back(DailyLevel { day, number, difficulty });
        self.weekdays[usize::from(day.weekday())].add(difficulty);
    }

    pub(crate) fn by_weekday(&self) -> Vec<(&'static str, &Distribution)> {
        WEEKDAYS.into_iter().zip(&self.weekdays).filter(|(_, values)| values.total() > 0).collect()
    }
}

pub(crate) fn calendar(calendar: &Calendar, scale: Scale) -> Markup {
    // Each shade ends at the same multiple of the one before, since players feel factors and not sums.
    let (low, high) = span(calendar.days.iter().map(|level| level.difficulty.max(0.01)));
    let limits: Vec<f64> =
        (1..=SHADES).map(|shade| low * libm::pow(high / low, shade as f64 / SHADES as f64)).collect();
    // Cells are counted from the Monday of the first week.
    let first_cell = usize::from(calendar.days[0].day.weekday());
    let cells: Vec<(usize, DailyLevel)> = (first_cell..).zip(calendar.days.iter().copied()).collect();
    let half_years = cells.chunk_by(|a, b| a.0 / (7 * WEEKS) == b.0 / (7 * WEEKS));
    let chart = html! {
        div.grid.calendar { @for days in half_years { (half_year_chart(days, &limits, scale)) } }
        (shade_key("Up to", limits.iter().map(|&limit| amount(scale, limit)).zip(1..)))
    };
    figure("The calendar by week", &format!("A cell is a day. The darker, the higher its {scale}."), chart)
}

/// `limits` has the highest difficulty of each shade.
fn half_year_chart(cells: &[(usize, DailyLevel)], limits: &[f64], scale: Scale) -> Markup {
    let week = |cell: usize| (cell / 7 % WEEKS) as f64;
    let months =
        cells.iter().filter_map(|&(cell, level)| Some((week(cell) + 0.5, month_starting(level.day)?)));
    let title = format!("{} to {}", cells[0].1.day, cells[cells.len() - 1].1.day);
    let x = Axis::labelled(0.0, WEEKS as f64, months.collect(), &title);
    let weekdays = (0..).zip(WEEKDAYS).map(|(at, name)| (6.5 - f64::from(at), name[..3].to_owned()));
    let y = Axis::labelled(0.0, 7.0, weekdays.collect(), "");
    let mut plot = Plot::new(x, Some(y), 7.0 * DAY_HEIGHT);
    for &(cell, DailyLevel { day, number, difficulty }) in cells {
        let shade = limits.partition_point(|&limit| limit < difficulty).min(limits.len() - 1) + 1;
        let left = week(cell);
        let top = (cell % 7) as f64 * DAY_HEIGHT;
        let tip = format!("{day}: level {number}, {}", amount(scale, difficulty));
        plot.rect(&format!("shade{shade}"), [left, left + 1.0], [top, top + DAY_HEIGHT], &tip);
    }
    plot.finish()
}

/// The name of the month, if this is its first day.
fn month_starting(day: Day) -> Option<String> {
    let date = day.to_string();
    let month: usize = date.strip_suffix("-01")?.rsplit('-').next()?.parse().ok()?;
    Some(MONTHS[month - 1].to_owned())
}
