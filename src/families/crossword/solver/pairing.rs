//! In an equation of three numbers with two blanks, a tile on one blank fixes the other.

use std::hint::select_unpredictable;

use crate::families::crossword::operator::Operator;

/// Stands where no number fits.
const NO_NUMBER: u32 = u32::MAX;

/// Tries tiles on a blank that is a summand or factor.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pairing {
    known: u32,
    is_product: bool,
    /// The known number is the sum or product.
    is_whole: bool,
    tries_second_blank: bool,
    tries_divisor: bool,
}

impl Pairing {
    /// `blanks` are positions among left, right and result. `None` for a product with a known 0, where
    /// a tile may have many partners.
    #[inline(always)]
    pub(super) fn of(operator: Operator, numbers: [u32; 3], blanks: [u8; 2]) -> Option<Self> {
        let position = 3 - blanks[0] - blanks[1];
        let (known, [_, _, whole]) = (numbers[usize::from(position)], operator.parts_first([0, 1, 2]));
        let is_product = operator.is_multiplicative();
        let pairing = Self {
            known,
            is_product,
            is_whole: position == whole,
            tries_second_blank: blanks[0] == whole,
            tries_divisor: (operator == Operator::Divide) & (position == 2),
        };
        (!is_product | (known != 0)).then_some(pairing)
    }

    /// The value that the other blank takes beside `part`, or one that no tile has.
    #[inline(always)]
    pub(super) fn partner(self, part: u32) -> u32 {
        let Self { known, is_product, is_whole, .. } = self;
        let divisor = part.max(1);
        match (is_product, is_whole) {
            (false, _) => select_unpredictable(is_whole, known.wrapping_sub(part), known + part),
            (true, false) if self.tries_divisor & (part == 0) => NO_NUMBER,
            (true, false) => known.saturating_mul(part),
            (true, true) => select_unpredictable(known / divisor * part == known, known / divisor, NO_NUMBER),
        }
    }

    /// Puts the tile that was tried and its partner in the order of the blanks.
    #[inline(always)]
    pub(super) fn in_order<T: Copy>(self, [tried, partner]: [T; 2]) -> [T; 2] {
        select_unpredictable(self.tries_second_blank, [partner, tried], [tried, partner])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::crossword::operator::holds;

    #[test]
    fn partners_are_the_pairs_that_make_the_equation_true() {
        for (operator, known) in
            Operator::ALL.into_iter().flat_map(|operator| (0..13).map(move |known| (operator, known)))
        {
            for blanks in [[0, 1], [0, 2], [1, 2]] {
                let Some(pairing) = Pairing::of(operator, [known; 3], blanks) else {
                    assert!(operator.is_multiplicative() && known == 0);
                    continue;
                };
                let pairs = (0..20).map(|part| pairing.in_order([part, pairing.partner(part)]));
                let mut found = Vec::from_iter(pairs.filter(|pair| pair.iter().all(|&value| value < 20)));
                found.sort_unstable();
                let plain = (0..400).map(|at| [at / 20, at % 20]).filter(|pair| {
                    let mut numbers = [known; 3];
                    (numbers[usize::from(blanks[0])], numbers[usize::from(blanks[1])]) = (pair[0], pair[1]);
                    holds(&[operator], &numbers)
                });
                assert_eq!(found, Vec::from_iter(plain), "{operator:?} {known} {blanks:?}");
            }
        }
    }
}
