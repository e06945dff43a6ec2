//! `packgen report`.

use crate::calibrate::{figure, plays};
use crate::packs::{CRAMPED, FAMILIES};
use crate::sandbox::Sandbox;

/// The findings on packs made by these commands, which are named a, b and so on.
fn findings(runs: &[String]) -> String {
    let (sandbox, mut packs) = (Sandbox::new(), String::new());
    for (name, run) in ('a'..).zip(runs) {
        sandbox.generate(&name.to_string(), run);
        packs += &format!(" {name}.jsonl.zst");
    }
    sandbox.ok(&format!("report{packs} --out r.html")).out
}

#[test]
fn each_rule_finds_its_case() {
    let year = |year, options| format!("--profile klasse_{year} --count 100 {options}");
    let cases = [
        (vec![year(2, "--order ramp --min-score 15 --max-score 15.4")], "check: The ramp of `a` is flat"),
        (vec![year(1, ""), year(4, "")], "check: There is a gap between `a` and `b`"),
        (vec![year(2, "--set repeat_facts=true")], "Set `repeat_facts = false`"),
        (vec![year(3, "--set max_divisor=1000")], "Nothing calls for a change"),
        (vec![year(2, ""), year(2, "--set max_value=99")], "are about equally hard"),
        (vec![format!("{CRAMPED} --count 300")], "`a` is running out of distinct levels"),
        (vec![format!("{CRAMPED} --count 100")], "check: Neighbours in `a` look alike"),
    ];
    for (runs, sentence) in cases {
        let found = findings(&runs);
        assert!(found.contains(sentence), "{runs:?}: {found}");
    }
}

#[test]
fn the_built_in_years_are_ranked_and_raise_no_concern() {
    let found =
        findings(&[2, 1, 4, 3].map(|year| format!("--profile klasse_{year} --count 300 --order ramp")));
    assert!(!found.contains("check:") && found.contains("Nothing calls for a change."), "{found}");
    let ranks = ["`b` (", "`a` (", "`d` (", "`c` ("].map(|name| found.find(name).unwrap());
    assert!(ranks.is_sorted(), "{found}");
}

#[test]
fn a_level_from_another_year_is_a_spike_among_imported_ones() {
    let sandbox = Sandbox::new();
    sandbox.generate("old", "--profile klasse_1 --count 60");
    let (old, stray) = (
        sandbox.ok("export old.jsonl.zst --format jsonl").out,
        sandbox.ok("show --profile klasse_4 --level-seed a --json").out,
    );
    let mut lines = Vec::from_iter(old.lines());
    lines.insert(30, stray.trim());
    sandbox.write("levels.jsonl", lines.join("\n"));
    sandbox.ok("import levels.jsonl --family crossword --out a.jsonl.zst");
    let (found, id) = (sandbox.ok("report a.jsonl.zst --out r.html").out, &sandbox.records("a")[30]["id"]);
    assert!(
        found.contains("`a` spikes at level 31") && found.contains(&format!("exclude = [{id}]")),
        "{found}"
    );
}

#[test]
fn plays_single_out_the_levels_to_retire_and_name_no_player() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_2 --count 80");
    let rows = sandbox.csv_rows("a.jsonl.zst");
    let pace = |number| match number {
        7 => 5.0,
        20 => 0.2,
        _ => 1.0,
    };
    let log = plays(&rows, |row| 10.0 * figure(row, "score") * pace(figure(row, "number") as u32));
    sandbox.write("p.csv", log + &format!("{},Secret1,30,false\n", rows[49]["id"]).repeat(12));
    let found = sandbox.ok("report a.jsonl.zst --plays p.csv --out r.html").out;
    let retire = found.split_once("retire = [").unwrap().1.split_once(']').unwrap().0;
    let listed = (1..).zip(&rows).filter(|(_, row)| retire.contains(&row["id"])).map(|(number, _)| number);
    assert_eq!(Vec::from_iter(listed), [7, 20, 50], "{found}");
    let page = sandbox.read("r.html");
    assert!(page.contains("against real time") && !page.contains("Secret"));
}

#[test]
fn the_page_shows_the_easiest_median_and_hardest_level_of_every_family() {
    let sandbox = Sandbox::new();
    for profile in FAMILIES {
        sandbox.generate("a", &format!("--profile {profile} --count 21 --force"));
        sandbox.ok("report a.jsonl.zst --out r.html --jobs 1");
        let page = sandbox.read("r.html");
        let scores: Vec<_> =
            sandbox.records("a").iter().map(|level| level["score"].as_f64().unwrap()).collect();
        let mut sorted = scores.clone();
        sorted.sort_by(f64::total_cmp);
        let commands = page.split("<code>packgen show a.jsonl.zst ").skip(1);
        let shown =
            commands.map(|rest| scores[rest.split_once('<').unwrap().0.parse::<usize>().unwrap() - 1]);
        assert_eq!(Vec::from_iter(shown), [sorted[0], sorted[10], sorted[20]], "{profile}");

        sandbox.ok("report a.jsonl.zst --out r.html --jobs 3");
        assert!(page == sandbox.read("r.html"), "{profile}: the jobs changed the page");
    }
}

#[test]
fn the_parts_of_a_pack_are_judged_apart() {
    let sandbox = Sandbox::new();
    sandbox.generate("old", "--profile klasse_1 --count 5");
    sandbox.generate("a", "--profile klasse_2 --count 12 --extend old.jsonl.zst");
    assert!(sandbox.ok("report a.jsonl.zst --out r.html").out.contains("as `a 1–5` ("));
    assert!(sandbox.read("r.html").contains("6–12"));
}

#[test]
fn a_page_does_not_grow_with_the_pack() {
    let sandbox = Sandbox::new();
    let [small, large] = [1000, 20_000].map(|count| {
        sandbox.generate("a", &format!("--profile klasse_2 --count {count} --force"));
        sandbox.ok("report a.jsonl.zst --out r.html");
        sandbox.read("r.html").len()
    });
    assert!(large < small * 3 / 2, "{small} and {large} bytes");
}

#[test]
fn names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "p.toml",
        "id = 'p'\ndisplay_name = '<script> & \"Söhne\"'\nfamily = 'sudoku'\n[params]\nsize = 4",
    );
    sandbox.generate("a&b", "--profile p.toml --count 3");
    sandbox.ok("report a&b.jsonl.zst --out r.html");
    let page = sandbox.read("r.html");
    assert!(page.contains("&lt;script&gt; &amp; &quot;Söhne&quot;") && !page.contains("<script"));
    assert!(page.contains("packgen show 'a&amp;b.jsonl.zst' 1") && !page.contains("a&b"));
}

#[test]
fn a_failure_leaves_every_file_alone() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_1 --count 3");
    sandbox.write("r.html", "old");
    let before = sandbox.snapshot();
    sandbox.run("report a.jsonl.zst gone.jsonl.zst --out r.html").exits(1).says("gone.jsonl.zst");
    sandbox.run("report a.jsonl.zst --out a.jsonl.zst").exits(2);
    assert_eq!(sandbox.snapshot(), before);
}
