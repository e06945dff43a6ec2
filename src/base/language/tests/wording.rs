//! How entries are read, chosen and filled in.

use crate::base::language::Language::{self, English, German};
use crate::base::language::catalogue::Catalogue;

#[test]
fn a_value_is_never_searched_for_placeholders() {
    let catalogue = Catalogue::parse(r#"a.b = "{second}, {first}, {second}""#).unwrap();
    let text = catalogue.fill("a.b", &[("first", &"{second}"), ("second", &"{first} }{")]);
    assert_eq!(text, "{first} }{, {second}, {first} }{");
}

#[test]
fn the_count_chooses_the_form() {
    let catalogue =
        Catalogue::parse(r#"tiles = { 0 = "none", 1 = "one", other = "{count} tiles" }"#).unwrap();
    let texts = [0, 1, 2, 10].map(|count| catalogue.fill("tiles", &[("count", &count)]));
    assert_eq!(texts, ["none", "one", "2 tiles", "10 tiles"]);
}

#[test]
fn a_faulty_entry_is_named() {
    let message = |source| Catalogue::parse(source).unwrap_err().to_string();
    assert_eq!(message("a.b = 3"), "a.b: expected text, and found integer");
    assert_eq!(message(r#"a = { one = "", other = "" }"#), "a: expected a count or `other`, and found `one`");
}

#[test]
fn lists_and_numbers_follow_the_language() {
    assert_eq!([0, 1, 2, 3].map(|last| English.all_of(1..=last)), ["", "1", "1 and 2", "1, 2 and 3"]);
    assert_eq!(German.one_of([3, 6, 9]), "3, 6 oder 9");
    let numbers = [999, 1000, 10_000, 1_000_000];
    assert_eq!(numbers.map(|number| English.grouped(number)), ["999", "1,000", "10,000", "1,000,000"]);
    assert_eq!(numbers.map(|number| German.grouped(number)), ["999", "1000", "10 000", "1 000 000"]);
}

#[test]
fn a_language_is_read_from_the_code_that_it_displays() {
    for &language in Language::ALL {
        assert_eq!(language.to_string().parse::<Language>().unwrap(), language);
    }
    assert_eq!(
        "xx".parse::<Language>().unwrap_err().to_string(),
        r#"unknown language "xx"; valid names: de, en, fr, es"#
    );
}

#[test]
fn an_own_catalogue_replaces_entries_of_its_base() {
    let source = "code = 'gsw'\nbase = 'de'\nlist.one_of = '{others} odr {last}'";
    let own = Language::from_catalogue(source).unwrap();
    assert_eq!([own.one_of([1, 2]), own.all_of([1, 2]), own.to_string()], ["1 odr 2", "1 und 2", "gsw"]);
    assert_eq!(Language::from_catalogue(source).unwrap(), own);
}

#[test]
fn each_built_in_catalogue_would_do_as_an_own_one() {
    for language in Language::ALL {
        let file = std::fs::read_to_string(format!("{}/locales/{language}.toml", env!("CARGO_MANIFEST_DIR")))
            .unwrap();
        Language::from_catalogue(&format!("code = '{language}'\n{file}")).unwrap();
    }
}

#[test]
fn a_faulty_own_catalogue_is_refused_with_its_entry() {
    let with = |entry: &str| format!("code = 'it'\nbase = 'en'\n{entry}");
    for (source, cause) in [
        ("hint.won = 'a'".to_owned(), "code = \"it\""),
        ("code = 'it'".to_owned(), "is missing; with base"),
        ("code = 'it'\nbase = 'xx'".to_owned(), "base: unknown language"),
        (with("hint.wonn = 'a'"), "did you mean `hint.won`"),
        (with("hint.won = '{who}'"), "hint.won: it has no placeholder {who}"),
        (with("hint.won = 'a {'"), "a brace"),
        (with("hint.won = \"\\u001b[2J\""), "one line"),
        (with("hint.won = { 1 = 'a', other = 'b' }"), "no count"),
        (with("mahjong.hint.take_back.1 = 'a'"), "`other` is missing"),
        (with("sudoku.premise.chain = '{premise}{premise}'"), "too often"),
        (with(&"#".repeat(1 << 18)), "256 KiB"),
    ] {
        let message = Language::from_catalogue(&source).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
