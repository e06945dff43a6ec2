//! `packgen print`.

mod book;
mod class;
mod reader;
mod replacing;

use self::reader::{pages, source};
use crate::sandbox::Sandbox;

fn has(page: &[String], text: &str) -> bool {
    page.iter().any(|found| found == text)
}

#[test]
fn a_sheet_has_its_level_and_the_answers_stand_apart() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_3 --set logic_percent=0 --count 5");
    sandbox.ok("print a.jsonl.zst --levels 4,2 --out w.pdf").says("puzzles on pages 1-2, answers on page 3");
    let pages = pages(&sandbox);
    let records = sandbox.records("a");
    assert_eq!(pages.len(), 3);
    let sorted_numbers = |page: &[String]| {
        let mut numbers = Vec::from_iter(page.iter().filter_map(|text| text.parse::<u64>().ok()));
        numbers.sort_unstable();
        numbers
    };
    let mut all = Vec::new();
    for (page, number) in pages.iter().zip([4, 2]) {
        let record = &records[number - 1];
        for text in ["Name:", "·", ":", &format!("Rätsel {number}"), record["id"].as_str().unwrap()] {
            assert!(has(page, text), "{text} is not in {page:?}");
        }
        // Each number is either on the board or on a tile.
        let numbers = Vec::from_iter(record["numbers"].as_array().unwrap().iter().map(ToString::to_string));
        assert_eq!(sorted_numbers(page), sorted_numbers(&numbers));
        all.extend(numbers);
    }
    assert!(has(&pages[2], "Lösungen: Klasse 3 – bis 1000") && !has(&pages[2], "Name:"));
    assert_eq!(sorted_numbers(&pages[2]), sorted_numbers(&all));
}

#[test]
fn every_built_in_heading_follows_the_language() {
    let sandbox = Sandbox::new();
    let grades = ["easy", "medium", "hard", "expert"].map(|grade| format!("sudoku_{grade}"));
    for profile in (1..=4).map(|year| format!("klasse_{year}")).chain(grades) {
        sandbox.generate(&profile, &format!("--profile {profile} --count 1"));
        let [german, english] = ["de", "en"].map(|language| {
            sandbox.ok(&format!("print {profile}.jsonl.zst --language {language} --out w.pdf"));
            pages(&sandbox).remove(0)
        });
        // A crossword that takes logic says so after its number.
        let is_named = |page: &[String], name| page.iter().any(|text| text.starts_with(name));
        assert!(is_named(&german, "Rätsel 1") && is_named(&english, "Puzzle 1"), "{profile}");
        assert!(!has(&english, "·"), "{profile}");
        assert_ne!(german[2], english[2]);
    }
}

#[test]
fn options_shape_the_pages() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile sudoku_4x4 --count 9");
    sandbox.ok("print a.jsonl.zst --per-page 4 --no-answers --title Łódź --paper letter --out w.pdf");
    assert!(
        source(&sandbox).contains("/MediaBox[0 0 612 792]")
            && source(&sandbox).contains("/TrimBox[0 0 612 792]")
    );
    let pages = pages(&sandbox);
    assert!(pages.len() == 3 && has(&pages[1], "Rätsel 8") && has(&pages[2], "Łódź"), "{pages:?}");

    sandbox.generate("b", "--profile klasse_4 --count 6");
    sandbox.ok("print b.jsonl.zst --per-page 6 --out w.pdf").says("tight for handwriting");
}

#[test]
fn what_cannot_be_printed_is_named() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_1 --count 3");
    sandbox.generate("m", "--profile mahjong_classic --count 1");
    sandbox.run("print a.jsonl.zst --levels 2-4 --out w.pdf").exits(2).says("no level 4; the last is 3");
    sandbox.run("print m.jsonl.zst --out w.pdf").exits(2).says("cannot be played on paper");
    let cases = [
        ("--title 数独", "Noto Sans: the font lacks 数 (U+6570)"),
        ("--font a.jsonl.zst", "a.jsonl.zst: this is no TrueType or OpenType font"),
        ("--paper a6 --gutter 3in", "the margins leave 20 x"),
        ("--paper 70x70mm --per-page 12 --gutter 20mm", "no room for its puzzles"),
        ("--per-page 13", "1..=12"),
        ("--word Name", "--word Name: expected"),
        ("--author Me", "add --style book"),
        ("--paper-color cream", "add --style book"),
        ("--support easy,easy", "twice"),
        ("--style book --support easy,hard", "one kind of support"),
        ("--style book --chapters months", "no dates"),
    ];
    for (options, cause) in cases {
        sandbox.run(&format!("print a.jsonl.zst {options} --out w.pdf")).exits(2).says(cause);
    }
    assert!(!sandbox.path("w.pdf").exists());
}

#[test]
fn every_word_of_a_sheet_can_be_replaced() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile sudoku_easy --count 1");
    sandbox.write(
        "uk.txt",
        "Name = Ім’я\r\nDatum =\r\nRätsel = ?\r\nLösungen = Відповіді\r\nSudoku - leicht = Öğrenci\r\n",
    );
    let command =
        "print a.jsonl.zst --words uk.txt --word Rätsel=Ασκήσεις --instruction Uzupełnij. --out w.pdf";
    assert!(!sandbox.ok(command).err.contains("warning"));
    let pages = pages(&sandbox);
    assert_eq!(pages[0][..4], ["Ім’я:", "Öğrenci", "Uzupełnij.", "Ασκήσεις 1"]);
    assert_eq!(pages[1][0], "Відповіді: Öğrenci");
    sandbox
        .ok("print a.jsonl.zst --word Ratsel=x --out w.pdf")
        .says("no `Ratsel` to replace; did you mean `Rätsel`?");
}

#[test]
fn only_the_letters_used_of_ones_own_font_are_embedded() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_1 --count 1");
    sandbox.write("own.ttf", notosans::ITALIC_TTF);
    sandbox.write("bold.ttf", notosans::BOLD_ITALIC_TTF);
    for (options, fonts) in [("", 1), ("--bold-font bold.ttf", 2)] {
        sandbox.ok(&format!("print a.jsonl.zst --font own.ttf {options} --out w.pdf"));
        let source = source(&sandbox);
        assert!(source.contains("+NotoSans-Italic") && source.matches("/FontFile2").count() == fonts);
        assert!(sandbox.bytes("w.pdf").len() < 20_000 && has(&pages(&sandbox)[0], "Rätsel 1"));
    }
    sandbox.run("print a.jsonl.zst --font own.ttf --out own.ttf").exits(2);
    assert!(sandbox.bytes("own.ttf") == notosans::ITALIC_TTF);
}
