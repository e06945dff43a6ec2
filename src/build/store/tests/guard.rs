use std::fs;

use crate::base::error::Cause;
use crate::build::{Guard, OutputKind, draw_seed};

const NOTES: OutputKind = OutputKind::new("page of notes", |file| file.first_line() == "notes");

#[test]
fn only_an_earlier_output_or_an_empty_file_is_replaced_without_force() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    for (old, is_replaced) in [("", true), ("notes\n1", true), ("\u{feff}notes\r\n1", true), ("mine", false)]
    {
        // A new file has no stamp of the round before.
        let _ = fs::remove_file(&path);
        fs::write(&path, old).unwrap();
        let outcome = Guard::new().create(&path, NOTES).and_then(|file| file.save("new"));
        assert_eq!(outcome.is_ok(), is_replaced, "{old}");
        assert_eq!(fs::read_to_string(&path).unwrap(), if is_replaced { "new" } else { old });
    }
    Guard::new().force(true).create(&path, NOTES).unwrap().save("forced").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "forced");
}

#[test]
#[cfg(unix)]
fn an_edited_output_is_kept_though_it_looks_like_an_earlier_one() {
    // The system's temporary folder may lie in memory, where files have no extended attributes.
    let folder = tempfile::tempdir_in(std::env::current_exe().unwrap().parent().unwrap()).unwrap();
    let path = folder.path().join("a.txt");
    let save = |text| Guard::new().create(&path, NOTES)?.save(text);
    save("notes\n1").unwrap();
    save("notes\n2").unwrap();
    fs::write(&path, "notes\n3").unwrap();
    assert!(save("notes\n4").unwrap_err().to_string().contains("has been edited"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "notes\n3");
}

#[test]
fn an_input_is_kept_even_with_force() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    fs::write(&path, "notes").unwrap();
    let guard = Guard::new().force(true).input(&path);
    let error = guard.create(folder.path().join("new/../a.txt"), NOTES).unwrap_err();
    assert_eq!(error.cause(), Cause::WouldLose);
}

#[test]
fn a_file_that_appears_during_the_work_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    let file = Guard::new().create(&path, NOTES).unwrap();
    fs::write(&path, "mine").unwrap();
    assert_eq!(file.save("notes").unwrap_err().file(), Some(&*path));
    assert_eq!(fs::read_to_string(&path).unwrap(), "mine");
}

#[test]
fn an_unmarked_file_may_only_grow() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.sdm");
    let save = |text| Guard::new().create(&path, OutputKind::unmarked("list"))?.save(text);
    assert_eq!(
        ["1\n", "1\n2\n", "1\n2\n", "1\n", "3\n4\n5\n"].map(|text| save(text).is_ok()),
        [true, true, true, false, false]
    );
}

#[test]
fn drawn_seeds_are_short_and_differ() {
    let [one, other] = [draw_seed().unwrap(), draw_seed().unwrap()];
    assert_eq!((one.len(), one.find('-')), (11, Some(5)));
    assert_ne!(one, other);
}
