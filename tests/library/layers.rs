//! Folders are layers: each uses only lower ones, and the files within one form no circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::{families, project_path};

/// The layers from the bottom up.
const CORE: [&str; 7] = ["base", "puzzle", "families", "pack", "conditions", "game", "generate"];
const ABOVE: [&str; 7] = ["model", "build", "analysis", "print", "fuzz", "bin", "lib"];
/// What the core may name only in a file that is compiled with the feature `system` alone.
const OF_THE_SYSTEM: [&str; 6] = ["std::fs", "std::thread", "std::time", "rayon", "tempfile", ".is_file()"];
const DOORS: [&str; 4] = ["base/files", "base/parallel", "pack/shared_file", "pack/source"];

type Module = Vec<String>;

/// The code of every module, without its tests and comments.
fn modules() -> BTreeMap<Module, String> {
    fn walk(folder: &Path, module: &[String], found: &mut BTreeMap<Module, String>) {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let own: Module =
                module.iter().cloned().chain((name != "mod").then(|| name.to_owned())).collect();
            if name != "tests" && path.is_dir() {
                walk(&path, &own, found);
            } else if path.extension().is_some_and(|ending| ending == "rs") {
                let text = std::fs::read_to_string(&path).unwrap();
                let code: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
                found.insert(own, code.join("\n"));
            }
        }
    }
    let mut found = BTreeMap::new();
    walk(&project_path("src"), &[], &mut found);
    found
}

/// Every path of the tree that `code` starts with, such as `a::{b, c::d}`, and the code after it.
fn paths<'a>(mut code: &'a str, before: &[String], found: &mut Vec<Module>) -> &'a str {
    let mut path = before.to_vec();
    loop {
        code = code.trim_start();
        if let Some(mut rest) = code.strip_prefix('{') {
            while !rest.trim_start().starts_with('}') {
                let after = paths(rest, &path, found);
                rest = after[after.find([',', '}']).unwrap()..].trim_start_matches(',');
            }
            return &rest.trim_start()[1..];
        }
        let (name, rest) =
            code.split_at(code.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(code.len()));
        match name {
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            "self" => {}
            _ => path.push(name.to_owned()),
        }
        match rest.strip_prefix("::") {
            Some(rest) => code = rest,
            None => {
                found.push(path);
                return rest;
            }
        }
    }
}

/// What a module names through `crate::` and `super::`.
fn uses(module: &[String], code: &str) -> Vec<Module> {
    let (mut found, mut rest) = (Vec::new(), code);
    while let Some(start) = ["crate::", "super::"].iter().filter_map(|root| rest.find(root)).min() {
        rest = paths(&rest[start..], module, &mut found);
    }
    found.retain(|path| path.first().is_some_and(|first| !first.is_empty()));
    found
}

fn height(name: &str) -> usize {
    let found = CORE.iter().chain(&ABOVE).position(|layer| *layer == name);
    found.unwrap_or_else(|| panic!("`{name}` is no layer; name things by their module, not by lib.rs"))
}

#[test]
fn the_reader_of_paths_follows_trees_and_parents() {
    let module = ["a", "b", "c"].map(String::from);
    let found =
        uses(&module, "use super::{x as y, z::{self, Q},\n};\nfn f() { crate::m::g(super::super::N) }");
    let found: Vec<_> = found.iter().map(|path| path.join("::")).collect();
    assert_eq!(found, ["a::b::x", "a::b::z", "a::b::z::Q", "m::g", "a::N"]);
}

#[test]
fn each_layer_uses_only_lower_ones() {
    let mut upward = Vec::new();
    for (module, code) in modules().iter().filter(|(module, _)| module[0] != "lib" && module[0] != "bin") {
        let is_upward = |used: &Module| used[0] != module[0] && height(&used[0]) >= height(&module[0]);
        upward.extend(
            uses(module, code).into_iter().filter(is_upward).map(|used| (module.join("/"), used.join("::"))),
        );
    }
    assert_eq!(upward, []);
}

#[test]
fn no_family_uses_another() {
    let families = families();
    let family_of = |path: &Module| path.get(1).filter(|name| families.contains(name)).cloned();
    for (module, code) in modules().iter().filter(|(module, _)| module[0] == "families") {
        let Some(own) = family_of(module) else { continue };
        let other = uses(module, code).iter().filter_map(family_of).find(|used| *used != own);
        assert_eq!(other, None, "{}", module.join("/"));
    }
}

#[test]
fn no_modules_of_one_folder_use_each_other_in_a_circle() {
    let modules = modules();
    let mut edges = BTreeSet::new();
    for (module, code) in &modules {
        for used in uses(module, code) {
            let shared = module.iter().zip(&used).take_while(|(one, other)| one == other).count();
            if let Some((from, to)) = module.get(..=shared).zip(used.get(..=shared))
                && modules.contains_key(to)
            {
                edges.insert((from.join("/"), to.join("/")));
            }
        }
    }
    // An edge from or to a module that only uses or is only used lies on no circle.
    while let Some(loose) = edges
        .iter()
        .find(|(from, to)| edges.iter().all(|edge| edge.1 != *from) || edges.iter().all(|edge| edge.0 != *to))
    {
        edges.remove(&loose.clone());
    }
    assert_eq!(edges, BTreeSet::new());
}

#[test]
fn the_core_meets_the_system_only_at_its_doors() {
    for (module, code) in modules().iter().filter(|(module, _)| height(&module[0]) < CORE.len()) {
        let (name, found) = (module.join("/"), OF_THE_SYSTEM.iter().find(|word| code.contains(**word)));
        assert!(found.is_none() || DOORS.iter().any(|door| name.starts_with(door)), "{name} uses {found:?}");
    }
}

#[test]
fn unit_tests_stand_only_in_folders_named_tests() {
    let with_tests = modules().into_iter().filter(|(_, code)| code.contains("#[test]"));
    let names: Vec<_> = with_tests.map(|(module, _)| module.join("/")).collect();
    assert!(names.is_empty(), "{names:?}");
}

#[test]
fn every_family_has_the_same_inner_shape() {
    let modules = modules();
    let shape =
        "family params level canonical generator rules solver measure export text draw play import bench";
    let parts = families().into_iter().flat_map(|family| {
        shape.split(' ').map(move |part| vec!["families".to_owned(), family.clone(), part.to_owned()])
    });
    assert_eq!(parts.filter(|part| !modules.contains_key(part)).collect::<Vec<_>>(), [[""; 0]; 0]);
}
