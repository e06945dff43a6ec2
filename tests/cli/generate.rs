//! The main command.

use std::collections::BTreeSet;

use crate::packs::{CRAMPED, families, sha256};
use crate::sandbox::{Run, Sandbox};

fn scores(sandbox: &Sandbox, name: &str) -> Vec<f64> {
    sandbox.records(name).iter().map(|record| record["score"].as_f64().unwrap()).collect()
}

#[test]
fn the_main_job_writes_three_files_that_agree() {
    let sandbox = Sandbox::new();
    let run = sandbox.ok("--profile klasse_4 --count 2000 --json");
    let (manifest, content) =
        (sandbox.json("packs/klasse_4.manifest.json"), sandbox.content("packs/klasse_4"));
    assert_eq!(run.out, sandbox.read("packs/klasse_4.manifest.json"));
    assert_eq!(manifest["contentSha256"], sha256(&content));
    assert_eq!(manifest["contentBytes"], content.len());
    assert_eq!(content.lines().count(), 2002);
    assert!(sandbox.bytes("packs/klasse_4.jsonl.zst").len() <= 220 * 2000);

    let rejected: u64 = manifest["rejected"].as_object().unwrap().values().filter_map(|n| n.as_u64()).sum();
    assert_eq!(manifest["candidates"], 2000 + rejected);
    let stats = sandbox.read("packs/klasse_4.stats.csv");
    let counts = stats.lines().skip(1).map(|row| row.split(',').nth(4).unwrap().parse::<u64>().unwrap());
    assert!(stats.starts_with("segment,profile,outcome,reason,count,share\n1,klasse_4,accepted,,2000,"));
    assert_eq!(counts.sum::<u64>(), 2000 + rejected);
    run.says("accepted  2000 of")
        .says("rejected")
        .says("median")
        .says("seed  packgen")
        .says("bytes per level");
}

#[test]
fn neither_threads_nor_cpu_features_change_a_byte() {
    // The first fills several of zstd's sections.
    for words in ["klasse_4 --count 6000", "sudoku_hard --count 30", "mahjong_hard --count 10"] {
        let written = |jobs: u32, setting: Option<(&str, &str)>| {
            let sandbox = Sandbox::new();
            let mut command = sandbox.command(&format!("--profile {words} --jobs {jobs} --out a.jsonl.zst"));
            Run::of(command.envs(setting)).exits(0);
            sandbox.snapshot()
        };
        let first = written(1, None);
        assert!(first == written(2, Some(("PACKGEN_VECTORS", "0"))), "{words}");
        assert!(first == written(9, Some(("PACKGEN_VECTORS", "128"))), "{words}");
    }
}

#[test]
fn a_shorter_run_is_a_prefix_and_another_seed_shares_nothing() {
    let sandbox = Sandbox::new();
    for profile in families() {
        sandbox.generate("long", &format!("--profile {profile} --count 30 --force"));
        sandbox.generate("short", &format!("--profile {profile} --count 11 --force"));
        sandbox.generate("daily", &format!("--profile {profile} --count 30 --seed 2030-01-01 --force"));
        assert_eq!(sandbox.records("long")[..11], sandbox.records("short"));
        assert_eq!(BTreeSet::from_iter([sandbox.ids("long"), sandbox.ids("daily")].concat()).len(), 60);
    }
}

#[test]
fn only_force_replaces_a_different_pack() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_1 --count 20");
    sandbox.generate("a", "--profile klasse_1 --count 20");
    sandbox.generate("other", "--profile klasse_1 --count 20");
    let before = sandbox.snapshot();
    // The second has the same header, so only the finished content tells it apart.
    for change in ["--seed new", "--exclude other.jsonl.zst"] {
        sandbox
            .run(&format!("--profile klasse_1 --count 20 {change} --out a.jsonl.zst"))
            .exits(1)
            .says("--force");
        assert!(sandbox.snapshot() == before);
    }
    sandbox.generate("a", "--profile klasse_1 --count 21 --force");
    assert_eq!(sandbox.records("a").len(), 21);
}

#[test]
fn a_run_that_cannot_finish_names_the_cause_and_writes_nothing() {
    let tiny = "--profile klasse_1 --set max_value=3 --set min_equations=1 --set max_equations=1";
    let cases = [
        ("--profile klasse_2 --count 5 --set min_equations=11", 2, "holds at most 10 equations"),
        ("--profile klase_2 --count 5", 2, "did you mean `klasse_2`?"),
        ("--profile klasse_2 --count 5 --set max_valeu=9", 2, "did you mean `max_value`?"),
        ("--profile klasse_2 --count 0", 2, "from 1 to"),
        ("--profile klasse_2 --count 5 --jobs 0", 2, "from 1 to"),
        ("--profile klasse_2 --count 5 --min-score 9 --max-score 8", 2, "above the highest"),
        ("--profile klasse_2 --count 5 --exclude gone.jsonl.zst", 1, "gone.jsonl.zst"),
        ("--profile klasse_4 --count 5 --max-score 1", 1, "range from"),
        (&format!("{tiny} --count 5000"), 1, "too few distinct levels"),
    ];
    for (words, code, cause) in cases {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("{words} --out a.jsonl.zst")).exits(code).says(cause);
        assert!(sandbox.snapshot().is_empty(), "{words}");
    }
}

#[test]
fn a_ramp_holds_the_same_levels_and_a_band_includes_its_bounds() {
    let sandbox = Sandbox::new();
    sandbox.generate("plain", "--profile klasse_3 --count 200");
    sandbox.generate("ramp", "--profile klasse_3 --count 200 --order ramp");
    let ramp = scores(&sandbox, "ramp");
    assert!(ramp.is_sorted() && !scores(&sandbox, "plain").is_sorted());
    assert_eq!(BTreeSet::from_iter(sandbox.ids("ramp")), BTreeSet::from_iter(sandbox.ids("plain")));

    let (low, high) = (ramp[50], ramp[70]);
    sandbox.generate("band", &format!("--profile klasse_3 --count 60 --min-score {low} --max-score {high}"));
    let band = scores(&sandbox, "band");
    assert!(band.iter().all(|score| (low..=high).contains(score)));
    assert!(band.contains(&low) && band.contains(&high));
}

#[test]
fn extending_keeps_shipped_levels_and_sorts_only_the_new() {
    for words in [CRAMPED, "--profile sudoku_medium", "--profile mahjong_classic"] {
        let sandbox = Sandbox::new();
        sandbox.generate("old", &format!("{words} --count 40"));
        sandbox
            .generate("new", &format!("{words} --count 70 --extend old.jsonl.zst --order ramp"))
            .says("kept");
        assert_eq!(sandbox.records("new")[..40], sandbox.records("old"));
        assert_eq!(BTreeSet::from_iter(sandbox.ids("new")).len(), 70);
        assert!(scores(&sandbox, "new")[40..].is_sorted());
        sandbox.ok("verify new.jsonl.zst --against old.jsonl.zst");
        sandbox.run(&format!("{words} --count 39 --extend old.jsonl.zst")).exits(2).says("new total");
    }
}

#[test]
fn a_pack_of_another_generator_revision_can_be_extended() {
    let sandbox = Sandbox::new();
    sandbox.generate("made", "--profile klasse_2 --count 5");
    sandbox.forge("made", "old", |lines| {
        lines[0]["segments"][0]["generatorRevision"] = 0.into();
        for record in &mut lines[1..=5] {
            let (start, _) = record["seed"].as_str().unwrap().rsplit_once('r').unwrap();
            record["seed"] = format!("{start}r0").into();
        }
    });
    sandbox.generate("new", "--profile klasse_3 --count 9 --extend old.jsonl.zst");
    assert_eq!(sandbox.records("new")[..5], sandbox.records("old"));
    sandbox.ok("verify new.jsonl.zst --against old.jsonl.zst");
}

#[test]
fn meeting_excluded_levels_is_no_exhaustion() {
    let sandbox = Sandbox::new();
    // More levels than the run's patience has candidates.
    sandbox.generate("old", "--profile klasse_4 --count 31000");
    sandbox.generate("new", "--profile klasse_4 --count 10 --exclude old.jsonl.zst").says("31000 excluded");
    assert!(BTreeSet::from_iter(sandbox.ids("old")).is_disjoint(&BTreeSet::from_iter(sandbox.ids("new"))));
}

#[test]
fn newcomers_are_told_what_to_try() {
    let sandbox = Sandbox::new();
    sandbox.run("").exits(2).says("packgen --profile klasse_4 --count 10000");
    assert!(sandbox.ok("--help").out.starts_with("Examples:"));
    assert!(sandbox.ok("completions bash").out.contains("--level-seed"));
    assert_eq!(sandbox.ok("--profile klasse_1 --count 1 --quiet").err, "");
}

#[test]
fn a_run_that_gives_up_says_what_is_within_reach() {
    let sandbox = Sandbox::new();
    sandbox.write("row.txt", "packgen-layout 1\nlayer 0\n[][]\n[][]\n");
    // A narrow crossword profile is given up sooner, which keeps this quick.
    let cases = [
        (
            "klasse_2 --set symmetry=mirror --set carries=none",
            "the largest symmetric net found in this grid has 8 equations",
        ),
        (
            "klasse_1 --set min_value=10 --set carries=none",
            "min_value = 10; min_value holds for every summand",
        ),
        ("sudoku_medium --set size=6", "with 25 to 25 givens; min_givens 25 stops the digging"),
        ("mahjong_hard --set layout=lighthouse --set dealer=shuffle", r#"dealer = "build""#),
        ("mahjong_hard --set layout=row.txt", "such deals range from 1.000 to 1.000"),
    ];
    for (profile, advice) in cases {
        sandbox
            .run(&format!("--profile {profile} --count 1"))
            .exits(1)
            .says("found only 0 of 1")
            .says(advice);
    }
}
