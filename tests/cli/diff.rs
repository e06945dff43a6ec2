//! `packgen diff`.

use serde_json::{Value, json};

use crate::campaign::pack;
use crate::sandbox::Sandbox;

fn counts(diff: &Value) -> [u64; 6] {
    ["kept", "added", "replaced", "moved", "dropped", "changed"].map(|key| diff[key].as_u64().unwrap())
}

#[test]
fn every_old_level_has_one_fate() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_3 --count 20");
    sandbox.generate("long", "--profile klasse_3 --count 25");
    sandbox.generate("ramp", "--profile klasse_3 --count 25 --order ramp");
    sandbox.generate("other", "--profile sudoku_4x4 --count 3");
    sandbox.forge("a", "changed", |lines| lines[7]["seed"] = "mine".into());
    let stay =
        sandbox.ids("a").iter().zip(sandbox.ids("ramp")).filter(|(old, new)| *old == new).count() as u64;
    let cases = [
        ("a", "a", [20, 0, 0, 0, 0, 0]),
        ("a", "long", [20, 5, 0, 0, 0, 0]),
        ("long", "a", [20, 0, 0, 0, 5, 0]),
        ("a", "ramp", [stay, 5, 0, 20 - stay, 0, 0]),
        ("a", "other", [0, 3, 0, 0, 20, 0]),
        ("a", "changed", [20, 0, 0, 0, 0, 1]),
    ];
    for (old, new, expected) in cases {
        let diff = sandbox.ok(&format!("diff {old}.jsonl.zst {new}.jsonl.zst --json")).lines();
        assert_eq!(counts(&diff[0]), expected, "{old} {new}");
    }
    let words = sandbox.ok("diff a.jsonl.zst ramp.jsonl.zst").out;
    assert!(
        words.contains("declares no re-ordering") && words.contains("more, which --json lists"),
        "{words}"
    );
}

#[test]
fn releases_are_compared_pack_by_pack() {
    let sandbox = Sandbox::new();
    let small = |name| pack(name, "profile = 'klasse_1'\ncount = 5");
    sandbox.build("v1", ["same", "grown", "gone"].map(small).concat());
    let retired = &sandbox.ids("v1/grown")[2];
    let grown = pack(
        "grown",
        format!(
            "rotate = [{{ profile = 'klasse_1' }}, {{ profile = 'klasse_2' }}]\ncount = 9\nretire = ['{retired}']"
        ),
    );
    sandbox.build(
        "v2",
        format!("shipped = 'v1'\ndropped = ['gone']\n{}{grown}{}", pack("same", ""), small("new")),
    );

    let diff = &sandbox.ok("diff v1 v2 --json").lines()[0];
    assert_eq!(counts(diff), [9, 9, 1, 0, 5, 0]);
    let packs = diff["packs"].as_array().unwrap();
    assert_eq!(
        packs.iter().map(|pack| &pack["status"]).collect::<Vec<_>>(),
        ["same", "changed", "added", "dropped"]
    );
    let by = &sandbox.ids("v2/grown")[2];
    assert_eq!(
        packs[1]["changes"],
        json!([{"number": 3, "id": retired, "change": "replaced", "by": by, "at": 3}])
    );
    let words = sandbox.ok("diff v1 v2").out;
    for line in [
        "grown: 4 kept, 4 added, 1 replaced",
        "version rises from 1 to 2",
        "the profile `klasse_2` is new to it",
        "gone: left out",
    ] {
        assert!(words.contains(line), "{words}");
    }
    sandbox.run("diff v1 v2/same.jsonl.zst").exits(2).says("not one of each");
}

fn two_years(second: &str) -> String {
    pack("kids", format!("part = [{{ profile = 'klasse_1', count = 31 }}, {{ {second}, count = 11 }}]"))
}

#[test]
fn each_pack_and_part_has_its_difficulty_before_and_after() {
    let sandbox = Sandbox::new();
    let sudoku = pack("sudoku", "profile = 'sudoku_4x4'\ncount = 3");
    sandbox.build("v1", two_years("profile = 'klasse_2'"));
    sandbox.build("v2", two_years("profile = 'klasse_4'") + &sudoku);
    let spread = |side: &Value| ["min", "median", "max"].map(|key| side[key].as_f64().unwrap());
    let plain_spread = |values: &[f64]| {
        let mut sorted = values.to_vec();
        sorted.sort_by(f64::total_cmp);
        [sorted[0], sorted[(sorted.len() - 1) / 2], sorted[sorted.len() - 1]]
    };
    let packs = &sandbox.ok("diff v1 v2 --json").lines()[0]["packs"];
    for (side, name, profile) in [("before", "v1/kids", "klasse_2"), ("after", "v2/kids", "klasse_4")] {
        let values = sandbox.difficulties(name);
        assert_eq!(spread(&packs[0][side]), plain_spread(&values));
        assert_eq!(spread(&packs[0]["parts"][1][side]), plain_spread(&values[31..]));
        assert_eq!(packs[0]["parts"][1][side]["name"], profile);
    }
    assert_eq!(spread(&packs[1]["after"]), plain_spread(&sandbox.difficulties("v2/sudoku")));
    assert_eq!([&packs[1]["before"], &packs[1]["after"]["scale"]], [&Value::Null, &json!("effort")]);
    let words = sandbox.ok("diff v1 v2").out;
    assert!(words.contains("`klasse_2` → `klasse_4`, levels 32–42: median "), "{words}");
}

#[test]
fn markdown_starts_with_the_largest_change_and_is_short_without_one() {
    let sandbox = Sandbox::new();
    let small = |name, keys: &str| pack(name, format!("profile = 'klasse_1'\ncount = 5\n{keys}"));
    sandbox.build("v1", small("same", "") + &small("tweaked", "") + &two_years("profile = 'klasse_2'"));
    let tweaked = small("tweaked", "overrides.max_value = 19");
    sandbox.build("v2", small("same", "") + &tweaked + &two_years("profile = 'klasse_4'"));

    let text = sandbox.ok("diff v1 v2 --markdown").out;
    // The median of the whole pack lies in its first part, and hardly moves.
    let headline = "- `kids` gets harder in `klasse_2` → `klasse_4`, levels 32–42: median score ";
    assert!(text.lines().nth(2).unwrap().starts_with(headline), "{text}");
    for line in ["Unchanged: `same`.", "| `kids` | score | 42 |", "`max_value` goes from `20` to `19`"] {
        assert!(text.contains(line), "{line} is not in {text}");
    }
    let same = sandbox.ok("diff v1 v1 --markdown").out;
    assert_eq!(same, "## Changes to the levels\n\nNo level changes: 52 levels in 3 packs, as before.\n");
    sandbox.run("diff v1 v2 --markdown --json").exits(2);
}

#[test]
fn the_headline_names_a_new_part_that_is_unlike_its_pack() {
    let sandbox = Sandbox::new();
    sandbox.build("v1", pack("a", "profile = 'klasse_2'\ncount = 100"));
    sandbox.build("v2", "shipped = 'v1'\n".to_owned() + &pack("a", "profile = 'klasse_1'\ncount = 110"));
    let summary = sandbox.ok("diff v1 v2 --markdown").out;
    assert!(
        summary.lines().nth(2).unwrap().contains("`klasse_1` (new) is easier than the pack was"),
        "{summary}"
    );
}

#[test]
fn old_scores_are_rated_again_and_two_families_are_not_compared() {
    let sandbox = Sandbox::new();
    sandbox.generate("new", "--profile klasse_3 --count 1");
    sandbox.forge("new", "old", |lines| {
        lines[0]["segments"][0]["scoringRevision"] = 0.into();
        lines[1]["score"] = 1.into();
    });
    let diff = &sandbox.ok("diff old.jsonl.zst new.jsonl.zst --json").lines()[0];
    assert_eq!(diff["before"], diff["after"]);

    sandbox.generate("s", "--profile sudoku_4x4 --count 2");
    let text = sandbox.ok("diff new.jsonl.zst s.jsonl.zst --markdown").out;
    assert!(
        text.contains("has 2 sudoku levels in place of 1 crossword level.") && !text.contains('×'),
        "{text}"
    );
}
