mod arithmetic;
mod calculation;
mod defaults;
mod effort;
mod expert;
mod geometry;
mod giveaways;
mod identity;
mod importing;
mod masks;
mod other_numbers;
mod plain;
mod playing;
mod rules;
mod solving;
mod support;
mod tables;
mod teaching;
mod typed_numbers;
mod work;

use std::sync::Arc;

use super::family::{Crossword, Scratch};
use super::level::{Level, Members};
use super::operator::Operator;
use crate::base::rng::Rng;
use crate::pack::profile::Profile;
use crate::puzzle::Parsed;
use crate::puzzle::drawing::{DrawOptions, Support};
use crate::puzzle::{ExportContext, Family, Flaw, Make, Measure, Show, Store};

/// Lifts every demand on the mix and the size of a level, so that tiny ones can test one rule.
const LENIENT: [&str; 6] = [
    "min_equations=1",
    "min_operator_percent=0",
    "min_upper_half_numbers=0",
    "min_long_percent=0",
    "min_grid_rows=1",
    "min_grid_columns=1",
];

pub(super) fn family(profile: &str, overrides: &[&str]) -> Arc<Crossword> {
    let profile = Profile::load_with(profile, overrides).unwrap();
    Arc::new(Crossword::new(&serde_json::from_value(profile.params().clone()).unwrap()).unwrap())
}

fn lenient(overrides: &[&str]) -> Arc<Crossword> {
    family("klasse_2", &[LENIENT.as_slice(), overrides].concat())
}

/// `grid` has its rows separated by spaces.
fn level(grid: &str, numbers: &[i32]) -> Level {
    with_extras(grid, numbers, "", &[])
}

fn with_extras(grid: &str, numbers: &[i32], operators: &str, distractors: &[i32]) -> Level {
    let (grid, operators) =
        (grid.split(' ').collect(), operators.chars().filter_map(Operator::from_typed).collect());
    let mut level = Level::default();
    level
        .read(&Members::<&str> {
            grid,
            numbers: numbers.into(),
            operators,
            distractors: distractors.into(),
            ..Members::default()
        })
        .unwrap();
    level
}

fn full(family: &Crossword, level: &Level) -> serde_json::Value {
    let context = ExportContext { level_hash: 1, profile_id: "", display_name: "" };
    serde_json::to_value(family.export(level, &context).unwrap()).unwrap()
}

fn name_of(flaw: Flaw) -> String {
    match flaw {
        Flaw::Rejected(rejection) => rejection.name.to_owned(),
        Flaw::Broken(rule) => rule,
    }
}

/// What the checker has against a level.
fn flaw(family: &Crossword, level: &Level) -> Option<String> {
    family.check(level, &mut Scratch::default()).err().map(name_of)
}

/// The first candidates that pass the checker.
fn levels(family: &Crossword, count: usize) -> impl Iterator<Item = Level> {
    candidates(family, u64::MAX).filter(|level| flaw(family, level).is_none()).take(count)
}

/// Unchecked candidates, from one scratch as in the pipeline.
fn candidates(family: &Crossword, count: u64) -> impl Iterator<Item = Level> {
    let mut scratch = Scratch::default();
    (0..count).filter_map(move |index| {
        let mut level = Level::default();
        family.generate(&mut Rng::stream(7, index), &mut scratch, &mut level).ok().map(|()| level)
    })
}

#[test]
fn a_used_scratch_changes_no_candidate() {
    let (small, large) =
        (family("klasse_1", &[]), family("klasse_4", &["max_operands_per_equation=4", "min_equations=8"]));
    let (mut used, mut level, mut fresh) = (Scratch::default(), Level::default(), Level::default());
    for (index, family) in (0..400).zip([&large, &small].into_iter().cycle()) {
        let outcome = family.generate(&mut Rng::stream(1, index), &mut used, &mut level);
        assert_eq!(outcome, family.generate(&mut Rng::stream(1, index), &mut Scratch::default(), &mut fresh));
        assert!(outcome.is_err() || level == fresh);
    }
}

#[test]
fn no_record_makes_any_hook_panic() {
    let (family, mut rng, mut scratch) = (
        family("klasse_2", &["logic_percent=50", "distractors=1", "blank_operator_percent=10"]),
        Rng::from_bytes(b"edits"),
        Scratch::default(),
    );
    let (mut read, mut refused) = (0, 0);
    for level in candidates(&family, 3000) {
        let mut line = serde_json::to_vec(&level.members()).unwrap();
        for _ in 0..=rng.below(3) {
            let at = rng.index(line.len());
            match line[at] {
                b'0'..=b'9' => {
                    drop(line.splice(at..=at, [0, 1, 7, i32::MAX][rng.index(4)].to_string().into_bytes()))
                }
                b'#' | b'?' if rng.percent(50) => line[at] ^= b'#' ^ b'?',
                _ if rng.percent(50) => line[at] = b".+-x/=o"[rng.index(7)],
                _ => {
                    let other = (at + rng.index(30)).min(line.len() - 1);
                    line.swap(at, other);
                }
            }
        }
        if let Ok(level) = family.read_record(&line) {
            read += 1;
            refused += u32::from(family.check(&level, &mut scratch).is_err());
            family.write_canonical(&level, &mut scratch, &mut Vec::new());
            Parsed::new(&family, level.clone()).describe(crate::puzzle::TextOptions {
                solution: true,
                steps: true,
                ..Default::default()
            });
            for support in [Support::Easy, Support::Normal, Support::Hard] {
                Parsed::new(&family, level.clone()).draw(DrawOptions { support, ..DrawOptions::default() });
            }
            Parsed::new(&family, level.clone()).likeness();
            let context = ExportContext { level_hash: 1, profile_id: "", display_name: "" };
            let _ = family.export(&level, &context);
        }
    }
    assert!(read > 500 && refused > read / 2, "{refused} of {read}");
}
