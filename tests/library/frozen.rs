//! Files that a release wrote open in every later one. Nothing in `tests/frozen` is ever rewritten.

use packgen::{Game, Pack, Profile};
use serde_json::Value;

use crate::{families, full, project_path};

/// Whether `now` has all that `then` had. Members may be added, never changed.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| keeps(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ => now == then,
    }
}

/// For each family, the start of the paths of its files in every version's folder that has them.
pub fn frozen_of(family: &str) -> Vec<String> {
    let folders = std::fs::read_dir(project_path("tests/frozen")).unwrap();
    let stems = folders.map(|folder| folder.unwrap().path().join(family).to_str().unwrap().to_owned());
    stems.filter(|stem| std::fs::exists(format!("{stem}.jsonl.zst")).unwrap()).collect()
}

fn json(path: &str) -> Value {
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn packs_verify_and_give_the_levels_that_they_gave() {
    for family in families() {
        for stem in frozen_of(&family) {
            let pack = Pack::open(format!("{stem}.jsonl.zst")).unwrap();
            let levels: Vec<_> = pack.levels().collect::<Result<_, _>>().unwrap();
            assert_eq!((pack.family(), levels.len() as u64), (family.as_str(), pack.count()));
            assert!(keeps(&full(&levels[0]), &json(&format!("{stem}.level-1.json"))), "{stem}");
            pack.verify().unwrap();
        }
    }
}

#[test]
fn a_profile_without_later_keys_keeps_its_level_and_its_seed() {
    for stem in families().iter().flat_map(|family| frozen_of(family)) {
        let (profile, then) =
            (Profile::load(format!("{stem}.toml")).unwrap(), json(&format!("{stem}.seed.json")));
        let (first, stored) =
            (profile.level("frozen").unwrap(), profile.level(then["seed"].as_str().unwrap()).unwrap());
        assert_eq!(
            [first.seed(), &first.id(), &stored.id()],
            ["seed", "id", "id"].map(|key| then[key].as_str().unwrap())
        );
    }
}

#[test]
fn a_saved_game_is_restored_with_its_history() {
    let saved = std::fs::read_to_string(project_path("tests/frozen/v2/game.json")).unwrap();
    let mut game = Game::restore(&saved).unwrap();
    assert!(game.moves().len() == 1 && game.redo() && !game.redo() && game.conflicts().is_empty());
}
