//! Reads `w.pdf` as a viewer does when text is searched: through each font's map to Unicode.

use std::collections::HashMap;

use crate::sandbox::Sandbox;

/// The file with its streams inflated, and a `char` for each byte.
pub fn source(sandbox: &Sandbox) -> String {
    let file = String::from_iter(sandbox.bytes("w.pdf").into_iter().map(char::from));
    let inflate = |piece: &str| {
        let Some((before, stream)) = piece.split_once(">>\nstream\n") else { return piece.to_owned() };
        let packed = Vec::from_iter(stream.chars().map(|byte| byte as u8));
        let plain = miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap();
        format!("{before}>>\nstream\n{}", String::from_iter(plain.into_iter().map(char::from)))
    };
    file.split("\nendstream").map(inflate).collect()
}

/// The operators of each page.
pub fn contents(source: &str) -> Vec<&str> {
    let page = |rest| after(object(source, first_word(rest)), "stream\n");
    source.split("/Contents ").skip(1).map(page).collect()
}

/// The texts of each page.
pub fn pages(sandbox: &Sandbox) -> Vec<Vec<String>> {
    let source = &source(sandbox);
    let mut pages = Vec::new();
    for (rest, content) in source.split("/Type/Page/Resources").skip(1).zip(contents(source)) {
        let resources = if rest.starts_with("<<") { rest } else { object(source, first_word(rest)) };
        let text = |block: &str| {
            let (before, shown) = block.split_once(" Tm").unwrap();
            let name = first_word(after(before, "/"));
            let font = letters(source, first_word(after(resources, &format!("/{name} "))));
            strings(shown).chunks(2).map(|code| font[&u16::from_be_bytes([code[0], code[1]])]).collect()
        };
        pages.push(content.split("\nBT").skip(1).map(text).collect());
    }
    pages
}

fn letters(source: &str, font: &str) -> HashMap<u16, char> {
    let map = object(source, first_word(after(object(source, font), "/ToUnicode ")));
    let pair = |line: &str| {
        let (code, letter) = line.strip_prefix('<')?.strip_suffix('>')?.split_once("> <")?;
        Some((u16::from_str_radix(code, 16).ok()?, char::from_u32(u32::from_str_radix(letter, 16).ok()?)?))
    };
    after(map, "beginbfchar").lines().filter_map(pair).collect()
}

/// The bytes of all strings up to the operator that shows them.
fn strings(text: &str) -> Vec<u8> {
    let mut rest = text.bytes();
    let mut bytes = Vec::new();
    // The number of parentheses that are open.
    let mut depth = 0;
    let digit = |byte: Option<u8>| char::from(byte.unwrap()).to_digit(16).unwrap() as u8;
    loop {
        match (rest.next().unwrap(), depth) {
            (b'T', 0) => return bytes,
            (b'<', 0) => {
                while let Some(high) = rest.next().filter(|&byte| byte != b'>') {
                    bytes.push(16 * digit(Some(high)) + digit(rest.next()));
                }
            }
            (b'(', 0) => depth = 1,
            (_, 0) => {}
            (b')', 1) => depth = 0,
            (b'\\', _) => bytes.push(match rest.next().unwrap() {
                high @ b'0'..=b'3' => 64 * digit(Some(high)) + 8 * digit(rest.next()) + digit(rest.next()),
                letter => b"btn.fr".iter().position(|&own| own == letter).map_or(letter, |at| 8 + at as u8),
            }),
            (byte, _) => {
                depth += i32::from(byte == b'(') - i32::from(byte == b')');
                bytes.push(byte);
            }
        }
    }
}

fn object<'a>(source: &'a str, id: &str) -> &'a str {
    after(source, &format!("\n{id} 0 obj")).split("\nendobj").next().unwrap()
}

fn after<'a>(text: &'a str, mark: &str) -> &'a str {
    text.split_once(mark).unwrap_or_else(|| panic!("no {mark:?}")).1
}

fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap()
}
