//! Counts the blanks that a child can fill without calculating, because the tiles give the answer away.
//!
//! For `358 + _ = 795`, a glance shows that the answer ends in 7 and has at most three digits. With the tiles
//! 64, 437 and 512 that settles it, and the blank is a *giveaway*. With a 247 among them, the child must subtract.
//!
//! The count is that of a child who lays a giveaway whenever there is one, and calculates only otherwise.

use std::hint::select_unpredictable;

use super::board::{Board, NONE, SIGNS, Spot};
use super::calculation::Calculation;
use super::level::Number;
use super::push_if::PushIf;
use super::role::Role;

/// Answers up to this are known by heart, so there is no work that their tiles could spare.
pub(super) const SMALL_ANSWER: u32 = 20;
/// From this `max_value` on, a glance at the tiles is so much quicker than calculating that children rely on it.
pub(super) const GIVEAWAYS_MATTER_FROM: u32 = 1000;

/// The equations of a finished level, or of one that is being made.
pub(super) trait Equations {
    fn count(&self) -> usize;
    fn spots_of(&self, equation: u8) -> &[Spot];
    fn has_blank_sign(&self, equation: u8) -> bool;
    /// The role of an equation's number at `position`.
    fn role_of(&self, equation: u8, position: u8) -> Role;
    /// The equations across and down through a spot. One of them may be [`NONE`].
    fn through(&self, spot: Spot) -> [u8; 2];
}

impl Equations for Board {
    fn count(&self) -> usize {
        self.equations.len()
    }

    #[inline]
    fn spots_of(&self, equation: u8) -> &[Spot] {
        self.equations[usize::from(equation)].spots()
    }

    #[inline]
    fn has_blank_sign(&self, equation: u8) -> bool {
        self.equations[usize::from(equation)].blanks & SIGNS != 0
    }

    #[inline]
    fn role_of(&self, equation: u8, position: u8) -> Role {
        self.equations[usize::from(equation)].role_at(2 * position)
    }

    #[inline]
    fn through(&self, spot: Spot) -> [u8; 2] {
        self.lines_at(spot)
    }
}

/// What a glance at an equation tells of its missing number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Look {
    /// A bit for each last digit that it could have.
    last_digits: u32,
    lowest: u32,
    highest: u32,
}

/// A bit for each last digit of the numbers that, times `factor`, end as `product` does.
#[inline]
pub(super) fn other_factor_digits(factor: u32, product: u32) -> u32 {
    static TABLE: [[u16; 10]; 10] = {
        let mut table = [[0; 10]; 10];
        let mut pair = 0;
        while pair < 100 {
            let (known, other) = (pair / 10, pair % 10);
            table[known][known * other % 10] |= 1 << other;
            pair += 1;
        }
        table
    };
    TABLE[factor as usize % 10][product as usize % 10].into()
}

/// The lowest number of each length. It is capped far above any number of a level.
const LOWEST_OF_LENGTH: [u32; 10] =
    [0, 0, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

#[inline]
fn length(number: u32) -> usize {
    number.max(1).ilog10() as usize + 1
}

#[inline]
fn lowest_of_length(length: usize) -> u32 {
    LOWEST_OF_LENGTH[length.min(9)]
}

impl Look {
    /// The look of `calculation.parts[asked]`. A sum is as long as its longer summand, or one digit longer. A
    /// product is as long as its factors together, or one digit shorter. Neither is less than one of its parts.
    #[inline]
    pub(super) fn of(calculation: Calculation, asked: usize) -> Self {
        let parts @ [one, other, whole] = calculation.sizes();
        let is_product = calculation.operator.is_multiplicative();
        let last_digits = 1 << (parts[asked] % 10);
        let known = parts[usize::from(asked == 0)];
        if asked == 2 {
            let larger = one.max(other);
            let together = length(one) + length(other);
            let [lowest, longest] = match (is_product, whole) {
                (false, _) => [larger, length(larger) as u32 + 1],
                (true, 0) => [0, 8],
                (true, _) => [larger.max(lowest_of_length(together - 1)), together as u32],
            };
            Self { last_digits, lowest, highest: lowest_of_length(longest as usize + 1) - 1 }
        } else if !is_product {
            let is_known_long = length(known) + 1 >= length(whole);
            let lowest = select_unpredictable(is_known_long, 0, lowest_of_length(length(whole) - 1));
            Self { last_digits, lowest, highest: whole }
        } else {
            let last_digits = other_factor_digits(known, whole);
            let shortest = length(whole).saturating_sub(length(known));
            let highest = if known == 0 { u32::MAX } else { whole.min(lowest_of_length(shortest + 2) - 1) };
            Self { last_digits, lowest: lowest_of_length(shortest), highest }
        }
    }

    #[inline]
    pub(super) fn fits(self, tile: u32) -> bool {
        self.fits_with_digit(tile, 1 << (tile % 10))
    }

    /// `last_digit` has the bit for the tile's last digit.
    #[inline]
    fn fits_with_digit(self, tile: u32, last_digit: u32) -> bool {
        (self.last_digits & last_digit != 0) & (self.lowest <= tile) & (tile <= self.highest)
    }

    #[inline]
    fn and(self, other: Self) -> Self {
        Self {
            last_digits: self.last_digits & other.last_digits,
            lowest: self.lowest.max(other.lowest),
            highest: self.highest.min(other.highest),
        }
    }
}

/// A blank that is the last one of some equation.
#[derive(Debug, Clone, Copy)]
struct ReadyBlank {
    spot: Spot,
    answer: u32,
    look: Look,
    /// How many of the tiles that are left look right and are not.
    rivals: u32,
}

impl ReadyBlank {
    #[inline]
    fn is_rival(&self, tile: u32, last_digit: u32) -> bool {
        self.look.fits_with_digit(tile, last_digit) & (tile != self.answer)
    }
}

/// Plays a level by glances. Afterwards, its public fields describe the level that it played last.
#[derive(Debug, Default)]
pub(super) struct Glancer {
    /// The look of each blank above [`SMALL_ANSWER`] that took no calculation.
    pub giveaways: Vec<Look>,
    /// How many blanks are above [`SMALL_ANSWER`].
    pub large_blanks: u32,
    /// The number of each spot, and then the distractors.
    values: Vec<u32>,
    /// For each of those, a bit for its last digit while it is a tile of the pool, and otherwise 0. In this form the
    /// compiler can compare a look with several tiles at once.
    in_pool: Vec<u32>,
    /// For each equation, how many of its cells are open, and the index of its first calculation.
    equations: Vec<(u8, u16)>,
    ready: Vec<ReadyBlank>,
}

impl Glancer {
    /// How many giveaways are `percent` of the large blanks. One is always allowed, because the last tile of an
    /// exact pool has no rival.
    pub(super) fn allowed(&self, percent: u32) -> u32 {
        (self.large_blanks * percent / 100).max(1)
    }

    pub(super) fn is_within(&self, percent: u32) -> bool {
        self.giveaways.len() as u32 <= self.allowed(percent)
    }

    /// Whether `tile` looks right for one of the giveaways, and so would spoil it as a distractor.
    pub(super) fn is_missing_rival(&self, tile: u32) -> bool {
        self.giveaways.iter().any(|look| look.fits(tile))
    }

    /// `calculations` are those of the net's equations, in their order. All must be natural.
    pub(super) fn play(
        &mut self,
        net: &impl Equations,
        numbers: &[Number],
        calculations: &[Calculation],
        distractors: &[i32],
    ) {
        let blanks = self.start(net, numbers, distractors);
        for equation in 0..net.count() as u8 {
            self.glance_if_ready(net, calculations, equation);
        }
        for _ in 0..blanks {
            let spot = self.next_spot();
            let answer = self.values[usize::from(spot)];
            let last_digit = std::mem::take(&mut self.in_pool[usize::from(spot)]);
            for blank in &mut self.ready {
                blank.rivals -= u32::from(blank.is_rival(answer, last_digit));
            }
            for equation in net.through(spot).into_iter().filter(|&equation| equation != NONE) {
                self.equations[usize::from(equation)].0 -= 1;
                self.glance_if_ready(net, calculations, equation);
            }
        }
    }

    /// Returns how many blanks take a tile.
    #[inline]
    fn start(&mut self, net: &impl Equations, numbers: &[Number], distractors: &[i32]) -> usize {
        self.giveaways.clear();
        self.ready.clear();
        self.values.clear();
        self.values.extend(numbers.iter().map(|number| number.value.cast_unsigned()));
        self.values.extend(distractors.iter().map(|tile| tile.cast_unsigned()));
        self.in_pool.clear();
        self.in_pool.extend(self.values.iter().map(|value| 1 << (value % 10)));
        let mut blanks = 0;
        self.large_blanks = 0;
        for (number, last_digit) in numbers.iter().zip(&mut self.in_pool) {
            *last_digit *= u32::from(number.is_blank);
            blanks += usize::from(number.is_blank);
            self.large_blanks += u32::from(number.is_blank & (number.value.cast_unsigned() > SMALL_ANSWER));
        }
        self.equations.clear();
        let mut first = 0;
        for equation in 0..net.count() as u8 {
            let spots = net.spots_of(equation);
            let open: u8 = spots.iter().map(|&spot| u8::from(self.is_open(spot))).sum();
            // A glance tells nothing without the sign, so such an equation never counts as having one blank.
            self.equations.push((open + 2 * u8::from(net.has_blank_sign(equation)), first));
            first += spots.len() as u16 - 2;
        }
        blanks
    }

    #[inline]
    fn is_open(&self, spot: Spot) -> bool {
        self.in_pool[usize::from(spot)] != 0
    }

    /// Takes the first giveaway in reading order, or else the first blank that can be worked out, or else the
    /// first blank of all, which takes logic.
    #[inline]
    fn next_spot(&mut self) -> Spot {
        let rank = |at: &usize| u16::from(self.ready[*at].rivals > 0) << 8 | u16::from(self.ready[*at].spot);
        let Some(at) = (0..self.ready.len()).min_by_key(rank) else {
            return self.in_pool.iter().position(|&last_digit| last_digit != 0).expect("a blank is left")
                as Spot;
        };
        let ReadyBlank { spot, answer, look, rivals } = self.ready.swap_remove(at);
        self.giveaways.push_if((rivals == 0) & (answer > SMALL_ANSWER), look);
        spot
    }

    /// If the equation has one blank left, notes what that blank looks like.
    #[inline(always)]
    fn glance_if_ready(&mut self, net: &impl Equations, calculations: &[Calculation], equation: u8) {
        let (1, first) = self.equations[usize::from(equation)] else { return };
        let spots = net.spots_of(equation);
        let open_at = |(position, &spot): (u8, &Spot)| position * u8::from(self.is_open(spot));
        let position: u8 = (0..).zip(spots).map(open_at).sum();
        let spot = spots[usize::from(position)];
        let role = net.role_of(equation, position);
        let calculation = calculations[usize::from(first) + role.calculation];
        let mut look = Look::of(calculation, calculation.part_at(role.place));
        // The blank may be the last one of its crossing equation too.
        if let Some(at) = self.ready.iter().position(|blank| blank.spot == spot) {
            look = look.and(self.ready.swap_remove(at).look);
        }
        let mut blank = ReadyBlank { spot, answer: self.values[usize::from(spot)], look, rivals: 0 };
        let tiles = self.values.iter().zip(&self.in_pool);
        blank.rivals = tiles.map(|(&tile, &last_digit)| u32::from(blank.is_rival(tile, last_digit))).sum();
        self.ready.push(blank);
    }
}
