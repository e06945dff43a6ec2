use std::path::{Path, PathBuf};

use crate::analysis::paths::{shown_path, without_absolute_paths};

#[test]
fn an_absolute_path_keeps_only_what_tells_it_from_the_others() {
    let paths = ["/home/jo/v1/a.zst", "/home/jo/v2/a.zst", "/home/jo/v2/b.zst", "game/c.zst"].map(Path::new);
    assert_eq!(paths.map(|path| shown_path(path, &paths)), ["v1/a.zst", "v2/a.zst", "b.zst", "game/c.zst"]);
}

#[test]
fn a_message_loses_its_folders() {
    let paths = ["/home/jo/p.toml", "/"].map(PathBuf::from);
    assert_eq!(without_absolute_paths("/home/jo/p.toml:3: 8 / 2", &paths), "p.toml:3: 8 / 2");
}
