//! Lengths and sizes of paper, as people type them.

use std::str::FromStr;

use crate::base::error::{Error, Result};

pub(super) const INCH: f32 = 25.4;
pub(super) const POINT: f32 = INCH / 72.0;

const UNITS: [(&str, f32); 5] = [("mm", 1.0), ("cm", 10.0), ("in", INCH), ("\"", INCH), ("pt", POINT)];
const SHORTEST_SIDE: f32 = 70.0;
const LONGEST_SIDE: f32 = 1200.0;
const NAMED: [(&str, Paper); 8] = [
    ("a3", Paper { width: 297.0, height: 420.0 }),
    ("a4", Paper::A4),
    ("a5", Paper { width: 148.0, height: 210.0 }),
    ("a6", Paper { width: 105.0, height: 148.0 }),
    ("b5", Paper { width: 176.0, height: 250.0 }),
    ("letter", Paper { width: 8.5 * INCH, height: 11.0 * INCH }),
    ("legal", Paper { width: 8.5 * INCH, height: 14.0 * INCH }),
    ("tabloid", Paper { width: 11.0 * INCH, height: 17.0 * INCH }),
];

/// A length of up to 1,200 mm. It is parsed from text such as `12mm`, `1,5cm`, `0.5in` or `36pt`.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub struct Length(f32);

impl Length {
    /// A length from a number.
    ///
    /// # Errors
    /// If it is not from 0 to 1,200.
    pub fn from_millimetres(millimetres: f32) -> Result<Self> {
        if !(0.0..=LONGEST_SIDE).contains(&millimetres) {
            return Err(Error::input(format!("a length is from 0 to {LONGEST_SIDE} mm")));
        }
        Ok(Self(millimetres))
    }

    /// The length as a number.
    pub fn millimetres(self) -> f32 {
        self.0
    }
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.to_lowercase();
        match split_unit(&text).and_then(|(digits, unit)| Some(number(digits)? * unit)) {
            Some(length) => Self::from_millimetres(length),
            None => Err(Error::input("expected a number and mm, cm, in or pt, such as 20mm or 0.75in")),
        }
    }
}

/// The size of a page after trimming.
///
/// It is parsed from `a3` to `a6`, `b5`, `letter`, `legal`, `tabloid`, or a size such as `6x9in` or `170x240mm`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Paper {
    pub(super) width: f32,
    pub(super) height: f32,
}

impl Paper {
    /// 210 × 297 mm.
    pub const A4: Self = Self { width: 210.0, height: 297.0 };

    /// Paper of any size.
    ///
    /// # Errors
    /// If a side is not from 70 to 1,200 mm.
    pub fn from_millimetres(width: f32, height: f32) -> Result<Self> {
        if ![width, height].iter().all(|side| (SHORTEST_SIDE..=LONGEST_SIDE).contains(side)) {
            return Err(Error::input(format!("each side must be from {SHORTEST_SIDE} to {LONGEST_SIDE} mm")));
        }
        Ok(Self { width, height })
    }

    /// The factor by which an A4 page must be scaled to just fit on this paper.
    pub(super) fn scale(self) -> f32 {
        let short = self.width.min(self.height);
        let long = self.width.max(self.height);
        (short / Self::A4.width).min(long / Self::A4.height)
    }

    /// The factor for the size of type. It changes less than the paper does, so that small pages stay legible.
    pub(super) fn type_scale(self) -> f32 {
        self.scale().sqrt()
    }

    pub(super) fn default_margin(self) -> f32 {
        (self.width.min(self.height) / 12.0).clamp(8.0, 15.0)
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim().to_lowercase();
        if let Some((_, paper)) = NAMED.iter().find(|(name, _)| *name == text) {
            return Ok(*paper);
        }
        let measured = split_unit(&text).and_then(|(sides, unit)| {
            let (width, height) = sides.split_once(['x', '×'])?;
            let (width, own_unit) = split_unit(width).unwrap_or((width, unit));
            Some(Self { width: number(width)? * own_unit, height: number(height)? * unit })
        });
        let Some(paper) = measured else {
            let names = NAMED.map(|(name, _)| name).join(", ");
            return Err(Error::input(format!(
                "expected {names}, or a width and a height such as 6x9in or 170x240mm"
            )));
        };
        Self::from_millimetres(paper.width, paper.height)
    }
}

/// The text before its unit, and the millimetres of that unit.
fn split_unit(text: &str) -> Option<(&str, f32)> {
    UNITS.iter().find_map(|&(name, unit)| Some((text.trim_end().strip_suffix(name)?, unit)))
}

/// Digits, with a decimal point or comma.
fn number(text: &str) -> Option<f32> {
    let text = text.trim().replace(',', ".");
    if !text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
        return None;
    }
    text.parse().ok()
}
