//! Digits from 1 to 16, and sets of them.

/// The most digits of any Sudoku, and so its most rows.
pub(crate) const MAX_SIZE: usize = 16;

/// A set of digits. Digit `d` is bit `d - 1`.
pub(crate) type Digits = u16;

/// The set of one digit.
#[inline]
pub(crate) fn only(digit: u8) -> Digits {
    debug_assert!((1..=16).contains(&digit));
    1 << (digit.wrapping_sub(1) & 15)
}

/// The digits of a grid of this size.
#[inline]
pub(crate) fn all_digits(size: usize) -> Digits {
    Digits::MAX >> (Digits::BITS as usize - size)
}

/// The members of a set, ascending.
#[inline]
pub(crate) fn digits_in(digits: Digits) -> impl Iterator<Item = u8> {
    bits(digits).map(|bit| bit as u8 + 1)
}

/// The places of the set bits, from the lowest.
#[inline]
pub(crate) fn bits(mask: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut left = mask.into();
    std::iter::from_fn(move || {
        let lowest = (left != 0).then_some(left.trailing_zeros() as usize);
        left &= left.wrapping_sub(1);
        lowest
    })
}

/// `.` for 0, then `1` to `9` and `A` to `G`.
pub(crate) fn symbol(digit: u8) -> u8 {
    b".123456789ABCDEFG"[usize::from(digit)]
}
