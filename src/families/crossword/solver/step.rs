//! The named steps by which a level is solved.

use super::tiles::TileSet;
use crate::families::crossword::board::{Board, NONE, Offset, Spot};
use crate::families::crossword::level::Level;

/// The names of the kinds of steps, by [`StepKind::index`].
pub(in crate::families::crossword) const STEP_NAMES: [&str; 5] =
    ["one_blank", "only_pair", "crossing", "one_place", "only_sign"];

#[derive(Debug, Clone, Copy)]
pub(in crate::families::crossword) struct Step {
    pub kind: StepKind,
    /// How many tiles were in the pool before the step.
    pub tiles_left: u32,
    /// The largest number that the player has to divide by, or 0.
    pub divisor: u32,
}

/// How a player finds the last blank of an equation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::families::crossword) enum Way {
    /// An `OnlyPair` step has found it already, together with the tile that it laid.
    Pair,
    Calculating,
    /// By trying the tiles, because the calculation is beyond the level's reach.
    Trying,
}

/// Each step fills one cell, except a `Crossing` that leaves several tiles.
#[derive(Debug, Clone, Copy)]
pub(in crate::families::crossword) enum StepKind {
    /// An equation has one blank left.
    OneBlank { equation: u8, offset: Offset, way: Way },
    /// Only one choice of tiles fits an equation's blanks. The step fills the first of them.
    OnlyPair { equation: u8, offset: Offset },
    /// A blank must suit both its equations. It is filled if that leaves one tile.
    Crossing { spot: Spot, across: TileSet, down: TileSet },
    /// A tile fits exactly as many blanks as it has copies, so it must go on each of them.
    OnePlace { spot: Spot },
    /// Only one sign can make an equation true: with its numbers, or with any tiles on its blanks.
    OnlySign { equation: u8, offset: Offset, tries_tiles: bool },
}

impl StepKind {
    pub(in crate::families::crossword) fn index(self) -> usize {
        match self {
            Self::OneBlank { .. } => 0,
            Self::OnlyPair { .. } => 1,
            Self::Crossing { .. } => 2,
            Self::OnePlace { .. } => 3,
            Self::OnlySign { .. } => 4,
        }
    }

    /// Whether it takes more than an equation with one blank.
    pub(in crate::families::crossword) fn is_logic(self) -> bool {
        !matches!(self, Self::OneBlank { .. } | Self::OnlySign { tries_tiles: false, .. })
    }

    /// The row and column of the cell that it is about.
    pub(in crate::families::crossword) fn place(self, level: &Level, board: &Board) -> (usize, usize) {
        match self {
            Self::OneBlank { equation, offset, .. }
            | Self::OnlyPair { equation, offset }
            | Self::OnlySign { equation, offset, .. } => {
                board.equations[usize::from(equation)].place(level, offset)
            }
            Self::Crossing { spot, .. } | Self::OnePlace { spot } => {
                let number = level.numbers()[usize::from(spot)];
                (number.row.into(), number.column.into())
            }
        }
    }

    /// Whether it fills that cell.
    pub(in crate::families::crossword) fn fills(self) -> bool {
        !matches!(self, Self::Crossing { across, down, .. } if (across & down).only().is_none())
    }

    /// The indices of the equations that the step reasons from.
    pub(in crate::families::crossword) fn equations(
        self,
        board: &Board,
    ) -> impl Iterator<Item = usize> + use<> {
        let lines = match self {
            Self::OneBlank { equation, .. }
            | Self::OnlyPair { equation, .. }
            | Self::OnlySign { equation, .. } => [equation, NONE],
            Self::Crossing { spot, .. } | Self::OnePlace { spot } => board.lines_at(spot),
        };
        lines.into_iter().filter(|&index| index != NONE).map(usize::from)
    }
}
