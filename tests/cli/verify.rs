//! `packgen verify`. The forged packs have a true digest, so only the checker can refuse them.

use serde_json::{Value, json};

use crate::packs::families;
use crate::sandbox::Sandbox;

fn with_pack(words: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.generate("a", words);
    sandbox
}

#[test]
fn every_pack_gets_a_verdict_and_one_bad_pack_fails_all() {
    let sandbox = Sandbox::new();
    for profile in families() {
        sandbox.generate(profile, &format!("--profile {profile} --count 5"));
    }
    let packs = families().iter().map(|name| format!(" {name}.jsonl.zst")).collect::<String>();
    assert_eq!(sandbox.ok(&format!("verify {packs}")).out.matches(": ok, 5 ").count(), families().len());
    let run = sandbox.run(&format!("verify gone.jsonl.zst {packs} --json")).exits(1).says("gone.jsonl.zst");
    let verdicts: Vec<_> = run.lines().iter().map(|line| line["ok"] == true).collect();
    assert_eq!(verdicts, [vec![false], vec![true; families().len()]].concat());
}

#[test]
fn a_forged_level_is_named() {
    type Edit = fn(&mut [Value]);
    let cases: [(Edit, &str); 11] = [
        (|lines| lines[2]["numbers"][0] = 999.into(), "level 2"),
        (|lines| lines[2]["score"] = 1.into(), "rating it gives"),
        (|lines| lines[2]["logic"] = 999.into(), "`logic` is 999"),
        (|lines| lines[2]["id"] = lines[3]["id"].clone(), "its content has the id"),
        (|lines| lines[2]["seed"] = "mine".into(), "its seed does not belong"),
        (|lines| lines[2]["seed"] = lines[1]["seed"].clone(), "its seed is that of an earlier level"),
        (|lines| lines[13]["segments"][0]["softGoal"] = json!({"met": 2, "of": 1}), "do not add up"),
        (|lines| lines[13]["segments"][0]["softGoal"] = json!({"met": 1, "of": 2}), "misstate the soft goal"),
        (|lines| lines[0]["segments"][0]["order"] = "ramp".into(), "falls within a ramp"),
        (|lines| lines[0]["segments"][0]["maxScore"] = 1.into(), "outside the band"),
        (
            |lines| {
                lines[3] = lines[2].clone();
                lines[3]["number"] = 3.into();
            },
            "repeats an earlier level",
        ),
    ];
    let sandbox = with_pack("--profile klasse_3 --count 12");
    sandbox.forge("a", "b", |_| {});
    sandbox.ok("verify b.jsonl.zst");
    for (edit, cause) in cases {
        sandbox.forge("a", "b", edit);
        sandbox.run("verify b.jsonl.zst").exits(1).says(cause);
    }
}

#[test]
fn scores_of_another_revision_are_not_compared_but_rules_are() {
    let sandbox = with_pack("--profile klasse_3 --count 1");
    sandbox.forge("a", "b", |lines| {
        lines[0]["segments"][0]["scoringRevision"] = 0.into();
        lines[1]["score"] = 1.into();
        lines[2]["segments"][0]["scores"] = json!({"min": 1, "median": 1, "max": 1});
    });
    assert_eq!(sandbox.ok("verify b.jsonl.zst --json").lines()[0]["scoresCompared"], false);
    sandbox.forge("b", "c", |lines| lines[1]["numbers"][0] = 999.into());
    sandbox.run("verify c.jsonl.zst").exits(1).says("level 1");
}

#[test]
fn one_record_of_another_scoring_revision_is_counted() {
    let sandbox = with_pack("--profile klasse_1 --count 3");
    assert_eq!(sandbox.ok("verify a.jsonl.zst --json").lines()[0]["scoresCompared"], true);
    sandbox.forge("a", "b", |lines| {
        let generator = lines[0]["segments"][0]["generatorRevision"].clone();
        lines[2]["revisions"] = json!([generator, 0]);
    });
    assert_eq!(sandbox.ok("verify b.jsonl.zst --json").lines()[0]["scoresCompared"], false);
    assert!(sandbox.ok("verify b.jsonl.zst").out.contains("1 of the scores"));
}

#[test]
fn a_false_header_is_named() {
    let tiny = "--set grid_rows=5 --set grid_columns=5 --set min_equations=2 --set max_equations=2";
    let sandbox = with_pack(&format!("--profile klasse_1 --count 30 {tiny}"));
    let curve = |apart: u64| {
        let points = [[1, 0], [30, 0]];
        json!([{"first": 1, "last": 30, "points": points, "by": "score", "tolerance": 100, "apart": apart}])
    };
    let [one, other] = ["1", "2"].map(|digit| format!("c{}", digit.repeat(16)));
    let cases = [
        ("version", json!(0), "no format version 0"),
        ("version", json!(2), "make it version 1"),
        ("curves", curve(20), "it has the outline of level"),
        ("retired", json!([{"id": one, "by": other}, {"id": other, "by": one}]), "no level takes its place"),
        ("retired", json!([{"id": one, "by": one}]), "no level takes its place"),
    ];
    for (key, value, cause) in cases {
        sandbox.forge("a", "b", |lines| lines[0][key] = value);
        sandbox.run("verify b.jsonl.zst").exits(1).says(cause);
    }
    sandbox.forge("a", "b", |lines| lines[0]["curves"] = curve(0));
    sandbox.ok("verify b.jsonl.zst");

    sandbox.generate("x", "--profile sudoku_x --count 1");
    sandbox.forge("x", "b", |lines| lines[0]["version"] = 1.into());
    sandbox.run("verify b.jsonl.zst").exits(1).says("make it version 2");
}

#[test]
fn against_names_what_became_of_a_shipped_level() {
    let sandbox = with_pack("--profile klasse_3 --count 20");
    sandbox.generate("moved", "--profile klasse_3 --count 20 --order ramp");
    sandbox.generate("short", "--profile klasse_3 --count 19");
    sandbox.forge("a", "changed", |lines| lines[7]["seed"] = "mine".into());
    for (name, fate) in [("moved", "was moved to number"), ("short", "level 20"), ("changed", "was changed")]
    {
        sandbox.run(&format!("verify {name}.jsonl.zst --against a.jsonl.zst")).exits(1).says(fate);
    }
    sandbox.run("verify a.jsonl.zst --against gone.jsonl.zst").exits(1).says("gone.jsonl.zst");
}

#[test]
fn quiet_leaves_only_errors() {
    let sandbox = with_pack("--profile klasse_1 --count 2");
    assert_eq!(sandbox.ok("verify a.jsonl.zst --quiet").out, "");
    assert_eq!(sandbox.ok("export a.jsonl.zst --format jsonl --quiet").lines().len(), 2);
    sandbox.run("verify gone.jsonl.zst --quiet").exits(1).says("gone.jsonl.zst");
}
