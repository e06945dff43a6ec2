//! `--where`, and `where` in profiles and recipes.

use std::collections::BTreeMap;

use crate::campaign::{after, pack};
use crate::packs::{CRAMPED, families};
use crate::sandbox::{Run, Sandbox};

impl Sandbox {
    /// One column of the pack's CSV export.
    fn column(&self, name: &str, column: &str) -> Vec<f64> {
        let csv = self.ok(&format!("export {name}.jsonl.zst --format csv")).out;
        let rows = csv::Reader::from_reader(csv.as_bytes()).into_deserialize::<BTreeMap<String, String>>();
        rows.map(|row| row.unwrap()[column].parse().unwrap()).collect()
    }

    fn median(&self, name: &str, column: &str) -> f64 {
        let mut values = self.column(name, column);
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    }
}

#[test]
fn in_every_family_a_condition_keeps_exactly_the_levels_whose_csv_row_meets_it() {
    let sandbox = Sandbox::new();
    for profile in families() {
        sandbox.generate(profile, &format!("--profile {profile} --count 12"));
        let metrics = packgen::Profile::load(profile).unwrap().measurements().metrics;
        let column = metrics[0].key;
        let most = sandbox.median(profile, column);
        let rows = sandbox.ids(profile).into_iter().zip(sandbox.column(profile, column));
        let expected: Vec<_> = rows.filter(|&(_, value)| value <= most).map(|(id, _)| id).collect();
        let count = expected.len();
        sandbox.generate(
            "kept",
            &format!("--profile {profile} --count {count} --where {column}<={most} --force"),
        );
        assert_eq!(sandbox.ids("kept"), expected, "{profile}");
        sandbox.ok("verify kept.jsonl.zst");
    }
}

#[test]
fn the_pack_stores_its_conditions_and_counts_what_each_rejects() {
    let sandbox = Sandbox::new();
    sandbox.generate("all", "--profile klasse_2 --count 40");
    let [score, blanks] = ["score", "blanks"].map(|column| sandbox.median("all", column));
    let run = format!("--profile klasse_2 --count 40 --where score<={score} --where blanks={blanks}");
    sandbox.generate("a", &run).says(&format!("fails blanks = {blanks}"));
    let stated = [format!("score <= {score}"), format!("blanks = {blanks}")];
    assert_eq!(sandbox.header("a")["segments"][0]["profile"]["where"], serde_json::json!(stated));
    assert_eq!(sandbox.header("a")["version"], sandbox.header("all")["version"]);
    for condition in &stated {
        assert!(sandbox.read("a.stats.csv").contains(&format!("rejected,fails {condition},")));
    }

    for shard in 1..=3 {
        sandbox.generate(&format!("s{shard}"), &format!("{run} --shard {shard}/3"));
    }
    sandbox.generate("merged", "merge s1.jsonl.zst s2.jsonl.zst s3.jsonl.zst");
    assert_eq!(sandbox.content("merged"), sandbox.content("a"));
    sandbox.generate("other", "--profile klasse_2 --count 40 --shard 3/3");
    sandbox
        .run("merge s1.jsonl.zst s2.jsonl.zst other.jsonl.zst --out m.jsonl.zst")
        .exits(1)
        .says("the profile");
}

#[test]
fn verify_holds_a_pack_to_its_conditions() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_1 --count 5");
    let claim = |name, condition: &str| {
        sandbox.forge("a", name, |lines| lines[0]["segments"][0]["profile"]["where"] = [condition].into());
        sandbox.run(&format!("verify {name}.jsonl.zst")).exits(1)
    };
    claim("false", "blanks > 40").says("level 1").says("against the condition `blanks > 40`");
    claim("newer", "sparkle > 1").says("`sparkle > 1`, which takes a newer packgen");
}

#[test]
fn a_condition_out_of_reach_is_named_with_the_range_of_its_column() {
    let sandbox = Sandbox::new();
    let run =
        sandbox.run(&format!("{CRAMPED} --count 5 --where score>0 equations>40 --out a.jsonl.zst")).exits(1);
    let run = run.says("no level meets its conditions").says("where equations is always 2");
    let position = |text| run.err.find(text).unwrap();
    assert!(position("`equations > 40` is met by none") < position("`score > 0` is met by"));
}

#[test]
fn a_mistyped_condition_names_its_place() {
    let sandbox = Sandbox::new();
    sandbox
        .run("--profile klasse_1 --count 5 --where blnks<3")
        .exits(2)
        .says("--where 'blnks<3'")
        .says("`blanks`?");
    sandbox.run("--profile klasse_1 --count 5 --where blanks = 3").exits(2).says("in quotes");
    let profile = sandbox.ok("profiles klasse_1").out;
    sandbox.write("top.toml", format!("\nwhere = ['score < 2,5']\n{profile}"));
    sandbox.run("--profile top.toml --count 5").exits(2).says("top.toml:2:1").says("has a comma");
    sandbox.write("low.toml", format!("{profile}\nwhere = ['score < 9']"));
    sandbox.run("--profile low.toml --count 5").exits(2).says("above `[params]`");
    sandbox.write(
        "r.toml",
        "seed = 1\n[[pack]]\nname = 'a'\nprofile = 'klasse_1'\ncount = 5\nwhere = 'givens < 9'",
    );
    sandbox.run("build r.toml --out-dir out").exits(2).says("r.toml:6:1").says("no column `givens`");
}

#[test]
fn conditions_of_profile_pack_and_table_add_up_and_hold_for_successors_and_extensions() {
    let sandbox = Sandbox::new();
    sandbox.generate("all", "--profile klasse_2 --count 40");
    let [blanks, largest] = ["blanks", "largest_number"].map(|column| sandbox.median("all", column));
    let own = sandbox.ok("profiles klasse_2").out;
    sandbox.write("mine.toml", format!("where = 'blanks = {blanks}'\n{own}"));
    let keys = format!("profile = 'mine.toml'\nwhere = ['largest_number <= {largest}']\n");
    sandbox.build("v1", pack("a", format!("{keys}part = [{{ count = 10, where = ['carries >= 1'] }}]")));
    let retired = &sandbox.ids("v1/a")[..3];
    sandbox.build(
        "v2",
        format!("shipped = 'v1'\n{}", pack("a", format!("{keys}count = 20\nretire = {retired:?}"))),
    );
    sandbox.ok("verify v2/a.jsonl.zst --against v1/a.jsonl.zst");
    assert!(sandbox.column("v2/a", "blanks").iter().all(|&value| value == blanks));
    assert!(sandbox.column("v2/a", "largest_number").iter().all(|&value| value <= largest));
    assert!(sandbox.column("v2/a", "carries")[..10].iter().all(|&value| value >= 1.0));
}

#[test]
fn an_extension_goes_on_with_the_shipped_conditions_until_it_states_others() {
    let sandbox = Sandbox::new();
    sandbox.generate("all", "--profile klasse_2 --count 40");
    let most = sandbox.median("all", "largest_number");
    let meets = |name: &str| sandbox.column(name, "largest_number").iter().all(|&value| value <= most);
    let parts = "part = [{ count = 3 }, { count = 3, where = 'carries >= 1' }]";
    sandbox
        .build("v1", pack("a", format!("profile = 'klasse_2'\nwhere = 'largest_number <= {most}'\n{parts}")));

    let grown = "profile = 'klasse_2'\ncount = 30";
    sandbox.build("v2", after("v1", pack("a", grown)));
    let stored = &sandbox.header("v2/a")["segments"][2]["profile"]["where"];
    assert_eq!(*stored, serde_json::json!([format!("largest_number <= {most}")]));
    sandbox.build("free", after("v1", pack("a", format!("{grown}\nwhere = []"))));
    assert!(meets("v2/a") && !meets("free/a"));

    let run = "--profile klasse_2 --count 30 --extend v1/a.jsonl.zst";
    sandbox.generate("more", run);
    sandbox.generate("other", &format!("{run} --where score>0"));
    assert!(meets("more") && !meets("other"));
    for shard in 1..=2 {
        sandbox.generate(&format!("s{shard}"), &format!("{run} --shard {shard}/2"));
    }
    sandbox.generate("merged", "merge s1.jsonl.zst s2.jsonl.zst");
    assert_eq!(sandbox.content("merged"), sandbox.content("more"));
}

#[test]
fn a_shipped_condition_that_stops_an_extension_is_named_as_such() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile klasse_1 --count 2 --where equations>2");
    let run = sandbox.run(&format!("{CRAMPED} --count 5 --extend a.jsonl.zst --out b.jsonl.zst")).exits(1);
    run.says("the shipped conditions go on until you state others: `equations > 2`");
}

#[test]
fn a_successor_meets_a_condition_that_the_update_adds() {
    let sandbox = Sandbox::new();
    sandbox.build("v1", pack("a", "profile = 'klasse_2'\ncount = 20"));
    let most = sandbox.median("v1/a", "largest_number");
    let levels = sandbox.ids("v1/a").into_iter().zip(sandbox.column("v1/a", "largest_number"));
    let too_large: Vec<_> = levels.filter(|&(_, largest)| largest > most).map(|(id, _)| id).collect();
    assert!(too_large.len() > 4);
    let keys = format!("where = 'largest_number <= {most}'\nretire = {too_large:?}");
    sandbox.build("v2", after("v1", pack("a", keys)));
    assert!(sandbox.column("v2/a", "largest_number").iter().all(|&largest| largest <= most));
}

#[test]
fn the_listed_columns_cover_the_numbers_of_the_export() {
    let sandbox = Sandbox::new();
    for profile in families() {
        let family = packgen::Profile::load(profile).unwrap().family().to_owned();
        let listed = sandbox.ok(&format!("profiles --columns {family}")).out;
        assert_eq!(listed, sandbox.ok(&format!("profiles --columns {profile}")).out);
        sandbox.generate(profile, &format!("--profile {profile} --count 1"));
        let Run { out: csv, .. } = sandbox.ok(&format!("export {profile}.jsonl.zst --format csv"));
        let [names, values] = [0, 1].map(|row| csv.lines().nth(row).unwrap().split(','));
        for (name, _) in names.zip(values).skip(1).filter(|(_, value)| value.parse::<f64>().is_ok()) {
            assert!(listed.lines().any(|line| line.starts_with(&format!("{name} "))), "{family}: {name}");
        }
    }
}
