use serde_json::json;

use super::family::{family, levels};
use crate::families::sudoku::effort::{Work, assess};
use crate::families::sudoku::formats::samples::{PUZZLE, SOLUTION};
use crate::families::sudoku::logic::{Candidate, Position, Step, Strategies, Strategy};
use crate::families::sudoku::{Grid, effort};

const HIDDEN: Strategies = Strategies::NONE.with(Strategy::LastDigit).with(Strategy::HiddenSingle);

/// A position that is built anew from its digits and struck candidates at every look.
#[derive(Clone)]
struct Plain {
    grid: Grid,
    struck: Vec<Candidate>,
}

impl Plain {
    fn position(&self) -> Position {
        let mut position = Position::from(&self.grid);
        for &struck in self.struck.iter() {
            _ = position.strike(struck);
        }
        position
    }

    fn empty(&self) -> u32 {
        (self.grid.shape().cell_count() - self.grid.filled_count()) as u32
    }

    /// Takes the steps, and returns how many cells they fill.
    fn take(&mut self, steps: &[Step]) -> u32 {
        let before = self.empty();
        self.grid
            .set_all(steps.iter().flat_map(|step| &step.placements).map(|it| (it.cell, Some(it.digit))))
            .unwrap();
        self.struck.extend(steps.iter().flat_map(|step| &step.eliminations));
        before - self.empty()
    }

    fn singles(&self, keep: impl Fn(&Step) -> bool) -> Vec<Step> {
        self.position().hints(HIDDEN).into_iter().filter(keep).collect()
    }
}

fn plain_work(puzzle: &Grid) -> Work {
    let mut now = Plain { grid: *puzzle, struck: Vec::new() };
    let mut work = Work { empty_cells: now.empty(), ..Work::default() };
    let mut is_stalled = false;
    let in_box = |step: &Step| step.score == Strategy::HiddenSingle.score();
    loop {
        let mut by_boxes = now.clone();
        loop {
            let empty = by_boxes.empty();
            if by_boxes.take(&by_boxes.singles(|step| step.score <= Strategy::HiddenSingle.score())) == 0 {
                if by_boxes.take(&by_boxes.singles(|_| true)) == 0 {
                    break;
                }
                work.line_searches += empty;
            }
        }
        loop {
            let empty = now.empty();
            let in_boxes = now.clone().take(&now.singles(in_box));
            let all = now.take(&now.singles(|_| true));
            if all == 0 {
                break;
            }
            let in_sight = f64::from(in_boxes) + f64::from(all - in_boxes) / 2.0;
            work.scans += (f64::from(100 * all * empty) / (in_sight + 0.5)) as u32;
            is_stalled = false;
        }
        let Some(step) = now.position().hint(Strategies::ALL) else { return work };
        work.stalls += if is_stalled { 0 } else { now.empty() };
        work.step_scores += step.score.hundredths();
        is_stalled = true;
        now.take(&[step]);
    }
}

#[test]
fn the_rounds_count_what_a_plain_walk_counts() {
    let mut stalled = 0;
    for params in [json!({}), json!({"size": 6}), json!({"size": 4}), json!({"minScore": 4})] {
        for (level, _) in levels(&family(params).unwrap(), 15) {
            let (_, work) = assess(&level.puzzle, Strategies::ALL).unwrap();
            assert_eq!(work, plain_work(&level.puzzle), "{}", level.puzzle);
            stalled += usize::from(work.stalls > 0 && work.line_searches > 0);
        }
    }
    assert!(stalled > 3);
}

#[test]
fn a_puzzle_has_one_effort_whatever_strategies_are_allowed() {
    let puzzle = PUZZLE.parse().unwrap();
    for allowed in [HIDDEN.with(Strategy::NakedSingle), Strategies::ALL.without(Strategy::HiddenSingle)] {
        assert_eq!(Some(assess(&puzzle, allowed).unwrap().1.seconds()), effort(&puzzle));
    }
}

#[test]
fn a_full_grid_takes_no_time_and_an_open_one_has_no_effort() {
    assert_eq!(effort(&SOLUTION.parse().unwrap()).unwrap().hundredths(), 0);
    assert_eq!(effort(&Grid::default()), None);
}
