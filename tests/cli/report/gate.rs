//! The report as a gate: cliffs, `--strict`, `--expect`, `--allow`, JSON and Markdown.

use serde_json::Value;

use crate::campaign::{LAYOUTS, pack};
use crate::sandbox::Sandbox;

/// Parts of 30 levels of these school years.
fn years(years: &[u32]) -> String {
    let parts: Vec<_> =
        years.iter().map(|year| format!("{{ profile = 'klasse_{year}', count = 30 }}")).collect();
    format!("part = [{}]\n", parts.join(", "))
}

fn findings_of_kind(sandbox: &Sandbox, words: &str, kind: &str) -> Vec<Value> {
    let report = sandbox.run(&format!("report {words} --json")).lines().remove(0);
    report["findings"].as_array().unwrap().iter().filter(|it| it["kind"] == kind).cloned().collect()
}

#[test]
fn a_cliff_is_a_leap_above_all_that_a_player_has_met() {
    let ramp = "order = 'ramp'\n";
    let week = format!(
        "count = 70\nrotate = [{}{}]",
        "{ profile = 'klasse_1' },".repeat(7),
        "{ profile = 'klasse_4' },".repeat(7)
    );
    let packs = [
        pack("steady", years(&[1, 2, 3, 4]) + ramp),
        pack("unsorted", years(&[1, 2])),
        pack("leap", years(&[1, 4]) + ramp),
        pack("filled_later", years(&[1, 4, 2, 3])),
        pack("breather", years(&[3, 4, 1]).replace(']', ", { profile = 'klasse_4', count = 30 }]")),
        pack("finale", years(&[1]).replace(']', ", { profile = 'klasse_4', count = 1 }]")),
        pack("fortnight", week),
    ];
    let sandbox = Sandbox::new();
    sandbox.build("v1", packs.concat());
    // The other packs have levels of every difficulty, which must not hide a cliff.
    let cliffs = findings_of_kind(&sandbox, "v1", "cliff");
    assert_eq!(Vec::from_iter(cliffs.iter().map(|cliff| &cliff["pack"])), ["leap", "filled_later"]);
    for cliff in &cliffs {
        assert_eq!([&cliff["first"], &cliff["easierPart"], &cliff["harderPart"]], [31, 0, 1]);
        assert_eq!(cliff["level"], "check");
    }
    assert!(findings_of_kind(&sandbox, "v1/leap.jsonl.zst", "gap").is_empty(), "one fault is named twice");
}

#[test]
fn strict_fails_on_a_check_unless_it_is_allowed() {
    let sandbox = Sandbox::new();
    sandbox.build("v1", pack("kids", years(&[1, 4])) + &pack("other", "profile = 'sudoku_4x4'\ncount = 3"));
    sandbox.ok("report v1 --json");
    let run = sandbox.run("report v1 --strict --quiet --out r.html").exits(1);
    assert_eq!(run.says("`kids` has a cliff at level 31, from `klasse_1` to `klasse_4`").out, "");
    assert!(sandbox.read("r.html").contains("has a cliff"));
    for (allowed, code) in [("cliff", 0), ("cliff:kids", 0), ("cliff:other", 1), ("gap", 1)] {
        sandbox.run(&format!("report v1 --strict --allow {allowed}")).exits(code);
    }
    sandbox.run("report v1 --strict --allow clif").exits(2).says("did you mean `cliff`?");
    sandbox.run("report v1 --strict --allow cliff:kid").exits(2).says("did you mean `kids`?");
    sandbox.run("report v1").exits(2).says("--out");
}

#[test]
fn an_expectation_holds_each_pack_that_has_its_figure() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_1 --count 5");
    sandbox.generate("s", "--profile sudoku_4x4 --count 5");
    let packs = "a.jsonl.zst s.jsonl.zst";
    let run = sandbox.ok(&format!("report {packs} --expect max(largest_number)<=20"));
    assert!(run.out.contains("`s` is not held to `max(largest_number) <= 20`"), "{}", run.out);

    let failing = format!("{packs} --expect min(score)>1000");
    let easiest = sandbox.difficulties("a").into_iter().fold(f64::MAX, f64::min);
    let run = sandbox.run(&format!("report {failing}")).exits(1).says("In `s`");
    run.says(&format!("In `a`, `min(score) > 1000` fails with {easiest}."));
    assert_eq!(findings_of_kind(&sandbox, &failing, "failed_expectation")[0]["value"], easiest);
    sandbox.run(&format!("report {packs} --expect max(blnks)<3")).exits(2).says("did you mean `blanks`?");
}

#[test]
fn a_name_that_ends_in_md_gives_markdown_and_renews_only_that() {
    let sandbox = Sandbox::new();
    sandbox.build("v1", pack("kids", years(&[1, 4])));
    for _ in 0..2 {
        sandbox.ok("report v1 --out r.md");
    }
    let text = sandbox.read("r.md");
    for line in [
        "1 check to act on",
        "\n- `kids` has a cliff",
        "| `kids` | crossword | score | 60 |",
        "| `klasse_4` | 31–60 |",
    ] {
        assert!(text.contains(line), "{line} is not in {text}");
    }
    sandbox.write("r.md", text + "\nMy own remarks.\n");
    sandbox.run("report v1 --out r.md").exits(2).says("--force");
}

#[test]
fn parts_that_differ_have_names_that_differ() {
    let variants = "profile = 'klasse_2'\ncount = 4\nrotate = [{}, { overrides.max_value = 50 }, \
        { where = ['blanks <= 12'] }, { profile = 'klasse_1' }]";
    let sandbox = Sandbox::new();
    sandbox.build("v1", pack("m", format!("{LAYOUTS}count = 3")) + &pack("c", variants));
    let report = sandbox.ok("report v1 --json --out r.html").lines().remove(0);
    let names = |pack: usize| {
        Vec::from_iter(report["packs"][pack]["parts"].as_array().unwrap().iter().map(|part| &part["name"]))
    };
    assert_eq!(
        names(0),
        ["mahjong_classic, sailboat", "mahjong_classic, butterfly", "mahjong_classic, pagoda"]
    );
    let expected = [
        "klasse_2, max_value = 100",
        "klasse_2, max_value = 50",
        r#"klasse_2, max_value = 100, where = ["blanks <= 12"]"#,
        "klasse_1",
    ];
    assert_eq!(names(1), expected);
    assert!(sandbox.read("r.html").contains("mahjong_classic, butterfly"));
}
