//! GNOME Mahjongg's `.map`: XML with tiles, rows, columns and blocks, measured in whole tiles.

use std::fmt::Display;

use roxmltree::{Document, Node};

use super::stated::{StatedLayout, StatedLayouts};
use super::{LineStarts, quoted};
use crate::base::error::{Error, Result};

/// Keeps all arithmetic within `i32`. The limits of a layout are far lower.
const MAX_NUMBER: f64 = 1e6;
/// Far more than a map needs. Without a limit the parser would be slow, because it compares each
/// attribute with all others of its tag.
const MAX_ATTRIBUTES: usize = 256;
/// A map needs no namespace. Without a limit the parser would be slow, because each declaration
/// makes it copy all namespaces that are in scope.
const MAX_NAMESPACES: usize = 16;

pub(super) fn read(text: &str, layouts: &mut StatedLayouts) -> Result<()> {
    let xml = with_one_root(text);
    let lines = LineStarts::new(&xml);
    if let Some((offset, limit)) = first_excess(&xml) {
        return Err(layouts.error(lines.line_of(offset), format_args!("more than the limit of {limit}")));
    }
    let document = Document::parse(&xml).map_err(|cause| match cause {
        roxmltree::Error::UnexpectedCloseTag(open, closing, at) if closing == ROOT => {
            layouts.error(at.row as usize, format_args!("the file ends before {} is closed", quoted(&open)))
        }
        cause => {
            layouts.error(cause.pos().row as usize, format_args!("this is not well-formed XML: {cause}"))
        }
    })?;
    for map in document.descendants().filter(|node| node.has_tag_name("map")) {
        let name = ["name", "_name", "scorename"].into_iter().find_map(|key| map.attribute(key));
        let layout = layouts.begin(lines.line_of(map.range().start), name.unwrap_or(""))?;
        let mut reader = MapReader { layout, lines: &lines };
        for child in map.children().filter(Node::is_element) {
            if child.has_tag_name("layer") {
                reader.refuse_other_attributes(child, &[])?;
                let z = reader.layer(child, 0)?;
                child.children().filter(Node::is_element).try_for_each(|shape| reader.shape(shape, z))?;
            } else {
                reader.shape(child, 0)?;
            }
        }
    }
    Ok(())
}

/// Where the text first passes a limit that keeps the XML parser quick, and which one.
fn first_excess(xml: &str) -> Option<(usize, String)> {
    let mut offset = 0;
    for tag in xml.split('<') {
        if !tag.starts_with("!--") && tag.matches(['"', '\'']).count() > 2 * MAX_ATTRIBUTES {
            return Some((offset, format!("{MAX_ATTRIBUTES} attributes in a tag")));
        }
        offset += tag.len() + 1;
    }
    let (offset, _) = xml.match_indices("xmlns").nth(MAX_NAMESPACES)?;
    Some((offset, format!("{MAX_NAMESPACES} namespaces")))
}

const ROOT: &str = "file";

/// Wraps the text in one element, because the game accepts several at the top level and XML does not.
/// All lines keep their numbers.
fn with_one_root(text: &str) -> String {
    let declared = text.trim_start().starts_with("<?xml");
    let (head, body) = text.split_once("?>").filter(|_| declared).unwrap_or(("", text));
    format!("<{ROOT}>{}{}</{ROOT}>", "\n".repeat(head.matches('\n').count()), body.trim_end())
}

struct MapReader<'a> {
    layout: &'a mut StatedLayout,
    lines: &'a LineStarts,
}

impl MapReader<'_> {
    fn shape(&mut self, node: Node, layer: i32) -> Result<()> {
        let keys = match node.tag_name().name() {
            "tile" => ["x", "x", "y", "y"],
            "row" => ["left", "right", "y", "y"],
            "column" => ["x", "x", "top", "bottom"],
            "block" => ["left", "right", "top", "bottom"],
            other => {
                let cause = format!("expected `tile`, `row`, `column` or `block`, not {}", quoted(other));
                return Err(self.error(node, cause));
            }
        };
        self.refuse_other_attributes(node, &keys)?;
        if let Some(inner) = node.first_element_child() {
            let shape = node.tag_name().name();
            let inner = quoted(inner.tag_name().name());
            return Err(self.error(node, format_args!("a `{shape}` cannot hold a {inner}")));
        }
        let [left, right, top, bottom] =
            keys.map(|key| self.number(node, key, 2).map(|cells| cells.unwrap_or(0)));
        let columns = left?..=right?;
        let rows = top?..=bottom?;
        let z = self.layer(node, layer)?;
        if columns.is_empty() || rows.is_empty() {
            return Err(self.error(node, "`right` is less than `left`, or `bottom` is less than `top`"));
        }
        let line = self.lines.line_of(node.range().start);
        for y in rows.step_by(2) {
            columns.clone().step_by(2).try_for_each(|x| self.layout.add(line, [x, y, z]))?;
        }
        Ok(())
    }

    /// A missing attribute counts as 0, so a misspelt one would move tiles unnoticed.
    fn refuse_other_attributes(&self, node: Node, keys: &[&str]) -> Result<()> {
        let mut given = node.attributes().map(|attribute| attribute.name());
        let Some(stray) = given.find(|key| *key != "z" && !keys.contains(key)) else { return Ok(()) };
        let element = node.tag_name().name();
        Err(self.error(node, format_args!("a `{element}` has no attribute {}", quoted(stray))))
    }

    fn error(&self, node: Node, cause: impl Display) -> Error {
        self.layout.error(self.lines.line_of(node.range().start), cause)
    }

    fn layer(&self, node: Node, otherwise: i32) -> Result<i32> {
        Ok(self.number(node, "z", 1)?.unwrap_or(otherwise))
    }

    /// An attribute times `scale`, which must make it whole.
    fn number(&self, node: Node, key: &str, scale: u8) -> Result<Option<i32>> {
        let Some(text) = node.attribute(key) else { return Ok(None) };
        match text.trim().parse::<f64>().map(|number| number * f64::from(scale)) {
            Ok(number) if number.fract() == 0.0 && number.abs() <= MAX_NUMBER => Ok(Some(number as i32)),
            _ => {
                let example = if scale == 1 { "3" } else { "3 or 3.5" };
                let cause = format!("`{key}` needs a number such as {example}, not {}", quoted(text));
                Err(self.error(node, cause))
            }
        }
    }
}
