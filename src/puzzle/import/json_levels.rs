//! Cuts a stream of JSON into its levels without parsing them, so that a file of any size takes
//! little memory and one bad level spoils no other.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::json_tokens::{JsonTokens, Scanned, Token};
use super::{ImportLines, LevelText, LevelTexts};
use crate::base::error::{Error, Result};
use crate::puzzle::Flaw;

const MAX_LEVEL_BYTES: usize = 4 << 20;

/// The levels of JSON text: one per line, spread over lines, in an array, or in the array `levels`
/// of one object. Where the text is a compact export or an unpacked pack, they come with its header.
pub(crate) fn json_levels(source: ImportLines) -> LevelTexts {
    Box::new(JsonLevels {
        source,
        tokens: JsonTokens::default(),
        collector: Collector::default(),
        ended: false,
    })
}

struct JsonLevels {
    source: ImportLines,
    tokens: JsonTokens,
    collector: Collector,
    ended: bool,
}

impl JsonLevels {
    fn read_piece(&mut self) -> Result<()> {
        let outcome = match self.source.next_piece()? {
            Some((line, piece, ends_line)) => {
                self.collector.line = line;
                if piece.trim_start().starts_with('{') && self.collector.has_a_line_cut_short() {
                    self.collector.end_level(Err(Flaw::broken("the line ends before its JSON does")));
                    self.tokens.forget_open_brackets();
                }
                self.tokens.push(piece, ends_line);
                self.take_tokens()
            }
            None => {
                self.ended = true;
                self.collector.finish()
            }
        };
        outcome.map_err(|error| error.at_line(self.source.name(), self.collector.line))
    }

    fn take_tokens(&mut self) -> Result<()> {
        while let Some(scanned) = self.tokens.next()? {
            self.collector.take(scanned)?;
        }
        Ok(())
    }
}

impl Iterator for JsonLevels {
    type Item = Result<LevelText>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.collector.done.is_empty() && !self.ended {
            if let Err(error) = self.read_piece() {
                self.ended = true;
                self.collector.done.clear();
                return Some(Err(error));
            }
        }
        self.collector.done.pop_front().map(Ok)
    }
}

/// What encloses the next level.
#[derive(Default, Clone, Copy, PartialEq)]
enum Enclosure {
    #[default]
    Nothing,
    Array,
    /// The array `levels` of an object.
    LevelsMember,
    /// The members of that object after `levels`, which hold no level.
    LaterMembers,
}

/// Joins tokens into the text of each level.
#[derive(Default)]
struct Collector {
    done: VecDeque<LevelText>,
    enclosure: Enclosure,
    pack_header: Option<Arc<str>>,
    line: u64,
    /// The open level so far. It is empty between levels.
    text: String,
    first_line: u64,
    /// The last token was the key `levels` of an outermost object.
    is_after_levels_key: bool,
}

impl Collector {
    fn take(&mut self, Scanned { token, written, depth }: Scanned) -> Result<()> {
        if self.enclosure == Enclosure::LaterMembers {
            if depth == 1 && token == Token::Key("header".into()) && self.pack_header.is_none() {
                return Err(Error::input(
                    "`header` must stand before `levels`, which are read as they stream by",
                ));
            } else if depth == 0 {
                self.enclosure = Enclosure::Nothing;
                self.pack_header = None;
            }
            return Ok(());
        }
        if self.text.is_empty() {
            return self.take_between_levels(&token, written);
        }
        if self.is_after_levels_key && token == Token::Open('[') {
            self.begin_levels_member();
            return Ok(());
        }
        if token != Token::LineEnd {
            self.is_after_levels_key =
                self.enclosure == Enclosure::Nothing && depth == 1 && token == Token::Key("levels".into());
        }
        self.text.push_str(written);
        if self.text.len() > MAX_LEVEL_BYTES {
            let limit = MAX_LEVEL_BYTES >> 20;
            return Err(Error::input(format!("the level is larger than the limit of {limit} MiB")));
        }
        let depth_between_levels = match self.enclosure {
            Enclosure::Nothing => 0,
            Enclosure::Array => 1,
            _ => 2,
        };
        if depth == depth_between_levels {
            self.end_object();
        }
        Ok(())
    }

    fn take_between_levels(&mut self, token: &Token, written: &str) -> Result<()> {
        match (self.enclosure, token) {
            (_, Token::Open('{')) => {
                self.text.push('{');
                self.first_line = self.line;
            }
            (_, Token::LineEnd) => {}
            (Enclosure::Nothing, Token::Open('[')) => self.enclosure = Enclosure::Array,
            (Enclosure::Array, Token::Close(']')) => self.enclosure = Enclosure::Nothing,
            (Enclosure::LevelsMember, Token::Close(']')) => self.enclosure = Enclosure::LaterMembers,
            _ => {
                let found: String = written.trim_start_matches([' ', '\t', ',']).chars().take(24).collect();
                return Err(Error::input(format!(
                    "expected a level, which starts with `{{`, and found `{}`; JSON may hold a level per line, \
                     an array of levels, or an object with an array `levels`",
                    found.escape_debug()
                )));
            }
        }
        Ok(())
    }

    /// The open object has turned out to be no level, but a wrapper such as `{"header": {…}, "levels": [`.
    fn begin_levels_member(&mut self) {
        #[derive(Deserialize)]
        struct Wrapper<'a> {
            #[serde(borrow)]
            header: &'a RawValue,
        }

        let closed = std::mem::take(&mut self.text) + "[]}";
        let header = serde_json::from_str(&closed).ok().map(|wrapper: Wrapper| wrapper.header.get());
        self.pack_header = header.filter(|header| is_pack_header(header)).map(Arc::from);
        self.enclosure = Enclosure::LevelsMember;
        self.is_after_levels_key = false;
    }

    /// An unpacked pack has a header as its first line, and statistics as its last.
    fn end_object(&mut self) {
        let text = std::mem::take(&mut self.text);
        let is_outermost = self.enclosure == Enclosure::Nothing;
        if is_outermost && is_pack_header(&text) {
            self.pack_header = Some(text.into());
        } else if is_outermost && self.pack_header.is_some() && text.starts_with(r#"{"end":"#) {
            self.pack_header = None;
        } else {
            self.end_level(Ok(text));
        }
    }

    /// Whether the line before this one started a level and did not end it, although it does not
    /// wait for a value either. In JSON Lines, the `{` of this line then starts a level of its own.
    fn has_a_line_cut_short(&self) -> bool {
        self.enclosure == Enclosure::Nothing
            && self.line == self.first_line + 1
            && self.text.ends_with('\n')
            && !self.text.trim_end().ends_with(['[', ':'])
    }

    fn end_level(&mut self, text: Result<String, Flaw>) {
        self.text.clear();
        self.is_after_levels_key = false;
        self.done.push_back(LevelText { line: self.first_line, text, pack_header: self.pack_header.clone() });
    }

    fn finish(&mut self) -> Result<()> {
        if self.enclosure != Enclosure::Nothing {
            return Err(Error::input("the file ends before its list of levels does"));
        } else if !self.text.is_empty() {
            self.end_level(Err(Flaw::broken("the file ends before this level does")));
        }
        Ok(())
    }
}

fn is_pack_header(json: &str) -> bool {
    #[derive(Deserialize)]
    struct Header {
        format: String,
    }

    // The search comes first so that an ordinary level is not parsed on the reading thread.
    json.contains("\"format\"")
        && serde_json::from_str(json).is_ok_and(|header: Header| header.format == "packgen")
}
