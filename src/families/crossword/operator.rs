//! The four operators, and arithmetic with them.

use std::hint::select_unpredictable;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::base::language::{Language, key};

/// The sign between two operands. JSON spells it `+`, `-`, `x` or `/`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Operator {
    /// Addition.
    #[default]
    Plus,
    /// Subtraction.
    Minus,
    /// Multiplication.
    Times,
    /// Division, which always comes out even.
    Divide,
}

impl Operator {
    pub(super) const ALL: [Self; 4] = [Self::Plus, Self::Minus, Self::Times, Self::Divide];

    /// The character that packs and exports write for it.
    pub(super) fn symbol(self) -> u8 {
        b"+-x/"[self as usize]
    }

    pub(super) fn from_symbol(symbol: u8) -> Option<Self> {
        const BY_SYMBOL: [Option<Operator>; 256] = {
            let mut table = [None; 256];
            table[b'+' as usize] = Some(Operator::Plus);
            table[b'-' as usize] = Some(Operator::Minus);
            table[b'x' as usize] = Some(Operator::Times);
            table[b'/' as usize] = Some(Operator::Divide);
            table
        };
        BY_SYMBOL[usize::from(symbol)]
    }

    /// Takes the signs that people type and that word processors make of them.
    pub(super) fn from_typed(sign: char) -> Option<Self> {
        match sign {
            '+' => Some(Self::Plus),
            '-' | '−' | '–' | '—' => Some(Self::Minus),
            'x' | 'X' | '*' | '×' | '·' | '⋅' | '∙' | '•' => Some(Self::Times),
            '/' | ':' | '÷' | '∶' => Some(Self::Divide),
            _ => None,
        }
    }

    /// As the schools of a language write it.
    pub(super) fn glyph(self, language: Language) -> &'static str {
        match self {
            Self::Plus => "+",
            Self::Minus => "-",
            Self::Times => language.text(key!("crossword.sign.times")),
            Self::Divide => language.text(key!("crossword.sign.divide")),
        }
    }

    pub(super) fn name(self) -> &'static str {
        ["plus", "minus", "times", "divide"][self as usize]
    }

    pub(super) fn is_multiplicative(self) -> bool {
        matches!(self, Self::Times | Self::Divide)
    }

    /// Returns `None` for a division that does not come out even. A huge product saturates, far outside any range.
    pub(super) fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::Plus => Some(left.saturating_add(right)),
            Self::Minus => Some(left.saturating_sub(right)),
            Self::Times => Some(left.saturating_mul(right)),
            Self::Divide => (left.checked_rem(right)? == 0).then(|| left / right),
        }
    }

    /// Turns left, right and result into the two parts and their whole, or back: `9 - 2 = 7` has
    /// the parts of `7 + 2 = 9`, and `8 / 2 = 4` those of `4 x 2 = 8`.
    #[inline]
    pub(super) fn parts_first<T: Copy>(self, [left, right, result]: [T; 3]) -> [T; 3] {
        let is_inverse = matches!(self, Self::Minus | Self::Divide);
        [
            select_unpredictable(is_inverse, result, left),
            right,
            select_unpredictable(is_inverse, left, result),
        ]
    }
}

/// Whether the operands, read from left to right, give the last of `numbers`.
#[inline(always)]
pub(super) fn holds(operators: &[Operator], numbers: &[u32]) -> bool {
    // The common case of two operands needs no division and no branch on the operator.
    if let (&[operator], &[left, right, result]) = (operators, numbers) {
        let [one, other, whole] = operator.parts_first([left, right, result]).map(u64::from);
        let joined = select_unpredictable(operator.is_multiplicative(), one * other, one + other);
        return (joined == whole) & ((operator != Operator::Divide) | (right != 0));
    }
    let mut steps = operators.iter().zip(&numbers[1..]);
    let value =
        steps.try_fold(numbers[0].into(), |value, (operator, &number)| operator.apply(value, number.into()));
    value == Some(numbers[operators.len() + 1].into())
}

/// Whether a player could take the equation for true, reading it either from left to right or by precedence.
/// The solver uses this, so that a level has one solution whichever way a player reads it.
#[inline]
pub(super) fn may_hold(operators: &[Operator], numbers: &[u32]) -> bool {
    holds(operators, numbers)
        || (mixes_precedence(operators)
            && value_by_precedence(operators, numbers) == Some(numbers[operators.len() + 1].into()))
}

/// Whether an `x` or `/` follows a `+` or `-`, so that the two readings can differ.
#[inline]
pub(super) fn mixes_precedence(operators: &[Operator]) -> bool {
    operators.windows(2).any(|pair| !pair[0].is_multiplicative() & pair[1].is_multiplicative())
}

/// The only whole number of any size that makes an equation true at `position`, if there is exactly one.
pub(super) fn only_number(operators: &[Operator], numbers: &[u32], position: usize) -> Option<u32> {
    let solve = |operator: Operator, mut three: [u32; 3], at: u8| {
        three[usize::from(at)] = only_candidate(operator, three, at)?;
        holds(&[operator], &three).then_some(three[usize::from(at)])
    };
    // The operators before the blank are worked forwards, and those after it are undone from the result.
    let calculations = || operators.iter().copied().zip(numbers[1..].iter().copied());
    let own = position.saturating_sub(1);
    let left = calculations()
        .take(own)
        .try_fold(numbers[0], |left, (sign, right)| solve(sign, [left, right, 0], 2))?;
    let Some((operator, right)) = calculations().nth(own) else { return Some(left) };
    let result = (calculations().skip(own + 1).rev())
        .try_fold(numbers[operators.len() + 1], |result, (sign, right)| solve(sign, [0, right, result], 0))?;
    solve(operator, [left, right, result], position.min(1) as u8)
}

/// The only number that could stand at `position` among left, right and result. The caller must still check
/// it, since no number may fit at all. Returns `None` if many could, as in `0 x _ = 0`.
#[inline]
pub(super) fn only_candidate(operator: Operator, numbers: [u32; 3], position: u8) -> Option<u32> {
    // Operators and positions come in random order, so this selects among values instead of branching.
    let [one, other, whole] = operator.parts_first(numbers);
    let wanted = operator.parts_first([position == 0, position == 1, position == 2]);
    let known = select_unpredictable(wanted[0], other, one);
    let part =
        select_unpredictable(operator.is_multiplicative(), whole / known.max(1), whole.wrapping_sub(known));
    let joined =
        select_unpredictable(operator.is_multiplicative(), one.wrapping_mul(other), one.wrapping_add(other));
    let is_open = operator.is_multiplicative() & !wanted[2] & (known == 0);
    (!is_open).then_some(select_unpredictable(wanted[2], joined, part))
}

/// The operands' value if multiplication and division go first, as school teaches.
pub(super) fn value_by_precedence(operators: &[Operator], numbers: &[u32]) -> Option<i64> {
    // The value so far is `sum`, then `sign`, then the `term` that further factors may still extend.
    let mut sum = 0;
    let mut sign = Operator::Plus;
    let mut term = i64::from(numbers[0]);
    for (&operator, &number) in operators.iter().zip(&numbers[1..]) {
        if operator.is_multiplicative() {
            term = operator.apply(term, number.into())?;
        } else {
            sum = sign.apply(sum, term)?;
            sign = operator;
            term = number.into();
        }
    }
    sign.apply(sum, term)
}

impl Serialize for Operator {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_char(self.symbol().into())
    }
}

impl<'de> Deserialize<'de> for Operator {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.trim().parse().ok().and_then(Self::from_typed).ok_or_else(|| {
            de::Error::custom(format!(r#"{:?} is no operator; use "+", "-", "x" or "/""#, text.trim()))
        })
    }
}
