//! The score: a model of the effort of reasoning and of calculating. It is not fitted to players.
//!
//! All efforts count hundredths of a point. `docs/crossword.md` states the same formula.

use super::digits::Digits;
use super::operator::Calculation;
use super::solver::Step;
use crate::base::score::Score;

/// The names of the kinds of steps, easiest first.
pub(super) const STEP_NAMES: [&str; 4] = ["one_blank", "only_pair", "crossing", "one_place"];

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Rating {
    pub(super) logic: Score,
    pub(super) arithmetic: Score,
    /// How often each of [`STEP_NAMES`] is needed.
    pub(super) steps: [u32; 4],
    pub(super) equations: u32,
    /// The equations that have as many crossings as the profile's goal.
    pub(super) well_crossed: u32,
}

impl Rating {
    /// Leaves the counts of equations at 0.
    pub(super) fn of(steps: &[Step], calculations: &[Calculation]) -> Self {
        let (mut logic, mut counts) = (0, [0; 4]);
        for step in steps {
            // Beyond the first kind a player tries tiles, which takes longer the more are left.
            let (base, per_tile) = [(50, 0), (200, 50), (300, 100), (400, 150)][step.kind.rank()];
            counts[step.kind.rank()] += 1;
            logic += base + per_tile * step.tiles_left;
        }
        let arithmetic = Score::from_hundredths(calculations.iter().copied().map(arithmetic_effort).sum());
        Self { logic: Score::from_hundredths(logic), arithmetic, steps: counts, ..Self::default() }
    }

    pub(super) fn score(&self) -> Score {
        Score::from_hundredths(self.logic.hundredths() + self.arithmetic.hundredths())
    }

    pub(super) fn needs_logic(&self) -> bool {
        self.steps[1..] != [0; 3]
    }
}

/// Counts what the written methods take: columns and carries, or products of two digits.
fn arithmetic_effort(calculation: Calculation) -> u32 {
    let Calculation { operator, parts } = calculation;
    let [one, other, whole] = parts.map(Digits::of);
    // Each carry turns ten in one column into one in the next. In a product this means nothing.
    let carries = (one.sum + other.sum).saturating_sub(whole.sum) / 9;
    let (columns, products) = (one.count.min(other.count), one.count * other.count);
    let efforts = [50 * columns + 40 * carries, 60 * columns + 50 * carries, 80 * products, 110 * products];
    if calculation.is_trivial() { 20 } else { efforts[operator as usize] }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crossword::operator::Operator;

    #[test]
    fn arithmetic_effort_follows_the_documented_formula() {
        let cases = [
            (Operator::Plus, [3, 4, 7], 50),
            (Operator::Plus, [58, 967, 1025], 220),
            (Operator::Minus, [13, 5, 8], 110),
            (Operator::Times, [12, 345, 4140], 480),
            (Operator::Divide, [56, 8, 7], 110),
            (Operator::Times, [1, 345, 345], 20),
        ];
        for (operator, numbers, effort) in cases {
            assert_eq!(
                arithmetic_effort(Calculation { operator, parts: operator.parts_first(numbers) }),
                effort
            );
        }
    }
}
