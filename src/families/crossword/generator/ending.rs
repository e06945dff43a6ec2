//! Steers the numbers of a level towards one last digit, so that its tiles look alike.
//!
//! Of the tiles that end in one digit, mostly just the last to be laid is a
//! [giveaway](crate::families::crossword::giveaways). So the fewer last digits the blanks have, the more of them a
//! child must calculate. Each level draws a digit of its own. Wherever a calculation has a number to choose, that
//! number moves by at most 9, so that it or the number that follows from it ends in this digit.

use std::hint::select_unpredictable;

use crate::base::rng::Rng;
use crate::families::crossword::giveaways::other_factor_digits;

/// With a 0 or a 5, many calculations would be easier than their size suggests.
const DIGITS: [u32; 8] = [1, 2, 3, 4, 6, 7, 8, 9];

/// A set of last digits, with a bit for each.
pub(super) type Digits = u32;
pub(super) const ALL_DIGITS: Digits = 0x3ff;

/// The last digit that one level prefers.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ending(u32);

/// How the second free number of a calculation follows from the one that is drawn.
#[derive(Debug, Clone, Copy)]
pub(super) enum Follows {
    /// It is the drawn number plus this.
    Plus(u32),
    /// It is this minus the drawn number.
    From(u32),
    /// It is the drawn number times this.
    Times(u32),
}

impl Ending {
    pub(super) fn draw(rng: &mut Rng) -> Self {
        Self(DIGITS[rng.index(DIGITS.len())])
    }

    #[inline]
    pub(super) fn digits(self) -> Digits {
        1 << self.0
    }

    /// Moves `drawn` within its range so that it or the number that `follows` from it has this ending. The two
    /// `weights` tell how likely each is to become a blank, and the likelier one is served.
    #[inline(always)]
    pub(super) fn adjust(
        self,
        drawn: u32,
        (low, high): (u32, u32),
        follows: Follows,
        weights: [u8; 2],
    ) -> u32 {
        let for_follower = match follows {
            Follows::Plus(summand) => 1 << ((self.0 + 10 - summand % 10) % 10),
            Follows::From(whole) => 1 << ((whole + 10 - self.0) % 10),
            Follows::Times(factor) => other_factor_digits(factor, self.0),
        };
        let own = select_unpredictable(weights[0] > 0, self.digits(), 0);
        let for_follower = select_unpredictable(weights[1] > 0, for_follower, 0);
        let is_own_first = (weights[0] >= weights[1]) | (for_follower == 0);
        let wanted = select_unpredictable(is_own_first, own, for_follower);
        // With the set written twice in a row, a shift finds the next wanted digit even beyond the 9.
        let distance = ((wanted | wanted << 10) >> (drawn % 10)).trailing_zeros();
        let moved = drawn + distance;
        let moved = select_unpredictable(moved > high, moved.wrapping_sub(10), moved);
        select_unpredictable((wanted != 0) & (low <= moved) & (moved <= high), moved, drawn)
    }
}
