//! Stand-in puzzles and checks for the tests of where things stand on the pages.

use crate::print::layout::Setup;
use crate::print::puzzle::{Exercise, Puzzle};
use crate::print::{Layout, Length};
use crate::puzzle::drawing::Support;
use crate::puzzle::drawing::{Drawing, Shape};

pub const GUTTER: f32 = 23.0;
/// Widths and heights of puzzles, in cells.
pub const SIZES: [(f32, f32); 4] = [(4.0, 4.0), (9.0, 12.0), (24.0, 5.0), (3.0, 20.0)];

pub fn layout(paper: &str, per_page: usize) -> Layout {
    Layout::new().paper(paper.parse().unwrap()).per_page(per_page)
}

/// Papers of every shape, with few and with many puzzles and answers on a page.
pub fn varied_layouts() -> Vec<Layout> {
    let gutter = Length::from_millimetres(GUTTER).unwrap();
    let mut layouts = Vec::new();
    for paper in ["a4", "a5", "letter", "6x9in", "297x210mm"] {
        for per_page in [1, 2, 6, 12] {
            layouts.push(layout(paper, per_page).answers_per_page(13 - per_page).gutter(gutter));
        }
    }
    layouts
}

pub fn setup(layout: &Layout) -> Setup<'_> {
    Setup::new(layout, &[Support::Normal], None).unwrap()
}

/// A setup that adds the marks of support and the seed to the pages.
pub fn crowded_setup(layout: &Layout) -> Setup<'_> {
    Setup::new(layout, &[Support::Easy], Some("k7m2x-9qp4d")).unwrap()
}

/// Puzzles whose task and answer are a frame of so many cells.
pub fn puzzles(
    numbers: impl IntoIterator<Item = u64>,
    heading: &str,
    (width, height): (f32, f32),
) -> Vec<Puzzle> {
    let frame = Shape::Rect { x: 0.0, y: 0.0, width, height, radius: 0.0, fill: None, stroke: None };
    let drawing = Drawing { width, height, shapes: vec![frame] };
    let level = crate::Profile::load("sudoku_4x4").unwrap().level("sample").unwrap();
    let puzzle = |number| Puzzle {
        number,
        level: level.clone(),
        id: format!("x{number:016x}"),
        date: Some("2027-09-30".to_owned()),
        day: None,
        heading: heading.to_owned(),
        grade: Some("very hard".to_owned()),
        exercises: vec![Exercise {
            instruction: "Fill in. ".repeat(20),
            logic_note: None,
            drawing: drawing.clone(),
            aids: Default::default(),
            unsupported: None,
        }],
        answer: drawing.clone(),
    };
    numbers.into_iter().map(puzzle).collect()
}

pub fn texts(page: &Drawing) -> Vec<&str> {
    page.shapes
        .iter()
        .filter_map(|shape| if let Shape::Text { text, .. } = shape { Some(&**text) } else { None })
        .collect()
}

/// Asserts that no two frames or texts overlap, and that all keep the margins.
pub fn assert_tidy(page: &Drawing, setup: &Setup, [left, right]: [f32; 2]) {
    let edges = |shape: &Shape| match *shape {
        Shape::Rect { x, y, width, height, .. } => Some([x, y, x + width, y + height]),
        Shape::Text { x, y, size, max_width, ref text, bold, .. } => {
            let half = setup.fonts.width(text, size, bold).min(max_width) / 2.0;
            // From the capitals to the descenders.
            Some([x - half, y - 0.4 * size, x + half, y + 0.6 * size])
        }
        _ => None,
    };
    let boxes = Vec::from_iter(page.shapes.iter().filter_map(edges));
    let margin = setup.layout.margin_or_default();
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
