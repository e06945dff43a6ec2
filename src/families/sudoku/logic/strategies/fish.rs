//! X-wing, swordfish and jellyfish.

use super::subsets::each_tight_choice;
use super::{Cells, Flow, GO_ON, Hunt, Nine, Role, Unit, View, Why, list, named};

type Line = fn(usize) -> Unit;

pub(super) fn find(view: &View, hunt: &mut Hunt, size: usize) -> Flow {
    for digit in view.loose_digits() {
        for (base, cover) in [(Unit::row as Line, Unit::column as Line), (Unit::column, Unit::row)] {
            let places = std::array::from_fn(|line| view.places_by_digit().set(base(line), digit));
            each_tight_choice(&places, size, &mut |bases, covers| {
                let fish = cells(bases, base) & view.cells(digit);
                hunt.offer(view.strike(Nine::single(digit), cells(covers, cover) - fish), |why| {
                    why.mark(Role::Pattern, Nine::single(digit), fish);
                    let (bases, covers) = (names(why, bases, base), names(why, covers, cover));
                    format!(
                        "In {bases}, the digit {} fits only into {covers} and is used up for them",
                        named(digit)
                    )
                })
            })?;
        }
    }
    GO_ON
}

fn cells(numbers: Nine, line: Line) -> Cells {
    numbers.into_iter().fold(Cells::NONE, |all, number| all | line(number).cells())
}

/// `rows 1 and 5`.
fn names(why: &mut Why, numbers: Nine, line: Line) -> String {
    let (mut kind, mut names) = ("", Vec::new());
    for number in numbers {
        let (name, number) = why.house(line(number)).name_and_number();
        kind = name;
        names.push(number);
    }
    format!("{kind}s {}", list(names, "and"))
}
