use std::collections::BTreeMap;

use serde_json::json;

use super::family::{family, levels};
use crate::base::rng::Rng;
use crate::families::sudoku::canonical::{self, class, form_of_class};
use crate::families::sudoku::formats::samples::{PUZZLE, SOLUTION};
use crate::families::sudoku::{Grid, Shape};

fn permutations(count: usize) -> Vec<Vec<usize>> {
    (0..count).fold(vec![Vec::new()], |shorter, item| {
        let insert = |order: &[usize], at: usize| [&order[..at], &[item], &order[at..]].concat();
        shorter.iter().flat_map(|order| (0..=item).map(move |at| insert(order, at))).collect()
    })
}

/// Every order of the lines that keeps the chutes of `width` lines together.
fn line_orders(size: usize, width: usize) -> Vec<Vec<usize>> {
    let append = |orders: Vec<Vec<usize>>, chute: usize| {
        let mut longer = Vec::new();
        for order in &orders {
            for lines in permutations(width) {
                longer.push(
                    order.iter().copied().chain(lines.iter().map(|line| chute * width + line)).collect(),
                );
            }
        }
        longer
    };
    permutations(size / width)
        .into_iter()
        .flat_map(|chutes| chutes.into_iter().fold(vec![vec![]], append))
        .collect()
}

struct Disguises {
    rows: Vec<Vec<usize>>,
    columns: Vec<Vec<usize>>,
    /// Whether the grid may be transposed.
    turns: &'static [bool],
}

impl Disguises {
    fn of(shape: Shape) -> Self {
        let [rows, columns] =
            [shape.box_height(), shape.box_width()].map(|width| line_orders(shape.size(), width));
        Self { rows, columns, turns: if shape == Shape::Six { &[false] } else { &[false, true] } }
    }

    fn random(&self, puzzle: &Grid, rng: &mut Rng) -> Grid {
        let mut pick = |count: usize| rng.between(0, count as u32 - 1) as usize;
        let rows = &self.rows[pick(self.rows.len())];
        let columns = &self.columns[pick(self.columns.len())];
        let turn = self.turns[pick(self.turns.len())];
        let mut names: Vec<u8> = (0..=puzzle.shape().size() as u8).collect();
        rng.shuffle(&mut names[1..]);
        let digits: Vec<u8> =
            cells(puzzle, rows, columns, turn).map(|digit| names[usize::from(digit)]).collect();
        Grid::from_digits(&digits).unwrap()
    }

    /// The smallest of all isomorphs, by trying each.
    fn plain_form(&self, puzzle: &Grid) -> Vec<u8> {
        let mut smallest = vec![u8::MAX];
        for &turn in self.turns {
            for rows in &self.rows {
                for columns in &self.columns {
                    let renamed = || {
                        let mut names = [0; 10];
                        let mut count = 0;
                        cells(puzzle, rows, columns, turn).map(move |digit| {
                            if digit != 0 && names[usize::from(digit)] == 0 {
                                count += 1;
                                names[usize::from(digit)] = count;
                            }
                            names[usize::from(digit)]
                        })
                    };
                    if renamed().lt(smallest.iter().copied()) {
                        smallest = renamed().collect();
                    }
                }
            }
        }
        smallest
    }
}

fn cells(puzzle: &Grid, rows: &[usize], columns: &[usize], turn: bool) -> impl Iterator<Item = u8> {
    let size = rows.len();
    let at = move |row, column| if turn { column * size + row } else { row * size + column };
    rows.iter().flat_map(move |&row| columns.iter().map(move |&column| puzzle.digits()[at(row, column)]))
}

/// Random parts of solved grids, with each of these numbers of givens in turn.
fn parts(shape: Shape, givens: &[usize], count: usize) -> Vec<Grid> {
    let solved =
        levels(&family(json!({"size": shape.size(), "minGivens": shape.cell_count() - 1})).unwrap(), 3);
    let mut rng = Rng::stream(2, 0);
    let part = |index: usize| {
        let mut digits = solved[index % solved.len()].0.solution.digits().to_vec();
        let mut order = Vec::from_iter(0..shape.cell_count());
        rng.shuffle(&mut order);
        for &cell in order[givens[index % givens.len()]..].iter() {
            digits[cell] = 0;
        }
        Grid::from_digits(&digits).unwrap()
    };
    (0..count).map(part).collect()
}

#[test]
fn small_grids_fall_into_the_classes_of_the_plain_form() {
    for (shape, givens, count) in
        [(Shape::Four, &[2, 4, 5, 8, 15][..], 1500), (Shape::Six, &[2, 3, 4, 35], 200)]
    {
        let disguises = Disguises::of(shape);
        let mut classes = BTreeMap::new();
        let mut forms = BTreeMap::new();
        for puzzle in parts(shape, givens, count) {
            let plain = disguises.plain_form(&puzzle);
            let fast = class(&puzzle);
            assert_eq!(*classes.entry(plain.clone()).or_insert(fast), fast, "{puzzle}");
            assert_eq!(*forms.entry(fast).or_insert_with(|| plain.clone()), plain, "{puzzle}");
        }
        assert!((20..count * 3 / 4).contains(&classes.len()), "{}", classes.len());
    }
}

#[test]
fn no_disguise_changes_the_class() {
    let mut rng = Rng::stream(3, 0);
    for shape in Shape::ALL {
        let disguises = Disguises::of(shape);
        let cells = shape.cell_count();
        let mut puzzles = parts(shape, &[0, 1, 3, cells / 4, cells / 3, cells / 2, cells - 1, cells], 40);
        if shape == Shape::Nine {
            // The grid with the most symmetries, in which all lines look alike.
            let shifted = (0..81).map(|cell| (cell / 9 * 3 + cell / 27 + cell % 9) % 9 + 1);
            puzzles.push(Grid::from_digits(&shifted.collect::<Vec<u8>>()).unwrap());
        }
        for puzzle in puzzles {
            assert_eq!(class(&disguises.random(&puzzle, &mut rng)), class(&puzzle), "{puzzle}");
        }
    }
}

#[test]
fn the_form_of_a_large_grid_is_one_of_its_isomorphs() {
    let disguises = Disguises::of(Shape::Nine);
    for puzzle in [PUZZLE.to_owned(), SOLUTION.replacen('4', ".", 2)] {
        let puzzle: Grid = puzzle.parse().unwrap();
        let text = form_of_class(&puzzle);
        let form: Grid = std::str::from_utf8(&text).unwrap().parse().unwrap();
        assert_eq!(disguises.plain_form(&form), disguises.plain_form(&puzzle));
        let mut renamed = Vec::new();
        canonical::write(&form, &mut renamed);
        assert_eq!(renamed, text);
    }
}
