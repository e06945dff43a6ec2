//! What a build notices that the user may not have meant.

use std::fmt;
use std::path::PathBuf;

/// Something that did not stop a build, but that its user should know. `Display` gives a sentence.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum BuildWarning {
    /// A shipped pack has another `curve` than it was made with, but no new levels for it to shape.
    CurveUnused {
        /// The pack's name.
        pack: String,
    },
    /// A shipped pack has another `boss` than it was made with, but no new curve for it to lift.
    BossUnused {
        /// The pack's name.
        pack: String,
    },
    /// A shipped pack has a key that is only for new levels, but does not grow.
    KeyUnused {
        /// The pack's name.
        pack: String,
        /// The key, such as `where`.
        key: &'static str,
    },
    /// A pack grows with a `where` that leaves out a condition of its shipped levels.
    ConditionEnds {
        /// The pack's name.
        pack: String,
        /// The condition.
        condition: String,
    },
    /// A pack grows with a `curve` that starts where the shipped one started, and not where it ended.
    CurveStartsOver {
        /// The pack's name.
        pack: String,
        /// The number of the first new level.
        level: u64,
        /// The difficulty at which the shipped curve ends.
        from: f64,
        /// The difficulty at which the new curve starts.
        to: f64,
    },
    /// The last release had this level in two packs, and both keep it.
    ShippedTwice {
        /// The name of the second pack.
        pack: String,
        /// The number of the first such level in that pack.
        level: u64,
        /// That level's id.
        id: String,
    },
    /// None of the packs under `exclude` is of this pack's family, so they keep no level out.
    ExcludesOtherFamily {
        /// The pack's name.
        pack: String,
        /// Its family.
        family: String,
    },
    /// A pack is neither the one in the old lock, nor an extension of it.
    DiffersFromLock {
        /// The pack's name.
        pack: String,
    },
    /// The old lock has a pack that the recipe neither builds nor drops.
    MissingFromRecipe {
        /// The pack's name.
        pack: String,
    },
    /// A file of an earlier build is no part of this one. It was not touched.
    LeftOver {
        /// The file.
        path: PathBuf,
    },
    /// A different pack was replaced.
    Replaced {
        /// The pack that was written.
        path: PathBuf,
        /// A copy of the old one.
        copy: PathBuf,
    },
}

impl fmt::Display for BuildWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CurveUnused { pack } => write!(
                f,
                "pack `{pack}`: its curve is not the shipped one, and shapes nothing; shipped levels move only with `reorder = true`"
            ),
            Self::BossUnused { pack } => write!(
                f,
                "pack `{pack}`: its `boss` is not the shipped one, and changes nothing; shipped bosses change only with \
                 `reorder` and a new `curve`"
            ),
            Self::KeyUnused { pack, key } => write!(
                f,
                "pack `{pack}`: its `{key}` is for new levels, and there are none; state it again when the pack grows"
            ),
            Self::ConditionEnds { pack, condition } => write!(
                f,
                "pack `{pack}`: the shipped levels meet `{condition}`, and the new ones need not; add it to `where` to keep it"
            ),
            Self::CurveStartsOver { pack, level, from, to } => write!(
                f,
                "pack `{pack}`: its curve shapes only the new levels, so level {level} falls back from {from} to {to}"
            ),
            Self::ShippedTwice { pack, level, id } => {
                write!(
                    f,
                    "pack `{pack}`: level {level} ({id}) was shipped in another pack too, and stays in both"
                )
            }
            Self::ExcludesOtherFamily { pack, family } => write!(
                f,
                "pack `{pack}`: `exclude` names no pack of the family {family}, so it keeps no level out"
            ),
            Self::DiffersFromLock { pack } => write!(
                f,
                "pack `{pack}` differs from the one in the old lock; if that one is shipped, `shipped` must name its folder"
            ),
            Self::MissingFromRecipe { pack } => write!(
                f,
                "pack `{pack}` is in the old lock, but not in the recipe; if it is shipped, its levels may now stand in \
                 another pack, which `shipped` and `dropped` prevent"
            ),
            Self::LeftOver { path } => {
                write!(f, "{} is left from an earlier build, and is no part of this one", path.display())
            }
            Self::Replaced { path, copy } => {
                write!(f, "{} is replaced; the old pack is kept as {}", path.display(), copy.display())
            }
        }
    }
}
