//! One `[[pack]]` of a recipe.

use std::path::{Path, PathBuf};

use super::curve;
use super::index::export_file;
use super::parts::{Growth, PART_KEYS};
use super::shipped::{Release, ShippedPack};
use crate::base::error::Result;
use crate::base::id::{IdSet, LevelId};
use crate::build::pipeline::{Plan, Shape, Turns};
use crate::build::store::{Format, PackFiles};
use crate::model::Model;
use crate::pack::level::record::Record;
use crate::pack::profile::settings::{Entry, Table};
use crate::pack::profile::{Profile, check_name};
use crate::pack::{Day, Order, Pack, Scale};

const PACK_KEYS: [&str; 12] = [
    "name",
    "extend",
    "exclude",
    "exports",
    "part",
    "rotate",
    "mix",
    "curve",
    "model",
    "start_date",
    "retire",
    "reorder",
];
/// Keeps the header, which lists them for good, far below the longest line.
const MAX_RETIRED: usize = 20_000;

pub(super) struct RecipePack {
    pub name: String,
    pub plan: Plan,
    pub exports: Vec<Format>,
    /// What its author may not have meant.
    pub doubts: Vec<String>,
}

impl RecipePack {
    pub(super) fn read(table: &Table, top: &Table, folder: &Path, shipped: Option<&Release>) -> Result<Self> {
        table.allow_only(&[PART_KEYS.as_slice(), &PACK_KEYS].concat())?;
        let name_entry = table.required_entry("name")?;
        let name: String = name_entry.get()?;
        check_name(&name).map_err(|cause| name_entry.error(cause))?;
        let namesake = shipped.and_then(|release| release.find(&name));

        let mut plan = Plan { base: read_base(table, folder, namesake)?, ..Plan::default() };
        read_exclusions(table, folder, &mut plan)?;
        plan.shape.start_date = read_start_date(table, plan.base.as_ref())?;
        plan.shape.retire = read_retire(table, plan.base.as_ref())?;
        (plan.parts, plan.shape.turns) =
            Growth { table, top, folder, plan: &plan, is_shipped: namesake.is_some() }.read()?;
        if !plan.shape.retire.is_empty() {
            plan.shape.successors_from = plan.parts.iter().map(|part| part.profile.clone()).collect();
        }
        plan.parts.retain(|part| part.count > 0);
        plan.shape.reorder = read_reorder(table, &plan)?;
        plan.check().map_err(|error| error.at(&table.place))?;
        let profile = any_profile(&plan).clone();
        read_model(table, folder, &profile, &mut plan)?;
        let doubts = read_curve(table, &profile, &mut plan)?.into_iter().collect();
        give_own_seeds(&name, &mut plan);

        let exports = match namesake.filter(|_| table.entry("exports").is_none()) {
            Some(namesake) => namesake.exports.clone(),
            None => list_of(table, "exports", |entry, name| {
                let format = Format::parse(&name).map_err(|cause| entry.error(cause))?;
                format.check_family(profile.family()).map(|()| format).map_err(|cause| entry.error(cause))
            })?,
        };
        Ok(Self { name, plan, exports, doubts })
    }

    /// Every file that it writes into the output folder.
    pub(super) fn file_names(&self) -> impl Iterator<Item = String> {
        let exports = self.exports.iter().map(|&format| export_file(&self.name, format));
        PackFiles::names(&self.name).into_iter().chain(exports)
    }
}

pub(super) fn list_of<T>(
    table: &Table,
    key: &str,
    mut read: impl FnMut(&Entry, String) -> Result<T>,
) -> Result<Vec<T>> {
    let Some(entry) = table.entry(key) else { return Ok(Vec::new()) };
    entry.get::<Vec<String>>()?.into_iter().map(|item| read(entry, item)).collect()
}

/// For what all levels of a checked plan share.
fn any_profile(plan: &Plan) -> &Profile {
    plan.base.as_ref().map_or_else(|| &plan.parts[0].profile, |base| &base.header.segments[0].profile)
}

fn open(entry: &Entry, path: &Path) -> Result<Pack> {
    Pack::open(path).map_err(|error| error.at(&entry.place))
}

fn read_base(table: &Table, folder: &Path, namesake: Option<&ShippedPack>) -> Result<Option<Pack>> {
    let Some(entry) = table.entry("extend") else { return Ok(namesake.map(|shipped| shipped.pack.clone())) };
    let base = open(entry, &folder.join(entry.get::<PathBuf>()?))?;
    match namesake.filter(|shipped| shipped.pack.content != base.content) {
        Some(shipped) => Err(entry
            .error(format!("this pack is shipped as {}, and extends that", shipped.pack.path().display()))),
        None => Ok(Some(base)),
    }
}

fn read_exclusions(table: &Table, folder: &Path, plan: &mut Plan) -> Result<()> {
    let read = |entry: &Entry, item: String| {
        match LevelId::parse(&item).filter(|_| !folder.join(&item).exists()) {
            Some(id) => plan.shape.barred.push(id),
            None => plan.excluded.push(open(entry, &folder.join(item))?),
        }
        Ok(())
    };
    list_of(table, "exclude", read)?;
    let barred: IdSet = plan.shape.barred.iter().map(|id| id.hash).collect();
    match table.entry("exclude").zip(plan.base.as_ref()).filter(|_| !barred.is_empty()) {
        Some((entry, base)) => {
            base.for_each_record(|&Record { number, id, .. }| match barred.contains(&id.hash) {
                true => Err(entry
                    .error(format!("{id} is shipped as level {number}, so only `retire` can take it out"))),
                false => Ok(()),
            })
        }
        None => Ok(()),
    }
}

fn read_start_date(table: &Table, base: Option<&Pack>) -> Result<Option<Day>> {
    let Some(entry) = table.entry("start_date") else { return Ok(None) };
    let day: Day = entry.get()?;
    match base.and_then(|base| Some((base.header.start_date?, base.header.date_of(base.count() + 1)))) {
        // The day after the last shipped one means the same calendar.
        Some((start, next)) if day != start && Some(day) != next => {
            Err(entry.error(format!("the shipped calendar starts on {start}, and its days cannot move")))
        }
        _ => Ok(Some(day)),
    }
}

/// Leaves out the levels that an earlier release has retired.
fn read_retire(table: &Table, base: Option<&Pack>) -> Result<Vec<LevelId>> {
    let parse = |entry: &Entry, text: String| {
        LevelId::parse(&text)
            .ok_or_else(|| entry.error(format!("{text:?} is no id; an id is a letter and 16 hex digits")))
    };
    let mut ids = list_of(table, "retire", parse)?;
    let Some(entry) = table.entry("retire").filter(|_| !ids.is_empty()) else { return Ok(ids) };
    let base =
        base.ok_or_else(|| entry.error("this pack is not shipped; until it is, `exclude` takes ids"))?;
    let mut done: IdSet = base.header.retired.iter().map(|retired| retired.id.hash).collect();
    ids.retain(|id| done.insert(id.hash));
    if done.len() > MAX_RETIRED {
        return Err(entry.error(format!("a pack retires at most {MAX_RETIRED} levels in all")));
    }
    let mut unseen: IdSet = ids.iter().map(|id| id.hash).collect();
    base.for_each_record(|&Record { id, .. }| {
        unseen.remove(&id.hash);
        Ok(())
    })?;
    match ids.iter().find(|id| unseen.contains(&id.hash)) {
        Some(id) => Err(entry.error(format!("{} has no level {id}", base.path().display()))),
        None => Ok(ids),
    }
}

fn read_reorder(table: &Table, plan: &Plan) -> Result<bool> {
    if table.optional("reorder")? != Some(true) {
        return Ok(false);
    }
    let has_rule = table.entry("curve").or(table.entry("model")).is_some()
        || table.optional("order")? == Some(Order::Ramp);
    let cause = if plan.base.is_none() {
        "this pack is not shipped, so it has no order to change"
    } else if plan.start_date().is_some() || table.entry("rotate").is_some() {
        "the levels of a calendar or a rotation cannot move"
    } else if !has_rule {
        "say by what: a `curve`, a `model`, or `order = \"ramp\"`"
    } else {
        return Ok(true);
    };
    Err(table.required_entry("reorder")?.error(cause))
}

/// A pack that stays as it is needs no model, which a later packgen may no longer accept.
fn read_model(table: &Table, folder: &Path, profile: &Profile, plan: &mut Plan) -> Result<()> {
    let Some(entry) = table.entry("model") else { return Ok(()) };
    let (path, Shape { retire, reorder, .. }) = (folder.join(entry.get::<PathBuf>()?), &plan.shape);
    let shapes_parts =
        plan.parts.iter().any(|part| part.order == Order::Ramp || table.entry("curve").is_some());
    if shapes_parts || *reorder || !retire.is_empty() {
        let predictor = Model::read(&path).and_then(|model| model.predictor(profile));
        plan.shape.model = Some(predictor.map_err(|error| error.at(&entry.place))?);
        plan.check().map_err(|error| error.at(&table.place))
    } else if plan.base.is_none() {
        Err(entry.error("nothing goes by it; add a `curve`, or `order = \"ramp\"`"))
    } else {
        Ok(())
    }
}

/// Returns a doubt, if there is one.
fn read_curve(table: &Table, profile: &Profile, plan: &mut Plan) -> Result<Option<String>> {
    let Some(entry) = table.entry("curve") else { return Ok(None) };
    if table.optional("order")? == Some(Order::Ramp)
        || plan.parts.iter().any(|part| part.order == Order::Ramp)
    {
        return Err(entry.error("a curve is an order of its own; leave out `order`"));
    }
    let (shipped, last) = (plan.shipped_count(), plan.shipped_count() + plan.new_count());
    let first = if plan.shape.reorder { 1 } else { shipped + 1 };
    let by = Scale::of_family(profile.kind(), table.entry("model").is_some());
    plan.shape.curve = curve::read(entry, first..=last, by)?;
    plan.check().map_err(|error| error.at(&table.place))?;
    let base = plan.base.as_ref().filter(|_| !plan.shape.reorder);
    Ok(base.and_then(|base| curve::doubt(entry, plan.shape.curve.as_ref(), base.header.curves.last())))
}

/// A curve or a rotation draws from seeds of its own. So no other pack uses its candidates up, an
/// extension need not pass over them, and two turns of one profile do not start from the same grids.
fn give_own_seeds(name: &str, plan: &mut Plan) {
    if plan.shape.curve.is_some() || !matches!(plan.shape.turns, Turns::InOrder) {
        let first = plan.shipped_count() + 1;
        for (turn, part) in (1..).zip(&mut plan.parts) {
            part.seed = format!("{}/{name}/{first}/{turn}", part.seed);
        }
    }
}
