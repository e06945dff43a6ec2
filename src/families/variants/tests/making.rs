//! What the generator makes, and what the checker refuses.

use std::collections::BTreeSet;

use serde_json::json;

use super::{family, levels, levels_of, params, plain};
use crate::base::cpu::same_on_each_width;
use crate::base::rng::Rng;
use crate::families::sudoku_shared::Grade;
use crate::families::variants::Variants;
use crate::families::variants::cells::{Cell, Cells, Grid};
use crate::families::variants::generator::Generator;
use crate::families::variants::layout::Layout;
use crate::families::variants::level::Level;
use crate::families::variants::rules::single_cells;
use crate::puzzle::Parsed;
use crate::puzzle::ProfileInfo;
use crate::puzzle::{Family, Flaw, Make, Measure};

#[test]
fn small_levels_of_every_combination_have_one_solution() {
    for kind in ["6", "6 x", "5 jigsaw", "7 x jigsaw", "6 killer", "6 x killer", "6 jigsaw killer"] {
        for style in ["easy mirror", "medium point"] {
            for level in levels(&format!("{kind} {style}"), 2) {
                assert_eq!(plain::solutions(&level), [level.solution], "{kind} {style}");
            }
        }
    }
}

#[test]
fn every_size_yields_levels() {
    for size in 4..=16 {
        assert_eq!(levels(&format!("{size} jigsaw killer"), 1)[0].size(), size);
    }
}

#[test]
fn each_grade_scores_in_its_band_and_takes_longer_than_the_one_below() {
    for kind in ["9 x point", "9 jigsaw point", "9 killer"] {
        let grades = [("easy", Grade::Easy), ("medium", Grade::Medium), ("hard", Grade::Hard)];
        let efforts = grades.map(|(word, grade)| {
            let family = family(&params(&format!("{kind} {word}")));
            let ratings = levels_of(&family, 8)
                .into_iter()
                .map(|level| family.check(&level, &mut Generator::default()).unwrap());
            let ratings = ratings.inspect(|rating| assert_eq!(Grade::of(Variants::score(rating)), grade));
            ratings.map(|rating| rating.effort().hundredths()).sum::<u32>()
        });
        assert!(efforts.is_sorted(), "{kind}: {efforts:?}");
    }
}

#[test]
fn pieces_are_compact_and_differ_from_level_to_level() {
    let made = levels("9 jigsaw", 20);
    assert_eq!(made.iter().map(|level| level.area_numbers().0).collect::<BTreeSet<_>>().len(), 20);
    for piece in made.iter().flat_map(|level| &level.layout.areas) {
        let span = |line: fn(Cell) -> usize| piece.into_iter().map(line).collect::<BTreeSet<_>>().len();
        assert!(piece.len() == 9 && piece.is_connected() && piece.inner_edges() >= 9);
        assert!(span(Cell::row) <= 5 && span(Cell::column) <= 5);
    }
}

#[test]
fn a_hard_killer_has_no_givens_and_at_most_two_single_cells() {
    for level in ["9 killer hard", "9 killer hard point", "9 x killer hard mirror"]
        .iter()
        .flat_map(|kind| levels(kind, 4))
    {
        assert!(level.givens().is_empty() && single_cells(&level) <= 2);
        assert!(level.cages.iter().all(|cage| cage.cells.is_connected() && cage.cells.len() <= 5));
    }
}

#[test]
fn bands_of_scores_and_givens_are_kept() {
    let family = family(
        &json!({"diagonals": true, "minScore": 2.0, "maxScore": 2.0, "minGivens": 23, "maxGivens": 26}),
    );
    for level in levels_of(&family, 3) {
        let score = Variants::score(&family.check(&level, &mut Generator::default()).unwrap());
        assert!(score.as_f64() == 2.0 && (23..=26).contains(&level.givens().len()));
    }
}

#[test]
fn a_level_depends_on_neither_the_scratch_nor_the_cpu() {
    let kinds = ["9 killer medium", "16", "9 x hard", "6 killer", "9 jigsaw killer hard", "9", "9 killer"];
    let mut used = Generator::default();
    for (kind, candidate) in kinds.iter().cycle().zip(0..14) {
        let family = family(&params(kind));
        let make = |generator: &mut Generator| {
            let mut level = Level::default();
            family.generate(&mut Rng::stream(1, candidate), generator, &mut level).ok()?;
            Some((family.check(&level, generator), level))
        };
        assert_eq!(make(&mut used), same_on_each_width(|| make(&mut Generator::default())), "{kind}");
    }
}

#[test]
fn the_checker_names_what_is_wrong() {
    type Change = fn(&mut Level);
    let cases: [(&str, Change, &str); 10] = [
        ("9 x", |level| level.puzzle = Grid::default(), "several solutions"),
        ("9 x", |level| level.layout.diagonals = false, "not those of its profile"),
        ("9 x", |level| level.puzzle = level.solution, "has 81 givens"),
        ("6", |level| level.layout = Layout::banded(6, 3, false), "not those of its profile"),
        ("6 jigsaw", |level| level.layout = Layout::banded(6, 3, false), "lacks a digit"),
        (
            "9 point",
            |level| {
                let given = level.puzzle.filled(9).first().unwrap();
                level.puzzle[given] = 0;
            },
            "lack the profile's symmetry",
        ),
        ("9 killer", |level| level.cages[0].sum += 1, "the cage at r1c1 adds up to"),
        ("9 killer", |level| level.cages.clear(), "has 0 cages"),
        ("9 killer hard", |level| level.puzzle.0[0] = level.solution.0[0], "asks for 0 to 0"),
        ("9 killer medium", |level| level.solution.0.swap(0, 1), "the column at r1c1 lacks a digit"),
    ];
    for (kind, change, fault) in cases {
        let family = family(&params(kind));
        let mut level = levels(kind, 1).remove(0);
        change(&mut level);
        let flaw = family.check(&level, &mut Generator::default()).unwrap_err();
        assert!(flaw.to_string().contains(fault), "{kind}: {flaw}");
    }
    let plain_cages = levels("9 killer", 1).remove(0);
    let flaw = family(&params("9 killer point"))
        .check(&Level { puzzle: Grid::default(), ..plain_cages }, &mut Generator::default());
    assert_eq!(flaw, Err(Flaw::broken("the cages lack the profile's symmetry")));
}

#[test]
fn impossible_parameters_are_blamed_on_their_key() {
    for (params, key) in [
        (json!({"size": 17}), "size"),
        (json!({"size": 7}), "size"),
        (json!({"boxRows": 2}), "box_rows"),
        (json!({"boxRows": 3, "jigsaw": true}), "box_rows"),
        (json!({"maxCageSize": 4}), "max_cage_size"),
        (json!({"killer": true, "maxCageSize": 10}), "max_cage_size"),
        (json!({"difficulty": "medium", "minScore": 3.0}), "min_score"),
        (json!({"difficulty": "medium", "maxScore": 1.2}), "max_score"),
        (json!({"minScore": 3.0, "maxScore": 2.0}), "min_score"),
        (json!({"maxScore": 0.5}), "max_score"),
        (json!({"minGivens": 81}), "min_givens"),
        (json!({"minGivens": 40, "maxGivens": 30}), "min_givens"),
        (json!({"maxGivens": 7}), "max_givens"),
    ] {
        let refusal = Variants::new(&serde_json::from_value(params.clone()).unwrap()).err();
        assert_eq!(refusal.map(|error| error.key), Some(key), "{params}");
    }
}

#[test]
fn measures_add_up() {
    let family = family(&params("9 jigsaw killer medium"));
    let mut generator = Generator::default();
    let made = levels_of(&family, 2);
    let rating = family.check(&made[0], &mut generator).unwrap();
    let measures = Parsed::new(&family, made[0].clone()).measure().unwrap();
    let labels: Vec<_> = family.tallies().iter().map(|tally| tally.labels.len()).collect();
    assert_eq!(measures.tallies.iter().map(Vec::len).collect::<Vec<_>>(), labels);
    assert_eq!(measures.values.len(), Variants::LISTING.metrics.len());
    let totals: Vec<u32> = measures.tallies.iter().map(|counts| counts.iter().sum()).collect();
    assert_eq!(totals, [1, rating.uses.iter().sum(), made[0].cages.len() as u32]);
    let [one, other] = [0, 1].map(|at| Parsed::new(&family, made[at].clone()).likeness());
    assert!(one.outline != other.outline && one.motifs.len() == 9 + made[0].cages.len());
}

#[test]
fn sets_of_cells_agree_with_plain_counting() {
    let mut rng = Rng::from_bytes(b"cells");
    for percent in [0, 3, 10, 50, 100] {
        let listed: Vec<Cell> = (0..=255).map(Cell).filter(|_| rng.percent(percent)).collect();
        let cells: Cells = listed.iter().copied().collect();
        assert_eq!(
            (cells.into_iter().collect::<Vec<_>>(), cells.first()),
            (listed.clone(), listed.first().copied())
        );
        let touch = |one: Cell, other: &Cell| {
            one.row().abs_diff(other.row()) + one.column().abs_diff(other.column()) == 1
        };
        let touching = |one: Cell| listed.iter().filter(|other| touch(one, other)).count();
        assert_eq!(cells.neighbours(), (0..=255).map(Cell).filter(|&cell| touching(cell) > 0).collect());
        assert_eq!(2 * cells.inner_edges(), cells.into_iter().map(touching).sum::<usize>());
        let is_alone = |one: &Cell| listed.iter().filter(|other| other.row() == one.row()).count() == 1;
        assert_eq!(cells.alone_in_lane(), cells.into_iter().filter(is_alone).collect());
    }
}

#[test]
fn two_grades_get_different_solutions_from_one_seed() {
    for kind in ["9 x", "9 thermo", "9 killer"] {
        let [easy, medium] = ["easy", "medium"].map(|grade| levels(&format!("{kind} {grade}"), 3));
        assert!(easy.iter().all(|one| medium.iter().all(|other| one.solution != other.solution)), "{kind}");
    }
}
