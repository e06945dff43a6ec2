//! `packgen profiles`, and profiles as people save them.

use crate::sandbox::{Run, Sandbox};

#[test]
fn the_list_names_every_profile_that_prints() {
    let sandbox = Sandbox::new();
    let list = sandbox.ok("profiles").out;
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/profiles")).unwrap();
    assert_eq!(list.lines().count(), files.count());
    for name in list.lines().filter_map(|line| line.split(' ').next()) {
        assert!(sandbox.ok(&format!("profiles {name}")).out.contains(&format!("id = \"{name}\"")));
    }
}

#[test]
fn every_saved_form_gives_the_same_pack() {
    let sandbox = Sandbox::new();
    sandbox.generate("clean", "--profile klasse_2 --count 10");
    let text = sandbox.ok("profiles klasse_2").out;
    let school = text.replace("\"x\"", "\"·\"").replace("\"/\"", "\":\"");
    let forms: [Vec<u8>; 6] = [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        encoding_rs::WINDOWS_1252.encode(&school).0.into(),
        text.replace("\"x\"", "\"×\"").replace("\"/\"", "\"÷\"").into(),
        text.replace("[\"+\", \"-\", \"x\", \"/\"]", "['/', '*', '-', '+']").into(),
        text.replace("max_value", "maxValue").replace("display_name", "displayName").into(),
    ];
    for form in forms {
        sandbox.write("Übungen 2b/größe.toml", form);
        let mut command = sandbox.command("--count 10 --out");
        Run::of(command.args(["Übungen 2b/ä.jsonl.zst", "--profile", "Übungen 2b/größe.toml"])).exits(0);
        assert_eq!(sandbox.content("Übungen 2b/ä"), sandbox.content("clean"));
    }
}

#[test]
fn a_fault_names_file_line_and_cause() {
    let sandbox = Sandbox::new();
    let text = sandbox.ok("profiles klasse_2").out;
    let cases = [
        ("max_value =", "max_valeu =", "p.toml:9:1: unknown key `max_valeu`; did you mean `max_value`?"),
        ("max_value = 100", "max_value = \"100\"", "p.toml:9:1: `max_value`"),
        ("max_value = 100", "max_value = 1.000", "p.toml:9:1: `max_value`"),
        ("min_value = 0", "min_value = 101", "p.toml:8:1: `min_value`: must be from -1000000 to 100"),
        ("\"x\", \"/\"]", "\"%\"]", "is no operator"),
        ("[params]", "", "belongs below the line `[params]`"),
        ("\"crossword\"", "\"crosword\"", "did you mean `crossword`?"),
        ("grid_rows = 10", "", "`grid_rows`"),
    ];
    for (good, bad, cause) in cases {
        sandbox.write("p.toml", text.replace(good, bad));
        sandbox.run("--profile p.toml --count 1").exits(2).says(cause);
    }
}
