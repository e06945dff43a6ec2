//! Steers a level that practises times tables, so that each table gets its turn.
//!
//! Left to chance, the small tables would crowd out the others. Two products can cross at 12, 18 or 24, but not
//! at 49 or 63, so the search succeeds more often with the former. Such a level therefore draws several
//! calculations in each turn, and takes the one with the most *merit*.

use super::steering::ONE_USE;
use crate::families::crossword::calculation::{Calculation, PRODUCTS};
use crate::families::crossword::facts::Bounds;

// What counts against a calculation. The values were tuned until the tables of the built-in profiles came out even.
/// One of its numbers fits no product of a crossing equation.
const DEAD_END: i32 = 2 * ONE_USE;
/// An earlier product of the level has one of its factors.
const USED_FACTOR: i32 = 2 * ONE_USE;
/// Its product is also that of another fact, or is itself a factor. The crossings force such facts on a level often
/// enough, so a free choice goes to the others.
const SHARED_PRODUCT: i32 = 2 * ONE_USE;
const PRODUCT_IS_A_FACTOR: i32 = 4 * ONE_USE;

/// For one number of a calculation, the place that it has in the other calculation that uses it, if that one
/// has its turn later.
pub(super) type LaterPlace = Option<u8>;

impl Bounds {
    /// How much the level needs `calculation` after the `earlier` ones, on the scale of the operators' ranks.
    pub(super) fn merit(
        &self,
        calculation: Calculation,
        earlier: &[Calculation],
        later: [LaterPlace; 3],
    ) -> i32 {
        let numbers = calculation.operator.parts_first(calculation.sizes());
        let crossings = numbers.into_iter().zip(later).filter_map(|(number, place)| Some((number, place?)));
        let dead_ends = crossings.filter(|&(number, place)| !self.suits_a_product(number, place)).count();
        let mut cost = DEAD_END * dead_ends as i32;
        if calculation.kind() == PRODUCTS {
            let products = || earlier.iter().filter(|other| other.kind() == PRODUCTS);
            let uses = |factor: u32| products().filter(|other| other.sizes()[..2].contains(&factor)).count();
            // The only table of a level is in every product, so its uses tell nothing.
            let factors = calculation.sorted().into_iter().filter(|&factor| self.tables != [factor]);
            cost += USED_FACTOR * factors.map(uses).sum::<usize>() as i32;
            if self.tables.len() != 1 && calculation.sizes()[2] <= self.larger_factor {
                cost += PRODUCT_IS_A_FACTOR;
            }
            if self.tables.is_empty() && self.shares_its_product(calculation) {
                cost += SHARED_PRODUCT;
            }
        }
        -cost
    }

    /// Whether another fact has the same product, as `2 x 6` has for `3 x 4`.
    fn shares_its_product(&self, calculation: Calculation) -> bool {
        let whole = calculation.sizes()[2];
        let mut factors = (2..=whole.isqrt()).filter(|&factor| whole.is_multiple_of(factor));
        factors.any(|factor| factor != calculation.sorted()[0] && whole / factor <= self.larger_factor)
    }

    /// Whether a product or division of the profile's tables can have `number` in this place. A right operand is
    /// always a factor. In the other places, it may be a product too.
    fn suits_a_product(&self, number: u32, place: u8) -> bool {
        let is_factor = |number: u32| (2..=self.larger_factor).contains(&number);
        let is_in_table = |&table: &u32| number.is_multiple_of(table) && is_factor(number / table);
        is_factor(number) || (place != 1 && (self.tables.is_empty() || self.tables.iter().any(is_in_table)))
    }
}
