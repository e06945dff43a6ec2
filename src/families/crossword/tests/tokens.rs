//! Numbers as people type them.

use crate::families::crossword::token::number;

#[test]
fn numbers_are_read_as_spreadsheets_write_them() {
    for (text, value) in
        [("0", 0), ("6.0", 6), ("6,00", 6), ("1.200", 1200), ("1 200", 1200), ("1,200.00", 1200)]
    {
        assert_eq!(number(text), Some(value), "{text}");
    }
    for text in ["", "1,5", "0.500", "12 0", "-3", "+3", "1e3", "1.20.300", "99999999999"] {
        assert_eq!(number(text), None, "{text}");
    }
}
