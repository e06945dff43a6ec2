//! Joins Mahjong to the pipeline.

use serde::Serialize;

use super::export::{self, Puzzle};
use super::generator::{Dealer, Generator};
use super::level::Level;
use super::params::Params;
use super::play::DealInPlay;
use super::players::Rating;
use super::site::{NO_LAYOUT, Sites};
use super::{draw, import, measure, rules, short_form, text};
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::base::score::Score;
use crate::base::scratch::with_scratch;
use crate::puzzle::drawing::{DrawOptions, Drawing};
use crate::puzzle::import::{ImportLines, LevelTexts};
use crate::puzzle::metrics::{Likeness, Measures, Tally, Wanted};
use crate::puzzle::play::Position;
use crate::puzzle::{
    ExportContext, Family, Flaw, Import, Listing, Locate, Make, Measure, ParamError, Parsed, Play,
    ProfileInfo, Rejection, Show, Store, TextOptions, json_levels,
};

/// One Mahjong profile, ready to deal.
#[derive(Debug)]
pub(crate) struct Mahjong {
    generator: Generator,
    any_faces: bool,
}

/// Plays the deal again for its win rate. A record does not store the rate, since it follows from the deal.
fn win_rate(Level { site, deal }: &Level) -> f64 {
    with_scratch(|dealer: &mut Dealer| dealer.rate(&site.compiled, deal).win_rate())
}

impl Family for Mahjong {
    const LISTING: Listing = Listing {
        name: "mahjong",
        id_letter: 'm',
        generator_revision: 3,
        scoring_revision: 1,
        profiles: &[
            ("mahjong_classic", include_str!("../../../profiles/mahjong_classic.toml")),
            ("mahjong_easy", include_str!("../../../profiles/mahjong_easy.toml")),
            ("mahjong_medium", include_str!("../../../profiles/mahjong_medium.toml")),
            ("mahjong_hard", include_str!("../../../profiles/mahjong_hard.toml")),
            ("mahjong_generated", include_str!("../../../profiles/mahjong_generated.toml")),
        ],
        rejections: &[
            rules::UNWINNABLE,
            rules::UNDECIDED,
            rules::NOT_CLEARED,
            NO_LAYOUT,
            rules::TOO_EASY,
            rules::TOO_HARD,
            rules::UNSOLVABLE,
        ],
        metrics: measure::METRICS,
        fair_metrics: &[],
        line_formats: &[],
        has_effort: false,
    };

    type Params = Params;
    type Level = Level;
    type Rating = Rating;
    type Scratch = Dealer;

    fn resolve(params: Params, locate: Locate) -> Result<Params, ParamError> {
        params.resolve(locate)
    }

    fn new(params: &Params) -> Result<Self, ParamError> {
        let generator = Generator::new(params.sites()?, params.method()?, params.band()?);
        Ok(Self { generator, any_faces: params.any_faces })
    }
}

impl Make for Mahjong {
    fn generate(&self, rng: &mut Rng, dealer: &mut Dealer, level: &mut Level) -> Result<(), Rejection> {
        self.generator.generate(rng, dealer, level)
    }

    fn check(&self, Level { site, deal }: &Level, dealer: &mut Dealer) -> Result<Rating, Flaw> {
        if let Sites::Generated(shapes) = &self.generator.sites
            && let Some(fault) = shapes.fault_of(site.layout())
        {
            return Err(Flaw::Broken(fault));
        }
        deal.replay(site.layout())?;
        if !self.any_faces {
            deal.check_set()?;
        }
        Ok(dealer.rate(&site.compiled, deal))
    }

    fn take_work(&self, dealer: &mut Dealer, draws: u64) -> u64 {
        self.generator.take_work(dealer, draws)
    }

    fn score(rating: &Rating) -> Score {
        rating.score()
    }

    fn admit(&self, rating: &Rating) -> Result<(), Rejection> {
        self.generator.band.judge(*rating)
    }
}

impl ProfileInfo for Mahjong {
    fn patience(&self) -> u64 {
        self.generator.patience()
    }

    /// An earlier loader looks for the layout in the header.
    fn format_version(&self) -> u32 {
        if self.generator.sites.are_generated() { 3 } else { 1 }
    }

    fn has_outlines(&self) -> bool {
        self.generator.sites.are_generated()
    }

    #[cfg(feature = "authoring")]
    fn tunables(&self) -> crate::puzzle::tunables::Tunables {
        super::tuning::tunables(&self.generator)
    }

    fn advice(&self, main: Rejection) -> Option<String> {
        self.generator.advice(main)
    }

    fn tallies(&self) -> Vec<Tally> {
        measure::tallies()
    }
}

impl Store for Mahjong {
    type Puzzle = Puzzle;

    fn write_canonical(&self, level: &Level, _: &mut Dealer, out: &mut Vec<u8>) {
        level.site.canonical_form.write(&level.deal.faces, out);
    }

    fn record(&self, level: &Level, _: &Rating) -> impl Serialize {
        level.record(&self.generator.sites)
    }

    fn read_record(&self, line: &[u8]) -> Result<Level, Flaw> {
        Level::from_record(line, &self.generator.sites)
    }

    fn export(&self, level: &Level, _: &ExportContext) -> Result<Puzzle, Flaw> {
        Ok(Puzzle::new(&level.site.name, level.site.layout(), &level.deal, win_rate(level)))
    }
}

impl Show for Parsed<Mahjong> {
    fn describe(&self, options: TextOptions) -> String {
        let Level { site, deal } = &self.level;
        text::describe(&site.name, site.layout(), deal, win_rate(&self.level), options)
    }

    fn draw(&self, options: DrawOptions) -> Drawing {
        draw::picture(self.level.site.layout(), &self.level.deal, options.solution)
    }
}

impl Measure for Parsed<Mahjong> {
    fn measure_only(&self, wanted: Wanted) -> Result<Measures, Flaw> {
        let measures = measure::measure(self.level.site.layout(), &self.level.deal, *self.rating()?, wanted);
        Ok(Measures {
            outline: self.family.has_outlines().then(|| self.level.site.canonical_form.outline()),
            ..measures
        })
    }

    fn likeness(&self) -> Likeness {
        let Level { site, deal } = &self.level;
        if self.family.has_outlines() {
            Likeness { outline: Some(site.canonical_form.outline()), motifs: measure::places(site.layout()) }
        } else {
            Likeness { outline: None, motifs: measure::visible_faces(site.layout(), deal) }
        }
    }
}

impl Play for Mahjong {
    fn open(full: &serde_json::Value) -> Result<Box<dyn Position>> {
        let (layout, deal) = export::read::<Puzzle>(full)?.proven()?;
        Ok(Box::new(DealInPlay::new(layout, deal)))
    }

    fn shorten(full: &serde_json::Value) -> Option<serde_json::Value> {
        short_form::write(&export::read(full).ok()?).map(Into::into)
    }

    fn lengthen(short: &serde_json::Value, _: u64) -> Result<serde_json::Value> {
        short.as_str().and_then(short_form::read).ok_or_else(|| Error::input("its tiles are damaged"))
    }
}

impl Import for Mahjong {
    fn split(source: ImportLines) -> LevelTexts {
        json_levels(source)
    }

    fn adopt(text: &str, dealer: &mut Dealer) -> Result<(Params, Level), Flaw> {
        import::adopt(text, dealer)
    }
}
