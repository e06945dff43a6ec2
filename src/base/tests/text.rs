use std::io::Read;

use crate::base::text::{Lines, decode};

#[test]
fn every_saved_form_gives_the_same_text() {
    let text = "größe – ·\n\nzwei\n";
    let utf16 =
        |to_bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect();
    let forms: [Vec<u8>; 7] = [
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        encoding_rs::WINDOWS_1252.encode(text).0.into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for form in forms {
        assert_eq!(decode(&form, "f").unwrap(), text);
    }
}

#[test]
fn an_endless_line_and_binary_data_are_named() {
    let endless = Lines::new(b"a\n".chain(std::io::repeat(b'1')), "f");
    let binary = Lines::new(b"a\nb\0".chain(std::io::repeat(b'\n')), "f");
    for (mut lines, cause) in [(endless, "f:2: the line is longer"), (binary, "f:2: a zero byte")] {
        assert_eq!(lines.next_line().unwrap(), Some((1, "a")));
        assert!(lines.next_line().unwrap_err().to_string().starts_with(cause));
    }
}

#[test]
fn windows_1252_may_show_only_late_in_a_stream() {
    let ascii = "plain\n".repeat(20_000);
    let mut lines = Lines::new(ascii.as_bytes().chain(&b"3 \xd7 4\n53\xb7\xb77\n"[..]), "f");
    for _ in 0..20_000 {
        lines.next_line().unwrap();
    }
    assert_eq!(lines.next_line().unwrap(), Some((20_001, "3 × 4")));
    assert_eq!(lines.next_line().unwrap(), Some((20_002, "53··7")));
}

#[test]
fn a_file_of_two_encodings_is_refused_with_a_line_of_each() {
    let error = decode(b"a\nK\xc3\xa4se\nK\xe4se\n", "f").unwrap_err().to_string();
    assert!(error.starts_with("f:3: this line is Windows-1252, but line 2 is UTF-8"), "{error}");
    let error = decode(b"K\xe4se\na\nK\xc3\xa4se\n", "f").unwrap_err().to_string();
    assert!(error.starts_with("f:3: this line is UTF-8, but line 1 is Windows-1252"), "{error}");
}
