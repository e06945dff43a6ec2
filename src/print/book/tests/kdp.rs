//! The printer's rules.

use crate::print::book::kdp::{self, BookFacts};
use crate::print::paper::{INCH, POINT};
use crate::print::{KdpViolation, PaperColor};
use crate::puzzle::drawing::{Color, Drawing, Shape, Stroke};

/// Lengths are inches, and the size of the type is in points.
fn facts(paper: &str, margin: f32, gutter: f32, pages: usize, size: f32) -> BookFacts {
    BookFacts {
        paper: paper.parse().unwrap(),
        paper_color: PaperColor::White,
        margin: margin * INCH,
        gutter: gutter * INCH,
        smallest_types: vec![size * POINT; pages],
        pages_before_answers: pages,
    }
}

#[test]
fn the_most_pages_depend_on_the_size_and_the_colour_of_the_paper() {
    let limits = [
        ("6x9in", 828, 776),
        ("8x10in", 828, 776),
        ("8.25x6in", 800, 750),
        ("8.25x8.25in", 800, 750),
        ("a4", 780, 730),
        ("8.27x11.69in", 780, 730),
        ("8.5x8.5in", 590, 550),
        ("letter", 590, 550),
    ];
    for (paper, white, cream) in limits {
        for (paper_color, most) in [(PaperColor::White, white), (PaperColor::Cream, cream)] {
            let violations =
                |pages| kdp::violations(&BookFacts { paper_color, ..facts(paper, 1.0, 1.0, pages, 7.0) });
            assert_eq!(violations(most), [], "{paper}");
            assert_eq!(
                violations(most + 2),
                [KdpViolation::PageCount { pages: most + 2, allowed: 24..=most }]
            );
        }
    }
}

#[test]
fn each_rule_of_the_press_holds_up_to_its_limit() {
    let violations =
        |paper, margin, gutter, pages, size| kdp::violations(&facts(paper, margin, gutter, pages, size));
    for (paper, gutter, pages) in
        [("6x9in", 0.375, 150), ("a4", 0.5, 151), ("4x6in", 0.875, 828), ("letter", 0.75, 590)]
    {
        assert_eq!(violations(paper, 0.25, gutter, pages, 7.0), []);
    }
    assert!(matches!(
        violations("6x9in", 0.25, 0.375, 152, 7.0)[..],
        [KdpViolation::Gutter { least_inches: 0.5, .. }]
    ));
    assert!(matches!(violations("6x9in", 0.24, 1.0, 24, 7.0)[..], [KdpViolation::Margin { .. }]));
    assert!(matches!(violations("6x9in", 1.0, 1.0, 24, 6.9)[..], [KdpViolation::SmallType { page: 1, .. }]));
    assert!(matches!(
        violations("legal", 1.0, 1.0, 22, 7.0)[..],
        [KdpViolation::TrimSize, KdpViolation::PageCount { .. }]
    ));
    assert!(matches!(violations("letter", 1.0, 1.0, 592, 7.0)[..], [KdpViolation::PageCount { .. }]));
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
