//! Writes Markdown that GitHub and GitLab show, and that fits into a comment.
//!
//! Every method takes *prose*: text in which backticks mark code, as in messages. A user's text gets there through
//! [`code`](super::words::code), so it ends up in a code span, where no link, tag or mention works.

use super::words::number;

/// GitHub takes 65,536 characters in a comment, and a comment may hold both a report and a comparison.
pub(super) const MAX_BYTES: usize = 30_000;
const CUT_NOTICE: &str = "\nThe rest does not fit into a comment. `--json` has all of it.\n";

/// A document, as pieces after any of which it may be cut.
#[derive(Default)]
pub(super) struct Markdown {
    pieces: Vec<String>,
}

impl Markdown {
    pub(super) fn heading(&mut self, depth: usize, title: &str) {
        self.pieces.push(format!("\n{} {}\n", "#".repeat(depth), inline(title)));
    }

    pub(super) fn paragraph(&mut self, text: &str) {
        self.pieces.push(format!("\n{}\n", inline(text)));
    }

    pub(super) fn list(&mut self, items: &[String], limit: usize) {
        self.block(String::new(), items.iter().map(|item| format!("- {}\n", inline(item))), limit);
    }

    /// A list that shows only after a click on its title, which must hold no markup.
    pub(super) fn folded_list(&mut self, title: &str, items: &[String]) {
        let items: String = items.iter().map(|item| format!("- {}\n", inline(item))).collect();
        self.pieces.push(format!("\n<details><summary>{title}</summary>\n\n{items}\n</details>\n"));
    }

    /// The first `text_columns` are aligned left, and the others hold numbers.
    pub(super) fn table(
        &mut self,
        headings: &[&str],
        text_columns: usize,
        rows: &[Vec<String>],
        limit: usize,
    ) {
        let rules: String =
            (0..headings.len()).map(|at| if at < text_columns { "---|" } else { "--:|" }).collect();
        self.block(
            format!("{}|{rules}\n", table_row(headings)),
            rows.iter().map(|row| table_row(row)),
            limit,
        );
    }

    /// Adds up to `limit` of the `lines` under their `head`, and counts the others. Without lines it adds nothing.
    fn block(&mut self, head: String, lines: impl ExactSizeIterator<Item = String>, limit: usize) {
        let left_out = lines.len().saturating_sub(limit);
        let mut lines = lines.take(limit);
        let Some(first) = lines.next() else { return };
        self.pieces.push(format!("\n{head}{first}"));
        self.pieces.extend(lines);
        if left_out > 0 {
            self.paragraph(&format!("And {} more, which `--json` lists.", number(left_out as u64)));
        }
    }

    /// The text, of at most [`MAX_BYTES`]. The `footer` is kept even if the rest is cut.
    pub(super) fn finish(self, footer: &str) -> String {
        let room = MAX_BYTES - CUT_NOTICE.len() - footer.len();
        let mut text = String::new();
        for piece in &self.pieces {
            if text.len() + piece.len() > room {
                text += CUT_NOTICE;
                break;
            }
            text += piece;
        }
        text.trim_start().to_owned() + footer
    }
}

fn table_row(cells: &[impl AsRef<str>]) -> String {
    // A bar ends a cell even within a code span, unless it is escaped. Readers disagree on a backslash before
    // that escape, so such a backslash is written as `code` writes other troublesome characters.
    let cell = |text: &str| inline(text).replace(r"\|", r"\u005c|").replace('|', r"\|");
    let cells: Vec<String> = cells.iter().map(|text| cell(text.as_ref())).collect();
    format!("| {} |\n", cells.join(" | "))
}

fn inline(prose: &str) -> String {
    let mut text = String::new();
    for (at, piece) in prose.split('`').enumerate() {
        if at % 2 == 1 {
            // Two backticks in a row would open a span of another kind.
            text += &format!("`{}`", if piece.is_empty() { " " } else { piece });
            continue;
        }
        for letter in piece.chars() {
            if r"\*_[]<>&~$".contains(letter) {
                text.push('\\');
            }
            text.push(letter);
        }
    }
    text
}
