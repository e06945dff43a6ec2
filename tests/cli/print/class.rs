//! `--support`, `--equal` and `--days`.

use std::collections::{BTreeMap, BTreeSet};

use super::has;
use super::reader::pages;
use crate::sandbox::Sandbox;

#[test]
fn three_ways_share_one_answer_key() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile sudoku_easy --count 2");
    sandbox
        .ok("print a.jsonl.zst --support easy,normal,hard --out w.pdf")
        .says("easy on pages 1-2, normal on pages 3-4, hard on pages 5-6, answers on page 7")
        .says("warning: puzzles 1, 2 have normal support in place of hard, since ");
    let pages = pages(&sandbox);
    assert!(pages[0].len() > pages[2].len() && pages[2] == pages[4]);
    assert!(has(&pages[6], "Rätsel 1") && has(&pages[6], "Rätsel 2"));
}

#[test]
fn equal_sheets_agree_in_what_the_command_says() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_2 --count 600");
    let said =
        sandbox.ok("print a.jsonl.zst --equal 5 --no-answers --out w.pdf").says("chose 5 of 600 levels").err;
    let from_pack = sandbox.bytes("w.pdf");
    let pages = pages(&sandbox);
    assert!(pages.len() == 5 && has(&pages[4], "Rätsel 5"));

    let table = sandbox.ok("export a.jsonl.zst --format csv").out;
    let printed = pages.concat();
    let mut lines = table.lines().map(|line| line.split(','));
    let columns = lines.next().unwrap();
    let rows = lines.map(|cells| BTreeMap::from_iter(columns.clone().zip(cells)));
    let rows = Vec::from_iter(rows.filter(|row| has(&printed, row["id"])));
    assert_eq!(rows.len(), 5);
    for claim in said.lines().next().unwrap().split_once("each has ").unwrap().1.split(", ") {
        let (column, value) = claim.split_once(" = ").unwrap();
        assert_eq!(
            BTreeSet::from_iter(rows.iter().map(|row| row[column])),
            BTreeSet::from([value]),
            "{column}"
        );
    }

    for source in [
        "--profile klasse_2 --among 600 --seed packgen",
        "a.jsonl.zst --levels 1-600,7",
        "a.jsonl.zst --jobs 3",
    ] {
        sandbox.ok(&format!("print {source} --equal 5 --no-answers --out w.pdf"));
        assert!(sandbox.bytes("w.pdf") == from_pack, "{source}");
    }
}

/// The lowest and the highest score of each set that a command reports.
fn score_ranges(said: &str) -> Vec<[f64; 2]> {
    let ranges = said
        .lines()
        .filter_map(|line| line.split_once("a score from ")?.1.split_once(';')?.0.split_once(" to "));
    ranges.map(|(lowest, highest)| [lowest, highest].map(|score| score.parse().unwrap())).collect()
}

#[test]
fn every_year_has_equal_sheets_with_three_supports() {
    let sandbox = Sandbox::new();
    for year in 1..=4 {
        let options = "--equal 2 --among 60 --support easy,normal,hard --seed a --no-answers";
        let said = sandbox.ok(&format!("print --profile klasse_{year} {options} --out w.pdf")).err;
        assert!(!said.contains("in place of"), "{said}");
        let pages = pages(&sandbox);
        assert!(pages[0] != pages[2] && pages[4].len() != pages[2].len(), "year {year}");
    }
}

#[test]
fn another_seed_keeps_the_difficulty() {
    let sandbox = Sandbox::new();
    let scores = ["a", "b", "c", "d"].into_iter().flat_map(|seed| {
        let command =
            format!("print --profile klasse_3 --equal 3 --among 400 --seed {seed} --no-answers --out w.pdf");
        score_ranges(&sandbox.ok(&command).err)[0]
    });
    let scores = Vec::from_iter(scores);
    assert!(scores.iter().all(|score| (score / scores[0] - 1.0).abs() < 0.1), "{scores:?}");
}

#[test]
fn a_week_rises_and_its_sheets_name_their_day() {
    let sandbox = Sandbox::new();
    let said = sandbox
        .ok("print --profile klasse_1 --days 5 --equal 3 --among 500 --per-page 2 --seed a --out w.pdf")
        .err;
    let days = score_ranges(&said);
    assert!(days.len() == 5 && days.windows(2).all(|pair| pair[0][1] < pair[1][0]), "{said}");
    let pages = pages(&sandbox);
    assert!(has(&pages[1], "Tag 1, Rätsel 3") && !has(&pages[1], "Tag 2, Rätsel 4"));
    assert!(has(&pages[9], "Tag 5, Rätsel 15") && has(&pages[10], "Tag 1, Rätsel 1"));
    sandbox.ok("print --profile klasse_1 --days 2 --among 20 --out two.pdf").says("puzzles on pages 1-2");
}

#[test]
fn only_a_sheet_that_takes_logic_says_so() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_3 --set logic_percent=100 --count 1");
    sandbox.ok("print a.jsonl.zst --support easy,normal,hard --language en --out w.pdf");
    let says =
        |page: &Vec<String>| (has(page, "Puzzle 1 – takes logic"), page.join(" ").contains("not enough"));
    let said = Vec::from_iter(pages(&sandbox).iter().map(says));
    assert_eq!(said, [(false, false), (true, true), (true, true), (false, false)]);
}

/// Runs a command that draws a seed, and returns the seed that it shows.
fn drawn_seed(sandbox: &Sandbox, command: &str) -> String {
    let said = sandbox.ok(command).err;
    said.split_once("add --seed ").unwrap().1.lines().next().unwrap().to_owned()
}

#[test]
fn each_run_draws_a_seed_that_makes_the_same_file_again() {
    let sandbox = Sandbox::new();
    let mut seeds = BTreeSet::new();
    for (options, pages_with_seed) in
        [("", vec![3]), ("--style book", vec![9]), ("--no-answers --quiet", vec![])]
    {
        let command = format!("print --profile sudoku_4x4 --equal 2 --among 50 {options} --out w.pdf");
        let seed = drawn_seed(&sandbox, &format!("{command} --force"));
        let first = sandbox.bytes("w.pdf");
        sandbox.run(&command).exits(2).says("--force");
        let shows_seed = |(page, _): &(Vec<String>, usize)| has(page, &format!("Startwert: {seed}"));
        let found = pages(&sandbox).into_iter().zip(1..).filter(shows_seed).map(|(_, number)| number);
        assert_eq!(Vec::from_iter(found), pages_with_seed, "{options}");

        assert!(!sandbox.ok(&format!("{command} --seed {seed}")).err.contains("drew"));
        assert!(sandbox.bytes("w.pdf") == first, "{options}");
        assert!(seeds.insert(seed));
    }
}

#[test]
fn another_seed_gives_other_levels_and_its_line_can_be_left_out() {
    let sandbox = Sandbox::new();
    let [one, other] = ["one", "{word}"].map(|seed| {
        sandbox.ok(&format!("print --profile klasse_2 --equal 1 --among 5 --seed {seed} --out w.pdf"));
        let pages = pages(&sandbox);
        assert!(has(&pages[1], &format!("Startwert: {seed}")));
        pages[0].clone()
    });
    assert_ne!(one, other);
    sandbox.ok("print --profile klasse_2 --equal 1 --among 5 --seed 数独 --word Startwert= --out w.pdf");
}

#[test]
fn too_few_equal_levels_are_a_failure_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_2 --count 30");
    let fails = |options| sandbox.run(&format!("print {options} --out w.pdf")).exits(1);
    fails("a.jsonl.zst --equal 25")
        .says("no 25 levels of equal difficulty among these 30")
        .says("also agree in")
        .says("which depends on `");
    fails("a.jsonl.zst --equal 5 --days 5").says("day 1: there are no 5 levels");
    fails("--profile logic_expert --set crossing_tens=false --equal 20 --among 20 --seed a")
        .says("`logic_percent`");
    sandbox
        .run("print --profile klasse_2 --equal 500 --days 3 --out w.pdf")
        .exits(2)
        .says("1 to 1000 levels");
    fails("a.jsonl.zst --equal 2 --min-score 999").says("30 lie outside the bounds");
    fails("--profile sudoku_4x4 --equal 2 --among 9 --support hard").says("9 cannot have this support");
    sandbox
        .run("print --profile mahjong_easy --equal 2 --out w.pdf")
        .exits(2)
        .says("cannot be played on paper");
    assert!(!sandbox.path("w.pdf").exists());
}
