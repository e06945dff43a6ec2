//! The result of a search in words, and as tables for a terminal.

use super::result::{Conflict, Search};
use crate::analysis::tune::table::aligned;
use crate::analysis::words::{code, counted, list, one_line};
use crate::build::CheckedExpectation;

/// A figure with up to three decimals.
pub(super) fn figure_text(value: f64) -> String {
    ((value * 1000.0).round() / 1000.0).to_string()
}

impl Conflict {
    /// Says why the target is missed. Backticks mark conditions and keys.
    pub fn message(&self) -> String {
        let target = &self.alone.expectation;
        let has = |other: &CheckedExpectation| {
            format!("`{}` is {}", other.expectation.figure(), other.value_text())
        };
        if !self.alone.holds && self.ran_out_of_work {
            format!(
                "`{target}` was missed, and a short search for it alone came no nearer than {}. To learn whether it is \
                 within reach, make it the only target.",
                self.alone.value_text()
            )
        } else if !self.alone.holds {
            let mut message =
                format!("`{target}` is out of reach: the nearest value is {}.", self.alone.value_text());
            if !self.keys_at_an_end.is_empty() {
                let keys = Vec::from_iter(self.keys_at_an_end.iter().map(|key| code(key)));
                message += &format!(" The search went to the end of the range of {}.", list(&keys));
            }
            message
        } else if self.at_odds_with.is_empty() {
            format!(
                "`{target}` held while searching, but not on a fresh sample. A larger --count may settle it."
            )
        } else {
            let others =
                Vec::from_iter(self.at_odds_with.iter().map(|other| format!("`{}`", other.expectation)));
            let values = Vec::from_iter(self.at_odds_with.iter().map(has));
            // The setting that meets it misses all of these, but another may miss only some.
            let some_of = if others.len() > 1 { "at least one of " } else { "" };
            format!(
                "`{target}` conflicts with {some_of}{}: it can be met alone, but then {}.",
                list(&others),
                list(&values)
            )
        }
    }
}

impl Search {
    /// Says in a sentence or two how the search ended.
    pub fn verdict(&self) -> String {
        let settings = counted(self.settings, "setting");
        let levels = counted(self.after.levels, "level");
        if !self.is_met() {
            let effort = if self.ran_out_of_work { "had time for" } else { "tried" };
            format!(
                "The search {effort} {settings}, and none meets all targets. \"After\" is the nearest, on a fresh sample of {levels}."
            )
        } else if self.changes.is_empty() && self.conditions.is_empty() {
            format!("The profile meets all targets as it is, on a fresh sample of {levels}.")
        } else {
            format!(
                "The search tried {settings}. The result meets all targets on a fresh sample of {levels}."
            )
        }
    }

    /// The figures before and after, the changes and the verdict, for a terminal.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for (headings, rows) in [(TARGET_HEADINGS, self.target_rows()), (CHANGE_HEADINGS, self.change_rows())]
        {
            if rows.is_empty() {
                continue;
            }
            let headings = headings.map(str::to_lowercase);
            let rows = Vec::from_iter([headings].into_iter().chain(rows).map(Vec::from));
            for line in aligned(&rows, |column| column == 0 || column == 3) {
                text += line.trim_end();
                text.push('\n');
            }
            text.push('\n');
        }
        text + &self.verdict() + "\n"
    }

    /// A row for each target. The success rate always has one, since it says what the result costs.
    pub(super) fn target_rows(&self) -> Vec<[String; 4]> {
        let before = |value: Option<f64>| value.map_or("no levels".to_owned(), figure_text);
        let mut rows = Vec::new();
        for target in &self.targets {
            let after = &target.after;
            let verdict = if after.holds { "met" } else { "missed" };
            rows.push([
                after.expectation.to_string(),
                before(target.before),
                after.value_text(),
                verdict.to_owned(),
            ]);
        }
        if !rows.iter().any(|[target, ..]| target.starts_with("success_rate")) {
            let earlier = before(self.before.as_ref().map(|figures| figures.success_rate));
            rows.push([
                "success_rate".to_owned(),
                earlier,
                figure_text(self.after.success_rate),
                "no target".to_owned(),
            ]);
        }
        rows
    }

    /// A row for each changed key, and for each added condition.
    pub(super) fn change_rows(&self) -> Vec<[String; 4]> {
        let mut rows = Vec::new();
        for change in &self.changes {
            let meaning = self.meaning(&change.key).unwrap_or_default();
            rows.push([&change.key, change.before_text(), &change.after, meaning].map(one_line));
        }
        for condition in &self.conditions {
            rows.push(["where", "", &condition.to_string(), "a condition on every level"].map(str::to_owned));
        }
        rows
    }
}

pub(super) const TARGET_HEADINGS: [&str; 4] = ["Target", "Before", "After", "Result"];
pub(super) const CHANGE_HEADINGS: [&str; 4] = ["Key", "Before", "After", "Meaning"];
