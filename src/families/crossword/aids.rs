//! What a sheet gives the youngest children, and those who calculate in writing.

use super::draw::draw;
use super::level::Level;
use super::operator::Operator;
use super::params::Params;
use super::worksheet::{Pool, Worksheet};
use crate::puzzle::Aids;
use crate::puzzle::drawing::{Color, DrawOptions, Drawing, Shape, Stroke};

/// Children who work within this range cannot read a task yet.
const FIRST_WEEKS: u32 = 10;
/// Beyond this range, nobody calculates in the head.
const MENTAL_ARITHMETIC: u32 = 10_000;
const EXAMPLE: &[u8] = br##"{"grid":["#+#=?"],"numbers":[2,1,3]}"##;
const ARROW: Stroke = Stroke { color: Color::INK, width: 0.05 };

pub(super) fn aids(params: &Params, level: &Level, options: DrawOptions) -> Aids {
    let sheet = Worksheet::of(level, &params.allowed_operators, options);
    // The picture cannot say that a tile is left over, or that signs are missing.
    let is_plain =
        level.distractors.is_empty() && !level.has_blank_signs() && !matches!(sheet.pool, Pool::ForMarked(_));
    let is_for_beginners = params.max_value <= FIRST_WEEKS
        && params.min_value >= 0
        && params.arithmetic().denominator == 1
        && params.allowed_operators.contains(&Operator::Plus)
        && params.allowed_operators.iter().all(|sign| !sign.is_multiplicative());
    let is_beyond_mental_arithmetic =
        |value: i32| (value / level.arithmetic().denominator).unsigned_abs() > MENTAL_ARITHMETIC;
    Aids {
        worked_example: (is_plain && is_for_beginners).then(|| worked_example(options)).flatten(),
        needs_squares: level.values().any(is_beyond_mental_arithmetic),
        table: None,
    }
}

/// One equation with its tile, an arrow, and the same equation with its answer.
fn worked_example(options: DrawOptions) -> Option<Drawing> {
    let mut level = Level::default();
    level.read_record(EXAMPLE).ok()?;
    let [before, after] = [false, true].map(|solution| {
        let options = DrawOptions { solution, ..options };
        draw(&Worksheet::of(&level, &[Operator::Plus], options), None, options)
    });
    let [start, tip, y] = [before.width + 0.3, before.width + 1.1, after.height / 2.0];
    let mut both = Drawing { width: tip + 0.3 + after.width, ..before };
    both.place(&after, (tip + 0.3, 0.0), 1.0);
    for points in [vec![(start, y), (tip, y)], vec![(tip - 0.2, y - 0.15), (tip, y), (tip - 0.2, y + 0.15)]] {
        both.shapes.push(Shape::Path { points, stroke: ARROW });
    }
    Some(both)
}
