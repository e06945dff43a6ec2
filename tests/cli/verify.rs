//! `packgen verify`. The forged packs have a true digest, so only the checker can refuse them.

use serde_json::{Value, json};

use crate::campaign::pack;
use crate::packs::{families, sha256};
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

fn small(name: &str) -> String {
    pack(name, "profile = 'klasse_1'\ncount = 3\nexports = ['csv']")
}

#[test]
fn a_folder_is_held_to_its_checksums_and_its_index() {
    type Edit = fn(&Sandbox);
    let cases: [(Edit, &str); 8] = [
        (|it| it.write("v1/a.csv", "mine"), "a.csv differs from its checksum"),
        (|it| it.write("v1/a.csv", it.read("v1/a.csv").replace('\n', "\r\n")), "has Windows line ends"),
        (|it| std::fs::remove_file(it.path("v1/b.stats.csv")).unwrap(), "b.stats.csv is missing"),
        (|it| std::fs::remove_file(it.path("v1/index.json")).unwrap(), "no release"),
        (|it| it.write("v1/SHA256SUMS", ""), "SHA256SUMS does not list it"),
        (|it| it.write("v1/SHA256SUMS", "\nabc  a.csv"), "SHA256SUMS:2: expected a SHA-256"),
        (
            |it| it.write("v1/SHA256SUMS", format!("{}  ../r.toml", sha256(""))),
            "outside the release's folder",
        ),
        (
            |it| {
                let index = it.read("v1/index.json");
                let forged = index.replacen("\"count\": 3", "\"count\": 4", 1);
                it.write("v1/SHA256SUMS", it.read("v1/SHA256SUMS").replace(&sha256(index), &sha256(&forged)));
                it.write("v1/index.json", forged);
            },
            "index.json misstates `count` of the pack `a`",
        ),
    ];
    for (edit, cause) in cases {
        let sandbox = Sandbox::new();
        sandbox.try_build("v1", small("a") + &small("b")).exits(0);
        edit(&sandbox);
        sandbox.run("verify v1").exits(1).says(cause);
    }
}

#[test]
fn each_damaged_pack_of_a_folder_is_named() {
    let sandbox = Sandbox::new();
    sandbox.build("v1", ["a", "b", "c"].map(small).concat());
    sandbox.write("v1/a.jsonl.zst", "no pack");
    sandbox.write("v1/c.jsonl.zst", "no pack");
    let verdicts = sandbox.run("verify v1 --json").exits(1).lines();
    assert_eq!(Vec::from_iter(verdicts.iter().map(|line| line["ok"] == true)), [false, true, false, false]);
}

#[test]
fn a_sound_folder_has_a_verdict_for_each_pack_and_one_for_itself() {
    let sandbox = Sandbox::new();
    sandbox.try_build("v1", small("a") + &small("b")).exits(0);
    sandbox.generate("v1/stray", "--profile klasse_1 --count 1");
    // This is how the checksums look after `sha256sum --binary` on Windows.
    sandbox.write("v1/SHA256SUMS", sandbox.read("v1/SHA256SUMS").replace("  ", " *").replace('\n', "\r\n"));
    let lines = sandbox.ok("verify v1 --json").lines();
    assert_eq!(
        [&lines[0]["count"], &lines[1]["count"], &lines[2]["packs"], &lines[2]["files"]],
        [3, 3, 2, 9]
    );
    assert!(lines[2]["otherPacks"][0].as_str().unwrap().ends_with("stray.jsonl.zst"));
}

#[test]
fn a_folder_keeps_the_packs_of_the_one_before_or_drops_them_openly() {
    let sandbox = Sandbox::new();
    sandbox.build("v1", small("a") + &small("b"));
    sandbox.build("v2", format!("shipped = 'v1'\ndropped = ['b']\n{}{}", pack("a", ""), small("c")));
    sandbox.ok("verify v2 --against v1");

    sandbox.build("fresh", small("a"));
    sandbox.run("verify fresh --against v1").exits(1).says("the pack `b` is gone");
    sandbox.run("verify fresh --against v2").exits(1).says("the levels of the dropped pack `b` are missing");
    sandbox.build("other", pack("a", "profile = 'klasse_2'\ncount = 3") + &small("b"));
    sandbox.run("verify other --against v1").exits(1).says("level 1").says("was dropped");
    sandbox.run("verify v2 --against v1/a.jsonl.zst").exits(1).says("must name the folder");
}
