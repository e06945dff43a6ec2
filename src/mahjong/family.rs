//! Joins Mahjong to the pipeline.

use serde::Serialize;

use super::canonical::Canon;
use super::choice::{CLASSES, Choice};
use super::dealer::{self, Band, Dealer, Method};
use super::faces::dealt_sizes;
use super::formats::NamedLayout;
use super::layout::Tile;
use super::params::Params;
use super::players::Rating;
use super::record::{self, FullTile};
use super::rules::Deal;
use super::view;
use super::wiring::Wiring;
use crate::base::rng::Rng;
use crate::base::score::Score;
use crate::family::drawing::{DrawOptions, Drawing};
use crate::family::metrics::{Label, Measures, Metric, Tally};
use crate::family::{
    DescribeOptions, ExportContext, Family, Flaw, Import, Listing, Locate, Make, Measure, ParamError, Play,
    Rejection, Show, Store,
};

/// One Mahjong profile, ready to deal.
#[derive(Debug)]
pub(crate) struct Mahjong {
    layout_name: String,
    wiring: Wiring,
    canon: Canon,
    method: Method,
    band: Band,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FullLevel<'a> {
    layout: &'a str,
    win_rate: f64,
    opening_moves: usize,
    mean_choice: f64,
    tiles: Vec<FullTile>,
    solution: Vec<[Tile; 2]>,
}

impl Family for Mahjong {
    const LISTING: Listing = Listing {
        name: "mahjong",
        id_letter: 'm',
        generator_revision: 1,
        scoring_revision: 1,
        profiles: &[
            ("mahjong_classic", include_str!("../../profiles/mahjong_classic.toml")),
            ("mahjong_easy", include_str!("../../profiles/mahjong_easy.toml")),
            ("mahjong_medium", include_str!("../../profiles/mahjong_medium.toml")),
            ("mahjong_hard", include_str!("../../profiles/mahjong_hard.toml")),
        ],
        rejections: &[
            dealer::UNWINNABLE,
            dealer::UNDECIDED,
            dealer::NOT_CLEARED,
            dealer::TOO_EASY,
            dealer::TOO_HARD,
        ],
        metrics: &[
            Metric {
                key: "opening_moves",
                title: "Opening moves",
                unit: "free pairs at the start",
                decimals: 0,
            },
            Metric { key: "mean_choice", title: "Choice", unit: "free pairs per turn", decimals: 2 },
            Metric { key: "win_rate", title: "Win rate", unit: "share of random games", decimals: 3 },
            Metric { key: "tiles_left", title: "Tiles left", unit: "per random game", decimals: 1 },
        ],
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
        let (method, band) = (params.method()?, params.band()?);
        Ok(Self { layout_name, canon: Canon::new(&layout), wiring: Wiring::new(layout), method, band })
    }
}

impl Make for Mahjong {
    fn generate(&self, rng: &mut Rng, dealer: &mut Dealer, deal: &mut Deal) -> Result<(), Rejection> {
        if self.method == Method::Build {
            dealer.build(&self.wiring, rng, deal)?;
        } else {
            dealer.shuffle(&self.wiring, rng, deal)?;
        }
        if !self.band.admits_all() && rng.below(dealer::STEERED_ONE_IN) == 0 {
            dealer.steer(&self.wiring, self.band, rng, deal);
        }
        Ok(())
    }

    fn check(&self, deal: &Deal, dealer: &mut Dealer) -> Result<Rating, Flaw> {
        deal.replay(&self.wiring.layout).map_err(Flaw::Broken)?;
        if !deal.has_a_proper_set() {
            return Err(Flaw::Broken("the faces are not whole groups of four from a set".to_owned()));
        }
        Ok(dealer.rate(&self.wiring, deal))
    }

    fn score(rating: &Rating) -> Score {
        rating.score()
    }

    fn admit(&self, rating: &Rating) -> Result<(), Rejection> {
        self.band.judge(*rating)
    }

    fn patience(&self) -> u64 {
        // The time for a rating follows the number of pairs that match: 216 on the turtle.
        let sizes = dealt_sizes(self.wiring.layout.len());
        let pairs: usize = sizes.iter().map(|size| size * size.saturating_sub(1) / 2).sum();
        let ratings = 30_000 * 216 / (pairs as u64 + 20);
        let steering =
            if self.band.admits_all() { 0 } else { dealer::STEERING_STEPS / dealer::STEERED_ONE_IN };
        let dealing = if self.method == Method::Build { 3 } else { 20 };
        (ratings / u64::from(dealing + steering)).max(2 * u64::from(dealer::STEERED_ONE_IN))
    }

    fn advice(&self, main: Rejection) -> Option<String> {
        if [dealer::UNWINNABLE, dealer::UNDECIDED].contains(&main) {
            return Some(
                r#"few shuffles of this layout can be won; dealer = "build" works on any"#.to_owned(),
            );
        } else if ![dealer::TOO_EASY, dealer::TOO_HARD].contains(&main) {
            return None;
        }
        let (mut dealer, mut deal, mut rng) =
            (Dealer::default(), Deal::default(), Rng::from_bytes(b"advice"));
        let mut rates: Vec<f64> = (0..(self.patience() / 10).min(500))
            .filter_map(|_| {
                self.generate(&mut rng, &mut dealer, &mut deal).ok()?;
                Some(dealer.rate(&self.wiring, &deal).win_rate())
            })
            .collect();
        rates.sort_by(f64::total_cmp);
        let (deals, low, high) = (rates.len(), rates.first()?, rates.last()?);
        Some(format!("the win rates of {deals} such deals range from {low:.3} to {high:.3}"))
    }
}

impl Store for Mahjong {
    fn write_canonical(&self, deal: &Deal, _: &mut Dealer, out: &mut Vec<u8>) {
        self.canon.write(&deal.faces, out);
    }

    fn write_record(&self, deal: &Deal, _: &Rating, out: &mut Vec<u8>) {
        record::write_compact(deal, out);
    }

    fn read_record(&self, line: &[u8], deal: &mut Deal) -> Result<(), Flaw> {
        record::read_compact(line, self.wiring.layout.len(), deal).map_err(Flaw::Broken)
    }

    fn export(&self, deal: &Deal, _: &ExportContext) -> impl Serialize {
        let layout = &self.wiring.layout;
        let (win_rate, choice) = self.figures(deal);
        FullLevel {
            layout: &self.layout_name,
            win_rate,
            opening_moves: choice.opening_moves,
            mean_choice: choice.mean,
            tiles: layout
                .positions()
                .iter()
                .zip(&deal.faces)
                .map(|(&at, &face)| FullTile::new(at, face))
                .collect(),
            solution: deal.solution.clone(),
        }
    }
}

impl Show for Mahjong {
    fn describe(&self, deal: &Deal, options: DescribeOptions) -> String {
        let layout = &self.wiring.layout;
        let (win_rate, Choice { opening_moves, mean, .. }) = self.figures(deal);
        let mut text = format!(
            "Layout {}, {} tiles. Random players win {:.1}% of their games.\n\
             Moves to choose from: {opening_moves} at the start, {mean:.1} on average.\n",
            self.layout_name,
            layout.len(),
            100.0 * win_rate,
        );
        text += &view::layers(layout, deal);
        if options.solution || options.steps {
            text += &view::moves(layout, deal, options.steps);
        }
        text
    }

    fn draw(&self, deal: &Deal, options: DrawOptions) -> Drawing {
        view::picture(&self.wiring.layout, deal, options.solution)
    }
}

impl Measure for Mahjong {
    fn tallies(&self) -> Vec<Tally> {
        vec![Tally {
            key: "choice",
            title: "Moves to choose from",
            noun: "number of moves",
            unit: "turns",
            labels: CLASSES.map(|(name, _)| Label { name, expected: false }).to_vec(),
            one_per_level: false,
        }]
    }

    fn measure(&self, deal: &Deal, rating: &Rating, _: &mut Dealer) -> Measures {
        let choice = Choice::of(&self.wiring.layout, deal);
        Measures {
            values: vec![choice.opening_moves as f64, choice.mean, rating.win_rate(), rating.tiles_left()],
            tallies: vec![choice.turns.to_vec()],
            pairs: Vec::new(),
            outline: None,
        }
    }
}

impl Play for Mahjong {}

impl Import for Mahjong {}

impl Mahjong {
    /// The win rate and the choice, which a record does not store since they follow from the deal.
    fn figures(&self, deal: &Deal) -> (f64, Choice) {
        (Dealer::default().rate(&self.wiring, deal).win_rate(), Choice::of(&self.wiring.layout, deal))
    }
}
