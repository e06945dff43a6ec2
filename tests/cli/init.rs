//! `packgen init`. scripts/check-workflows.py runs the steps of the workflow that it writes.

use crate::sandbox::Sandbox;

const WORKFLOW: &str = "game/.github/workflows/levels.yml";

#[test]
fn the_starter_builds_and_passes_the_gate() {
    let sandbox = Sandbox::new();
    sandbox.ok("init game");
    // A fixed seed keeps the test from depending on luck.
    let recipe = sandbox.read("game/release.toml");
    let seed_line = recipe.lines().find(|line| line.starts_with("seed = ")).unwrap();
    sandbox.write("game/release.toml", recipe.replace(seed_line, "seed = 1"));
    sandbox.ok("build game/release.toml --out-dir out");
    sandbox.ok("report out --strict");
    let version = format!("PACKGEN_VERSION: \"{}\"", env!("CARGO_PKG_VERSION"));
    assert!(sandbox.read(WORKFLOW).contains(&version));
}

#[test]
fn nothing_is_replaced_without_force() {
    let sandbox = Sandbox::new();
    sandbox.ok("init game");
    let first = sandbox.read("game/release.toml");
    sandbox.run("init game").exits(2).says("release.toml: it exists");
    assert_eq!(sandbox.read("game/release.toml"), first);

    std::fs::remove_file(sandbox.path("game/release.toml")).unwrap();
    sandbox.run("init game").exits(2).says("levels.yml: it exists");
    assert!(!sandbox.path("game/release.toml").exists());

    sandbox.ok("init game --force");
    assert_ne!(sandbox.read("game/release.toml"), first, "each recipe has a seed of its own");
}

#[test]
fn the_workflow_takes_packgen_from_the_named_repository() {
    let sandbox = Sandbox::new();
    for wrong in ["packgen", "https://example.org/a/b", "a/b\"", "a/", &format!("a/{}", "b".repeat(139))] {
        sandbox.run(&format!("init game --repository {wrong}")).exits(2).says("OWNER/NAME");
    }
    assert!(!sandbox.path("game").exists());
    sandbox.ok("init game --repository owner/packgen");
    assert!(sandbox.read(WORKFLOW).contains("PACKGEN_REPOSITORY: \"owner/packgen\""));
}

#[test]
fn a_folder_within_a_repository_is_told_where_workflows_go() {
    let sandbox = Sandbox::new();
    sandbox.write("game/.git/HEAD", "");
    assert!(!sandbox.ok("init game").err.contains("Move the workflow"));
    sandbox.ok("init game/levels").says("Move the workflow");
}
