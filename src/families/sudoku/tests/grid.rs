use crate::base::rng::Rng;
use crate::families::sudoku::{Cell, Digit, Grid, GridError, Shape};

fn cell(name: &str) -> Cell {
    Cell::from_name(name).unwrap()
}

/// The rules, checked pair by pair.
fn is_lawful(shape: Shape, values: &[u8]) -> bool {
    let size = shape.size();
    let height = shape.box_height();
    let width = shape.box_width();
    let share_a_house = |a: usize, b: usize| {
        let [(row, column), (other_row, other_column)] = [a, b].map(|index| (index / size, index % size));
        row == other_row
            || column == other_column
            || (row / height, column / width) == (other_row / height, other_column / width)
    };
    let clashes = |a: usize| (0..a).any(|b| values[a] != 0 && values[a] == values[b] && share_a_house(a, b));
    (0..values.len()).all(|index| usize::from(values[index]) <= size && !clashes(index))
}

#[test]
fn tells_invalid_incomplete_and_solved_grids_apart() {
    let cases = [
        ("1243342143122134", Ok(true)),
        ("124334214312213.", Ok(false)),
        ("0000000000000000", Ok(false)),
        ("1243342143122143", Err("4 stands twice in column 3: r1c3 and r4c3")),
        ("1..1............", Err("1 stands twice in row 1: r1c1 and r1c4")),
        ("1....1..........", Err("1 stands twice in box 1: r1c1 and r2c2")),
        ("...........5....", Err("r3c4 cannot hold 5: a 4×4 grid has the digits 1 to 4")),
        ("1..ö", Err("character 4 is 'ö', but a cell is a digit, or `.` if it is empty")),
        ("", Err("a grid has 16, 36 or 81 cells, not 0")),
        (&".".repeat(82), Err("a grid has 16, 36 or 81 cells, not 82")),
        (&format!("{:.<36}", "1.......1"), Err("1 stands twice in box 1: r1c1 and r2c3")),
        (&format!("{:.<36}", "1............1"), Ok(false)),
    ];
    for (line, expected) in cases {
        let found = line.parse::<Grid>().map(|grid| grid.is_solved()).map_err(|error| error.to_string());
        assert_eq!(found, expected.map_err(str::to_owned), "{line}");
    }
}

#[test]
fn the_row_and_column_just_past_the_end_are_outside() {
    assert_eq!([Cell::new(9, 0), Cell::new(0, 9), Cell::new(usize::MAX, 0)], [None; 3]);
    assert_eq!(["r0c1", "r1c10", "r1", "", "r-1c1"].map(Cell::from_name), [None; 5]);
    assert_eq!([0, 10].map(Digit::new), [None; 2]);
    let mut grid: Grid = "1243342143122134".parse().unwrap();
    for outside in [cell("r5c1"), cell("r1c5")] {
        assert_eq!(grid.get(outside), None);
        assert_eq!(grid.set(outside, None), Err(GridError::Outside { cell: outside, shape: Shape::Four }));
    }
}

#[test]
fn changes_to_the_listed_cells_reach_the_grid() {
    let solved: Grid = "1243342143122134".parse().unwrap();
    let mut grid = Grid::empty(Shape::Four);
    for cell in grid.shape().cells() {
        grid.set(cell, solved.get(cell)).unwrap();
    }
    assert_eq!(grid, solved);
}

#[test]
fn a_batch_is_judged_by_its_result_and_is_all_or_nothing() {
    let mut grid: Grid = "12..............".parse().unwrap();
    grid.set_all([(cell("r1c1"), Digit::new(2)), (cell("r1c2"), Digit::new(1))]).unwrap();
    assert!(grid.set_all([(cell("r4c4"), Digit::new(3)), (cell("r1c4"), Digit::new(1))]).is_err());
    assert_eq!(grid.to_string(), "21..............");
}

#[test]
fn digits_print_as_numerals() {
    let grid: Grid = format!("{:.<35}6", "12.4....5").parse().unwrap();
    assert_eq!(serde_json::to_value(grid).unwrap(), "12.4....5..........................6");
    insta::assert_snapshot!(grid.framed(), @r"
    +-------+-------+
    | 1 2 . | 4 . . |
    | . . 5 | . . . |
    +-------+-------+
    | . . . | . . . |
    | . . . | . . . |
    +-------+-------+
    | . . . | . . . |
    | . . . | . . 6 |
    +-------+-------+
    ");
}

#[test]
fn random_changes_are_refused_exactly_if_they_would_break_the_grid() {
    let mut rng = Rng::from_bytes(b"changes");
    for shape in Shape::ALL {
        let mut grid = Grid::empty(shape);
        let mut outcomes = [0; 2];
        for _ in 0..3000 {
            let reach = shape.size() + 1;
            let changes: Vec<_> = (0..rng.between(1, 3))
                .filter_map(|_| {
                    Some((
                        Cell::new(rng.index(reach), rng.index(reach))?,
                        Digit::new(rng.index(reach + 1) as u8),
                    ))
                })
                .collect();
            let before = grid;
            let mut values = grid.digits().to_vec();
            for &(cell, digit) in changes.iter().filter(|(cell, _)| shape.contains(*cell)) {
                values[shape.index_of(cell)] = digit.map_or(0, Digit::get);
            }
            let lawful = changes.iter().all(|&(cell, _)| shape.contains(cell)) && is_lawful(shape, &values);
            assert_eq!(grid.set_all(changes).is_ok(), lawful);
            assert_eq!(grid.digits(), if lawful { &values } else { before.digits() });
            outcomes[usize::from(lawful)] += 1;
        }
        assert!(outcomes.iter().all(|&count| count > 300), "{outcomes:?}");
    }
}

#[test]
fn any_bytes_give_a_lawful_grid_or_an_error() {
    let mut rng = Rng::from_bytes(b"bytes");
    for _ in 0..5000 {
        let mut bytes = vec![0; [16, 36, 81, rng.index(100)][rng.index(4)]];
        for _ in 0..bytes.len().min(4) {
            let index = rng.index(bytes.len());
            let bound = [10, 10, 10, 256][rng.index(4)];
            bytes[index] = rng.below(bound) as u8;
        }
        let lawful = Shape::from_cell_count(bytes.len()).is_some_and(|shape| is_lawful(shape, &bytes));
        assert_eq!(Grid::from_digits(&bytes).is_ok(), lawful, "{bytes:?}");
        let text: String = bytes.iter().map(|&byte| char::from(byte.wrapping_add(b'0'))).collect();
        assert_eq!(
            text.parse::<Grid>().is_ok(),
            lawful || text.contains('.') && text.replace('.', "0").parse::<Grid>().is_ok()
        );
    }
}
