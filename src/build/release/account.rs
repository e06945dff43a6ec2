//! The one account of which levels are spoken for, against which every level of a new release is checked.

use super::recipe::Recipe;
use super::warning::BuildWarning;
use super::withdrawn::Withdrawn;
use crate::base::error::{Cause, Error, Result};
use crate::base::id::{IdSet, LevelId};
use crate::build::pipeline::PinnedLevel;
use crate::generate::LevelSet;
use crate::pack::Pack;
use crate::pack::level::record::Record;

pub(super) struct Account {
    /// The levels that were ever shipped, retired or withdrawn. Only the pack that ships one may hold it.
    published: IdSet,
    /// The levels of the packs of this release that are finished.
    released: IdSet,
    /// What a new level must differ from: both of the above, and the levels that the recipe extends or pins.
    taken: LevelSet,
    with_classes: bool,
    /// The list that this release hands on.
    pub withdrawn: Withdrawn,
}

impl Account {
    pub(super) fn open(recipe: &Recipe) -> Result<Self> {
        let with_classes = recipe.packs.iter().any(|entry| entry.plan.refuses_isomorphs());
        let mut taken = LevelSet::default();
        let mut withdrawn = Withdrawn::default();
        if let Some(shipped) = &recipe.shipped {
            for (_, pack) in shipped.packs() {
                taken.add_pack(pack, with_classes)?;
            }
            withdrawn.clone_from(&shipped.withdrawn);
        }
        for dropped in recipe.left_out() {
            withdrawn.add(&dropped.name, &dropped.pack)?;
        }
        taken.ids.extend(withdrawn.levels().map(|(id, _)| id.hash));
        let mut published = taken.ids.clone();

        // The levels of an extended pack are fixed, so they are taken before any pack gets new levels.
        for entry in &recipe.packs {
            if let Some(base) = entry.plan.base.as_ref().filter(|_| shipped_as(recipe, &entry.name).is_none())
            {
                taken.add_pack(base, with_classes)?;
                published.extend(base.header.retired.iter().map(|retired| retired.id.hash));
            }
        }
        let mut account = Self { published, released: IdSet::default(), taken, with_classes, withdrawn };
        let pins = recipe.packs.iter().flat_map(|entry| &entry.plan.arrangement.pins);
        for pin in pins.filter(|pin| pin.shipped_as.is_none()) {
            account.take_pinned(pin, recipe)?;
        }
        Ok(account)
    }

    fn take_pinned(&mut self, pin: &PinnedLevel, recipe: &Recipe) -> Result<()> {
        let id = pin.level.as_record().id;
        let class = if self.with_classes { pin.level.parsed()?.class() } else { None };
        let is_disguised = class.is_some_and(|class| !self.taken.classes.insert(class));
        let why = if self.published.contains(&id.hash) {
            history_of(id, recipe, &self.withdrawn)?
        } else if !self.taken.ids.insert(id.hash) {
            "another pack of the recipe holds it too".to_owned()
        } else if is_disguised && pin.origin.profile.info().refuses_isomorphs() {
            "it is another level in disguise, which its profile rules out".to_owned()
        } else {
            return Ok(());
        };
        let cause = format!("the pin at {}: its level {id} cannot ship: {why}", pin.number);
        Err(Error::failed(cause).because(Cause::BrokenLevel).at(&pin.place))
    }

    pub(super) fn taken(&self) -> &LevelSet {
        &self.taken
    }

    /// Checks every level of a finished pack, wherever it came from, and enters it.
    ///
    /// A level that the last release shipped in two packs cannot be taken back, so it gives only a warning.
    pub(super) fn enter(&mut self, recipe: &Recipe, name: &str, pack: &Pack) -> Result<Option<BuildWarning>> {
        let mut shipped_here = LevelSet::default();
        if let Some(shipped) = shipped_as(recipe, name) {
            shipped.for_each_record(|record| {
                shipped_here.ids.insert(record.id.hash);
                Ok(())
            })?;
        }
        let mut warning = None;
        pack.for_each_record(|&Record { number, id, .. }| {
            let is_kept = shipped_here.ids.contains(&id.hash);
            let is_repeat = !self.released.insert(id.hash);
            self.taken.ids.insert(id.hash);
            if !is_kept && self.published.contains(&id.hash) {
                return Err(refusal(number, id, &history_of(id, recipe, &self.withdrawn)?));
            }
            if is_repeat && !is_kept {
                return Err(refusal(number, id, "another pack that the recipe extends holds it too"));
            }
            if is_repeat && warning.is_none() {
                warning = Some(BuildWarning::ShippedTwice {
                    pack: name.to_owned(),
                    level: number,
                    id: id.to_string(),
                });
            }
            Ok(())
        })?;
        if self.with_classes {
            self.taken.add_classes(pack)?;
        }
        Ok(warning)
    }
}

fn shipped_as<'r>(recipe: &'r Recipe, name: &str) -> Option<&'r Pack> {
    recipe.shipped.as_ref()?.pack(name)
}

fn refusal(number: u64, id: LevelId, why: &str) -> Error {
    Error::failed(format!("level {number} ({id}) cannot ship: {why}; take it out of this pack with `retire`"))
        .because(Cause::BrokenLevel)
}

/// Says how a level came to be published. This reads the shipped packs again, which is fine for one message.
fn history_of(id: LevelId, recipe: &Recipe, withdrawn: &Withdrawn) -> Result<String> {
    if let Some((_, name)) = withdrawn.levels().find(|(other, _)| other.hash == id.hash) {
        return Ok(format!("it was withdrawn with the pack `{name}`"));
    }
    for entry in &recipe.packs {
        let retired = entry.plan.base.iter().flat_map(|base| &base.header.retired);
        if retired.map(|retired| retired.id.hash).any(|hash| hash == id.hash) {
            return Ok(format!("it was retired from the pack `{}`", entry.name));
        }
    }
    let mut holder = "";
    for (name, pack) in recipe.shipped.iter().flat_map(|release| release.packs()) {
        pack.for_each_record(|record| {
            if record.id.hash == id.hash {
                holder = name;
            }
            Ok(())
        })?;
    }
    Ok(format!("it was shipped in the pack `{holder}`"))
}
