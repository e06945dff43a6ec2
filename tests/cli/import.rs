//! `packgen import`. The forms that each family reads are tested in its own folder.

use crate::sandbox::Sandbox;

fn rejects(sandbox: &Sandbox) -> Vec<String> {
    let rows = csv::Reader::from_path(sandbox.path("bad.csv")).unwrap().into_records();
    rows.map(|row| row.unwrap().iter().take(3).collect::<Vec<_>>().join(" ")).collect()
}

/// Three puzzles in `old.sdm`, and in `=more.sdm` a repeat, a disguise and an ambiguous one.
fn with_puzzles() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile sudoku_medium --count 3");
    let puzzles = sandbox.ok("export a.jsonl.zst --format sdm").out;
    let upside_down: String = puzzles[..81].chars().rev().collect();
    sandbox.write("=more.sdm", format!("{}\n\n{upside_down}\n1{}\n", &puzzles[..81], ".".repeat(80)));
    sandbox.write("old.sdm", puzzles);
    sandbox
}

#[test]
fn a_rejected_level_fails_the_import_unless_it_is_listed() {
    let (sandbox, import) = (with_puzzles(), "import old.sdm =more.sdm --family sudoku --out i.jsonl.zst");
    let before = sandbox.snapshot();
    sandbox.run(import).exits(2).says("=more.sdm:1: duplicate");
    sandbox.run(&format!("{import} --rejects old.sdm")).exits(2).says("is an input too");
    assert!(sandbox.snapshot() == before);

    sandbox.ok(&format!("{import} --rejects bad.csv")).says("imported  3 of 6");
    assert_eq!(
        rejects(&sandbox),
        ["'=more.sdm 1 duplicate", "'=more.sdm 3 isomorph", "'=more.sdm 4 ambiguous"]
    );
    assert_eq!(sandbox.ids("i"), sandbox.ids("a"));
}

#[test]
fn an_imported_pack_is_a_pack_like_any_other() {
    let sandbox = with_puzzles();
    sandbox.ok("import old.sdm --family sudoku --out i.jsonl.zst --jobs 1");
    let on_one_thread = sandbox.content("i");
    sandbox
        .run_with_input("import - --family sudoku --out i.jsonl.zst --jobs 3", sandbox.read("old.sdm"))
        .exits(0);
    assert_eq!(sandbox.content("i"), on_one_thread);
    sandbox.generate("more", "--profile sudoku_medium --count 5 --extend i.jsonl.zst");
    sandbox.ok("verify i.jsonl.zst more.jsonl.zst --against i.jsonl.zst");
    sandbox.ok("print i.jsonl.zst --out i.pdf");
    sandbox.ok("report i.jsonl.zst --out i.html");
    sandbox.ok("hint i.jsonl.zst 2");
}

#[test]
fn layouts_that_take_turns_are_stored_once_each() {
    let sandbox = Sandbox::new();
    let deal = |(seed, layout)| {
        sandbox
            .ok(&format!("show --profile mahjong_classic --set layout={layout} --level-seed {seed} --json"))
    };
    let deals: Vec<_> = ["sailboat", "butterfly", "sailboat"].into_iter().enumerate().map(deal).collect();
    sandbox.write(
        "deals.jsonl",
        deals.iter().map(|deal| deal.out.as_str()).collect::<String>() + "{\"tiles\":\n",
    );
    sandbox.ok("import deals.jsonl --family mahjong --out i.jsonl.zst --rejects bad.csv");
    sandbox.ok("verify i.jsonl.zst");
    assert!(
        sandbox.ids("i").iter().eq(deals
            .iter()
            .map(|deal| deal.lines()[0]["id"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
            .iter())
    );
    assert_eq!(sandbox.json("i.manifest.json")["segments"].as_array().unwrap().len(), 2);
    assert_eq!(rejects(&sandbox), ["deals.jsonl 4 unreadable"]);
}

#[test]
fn no_sound_level_gives_no_pack_but_the_list() {
    let sandbox = Sandbox::new();
    sandbox.write("one.sdm", "1".to_owned() + &".".repeat(80));
    sandbox.write("empty.json", "[]");
    sandbox
        .run("import one.sdm --family sudoku --out i.jsonl.zst --rejects bad.csv")
        .exits(2)
        .says("every level was rejected");
    sandbox
        .run("import empty.json --family mahjong --out i.jsonl.zst")
        .exits(2)
        .says("empty.json: there is no level");
    assert!(rejects(&sandbox) == ["one.sdm 1 ambiguous"] && !sandbox.path("i.jsonl.zst").exists());
}

#[test]
fn a_compact_export_comes_back_with_what_its_header_says() {
    let sandbox = Sandbox::new();
    let signs = r#"--set allowed_operators=["+","x"] --set blank_operator_percent=50 --set logic_percent=50"#;
    for (family, profile, key) in [
        ("crossword", format!("klasse_1 {signs}"), "/difficulty/allowedOperators"),
        ("variants", "sudoku_x".to_owned(), "/regions"),
        ("mahjong", "mahjong_easy".to_owned(), "/tiles"),
    ] {
        sandbox.generate("a", &format!("--profile {profile} --count 1 --force"));
        sandbox.write("a.json", sandbox.ok("export a.jsonl.zst --format compact").out);
        sandbox.write("unpacked.jsonl", sandbox.content("a"));
        let level =
            |pack: &str| sandbox.ok(&format!("export {pack}.jsonl.zst --format jsonl")).lines().remove(0);
        for file in ["a.json", "unpacked.jsonl"] {
            sandbox.ok(&format!("import {file} --family {family} --out i.jsonl.zst --force"));
            assert_eq!(sandbox.ids("i"), sandbox.ids("a"));
            assert_eq!(level("i").pointer(key).unwrap(), level("a").pointer(key).unwrap(), "{file}");
        }
    }
    sandbox.run("import a.json --family variants --out o.jsonl.zst").exits(2).says("of the family mahjong");
}

#[test]
fn ids_of_solo_are_found_among_titles_and_notes_and_in_saved_games() {
    let sandbox = Sandbox::new();
    sandbox.write("plain", "2x2:1e2b3e4");
    sandbox.ok("import plain --family variants --out a.jsonl.zst");
    for text in [
        "Week 3\n1. 2x2:1e2b3e4  # day 1\n",
        "name,id\nMonday,2x2:1e2b3e4\n",
        "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :4:Solo\nPARAMS  :3:2x2\nDESC    :7:1e2b3e4\n",
    ] {
        sandbox.run_with_input("import - --family variants --out i.jsonl.zst --force", text).exits(0);
        assert_eq!(sandbox.ids("i"), sandbox.ids("a"), "{text}");
    }
    sandbox
        .run_with_input("import - --family variants --out o.jsonl.zst", "1.....2..3.....4")
        .exits(2)
        .says("--family sudoku");
}
