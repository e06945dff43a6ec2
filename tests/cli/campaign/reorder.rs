//! Re-ordering keeps the design.

use std::collections::BTreeSet;

use serde_json::json;

use super::bosses::{BOSS, assert_bosses};
use super::{after, other_ids, pack, tagged};
use crate::sandbox::Sandbox;

/// Sixty levels in two stages, with bosses and a pin.
fn shipped_campaign() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_model();
    sandbox.import_mine();
    let design = "pin = [{ number = 33, from = 'mine.jsonl.zst', level = 1 }]\n\
        mix = [{ levels = '1-20', tags = 'tutorial' }, { levels = '21-', overrides.max_value = 99 }]";
    sandbox.build("v1", pack("a", format!("count = 60\n{}\n{BOSS}\n{design}", sandbox.curve_below_bosses())));
    sandbox
}

#[test]
fn a_model_keeps_the_shape_the_stages_the_bosses_and_the_pins() {
    let sandbox = shipped_campaign();
    let update = pack("a", "reorder = true\nmodel = 'model.toml'");
    sandbox.build("v2", after("v1", &update));
    sandbox.ok("verify v2/a.jsonl.zst --against v1");
    let moved = other_ids(&sandbox.ids("v1/a"), &sandbox.ids("v2/a"));
    assert!(moved.len() > 30 && !moved.contains(&33), "{moved:?}");
    assert_eq!(tagged(&sandbox.records("v2/a"), "tutorial"), Vec::from_iter(1..=20));
    let seconds = sandbox.predictions("v2/a");
    assert_bosses(&sandbox, "v2/a", &seconds);
    assert!(seconds[20..29].iter().all(|early| seconds[50..].iter().all(|late| early < late)));
    assert_eq!(sandbox.header("v2/a")["version"], 1);

    // The same update changes nothing more, even with the curve of the launch, which is no curve of seconds.
    sandbox.build("same", after("v2", update + &sandbox.curve_below_bosses()));
    assert_eq!(sandbox.content("same/a"), sandbox.content("v2/a"));
}

#[test]
fn a_range_leaves_all_other_levels_as_they_are() {
    let sandbox = shipped_campaign();
    let curve = sandbox.curve_below_bosses();
    let before = sandbox.records("v1/a");
    let orders = [
        "model = 'model.toml'".to_owned(),
        "curve = { from = 30, to = 10 }".to_owned(),
        "order = 'ramp'\nboss = false".to_owned(),
        format!("model = 'model.toml'\ncount = 60\n{curve}"),
    ];
    for order in orders {
        sandbox.build("v2", after("v1", pack("a", format!("reorder = '41-55'\n{order}"))));
        sandbox.ok("verify v2/a.jsonl.zst --against v1");
        let levels = sandbox.records("v2/a");
        assert!(levels[..40] == before[..40] && levels[55..] == before[55..] && levels != before, "{order}");
        assert_eq!(tagged(&levels, "boss").contains(&50), !order.contains("ramp"), "{order}");
        assert!(sandbox.header("v2/a")["curves"][0]["tolerance"].is_number());
    }
    let ramp = pack("a", "reorder = true\norder = 'ramp'");
    sandbox.try_build("v2", after("v1", ramp)).exits(2).says("a ramp has no bosses");
}

#[test]
fn a_new_curve_over_a_growing_pack_keeps_its_stages_and_pins() {
    let sandbox = shipped_campaign();
    let keys =
        format!("reorder = true\ncount = 70\n{}\nmix = [{{ levels = '61-' }}]", sandbox.curve_below_bosses());
    sandbox.build("v2", after("v1", pack("a", keys)));
    sandbox.ok("verify v2/a.jsonl.zst --against v1");
    let (old, new) = (sandbox.ids("v1/a"), sandbox.ids("v2/a"));
    for stage in [0..20, 32..33, 20..60] {
        assert_eq!(BTreeSet::from_iter(&old[stage.clone()]), BTreeSet::from_iter(&new[stage]));
    }
    assert_eq!(sandbox.header("v2/a")["stages"], json!([1, 21, 61]));
    assert_bosses(&sandbox, "v2/a", &sandbox.difficulties("v2/a"));
}

#[test]
fn a_rotation_shorter_than_one_round_stays_and_a_mix_that_takes_turns_moves() {
    let sandbox = Sandbox::new();
    let update = after("v1", pack("a", "reorder = true\norder = 'ramp'"));
    let tables = "[{}, { overrides.max_value = 99 }, { overrides.max_value = 98 }]";
    for count in [2, 3] {
        sandbox.build("v1", pack("a", format!("profile = 'klasse_2'\ncount = {count}\nrotate = {tables}")));
        sandbox.try_build("v2", &update).exits(2).says("a rotation cannot move");
    }
    sandbox.build("v1", pack("a", format!("{}\ncount = 9\nmix = {tables}", sandbox.curve_below_bosses())));
    sandbox.build("v2", &update);
    assert!(sandbox.difficulties("v2/a").is_sorted());
}

#[test]
fn a_mechanic_that_an_update_brings_stays_where_it_starts() {
    let sandbox = Sandbox::new();
    let launch = "profile = 'klasse_2'\ncount = 20\ntags = 'meadow'";
    sandbox.build("v1", pack("a", launch));
    sandbox
        .build("v2", after("v1", pack("a", "profile = 'klasse_2'\ncount = 30\noverrides.distractors = 1")));
    sandbox.build("v3", after("v2", pack("a", "reorder = true\ncurve = { from = 12, to = 20 }")));
    let has_wrong_tile = sandbox.records("v3/a").into_iter().map(|level| level.get("distractors").is_some());
    assert!(has_wrong_tile.eq((1..=30).map(|number| number > 20)));
    assert_ne!(sandbox.ids("v2/a"), sandbox.ids("v3/a"));
}
