//! XML: OpenSudoku's collections and exports, and KSudoku's saved games.

use roxmltree::{Document, Node};

use super::cells::Cells;
use super::progress::{ANY, Notes, SavedGame, notes_of};
use super::variant::{self, Sign};
use super::{FORMS, Fault, excerpt};
use crate::base::error::{Error, Result};

const MAX_BYTES: usize = 16 << 20;
/// The parser's stack grows with the depth, and its time with the square of a tag's attributes.
const MAX_DEPTH: usize = 32;
const MAX_ATTRIBUTES: usize = 64;

pub(super) fn starts(text: &str) -> bool {
    ["<?xml", "<opensudoku", "<ksudoku", "<!--", "<!DOCTYPE"].iter().any(|start| text.starts_with(start))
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
    pub(super) fn games(&self) -> Result<Vec<Result<SavedGame, Fault>>, Fault> {
        self.check_limits()?;
        // KSudoku writes this line, and the parser refuses any document type.
        let text = self.text.replacen("<!DOCTYPE ksudoku>", "", 1);
        let document = Document::parse(&text).map_err(|cause| {
            let line = self.first_line + u64::from(cause.pos().row) - 1;
            Fault::new(line, format!("this is not well-formed XML: {cause}"))
        })?;
        let root = document.root_element().tag_name().name();
        let read = match root {
            "opensudoku" => read_opensudoku,
            "ksudoku" => read_ksudoku,
            _ => {
                let cause =
                    format!("this is XML with the root {}, which is not read; {FORMS}", excerpt(root));
                return Err(Fault::new(self.first_line, cause));
            }
        };
        let is_game =
            |node: &Node| node.has_tag_name("game") || (root == "opensudoku" && node.has_tag_name("puzzle"));
        let mut games = Vec::new();
        let mut line = self.first_line;
        let mut counted_bytes = 0;
        for game in document.descendants().filter(is_game) {
            let start = game.range().start;
            line += text[counted_bytes..start].matches('\n').count() as u64;
            counted_bytes = start;
            games.push(read(line, game).map_err(|cause| Fault { line, cause: cause.context("<game>") }));
        }
        Ok(games)
    }

    /// A rough count before parsing. It may be too high, but real files are far below the limits.
    fn check_limits(&self) -> Result<(), Fault> {
        let mut depth = 0usize;
        let mut line = self.first_line;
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

fn read_opensudoku(line: u64, game: Node) -> Result<SavedGame> {
    let data = ["data", "cells_data", "original_values"].into_iter().find_map(|key| game.attribute(key));
    read_cells(line, data.ok_or_else(|| Error::input("there is neither `data` nor `cells_data`"))?)
}

/// `<values>` has `_` for an empty cell, and the letters from `b` on for the digits from 1 on.
fn read_ksudoku(line: u64, game: Node) -> Result<SavedGame> {
    let element = |name: &str| {
        let found = game.descendants().find(|node| node.has_tag_name(name));
        found.ok_or_else(|| Error::input(format!("this game of KSudoku has no <{name}>")))
    };
    let graph = element("graph")?;
    let kind = graph.attribute("specific-type").or(graph.attribute("type")).unwrap_or_default();
    if !matches!(kind, "Plain" | "sudoku") {
        return Err(Sign::certain(variant::named_in(kind).unwrap_or(variant::ANY))
            .error()
            .context("KSudoku"));
    }
    let mut cells = Cells::default();
    for mark in element("values")?.text().unwrap_or_default().trim().chars() {
        cells.push(match mark {
            '_' | 'a' => 0,
            'b'..='j' => mark as u8 - b'a',
            _ => return Err(Error::input(format!("KSudoku's {mark:?} is none of the digits 1 to 9"))),
        });
    }
    let mut saved = SavedGame::new(line, cells.into_grid()?);
    if element("history").is_ok_and(|history| history.first_element_child().is_some()) {
        saved.progress().damage = Some(Fault::new(line, "the moves in a saved game of KSudoku are not read"));
    }
    Ok(saved)
}

/// Plain digits, or `version: N` and for each cell `digit|notes|…|is the player's|`.
fn read_cells(line: u64, data: &str) -> Result<SavedGame> {
    let (version, cells) = match data.trim().strip_prefix("version:") {
        Some(rest) => rest.trim_start().split_once(char::is_whitespace).unwrap_or_default(),
        None if data.matches('|').count() >= 3 * 81 => ("1", data),
        None => return Ok(SavedGame::new(line, Cells::from_text(data)?.into_grid()?)),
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
    let mut game = SavedGame::new(line, Cells::default());
    for (index, cell) in fields.chunks(fields.len() / 81).enumerate() {
        let digit = cell[0].parse::<u8>().ok().filter(|&digit| digit <= 9);
        let (Some(digit), Some(notes), flag @ ("0" | "1")) = (digit, notes(cell[1]), cell[cell.len() - 1])
        else {
            return Err(Error::input(format!("cell {} is {}", index + 1, excerpt(&cell.join("|")))));
        };
        game.entry.cells.push(if flag == "0" { digit } else { 0 });
        game.progress().entered[index] = digit;
        game.progress().notes[index] = if notes == 0 { ANY } else { notes };
    }
    Ok(game)
}
