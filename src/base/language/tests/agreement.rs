//! The catalogues agree with each other and with the code, so that no wording can be missing at run time.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::base::language::Language;
use crate::base::language::catalogue::{COUNT, split_at_placeholder};

type Names = BTreeSet<String>;

fn project_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// Every key, with the values that its wordings need. `count` is among them if it chooses the form.
fn needs(language: Language) -> BTreeMap<String, Names> {
    let mut needs = BTreeMap::new();
    for (key, entry) in &language.catalogue().entries {
        let mut names = Names::new();
        for wording in entry.by_count.values().chain([&entry.wording]) {
            let mut rest = wording.as_str();
            while let Some((_, name, after)) = split_at_placeholder(rest) {
                names.insert(name.to_owned());
                rest = after;
            }
            assert!(!rest.contains(['{', '}']), "{language}: `{key}` has a stray brace");
        }
        if !entry.by_count.is_empty() {
            names.insert(COUNT.to_owned());
        }
        needs.insert(key.clone(), names);
    }
    needs
}

/// All source files as one text, without tests and comments.
fn code_in(folder: &Path) -> String {
    let mut code = String::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() && !path.ends_with("tests") {
            code += &code_in(&path);
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let text = std::fs::read_to_string(path).unwrap();
            code.extend(text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")));
        }
    }
    code
}

/// The arguments of each call that starts with `opening`.
fn calls<'a>(code: &'a str, opening: &str) -> Vec<Vec<&'a str>> {
    let arguments_of = |call: &'a str| {
        let mut arguments = Vec::new();
        let mut start = 0;
        let mut depth = 0;
        let mut is_quoted = false;
        for (at, letter) in call.char_indices() {
            match letter {
                '"' => is_quoted = !is_quoted,
                _ if is_quoted => {}
                '(' | '[' | '{' => depth += 1,
                ',' | ')' if depth == 0 => {
                    arguments.push(call[start..at].trim());
                    start = at + 1;
                    if letter == ')' {
                        break;
                    }
                }
                ')' | ']' | '}' => depth -= 1,
                _ => {}
            }
        }
        arguments.retain(|argument| !argument.is_empty());
        arguments
    };
    code.match_indices(opening).map(|(at, _)| arguments_of(&code[at + opening.len()..])).collect()
}

fn literal(argument: &str) -> Option<&str> {
    argument.strip_prefix('"')?.strip_suffix('"')
}

#[test]
fn every_file_of_locales_is_a_language() {
    let files = std::fs::read_dir(project_path("locales")).unwrap();
    let files: Names = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    assert_eq!(files, Language::ALL.iter().map(|language| format!("{language}.toml")).collect());
}

#[test]
fn all_catalogues_have_the_same_keys_and_placeholders() {
    let english = needs(Language::English);
    for &language in Language::ALL {
        let own = needs(language);
        for key in english.keys().chain(own.keys()) {
            assert_eq!(own.get(key), english.get(key), "`{key}` in {language} and in en");
        }
    }
}

#[test]
fn the_code_names_every_key_and_no_other() {
    let code = code_in(&project_path("src"));
    let keys = calls(&code, "key!(").into_iter().filter_map(|call| literal(call[0]));
    let said = calls(&code, "say!(").into_iter().filter_map(|call| literal(call.get(1)?));
    let named: Names = keys.chain(said).map(str::to_owned).collect();
    let listed: Names = needs(Language::English).into_keys().collect();
    assert_eq!(Vec::from_iter(named.difference(&listed)), [""; 0], "keys that the catalogues lack");
    assert_eq!(Vec::from_iter(listed.difference(&named)), [""; 0], "keys that the code does not use");
}

#[test]
fn the_code_gives_a_value_for_each_placeholder() {
    let needs = needs(Language::English);
    for call in calls(&code_in(&project_path("src")), "say!(") {
        let Some(key) = call.get(1).and_then(|key| literal(key)) else { continue };
        let names = call[2..].iter().map(|value| value.split('=').next().unwrap().trim().to_owned());
        assert_eq!(Some(&names.collect()), needs.get(key), "the values for `{key}`");
    }
}
