//! Builds a recipe, and holds it to its lock.
//!
//!     cargo run --example recipe [RECIPE [FOLDER]]

use packgen::build::{BuiltPack, LockMode, Recipe, ReleaseBuilder};

fn main() -> packgen::Result<()> {
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/packs/samples/samples.toml");
    let mut arguments = std::env::args_os().skip(1);
    let recipe = Recipe::open(arguments.next().unwrap_or(samples.into()))?;
    let folder = arguments.next().unwrap_or("target/example-recipe".into());

    // The first build writes the lock. Later ones must give the same packs.
    let lock_mode = if recipe.lock_path().exists() { LockMode::Check } else { LockMode::Hold };
    println!("making {} levels", recipe.levels_to_make());
    let report = |pack: &BuiltPack| println!("{}: {} levels", pack.name, pack.manifest.counts().count);
    let release = ReleaseBuilder::new(recipe).out_dir(folder).lock_mode(lock_mode).on_pack(&report).run()?;
    for warning in &release.warnings {
        eprintln!("warning: {warning}");
    }
    Ok(())
}
