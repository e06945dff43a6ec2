//! Implements the traits of a family for the classic Sudoku.

use serde::Serialize;

use super::export::Puzzle;
use super::generator::Generator;
use super::level::Level;
use super::logic::Strategy;
use super::params::{Demands, Params};
use super::rules::Assessment;
use super::{Shape, advice, canonical, draw, export, import, measure, play, rules, text};
use crate::base::error::Error;
use crate::base::language::Language;
use crate::base::rng::Rng;
use crate::base::score::Score;
use crate::families::sudoku_shared::{self, Grade};
use crate::puzzle::drawing::{DrawOptions, Drawing};
use crate::puzzle::import::{ImportLines, LevelTexts};
use crate::puzzle::metrics::{Likeness, Measures, Tally, Wanted};
use crate::puzzle::play::Position;
use crate::puzzle::{
    ExportContext, Family, Flaw, Import, Listing, Locate, Make, Measure, ParamError, Parsed, Play,
    ProfileInfo, Rejection, Show, Store, Task, TextOptions,
};

pub(crate) struct Sudoku(Demands);

impl Family for Sudoku {
    const LISTING: Listing = Listing {
        name: "sudoku",
        id_letter: 's',
        generator_revision: 1,
        scoring_revision: 1,
        profiles: &[
            ("sudoku_4x4", include_str!("../../../profiles/sudoku_4x4.toml")),
            ("sudoku_6x6", include_str!("../../../profiles/sudoku_6x6.toml")),
            ("sudoku_easy", include_str!("../../../profiles/sudoku_easy.toml")),
            ("sudoku_medium", include_str!("../../../profiles/sudoku_medium.toml")),
            ("sudoku_hard", include_str!("../../../profiles/sudoku_hard.toml")),
            ("sudoku_expert", include_str!("../../../profiles/sudoku_expert.toml")),
            ("sudoku_extreme", include_str!("../../../profiles/sudoku_extreme.toml")),
        ],
        rejections: rules::REJECTIONS,
        metrics: measure::METRICS,
        fair_metrics: measure::FAIR_METRICS,
        line_formats: export::LINE_FORMATS,
        has_effort: true,
    };

    type Params = Params;
    type Level = Level;
    type Rating = Assessment;
    type Scratch = Generator;

    fn resolve(params: Params, _locate: Locate) -> Result<Params, ParamError> {
        params.check_against_scale()?;
        Ok(params)
    }

    fn new(params: &Params) -> Result<Self, ParamError> {
        Demands::new(params).map(Self)
    }
}

impl Make for Sudoku {
    fn generate(&self, rng: &mut Rng, generator: &mut Generator, level: &mut Level) -> Result<(), Rejection> {
        let (puzzle, solution) = generator.generate(&self.0, rng)?;
        *level = Level { puzzle, solution, hardest: String::new() };
        Ok(())
    }

    fn check(&self, level: &Level, generator: &mut Generator) -> Result<Assessment, Flaw> {
        rules::check(&self.0, level, &mut generator.search)
    }

    /// Every candidate is dug once, so they all take about as long.
    fn take_work(&self, _: &mut Generator, _: u64) -> u64 {
        let takes_only_singles =
            self.0.ceiling.is_some_and(|ceiling| ceiling <= Strategy::NakedSingle.score());
        match self.0.shape {
            Shape::Four => 7500,
            Shape::Six => 20_000,
            Shape::Nine if takes_only_singles => 25_000,
            Shape::Nine => 100_000,
        }
    }

    fn score(assessment: &Assessment) -> Score {
        assessment.rating.score()
    }

    fn effort(&self, _: &Level, assessment: &Assessment, _: &mut Generator) -> Option<Score> {
        Some(assessment.work.seconds())
    }

    fn admit(&self, assessment: &Assessment) -> Result<(), Rejection> {
        rules::admit(&self.0, &assessment.rating)
    }
}

impl ProfileInfo for Sudoku {
    fn refuses_isomorphs(&self) -> bool {
        self.0.no_isomorphs
    }

    fn patience(&self) -> u64 {
        match self.0.shape {
            Shape::Four => 200_000,
            Shape::Six => 50_000,
            Shape::Nine => 15_000,
        }
    }

    #[cfg(feature = "authoring")]
    fn tunables(&self) -> crate::puzzle::tunables::Tunables {
        super::tuning::tunables(&self.0)
    }

    fn advice(&self, main: Rejection) -> Option<String> {
        match main {
            rules::TOO_EASY | rules::TOO_MANY_GIVENS => advice::reachable_scores(&self.0),
            _ => None,
        }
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

impl Store for Sudoku {
    type Puzzle = Puzzle;

    fn write_canonical(&self, level: &Level, _: &mut Generator, out: &mut Vec<u8>) {
        canonical::write(&level.puzzle, out);
    }

    fn class(&self, level: &Level, _: &mut Generator) -> Option<u64> {
        Some(canonical::class(&level.puzzle))
    }

    fn record(&self, level: &Level, assessment: &Assessment) -> impl Serialize {
        level.record(assessment.rating.hardest())
    }

    fn read_record(&self, line: &[u8]) -> Result<Level, Flaw> {
        Level::from_record(line)
    }

    fn export(&self, level: &Level, _: &ExportContext) -> Result<Puzzle, Flaw> {
        Ok(export::full(level))
    }
}

impl Show for Parsed<Sudoku> {
    fn describe(&self, options: TextOptions) -> String {
        text::describe(&self.family.0, &self.level, options)
    }

    fn steps(&self, language: Language) -> Option<serde_json::Value> {
        export::steps(&self.level.puzzle, self.family.0.allowed, language)
    }

    fn draw(&self, options: DrawOptions) -> Drawing {
        draw::draw(&self.level, options)
    }

    fn task(&self, options: DrawOptions) -> Option<Task> {
        Some(sudoku_shared::task(&self.level.common(), options))
    }

    fn export_line(&self, format: &str, score: Score) -> Result<String, Flaw> {
        export::line(format, &self.level, score)
    }
}

impl Measure for Parsed<Sudoku> {
    fn measure_only(&self, wanted: Wanted) -> Result<Measures, Flaw> {
        let rating = self.rating()?;
        Ok(measure::measure(&self.level.puzzle, rating, wanted))
    }

    fn likeness(&self) -> Likeness {
        measure::likeness(&self.level)
    }
}

impl Play for Sudoku {
    fn open(full: &serde_json::Value) -> Result<Box<dyn Position>, Error> {
        play::open(full)
    }
}

impl Import for Sudoku {
    fn split(source: ImportLines) -> LevelTexts {
        import::split(source)
    }

    fn adopt(text: &str, generator: &mut Generator) -> Result<(Params, Level), Flaw> {
        import::adopt(text, &mut generator.search)
    }
}
