//! The crossword as a [`Family`].

use serde_json::Value;

use super::board::Board;
use super::facts::Facts;
use super::generator::Generator;
use super::json;
use super::level::{Level, Number};
use super::params::{Params, capacity};
use super::rating::Rating;
use super::rules::{Checker, REJECTIONS};
use super::{advice, canonical, draw, export, import, measure, play, text, worksheet};
use crate::base::error::Result;
use crate::base::language::Language;
use crate::base::rng::Rng;
use crate::base::score::Score;
use crate::puzzle::drawing::{DrawOptions, Drawing};
use crate::puzzle::import::{Foreigners, Source};
use crate::puzzle::metrics::{Concern, Likeness, Measures, PairTable, SoftGoal, Tally};
use crate::puzzle::play::Position;
use crate::puzzle::{
    DescribeOptions, ExportContext, Family, Flaw, Import, Listing, Locate, Make, Measure, ParamError, Play,
    Rejection, Show, Store, Task,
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
        generator_revision: 1,
        scoring_revision: 2,
        profiles: &[
            ("klasse_1", include_str!("../../../profiles/klasse_1.toml")),
            ("klasse_2", include_str!("../../../profiles/klasse_2.toml")),
            ("klasse_3", include_str!("../../../profiles/klasse_3.toml")),
            ("klasse_4", include_str!("../../../profiles/klasse_4.toml")),
            ("zehneruebergang", include_str!("../../../profiles/zehneruebergang.toml")),
            ("einmaleins", include_str!("../../../profiles/einmaleins.toml")),
            ("zehnerzahlen", include_str!("../../../profiles/zehnerzahlen.toml")),
            ("logic_easy", include_str!("../../../profiles/logic_easy.toml")),
            ("logic_medium", include_str!("../../../profiles/logic_medium.toml")),
            ("logic_hard", include_str!("../../../profiles/logic_hard.toml")),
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

    fn resolve(params: Params, _: Locate) -> Result<Params, ParamError> {
        params.check()?;
        let params = params.resolved();
        advice::check_combination(&params).map(|()| params)
    }

    fn new(params: &Params) -> Result<Self, ParamError> {
        params.check()?;
        let (min_rows, min_columns) = params.min_size();
        let all = (min_rows..=params.grid_rows)
            .flat_map(|rows| (min_columns..=params.grid_columns).map(move |columns| (rows, columns)));
        let sizes = all.filter(|&(rows, columns)| capacity(rows, columns) >= params.min_equations).collect();
        Ok(Self { params: params.clone(), facts: Facts::of(params), sizes })
    }
}

impl Make for Crossword {
    fn generate(&self, rng: &mut Rng, scratch: &mut Scratch, level: &mut Level) -> Result<(), Rejection> {
        scratch.generator.generate(&self.params, &self.facts, &self.sizes, rng, &mut scratch.checker, level)
    }

    fn check(&self, level: &Level, scratch: &mut Scratch) -> Result<Rating, Flaw> {
        scratch.checker.check(&self.params, &self.facts, level)
    }

    fn score(rating: &Rating) -> Score {
        rating.score()
    }

    fn patience(&self) -> u64 {
        // A failure takes several times as long where there are more draws or more attempts.
        let links =
            if self.params.is_narrowed() || self.facts.products_may_repeat { 60_000 } else { 600_000 };
        links / u64::from(self.params.most_equations() * (self.params.max_operands_per_equation - 1))
    }

    fn advice(&self, main: Rejection) -> Option<String> {
        REJECTIONS.contains(&main).then(|| advice::on_failure(&self.params, main, self.patience()))
    }

    fn soft_goal(&self) -> Option<SoftGoal> {
        measure::crossing_goal(&self.params)
    }

    fn soft_goal_reached(&self, rating: &Rating) -> (u32, u32) {
        if self.params.min_crossings_per_equation == 0 {
            (0, 0)
        } else {
            (rating.well_crossed, rating.equations)
        }
    }
}

impl Store for Crossword {
    /// A loader that knows no distractors still gets a level with one solution, but it would take a
    /// blank sign for a sign to show.
    fn format_version(&self) -> u32 {
        if self.params.blank_operator_percent > 0 { 2 } else { 1 }
    }

    fn write_canonical(&self, level: &Level, scratch: &mut Scratch, out: &mut Vec<u8>) {
        canonical::write_canonical(level, &mut scratch.by_column, out);
    }

    fn write_record(&self, level: &Level, rating: &Rating, out: &mut Vec<u8>) {
        out.extend_from_slice(br#""logic":"#);
        rating.logic.write_to(out);
        out.extend_from_slice(br#","arithmetic":"#);
        rating.arithmetic.write_to(out);
        out.push(b',');
        level.write_members(out);
    }

    fn read_record(&self, line: &[u8], level: &mut Level) -> Result<(), Flaw> {
        level.read_record(line)
    }

    fn export(&self, level: &Level, context: &ExportContext, out: &mut Vec<u8>) -> Result<(), Flaw> {
        json::write(&export::full_level(&self.params, level, &Board::of(level)?, context), out)
            .map_err(Flaw::broken)
    }
}

impl Show for Crossword {
    fn describe(&self, level: &Level, options: DescribeOptions) -> String {
        text::describe(level, &self.params.allowed_operators, options)
    }

    fn steps(&self, level: &Level) -> Option<Value> {
        serde_json::to_value(play::all_steps(level, &self.params.allowed_operators)?).ok()
    }

    fn draw(&self, level: &Level, options: DrawOptions) -> Drawing {
        let sheet = worksheet::Sheet::of(level, &self.params.allowed_operators, options);
        draw::draw(&sheet.level, sheet.has_pool, options)
    }

    fn task(&self, level: &Level, options: DrawOptions) -> Option<Task> {
        let signs = &self.params.allowed_operators;
        Some(worksheet::Sheet::of(level, signs, options).task(signs, options.language))
    }

    fn heading(&self, display_name: &str, language: Language) -> Option<String> {
        worksheet::heading(&self.params, display_name, language)
    }
}

impl Measure for Crossword {
    fn tallies(&self) -> Vec<Tally> {
        measure::tallies(&self.params)
    }

    fn pair_tables(&self) -> Vec<PairTable> {
        measure::PAIR_TABLES.into()
    }

    fn concerns(&self) -> Vec<Concern> {
        measure::concerns(&self.params)
    }

    fn measure(&self, level: &Level, rating: &Rating, scratch: &mut Scratch) -> Measures {
        measure::measure(&self.params, level, rating, &mut scratch.checker)
    }

    fn likeness(&self, level: &Level, scratch: &mut Scratch) -> Likeness {
        measure::likeness(level, &mut scratch.checker)
    }
}

impl Play for Crossword {
    fn open(full: &Value) -> Result<Box<dyn Position>> {
        let (level, signs) = import::from_json(full, &mut Checker::default())?;
        play::open(level, signs)
    }
}

impl Import for Crossword {
    fn split(source: Source) -> Foreigners {
        import::split(source)
    }

    fn adopt(text: &str, scratch: &mut Scratch) -> Result<(Params, Level), Flaw> {
        let (level, signs) = import::adopt(text, &mut scratch.checker)?;
        Ok((Params::without_house_style(level.has_blank_signs().then_some(&signs))?, level))
    }
}
