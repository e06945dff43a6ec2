//! `expect` in a recipe, and `build --json`.

use serde_json::json;

use crate::campaign::pack;
use crate::sandbox::Sandbox;

fn expecting(name: &str, expect: &str) -> String {
    pack(name, format!("profile = 'klasse_1'\ncount = 20\nexpect = {expect}"))
}

#[test]
fn every_failure_is_named_with_its_pack_and_value_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    sandbox.build("v1", expecting("a", "[]") + &expecting("b", "[]"));
    let hardest = sandbox.difficulties("v1/a").into_iter().fold(0.0, f64::max);
    let lock = sandbox.read("r.lock");

    let recipe = expecting("a", "['max(score) < 1', 'min(blanks) > 0', 'share(blanks>0)=0']")
        + &expecting("b", "'success_rate = 0'");
    let run = sandbox.try_build("v2", recipe).exits(1).says("3 expectations fail");
    let run = run.says(&format!("r.toml:6:1: pack `a`: `max(score) < 1` fails with {hardest}\n"));
    let run =
        run.says("pack `a`: `share(blanks > 0) = 0` fails with 1\n").says("pack `b`: `success_rate = 0`");
    assert!(!run.err.contains("min(blanks)"), "{}", run.err);
    assert_eq!(std::fs::read_dir(sandbox.path("v2")).map_or(0, Iterator::count), 0);
    assert_eq!(sandbox.read("r.lock"), lock);
    for flag in ["--check", "--update"] {
        sandbox.run(&format!("build r.toml --out-dir v2 {flag}")).exits(1).says("3 expectations fail");
    }
}

#[test]
fn expectations_are_no_input_of_the_lock() {
    let sandbox = Sandbox::new();
    sandbox.build("v1", pack("a", "profile = 'klasse_1'\ncount = 20"));
    let lock = sandbox.read("r.lock");
    sandbox.build("v1", expecting("a", "['min(score) > 0']"));
    assert_eq!(sandbox.read("r.lock"), lock);
    sandbox.ok("build r.toml --out-dir v1 --check");
}

#[test]
fn shipped_levels_count_in_an_update() {
    let sandbox = Sandbox::new();
    sandbox.build("v1", pack("a", "profile = 'klasse_3'\ncount = 5"));
    let small_numbers = "expect = ['max(largest_number) <= 20']";
    for keys in ["", "profile = 'klasse_1'\ncount = 10\n"] {
        let recipe = format!("shipped = 'v1'\n{}", pack("a", format!("{keys}{small_numbers}")));
        sandbox.try_build("v2", recipe).exits(1).says("`max(largest_number) <= 20` fails");
    }
}

#[test]
fn shards_are_held_to_expectations_when_they_are_joined() {
    let sandbox = Sandbox::new();
    sandbox.write("r.toml", "seed = 1\n".to_owned() + &expecting("a", "'max(score) < 1'"));
    for shard in [1, 2] {
        let run = sandbox.ok(&format!("build r.toml --shard {shard}/2 --out-dir shards --json"));
        assert_eq!(run.lines()[0]["packs"][0]["count"], 10);
    }
    sandbox.run("build r.toml --from-shards shards --out-dir v1").exits(1).says("`max(score) < 1` fails");
}

#[test]
fn a_bad_expectation_is_refused_with_its_line() {
    let too_many = format!("[{}]", "'min(score) > 0',".repeat(101));
    let cases = [
        ("['median(blnks) < 3']", "did you mean `blanks`?"),
        ("['median(effort) < 3']", "no column `effort`"),
        ("['blanks < 3']", "median(blanks)"),
        ("[3]", "`expect`"),
        (&too_many, "at most 100"),
    ];
    for (expect, cause) in cases {
        Sandbox::new().try_build("v1", expecting("a", expect)).exits(2).says("r.toml:6:").says(cause);
    }
}

#[test]
fn json_has_the_index_and_the_figures_of_the_export() {
    let sandbox = Sandbox::new();
    sandbox.build("v1", expecting("a", "['mean(blanks) > 0', 'p95(score) > 0', 'variety > 0']"));
    let mut built = sandbox.ok("build r.toml --out-dir v1 --json").lines().remove(0);
    let rows = sandbox.csv_rows("v1/a.jsonl.zst");
    let blanks: f64 = rows.iter().map(|row| row["blanks"].parse::<f64>().unwrap()).sum();
    let mut scores = sandbox.difficulties("v1/a");
    scores.sort_by(f64::total_cmp);
    let outlines = &sandbox.ok("report v1 --json").lines()[0]["packs"][0]["distinctOutlines"];

    let listed = built["packs"][0].as_object_mut().unwrap();
    let expected = json!([
        {"condition": "mean(blanks) > 0", "value": blanks / 20.0, "holds": true},
        {"condition": "p95(score) > 0", "value": scores[18], "holds": true},
        {"condition": "variety > 0", "value": outlines.as_f64().unwrap() / 20.0, "holds": true},
    ]);
    assert_eq!(listed.remove("expectations"), Some(expected));
    assert!(sandbox.path(listed.remove("path").unwrap().as_str().unwrap()).is_file());
    assert_eq!(listed.remove("candidates").unwrap(), sandbox.json("v1/a.manifest.json")["candidates"]);
    assert_eq!(built.as_object_mut().unwrap().remove("warnings"), Some(json!([])));
    assert_eq!(built, sandbox.json("v1/index.json"));
}
