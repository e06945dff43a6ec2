//! The library from outside: what it generates, what it reads, and what must never change.

#[cfg(feature = "authoring")]
mod building;
mod crossword;
mod errors;
mod frozen;
mod golden;
mod hints;
mod layers;
#[cfg(feature = "authoring")]
mod print;
mod schemas;
mod shipping;
mod stack;

use std::path::PathBuf;

use packgen::{Cause, Language, Level, Profile, Support};
use serde_json::Value;

/// A path within the project.
fn project_path(relative: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(relative)
}

fn full(level: &Level) -> Value {
    serde_json::from_str(&level.to_json().unwrap()).unwrap()
}

fn profile_names() -> Vec<&'static str> {
    let mut names: Vec<_> = Profile::built_in().collect();
    names.sort_unstable();
    names
}

fn family_of(profile: &str) -> String {
    let text = std::fs::read_to_string(project_path(&format!("profiles/{profile}.toml"))).unwrap();
    toml::from_str::<Value>(&text).unwrap()["family"].as_str().unwrap().to_owned()
}

fn families() -> Vec<String> {
    let mut families: Vec<_> = Profile::built_in().map(family_of).collect();
    families.dedup();
    families
}

fn profiles_of(family: &str) -> impl Iterator<Item = &'static str> {
    profile_names().into_iter().filter(move |name| family_of(name) == family)
}

#[test]
fn a_levels_seed_gives_that_level_in_every_profile() {
    for name in profile_names() {
        let profile = Profile::load(name).unwrap();
        let level = profile.generate("seeds", 3).unwrap().remove(2);
        let again = profile.level(level.seed()).unwrap();
        assert_eq!(
            (again.id(), again.score(), again.to_text().unwrap()),
            (level.id(), level.score(), level.to_text().unwrap())
        );
    }
}

#[test]
fn a_profiles_file_and_its_name_are_the_same() {
    for name in profile_names() {
        let from_file = Profile::load(project_path(&format!("profiles/{name}.toml"))).unwrap();
        assert_eq!((from_file.id(), &from_file), (name, &Profile::load(name).unwrap()));
    }
}

#[test]
fn a_level_gives_its_metrics_its_caption_and_its_line() {
    let profile = Profile::load("sudoku_4x4").unwrap();
    let level = profile.level("forms").unwrap();
    let line = level.to_line("sdm").unwrap();
    let givens = profile.measurements().metrics.iter().position(|metric| metric.key == "givens").unwrap();
    assert_eq!(level.measure().unwrap().values[givens], line.replace('0', "").len() as f64);
    assert!(level.to_line("csv").unwrap_err().to_string().contains("no `csv` form"));

    let caption = level.caption(Language::German, Support::Hard).unwrap().unwrap();
    assert!(caption.instruction.contains("Zeile") && caption.unsupported.is_some(), "{caption:?}");
    let deal = Profile::load("mahjong_classic").unwrap().level("forms").unwrap();
    assert_eq!(deal.caption(Language::German, Support::Normal).unwrap(), None);
}

#[test]
fn foreign_levels_are_read_past_an_unsound_one() {
    let level = Profile::load("sudoku_4x4").unwrap().level("foreign").unwrap();
    let typed = format!("1...............\n{}\n", level.to_line("sdm").unwrap());
    let read: Vec<_> = Level::read_all("sudoku", std::io::Cursor::new(typed), "typed").unwrap().collect();
    let [Err(ambiguous), Ok(second)] = &read[..] else { panic!("{read:?}") };
    assert_eq!((ambiguous.cause(), ambiguous.line()), (Cause::BrokenLevel, Some(1)));
    assert_eq!((second.id(), second.number(), second.score()), (level.id(), 2, level.score()));
}
