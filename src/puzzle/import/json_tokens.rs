//! Splits a stream of JSON into tokens. Every family's import reads JSON through it.
//!
//! `serde_json` would need a whole value in memory, and would not say in which line a level starts,
//! while a collection may be one huge array. This splitter checks no grammar, so it also takes the
//! arrays of source code: parentheses, single quotes, bare keys and comments.

use std::borrow::Cow;

use crate::base::error::{Error, Result};

/// The most brackets that may be open at once. It is the depth at which `serde_json` gives up, so
/// one limit holds for all JSON that packgen reads.
pub(crate) const MAX_DEPTH: usize = 127;
const MAX_TOKEN_BYTES: usize = 4 << 20;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    /// `[`, `{` or `(`.
    Open(char),
    /// `]`, `}` or `)`.
    Close(char),
    /// A string or word before `:`, `=` or `=>`.
    Key(Cow<'a, str>),
    /// A string, without its quotes and escapes.
    Text(Cow<'a, str>),
    /// A number, `null`, or anything else without quotes.
    Word(&'a str),
    /// A word right before an opening bracket, such as `vec!` or `np.array`.
    Constructor,
    /// A string that is still open at the end of its line.
    UnclosedText,
    LineEnd,
}

/// A token and its surroundings.
pub(crate) struct Scanned<'a> {
    pub token: Token<'a>,
    /// The token as it is written, after the spaces, commas and comments before it. These texts add
    /// up to the whole input.
    pub written: &'a str,
    /// The number of brackets that are open after the token.
    pub depth: usize,
}

#[derive(Default)]
pub(crate) struct JsonTokens {
    text: String,
    /// How much of `text` has become tokens.
    used: usize,
    depth: usize,
}

impl JsonTokens {
    /// Adds a line or a piece of one. Take all tokens with [`next`](Self::next) before adding more.
    pub(crate) fn push(&mut self, piece: &str, ends_line: bool) {
        self.text.drain(..self.used);
        self.used = 0;
        self.text.push_str(piece);
        if ends_line {
            self.text.push('\n');
        }
    }

    /// Goes on as if all open brackets were closed.
    pub(crate) fn forget_open_brackets(&mut self) {
        self.depth = 0;
    }

    /// The next token, or `None` if the text so far does not hold all of it.
    pub(crate) fn next(&mut self) -> Result<Option<Scanned<'_>>> {
        let text = &self.text[self.used..];
        let Some((token, rest)) = skip_filler(text).and_then(first_token) else {
            if text.len() > MAX_TOKEN_BYTES {
                let limit = MAX_TOKEN_BYTES >> 20;
                return Err(Error::input(format!("a value is longer than the limit of {limit} MiB")));
            }
            return Ok(None);
        };
        match token {
            Token::Open(_) if self.depth == MAX_DEPTH => {
                return Err(Error::input(format!("the JSON is nested deeper than the limit of {MAX_DEPTH}")));
            }
            Token::Open(_) => self.depth += 1,
            Token::Close(_) => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        let written = &text[..text.len() - rest.len()];
        self.used += written.len();
        Ok(Some(Scanned { token, written, depth: self.depth }))
    }
}

fn is_space(mark: char) -> bool {
    mark != '\n' && mark.is_whitespace()
}

/// The text after any spaces, separators and comments. `None` if a comment has not ended yet.
fn skip_filler(mut text: &str) -> Option<&str> {
    loop {
        text = text.trim_start_matches(|mark| mark == ',' || mark == ';' || is_space(mark));
        if text.starts_with("/*")
            && let Some((_, after)) = text.split_once("*/")
        {
            text = after;
        } else if ["//", "/*", "#"].iter().any(|start| text.starts_with(start)) {
            return Some(&text[text.find('\n')?..]);
        } else {
            return Some(text);
        }
    }
}

/// The token that `text` starts with, and the text after it.
fn first_token(text: &str) -> Option<(Token<'_>, &str)> {
    let first = text.chars().next()?;
    let (value, rest) = match first {
        '\n' => return Some((Token::LineEnd, &text[1..])),
        '[' | '{' | '(' => return Some((Token::Open(first), &text[1..])),
        ']' | '}' | ')' => return Some((Token::Close(first), &text[1..])),
        '"' | '\'' => {
            let end = end_of_string(text.as_bytes())?;
            if text[end..].starts_with('\n') {
                return Some((Token::UnclosedText, &text[end..]));
            }
            (Token::Text(unquoted(&text[..=end])), &text[end + 1..])
        }
        _ => {
            let ends_word = |mark: char| mark.is_whitespace() || ",;:=[]{}()".contains(mark);
            let (word, rest) = text.split_at(text.find(ends_word)?.max(first.len_utf8()));
            if rest.starts_with(['[', '{', '(']) && first.is_alphabetic() {
                return Some((Token::Constructor, rest));
            }
            (Token::Word(word), rest)
        }
    };
    let next = rest.trim_start_matches(is_space);
    // Whether this is a key shows only in what follows it.
    if matches!(next, "" | "=") {
        return None;
    }
    Some(match (value, next.strip_prefix("=>").or_else(|| next.strip_prefix([':', '=']))) {
        (Token::Text(key), Some(after)) => (Token::Key(key), after),
        (Token::Word(key), Some(after)) => (Token::Key(key.into()), after),
        (value, _) => (value, rest),
    })
}

/// The position of the closing quote, or of the line's end if that comes first.
fn end_of_string(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr::memchr3(text[0], b'\\', b'\n', text.get(at..)?)?;
        if text[at] != b'\\' {
            return Some(at);
        }
        at += if text.get(at + 1) == Some(&b'\n') { 1 } else { 2 };
    }
}

/// Escapes that JSON does not know are left as they are.
fn unquoted(quoted: &str) -> Cow<'_, str> {
    if quoted.contains('\\')
        && let Ok(unescaped) = serde_json::from_str(quoted)
    {
        return Cow::Owned(unescaped);
    }
    Cow::Borrowed(&quoted[1..quoted.len() - 1])
}
