//! What holds for every command: damaged packs are refused, and a fault loses nothing.

use crate::sandbox::Sandbox;

const READERS: [&str; 7] = [
    "verify b.jsonl.zst",
    "show b.jsonl.zst 1",
    "export b.jsonl.zst --format jsonl",
    "report b.jsonl.zst --out r.html",
    "print b.jsonl.zst --levels 1-2 --out p.pdf",
    "--profile klasse_2 --count 30 --extend b.jsonl.zst --out c.jsonl.zst",
    "--profile klasse_2 --count 30 --exclude b.jsonl.zst --out c.jsonl.zst",
];

fn with_pack() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_2 --count 20");
    sandbox
}

#[track_caller]
fn every_reader_refuses(sandbox: &Sandbox, cause: &str) {
    let before = sandbox.snapshot();
    for words in READERS {
        assert_eq!(sandbox.run(words).exits(1).says("b.jsonl.zst").says(cause).out, "", "{words}");
    }
    assert!(sandbox.snapshot() == before);
}

#[test]
fn a_cut_flipped_or_padded_pack_is_refused() {
    let sandbox = with_pack();
    let whole = sandbox.bytes("a.jsonl.zst");
    let mut flipped = whole.clone();
    flipped[whole.len() - 2] ^= 4;
    let cases: [(&[u8], &str); 6] = [
        (&[], "it is empty"),
        (b"{}\n", "not a pack"),
        (&whole[..whole.len() - 1], "damaged"),
        (&flipped, "damaged"),
        (&[&whole[..], &[0]].concat(), "more data follows"),
        (&whole.repeat(2), "more data follows"),
    ];
    for (bytes, cause) in cases {
        sandbox.write("b.jsonl.zst", bytes);
        every_reader_refuses(&sandbox, cause);
    }
}

#[test]
fn an_edited_or_newer_pack_is_refused() {
    let sandbox = with_pack();
    let content = sandbox.content("a");
    let cases = [
        ("\"numbers\":[", "\"numbers\":[1", "the digest does not match"),
        ("\"median\":", "\"median\":1", "the seal does not match"),
        ("{\"number\":20,", "{\"number\":21,", "level 20 of 20 should stand here"),
        ("\"version\":1", "\"version\":4", "takes a newer packgen"),
    ];
    for (good, bad, cause) in cases {
        sandbox.compress("b", &content.replacen(good, bad, 1));
        every_reader_refuses(&sandbox, cause);
    }
}

#[test]
fn an_unwritable_output_fails_before_the_work() {
    // The work would take minutes.
    let run = with_pack().run("--profile klasse_4 --count 50000000 --out a.stats.csv/b.jsonl.zst");
    run.exits(1).says("cannot write a.stats.csv");
}

#[test]
fn two_writers_never_mix_their_files() {
    let sandbox = Sandbox::new();
    for _ in 0..5 {
        let words =
            |seed| format!("--profile klasse_1 --count 50 --seed {seed} --out a.jsonl.zst --force -q");
        let writers = [1, 2, 3].map(|seed| sandbox.command(&words(seed)).spawn().unwrap());
        assert!(writers.map(|mut writer| writer.wait().unwrap().success()) == [true; 3]);
        assert_eq!(
            sandbox.json("a.manifest.json")["contentSha256"],
            crate::packs::sha256(sandbox.content("a"))
        );
    }
}

#[cfg(unix)]
mod unix {
    use std::process::Stdio;

    use super::*;

    #[test]
    fn a_terminated_run_leaves_the_folder_as_it_was() {
        let sandbox = with_pack();
        let before = sandbox.snapshot();
        let mut command = sandbox.command("--profile klasse_4 --count 50000000 --out a.jsonl.zst --force");
        let mut run = command.stderr(Stdio::null()).spawn().unwrap();
        while std::fs::read_dir(sandbox.path("")).unwrap().count() < before.len() + 3 {
            assert!(run.try_wait().unwrap().is_none());
            std::thread::yield_now();
        }
        sandbox.shell(&format!("kill -TERM {}", run.id())).exits(0);
        assert!(!run.wait().unwrap().success());
        assert!(sandbox.snapshot() == before);
    }

    #[test]
    fn a_failed_write_leaves_the_old_files_in_every_command() {
        let sandbox = with_pack();
        sandbox.generate("s", "--profile klasse_4 --count 500 --shard 1/1");
        sandbox.write("r.toml", "[[pack]]\nname = 'a'\nprofile = 'klasse_4'\ncount = 500\n");
        sandbox.write("old", "old");
        let before = sandbox.snapshot();
        let writers = [
            "--profile klasse_4 --count 500 --out a.jsonl.zst --force",
            "--profile klasse_4 --count 500 --order ramp --out a.jsonl.zst --force",
            "merge s.jsonl.zst --out a.jsonl.zst --force",
            "build r.toml",
            "export a.jsonl.zst --format json --out old --force",
            "report a.jsonl.zst --out old --force",
            "print a.jsonl.zst --levels 1-20 --out old --force",
            "tune --profile klasse_1 --vary max_value=10,20 --count 50 --out old --force",
        ];
        // Each output passes these 6 kB, and what qemu itself writes on ARM does not.
        for words in writers {
            sandbox.shell(&format!("ulimit -f 12; exec $P {words}")).exits(1).says("cannot write");
            assert!(sandbox.snapshot() == before, "{words}");
        }
    }

    #[test]
    fn a_closed_pipe_ends_quietly_and_a_piped_pack_is_read() {
        let sandbox = with_pack();
        assert_eq!(sandbox.shell("$P export a.jsonl.zst --format json | head -c 1").exits(0).err, "");
        sandbox.shell("cat a.jsonl.zst | $P verify /dev/stdin").exits(0);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_full_standard_output_is_a_failure() {
        let sandbox = with_pack();
        for words in
            ["profiles", "verify a.jsonl.zst", "show a.jsonl.zst 1", "export a.jsonl.zst --format csv"]
        {
            sandbox.shell(&format!("exec $P {words} >/dev/full")).exits(1).says("standard output");
        }
    }
}

#[test]
fn no_other_result_takes_the_place_of_a_pack() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_1 --count 2");
    sandbox.generate("b", "--profile klasse_1 --count 3");
    let before = sandbox.snapshot();
    let tune = "tune --profile klasse_1 --vary max_value=9";
    for command in ["export a.jsonl.zst --format csv", "report a.jsonl.zst", "print a.jsonl.zst", tune] {
        sandbox.run(&format!("{command} --out b.jsonl.zst")).exits(2).says("only a pack has this ending");
    }
    assert!(sandbox.ok("export a.jsonl.zst --format csv --out -").out.starts_with("number,"));
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_1 --count 2");
    let before = sandbox.snapshot();
    let tune = "tune --profile klasse_1 --vary max_value=9";
    sandbox.run(&format!("{tune} --out t.CSV")).exits(2).says("is HTML, but its name says CSV");
    sandbox.run(&format!("{tune} --csv t.xlsx")).exits(2).says("is CSV, but its name says XLSX");
    sandbox.run("report a.jsonl.zst --out r.pdf").exits(2).says("is HTML, but its name says PDF");
    sandbox.run("print a.jsonl.zst --out p.png").exits(2).says("is PDF, but its name says PNG");
    assert_eq!(sandbox.snapshot(), before);
    sandbox.ok("report a.jsonl.zst --out r.htm");
}

#[test]
fn the_solvers_take_exports_and_name_a_pack() {
    let sandbox = Sandbox::new();
    sandbox.generate("s", "--profile sudoku_6x6 --count 3");
    sandbox.run("sudoku solve --file s.jsonl.zst").exits(2).says("`packgen export`");
    let array = sandbox.ok("export s.jsonl.zst --format json").out;
    assert_eq!(sandbox.run_with_input("sudoku solve --json", array).exits(0).lines().len(), 3);

    let deal = sandbox.ok("show --profile mahjong_easy --level-seed a --json").out;
    sandbox.run_with_input("mahjong solve", deal.replace(r#","y""#, r#".0,"y""#)).exits(0);
    sandbox
        .run_with_input("mahjong solve", deal.replace(r#","y""#, r#".5,"y""#))
        .exits(2)
        .says("a whole number");
}
