//! Where things stand in a book.

use crate::print::book::chapters::Chapter;
use crate::print::book::lay_out;
use crate::print::book::pages::FrontMatter;
use crate::print::paper::INCH;
use crate::print::tests::samples::{
    GUTTER, SIZES, assert_tidy, crowded_setup, layout, puzzles, setup, texts, varied_layouts,
};

fn chapter(numbers: impl IntoIterator<Item = u64>, title: &str, cells: (f32, f32)) -> Chapter {
    let puzzles = puzzles(numbers, title, cells);
    let example = vec![(crate::print::words::EXAMPLE, puzzles[0].answer.clone()); 2];
    Chapter { title: title.to_owned(), puzzles, example, tables: Vec::new() }
}

#[test]
fn nothing_overlaps_or_leaves_the_margins() {
    let title = "A very long title. ".repeat(5);
    let front_matter = FrontMatter { subtitle: None, author: title.clone(), imprint: title.repeat(3) };
    for layout in varied_layouts() {
        let setup = crowded_setup(&layout);
        let margin = layout.margin_or_default();
        for cells in SIZES {
            let chapters = [chapter(1..=13, &title, cells), chapter([14], "B", cells)];
            for (page, number) in lay_out(&chapters, &setup, &front_matter).unwrap().pages.iter().zip(1..) {
                assert_tidy(page, &setup, if number % 2 == 1 { [GUTTER, margin] } else { [margin, GUTTER] });
            }
        }
    }
}

#[test]
fn every_reference_in_a_book_is_true() {
    let chapters =
        Vec::from_iter((0..40).map(|at| chapter(5 * at + 1..=5 * at + 5, &format!("Part {at}"), (9.0, 9.0))));
    let pages = lay_out(&chapters, &setup(&layout("a5", 2)), &FrontMatter::default()).unwrap().pages;
    let on_page = |number: &str| texts(&pages[number.parse::<usize>().unwrap() - 1]);
    let contents = Vec::from_iter(pages[2..5].iter().flat_map(texts));
    for Chapter { title, .. } in &chapters {
        let number = contents[contents.iter().position(|text| text == title).unwrap() + 1];
        assert!(on_page(number).contains(&&**title) && on_page(number).ends_with(&[number]), "{title}");
        assert_eq!(number.parse::<usize>().unwrap() % 2, 1);
    }
    let mut puzzle = "";
    let mut references = 0;
    for text in pages.iter().flat_map(texts) {
        if text.starts_with("Rätsel ") {
            puzzle = text;
        } else if let Some(number) = text.strip_prefix("Lösung auf Seite ") {
            assert!(on_page(number).contains(&puzzle) && !on_page(number).contains(&text), "{puzzle}");
            references += 1;
        }
    }
    assert_eq!((references, pages.len() % 2), (200, 0));
}

#[test]
fn the_default_gutter_grows_with_the_book() {
    let layout = layout("6x9in", 1);
    let gutter = |count| {
        lay_out(&[chapter(1..=count, "A", (9.0, 9.0))], &setup(&layout), &FrontMatter::default())
            .unwrap()
            .gutter
    };
    assert_eq!([30, 200, 700].map(|count| (gutter(count) / INCH * 1000.0).round()), [625.0, 750.0, 1125.0]);
}
