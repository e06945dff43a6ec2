//! A way into every parser, and into all that trusts its result, for `scripts/fuzz.sh` and for the
//! seeded tests beside this file. A panic is a finding. A normal build does not have this module.

mod samples;
#[cfg(test)]
mod tests;

use std::path::Path;

use sha2::{Digest, Sha256};

use crate::base::error::{Error, Result};
use crate::base::id::IdSet;
use crate::base::parallel::Jobs;
use crate::base::rng::Rng;
use crate::base::{digest, text};
use crate::family::drawing::DrawOptions;
use crate::family::{DescribeOptions, Flaw};
use crate::pack::{self, Pack};
use crate::pipeline::{Run, Shards};
use crate::profile::settings::Table;
use crate::profile::{Draft, Profile};
use crate::release::Recipe;
use crate::store::Format;
use crate::sudoku::{Backtracker, Solver};
use crate::{mahjong, sudoku};

/// One kind of input.
pub struct Parser {
    /// As `scripts/fuzz.sh` takes it.
    pub name: &'static str,
    /// Valid inputs to start from.
    pub samples: fn() -> Vec<Vec<u8>>,
    /// Reads and uses any bytes. It may write into the folder.
    pub feed: fn(&[u8], &Path) -> Result<()>,
}

/// Every parser that is our own.
pub const PARSERS: [Parser; 6] = [
    Parser { name: "pack", samples: samples::packs, feed: feed_pack },
    Parser { name: "profile", samples: samples::profiles, feed: feed_profile },
    Parser { name: "recipe", samples: samples::recipes, feed: feed_recipe },
    Parser { name: "sudoku", samples: samples::puzzles, feed: feed_sudoku },
    Parser { name: "layout", samples: samples::layouts, feed: feed_layout },
    Parser { name: "deal", samples: samples::deals, feed: feed_deal },
];

/// Gives a pack's content a true digest and seal, without which no edit would get past the scanner.
fn resealed(content: &[u8]) -> Vec<u8> {
    let last_line = memchr::memrchr(b'\n', content.trim_ascii_end()).map_or(0, |newline| newline + 1);
    let Some(at) = memchr::memmem::rfind(&content[last_line..], br#""sha256":""#) else {
        return content.to_vec();
    };
    let hex = |bytes: &[u8]| digest::hex(&Sha256::new_with_prefix(bytes));
    let mut sealed = content[..last_line + at].to_vec();
    sealed.extend(format!(r#""sha256":"{}""#, hex(&content[..last_line])).bytes());
    sealed.extend(format!(",\"seal\":\"{}\"}}\n", hex(&sealed)).bytes());
    sealed
}

fn feed_pack(content: &[u8], folder: &Path) -> Result<()> {
    let (path, jobs) = (folder.join("fuzzed.jsonl.zst"), Jobs::new(1)?);
    let compressed = zstd::bulk::compress(&resealed(content), 1).map_err(Error::failed)?;
    std::fs::write(&path, compressed).map_err(Error::failed)?;
    let pack = Pack::open(&path)?;
    // Only `verify` proves levels first, so the other readers meet broken ones.
    for format in Format::all() {
        let _ = crate::store::export(&pack, format, jobs, &|_| {}, |_| Ok(()));
    }
    for level in pack.levels().flatten() {
        let _ = level.describe(DescribeOptions { solution: true, steps: true });
        let _ = level.draw(DrawOptions { solution: true, ..DrawOptions::default() });
    }
    // A shard may ask for any count, and topping up to a large one is honest work.
    if pack.header.shard.as_ref().is_some_and(|note| note.count < 10) {
        let (shards, run) = (Shards::open(&[path])?, Run { jobs, force: true, progress: &|_| {} });
        shards.plan(&[])?.write(&folder.join("merged.jsonl.zst"), &IdSet::default(), &[shards], run)?;
    }
    pack::verify(&pack, jobs, &|_| {})
}

/// No profile that loads may lead its generator to break a rule.
fn try_out(profile: &Profile) {
    let mut worker = profile.engine().worker();
    for candidate in 0..2 {
        let made = worker.make(&mut Rng::stream(0, candidate)).map(drop);
        assert!(!matches!(made, Err(Flaw::Broken(_))), "{made:?} with {profile:?}");
    }
}

fn table(bytes: &[u8]) -> Result<Table> {
    Table::parse(&text::decode(bytes, "fuzzed")?, "fuzzed")
}

fn feed_profile(bytes: &[u8], folder: &Path) -> Result<()> {
    Draft::from_table(&table(bytes)?, folder)?.resolve().map(|profile| try_out(&profile))
}

fn feed_recipe(bytes: &[u8], folder: &Path) -> Result<()> {
    let recipe = Recipe::from_table(&table(bytes)?, &folder.join("fuzzed.toml"))?;
    assert!(recipe.new_count() > 0);
    Ok(())
}

fn feed_sudoku(bytes: &[u8], _: &Path) -> Result<()> {
    for grid in sudoku::parse(bytes, "fuzzed")? {
        let _ = Backtracker::default().solve(&grid);
    }
    Ok(())
}

fn feed_layout(bytes: &[u8], folder: &Path) -> Result<()> {
    std::fs::write(folder.join("fuzzed.layout"), bytes).map_err(Error::failed)?;
    let profile = b"id = 'a'\nfamily = 'mahjong'\nparams = { layout = 'fuzzed.layout', dealer = 'build' }";
    feed_profile(profile, folder)
}

fn feed_deal(bytes: &[u8], _: &Path) -> Result<()> {
    mahjong::batch::LineSolver::default().decide(&text::decode(bytes, "fuzzed")?, 100_000).map(drop)
}
