//! How a hint writes equations, and a step's reason. Both are made of the step's terms alone.

use super::terms::{REST_OF_PAIR, Term, Terms, numbers_and_operators};
use crate::base::language::{Language, key, say};
use crate::families::crossword::numerals::Numerals;
use crate::families::crossword::operator::Operator;
use crate::families::crossword::puzzle::Position;
use crate::puzzle::play::{Entry, Mark, Move, Role, Step, Target};

/// A game's board has no letters, so a hint calls open cells by these shapes. The step's own cell gets the first.
const NUMBER_SHAPES: [&str; 12] = ["□", "△", "◇", "☆", "▽", "♡", "♧", "♤", "■", "▲", "◆", "★"];
const SIGN_SHAPES: [&str; 8] = ["○", "◎", "●", "◐", "◑", "◒", "◓", "◉"];

/// Writes the equations of one step, with the same name for an open cell wherever it occurs.
pub(super) struct Writer<'a> {
    pub equations: &'a [Vec<Term>],
    /// The cell that the step is about.
    pub own: Position,
    pub numerals: Numerals<'a>,
    /// The letters of the blanks for numbers, where the board shows any. A blank sign is always a circle.
    pub letters: Option<&'a dyn Fn(Position) -> String>,
}

impl Writer<'_> {
    /// The open cells of the equations, each with whether it takes a sign.
    pub(super) fn open_cells(&self) -> impl Iterator<Item = (Position, bool)> {
        self.equations.iter().flat_map(|terms| terms.iter().enumerate()).filter_map(|(offset, &term)| {
            match term {
                Term::Open(cell) => Some((cell, offset % 2 == 1)),
                Term::Filled(_) => None,
            }
        })
    }

    pub(super) fn name_of(&self, cell: Position) -> String {
        let is_sign = self.open_cells().any(|open| open == (cell, true));
        if let Some(letter_of) = self.letters.filter(|_| !is_sign) {
            return letter_of(cell);
        }
        let mut alike = Vec::from_iter(self.open_cells().filter(|open| open.1 == is_sign).map(|open| open.0));
        alike.sort_by_key(|&other| other != self.own);
        alike.dedup();
        let shapes: &[_] = if is_sign { &SIGN_SHAPES } else { &NUMBER_SHAPES };
        shapes[alike.iter().position(|&other| other == cell).unwrap_or(0)].to_owned()
    }

    pub(super) fn language(&self) -> Language {
        self.numerals.language
    }

    pub(super) fn entry(&self, entry: Entry) -> String {
        written(entry, false, self.numerals)
    }

    pub(super) fn equation(&self, index: usize) -> String {
        let terms = &self.equations[index];
        let cells = terms.iter().enumerate().map(|(offset, &term)| match term {
            Term::Filled(entry) => written(entry, (1..terms.len() - 1).contains(&offset), self.numerals),
            Term::Open(cell) => self.name_of(cell),
        });
        Vec::from_iter(cells).join(" ")
    }

    /// Two numbers and the sign between them.
    fn task(&self, [left, sign, right]: [Entry; 3]) -> String {
        format!("{} {} {}", self.entry(left), self.entry(sign), written(right, true, self.numerals))
    }

    /// Puts the order of operations before a sentence, if the level states one and it matters to an equation.
    pub(super) fn with_order(&self, sentence: String) -> String {
        let mixes_operators = |terms: &Vec<Term>| {
            let (_, operators) = numbers_and_operators(terms);
            let has = |wanted| {
                operators.iter().any(|sign| sign.is_none_or(|sign| sign.is_multiplicative() == wanted))
            };
            operators.len() > 1 && has(true) && has(false)
        };
        match self.numerals.order_of_operations() {
            Some(rule) if self.equations.iter().any(mixes_operators) => {
                format!("{rule} {sentence}")
            }
            _ => sentence,
        }
    }
}

pub(super) fn written(entry: Entry, follows_operator: bool, numerals: Numerals) -> String {
    match entry {
        Entry::Number(value) => numerals.in_square(value, follows_operator),
        Entry::Sign(sign) => Operator::from_typed(sign)
            .map_or(sign.into(), |operator| operator.glyph(numerals.language).to_owned()),
    }
}

impl From<Position> for Target {
    fn from(Position { row, column }: Position) -> Self {
        Self::Cell { row, column }
    }
}

impl Terms {
    pub(super) fn step(&self, numerals: Numerals) -> Step {
        let Position { row, column } = self.cell;
        let own = Mark::cell(row, column, if self.value.is_some() { Role::Move } else { Role::Eliminated });
        let others = Vec::from_iter(self.cells.iter().copied().filter(|&cell| cell != self.cell));
        let grounds = others.iter().map(|&cell| Mark { target: cell.into(), role: Role::Reason });
        let mut focus = Vec::from_iter(others.iter().chain([&self.cell]).map(|&cell| Target::from(cell)));
        focus.sort();
        let writer = Writer { equations: &self.equations, own: self.cell, numerals, letters: None };
        Step {
            terms: serde_json::to_value(self).unwrap_or_default(),
            focus,
            marks: std::iter::once(own).chain(grounds).collect(),
            action: self.value.map(|value| Move::Write { row, column, value: Some(value) }),
            ..Step::graded(
                self.name,
                self.nudge(&writer),
                writer.with_order(self.method(&writer)),
                self.reason(&writer),
            )
        }
    }

    /// The reason, for a board that shows the letter `letter_of` a cell in each blank for a number.
    pub(in crate::families::crossword) fn lettered_reason(
        &self,
        numerals: Numerals,
        letter_of: &dyn Fn(Position) -> String,
    ) -> String {
        self.reason(&Writer {
            equations: &self.equations,
            own: self.cell,
            numerals,
            letters: Some(letter_of),
        })
    }

    fn reason(&self, writer: &Writer) -> String {
        let language = writer.language();
        let equation = writer.equation(0);
        let cell = writer.name_of(self.cell);
        let value = self.value.map(|value| writer.entry(value)).unwrap_or_default();
        if let Some(calculation) = self.calculation {
            let calculation = writer.task(calculation);
            return say!(language, "crossword.hint.calculate", equation, calculation, value);
        }
        if !self.working.is_empty() {
            let calculations = self.working.iter().map(|&[left, sign, right, result]| {
                format!("{} = {}", writer.task([left, sign, right]), writer.entry(result))
            });
            return say!(
                language,
                "crossword.hint.working",
                equation,
                calculations = language.all_of(calculations),
                value
            );
        }
        if let Some([fits_first, fits_second, fits_both]) = &self.fitting {
            return say!(
                language,
                "crossword.hint.crossing",
                first = equation,
                second = writer.equation(1),
                cell,
                fits_first = writer.numerals.one_of(fits_first),
                fits_second = writer.numerals.one_of(fits_second),
                fits_both = writer.numerals.one_of(fits_both),
            );
        }
        match self.name {
            "one_blank" => say!(language, "crossword.hint.one_blank", equation, value),
            REST_OF_PAIR => say!(language, "crossword.hint.rest_of_pair", equation, value, cell),
            "only_pair" => {
                let open = writer.open_cells().map(|(cell, _)| writer.name_of(cell));
                let laid = open
                    .zip(&self.pair)
                    .map(|(name, &tile)| format!("{name} = {}", writer.numerals.number(tile)));
                say!(language, "crossword.hint.only_pair", equation, tiles = language.all_of(laid))
            }
            "one_place" => say!(language, "crossword.hint.one_place", equation, value, cell),
            _ => {
                let sign_name = self.sign_name(language);
                match writer.open_cells().count() {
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
