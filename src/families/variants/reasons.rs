//! Tells a step: its reason in a sentence, the terms for other wordings, and the marks to draw.

use std::fmt::Display;

use serde_json::{Map, Value, json};

use super::cells::{Cell, Cells, Digits, bits, digits_in};
use super::level::Level;
use super::solver::{AREA, COLUMN, Find, House, Houses, ROW, Technique};
use crate::base::language::Language;
use crate::puzzle::play::{Mark, Move, Role, Step};

/// A reason names no more combinations than this.
const MOST_COMBINATIONS: usize = 4;

pub(super) struct Teller<'a> {
    level: &'a Level,
    language: Language,
    has_boxes: bool,
}

impl<'a> Teller<'a> {
    pub(super) fn new(level: &'a Level, language: Language) -> Self {
        Self { level, language, has_boxes: level.layout.box_rows().is_some() }
    }

    pub(super) fn step(&self, find: &Find) -> Step {
        let moved: Cells = find.placed.iter().map(|&(cell, _)| cell).collect();
        let struck: Cells = find.struck.iter().map(|&(cell, _)| cell).collect();
        let pattern = match find.cage {
            Some(cage) => self.level.cages[cage].cells,
            None if (find.cells - moved).is_empty() => self.cells_of(find.houses),
            None => find.cells | find.outside,
        };
        let roles =
            [(moved, Role::Move), (pattern - moved - struck, Role::Reason), (struck, Role::Eliminated)];
        let marks = roles.into_iter().flat_map(|(cells, role)| {
            cells.into_iter().map(move |cell| Mark::cell(cell.row(), cell.column(), role))
        });
        Step {
            terms: self.terms(find),
            marks: marks.collect(),
            action: find.placed.map(|(cell, digit)| Move::number(cell.row(), cell.column(), digit.into())),
            ..Step::plain(find.technique.name(), self.reason(find))
        }
    }

    fn cells_of(&self, houses: Houses) -> Cells {
        let (layout, size) = (&self.level.layout, self.level.size());
        let one =
            |house: House| layout.lines().chain(layout.regions()).nth((house >> 4) * size + (house & 15));
        bits(houses).filter_map(one).fold(Cells::NONE, |all, cells| all | cells)
    }

    /// Only what the step has. Everything counts from 0, apart from digits.
    fn terms(&self, find: &Find) -> Value {
        let place = |cell: Cell| json!({ "row": cell.row(), "column": cell.column() });
        let entry =
            |(cell, digit): (Cell, u8)| json!({ "row": cell.row(), "column": cell.column(), "value": digit });
        let cells = |cells: Cells| cells.into_iter().map(place).collect::<Value>();
        let digits = |digits: Digits| digits_in(digits).collect::<Value>();
        let houses = |houses: Houses| {
            let kinds = ["row", "column", if self.has_boxes { "box" } else { "piece" }, "diagonal"];
            bits(houses)
                .map(|house| json!({ "kind": kinds[house >> 4], "index": house & 15 }))
                .collect::<Value>()
        };
        let mut terms = Map::new();
        terms.insert("score".into(), json!(find.technique.score()));
        if let Some(Value::Object(placed)) = find.placed.map(entry) {
            terms.extend(placed);
        }
        let others = [
            ("houses", houses(find.houses)),
            ("covers", houses(find.covers)),
            ("target", houses(find.target)),
            ("cage", json!(find.cage)),
            ("cells", cells(find.cells)),
            ("outside", cells(find.outside)),
            ("digits", digits(find.digits)),
            ("sum", json!((find.sum != 0).then_some(find.sum))),
            ("combinations", find.combinations.iter().copied().map(digits).collect()),
            ("struck", find.struck.iter().copied().map(entry).collect()),
        ];
        let is_there =
            |value: &Value| !value.is_null() && value.as_array().is_none_or(|list| !list.is_empty());
        terms.extend(
            others.into_iter().filter(|(_, value)| is_there(value)).map(|(key, value)| (key.into(), value)),
        );
        terms.into()
    }

    pub(super) fn reason(&self, find: &Find) -> String {
        let [german, english] = self.grounds(find);
        let grounds = self.language.pick(german, english);
        match (find.placed, self.language) {
            (Some((cell, digit)), Language::German) => {
                format!("{grounds}. Also steht in {} die {digit}.", self.cell(cell))
            }
            (Some((cell, digit)), Language::English) => format!("{grounds}, so {cell} is {digit}."),
            (None, Language::German) => format!("{grounds}. Streiche also {}.", self.struck(find)),
            (None, Language::English) => format!("{grounds}, which rules out {}.", self.struck(find)),
        }
    }

    /// Why the step holds, in German and in English, with the terms in the teller's language.
    fn grounds(&self, find: &Find) -> [String; 2] {
        use Technique as T;
        let (houses, covers, target) =
            (self.houses(find.houses), self.houses(find.covers), self.houses(find.target));
        let (cells, outside) = (self.cells(find.cells), self.cells(find.outside));
        let (digits, sum) = (self.all_of(digits_in(find.digits)), find.sum);
        let digit = find.placed.map_or(0, |(_, digit)| digit);
        let cage = find.cage.map_or_else(String::new, |cage| self.cage(cage));
        let total = find.houses.count_ones() as usize * self.level.size() * (self.level.size() + 1) / 2;
        let sets = self.combinations(find);
        macro_rules! both {
            ($german:literal, $english:literal) => {
                [format!($german), format!($english)]
            };
        }
        match find.technique {
            T::LastDigit => {
                both!("In {houses} ist nur noch ein Feld frei", "Only one cell of {houses} is empty")
            }
            T::SingleInArea | T::SingleInLine => both!(
                "In {houses} passt die {digit} nur in ein Feld",
                "Only one cell of {houses} can take the {digit}"
            ),
            T::NakedSingle => both!(
                "Für das markierte Feld sind alle anderen Zahlen ausgeschlossen",
                "Every other digit is ruled out in the marked cell"
            ),
            T::CageSingle => both!(
                "Im {cage} ist nur ein Feld frei, und zur Summe fehlt noch {sum}",
                "The {cage} has one empty cell and lacks {sum}"
            ),
            T::CageSum => both!(
                "Im {cage} müssen die freien Felder {sum} ergeben, und das geht nur mit {sets}",
                "The empty cells of the {cage} must add up to {sum}, and only {sets} can"
            ),
            T::CageCombination => both!(
                "Im {cage} müssen die freien Felder {sum} ergeben, und zu ihren Kandidaten passt das nur mit {sets}",
                "The empty cells of the {cage} must add up to {sum}, and their candidates allow only {sets}"
            ),
            T::CagePointing => both!(
                "Der {cage} geht nur mit {sets} auf, enthält also sicher {digits}",
                "The {cage} can be completed only by {sets}, and so must hold {digits}"
            ),
            T::InnieOfOne | T::InnieOfSeveral | T::Innies => both!(
                "Die Zahlen in {houses} ergeben {total}. Ohne die bekannten Zahlen und die Käfige darin bleibt {sum} für {cells}",
                "The digits of {houses} add up to {total}. Without the known digits and the cages inside, {sum} is left for {cells}"
            ),
            T::OutieOfOne | T::OutieOfSeveral | T::Outies => both!(
                "Die Zahlen in {houses} ergeben {total}. Die bekannten Zahlen und die Käfige dort ergeben {sum} mehr, weil sie mit {cells} hinausragen",
                "The digits of {houses} add up to {total}. The known digits and the cages there make {sum} more, as they stick out with {cells}"
            ),
            T::DirectPointing | T::DirectClaiming => both!(
                "In {houses} passt die {digits} nur in Felder, die auch in {covers} liegen, und dann bleibt ihr in {target} nur ein Feld",
                "In {houses} the {digits} must lie in {covers}, and that leaves it one cell in {target}"
            ),
            T::Pointing | T::Claiming | T::XWing | T::Swordfish | T::Jellyfish => both!(
                "In {houses} passt die {digits} nur in Felder, die auch in {covers} liegen",
                "In {houses} the {digits} must lie in {covers}"
            ),
            T::DirectHiddenPair | T::DirectHiddenTriple => both!(
                "In {houses} passen {digits} nur in {cells}, und dann bleibt der {digit} dort nur ein Feld",
                "In {houses} the digits {digits} fit only into {cells}, and that leaves the {digit} one cell there"
            ),
            T::HiddenPair | T::HiddenTriple | T::HiddenQuad => both!(
                "In {houses} passen {digits} nur in {cells}",
                "In {houses} the digits {digits} fit only into {cells}"
            ),
            T::NakedPair | T::NakedTriple | T::NakedQuad => both!(
                "In {houses} teilen sich {cells} die Zahlen {digits}",
                "In {houses} the cells {cells} share the digits {digits} between them"
            ),
            T::Leftovers => both!(
                "In {houses} stehen dieselben Zahlen wie in {covers}, und daher in {cells} dieselben wie in {outside}",
                "The digits of {houses} are those of {covers}, and so the digits of {cells} are those of {outside}"
            ),
        }
    }

    fn cell(&self, cell: Cell) -> String {
        self.language.pick(format!("Z{}S{}", cell.row() + 1, cell.column() + 1), cell.to_string())
    }

    fn cells(&self, cells: Cells) -> String {
        self.all_of(cells.into_iter().map(|cell| self.cell(cell)))
    }

    fn cage(&self, cage: usize) -> String {
        let cage = self.level.cages[cage];
        let (sum, first) = (cage.sum, self.cell(cage.cells.first().unwrap_or_default()));
        self.language.pick(format!("{sum}er-Käfig bei {first}"), format!("cage of {sum} at {first}"))
    }

    /// Houses of one kind, as they stand after the German "in".
    fn houses(&self, houses: Houses) -> String {
        let Some(first) = bits(houses).next() else { return String::new() };
        let (german, english) = match first >> 4 {
            ROW => (["Zeile", "den Zeilen"], ["row", "rows"]),
            COLUMN => (["Spalte", "den Spalten"], ["column", "columns"]),
            AREA if self.has_boxes => (["Block", "den Blöcken"], ["box", "boxes"]),
            AREA => (["Teil", "den Teilen"], ["piece", "pieces"]),
            _ => {
                let names = self.language.pick(
                    ["der fallenden Diagonale", "der steigenden Diagonale"],
                    ["the falling diagonal", "the rising diagonal"],
                );
                return names[first & 1].to_owned();
            }
        };
        let noun = self.language.pick(german, english)[usize::from(houses.count_ones() > 1)];
        format!("{noun} {}", self.all_of(bits(houses).map(|house| (house & 15) + 1)))
    }

    /// `1+4 or 2+3`.
    fn combinations(&self, find: &Find) -> String {
        let count = find.combinations.len();
        if count > MOST_COMBINATIONS {
            return format!("{count} {}", self.language.pick("Kombinationen", "combinations"));
        }
        let added =
            |&set: &Digits| digits_in(set).map(|digit| digit.to_string()).collect::<Vec<_>>().join("+");
        list(find.combinations.iter().map(added), self.language.pick("oder", "or"))
    }

    /// `3 and 4 in r1c1 and r1c2; 5 in r1c3`.
    fn struck(&self, find: &Find) -> String {
        let mut groups: Vec<(Vec<u8>, Cells)> = Vec::new();
        for cell in find.struck.iter().map(|&(cell, _)| cell).collect::<Cells>() {
            let own = find.struck.iter().filter(|struck| struck.0 == cell).map(|struck| struck.1).collect();
            match groups.iter_mut().find(|(digits, _)| *digits == own) {
                Some((_, cells)) => *cells |= Cells::of(cell),
                None => groups.push((own, Cells::of(cell))),
            }
        }
        let told = groups
            .into_iter()
            .map(|(digits, cells)| format!("{} in {}", self.all_of(digits), self.cells(cells)));
        told.collect::<Vec<_>>().join("; ")
    }

    fn all_of(&self, items: impl IntoIterator<Item = impl Display>) -> String {
        list(items, self.language.pick("und", "and"))
    }
}

/// `1, 2 and 3`.
pub(super) fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}
