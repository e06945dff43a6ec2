//! `packgen::print`.

use std::cell::Cell;

use packgen::Support;
use packgen::build::Guard;
use packgen::print::{
    Book, Chapters, ClassSet, Content, Font, KdpViolation, Layout, Length, Paper, PaperColor, SectionKind,
    Warning, Words, Worksheets,
};
use packgen::{Cause, Pack, Profile};
use serde_json::json;

use crate::project_path;

fn content(count: u64) -> Content {
    Content::from_levels(Profile::load("sudoku_4x4").unwrap().generate("print", count).unwrap())
}

#[test]
fn sheets_say_what_is_on_which_page_and_warn_with_data() {
    let layout = Layout::new().words(Words::new().replace("Ratsel", "Zadanie"));
    let sheets = Worksheets::new(content(2)).layout(layout).supports([Support::Easy, Support::Hard]);
    let printout = sheets.clone().run().unwrap();
    let sections =
        Vec::from_iter(printout.sections.iter().map(|section| (section.kind, section.pages.clone())));
    let expected = [
        (SectionKind::Puzzles(Support::Easy), 1..=2),
        (SectionKind::Puzzles(Support::Hard), 3..=4),
        (SectionKind::Answers, 5..=5),
    ];
    assert_eq!(sections, expected);
    assert!(
        matches!(&printout.warnings[0], Warning::Unsupported { support: Support::Hard, numbers, .. } if *numbers == [1, 2])
    );
    assert_eq!(
        json!(printout)["warnings"][1],
        json!({ "kind": "unused_word", "old": "Ratsel", "new": "Zadanie", "place": null, "nearest": "Rätsel" })
    );

    let mut again = Vec::new();
    sheets.run().unwrap().write_to(&mut again).unwrap();
    assert!(again == printout.pdf());
}

#[test]
fn a_book_names_the_rules_that_it_breaks() {
    let layout = Layout::new().margin(Length::from_millimetres(5.0).unwrap());
    let printout = Book::new(content(1)).layout(layout).paper_color(PaperColor::Cream).run().unwrap();
    let [Warning::Kdp(KdpViolation::PageCount { pages, allowed, .. }), margin] = &printout.warnings[..]
    else {
        panic!("{:?}", printout.warnings);
    };
    assert_eq!((*pages, allowed), (printout.pages, &(24..=730)));
    assert_eq!(json!(margin), json!({ "kind": "kdp", "rule": "margin", "leastInches": 0.25 }));
}

#[test]
fn a_class_set_keeps_the_seed_that_makes_it_again() {
    let profile = Profile::load("klasse_2").unwrap();
    let seen = Cell::new(0);
    let progress = |more| seen.set(seen.get() + more);
    let class_set = || ClassSet::from_profile(&profile, 1).among(20);
    let drawn = class_set().progress(&progress).run().unwrap();
    assert_eq!((seen.get(), drawn.among), (20, 20));
    let again = class_set().seed(drawn.seed().unwrap()).run().unwrap();
    assert_eq!(again.levels()[0].id(), drawn.levels()[0].id());
    assert_ne!(class_set().run().unwrap().seed(), drawn.seed());
}

#[test]
fn impossible_options_are_errors() {
    let sheets = || Worksheets::new(content(1));
    let profile = Profile::load("klasse_1").unwrap();
    let pack = Pack::open(project_path("packs/samples/sudoku.jsonl.zst")).unwrap();
    let errors = [
        (Worksheets::new(Content::from_levels([])).run().err(), "no levels"),
        (sheets().layout(Layout::new().per_page(0)).run().err(), "from 1 to 12"),
        (sheets().layout(Layout::new().answers_per_page(13)).run().err(), "from 1 to 12"),
        (sheets().supports([]).run().err(), "kind of support"),
        (Book::new(content(1)).chapters(Chapters::Months).run().err(), "no dates"),
        (ClassSet::from_profile(&profile, 0).run().err(), "from 1 to 1000"),
        (ClassSet::from_profile(&profile, 1).among(u64::MAX).run().err(), "200000"),
        (ClassSet::from_pack(&pack, 1).seed("x").run().err(), "not for a pack"),
        (Length::from_millimetres(f32::NAN).err(), "from 0 to 1200"),
        (Paper::from_millimetres(210.0, 0.0).err(), "from 70 to 1200"),
        (Font::from_bytes(b"wOF2".as_slice(), "web").err(), "web: this is a web font"),
    ];
    for (error, words) in errors {
        let error = error.expect(words);
        assert!(error.cause() == Cause::Invalid && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn saving_spares_foreign_files_and_the_inputs() {
    let folder = tempfile::tempdir().unwrap();
    let words = folder.path().join("words.txt");
    std::fs::write(&words, "Name = Imię\nDatum").unwrap();
    let error = Words::new().read_file(&words).unwrap_err();
    assert_eq!((error.file(), error.line()), (Some(words.as_path()), Some(2)));

    std::fs::write(&words, "Name = Imię").unwrap();
    let layout = Layout::new().words(Words::new().read_file(&words).unwrap());
    let printout = Worksheets::new(content(1)).layout(layout).run().unwrap();
    let forced = Guard::new().force(true);
    assert_eq!(printout.save(&words, &forced).unwrap_err().cause(), Cause::WouldLose);

    let path = folder.path().join("cover.pdf");
    std::fs::write(&path, "%PDF-1.4 my cover").unwrap();
    assert_eq!(printout.save(&path, &Guard::new()).unwrap_err().cause(), Cause::WouldLose);
    printout.save(&path, &forced).unwrap();
    printout.save(&path, &Guard::new()).unwrap();
    assert!(std::fs::read(&path).unwrap() == printout.pdf());
}
