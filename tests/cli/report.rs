//! `packgen report`.

mod findings;
mod gate;

use packgen::analysis::{Reporter, open_packs};

use crate::packs::FAMILIES;
use crate::sandbox::Sandbox;

/// The findings on packs made by these commands, which are named a, b and so on.
fn findings(runs: &[String]) -> String {
    let sandbox = Sandbox::new();
    let mut packs = String::new();
    for (name, run) in ('a'..).zip(runs) {
        sandbox.generate(&name.to_string(), run);
        packs += &format!(" {name}.jsonl.zst");
    }
    sandbox.ok(&format!("report{packs} --out r.html")).out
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
    assert!(sandbox.ok("report a.jsonl.zst --out r.html").out.contains("as `a 1–5 (klasse_1)` ("));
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

#[test]
fn what_a_profile_asks_for_is_not_flagged() {
    let found = findings(&["--profile klasse_3 --count 100 --set max_divisor=1000".to_owned()]);
    assert!(found.contains("Nothing calls for a change"), "{found}");
}

#[test]
fn the_figures_are_those_of_the_export_and_no_folder_is_named() {
    let sandbox = Sandbox::new();
    sandbox.generate("v1/a", "--profile klasse_2 --count 21");
    sandbox.generate("v2/a", "--profile klasse_1 --count 3");
    let packs = open_packs(["v1/a.jsonl.zst", "v2/a.jsonl.zst"].map(|name| sandbox.path(name))).unwrap();
    let report = Reporter::new(&packs).run().unwrap();

    let rows = sandbox.csv_rows("v1/a.jsonl.zst");
    let figures = &report.packs[0];
    for (column, quantiles) in [("score", figures.difficulty), ("blanks", figures.contents.metrics["blanks"])]
    {
        let mut values: Vec<f64> = rows.iter().map(|row| row[column].parse().unwrap()).collect();
        values.sort_by(f64::total_cmp);
        assert_eq!([quantiles.min, quantiles.median, quantiles.max], [values[0], values[10], values[20]]);
    }
    assert_eq!(std::path::Path::new(&figures.name), "v1/a.jsonl.zst");
    let folder = sandbox.path("").file_name().unwrap().to_string_lossy().into_owned();
    for text in [report.to_html(), report.to_text(), serde_json::to_string(&report).unwrap()] {
        assert!(!text.contains(&folder));
    }
}

#[test]
fn a_page_renews_only_one_of_its_own_kind() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_1 --count 3");
    let commands = ["report a.jsonl.zst", "tune --profile klasse_1 --vary max_value=20 --count 3"];
    for (own, other, title) in [(0, 1, "Difficulty report"), (1, 0, "Tuning max_value")] {
        let released =
            format!("<!DOCTYPE html>\n<title>{title}</title>\n<footer>Made with packgen 0.1.0.</footer>\n");
        let page = format!("p{own}.html");
        sandbox.write(&page, released);
        sandbox.ok(&format!("{} --out {page}", commands[own]));
        sandbox.ok(&format!("{} --out {page}", commands[own]));
        sandbox.run(&format!("{} --out {page}", commands[other])).exits(2).says("--force");
    }
}
