//! Weights, stages, and parts with curves of their own.

use serde_json::json;

use super::{after, assert_on_line, pack, tagged};
use crate::sandbox::Sandbox;

fn line(sandbox: &Sandbox, profile: &str) -> String {
    let (from, to) = sandbox.usual_range(profile);
    format!("curve = {{ from = {from}, to = {to} }}")
}

#[test]
fn each_table_gets_its_weights_share_evenly() {
    let sandbox = Sandbox::new();
    let mix = "mix = [{ tags = 'x', weight = 2 }, { tags = 'y' }, { tags = 'z', overrides.max_value = 99 }]";
    sandbox.build(
        "out",
        pack("a", format!("profile = 'klasse_2'\ncount = 40\n{}\n{mix}", line(&sandbox, "klasse_2"))),
    );
    for eight in sandbox.records("out/a").chunks(8) {
        assert_eq!(["x", "y", "z"].map(|tag| tagged(eight, tag).len()), [4, 2, 2]);
    }
}

#[test]
fn a_table_fills_only_its_levels_and_an_update_may_repeat_the_mix() {
    let sandbox = Sandbox::new();
    let curve = line(&sandbox, "klasse_2");
    let recipe = |count: u32, more: &str| {
        let mix = format!(
            "mix = [{{ levels = '1-10', tags = 'x' }}, {{ levels = '11–', tags = 'y', overrides.max_value = 99 }}{more}]"
        );
        pack("a", format!("profile = 'klasse_2'\ncount = {count}\n{curve}\n{mix}"))
    };
    sandbox.build("v1", recipe(20, ""));
    let header = sandbox.header("v1/a");
    assert_eq!(
        [&header["version"], &header["stages"], &header["tags"]],
        [&json!(1), &json!([1, 11]), &json!(["x", "y"])]
    );
    sandbox.build("v2", after("v1", recipe(30, ", { levels = '27-30', tags = 'z' }")));
    let levels = sandbox.records("v2/a");
    assert_eq!(tagged(&levels, "x"), Vec::from_iter(1..=10));
    assert_eq!(tagged(&levels, "z"), [28, 30]);
    assert_eq!(sandbox.header("v2/a")["stages"], json!([1, 11, 21, 27]));
    sandbox.ok("verify v2/a.jsonl.zst --against v1");
}

#[test]
fn a_part_may_have_its_own_curve_or_mix_or_none() {
    let sandbox = Sandbox::new();
    let parts = format!(
        "part = [{{ count = 5, order = 'ramp', tags = 'tutorial' }}, {{ count = 10, {} }}, \
         {{ count = 10, profile = 'klasse_2', {}, mix = [{{ tags = 'x' }}, {{ tags = 'y' }}] }}]",
        line(&sandbox, "klasse_1"),
        line(&sandbox, "klasse_2")
    );
    sandbox.build("out", pack("a", format!("profile = 'klasse_1'\n{parts}")));
    let (levels, scores) = (sandbox.records("out/a"), sandbox.difficulties("out/a"));
    assert!(scores[..5].is_sorted());
    assert_on_line(&scores[5..15], sandbox.usual_range("klasse_1"));
    assert_on_line(&scores[15..], sandbox.usual_range("klasse_2"));
    assert_eq!([tagged(&levels, "tutorial"), tagged(&levels, "y")], [[1, 2, 3, 4, 5], [17, 19, 21, 23, 25]]);
    assert_eq!(sandbox.header("out/a")["stages"], json!([1, 6, 16]));
}

#[test]
fn a_table_that_fills_no_slot_is_an_error() {
    let sandbox = Sandbox::new();
    let mix = "mix = [\n{ profile = 'klasse_1' },\n{ profile = 'klasse_4' }]";
    let run =
        sandbox.try_build("out", pack("a", format!("count = 10\n{}\n{mix}", line(&sandbox, "klasse_1"))));
    run.exits(1).says("r.toml:8:1: this table of `mix` fills no slot").says("klasse_4 ranged from");
}

#[test]
fn a_curve_out_of_reach_costs_one_window_however_many_tables_there_are() {
    let sandbox = Sandbox::new();
    let candidates = |tables: usize| -> u64 {
        let mix = vec!["{}"; tables].join(", ");
        let keys =
            format!("profile = 'mahjong_classic'\noverrides.layout = 'sailboat'\ncount = 9\nmix = [{mix}]");
        let run = sandbox.try_build("out", pack("a", keys + "\ncurve = { from = 900, to = 999 }")).exits(1);
        let counts = run.err.lines().filter_map(|line| line.strip_suffix(" candidates")?.rsplit(' ').next());
        counts.map(|count| count.parse::<u64>().unwrap()).sum()
    };
    let (one, four) = (candidates(1), candidates(4));
    assert!(0 < four && four <= one, "{four} candidates for four tables, and {one} for one");
}

#[test]
fn tags_reach_records_full_levels_and_tables() {
    let sandbox = Sandbox::new();
    let parts = "part = [{ count = 1, tags = ['tutorial', 'forest'] }, { count = 2 }]";
    sandbox.build("out", pack("a", format!("profile = 'sudoku_4x4'\ntags = 'forest'\n{parts}")));
    assert_eq!(sandbox.ok("show out/a.jsonl.zst 1 --json").lines()[0]["tags"], json!(["forest", "tutorial"]));
    assert!(sandbox.ok("show out/a.jsonl.zst 2").out.contains("tagged forest\n"));
    let table = sandbox.ok("export out/a.jsonl.zst --format csv").out;
    let last_cells: Vec<_> = table.lines().map(|row| row.rsplit(',').next().unwrap()).collect();
    assert_eq!(last_cells, ["tags", "forest tutorial", "forest", "forest"]);
    sandbox.forge("out/a", "b", |lines| lines[2]["tags"] = json!(["lake"]));
    sandbox.run("verify b.jsonl.zst").exits(1).says("which the header does not list");
    sandbox.forge("out/a", "b", |lines| lines[1]["tags"] = json!(["forest"]));
    sandbox.run("verify b.jsonl.zst --against out/a.jsonl.zst").exits(1).says("was changed");
}

#[test]
fn too_many_parts_are_refused_before_any_is_read() {
    let parts = vec!["{ count = 1 }"; 20_001].join(",");
    let run = Sandbox::new().try_build("out", pack("a", format!("profile = 'klasse_1'\npart = [{parts}]")));
    run.exits(2).says("at most 20000 parts");
}
