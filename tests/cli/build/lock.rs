//! The lock: what it holds a build to, the seed that it keeps, and locks of version 1.

use std::collections::BTreeSet;
use std::path::Path;

use crate::campaign::{CRAMPED, pack};
use crate::sandbox::Sandbox;

fn plain(name: &str, count: u32) -> String {
    pack(name, format!("profile = 'klasse_1'\ncount = {count}"))
}

/// Edits the lock as if another packgen had made other levels for its first pack.
fn falsify_lock(sandbox: &Sandbox, from: &str, to: &str) -> String {
    let lock = sandbox
        .read("r.lock")
        .replacen("content_sha256 = \"", "content_sha256 = \"0", 1)
        .replacen(from, to, 1);
    sandbox.write("r.lock", &lock);
    lock
}

#[test]
fn an_unchanged_entry_keeps_its_levels_or_the_build_stops() {
    let sandbox = Sandbox::new();
    sandbox.build("v1", plain("a", 3) + &plain("b", 3));
    let sound = sandbox.read("r.lock");
    let false_lock = falsify_lock(&sandbox, "packgen = \"", "packgen = \"9");
    // None of these edits gives a reason for other levels.
    let restyled =
        pack("a", "# a comment\r\ncount=3\nexports = ['csv']\nprofile = \"klasse_1\"") + &plain("b", 4);
    let run = sandbox
        .try_build("v2", restyled)
        .exits(1)
        .says("a: built 3 levels")
        .says("by packgen 9")
        .says("--update");
    assert!(!run.err.contains("b: built") && !sandbox.path("v2/index.json").exists());
    assert_eq!(sandbox.read("r.lock"), false_lock);
    sandbox.try_build("v2", plain("a", 3) + &plain("b", 3)).exits(1);
    sandbox.ok("build r.toml --out-dir v2 --update");
    assert_eq!(sandbox.read("r.lock"), sound);
}

#[test]
fn an_edited_profile_file_may_change_its_pack_but_a_new_comment_may_not() {
    let sandbox = Sandbox::new();
    let profile = sandbox.ok("profiles klasse_1").out;
    sandbox.write("p.toml", &profile);
    sandbox.build("out", pack("a", "profile = 'p.toml'\ncount = 3"));
    falsify_lock(&sandbox, "", "");
    sandbox.write("p.toml", format!("# mine\n{profile}").replace('\n', "\r\n"));
    sandbox.run("build r.toml --out-dir out").exits(1).says("--update");
    sandbox.write("p.toml", profile.replace("= 20", "= 19"));
    sandbox.ok("build r.toml --out-dir out");
}

#[test]
fn growing_a_pack_or_a_part_changes_no_other() {
    let sandbox = Sandbox::new();
    let recipe = |count| {
        plain("a", count)
            + &pack("b", format!("profile = 'klasse_1'\npart = [{{ count = {count} }}, {{ count = 5 }}]"))
            + &plain("c", 5)
    };
    sandbox.build("v1", recipe(5));
    sandbox.build("v2", recipe(8));
    assert_eq!(sandbox.ids("v2/a")[..5], sandbox.ids("v1/a"));
    assert_eq!(sandbox.ids("v2/b")[8..], sandbox.ids("v1/b")[5..]);
    assert_eq!(sandbox.content("v2/c"), sandbox.content("v1/c"));
}

#[test]
fn a_pack_that_would_lose_levels_to_a_grown_one_stops_the_build() {
    let sandbox = Sandbox::new();
    let recipe =
        |count| pack("a", format!("{CRAMPED}count = {count}")) + &pack("b", format!("{CRAMPED}count = 60"));
    sandbox.build("v1", recipe(5));
    sandbox
        .try_build("v2", recipe(150))
        .exits(1)
        .says("b: built 60 levels")
        .says("compete for the same levels");
}

#[test]
fn a_recipe_without_a_seed_draws_one_and_its_lock_keeps_it() {
    let sandbox = Sandbox::new();
    for volume in ["one", "two"] {
        sandbox.write(&format!("{volume}/r.toml"), plain("a", 5));
        sandbox.run(&format!("build {volume}/r.toml --shard 1/2")).exits(2).says("shards need a seed");
        sandbox.ok(&format!("build {volume}/r.toml")).says("keeps the drawn seed");
        sandbox.ok(&format!("build {volume}/r.toml --shard 1/1 --out-dir shards"));
        sandbox.ok(&format!("build {volume}/r.toml --from-shards shards --check --out-dir again"));
    }
    let first = sandbox.ids("one/a");
    assert!(BTreeSet::from_iter(&first).is_disjoint(&BTreeSet::from_iter(&sandbox.ids("two/a"))));
    sandbox.write("one/r.toml", plain("a", 6));
    sandbox.ok("build one/r.toml --update");
    assert_eq!(sandbox.ids("one/a")[..5], first);
}

/// A sandbox with the frozen recipe as `r.toml`, or `None` if the Sudoku generator has had a revision since.
fn with_frozen(folder: &str, name: &str) -> Option<Sandbox> {
    let sandbox = Sandbox::new();
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen").join(folder);
    for (from, to) in [
        (format!("{name}.toml"), "r.toml"),
        (format!("{name}.lock"), "r.lock"),
        ("profile.toml".into(), "profile.toml"),
    ] {
        sandbox.write(to, std::fs::read(frozen.join(from)).unwrap());
    }
    sandbox.generate("probe", "--profile profile.toml --count 1");
    let segment = &sandbox.header("probe")["segments"][0];
    if segment["generatorRevision"] == 1 && segment["scoringRevision"] == 1 {
        return Some(sandbox);
    }
    sandbox.run("build r.toml").exits(1).says("--update");
    None
}

#[test]
fn the_frozen_lock_of_version_2_holds_and_is_not_rewritten() {
    let Some(sandbox) = with_frozen("lock-v2", "drawn") else { return };
    let lock = sandbox.read("r.lock");
    sandbox.ok("build r.toml --check");
    assert_eq!(sandbox.ok("build r.toml --quiet").err, "");
    assert_eq!(sandbox.read("r.lock"), lock);
}

#[test]
fn a_lock_of_version_1_keeps_its_levels_until_an_update_is_asked_for() {
    let Some(sandbox) = with_frozen("lock-v1", "shared") else { return };
    let (recipe, old_lock) = (sandbox.read("r.toml"), sandbox.read("r.lock"));
    sandbox.ok("build r.toml --check --out-dir v1");
    assert_eq!(sandbox.read("r.lock"), old_lock);

    // `a` would grow into the levels of `b`, under the old lock and under the migrated one.
    for _ in 0..2 {
        sandbox.write("r.toml", recipe.replace("count = 4", "count = 5"));
        sandbox.run("build r.toml --out-dir v2").exits(1).says("b: built 4 levels").says("--update");
        sandbox.write("r.toml", &recipe);
        assert_eq!(sandbox.ok("build r.toml --quiet --out-dir v1").err, "");
        assert!(sandbox.read("r.lock").contains("version = 2\nseed = \"packgen\"\n"));
    }

    sandbox.write("r.toml", recipe.replace("count = 4", "count = 5"));
    sandbox.ok("build r.toml --update --out-dir v2");
    assert_eq!(sandbox.ids("v2/a")[..4], sandbox.ids("v1/a"));
    // The update has given `b` a stream of its own.
    sandbox.write("r.toml", recipe.replace("count = 4", "count = 9"));
    sandbox.ok("build r.toml --out-dir v3");
    assert_eq!(sandbox.content("v3/b"), sandbox.content("v2/b"));
}
