use crate::base::table::{TableReader, split_row};

#[test]
fn quotes_protect_separators() {
    assert_eq!(split_row("a; b;;c,d", b';'), vec!["a", " b", "", "c,d"]);
    assert_eq!(
        split_row(r#"1, "Smith, J","5"" nail",6" nail,"#, b','),
        vec!["1", "Smith, J", "5\" nail", "6\" nail", ""]
    );
    assert_eq!(split_row("1,\"open, and", b','), vec!["1", "open, and"]);
    let long = "ä".repeat(1000);
    assert_eq!(split_row(&format!("\"{long}\",b"), b','), vec![long.as_str(), "b"]);
}

#[test]
fn a_row_over_several_lines_has_the_number_of_its_first() {
    let mut reader = TableReader::new(b',');
    let mut rows = Vec::new();
    for (number, line) in (1..).zip(["a,b", "", "1,\"two", "", "lines\"", "3,\"open"]) {
        if let Some((first, row)) = reader.push(number, line).unwrap() {
            rows.push((first, Vec::from_iter(row).join("|")));
        }
    }
    assert_eq!(rows, [(1, "a|b".to_owned()), (3, "1|two\n\nlines".to_owned())]);
    assert_eq!(reader.open_since(), Some(6));
    assert!(reader.finish().unwrap_err().to_string().contains("never closed"));
}

#[test]
fn an_open_quote_cannot_swallow_a_whole_file() {
    let mut reader = TableReader::new(b',');
    reader.push(1, "\"").unwrap();
    let line = "x".repeat(1023);
    assert_eq!((2..2000).find(|&number| reader.push(number, &line).is_err()), Some(1025));
}
