//! `packgen build`.

mod account;
mod expect;
mod lock;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::campaign::pack;
use crate::packs::{CRAMPED, sha256};
use crate::sandbox::Sandbox;

const RECIPE: &str = r#"
seed = "spring"

[[pack]]
name = "first"
profile = "own/small.toml"
count = 40
exports = ["compact", "csv"]

[[pack]]
name = "second"
profile = "own/small.toml"
count = 40

[[pack]]
name = "campaign"
order = "ramp"

[[pack.part]]
profile = "sudoku_easy"
count = 5

[[pack.part]]
profile = "sudoku_medium"
overrides = { symmetry = "point" }
count = 7
"#;

fn studio() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game/own/small.toml", sandbox.ok("profiles klasse_1").out.replace("= 20", "= 10"));
    sandbox.write("game/release.toml", RECIPE);
    sandbox
}

#[test]
fn a_release_has_packs_exports_index_and_checksums() {
    let sandbox = studio();
    sandbox.ok("build game/release.toml --out-dir out");
    assert_eq!(BTreeSet::from_iter([sandbox.ids("out/first"), sandbox.ids("out/second")].concat()).len(), 80);
    sandbox.ok("verify out/first.jsonl.zst out/second.jsonl.zst out/campaign.jsonl.zst");

    let index = sandbox.json("out/index.json");
    let (first, campaign) = (&index["packs"][0], &index["packs"][2]);
    assert_eq!(first["exports"]["compact"], "first.compact.json");
    assert_eq!(campaign["contentSha256"], sha256(sandbox.content("out/campaign")));
    assert_eq!((&campaign["count"], &campaign["segments"][1]["first"]), (&12.into(), &6.into()));

    let sums = sandbox.read("out/SHA256SUMS");
    assert_eq!(sums.lines().count(), 3 * 3 + 2 + 1);
    for (sum, file) in sums.lines().map(|line| line.split_once("  ").unwrap()) {
        assert_eq!(sum, sha256(sandbox.bytes(&format!("out/{file}"))));
    }
}

#[test]
fn check_names_each_pack_that_differs_and_replaces_nothing() {
    let sandbox = studio();
    sandbox.run("build game/release.toml --check").exits(2).says("release.lock");
    sandbox.ok("build game/release.toml");
    sandbox.ok("build game/release.toml --check");
    sandbox.ok("build game/release.toml --check --out-dir .");
    let before = (sandbox.read("game/release.lock"), sandbox.snapshot());
    assert!(before.1.contains_key("campaign.jsonl.zst"));
    sandbox.write("game/release.toml", RECIPE.replace("count = 7", "count = 8").replace("second", "third"));
    let run = sandbox.run("build game/release.toml --check --out-dir .").exits(1);
    assert!(!run.err.contains("first: "));
    run.says("campaign: built 13 levels").says("third: not in the lock").says("second: in the lock, but");
    assert!((sandbox.read("game/release.lock"), sandbox.snapshot()) == before);
}

#[test]
fn a_replaced_pack_is_kept_aside() {
    let sandbox = Sandbox::new();
    let mut replaced = Vec::new();
    for count in [5, 6, 7] {
        let old = std::fs::read(sandbox.path("a.jsonl.zst"));
        let said = sandbox.build(".", pack("a", format!("profile = 'klasse_1'\ncount = {count}"))).err;
        replaced.extend(old.map(|old| (said.split_once("kept as ").unwrap().1.trim().to_owned(), old)));
    }
    assert!(replaced.len() == 2 && replaced.iter().all(|(copy, old)| sandbox.bytes(copy) == *old));
    sandbox.compress("a", &sandbox.content("a"));
    assert_eq!(sandbox.ok("build r.toml --quiet").err, "");
}

#[test]
fn a_damaged_or_newer_lock_stops_the_build() {
    let sandbox = studio();
    sandbox.ok("build game/release.toml");
    let lock = sandbox.read("game/release.lock");
    let cases = [
        (format!("{lock}<<<<<<< HEAD\n"), "merge conflict"),
        (String::new(), "the lock is damaged"),
        (lock.replace("version = 2", "version = 3"), "a newer packgen"),
    ];
    for (damaged, cause) in cases {
        sandbox.write("game/release.lock", &damaged);
        sandbox.run("build game/release.toml --out-dir out").exits(2).says(cause);
        assert!(sandbox.read("game/release.lock") == damaged && !sandbox.path("out").exists());
    }
}

/// A plain run that excludes packs of unknown origin looks at every candidate, as the reference.
#[test]
fn starting_behind_used_candidates_changes_neither_levels_nor_statistics() {
    let sandbox = Sandbox::new();
    let hide_origin = |name: &str| {
        sandbox.forge(name, &format!("hidden/{name}"), |lines| {
            lines[0]["segments"]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .for_each(|it| it["seed"] = "unknown".into());
        });
        format!(" hidden/{name}.jsonl.zst")
    };
    sandbox.generate("p0", &format!("{CRAMPED} --count 25"));
    sandbox.generate("p2", &format!("{CRAMPED} --count 25 --exclude p0.jsonl.zst"));
    sandbox.generate("plain", &format!("{CRAMPED} --count 25 --exclude{}", hide_origin("p0")));
    assert_eq!(sandbox.content("plain"), sandbox.content("p2"));
    // The run behind `p2` has left levels to another pack, and `p0` has left none.
    for base in ["p0", "p2", "grown-p0", "grown-p2"] {
        let count = sandbox.records(base).len() + 20;
        sandbox.generate(
            &format!("grown-{base}"),
            &format!("{CRAMPED} --count {count} --extend {base}.jsonl.zst"),
        );
        sandbox
            .generate("plain", &format!("{CRAMPED} --count {count} --extend{} --force", hide_origin(base)));
        let [plain, grown] = ["plain", &format!("grown-{base}")]
            .map(|name| (sandbox.records(name), sandbox.read(&format!("{name}.stats.csv"))));
        assert!(plain == grown, "{base}");
    }
}

#[test]
fn an_extension_does_not_look_at_the_shipped_candidates() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile mahjong_classic --count 3");
    // No run could pass over so many.
    sandbox.forge("a", "far", |lines| {
        let far = |counts: &mut Value| {
            counts["candidates"] = 1_000_000_000_003_u64.into();
            counts["rejected"] = json!({"out_of_band": 1_000_000_000_000_u64});
        };
        far(&mut lines[4]);
        far(&mut lines[4]["segments"][0]);
    });
    sandbox.generate("b", "--profile mahjong_classic --count 4 --extend far.jsonl.zst");
    assert!(sandbox.records("b")[3]["seed"].as_str().unwrap().contains("-10000000000"));
}

#[test]
fn a_build_from_shards_matches_the_lock() {
    let sandbox = studio();
    sandbox.ok("build game/release.toml");
    sandbox.ok("build game/release.toml --shard 1/2 --out-dir shards");
    sandbox.run("build game/release.toml --from-shards shards --check").exits(1).says("missing: 2/2");
    sandbox.ok("build game/release.toml --shard 2/2 --out-dir shards");
    sandbox.ok("build game/release.toml --from-shards shards --check --out-dir out");
    sandbox.write("game/release.toml", RECIPE.replace("spring", "autumn"));
    sandbox.run("build game/release.toml --from-shards shards").exits(1).says("the seed differs");
}

#[test]
fn an_update_repeats_no_shipped_level_of_any_pack() {
    let sandbox = studio();
    sandbox.ok("build game/release.toml --out-dir game/v1");
    let update = |name| {
        format!(
            "[[pack]]\nname = '{name}'\nprofile = 'own/small.toml'\nextend = 'v1/{name}.jsonl.zst'\ncount = 50\n"
        )
    };
    sandbox.write("game/release.toml", format!("seed = 'spring'\n{}{}", update("first"), update("second")));
    sandbox.run("build game/release.toml --out-dir game/v1").exits(2).says("would be lost");
    sandbox.ok("build game/release.toml --out-dir game/v2");
    sandbox.ok("verify game/v2/second.jsonl.zst --against game/v1/second.jsonl.zst");
    let ids = [sandbox.ids("game/v2/first"), sandbox.ids("game/v2/second")].concat();
    assert_eq!(BTreeSet::from_iter(ids).len(), 100);
}

#[test]
fn a_fault_in_the_recipe_names_its_line_before_any_work() {
    let cases = [
        ("count = 5", "cuont = 5", "release.toml:21:1: unknown key `cuont`; did you mean `count`?"),
        ("count = 5", "count = -5", "release.toml:21:1: `count`"),
        ("\"second\"", "\"FIRST\"", "release.toml:11:1: `name`: the release already has a file"),
        ("\"second\"", "\"../up\"", "no valid name"),
        ("\"csv\"", "\"sdm\"", "release.toml:8:1: `exports`: crossword levels have no `sdm` form"),
        ("sudoku_easy", "klasse_1", "cannot hold both"),
        ("\"point\"", "\"round\"", "release.toml:25:15: `symmetry`"),
    ];
    let sandbox = studio();
    for (good, bad, cause) in cases {
        sandbox.write("game/release.toml", RECIPE.replace(good, bad));
        sandbox.run("build game/release.toml --out-dir out").exits(2).says(cause);
        assert!(!sandbox.path("out").exists());
    }
}

#[test]
fn a_pack_that_fails_leaves_the_last_release_whole() {
    let sandbox = studio();
    sandbox.ok("build game/release.toml --out-dir .");
    let before = (sandbox.snapshot(), sandbox.read("game/release.lock"));
    let failing = "[[pack]]\nname = 'last'\nprofile = 'klasse_4'\ncount = 1\nmax_score = 1\n";
    sandbox.write("game/release.toml", RECIPE.replace("spring", "autumn") + failing);
    sandbox.run("build game/release.toml --out-dir .").exits(1).says("pack `last`");
    assert!((sandbox.snapshot(), sandbox.read("game/release.lock")) == before);
}

#[test]
fn the_recipe_lock_and_packs_of_version_1_still_work() {
    // The recipe only copies shipped levels, so its lock holds whatever the generators become.
    let frozen = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/v1");
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("build --check --out-dir .");
    crate::sandbox::Run::of(command.arg(frozen.join("copy.toml"))).exits(0);
    sandbox.ok("verify crossword.jsonl.zst sudoku.jsonl.zst mahjong.jsonl.zst");

    for file in [
        "update.toml",
        "update.lock",
        "crossword.toml",
        "sudoku.toml",
        "crossword.jsonl.zst",
        "sudoku.jsonl.zst",
    ] {
        sandbox.write(file, std::fs::read(frozen.join(file)).unwrap());
    }
    // The recipe uses built-in profiles, whose values may have changed.
    sandbox.ok("build update.toml --update --out-dir update");
    sandbox.ok("verify update/campaign.jsonl.zst --against crossword.jsonl.zst");
}

#[test]
fn a_rebuild_warns_of_replaced_levels_and_of_files_left_over() {
    let sandbox = Sandbox::new();
    let pack = |name: &str, rest: &str| pack(name, format!("profile = 'klasse_1'\n{rest}"));
    sandbox.write("r.toml", pack("a", "count = 5") + &pack("b", "count = 5\nexports = ['csv']"));
    for _ in 0..2 {
        assert_eq!(sandbox.ok("build r.toml --out-dir v1 --quiet").err, "");
    }
    sandbox.write("r.toml", pack("a", "count = 8\nextend = 'v1/a.jsonl.zst'") + &pack("b", "count = 4"));
    let run =
        sandbox.ok("build r.toml --out-dir v2 --quiet").says("pack `b` differs from the one in the old lock");
    assert_eq!(run.err.lines().count(), 1);

    sandbox.write("r.toml", pack("c", "count = 1"));
    sandbox
        .ok("build r.toml --out-dir v1")
        .says("b.csv is left from an earlier build")
        .says("pack `a` is in the old lock, but not");
}
