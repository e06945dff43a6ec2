//! `packgen export`.

use serde_json::Value;

use crate::packs::FAMILIES;
use crate::sandbox::Sandbox;

#[test]
fn all_formats_hold_the_same_levels() {
    for profile in FAMILIES {
        let sandbox = Sandbox::new();
        sandbox.generate("a", &format!("--profile {profile} --count 25"));
        for format in ["json", "compact", "csv"] {
            assert_eq!(sandbox.ok(&format!("export a.jsonl.zst --format {format} --out {format}")).out, "");
        }
        let (full, ids) = (sandbox.ok("export a.jsonl.zst --format jsonl").lines(), sandbox.ids("a"));
        assert!(full.iter().map(|level| &level["id"]).eq(&ids));
        assert_eq!(sandbox.json("json"), Value::from(full));

        let compact = sandbox.json("compact");
        assert_eq!(compact["levels"], Value::from(sandbox.records("a")));
        assert_eq!(Some(compact["header"].to_string().as_str()), sandbox.content("a").lines().next());

        let mut table = csv::Reader::from_path(sandbox.path("csv")).unwrap();
        assert!(table.headers().unwrap().iter().take(5).eq(["number", "id", "seed", "profile", "score"]));
        assert!(table.records().map(|row| row.unwrap()[1].to_owned()).eq(ids));
    }
}

#[test]
fn a_foreign_format_and_an_output_over_the_pack_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_1 --count 3");
    let before = sandbox.snapshot();
    sandbox
        .run("export a.jsonl.zst --format sdm --out b")
        .exits(2)
        .says("crossword levels have no `sdm` form");
    sandbox.run("export a.jsonl.zst --format json --out ./a.jsonl.zst").exits(2).says("would be lost");
    assert!(sandbox.snapshot() == before);
}

#[test]
fn pictures_sort_in_level_order_and_solutions_stand_beside_them() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_2 --count 10");
    for (flags, name, number) in [("", "a-02.svg", 2), ("--solution --language en", "a-10-solution.svg", 10)]
    {
        sandbox.ok(&format!("export a.jsonl.zst --format svg --out-dir d {flags}"));
        assert_eq!(
            sandbox.read(&format!("d/{name}")),
            sandbox.ok(&format!("show a.jsonl.zst {number} --svg {flags}")).out
        );
    }
    assert_eq!(
        std::fs::read_dir(sandbox.path("d"))
            .unwrap()
            .filter(|file| file.as_ref().unwrap().path().extension().unwrap() == "svg")
            .count(),
        20
    );
    sandbox.run("export a.jsonl.zst --format svg").exits(2).says("--out-dir");
    sandbox.run("export a.jsonl.zst --format csv --out-dir d").exits(2).says("goes with --format svg");
}
