//! Where things stand on the pages.

use crate::print::book::{self, Book};
use crate::print::chapters::Chapter;
use crate::print::kdp::{self, Breach};
use crate::print::paper::INCH;
use crate::print::puzzle::{Puzzle, Way};
use crate::print::worksheet::Sheets;
use crate::print::{Fonts, Job, Length, Words};
use crate::puzzle::drawing::{Color, Drawing, Shape, Stroke, Support};

const PAPERS: [&str; 5] = ["a4", "a5", "letter", "6x9in", "297x210mm"];

fn job(paper: &str, per_page: usize) -> Job<'static> {
    Job {
        paper: paper.parse().unwrap(),
        margin: None,
        gutter: None,
        fonts: Fonts::built_in().unwrap(),
        words: Words::default(),
        title: None,
        instruction: None,
        supports: vec![Support::Normal],
        per_page,
        answer_key: true,
        answers_per_page: None,
        renumber: false,
    }
}

/// Puzzles whose task and answer are a frame of so many cells.
fn puzzles(
    numbers: impl IntoIterator<Item = u64>,
    heading: &str,
    (width, height): (f32, f32),
) -> Vec<Puzzle> {
    let frame = Shape::Rect { x: 0.0, y: 0.0, width, height, radius: 0.0, fill: None, stroke: None };
    let drawing = Drawing { width, height, shapes: vec![frame] };
    let puzzle = |number| Puzzle {
        number,
        id: format!("x{number:016x}"),
        date: Some("2027-09-30".to_owned()),
        heading: heading.to_owned(),
        grade: Some("very hard".to_owned()),
        ways: vec![Way { instruction: "Fill in. ".repeat(20), drawing: drawing.clone(), unsupported: None }],
        answer: drawing.clone(),
    };
    numbers.into_iter().map(puzzle).collect()
}

fn chapter(numbers: impl IntoIterator<Item = u64>, title: &str, cells: (f32, f32)) -> Chapter {
    Chapter { title: title.to_owned(), puzzles: puzzles(numbers, title, cells) }
}

fn texts(page: &Drawing) -> Vec<&str> {
    page.shapes
        .iter()
        .filter_map(|shape| if let Shape::Text { text, .. } = shape { Some(&**text) } else { None })
        .collect()
}

/// Asserts that no two frames or texts overlap, and that all keep the margins.
fn assert_tidy(page: &Drawing, job: &Job, [left, right]: [f32; 2]) {
    let edges = |shape: &Shape| match *shape {
        Shape::Rect { x, y, width, height, .. } => Some([x, y, x + width, y + height]),
        Shape::Text { x, y, size, max_width, ref text, bold, .. } => {
            let half = job.fonts.width(text, size, bold).min(max_width) / 2.0;
            // From the capitals to the descenders.
            Some([x - half, y - 0.4 * size, x + half, y + 0.6 * size])
        }
        _ => None,
    };
    let (boxes, margin) = (Vec::from_iter(page.shapes.iter().filter_map(edges)), job.margin());
    for (at, a) in boxes.iter().enumerate() {
        let room = [a[0] - left, a[1] - margin, page.width - right - a[2], page.height - margin - a[3]];
        assert!(room.iter().all(|&room| room > -0.01), "{a:?} on {:?}", texts(page));
        for b in &boxes[..at] {
            assert!(
                a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1],
                "{a:?} {b:?} on {:?}",
                texts(page)
            );
        }
    }
}

#[test]
fn nothing_overlaps_or_leaves_the_margins() {
    let title = "A very long title. ".repeat(5);
    for (paper, per_page) in PAPERS.into_iter().flat_map(|paper| [1, 2, 6, 12].map(|count| (paper, count))) {
        let (gutter, supports) = (Some(Length(23.0)), vec![Support::Easy]);
        let job = Job { gutter, supports, answers_per_page: Some(13 - per_page), ..job(paper, per_page) };
        for cells in [(4.0, 4.0), (9.0, 12.0), (24.0, 5.0), (3.0, 20.0)] {
            let sheets = Sheets::lay_out(&puzzles(49_999_988..=50_000_000, &title, cells), &job).unwrap();
            sheets.pages.iter().for_each(|page| assert_tidy(page, &job, [23.0, job.margin()]));

            let chapters = [chapter(1..=13, &title, cells), chapter([14], "B", cells)];
            let book = Book { author: Some(title.clone()), imprint: title.repeat(3), ..Book::default() };
            for (page, number) in book::lay_out(&chapters, &job, &book).unwrap().pages.iter().zip(1..) {
                assert_tidy(
                    page,
                    &job,
                    if number % 2 == 1 { [23.0, job.margin()] } else { [job.margin(), 23.0] },
                );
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
        let job = job("a4", per_page);
        let of_page =
            |page| String::from_iter(texts(page).iter().filter_map(|text| text.strip_prefix("Rätsel ")));
        Vec::from_iter(Sheets::lay_out(&turns, &job).unwrap().pages.iter().map(of_page)).join(" ")
    };
    assert_eq!([numbers(1), numbers(4)], ["1 2 3 4 5 6 135 246", "135 246 135 246"]);
}

#[test]
fn the_answer_key_is_as_dense_as_stays_readable() {
    let job = job("a4", 1);
    let pages =
        |cells| Sheets::lay_out(&puzzles(1..=12, "A", (cells, cells)), &job).unwrap().pages.len() - 12;
    assert_eq!([9.0, 14.0, 17.0, 40.0].map(pages), [2, 3, 6, 12]);
}

#[test]
fn every_reference_in_a_book_is_true() {
    let chapters =
        Vec::from_iter((0..40).map(|at| chapter(5 * at + 1..=5 * at + 5, &format!("Part {at}"), (9.0, 9.0))));
    let pages = book::lay_out(&chapters, &job("a5", 2), &Book::default()).unwrap().pages;
    let on_page = |number: &str| texts(&pages[number.parse::<usize>().unwrap() - 1]);
    let contents = Vec::from_iter(pages[2..5].iter().flat_map(texts));
    for Chapter { title, .. } in &chapters {
        let number = contents[contents.iter().position(|text| text == title).unwrap() + 1];
        assert!(on_page(number).contains(&&**title) && on_page(number).ends_with(&[number]), "{title}");
        assert_eq!(number.parse::<usize>().unwrap() % 2, 1);
    }
    let (mut puzzle, mut references) = ("", 0);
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
    let job = job("6x9in", 1);
    let gutter =
        |count| book::lay_out(&[chapter(1..=count, "A", (9.0, 9.0))], &job, &Book::default()).unwrap().gutter;
    assert_eq!([30, 200, 700].map(|count| (gutter(count) / INCH * 1000.0).round()), [625.0, 750.0, 1125.0]);
}

#[test]
fn each_rule_of_the_press_holds_up_to_its_limit() {
    let breaches = |paper: &str, margin: f32, gutter: f32, pages: usize, size: f32| {
        kdp::breaches(
            paper.parse().unwrap(),
            margin * INCH,
            gutter * INCH,
            &vec![size * INCH / 72.0; pages],
            pages,
        )
    };
    for (paper, gutter, pages) in
        [("6x9in", 0.375, 150), ("a4", 0.5, 151), ("4x6in", 0.875, 828), ("letter", 0.75, 590)]
    {
        assert_eq!(breaches(paper, 0.25, gutter, pages, 7.0), []);
    }
    assert!(matches!(breaches("6x9in", 0.25, 0.375, 152, 7.0)[..], [Breach::Gutter { least: 0.5, .. }]));
    assert!(matches!(breaches("6x9in", 0.24, 1.0, 24, 7.0)[..], [Breach::Margin { .. }]));
    assert!(matches!(breaches("6x9in", 1.0, 1.0, 24, 6.9)[..], [Breach::SmallType { page: 1, .. }]));
    assert!(matches!(breaches("legal", 1.0, 1.0, 22, 7.0)[..], [Breach::Trim, Breach::PageCount { .. }]));
    assert!(matches!(breaches("letter", 1.0, 1.0, 592, 7.0)[..], [Breach::PageCount { .. }]));
}

#[test]
fn thin_lines_grow_for_the_press_and_heavy_ones_stay_heavier() {
    let line =
        |width| Shape::Line { from: (0.0, 0.0), to: (1.0, 0.0), stroke: Stroke { color: Color::INK, width } };
    let drawing = Drawing { width: 1.0, height: 1.0, shapes: vec![line(0.015), line(0.06)] };
    let widths = |cell: f32| {
        let width = |shape| {
            if let Shape::Line { stroke, .. } = shape { (stroke.width * cell * 100.0).round() } else { 0.0 }
        };
        Vec::from_iter(kdp::for_press(&drawing, cell).shapes.into_iter().map(width))
    };
    assert_eq!([4.0, 10.0, 20.0].map(widths), [[27.0, 54.0], [27.0, 60.0], [30.0, 120.0]]);
}
