use crate::base::error::Result;
use crate::base::text::Lines;
use crate::puzzle::Flaw;
use crate::puzzle::import::json_tokens::{JsonTokens, MAX_DEPTH};
use crate::puzzle::import::{LevelText, json_levels};

/// Each level as `line:text`, or its fault.
fn cut(json: &str) -> Result<Vec<String>> {
    let source = Lines::new(Box::new(std::io::Cursor::new(json.to_owned())) as Box<dyn std::io::Read>, "f");
    let told = |LevelText { line, text, .. }| {
        format!("{line}:{}", text.unwrap_or_else(|flaw: Flaw| flaw.to_string()))
    };
    json_levels(source).map(|level| level.map(told)).collect()
}

#[test]
fn every_wrapping_gives_the_same_levels() {
    let (one, other) = (r#"{"a":"}\"["}"#, r#"{"b":[{"levels":[]}]}"#);
    for json in [
        format!("\n{one}\n{other}\n"),
        format!("[\n{one},\r\n{other}]"),
        format!("{{\"header\":{{\"a\":[1]}}, \"levels\" : [\n{one},\n{other}],\n\"more\":[{{}}]}}"),
    ] {
        assert_eq!(cut(&json).unwrap(), [format!("2:{one}"), format!("3:{other}")], "{json}");
    }
    assert_eq!(cut("{\"a\":[\n{}]\n}").unwrap(), ["1:{\"a\":[\n{}]\n}"]);
}

#[test]
fn an_array_on_one_line_may_have_any_length() {
    let level = format!("{{\"a\":\"{}\"}}", "ä".repeat(5000));
    let levels = cut(&format!("[{}]", vec![level.as_str(); 200].join(","))).unwrap();
    assert!(levels.len() == 200 && levels.iter().all(|found| found[2..] == level));
}

#[test]
fn a_broken_line_spoils_no_other_and_a_broken_file_is_named() {
    assert_eq!(
        cut("{\"a\":[1,\"x\n{}\n{\"b\"").unwrap(),
        ["1:the line ends before its JSON does", "2:{}", "3:the file ends before this level does"]
    );
    for (json, fault) in
        [("[{},\n{}", "f:2: the file ends before its list"), ("{}\nx", "f:2: expected a level")]
    {
        assert!(cut(json).unwrap_err().to_string().starts_with(fault), "{json}");
    }
}

#[test]
fn tokens_do_not_depend_on_where_a_line_is_cut() {
    let line = r#"{"k\"ä" : vec![1.5, 'a'], /* ] */ b => (null)} # ["#;
    let tokens_of = |pieces: &[(&str, bool)]| {
        let mut tokens = JsonTokens::default();
        let mut found = Vec::new();
        for &(piece, ends_line) in pieces {
            tokens.push(piece, ends_line);
            while let Some(scanned) = tokens.next().unwrap() {
                found.push(format!("{:?}", scanned.token));
            }
        }
        found.join(" ")
    };
    let expected = r#"Open('{') Key("k\"ä") Constructor Open('[') Word("1.5") Text("a") Close(']') Key("b") Open('(') Word("null") Close(')') Close('}') LineEnd"#;
    for (cut, _) in line.char_indices() {
        assert_eq!(tokens_of(&[(&line[..cut], false), (&line[cut..], true)]), expected, "{cut}");
    }
}

#[test]
fn the_depth_limit_is_that_of_serde_json() {
    for (depth, is_read) in [(MAX_DEPTH, true), (MAX_DEPTH + 1, false)] {
        let json = format!("{{\"a\":{}{}}}", "[".repeat(depth - 1), "]".repeat(depth - 1));
        assert_eq!(cut(&json).is_ok(), is_read);
        assert_eq!(serde_json::from_str::<serde_json::Value>(&json).is_ok(), is_read);
    }
}

#[test]
fn a_header_after_its_levels_is_refused() {
    let error = cut(r#"{"levels":[{}],"header":{"format":"packgen"}}"#).unwrap_err();
    assert!(error.to_string().contains("`header` must stand before `levels`"), "{error}");
}
