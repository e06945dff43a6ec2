use crate::base::error::{Error, suggestion};

#[test]
fn suggests_the_nearest_name_or_lists_all() {
    let names = ["min_value", "max_value"];
    assert_eq!(suggestion("max_valeu", names), "did you mean `max_value`?");
    assert_eq!(suggestion("colour", names), "valid names: min_value, max_value");
}

#[test]
fn the_innermost_place_is_the_location_and_the_message_names_all() {
    let error = Error::input("wrong").context("`key`").at_line("inner.toml", 3).in_file("outer.toml");
    assert_eq!(error.to_string(), "outer.toml: inner.toml:3: `key`: wrong");
    assert_eq!(error.file(), Some("inner.toml".as_ref()));
    assert_eq!((error.line(), error.column()), (Some(3), None));
    assert_eq!(Error::input("wrong").context("level 1").file(), None);
}
