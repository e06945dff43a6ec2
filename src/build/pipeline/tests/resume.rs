use super::{cramped, write};
use crate::build::PackBuilder;
use crate::build::pipeline::Plan;
use crate::build::pipeline::resume::skippable;
use crate::generate::{Counts, Part};
use crate::pack::Pack;
use crate::pack::profile::Profile;

fn skipped(base: &Pack, seed: &str) -> Counts {
    let part = Part::plain(&base.header.segments[0].profile, seed, 1);
    skippable(&Plan { base: Some(base.clone()), ..Plan::default() }, &part)
}

/// A pack of 40 levels, its extension to 70, and 70 levels from one run.
fn extended_and_whole(profile: &Profile) -> [Pack; 3] {
    let folder = tempfile::tempdir().unwrap();
    let run = |count| PackBuilder::new(profile, count).seed("one");
    let first = write(run(40), folder.path(), "first");
    let second = write(run(70).extend(first.clone()), folder.path(), "second");
    let whole = write(run(70), folder.path(), "whole");
    let ids = |pack: &Pack| pack.levels().map(|level| level.unwrap().id()).collect::<Vec<_>>();
    assert_eq!(ids(&second), ids(&whole));
    [first, second, whole]
}

#[test]
fn each_extension_starts_behind_the_last() {
    let [_, second, whole] = extended_and_whole(&Profile::load("klasse_1").unwrap());
    assert_eq!(skipped(&second, "one"), skipped(&whole, "one"));
    assert_eq!(skipped(&second, "one").candidates, whole.closing.total.candidates);
    assert_eq!(skipped(&second, "another"), Counts::default());
}

/// Its statistics cannot tell those levels from the levels of some other excluded pack.
#[test]
fn an_extension_that_met_shipped_levels_again_is_not_skipped() {
    let [first, second, _] = extended_and_whole(&cramped());
    assert_eq!(skipped(&second, "one").candidates, first.closing.total.candidates);
}

#[test]
fn nothing_is_skipped_if_the_pack_has_left_levels_to_another() {
    let folder = tempfile::tempdir().unwrap();
    let run = |count| PackBuilder::new(&cramped(), count).seed("one");
    let other = write(run(5), folder.path(), "other");
    let base = write(run(5).exclude(other), folder.path(), "base");
    assert_eq!(skipped(&base, "one"), Counts::default());
}
