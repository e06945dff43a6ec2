//! Where things stand on worksheets.

use super::samples::{
    GUTTER, SIZES, assert_tidy, crowded_setup, layout, puzzles, setup, texts, varied_layouts,
};
use crate::print::worksheet::SheetPages;

#[test]
fn nothing_overlaps_or_leaves_the_margins() {
    let title = "A very long title. ".repeat(5);
    for layout in varied_layouts() {
        let setup = crowded_setup(&layout);
        for cells in SIZES {
            let sheets =
                SheetPages::lay_out(&puzzles(49_999_988..=50_000_000, &title, cells), &setup).unwrap();
            for page in &sheets.pages {
                assert_tidy(page, &setup, [GUTTER, layout.margin_or_default()]);
            }
        }
    }
}

#[test]
fn a_sheet_holds_one_heading_even_if_profiles_take_turns() {
    let turns = Vec::from_iter(
        (1..=6).flat_map(|number| puzzles([number], ["A", "B"][number as usize % 2], (4.0, 4.0))),
    );
    let numbers = |per_page| {
        let layout = layout("a4", per_page);
        let of_page =
            |page| String::from_iter(texts(page).iter().filter_map(|text| text.strip_prefix("Rätsel ")));
        Vec::from_iter(SheetPages::lay_out(&turns, &setup(&layout)).unwrap().pages.iter().map(of_page))
            .join(" ")
    };
    assert_eq!([numbers(1), numbers(4)], ["1 2 3 4 5 6 135 246", "135 246 135 246"]);
}

#[test]
fn the_answer_key_is_as_dense_as_stays_readable() {
    let layout = layout("a4", 1);
    let pages = |cells| {
        SheetPages::lay_out(&puzzles(1..=12, "A", (cells, cells)), &setup(&layout)).unwrap().pages.len() - 12
    };
    assert_eq!([9.0, 14.0, 17.0, 40.0].map(pages), [2, 3, 6, 12]);
}
