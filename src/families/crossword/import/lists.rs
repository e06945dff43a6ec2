//! Reads the lines `Pool:` and `Signs:` of a typed crossword.

use crate::families::crossword::operator::Operator;
use crate::families::crossword::token::{Token, cell_len, token};
use crate::families::crossword::typed_number::{Spelling, TypedNumber};
use crate::puzzle::Flaw;

/// Cuts a list at its delimiters and quotes. A field may still hold several items, with spaces between them.
pub(super) fn fields(list: &str, grid: Spelling) -> Vec<&str> {
    let has_stronger_delimiter = list.contains(['\t', ';', '|']);
    let has_spaces_alone = list.split_whitespace().count() > 1 && !list.contains(", ");
    // A row of a CSV file has a comma after `Pool:` too.
    let is_csv = list.trim_start_matches('"').starts_with(',');
    // Beside `1,125` in the grid, `Pool: 1,250` is one tile and not two.
    let is_one_tile = grid.has_commas && grid.read(list.trim()).is_ok_and(|tile| tile.is_some());
    let has_commas_in_numbers =
        !is_csv && (grid.decimal_sign == Some(',') || has_spaces_alone || is_one_tile);
    let mut fields = Vec::new();
    for (at, piece) in list.split('"').enumerate() {
        // Where commas separate the items, a quoted item may hold a comma of its own, as `"1,000"` does.
        let is_one_item = at % 2 == 1 && !piece.contains(", ");
        let keeps_commas = has_stronger_delimiter || is_one_item || has_commas_in_numbers;
        let parts =
            piece.split(|next: char| matches!(next, '\t' | ';' | '|') || (next == ',' && !keeps_commas));
        fields.extend(
            parts.flat_map(|part| part.split(", ")).map(|field| field.trim_matches([' ', ',', '\''])),
        );
    }
    fields.retain(|field| !field.is_empty());
    fields
}

pub(super) fn signs(list: &str) -> Result<Vec<Operator>, Flaw> {
    let spelling = Spelling::default();
    let sign = |item: &str| match token(item.trim_matches([',', '\'']), spelling)? {
        Token::Sign(sign) => Ok(sign),
        _ => Err(misplaced(item, "signs")),
    };
    fields(list, spelling).into_iter().flat_map(str::split_whitespace).map(sign).collect()
}

/// `rows` are those of the grid.
pub(super) fn tiles(fields: &[&str], spelling: Spelling, rows: &[&str]) -> Result<Vec<TypedNumber>, Flaw> {
    let mut tiles = Vec::new();
    for field in fields {
        for item in items(field, spelling) {
            // Where only spaces separate the tiles, `1 1/2` is two of them, or else one mixed number.
            let is_doubtful = fields.len() == 1 && !field.contains("  ") && has_mixed_number(&item);
            if is_doubtful && rows.iter().any(|row| has_mixed_number(row)) {
                return Err(Flaw::broken(format_args!(
                    "`{item}` in its pool could be one tile or two; separate the tiles with `;`"
                )));
            }
            for text in item.splitn(if is_doubtful { 2 } else { 1 }, ' ') {
                match token(text, spelling)? {
                    Token::Number(tile) => tiles.push(tile),
                    _ => return Err(misplaced(text, "pool")),
                }
            }
        }
    }
    Ok(tiles)
}

fn items(field: &str, spelling: Spelling) -> Vec<String> {
    let chars = Vec::from_iter(field.chars());
    let mut rest = chars.as_slice();
    let mut items = Vec::new();
    while let Some(start) = rest.iter().position(|next| !next.is_whitespace()) {
        let (item, after) = rest[start..].split_at(cell_len(&rest[start..], spelling));
        items.push(String::from_iter(item));
        rest = after;
    }
    items
}

/// Whether a whole number, one space and a fraction follow each other.
fn has_mixed_number(text: &str) -> bool {
    let words = Vec::from_iter(text.split(' '));
    words.windows(2).any(|pair| {
        pair[0].ends_with(|last: char| last.is_ascii_digit())
            && pair[1].starts_with(char::is_numeric)
            && pair[1].contains(|next: char| !next.is_ascii_digit())
    })
}

fn misplaced(item: &str, list: &str) -> Flaw {
    Flaw::broken(format_args!("`{item:.20}` does not belong among its {list}"))
}
