//! Numbers as people type them, alone and in levels.

use serde_json::json;

use super::full;
use crate::base::text::Lines;
use crate::families::crossword::family::{Crossword, Scratch};
use crate::families::crossword::level::Level;
use crate::families::crossword::typed_number::Spelling;
use crate::puzzle::{Family, Import, Make, Parsed, Show, TextOptions};

/// The imported level, or why it is refused.
pub(super) fn imported(text: &str) -> Result<(Crossword, Level), String> {
    let source: Box<dyn std::io::Read> = Box::new(std::io::Cursor::new(text.to_owned()));
    let first = Crossword::split(Lines::new(source, "typed")).next().unwrap().unwrap();
    let mut scratch = Scratch::default();
    let (params, level) =
        first.text.and_then(|text| Crossword::adopt(&text, &mut scratch)).map_err(super::name_of)?;
    let family = Crossword::new(&params).unwrap();
    family.check(&level, &mut scratch).map_err(super::name_of)?;
    Ok((family, level))
}

/// Its solved rows and its pool, with single spaces.
fn solved(text: &str) -> String {
    let (family, level) = imported(text).unwrap_or_else(|flaw| panic!("{text}: {flaw}"));
    let shown =
        Parsed::new(&family.into(), level).describe(TextOptions { solution: true, ..Default::default() });
    let (_, solution) = shown.split_once("Solution:").unwrap();
    Vec::from_iter(solution.split_whitespace()).join(" ")
}

#[test]
fn a_number_alone_is_read_as_spreadsheets_write_it() {
    let read = |text: &str| {
        let number = Spelling::of([text]).read(text).unwrap()?;
        Some((number.value.numerator, number.value.denominator))
    };
    for (text, value) in
        [("0", 0), ("6.0", 6), ("6,00", 6), ("1.200", 1200), ("1 200", 1200), ("1,200.00", 1200), ("−3", -3)]
    {
        assert_eq!(read(text), Some((value, 1)), "{text}");
    }
    for text in ["1,5", "1.50", "3/2", "6/4", "1 1/2", "1½", "1 ½", "3⁄2", "1,50 €", "$1.50", "CHF 1.50"]
    {
        assert_eq!(read(text), Some((3, 2)), "{text}");
    }
    assert_eq!(
        [read("0.500"), read("1.234,5"), read("-$0.50"), read("$-0.50")],
        [(1, 2), (2469, 2), (-1, 2), (-1, 2)].map(Some)
    );
    for text in ["", "12 0", "--3", "+3", "1e3", "1.20.300", "1 3/2", "9999999999999999999999"] {
        assert_eq!(read(text), None, "{text}");
    }
}

#[test]
fn each_kind_of_number_is_read_from_a_grid() {
    let cases = [
        ("_ - 10 = -6", "[4] − 10 = −6"),
        ("10 -6 = _", "10 − 6 = [4]"),
        ("3-(-5)=_", "3 − (−5) = [8]"),
        ("(+3) · -2 = _", "3 × (−2) = [−6]"),
        ("3 + [-5] = -2", "3 + [−5] = −2"),
        ("4 - 26 + _ = 27", "4 − 26 + [49] = 27"),
        ("0,5 · 0,5 = _", "0.5 × 0.5 = [0.25]"),
        ("1,250 + 0,5 = _", "1.25 + 0.5 = [1.75]"),
        ("1.250 + 0,5 = _", "1250 + 0.5 = [1250.5]"),
        ("1.125 + 375 = _\nPool: 1.500", "1125 + 375 = [1500]"),
        ("1,125 + 375 = _\nPool: 1,500", "1125 + 375 = [1500]"),
        ("1.125 + _ = 2.000", "1125 + [875] = 2000"),
        ("1.125 x _ = 9\nPool: 8", "1.125 × [8] = 9"),
        (
            "1.250,+,_,=,2.000\n+,,,,-\n_,,,,1.500\n=,,,,=\n1.300,,,,_\nPool:,750,50,500",
            "1250 + [750] = 2000 + − [50] 1500 = = 1300 [500]",
        ),
        ("2+3=_\n..+..\n..1..\n..=..\n.._..", "2 + 3 = [5] + 1 = [4]"),
        ("1.1250 x 8 = _", "1.125 × 8 = [9]"),
        ("2 + _ = _\nPool: 0,5 2,5", "2 + [0.5] = [2.5]"),
        ("2,5 + _ = _\nPool: 0,5, 3", "2.5 + [0.5] = [3]"),
        ("2,5;+;_;=;_\nPool:;0,5;3", "2.5 + [0.5] = [3]"),
        ("\"2,5\",+,_,=,_\nPool:,\"0,5\",3", "2.5 + [0.5] = [3]"),
        ("1/2 + 1/3 = _", "1/2 + 1/3 = [5/6]"),
        ("12/4 = _", "12 ÷ 4 = [3]"),
        ("1/2 x 1/2 x 4 = _", "1/2 × 1/2 × 4 = [1]"),
        ("1 1/2 : ¾ = _", "3/2 ÷ 3/4 = [2]"),
        ("1/2 + _ = _\nPool: 1 3/2", "1/2 + [1] = [3/2]"),
        ("1/2 + _ = _\nPool: 1; 1 1/2", "1/2 + [1] = [3/2]"),
        ("2,50 € · _ = 7,50 €", "€2.50 × [3] = €7.50"),
        ("2,50€ · 4 = _ €", "€2.50 × 4 = [€10.00]"),
        ("$2 x _ = _\nPool: 3 $6", "$2 × [3] = [$6]"),
        ("2 € x _ = _\nPool: 6 € 3 5", "€2 × [3] = [€6] Left over: 5"),
    ];
    for (text, expected) in cases {
        assert_eq!(solved(text), expected, "{text}");
    }
}

#[test]
fn the_order_of_operations_is_inferred_only_if_one_alone_fits() {
    let order =
        |text: &str| imported(text).map(|(family, level)| full(&family, &level)["evaluation"].clone());
    assert_eq!(order("7 + _ x 4 = 27\nPool: 5"), Ok(json!("precedence")));
    assert_eq!(order("7 + _ x 4 = 27"), Ok(json!("precedence")));
    assert_eq!(order("7 + _ x 4 = 48\nPool: 5"), Ok(json!("left_to_right")));
    assert_eq!(order("7 x _ + 4 = 39\nPool: 5"), Ok(json!(null)));
    for text in ["2 + 3 x 4 = _", "2 + 3 x 4 = _\nPool: 14 20"] {
        assert!(order(text).unwrap_err().contains("`Order: precedence`"), "{text}");
        assert_eq!(
            solved(&format!("{text}\nOrder: left to right")).split(" Left").next(),
            Some("2 + 3 × 4 = [20]")
        );
        assert_eq!(
            solved(&format!("{text}\nReihenfolge: Punkt vor Strich")).split(" Left").next(),
            Some("2 + 3 × 4 = [14]")
        );
    }
}

#[test]
fn a_faulty_number_is_refused_with_its_cause() {
    let cases = [
        ("1.125 x 8 = _", "write 1125 for the one, or 1.1250"),
        ("3,125 · 100 = _", "could be a whole number or a decimal"),
        ("1,250 + _ = 3,500", "could be a whole number or a decimal"),
        ("1,125 + _ = 2,375\nPool: 1,250", "could be a whole number or a decimal"),
        (".25 x 8 = _", "write a 0 before the point"),
        ("2.5 + .75 = _", "`.75` could be a decimal"),
        ("1,125 + 2,375 = _", "could be a whole number or a decimal"),
        ("3/0 + 1 = _", "denominator of zero"),
        ("1/2 + 0.5 = _", "fractions beside decimals"),
        ("1 € + 2 $ = _", "more than one currency"),
        ("1.255 € + 2.50 € = _", "more than 2 decimal places"),
        ("0.1234567 + 1 = _", "more than 6 decimal places"),
        ("1/997 + 1/991 + 1/983 = _", "no common denominator"),
        ("-2000000 + 1 = _", "beyond the limit of 1000000"),
        ("5000.00001 + 1 = _", "beyond the limit of 1000"),
        ("999999 x 999999 = _", "beyond the limit"),
        ("4 € x 4 = _", "both as a plain count and as an amount"),
        ("4 € x _ = 16 €", "both as a plain count and as an amount"),
        ("1 1/2 + _ = _\nPool: 1 1/2 3", "one tile or two"),
        ("2 + 3 x 4 = _\nOrder: backwards", "no order of operations"),
        ("_ x 4 = 6", "do not lead to a solution"),
    ];
    for (text, cause) in cases {
        let flaw = imported(text).err().unwrap_or_else(|| panic!("{text}"));
        assert!(flaw.contains(cause), "{text}: {flaw}");
    }
}

#[test]
fn money_that_mixes_its_units_is_refused() {
    for text in
        ["3,00 € x 1,5 = _", "2,50 € x 2,00 € = _", "2,50 € + 3 = _", "2,50 € + 1,50 € = _\nPool: 4 5"]
    {
        let refusal = imported(text).err().unwrap();
        assert!(refusal.contains("mixes its units"), "{text}: {refusal}");
    }
}
