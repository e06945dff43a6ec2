//! In an equation of three numbers with two blanks, a tile on one blank fixes the other.
//!
//! For `A + B = 11`, trying 3 on `A` means looking for an 8. So the pool is passed through once, and not once
//! for each tile.

use std::hint::select_unpredictable;

use crate::families::crossword::arithmetic::Arithmetic;
use crate::families::crossword::operator::Operator;

/// A value that no tile has, for when no number fits.
const NO_NUMBER: i32 = i32::MAX;

/// Works out one blank from a tile on the other. The tile is always tried as a summand or factor, and never
/// as the sum or product.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pairing {
    arithmetic: Arithmetic,
    known: i32,
    is_product: bool,
    /// Whether the known number is the sum or product.
    is_whole: bool,
    tries_second_blank: bool,
    tries_divisor: bool,
}

impl Pairing {
    /// `blanks` are positions among left, right and result. `None` for a product with a known 0, where
    /// a tile may have many partners.
    #[inline]
    pub(super) fn of(
        arithmetic: Arithmetic,
        operator: Operator,
        numbers: [i32; 3],
        blanks: [u8; 2],
    ) -> Option<Self> {
        debug_assert!(blanks[0] < blanks[1] && blanks[1] < 3);
        // The positions 0, 1 and 2 add up to 3, so this is the one that is not blank.
        let position = 3 - blanks[0] - blanks[1];
        let known = numbers[usize::from(position)];
        let [_, _, whole] = operator.parts_first([0, 1, 2]);
        let is_product = operator.is_multiplicative();
        let pairing = Self {
            arithmetic,
            known,
            is_product,
            is_whole: position == whole,
            tries_second_blank: blanks[0] == whole,
            tries_divisor: (operator == Operator::Divide) & (position == 2),
        };
        (!is_product | (known != 0)).then_some(pairing)
    }

    /// The value that the other blank takes beside `part`, or one that no tile has.
    #[inline]
    pub(super) fn partner(self, part: i32) -> i32 {
        let Self { arithmetic, known, is_product, is_whole, .. } = self;
        if !is_product {
            return select_unpredictable(is_whole, known - part, known + part);
        }
        let (partner, parts) = if is_whole {
            let factor = arithmetic.rough_quotient(known, part);
            (factor, [part, factor, known])
        } else {
            let product = arithmetic.rough_product(known, part);
            (product, [part, known, product])
        };
        let fits = arithmetic.is_true(Operator::Times, parts) & !(self.tries_divisor & (part == 0));
        select_unpredictable(fits, partner, NO_NUMBER)
    }

    /// Puts the tile that was tried and its partner in the order of the blanks.
    #[inline]
    pub(super) fn in_order<T: Copy>(self, [tried, partner]: [T; 2]) -> [T; 2] {
        select_unpredictable(self.tries_second_blank, [partner, tried], [tried, partner])
    }
}
