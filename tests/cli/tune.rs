//! `packgen tune`.

mod search;

use std::collections::BTreeMap;

use packgen::analysis::{Tuner, TuningFinding, Variation};

use crate::packs::CRAMPED;
use crate::sandbox::Sandbox;

fn rows(sandbox: &Sandbox) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_path(sandbox.path("t.csv")).unwrap().deserialize().map(Result::unwrap).collect()
}

#[test]
fn a_row_has_the_figures_of_the_pack_that_its_setting_gives() {
    let cases = [
        ("klasse_3", "logic_percent=100"),
        ("sudoku_medium", "symmetry=point"),
        ("mahjong_easy", "layout=sailboat"),
    ];
    for (profile, setting) in cases {
        let sandbox = Sandbox::new();
        let run = format!("--profile {profile} --count 41 --seed x");
        sandbox.ok(&format!("tune {run} --vary {setting} --csv t.csv"));
        assert_eq!(Vec::from_iter(sandbox.snapshot().into_keys()), ["t.csv"]);

        sandbox.generate("a", &format!("{run} --set {setting}"));
        let row = &rows(&sandbox)[0];
        let manifest = sandbox.json("a.manifest.json");
        assert_eq!(row["candidates"], manifest["candidates"].to_string());
        let mut scores: Vec<_> =
            sandbox.records("a").iter().map(|level| level["score"].as_f64().unwrap()).collect();
        scores.sort_by(f64::total_cmp);
        let quantiles =
            ["score_min", "score_median", "score_max"].map(|column| row[column].parse::<f64>().unwrap());
        assert_eq!(quantiles, [scores[0], scores[20], scores[40]], "{profile}");
    }
}

#[test]
fn every_combination_is_a_row_and_an_impossible_one_has_its_reason() {
    let sandbox = Sandbox::new();
    let run = sandbox.ok(r#"tune --profile klasse_2 --count 20 --csv t.csv --out t.html
        --vary allowed_operators=["+"],["+","-"] --vary minEquations=6,11"#);
    let rows = rows(&sandbox);
    let settings = rows
        .iter()
        .map(|row| format!("{} {} {}", row["allowed_operators"], row["min_equations"], row["levels"]));
    assert_eq!(
        Vec::from_iter(settings),
        [r#"["+"] 6 20"#, r#"["+"] 11 "#, r#"["+","-"] 6 20"#, r#"["+","-"] 11 "#]
    );
    assert_eq!((rows[0]["operator_plus_share"].as_str(), rows[0]["error"].as_str()), ("1.0000", ""));
    for text in [&rows[1]["error"], &run.out, &sandbox.read("t.html")] {
        assert!(text.contains("holds at most 10 equations"), "{text}");
    }
}

#[test]
fn a_setting_that_runs_dry_is_a_row_too() {
    let sandbox = Sandbox::new();
    let cramped = CRAMPED.replace("--set max_value=6", "--vary max_value=4,20");
    sandbox.ok(&format!("tune {cramped} --count 2000 --csv t.csv"));
    let rows = rows(&sandbox);
    assert!(rows[0]["error"].contains("too few distinct levels") && rows[1]["levels"] == "2000", "{rows:?}");
}

#[test]
fn the_command_under_a_picture_shows_that_level() {
    let sandbox = Sandbox::new();
    sandbox.ok("tune --profile klasse_1 --set max_value=15 --vary logic_percent=100 --count 9 --csv t.csv --out t.html");
    let page = sandbox.read("t.html");
    let command = page.split_once("<code>packgen ").unwrap().1.split_once('<').unwrap().0;
    let score = sandbox.ok(&format!("{command} --json")).lines()[0]["score"].as_f64();
    assert_eq!(score, rows(&sandbox)[0]["score_median"].parse().ok());
}

#[test]
fn values_stay_text() {
    let sandbox = Sandbox::new();
    let run =
        sandbox.ok("tune --profile mahjong_easy --vary layout==1+1,<b>`x`,\x1b[2J] --csv t.csv --out t.html");
    assert_eq!(rows(&sandbox)[0]["layout"], "'=1+1");
    assert!(sandbox.read("t.html").contains(">&lt;b&gt;`x`</td>") && !run.out.contains('\x1b'));
}

#[test]
fn wrong_usage_ends_before_any_work() {
    let sandbox = Sandbox::new();
    let cases = [
        ("--vary max_vlaue=1,2", "max_value"),
        ("--vary max_value=9 --set maxValue=8", "`max_value` is given twice"),
        ("--vary max_value=9,ten", "--vary max_value=ten: `max_value`: expected"),
        ("--vary max_value=9 --set blank_results=3", "`blank_results`: expected"),
        ("--vary symmetry=point,round", "`symmetry`"),
        ("--vary max_value=9 --count 0", "the count must be from 1"),
        ("--vary max_value=9 --out t.csv", "its name says CSV"),
    ];
    for (words, cause) in cases {
        sandbox.run(&format!("tune --profile klasse_1 --csv t.csv {words}")).exits(2).says(cause);
    }
    sandbox
        .run("tune --profile klasse_1 --vary max_value=9 --csv t --out ./t")
        .exits(2)
        .says("the same file");
    assert!(sandbox.snapshot().is_empty());
}

fn findings(tuner: Tuner) -> Vec<TuningFinding> {
    tuner.count(30).run().unwrap().findings.into_iter().map(|finding| finding.kind).collect()
}

#[test]
fn findings_name_their_settings() {
    let vary = |values: &[f64]| Tuner::new("sudoku_medium").vary(Variation::new("min_score", values));
    let found = findings(vary(&[2.3, 1.5, 9.0]));
    assert!(
        matches!(&found[..], [
            TuningFinding::FailedSettings { settings },
            TuningFinding::ScoreRange { easiest: 1, hardest: 0, .. },
            TuningFinding::CostRange { cheapest: 1, costliest: 0 },
        ] if *settings == [2]),
        "{found:?}"
    );
    let found = findings(vary(&[1.5, 1.5]));
    assert!(
        matches!(&found[..], [TuningFinding::SameMedian { .. }, TuningFinding::SameLevels { settings }] if *settings == [0, 1]),
        "{found:?}"
    );
    assert_eq!(findings(vary(&[1.5])), []);
}

#[test]
fn the_page_names_no_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("p.toml", sandbox.ok("profiles mahjong_easy").out);
    let layouts = ["sailboat".to_owned(), sandbox.path("gone.txt").display().to_string()];
    let tuning =
        Tuner::new(sandbox.path("p.toml")).vary(Variation::new("layout", layouts)).count(2).run().unwrap();
    let page = tuning.to_html();
    let folder = sandbox.path("").file_name().unwrap().to_string_lossy().into_owned();
    assert!(page.contains("--profile p.toml") && page.contains("gone.txt") && !page.contains(&folder));
    let json = serde_json::to_value(&tuning).unwrap();
    assert!(
        json["settings"][0]["figures"]["levels"] == 2 && json["settings"][1]["error"].is_string(),
        "{json}"
    );
}

#[test]
fn the_page_draws_what_the_keys_move_and_nothing_else() {
    let sandbox = Sandbox::new();
    let run =
        sandbox.ok("tune --profile klasse_2 --count 200 --vary free_placement_percent=0,100 --out t.html");
    let page = sandbox.read("t.html");
    let is_drawn = |title: &str| page.contains(&format!("<figcaption>{title} "));
    assert!(is_drawn("Outline variety") && is_drawn("Crossings") && !is_drawn("Largest number"));
    assert!(run.out.contains("`goal` is how many of all equations have at least 2 crossings"), "{}", run.out);
    assert!(page.contains("<code>goal</code> is how many"));
}

#[test]
fn a_range_gives_round_values_and_a_condition_holds_for_all() {
    let sandbox = Sandbox::new();
    sandbox.ok("tune --profile klasse_1 --count 20 --vary max_value=12..30 --where blanks=6 --csv t.csv");
    let rows = rows(&sandbox);
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["max_value"])), ["12", "15", "20", "25", "30"]);
    assert!(rows.iter().all(|row| row["blanks_mean"] == "6.0000"));
}
