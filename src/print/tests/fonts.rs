//! Fonts: what they can print, how text is measured, and what a damaged one does.

use crate::base::error::Result;
use crate::base::language::Language;
use crate::print::font::{Font, Fonts};
use crate::print::pdf::{self, Binding};
use crate::puzzle::drawing::{Color, Drawing, Shape};

fn render(text: &str, fonts: &Fonts) -> Result<Vec<u8>> {
    let shape = |bold| Shape::Text {
        x: 5.0,
        y: 5.0,
        size: 1.0,
        max_width: 9.0,
        text: text.into(),
        color: Color::INK,
        bold,
    };
    let page = Drawing { width: 10.0, height: 10.0, shapes: vec![shape(false), shape(true)] };
    pdf::render(&[page], fonts, Language::English, Binding::Book)
}

/// Where a table of the font starts.
fn table(bytes: &[u8], tag: &[u8; 4]) -> usize {
    let record = bytes[12..].chunks(16).find(|record| record.starts_with(tag)).unwrap();
    u32::from_be_bytes(record[8..12].try_into().unwrap()) as usize
}

#[test]
fn the_built_in_font_has_latin_greek_cyrillic_and_the_signs() {
    let letters =
        (' '..='~').chain('¡'..='ſ').chain('Ș'..='ț').chain('Α'..='Ρ').chain('Σ'..='ώ').chain('Ѐ'..='џ');
    render(&String::from_iter(letters.chain("Ґґẞ€„“–−×÷·ạə".chars())), &Fonts::built_in().unwrap()).unwrap();
}

#[test]
fn pasted_text_prints_like_typed_text() {
    let fonts = Fonts::built_in().unwrap();
    assert!(
        render("\u{feff}Ra\u{308}t\u{ad}sel\u{202f}1", &fonts).unwrap()
            == render("Rätsel 1", &fonts).unwrap()
    );
}

#[test]
fn what_would_print_wrongly_is_refused() {
    let fault = |text| render(text, &Fonts::built_in().unwrap()).unwrap_err().to_string();
    assert!(fault("A 数独").starts_with("Noto Sans: the font lacks 数 (U+6570), 独 (U+72EC) for \"A 数独\""));
    assert!(fault("\u{1b}").contains("U+001B"));
    assert!(fault("שלום").contains("from right to left"));
}

#[test]
fn letters_are_kerned_and_digits_keep_their_columns() {
    let fonts = Fonts::built_in().unwrap();
    let width = |text| fonts.width(text, 1.0, false);
    assert!(width("Te") < width("T") + width("e") - 0.03);
    assert_eq!(width("17"), width("40"));
}

#[test]
fn letters_stay_apart_and_an_accent_stays_with_its_letter() {
    let fonts = Fonts::built_in().unwrap();
    assert_eq!(fonts.regular.shape("Auflage fit").glyphs.len(), 11);
    // Unicode has no single letter for a q with an acute accent.
    assert_eq!(fonts.wrap("q\u{301}q\u{301}", 1.0, false, 0.1), ["q\u{301}", "q\u{301}"]);
}

#[test]
fn a_font_with_a_long_name_of_other_letters_is_refused() {
    let mut bytes = notosans::REGULAR_TTF.to_vec();
    let names = table(&bytes, b"name");
    let number = |at: usize| usize::from(u16::from_be_bytes([bytes[at], bytes[at + 1]]));
    let record = (names + 6..).step_by(12).find(|&record| number(record + 6) == 6).unwrap();
    let text = names + number(names + 4) + number(record + 10);
    bytes[record + 8..record + 10].copy_from_slice(&100_u16.to_be_bytes());
    bytes[text..text + 100].fill(0xa0);
    assert!(Font::from_bytes(bytes, "f").unwrap_err().to_string().contains("name is not ASCII"));
}

#[test]
fn lines_break_at_spaces_and_only_long_words_within() {
    let lines = Fonts::built_in().unwrap().wrap("11 22 3 1\u{a0}000 4444444\n\n5", 1.0, false, 3.0);
    assert_eq!(lines, ["11 22", "3", "1\u{a0}000", "44444", "44", "", "5"]);
}

#[test]
fn a_font_that_forbids_embedding_is_not_embedded() {
    for flags in [0x0002_u16, 0x0100, 0x0200] {
        let mut bytes = notosans::REGULAR_TTF.to_vec();
        let at = table(&bytes, b"OS/2") + 8;
        bytes[at..at + 2].copy_from_slice(&flags.to_be_bytes());
        assert!(
            Font::from_bytes(bytes, "f").is_err_and(|error| error.to_string().contains("forbid")),
            "{flags}"
        );
    }
}

#[test]
fn a_damaged_font_is_refused_or_still_prints() {
    let whole = notosans::REGULAR_TTF;
    let starts = [
        b"head", b"hhea", b"maxp", b"cmap", b"loca", b"glyf", b"name", b"post", b"GPOS", b"GSUB", b"GDEF",
        b"OS/2",
    ]
    .map(|tag| table(whole, tag));
    let mut refused = 0;
    for at in starts.into_iter().flat_map(|start| (start..start + 54).step_by(2)).chain((0..200).step_by(4)) {
        let mut bytes = whole.to_vec();
        bytes[at..at + 2].fill(0xff);
        match Font::from_bytes(bytes, "f").and_then(|font| render("Tä1", &Fonts::new(&font, None)?)) {
            Ok(pdf) => assert!(pdf.ends_with(b"%%EOF")),
            Err(error) => refused += usize::from(error.to_string().starts_with("f: ")),
        }
    }
    assert!(refused > 10, "{refused}");
}
