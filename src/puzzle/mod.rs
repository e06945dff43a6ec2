//! What a puzzle family fills in: [`Family`], and one trait for each concern.
//!
//! | Trait | Implemented for | Its hooks |
//! |---|---|---|
//! | [`Make`], [`Store`] | the family | make, check and write the levels of a run |
//! | [`ProfileInfo`] | the family | need no level |
//! | [`Show`], [`Measure`] | its [`Parsed`] level | look at one level |
//! | [`Play`], [`Import`] | the family | read levels that come without a profile |
//!
//! The layers above hold `ProfileInfo`, `Show` and `Measure` as trait objects. So a new hook in one
//! of them can be called everywhere at once.
//!
//! A family knows nothing of other families, threads or packs. Nothing that it returns may depend
//! on a clock, on hash-map order, on the platform's `libm`, or on what a scratch was used for before.

pub(crate) mod drawing;
pub(crate) mod import;
mod info;
mod make;
pub mod metrics;
mod parsed;
pub mod play;
mod show;
mod store;
mod symmetry;
#[cfg(feature = "authoring")]
pub(crate) mod tunables;

use std::fmt::Display;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use self::import::{Import, json_levels};
pub(crate) use self::info::ProfileInfo;
pub(crate) use self::make::{Flaw, Make, Rejection};
pub(crate) use self::metrics::Measure;
use self::metrics::Metric;
pub(crate) use self::parsed::Parsed;
pub(crate) use self::play::Play;
pub use self::show::TextOptions;
#[cfg(feature = "authoring")]
pub(crate) use self::show::{Aids, Table};
pub(crate) use self::show::{Show, Task};
pub(crate) use self::store::{ExportContext, Store};
pub(crate) use self::symmetry::Symmetry;

/// Turns a key and the relative path that it holds into the path to open.
pub(crate) type Locate<'a> = &'a dyn Fn(&str, &str) -> PathBuf;

/// All that shipping a family needs to know of it. Commands, tests and scripts read this list and
/// keep none of their own.
#[derive(Debug)]
pub(crate) struct Listing {
    /// The `family` of profiles and packs, and the name of its folder.
    pub name: &'static str,
    /// The first character of its levels' ids.
    pub id_letter: char,
    /// Raised whenever a seed gives another level than before. The golden hashes show when.
    pub generator_revision: u32,
    /// Raised whenever a level gets another score or effort than before.
    pub scoring_revision: u32,
    /// The built-in profiles, as name and TOML text.
    pub profiles: &'static [(&'static str, &'static str)],
    /// Every reason for which it rejects a candidate. Shards name them by position, so add at the end.
    pub rejections: &'static [Rejection],
    /// What [`Measure::measure`] reports. The first two span the report's heat map.
    pub metrics: &'static [Metric],
    /// The keys of the metrics in which sheets of equal difficulty must agree, the weightiest first.
    pub fair_metrics: &'static [&'static str],
    /// Export formats of this family alone, with one line per level.
    pub line_formats: &'static [&'static str],
    /// Whether [`Make::effort`] gives a typical player's seconds.
    pub has_effort: bool,
}

/// A puzzle family. A value of it is one profile's checked parameters and the tables they imply.
pub(crate) trait Family: Sized + Send + Sync + 'static {
    const LISTING: Listing;

    /// A profile's `[params]`: a plain struct with `rename_all = "camelCase"`, as packs store it.
    /// The loader maps TOML's snake_case keys onto it, and names unknown keys itself.
    ///
    /// Its JSON is hashed into every stored seed. So a key that is added after a release carries
    /// `#[serde(default, skip_serializing_if = "is_default")]`, and costs those who do not use it nothing.
    type Params: Serialize + DeserializeOwned;
    /// Exactly what ships in a pack. The pipeline reuses one value for many candidates.
    type Level: Default + Send + Sync;
    /// The checker's findings: the score and whatever is reported beside it.
    type Rating: Send + Sync;
    /// Working memory, which is used again from level to level.
    type Scratch: Default;

    /// Replaces references to files by their content, so that a pack stands alone. It runs on
    /// profiles that users wrote, never on those stored in packs.
    fn resolve(params: Self::Params, _locate: Locate) -> Result<Self::Params, ParamError> {
        Ok(params)
    }

    /// Checks resolved parameters against the limits and against what is possible. It runs whenever
    /// a pack is opened, so it is quick, trusts nothing, and never gets stricter once released.
    fn new(params: &Self::Params) -> Result<Self, ParamError>;
}

/// For `skip_serializing_if` on the later keys of [`Family::Params`].
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A parameter that is out of range or impossible.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct ParamError {
    /// The key to blame, in snake_case. The loader puts it and its position before the message.
    pub key: &'static str,
    pub message: String,
}

impl ParamError {
    pub(crate) fn new(key: &'static str, message: impl Display) -> Self {
        Self { key, message: message.to_string() }
    }
}
