//! Joins Mahjong to the pipeline.

use serde::Serialize;

use super::canonical::CanonicalForm;
use super::compiled_layout::CompiledLayout;
use super::export::{self, Puzzle};
use super::formats::NamedLayout;
use super::generator::{Dealer, Generator};
use super::layout::Layout;
use super::level::Deal;
use super::params::Params;
use super::play::DealInPlay;
use super::players::Rating;
use super::{draw, import, measure, rules, text};
use crate::base::error::Result;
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
    layout_name: String,
    generator: Generator,
    canonical_form: CanonicalForm,
    any_faces: bool,
}

impl Mahjong {
    fn layout(&self) -> &Layout {
        &self.generator.compiled.layout
    }

    /// Plays the deal again for its win rate. A record does not store the rate, since it follows from the deal.
    fn win_rate(&self, deal: &Deal) -> f64 {
        with_scratch(|dealer: &mut Dealer| dealer.rate(&self.generator.compiled, deal).win_rate())
    }
}

impl Family for Mahjong {
    const LISTING: Listing = Listing {
        name: "mahjong",
        id_letter: 'm',
        generator_revision: 1,
        scoring_revision: 1,
        profiles: &[
            ("mahjong_classic", include_str!("../../../profiles/mahjong_classic.toml")),
            ("mahjong_easy", include_str!("../../../profiles/mahjong_easy.toml")),
            ("mahjong_medium", include_str!("../../../profiles/mahjong_medium.toml")),
            ("mahjong_hard", include_str!("../../../profiles/mahjong_hard.toml")),
        ],
        rejections: &[
            rules::UNWINNABLE,
            rules::UNDECIDED,
            rules::NOT_CLEARED,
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
    type Level = Deal;
    type Rating = Rating;
    type Scratch = Dealer;

    fn resolve(params: Params, locate: Locate) -> Result<Params, ParamError> {
        params.resolve(locate)
    }

    fn new(params: &Params) -> Result<Self, ParamError> {
        let NamedLayout { name: layout_name, layout } = params.layout()?;
        let method = params.method()?;
        let band = params.band()?;
        let canonical_form = CanonicalForm::new(&layout);
        let generator = Generator { compiled: CompiledLayout::new(layout), method, band };
        Ok(Self { layout_name, generator, canonical_form, any_faces: params.any_faces })
    }
}

impl Make for Mahjong {
    fn generate(&self, rng: &mut Rng, dealer: &mut Dealer, deal: &mut Deal) -> Result<(), Rejection> {
        self.generator.generate(rng, dealer, deal)
    }

    fn check(&self, deal: &Deal, dealer: &mut Dealer) -> Result<Rating, Flaw> {
        deal.replay(self.layout())?;
        if !self.any_faces {
            deal.check_set()?;
        }
        Ok(dealer.rate(&self.generator.compiled, deal))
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

    fn has_outlines(&self) -> bool {
        false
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

    fn write_canonical(&self, deal: &Deal, _: &mut Dealer, out: &mut Vec<u8>) {
        self.canonical_form.write(&deal.faces, out);
    }

    fn record(&self, deal: &Deal, _: &Rating) -> impl Serialize {
        deal.record()
    }

    fn read_record(&self, line: &[u8]) -> Result<Deal, Flaw> {
        Deal::from_record(line, self.layout().len())
    }

    fn export(&self, deal: &Deal, _: &ExportContext) -> Result<Puzzle, Flaw> {
        Ok(Puzzle::new(&self.layout_name, self.layout(), deal, self.win_rate(deal)))
    }
}

impl Show for Parsed<Mahjong> {
    fn describe(&self, options: TextOptions) -> String {
        let win_rate = self.family.win_rate(&self.level);
        text::describe(&self.family.layout_name, self.family.layout(), &self.level, win_rate, options)
    }

    fn draw(&self, options: DrawOptions) -> Drawing {
        draw::picture(self.family.layout(), &self.level, options.solution)
    }
}

impl Measure for Parsed<Mahjong> {
    fn measure_only(&self, wanted: Wanted) -> Result<Measures, Flaw> {
        let rating = self.rating()?;
        Ok(measure::measure(self.family.layout(), &self.level, *rating, wanted))
    }

    fn likeness(&self) -> Likeness {
        measure::likeness(self.family.layout(), &self.level)
    }
}

impl Play for Mahjong {
    fn open(full: &serde_json::Value) -> Result<Box<dyn Position>> {
        let (layout, deal) = export::read::<Puzzle>(full)?.proven()?;
        Ok(Box::new(DealInPlay::new(layout, deal)))
    }
}

impl Import for Mahjong {
    fn split(source: ImportLines) -> LevelTexts {
        json_levels(source)
    }

    fn adopt(text: &str, dealer: &mut Dealer) -> Result<(Params, Deal), Flaw> {
        import::adopt(text, dealer)
    }
}
