//! A step's reason, worded for a child. It is made of the step's terms alone.

use super::terms::{Term, Terms};
use crate::base::language::{Language, key, say};
use crate::families::crossword::operator::Operator;
use crate::families::crossword::puzzle::Position;
use crate::puzzle::play::{Entry, Mark, Move, Role, Step};

/// A game's board has no letters, so a hint calls open cells by these shapes. The step's own cell gets the first.
const NUMBER_SHAPES: [&str; 12] = ["□", "△", "◇", "☆", "▽", "♡", "♧", "♤", "■", "▲", "◆", "★"];
const SIGN_SHAPES: [&str; 8] = ["○", "◎", "●", "◐", "◑", "◒", "◓", "◉"];

impl Terms {
    pub(super) fn step(&self, language: Language) -> Step {
        let Position { row, column } = self.cell;
        let own = Mark::cell(row, column, if self.value.is_some() { Role::Move } else { Role::Eliminated });
        let others = self.cells.iter().filter(|&&cell| cell != self.cell);
        Step {
            terms: serde_json::to_value(self).unwrap_or_default(),
            marks: std::iter::once(own)
                .chain(others.map(|cell| Mark::cell(cell.row, cell.column, Role::Reason)))
                .collect(),
            action: self.value.map(|value| Move::Write { row, column, value: Some(value) }),
            ..Step::plain(self.name, self.reason(language, |cell| self.shape_of(cell).to_owned()))
        }
    }

    /// The open cells of its equations, each with whether it takes a sign.
    fn open_cells(&self) -> impl Iterator<Item = (Position, bool)> {
        self.equations.iter().flat_map(|terms| terms.iter().enumerate()).filter_map(|(offset, &term)| {
            match term {
                Term::Open(cell) => Some((cell, offset % 2 == 1)),
                Term::Filled(_) => None,
            }
        })
    }

    fn shape_of(&self, cell: Position) -> &'static str {
        let is_sign = self.open_cells().any(|open| open == (cell, true));
        let mut alike = Vec::from_iter(self.open_cells().filter(|open| open.1 == is_sign).map(|open| open.0));
        alike.sort_by_key(|&other| other != self.cell);
        alike.dedup();
        let shapes: &[_] = if is_sign { &SIGN_SHAPES } else { &NUMBER_SHAPES };
        shapes[alike.iter().position(|&other| other == cell).unwrap_or(0)]
    }

    /// `name` tells what to call an open cell.
    pub(in crate::families::crossword) fn reason(
        &self,
        language: Language,
        name: impl Fn(Position) -> String,
    ) -> String {
        let written = |entry: Entry| match entry {
            Entry::Sign(sign) if let Some(operator) = Operator::from_typed(sign) => {
                operator.glyph(language).to_owned()
            }
            _ => entry.to_string(),
        };
        let written_equation = |index: usize| {
            let cells = self.equations[index].iter().map(|&term| match term {
                Term::Filled(entry) => written(entry),
                Term::Open(cell) => name(cell),
            });
            Vec::from_iter(cells).join(" ")
        };
        let equation = written_equation(0);
        let cell = name(self.cell);
        let value = self.value.map(written).unwrap_or_default();
        if let Some(calculation) = self.calculation {
            let calculation = calculation.map(written).join(" ");
            return say!(language, "crossword.hint.calculate", equation, calculation, value);
        }
        if let Some([fits_first, fits_second, fits_both]) = &self.fitting {
            return say!(
                language,
                "crossword.hint.crossing",
                first = equation,
                second = written_equation(1),
                cell,
                fits_first = language.one_of(fits_first),
                fits_second = language.one_of(fits_second),
                fits_both = language.one_of(fits_both),
            );
        }
        match self.name {
            "one_blank" => say!(language, "crossword.hint.one_blank", equation, value),
            "only_pair" => {
                let laid = self
                    .open_cells()
                    .zip(&self.pair)
                    .map(|((cell, _), tile)| format!("{} = {tile}", name(cell)));
                say!(language, "crossword.hint.only_pair", equation, tiles = language.all_of(laid))
            }
            "one_place" => say!(language, "crossword.hint.one_place", equation, value, cell),
            _ => {
                let sign_name = self.sign_name(language);
                match self.open_cells().count() {
                    1 => say!(language, "crossword.hint.only_sign", equation, sign_name, sign = value),
                    _ => say!(
                        language,
                        "crossword.hint.sign_with_tiles",
                        equation,
                        sign_name,
                        sign = value,
                        cell
                    ),
                }
            }
        }
    }

    fn sign_name(&self, language: Language) -> &'static str {
        language.text(match self.value {
            Some(Entry::Sign('+')) => key!("crossword.sign_name.plus"),
            Some(Entry::Sign('-')) => key!("crossword.sign_name.minus"),
            Some(Entry::Sign('x')) => key!("crossword.sign_name.times"),
            _ => key!("crossword.sign_name.divide"),
        })
    }
}
