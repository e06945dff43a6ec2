//! Options that several commands share.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use packgen::Language;
#[allow(unused_imports)]
pub use packgen::cli::{JobsArg, load_profile};

/// Parses `--language`, and lists the languages in the help and for shell completion.
pub fn language() -> impl TypedValueParser<Value = Language> {
    let codes = Language::ALL.iter().map(|language| language.code());
    PossibleValuesParser::new(codes).try_map(|code| code.parse::<Language>())
}
