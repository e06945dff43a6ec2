//! Bosses, at launch and in updates.

use serde_json::json;

use super::{after, pack, tagged};
use crate::sandbox::Sandbox;

pub const BOSS: &str = "boss = { every = 10, rise = 25 }";

/// Every tenth level is tagged, and clearly harder than the four before it.
#[track_caller]
pub fn assert_bosses(sandbox: &Sandbox, name: &str, difficulties: &[f64]) {
    assert_eq!(
        tagged(&sandbox.records(name), "boss"),
        Vec::from_iter((10..=difficulties.len() as u64).step_by(10))
    );
    for ten in difficulties.chunks_exact(10) {
        assert!(ten[9] > 1.08 * ten[5..9].iter().sum::<f64>() / 4.0, "{ten:?}");
    }
}

#[test]
fn bosses_stay_peaks_when_they_retire_and_go_on_when_the_pack_grows() {
    let sandbox = Sandbox::new();
    let curve = sandbox.curve_below_bosses();
    sandbox.build("v1", pack("a", format!("count = 30\n{curve}\n{BOSS}\ntags = 'forest'")));
    assert_bosses(&sandbox, "v1/a", &sandbox.difficulties("v1/a"));
    assert_eq!(sandbox.header("v1/a")["version"], 1);

    let boss = &sandbox.ids("v1/a")[19];
    sandbox.build("v2", after("v1", pack("a", format!("count = 50\n{curve}\nretire = ['{boss}']"))));
    assert_bosses(&sandbox, "v2/a", &sandbox.difficulties("v2/a"));
    let successor = &sandbox.records("v2/a")[19];
    assert_eq!([&successor["replaces"], &successor["tags"]], [&json!(boss), &json!(["boss", "forest"])]);
    sandbox.ok("verify v2/a.jsonl.zst --against v1");

    let plain = "count = 40\nprofile = 'klasse_2'";
    sandbox.try_build("v3", after("v1", pack("a", plain))).exits(2).says("`boss = false` ends them");
    sandbox.build("v3", after("v1", pack("a", format!("{plain}\nboss = false"))));
    assert_eq!(tagged(&sandbox.records("v3/a"), "boss"), [10, 20, 30]);
    sandbox.build("v4", after("v1", pack("a", "boss = { every = 5, rise = 9 }"))).says("changes nothing");

    sandbox.forge("v1/a", "b", |lines| lines[10]["tags"] = json!(["forest"]));
    sandbox.run("verify b.jsonl.zst").exits(1).says("its curve makes it a boss");
}

#[test]
fn a_campaign_is_the_same_on_any_threads_and_shards_and_its_report_draws_it() {
    let sandbox = Sandbox::new();
    sandbox.import_mine();
    let design = "pin = [{ number = 7, from = 'mine.jsonl.zst', level = 1 }]\n\
        part = [{ count = 9 }, { count = 21, mix = [{ weight = 2 }, { levels = '15-', where = 'blanks <= 9' }] }]";
    sandbox.build("v1", pack("a", format!("{}\n{BOSS}\n{design}", sandbox.curve_below_bosses())));
    sandbox.ok("build r.toml --check --jobs 1 --out-dir out");
    sandbox.ok("build r.toml --check --jobs 5 --out-dir out");
    for shard in 1..=2 {
        sandbox.ok(&format!("build r.toml --shard {shard}/2 --out-dir shards"));
    }
    sandbox.ok("build r.toml --check --from-shards shards --out-dir out");

    let report = sandbox.ok("report v1 --json --out r.html").lines();
    let kinds =
        report[0]["findings"].as_array().unwrap().iter().map(|finding| finding["kind"].as_str().unwrap());
    assert_eq!(Vec::from_iter(kinds.filter(|kind| ["spikes", "off_curve", "cliff"].contains(kind))), [""; 0]);
    let page = sandbox.read("r.html");
    for tip in ["Level 7: pinned", "Level 30: a boss", "Stage 2: levels 10 to 14", "Stage 3: levels 15 to 30"]
    {
        assert!(page.contains(tip), "{tip}");
    }
}
