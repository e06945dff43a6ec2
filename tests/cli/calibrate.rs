//! `packgen calibrate`.

use std::collections::BTreeMap;

use crate::packs::FAMILIES;
use crate::sandbox::Sandbox;

pub type Row = BTreeMap<String, String>;

impl Sandbox {
    /// The rows of `export WORDS --format csv`.
    pub fn csv_rows(&self, words: &str) -> Vec<Row> {
        let text = self.ok(&format!("export {words} --format csv")).out;
        csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
    }
}

pub fn figure(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// A log in which six players of unlike pace solve every level, with a little noise.
pub fn plays(rows: &[Row], seconds: impl Fn(&Row) -> f64) -> String {
    let mut log = "id,player,seconds,solved\n".to_owned();
    for (at, row) in rows.iter().enumerate() {
        for (player, pace) in [0.5, 0.8, 1.0, 1.0, 1.25, 2.0].into_iter().enumerate() {
            let noise = 1.0 + (((at + 3) * (player + 5) * 7919 % 21) as f64 - 10.0) / 200.0;
            log += &format!("{},Secret{player},{:.1},true\n", row["id"], seconds(row) * pace * noise);
        }
    }
    log
}

#[test]
fn a_model_predicts_unplayed_levels_of_every_family() {
    for (profile, felt) in FAMILIES.into_iter().zip(["starts", "opening_singles", "opening_moves"]) {
        let sandbox = Sandbox::new();
        sandbox.generate("a", &format!("--profile {profile} --count 120"));
        let seconds = |row: &Row| 60.0 * 1.1_f64.powf(figure(row, felt));
        let played = &sandbox.csv_rows("a.jsonl.zst")[..100];
        sandbox.write("p.csv", plays(played, seconds));
        let run = sandbox.ok("calibrate a.jsonl.zst --plays p.csv --out m.toml --json --jobs 1");
        let found = &run.lines()[0];
        assert!(found["levels"] == 100 && found["plays"] == 600 && found["merit"] == "better", "{found}");

        assert!(found["fitted"].as_f64() > Some(0.85) && found["stock"].as_f64() < Some(0.7), "{found}");

        let seen = |row: &&Row| played.iter().any(|other| other[felt] == row[felt]);
        for row in sandbox.csv_rows("a.jsonl.zst --model m.toml")[100..].iter().filter(seen) {
            assert!((figure(row, "predicted_seconds") / seconds(row) - 1.0).abs() < 0.05, "{row:?}");
        }
        let model = sandbox.read("m.toml");
        sandbox.ok("calibrate a.jsonl.zst --plays p.csv --out m.toml --jobs 3");
        assert!(model == sandbox.read("m.toml") && !model.contains("Secret"), "{model}");
    }
}

#[test]
fn the_summary_accounts_for_every_row() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_2 --count 60");
    let rows = sandbox.csv_rows("a.jsonl.zst");
    let id = &rows[0]["id"];
    let odd = format!(
        "{id},Secret1,86400,1\n{id},Secret2,5,0\n{id},Secret3,,1\nc0000000000000000,Secret1,9,1\nintro,,9,1"
    );
    sandbox.write("p.csv", plays(&rows, |row| 9.0 * figure(row, "score")) + &odd);
    let said = sandbox.ok("calibrate a.jsonl.zst --plays p.csv --out m.toml").out;
    let counts = "365 rows\n  2 with an unknown id\n  1 unsolved\n  1 without a time\n  1 idle outliers\n  0 too quick \
                  to be real\n360 used: 60 levels, 0 of them with fewer than 5 plays, by 6 players\n";
    assert!(said.contains(counts) && said.contains("no better than the stock score"), "{said}");
}

#[test]
fn a_log_of_events_with_level_numbers_gives_the_model_of_the_plain_log() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_2 --count 60");
    let rows = sandbox.csv_rows("a.jsonl.zst");
    let plain = plays(&rows, |row| 9.0 * figure(row, "score"));
    sandbox.write("plain.csv", &plain);
    sandbox.ok("calibrate a.jsonl.zst --plays plain.csv --out plain.toml");

    let mut events = "event,level,user_id,user_pseudo_id,took,hints\n".to_owned();
    for (at, line) in plain.lines().skip(1).enumerate() {
        let [_, player, seconds, _] = line.split(',').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let level = at / 6 + 1;
        events += &format!("level_start,{level},,{player},,\nlevel_complete,{level},,{player},{seconds},0\n");
    }
    let joined = format!("{events}{events}level_complete,1,,Secret1,40,2\n");
    sandbox.write("events.csv", joined);
    let command = "calibrate a.jsonl.zst --plays events.csv --out m.toml";
    sandbox.run(command).exits(2).says("events.csv:1: the header has no column `seconds`");
    let said = sandbox.ok(&format!("{command} --column seconds=took")).out;
    assert_eq!(sandbox.read("m.toml"), sandbox.read("plain.toml"));
    let lines = [
        "id           `level`, as level numbers",
        "seconds      `took`",
        "solved       `event`",
        "player       `user_pseudo_id`",
        "720 of other events",
        "360 repeating an earlier row",
        " 1 solved with hints",
    ];
    assert!(lines.iter().all(|line| said.contains(line)), "{said}");
    let allowed = &sandbox.ok(&format!("{command} --column seconds=took --max-hints 2 --json")).lines()[0];
    assert!(
        allowed["hinted"] == 0 && allowed["plays"] == 361 && allowed["levelNumbers"] == true,
        "{allowed}"
    );

    let report = "report a.jsonl.zst --plays events.csv --column seconds=took --out r.html";
    sandbox.ok(report).says("`user_pseudo_id`");
    sandbox.generate("b", "--profile klasse_2 --count 1");
    sandbox.run(&format!("{report} b.jsonl.zst")).exits(2).says("which of the 2 packs");
}

#[test]
fn level_numbers_are_not_matched_unasked_with_a_pack_whose_levels_have_moved() {
    let sandbox = Sandbox::new();
    sandbox.try_build("v1", "[[pack]]\nname = 'a'\nprofile = 'klasse_2'\ncount = 20\n").exits(0);
    sandbox
        .try_build("v2", "shipped = 'v1'\n[[pack]]\nname = 'a'\nreorder = true\norder = 'ramp'\n")
        .exits(0);
    sandbox.write("p.csv", "level,seconds\n1,50\n1,60\n2,70\n");
    sandbox.ok("report v1 --plays p.csv --json");
    sandbox.run("report v2 --plays p.csv --json").exits(2).says("has moved or replaced levels");
    sandbox.run("calibrate v2 --plays p.csv --out m.toml").exits(2).says("`--column pack=`");
    sandbox.ok("report v2 --plays p.csv --json --column pack=");
}

#[test]
fn an_edited_model_is_not_replaced() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_2 --count 20");
    sandbox.write("p.csv", plays(&sandbox.csv_rows("a.jsonl.zst"), |row| 9.0 * figure(row, "score")));
    sandbox.ok("calibrate a.jsonl.zst --plays p.csv --out m.toml");
    sandbox.write("copy.toml", sandbox.read("m.toml"));
    sandbox.write("edited.toml", sandbox.read("m.toml").replace("too_few", "no_better"));
    sandbox.ok("calibrate a.jsonl.zst --plays p.csv --out copy.toml");
    sandbox.run("calibrate a.jsonl.zst --plays p.csv --out edited.toml").exits(2).says("--force");
}

#[test]
fn a_recipe_refuses_a_model_that_was_fitted_to_too_few_levels() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_2 --count 20");
    sandbox.write("p.csv", plays(&sandbox.csv_rows("a.jsonl.zst"), |row| 9.0 * figure(row, "score")));
    sandbox.ok("calibrate a.jsonl.zst --plays p.csv --out m.toml");
    let recipe = "[[pack]]\nname = 'b'\nprofile = 'klasse_2'\ncount = 5\norder = 'ramp'\nmodel = 'm.toml'\n";
    sandbox.try_build("v1", recipe).exits(2).says("m.toml: the model's merit is `too_few`");
    sandbox.write("m.toml", sandbox.read("m.toml").replace("too_few", "no_better"));
    sandbox.build("v1", recipe);
}

#[test]
fn a_refusal_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_1 --count 12");
    sandbox.generate("s", "--profile sudoku_4x4 --count 1");
    let rows = sandbox.csv_rows("a.jsonl.zst");
    sandbox.write("plays", plays(&rows, |_| 60.0));
    sandbox.write("few", plays(&rows[..3], |_| 60.0));
    let before = sandbox.snapshot();
    let cases = [
        ("a.jsonl.zst --plays few --out m.toml", "few: too few plays"),
        ("s.jsonl.zst --plays plays --out m.toml", "plays: no play is of a level in these packs"),
        ("a.jsonl.zst s.jsonl.zst --plays plays --out m.toml", "a model is for one family"),
        ("a.jsonl.zst --plays plays --out plays", "is an input too"),
    ];
    for (words, cause) in cases {
        sandbox.run(&format!("calibrate {words}")).exits(2).says(cause);
    }
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn a_frozen_model_predicts_what_it_did() {
    let sandbox = Sandbox::new();
    sandbox.write("a.jsonl.zst", include_bytes!("../frozen/v2/shipped/campaign.jsonl.zst"));
    for model in [include_str!("../frozen/v2/model.toml"), include_str!("../frozen/v2/model-version-2.toml")]
    {
        sandbox.write("m.toml", model);
        assert_eq!(sandbox.csv_rows("a.jsonl.zst --model m.toml")[0]["predicted_seconds"], "292.46");
        let level = packgen::Pack::open(sandbox.path("a.jsonl.zst")).unwrap().level(1).unwrap();
        let model = packgen::model::Model::read(sandbox.path("m.toml")).unwrap();
        assert_eq!(model.predict(&level).unwrap(), 292.46);
    }
}
