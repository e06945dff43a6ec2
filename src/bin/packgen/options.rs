//! Options that several commands share.

#[allow(unused_imports)]
pub use packgen::cli::{JobsArg, load_profile};
