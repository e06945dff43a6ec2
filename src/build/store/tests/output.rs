use std::fs;

use crate::base::error::Error;
use crate::build::store::Guard;
use crate::build::store::output::{commit, commit_if};

#[test]
fn the_target_changes_only_on_commit_and_nothing_else_stays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/a.txt");
    let stage = |text: &str| vec![Guard::new().create_unchecked(&path).unwrap().fill(text).unwrap()];
    commit(stage("old")).unwrap();
    drop(stage("dropped"));
    commit_if(stage("refused"), || Err(Error::failed("no"))).unwrap_err();
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    commit(stage("new")).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    let names = fs::read_dir(folder.path().join("new")).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.filter(|name| name != ".packgen.lock").count(), 1);
}

#[cfg(unix)]
#[test]
fn only_a_file_system_that_cannot_sync_is_forgiven() {
    use std::fs::File;
    use std::io;

    use rustix::io::Errno;

    use crate::build::store::system::{cannot_sync, sync};

    let (_reader, writer) = io::pipe().unwrap();
    let pipe = File::from(std::os::fd::OwnedFd::from(writer));
    assert!(pipe.sync_all().is_err() && sync(&pipe).is_ok());
    let forgiven = [Errno::NOTSUP, Errno::IO, Errno::NOSPC].map(|code| cannot_sync(&code.into()));
    assert_eq!(forgiven, [true, false, false]);
}

#[test]
fn a_folder_or_a_path_through_a_file_is_refused_at_once() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    for path in ["", "file/a", "missing/"] {
        assert!(Guard::new().create_unchecked(&folder.path().join(path)).is_err(), "{path}");
    }
}
