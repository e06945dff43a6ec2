use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::family::{NEEDS_A_FORCING_CHAIN, family, levels};
use crate::base::error::Cause;
use crate::base::language::Language;
use crate::base::rng::Rng;
use crate::families::sudoku::bench::minimal_puzzles;
use crate::families::sudoku::formats::samples::{PUZZLE, SOLUTION};
use crate::families::sudoku::level::Level;
use crate::families::sudoku::logic::{self, End, Strategies, Strategy, explain};
use crate::families::sudoku::{Backtracker, Cell, Grid, Outcome, Solver, play};
use crate::puzzle::play::{Entry, Hint, HintKind, Move, Position, Role, Target};

fn open(puzzle: impl ToString, solution: impl ToString) -> Box<dyn Position> {
    play::open(&json!({"puzzle": puzzle.to_string(), "solution": solution.to_string()})).unwrap()
}

fn solved(puzzle: Grid) -> Level {
    let Outcome::Solved(solution) = Backtracker::default().solve(&puzzle) else { panic!("{puzzle}") };
    Level { puzzle, solution, hardest: String::new() }
}

fn right_move(level: &Level, cell: Cell) -> Move {
    Move::number(cell.row(), cell.column(), level.solution.get(cell).unwrap().get().into())
}

/// Follows the hints to the end, and checks each against the solution.
fn follow_hints(game: &mut dyn Position, level: &Level) -> Vec<Hint> {
    let digit_at = |term: &Value| {
        let [row, column] = ["row", "column"].map(|key| term[key].as_u64().unwrap() as usize);
        json!(level.solution.get(Cell::at(row, column)))
    };
    let mut hints = Vec::new();
    while !game.is_won() {
        let hint = game.hint(Language::German);
        assert_eq!(hint.kind, HintKind::Move, "{}", level.puzzle);
        assert_eq!(digit_at(&hint.advice.terms), hint.advice.terms["value"]);
        for step in &hint.steps {
            let struck = step.terms["eliminations"].as_array().unwrap();
            assert!(step.action.is_none() && !struck.is_empty());
            assert!(struck.iter().all(|struck| digit_at(struck) != struck["value"]));
        }
        game.play(hint.advice.action.as_ref().unwrap()).unwrap();
        hints.push(hint);
    }
    hints
}

#[test]
fn hints_lead_from_any_position_to_the_end_by_named_steps() {
    let mut rng = Rng::stream(4, 0);
    for params in [json!({"size": 4}), json!({"size": 6}), json!({"minScore": 4.5})] {
        for (level, _) in levels(&family(params).unwrap(), 25) {
            let mut game = open(level.puzzle, level.solution);
            for cell in level.puzzle.shape().cells().filter(|&cell| level.puzzle.get(cell).is_none()) {
                if rng.between(0, 19) == 0 {
                    game.play(&right_move(&level, cell)).unwrap();
                }
            }
            assert!(follow_hints(&mut *game, &level).iter().all(|hint| hint.advice.name != "trial"));
        }
    }
}

#[test]
fn a_digit_that_spoils_a_unique_rectangle_does_not_stop_the_hints() {
    let puzzle = "2..5...81...8....7..7.2......2..6.3..96.3..2.5........3..7541.2..19.............5";
    let level = solved(puzzle.parse().unwrap());
    let cell = Cell::at(3, 3);
    let mut entered = level.puzzle;
    entered.set(cell, level.solution.get(cell)).unwrap();
    assert_eq!(explain(&entered, Strategies::ALL.without_branching()).state(), End::Stuck);
    let mut game = open(level.puzzle, level.solution);
    game.play(&right_move(&level, cell)).unwrap();
    for hint in follow_hints(&mut *game, &level) {
        let mut steps = hint.steps.iter().chain([&hint.advice]);
        assert!(steps.all(|step| step.name != "trial" && step.terms.get("branches").is_none()));
    }
}

#[test]
fn a_forcing_chain_names_its_branches_in_its_terms_and_marks() {
    let level = solved(NEEDS_A_FORCING_CHAIN.parse().unwrap());
    let hints = follow_hints(&mut *open(level.puzzle, level.solution), &level);
    assert!(hints.iter().all(|hint| hint.advice.name != "trial"));
    let mut steps = hints.iter().flat_map(|hint| hint.steps.iter().chain([&hint.advice]));
    let step = steps.find(|step| step.name == "cell_forcing_chain").unwrap();
    let at = |row, column, value| json!({"row": row, "column": column, "value": value});
    let expected = json!({
        "supposed": [at(2, 1, 6)],
        "inferences": [
            {"off": [at(1, 0, 6)], "on": at(1, 5, 6), "house": {"kind": "row", "index": 1}, "contradiction": false},
            {"off": [at(3, 5, 6)], "on": at(3, 5, 3), "contradiction": false},
            {"off": [at(3, 2, 3)], "contradiction": false},
        ],
    });
    assert_eq!(step.terms["branches"][1], expected);
    let marked: Vec<_> = step.marks.iter().map(|mark| mark.target).collect();
    for (row, column) in [(2, 1), (1, 0), (1, 5), (3, 5), (3, 2)] {
        assert!(marked.contains(&Target::Cell { row, column }));
    }
}

#[test]
fn a_single_is_told_in_both_languages_and_as_terms() {
    let game = open("123.3.1.2143432.", "1234341221434321");
    let [german, english] = [Language::German, Language::English].map(|language| game.hint(language).advice);
    assert_eq!(german.reason, "In Block 1 fehlt nur noch die 4. Sie kommt in Zeile 2, Spalte 2.");
    assert_eq!(english.reason, "Only the 4 is missing from box 1. It goes into row 2, column 2.");
    assert_eq!(english.action, Some(Move::Write { row: 1, column: 1, value: Some(Entry::Number(4)) }));
    assert_eq!(
        (english.name, &english.terms["houses"]),
        ("last_digit", &json!([{"kind": "box", "index": 0}]))
    );
    assert_eq!(
        (english.marks[0].target, english.marks[0].role),
        (Target::Cell { row: 1, column: 1 }, Role::Move)
    );
}

#[test]
fn the_strategies_are_told_in_german() {
    let mut reasons = BTreeMap::new();
    for (level, _) in levels(&family(json!({"minScore": 4})).unwrap(), 100) {
        let mut solver = logic::Explainer::new((&level.puzzle).into(), Strategies::ALL);
        loop {
            let missing = Strategies::ALL.iter().filter(|strategy| !reasons.contains_key(strategy)).collect();
            let before = solver.position().clone();
            let Ok(step) = solver.step() else { break };
            if step.strategy > Strategy::HiddenSingle {
                for step in before.hints(missing) {
                    reasons
                        .entry(step.strategy)
                        .or_insert_with(|| step.deduction().sentence(Language::German));
                }
            }
        }
    }
    assert!(reasons.len() > 40);
    insta::assert_snapshot!(reasons.into_values().collect::<Vec<_>>().join("\n"));
}

#[test]
fn the_public_titles_are_those_of_the_english_catalogue() {
    for strategy in Strategy::ALL {
        assert_eq!(strategy.title(), strategy.kind().title(Language::English));
    }
}

#[test]
fn a_puzzle_beyond_the_strategies_is_finished_by_trial() {
    let is_beyond = |puzzle: &Grid| logic::rate(puzzle, Strategies::ALL, None).is_none();
    let level @ Level { puzzle, solution, .. } = solved(minimal_puzzles().find(is_beyond).unwrap());
    assert!(
        follow_hints(&mut *open(puzzle, solution), &level).iter().any(|hint| hint.advice.name == "trial")
    );
}

#[test]
fn all_cells_of_a_clash_are_conflicts() {
    let mut game = open(PUZZLE, SOLUTION);
    game.play(&Move::number(0, 1, 3)).unwrap();
    assert_eq!((game.conflicts(), game.hint(Language::English).kind), (vec![], HintKind::Mistake));
    game.play(&Move::number(0, 1, 8)).unwrap();
    assert_eq!(game.conflicts(), [(0, 1), (0, 6), (4, 1)].map(|(row, column)| Target::Cell { row, column }));
}

#[test]
fn an_ambiguous_level_is_a_broken_one() {
    // The digits 1 and 2 can change places.
    let level = json!({"puzzle": "..3434..43....43", "solution": "1234341243212143"});
    let error = play::open(&level).err().unwrap();
    assert_eq!(error.cause(), Cause::BrokenLevel);
    assert!(error.to_string().contains("several solutions"), "{error}");
}

#[test]
fn a_level_without_exactly_its_solution_does_not_open() {
    for (full, cause) in [
        (json!({"puzzle": PUZZLE}), "`solution` is missing"),
        (json!({"puzzle": 5, "solution": SOLUTION}), "`puzzle`: expected text"),
        (json!({"puzzle": PUZZLE, "solution": PUZZLE}), "not the puzzle's"),
        (json!({"puzzle": Grid::default(), "solution": SOLUTION}), "several solutions"),
    ] {
        let error = play::open(&full).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
