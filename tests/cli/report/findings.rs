//! Every kind of finding, as the library gives it and as the command prints it.

use packgen::analysis::{Reporter, open_packs};
use packgen::model::{Model, Plays};
use serde_json::{Value, json};

use crate::calibrate::{Row, figure, plays};
use crate::campaign::pack;
use crate::packs::CRAMPED;
use crate::sandbox::Sandbox;

/// Reports on `packs`, with `p.csv` and `model.toml` if these exist. It checks that there is a finding
/// with the `expected` members, and that the command prints it with `words` in it. It returns the finding.
#[track_caller]
fn assert_finds(sandbox: &Sandbox, packs: &str, expected: Value, words: &str) -> Value {
    let opened = open_packs(packs.split(' ').map(|name| sandbox.path(name))).unwrap();
    let plays = sandbox.path("p.csv").exists().then(|| Plays::read(sandbox.path("p.csv")).unwrap());
    let model = sandbox.path("model.toml").exists().then(|| Model::read(sandbox.path("model.toml")).unwrap());
    let mut reporter = Reporter::new(&opened);
    let mut command = format!("report {packs} --out r.html");
    if let Some(plays) = &plays {
        reporter = reporter.plays(plays);
        command += " --plays p.csv";
    }
    if let Some(model) = &model {
        reporter = reporter.model(model);
        command += " --model model.toml";
    }
    let report = serde_json::to_value(reporter.run().unwrap()).unwrap();
    let has_members =
        |found: &&Value| expected.as_object().unwrap().iter().all(|(key, value)| found[key] == *value);
    let findings = &report["findings"];
    let found = findings.as_array().unwrap().iter().find(has_members);
    let found = found.unwrap_or_else(|| panic!("{expected} is not in {findings}"));

    let start = format!("{}: {}", found["level"].as_str().unwrap(), found["message"].as_str().unwrap());
    let printed = sandbox.ok(&command).out;
    assert!(
        printed.lines().any(|line| line.starts_with(&start) && line.contains(words)),
        "{words}: {printed}"
    );
    found.clone()
}

#[test]
fn findings_on_one_pack() {
    let ramp = |max_score| {
        format!("--profile klasse_2 --count 60 --order ramp --min-score 15 --max-score {max_score}")
    };
    let cases = [
        (
            ramp(15.4),
            json!({"kind": "flat_ramp", "level": "check", "levels": [1, 60]}),
            "The ramp of `a` is flat",
        ),
        (ramp(16.5), json!({"kind": "gentle_ramp", "level": "note"}), "The ramp of `a` is gentle"),
        (
            "--profile klasse_2 --count 100 --set repeat_facts=true".to_owned(),
            json!({"kind": "faulty_levels", "level": "check", "metric": "repeated_facts"}),
            "repeat_facts = false",
        ),
        (
            format!("{CRAMPED} --count 300"),
            json!({"kind": "running_out", "level": "check", "part": 0}),
            "`a` is running out of distinct levels",
        ),
        (
            format!("{CRAMPED} --count 100"),
            json!({"kind": "same_outline", "level": "check"}),
            "have the outline of",
        ),
        (
            "--profile klasse_1 --count 60 --set max_value=6 --set min_equations=3 --set max_equations=4"
                .to_owned(),
            json!({"kind": "same_content", "level": "check"}),
            "ask mostly the same as the one before",
        ),
        (
            r#"--profile sudoku_easy --count 50 --set allowed_strategies=["hidden_single","x_wing"]"#
                .to_owned(),
            json!({"kind": "unused_options", "level": "note", "names": ["x_wing"]}),
            "allows `x_wing`, which no level has",
        ),
    ];
    for (words, expected, sentence) in cases {
        let sandbox = Sandbox::new();
        sandbox.generate("a", &words);
        assert_eq!(assert_finds(&sandbox, "a.jsonl.zst", expected, sentence)["pack"], "a");
    }
}

#[test]
fn findings_between_packs() {
    let sandbox = Sandbox::new();
    sandbox.generate("hard", "--profile klasse_4 --count 40");
    sandbox.generate("easy", "--profile klasse_1 --count 100");
    sandbox.generate("other", "--profile klasse_1 --count 100 --seed other");
    let packs = "hard.jsonl.zst easy.jsonl.zst";
    let gap = json!({"kind": "gap", "level": "note", "pack": "hard", "easier": "easy", "harder": "hard"});
    let gap = assert_finds(&sandbox, packs, gap, "There is a gap between `easy` and `hard`");
    assert!(gap["to"].as_f64().unwrap() >= 2.0 * gap["from"].as_f64().unwrap(), "{gap}");
    let ranking = json!({"kind": "ranking", "level": "note", "pack": null, "names": ["easy", "hard"]});
    assert_finds(&sandbox, packs, ranking, "rank from easy to hard");
    let equal = json!({"kind": "equally_hard", "level": "note"});
    assert_finds(&sandbox, "easy.jsonl.zst other.jsonl.zst", equal, "are about equally hard");
}

#[test]
fn a_gap_between_two_curves_is_a_check() {
    let sandbox = Sandbox::new();
    let world = |name, profile| {
        let (from, to) = sandbox.usual_range(profile);
        pack(name, format!("profile = '{profile}'\ncount = 20\ncurve = {{ from = {from}, to = {to} }}"))
    };
    sandbox.build("v1", world("meadow", "klasse_1") + &world("mountain", "klasse_3"));
    let gap = json!({"kind": "gap", "level": "check", "pack": "mountain", "easier": "meadow"});
    assert_finds(&sandbox, "v1", gap, "Raise `to` in the `curve` of `meadow`");
}

#[test]
fn a_level_from_another_year_is_a_spike_among_imported_ones() {
    let sandbox = Sandbox::new();
    sandbox.generate("old", "--profile klasse_1 --count 60");
    let old = sandbox.ok("export old.jsonl.zst --format jsonl").out;
    let stray = sandbox.ok("show --profile klasse_4 --level-seed a --json").out;
    let mut lines = Vec::from_iter(old.lines());
    lines.insert(30, stray.trim());
    sandbox.write("levels.jsonl", lines.join("\n"));
    sandbox.ok("import levels.jsonl --family crossword --out a.jsonl.zst");
    let advice = format!("exclude = [{}]", sandbox.records("a")[30]["id"]);
    let found = assert_finds(&sandbox, "a.jsonl.zst", json!({"kind": "spikes", "level": "check"}), &advice);
    assert_eq!(found["spikes"][0]["number"], 31);
}

#[test]
fn shipped_levels_that_cannot_reach_their_new_curve_are_off_it() {
    let sandbox = Sandbox::new();
    sandbox.build("v1", pack("a", "profile = 'klasse_1'\ncount = 30"));
    let update = pack("a", "reorder = true\ncurve = { from = 40, to = 60 }");
    sandbox.build("v2", "shipped = 'v1'\n".to_owned() + &update);
    let expected = json!({"kind": "off_curve", "level": "check", "pack": "a", "count": 30, "first": 1});
    assert_finds(&sandbox, "v2", expected, "`a` strays from its curve");
}

#[test]
fn a_pack_of_an_earlier_scoring_revision_is_noted() {
    let sandbox = Sandbox::new();
    sandbox.write("a.jsonl.zst", include_bytes!("../../frozen/v1/crossword.jsonl.zst"));
    let expected = json!({"kind": "old_scoring", "level": "note", "count": 8});
    assert_finds(&sandbox, "a.jsonl.zst", expected, "8 of its 8 levels scored by another revision");
}

#[test]
fn levels_outside_the_range_of_a_model_are_noted() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_2 --count 20");
    sandbox.write_model();
    sandbox.write(
        "model.toml",
        sandbox.read("model.toml").replace("typical = 15", "typical = 1, range = [1, 2]"),
    );
    let expected = json!({"kind": "model_extrapolates", "level": "note", "count": 20, "figure": "score"});
    assert_finds(&sandbox, "a.jsonl.zst", expected, "The model extrapolates for `a`");
}

fn by_score(row: &Row) -> f64 {
    10.0 * figure(row, "score")
}

#[test]
fn plays_single_out_the_levels_to_retire_and_name_no_player() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_2 --count 80");
    let rows = sandbox.csv_rows("a.jsonl.zst");
    let factor = |row: &Row| match row["number"].as_str() {
        "7" => 5.0,
        "20" => 0.2,
        _ => 1.0,
    };
    let mut log = plays(&rows, |row| by_score(row) * factor(row)) + "id,player,solved,seconds,verdict\n";
    for player in 0..12 {
        log += &format!("{},Secret{player},false,30,\n", rows[49]["id"]);
        log += &format!("{},Secret{player},true,,too_hard\n", rows[59]["id"]);
        log += &format!("{},Secret{player},true,,too_easy\n", rows[69]["id"]);
    }
    sandbox.write("p.csv", log);
    let expected = json!({"kind": "levels_to_retire", "level": "check", "pack": "a"});
    let found = assert_finds(&sandbox, "a.jsonl.zst", expected, &format!("\"{}\"", rows[6]["id"]));
    let flagged = found["levels"].as_array().unwrap().iter();
    let mut flagged: Vec<_> = flagged.map(|level| json!([level["number"], level["problems"]])).collect();
    flagged.sort_by_key(|level| level[0].as_u64());
    let expected = json!([
        [7, ["too_slow"]],
        [20, ["too_quick"]],
        [50, ["often_abandoned"]],
        [60, ["called_too_hard"]],
        [70, ["called_too_easy"]]
    ]);
    assert_eq!(json!(flagged), expected);
    // Designers paste this list into a recipe, so it must name these levels and no others.
    let printed = sandbox.ok("report a.jsonl.zst --plays p.csv --out r.html").out;
    let retire = printed.split_once("retire = [").unwrap().1.split_once(']').unwrap().0;
    let listed = (1..).zip(&rows).filter(|(_, row)| retire.contains(&row["id"])).map(|(number, _)| number);
    assert_eq!(Vec::from_iter(listed), [7, 20, 50, 60, 70], "{printed}");
    let page = sandbox.read("r.html");
    assert!(page.contains("against real time") && page.contains("retire = [") && !page.contains("Secret"));
}

#[test]
fn findings_on_a_whole_log() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_2 --count 60");
    sandbox.generate("b", "--profile klasse_2 --count 12 --seed other");
    let rows = sandbox.csv_rows("a.jsonl.zst");
    let small = sandbox.csv_rows("b.jsonl.zst");
    let log = plays(&rows, by_score);
    let one_slow_play = format!("{},Secret2,{:.1},true\n", small[0]["id"], 3.0 * by_score(&small[0]));
    let weak_log = |warning: &str| json!({"kind": "weak_log", "level": "note", "warning": warning});
    let cases = [
        (
            log.clone(),
            json!({"kind": "agreement", "level": "note", "levels": 60}),
            "Between score and real time",
        ),
        (plays(&rows[..20], by_score), json!({"kind": "agreement", "levels": 20}), "too few to trust it"),
        (
            plays(&rows, |row| 3000.0 / figure(row, "score")),
            json!({"kind": "poor_agreement", "level": "check"}),
            "The score says little of the real time",
        ),
        (
            plays(&rows[..4], by_score),
            json!({"kind": "too_few_times", "levels": 4}),
            "comparing them takes 10",
        ),
        (log.clone() + &one_slow_play, json!({"kind": "uncertain_levels", "count": 1}), "too few to be sure"),
        (
            log.clone() + &plays(&small, |row| 2.5 * by_score(row)),
            json!({"kind": "part_off_pace", "level": "check", "pack": "b", "part": 0}),
            "`b` as a whole takes",
        ),
        (
            log.clone() + &plays(&small, by_score).replace("true", "false"),
            json!({"kind": "part_abandoned", "level": "check", "pack": "b", "plays": 72, "unsolved": 72}),
            "`b` is abandoned in 100% of its 72 plays",
        ),
        (log.replace("player", "remark"), weak_log("unknown_players"), "name no `player`"),
        (log.replace("solved", "hints"), weak_log("many_hinted"), "were solved with hints"),
        (
            log.clone() + &"intro,Secret1,5,true\n".repeat(200),
            weak_log("unknown_levels"),
            "Is a pack missing?",
        ),
    ];
    for (log, expected, words) in cases {
        sandbox.write("p.csv", log);
        assert_finds(&sandbox, "a.jsonl.zst b.jsonl.zst", expected, words);
    }
}
