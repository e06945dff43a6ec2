//! The crossword as a [`Family`].

use std::borrow::Cow;

use serde::Serialize;
use serde_json::Value;

use super::arithmetic::Evaluation;
use super::board::Board;
#[cfg(feature = "authoring")]
use super::earlier_scoring;
use super::facts::Facts;
use super::generator::{Generator, grid_sizes};
use super::level::{Level, Members, Number};
use super::params::Params;
use super::puzzle::Puzzle;
use super::rating::Rating;
use super::rules::{Checker, REJECTIONS, admit};
use super::{
    advice, canonical, concerns, draw, export, heading, import, measure, play, resolve, text, worksheet,
};
use crate::base::error::Result;
use crate::base::language::Language;
use crate::base::rng::Rng;
use crate::base::score::Score;
use crate::base::scratch::with_scratch;
use crate::puzzle::drawing::{DrawOptions, Drawing};
use crate::puzzle::import::{ImportLines, LevelTexts};
use crate::puzzle::metrics::{Concern, Likeness, Measures, PairTable, SoftGoal, Tally, Wanted};
use crate::puzzle::play::Position;
use crate::puzzle::{
    ExportContext, Family, Flaw, Import, Listing, Locate, Make, Measure, ParamError, Parsed, Play,
    ProfileInfo, Rejection, Show, Store, Task, TextOptions,
};

pub(crate) struct Crossword {
    pub(super) params: Params,
    pub(super) facts: Facts,
    /// The rows and columns of every allowed grid that can hold enough equations.
    pub(super) sizes: Vec<(u32, u32)>,
}

#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub(super) generator: Generator,
    pub(super) checker: Checker,
    by_column: Vec<Number>,
}

impl Family for Crossword {
    const LISTING: Listing = Listing {
        name: "crossword",
        id_letter: 'c',
        generator_revision: 2,
        scoring_revision: 3,
        profiles: &[
            ("klasse_1", include_str!("../../../profiles/klasse_1.toml")),
            ("klasse_2", include_str!("../../../profiles/klasse_2.toml")),
            ("klasse_3", include_str!("../../../profiles/klasse_3.toml")),
            ("klasse_4", include_str!("../../../profiles/klasse_4.toml")),
            ("klasse_5", include_str!("../../../profiles/klasse_5.toml")),
            ("klasse_6", include_str!("../../../profiles/klasse_6.toml")),
            ("zehneruebergang", include_str!("../../../profiles/zehneruebergang.toml")),
            ("einmaleins", include_str!("../../../profiles/einmaleins.toml")),
            ("zehnerzahlen", include_str!("../../../profiles/zehnerzahlen.toml")),
            ("erste_zahlen", include_str!("../../../profiles/erste_zahlen.toml")),
            ("eine_reihe", include_str!("../../../profiles/eine_reihe.toml")),
            ("einmaleins_bis_12", include_str!("../../../profiles/einmaleins_bis_12.toml")),
            ("schriftlich", include_str!("../../../profiles/schriftlich.toml")),
            ("negative_zahlen", include_str!("../../../profiles/negative_zahlen.toml")),
            ("punkt_vor_strich", include_str!("../../../profiles/punkt_vor_strich.toml")),
            ("dezimalzahlen", include_str!("../../../profiles/dezimalzahlen.toml")),
            ("geld", include_str!("../../../profiles/geld.toml")),
            ("brueche", include_str!("../../../profiles/brueche.toml")),
            ("logic_easy", include_str!("../../../profiles/logic_easy.toml")),
            ("logic_medium", include_str!("../../../profiles/logic_medium.toml")),
            ("logic_hard", include_str!("../../../profiles/logic_hard.toml")),
            ("logic_expert", include_str!("../../../profiles/logic_expert.toml")),
        ],
        rejections: REJECTIONS,
        metrics: measure::METRICS,
        fair_metrics: &["logic_steps", "tens_passed", "equations", "blanks"],
        line_formats: &[],
        has_effort: false,
    };

    type Params = Params;
    type Level = Level;
    type Rating = Rating;
    type Scratch = Scratch;

    fn resolve(params: Params, locate: Locate) -> Result<Params, ParamError> {
        resolve::resolve(params, locate)
    }

    fn new(params: &Params) -> Result<Self, ParamError> {
        params.check()?;
        Ok(Self { params: params.clone(), facts: Facts::of(params), sizes: grid_sizes(params) })
    }
}

impl Make for Crossword {
    fn generate(&self, rng: &mut Rng, scratch: &mut Scratch, level: &mut Level) -> Result<(), Rejection> {
        scratch.generator.generate(&self.params, &self.facts, &self.sizes, rng, &mut scratch.checker, level)
    }

    fn check(&self, level: &Level, scratch: &mut Scratch) -> Result<Rating, Flaw> {
        scratch.checker.check(&self.params, &self.facts, level)
    }

    /// Every stage is a random search. Other numbers than natural ones, and many checks on one board, take longer.
    fn take_work(&self, _: &mut Scratch, draws: u64) -> u64 {
        let per_draw = match (&self.facts.topic, self.params.has_aimed_blanks()) {
            (None, false) => 60,
            (Some(_), _) => 80,
            (None, true) => 140,
        };
        4000 + per_draw * draws
    }

    fn score(rating: &Rating) -> Score {
        rating.score()
    }

    fn admit(&self, rating: &Rating) -> Result<(), Rejection> {
        admit(&self.params, rating)
    }

    fn soft_goal_reached(&self, rating: &Rating) -> (u32, u32) {
        if self.params.min_crossings_per_equation == 0 {
            (0, 0)
        } else {
            (rating.well_crossed, rating.equations)
        }
    }
}

impl ProfileInfo for Crossword {
    /// Blank signs need version 2, because a loader of version 1 would show them as given. Distractors do
    /// not: a loader that ignores them still gets a level with one solution. Other numbers and a stated order of
    /// operations need version 3.
    fn format_version(&self) -> u32 {
        if !self.params.is_natural() || self.params.evaluation != Evaluation::Either {
            3
        } else if self.params.blank_operator_percent > 0 {
            2
        } else {
            1
        }
    }

    fn patience(&self) -> u64 {
        // The budget is counted in calculations. A narrowed profile draws more often for each, and one
        // whose products may repeat makes more attempts, so their failures take several times as long.
        // A candidate that searches for its outline, its blanks or other than natural numbers takes longer again.
        let params = &self.params;
        let budget = if params.has_aimed_blanks()
            || params.min_fill_percent > 0
            || params.mask.is_some()
            || self.facts.topic.is_some()
        {
            10_000
        } else if params.is_narrowed() || self.facts.products_may_repeat {
            60_000
        } else {
            600_000
        };
        // A candidate with too many giveaways gets new numbers several times before it fails.
        let rounds = if params.max_giveaway_percent.is_some() && !params.has_aimed_blanks() { 8 } else { 1 };
        budget / rounds / u64::from(params.most_calculations())
    }

    #[cfg(feature = "authoring")]
    fn tunables(&self) -> crate::puzzle::tunables::Tunables {
        super::tuning::tunables(&self.params)
    }

    fn advice(&self, main: Rejection) -> Option<String> {
        REJECTIONS.contains(&main).then(|| advice::on_failure(&self.params, main, self.patience()))
    }

    fn soft_goal(&self) -> Option<SoftGoal> {
        measure::crossing_goal(&self.params)
    }

    fn tallies(&self) -> Vec<Tally> {
        measure::tallies(&self.params)
    }

    fn pair_tables(&self) -> Vec<PairTable> {
        measure::pair_tables(&self.params).into()
    }

    fn concerns(&self) -> Vec<Concern> {
        concerns::concerns(&self.params)
    }

    #[cfg(feature = "authoring")]
    fn earlier_scorings(&self) -> &'static [u32] {
        earlier_scoring::REVISIONS
    }

    #[cfg(feature = "authoring")]
    fn keys_behind(&self, metric: &str) -> Option<&'static str> {
        worksheet::keys_behind(metric)
    }

    fn grade(&self, score: Score, language: Language) -> Option<&'static str> {
        heading::grade(&self.params, score).map(|grade| language.text(grade))
    }

    fn heading(&self, display_name: &str, language: Language) -> Option<String> {
        heading::heading(&self.params, display_name, language)
    }
}

impl Store for Crossword {
    type Puzzle = Puzzle;

    fn write_canonical(&self, level: &Level, scratch: &mut Scratch, out: &mut Vec<u8>) {
        canonical::write_canonical(level, &mut scratch.by_column, out);
    }

    fn record(&self, level: &Level, rating: &Rating) -> impl Serialize {
        #[derive(Serialize)]
        struct Record<'a> {
            logic: Score,
            arithmetic: Score,
            #[serde(flatten)]
            level: Members<Cow<'a, str>>,
        }
        Record { logic: rating.logic, arithmetic: rating.arithmetic, level: level.members() }
    }

    fn read_record(&self, line: &[u8]) -> Result<Level, Flaw> {
        let mut level = Level::default();
        level.read_record(line)?;
        level.reach = self.params.reach();
        Ok(level)
    }

    fn export(&self, level: &Level, context: &ExportContext) -> Result<Puzzle, Flaw> {
        Ok(export::full_level(&self.params, level, &Board::of(level)?, context))
    }
}

impl Show for Parsed<Crossword> {
    fn describe(&self, options: TextOptions) -> String {
        text::describe(&self.level, &self.family.params.allowed_operators, options)
    }

    fn steps(&self, language: Language) -> Option<Value> {
        serde_json::to_value(play::all_steps(&self.level, &self.family.params.allowed_operators, language)?)
            .ok()
    }

    fn draw(&self, options: DrawOptions) -> Drawing {
        let sheet = worksheet::Worksheet::of(&self.level, &self.family.params.allowed_operators, options);
        draw::draw(&sheet, self.family.params.mask(), options)
    }

    fn task(&self, options: DrawOptions) -> Option<Task> {
        let signs = &self.family.params.allowed_operators;
        Some(worksheet::Worksheet::of(&self.level, signs, options).task(signs, options.language))
    }

    #[cfg(feature = "authoring")]
    fn aids(&self, options: DrawOptions) -> crate::puzzle::Aids {
        super::aids::aids(&self.family.params, &self.level, options)
    }
}

impl Measure for Parsed<Crossword> {
    fn measure_only(&self, wanted: Wanted) -> Result<Measures, Flaw> {
        let rating = self.rating()?;
        Ok(with_scratch(|scratch: &mut Scratch| {
            measure::measure(&self.family.params, &self.level, rating, wanted, &mut scratch.checker)
        }))
    }

    #[cfg(feature = "authoring")]
    fn measure_as_of(&self, scoring_revision: u32) -> Result<(Score, Option<Score>, Measures), Flaw> {
        debug_assert_eq!(earlier_scoring::REVISIONS, [scoring_revision]);
        let (score, measures) = earlier_scoring::measure_as_of_revision_2(&self.family.params, &self.level)?;
        Ok((score, None, measures))
    }

    fn likeness(&self) -> Likeness {
        with_scratch(|scratch: &mut Scratch| measure::likeness(&self.level, &mut scratch.checker))
    }
}

impl Play for Crossword {
    fn open(full: &Value) -> Result<Box<dyn Position>> {
        let (level, signs) = import::from_json(full, &mut Checker::default())?;
        // Moves count the units that the full level states, so a game cannot take finer ones as an import does.
        let denominator = level.arithmetic().denominator;
        if full["denominator"].as_f64().unwrap_or(1.0) != f64::from(denominator) {
            return Err(Flaw::broken(format_args!("it needs a `denominator` of {denominator}")).into());
        }
        play::open(level, signs)
    }

    fn shorten(full: &Value) -> Option<Value> {
        let (level, _) = import::from_json(full, &mut Checker::default()).ok()?;
        serde_json::to_value(level.members()).ok()
    }

    fn lengthen(short: &Value, id_hash: u64) -> Result<Value> {
        let mut level = Level::default();
        level.read_record(short.to_string().as_bytes())?;
        Ok(serde_json::json!(export::board_and_answers(&level, &Board::of(&level)?, id_hash)))
    }
}

impl Import for Crossword {
    fn split(source: ImportLines) -> LevelTexts {
        import::split(source)
    }

    fn adopt(text: &str, scratch: &mut Scratch) -> Result<(Params, Level), Flaw> {
        let (level, signs) = import::adopt(text, &mut scratch.checker)?;
        Ok((Params::without_house_style(&level, &signs)?, level))
    }
}
