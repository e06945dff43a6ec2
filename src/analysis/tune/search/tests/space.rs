use crate::analysis::tune::request::Request;
use crate::analysis::tune::search::space::{Point, Space};
use crate::pack::profile::Profile;

fn space(profile: &str, vary: &[&str], set: &[&str]) -> Space {
    let mut request = Request::new(profile.into(), 100);
    request.variations = vary.iter().map(|text| text.parse().unwrap()).collect();
    request.overrides = set.iter().map(|&text| text.to_owned()).collect();
    let draft = request.draft().unwrap();
    Space::new(&request, &draft, &draft.resolve().unwrap()).unwrap()
}

fn changes(space: &Space, point: &Point) -> Vec<String> {
    space.changes(point).map(|(axis, value)| format!("{}={value}", axis.key)).collect()
}

#[test]
fn every_built_in_profile_is_the_origin_of_keys_that_its_family_takes() {
    for name in Profile::built_in() {
        let space = space(name, &[], &[]);
        let origin = space.origin();
        assert!(space.axes.len() >= 3 && space.cost(&origin) == 0.0, "{name}");
        assert_eq!(changes(&space, &origin), [""; 0], "{name}");
        let start = Request::new(name.into(), 1).draft().unwrap();
        for point in [1, 100].into_iter().flat_map(|strides| space.neighbours(&origin, strides)) {
            space.draft(&start, &point).unwrap().check_types().unwrap();
        }
    }
}

#[test]
fn what_defines_a_profile_does_not_move() {
    let values =
        |profile, key| space(profile, &[], &[]).axes.into_iter().find(|it| it.key == key).map(|it| it.values);
    assert_eq!(values("logic_medium", "logic_percent"), None);
    assert_eq!(values("klasse_2", "max_value").unwrap().last().unwrap(), "100");
}

#[test]
fn a_range_replaces_the_familys_and_a_held_key_has_none() {
    let space = space(
        "klasse_2",
        &["min_equations=2..5", "max_value=30..50", "symmetry=point,mirror"],
        &["distractors=1"],
    );
    assert_eq!(changes(&space, &space.origin()), ["min_equations=5", "max_value=50", "symmetry=point"]);
    assert_eq!(space.axes[1].values, ["30", "35", "40", "45", "50"]);
    assert!(space.axes.iter().all(|axis| axis.key != "distractors"));
}

#[test]
fn one_end_of_a_band_pushes_the_other() {
    for (range, pushed) in [
        ("min_win_rate=0.5..0.6", ["min_win_rate=0.5", "max_win_rate=0.5"]),
        ("max_win_rate=0.05..0.1", ["max_win_rate=0.1", "min_win_rate=0.1"]),
    ] {
        let space = space("mahjong_medium", &[range], &[]);
        assert_eq!(changes(&space, &space.origin()), pushed);
    }
}
