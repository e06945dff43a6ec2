//! Math crosswords for primary school: a net of equations whose blanks take the tiles of a pool.

mod advice;
#[doc(hidden)]
pub mod bench;
mod canonical;
mod digits;
mod draw;
mod export;
mod generator;
mod level;
mod list;
mod operator;
mod params;
mod puzzle;
mod rating;
mod rules;
mod sieve;
mod solver;
#[cfg(test)]
mod tests;
mod text;

use serde::Serialize;

use self::level::{BLOCK, Frame, Level, Number};
use self::operator::{Calculation, Operator};
use self::params::Params;
use self::puzzle::Puzzle;
use self::rating::{Rating, STEP_NAMES};
use self::solver::{Outcome, Solver};
use crate::base::rng::{Rng, hash64};
use crate::base::score::Score;
use crate::family::drawing::{DrawOptions, Drawing, Language};
use crate::family::metrics::{Label, Measures, Metric, SoftGoal, Tally};
use crate::family::{
    DescribeOptions, ExportContext, Family, Flaw, Import, Listing, Locate, Make, Measure, ParamError, Play,
    Rejection, Show, Store, Task,
};

const NO_PLACEMENT: Rejection = Rejection {
    name: "no_placement",
    meaning: "no net of that many equations, with the profile's symmetry, fitted the grid",
};
const NO_NUMBERS: Rejection = Rejection {
    name: "no_numbers",
    meaning: "no numbers in the range kept every rule on operators, factors and repeats",
};
const NO_BLANKS: Rejection =
    Rejection { name: "no_blanks", meaning: "no choice of blanks suited every equation" };
const AMBIGUOUS: Rejection =
    Rejection { name: "ambiguous", meaning: "the pool can be laid in more than one way" };
const NEEDS_GUESSING: Rejection = Rejection { name: "needs_guessing", meaning: "the named steps get stuck" };
const NEEDS_LOGIC: Rejection = Rejection {
    name: "needs_logic",
    meaning: "it takes more than equations with one blank, which the profile rules out",
};

pub(crate) struct Crossword {
    params: Params,
    /// The rows and columns of every allowed grid that can hold enough equations.
    sizes: Vec<(u32, u32)>,
}

#[derive(Debug, Default)]
pub(crate) struct Scratch {
    generator: generator::Generator,
    puzzle: Puzzle,
    calculations: Vec<Calculation>,
    solver: Solver,
    by_column: Vec<Number>,
}

impl Family for Crossword {
    const LISTING: Listing = Listing {
        name: "crossword",
        id_letter: 'c',
        generator_revision: 1,
        scoring_revision: 1,
        profiles: &[
            ("klasse_1", include_str!("../../profiles/klasse_1.toml")),
            ("klasse_2", include_str!("../../profiles/klasse_2.toml")),
            ("klasse_3", include_str!("../../profiles/klasse_3.toml")),
            ("klasse_4", include_str!("../../profiles/klasse_4.toml")),
        ],
        rejections: &[NO_PLACEMENT, NO_NUMBERS, NO_BLANKS, AMBIGUOUS, NEEDS_GUESSING, NEEDS_LOGIC],
        metrics: &[
            Metric { key: "arithmetic_effort", title: "Arithmetic effort", unit: "points", decimals: 2 },
            Metric { key: "logic_effort", title: "Logic effort", unit: "points", decimals: 2 },
            Metric { key: "equations", title: "Equations", unit: "per level", decimals: 0 },
            Metric { key: "crossings", title: "Crossings", unit: "per equation", decimals: 2 },
            Metric { key: "blanks", title: "Blanks", unit: "per level", decimals: 0 },
            Metric { key: "largest_number", title: "Largest number", unit: "in the level", decimals: 0 },
        ],
        fair_metrics: &[],
        line_formats: &[],
        has_effort: false,
    };

    type Params = Params;
    type Level = Level;
    type Rating = Rating;
    type Scratch = Scratch;

    fn resolve(params: Params, _: Locate) -> Result<Params, ParamError> {
        params.check().map(|()| params.resolved())
    }

    fn new(params: &Params) -> Result<Self, ParamError> {
        params.check()?;
        let (min_rows, min_columns) = params.min_size();
        let all = (min_rows..=params.grid_rows)
            .flat_map(|rows| (min_columns..=params.grid_columns).map(move |columns| (rows, columns)));
        let sizes =
            all.filter(|&(rows, columns)| params::capacity(rows, columns) >= params.min_equations).collect();
        Ok(Self { params: params.clone(), sizes })
    }
}

impl Make for Crossword {
    fn generate(&self, rng: &mut Rng, scratch: &mut Scratch, level: &mut Level) -> Result<(), Rejection> {
        scratch.generator.generate(&self.params, &self.sizes, rng, level)
    }

    fn check(&self, level: &Level, scratch: &mut Scratch) -> Result<Rating, Flaw> {
        let Scratch { puzzle, calculations, solver, .. } = scratch;
        puzzle
            .read(level)
            .and_then(|()| rules::check(&self.params, level, puzzle, calculations))
            .map_err(Flaw::Broken)?;
        match solver.solve(level, puzzle) {
            Outcome::Solved => {}
            Outcome::Ambiguous => return Err(AMBIGUOUS.into()),
            Outcome::NeedsGuessing => return Err(NEEDS_GUESSING.into()),
        }
        if (0..=u8::MAX).zip(level.numbers()).any(|(spot, number)| solver.value(spot) != number.value) {
            return Err(Flaw::Broken("solving it gives other numbers than it stores".to_owned()));
        }
        let goal = self.params.reachable_crossings();
        let rating = Rating {
            equations: puzzle.equations.len() as u32,
            well_crossed: puzzle
                .equations
                .iter()
                .filter(|equation| puzzle.crossings_of(equation) >= goal)
                .count() as u32,
            ..Rating::of(&solver.steps, calculations)
        };
        match (self.params.logic_percent, rating.needs_logic()) {
            (0, true) => Err(NEEDS_LOGIC.into()),
            (100, false) => Err(Flaw::Broken("it takes no logic, which the profile demands".to_owned())),
            _ => Ok(rating),
        }
    }

    fn score(rating: &Rating) -> Score {
        rating.score()
    }

    fn patience(&self) -> u64 {
        let most =
            self.params.max_equations.min(params::capacity(self.params.grid_rows, self.params.grid_columns));
        600_000 / u64::from(most * (self.params.max_operands_per_equation - 1))
    }

    fn advice(&self, main: Rejection) -> Option<String> {
        match main {
            NO_PLACEMENT => Some(advice::on_placement(&self.params)),
            NO_NUMBERS => Some(advice::on_numbers(&self.params)),
            NO_BLANKS if self.params.logic_percent > 0 => {
                Some("logic takes room; ask for more equations, or lower logic_percent".to_owned())
            }
            _ => None,
        }
    }

    fn soft_goal(&self) -> Option<SoftGoal> {
        let (asked, goal) = (self.params.min_crossings_per_equation, self.params.reachable_crossings());
        (goal > 0).then(|| SoftGoal {
            description: format!(
                "equations have at least {goal} crossing{}",
                if goal == 1 { "" } else { "s" }
            ),
            unreachable: (asked > goal)
                .then(|| format!("{asked} are asked for, but an equation has only {goal} numbers")),
        })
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
        level.read_record(line).map_err(Flaw::Broken)
    }

    fn export(&self, level: &Level, context: &ExportContext) -> impl Serialize {
        export::Export::new(&self.params, level, context)
    }
}

impl Show for Crossword {
    fn describe(&self, level: &Level, options: DescribeOptions) -> String {
        let mut sections = vec![text::board(level, false), text::pool(level)];
        let mut scratch = Scratch::default();
        if let Ok(rating) = self.check(level, &mut scratch) {
            sections.push(format!("Effort: logic {}, arithmetic {}\n", rating.logic, rating.arithmetic));
            sections.extend(
                options
                    .steps
                    .then(|| format!("Steps:\n{}", text::steps(level, &scratch.puzzle, &scratch.solver))),
            );
        }
        sections.extend(options.solution.then(|| format!("Solution:\n\n{}", text::board(level, true))));
        sections.join("\n")
    }

    fn steps(&self, level: &Level) -> Option<serde_json::Value> {
        let mut scratch = Scratch::default();
        self.check(level, &mut scratch).ok()?;
        Some(text::steps_as_json(level, &scratch.puzzle, &scratch.solver))
    }

    fn draw(&self, level: &Level, options: DrawOptions) -> Drawing {
        draw::draw(level, options)
    }

    fn task(&self, _: &Level, DrawOptions { language, .. }: DrawOptions) -> Option<Task> {
        let text = match language {
            Language::German => {
                "Setze die Zahlen so in die leeren Felder ein, dass alle Aufgaben stimmen. Jedes Kärtchen brauchst du genau einmal."
            }
            Language::English => {
                "Put the numbers into the empty squares so that every equation is true. Use each tile exactly once."
            }
        };
        Some(Task { instruction: text.to_owned(), unsupported: None })
    }

    fn heading(&self, display_name: &str, language: Language) -> Option<String> {
        const HEADINGS: &[[&str; 2]] = &[
            ["Klasse 1 – bis 20", "Year 1 – up to 20"],
            ["Klasse 2 – bis 100", "Year 2 – up to 100"],
            ["Klasse 3 – bis 1000", "Year 3 – up to 1,000"],
            ["Klasse 4 – bis 10 000", "Year 4 – up to 10,000"],
        ];
        let [german, english] = HEADINGS.iter().find(|pair| pair.contains(&display_name))?;
        Some(language.pick(german, english).to_string())
    }
}

impl Measure for Crossword {
    fn tallies(&self) -> Vec<Tally> {
        let operators = Operator::ALL
            .map(|operator| Label { name: operator.name(), expected: self.params.weight(operator) > 0 });
        // The last two kinds of steps are for the rare knot that no pair opens.
        let expected = [true, self.params.logic_percent > 0, false, false];
        let steps = STEP_NAMES.into_iter().zip(expected).map(|(name, expected)| Label { name, expected });
        vec![
            Tally {
                key: "operator",
                title: "Operator mix",
                noun: "operator",
                unit: "operator signs",
                labels: operators.into(),
                one_per_level: false,
            },
            Tally {
                key: "step",
                title: "Solving steps",
                noun: "step",
                unit: "steps",
                labels: steps.collect(),
                one_per_level: false,
            },
        ]
    }

    fn measure(&self, level: &Level, rating: &Rating, _: &mut Scratch) -> Measures {
        let count = |sign: u8| level.bordered().iter().filter(|&&cell| cell == sign).count() as u32;
        let operators = Operator::ALL.map(|operator| count(operator.symbol()));
        // An equation has two more numbers than operators, and a crossing is a number of two equations.
        let crossings =
            2 * (operators.iter().sum::<u32>() + 2 * rating.equations - level.numbers().len() as u32);
        let Frame { top, left, height, width } = level.frame();
        let used = (top..top + height)
            .flat_map(|row| &level.row(row)[left..left + width])
            .map(|&cell| u8::from(cell != BLOCK));
        Measures {
            values: vec![
                rating.arithmetic.as_f64(),
                rating.logic.as_f64(),
                rating.equations.into(),
                f64::from(crossings) / f64::from(rating.equations),
                level.blanks().count() as f64,
                level.numbers().iter().map(|number| number.value).max().unwrap_or(0).into(),
            ],
            tallies: vec![operators.into(), rating.steps.into()],
            pairs: Vec::new(),
            outline: Some(hash64(&used.chain([width as u8]).collect::<Vec<_>>())),
        }
    }
}

impl Play for Crossword {}

impl Import for Crossword {}
