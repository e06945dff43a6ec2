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

/// The keys with which a crossword profile keeps the defaults of packgen 0.1.0.
const FIRST_CROSSWORD_DEFAULTS: [&str; 4] =
    ["repeat_facts=true", "max_easy_percent=100", "max_divisor=any", "sums_within_ten=true"];

fn revision_of(seed: &str) -> &str {
    seed.rsplit_once('r').unwrap().1
}

/// Demands the stored level. Only a generator of another revision may refuse the seed, with that cause.
#[track_caller]
fn assert_same_level_or_other_revision(profile: &Profile, seed: &str, id: &str) {
    let first = profile.level("frozen").unwrap();
    let stored = profile.level(seed);
    if revision_of(first.seed()) == revision_of(seed) {
        assert_eq!([first.seed(), &first.id(), &stored.unwrap().id()], [seed, id, id]);
    } else {
        let cause = format!("belongs to revision {} of the generator", revision_of(seed));
        assert!(stored.unwrap_err().to_string().contains(&cause), "{seed}");
    }
}

#[test]
fn a_stored_seed_gives_its_level_or_is_refused_with_the_cause() {
    for stem in families().iter().flat_map(|family| frozen_of(family)) {
        let then = json(&format!("{stem}.seed.json"));
        let [seed, id] = ["seed", "id"].map(|key| then[key].as_str().unwrap());
        let mut profile = Profile::load(format!("{stem}.toml")).unwrap();
        // This profile sets none of the keys whose defaults have changed.
        if std::path::Path::new(&stem).ends_with("v1/crossword") {
            assert!(profile.level(seed).unwrap_err().to_string().contains("this seed belongs to"));
            profile = Profile::load_with(format!("{stem}.toml"), FIRST_CROSSWORD_DEFAULTS).unwrap();
        }
        assert_same_level_or_other_revision(&profile, seed, id);
        // No generator has revision 0, so this is how the seed fares after a rise.
        assert_same_level_or_other_revision(&profile, &format!("{}r0", seed.rsplit_once('r').unwrap().0), id);
    }
}

#[test]
fn a_saved_game_is_restored_with_its_history() {
    let saved = std::fs::read_to_string(project_path("tests/frozen/v2/game.json")).unwrap();
    let mut game = Game::restore(&saved).unwrap();
    assert!(game.moves().len() == 1 && game.redo() && !game.redo() && game.conflicts().is_empty());
}

#[test]
fn a_short_saved_game_gives_its_full_level_back() {
    for family in ["crossword", "variants", "mahjong"] {
        let stem = project_path(&format!("tests/frozen/v3/{family}")).to_str().unwrap().to_owned();
        let saved = std::fs::read_to_string(format!("{stem}.game.json")).unwrap();
        let game = Game::restore(&saved).unwrap();
        assert!(saved.len() < 1700 && game.moves().len() == 3, "{family}");
        let level = serde_json::from_str(&game.level_json()).unwrap();
        assert!(keeps(&level, &json(&format!("{stem}.level-1.json"))), "{family}");
    }
}

#[test]
fn a_saved_game_keeps_what_a_level_has_of_its_own() {
    let mut level = full(&Profile::load("klasse_2").unwrap().level("a").unwrap());
    level["cells"][0]["id"] = "mine".into();
    for note in [Value::from("hello"), Value::Null] {
        level["note"] = note;
        let game = Game::restore(&Game::from_json(&level.to_string()).unwrap().save()).unwrap();
        assert_eq!(game.level_json(), level.to_string());
    }
}

#[test]
#[cfg(feature = "authoring")]
fn a_model_of_an_earlier_scoring_revision_predicts_what_it_predicted() {
    let pack = Pack::open(project_path("tests/frozen/scoring-2/klasse_3.jsonl.zst")).unwrap();
    pack.verify().unwrap();
    let model = packgen::model::Model::read(project_path("tests/frozen/scoring-2/model.toml")).unwrap();
    let now = Vec::from_iter(pack.levels().map(|level| model.predict(&level.unwrap()).unwrap()));
    let then = std::fs::read_to_string(project_path("tests/frozen/scoring-2/predicted.txt")).unwrap();
    assert_eq!(now, Vec::from_iter(then.lines().map(|seconds| seconds.parse::<f64>().unwrap())));
}
