use std::path::Path;

use crate::base::error::Result;
use crate::base::text::Lines;
use crate::build::release::withdrawn::Withdrawn;

fn parse(text: &str) -> Result<Withdrawn> {
    Withdrawn::parse(Lines::new(text.as_bytes(), "w"), Path::new("w"))
}

#[test]
fn the_list_reads_back_also_after_a_checkout_on_windows() {
    let list = parse("c0000000000000007 a\nc0000000000000001 a\ns0000000000000007 b\n").unwrap();
    assert_eq!((list.count(), list.pack_names().collect::<Vec<_>>()), (3, vec!["a", "b"]));
    assert_eq!(parse(&list.to_text().replace('\n', "\r\n")).unwrap(), list);
    assert_eq!(parse("# list\n<<<<<<< HEAD\n").unwrap_err().line(), Some(2));
}
