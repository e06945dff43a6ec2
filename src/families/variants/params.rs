//! The keys of a profile, and what they demand of a level.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::cells::{Cell, Cells, MAX_SIZE, MIN_SIZE, PerCell};
use super::layout::{Layout, fits_boxes, usual_box_rows};
use super::solver::{Technique, Techniques};
use crate::base::score::Score;
use crate::families::sudoku_shared::Grade;
use crate::puzzle::{ParamError, Symmetry};

/// The most cages of one cell in a hard killer.
const MOST_SINGLE_CELLS_IF_HARD: usize = 2;
/// The most cages of one cell that the generator cuts in any other killer, for every 81 cells.
const MOST_SINGLE_CELLS: usize = 4;

/// A profile's `[params]`. docs/variants.md explains each key.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Params {
    pub(super) size: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) box_rows: Option<u32>,
    pub(super) jigsaw: bool,
    pub(super) diagonals: bool,
    pub(super) killer: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) max_cage_size: Option<u32>,
    pub(super) difficulty: Difficulty,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) min_score: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) max_score: Option<Score>,
    pub(super) symmetry: Symmetry,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) min_givens: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) max_givens: Option<u32>,
}

impl Default for Params {
    fn default() -> Self {
        Self {
            size: 9,
            box_rows: None,
            jigsaw: false,
            diagonals: false,
            killer: false,
            max_cage_size: None,
            difficulty: Difficulty::Any,
            min_score: None,
            max_score: None,
            symmetry: Symmetry::None,
            min_givens: None,
            max_givens: None,
        }
    }
}

/// The value of the key `difficulty`: a grade, or any.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Difficulty {
    Easy,
    Medium,
    Hard,
    Any,
}

impl Difficulty {
    /// The scores that it allows.
    pub(super) fn band(self) -> RangeInclusive<Score> {
        match self {
            Self::Easy => Grade::Easy.scores(),
            Self::Medium => Grade::Medium.scores(),
            Self::Hard => Grade::Hard.scores(),
            Self::Any => *Grade::Easy.scores().start()..=*Grade::Extreme.scores().end(),
        }
    }

    /// The lowest difficulty that allows scores up to `ceiling`. Above the hard band that is `Any`.
    fn up_to(ceiling: Score) -> Self {
        let mut grades = [Self::Easy, Self::Medium, Self::Hard].into_iter();
        grades.find(|grade| ceiling <= *grade.band().end()).unwrap_or(Self::Any)
    }
}

/// Checked parameters.
#[derive(Debug, Clone)]
pub(super) struct Demands {
    /// The boxes. For a jigsaw, these are the areas from which its pieces grow.
    pub layout: Layout,
    pub jigsaw: bool,
    pub killer: bool,
    pub max_cage_size: usize,
    pub max_single_cells: Option<usize>,
    /// The scores that a level may have.
    pub band: RangeInclusive<Score>,
    /// The techniques that score no higher than the band.
    pub allowed: Techniques,
    /// The techniques that score below the band. A level that they solve alone is too easy.
    pub too_easy: Techniques,
    pub symmetry: Symmetry,
    /// The mirror image of each cell under the symmetry.
    pub partners: PerCell<Cell>,
    pub givens: RangeInclusive<usize>,
    /// Each level aims at a random number of givens from this range.
    pub aim: RangeInclusive<usize>,
}

impl Demands {
    pub(super) fn new(params: &Params) -> Result<Self, ParamError> {
        let size = params.size as usize;
        if !(MIN_SIZE..=MAX_SIZE).contains(&size) {
            return Err(ParamError::new(
                "size",
                format!("must be from {MIN_SIZE} to {MAX_SIZE}, not {size}"),
            ));
        }
        let layout = layout_of(params, size)?;
        let band = band_of(params)?;
        let techniques = Techniques::for_grid(params.jigsaw, params.killer);
        let is_hard_killer = params.killer && params.difficulty == Difficulty::Hard;
        let (givens, aim) = givens_of(params, size, *band.end())?;
        let mut partners = PerCell::default();
        for cell in Cell::all(size) {
            partners[cell] = Cell::from_index(params.symmetry.partner(cell.index(size), size), size);
        }
        Ok(Self {
            layout,
            jigsaw: params.jigsaw,
            killer: params.killer,
            max_cage_size: max_cage_size_of(params, size)?,
            max_single_cells: is_hard_killer.then_some(MOST_SINGLE_CELLS_IF_HARD),

            allowed: techniques.scoring(|score| score <= *band.end()),
            too_easy: techniques.scoring(|score| score < *band.start()),
            band,
            symmetry: params.symmetry,
            partners,
            givens,
            aim,
        })
    }

    pub(super) fn size(&self) -> usize {
        self.layout.size
    }

    /// The difficulty that decides the sizes of the cages.
    pub(super) fn style(&self) -> Difficulty {
        Difficulty::up_to(*self.band.end())
    }

    /// How many cages of one cell the generator may cut.
    pub(super) fn single_cells(&self) -> usize {
        self.max_single_cells.unwrap_or(MOST_SINGLE_CELLS * self.size().pow(2).div_ceil(81))
    }

    /// The mirror image of these cells under the profile's symmetry.
    pub(super) fn image(&self, cells: Cells) -> Cells {
        match self.symmetry {
            Symmetry::None => cells,
            _ => cells.into_iter().map(|cell| self.partners[cell]).collect(),
        }
    }
}

fn layout_of(params: &Params, size: usize) -> Result<Layout, ParamError> {
    let height = match (params.box_rows.map(|rows| rows as usize), params.jigsaw) {
        (Some(_), true) => return Err(ParamError::new("box_rows", "a jigsaw has no boxes")),
        (None, true) => usual_box_rows(size).unwrap_or(size.isqrt()),
        (Some(rows), false) if fits_boxes(size, rows) => rows,
        (Some(rows), false) => {
            let message = format!("boxes of {rows} rows do not tile a {size}×{size} grid");
            return Err(ParamError::new("box_rows", message));
        }
        (None, false) => usual_box_rows(size).ok_or_else(|| {
            ParamError::new("size", format!("no boxes tile a {size}×{size} grid; it needs jigsaw = true"))
        })?,
    };
    Ok(Layout::banded(size, height, params.diagonals))
}

fn max_cage_size_of(params: &Params, size: usize) -> Result<usize, ParamError> {
    match params.max_cage_size.map(|most| most as usize) {
        None => Ok((size - 1).min(if size < 8 { 4 } else { 5 })),
        Some(_) if !params.killer => Err(ParamError::new("max_cage_size", "cages need killer = true")),
        Some(most) if (2..=size).contains(&most) => Ok(most),
        Some(most) => Err(ParamError::new("max_cage_size", format!("must be from 2 to {size}, not {most}"))),
    }
}

/// The band of the difficulty, narrowed by `min_score` and `max_score`.
fn band_of(params: &Params) -> Result<RangeInclusive<Score>, ParamError> {
    let (lowest, highest) = params.difficulty.band().into_inner();
    let outside = |key, score: Score, side: &str, end: Score| {
        let message = format!("{score} is {side} at {end}; choose another difficulty, or \"any\"");
        Err(ParamError::new(key, message))
    };
    let (floor, ceiling) = (params.min_score.unwrap_or(lowest), params.max_score.unwrap_or(highest));
    let easiest = Technique::LastDigit.score();
    if floor > highest {
        outside("min_score", floor, "above the band of this difficulty, which ends", highest)
    } else if ceiling < lowest {
        outside("max_score", ceiling, "below the band of this difficulty, which starts", lowest)
    } else if floor > ceiling {
        Err(ParamError::new("min_score", format!("{floor} is above max_score {ceiling}")))
    } else if ceiling < easiest {
        Err(ParamError::new("max_score", format!("the easiest step already scores {easiest}")))
    } else {
        Ok(floor.max(lowest)..=ceiling.min(highest))
    }
}

/// The numbers of givens that a level may have, and the numbers that it aims at.
fn givens_of(
    params: &Params,
    size: usize,
    ceiling: Score,
) -> Result<(RangeInclusive<usize>, RangeInclusive<usize>), ParamError> {
    let cells = size * size;
    let has_no_givens = params.killer && params.difficulty == Difficulty::Hard && params.min_givens.is_none();
    let low = params.min_givens.map_or(0, |low| low as usize);
    let high = params.max_givens.map_or(if has_no_givens { 0 } else { cells - 1 }, |high| high as usize);
    if low >= cells {
        return Err(ParamError::new(
            "min_givens",
            format!("{low} leaves no empty cell: the grid has {cells} cells"),
        ));
    } else if high > cells {
        return Err(ParamError::new("max_givens", format!("{high} is too many: the grid has {cells} cells")));
    } else if low > high {
        return Err(ParamError::new("min_givens", format!("{low} is above max_givens {high}")));
    } else if !params.killer && high + 1 < size {
        let message = format!("{high} is too few: with two digits missing, they could change places");
        return Err(ParamError::new("max_givens", message));
    }
    let high = high.min(cells - 1);
    if params.min_givens.is_some() && params.max_givens.is_some() {
        return Ok((low..=high, low..=high));
    }
    // The givens of a sparse puzzle, in percent of the cells. A larger grid needs more. Pieces and
    // diagonals constrain the digits more, so they need fewer.
    let sparse = 22 + size - 2 * usize::from(params.jigsaw) - 3 * usize::from(params.diagonals);
    let percent = match (Difficulty::up_to(ceiling), params.killer) {
        (Difficulty::Easy, false) => [sparse + 7, sparse + 16],
        (Difficulty::Medium, false) => [sparse, sparse + 7],
        (Difficulty::Easy, true) => [sparse - 14, sparse - 4],
        _ => [0, 0],
    };
    let [fewest, most] = percent.map(|percent| (cells * percent / 100).clamp(low, high));
    Ok((low..=high, fewest..=most))
}
