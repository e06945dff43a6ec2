//! Reads the code blocks, links and headings of a Markdown page.

use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

pub struct Page {
    pub path: PathBuf,
    pub blocks: Vec<Block>,
    pub links: Vec<Link>,
    pub headings: Vec<String>,
}

pub struct Block {
    pub line: usize,
    /// The word after the opening fence. An indented block has `None`.
    pub language: Option<String>,
    pub marker: Marker,
    pub text: String,
}

/// What the comment on the line before a block asks for.
pub enum Marker {
    None,
    Exits(i32),
    NotRun,
    File(String),
    Output,
    Unknown(String),
}

pub struct Link {
    pub line: usize,
    pub target: String,
}

impl Marker {
    fn parse(line: &str) -> Self {
        let Some(comment) = line.trim().strip_prefix("<!--").and_then(|rest| rest.strip_suffix("-->")) else {
            return Self::None;
        };
        let comment = comment.trim();
        if let Some(code) = comment.strip_prefix("exits ").and_then(|code| code.parse().ok()) {
            Self::Exits(code)
        } else if let Some(name) = comment.strip_prefix("file: ") {
            Self::File(name.to_owned())
        } else if comment.starts_with("not run: ") {
            Self::NotRun
        } else if comment == "output" {
            Self::Output
        } else {
            Self::Unknown(comment.to_owned())
        }
    }
}

/// The text of the events up to `end`, without its markup.
fn text_until<'a>(events: impl Iterator<Item = Event<'a>>, end: TagEnd) -> String {
    let mut text = String::new();
    for event in events {
        match event {
            Event::Text(part) | Event::Code(part) => text.push_str(&part),
            Event::End(tag) if tag == end => break,
            _ => {}
        }
    }
    text
}

impl Page {
    pub fn read(path: &Path) -> Self {
        Self::parse(path, &std::fs::read_to_string(path).unwrap())
    }

    pub fn parse(path: &Path, source: &str) -> Self {
        let mut page = Self { path: path.into(), blocks: vec![], links: vec![], headings: vec![] };
        let mut events = Parser::new_ext(source, Options::ENABLE_TABLES).into_offset_iter();
        while let Some((event, range)) = events.next() {
            let line = source[..range.start].matches('\n').count() + 1;
            let following = events.by_ref().map(|(event, _)| event);
            match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    let language = match kind {
                        CodeBlockKind::Fenced(language) => Some(language.into_string()),
                        CodeBlockKind::Indented => None,
                    };
                    let line_before = source.lines().take(line - 1).last().unwrap_or_default();
                    let marker = Marker::parse(line_before);
                    let text = text_until(following, TagEnd::CodeBlock);
                    page.blocks.push(Block { line, language, marker, text });
                }
                Event::Start(Tag::Heading { level, .. }) => {
                    page.headings.push(text_until(following, TagEnd::Heading(level)));
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(Link { line, target: dest_url.into_string() });
                }
                Event::Html(html) | Event::InlineHtml(html) => {
                    if let Some((_, rest)) = html.split_once(" src=\"") {
                        let target = rest.split('"').next().unwrap().to_owned();
                        page.links.push(Link { line, target });
                    }
                }
                _ => {}
            }
        }
        page
    }

    /// Puts the page and the line before `message`.
    pub fn fault(&self, line: usize, message: impl std::fmt::Display) -> String {
        format!("{}:{line}: {message}", self.path.display())
    }
}
