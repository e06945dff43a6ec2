use crate::pack::profile::Profile;
use crate::puzzle::metrics::{Measures, Wanted};

#[test]
fn a_column_measured_alone_has_the_value_of_a_whole_measurement() {
    for name in ["logic_medium", "klasse_3", "sudoku_medium", "sudoku_killer", "mahjong_classic"] {
        let profile = Profile::load(name).unwrap();
        for level in profile.generate("columns", 2).unwrap() {
            let whole = level.measure().unwrap();
            let effort = level.stored_or_rated_effort().unwrap();
            for column in profile.columns() {
                let keys = Vec::from_iter(column.measured_as);
                let alone = level.parsed().unwrap().measure_only(Wanted::Keys(&keys)).unwrap();
                let [alone, whole] =
                    [&alone, &whole].map(|measures| column.value(level.score(), effort, measures));
                assert_eq!(alone, whole, "{name}: {}", column.name);
                assert!(column.meaning.ends_with('.') && !column.meaning.contains('{'), "{}", column.meaning);
            }
        }
    }
}

#[test]
fn a_value_is_rounded_as_the_export_prints_it() {
    let profile = Profile::load("klasse_1").unwrap();
    let columns = profile.all_columns();
    let measures = Measures { values: vec![17.0 / 8.0; profile.kind().metrics.len()], ..Measures::default() };
    assert_eq!(columns.named("crossings").unwrap().value(Default::default(), None, &measures), 2.12);
}

#[test]
fn a_name_that_is_no_column_gets_advice() {
    let cases = [
        ("klasse_1", "blnks", "did you mean `blanks`?"),
        ("klasse_1", "times_facts", "holds no number"),
        ("klasse_1", "number", "where a level stands"),
        ("sudoku_easy", "hardest", "write for example `hardest_"),
        ("mahjong_easy", "effort", "mahjong levels have no column `effort`"),
    ];
    for (profile, name, advice) in cases {
        let message = Profile::load(profile).unwrap().all_columns().named(name).unwrap_err().to_string();
        assert!(message.contains(advice), "{message}");
    }
}

#[test]
fn a_profile_keeps_each_condition_once_and_at_most_26() {
    let profile = Profile::load("klasse_1").unwrap();
    let conditions = |count| (0..count).map(|number| format!("score > {number}").parse().unwrap());
    let full = profile.with_conditions(conditions(26)).unwrap();
    assert_eq!(full.with_conditions(conditions(3)).unwrap(), full);
    assert!(full.with_conditions(conditions(27)).unwrap_err().to_string().contains("at most 26"));
    assert_eq!(full.without_conditions_on_rating(), profile);
}
