//! OpenSudoku's XML: collections with 81 digits per game, and exports with the games in progress.

use roxmltree::Document;

use super::cells::Cells;
use super::progress::{ANY, Notes, Saved, notes_of};
use super::{Fault, excerpt};
use crate::base::error::{Error, Result};

const MAX_BYTES: usize = 16 << 20;
/// The parser's stack grows with the depth, and its time with the square of a tag's attributes.
const MAX_DEPTH: usize = 32;
const MAX_ATTRIBUTES: usize = 64;

pub(super) fn starts(text: &str) -> bool {
    ["<?xml", "<opensudoku", "<!--", "<!DOCTYPE"].iter().any(|start| text.starts_with(start))
}

/// A document that is read to the end of the file.
pub(super) struct Xml {
    first_line: u64,
    text: String,
}

impl Xml {
    pub(super) fn new(first_line: u64) -> Self {
        Self { first_line, text: String::new() }
    }

    pub(super) fn push(&mut self, number: u64, line: &str) -> Result<(), Fault> {
        self.text.extend([if self.text.is_empty() { line.trim_start() } else { line }, "\n"]);
        if self.text.len() > MAX_BYTES {
            return Err(Fault::new(
                number,
                format!("the XML is larger than the limit of {} MiB", MAX_BYTES >> 20),
            ));
        }
        Ok(())
    }

    /// Every game, or what is wrong with it.
    pub(super) fn games(&self) -> Result<Vec<Result<Saved, Fault>>, Fault> {
        self.check_limits()?;
        let document = Document::parse(&self.text).map_err(|cause| {
            let line = self.first_line + u64::from(cause.pos().row) - 1;
            Fault::new(line, format!("this is not well-formed XML: {cause}"))
        })?;
        let root = document.root_element().tag_name().name();
        if root != "opensudoku" {
            let cause = format!("this is XML with the root {}, and only OpenSudoku's is read", excerpt(root));
            return Err(Fault::new(self.first_line, cause));
        }
        let (mut line, mut counted) = (self.first_line, 0);
        let games = document.descendants().filter(|node| node.has_tag_name("game")).map(|game| {
            let start = game.range().start;
            line += self.text[std::mem::replace(&mut counted, start)..start].matches('\n').count() as u64;
            let data = game.attribute("data").ok_or_else(|| Error::input("there is no `data`"));
            data.and_then(|data| read(line, data))
                .map_err(|cause| Fault { line, cause: cause.context("<game>") })
        });
        Ok(games.collect())
    }

    /// Counts generously: OpenSudoku's files are three elements deep.
    fn check_limits(&self) -> Result<(), Fault> {
        let (mut depth, mut line) = (0usize, self.first_line);
        for tag in self.text.split('<').skip(1) {
            let is_empty = tag.split('>').next().is_some_and(|inside| {
                inside.ends_with('/')
                    && ['"', '\''].iter().any(|&quote| inside.matches(quote).count() % 2 == 0)
            });
            match tag.chars().next() {
                Some('/') => depth = depth.saturating_sub(1),
                Some('?' | '!') => {}
                _ => depth += usize::from(!is_empty),
            }
            if depth > MAX_DEPTH || tag.matches("=\"").count() + tag.matches("='").count() > MAX_ATTRIBUTES {
                let limit = format!("{MAX_DEPTH} nested elements or {MAX_ATTRIBUTES} attributes");
                return Err(Fault::new(line, format!("the XML has more than the limit of {limit}")));
            }
            line += tag.matches('\n').count() as u64;
        }
        Ok(())
    }
}

/// Plain digits, or `version: N` and for each cell `digit|notes|…|is the player's|`.
fn read(line: u64, data: &str) -> Result<Saved> {
    let (version, cells) = match data.trim().strip_prefix("version:") {
        Some(rest) => rest.trim_start().split_once(char::is_whitespace).unwrap_or_default(),
        None if data.matches('|').count() >= 3 * 81 => ("1", data),
        None => return Ok(Saved::new(line, Cells::from_text(data)?.into_grid()?)),
    };
    let fields: Vec<&str> = cells.split('|').map(str::trim).filter(|field| !field.is_empty()).collect();
    if fields.len() < 3 * 81 || !fields.len().is_multiple_of(81) {
        return Err(Error::input(format!(
            "a saved game has 81 cells of 3 or more fields, not {} fields",
            fields.len()
        )));
    }
    let notes = |field: &str| match (version, field) {
        (_, "-") => Some(0),
        ("1", listed) => notes_of(&listed.replace(',', "")),
        (_, bits) => bits.parse::<Notes>().ok(),
    };
    let mut saved = Saved::new(line, Cells::default());
    for (index, cell) in fields.chunks(fields.len() / 81).enumerate() {
        let digit = cell[0].parse::<u8>().ok().filter(|&digit| digit <= 9);
        let (Some(digit), Some(notes), flag @ ("0" | "1")) = (digit, notes(cell[1]), cell[cell.len() - 1])
        else {
            return Err(Error::input(format!("cell {} is {}", index + 1, excerpt(&cell.join("|")))));
        };
        saved.entry.cells.push(if flag == "0" { digit } else { 0 });
        saved.progress().entered[index] = digit;
        saved.progress().notes[index] = if notes == 0 { ANY } else { notes };
    }
    Ok(saved)
}
