//! `packgen show`.

use std::path::PathBuf;

use packgen::{Language, Level, Pack, Result, SvgOptions, TextOptions};

use crate::options::load_profile;
use crate::terminal::{Exit, emit};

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
    /// Take only a level that meets a condition, such as 'blanks <= 9'
    #[arg(long = "where", value_name = "CONDITION", num_args = 1.., conflicts_with = "pack")]
    conditions: Vec<String>,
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
    /// The language of steps and signs; de writes · and :, en writes × and ÷ [default: en, and de for --svg]
    #[arg(long, value_name = "de|en|fr|es|FILE", value_parser = crate::options::language)]
    language: Option<Language>,
}

pub fn run(args: Args) -> Result<Exit> {
    let level = match &args.profile {
        Some(profile) => {
            load_profile(profile, &args.set, &args.conditions)?.level(&args.level_seed.unwrap_or_default())?
        }
        None => Pack::open(args.pack.unwrap_or_default())?.level(args.level.unwrap_or_default())?,
    };
    let language = args.language.unwrap_or(if args.svg { Language::German } else { Language::English });
    if args.json {
        let json = if args.steps { level.to_json_with_steps_in(language)? } else { level.to_json()? };
        emit(json + "\n")?;
    } else if args.svg {
        let mut options = SvgOptions::default();
        options.solution = args.solution;
        options.language = language;
        emit(level.to_svg(options)?)?;
    } else {
        let mut options = TextOptions::default();
        options.solution = args.solution;
        options.steps = args.steps;
        options.language = language;
        emit(heading(&level)? + &level.to_text_with(options)?)?;
    }
    Ok(Exit::Done)
}

fn heading(level: &Level) -> Result<String> {
    let mut heading = format!("{}, level {}", level.profile().display_name(), level.number());
    if let Some(date) = level.date() {
        heading += &format!(" of {date}");
    }
    heading += &format!(", score {}", level.score());
    if let Some(seconds) = level.effort()? {
        heading += &format!(", effort {seconds:.0} s");
    }
    if !level.tags().is_empty() {
        heading += &format!(", tagged {}", level.tags().join(" "));
    }
    heading += &format!("\nid {}, seed {}", level.id(), level.seed());
    if let Some(id) = level.replaces() {
        heading += &format!(", in place of {id}");
    }
    Ok(heading + "\n\n")
}
