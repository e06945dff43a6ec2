//! Records of the Sudoku Exchange puzzle bank: a hash, 81 digits and a rating.

use sha1::{Digest, Sha1};

use super::cells::{Cells, holds_a_run};
use super::excerpt;
use crate::base::error::{Error, Result};
use crate::base::score::Score;
use crate::families::sudoku::Grid;

const HASH_DIGITS: usize = 12;

/// Whether a line is meant as a record, even if it is a damaged one.
pub(super) fn is_record(line: &str) -> bool {
    let mut fields = line.split_whitespace();
    let (Some(first), Some(second)) = (fields.next(), fields.next()) else { return false };
    let is_hash = first.len() == HASH_DIGITS && first.bytes().all(|byte| byte.is_ascii_hexdigit());
    let could_be_hash =
        (10..16).contains(&first.len()) && first.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_hash || (could_be_hash && holds_a_run(second))
}

pub(super) fn read(line: &str) -> Result<Cells> {
    let mut fields = line.split_whitespace();
    let [hash, digits, rating] = std::array::from_fn(|_| fields.next().unwrap_or_default());
    let fault =
        |field: &str, cause: String| Err(Error::input(format!("{field} of a puzzle bank record: {cause}")));
    if hash.len() != HASH_DIGITS || !hash.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return fault("field 1 (hash)", format!("{} is not {HASH_DIGITS} hex digits", excerpt(hash)));
    }
    if let Some((position, mark)) = (1..).zip(digits.chars()).find(|(_, mark)| !mark.is_ascii_digit()) {
        return fault("field 2 (digits)", format!("character {position} is {mark:?}, not a digit"));
    }
    let Some(cells) = Cells::from_plain_line(digits) else {
        return fault("field 2 (digits)", format!("there are {} digits, not 81", digits.len()));
    };
    let expected = hash_of(digits);
    if !hash.eq_ignore_ascii_case(&expected) {
        let cause = format!("it is {hash}, but the SHA-1 of the digits starts with {expected}");
        return fault("field 1 (hash)", cause);
    }
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    if !rating.splitn(2, '.').all(is_number) {
        return fault(
            "field 3 (rating)",
            format!("expected a number such as 2.3, found {}", excerpt(rating)),
        );
    }
    match fields.next() {
        Some(extra) => fault("field 4", format!("a record ends after its rating, found {}", excerpt(extra))),
        None => Ok(cells),
    }
}

/// The record of a 9×9 puzzle, laid out as in the bank.
pub(crate) fn write(puzzle: &Grid, rating: Score) -> String {
    let digits = super::with_zeros(puzzle);
    format!("{} {digits} {rating:>4}", hash_of(&digits))
}

fn hash_of(digits: &str) -> String {
    let hash =
        Sha1::digest(digits)[..HASH_DIGITS / 2].iter().fold(0, |hash, &byte| hash << 8 | u64::from(byte));
    format!("{hash:0HASH_DIGITS$x}")
}
