//! What a recipe shapes: curves, mixes, bosses, pins, rotations and calendars.

mod bosses;
mod mix;
mod pins;
mod reorder;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::packs::families;
use crate::sandbox::{Run, Sandbox};

/// So few levels exist here that any two packs collide.
pub const CRAMPED: &str =
    "profile = 'klasse_1'\noverrides = { max_value = 6, min_equations = 2, max_equations = 2 }\n";
pub const LAYOUTS: &str = "profile = 'mahjong_classic'\n\
    rotate = [{ overrides = { layout = 'sailboat' } }, { overrides = { layout = 'butterfly' } }, { overrides = { layout = 'pagoda' } }]\n";

pub fn pack(name: &str, keys: impl AsRef<str>) -> String {
    format!("[[pack]]\nname = '{name}'\n{}\n", keys.as_ref())
}

pub fn after(release: &str, rest: impl AsRef<str>) -> String {
    format!("shipped = '{release}'\n{}", rest.as_ref())
}

/// The numbers of the levels that have the tag.
pub fn tagged(levels: &[Value], tag: &str) -> Vec<u64> {
    let has_tag = |level: &&Value| level["tags"].as_array().is_some_and(|tags| tags.contains(&json!(tag)));
    levels.iter().filter(has_tag).map(|level| level["number"].as_u64().unwrap()).collect()
}

/// The numbers at which two packs have other levels.
pub fn other_ids(one: &[String], other: &[String]) -> Vec<usize> {
    (1..)
        .zip(one.iter().zip(other))
        .filter(|(_, (one, other))| one != other)
        .map(|(number, _)| number)
        .collect()
}

pub fn difficulty(level: &Value) -> f64 {
    level.get("effort").unwrap_or(&level["score"]).as_f64().unwrap()
}

impl Sandbox {
    /// Builds `recipe` into `folder`, and verifies every pack.
    #[track_caller]
    pub fn build(&self, folder: &str, recipe: impl AsRef<[u8]>) -> Run {
        let run = self.try_build(folder, recipe).exits(0);
        let index = self.json(&format!("{folder}/index.json"));
        let files = index["packs"].as_array().unwrap().iter().map(|pack| pack["file"].as_str().unwrap());
        self.ok(&format!("verify{}", files.map(|file| format!(" {folder}/{file}")).collect::<String>()));
        run
    }

    /// The recipe gets a seed, so that every run of a test sees the same levels.
    pub fn try_build(&self, folder: &str, recipe: impl AsRef<[u8]>) -> Run {
        self.write("r.toml", [b"seed = 'packgen'\n", recipe.as_ref()].concat());
        self.run(&format!("build r.toml --quiet --out-dir {folder}"))
    }

    pub fn header(&self, name: &str) -> Value {
        serde_json::from_str(self.content(name).lines().next().unwrap()).unwrap()
    }

    pub fn difficulties(&self, name: &str) -> Vec<f64> {
        self.records(name).iter().map(difficulty).collect()
    }

    /// The difficulties between which 80% of a profile's levels lie.
    pub fn usual_range(&self, profile: &str) -> (f64, f64) {
        self.generate("sample", &format!("--profile {profile} --count 100 --force"));
        let mut values = self.difficulties("sample");
        values.sort_by(f64::total_cmp);
        (values[10], values[90])
    }

    /// A curve of `klasse_2` that leaves room for bosses that rise by 25%.
    pub fn curve_below_bosses(&self) -> String {
        let (from, to) = self.usual_range("klasse_2");
        format!("profile = 'klasse_2'\ncurve = {{ from = {}, to = {} }}", from * 0.95, to * 0.85)
    }

    /// Imports three crosswords as `mine.jsonl.zst`, and returns their ids.
    pub fn import_mine(&self) -> Vec<String> {
        self.generate("drawn", "--profile klasse_1 --count 3 --seed mine");
        self.ok("export drawn.jsonl.zst --format jsonl --out drawn.jsonl");
        self.ok("import drawn.jsonl --family crossword --out mine.jsonl.zst");
        self.ids("mine")
    }

    /// A model by which each blank of a crossword takes 30% longer.
    pub fn write_model(&self) {
        self.generate("sample", "--profile klasse_2 --count 1 --force");
        let revision = &self.header("sample")["segments"][0]["scoringRevision"];
        let terms = "blanks = { percent = 30, per = 1, typical = 8 }\nscore = { power = 0.5, typical = 15 }";
        self.write(
            "model.toml",
            format!("version = 1\nfamily = 'crossword'\nscoring_revision = {revision}\nseconds = 80\n[terms]\n{terms}\n"),
        );
    }

    /// What the model says of each level.
    pub fn predictions(&self, name: &str) -> Vec<f64> {
        let table = self.ok(&format!("export {name}.jsonl.zst --format csv --model model.toml")).out;
        let mut rows = table.lines().map(|row| row.split(',').collect::<Vec<_>>());
        let column = rows.next().unwrap().iter().position(|&name| name == "predicted_seconds").unwrap();
        rows.map(|row| row[column].parse().unwrap()).collect()
    }
}

#[track_caller]
pub fn assert_on_line(values: &[f64], (from, to): (f64, f64)) {
    for (at, value) in values.iter().enumerate() {
        let target = from + (to - from) * at as f64 / (values.len() - 1) as f64;
        assert!((value - target).abs() <= 0.05 * (to - from).abs(), "level {}: {value} for {target}", at + 1);
    }
}

/// A crossword's cells, wherever they lie on the board.
fn outline(level: &Value) -> BTreeSet<(usize, usize)> {
    let rows = level["grid"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).enumerate();
    let cells: Vec<_> = rows
        .flat_map(|(y, row)| {
            row.chars().enumerate().filter(|(_, cell)| *cell != '.').map(move |(x, _)| (y, x))
        })
        .collect();
    let (top, left) = (cells[0].0, cells.iter().map(|cell| cell.1).min().unwrap());
    cells.iter().map(|(y, x)| (y - top, x - left)).collect()
}

#[track_caller]
pub fn assert_outlines_differ(levels: &[Value]) {
    let outlines: Vec<_> = levels.iter().map(outline).collect();
    assert!(outlines.windows(4).all(|four| BTreeSet::from_iter(four).len() == 4));
}

#[test]
fn every_family_follows_a_line_and_stays_at_its_format_version() {
    let sandbox = Sandbox::new();
    for profile in families() {
        let (from, to) = sandbox.usual_range(profile);
        sandbox.build(
            profile,
            pack("a", format!("profile = '{profile}'\ncount = 30\ncurve = {{ from = {from}, to = {to} }}")),
        );
        assert_on_line(&sandbox.difficulties(&format!("{profile}/a")), (from, to));
        assert_eq!(sandbox.header(&format!("{profile}/a"))["version"], sandbox.header("sample")["version"]);
    }
}

#[test]
fn a_saw_falls_back_after_each_tooth_and_neighbours_differ() {
    let sandbox = Sandbox::new();
    let (from, to) = sandbox.usual_range("klasse_1");
    sandbox.build(
        "out",
        pack(
            "a",
            format!("profile = 'klasse_1'\ncount = 120\ncurve = {{ from = {from}, to = {to}, tooth = 8 }}"),
        ),
    );
    let scores = sandbox.difficulties("out/a");
    let teeth: Vec<_> = scores.chunks(8).collect();
    assert!(teeth.iter().all(|tooth| tooth[0] < tooth[7]));
    assert!(
        teeth.windows(2).all(|two| two[1][0] < two[0][7] && two[0].iter().sum::<f64>() < two[1].iter().sum())
    );
    assert_outlines_differ(&sandbox.records("out/a"));
}

#[test]
fn points_place_a_boss_from_a_harder_profile() {
    let sandbox = Sandbox::new();
    let ((from, to), (boss, _)) = (sandbox.usual_range("klasse_1"), sandbox.usual_range("klasse_3"));
    let curve = format!("curve = [[1, {from}], [9, {to}], [10, {boss}], [11, {from}], [20, {to}]]");
    sandbox.build(
        "out",
        pack(
            "a",
            format!("count = 20\nmix = [{{ profile = 'klasse_1' }}, {{ profile = 'klasse_3' }}]\n{curve}"),
        ),
    );
    let segments: Vec<_> = sandbox.records("out/a").iter().map(|level| level["segment"] == 1).collect();
    assert_eq!(segments, (1..=20).map(|number| number == 10).collect::<Vec<_>>());
    assert!((sandbox.difficulties("out/a")[9] - boss).abs() <= 0.05 * (boss - from));
    assert_eq!(sandbox.ok("show out/a.jsonl.zst 10 --json").lines()[0]["difficulty"]["id"], "klasse_3");
}

#[test]
fn a_curve_over_parts_stays_version_1() {
    let sandbox = Sandbox::new();
    let (from, to) = sandbox.usual_range("klasse_2");
    let parts = "part = [{ count = 10 }, { count = 20, overrides = { max_value = 99 } }]";
    sandbox.build(
        "out",
        pack("a", format!("profile = 'klasse_2'\n{parts}\ncurve = {{ from = {to}, to = {from} }}")),
    );
    assert_on_line(&sandbox.difficulties("out/a"), (to, from));
    let header = sandbox.header("out/a");
    assert_eq!((&header["version"], &header["segments"][1]["first"]), (&json!(1), &json!(11)));
}

#[test]
fn a_target_out_of_reach_fails_with_the_range_seen() {
    let sandbox = Sandbox::new();
    let run = sandbox
        .try_build("out", pack("a", "profile = 'klasse_1'\ncount = 2\ncurve = { from = 8, to = 900 }"));
    run.exits(1).says("pack `a`: no level fits slot 2, which asks for 900.00").says("klasse_1 ranged from ");
    assert!(!sandbox.path("r.lock").exists());
}

#[test]
fn excluding_three_levels_changes_their_slots_alone() {
    let sandbox = Sandbox::new();
    let (from, to) = sandbox.usual_range("klasse_2");
    let keys =
        format!("profile = 'klasse_2'\ncount = 150\ncurve = {{ from = {from}, to = {to}, tooth = 10 }}");
    sandbox.build("one", pack("a", &keys));
    let before = sandbox.ids("one/a");
    sandbox.build("two", pack("a", format!("{keys}\nexclude = {:?}", [4, 70, 149].map(|at| &before[at]))));
    let after = sandbox.ids("two/a");
    assert_eq!((0..150).filter(|&at| before[at] != after[at]).collect::<Vec<_>>(), [4, 70, 149]);
    assert_outlines_differ(&sandbox.records("two/a"));
    sandbox.build("three", pack("a", format!("{keys}\nexclude = ['one/a.jsonl.zst']")));
    assert!(sandbox.ids("three/a").iter().all(|id| !before.contains(id)));
}

#[test]
fn a_model_rules_a_curve_and_a_ramp() {
    let sandbox = Sandbox::new();
    sandbox.write_model();
    let keys = "profile = 'klasse_2'\ncount = 60\nmodel = 'model.toml'";
    sandbox.build("out", pack("a", format!("{keys}\norder = 'ramp'")));
    let seconds = sandbox.predictions("out/a");
    assert!(seconds.is_sorted() && !sandbox.difficulties("out/a").is_sorted());
    let (from, to) = (seconds[6], seconds[54]);
    sandbox.build("out", pack("a", format!("{keys}\ncurve = {{ from = {from}, to = {to} }}")));
    assert_on_line(&sandbox.predictions("out/a"), (from, to));
    assert_eq!(sandbox.records("out/a")[7]["predictedSeconds"], sandbox.predictions("out/a")[7]);
}

#[test]
fn a_week_starts_on_monday_and_an_extension_goes_on_with_the_next_day() {
    let sandbox = Sandbox::new();
    let week = ["4x4", "4x4", "6x6", "6x6", "easy", "easy", "medium"].map(|name| format!("sudoku_{name}"));
    let rotate =
        format!("rotate = [{}]", week.clone().map(|name| format!("{{ profile = '{name}' }}")).join(", "));
    // A Friday.
    sandbox.build("v1", pack("daily", format!("count = 30\nstart_date = 2027-01-01\n{rotate}")));
    sandbox.build("v2", format!("shipped = 'v1'\n{}", pack("daily", format!("count = 61\n{rotate}"))));
    sandbox.ok("verify v2/daily.jsonl.zst --against v1");
    let (header, levels) = (sandbox.header("v2/daily"), sandbox.records("v2/daily"));
    assert_eq!((&header["version"], header["segments"].as_array().unwrap().len()), (&json!(2), 4));
    for (at, level) in levels.iter().enumerate() {
        assert_eq!(
            header["segments"][level["segment"].as_u64().unwrap() as usize]["profile"]["id"],
            week[(at + 4) % 7]
        );
    }
    assert_eq!(levels[60]["date"], "2027-03-02");
    let shown = &sandbox.ok("show v2/daily.jsonl.zst 2027-02-01 --json").lines()[0];
    assert_eq!((&shown["id"], &shown["date"]), (&levels[31]["id"], &json!("2027-02-01")));
    sandbox.run("show v2/daily.jsonl.zst 2026-12-31").exits(2).says("a date from 2027-01-01 to 2027-03-02");
    sandbox.generate("more", "--profile sudoku_4x4 --count 62 --extend v2/daily.jsonl.zst");
    assert_eq!(sandbox.records("more")[61]["date"], "2027-03-03");
    sandbox.ok("verify more.jsonl.zst --against v1/daily.jsonl.zst");
}

#[test]
fn dates_and_turns_of_one_profile_stay_version_1() {
    let sandbox = Sandbox::new();
    let (low, high) = sandbox.usual_range("klasse_2");
    let turns = format!("rotate = [{{ max_score = {low} }}, {{ min_score = {high} }}]");
    sandbox.build(
        "out",
        pack("a", format!("profile = 'klasse_2'\ncount = 9\nstart_date = 2027-01-01\n{turns}")),
    );
    let header = sandbox.header("out/a");
    assert_eq!((&header["version"], header["segments"].as_array().unwrap().len()), (&json!(1), 1));
    assert!(
        sandbox.difficulties("out/a").iter().enumerate().all(|(at, &score)| (score <= low) == (at % 2 == 0))
    );
}

#[test]
fn threads_and_shards_change_nothing() {
    let sandbox = Sandbox::new();
    let ((from, _), (_, to)) = (sandbox.usual_range("klasse_1"), sandbox.usual_range("klasse_2"));
    let world = format!(
        "mix = [{{ profile = 'klasse_1' }}, {{ profile = 'klasse_2' }}]\ncurve = {{ from = {from}, to = {to} }}"
    );
    let packs = |count: u32, more: &str| {
        pack("world", format!("{world}\ncount = {count}\n{more}"))
            + &pack("deals", format!("{LAYOUTS}count = {}", count / 5))
            + &["a", "b", "c"].map(|name| pack(name, format!("{CRAMPED}count = {count}"))).concat()
    };
    sandbox.build("v1", packs(30, ""));
    let update =
        format!("shipped = 'v1'\n{}", packs(55, &format!("retire = {:?}", &sandbox.ids("v1/world")[28..])));
    for recipe in [packs(30, &format!("exclude = {:?}", &sandbox.ids("v1/world")[..3])), update] {
        sandbox.build("whole", recipe);
        sandbox.ok("build r.toml --check --jobs 1 --out-dir out");
        sandbox.ok("build r.toml --check --jobs 5 --out-dir out");
        (1..=3).for_each(|shard| _ = sandbox.ok(&format!("build r.toml --shard {shard}/3 --out-dir shards")));
        sandbox.ok("build r.toml --check --from-shards shards --out-dir out");
    }
}

#[test]
fn a_fault_in_a_shape_names_its_key() {
    let cases = [
        ("curve = 3", "`curve`: expected { from = 8, to = 30 }"),
        ("curve = { from = 1 }", "the key `to` is missing"),
        ("curve = { from = 1, to = 2, teeth = 3 }", "did you mean `tooth`?"),
        ("curve = { from = 2, to = 1, tooth = 3 }", "a saw-tooth rises"),
        ("curve = { from = -1, to = 1 }", "-1 is no difficulty"),
        ("curve = [[1, 5], [8, 6]]", "must cover levels 1 to 9"),
        ("curve = [[1, 5], [9, 6], [4, 6]]", "level 4 follows level 9"),
        ("curve = [5, 6]", "expected pairs"),
        ("curve = { from = 5, to = 6 }\norder = 'ramp'", "leave out `order`"),
        ("rotate = []", "`rotate`: expected from 1 to 400"),
        ("rotate = ['klasse_1']", "expected a list of tables"),
        ("rotate = [{ count = 2 }]", "share the pack's count"),
        ("rotate = [{}, { profile = 'sudoku_easy' }]", "cannot hold both"),
        ("rotate = [{}]\npart = []", "either this or `part`"),
        ("mix = [{}]", "only a `curve` chooses"),
        ("rotate = [{ weight = 2 }]", "unknown key `weight`"),
        ("part = []", "`count`: 0 shipped levels and 0 in the parts"),
        ("part = [{ count = 9, mix = [{}] }]", "only a `curve` chooses"),
        ("part = [{ count = 9, curve = [[1, 5], [9, 6]], order = 'ramp' }]", "leave out `order`"),
        (
            "curve = [[1, 5], [9, 6]]\npart = [{ count = 9, curve = [[1, 5], [9, 6]] }]",
            "this one shapes nothing",
        ),
        ("part = [{ count = 4 }, { count = 5, curve = [[1, 5], [5, 6]] }]", "must cover levels 5 to 9"),
        ("curve = [[1, 5], [9, 6]]\nmix = [{ weight = 0 }]", "`weight`: expected a number above 0"),
        ("curve = [[1, 5], [9, 6]]\nmix = [{ levels = '5-2' }]", "the range 5-2 runs backwards"),
        ("curve = [[1, 5], [9, 6]]\nmix = [{ levels = [1, 9] }]", "such as \"61-150\""),
        (
            "curve = [[1, 5], [9, 6]]\nmix = [{ levels = '1-3' }, { levels = '6-' }]",
            "no table may fill levels 4 to 5",
        ),
        ("curve = [[1, 5], [9, 6]]\nmix = [{}, { levels = '10-20' }]", "its mix has levels 1 to 9"),
        ("boss = { every = 4, rise = 25 }", "level 4 is a boss, and needs a `curve`"),
        ("boss = 20", "expected { every = 20, rise = 25 }"),
        ("boss = { every = 0, rise = 25 }", "`every` is at least 2"),
        ("boss = { every = 4, rise = 0.25 }", "`rise` is a percentage"),
        ("tags = ['two words']", "is no valid name"),
        ("start_date = '4.1.2027'", "as in 2027-01-04"),
        ("start_date = 9999-12-30", "past the year 9999"),
        ("model = 'model.toml'", "nothing goes by it"),
        ("retire = ['c0123456789abcdef']", "`exclude` takes ids"),
        ("reorder = true", "not shipped"),
    ];
    let sandbox = Sandbox::new();
    for (keys, cause) in cases {
        sandbox
            .try_build("out", pack("a", format!("profile = 'klasse_1'\ncount = 9\n{keys}")))
            .exits(2)
            .says("r.toml:")
            .says(cause);
    }
    assert!(!sandbox.path("out").exists());
}

#[test]
fn verify_holds_a_level_to_its_segment_its_day_and_its_curve() {
    type Edit = fn(&mut [Value]);
    let sandbox = Sandbox::new();
    let (from, to) = sandbox.usual_range("klasse_2");
    let keys =
        "profile = 'klasse_2'\nrotate = [{}, { overrides = { max_value = 99 } }]\nstart_date = 2027-01-01";
    sandbox.build(".", pack("a", format!("{keys}\ncount = 8\ncurve = {{ from = {from}, to = {to} }}")));
    let cases: [(Edit, &str); 7] = [
        (|lines| lines[3]["segment"] = 2.into(), "level 3: its `segment` does not fit"),
        (|lines| _ = lines[3].as_object_mut().unwrap().shift_remove("segment"), "does not fit the header"),
        (|lines| lines[4]["segment"] = 0.into(), "its seed does not belong"),
        (|lines| lines[0]["version"] = 1.into(), "cannot interleave in version 1"),
        (|lines| lines[0]["segments"][0]["last"] = 8.into(), "misstate the levels of segment 1"),
        (|lines| lines[3]["date"] = "2027-01-04".into(), "the header gives it 2027-01-03"),
        (|lines| lines[0]["curves"][0]["points"][0][1] = 1.into(), "of its curve, at 1.00"),
    ];
    for (edit, cause) in cases {
        sandbox.forge("a", "b", edit);
        sandbox.run("verify b.jsonl.zst").exits(1).says(cause);
    }
}
