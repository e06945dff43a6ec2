//! A link holds the JSON, compressed with lz-string and written in Base64.

use crate::puzzle::Flaw;

/// The link for a 16×16 jigsaw killer has about 3,500 bytes. The limit also bounds the
/// memory for unpacking, which can grow with the square of the length.
const MAX_BYTES: usize = 10 << 10;
const SITES: [&str; 3] = ["sudokupad.", "f-puzzles.com", "crackingthecryptic.com"];
/// What stands right before the data.
const MARKS: [&str; 4] = ["fpuzzles", "fpuz", "?load=", "&load="];
/// Base64 has three characters that a link escapes.
const ESCAPES: [(&str, &str); 3] = [("+", "%2B"), ("/", "%2F"), ("=", "%3D")];

pub(super) fn to_link(json: &str) -> String {
    let data = ESCAPES
        .iter()
        .fold(lz_str::compress_to_base64(json), |data, (plain, escaped)| data.replace(plain, escaped));
    format!("https://sudokupad.app/fpuzzles{data}")
}

/// The link to SudokuPad or f-puzzles within a line, such as `7. https://sudokupad.app/fpuzzles… # easy`.
pub(crate) fn find_link(line: &str) -> Option<&str> {
    let mut words = line.split(|mark: char| mark.is_whitespace() || "\"',;<>()[]".contains(mark));
    words.find(|word| SITES.iter().any(|site| word.contains(site)) || word.starts_with("fpuzzlesN4"))
}

pub(super) fn to_json(link: &str) -> Result<String, Flaw> {
    if link.len() > MAX_BYTES {
        return Err(Flaw::broken(format_args!("the link is longer than the limit of {MAX_BYTES} bytes")));
    }
    let Some((_, data)) = MARKS.iter().find_map(|mark| link.split_once(mark)) else {
        return Err(Flaw::broken(
            "the link does not hold its puzzle in the format of f-puzzles; a short link and SudokuPad's own format are \
             not read, so use a link that has `fpuzzles` or `?load=` in it",
        ));
    };
    let mut data = data.split(['?', '&', '#']).next().unwrap_or(data).replace("%20", "+");
    for (plain, escaped) in ESCAPES {
        data = data.replace(escaped, plain).replace(&escaped.to_lowercase(), plain);
    }
    let text = lz_str::decompress_from_base64(&data).and_then(|units| String::from_utf16(&units).ok());
    text.ok_or_else(|| Flaw::broken("the link is cut off or damaged"))
}
