//! Valid inputs for each parser, as many forms as it reads.

use std::path::Path;
use std::sync::LazyLock;

use crate::base::language::Language;
use crate::build::pipeline::{Plan, RunOptions};
use crate::build::{Recipe, ReleaseBuilder};
use crate::families;
use crate::families::sudoku;
use crate::game::Game;
use crate::generate::Part;
use crate::model::{Calibrator, PlaysReader};
use crate::pack::level::Level;
use crate::pack::profile::{Profile, built_in};
use crate::pack::{Order, Pack, Shard};
use crate::puzzle::TextOptions;

/// The pack that the plays and the models are about.
pub(super) static PLAYED: LazyLock<Pack> = LazyLock::new(|| {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let bytes = built(folder.path(), "played", "[[pack]]\nname = 'a'\nprofile = 'klasse_1'\ncount = 12");
    Pack::from_bytes(&bytes).expect("a readable pack")
});

pub(super) static SMALL_LEVELS: LazyLock<Vec<Level>> = LazyLock::new(|| small_levels().collect());

fn owned<const N: usize>(texts: [&str; N]) -> Vec<Vec<u8>> {
    texts.map(Vec::from).into()
}

pub(super) fn conditions() -> Vec<Vec<u8>> {
    owned([
        "blanks <= 9",
        "crossings≥1.5",
        "p95(score) = 20",
        "share(operator_plus != 2) < 0.5",
        "variety > 0.7",
    ])
}

/// One of each family, and those whose levels have more in them. A small level is quick to check.
fn small_profiles() -> Vec<Profile> {
    let smaller: [(&str, &[&str]); 9] = [
        ("logic_easy", &["distractors=1", "blank_operator_percent=15", "max_logic_effort=20"]),
        ("klasse_1", &["mask=['#####', '#####', '#####', '#####', '#####']"]),
        ("geld", &["min_equations=3", "max_equations=3", "currency='CHF'"]),
        ("klasse_6", &["min_equations=5", "max_equations=5"]),
        ("sudoku_6x6", &[]),
        ("mahjong_classic", &["layout=sailboat"]),
        ("mahjong_generated", &["tiles=36", "min_win_rate=0", "max_win_rate=1"]),
        ("sudoku_thermo", &["size=6", "kropki=true", "arrow=true", "difficulty=easy"]),
        ("sudoku_killer", &["size=6", "jigsaw=true", "difficulty=easy"]),
    ];
    let load = |name, settings: &[&str]| Profile::load_with(name, settings).expect("a valid profile");
    let mut profiles = Vec::from(smaller.map(|(name, settings)| load(name, settings)));
    let missing = families::all().filter(|kind| profiles.iter().all(|profile| profile.family() != kind.name));
    let missing = Vec::from_iter(missing.map(|kind| load(kind.profiles[0].0, &[])));
    profiles.extend(missing);
    profiles
}

fn small_levels() -> impl Iterator<Item = Level> {
    small_profiles().into_iter().map(|profile| profile.level("a").expect("a level"))
}

/// The pack `a` of a recipe, which is built into the subfolder `name`.
fn built(folder: &Path, name: &str, recipe: &str) -> Vec<u8> {
    let path = folder.join(name).with_extension("toml");
    let out_dir = &folder.join(name);
    let table = super::table(format!("seed = 'samples'\n{recipe}").as_bytes()).expect("TOML");
    let recipe = Recipe::from_table(&table, &path).expect("a valid recipe");
    ReleaseBuilder::new(recipe).out_dir(out_dir).run().expect("a release");
    std::fs::read(out_dir.join("a.jsonl.zst")).expect("a written pack")
}

/// Decompressed: for each family a pack of two parts and a shard, and then a campaign and its update.
pub(super) fn packs() -> Vec<Vec<u8>> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path: &Path = &folder.path().join("sample.jsonl.zst");
    let written = small_profiles().into_iter().flat_map(|profile| {
        let ramp = Part { order: Order::Ramp, ..Part::plain(&profile, "b", 2) };
        let plan = Plan { parts: vec![Part::plain(&profile, "a", 1), ramp], ..Plan::default() };
        let shard = plan.write_shard(1, Shard { index: 1, of: 1 }, path, &RunOptions::default());
        [plan.write(path, &[], &RunOptions::default()), shard]
    });
    let read = |pack: crate::build::store::SealedPack| std::fs::read(pack.files[0].current_path());
    let mut packs = Vec::from_iter(written.map(|pack| read(pack.expect("a pack")).expect("a written pack")));

    let dailies = built(folder.path(), "first", DAILIES);
    let id = Pack::from_bytes(&dailies).and_then(|pack| pack.level(2)).expect("a level").id();
    let update = format!("shipped = 'first'\n[[pack]]\nname = 'a'\nretire = ['{id}']");
    packs.extend([dailies, built(folder.path(), "update", &update), built(folder.path(), "world", WORLD)]);
    packs.iter().map(|pack| zstd::decode_all(&pack[..]).expect("a readable pack")).collect()
}

const DAILIES: &str = "[[pack]]\nname = 'a'\ncount = 4\nstart_date = 2030-02-27\n\
                       rotate = [{ profile = 'klasse_1' }, { profile = 'klasse_2' }]\n";
const WORLD: &str =
    "[[pack]]\nname = 'a'\nprofile = 'klasse_1'\ncount = 4\ncurve = { from = 7, to = 11, tooth = 2 }\n";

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
        "[[pack]]\nname = 'c'\nprofile = 'klasse_1'\nboss = { every = 5, rise = 25 }\nwhere = ['blanks <= 9']\n\
         part = [{ count = 2, tags = ['tutorial'] }, { count = 8, curve = [[3, 5], [10, 8]], \
         mix = [{ levels = '3-6', weight = 2 }, { levels = '5-' }] }]\n",
        DAILIES,
        WORLD,
    ])
}

pub(super) fn puzzles() -> Vec<Vec<u8>> {
    let forms = sudoku::formats::samples::forms().into_iter().map(|(_, text)| text.into_bytes());
    forms.chain(owned(["12..\n..12\n2...\n...1\n"])).collect()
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
        r#"{"layouts":[{"name":"a","positions":[{"x":0,"y":0,"z":0},[1,0,0],[2,0,0],[0.5,0,1]]}]}"#,
        "Title\nz;x;y;note\n0;0;0;a\n0;1;0\n0;2;0\n1;0,5;0\n",
        "# x y z\n0 0 0\n2 0 0\n",
    ])
}

pub(super) fn masks() -> Vec<Vec<u8>> {
    owned([
        "..#####..\n.#######.\n#########\n.#######.\n..#####..\n",
        "\u{feff}\r\n #####\r\n #####\r\n #####\r\n #####\r\n #####\r\n\r\n",
    ])
}

fn full(level: &Level) -> String {
    level.to_json().expect("a full level")
}

pub(super) fn deals() -> Vec<Vec<u8>> {
    small_levels()
        .filter(|level| level.profile().family() == "mahjong")
        .map(|deal| full(&deal).into())
        .collect()
}

/// Each starts with a line that names its family.
pub(super) fn foreign_levels() -> Vec<Vec<u8>> {
    let own = small_levels().map(|level| format!("{}\n[{}]", level.profile().family(), full(&level)).into());
    let grid = Profile::load("logic_easy").and_then(|profile| profile.level("a"));
    let grid = grid.and_then(|level| level.to_text_with(TextOptions::default())).expect("a level");
    let typed = owned([
        &format!("crossword\n{grid}"),
        "crossword\nAufgabe 1\n\n[ ] + 988 = 1.000\n ·\n 3\n =\n[ ]\n\nZahlen: 36, 12\n",
        "crossword\n1 1/2 + _ x (-¾) = 3/4\nPool: 1; -2/3\nOrder: precedence",
        "crossword\n2,50 € · _ = _ €\nPool: 3 7,50 €",
        "crossword\n-0.5 - 1,250.25 / 5 = _\nOrder: precedence",
        "crossword\nsep=;\n;?;+;988,00;'=;1.000\n;×;;;;\n;3;;;;\n;=;;;;\n;?;;;;\n;;;;;\nPool;12;36;;;",
        "variants\n2x2:a1d2b3d3a\n5j:b4a2_1_2k4_3_3a1b,c___c_cda_a___a___ac_\n",
        "variants\n2x3k:zj,_aa__aa_aa__aa___b_ba__aa___a____a___b_a_,3_9a8a9a7_7c9a8a7b13_7_7a7c8_11a6e\n",
    ]);
    own.chain(typed).chain(plain_16x16()).chain(exchanged()).collect()
}

/// The JSON of f-puzzles, and links.
fn exchanged() -> Vec<Vec<u8>> {
    let levels = small_levels().filter(|level| level.profile().family() == "variants");
    let lines = levels.flat_map(|level| ["fpuzzles", "sudokupad"].map(|format| level.to_line(format)));
    lines.map(|line| format!("variants\n{}", line.expect("a line")).into()).collect()
}

/// A puzzle in one line, and in framed rows.
fn plain_16x16() -> Vec<Vec<u8>> {
    let level = Profile::load("sudoku_16x16").and_then(|profile| profile.level("a")).expect("a level");
    let level: serde_json::Value = serde_json::from_str(&full(&level)).expect("JSON");
    let line = level["puzzle"].as_str().expect("a puzzle");
    let cells = Vec::from_iter(line.chars().map(String::from));
    let rows = String::from_iter(cells.chunks(16).map(|row| format!("+---+\n| {} |\n", row.join(" "))));
    owned([&format!("variants\n{line}"), &format!("variants\n{rows}")])
}

pub(super) fn saved_games() -> Vec<Vec<u8>> {
    let saved = |level: Level| {
        let mut game = Game::new(&level).expect("a game");
        for _ in 0..6 {
            game.hint(Language::English).advice.action.map(|next| game.play(next));
        }
        // Only some families have anything to shuffle.
        let _ = game.reshuffle("a");
        game.undo();
        game.save().into_bytes()
    };
    small_levels().map(saved).collect()
}

pub(super) fn catalogues() -> Vec<Vec<u8>> {
    owned([
        "code = 'it'\nbase = 'es'\n[number]\ndecimal_point = '/'\ngroup_separator = { 4 = '', other = '−' }\namount = '({amount})'",
        "code = 'en-GB'\nbase = 'en'\nsudoku.cell.short = '{column}:{row}'\n[crossword.sign]\ntimes = '*'\ndivide = ''",
    ])
}

pub(super) fn plays() -> Vec<Vec<u8>> {
    let log = |header: &str, row: fn(&str, f64, usize) -> String| {
        let levels = PLAYED.levels().map(|level| level.expect("a level"));
        let rows = levels.map(|level| [1, 2].map(|player| row(&level.id(), level.score().as_f64(), player)));
        (header.to_owned() + &rows.flatten().collect::<String>()).into_bytes()
    };
    vec![
        log("id,seconds,solved,player\n", |id, score, player| {
            format!("{id},{},true,p{player}\n", 9.0 * score * player as f64)
        }),
        log("\u{feff}sep=;\r\nMay\r\nUser;Level ID;Duration_ms\r\n", |id, score, player| {
            format!("\"p;{player}\";{id};{:.0},5\r\n", 9000.0 * score)
        }),
        log("id\tseconds\n", |id, score, player| format!("{id}\t{player}:{:02.0}.5\n", score)),
    ]
}

pub(super) fn models() -> Vec<Vec<u8>> {
    let plays = PlaysReader::new().read_from(&plays()[0][..], "plays").expect("plays");
    let fit = Calibrator::new(std::slice::from_ref(&*PLAYED), &plays).run();
    let fitted = fit.expect("a model").model.to_toml();
    let typed = format!("{fitted}blanks = {{ typical = 4, percent = 12.5, per = 2, range = [2, 9] }}\n");
    vec![fitted.into(), typed.into()]
}
