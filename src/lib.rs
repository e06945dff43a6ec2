//! Generates proven puzzle levels, and reads packs of them.
//!
//! A [`Profile`] makes [`Level`]s of a math crossword, Sudoku or Mahjong solitaire. The same seed
//! gives the same levels as the `packgen` command, on any machine.
//!
//! ```
//! let profile = packgen::Profile::load("klasse_2")?;
//! let levels = profile.generate("2030-01-01", 10)?;
//! println!("{}", levels[0].to_text()?);
//! assert_eq!(profile.level(levels[3].seed())?.id(), levels[3].id());
//! # Ok::<(), packgen::Error>(())
//! ```
//!
//! A [`Pack`] streams its levels, and refuses to open if it is damaged.
//!
//! ```
//! let pack = packgen::Pack::open("packs/samples/sudoku.jsonl.zst")?;
//! for level in pack.levels() {
//!     println!("{}", level?.to_json()?);
//! }
//! # Ok::<(), packgen::Error>(())
//! ```
//!
//! | To | Start with | Feature |
//! |---|---|---|
//! | play a level, with hints | [`Game`] | |
//! | stream many levels, with progress and statistics | [`generate::LevelStream`] | |
//! | say what levels and packs must be like | [`conditions`] | |
//! | call a family's solver | [`sudoku`], [`mahjong`] | |
//! | write, extend, merge, import or export packs, or build a recipe | `build` | `authoring` |
//! | report on difficulty, or compare settings | `analysis` | `authoring` |
//! | fit seconds to a game's plays | `model` | `authoring` |
//! | make worksheets and books | `print` | `authoring` |
//!
//! The default features include `authoring`. The `packgen` command uses nothing but this API, and
//! what these pages show stays compatible in every later release.

// Each layer uses only those before it, which `tests/library/layers.rs` checks.
mod base;

mod puzzle;

mod families;

mod pack;

pub mod conditions;

mod game;

pub mod generate;

#[cfg(feature = "authoring")]
pub mod model;

#[cfg(feature = "authoring")]
pub mod build;

#[cfg(feature = "authoring")]
pub mod analysis;

#[cfg(feature = "authoring")]
pub mod print;

#[cfg(all(feature = "authoring", any(test, fuzzing)))]
#[doc(hidden)]
pub mod fuzz;

/// Makes doctests of the programs in the guide to this library.
#[cfg(all(doctest, feature = "authoring"))]
#[doc = include_str!("../docs/guides/rust.md")]
struct RustGuide;

pub use base::cpu::check_environment;
pub use base::error::{Cause, Error, ErrorKind, Result};
pub use base::language::{Language, OwnLanguage};
pub use base::parallel::{Jobs, Progress};
pub use base::score::Score;
pub use families::{crossword, mahjong, sudoku, variants};
pub use game::Game;
pub use pack::level::{Caption, Level, SvgOptions};
pub use pack::profile::{Profile, ProfileBuilder};
pub use pack::{Band, Levels, Pack, Shard, Verified};
pub use puzzle::drawing::Support;
pub use puzzle::{TextOptions, metrics, play};
