//! Crossword masks from files.

use crate::sandbox::Sandbox;

const KITE: &str = "..#####..\n.#######.\n#########\n.#######.\n..#####..\n";
const RECIPE: &str = "[[pack]]\nname = 'kite'\nprofile = 'klasse_1'\ncount = 3\nexports = ['csv']\n";

#[test]
fn a_pack_needs_its_mask_file_no_more() {
    let sandbox = Sandbox::new();
    sandbox.write("kite.txt", KITE);
    sandbox.generate("a", "--profile klasse_1 --count 3 --set mask=kite.txt");
    std::fs::remove_file(sandbox.path("kite.txt")).unwrap();
    sandbox.ok("verify a.jsonl.zst");
    sandbox.ok("print a.jsonl.zst --out a.pdf");
}

#[test]
fn a_mask_as_editors_save_it_gives_the_same_pack() {
    let sandbox = Sandbox::new();
    let windows = format!("\u{feff}\r\n{}\r\n", KITE.replace('\n', " \r\n"));
    let utf_16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms = [KITE.into(), windows.into(), utf_16, KITE.replace('.', " ").trim_end().into()];
    for (number, form) in forms.iter().enumerate() {
        sandbox.write("kite.txt", form);
        sandbox.generate(&format!("a{number}"), "--profile klasse_1 --count 3 --set mask=kite.txt");
        assert!(sandbox.content(&format!("a{number}")) == sandbox.content("a0"), "form {number}");
    }
}

#[test]
fn a_mask_takes_a_profile_that_demands_products() {
    Sandbox::new().generate("a", "--profile eine_reihe --set mask=fish --count 2");
}

#[test]
fn a_fault_is_named_by_file_and_line() {
    let sandbox = Sandbox::new();
    sandbox.write("kite.txt", format!("\n{KITE}\n....#\n"));
    let run = |mask: &str| sandbox.run(&format!("--profile klasse_1 --count 3 --set mask={mask}")).exits(2);
    run("kite.txt").says("kite.txt:8: the mask falls apart into 2 pieces; join the one at row 8, column 5");
    run("haert").says("did you mean `heart`?");
    run("lost.txt").says("cannot read lost.txt");
}

#[test]
fn the_lock_notices_an_edited_mask() {
    let sandbox = Sandbox::new();
    sandbox.write("game/kite.txt", KITE);
    sandbox.write("game/release.toml", format!("{RECIPE}overrides = {{ mask = 'kite.txt' }}"));
    sandbox.ok("build game/release.toml");
    let lock = sandbox.read("game/release.lock");
    sandbox.write("game/kite.txt", KITE.replace('.', "#"));
    sandbox.run("build game/release.toml --check").exits(1).says("kite: ");
    // The edit is a reason for other levels, so they take no `--update`.
    sandbox.ok("build game/release.toml");
    let digest_of_inputs =
        |lock: &str| lock.lines().find(|line| line.starts_with("inputs")).unwrap().to_owned();
    assert_ne!(digest_of_inputs(&lock), digest_of_inputs(&sandbox.read("game/release.lock")));
}

#[test]
fn no_output_replaces_a_mask() {
    let sandbox = Sandbox::new();
    sandbox.write("kite.csv", KITE);
    sandbox.write("release.toml", format!("{RECIPE}overrides = {{ mask = 'kite.csv' }}"));
    sandbox.run("build release.toml --out-dir . --force").exits(2).says("is an input too");
    assert_eq!(sandbox.read("kite.csv"), KITE);
    sandbox.write("kite", KITE);
    let print = "print --profile klasse_1 --set mask=kite --equal 2 --among 4 --out kite --force";
    sandbox.run(print).exits(2).says("is an input too");
    assert_eq!(sandbox.read("kite"), KITE);
}
