//! Implements the traits of a family for the Sudoku variants.

use serde::Serialize;
use serde_json::Value;

use super::export::Puzzle;
use super::generator::Generator;
use super::level::Level;
use super::params::{Demands, Params};
use super::solver::Rating;
#[cfg(feature = "authoring")]
use super::solver::{Solver, Techniques};
use super::steps::steps_to_solution;
use super::{canonical, draw, import, measure, play, rules, text, work};
use crate::base::error::Result;
use crate::base::language::Language;
use crate::base::rng::Rng;
use crate::base::score::Score;
use crate::base::scratch::with_scratch;
use crate::families::sudoku_shared::{self, Deduction, Grade, fpuzzles, game_step};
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
        generator_revision: 2,
        scoring_revision: 2,
        profiles: &[
            ("sudoku_x", include_str!("../../../profiles/sudoku_x.toml")),
            ("sudoku_jigsaw", include_str!("../../../profiles/sudoku_jigsaw.toml")),
            ("sudoku_killer", include_str!("../../../profiles/sudoku_killer.toml")),
            ("sudoku_16x16", include_str!("../../../profiles/sudoku_16x16.toml")),
            ("sudoku_kropki", include_str!("../../../profiles/sudoku_kropki.toml")),
            ("sudoku_thermo", include_str!("../../../profiles/sudoku_thermo.toml")),
            ("sudoku_arrow", include_str!("../../../profiles/sudoku_arrow.toml")),
            ("sudoku_whispers", include_str!("../../../profiles/sudoku_whispers.toml")),
            ("sudoku_renban", include_str!("../../../profiles/sudoku_renban.toml")),
            ("sudoku_anti_knight", include_str!("../../../profiles/sudoku_anti_knight.toml")),
        ],
        rejections: rules::REJECTIONS,
        metrics: measure::METRICS,
        fair_metrics: &["clues", "rounds"],
        line_formats: &[fpuzzles::JSON, fpuzzles::LINK],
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

    fn take_work(&self, generator: &mut Generator, _: u64) -> u64 {
        work::of_passes(&self.0, std::mem::take(&mut generator.solver.passes))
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
    /// A loader of version 2 would leave out the constraints, and expects every cell to have a cage.
    fn format_version(&self) -> u32 {
        if self.0.switches.is_empty() && self.0.house_style { 2 } else { 3 }
    }

    fn patience(&self) -> u64 {
        (work::OF_A_WINDOW / work::of_failure(&self.0)).max(30)
    }

    #[cfg(feature = "authoring")]
    fn earlier_scorings(&self) -> &'static [u32] {
        &[1]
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

    #[cfg(feature = "authoring")]
    fn aids(&self, options: DrawOptions) -> crate::puzzle::Aids {
        crate::puzzle::Aids {
            table: sudoku_shared::table_of_sums(&self.level.common(), options.language),
            ..Default::default()
        }
    }

    fn export_line(&self, format: &str, _score: Score) -> Result<String, Flaw> {
        Ok(fpuzzles::line(format, &self.level.common()))
    }
}

impl Measure for Parsed<Variants> {
    fn measure_only(&self, wanted: Wanted) -> Result<Measures, Flaw> {
        let rating = self.rating()?;
        Ok(with_scratch(|solver| measure::measure(&self.level, rating, wanted, solver)))
    }

    /// Revision 1 had no wings and no chains. A level that needs one was not rated then, and keeps its rating.
    #[cfg(feature = "authoring")]
    fn measure_as_of(&self, _scoring_revision: u32) -> Result<(Score, Option<Score>, Measures), Flaw> {
        let current = self.rating()?;
        Ok(with_scratch(|solver: &mut Solver| {
            solver.start(self.level.rules(), &self.level.puzzle);
            let earlier = solver
                .rate_with(Techniques::for_rules(self.level.rules()).without(Techniques::WINGS_AND_CHAINS));
            let rating = earlier.as_ref().unwrap_or(current);
            (
                rating.hardest.score(),
                Some(rating.effort()),
                measure::measure(&self.level, rating, Wanted::All, solver),
            )
        }))
    }

    fn likeness(&self) -> Likeness {
        measure::likeness(&self.level)
    }
}

impl Play for Variants {
    fn open(full: &Value) -> Result<Box<dyn Position>> {
        play::open(full)
    }

    fn shorten(full: &Value) -> Option<Value> {
        serde_json::to_value(Puzzle::read(full).ok()?.record("")).ok()
    }

    fn lengthen(short: &Value, _: u64) -> Result<Value> {
        Ok(serde_json::json!(Puzzle::of(&Level::from_record(short.to_string().as_bytes())?)))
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
