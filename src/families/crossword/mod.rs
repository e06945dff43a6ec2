//! Math crosswords: a net of equations whose blanks take the tiles of a pool.
//!
//! [`Puzzle`] is a level as a Rust type. To play one, see [`Game`](crate::Game).
//!
//! ```
//! let level = &packgen::Profile::load("klasse_1")?.generate("2030-01-01", 1)?[0];
//! let puzzle: packgen::crossword::Puzzle = level.puzzle()?;
//! assert_eq!(puzzle.number_pool.len(), puzzle.solution.len());
//! # Ok::<(), packgen::Error>(())
//! ```

// Where to start reading:
//
// - `params`, `resolve` and `facts` say what a profile asks for.
// - `arithmetic` computes exactly with signs, decimals and fractions, `topic` limits those, and `numerals` writes them.
// - `level` is a crossword as it ships, and `board` reads its equations off the grid.
// - `generator` makes candidates. `rules` checks them, with `style` and `solver`, and `rating` scores them.
// - `reach` and `giveaways` judge the work that a player has to do, and `next_move` finds a hint's step.
// - `family` joins all this to the rest of packgen.
//
// The forced inlines are on the functions that a profile of `klasse_4` shows as hot calls. Measure that job
// before adding or removing one.
mod advice;
#[cfg(feature = "authoring")]
mod aids;
mod arithmetic;
#[doc(hidden)]
pub mod bench;
mod board;
mod calculation;
mod canonical;
mod concerns;
mod draw;
#[cfg(feature = "authoring")]
mod earlier_scoring;
mod effort;
mod export;
mod facts;
mod family;
mod fitting;
mod generator;
mod giveaways;
mod heading;
mod import;
mod level;
mod limits;
mod mask;
mod measure;
mod next_move;
mod numbering;
mod numerals;
mod operator;
mod outline;
mod param_values;
mod params;
mod play;
mod push_if;
mod puzzle;
mod rating;
mod ratio;
mod reach;
mod resolve;
mod role;
mod rules;
mod seen;
mod solver;
mod style;
mod support;
#[cfg(test)]
mod tests;
mod text;
mod token;
mod topic;
#[cfg(feature = "authoring")]
mod tuning;
mod typed_number;
mod typeset;
mod worksheet;

pub use self::arithmetic::{Evaluation, Notation};
pub use self::effort::{RatedTask, effort, efforts};
pub(crate) use self::family::Crossword;
pub use self::operator::Operator;
pub use self::puzzle::{
    Answer, Cell, CellKind, Difficulty, Equation, OperatorAnswer, Orientation, Position, Puzzle,
};
pub use self::reach::Place;
