//! A grid of digits that never breaks the rules.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::shape::{Cell, Digit, House, Shape};

/// A puzzle, a position in play or a solution.
///
/// Every digit fits the shape, and none stands twice in a row, column or box. A change that would
/// break this is refused and leaves the grid as it was.
///
/// ```
/// use packgen::sudoku::{Cell, Digit, Grid};
///
/// let mut grid: Grid = "1... ..2. .3.. ...4".replace(' ', "").parse()?;
/// let (cell, one) = (Cell::new(0, 3).unwrap(), Digit::new(1).unwrap());
/// let refusal = grid.set(cell, Some(one)).unwrap_err();
/// assert_eq!(refusal.to_string(), "1 stands twice in row 1: r1c1 and r1c4");
/// assert_eq!(grid.get(cell), None);
/// # Ok::<(), packgen::sudoku::GridError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    /// In reading order, with 0 for an empty cell and beyond the last cell.
    digits: [u8; 81],
}

/// Why digits are no grid, or a change was refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridError {
    /// No shape has this number of cells.
    CellCount(usize),
    /// A character is neither a digit nor the `.` of an empty cell.
    Character {
        /// The character.
        found: char,
        /// Its place in the text, from 1.
        position: usize,
    },
    /// A cell lies outside the grid.
    Outside {
        /// The cell.
        cell: Cell,
        /// The grid's shape.
        shape: Shape,
    },
    /// A value is too large for the grid.
    Value {
        /// Where it was to go.
        cell: Cell,
        /// The value.
        value: u8,
        /// The grid's shape.
        shape: Shape,
    },
    /// A digit stands twice in a house.
    Clash {
        /// The digit.
        digit: Digit,
        /// The house.
        house: House,
        /// The two cells, in reading order.
        cells: [Cell; 2],
    },
}

impl Grid {
    /// A grid without digits.
    pub const fn empty(shape: Shape) -> Self {
        Self { shape, digits: [0; 81] }
    }

    /// The grid with these values in reading order, 0 for an empty cell. Their number (16, 36 or
    /// 81) sets the shape.
    pub fn from_digits(digits: &[u8]) -> Result<Self, GridError> {
        let shape = Shape::from_cell_count(digits.len()).ok_or(GridError::CellCount(digits.len()))?;
        let mut grid = Self::empty(shape);
        grid.digits[..digits.len()].copy_from_slice(digits);
        grid.validate()?;
        Ok(grid)
    }

    /// A grid of digits that a solver or the generator has made. They are checked only in debug builds.
    pub(crate) fn from_valid_digits(shape: Shape, digits: &[u8]) -> Self {
        let mut grid = Self::empty(shape);
        grid.digits[..shape.cell_count()].copy_from_slice(&digits[..shape.cell_count()]);
        debug_assert_eq!(grid.validate(), Ok(()));
        grid
    }

    /// The size of the grid and its boxes.
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    /// The values in reading order, 0 for an empty cell.
    pub fn digits(&self) -> &[u8] {
        &self.digits[..self.shape.cell_count()]
    }

    /// [`digits`](Self::digits), followed by zeros in a small grid.
    pub(crate) const fn padded_digits(&self) -> &[u8; 81] {
        &self.digits
    }

    /// The digit in a cell, or `None` if the cell is empty or outside the grid.
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        if self.shape.contains(cell) { Digit::new(self.digits[self.shape.index_of(cell)]) } else { None }
    }

    /// Writes a digit into a cell, or empties it.
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) -> Result<(), GridError> {
        self.set_all([(cell, digit)])
    }

    /// Makes all of the changes, or none. Only the result has to obey the rules, so two digits can
    /// swap places. Of several changes to one cell the last counts.
    pub fn set_all(
        &mut self,
        changes: impl IntoIterator<Item = (Cell, Option<Digit>)>,
    ) -> Result<(), GridError> {
        let mut changed = *self;
        for (cell, digit) in changes {
            if !self.shape.contains(cell) {
                return Err(GridError::Outside { cell, shape: self.shape });
            }
            changed.digits[self.shape.index_of(cell)] = digit.map_or(0, Digit::get);
        }
        changed.validate()?;
        *self = changed;
        Ok(())
    }

    /// The number of cells that hold a digit.
    pub fn filled_count(&self) -> usize {
        self.digits.iter().filter(|&&digit| digit != 0).count()
    }

    /// Whether every cell holds a digit, and so every house all of them.
    pub fn is_solved(&self) -> bool {
        !self.digits().contains(&0)
    }

    /// Appends a character for each cell, with `.` for an empty one.
    pub(crate) fn write_line(&self, out: &mut Vec<u8>) {
        out.extend(self.digits().iter().map(|&digit| symbol(digit)));
    }

    /// The text that `Display` writes. Records are built from it, which is quicker than formatting.
    pub(crate) fn to_line(self) -> String {
        let mut line = Vec::with_capacity(self.digits().len());
        self.write_line(&mut line);
        String::from_utf8(line).expect("digits and dots are ASCII")
    }

    /// The grid in lines with a frame around each box, ending in a newline.
    pub fn framed(&self) -> String {
        let size = self.shape.size();
        let height = self.shape.box_height();
        let width = self.shape.box_width();
        let rule = format!("+{}", "-".repeat(2 * width + 1)).repeat(size / width) + "+\n";
        let mut text = rule.clone();
        for band in self.digits().chunks(size * height) {
            for row in band.chunks(size) {
                for part in row.chunks(width) {
                    text.push_str("| ");
                    text.extend(part.iter().flat_map(|&digit| [char::from(symbol(digit)), ' ']));
                }
                text.push_str("|\n");
            }
            text.push_str(&rule);
        }
        text
    }

    fn validate(&self) -> Result<(), GridError> {
        let obeys = match self.shape {
            Shape::Four => obeys_rules::<2, 2>(&self.digits),
            Shape::Six => obeys_rules::<2, 3>(&self.digits),
            Shape::Nine => obeys_rules::<3, 3>(&self.digits),
        };
        if !obeys && let Some(fault) = self.first_fault() {
            return Err(fault);
        }
        Ok(())
    }

    #[cold]
    fn first_fault(&self) -> Option<GridError> {
        let shape = self.shape;
        let filled = || shape.cells().zip(self.digits().iter().copied()).filter(|&(_, value)| value != 0);
        if let Some((cell, value)) = filled().find(|&(_, value)| usize::from(value) > shape.size()) {
            return Some(GridError::Value { cell, value, shape });
        }
        filled().find_map(|(second, value)| {
            filled().filter(|&(first, other)| first < second && other == value).find_map(|(first, _)| {
                let house =
                    shape.houses_of(first).into_iter().find(|h| shape.houses_of(second).contains(h))?;
                Some(GridError::Clash { digit: Digit::new(value)?, house, cells: [first, second] })
            })
        })
    }
}

/// Whether all digits fit the shape, and none stands twice in a house.
///
/// Every generated puzzle passes through here, so the code does not branch on whether a cell is empty. It
/// first lists the filled cells. Then it compares the houses of each with the houses in which its digit
/// was seen before.
fn obeys_rules<const HEIGHT: usize, const WIDTH: usize>(digits: &[u8; 81]) -> bool {
    let size = HEIGHT * WIDTH;
    if digits.iter().fold(0, |largest, &digit| largest.max(digit)) > size as u8 {
        return false;
    }
    // The lengths 128 and 16 are powers of two, so that `%` removes the bounds checks at no cost.
    let mut givens = [0; 128];
    let mut count = 0;
    for (cell, &digit) in (0..).zip(&digits[..size * size]) {
        givens[count % 128] = cell;
        count += usize::from(digit != 0);
    }
    let houses_by_cell = &const { houses_as_bits(HEIGHT, WIDTH) };
    let mut houses_by_digit = [0; 16];
    let mut clashes = 0;
    for cell in givens[..count].iter().map(|&cell: &u8| usize::from(cell)) {
        let taken = &mut houses_by_digit[usize::from(digits[cell]) % 16];
        clashes |= *taken & houses_by_cell[cell];
        *taken |= houses_by_cell[cell];
    }
    clashes == 0
}

/// For each cell, a mask with one bit for its row, one for its column and one for its box.
const fn houses_as_bits(height: usize, width: usize) -> [u32; 81] {
    let size = height * width;
    let mut houses = [0; 81];
    let mut cell = 0;
    while cell < size * size {
        let (row, column) = (cell / size, cell % size);
        houses[cell] = 1 << row | 1 << (9 + column) | 1 << (18 + row / height * height + column / width);
        cell += 1;
    }
    houses
}

fn symbol(digit: u8) -> u8 {
    if digit == 0 { b'.' } else { b'0' + digit }
}

impl Default for Grid {
    fn default() -> Self {
        Self::empty(Shape::default())
    }
}

/// Reads exactly one character per cell, with `.` or `0` for an empty one.
impl FromStr for Grid {
    type Err = GridError;

    fn from_str(line: &str) -> Result<Self, GridError> {
        if let Some((index, found)) = line.char_indices().find(|(_, c)| !matches!(c, '0'..='9' | '.')) {
            return Err(GridError::Character { found, position: index + 1 });
        }
        let mut digits = [0; 81];
        let digits = digits.get_mut(..line.len()).ok_or(GridError::CellCount(line.len()))?;
        for (digit, byte) in digits.iter_mut().zip(line.bytes()) {
            *digit = byte.saturating_sub(b'0');
        }
        Self::from_digits(digits)
    }
}

/// One line with a character per cell, `.` for an empty one.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_line())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_line())
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CellCount(count) => write!(f, "a grid has 16, 36 or 81 cells, not {count}"),
            Self::Character { found, position } => {
                write!(f, "character {position} is {found:?}, but a cell is a digit, or `.` if it is empty")
            }
            Self::Outside { cell, shape } => write!(f, "{cell} is outside a {shape} grid"),
            Self::Value { cell, value, shape } => {
                write!(f, "{cell} cannot hold {value}: a {shape} grid has the digits 1 to {}", shape.size())
            }
            Self::Clash { digit, house, cells: [first, second] } => {
                write!(f, "{digit} stands twice in {house}: {first} and {second}")
            }
        }
    }
}

impl std::error::Error for GridError {}
