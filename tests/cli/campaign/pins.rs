//! Pins, at launch and in updates.

use serde_json::json;

use super::bosses::BOSS;
use super::{after, other_ids, pack, tagged};
use crate::sandbox::Sandbox;

fn from_mine(number: u32, level: u32) -> String {
    format!("{{ number = {number}, from = 'mine.jsonl.zst', level = {level} }}")
}

#[test]
fn a_pin_changes_no_other_level_nor_the_format_version() {
    let sandbox = Sandbox::new();
    let mine = sandbox.import_mine();
    let pins = format!(
        "pin = [{{ number = 1, from = 'mine.jsonl.zst', level = '{}', tags = 'tutorial' }}, {}, {}]",
        mine[2],
        from_mine(7, 1),
        from_mine(20, 2)
    );
    let on_a_curve = format!("{}\n{BOSS}", sandbox.curve_below_bosses());
    for keys in ["profile = 'klasse_2'", "profile = 'klasse_4'\norder = 'ramp'", &on_a_curve] {
        sandbox.build("plain", pack("a", format!("count = 25\n{keys}")));
        sandbox.build("pinned", pack("a", format!("count = 25\n{keys}\n{pins}")));
        let (ids, levels) = (sandbox.ids("pinned/a"), sandbox.records("pinned/a"));
        assert_eq!(other_ids(&sandbox.ids("plain/a"), &ids), [1, 7, 20], "{keys}");
        assert_eq!([&ids[0], &ids[6], &ids[19]], [&mine[2], &mine[0], &mine[1]]);
        assert_eq!(levels[7], sandbox.records("plain/a")[7]);
        assert_eq!(tagged(&levels, "tutorial"), [1]);
        assert_eq!(sandbox.header("pinned/a")["version"], 1);
    }
    assert_eq!(tagged(&sandbox.records("pinned/a"), "boss"), [10, 20]);
}

#[test]
fn a_pin_waits_for_no_generated_level_and_no_other_slot_gets_its_level() {
    let sandbox = Sandbox::new();
    let (from, to) = sandbox.usual_range("klasse_2");
    let keys = format!("profile = 'klasse_2'\ncount = 9\ncurve = [[1, 0], [2, {from}], [9, {to}]]");
    let pin_first =
        |source: &str| format!("{keys}\npin = [{{ number = 1, from = '{source}.jsonl.zst', level = 3 }}]");
    sandbox.import_mine();
    sandbox.build("one", pack("a", pin_first("mine")));
    sandbox.build("two", pack("a", pin_first("one/a")));
    assert_eq!(other_ids(&sandbox.ids("one/a"), &sandbox.ids("two/a")), [1, 3]);
    assert_eq!(sandbox.records("two/a")[0]["seed"], sandbox.records("one/a")[2]["seed"]);
}

#[test]
fn in_an_update_a_pin_replaces_or_swaps_and_may_stay_in_the_recipe() {
    let sandbox = Sandbox::new();
    let mine = sandbox.import_mine();
    sandbox.build("v1", pack("a", format!("count = 20\n{}\n{BOSS}", sandbox.curve_below_bosses())));
    let old = sandbox.ids("v1/a");
    let update = pack("a", format!("pin = [{}, {{ number = 10, level = '{}' }}]", from_mine(3, 1), old[16]));
    sandbox.build("v2", after("v1", &update));
    let (new, levels) = (sandbox.ids("v2/a"), sandbox.records("v2/a"));
    assert_eq!(other_ids(&old, &new), [3, 10, 17]);
    assert_eq!([&new[2], &new[9], &new[16]], [&mine[0], &old[16], &old[9]]);
    assert_eq!((&levels[2]["replaces"], tagged(&levels, "boss")), (&json!(old[2]), vec![10, 20]));
    assert_eq!(sandbox.header("v2/a")["version"], 1);
    assert!(
        sandbox.ok("verify v2/a.jsonl.zst --against v1").out.contains("1 retired and 2 moved as declared")
    );
    let diff = sandbox.ok("diff v1 v2").out;
    assert!(diff.contains("it pins 3 more levels: 3, 10, 17") && !diff.contains("declares no"), "{diff}");
    sandbox.forge("v2/a", "silent", |lines| lines[0]["pins"][1] = json!({"number": 10}));
    sandbox.run("verify silent.jsonl.zst --against v1/a.jsonl.zst").exits(1).says("was moved to number 10");

    sandbox.build("same", after("v2", &update));
    assert_eq!(sandbox.content("same/a"), sandbox.content("v2/a"));

    // The level that a pin has pushed out of its number is pinned to another, which pushes out a third.
    let chain = format!("pin = [{}, {{ number = 6, level = '{}' }}]", from_mine(5, 2), old[4]);
    sandbox.build("v3", after("v2", pack("a", chain)));
    assert_eq!(sandbox.records("v3/a")[4]["replaces"], old[5]);
    sandbox.ok("verify v3/a.jsonl.zst --against v1");
}

#[test]
fn a_retired_pin_gets_a_successor_from_its_stage() {
    let sandbox = Sandbox::new();
    let mine = sandbox.import_mine();
    let pin = "pin = [{ number = 2, from = 'mine.jsonl.zst', level = 1, tags = 'tutorial' }]";
    let parts = "part = [{ profile = 'klasse_1', count = 3 }, { profile = 'klasse_2', count = 3 }]";
    sandbox.build("v1", pack("a", format!("{parts}\n{pin}")));
    let retire = format!("retire = ['{}']", mine[0]);
    sandbox
        .try_build("v2", after("v1", pack("a", format!("{retire}\n{pin}"))))
        .exits(2)
        .says("so remove the pin");
    for growth in ["", "profile = 'klasse_4'\ncount = 7"] {
        sandbox.build("v2", after("v1", pack("a", format!("{retire}\n{growth}"))));
        let levels = sandbox.records("v2/a");
        assert_eq!([&levels[1]["replaces"], &levels[1]["tags"]], [&json!(mine[0]), &json!(["tutorial"])]);
        let tag_of_profile = |at: usize| levels[at]["seed"].as_str().unwrap().rsplit('-').next();
        assert_eq!(tag_of_profile(1), tag_of_profile(0));
    }
}

#[test]
fn a_retired_pin_gives_its_number_back_to_the_curve() {
    let sandbox = Sandbox::new();
    let mine = sandbox.import_mine();
    let keys = format!("{}\n{BOSS}\ncount = 30", sandbox.curve_below_bosses());
    sandbox.build("plain", pack("a", &keys));
    let boss = tagged(&sandbox.records("plain/a"), "boss")[0] as usize;
    let pins = [from_mine(3, 1), from_mine(boss as u32, 2)].join(", ");
    sandbox.build("v1", pack("a", format!("{keys}\npin = [{pins}]")));
    sandbox.build("v2", after("v1", pack("a", format!("retire = ['{}', '{}']", mine[0], mine[1]))));
    sandbox.ok("verify v2 --against v1");
    let [plain, refilled] = ["plain/a", "v2/a"].map(|name| sandbox.difficulties(name));
    for at in [2, boss - 1] {
        assert!((refilled[at] / plain[at] - 1.0).abs() < 0.08, "{plain:?} {refilled:?}");
    }
    assert_eq!(other_ids(&sandbox.ids("v1/a"), &sandbox.ids("v2/a")), [3, boss]);
    assert_eq!(sandbox.header("v2/a").get("pins"), None);
    assert!(!sandbox.ok("export v2/a.jsonl.zst --format csv").out.contains("imported"));
}

#[test]
fn a_pin_has_the_tags_of_its_place_and_not_those_of_a_later_update() {
    let sandbox = Sandbox::new();
    sandbox.import_mine();
    let gift = |number, level| from_mine(number, level).replace('}', ", tags = 'gift' }");
    let parts = "part = [{ count = 2, tags = 'meadow' }, { count = 2, tags = 'forest' }]";
    sandbox.build("v1", pack("a", format!("profile = 'klasse_1'\n{parts}\npin = [{}]", gift(2, 1))));
    let pins = [gift(2, 1), gift(3, 2), gift(5, 3)].join(", ");
    let keys = format!("profile = 'klasse_1'\ncount = 5\ntags = 'lake'\npin = [{pins}]");
    sandbox.build("v2", after("v1", pack("a", keys)));
    let tags: Vec<_> = sandbox.records("v2/a").iter().map(|level| level["tags"].clone()).collect();
    let expected = json!([["meadow"], ["meadow", "gift"], ["forest", "gift"], ["forest"], ["lake", "gift"]]);
    assert_eq!(json!(tags), expected);
}

#[test]
fn a_fault_in_a_pin_names_its_place() {
    let sandbox = Sandbox::new();
    sandbox.import_mine();
    sandbox.generate("other", "--profile sudoku_4x4 --count 1");
    let keys = "profile = 'klasse_1'\ncount = 5";
    sandbox.build("v1", pack("a", keys) + &pack("b", format!("{keys}\nstart_date = 2027-01-01")));
    let of =
        |name: &str, number: u32| format!("{{ number = {number}, from = 'v1/{name}.jsonl.zst', level = 1 }}");
    let in_a = |keys: String| pack("b", "") + &pack("a", keys);
    let pinning = |pins: String| in_a(format!("pin = [{pins}]"));
    let cases = [
        (in_a("pin = 7".to_owned()), 2, "expected a list of tables"),
        (pinning(from_mine(6, 1)), 2, "the pack has the levels 1 to 5"),
        (pinning(from_mine(1, 4)), 2, "there is no level `4`"),
        (pinning(from_mine(1, 1) + "," + &from_mine(1, 2)), 2, "this number is pinned already"),
        (pinning(from_mine(1, 1) + "," + &from_mine(2, 1)), 2, "its level is pinned to 1 already"),
        (pinning(from_mine(1, 1).replace("mine", "other")), 2, "holds sudoku levels"),
        (pinning("{ number = 1, level = 2 }".to_owned()), 2, "give the id of a shipped level"),
        (pinning(of("b", 1)), 1, "it was shipped in the pack `b`"),
        (
            in_a(format!("profile = 'klasse_1'\ncount = 6\npin = [{}]", of("a", 6))),
            2,
            "only with another shipped level",
        ),
        (
            in_a(format!("where = 'blanks > 99'\npin = [{}]", from_mine(1, 1))),
            2,
            "the pack's condition `blanks > 99`",
        ),
        (pack("a", "") + &pack("b", format!("pin = [{}]", of("b", 2))), 2, "a calendar cannot move"),
        (
            ["a", "b"].map(|name| pack(name, format!("pin = [{}]", from_mine(1, 1)))).concat(),
            1,
            "holds it too",
        ),
    ];
    for (recipe, code, cause) in cases {
        sandbox.try_build("v2", after("v1", recipe)).exits(code).says("r.toml:").says(cause);
    }
    assert!(!sandbox.path("v2/a.jsonl.zst").exists());
}
