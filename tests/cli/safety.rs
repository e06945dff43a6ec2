//! No command loses a file that it was given, and users' text stays text in a terminal.

use crate::sandbox::Sandbox;

const LOST: &str = "is an input too";

#[track_caller]
fn refused(sandbox: &Sandbox, words: &str, cause: &str) {
    let before = sandbox.snapshot();
    sandbox.run(words).exits(2).says(cause);
    assert!(sandbox.snapshot() == before, "{words}");
}

#[test]
fn a_layout_or_profile_is_an_input_however_it_is_spelt() {
    let sandbox = Sandbox::new();
    sandbox.write("m.json", sandbox.ok("mahjong layout sailboat").out);
    sandbox.write("p.toml", sandbox.ok("profiles klasse_1").out);
    let pack = "name = 'm'\nprofile = 'mahjong_easy'\noverrides = { layout = 'm.json' }\ncount = 2";
    sandbox.write("r.toml", format!("[[pack]]\n{pack}\nexports = ['json']"));
    refused(&sandbox, "build r.toml", LOST);
    std::fs::copy(sandbox.path("m.json"), sandbox.path("m.txt")).unwrap();
    refused(&sandbox, "tune --profile mahjong_easy --vary layout=m.txt --count 2 --out m.txt", LOST);
    refused(&sandbox, "tune --profile p.toml --vary max_value=20 --count 2 --out new/../p.toml", LOST);
    refused(
        &sandbox,
        "tune --profile p.toml --vary max_value=20 --count 2 --out t --csv new/../t",
        "the same file",
    );
    assert!(!sandbox.path("new").exists());
}

#[test]
fn force_spares_an_excluded_pack_and_a_shard_but_extends_in_place() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_1 --count 2");
    sandbox.generate("s", "--profile klasse_1 --count 2 --shard 1/1");
    refused(&sandbox, "--profile klasse_1 --count 3 --exclude a.jsonl.zst --out ./a.jsonl.zst --force", LOST);
    refused(&sandbox, "merge s.jsonl.zst --out s.jsonl.zst --force", LOST);
    let shipped = sandbox.ids("a");
    sandbox.generate("a", "--profile klasse_1 --count 3 --extend a.jsonl.zst --force");
    assert_eq!(sandbox.ids("a")[..2], shipped);
}

#[test]
fn a_pack_under_another_name_is_not_replaced_by_an_export() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_1 --count 2");
    sandbox.write("levels.bin", sandbox.bytes("a.jsonl.zst"));
    refused(&sandbox, "export a.jsonl.zst --format json --out levels.bin", "it holds a pack");
}

#[test]
fn a_foreign_file_beside_a_pack_takes_force() {
    for file in ["a.manifest.json", "a.stats.csv"] {
        let sandbox = Sandbox::new();
        sandbox.write(file, "mine");
        refused(&sandbox, "--profile klasse_1 --count 2 --out a.jsonl.zst", "--force");
        sandbox.generate("a", "--profile klasse_1 --count 2 --force");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("p.toml", "id = 't'\ndisplay_name = \"A\\u001b[2J\\u009b\"\nfamily = 'sudoku'\n");
    sandbox.write("k.toml", "\"\\u001b[2J\" = 1");
    let runs = [
        sandbox.generate("a", "--profile p.toml --count 1"),
        sandbox.ok("show a.jsonl.zst 1"),
        sandbox.ok("export a.jsonl.zst --format compact"),
        sandbox.run("verify x\x1b[2J.jsonl.zst"),
        sandbox.run("--profile k.toml --count 1"),
    ];
    for said in runs.iter().map(|run| run.out.clone() + &run.err) {
        assert!(said.contains("\\u001b[2J") && !said.contains(['\x1b', '\u{9b}']), "{said:?}");
    }
    assert!(!sandbox.run("--\x1b[2J").exits(2).err.contains('\x1b'));
    let compact: serde_json::Value = serde_json::from_str(&runs[2].out).unwrap();
    assert_eq!(compact["header"]["segments"][0]["profile"]["displayName"], "A\x1b[2J\u{9b}");
}

#[test]
fn a_name_that_windows_keeps_for_a_device_is_pointed_out() {
    let run = Sandbox::new().run("--profile klasse_1 --count 1 --out aux.jsonl.zst");
    run.exits(if cfg!(windows) { 2 } else { 0 }).says("Windows keeps this name");
}

#[cfg(windows)]
#[test]
fn a_star_is_expanded_where_no_shell_does_it() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_1 --count 1");
    sandbox.generate("b", "--profile klasse_1 --count 2");
    assert_eq!(sandbox.ok("verify *.jsonl.zst --json").lines().len(), 2);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_link_hides_no_pack_and_no_input() {
        let sandbox = Sandbox::new();
        sandbox.generate("a", "--profile klasse_1 --count 2");
        sandbox.generate("b", "--profile klasse_1 --count 3");
        symlink("b.jsonl.zst", sandbox.path("link.json")).unwrap();
        std::fs::hard_link(sandbox.path("a.jsonl.zst"), sandbox.path("hard.json")).unwrap();
        refused(&sandbox, "export a.jsonl.zst --format json --out link.json", "a link to one");
        refused(&sandbox, "export a.jsonl.zst --format json --out hard.json", LOST);
    }

    #[test]
    fn a_file_on_standard_input_is_an_input() {
        let sandbox = Sandbox::new();
        sandbox.generate("a", "--profile sudoku_4x4 --count 2");
        sandbox.ok("export a.jsonl.zst --format sdm --out mine");
        let import = "$P import - --family sudoku --out b.jsonl.zst --rejects mine --force <mine";
        sandbox.shell(import).exits(2).says(LOST);
    }

    #[test]
    fn the_manifest_of_a_linked_pack_stays_fresh() {
        let sandbox = Sandbox::new();
        sandbox.generate("store/a", "--profile klasse_1 --count 2");
        symlink("store/a.jsonl.zst", sandbox.path("latest.jsonl.zst")).unwrap();
        sandbox.generate("latest", "--profile klasse_1 --count 3 --force");
        assert!(sandbox.path("latest.jsonl.zst").is_symlink());
        assert_eq!(sandbox.json("store/a.manifest.json")["count"], 3);
        assert_eq!(sandbox.read("store/a.stats.csv"), sandbox.read("latest.stats.csv"));
    }

    #[test]
    fn a_redirected_file_is_written_in_place() {
        let sandbox = Sandbox::new();
        sandbox.generate("a", "--profile klasse_1 --count 2");
        let (export, csv) =
            ("$P export a.jsonl.zst --format csv --out", sandbox.ok("export a.jsonl.zst --format csv").out);
        let line = format!("(echo a; {export} /dev/stdout; echo b) >all; {export} /dev/fd/3 3>>all");
        sandbox.shell(&line).exits(0);
        assert_eq!(sandbox.read("all"), format!("a\n{csv}b\n{csv}"));
        sandbox.shell(&format!("{export} /dev/stdout >>a.jsonl.zst")).exits(2).says(LOST);
    }

    #[test]
    fn a_merge_needs_fewer_open_files_than_it_has_shards() {
        let sandbox = Sandbox::new();
        let run = "$P --profile klasse_1 --count 200 -q";
        let shards = format!("for i in $(seq 100); do {run} -j 1 --shard $i/100 --out s$i.jsonl.zst; done");
        let merge = "ulimit -n 90; $P merge s*.jsonl.zst --out merged.jsonl.zst";
        sandbox.shell(&format!("{shards}; {run} --out whole.jsonl.zst; {merge}")).exits(0);
        assert_eq!(sandbox.content("merged"), sandbox.content("whole"));
    }
}
