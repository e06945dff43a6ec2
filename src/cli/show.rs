//! `packgen show`.

use std::path::PathBuf;

use super::{Exit, emit};
use crate::base::error::Result;
use crate::family::DescribeOptions;
use crate::family::drawing::{DrawOptions, Language, svg};
use crate::level::Level;
use crate::pack::Pack;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The pack that holds the level
    #[arg(required_unless_present = "profile", requires = "level")]
    pack: Option<PathBuf>,
    /// The level's number, from 1, or its id
    #[arg(value_name = "NUMBER|ID")]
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

pub(super) fn run(args: Args) -> Result<Exit> {
    let level = match &args.profile {
        Some(profile) => {
            super::load_profile(profile, &args.set)?.level(&args.level_seed.unwrap_or_default())?
        }
        None => Pack::open(args.pack.unwrap_or_default())?.find(&args.level.unwrap_or_default())?,
    };
    if args.json {
        emit(level.full(args.steps)? + "\n")?;
    } else if args.svg {
        let drawing = level.draw(DrawOptions {
            solution: args.solution,
            language: args.language,
            ..DrawOptions::default()
        })?;
        let title = format!("{}, level {}", level.profile().display_name(), level.id());
        emit(svg::render(&drawing, &title).into_string())?;
    } else {
        emit(
            heading(&level)
                + &level.describe(DescribeOptions { solution: args.solution, steps: args.steps })?,
        )?;
    }
    Ok(Exit::Done)
}

fn heading(level: &Level) -> String {
    let (name, number, score) = (level.profile().display_name(), level.number(), level.score());
    format!("{name}, level {number}, score {score}\nid {}, seed {}\n\n", level.id(), level.seed())
}
