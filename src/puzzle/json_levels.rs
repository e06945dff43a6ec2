//! Cuts a stream of JSON into its levels without parsing them, so that a file of any size takes
//! little memory and one bad level spoils no other.

use std::collections::VecDeque;

use super::Flaw;
use super::import::{Foreign, Foreigners, Source};
use crate::base::error::{Error, Result};

const MAX_LEVEL_BYTES: usize = 4 << 20;

/// The levels of JSON text: one per line, spread over lines, in an array, or in the array `levels`
/// of one object.
pub(crate) fn json_levels(source: Source) -> Foreigners {
    Box::new(Levels { source, cutter: Cutter::default(), ended: false })
}

struct Levels {
    source: Source,
    cutter: Cutter,
    ended: bool,
}

impl Levels {
    fn fill(&mut self) -> Result<()> {
        let name = self.source.name().to_owned();
        let place = |line: u64| format!("{name}:{line}");
        match self.source.next_piece()? {
            Some((line, piece, ends_line)) => {
                let bytes = piece.iter().copied().chain(ends_line.then_some(b'\n'));
                bytes
                    .into_iter()
                    .try_for_each(|byte| self.cutter.take(line, byte))
                    .map_err(|error| error.context(place(line)))
            }
            None => {
                self.ended = true;
                self.cutter.finish().map_err(|error| error.context(place(self.cutter.line)))
            }
        }
    }
}

impl Iterator for Levels {
    type Item = Result<Foreign>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.cutter.done.is_empty() && !self.ended {
            if let Err(error) = self.fill() {
                self.ended = true;
                self.cutter.done.clear();
                return Some(Err(error));
            }
        }
        self.cutter.done.pop_front().map(Ok)
    }
}

/// What encloses the levels.
#[derive(Default, Clone, Copy, PartialEq)]
enum Around {
    #[default]
    Nothing,
    Array,
    /// The array `levels` of an object.
    Member,
    /// What is left of that object, which is passed over.
    Rest,
}

#[derive(Default)]
struct Cutter {
    done: VecDeque<Foreign>,
    around: Around,
    /// The level so far, and the line on which it starts.
    text: Vec<u8>,
    start: u64,
    line: u64,
    /// Open brackets and braces within the level.
    depth: usize,
    in_string: bool,
    escaped: bool,
}

impl Cutter {
    fn take(&mut self, line: u64, byte: u8) -> Result<()> {
        self.line = line;
        if byte == b'{' && self.is_a_line_cut_short() {
            self.end_level(Err(Flaw::broken("the line ends before its JSON does")));
        }
        if self.depth == 0 {
            return self.take_between_levels(byte);
        } else if self.text.len() >= MAX_LEVEL_BYTES {
            return Err(Error::input(format!(
                "the level is larger than the limit of {} MiB",
                MAX_LEVEL_BYTES >> 20
            )));
        } else if byte == b'[' && !self.in_string && self.is_at_levels_member() {
            (self.around, self.depth) = (Around::Member, 0);
            self.text.clear();
            return Ok(());
        }
        self.text.push(byte);
        let escaped = std::mem::take(&mut self.escaped);
        match (self.in_string, byte) {
            (true, b'\n') => self.in_string = false,
            (true, _) if escaped => {}
            (true, b'\\') => self.escaped = true,
            (_, b'"') => self.in_string = !self.in_string,
            (false, b'{' | b'[') => self.depth += 1,
            (false, b'}' | b']') => self.depth -= 1,
            _ => {}
        }
        if self.depth == 0 {
            self.end_level(Ok(String::from_utf8_lossy(&self.text).into_owned()));
        }
        Ok(())
    }

    fn take_between_levels(&mut self, byte: u8) -> Result<()> {
        match (self.around, byte) {
            (_, b'{') => (self.text, self.start, self.depth) = (vec![byte], self.line, 1),
            (_, b',') => {}
            _ if byte.is_ascii_whitespace() => {}
            (Around::Nothing, b'[') => self.around = Around::Array,
            (Around::Array, b']') => self.around = Around::Nothing,
            (Around::Member, b']') => (self.around, self.depth) = (Around::Rest, 1),
            _ => {
                let found = byte.escape_ascii();
                return Err(Error::input(format!(
                    "expected a level, which starts with `{{`, and found `{found}`"
                )));
            }
        }
        Ok(())
    }

    /// In JSON Lines, the next line starts a level of its own whatever the last one lacks.
    fn is_a_line_cut_short(&self) -> bool {
        self.around == Around::Nothing
            && self.line == self.start + 1
            && self.text.ends_with(b"\n")
            && !matches!(self.text.trim_ascii_end().last(), Some(b'[' | b':'))
    }

    fn is_at_levels_member(&self) -> bool {
        let key = self.text.trim_ascii_end().strip_suffix(b":").map(<[u8]>::trim_ascii_end);
        self.around == Around::Nothing
            && self.depth == 1
            && key.is_some_and(|key| key.ends_with(b"\"levels\""))
    }

    fn end_level(&mut self, text: Result<String, Flaw>) {
        self.text.clear();
        self.depth = 0;
        match self.around {
            Around::Rest => self.around = Around::Nothing,
            _ => self.done.push_back(Foreign { line: self.start, text }),
        }
    }

    fn finish(&mut self) -> Result<()> {
        if self.around != Around::Nothing {
            return Err(Error::input("the file ends before its list of levels does"));
        } else if self.depth > 0 {
            self.end_level(Err(Flaw::broken("the file ends before this level does")));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::text::Lines;

    /// Each level as `line:text`, or its fault.
    fn cut(json: &str) -> Result<Vec<String>> {
        let source =
            Lines::new(Box::new(std::io::Cursor::new(json.to_owned())) as Box<dyn std::io::Read>, "f");
        let told =
            |Foreign { line, text }| format!("{line}:{}", text.unwrap_or_else(|flaw: Flaw| flaw.to_string()));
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
}
