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

#[test]
fn an_export_renews_its_own_kind_and_takes_force_for_any_other_file() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile sudoku_4x4 --count 2");
    sandbox.generate("b", "--profile sudoku_4x4 --count 2 --seed other");
    sandbox.write("out", "id,seconds\n");
    for format in ["jsonl", "json", "compact", "csv", "sdm"] {
        let export = |pack| format!("export {pack}.jsonl.zst --format {format} --out out");
        let before = sandbox.read("out");
        sandbox.run(&export("a")).exits(2).says("--force");
        assert_eq!(sandbox.read("out"), before);
        sandbox.ok(&format!("{} --force", export("a")));
        sandbox.ok(&export("a"));
        // Nothing tells an exported sdm file from a user's own collection.
        sandbox.run(&export("b")).exits(if format == "sdm" { 2 } else { 0 });
    }
}

#[test]
fn pictures_of_an_earlier_pack_go_and_foreign_files_stay() {
    let sandbox = Sandbox::new();
    let export = |flags: &str| sandbox.run(&format!("export a.jsonl.zst --format svg --out-dir . {flags}"));
    let pictures =
        || sandbox.snapshot().into_keys().filter(|name| name.ends_with(".svg")).collect::<Vec<_>>();
    sandbox.generate("a", "--profile klasse_1 --count 10");
    export("").exits(0);
    sandbox.write("a-77.svg", "<svg>mine</svg>");
    sandbox.generate("a", "--profile klasse_1 --count 2 --force");
    export("--solution").exits(0);
    export("").exits(0);
    assert_eq!(pictures(), ["a-1-solution.svg", "a-1.svg", "a-2-solution.svg", "a-2.svg", "a-77.svg"]);
    sandbox.generate("a", "--profile klasse_1 --count 2 --seed other --force");
    export("").exits(0);
    assert_eq!(pictures(), ["a-1.svg", "a-2.svg", "a-77.svg"]);
    sandbox.write("a-2.svg", "<svg>mine</svg>");
    export("").exits(2).says("a-2.svg").says("--force");
}
