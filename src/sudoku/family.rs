//! Joins Sudoku to the pipeline.

use serde::Serialize;

use super::generator::Generator;
use super::level::Level;
use super::logic::{Rating, explain};
use super::params::{Demands, Params};
use super::{Shape, advice, formats, measure, picture, rules};
use crate::base::rng::Rng;
use crate::base::score::Score;
use crate::family::drawing::{DrawOptions, Drawing, Language};
use crate::family::metrics::{Measures, Tally};
use crate::family::{
    DescribeOptions, ExportContext, Family, Flaw, Import, Listing, Locate, Make, Measure, ParamError, Play,
    Rejection, Show, Store, Task,
};

pub(crate) struct Sudoku(Demands);

impl Family for Sudoku {
    const LISTING: Listing = Listing {
        name: "sudoku",
        id_letter: 's',
        generator_revision: 1,
        scoring_revision: 1,
        profiles: &[
            ("sudoku_4x4", include_str!("../../profiles/sudoku_4x4.toml")),
            ("sudoku_6x6", include_str!("../../profiles/sudoku_6x6.toml")),
            ("sudoku_easy", include_str!("../../profiles/sudoku_easy.toml")),
            ("sudoku_medium", include_str!("../../profiles/sudoku_medium.toml")),
            ("sudoku_hard", include_str!("../../profiles/sudoku_hard.toml")),
            ("sudoku_expert", include_str!("../../profiles/sudoku_expert.toml")),
        ],
        rejections: rules::REJECTIONS,
        metrics: measure::METRICS,
        fair_metrics: &[],
        line_formats: &["sdm", "bank"],
        has_effort: false,
    };

    type Params = Params;
    type Level = Level;
    type Rating = Rating;
    type Scratch = Generator;

    fn resolve(params: Params, _locate: Locate) -> Result<Params, ParamError> {
        params.check_against_scale().map(|()| params)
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

    fn check(&self, level: &Level, generator: &mut Generator) -> Result<Rating, Flaw> {
        rules::check(&self.0, level, &mut generator.search)
    }

    fn score(rating: &Rating) -> Score {
        rating.score()
    }

    fn admit(&self, rating: &Rating) -> Result<(), Rejection> {
        rules::admit(&self.0, rating)
    }

    fn patience(&self) -> u64 {
        match self.0.shape {
            Shape::Four => 200_000,
            Shape::Six => 50_000,
            Shape::Nine => 15_000,
        }
    }

    fn advice(&self, main: Rejection) -> Option<String> {
        [rules::TOO_EASY, rules::TOO_MANY_GIVENS].contains(&main).then(|| advice::on_reach(&self.0))?
    }
}

impl Store for Sudoku {
    fn write_canonical(&self, level: &Level, _: &mut Generator, out: &mut Vec<u8>) {
        level.write_canonical(out);
    }

    fn write_record(&self, level: &Level, rating: &Rating, out: &mut Vec<u8>) {
        level.write_record(rating.hardest(), out);
    }

    fn read_record(&self, line: &[u8], level: &mut Level) -> Result<(), Flaw> {
        *level = Level::from_record(line).map_err(Flaw::Broken)?;
        Ok(())
    }

    fn export(&self, level: &Level, _: &ExportContext) -> impl Serialize {
        level
    }

    fn export_line(&self, format: &str, level: &Level, score: Score) -> Result<String, Flaw> {
        match (format, level.puzzle.shape()) {
            ("sdm", _) => Ok(formats::with_zeros(&level.puzzle)),
            ("bank", Shape::Nine) => Ok(formats::bank::write(&level.puzzle, score)),
            (_, shape) => Err(Flaw::broken(format_args!("{shape} Sudoku levels have no `{format}` form"))),
        }
    }
}

impl Show for Sudoku {
    fn describe(&self, level: &Level, options: DescribeOptions) -> String {
        if options.steps {
            return explain(&level.puzzle, self.0.allowed).to_string();
        }
        let (givens, hardest) = (level.puzzle.filled_count(), level.hardest.escape_debug());
        let mut text = format!("{}{givens} givens, hardest strategy {hardest}\n", level.puzzle.framed());
        if options.solution {
            text.extend(["\nSolution\n", &level.solution.framed()]);
        }
        text
    }

    fn steps(&self, level: &Level) -> Option<serde_json::Value> {
        serde_json::to_value(explain(&level.puzzle, self.0.allowed).steps()).ok()
    }

    fn draw(&self, level: &Level, options: DrawOptions) -> Drawing {
        picture::draw(level, options.solution)
    }

    fn task(&self, _: &Level, DrawOptions { language, .. }: DrawOptions) -> Option<Task> {
        Some(Task { instruction: picture::instruction(self.0.shape, language), unsupported: None })
    }

    fn heading(&self, display_name: &str, language: Language) -> Option<String> {
        const HEADINGS: &[[&str; 2]] = &[
            ["Sudoku – leicht", "Sudoku – easy"],
            ["Sudoku – mittel", "Sudoku – medium"],
            ["Sudoku – schwer", "Sudoku – hard"],
            ["Sudoku – sehr schwer", "Sudoku – expert"],
        ];
        let [german, english] = HEADINGS.iter().find(|pair| pair.contains(&display_name))?;
        Some(language.pick(german, english).to_string())
    }
}

impl Measure for Sudoku {
    fn tallies(&self) -> Vec<Tally> {
        measure::tallies(&self.0)
    }

    fn measure(&self, level: &Level, rating: &Rating, _: &mut Generator) -> Measures {
        measure::measure(&level.puzzle, rating)
    }
}

impl Play for Sudoku {}

impl Import for Sudoku {}

#[cfg(test)]
mod tests;
