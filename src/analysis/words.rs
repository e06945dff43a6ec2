//! Numbers, lists and commands as people read them.

use crate::pack::Scale;

/// `12,345`.
pub(super) fn number(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", number(count / 1000), count % 1000),
    }
}

/// `1 level`, `12,345 levels`.
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", number(count), if count == 1 { "" } else { "s" })
}

/// A share from 0 to 1 as a percentage. It never rounds a share to 0% or to 100%.
pub(super) fn percent(share: f64) -> String {
    match 100.0 * share {
        percent if percent <= 0.0 => "0%".to_owned(),
        ..0.1 => "<0.1%".to_owned(),
        percent @ (..9.95 | 99.0..=99.9) => format!("{percent:.1}%"),
        99.9..100.0 => ">99.9%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}

/// With three significant digits, but without rounding off digits before the point.
pub(super) fn rounded(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0, 0.1].iter().take_while(|&&bound| value.abs() < bound).count();
    format!("{value:.decimals$}")
}

/// `2.4×`, `0.35×`.
pub(super) fn times(factor: f64) -> String {
    format!("{factor:.*}×", if factor < 1.0 { 2 } else { 1 })
}

/// `1,250 s`.
pub(super) fn seconds(value: f64) -> String {
    format!("{} s", number(value.round() as u64))
}

/// A difficulty with its unit.
pub(super) fn amount(scale: Scale, value: f64) -> String {
    if scale == Scale::Score { format!("{value:.2}") } else { seconds(value) }
}

/// A recipe's list of ids, such as `["c01…", "c02…"]`.
pub(super) fn id_list<'a>(ids: impl IntoIterator<Item = &'a str>) -> String {
    let quoted: Vec<String> = ids.into_iter().map(|id| format!("\"{id}\"")).collect();
    format!("[{}]", quoted.join(", "))
}

/// `a, b and c`.
pub(super) fn list(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

pub(super) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// At most `limit` characters, ending in `…` if some were cut.
pub(super) fn shortened(text: &str, limit: usize) -> String {
    if text.chars().count() <= limit {
        text.to_owned()
    } else {
        text.chars().take(limit - 1).chain(['…']).collect()
    }
}

/// A user's text, with its line breaks and other control characters written as escapes.
pub(super) fn one_line(text: &str) -> String {
    escaped(text, char::is_control)
}

/// A user's text between backticks. Backticks and control characters in it are written as escapes, so
/// that it can neither end the code span nor start a new line.
pub(super) fn code(text: &str) -> String {
    format!("`{}`", escaped(text, |letter| letter.is_control() || letter == '`'))
}

fn escaped(text: &str, is_special: impl Fn(char) -> bool) -> String {
    let piece = |letter| if is_special(letter) { format!("\\u{:04x}", letter as u32) } else { letter.into() };
    text.chars().map(piece).collect()
}

/// One argument of a command that is meant to be pasted into a shell.
pub(super) fn shell_word(text: &str) -> String {
    if !text.is_empty() && text.chars().all(|letter| letter.is_alphanumeric() || "_-+=.,/:".contains(letter))
    {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
