//! `packgen show`.

use std::path::PathBuf;

use super::{Exit, emit};
use crate::base::error::Result;
use crate::base::language::Language;
use crate::pack::Pack;
use crate::pack::level::{Level, SvgOptions};
use crate::puzzle::TextOptions;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The pack that holds the level
    #[arg(required_unless_present = "profile", requires = "level")]
    pack: Option<PathBuf>,
    /// The level's number, from 1, its id or its date
    #[arg(value_name = "NUMBER|ID|DATE")]
    level: Option<String>,
    /// Make the level from this profile instead
    #[arg(long, value_name = "NAME|FILE", conflicts_with = "pack", requires = "level_seed")]
    profile: Option<PathBuf>,
    /// Override one key of the profile's params
    #[arg(long, value_name = "KEY=VALUE", conflicts_with = "pack")]
    set: Vec<String>,
    /// The seed stored with a level, or any text
    #[arg(long, value_name = "SEED", conflicts_with = "pack", allow_negative_numbers = true)]
    level_seed: Option<String>,
    /// Print the solution too
    #[arg(long)]
    solution: bool,
    /// Print the way to the solution too
    #[arg(long)]
    steps: bool,
    /// Print the full level as JSON
    #[arg(long)]
    json: bool,
    /// Print the level as an SVG picture; --solution fills it in
    #[arg(long, conflicts_with_all = ["json", "steps"])]
    svg: bool,
    /// The signs in the picture: de draws · and :, en draws × and ÷
    #[arg(long, value_enum, default_value_t, requires = "svg")]
    language: Language,
}

pub fn run(args: Args) -> Result<Exit> {
    let level = match &args.profile {
        Some(profile) => {
            super::load_profile(profile, &args.set)?.level(&args.level_seed.unwrap_or_default())?
        }
        None => Pack::open(args.pack.unwrap_or_default())?.level(args.level.unwrap_or_default())?,
    };
    if args.json {
        emit(if args.steps { level.to_json_with_steps() } else { level.to_json() }? + "\n")?;
    } else if args.svg {
        emit(level.to_svg(SvgOptions { solution: args.solution, language: args.language })?)?;
    } else {
        emit(
            heading(&level)?
                + &level.to_text_with(TextOptions { solution: args.solution, steps: args.steps })?,
        )?;
    }
    Ok(Exit::Done)
}

fn heading(level: &Level) -> Result<String> {
    let (name, number, score) = (level.profile().display_name(), level.number(), level.score());
    let effort = level.effort()?.map(|seconds| format!(", effort {seconds:.0} s")).unwrap_or_default();
    let date = level.date().map(|date| format!(" of {date}")).unwrap_or_default();
    let replaces = level.replaces().map(|id| format!(", in place of {id}")).unwrap_or_default();
    let (id, seed) = (level.id(), level.seed());
    Ok(format!("{name}, level {number}{date}, score {score}{effort}\nid {id}, seed {seed}{replaces}\n\n"))
}
