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
//! [`sudoku`] has solvers and hints for a game to call, and [`mahjong`] tells which tiles are free.
//! What these pages show stays compatible in every later release.

// The npm package's module is optimised for size, except where `optimize(speed)` stands.
#![cfg_attr(npm_module, feature(optimize_attribute))]
// Much of the core is there for the layers above it.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, unused_variables))]

// Each layer uses only those before it, which `tests/library/layers.rs` holds.
mod base;

mod family;

pub mod crossword;
pub mod mahjong;
pub mod sudoku;
pub mod variants;

mod families;

mod profile;

mod level;

mod game;

mod pack;

mod run;

#[cfg(feature = "cli")]
mod model;

#[cfg(feature = "cli")]
mod store;

#[cfg(feature = "cli")]
mod import;
#[cfg(feature = "cli")]
mod pipeline;

#[cfg(feature = "cli")]
mod release;

#[cfg(feature = "cli")]
mod print;
#[cfg(feature = "cli")]
mod report;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(all(feature = "cli", any(test, fuzzing)))]
#[doc(hidden)]
pub mod fuzz;

pub use base::error::{Cause, Error, ErrorKind, Result};
pub use base::language::Language;
pub use base::score::Score;
pub use family::play;
pub use game::Game;
pub use level::{Level, SvgOptions};
pub use pack::{Band, Levels, Pack};
pub use profile::Profile;
