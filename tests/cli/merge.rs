//! `--shard` and `packgen merge`.

use crate::packs::CRAMPED;
use crate::sandbox::Sandbox;

const SHARDS: &str = "s3.jsonl.zst s1.jsonl.zst s2.jsonl.zst";

fn write_shards(sandbox: &Sandbox, words: &str) {
    for shard in 1..=3 {
        sandbox.generate(&format!("s{shard}"), &format!("{words} --shard {shard}/3 --force"));
    }
}

#[test]
fn merged_shards_are_the_files_of_one_run() {
    let sandbox = Sandbox::new();
    sandbox.generate("old", &format!("{CRAMPED} --count 60"));
    sandbox.generate("other", &format!("{CRAMPED} --count 60 --seed other"));
    let runs = [
        "--profile klasse_4 --count 200 --min-score 70",
        "--profile klasse_1 --count 2",
        "--profile sudoku_hard --count 20 --order ramp",
        "--profile mahjong_easy --count 10",
        // The shards repeat each other here, so the merge must top up.
        &format!("{CRAMPED} --count 300"),
        &format!("{CRAMPED} --count 200 --extend old.jsonl.zst --exclude other.jsonl.zst"),
    ];
    for words in runs {
        sandbox.generate("whole", &format!("{words} --force"));
        write_shards(&sandbox, words);
        sandbox.generate("merged", &format!("merge {SHARDS} --force"));
        for ending in ["jsonl.zst", "manifest.json", "stats.csv"] {
            let [merged, whole] = ["merged", "whole"].map(|name| sandbox.bytes(&format!("{name}.{ending}")));
            assert!(merged == whole, "{words}: {ending}");
        }
    }
}

#[test]
fn missing_doubled_and_foreign_shards_are_refused() {
    let sandbox = Sandbox::new();
    write_shards(&sandbox, "--profile klasse_2 --count 30");
    sandbox.generate("seed", "--profile klasse_2 --count 30 --shard 3/3 --seed other");
    sandbox.generate("count", "--profile klasse_2 --count 29 --shard 3/3");
    sandbox.generate("whole", "--profile klasse_2 --count 30");
    let cases = [
        ("", "missing: 3/3"),
        ("s2.jsonl.zst", "given twice"),
        ("seed.jsonl.zst", "the seed differs"),
        ("count.jsonl.zst", "the count differs"),
        ("whole.jsonl.zst", "not a shard"),
    ];
    for (third, cause) in cases {
        sandbox
            .run(&format!("merge s1.jsonl.zst s2.jsonl.zst {third} --out m.jsonl.zst"))
            .exits(1)
            .says(cause);
        assert!(!sandbox.path("m.jsonl.zst").exists());
    }
}

#[test]
fn an_extended_pack_is_known_again_at_another_path() {
    let sandbox = Sandbox::new();
    sandbox.generate("old", "--profile klasse_2 --count 10");
    write_shards(&sandbox, "--profile klasse_2 --count 30 --extend old.jsonl.zst");
    std::fs::rename(sandbox.path("old.jsonl.zst"), sandbox.path("moved.jsonl.zst")).unwrap();
    sandbox.run(&format!("merge {SHARDS} --out m.jsonl.zst")).exits(1).says("--with");
    sandbox.run(&format!("merge {SHARDS} --extend moved.jsonl.zst --out m.jsonl.zst")).exits(2);
    sandbox.generate("m", &format!("merge {SHARDS} --with moved.jsonl.zst"));
    sandbox.ok("verify m.jsonl.zst --against moved.jsonl.zst");
}

#[test]
fn a_shard_never_passes_for_the_pack() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_1 --count 10 --shard 1/2");
    assert!(sandbox.ok("verify a.jsonl.zst").out.contains("only shard 1/2"));
    assert_eq!(sandbox.ok("verify a.jsonl.zst --json").lines()[0]["shard"]["of"], 2);
    sandbox.ok("export a.jsonl.zst --format csv").says("only shard 1/2");
}
