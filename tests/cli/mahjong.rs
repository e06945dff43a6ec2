//! `packgen mahjong`, and Mahjong packs from profile to export.

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};

const TWO_MAPS: &str = r#"<mahjongg>
<map name="Brücke"><block right="5" bottom="3"/><block z="1" left="1" right="4" top="1" bottom="2"/></map>
<map name="Row"><row right="3"/></map>
</mahjongg>"#;

/// A deal of dots in one row.
fn row(values: &[u8]) -> String {
    let tile = |(index, value)| json!({"x": 2 * index, "y": 0, "z": 0, "type": "dots", "value": value});
    json!({"tiles": (0..).zip(values).map(tile).collect::<Vec<_>>()}).to_string() + "\n"
}

fn column(run: &Run, key: &str) -> Vec<Value> {
    run.lines().iter().map(|line| line[key].clone()).collect()
}

#[test]
fn layout_lists_the_built_in_ones() {
    let sandbox = Sandbox::new();
    assert!(sandbox.ok("mahjong layout").out.contains("turtle      144 tiles, 5 layers, 35 free\n"));
    assert_eq!(column(&sandbox.ok("mahjong layout --json"), "tiles"), [24, 72, 108, 144, 144, 144]);
    let turtle = json!({"name": "turtle", "tiles": 144, "layers": 5, "free": 35});
    assert_eq!(sandbox.ok("mahjong layout turtle --json").lines(), [turtle]);
    sandbox.run("mahjong layout turtel").exits(2).says("did you mean `turtle`?");
    sandbox.run("mahjong layout gone.map").exits(2).says("cannot read gone.map");
}

#[test]
fn layout_turns_a_foreign_file_into_one_to_edit() {
    let sandbox = Sandbox::new();
    sandbox.write("two.map", TWO_MAPS);
    let converted = sandbox.ok("mahjong layout two.map").out;
    sandbox.write("two.txt", &converted);
    assert_eq!(sandbox.ok("mahjong layout two.txt").out, converted);
    let row = sandbox.ok("mahjong layout two.txt --layout-name Row").out;
    assert_eq!(row, "packgen-layout 1\n\n# 4 tiles, 1 layer, 2 free\nname: Row\n\nlayer 0\n[][][][]\n");
}

#[test]
fn a_faulty_layout_does_not_hide_the_others() {
    let sandbox = Sandbox::new();
    sandbox.write("two.map", TWO_MAPS.replace(r#"right="5" bottom="3""#, r#"right="4" bottom="2""#));
    let run = sandbox
        .run("mahjong layout two.map --json")
        .exits(2)
        .says("two.map:2: layout `Brücke`: it has an odd");
    assert_eq!(column(&run, "name"), ["Row"]);
}

#[test]
fn a_pack_holds_its_layout_wherever_and_however_the_file_was_saved() {
    let sandbox = Sandbox::new();
    let profile = "id = 'own'\nfamily = 'mahjong'\n[params]\nlayout = 'two.map'\nlayout_name = 'Brücke'\n";
    let windows: Vec<u8> = TWO_MAPS.replace('\n', "\r\n").chars().map(|letter| letter as u8).collect();
    let digests = [("a", TWO_MAPS.as_bytes()), ("b", &windows)].map(|(folder, map)| {
        sandbox.write(&format!("{folder}/own.toml"), profile);
        sandbox.write(&format!("{folder}/two.map"), map);
        let run =
            sandbox.ok(&format!("--profile {folder}/own.toml --count 5 --out {folder}.jsonl.zst --json"));
        std::fs::remove_dir_all(sandbox.path(folder)).unwrap();
        serde_json::from_str::<Value>(&run.out).unwrap()["contentSha256"].as_str().unwrap().to_owned()
    });
    assert_eq!(digests[0], digests[1]);
    sandbox.ok("verify a.jsonl.zst");
    assert_eq!(column(&sandbox.ok("export a.jsonl.zst --format jsonl"), "layout"), ["Brücke"; 5]);
    assert!(sandbox.ok("show a.jsonl.zst 1 --solution").out.contains("\n 16. "));

    sandbox.write("two.map", TWO_MAPS);
    let unpicked = sandbox.run("--profile mahjong_classic --count 1 --set layout=two.map");
    unpicked.exits(2).says("pick one with layout_name: Brücke, Row");
}

#[test]
fn the_bands_hold_and_their_exports_can_be_solved() {
    let sandbox = Sandbox::new();
    for (band, rates) in [("easy", 0.55..=1.0), ("medium", 0.15..=0.35), ("hard", 0.0..=0.02)] {
        sandbox.ok(&format!("--profile mahjong_{band} --count 10"));
        let export = sandbox.ok(&format!("export packs/mahjong_{band}.jsonl.zst --format jsonl"));
        assert!(column(&export, "winRate").iter().all(|rate| rates.contains(&rate.as_f64().unwrap())));
        let solved = sandbox.run_with_input("mahjong solve --json", &export.out).exits(0);
        assert_eq!(column(&solved, "status"), ["solved"; 10]);
    }
}

#[test]
fn a_band_that_cannot_be_reached_ends_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("pair.txt", "packgen-layout 1\nlayer 0\n[][]\n");
    let run = sandbox.run("--profile mahjong_hard --count 1 --set layout=pair.txt");
    run.exits(1).says("more often than max_win_rate");
}

#[test]
fn threads_and_cpu_features_change_nothing() {
    let sandbox = Sandbox::new();
    for words in
        ["--profile mahjong_hard --count 20 --force --json", "mahjong survey --layout turtle --count 300"]
    {
        let run = |jobs: u32, vectors: &str| {
            let mut command = sandbox.command(&format!("{words} --jobs {jobs}"));
            Run::of(command.env("PACKGEN_VECTORS", vectors)).exits(0).out
        };
        let plain = run(1, "0");
        assert!(plain == run(2, "128") && plain == run(3, "256"), "{words}");
    }
}

#[test]
fn solve_answers_every_line_and_exits_with_the_highest_code() {
    let sandbox = Sandbox::new();
    sandbox.write("deals", [row(&[1, 2, 1, 2]), "\n".to_owned(), row(&[1, 2, 2, 1]), row(&[1, 2])].concat());
    assert_eq!(
        sandbox.run("mahjong solve deals").exits(3).out,
        "line 1: unsolvable\nline 3: solved: 0-3 1-2\n\
         line 4: unsolvable: the tiles like the one at x 0, y 0, z 0 are odd in number (1)\n"
    );
    let hurried = sandbox.run("mahjong solve deals --json --budget 1").exits(5);
    assert_eq!(
        hurried.lines()[..2],
        [json!({"status": "unknown"}), json!({"status": "solved", "solution": [[0, 3], [1, 2]]})]
    );
}

#[test]
fn solve_names_the_line_that_it_cannot_read() {
    let sandbox = Sandbox::new();
    let good = row(&[1, 1]);
    for (bad, cause) in [
        (row(&[1, 10]), "has the value 10, and its type has the values 1 to 9"),
        (good.replace("dots", "coins"), "found `coins`"),
        (good.replace(r#""x":2"#, r#""x":1"#), "overlap"),
        (good.replace(r#""x":2"#, r#""x":-2"#), "expected a whole number from 0 to 255"),
        (row(&[1; 66]), "the limit is 64"),
        ("{\n".to_owned(), "each line must be one JSON object"),
        (format!("[{good}"), "each line must be one JSON object"),
        (format!("{{\"tiles\":{}", "[".repeat(100_000)), "column"),
        ("\0".to_owned(), "a zero byte"),
    ] {
        let run = sandbox.run_with_input("mahjong solve", good.repeat(3) + &bad);
        assert_eq!(run.exits(2).says("standard input:4: ").says(cause).out.lines().count(), 3);
    }
    sandbox.run_with_input("mahjong solve", "\n").exits(2).says("there is no deal");
}

#[test]
fn survey_finds_the_share_that_can_be_worked_out() {
    let sandbox = Sandbox::new();
    // A row of six holds a pair and a group of four, and goes from both ends. So it is won if the
    // pair lies symmetrically, which it does in 3 of 15 ways.
    sandbox.write("row.txt", "packgen-layout 1\nlayer 0\n[][][][][][]\n");
    let counts = &sandbox.ok("mahjong survey --layout row.txt --count 3000 --json").lines()[0];
    let solved = counts["solved"].as_u64().unwrap();
    assert!((520..680).contains(&solved), "{counts}");
    assert_eq!(
        *counts,
        json!({"layout": "row", "deals": 3000, "solved": solved, "unsolvable": 3000 - solved, "unknown": 0})
    );
    assert_ne!(
        &sandbox.ok("mahjong survey --layout row.txt --count 3000 --json --seed x").lines()[0],
        counts
    );
    sandbox.run("mahjong survey --layout turtle --count 0").exits(2);
}
