//! A program can stream levels, write, extend, merge and export packs, and build and compare releases.

use std::cell::Cell;
use std::fs;

use packgen::build::{
    BuildWarning, Export, ExportFormat, Fate, Guard, LockMode, PackBuilder, PackStatus, Recipe, Release,
    ReleaseBuilder, ReleaseDiff, Shard, ShardMerge,
};
use packgen::generate::LevelStream;
use packgen::{Cause, Error, Jobs, Pack, Profile};

fn profile() -> Profile {
    Profile::load("klasse_1").unwrap()
}

fn ids(pack: &Pack) -> Vec<String> {
    pack.levels().map(|level| level.unwrap().id()).collect()
}

#[test]
fn a_stream_a_pack_and_merged_shards_have_the_same_levels_and_statistics() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, one, two, merged] =
        ["w", "1", "2", "m"].map(|name| folder.path().join(format!("{name}.jsonl.zst")));
    let made = Cell::new(0);
    let progress = |more| made.set(made.get() + more);
    let mut streamed = Vec::new();
    let stats =
        LevelStream::new(&profile(), "s", 12).jobs(Jobs::new(3).unwrap()).progress(&progress).run(|level| {
            streamed.push(level.id());
            Ok(())
        });
    let builder = || PackBuilder::new(&profile(), 12).seed("s");
    let manifest = builder().progress(&progress).write(&whole).unwrap();
    assert_eq!((ids(&Pack::open(&whole).unwrap()), made.get()), (streamed, 24));
    assert_eq!(*manifest.segments()[0].stats(), stats.unwrap());

    builder().shard(Shard::new(1, 2).unwrap()).write(&one).unwrap();
    builder().shard("2/2".parse().unwrap()).write(&two).unwrap();
    let merged = ShardMerge::open([two, one]).unwrap().write(merged).unwrap();
    assert_eq!(merged.content_sha256(), manifest.content_sha256());
}

#[test]
fn an_error_of_the_visitor_ends_a_stream() {
    let error =
        LevelStream::new(&profile(), "s", 1_000_000).run(|_| Err(Error::failed("enough"))).unwrap_err();
    assert_eq!(error.to_string(), "enough");
}

/// Windows may refuse the first extension too, because the second holds the pack open.
#[test]
#[cfg(unix)]
fn of_two_extensions_in_place_the_second_fails_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.jsonl.zst");
    PackBuilder::new(&profile(), 3).write(&path).unwrap();
    let base = Pack::from_bytes(&fs::read(&path).unwrap()).unwrap();
    let extension = |seed| {
        PackBuilder::new(&profile(), 6)
            .seed(seed)
            .extend(Pack::open(&path).unwrap())
            .guard(Guard::new().force(true))
    };
    let (first, second) = (extension("one"), extension("two"));
    let winner = first.write(&path).unwrap();
    assert_eq!(second.write(&path).unwrap_err().cause(), Cause::WouldLose);
    let pack = Pack::open(&path).unwrap();
    assert_eq!(pack.content_sha256(), winner.content_sha256());
    assert_eq!(packgen::build::verify_against(&pack, &base).unwrap().added, 3);
}

#[test]
fn inputs_are_protected_without_being_named_to_the_guard() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.jsonl.zst");
    PackBuilder::new(&profile(), 3).write(&path).unwrap();
    let pack = Pack::open(&path).unwrap();
    let force = Guard::new().force(true);
    let error =
        PackBuilder::new(&profile(), 4).exclude(pack.clone()).guard(force.clone()).write(&path).unwrap_err();
    assert_eq!((error.cause(), error.file()), (Cause::WouldLose, Some(&*path)));

    let renamed = folder.path().join("a.bin");
    fs::copy(&path, &renamed).unwrap();
    let error = Export::new(&Pack::open(&renamed).unwrap(), ExportFormat::Csv)
        .guard(force)
        .save(&renamed)
        .unwrap_err();
    assert_eq!(error.cause(), Cause::WouldLose);
}

#[test]
fn a_recipe_is_built_updated_and_compared() {
    let folder = tempfile::tempdir().unwrap();
    let [path, v1, v2] = ["r.toml", "v1", "v2"].map(|name| folder.path().join(name));
    let builder = |text: &str| {
        fs::write(&path, text).unwrap();
        ReleaseBuilder::new(Recipe::open(&path).unwrap())
    };
    let launch = "seed = 's'\n[[pack]]\nname = 'a'\nprofile = 'klasse_1'\ncount = 4\n";
    assert_eq!(builder(launch).out_dir(&v1).run().unwrap().warnings, []);
    let grown = launch.replace('4', "5");
    assert_eq!(builder(&grown).lock_mode(LockMode::Check).run().unwrap_err().cause(), Cause::Differs);

    let old = Release::open(&v1).unwrap();
    let retired = ids(old.pack("a").unwrap()).remove(1);
    let update = format!("shipped = 'v1'\n{grown}retire = ['{retired}']");
    let built = builder(&update).out_dir(&v2).run().unwrap();
    assert_eq!((built.packs[0].path.parent(), built.warnings), (Some(&*v2), vec![]));
    let diff = ReleaseDiff::between(&old, &Release::open(&v2).unwrap()).unwrap();
    assert_eq!((diff.counts.kept, diff.counts.added, diff.packs[0].diff.status), (3, 1, PackStatus::Changed));
    let change = &diff.packs[0].diff.changes[0];
    assert!(change.id == retired && matches!(change.fate, Fate::Replaced { at: 2, .. }));

    let warnings = builder(launch).run().unwrap().warnings;
    assert_eq!(warnings, [BuildWarning::DiffersFromLock { pack: "a".to_owned() }]);
}

#[test]
fn a_fault_in_a_recipe_has_its_file_and_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("r.toml");
    fs::write(&path, "[[pack]]\nname = 'a'\nprofile = 'klasse_1'\ncount = -1\n").unwrap();
    let error = Recipe::open(&path).unwrap_err();
    assert_eq!((error.file(), error.line()), (Some(&*path), Some(4)));
}
