//! The four operators.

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
    /// Division, which never leaves a remainder.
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
            Self::Minus => "−",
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

    /// The operator that undoes it.
    pub(super) fn inverse(self) -> Self {
        [Self::Minus, Self::Plus, Self::Divide, Self::Times][self as usize]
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

/// Whether an `x` or `/` follows a `+` or `-`, so that the two readings can differ.
#[inline]
pub(super) fn mixes_precedence(operators: &[Operator]) -> bool {
    operators.windows(2).any(|pair| !pair[0].is_multiplicative() & pair[1].is_multiplicative())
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
