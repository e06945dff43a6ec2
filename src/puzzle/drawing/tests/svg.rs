use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::puzzle::drawing::{Color, Drawing, Shape, Stroke, font, svg};

fn text(x: f32, text: &str, bold: bool) -> Shape {
    Shape::Text { x, y: 0.5, size: 0.5, max_width: 0.8, text: text.to_owned(), color: Color::ANSWER, bold }
}

/// Every kind of shape, and a number that has to shrink.
fn sample() -> Drawing {
    let stroke = Stroke { color: Color::INK, width: 0.05 };
    let cell = |x, radius, fill| Shape::Rect {
        x,
        y: 0.0,
        width: 1.0,
        height: 1.0,
        radius,
        fill,
        stroke: Some(stroke),
    };
    let shapes = vec![
        cell(0.0, 0.0, Some(Color::SHADE)),
        cell(2.0, 0.2, None),
        Shape::Line { from: (1.0, 0.0), to: (2.0, 1.0), stroke },
        Shape::Outline { points: vec![(1.1, 0.1), (1.9, 0.1), (1.1, 0.9)], stroke, dash: 0.1 },
        text(0.5, "7", false),
        text(1.5, "·<", false),
        text(2.5, "10000", true),
    ];
    Drawing { width: 3.0, height: 1.0, shapes }
}

#[test]
fn svg_snapshot() {
    insta::assert_snapshot!(svg::render(&sample(), "A & B").into_string());
}

#[test]
fn only_text_that_is_too_wide_shrinks() {
    assert_eq!(font::fitted_size("10", 5.0, 8.0), 5.0);
    assert_eq!(font::fitted_size("", 5.0, 8.0), 5.0);
    let size = font::fitted_size("10000", 5.0, 8.0);
    assert!((5.0 * 0.556 * size - 8.0).abs() < 1e-4, "{size}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_stays_text_in_svg(written in "(?s)(.|[<>&\"'\\x00-\\x1f]|]]>|</text>){1,12}") {
        let drawing = Drawing { width: 1.0, height: 1.0, shapes: vec![text(0.5, &written, false)] };
        let source = svg::render(&drawing, &written).into_string();
        let document = roxmltree::Document::parse(&source).unwrap();
        let elements: Vec<_> = document.root_element().children().filter(roxmltree::Node::is_element).collect();
        let names: Vec<_> = elements.iter().map(|element| element.tag_name().name()).collect();
        prop_assert_eq!(names, ["title", "rect", "text"]);
        let visible = |text: &str| text.replace(|letter: char| !(' '..'\u{fffd}').contains(&letter), "");
        prop_assert_eq!(visible(elements[2].text().unwrap()), visible(&written));
    }
}
