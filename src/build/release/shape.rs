//! Works out which curve and which bosses hold for which of a pack's levels.

use std::ops::RangeInclusive;

use super::curve;
use super::parts::{NewLevels, Section};
use super::warning::BuildWarning;
use crate::base::error::{Error, Result};
use crate::build::pipeline::{NewOrder, Reorder};
use crate::pack::curve::{Boss, curve_of};
use crate::pack::profile::settings::{Entry, Table};
use crate::pack::{Curve, Order, Scale};

pub(super) struct ShapeReader<'a> {
    /// The `[[pack]]`, and its name.
    pub table: &'a Table,
    pub name: &'a str,
    /// The curves of the pack that it extends, if it does.
    pub shipped: Option<&'a [Curve]>,
    pub reorder: Option<&'a Reorder>,
    pub scale: Scale,
}

impl ShapeReader<'_> {
    /// The curves that the build must follow, and a warning if a key may not do what its author meant.
    pub(super) fn read(&self, new: &mut NewLevels) -> Result<(Vec<Curve>, Option<BuildWarning>)> {
        self.settle_orders(new)?;
        let mut curves = match (self.table.entry("curve"), self.reorder) {
            (Some(entry), Some(reorder)) if reorder.order == NewOrder::Curve => {
                self.curve_of_reordering(entry, &reorder.levels, &new.sections)?
            }
            _ => self.curves_of_new_levels(&new.sections)?,
        };
        let boss = self.boss()?;
        for curve in &mut curves {
            curve.boss = boss;
        }
        if let Some(boss) = boss {
            self.check_bosses_are_on_curves(boss, &curves, &new.sections)?;
        }
        let warning = self.warning(&curves, boss);
        Ok((curves, warning))
    }

    /// Tells each part whether it follows a curve. The pack's `order` is only for the parts that have no curve of their own.
    fn settle_orders(&self, new: &mut NewLevels) -> Result<()> {
        let is_ramp = self.table.optional("order")? == Some(Order::Ramp);
        let two_orders = |curve: &Entry| curve.error("a curve is an order of its own; leave out `order`");
        if let Some(curve) = self.table.entry("curve").filter(|_| is_ramp) {
            return Err(two_orders(curve));
        }
        for section in &new.sections {
            let Some(curve) = section.own_curve.or(self.table.entry("curve")) else { continue };
            for at in section.parts.clone() {
                if new.parts[at].order == Order::Ramp && !is_ramp {
                    return Err(two_orders(curve));
                }
                new.parts[at].order = Order::Generated;
                new.roles[at].follows_a_curve = true;
            }
        }
        Ok(())
    }

    fn curve_of_reordering(
        &self,
        entry: &Entry,
        levels: &RangeInclusive<u64>,
        sections: &[Section],
    ) -> Result<Vec<Curve>> {
        let mut growing = sections.iter().filter(|section| !section.levels.is_empty());
        if let Some(own) = growing.find_map(|section| section.own_curve) {
            return Err(own.error(
                "the pack's `curve` covers all levels that `reorder` names, so no part can have its own",
            ));
        }
        let mixed = sections.iter().any(|section| section.is_mix);
        Ok(curve::read(entry, levels.clone(), self.scale)?
            .map(|curve| Curve { mixed, ..curve })
            .into_iter()
            .collect())
    }

    /// The pack's curve runs from the first to the last of the levels that follow it. Parts with a curve of their
    /// own may interrupt it.
    fn curves_of_new_levels(&self, sections: &[Section]) -> Result<Vec<Curve>> {
        let mut of_pack = None;
        if let Some(entry) = self.table.entry("curve") {
            let mut following = sections.iter().filter(|section| section.own_curve.is_none());
            let first = following.clone().next().map_or(1, |section| *section.levels.start());
            let last = following.next_back().map_or(0, |section| *section.levels.end());
            of_pack = curve::read(entry, first..=last, self.scale)?;
            if of_pack.is_none() && sections.iter().any(|section| !section.levels.is_empty()) {
                return Err(entry.error("every part has a curve of its own, so this one shapes nothing"));
            }
        }
        let mut curves = Vec::new();
        for run in sections.chunk_by(|one, next| one.own_curve.is_none() && next.own_curve.is_none()) {
            let levels = *run[0].levels.start()..=*run[run.len() - 1].levels.end();
            let curve = match run[0].own_curve {
                Some(entry) => curve::read(entry, levels, self.scale)?,
                None => of_pack.as_ref().and_then(|curve| curve.within(levels)),
            };
            let mixed = run.iter().any(|section| section.is_mix);
            curves.extend(curve.map(|curve| Curve { mixed, ..curve }));
        }
        Ok(curves)
    }

    /// A pack that states no `boss` goes on with the shipped one.
    fn boss(&self) -> Result<Option<Boss>> {
        self.table.entry("boss").map_or(Ok(self.shipped_boss()), curve::read_boss)
    }

    /// That of the last shipped curve, or of the last one that a new curve replaces.
    fn shipped_boss(&self) -> Option<Boss> {
        let replaced = self.reorder.filter(|reorder| reorder.order == NewOrder::Curve);
        let last = replaced.map_or(u64::MAX, |reorder| *reorder.levels.end());
        self.shipped?.iter().rfind(|curve| curve.first <= last)?.boss
    }

    fn check_bosses_are_on_curves(&self, boss: Boss, curves: &[Curve], sections: &[Section]) -> Result<()> {
        let first_boss = |levels: &RangeInclusive<u64>| {
            levels.start().checked_next_multiple_of(boss.every).filter(|number| levels.contains(number))
        };
        let mut bosses = sections.iter().filter_map(|section| first_boss(&section.levels));
        let cause = match bosses.find(|&number| curve_of(curves, number).is_none()) {
            Some(number) => format!("level {number} is a boss, and needs a `curve` to rise above"),
            None if curves.is_empty() && self.shipped.is_none() => {
                "a boss needs a `curve` to rise above".to_owned()
            }
            None => return Ok(()),
        };
        Err(match self.table.entry("boss") {
            Some(entry) => entry.error(cause),
            None => Error::input(format!("the shipped bosses go on, so {cause}; `boss = false` ends them"))
                .at(&self.table.place),
        })
    }

    fn warning(&self, curves: &[Curve], boss: Option<Boss>) -> Option<BuildWarning> {
        let shipped = self.shipped?;
        if boss.is_some() && boss != self.shipped_boss() && curves.is_empty() {
            return Some(BuildWarning::BossUnused { pack: self.name.to_owned() });
        }
        let entry = self
            .table
            .entry("curve")
            .filter(|_| self.reorder.is_none_or(|it| it.order != NewOrder::Curve))?;
        curve::warning(self.name, entry, curves.first(), shipped)
    }
}
