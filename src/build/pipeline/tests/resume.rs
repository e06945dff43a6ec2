use super::{cramped, write};
use crate::build::PackBuilder;
use crate::build::pipeline::Plan;
use crate::build::pipeline::resume::skippable;
use crate::generate::{Counts, Part};
use crate::pack::Pack;

fn skipped(base: &Pack, seed: &str) -> Counts {
    skippable(&Plan { base: Some(base.clone()), ..Plan::default() }, &Part::plain(&cramped(), seed, 1))
}

#[test]
fn each_extension_starts_behind_the_last_and_gets_the_levels_of_one_long_run() {
    let folder = tempfile::tempdir().unwrap();
    let run = |count| PackBuilder::new(&cramped(), count).seed("one");
    let first = write(run(40), folder.path(), "first");
    let second = write(run(70).extend(first), folder.path(), "second");
    let whole = write(run(70), folder.path(), "whole");
    let ids = |pack: &Pack| pack.levels().map(|level| level.unwrap().id()).collect::<Vec<_>>();
    assert_eq!(ids(&second), ids(&whole));
    assert_eq!(skipped(&second, "one"), skipped(&whole, "one"));
    assert_eq!(skipped(&second, "one").candidates, whole.closing.total.candidates);
    assert_eq!(skipped(&second, "another"), Counts::default());
}

#[test]
fn nothing_is_skipped_if_the_pack_has_left_levels_to_another() {
    let folder = tempfile::tempdir().unwrap();
    let run = |count| PackBuilder::new(&cramped(), count).seed("one");
    let other = write(run(5), folder.path(), "other");
    let base = write(run(5).exclude(other), folder.path(), "base");
    assert_eq!(skipped(&base, "one"), Counts::default());
}
