use std::path::Path;

use super::{cramped, write};
use crate::build::pipeline::skipped::Skipped;
use crate::build::{PackBuilder, Shard, ShardMerge};
use crate::generate::{DUPLICATE, OUT_OF_BAND, Reason};

#[test]
fn rejections_are_stored_as_streaks_and_repeats_as_unknown() {
    let profile =
        cramped().with_conditions(["blanks > 0", "score > 0"].map(|text| text.parse().unwrap())).unwrap();
    let mut skipped = Skipped::untried(7);
    for rejection in [DUPLICATE, OUT_OF_BAND, OUT_OF_BAND, DUPLICATE] {
        skipped.push(profile.kind(), rejection.into());
    }
    skipped.push(profile.kind(), Reason::Condition(1));
    assert_eq!(skipped.to_string(), "?8b2?1B1");
    let reasons: Vec<_> = skipped.streaks.iter().map(|streak| streak.reason(&profile)).collect();
    assert_eq!(reasons, [None, Some(OUT_OF_BAND.into()), None, Some(Reason::Condition(1))]);
    assert_eq!(skipped.streaks[3].reason(&cramped()), None);
    assert_eq!(Skipped::parse("?8b2?1B1"), Some(skipped));
    assert_eq!(Skipped::parse("b2?"), None);
}

#[test]
fn a_shard_names_no_absolute_path_and_its_base_is_found_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let base = write(PackBuilder::new(&cramped(), 20), folder.path(), "base");
    let run = || PackBuilder::new(&cramped(), 90).extend(base.clone());
    let shards = [1, 2]
        .map(|index| write(run().shard(Shard::new(index, 2).unwrap()), folder.path(), &index.to_string()));
    let named = &shards[0].header.shard.as_ref().unwrap().extend.as_ref().unwrap().path;
    assert_eq!(named, Path::new("base.jsonl.zst"));
    let merge = ShardMerge::open(shards.iter().map(|shard| shard.path())).unwrap();
    let merged = merge.write(folder.path().join("merged.jsonl.zst")).unwrap();
    assert_eq!(merged.content_sha256(), write(run(), folder.path(), "whole").content_sha256());
}
