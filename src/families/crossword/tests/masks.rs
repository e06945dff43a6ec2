//! Nets that fill a picture.

use std::collections::BTreeSet;

use super::{candidates, family, flaw, level, name_of};
use crate::families::crossword::level::BLOCK;
use crate::families::crossword::outline::check_look;
use crate::pack::profile::Profile;

const SQUARE: &str = "##### ##### ##### ##### #####";

/// The setting for a picture whose rows are separated by spaces.
fn drawn(picture: &str) -> String {
    format!("mask={:?}", Vec::from_iter(picture.split(' ')))
}

#[test]
fn nets_stay_on_each_built_in_mask_and_fill_it() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("masks");
    let files = Vec::from_iter(std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    assert!(files.len() >= 6);
    for file in files {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let mut picture = BTreeSet::new();
        for (row, line) in std::fs::read_to_string(&file).unwrap().lines().enumerate() {
            picture.extend(line.match_indices('#').map(|(column, _)| (row, column)));
        }
        let masked = family("klasse_2", &[&format!("mask={name}")]);
        let levels = Vec::from_iter(candidates(&masked, 5).filter(|level| flaw(&masked, level).is_none()));
        assert!(levels.len() >= 4, "{name}: {} of 5", levels.len());
        for level in levels {
            let used =
                BTreeSet::from_iter(level.places().filter(|&(row, column)| level.cell(row, column) != BLOCK));
            let is_reached = |cell: &&(usize, usize)| {
                used.iter().any(|(row, column)| row.abs_diff(cell.0) <= 1 && column.abs_diff(cell.1) <= 1)
            };
            assert!(used.is_subset(&picture), "{name}");
            assert!(100 * picture.iter().filter(is_reached).count() >= 85 * picture.len(), "{name}");
        }
    }
}

#[test]
fn the_checker_names_where_a_net_leaves_its_mask_or_a_gap() {
    let square = family("klasse_1", &[&drawn(SQUARE)]);
    let look = |grid, numbers| check_look(&square.params, &level(grid, numbers)).err().map(name_of);
    assert_eq!(look("?+#=# +...+ #...? =...= #+?=#", &[1, 2, 3, 4, 6, 5, 4, 9]), None);
    assert_eq!(look("?+#=#", &[3, 4, 7]).unwrap(), "its net does not fill the mask at row 5, column 1");
    assert_eq!(look("..?+#=#", &[3, 4, 7]).unwrap(), "its net leaves the mask at row 1, column 6");
}

#[test]
fn a_picture_that_no_net_can_fill_is_refused_with_the_place() {
    let cases = [
        (
            "#####..# #####..# #####... #####... #####...",
            "2 pieces; join the one at row 1, column 8 to the rest",
        ),
        (
            "#####.....##### #####.....##### #######.####### #####..#..##### #####.....#####",
            "too thin at row 4, column 8: a net reaches 50% of it, and needs 85%",
        ),
        ("### ### ###", "too thin at row 1, column 1: no equation fits into it"),
        ("##### ##x##", "row 2, column 3 has 'x'"),
        ("..... .....", "the mask has no `#`"),
        (&"#".repeat(33), "larger than the limit of 32 rows and 32 columns"),
        (&"# ".repeat(33), "larger than the limit of 32 rows and 32 columns"),
    ];
    for (picture, expected) in cases {
        let error = Profile::load_with("klasse_2", [drawn(picture)]).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_symmetry_needs_a_picture_that_has_it() {
    let heart = family("klasse_2", &["mask=heart", "symmetry=mirror"]);
    assert!(candidates(&heart, 3).any(|level| flaw(&heart, &level).is_none()));
    let error = Profile::load_with("klasse_2", ["mask=boat", "symmetry=mirror"]).unwrap_err().to_string();
    assert!(error.contains("`symmetry`: no net with this symmetry fills the mask"), "{error}");
}

#[test]
fn only_a_limit_on_effort_that_was_meant_for_a_smaller_board_is_lifted() {
    let band = |settings: &[&str]| {
        let params = &family("logic_easy", settings).params;
        (params.min_logic_effort, params.max_logic_effort)
    };
    let (least, most) = band(&[]);
    assert_eq!(band(&["mask=heart"]), (least, None));
    assert_eq!(band(&[&drawn(SQUARE)]), (least, most));
    assert_eq!(band(&["mask=heart", "max_equations=40", "max_logic_effort=60"]), (least, Some(60)));
}
