//! What users type: paper, lengths and words.

use std::path::Path;

use crate::base::language::Language;
use crate::print::words::{NAME, PUZZLE, Wording};
use crate::print::{Length, Paper, Warning, Words};

#[test]
fn paper_is_read_as_people_write_it() {
    let cases = [
        ("A4", [210.0, 297.0]),
        ("Letter", [215.9, 279.4]),
        ("6x9in", [152.4, 228.6]),
        ("6\" × 9\"", [152.4, 228.6]),
        ("5.5 X 8.5 in", [139.7, 215.9]),
        ("14,8x21cm", [148.0, 210.0]),
        ("297mmx210mm", [297.0, 210.0]),
    ];
    for (text, [width, height]) in cases {
        let paper: Paper = text.parse().unwrap();
        assert!((paper.width - width).abs() + (paper.height - height).abs() < 1e-3, "{text}: {paper:?}");
    }
    for (text, cause) in
        [("6x9", "6x9in"), ("a9", "letter"), ("nanxinfmm", "6x9in"), ("6x9mm", "from 70 to 1200 mm")]
    {
        assert!(text.parse::<Paper>().unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn a_length_needs_its_unit() {
    for (text, length) in [("20mm", 20.0), ("0,5 IN", 12.7), (".5cm", 5.0), ("72pt", 25.4), ("0mm", 0.0)] {
        assert!((text.parse::<Length>().unwrap().millimetres() - length).abs() < 1e-4, "{text}");
    }
    for text in ["20", "-1mm", "mm", "1e9mm", "1.2.3in", "99999in"] {
        assert!(text.parse::<Length>().is_err(), "{text}");
    }
}

#[test]
fn a_word_is_found_however_it_was_typed() {
    let file =
        "# Polish\n\nRa\u{308}tsel = \"Zadanie\"\nName:=Imię\n Sudoku - leicht = 1 = 1\nMärz = marzec\n";
    let replacements = Words::new().read_lines(file, Path::new("pl.txt")).unwrap();
    let words = Wording::new(Language::German, &replacements);
    assert_eq!([words.numbered(PUZZLE, 3), words.get(NAME)], ["Zadanie 3", "Imię"]);
    assert_eq!(words.reword("Sudoku – leicht"), "1 = 1");
    assert_eq!(words.day("2027-03-04").unwrap(), "4. marzec 2027");
    assert_eq!(words.unused(), []);
}

#[test]
fn a_mistyped_word_is_named_with_its_line() {
    let fault = |file| Words::new().read_lines(file, Path::new("w")).unwrap_err().to_string();
    assert!(fault("a=b\nName Imię").starts_with("w:2: expected"));
    assert_eq!(fault("a=b\n\na = c"), "w:3: `a` is already replaced in line 1");

    let words = Words::new().read_lines("Inhalt=x\nLösungenn=y", Path::new("w")).unwrap();
    let expected = Warning::UnusedWord {
        old: "Lösungenn".into(),
        new: "y".into(),
        place: Some(("w".into(), 2)),
        nearest: Some("Lösungen".into()),
    };
    assert_eq!(Wording::new(Language::German, &words).unused(), [expected]);
}
