//! `packgen show`.

use crate::packs::FAMILIES;
use crate::sandbox::Sandbox;

#[test]
fn number_id_and_seed_all_lead_to_the_exported_level() {
    for profile in FAMILIES {
        let sandbox = Sandbox::new();
        sandbox.generate("a", &format!("--profile {profile} --count 4"));
        let mut level = sandbox.ok("export a.jsonl.zst --format jsonl").lines().remove(2);
        let [id, seed] = ["id", "seed"].map(|key| level[key].as_str().unwrap().to_owned());
        assert_eq!(sandbox.ok("show a.jsonl.zst 3 --json").lines()[0], level);
        assert_eq!(sandbox.ok(&format!("show a.jsonl.zst {id} --json")).lines()[0], level);
        level["number"] = 1.into();
        assert_eq!(
            sandbox.ok(&format!("show --profile {profile} --level-seed {seed} --json")).lines()[0],
            level
        );
    }
}

#[test]
fn a_stored_seed_is_refused_under_other_settings_or_revisions() {
    let sandbox = Sandbox::new();
    let level = sandbox.ok("show --profile klasse_2 --level-seed monday --json").lines().remove(0);
    let seed = level["seed"].as_str().unwrap();
    let show = |words: String| sandbox.run(&format!("show --profile klasse_2 {words}")).exits(2);
    show(format!("--set max_value=90 --level-seed {seed}")).says("other parameters");
    show(format!("--level-seed {seed}9")).says("revision");
}

#[test]
fn a_level_that_is_not_there_is_named() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_1 --count 4");
    for (key, cause) in
        [("0", "from 1 to 4"), ("5", "from 1 to 4"), ("c0123456789abcdef", "no level with the id")]
    {
        sandbox.run(&format!("show a.jsonl.zst {key}")).exits(2).says(cause);
    }
}

#[test]
fn a_crossword_reads_as_board_pool_steps_and_solution() {
    let pack = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen/v1/crossword.jsonl.zst");
    let sandbox = Sandbox::new();
    sandbox.write("a.jsonl.zst", std::fs::read(pack).unwrap());
    insta::assert_snapshot!(sandbox.ok("show a.jsonl.zst 8 --steps --solution").out);
    assert!(!sandbox.ok("show a.jsonl.zst 8").out.contains("Solution"));
}

#[test]
fn json_holds_the_steps_on_request() {
    let sandbox = Sandbox::new();
    for (profile, member) in [("klasse_1", "step"), ("sudoku_hard", "strategy")] {
        let show = format!("show --profile {profile} --level-seed a");
        let mut level = sandbox.ok(&format!("{show} --json --steps")).lines().remove(0);
        let steps = level.as_object_mut().unwrap().shift_remove("steps").unwrap();
        assert_eq!(level, sandbox.ok(&format!("{show} --json")).lines()[0]);
        assert!(steps[0][member].is_string());
        let text = sandbox.ok(&format!("{show} --steps")).out;
        let reason = steps[0]["reason"].as_str().unwrap();
        // A step of year 1 has one blank. The text names it by its letter, and the JSON by a shape.
        let is_told = ('A'..='Z').any(|letter| text.contains(&reason.replace('□', &letter.to_string())));
        assert!(is_told, "{reason}: {text}");
    }
}

#[test]
fn a_stored_seed_that_was_cut_off_gives_no_other_level() {
    let sandbox = Sandbox::new();
    let level = sandbox.ok("show --profile klasse_1 --level-seed a --json").lines().remove(0);
    let seed = level["seed"].as_str().unwrap();
    for cut in [1, 8] {
        sandbox
            .run(&format!("show --profile klasse_1 --level-seed {}", &seed[..seed.len() - cut]))
            .exits(2)
            .says("cut off");
    }
}
