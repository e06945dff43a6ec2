//! Reads a pack's `reorder`: which levels may move, and into what order.

use std::ops::RangeInclusive;

use super::curve;
use super::rotation::rotates_within;
use super::values::read_range;
use crate::base::error::Result;
use crate::build::pipeline::{NewOrder, Reorder};
use crate::pack::profile::settings::{Entry, Table};
use crate::pack::{Curve, MAX_COUNT, Order, Pack};

/// `total` is the pack's count with its new levels.
pub(super) fn read(table: &Table, base: Option<&Pack>, total: u64) -> Result<Option<Reorder>> {
    let Some(entry) = table.entry("reorder").filter(|entry| entry.json() != false) else { return Ok(None) };
    let Some(base) = base else {
        return Err(entry.error("this pack is not shipped, so it has no order to change"));
    };
    let levels = read_levels(entry, base.count(), total)?;
    let is_calendar = base.header.start_date.is_some() || table.entry("start_date").is_some();
    if is_calendar || table.entry("rotate").is_some() || rotates_within(base, *levels.end())? {
        return Err(entry.error("the levels of a calendar or a rotation cannot move"));
    }

    let has_model = table.entry("model").is_some();
    // If the pack grows behind the range, its curve is for the new levels.
    let grows_behind = total > base.count() && *levels.end() < total;
    // An update may repeat the curve of the launch, which is on another scale than the model.
    let is_repeated =
        |curve: &Entry| has_model && total == base.count() && curve::is_shipped(curve, &base.header.curves);
    let order = if table.entry("curve").is_some_and(|curve| !grows_behind && !is_repeated(curve)) {
        NewOrder::Curve
    } else if table.optional("order")? == Some(Order::Ramp) {
        NewOrder::Ramp
    } else if has_model {
        NewOrder::ShippedShape
    } else if grows_behind {
        return Err(entry.error(
            "say by what: a `model`, or `order = \"ramp\"`; a `curve` shapes only the new levels here",
        ));
    } else {
        return Err(entry.error("say by what: a `curve`, a `model`, or `order = \"ramp\"`"));
    };

    let has_bosses = |curve: &Curve| curve.boss.is_some() && curve.within(levels.clone()).is_some();
    let ends_bosses = table.entry("boss").is_some_and(|boss| boss.json() == false);
    if order == NewOrder::Ramp && !ends_bosses && base.header.curves.iter().any(has_bosses) {
        return Err(entry.error(
            "a ramp has no bosses; a `model` without `order` keeps them, and `boss = false` ends them",
        ));
    }
    Ok(Some(Reorder { levels, order }))
}

fn read_levels(entry: &Entry, shipped: u64, total: u64) -> Result<RangeInclusive<u64>> {
    if entry.json() == true {
        return Ok(1..=total);
    }
    if !entry.json().is_string() {
        return Err(entry.error(r#"expected true, or a range such as "101-200""#));
    }
    let (first, last) = read_range(entry)?.into_inner();
    let last = if last == MAX_COUNT { total } else { last };
    if first > shipped {
        Err(entry.error(format!("the shipped levels end at {shipped}")))
    } else if last > total {
        Err(entry.error(format!("the pack ends at level {total}")))
    } else if last > shipped && last < total {
        Err(entry
            .error(format!("the range takes all new levels or none, so end it at {shipped} or at {total}")))
    } else {
        Ok(first..=last)
    }
}
