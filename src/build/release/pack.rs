//! Reads one `[[pack]]` of a recipe.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::expect::Expected;
use super::index::export_file;
use super::lock::Origin;
use super::parts::{Context, NewLevels, PartsReader, TURN_KEYS};
use super::shape::ShapeReader;
use super::shipped::{Release, ShippedPack};
use super::warning::BuildWarning;
use super::{fingerprint, pins, reorder, updates};
use crate::base::error::Result;
use crate::base::id::{IdSet, LevelId};
use crate::base::place::Place;
use crate::build::pipeline::{Plan, Turns};
use crate::build::store::{ExportFormat, PackFiles};
use crate::model::Model;
use crate::pack::conditions::Condition;
use crate::pack::level::record::Record;
use crate::pack::profile::settings::{Entry, Table};
use crate::pack::profile::{Profile, check_name};
use crate::pack::{Day, Order, Pack, Scale};

/// A pack also takes the [`TURN_KEYS`].
const PACK_KEYS: [&str; 16] = [
    "name",
    "count",
    "extend",
    "exclude",
    "exports",
    "expect",
    "part",
    "rotate",
    "mix",
    "curve",
    "boss",
    "pin",
    "model",
    "start_date",
    "retire",
    "reorder",
];
/// The header lists every retired level for good. This limit keeps it far below the longest line.
const MAX_RETIRED: usize = 20_000;

#[derive(Debug)]
pub(super) struct RecipePack {
    pub name: String,
    pub plan: Plan,
    pub exports: Vec<ExportFormat>,
    pub expected: Expected,
    /// The seed of each part, as the recipe or the lock states it.
    pub seeds: Vec<String>,
    /// See [`LockedPack::shared_stream`](super::lock::LockedPack::shared_stream).
    pub shared_stream: bool,
    /// The profiles, layouts, the model and the packs of pins that its entry names.
    pub files: Vec<PathBuf>,
    pub origin: Origin,
    pub warnings: Vec<BuildWarning>,
    /// Where its table starts.
    pub place: Place,
}

impl RecipePack {
    /// Call [`choose_streams`](Self::choose_streams) before the pack is built.
    pub(super) fn read(table: &Table, context: Context) -> Result<Self> {
        table.allow_only(&[TURN_KEYS.as_slice(), &PACK_KEYS].concat())?;
        let name_entry = table.required_entry("name")?;
        let name: String = name_entry.get()?;
        check_name(&name).map_err(|cause| name_entry.error(cause))?;
        let namesake = context.shipped.and_then(|release| release.find(&name));

        let mut plan = Plan { base: read_base(table, context.folder, namesake)?, ..Plan::default() };
        read_exclusions(table, context.folder, &mut plan)?;
        plan.arrangement.start_date = read_start_date(table, plan.base.as_ref())?;
        read_retire(table, &mut plan)?;
        let reader = PartsReader { table, context, plan: &plan, is_shipped: namesake.is_some() };
        let mut new = reader.read()?;
        // All profiles of a pack are of one family, so any of them tells what that family has.
        let shipped_profile = plan.base.as_ref().map(|base| &base.header.segments[0].profile);
        let Some(profile) = new.parts.first().map(|part| &part.profile).or(shipped_profile).cloned() else {
            return Err(table.required_entry("part")?.error("expected at least one table"));
        };
        let mut files = reader.check_own_values(profile.family())?;
        add_files_of_profiles(&new, &mut files);

        let mut warnings = Vec::from_iter(read_shape(table, &name, &profile, &mut new, &mut plan)?);
        let sections = std::mem::take(&mut new.sections);
        add_parts(new, &mut plan);
        plan.set_conditions(read_conditions(table, &profile)?).map_err(|error| error.at(&table.place))?;
        plan.check().map_err(|error| error.at(&table.place))?;
        let packs_of_pins = pins::read(table, context.folder, profile.family(), &sections, &mut plan)?;
        let model_file = read_model(table, context.folder, &profile, &mut plan)?;
        // Pins and a model may have the pack arranged in memory, which has its limit.
        plan.check().map_err(|error| error.at(&table.place))?;
        if plan.arrangement.model.is_some() {
            files.extend(model_file.clone());
        }
        warnings.extend(updates::warnings(table, &name, &plan)?);
        if !plan.excluded.is_empty() && plan.excluded.iter().all(|pack| pack.family() != profile.family()) {
            let family = profile.family().to_owned();
            warnings.push(BuildWarning::ExcludesOtherFamily { pack: name.clone(), family });
        }
        let kind = profile.kind();
        let origin = Origin {
            inputs: fingerprint::of_inputs(table, &plan, &files)?,
            profiles: fingerprint::of_profiles(&plan),
            revisions: [kind.generator_revision, kind.scoring_revision],
            packgen: env!("CARGO_PKG_VERSION").to_owned(),
        };
        // A model that is not needed has no effect on the levels, but it must not be overwritten either.
        files.extend(model_file);
        files.extend(packs_of_pins);
        let exports = read_exports(table, profile.family(), namesake)?;
        let expected = Expected::read(table, &profile)?;
        let seeds = plan.parts.iter().map(|part| part.seed.clone()).collect();
        Ok(Self {
            name,
            plan,
            exports,
            expected,
            seeds,
            shared_stream: false,
            files,
            origin,
            warnings,
            place: table.place.clone(),
        })
    }

    /// Gives each part a stream of candidates of its own, by deriving its seed from the pack's name, the number of
    /// its first new level, and the part's position: `launch/forest/151/2`. So no edit of one pack or part takes
    /// levels from another, and an extension need not pass over the shipped levels.
    ///
    /// With `shared`, plain parts keep the stated seed. Curves and rotations have always had their own streams.
    pub(super) fn choose_streams(&mut self, shared: bool) {
        let arrangement = &self.plan.arrangement;
        let has_plain_parts = arrangement.curves.is_empty()
            && matches!(arrangement.turns, Turns::InOrder)
            && !self.plan.parts.is_empty();
        self.shared_stream = shared && has_plain_parts;
        let first = self.plan.shipped_count() + 1;
        for (position, (part, seed)) in (1..).zip(self.plan.parts.iter_mut().zip(&self.seeds)) {
            part.seed = if self.shared_stream {
                seed.clone()
            } else {
                format!("{seed}/{}/{first}/{position}", self.name)
            };
        }
    }

    /// Every file that it writes into the output folder.
    pub(super) fn file_names(&self) -> impl Iterator<Item = String> {
        let exports = self.exports.iter().map(|&format| export_file(&self.name, format));
        PackFiles::names(&self.name).into_iter().chain(exports)
    }
}

/// Reads each text in the list at `key`. A missing key is an empty list.
pub(super) fn list_of<T>(
    table: &Table,
    key: &str,
    mut read: impl FnMut(&Entry, String) -> Result<T>,
) -> Result<Vec<T>> {
    let Some(entry) = table.entry(key) else { return Ok(Vec::new()) };
    entry.get::<Vec<String>>()?.into_iter().map(|item| read(entry, item)).collect()
}

fn open(entry: &Entry, path: &Path) -> Result<Pack> {
    Pack::open(path).map_err(|error| error.at(&entry.place))
}

fn read_base(table: &Table, folder: &Path, namesake: Option<&ShippedPack>) -> Result<Option<Pack>> {
    let Some(entry) = table.entry("extend") else { return Ok(namesake.map(|shipped| shipped.pack.clone())) };
    let base = open(entry, &folder.join(entry.get::<PathBuf>()?))?;
    if let Some(shipped) = namesake.filter(|shipped| shipped.pack.content != base.content) {
        return Err(entry.error(format!(
            "this pack is shipped as {}, which it extends by itself; remove this key",
            shipped.pack.path().display()
        )));
    }
    Ok(Some(base))
}

fn add_files_of_profiles(new: &NewLevels, files: &mut Vec<PathBuf>) {
    let mut known: HashSet<_> = files.iter().cloned().collect();
    let named = new.parts.iter().flat_map(|part| part.profile.files());
    files.extend(named.filter(|&file| known.insert(file.clone())).cloned());
}

/// Adds the re-ordering and the curves to the plan.
fn read_shape(
    table: &Table,
    name: &str,
    profile: &Profile,
    new: &mut NewLevels,
    plan: &mut Plan,
) -> Result<Option<BuildWarning>> {
    let total = new.sections.last().map_or(plan.shipped_count(), |section| *section.levels.end());
    let reorder = reorder::read(table, plan.base.as_ref(), total)?;
    let reader = ShapeReader {
        table,
        name,
        shipped: plan.base.as_ref().map(|base| base.header.curves.as_slice()),
        reorder: reorder.as_ref(),
        scale: Scale::of_family(profile.kind(), table.entry("model").is_some()),
    };
    let (curves, warning) = reader.read(new)?;
    plan.arrangement.curves = curves;
    plan.arrangement.reorder = reorder;
    Ok(warning)
}

/// Adds those of the parts to the plan that have levels to make.
fn add_parts(new: NewLevels, plan: &mut Plan) {
    if !plan.arrangement.retire.is_empty() {
        plan.arrangement.successors_from = new.parts.iter().map(|part| part.profile.clone()).collect();
    }
    (plan.parts, plan.arrangement.roles) =
        new.parts.into_iter().zip(new.roles).filter(|(part, _)| part.count > 0).unzip();
    plan.arrangement.turns = new.turns;
    plan.arrangement.stages = new.stages;
}

/// The pack's own `where`, if it has that key. `profile` tells which columns its levels have.
fn read_conditions(table: &Table, profile: &Profile) -> Result<Option<Vec<Condition>>> {
    let Some(entry) = table.entry("where") else { return Ok(None) };
    let parse = |text: &String| text.parse().map_err(|cause| entry.error(cause));
    let conditions = entry.texts()?.iter().map(parse).collect::<Result<Vec<Condition>>>()?;
    for condition in &conditions {
        profile.all_columns().named(condition.column()).map_err(|cause| entry.error(cause))?;
    }
    Ok(Some(conditions))
}

fn read_exports(table: &Table, family: &str, namesake: Option<&ShippedPack>) -> Result<Vec<ExportFormat>> {
    if let Some(namesake) = namesake.filter(|_| table.entry("exports").is_none()) {
        return Ok(namesake.exports.clone());
    }
    list_of(table, "exports", |entry, name| {
        let format: ExportFormat = name.parse().map_err(|cause| entry.error(cause))?;
        format.check_family(family).map_err(|cause| entry.error(cause))?;
        Ok(format)
    })
}

fn read_exclusions(table: &Table, folder: &Path, plan: &mut Plan) -> Result<()> {
    let Some(entry) = table.entry("exclude") else { return Ok(()) };
    for item in entry.get::<Vec<String>>()? {
        let path = folder.join(&item);
        match LevelId::parse(&item) {
            Some(id) if !path.exists() => plan.excluded_ids.push(id),
            _ if path.is_dir() => {
                let release = Release::open(&path).map_err(|error| error.at(&entry.place))?;
                plan.excluded.extend(release.packs().map(|(_, pack)| pack.clone()));
            }
            _ => plan.excluded.push(open(entry, &path)?),
        }
    }
    let excluded: IdSet = plan.excluded_ids.iter().map(|id| id.hash).collect();
    let Some(base) = plan.base.as_ref().filter(|_| !excluded.is_empty()) else { return Ok(()) };
    base.for_each_record(|&Record { number, id, .. }| {
        if excluded.contains(&id.hash) {
            return Err(
                entry.error(format!("{id} is shipped as level {number}, so only `retire` can take it out"))
            );
        }
        Ok(())
    })
}

fn read_start_date(table: &Table, base: Option<&Pack>) -> Result<Option<Day>> {
    let Some(entry) = table.entry("start_date") else { return Ok(None) };
    let day: Day = entry.get()?;
    if let Some(base) = base
        && let Some(start) = base.header.start_date
    {
        // A user may state the day of the first new level, which means the same calendar.
        let day_of_first_new = base.header.date_of(base.count() + 1);
        if day != start && Some(day) != day_of_first_new {
            return Err(
                entry.error(format!("the shipped calendar starts on {start}, and its days cannot move"))
            );
        }
    }
    Ok(Some(day))
}

/// Adds the levels to retire to the plan, without those that an earlier release has retired already.
fn read_retire(table: &Table, plan: &mut Plan) -> Result<()> {
    let parse = |entry: &Entry, text: String| {
        LevelId::parse(&text)
            .ok_or_else(|| entry.error(format!("{text:?} is no id; an id is a letter and 16 hex digits")))
    };
    let mut ids = list_of(table, "retire", parse)?;
    if ids.is_empty() {
        return Ok(());
    }
    let entry = table.required_entry("retire")?;
    let base = plan
        .base
        .as_ref()
        .ok_or_else(|| entry.error("this pack is not shipped; until it is, `exclude` takes ids"))?;
    let mut all_retired: IdSet = base.header.retired.iter().map(|retired| retired.id.hash).collect();
    ids.retain(|id| all_retired.insert(id.hash));
    if all_retired.len() > MAX_RETIRED {
        return Err(entry.error(format!("a pack retires at most {MAX_RETIRED} levels in all")));
    }
    let mut not_found: IdSet = ids.iter().map(|id| id.hash).collect();
    base.for_each_record(|record| {
        let is_retired = not_found.remove(&record.id.hash);
        plan.arrangement.retires_a_pin |= is_retired && base.header.design.is_pinned(record.number);
        Ok(())
    })?;
    if let Some(id) = ids.iter().find(|id| not_found.contains(&id.hash)) {
        return Err(entry.error(format!("{} has no level {id}", base.path().display())));
    }
    plan.arrangement.retire = ids;
    Ok(())
}

/// Returns the model's path. The model is read only if a level is placed by it, because a later packgen may no
/// longer accept the model of a shipped pack that stays as it is.
fn read_model(table: &Table, folder: &Path, profile: &Profile, plan: &mut Plan) -> Result<Option<PathBuf>> {
    let Some(entry) = table.entry("model") else { return Ok(None) };
    let path = folder.join(entry.get::<PathBuf>()?);
    let places_levels =
        !plan.arrangement.curves.is_empty() || plan.parts.iter().any(|part| part.order == Order::Ramp);
    if places_levels || plan.arrangement.reorder.is_some() || !plan.arrangement.retire.is_empty() {
        let predictor = Model::read(&path).and_then(|model| {
            model.check_merit()?;
            model.predictor(profile)
        });
        plan.arrangement.model = Some(predictor.map_err(|error| error.at(&entry.place))?);
    } else if plan.base.is_none() {
        return Err(entry.error("nothing goes by it; add a `curve`, or `order = \"ramp\"`"));
    }
    Ok(Some(path))
}
