//! The report as a gate: cliffs, `--strict`, `--expect`, `--allow`, JSON and Markdown.

use serde_json::{Value, json};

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
fn a_first_part_that_is_far_too_hard_is_a_cliff_too() {
    let sandbox = Sandbox::new();
    sandbox.build("v1", pack("kids", years(&[4, 1])));
    sandbox.run("report v1 --strict").exits(1).says("from `klasse_4` to `klasse_1`: the score falls from");
    let cliff = &findings_of_kind(&sandbox, "v1", "cliff")[0];
    assert_eq!([&cliff["first"], &cliff["easierPart"], &cliff["harderPart"]], [31, 1, 0]);
    assert!(findings_of_kind(&sandbox, "v1", "gap").is_empty(), "one fault is named twice");
}

#[test]
fn separate_modes_and_built_in_steps_pass() {
    let ramp = |name, profiles: &[&str]| {
        let parts = Vec::from_iter(profiles.iter().map(|it| format!("{{ profile = '{it}', count = 20 }}")));
        pack(name, format!("order = 'ramp'\npart = [{}]", parts.join(", ")))
    };
    let packs = [
        ramp("logic", &["logic_easy", "logic_medium", "logic_hard"]),
        ramp("small", &["sudoku_4x4"]),
        ramp("large", &["sudoku_medium"]),
    ];
    let sandbox = Sandbox::new();
    sandbox.build("v1", packs.concat());
    let run = sandbox.ok("report v1 --strict");
    assert!(run.out.contains("note: There is a gap between `small` and `large`"), "{}", run.out);
}

/// Pins the first levels of `mine.jsonl.zst` to these numbers.
fn pins(numbers: &[u32]) -> String {
    let pin = |(level, number)| format!("{{ number = {number}, from = 'mine.jsonl.zst', level = {level} }}");
    format!("pin = [{}]\n", Vec::from_iter((1..).zip(numbers).map(pin)).join(", "))
}

#[test]
fn pins_make_no_cliff_and_hide_none() {
    let sandbox = Sandbox::new();
    sandbox.generate("mine", "--profile klasse_4 --count 6 --seed mine");
    sandbox.build("v1", pack("a", years(&[1, 2]) + &pins(&[11, 12, 13, 14, 15, 16])));
    sandbox.ok("report v1 --strict");
    sandbox.build("v2", pack("a", years(&[1, 4]) + &pins(&[28, 33])));
    let cliff = &findings_of_kind(&sandbox, "v2", "cliff")[0];
    assert_eq!(cliff["first"], 31, "{cliff}");
}

#[test]
fn a_ramp_is_judged_as_a_whole_across_its_pins() {
    let sandbox = Sandbox::new();
    sandbox.generate("mine", "--profile klasse_4 --count 2 --seed mine");
    let ramp = format!("profile = 'klasse_2'\ncount = 300\norder = 'ramp'\n{}", pins(&[140, 161]));
    sandbox.build("v1", pack("a", &ramp));
    let run = sandbox.ok("report v1 --strict");
    assert!(!run.out.contains("The ramp of"), "{}", run.out);
}

#[test]
fn stages_bosses_and_pins_are_listed_and_raise_no_check() {
    let sandbox = Sandbox::new();
    sandbox.generate("mine", "--profile klasse_4 --count 1 --seed mine");
    let stages = "mix = [{ levels = '1-12' }, { levels = '13-', overrides.distractors = 1 }]";
    let plain = format!("count = 25\n{}\n{stages}\n", sandbox.curve_below_bosses());
    sandbox.build("v1", pack("a", &plain));
    sandbox.build("v2", pack("a", format!("{plain}boss = {{ every = 10, rise = 20 }}\n{}", pins(&[7]))));
    let scores = sandbox.difficulties("v2/a");
    let level = |number: usize| json!({ "number": number, "difficulty": scores[number - 1] });

    let report = sandbox.ok("report v2 --strict --json --out r.md").lines().remove(0);
    let figures = &report["packs"][0];
    assert_eq!(figures["stages"], json!([1, 13]));
    assert_eq!([&figures["bosses"], &figures["pins"]], [&json!([level(10), level(20)]), &json!([level(7)])]);
    let text = sandbox.read("r.md");
    let pinned = format!("Pinned: level 7, with score {:.2}.", scores[6]);
    for line in [
        "Stages start at levels 1 and 13.",
        "Bosses: levels 10 and 20",
        &pinned,
        "| `klasse_4, pinned` | 7 |",
    ] {
        assert!(text.contains(line), "{line} is not in {text}");
    }

    let after = &sandbox.ok("diff v1 v2 --json").lines()[0]["packs"][0]["after"];
    assert_eq!([&after["bosses"], &after["pins"]], [2, 1]);
    let text = sandbox.ok("diff v1 v2 --markdown").out;
    for line in [" Hardest level: ", "bosses goes from 0 to 2", "`klasse_4, pinned` (new)"] {
        assert!(text.contains(line), "{line} is not in {text}");
    }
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

    let failing = format!("{packs} --expect min(score)>0 min(score)>1000");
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
