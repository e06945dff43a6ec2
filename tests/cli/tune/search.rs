//! `packgen tune --target`.

use std::cell::Cell;

use packgen::Profile;
use packgen::analysis::{Search, SearchProgress, Searcher};

use crate::sandbox::Sandbox;

fn searcher<'a>(profile: &str, targets: &[&str]) -> Searcher<'a> {
    targets
        .iter()
        .fold(Searcher::new(profile).count(300), |searcher, text| searcher.target(text.parse().unwrap()))
}

fn changed_keys(search: &Search) -> Vec<&str> {
    search.changes.iter().map(|change| change.key.as_str()).collect()
}

#[test]
fn a_pack_of_the_saved_profile_meets_the_target_in_every_family() {
    let cases = [
        ("klasse_1", "mean(blanks)>=9", "mean(blanks)>=8.7"),
        ("sudoku_easy", "median(givens)>=44", "median(givens)>=43"),
        ("sudoku_x", "median(givens)>=34", "median(givens)>=33"),
        ("mahjong_medium", "median(win_rate)>=0.4", "median(win_rate)>=0.38"),
    ];
    for (profile, target, expected) in cases {
        let sandbox = Sandbox::new();
        let pack_meets_it = |profile: &str, name: &str| {
            sandbox.generate(name, &format!("--profile {profile} --count 100 --seed other"));
            sandbox.run(&format!("report {name}.jsonl.zst --json --expect {expected}")).code == 0
        };
        sandbox.ok(&format!("tune --profile {profile} --target {target} --count 200 --save mine.toml"));
        assert!(!pack_meets_it(profile, "a") && pack_meets_it("mine.toml", "b"), "{profile}");
    }
}

#[test]
fn a_profile_that_meets_the_targets_stays_as_it_is() {
    let search = searcher("klasse_1", &["median(score) <= 100"]).run().unwrap();
    assert!(search.is_met() && search.settings == 1);
    assert_eq!(*search.found(), Profile::load("klasse_1").unwrap());
}

#[test]
fn the_nearer_of_two_ways_wins() {
    let search = searcher("mahjong_medium", &["p95(win_rate) <= 0.3"]).run().unwrap();
    assert_eq!((changed_keys(&search), search.conditions.len()), (vec!["max_win_rate"], 0));
    let highest: f64 = search.changes[0].after.parse().unwrap();
    assert!(search.is_met() && highest >= 0.28, "{highest}");
}

#[test]
fn conditions_do_what_held_keys_cannot_and_are_saved() {
    let sandbox = Sandbox::new();
    let held = "--set min_win_rate=0.15 --set max_win_rate=0.35 --set dealer=build";
    let targets = "--target p5(win_rate)>=0.2 max(opening_moves)<=500 --where tiles_left>0";
    sandbox.ok(&format!("tune --profile mahjong_easy {held} {targets} --count 200 --save mine.toml"));
    let saved = Profile::load(sandbox.path("mine.toml")).unwrap();
    let conditions = Vec::from_iter(saved.conditions().iter().map(ToString::to_string));
    assert_eq!(conditions[..2], ["opening_moves <= 500", "tiles_left > 0"]);
    assert!(conditions.len() == 3 && conditions[2].starts_with("win_rate >= 0."), "{conditions:?}");
    let plain =
        Profile::load_with("mahjong_easy", ["min_win_rate=0.15", "max_win_rate=0.35", "dealer=build"])
            .unwrap();
    assert_eq!(saved, plain.with_conditions(saved.conditions().to_vec()).unwrap());
}

#[test]
fn threads_and_the_page_do_not_change_the_result() {
    let sandbox = Sandbox::new();
    let command = "tune --profile klasse_1 --target mean(blanks)>=9 --count 100 --seed x";
    let one = sandbox.ok(&format!("{command} --jobs 1 --save one.toml"));
    let many = sandbox.ok(&format!("{command} --jobs 5 --save many.toml --out page.html"));
    assert_eq!((one.out, sandbox.read("one.toml")), (many.out, sandbox.read("many.toml")));
}

#[test]
fn the_winner_is_confirmed_on_levels_of_another_seed() {
    let steps = Cell::new(0);
    let count = |_: SearchProgress| steps.set(steps.get() + 1);
    let search = searcher("klasse_1", &["mean(score) <= 100"]).seed("x").progress(&count).run().unwrap();
    let searched = search.found().generate("x", search.after.levels).unwrap();
    let mean = searched.iter().map(|level| level.score().as_f64()).sum::<f64>() / searched.len() as f64;
    assert!((search.targets[0].before.unwrap() - mean).abs() < 1e-9);
    assert!((search.targets[0].after.value - mean).abs() > 1e-9 && steps.get() > 0);
}

#[test]
fn a_target_out_of_reach_is_named_and_nothing_is_saved() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(
        "tune --profile sudoku_6x6 --target median(givens)>=35 success_rate>0 --count 60 --save mine.toml",
    );
    let run = run
        .exits(1)
        .says("`median(givens) >= 35` is out of reach: the nearest value is 28.")
        .says("`min_givens`");
    assert!(run.out.contains("missed") && !run.err.contains("success_rate") && sandbox.snapshot().is_empty());
}

#[test]
fn targets_that_exclude_each_other_are_named_together() {
    let search = searcher("sudoku_6x6", &["p5(givens) >= 20", "p95(givens) <= 16"]).count(100).run().unwrap();
    let conflict = &search.conflicts[0];
    assert!(conflict.alone.holds && conflict.at_odds_with.len() == 1, "{conflict:?}");
    assert!(["`p5(givens) >= 20`", "`p95(givens) <= 16`"].iter().all(|it| conflict.message().contains(it)));
    assert!(search.to_toml("".as_ref()).is_err());
}

#[test]
fn the_saved_profile_finds_its_files_from_another_folder() {
    let sandbox = Sandbox::new();
    let layout = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/layouts/sailboat.txt")).unwrap();
    sandbox.write("own/ship.txt", layout);
    sandbox.write("own/p.toml", "id = 'p'\ndisplayName = \"a \\\"b\\\"\\n# c\"\nfamily = 'mahjong'\nparams = { layout = 'ship.txt', maxWinRate = 0.9 }");
    sandbox.ok("tune --profile own/p.toml --target success_rate>0 --count 20 --save new/deep/q.toml");
    assert!(sandbox.read("new/deep/q.toml").contains(r#"layout = "../../own/ship.txt""#));
    let [start, saved] =
        ["own/p.toml", "new/deep/q.toml"].map(|name| Profile::load(sandbox.path(name)).unwrap());
    assert_eq!(start, saved);
}

#[test]
fn only_an_unedited_profile_is_replaced() {
    let sandbox = Sandbox::new();
    let command = "tune --profile klasse_1 --target success_rate>0 --count 20 --save mine.toml";
    sandbox.ok(command);
    sandbox.ok(command);
    let edited = sandbox.read("mine.toml").replace("max_value = 20", "max_value = 19");
    sandbox.write("mine.toml", &edited);
    sandbox.run(command).exits(2).says("--force");
    sandbox.run(&(command.replace("klasse_1", "mine.toml") + " --force")).exits(2).says("it is an input too");
    assert_eq!(sandbox.read("mine.toml"), edited);
}

#[test]
fn the_page_shows_both_profiles_and_what_each_key_does() {
    let sandbox = Sandbox::new();
    let search =
        searcher("mahjong_medium", &["p95(win_rate) <= 0.3"]).count(200).effects(true).run().unwrap();
    let taken_back = search
        .effects
        .iter()
        .find(|effect| effect.key == "max_win_rate" && effect.instead.ends_with("→ 0.35"))
        .unwrap();
    assert_eq!(search.figures[0], "p95(win_rate)");
    assert!(taken_back.changes.as_ref().unwrap()[0].unwrap() > 0.02, "{taken_back:?}");

    let page = search.to_html();
    assert!(page.contains("→ 0.35"));
    let commands =
        Vec::from_iter(page.split("<code>packgen ").skip(1).map(|rest| rest.split_once('<').unwrap().0));
    let score =
        |at: usize| sandbox.ok(&format!("{} --json", commands[at])).lines()[0]["score"].as_f64().unwrap();
    assert_eq!(commands.len(), 6);
    assert_eq!(
        [score(1), score(4)],
        [search.before.unwrap(), search.after].map(|it| it.contents.score.median)
    );
}

#[test]
fn wrong_usage_ends_before_any_work() {
    let sandbox = Sandbox::new();
    let cases = [
        ("--target median(scroe)=3", "`median(scroe) = 3`: crossword levels have no column `scroe`"),
        ("--target score=3", "such as `median(score)`"),
        ("--target variety>0.5 --count 299", "a figure of 300 levels"),
        ("--target success_rate>0 --where blnks<3", "no column `blnks`"),
        ("--target success_rate>0 --vary max_value=50..10", "write 10..50"),
        ("--target success_rate>0 --vary max_value=1.5..10", "`max_value`: expected"),
        ("--target success_rate>0 --vary symmetry=1..3", "`symmetry`"),
        ("--target success_rate>0 --vary max_value=9..20 --set max_value=9", "given twice"),
        ("--target success_rate>0 --csv t.csv", "--csv"),
        ("--vary max_value=9", "--target"),
        (&"--target success_rate>0 ".repeat(13), "from 1 to 12 targets"),
    ];
    for (words, cause) in cases {
        sandbox.run(&format!("tune --profile klasse_1 --save mine.toml {words}")).exits(2).says(cause);
    }
    assert!(sandbox.snapshot().is_empty());
}
