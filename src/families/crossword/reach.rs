//! Which calculations a player can be asked to do.
//!
//! The work is not what is printed. `244 x _ = 976` has no division in it, and yet the player must divide by
//! 244. So the rules here look at an equation together with the cell that it asks for. The solver keeps to them
//! where it can, the checker rejects a level where it cannot, and the generator chooses blanks by them.

use serde::{Deserialize, Serialize};

use super::arithmetic::Arithmetic;
use super::calculation::Calculation;
use super::role::Role;

/// The place of a number in its equation. JSON spells it `left`, `right` or `result`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Place {
    /// The first operand.
    Left,
    /// Any later operand.
    Right,
    /// The number after the `=`.
    Result,
}

impl Place {
    pub(super) const ALL: [Self; 3] = [Self::Left, Self::Right, Self::Result];
}

/// The limits on what a player works out from an equation with one blank. The default has none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Reach {
    pub max_divisor: Option<u32>,
    /// For each [`Place`], whether the player is never asked for it.
    spared: [bool; 3],
}

impl Reach {
    /// Without `asks`, the player may be asked for any place.
    pub(super) fn new(max_divisor: Option<u32>, asks: Option<&[Place]>) -> Self {
        Self { max_divisor, spared: Place::ALL.map(|place| asks.is_some_and(|asks| !asks.contains(&place))) }
    }

    /// The places that the player is asked for, unless that is all of them.
    pub(super) fn asks(self) -> Option<Vec<Place>> {
        let asked = Place::ALL.into_iter().filter(|&place| !self.spared[place as usize]);
        self.spared.contains(&true).then(|| asked.collect())
    }

    /// Whether the player can work out the number `asked` of the equation with these `calculations`.
    #[inline(always)]
    pub(super) fn allows(self, arithmetic: Arithmetic, calculations: &[Calculation], asked: Role) -> bool {
        !self.spared[asked.place]
            & (largest_divisor(arithmetic, calculations, asked) <= self.max_divisor.unwrap_or(u32::MAX))
    }
}

/// The largest number that the player divides by to find `asked`, or 0 if that takes no division.
///
/// The calculations before the blank are worked forwards, and those after it are undone from the result. So
/// `12 / 4 x _ x 5 = 30` takes a division by 4, one by 5, and last one by the partial result 3. A
/// divisor counts by its [digits](Arithmetic::digits).
#[inline(always)]
pub(super) fn largest_divisor(arithmetic: Arithmetic, calculations: &[Calculation], asked: Role) -> u32 {
    let mut largest = 0;
    for (calculation, place) in calculations.iter().zip(asked.places) {
        largest = largest.max(arithmetic.digits(calculation.divisor_to_find(place.into())));
    }
    largest
}
