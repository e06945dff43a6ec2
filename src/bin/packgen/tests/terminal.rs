use crate::terminal::printable;

#[test]
fn controls_become_escapes_that_json_reads_back() {
    assert_eq!(*printable("a\x1b[2J\r\u{9b}·\t\n".as_bytes()), *"a\\u001b[2J\\u000d\\u009b·\t\n".as_bytes());
    let json = serde_json::to_vec("\x7f\u{9b}\x1b").unwrap();
    assert_eq!(serde_json::from_slice::<String>(&printable(&json)).unwrap(), "\x7f\u{9b}\x1b");
}
