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
        "uses `klasse_2` too",
        "gone: left out",
    ] {
        assert!(words.contains(line), "{words}");
    }
    sandbox.run("diff v1 v2/same.jsonl.zst").exits(2).says("not one of each");
}
