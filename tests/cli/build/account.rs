//! A release is what its index lists, and every level of the next is checked against that.

use std::fs;

use crate::campaign::pack;
use crate::sandbox::Sandbox;

fn plain(name: &str) -> String {
    pack(name, "profile = 'klasse_1'\ncount = 4")
}

#[test]
fn no_extended_pack_brings_back_a_shipped_retired_or_dropped_level() {
    let sandbox = Sandbox::new();
    sandbox.build("v1", plain("a") + &plain("b"));
    let retire = |pack: &str| format!("retire = {:?}", &sandbox.ids(pack)[..1]);
    sandbox.build("v2", format!("shipped = 'v1'\ndropped = ['b']\n{}", pack("a", retire("v1/a"))));
    let cases = [
        ("a", 1, "retired from the pack `a`"),
        ("a", 2, "shipped in the pack `a`"),
        ("b", 1, "withdrawn with the pack `b`"),
    ];
    for (source, number, cause) in cases {
        let level = sandbox.ok(&format!("show v1/{source}.jsonl.zst {number} --json")).out;
        sandbox.run_with_input("import - --family crossword --out old.jsonl.zst --force", level).exits(0);
        let (bonus, kept) = (pack("bonus", "extend = 'old.jsonl.zst'"), pack("a", ""));
        for packs in [format!("{bonus}{kept}"), format!("{kept}{bonus}")] {
            sandbox
                .try_build("v3", format!("shipped = 'v2'\n{packs}"))
                .exits(1)
                .says("pack `bonus`: level 1")
                .says(cause);
        }
    }
    assert!(!sandbox.path("v3/index.json").exists());
    let mended = pack("bonus", format!("extend = 'old.jsonl.zst'\nprofile = 'klasse_1'\n{}", retire("old")));
    sandbox.build("v3", format!("shipped = 'v2'\n{}{mended}", pack("a", "")));

    let twice = ["x", "y"].map(|name| pack(name, "extend = 'old.jsonl.zst'")).concat();
    sandbox.try_build("v4", twice).exits(1).says("holds it too");
}

#[test]
fn leftovers_unfinished_folders_and_a_shortened_list_do_not_pass_as_shipped() {
    let sandbox = Sandbox::new();
    sandbox.build("v1", plain("a") + &plain("b"));
    sandbox.build("v2", format!("shipped = 'v1'\n{}{}", pack("a", ""), pack("b", "")));
    sandbox
        .build("v2", format!("shipped = 'v1'\ndropped = ['b']\n{}", pack("a", "")))
        .says("b.jsonl.zst is left");
    assert!(sandbox.ok("diff v1 v2").out.contains("b: left out"));
    let next = format!("shipped = 'v2'\n{}", pack("a", ""));
    sandbox.build("v3", &next);

    let list = sandbox.read("v2/withdrawn.txt");
    sandbox.write("v2/withdrawn.txt", list.trim_end().rsplit_once('\n').unwrap().0);
    sandbox.try_build("v3", &next).exits(2).says("it lists 3 levels, but index.json counts 4");
    fs::remove_file(sandbox.path("v2/index.json")).unwrap();
    sandbox.try_build("v3", &next).exits(2).says("no index.json");
    sandbox.run("diff v1 v2").exits(2).says("no index.json");
}

#[test]
fn a_shipped_pack_is_held_to_its_rotation_and_to_valid_values() {
    let sandbox = Sandbox::new();
    let rotations = [
        "rotate = [{ profile = 'klasse_1' }, { profile = 'klasse_2' }]",
        "profile = 'klasse_1'\nrotate = [{}, { min_score = 1 }, {}]",
    ];
    for rotation in rotations {
        sandbox.build("v1", pack("a", format!("count = 6\n{rotation}")));
        let reordered = format!("shipped = 'v1'\n{}", pack("a", "reorder = true\norder = 'ramp'"));
        sandbox.try_build("v2", reordered).exits(2).says("a rotation cannot move");
    }
    let cases = [
        ("order = 'banana'", "`order`"),
        ("seed = [1]", "`seed`"),
        ("min_score = 'x'", "`min_score`"),
        ("min_effort = 9\nmax_effort = 8", "above the highest"),
        ("overrides = { max_valeu = 9 }", "did you mean `max_value`?"),
        ("overrides = { max_value = 'x' }", "`max_value`"),
    ];
    for (keys, cause) in cases {
        sandbox.try_build("v2", format!("shipped = 'v1'\n{}", pack("a", keys))).exits(2).says(cause);
    }
}

#[test]
fn a_build_renews_its_own_files_and_replaces_no_foreign_one_without_force() {
    let sandbox = Sandbox::new();
    let keys = "profile = 'sudoku_4x4'\ncount = 2\nexports = ['sdm', 'csv']";
    sandbox.build("v1", pack("a", keys) + &plain("b"));
    let update =
        |keys: &str| format!("shipped = 'v1'\ndropped = ['b']\n{}{}", pack("a", ""), pack("c", keys));
    sandbox.build(".", update(keys));
    sandbox.build(".", update(&format!("{keys}\nseed = 'other'")));
    let files = [
        "index.json",
        "SHA256SUMS",
        "withdrawn.txt",
        "c.jsonl.zst",
        "c.manifest.json",
        "c.stats.csv",
        "c.sdm",
        "c.csv",
    ];
    for file in files {
        sandbox.write(file, "{\"mine\": true}\n");
        let before = sandbox.snapshot();
        sandbox.run("build r.toml").exits(2).says(file).says("--force");
        assert!(sandbox.snapshot() == before, "{file}");
        sandbox.ok("build r.toml --force");
    }
}
