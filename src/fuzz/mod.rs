//! Feeds any bytes to each parser, and then uses what it returns. `scripts/fuzz.sh` and the seeded
//! tests of this folder call it, and look for panics. A normal build does not have this module.

mod samples;
#[cfg(test)]
mod tests;

use std::path::Path;

use sha2::{Digest, Sha256};

use crate::base::error::{Error, Result};
use crate::base::language::Language;
use crate::base::parallel::Jobs;
use crate::base::rng::Rng;
use crate::base::{digest, text};
use crate::build::Import;
use crate::build::{Export, ExportFormat, Recipe, ShardMerge, verify_against};
use crate::conditions::{Condition, Expectation, FigureCollector};
use crate::families::mahjong;
use crate::families::sudoku;
use crate::families::sudoku::{Backtracker, Solver};
use crate::game::Game;
use crate::model::{Calibrator, Model, PlaysReader};
use crate::pack::Pack;
use crate::pack::profile::settings::Table;
use crate::pack::profile::{Draft, Profile};
use crate::puzzle::drawing::DrawOptions;
use crate::puzzle::{Flaw, TextOptions};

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
pub const PARSERS: [Parser; 13] = [
    Parser { name: "pack", samples: samples::packs, feed: feed_pack },
    Parser { name: "profile", samples: samples::profiles, feed: feed_profile },
    Parser { name: "condition", samples: samples::conditions, feed: feed_condition },
    Parser { name: "recipe", samples: samples::recipes, feed: feed_recipe },
    Parser { name: "sudoku", samples: samples::puzzles, feed: feed_sudoku },
    Parser { name: "layout", samples: samples::layouts, feed: feed_layout },
    Parser { name: "mask", samples: samples::masks, feed: feed_mask },
    Parser { name: "deal", samples: samples::deals, feed: feed_deal },
    Parser { name: "import", samples: samples::foreign_levels, feed: feed_import },
    Parser { name: "game", samples: samples::saved_games, feed: feed_game },
    Parser { name: "catalogue", samples: samples::catalogues, feed: feed_catalogue },
    Parser { name: "plays", samples: samples::plays, feed: feed_plays },
    Parser { name: "model", samples: samples::models, feed: feed_model },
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
    let path = folder.join("fuzzed.jsonl.zst");
    let jobs = Jobs::new(1)?;
    let compressed = zstd::bulk::compress(&resealed(content), 1).map_err(Error::failed)?;
    std::fs::write(&path, compressed).map_err(Error::failed)?;
    let pack = Pack::open(&path)?;
    // Only `verify` proves levels first, so the other readers meet broken ones.
    for format in ExportFormat::all() {
        let _ = Export::new(&pack, format).jobs(jobs).stream(|_| Ok(()));
    }
    for level in pack.levels().flatten() {
        let _ = level.to_text_with(TextOptions { solution: true, steps: true, ..Default::default() });
        let _ = level.draw(DrawOptions { solution: true, ..DrawOptions::default() });
        let _ = Game::new(&level).map(|game| game.hint(Language::German));
    }
    let _ = verify_against(&pack, &pack);
    // A shard may state any count. Merging would then make that many levels, which is slow but no fault.
    if pack.header.shard.as_ref().is_some_and(|note| note.count < 10) {
        let guard = crate::build::Guard::new().force(true);
        ShardMerge::open([path])?.guard(guard).jobs(jobs).write(folder.join("merged.jsonl.zst"))?;
    }
    pack.verify_with(jobs, &|_| {})?;
    Ok(())
}

/// No profile that loads may lead its generator to break a rule.
fn try_out(profile: &Profile) {
    let mut maker = profile.maker();
    for candidate in 0..2 {
        let made = maker.make(&mut Rng::stream(0, candidate)).map(drop);
        assert!(!matches!(made, Err(Flaw::Broken(_))), "{made:?} with {profile:?}");
    }
}

fn table(bytes: &[u8]) -> Result<Table> {
    Table::parse(&text::decode(bytes, "fuzzed")?, "fuzzed")
}

fn feed_profile(bytes: &[u8], folder: &Path) -> Result<()> {
    try_out(&Draft::from_table(&table(bytes)?, folder)?.resolve()?);
    Ok(())
}

/// Whatever parses must print as text that parses to the same, since packs store conditions as text.
fn feed_condition(bytes: &[u8], _: &Path) -> Result<()> {
    let text = text::decode(bytes, "fuzzed")?;
    let profile = Profile::load("klasse_1")?;
    if let Ok(expectation) = text.parse::<Expectation>() {
        assert_eq!(expectation.to_string().parse().ok().as_ref(), Some(&expectation));
        let mut collector = FigureCollector::new(&profile, expectation.figure())?;
        collector.add(&profile.level("fuzzed")?)?;
        expectation.holds(collector.value(1.0));
        return Ok(());
    }
    let condition: Condition = text.parse()?;
    assert_eq!(condition.to_string().parse().ok().as_ref(), Some(&condition));
    profile.with_conditions([condition])?;
    Ok(())
}

fn feed_recipe(bytes: &[u8], folder: &Path) -> Result<()> {
    let recipe = Recipe::from_table(&table(bytes)?, &folder.join("fuzzed.toml"))?;
    assert!(recipe.levels_to_make() > 0);
    Ok(())
}

fn feed_sudoku(bytes: &[u8], _: &Path) -> Result<()> {
    for grid in sudoku::parse(bytes, "fuzzed")? {
        let _ = Backtracker::default().solve(&grid);
    }
    sudoku::Reader::new(bytes, "fuzzed").numbered(1)?.position("fuzzed").map(drop)
}

fn feed_layout(bytes: &[u8], folder: &Path) -> Result<()> {
    std::fs::write(folder.join("fuzzed.layout"), bytes).map_err(Error::failed)?;
    let profile = b"id = 'a'\nfamily = 'mahjong'\nparams = { layout = 'fuzzed.layout', dealer = 'build' }";
    feed_profile(profile, folder)
}

fn feed_mask(bytes: &[u8], folder: &Path) -> Result<()> {
    std::fs::write(folder.join("fuzzed.mask"), bytes).map_err(Error::failed)?;
    let profile = b"id = 'a'\nfamily = 'crossword'\n\
                    params = { mask = 'fuzzed.mask', max_value = 50, allowed_operators = ['+', '-'] }";
    feed_profile(profile, folder)
}

fn feed_deal(bytes: &[u8], _: &Path) -> Result<()> {
    mahjong::DealSolver::new().budget(100_000).jobs(Jobs::new(1)?).solve_lines(bytes, "fuzzed", |_, _| Ok(()))
}

/// The first line names the family. Whatever an import accepts must verify, and hints must win it.
fn feed_import(bytes: &[u8], folder: &Path) -> Result<()> {
    let (family, levels) = bytes.split_at(memchr::memchr(b'\n', bytes).map_or(0, |newline| newline + 1));
    let jobs = Jobs::new(1)?;
    let path = folder.join("fuzzed.txt");
    let out = folder.join("imported.jsonl.zst");
    std::fs::write(&path, levels).map_err(Error::failed)?;
    let import = Import::new(String::from_utf8_lossy(family).trim(), [path]);
    import.guard(crate::build::Guard::new().force(true)).jobs(jobs).write(&out)?;
    let pack = Pack::open(&out).expect("an imported pack opens");
    pack.verify_with(jobs, &|_| {}).expect("an imported pack verifies");
    let mut game = pack.level(1).and_then(|level| Game::new(&level)).expect("an imported level is playable");
    follow_hints(&mut game, 3);
    Ok(())
}

/// No hint may offer a move that the game refuses.
fn follow_hints(game: &mut Game, most: usize) {
    for _ in 0..most {
        let Some(next) = game.hint(Language::English).advice.action else { return };
        game.play(next).expect("a hint's move is legal");
    }
}

fn feed_game(bytes: &[u8], _: &Path) -> Result<()> {
    let mut game = Game::restore(&text::decode(bytes, "fuzzed")?)?;
    game.view();
    game.conflicts();
    game.redo();
    game.undo();
    let _ = game.reshuffle("fuzzed");
    follow_hints(&mut game, 3);
    Game::restore(&game.save()).expect("a saved game can be restored");
    Ok(())
}

/// Only the first few catalogues that are sound get as far as the hints, since a program can load no more.
fn feed_catalogue(bytes: &[u8], _: &Path) -> Result<()> {
    let language = Language::from_catalogue(&text::decode(bytes, "fuzzed")?)?;
    for level in &*samples::SMALL_LEVELS {
        let game = Game::new(level)?;
        game.hint(language);
        game.view_in(language);
        level.draw(DrawOptions { solution: true, language, ..DrawOptions::default() })?;
    }
    Ok(())
}

fn feed_plays(bytes: &[u8], _: &Path) -> Result<()> {
    let plays = PlaysReader::new().read_from(bytes, "fuzzed")?;
    let fit = Calibrator::new(std::slice::from_ref(&*samples::PLAYED), &plays).jobs(Jobs::new(1)?).run()?;
    Model::from_table(&table(fit.model.to_toml().as_bytes())?).expect("a fitted model can be read");
    Ok(())
}

fn feed_model(bytes: &[u8], _: &Path) -> Result<()> {
    let model = Model::from_table(&table(bytes)?)?;
    model.predict(&samples::PLAYED.level(1)?)?;
    Ok(())
}
