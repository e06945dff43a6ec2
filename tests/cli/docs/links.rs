//! Follows the relative links of a page.

use super::page::Page;

/// The anchors that GitHub gives to the headings. A repeated one gets `-1`, `-2` and so on.
fn anchors(page: &Page) -> Vec<String> {
    let mut anchors = Vec::new();
    for heading in &page.headings {
        let mut plain = heading.to_lowercase().replace(' ', "-");
        plain.retain(|letter| letter.is_alphanumeric() || letter == '-' || letter == '_');
        let mut anchor = plain.clone();
        let mut repeats = 0;
        while anchors.contains(&anchor) {
            repeats += 1;
            anchor = format!("{plain}-{repeats}");
        }
        anchors.push(anchor);
    }
    anchors
}

fn leads_somewhere(page: &Page, target: &str) -> bool {
    let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
    let anchor = anchor.to_owned();
    if file.is_empty() {
        return anchors(page).contains(&anchor);
    }
    let path = page.path.with_file_name(file);
    if anchor.is_empty() {
        return path.exists();
    }
    path.is_file() && anchors(&Page::read(&path)).contains(&anchor)
}

/// A message for each link to a file or a heading that does not exist.
pub fn broken(page: &Page) -> Vec<String> {
    page.links
        .iter()
        .filter(|link| !link.target.contains("://") && !leads_somewhere(page, &link.target))
        .map(|link| page.fault(link.line, format_args!("{} leads nowhere", link.target)))
        .collect()
}
