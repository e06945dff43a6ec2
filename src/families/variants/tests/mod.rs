mod constraints;
mod files;
mod making;
pub(super) mod plain;
mod plain_text;
mod playing;
mod showing;

use std::sync::Arc;

use serde_json::{Value, json};

use super::Variants;
use super::export::Puzzle;
use super::generator::Generator;
use super::level::Level;
use crate::base::rng::Rng;
use crate::puzzle::ProfileInfo;
use crate::puzzle::{Family, Flaw, Make};

/// Parameters from words such as `9 x killer hard point`.
fn params(kind: &str) -> Value {
    let pairs = kind.split(' ').map(|word| match word {
        "x" => ("diagonals", json!(true)),
        "jigsaw" | "killer" | "kropki" | "thermo" | "arrow" | "whispers" | "renban" => (word, json!(true)),
        "knight" => ("antiKnight", json!(true)),
        "easy" | "medium" | "hard" | "expert" => ("difficulty", json!(word)),
        "point" | "mirror" => ("symmetry", json!(word)),
        size => ("size", json!(size.parse::<u32>().unwrap())),
    });
    // Easy is the quickest to make.
    [("difficulty", json!("easy"))].into_iter().chain(pairs).collect()
}

fn family(params: &Value) -> Arc<Variants> {
    Arc::new(Variants::new(&serde_json::from_value(params.clone()).unwrap()).unwrap())
}

fn levels_of(family: &Variants, count: usize) -> Vec<Level> {
    let mut generator = Generator::default();
    let made = (0..family.patience()).filter_map(|candidate| {
        let mut level = Level::default();
        family.generate(&mut Rng::stream(7, candidate), &mut generator, &mut level).ok()?;
        match family.check(&level, &mut generator) {
            Ok(rating) => family.admit(&rating).ok().map(|()| level),
            Err(Flaw::Rejected(_)) => None,
            Err(Flaw::Broken(rule)) => panic!("{rule}"),
        }
    });
    let levels: Vec<_> = made.take(count).collect();
    assert_eq!(levels.len(), count);
    levels
}

pub(super) fn levels(kind: &str, count: usize) -> Vec<Level> {
    levels_of(&family(&params(kind)), count)
}

fn full(level: &Level) -> Value {
    json!(Puzzle::of(level))
}
