//! Updates of a shipped release: growing, retiring, dropping and re-ordering.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};

use crate::campaign::{CRAMPED, LAYOUTS, after, assert_on_line, assert_outlines_differ, difficulty, pack};
use crate::sandbox::{Run, Sandbox};

fn cramped(name: &str, count: u32) -> String {
    pack(name, format!("{CRAMPED}count = {count}"))
}

fn retire(ids: &[&String]) -> String {
    format!("retire = {ids:?}\n")
}

#[test]
fn a_pack_that_is_only_named_keeps_its_bytes_and_its_exports() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_1 --count 5");
    sandbox.forge("a", "v0/a", |lines| lines[0]["fromLater"] = true.into());
    sandbox.build("v1", pack("a", "extend = 'v0/a.jsonl.zst'\nexports = ['csv']"));
    sandbox.build("v2", after("v1", pack("a", "")));
    assert_eq!(sandbox.bytes("v2/a.jsonl.zst"), sandbox.bytes("v0/a.jsonl.zst"));
    let (mut first, second) = (sandbox.json("v1/index.json"), sandbox.json("v2/index.json"));
    assert_eq!(std::mem::replace(&mut first["release"], 2.into()), 1);
    assert_eq!(first, second);
    assert_eq!(second["packs"][0]["fileBytes"], sandbox.bytes("v2/a.jsonl.zst").len());
    assert_eq!(second["packs"][0]["exportBytes"]["csv"], sandbox.bytes("v2/a.csv").len());
    for file in ["a.manifest.json", "a.stats.csv", "a.csv"] {
        assert_eq!(sandbox.read(&format!("v2/{file}")), sandbox.read(&format!("v1/{file}")));
    }
}

#[test]
fn a_retired_level_has_a_successor_and_never_returns() {
    let sandbox = Sandbox::new();
    sandbox.build("v1", cramped("a", 40) + &cramped("b", 40));
    let (old, ids) = (sandbox.records("v1/b"), sandbox.ids("v1/b"));
    let update = pack("a", "") + &cramped("b", 50) + &retire(&[&ids[3], &ids[17]]);
    sandbox.build("v2", after("v1", &update));
    let new = sandbox.records("v2/b");
    assert_eq!((0..40).filter(|&at| old[at] != new[at]).collect::<Vec<_>>(), [3, 17]);
    for at in [3, 17] {
        assert_eq!(new[at]["replaces"], ids[at]);
        assert!((difficulty(&new[at]) / difficulty(&old[at]) - 1.0).abs() <= 0.1);
    }
    assert_eq!(sandbox.header("v2/b")["version"], 1);
    assert_eq!(sandbox.ok("show v2/b.jsonl.zst 4 --json").lines()[0]["replaces"], ids[3]);
    assert!(sandbox.ok("verify v2/b.jsonl.zst --against v1").out.contains("but for 2 retired as declared"));

    // A recipe may go on listing what it has retired, and a successor can be retired too.
    sandbox.build("same", after("v2", &update));
    assert_eq!(sandbox.content("same/b"), sandbox.content("v2/b"));
    let successor = &sandbox.ids("v2/b")[3];
    sandbox.build("v3", after("v2", pack("a", "") + &pack("b", retire(&[successor]))));
    sandbox.ok("verify v3/b.jsonl.zst --against v1/b.jsonl.zst");

    // The list of withdrawn levels outlives the pack and the recipe's word on it.
    sandbox.build("v4", after("v3", format!("dropped = ['b']\n{}", pack("a", ""))));
    sandbox.build("v5", after("v4", format!("dropped = ['b']\n{}", pack("a", ""))));
    sandbox.build("v6", after("v5", cramped("a", 160)));
    let barred: BTreeSet<_> = ["v1/b", "v2/b", "v3/b"].iter().flat_map(|name| sandbox.ids(name)).collect();
    assert!(sandbox.ids("v6/a").iter().all(|id| !barred.contains(id)));
    std::fs::remove_file(sandbox.path("v5/withdrawn.txt")).unwrap();
    sandbox.run("build r.toml --out-dir v6").exits(2).says("withdrawn.txt");
}

#[test]
fn a_successor_keeps_its_slots_curve_layout_and_day() {
    let sandbox = Sandbox::new();
    let (from, to) = sandbox.usual_range("klasse_1");
    let world =
        pack("world", format!("profile = 'klasse_1'\ncount = 40\ncurve = {{ from = {from}, to = {to} }}"));
    sandbox.build("v1", world + &pack("deals", format!("{LAYOUTS}count = 7\nstart_date = 2027-01-01")));
    let (levels, deals) = (sandbox.ids("v1/world"), sandbox.ids("v1/deals"));
    let every_other: Vec<_> = levels.iter().step_by(2).collect();
    sandbox
        .build("v2", after("v1", pack("world", retire(&every_other)) + &pack("deals", retire(&[&deals[4]]))));
    assert_on_line(&sandbox.difficulties("v2/world"), (from, to));
    assert_outlines_differ(&sandbox.records("v2/world"));
    let deal = &sandbox.ok("show v2/deals.jsonl.zst 5 --json").lines()[0];
    assert_eq!([&deal["layout"], &deal["date"], &deal["replaces"]], ["butterfly", "2027-01-05", &deals[4]]);
}

#[test]
fn a_pack_of_an_older_release_is_refilled_and_re_ordered_as_version_1() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_2 --count 12 --order ramp");
    // As if all scores had been twice as high.
    sandbox.forge("a", "old", |lines| {
        let double = |score: &mut Value| *score = (score.as_f64().unwrap() * 2.0).into();
        lines[0]["segments"][0]["scoringRevision"] = 0.into();
        lines[1..13].iter_mut().for_each(|level| double(&mut level["score"]));
        lines[13]["segments"][0]["scores"].as_object_mut().unwrap().values_mut().for_each(double);
    });
    sandbox.build("v1", pack("a", "extend = 'old.jsonl.zst'"));
    let keys = format!("profile = 'klasse_2'\ncount = 20\n{}", retire(&[&sandbox.ids("a")[5]]));
    sandbox.build("v2", after("v1", pack("a", keys)));
    assert!((sandbox.difficulties("v2/a")[5] / sandbox.difficulties("a")[5] - 1.0).abs() <= 0.1);
    sandbox.build("v3", after("v2", pack("a", "reorder = true\norder = 'ramp'")));
    let is_current = |level: &Value| {
        let segments = sandbox.header("v3/a")["segments"].take();
        level.get("revisions").map_or(&segments[0]["scoringRevision"], |own| &own[1]) != 0
    };
    let today = |level: &Value| difficulty(level) / if is_current(level) { 1.0 } else { 2.0 };
    assert!(sandbox.records("v3/a").iter().map(today).is_sorted());
    assert_eq!([&sandbox.header("v2/a")["version"], &sandbox.header("v3/a")["version"]], [1, 1]);
    sandbox.ok("verify v3/a.jsonl.zst --against v1");
}

#[test]
fn shipped_levels_move_only_on_request_and_keep_their_ids() {
    let sandbox = Sandbox::new();
    sandbox.write_model();
    sandbox.build(
        "v1",
        pack("a", "part = [{ profile = 'klasse_3', count = 30 }, { profile = 'klasse_2', count = 30 }]"),
    );
    let shipped = BTreeSet::from_iter(sandbox.ids("v1/a"));
    sandbox.build("within", after("v1", pack("a", "reorder = true\nmodel = 'model.toml'")));
    assert!(sandbox.predictions("within/a").chunks(30).all(|part| part.is_sorted()));
    assert_eq!(
        BTreeSet::from_iter(&sandbox.ids("within/a")[..30]),
        BTreeSet::from_iter(&sandbox.ids("v1/a")[..30])
    );
    let into_a_ramp = pack("a", "reorder = true\nmodel = 'model.toml'\norder = 'ramp'");
    sandbox.build("v2", after("v1", &into_a_ramp));
    assert!(sandbox.predictions("v2/a").is_sorted());
    assert_eq!(BTreeSet::from_iter(sandbox.ids("v2/a")), shipped);
    sandbox.ok("verify v2/a.jsonl.zst --against v1");
    sandbox.build("same", after("v2", into_a_ramp));
    assert_eq!(sandbox.content("same/a"), sandbox.content("v2/a"));
    sandbox
        .forge("v2/a", "silent", |lines| _ = lines[0].as_object_mut().unwrap().shift_remove("reorderings"));
    sandbox.run("verify silent.jsonl.zst --against v1/a.jsonl.zst").exits(1).says("was moved");

    // New levels fill the slots that no shipped one suits.
    let (from, to) = sandbox.usual_range("klasse_2");
    sandbox.build(
        "w1",
        pack("a", format!("profile = 'klasse_2'\ncount = 20\ncurve = {{ from = {to}, to = {from} }}")),
    );
    let keys =
        format!("profile = 'klasse_2'\ncount = 50\nreorder = true\ncurve = {{ from = {from}, to = {to} }}");
    sandbox.build("w2", after("w1", pack("a", keys)));
    assert_on_line(&sandbox.difficulties("w2/a"), (from, to));
    sandbox.ok("verify w2/a.jsonl.zst --against w1");
}

#[test]
fn against_fails_on_all_that_is_not_declared() {
    type Edit = fn(&mut [Value]);
    let sandbox = Sandbox::new();
    sandbox.build("v1", pack("a", "profile = 'klasse_1'\ncount = 6\nstart_date = 2027-01-01"));
    sandbox.build("v2", after("v1", pack("a", retire(&[&sandbox.ids("v1/a")[1]]))));
    let cases: [(Edit, &str, &str); 5] = [
        (|lines| lines[0]["retired"] = json!([]), "v1", "level 2 (c"),
        (|lines| lines[0]["retired"] = json!([]), "v2", "it no longer lists"),
        (|lines| lines[4]["date"] = "2027-02-01".into(), "v1", "was changed"),
        (
            |lines| lines[2]["replaces"] = lines[1]["id"].clone(),
            "v1",
            "does not retire the level that it replaces",
        ),
        (|lines| lines[0]["retired"][0]["id"] = lines[1]["id"].clone(), "none", "it is retired"),
    ];
    sandbox.build("none", pack("b", "profile = 'klasse_1'\ncount = 1"));
    for (edit, old, cause) in cases {
        sandbox.forge("v2/a", "a", edit);
        sandbox.run(&format!("verify a.jsonl.zst --against {old}")).exits(1).says(cause);
    }
}

#[test]
fn a_fault_in_an_update_names_its_key() {
    let sandbox = Sandbox::new();
    let (a, b) = (pack("a", "profile = 'klasse_1'\ncount = 5"), pack("b", ""));
    sandbox.build("v1", a + &pack("b", "profile = 'klasse_1'\ncount = 5\nstart_date = 2027-01-01"));
    let with = |keys: &str| format!("{b}{}", pack("a", keys));
    let cases = [
        (b.clone(), "the last release has `a`, which the recipe lacks"),
        (format!("dropped = ['a', 'aa']\n{b}"), "has no pack `aa`; did you mean `a`?"),
        (format!("dropped = ['a', 'b']\n{b}"), "`b` is also a pack of this recipe"),
        (with("") + &pack("c", ""), "no shipped pack has this name"),
        (with("count = 4"), "it has 5 levels already"),
        (with("count = 6"), "to grow, the pack needs a `profile`"),
        (with("extend = 'v1/b.jsonl.zst'"), "this pack is shipped as"),
        (with("retire = ['3']"), "is no id"),
        (with(&retire(&[&sandbox.ids("v1/b")[0]])), "a.jsonl.zst has no level c"),
        (with(&format!("exclude = {:?}", &sandbox.ids("v1/a")[..1])), "only `retire` can take it out"),
        (with("reorder = true"), "say by what"),
        (with("reorder = 3"), "expected true, or a range"),
        (with("reorder = '6-'"), "the shipped levels end at 5"),
        (with("reorder = '2-6'"), "the pack ends at level 5"),
        (with("reorder = '2-6'\nprofile = 'klasse_1'\ncount = 9"), "all new levels or none"),
        (
            pack("a", "") + &pack("b", "reorder = true\norder = 'ramp'"),
            "a calendar or a rotation cannot move",
        ),
        (pack("a", "") + &pack("b", "start_date = 2027-01-02"), "starts on 2027-01-01"),
    ];
    for (recipe, cause) in cases {
        sandbox.try_build("v2", after("v1", recipe)).exits(2).says(cause);
    }
    sandbox.try_build("v1", after("v1", with(""))).exits(2).says("would be lost");
    sandbox.try_build("v2", after("v9", with(""))).exits(2).says("v9");
    sandbox.write("v1/a.jsonl.zst", sandbox.bytes("v1/b.jsonl.zst"));
    sandbox.try_build("v2", after("v1", with(""))).exits(1).says("is not the pack that index.json");
    assert!(!sandbox.path("v2").exists());
}

#[test]
fn a_curve_that_starts_over_is_pointed_out() {
    let sandbox = Sandbox::new();
    let (from, to) = sandbox.usual_range("klasse_2");
    let world = |count| {
        pack("a", format!("profile = 'klasse_2'\ncount = {count}\ncurve = {{ from = {from}, to = {to} }}"))
    };
    sandbox.build("v1", world(10));
    assert_eq!(sandbox.build("v2", after("v1", world(10))).err, "");
    sandbox.build("v3", after("v1", world(20))).says("level 11 falls back");
    assert_on_line(&sandbox.difficulties("v3/a")[10..], (from, to));
}

#[test]
fn the_frozen_campaign_of_version_2_still_reads() {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/v2");
    let sandbox = Sandbox::new();
    // The recipe only names the shipped pack, so its lock holds whatever the generators become.
    Run::of(sandbox.command("build --check --out-dir .").arg(frozen.join("campaign.toml"))).exits(0);
    sandbox.ok("verify campaign.jsonl.zst");
    let then = std::fs::read_to_string(frozen.join("campaign.levels.jsonl")).unwrap();
    let now = sandbox.ok("export campaign.jsonl.zst --format jsonl").lines();
    assert_eq!(then.lines().count(), now.len());
    for (then, now) in then.lines().zip(now) {
        let then: serde_json::Map<String, Value> = serde_json::from_str(then).unwrap();
        assert!(then.iter().all(|(key, value)| now[key] == *value), "{then:?}");
    }
}

#[test]
fn keys_that_do_less_than_they_seem_to_get_a_warning() {
    let sandbox = Sandbox::new();
    let launch = "profile = 'klasse_1'\nwhere = ['blanks <= 6']\ntags = 'meadow'";
    sandbox.build("v1", pack("a", format!("{launch}\ncount = 5")));
    let warnings = |keys: &str| {
        sandbox.write("u.toml", after("v1", pack("a", keys)));
        let warnings =
            sandbox.ok("build u.toml --update --json --out-dir v2").lines()[0]["warnings"].to_string();
        ["`where` is for new", "`tags` is for new", "meet `blanks <= 6`"].map(|text| warnings.contains(text))
    };
    assert_eq!(warnings(launch), [false; 3]);
    assert_eq!(warnings("where = ['blanks <= 5']\ntags = 'lake'"), [true, true, false]);
    let grows = "profile = 'klasse_1'\ncount = 6";
    assert_eq!(warnings(&format!("{grows}\nwhere = ['equations >= 7']")), [false, false, true]);
    for deliberate in ["", "where = []", "where = ['blanks <= 7']"] {
        assert_eq!(warnings(&format!("{grows}\n{deliberate}")), [false; 3]);
    }
}
