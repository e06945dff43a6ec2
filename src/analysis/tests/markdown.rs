use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::analysis::markdown::{MAX_BYTES, Markdown};
use crate::analysis::words::code;

#[test]
fn a_users_text_is_one_code_span_wherever_it_stands() {
    let cases = [
        ("<img src=x> [a](b) *c* @all #1", "<img src=x> [a](b) *c* @all #1"),
        ("a`b\n# c", r"a\u0060b\u000a# c"),
        ("a|b", "a|b"),
        ("ends in \\", "ends in \\"),
        ("", " "),
    ];
    for (typed, shown) in cases {
        let prose = format!("{} is <1% of *all* {}", code(typed), code("next"));
        let mut page = Markdown::default();
        page.heading(2, &prose);
        page.list(std::slice::from_ref(&prose), 1);
        page.table(&["a", "b"], 1, &[vec![prose.clone(), "1".to_owned()]], 1);
        let text = page.finish("");
        let mut spans = Vec::new();
        for event in Parser::new_ext(&text, Options::all()) {
            match event {
                Event::Code(span) => spans.push(span.to_string()),
                Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Link { .. } | Tag::Emphasis) => {
                    panic!("markup in {text}")
                }
                _ => {}
            }
        }
        assert_eq!(spans, [shown, "next"].repeat(3), "{text}");
    }
}

#[test]
fn a_long_page_is_cut_between_rows_and_keeps_its_footer() {
    let mut page = Markdown::default();
    page.table(&["a"], 1, &vec![vec!["ä".repeat(50)]; 1000], 1000);
    let text = page.finish("\nend\n");
    assert!((MAX_BYTES - 200..=MAX_BYTES).contains(&text.len()), "{}", text.len());
    assert!(text.ends_with("ä |\n\nThe rest does not fit into a comment. `--json` has all of it.\n\nend\n"));
}

#[test]
fn rows_beyond_the_limit_are_counted() {
    let mut page = Markdown::default();
    page.list(&["a", "b", "c"].map(String::from), 1);
    assert_eq!(page.finish(""), "- a\n\nAnd 2 more, which `--json` lists.\n");
}
