//! The keys of a profile, and what they demand of a level.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::cells::{Cell, Cells, MAX_SIZE, MIN_SIZE, PerCell};
use super::layout::{Layout, fits_boxes, usual_box_rows};
use super::solver::{Technique, Techniques};
use crate::base::rng::hash64;
use crate::base::score::Score;
use crate::families::sudoku_shared::Grade;
use crate::puzzle::play::ConstraintKind;
use crate::puzzle::{ParamError, Symmetry, is_default};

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
    #[serde(skip_serializing_if = "is_default")]
    pub(super) kropki: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) thermo: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) arrow: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) whispers: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) renban: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) anti_knight: bool,
    /// With `false`, cages need not tile the grid, and a level need not depend on its constraints.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) house_style: Option<bool>,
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
            kropki: false,
            thermo: false,
            arrow: false,
            whispers: false,
            renban: false,
            anti_knight: false,
            house_style: None,
        }
    }
}

/// A key that turns on some kinds of constraints.
#[derive(Debug)]
pub(super) struct Switch {
    pub kinds: &'static [ConstraintKind],
    pub flag: fn(&mut Params) -> &mut bool,
}

pub(super) static SWITCHES: [Switch; 6] = [
    Switch {
        kinds: &[ConstraintKind::WhiteDot, ConstraintKind::BlackDot],
        flag: |params| &mut params.kropki,
    },
    Switch { kinds: &[ConstraintKind::Thermo], flag: |params| &mut params.thermo },
    Switch { kinds: &[ConstraintKind::Arrow], flag: |params| &mut params.arrow },
    Switch { kinds: &[ConstraintKind::Whisper], flag: |params| &mut params.whispers },
    Switch { kinds: &[ConstraintKind::Renban], flag: |params| &mut params.renban },
    Switch { kinds: &[ConstraintKind::AntiKnight], flag: |params| &mut params.anti_knight },
];

/// The value of the key `difficulty`: a grade, or any.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Difficulty {
    Easy,
    Medium,
    Hard,
    Expert,
    Any,
}

impl Difficulty {
    /// The scores that it allows.
    pub(super) fn band(self) -> RangeInclusive<Score> {
        match self {
            Self::Easy => Grade::Easy.scores(),
            Self::Medium => Grade::Medium.scores(),
            Self::Hard => Grade::Hard.scores(),
            Self::Expert => Grade::Expert.scores(),
            Self::Any => *Grade::Easy.scores().start()..=*Grade::Extreme.scores().end(),
        }
    }

    fn is_hard_or_expert(self) -> bool {
        matches!(self, Self::Hard | Self::Expert)
    }

    /// The lowest difficulty that allows scores up to `ceiling`. Above the expert band that is `Any`.
    fn up_to(ceiling: Score) -> Self {
        let mut grades = [Self::Easy, Self::Medium, Self::Hard, Self::Expert].into_iter();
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
    /// The keys for constraints that are turned on.
    pub switches: Vec<&'static Switch>,
    pub house_style: bool,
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
    /// A hash of the parameters.
    pub salt: u64,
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
        let switches = Vec::from_iter(SWITCHES.iter().filter(|switch| *(switch.flag)(&mut params.clone())));
        let kinds = Vec::from_iter(switches.iter().flat_map(|switch| switch.kinds).copied());
        let techniques = Techniques::for_grid(params.jigsaw, params.killer, kinds.iter().copied());
        let is_hard_killer = params.killer && params.difficulty.is_hard_or_expert();
        let (givens, aim) = givens_of(params, &kinds, size, *band.end())?;
        let mut partners = PerCell::default();
        for cell in Cell::all(size) {
            partners[cell] = Cell::from_index(params.symmetry.partner(cell.index(size), size), size);
        }
        Ok(Self {
            layout,
            jigsaw: params.jigsaw,
            killer: params.killer,
            switches,
            house_style: params.house_style.unwrap_or(true),
            max_cage_size: max_cage_size_of(params, size)?,
            max_single_cells: is_hard_killer.then_some(MOST_SINGLE_CELLS_IF_HARD),

            allowed: techniques.scoring(|score| score <= *band.end()),
            too_easy: techniques.scoring(|score| score < *band.start()),
            band,
            symmetry: params.symmetry,
            partners,
            givens,
            aim,
            salt: hash64(
                &serde_json::to_vec(&Params { house_style: None, ..params.clone() }).unwrap_or_default(),
            ),
        })
    }

    pub(super) fn size(&self) -> usize {
        self.layout.size
    }

    /// The kinds of constraints that a level may have.
    pub(super) fn kinds(&self) -> impl Iterator<Item = ConstraintKind> + Clone {
        self.switches.iter().flat_map(|switch| switch.kinds).copied()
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
    kinds: &[ConstraintKind],
    size: usize,
    ceiling: Score,
) -> Result<(RangeInclusive<usize>, RangeInclusive<usize>), ParamError> {
    let cells = size * size;
    let has_no_givens = params.killer && params.difficulty.is_hard_or_expert() && params.min_givens.is_none();
    let has_dots_or_lines = kinds.iter().any(|&kind| kind != ConstraintKind::AntiKnight);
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
    } else if !params.killer && !has_dots_or_lines && high + 1 < size {
        let message = format!("{high} is too few: with two digits missing, they could change places");
        return Err(ParamError::new("max_givens", message));
    }
    let high = high.min(cells - 1);
    if params.min_givens.is_some() && params.max_givens.is_some() {
        return Ok((low..=high, low..=high));
    }
    // The givens of a sparse puzzle, in percent of the cells. A larger grid needs more. Pieces and
    // diagonals constrain the digits more, so they need fewer.
    let sparse = 22 + size
        - 2 * usize::from(params.jigsaw)
        - 3 * usize::from(params.diagonals)
        - 9 * usize::from(params.anti_knight);
    let percent = match (Difficulty::up_to(ceiling), params.killer) {
        (Difficulty::Easy, _) if has_dots_or_lines => [sparse.saturating_sub(14), sparse - 6],
        (Difficulty::Medium, false) if has_dots_or_lines => {
            [sparse.saturating_sub(25), sparse.saturating_sub(16)]
        }
        (Difficulty::Easy, false) => [sparse + 7, sparse + 16],
        (Difficulty::Medium, false) => [sparse, sparse + 7],
        (Difficulty::Easy, true) => [sparse.saturating_sub(14), sparse - 4],
        _ => [0, 0],
    };
    let [fewest, most] = percent.map(|percent| (cells * percent / 100).clamp(low, high));
    Ok((low..=high, fewest..=most))
}
