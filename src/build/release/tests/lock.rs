use crate::build::release::lock::{Lock, LockedPack, Origin};
use crate::pack::profile::settings::Table;

fn locked() -> Lock {
    let origin =
        Origin { inputs: "i".into(), profiles: "p".into(), revisions: [1, 1], packgen: "0.1.7".into() };
    let pack = LockedPack {
        name: "ä".into(),
        count: 5,
        content_sha256: "old".into(),
        shared_stream: true,
        origin: Some(origin),
    };
    Lock { seed: Some("a \"seed\"\n".into()), is_version_1: false, packs: vec![pack] }
}

/// The complaints about a build with other levels, whose origin differs as `edit` says.
fn complaints(edit: impl FnOnce(&mut Origin)) -> String {
    let mut built = locked();
    built.packs[0].content_sha256 = "new".into();
    let origin = built.packs[0].origin.as_mut().unwrap();
    origin.packgen = "0.2.0".into();
    edit(origin);
    locked().unasked_changes(&built).concat()
}

#[test]
fn a_lock_reads_back() {
    assert_eq!(Lock::from_table(&Table::parse(&locked().to_toml(), "lock").unwrap()).unwrap(), locked());
}

#[test]
fn other_levels_are_accepted_only_after_an_edit_and_their_cause_is_named() {
    assert_eq!(complaints(|origin| origin.inputs = "edited".into()), "");
    let said = complaints(|origin| origin.revisions = [2, 1]);
    assert!(
        ["packgen 0.1.7", "packgen 0.2.0", "generator had revision 1, and has revision 2"]
            .iter()
            .all(|it| said.contains(it)),
        "{said}"
    );
    assert!(complaints(|origin| origin.revisions = [1, 2]).contains("the score had revision 1"));
    assert!(complaints(|origin| origin.profiles = "other".into()).contains("a built-in profile"));
}
