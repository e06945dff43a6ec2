//! `packgen profiles`.

use std::path::{Path, PathBuf};

use packgen::{Profile, Result};

use crate::terminal::{Exit, emit};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The profile to print, as a start for your own
    name: Option<String>,
    /// List the columns that conditions can use, for a family, a built-in profile or a profile file
    #[arg(long, value_name = "FAMILY|NAME|FILE", conflicts_with = "name")]
    columns: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<Exit> {
    match (args.name, args.columns) {
        (Some(name), _) => emit(Profile::built_in_toml(&name)?)?,
        (None, Some(name)) => emit(columns(&family_or_profile(&name)?))?,
        (None, None) => emit(Profile::built_in().map(row).collect::<Result<String>>()?)?,
    }
    Ok(Exit::Done)
}

/// All profiles of a family have the same columns, so its first built-in one stands for it.
fn family_or_profile(name: &Path) -> Result<Profile> {
    for built_in in Profile::built_in() {
        let profile = Profile::load(built_in)?;
        if name == Path::new(profile.family()) {
            return Ok(profile);
        }
    }
    Profile::load(name)
}

fn columns(profile: &Profile) -> String {
    let columns = profile.columns();
    let width = columns.iter().map(|column| column.name.len()).max().unwrap_or(0);
    columns.iter().map(|column| format!("{:<width$}  {}\n", column.name, column.meaning)).collect()
}

fn row(name: &str) -> Result<String> {
    let profile = Profile::load(name)?;
    let width = Profile::built_in().map(str::len).max().unwrap_or(0);
    Ok(format!("{name:<width$}  {:<11}{}\n", profile.family(), profile.display_name()))
}
