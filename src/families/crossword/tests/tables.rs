//! The profiles that practise times tables.

use std::collections::{BTreeMap, BTreeSet};

use super::{family, flaw, lenient, level, levels};
use crate::Profile;
use crate::families::crossword::calculation::{Calculation, PRODUCTS};
use crate::families::crossword::rules::Checker;

fn calculations(profile: &str, settings: &[&str], count: usize) -> Vec<Vec<Calculation>> {
    let (family, mut checker) = (family(profile, settings), Checker::default());
    levels(&family, count)
        .map(|level| checker.read(&level).map(|()| checker.calculations.clone()).unwrap())
        .collect()
}

#[test]
fn one_table_has_six_different_facts_joined_by_easy_sums() {
    for table in 2..=12 {
        for level in calculations("eine_reihe", &[&format!("times_tables=[{table}]")], 4) {
            let (products, sums): (Vec<_>, Vec<_>) =
                level.into_iter().partition(|one| one.kind() == PRODUCTS);
            assert!(BTreeSet::from_iter(products.iter().map(|one| one.sorted())).len() == products.len());
            assert!(products.len() >= 6 && products.iter().all(|one| one.sorted().contains(&table)));
            assert!(sums.iter().all(|one| one.sorted()[0] <= 10));
        }
    }
}

#[test]
fn tables_are_practised_evenly() {
    let cases: [(_, &[_], Vec<u32>); 3] = [
        ("einmaleins", &[], (2..=10).collect()),
        ("einmaleins", &["times_tables=[2,5,7]"], vec![2, 5, 7]),
        ("einmaleins_bis_12", &[], (2..=12).collect()),
    ];
    for (profile, settings, tables) in cases {
        let all = calculations(profile, settings, 150).concat();
        let facts_of = |table: u32| all.iter().filter(|one| one.sorted().contains(&table)).count();
        let counts = BTreeMap::from_iter(tables.into_iter().map(|table| (table, facts_of(table))));
        let (fewest, most) = (counts.values().min().unwrap(), counts.values().max().unwrap());
        assert!(10 * most <= 15 * fewest, "{profile}: {counts:?}");
    }
}

#[test]
fn the_keys_on_summands_and_products_are_checked() {
    let cases = [
        ("min_summand=5", "?-#=#", [47, 43, 4]),
        ("max_smaller_summand=10", "?+#=#", [28, 35, 63]),
        ("min_larger_factor=8", "?x#=#", [6, 7, 42]),
        ("min_products=1", "?+#=#", [3, 4, 7]),
    ];
    for (setting, grid, numbers) in cases {
        assert_eq!(flaw(&lenient(&[]), &level(grid, &numbers)), None);
        let flaw = flaw(&lenient(&[setting]), &level(grid, &numbers)).unwrap();
        assert!(flaw.contains(setting.split_once('=').unwrap().0), "{flaw}");
    }
}

#[test]
fn too_few_facts_for_min_products_are_refused() {
    let cases = [
        ("eine_reihe", "max_larger_factor=5", "different facts"),
        ("klasse_1", "min_products=2", "needs \"x\""),
    ];
    for (profile, setting, cause) in cases {
        let error = Profile::load_with(profile, [setting]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
