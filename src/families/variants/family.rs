//! Implements the traits of a family for the Sudoku variants.

use serde::Serialize;
use serde_json::Value;

use super::export::Puzzle;
use super::generator::Generator;
use super::level::Level;
use super::params::{Demands, Params};
use super::solver::Rating;
use super::steps::steps_to_solution;
use super::{canonical, draw, import, measure, play, rules, text};
use crate::base::error::Result;
use crate::base::language::Language;
use crate::base::rng::Rng;
use crate::base::score::Score;
use crate::base::scratch::with_scratch;
use crate::families::sudoku_shared::{self, Deduction, Grade, game_step};
use crate::puzzle::drawing::{DrawOptions, Drawing};
use crate::puzzle::import::{ImportLines, LevelTexts};
use crate::puzzle::metrics::{Likeness, Measures, Tally, Wanted};
use crate::puzzle::play::Position;
use crate::puzzle::{
    ExportContext, Family, Flaw, Import, Listing, Make, Measure, ParamError, Parsed, Play, ProfileInfo,
    Rejection, Show, Store, Task, TextOptions,
};

pub(crate) struct Variants(Demands);

impl Family for Variants {
    const LISTING: Listing = Listing {
        name: "variants",
        id_letter: 'v',
        generator_revision: 1,
        scoring_revision: 1,
        profiles: &[
            ("sudoku_x", include_str!("../../../profiles/sudoku_x.toml")),
            ("sudoku_jigsaw", include_str!("../../../profiles/sudoku_jigsaw.toml")),
            ("sudoku_killer", include_str!("../../../profiles/sudoku_killer.toml")),
            ("sudoku_16x16", include_str!("../../../profiles/sudoku_16x16.toml")),
        ],
        rejections: rules::REJECTIONS,
        metrics: measure::METRICS,
        fair_metrics: &["clues", "rounds"],
        line_formats: &[],
        has_effort: true,
    };

    type Params = Params;
    type Level = Level;
    type Rating = Rating;
    type Scratch = Generator;

    fn new(params: &Params) -> Result<Self, ParamError> {
        Demands::new(params).map(Self)
    }
}

impl Make for Variants {
    fn generate(&self, rng: &mut Rng, generator: &mut Generator, level: &mut Level) -> Result<(), Rejection> {
        generator.generate(&self.0, rng, level)
    }

    fn check(&self, level: &Level, generator: &mut Generator) -> Result<Rating, Flaw> {
        rules::check(&self.0, level, &mut generator.solver)
    }

    fn score(rating: &Rating) -> Score {
        rating.hardest.score()
    }

    fn effort(&self, _: &Level, rating: &Rating, _: &mut Generator) -> Option<Score> {
        Some(rating.effort())
    }

    fn admit(&self, rating: &Rating) -> Result<(), Rejection> {
        rules::admit(&self.0, rating)
    }
}

impl ProfileInfo for Variants {
    fn format_version(&self) -> u32 {
        2
    }

    fn patience(&self) -> u64 {
        3_000_000 / self.0.size().pow(3) as u64
    }

    #[cfg(feature = "authoring")]
    fn tunables(&self) -> crate::puzzle::tunables::Tunables {
        super::tuning::tunables(&self.0)
    }

    fn advice(&self, main: Rejection) -> Option<String> {
        rules::advice(&self.0, main)
    }

    fn tallies(&self) -> Vec<Tally> {
        measure::tallies(&self.0)
    }

    fn heading(&self, display_name: &str, language: Language) -> Option<String> {
        text::heading(&self.0, display_name, language)
    }

    fn grade(&self, score: Score, language: Language) -> Option<&'static str> {
        Some(Grade::of(score).word(language))
    }
}

impl Store for Variants {
    type Puzzle = Puzzle;

    fn write_canonical(&self, level: &Level, _: &mut Generator, out: &mut Vec<u8>) {
        canonical::write(level, out);
    }

    fn record(&self, level: &Level, rating: &Rating) -> impl Serialize {
        level.record(rating.hardest.name())
    }

    fn read_record(&self, line: &[u8]) -> Result<Level, Flaw> {
        Level::from_record(line)
    }

    fn export(&self, level: &Level, _: &ExportContext) -> Result<Puzzle, Flaw> {
        Ok(Puzzle::of(level))
    }
}

impl Show for Parsed<Variants> {
    fn describe(&self, options: TextOptions) -> String {
        text::describe(&self.level, options)
    }

    fn steps(&self, language: Language) -> Option<Value> {
        let common = self.level.common();
        let step = |found: &Deduction| game_step(&common, found, found.sentence(language), language);
        serde_json::to_value(steps_to_solution(&self.level).iter().map(step).collect::<Vec<_>>()).ok()
    }

    fn draw(&self, options: DrawOptions) -> Drawing {
        draw::draw(&self.level, options)
    }

    fn task(&self, options: DrawOptions) -> Option<Task> {
        Some(sudoku_shared::task(&self.level.common(), options))
    }
}

impl Measure for Parsed<Variants> {
    fn measure_only(&self, wanted: Wanted) -> Result<Measures, Flaw> {
        let rating = self.rating()?;
        Ok(with_scratch(|solver| measure::measure(&self.level, rating, wanted, solver)))
    }

    fn likeness(&self) -> Likeness {
        measure::likeness(&self.level)
    }
}

impl Play for Variants {
    fn open(full: &Value) -> Result<Box<dyn Position>> {
        play::open(full)
    }
}

impl Import for Variants {
    fn split(source: ImportLines) -> LevelTexts {
        import::split(source)
    }

    fn adopt(text: &str, generator: &mut Generator) -> Result<(Params, Level), Flaw> {
        import::adopt(text, &mut generator.solver)
    }
}
