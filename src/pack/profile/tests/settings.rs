use serde_json::json;

use crate::pack::profile::settings::{Entry, Table};

#[test]
fn an_argument_is_toml_or_else_a_string() {
    let cases = [
        ("a=5", json!(5)),
        ("a=+1_0.5e-01", json!(1.05)),
        ("a=1E2", json!(100.0)),
        ("a=-0.0", json!(-0.0)),
        ("a=true", json!(true)),
        ("a=[\"+\", \"-\"]", json!(["+", "-"])),
        ("a={ x = 2 }", json!({"x": 2})),
        ("a=point", json!("point")),
        ("a=my layouts/a=b.map", json!("my layouts/a=b.map")),
        ("a=", json!("")),
    ];
    for (argument, expected) in cases {
        assert_eq!(Entry::from_argument("--set", argument).unwrap().json(), expected);
    }
}

#[test]
fn a_line_that_looks_right_has_its_cause_named() {
    for (line, cause) in [
        ("a\u{a0}= 1", "no-break"),
        ("a = 1,5 # b", "has a comma"),
        ("a = „b“", "curly quotes"),
        (r#"a = "..\p""#, "with `/`"),
    ] {
        let error = Table::parse(&format!("# ’\n{line}\n"), "f").unwrap_err().to_string();
        assert!(error.starts_with("f:2:") && error.contains(cause), "{error}");
    }
}

#[test]
fn faults_name_their_position() {
    let cases = [
        ("\n  max_valeu = 1", "f:2:3: unknown key `max_valeu`; did you mean `max_value`?"),
        ("max_value = 1\nmaxValue = 2", "f:2:1: `max_value`: already set at f:1:1"),
        ("max_value = inf", "f:1:1: the number inf is out of range"),
        ("\nmax_value = \"1", "f:2:15: not valid TOML"),
    ];
    for (text, expected) in cases {
        let error = Table::parse(text, "f").and_then(|table| table.allow_only(&["max_value"])).unwrap_err();
        assert!(error.to_string().starts_with(expected), "{error}");
    }
}
