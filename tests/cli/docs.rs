//! Runs the examples of the README and of every page under `docs/`, and follows their links.
//!
//! A page runs from top to bottom in one fresh folder, which holds copies of `packs/` and `layouts/`.
//! Every `sh` block runs under `sh -e` with `packgen` on the path, and must succeed.
//! A comment on the line before a block changes what happens to it:
//!
//! | Comment | The block |
//! |---|---|
//! | `<!-- exits 2 -->` | must end with that exit code. |
//! | `<!-- not run: REASON -->` | is skipped. |
//! | `<!-- file: NAME -->` | is saved as that file. A later example must name a TOML file. |
//! | `<!-- output -->` | quotes the last command. Each of its lines must start a line that was printed. |
//!
//! `DOCS_PAGE=tuning cargo test --test cli docs` checks only the pages whose path has that text.

mod examples;
mod links;
mod page;

use std::path::{Path, PathBuf};

use page::Page;

/// Adds the Markdown files in `folder` and in the folders below it.
fn find_pages(folder: &Path, paths: &mut Vec<PathBuf>) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            find_pages(&path, paths);
        } else if path.extension().is_some_and(|ending| ending == "md") {
            paths.push(path);
        }
    }
}

/// The pages to check. Cargo runs a test in the project's folder, where these paths start.
fn manual() -> Vec<Page> {
    let mut paths = vec![PathBuf::from("README.md")];
    find_pages(Path::new("docs"), &mut paths);
    if let Ok(wanted) = std::env::var("DOCS_PAGE") {
        paths.retain(|path| path.to_string_lossy().contains(&wanted));
        assert!(!paths.is_empty(), "no page has {wanted:?} in its path");
    }
    paths.sort();
    paths.iter().map(|path| Page::read(path)).collect()
}

#[track_caller]
fn assert_no_faults(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn every_example_runs() {
    let pages = manual();
    let faults: Vec<String> = std::thread::scope(|scope| {
        let runs: Vec<_> = pages.iter().map(|page| scope.spawn(|| examples::run(page))).collect();
        runs.into_iter().filter_map(|run| run.join().unwrap().err()).collect()
    });
    assert_no_faults(&faults);
}

#[test]
fn no_example_is_left_out() {
    assert_no_faults(&manual().iter().flat_map(examples::untested).collect::<Vec<_>>());
}

#[test]
fn every_link_leads_somewhere() {
    let mut pages = manual();
    pages.push(Page::read(Path::new("CHANGELOG.md")));
    assert_no_faults(&pages.iter().flat_map(links::broken).collect::<Vec<_>>());
}

#[test]
fn the_guide_to_shipping_shows_the_recipes_of_the_game() {
    let guide = Page::read(Path::new("docs/guides/shipping.md"));
    for name in ["release.toml", "update.toml"] {
        let recipe = std::fs::read_to_string(Path::new("packs/game").join(name)).unwrap();
        let lines: Vec<_> = recipe.lines().skip_while(|line| line.starts_with('#')).collect();
        assert!(guide.blocks.iter().any(|block| block.text.lines().eq(lines.iter().copied())), "{name}");
    }
}

fn page_of(text: &str) -> Page {
    Page::parse(Path::new("docs/made-up.md"), text)
}

#[test]
fn a_wrong_example_is_named_by_page_and_line() {
    let cases = [
        ("# A\n\n```sh\nfalse\ntrue\n```\n", "docs/made-up.md:3: exits 1, not 0"),
        ("<!-- exits 2 -->\n```sh\npackgen profiles\n```\n", "docs/made-up.md:2: exits 0, not 2"),
        ("```sh\necho a\n```\n<!-- output -->\n```text\nb\n```\n", "docs/made-up.md:5: \"b\" was not"),
        ("<!-- file: r.toml -->\n```toml\nx = 1\n```\n```sh\npackgen build r.toml\n```\n", "md:5: exits 2"),
    ];
    for (text, expected) in cases {
        let fault = examples::run(&page_of(text)).unwrap_err();
        assert!(fault.contains(expected), "{fault}");
    }
}

#[test]
fn an_example_that_would_not_run_is_named() {
    let cases = [
        ("Text\n\n    packgen profiles\n", "md:3: an indented block"),
        ("```toml\nx = 1\n```\n", "md:1: a toml block needs"),
        ("<!-- file: r.toml -->\n```toml\nx = 1\n```\n", "md:2: no later example names r.toml"),
        ("```bash\npackgen profiles\n```\n", "md:1: mark commands as sh"),
        ("<!-- exit 2 -->\n```sh\ntrue\n```\n", "md:2: the comment \"exit 2\""),
    ];
    for (text, expected) in cases {
        let faults = examples::untested(&page_of(text));
        assert!(faults.len() == 1 && faults[0].contains(expected), "{faults:?}");
    }
}

#[test]
fn a_broken_link_is_named() {
    let page = page_of(
        "# The `top`, twice\n\n[a](#the-top-twice) [b](../README.md#packgen) [c](https://example.org)\n\
         [d](#bottom)\n![e](none.png)\n[f](../README.md#none)\n<img src=\"none.svg\">\n",
    );
    let faults = links::broken(&page);
    let lines: Vec<&str> = faults.iter().map(|fault| fault.split(':').nth(1).unwrap()).collect();
    assert_eq!(lines, ["4", "5", "6", "7"], "{faults:?}");
}
