//! The library from outside: what it generates, what it reads, and what must never change.

#[cfg(feature = "authoring")]
mod building;
mod crossword;
mod errors;
mod frozen;
mod golden;
mod layers;
mod print;
mod schemas;
mod shipping;
mod stack;

use std::path::PathBuf;

use packgen::{Level, Profile};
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
