//! Which digits can make a sum.

use std::sync::OnceLock;

use super::digits::{Digits, MAX_SIZE, bits, digits_in};

/// The number of possible sums: from 0 to 136, which is the sum of all sixteen digits.
const SUMS: usize = 137;

/// Every set of digits for one size of grid, sorted by the number of digits and then by their sum.
#[derive(Debug)]
pub(crate) struct Combinations {
    sets: Vec<Digits>,
    /// Where the sets of each count and sum start.
    starts: Vec<u32>,
}

impl Combinations {
    pub(crate) fn of(size: usize) -> &'static Self {
        static TABLES: [OnceLock<Combinations>; MAX_SIZE + 1] = [const { OnceLock::new() }; MAX_SIZE + 1];
        TABLES[size].get_or_init(|| {
            let key = |set: Digits| {
                set.count_ones() as usize * SUMS + digits_in(set).map(usize::from).sum::<usize>()
            };
            let mut keyed: Vec<_> =
                (0..1u32 << size).map(|set| (key(set as Digits), set as Digits)).collect();
            keyed.sort_unstable();
            let start = |key: usize| keyed.partition_point(|&(other, _)| other < key) as u32;
            let starts = (0..=(size + 1) * SUMS).map(start).collect();
            Self { sets: keyed.into_iter().map(|(_, set)| set).collect(), starts }
        })
    }

    /// The sets of `count` digits that make `sum`.
    #[inline(always)]
    pub(crate) fn making(&self, sum: i32, count: usize) -> &[Digits] {
        let Some(sum) = usize::try_from(sum).ok().filter(|&sum| sum < SUMS) else { return &[] };
        let key = count * SUMS + sum;
        &self.sets[self.starts[key] as usize..self.starts[key + 1] as usize]
    }

    /// Narrows the candidates of cells that must hold different digits with this sum. It returns the
    /// digits that the cells hold in any case. If no combination fits, it leaves them without candidates.
    #[inline(always)]
    pub(crate) fn narrow(&self, sum: i32, candidates: &mut [Digits]) -> Digits {
        if let [first, second] = candidates {
            *first &= partners(*second, sum) & !half(sum);
            *second &= partners(*first, sum);
            let both = *first | *second;
            return if both.count_ones() == 2 { both } else { 0 };
        }
        let offered = candidates.iter().fold(0, |all, &one| all | one);
        let mut kept = [0; MAX_SIZE];
        let mut needed = offered;
        for &set in self.making(sum, candidates.len()) {
            if set & !offered == 0 && spread(set, candidates, &mut kept) {
                needed &= set;
            }
        }
        for (candidates, kept) in candidates.iter_mut().zip(kept) {
            *candidates = kept;
        }
        needed
    }

    /// The sets that [`narrow`](Self::narrow) keeps.
    pub(crate) fn fitting(&self, sum: i32, candidates: &[Digits]) -> Vec<Digits> {
        let fits = |&set: &Digits| spread(set, candidates, &mut [0; MAX_SIZE]);
        self.making(sum, candidates.len()).iter().copied().filter(fits).collect()
    }
}

/// The digits that make `sum` together with one of `digits`. Mirroring the bits turns each digit `d` into
/// `33 - d`, and the shift turns that into `sum - d`. For the sum 10, the digits 1 and 3 give 9 and 7.
#[inline]
fn partners(digits: Digits, sum: i32) -> Digits {
    if (2..=32).contains(&sum) { (u32::from(digits).reverse_bits() >> (33 - sum)) as Digits } else { 0 }
}

/// The digit that would make `sum` with itself.
#[inline]
fn half(sum: i32) -> Digits {
    if sum % 2 == 0 && (2..=32).contains(&sum) { 1 << (sum / 2 - 1) } else { 0 }
}

/// Tries to distribute a set of digits over the cells. If it seems to fit, this adds the digits that each
/// cell could take to `kept`, and returns true.
///
/// Like a player, it looks only once: for digits that fit just one cell, and for cells that fit just one
/// digit. So it may keep a candidate that no full distribution uses, but it never drops one that some
/// distribution needs.
#[inline(always)]
pub(super) fn spread(set: Digits, candidates: &[Digits], kept: &mut [Digits; MAX_SIZE]) -> bool {
    let is_several = |digits: Digits| digits & digits.wrapping_sub(1) != 0;
    // These are the digits that fit at least one cell, that fit at least two, and that are some cell's
    // only choice.
    let mut once = 0;
    let mut twice = 0;
    let mut taken = 0;
    let mut fails = false;
    for &all in candidates {
        let own = all & set;
        let fixed = if is_several(own) { 0 } else { own };
        fails |= (own == 0) | (taken & fixed != 0);
        twice |= once & own;
        once |= own;
        taken |= fixed;
    }
    if fails || once != set {
        return false;
    }
    let mut shares = [0; MAX_SIZE];
    for (share, &all) in shares.iter_mut().zip(candidates) {
        let own = all & set;
        let alone = all & set & !twice;
        let free = if is_several(own) { own & !taken } else { own };
        *share = if alone == 0 { free } else { alone };
        fails |= (*share == 0) | is_several(alone);
    }
    if !fails {
        for (kept, share) in kept.iter_mut().zip(&shares[..candidates.len()]) {
            *kept |= share;
        }
    }
    !fails
}

/// Narrows the candidates of up to three cells with this sum, whose digits may repeat.
pub(crate) fn narrow_with_repeats(sum: i32, candidates: &mut [Digits]) {
    for at in 0..candidates.len() {
        let others = candidates.iter().enumerate().filter(|&(other, _)| other != at);
        // Bit n says that the other cells can add up to n.
        let sums =
            others.fold(1u64, |sums, (_, &digits)| digits_in(digits).fold(0, |all, one| all | sums << one));
        let fits = |&bit: &usize| {
            u32::try_from(sum - 1 - bit as i32).is_ok_and(|rest| rest < 64 && sums >> rest & 1 != 0)
        };
        candidates[at] = bits(candidates[at]).filter(fits).fold(0, |kept, bit| kept | 1 << bit);
    }
}
