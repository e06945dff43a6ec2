//! Valid inputs for each parser, as many forms as it reads.

use std::path::Path;

use crate::base::id::IdSet;
use crate::base::parallel::Jobs;
use crate::pack::{Order, Shard};
use crate::pipeline::{Plan, Run};
use crate::profile::{Profile, built_in};
use crate::run::Part;

fn owned<const N: usize>(texts: [&str; N]) -> Vec<Vec<u8>> {
    texts.map(Vec::from).into()
}

fn small_profiles() -> [Profile; 3] {
    let settings =
        [("klasse_2", "logic_percent=50"), ("sudoku_6x6", "size=6"), ("mahjong_classic", "layout=sailboat")];
    settings.map(|(name, setting)| Profile::load_with(name, [setting]).expect("a valid profile"))
}

/// Decompressed: for each family a pack of two parts, and a shard.
pub(super) fn packs() -> Vec<Vec<u8>> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path: &Path = &folder.path().join("sample.jsonl.zst");
    let run = Run { jobs: Jobs::default(), force: true, progress: &|_| {} };
    let written = small_profiles().into_iter().flat_map(|profile| {
        let ramp = Part { order: Order::Ramp, ..Part::plain(&profile, "b", 2) };
        let plan = Plan { parts: vec![Part::plain(&profile, "a", 1), ramp], ..Plan::default() };
        let shard = plan.write_shard(&plan.parts[1], Shard { index: 1, of: 1 }, path, run);
        [plan.write(path, &IdSet::default(), &[], run), shard]
    });
    let content = |pack: crate::store::SealedPack| {
        std::fs::File::open(pack.files[0].current_path()).and_then(zstd::decode_all).expect("a readable pack")
    };
    written.map(|pack| content(pack.expect("a written pack"))).collect()
}

pub(super) fn profiles() -> Vec<Vec<u8>> {
    let without_comments = |(_, text): (_, &str)| {
        let lines = text.lines().filter_map(|line| line.split('#').next()).map(str::trim_end);
        lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n").into_bytes()
    };
    built_in().map(without_comments).collect()
}

pub(super) fn recipes() -> Vec<Vec<u8>> {
    owned([
        "seed = 2030-01-01\n[[pack]]\nname = 'a'\nprofile = 'klasse_1'\ncount = 10\nexports = ['csv', 'json']\n\
         min_score = 1\nmax_score = 20.5\norder = 'ramp'\nexclude = []\n[pack.overrides]\nmax_value = 12\n",
        "[[pack]]\nname = 'b'\ncount = 5\nexports = ['sdm']\n[[pack.part]]\nprofile = 'sudoku_easy'\ncount = 2\n\
         [[pack.part]]\nprofile = 'sudoku_hard'\ncount = 3\nseed = 7\noverrides = { symmetry = 'point' }\n",
    ])
}

pub(super) fn puzzles() -> Vec<Vec<u8>> {
    let level = Profile::load("sudoku_hard").and_then(|profile| profile.level("a")).expect("a level");
    let record: serde_json::Value = serde_json::from_str(level.record()).expect("a record is JSON");
    let cells = record["puzzle"].as_str().unwrap_or_default();
    let rows = |separator: &str| {
        let row =
            |row: usize| cells[9 * row..][..9].chars().map(String::from).collect::<Vec<_>>().join(separator);
        (0..9).map(row).collect::<Vec<_>>().join("\r\n")
    };
    let mut worker = level.profile().engine().worker();
    let bank = worker.export_line(level.record().as_bytes(), "bank", level.score()).expect("a bank record");
    owned([
        &format!("{cells} # a note\n{}\n", cells.replace('.', "0")),
        &format!("#Aauthor\n[Puzzle]\n{}\n", rows("")),
        &format!("*---------*\n{}\n*---------*\n", rows(" | ")),
        &rows(";").replace('.', ""),
        &format!("\u{feff}id,puzzle\n1,\"{cells}\"\n"),
        level.record(),
        &bank,
        "12..\n..12\n2...\n...1\n",
    ])
}

pub(super) fn layouts() -> Vec<Vec<u8>> {
    owned([
        include_str!("../../layouts/sailboat.txt"),
        "kmahjongg-layout-v1.1\n# two layers\nw8\nh2\nd2\n12121212\n43434343\n..1212..\n..4343..\n",
        r#"<mahjongg><map name="a"><layer z="0"><row y="0" left="0" right="3"/><block left="0" right="1" top="1" bottom="2"/>
           <column x="4.5" top="0" bottom="1"/></layer><tile x="1" z="1"/><tile x="2" z="1"/></map></mahjongg>"#,
        &format!("Kyodai 6.0\nName\n1010101{}\n", "0".repeat(5 * 20 * 34 - 7)),
        "# row column level\n2 2 0\n2 4 0\n2 6 0\n2 8 0\n2 3 1\n2 7 1\n",
        r#"{"mah":"1.0","boards":[{"name":"a","map":[[0,[[0,[[0,3],6]],[2,1]]],[1,[[0,2]]]]}]}"#,
    ])
}

pub(super) fn deals() -> Vec<Vec<u8>> {
    let [.., mahjong] = small_profiles();
    owned([&mahjong.level("a").and_then(|level| level.to_json()).expect("a level")])
}
