//! `packgen profiles`.

use packgen::{Profile, Result};

use crate::terminal::{Exit, emit};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The profile to print, as a start for your own
    name: Option<String>,
}

pub fn run(args: Args) -> Result<Exit> {
    match args.name {
        Some(name) => emit(Profile::built_in_toml(&name)?)?,
        None => emit(Profile::built_in().map(row).collect::<Result<String>>()?)?,
    }
    Ok(Exit::Done)
}

fn row(name: &str) -> Result<String> {
    let profile = Profile::load(name)?;
    Ok(format!("{name:<17}{:<11}{}\n", profile.family(), profile.display_name()))
}
