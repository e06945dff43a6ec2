//! Why a step holds, in a player's words.
//!
//! Singles are worded for a child. Beyond them English takes the solver's own sentence, and German
//! is worded from the step's marks, which is all that its terms hold.

use std::fmt::Display;

use crate::base::language::Language;
use crate::families::sudoku::logic::{Candidate, Marks, Role, Step, Strategy};
use crate::families::sudoku::{Cell, Digit, House};

pub(in crate::families::sudoku) fn reason(step: &Step, language: Language) -> String {
    single(step, language).unwrap_or_else(|| match language {
        Language::German => format!("{}: {}. {}.", title(step.strategy), premise(step), conclusion(step)),
        Language::English => format!("{}: {}", step.strategy.title(), step.reason),
    })
}

pub(super) fn trial(Candidate { cell, digit }: Candidate, language: Language) -> String {
    let place = place(cell, language);
    language.pick(
        format!("Hier hilft nur Ausprobieren: In {place} führt nur die {digit} zur Lösung."),
        format!("Only trying helps here: in {place}, only the {digit} leads to the solution."),
    )
}

fn single(step: &Step, language: Language) -> Option<String> {
    let Candidate { cell, digit } = *step.placements.first()?;
    let place = place(cell, language);
    Some(match (step.strategy, step.marks.houses.first().copied()) {
        (Strategy::LastDigit, Some(house)) => language.pick(
            format!("In {} fehlt nur noch die {digit}. Sie kommt in {place}.", name(house)),
            format!("Only the {digit} is missing from {house}. It goes into {place}."),
        ),
        (Strategy::HiddenSingle, Some(house)) => language.pick(
            format!("In {} passt die {digit} nur in ein Feld: {place}.", name(house)),
            format!("In {house}, the {digit} fits into only one cell: {place}."),
        ),
        (Strategy::NakedSingle, _) => language.pick(
            format!("In {place} passt nur die {digit}. Jede andere Zahl ist dort ausgeschlossen."),
            format!("Only the {digit} fits into {place}. Every other number is ruled out there."),
        ),
        _ => return None,
    })
}

fn place(cell: Cell, language: Language) -> String {
    let [row, column] = language.pick(["Zeile", "Spalte"], ["row", "column"]);
    format!("{row} {}, {column} {}", cell.row() + 1, cell.column() + 1)
}

/// German players use the English names of all other patterns.
fn title(strategy: Strategy) -> &'static str {
    use Strategy::*;
    match strategy {
        DirectPointing | LockedCandidateT1 => "Block-Reihe-Test",
        DirectClaiming | LockedCandidateT2 => "Reihe-Block-Test",
        NakedPair | LockedPair => "Nacktes Paar",
        NakedTriple => "Nackter Drilling",
        NakedQuad => "Nackter Vierling",
        DirectHiddenPair | HiddenPair => "Verstecktes Paar",
        DirectHiddenTriple | HiddenTriple => "Versteckter Drilling",
        HiddenQuad => "Versteckter Vierling",
        Swordfish => "Schwertfisch",
        EmptyRectangle => "Leeres Rechteck",
        UniqueRectangleT1 | UniqueRectangleT2 | UniqueRectangleT3 | UniqueRectangleT4 => {
            "Verbotenes Rechteck"
        }
        UniqueRectangleT7 => "Verstecktes Rechteck",
        UniqueLoop => "Verbotene Schleife",
        SimpleColoringT1 | SimpleColoringT2 => "Färben",
        XChain | ThreeLinkFish => "X-Kette",
        XyChain => "XY-Kette",
        AlternatingChain => "Kette",
        XChainLoop | XyChainLoop | AlternatingChainLoop => "Geschlossene Kette",
        _ => strategy.title(),
    }
}

fn premise(step: &Step) -> String {
    use Strategy::*;
    const SWAP: &str = "Das Rätsel hat nur eine Lösung, und so darf in den markierten Feldern kein Muster entstehen, dessen Zahlen sich vertauschen lassen";
    let (marks, houses) = (&step.marks, &step.marks.houses);
    let house = |index: usize| list(houses.get(index).copied().map(name), "");
    let (cells, digits) = having(marks, Role::Pattern);
    let (cells, digits) = (all_of(cells), list(digits, "und"));
    let (holders, key) = having(marks, Role::Key);
    let (holders, key) = (one_of(holders), list(key, "und"));
    let locked = || format!("Die {digits} kann in {} nur in {} stehen ({cells})", house(0), house(1));
    let naked = || format!("In {} passen in {cells} nur {digits}, die damit vergeben sind", house(0));
    let hidden = || format!("In {} passen {digits} nur in {cells}, die damit besetzt sind", house(0));
    let pivot = || all_of(marks.links.iter().take(1).flat_map(|link| &link.from).map(|from| from.cell));
    match step.strategy {
        LastDigit | HiddenSingle | NakedSingle => format!("Für die {key} bleibt nur {holders}"),
        LockedCandidateT1 | LockedCandidateT2 => locked(),
        DirectPointing | DirectClaiming => {
            format!("{}. So bleibt ihr in {} nur ein Platz", locked(), house(2))
        }
        NakedPair | NakedTriple | NakedQuad => naked(),
        LockedPair => format!("{}, auch für {}", naked(), house(1)),
        HiddenPair | HiddenTriple | HiddenQuad => hidden(),
        DirectHiddenPair | DirectHiddenTriple => {
            format!("{}. So bleibt der {key} dort nur ein Platz", hidden())
        }
        XWing | Swordfish | Jellyfish => {
            let (bases, covers) = houses.split_at(houses.len() / 2);
            let [bases, covers] = [bases, covers].map(|lines| list(lines.iter().copied().map(name), "und"));
            format!("In {bases} passt die {digits} nur in {covers} und ist für diese damit vergeben")
        }
        Skyscraper | TwoStringKite | TurbotFish | EmptyRectangle | GroupedTurbotFish | ThreeLinkFish
        | XChain | XyChain | AlternatingChain => {
            format!("{}. An mindestens einem Ende der Kette steht also die genannte Zahl", chain(marks, 0))
        }
        XChainLoop | XyChainLoop | AlternatingChainLoop => format!(
            "{}. Damit schließt sich der Kreis: Entweder stimmt all das, oder überall das Gegenteil",
            chain(marks, 1)
        ),
        XyWing | XyzWing | WxyzWing => {
            format!("Welche Zahl auch in {} kommt, die {key} steht dann in {holders}", pivot())
        }
        AlsWing if key.is_empty() => {
            format!("In {cells} passen nur {digits}, keine davon doppelt, und alle sind damit vergeben")
        }
        AlsWing => format!(
            "Steht in {} nicht die {key}, so brauchen die anderen markierten Felder in {} alle ihre übrigen Zahlen. In jedem Fall steht die {key} in {holders}",
            pivot(),
            house(0)
        ),
        ChuteRemotePair => format!(
            "Stünde in {cells} zweimal die {digits}, so hätte sie in {} keinen Platz mehr. Die {key} steht deshalb in {holders}",
            house(0)
        ),
        SimpleColoringT1 => colors(marks),
        SimpleColoringT2 => format!("{}. Aber zwei Felder der einen Gruppe sehen einander", colors(marks)),
        UniqueRectangleT1 | UniqueRectangleT2 | UniqueRectangleT3 | UniqueRectangleT4 | UniqueLoop => {
            format!("{SWAP}. {}", guards(marks))
        }
        UniqueRectangleT7 => format!(
            "{SWAP}. Die {key} hat in {} und {} keinen Platz außerhalb, sodass die andere Zahl in deren Schnittpunkt das Muster erzwingen würde",
            house(0),
            house(1)
        ),
        Bug => format!(
            "Hätte jedes leere Feld zwei Kandidaten und jede Zahl überall zwei Plätze, so wäre die Lösung nicht eindeutig. {}",
            guards(marks)
        ),
    }
}

/// The links as claims that follow from each other, without the `closing` ones at the end.
fn chain(marks: &Marks, closing: usize) -> String {
    let claim = |group: &[Candidate], holds: bool| {
        let digit = list(group.first().map(|first| first.digit), "");
        let cells = one_of(group.iter().map(|member| member.cell));
        format!("die {digit} {}in {cells}", if holds { "" } else { "nicht " })
    };
    let links = &marks.links[..marks.links.len().saturating_sub(closing)];
    let start = list(links.first().map(|first| claim(&first.from, false)), "");
    let claims: Vec<_> = links.iter().map(|link| claim(&link.to, link.strong)).collect();
    format!("Steht {start}, dann steht {}", claims.join(", dann "))
}

fn colors(marks: &Marks) -> String {
    let [(off, digit), (on, _)] = [Role::Off, Role::On].map(|role| having(marks, role));
    format!(
        "Folgt man den Stellen, an denen die {} nur zwei Plätze hat, so steht sie entweder in {} oder in {}",
        list(digit, ""),
        all_of(off),
        all_of(on)
    )
}

/// The candidates of which one keeps a pattern from having two solutions.
fn guards(marks: &Marks) -> String {
    let keys = marks.candidates.iter().filter(|mark| mark.role == Role::Key);
    let keys = list(keys.map(|mark| format!("die {} in {}", mark.digit, short(mark.cell))), "oder");
    match marks.houses.first() {
        Some(&house) => format!("Deshalb steht {keys}, was in {} keine andere Wahl lässt", name(house)),
        None => format!("Deshalb steht {keys}"),
    }
}

fn conclusion(step: &Step) -> String {
    if let Some(&Candidate { cell, digit }) = step.placements.first() {
        return format!("Also kommt die {digit} in {}", place(cell, Language::German));
    }
    let mut digits_of: Vec<(Vec<Cell>, Vec<Digit>)> = Vec::new();
    for digit in distinct(step.eliminations.iter().map(|struck| struck.digit)) {
        let struck = step.eliminations.iter().filter(|struck| struck.digit == digit);
        let cells: Vec<Cell> = struck.map(|struck| struck.cell).collect();
        match digits_of.binary_search_by(|(known, _)| known.cmp(&cells)) {
            Ok(index) => digits_of[index].1.push(digit),
            Err(index) => digits_of.insert(index, (cells, vec![digit])),
        }
    }
    let clause = |(cells, digits)| format!("in {} keine {}", all_of(cells), list(digits, "oder"));
    format!("Also steht {}", digits_of.into_iter().map(clause).collect::<Vec<_>>().join("; "))
}

/// The cells and the digits of the candidates that have this role.
fn having(marks: &Marks, role: Role) -> (Vec<Cell>, Vec<Digit>) {
    let marked = marks.candidates.iter().filter(|mark| mark.role == role);
    (distinct(marked.clone().map(|mark| mark.cell)), distinct(marked.map(|mark| mark.digit)))
}

/// The items in order, each once.
fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort();
    items.dedup();
    items
}

fn name(house: House) -> String {
    let kind = match house {
        House::Row(_) => "Zeile",
        House::Column(_) => "Spalte",
        House::Box(_) => "Block",
    };
    format!("{kind} {}", house.name_and_number().1)
}

/// `Z1S5`, for Zeile and Spalte.
fn short(cell: Cell) -> String {
    format!("Z{}S{}", cell.row() + 1, cell.column() + 1)
}

fn all_of(cells: impl IntoIterator<Item = Cell>) -> String {
    list(cells.into_iter().map(short), "und")
}

fn one_of(cells: impl IntoIterator<Item = Cell>) -> String {
    list(cells.into_iter().map(short), "oder")
}

fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}
