//! Finds the statements of source code that may hold a grid, such as `const grid = [`.

use super::cells::holds_a_run;

const OPENERS: [char; 3] = ['[', '{', '('];

/// A line that gives a name to some data, or passes it to a function.
pub(super) struct Statement<'a> {
    /// The variable. It is empty for a call such as `solve([`.
    pub name: &'a str,
    /// The rest of the line. The data may go on in the next lines.
    pub value: &'a str,
}

impl<'a> Statement<'a> {
    pub(super) fn read(line: &'a str) -> Option<Self> {
        let line = line.trim();
        if !line.starts_with(|mark: char| mark.is_alphabetic() || mark == '$') {
            return None;
        }
        Self::assignment(line).or_else(|| Self::call(line))
    }

    fn assignment(line: &'a str) -> Option<Self> {
        let (target, value) = line.split_once('=').or_else(|| line.split_once("<-"))?;
        // These rule out links, conditions, and the `="…"` with which a spreadsheet keeps a field as text.
        let is_declaration = !target.contains(['(', '/', '?', '"'])
            && !target.ends_with([',', ';', '\t', '!', '<'])
            && !value.starts_with(['=', '>'])
            && !holds_a_run(target);
        let value = value.trim_start();
        let is_function = ["function", "=>", ") {", "){"].iter().any(|sign| value.contains(sign));
        let is_data = value.is_empty()
            || value.contains(OPENERS)
            || holds_a_run(value.split_whitespace().next().unwrap_or_default());
        (is_declaration && is_data && !is_function).then(|| Self { name: variable_in(target), value })
    }

    /// As in `export default [`, `board: [[` or `solve("53..7`.
    fn call(line: &'a str) -> Option<Self> {
        let (callee, value) = line.split_at(line.find(['[', '('])?);
        let is_callee = callee.chars().all(|mark| mark.is_alphanumeric() || " ._!:".contains(mark));
        let inside = value.trim_start_matches(|mark: char| OPENERS.contains(&mark) || mark == ' ');
        let is_data = inside.is_empty()
            || inside.matches(',').count() >= 8
            || (inside.starts_with(['"', '\'']) && holds_a_run(inside));
        let name = callee.trim_end().strip_suffix(':').unwrap_or_default();
        (is_callee && is_data && !holds_a_run(callee)).then_some(Self { name, value })
    }
}

/// The variable of a declaration, such as `grid` in `int grid[9][9]` or in `let grid: [[u8; 9]; 9]`.
fn variable_in(declaration: &str) -> &str {
    let untyped = declaration.split(": ").next().unwrap_or_default();
    let mut words = untyped.rsplit(|mark: char| !mark.is_alphanumeric() && mark != '_');
    words.find(|word| word.starts_with(char::is_alphabetic) && word.len() > 1).unwrap_or_default()
}
