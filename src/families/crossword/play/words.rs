//! A step's reason, worded for a child. It is made of the step's terms alone.

use super::terms::{Term, Terms};
use crate::base::language::Language;
use crate::families::crossword::operator::Operator;
use crate::families::crossword::puzzle::Position;
use crate::puzzle::play::{Entry, Mark, Move, Role, Step};

/// What stands for open cells in a game, which shows no letters. The first is the step's own cell.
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
        let equation = |index: usize| {
            let cells = self.equations[index].iter().map(|&term| match term {
                Term::Filled(entry) => written(entry),
                Term::Open(cell) => name(cell),
            });
            Vec::from_iter(cells).join(" ")
        };
        let (first, cell, value) =
            (equation(0), name(self.cell), self.value.map(written).unwrap_or_default());
        let either = |tiles: &[u32]| list(tiles.iter().map(u32::to_string), language.pick("oder", "or"));
        match (self.name, self.calculation, &self.fitting) {
            (_, Some(calculation), _) => {
                let calculation = calculation.map(written).join(" ");
                language.pick(
                    format!("In {first} fehlt nur eine Zahl: Rechne {calculation}, das ergibt {value}."),
                    format!("Only one number is missing in {first}: work out {calculation}, which makes {value}."),
                )
            }
            (_, _, Some([across, down, both])) => {
                let (second, across, down, both) = (equation(1), either(across), either(down), either(both));
                language.pick(
                    format!("In {first} kann {cell} nur {across} sein, in {second} nur {down}. Zu beiden passt nur {both}."),
                    format!("In {first}, {cell} can only be {across}, and in {second} only {down}. So it is {both}."),
                )
            }
            ("one_blank", ..) => language.pick(
                format!("In {first} fehlt nur eine Zahl, und von deinen Kärtchen passt nur die {value}."),
                format!("Only one number is missing in {first}, and of your tiles only {value} fits."),
            ),
            ("only_pair", ..) => {
                let laid = self.open_cells().zip(&self.pair).map(|((cell, _), tile)| format!("{} = {tile}", name(cell)));
                let laid = list(laid, language.pick("und", "and"));
                language.pick(
                    format!("Probiere deine Kärtchen in {first} aus: Es geht nur mit {laid}."),
                    format!("Try your tiles in {first}: it only works with {laid}."),
                )
            }
            ("one_place", ..) => language.pick(
                format!("Jedes Kärtchen wird gebraucht. Die {value} hat keinen anderen Platz mehr, also gehört sie in {first} auf {cell}."),
                format!("Every tile is needed. The {value} has no other place left, so it goes on {cell} in {first}."),
            ),
            _ => {
                let sign = format!("{} ({value})", self.sign_in_words(language));
                match self.open_cells().count() {
                    1 => language.pick(
                        format!("Probiere die Rechenzeichen in {first} aus: Es stimmt nur mit {sign}."),
                        format!("Try the signs in {first}: it is only true with {sign}."),
                    ),
                    _ => language.pick(
                        format!("Probiere deine Kärtchen in {first} aus: Es geht nur mit {sign} auf {cell}."),
                        format!("Try your tiles in {first}: it only works with {sign} on {cell}."),
                    ),
                }
            }
        }
    }

    fn sign_in_words(&self, language: Language) -> &'static str {
        match self.value {
            Some(Entry::Sign('+')) => "plus",
            Some(Entry::Sign('-')) => "minus",
            Some(Entry::Sign('x')) => language.pick("mal", "times"),
            _ => language.pick("geteilt", "divided by"),
        }
    }
}

/// Such as `3, 6 and 9`.
pub(in crate::families::crossword) fn list(items: impl Iterator<Item = String>, conjunction: &str) -> String {
    match Vec::from_iter(items).as_slice() {
        [most @ .., last] if !most.is_empty() => format!("{} {conjunction} {last}", most.join(", ")),
        few => few.concat(),
    }
}
