//! What a level says of its numbers beyond their values: how they are counted, written and combined.

use std::fmt;

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

use super::arithmetic::{Arithmetic, Evaluation, Notation};
use crate::puzzle::Flaw;

const MAX_CURRENCY_CHARS: usize = 4;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Numbering {
    pub arithmetic: Arithmetic,
    pub currency: Currency,
    /// In a level of money, the values that are plain counts and no amounts, ascending.
    pub counts: Vec<i32>,
}

/// The members of a record or a full level that state its [`Numbering`]. Each is left out at its default.
#[derive(Debug, Default)]
pub(super) struct Stated {
    pub denominator: Option<u32>,
    pub notation: Option<Notation>,
    pub evaluation: Option<Evaluation>,
    pub currency: Option<Currency>,
    pub counts: Vec<i32>,
}

impl Numbering {
    pub(super) fn read(stated: Stated) -> Result<Self, Flaw> {
        let Stated { denominator, notation, evaluation, currency, mut counts } = stated;
        let denominator = denominator.unwrap_or(1);
        let arithmetic =
            Arithmetic::new(denominator, notation.unwrap_or_default(), evaluation.unwrap_or_default())
                .map_err(|fault| Flaw::broken(format_args!("its `denominator` {fault}")))?;
        if arithmetic.notation != Notation::Money && (currency.is_some() || !counts.is_empty()) {
            return Err(Flaw::broken("it has a `currency` or `counts`, but its `notation` is not \"money\""));
        } else if counts.iter().any(|count| count % arithmetic.denominator != 0) {
            return Err(Flaw::broken("one of its `counts` is no whole number"));
        }
        counts.sort_unstable();
        counts.dedup();
        Ok(Self { arithmetic, currency: currency.unwrap_or_default(), counts })
    }

    pub(super) fn stated(&self) -> Stated {
        let Arithmetic { denominator, notation, evaluation } = self.arithmetic;
        Stated {
            denominator: (denominator > 1).then_some(denominator.cast_unsigned()),
            notation: (!self.arithmetic.is_whole()).then_some(notation),
            evaluation: (evaluation != Evaluation::Either).then_some(evaluation),
            currency: (notation == Notation::Money).then_some(self.currency),
            counts: self.counts.clone(),
        }
    }

    pub(super) fn add_count(&mut self, value: i32) {
        if let Err(at) = self.counts.binary_search(&value) {
            self.counts.insert(at, value);
        }
    }

    /// Whether a value is written with the currency.
    pub(super) fn is_amount(&self, value: i32) -> bool {
        self.arithmetic.notation == Notation::Money && self.counts.binary_search(&value).is_err()
    }
}

/// The sign of a currency, such as `€` or `CHF`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Currency(ArrayString<{ 4 * MAX_CURRENCY_CHARS }>);

impl Currency {
    pub(super) fn new(sign: &str) -> Result<Self, String> {
        // Any other character could be taken for a part of the number or of the equation, or could control a terminal.
        let is_fit =
            |sign: char| sign.is_alphabetic() || "$¢£¤¥.".contains(sign) || ('₠'..='₿').contains(&sign);
        let is_sign = (1..=MAX_CURRENCY_CHARS).contains(&sign.chars().count())
            && sign.chars().all(is_fit)
            && !sign.starts_with('.');
        match ArrayString::from(sign) {
            Ok(sign) if is_sign => Ok(Self(sign)),
            _ => Err(format!(
                "{:?} is no currency; use a sign or up to {MAX_CURRENCY_CHARS} letters, such as \"$\" or \"CHF\"",
                format!("{sign:.20}")
            )),
        }
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }
}

impl Default for Currency {
    fn default() -> Self {
        let mut sign = ArrayString::new();
        sign.push('€');
        Self(sign)
    }
}

impl TryFrom<String> for Currency {
    type Error = String;

    fn try_from(sign: String) -> Result<Self, String> {
        Self::new(sign.trim())
    }
}

impl fmt::Display for Currency {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.as_str())
    }
}
