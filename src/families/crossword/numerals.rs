//! Numbers as schools write them: `−3`, `(−3)` after an operator, `2,5` or `2.5`, `2,50 €` and `3/4`.

use super::arithmetic::{Arithmetic, Evaluation, Notation};
use super::level::Level;
use super::numbering::Numbering;
use super::operator::Operator;
use crate::base::language::{Language, key, say};

/// Digits stand in groups of three only from this number on, because a square has little room.
const GROUPED_FROM: u32 = 10_000;

/// Writes the numbers of one level in one language.
#[derive(Clone, Copy)]
pub(super) struct Numerals<'a> {
    numbering: &'a Numbering,
    pub language: Language,
    /// Squares and tiles have groups of digits. Sentences do not, since their lists have commas too.
    has_groups: bool,
}

impl<'a> Numerals<'a> {
    pub(super) fn for_sentences(level: &'a Level, language: Language) -> Self {
        Self { numbering: &level.numbering, language, has_groups: false }
    }

    pub(super) fn for_squares(level: &'a Level, language: Language) -> Self {
        Self { numbering: &level.numbering, language, has_groups: true }
    }

    pub(super) fn arithmetic(self) -> Arithmetic {
        self.numbering.arithmetic
    }

    pub(super) fn is_amount(self, value: i32) -> bool {
        self.numbering.is_amount(value)
    }

    /// A number by itself, as on a tile.
    pub(super) fn number(self, value: i32) -> String {
        if self.is_amount(value) { self.amount(value) } else { self.bare(value) }
    }

    /// A number that follows an operator.
    pub(super) fn operand(self, value: i32) -> String {
        if value < 0 { format!("({})", self.number(value)) } else { self.number(value) }
    }

    /// A number in a square of the grid. It has brackets if one of its two equations needs them.
    pub(super) fn in_square(self, value: i32, follows_operator: bool) -> String {
        if follows_operator { self.operand(value) } else { self.number(value) }
    }

    /// A number without a currency.
    pub(super) fn bare(self, value: i32) -> String {
        let arithmetic = self.arithmetic();
        let scale = arithmetic.scale(value);
        let size = if arithmetic.notation == Notation::Fraction && scale > 1 {
            format!("{}/{scale}", arithmetic.scaled(value, scale))
        } else {
            self.decimal(value, scale)
        };
        format!("{}{size}", sign_of(value))
    }

    /// A number with the currency.
    pub(super) fn amount(self, value: i32) -> String {
        let amount = self.decimal(value, if self.arithmetic().denominator == 1 { 1 } else { 100 });
        let currency = self.numbering.currency;
        let wording = match currency.as_str().ends_with(|last: char| last.is_alphabetic() || last == '.') {
            true => key!("number.amount_with_letters"),
            false => key!("number.amount"),
        };
        format!("{}{}", sign_of(value), say!(self.language, wording, amount, currency))
    }

    /// A value without its sign, and with a place for each zero of `scale`.
    pub(super) fn decimal(self, value: i32, scale: i32) -> String {
        let denominator = self.arithmetic().denominator;
        let whole = (value / denominator).unsigned_abs();
        let whole = if self.has_groups && whole >= GROUPED_FROM {
            self.language.grouped(whole)
        } else {
            whole.to_string()
        };
        let places = scale.ilog10() as usize;
        if places == 0 {
            return whole;
        }
        let point = self.language.text(key!("number.decimal_point"));
        format!("{whole}{point}{:0places$}", self.arithmetic().scaled(value % denominator, scale))
    }

    /// Such as `13 − (−5)`.
    pub(super) fn task(self, left: i32, operator: Operator, right: i32) -> String {
        format!("{} {} {}", self.number(left), operator.glyph(self.language), self.operand(right))
    }

    /// The sentence that states the level's order of operations, if it has one.
    pub(super) fn order_of_operations(self) -> Option<String> {
        match self.arithmetic().evaluation {
            Evaluation::Either => None,
            Evaluation::Precedence => Some(say!(self.language, "crossword.order.precedence")),
            Evaluation::LeftToRight => Some(say!(self.language, "crossword.order.left_to_right")),
        }
    }

    /// Such as `3, 6 or 9`.
    pub(super) fn one_of(self, values: &[i32]) -> String {
        self.language.one_of(values.iter().map(|&value| self.number(value)))
    }
}

fn sign_of(value: i32) -> &'static str {
    if value < 0 { "−" } else { "" }
}
