//! Looks into packs, and forges them, without packgen's own reader.

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::sandbox::{Run, Sandbox};

/// So few levels exist here that any two runs collide.
pub const CRAMPED: &str = "--profile klasse_1 --set max_value=6 --set min_equations=2 --set max_equations=2";
/// A quick profile of each family.
pub const FAMILIES: [&str; 3] = ["klasse_3", "sudoku_medium", "mahjong_classic"];

/// The first built-in profile of each family.
pub fn families() -> Vec<&'static str> {
    let mut profiles: Vec<_> = packgen::Profile::built_in().collect();
    profiles.dedup_by_key(|name| packgen::Profile::load(*name).unwrap().family().to_owned());
    profiles
}

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Sandbox {
    /// Writes the pack `NAME.jsonl.zst`.
    #[track_caller]
    pub fn generate(&self, name: &str, words: &str) -> Run {
        self.ok(&format!("{words} --out {name}.jsonl.zst"))
    }

    pub fn bytes(&self, file: &str) -> Vec<u8> {
        std::fs::read(self.path(file)).unwrap()
    }

    pub fn json(&self, file: &str) -> Value {
        serde_json::from_str(&self.read(file)).unwrap()
    }

    /// The decompressed pack.
    pub fn content(&self, name: &str) -> String {
        let compressed = self.bytes(&format!("{name}.jsonl.zst"));
        String::from_utf8(zstd::decode_all(compressed.as_slice()).unwrap()).unwrap()
    }

    /// The lines between the header and the closing line.
    pub fn records(&self, name: &str) -> Vec<Value> {
        let lines = self.content(name);
        let parsed: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        parsed[1..parsed.len() - 1].to_vec()
    }

    pub fn ids(&self, name: &str) -> Vec<String> {
        self.records(name).iter().map(|record| record["id"].as_str().unwrap().to_owned()).collect()
    }

    pub fn compress(&self, name: &str, content: &str) {
        self.write(&format!("{name}.jsonl.zst"), zstd::encode_all(content.as_bytes(), 1).unwrap());
    }

    /// Writes `from` as `name`, with its lines edited and its digest and seal made to match.
    pub fn forge(&self, from: &str, name: &str, edit: impl FnOnce(&mut [Value])) {
        let content = self.content(from);
        let mut lines: Vec<Value> = content.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        edit(&mut lines);
        let mut closing = lines.pop().unwrap();
        let mut forged: String = lines.iter().map(|line| format!("{line}\n")).collect();
        closing["sha256"] = sha256(&forged).into();
        closing.as_object_mut().unwrap().shift_remove("seal");
        forged += closing.to_string().strip_suffix('}').unwrap();
        self.compress(name, &format!("{forged},\"seal\":\"{}\"}}\n", sha256(&forged)));
    }

    /// Every file in the top folder, with its bytes.
    pub fn snapshot(&self) -> std::collections::BTreeMap<String, Vec<u8>> {
        let entries = std::fs::read_dir(self.path("")).unwrap().map(Result::unwrap);
        let names = entries.filter(|entry| entry.path().is_file()).map(|entry| entry.file_name());
        let names = names.map(|name| name.into_string().unwrap()).filter(|name| name != ".packgen.lock");
        names.map(|name| (name.clone(), self.bytes(&name))).collect()
    }
}
