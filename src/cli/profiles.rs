//! `packgen profiles`.

use super::{Exit, emit};
use crate::base::error::Result;
use crate::pack::profile::{Profile, built_in, built_in_text};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The profile to print, as a start for your own
    name: Option<String>,
}

pub fn run(args: Args) -> Result<Exit> {
    let row = |(name, _)| {
        Profile::load(name)
            .map(|profile| format!("{name:<17}{:<11}{}\n", profile.family(), profile.display_name()))
    };
    match args.name {
        Some(name) => emit(built_in_text(&name)?)?,
        None => emit(built_in().map(row).collect::<Result<String>>()?)?,
    }
    Ok(Exit::Done)
}
