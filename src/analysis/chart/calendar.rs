//! The days of a pack: a column for each week, shaded by difficulty.

use std::collections::VecDeque;

use super::SHADES;
use super::axis::{Axis, span};
use super::plot::Plot;
use crate::analysis::distribution::{Distribution, Precision};
use crate::analysis::html;
use crate::analysis::words::amount;
use crate::pack::{Day, Scale};
use crate::puzzle::drawing::markup::{Markup, markup};

const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
/// Enough for any year, in one row.
const WEEKS: usize = 54;
/// Three years. A longer calendar shows its end.
const MAX_DAYS: usize = 3 * 366;
const DAY_HEIGHT: f64 = 19.0;

#[derive(Debug, Clone)]
pub(crate) struct Calendar {
    /// Each with its level's number and difficulty.
    days: VecDeque<(Day, u64, f64)>,
    weekdays: [Distribution; 7],
}

impl Calendar {
    pub(crate) fn new(precision: Precision) -> Self {
        Self { days: VecDeque::new(), weekdays: std::array::from_fn(|_| Distribution::new(precision)) }
    }

    /// Days must follow each other.
    pub(crate) fn add(&mut self, day: Day, number: u64, difficulty: f64) {
        if self.days.len() == MAX_DAYS {
            self.days.pop_front();
        }
        self.days.push_back((day, number, difficulty));
        self.weekdays[usize::from(day.weekday())].add(difficulty);
    }

    pub(crate) fn by_weekday(&self) -> Vec<(&'static str, &Distribution)> {
        WEEKDAYS.into_iter().zip(&self.weekdays).filter(|(_, values)| values.total() > 0).collect()
    }
}

pub(crate) fn calendar(Calendar { days, .. }: &Calendar, scale: Scale) -> Markup {
    // Equal factors look equally far apart, as they feel.
    let (low, high) = span(days.iter().map(|&(_, _, value)| value.max(0.01)));
    let limits: Vec<_> =
        (1..=SHADES).map(|shade| low * libm::pow(high / low, shade as f64 / SHADES as f64)).collect();
    let shade = |value: f64| limits.partition_point(|&limit| limit < value).min(limits.len() - 1) + 1;

    let start = usize::from(days[0].0.weekday());
    let slots: Vec<_> = (start..).zip(days).collect();
    let year = |slots: &[(usize, &(Day, u64, f64))]| {
        let week = |slot: usize| (slot / 7 % WEEKS) as f64;
        let months =
            slots.iter().filter_map(|&(slot, &(day, ..))| Some((week(slot) + 0.5, month_starting(day)?)));
        let title = format!("{} to {}", slots[0].1.0, slots[slots.len() - 1].1.0);
        let x = Axis::labelled(0.0, WEEKS as f64, months.collect(), &title);
        let rows = (0..).zip(WEEKDAYS).map(|(at, name)| (6.5 - f64::from(at), name[..3].to_owned()));
        let mut plot = Plot::new(x, Some(Axis::labelled(0.0, 7.0, rows.collect(), "")), 7.0 * DAY_HEIGHT);
        for &(slot, &(day, number, value)) in slots {
            let (left, top) = (week(slot), (slot % 7) as f64 * DAY_HEIGHT);
            let tip = format!("{day}: level {number}, {}", amount(scale, value));
            plot.rect(&format!("shade{}", shade(value)), [left, left + 1.0], [top, top + DAY_HEIGHT], &tip);
        }
        plot.finish()
    };
    let chart = markup!(
        "<div class=\"scroll\"><div class=\"calendar\">{years}</div></div>{key}",
        years = slots.chunk_by(|a, b| a.0 / (7 * WEEKS) == b.0 / (7 * WEEKS)).map(year).collect::<Markup>(),
        key = super::shade_key("Up to", limits.iter().map(|&limit| amount(scale, limit)).zip(1..)),
    );
    html::figure(
        "The calendar by week",
        &format!("A cell is a day. The darker, the higher its {scale}."),
        chart,
    )
}

/// The name of the month, if this is its first day.
fn month_starting(day: Day) -> Option<String> {
    let text = day.to_string();
    let month: usize = text.strip_suffix("-01")?.rsplit('-').next()?.parse().ok()?;
    Some(MONTHS[month - 1].to_owned())
}
