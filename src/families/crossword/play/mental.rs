//! How a child works out one calculation, as primary school teaches it.
//!
//! Each operator lists the *ways* that suit a task, the best first.

use crate::base::language::{Key, Language, key, say};
use crate::families::crossword::operator::Operator;

/// The times tables that children learn by heart go up to this factor.
const TABLE: u32 = 10;
/// A number with more places than this that are not 0 is too long to split in one's head.
const MOST_PARTS: usize = 3;

/// The ways to work out a task whose numbers and result are natural. The last mentions only the task's own numbers.
pub(super) fn ways(left: u32, operator: Operator, right: u32, language: Language) -> Vec<String> {
    let ways = Ways { language, found: Vec::new() };
    let smaller = left.min(right);
    let larger = left.max(right);
    match operator {
        Operator::Plus => ways.for_sum(larger, smaller),
        Operator::Minus => ways.for_difference(left, right),
        Operator::Times => ways.for_product(larger, smaller),
        Operator::Divide => ways.for_quotient(left, right),
    }
}

/// Collects the ways that suit a task.
struct Ways {
    language: Language,
    found: Vec<String>,
}

impl Ways {
    fn add(&mut self, way: String) {
        self.found.push(way);
    }

    fn task(&self, left: u32, operator: Operator, right: u32) -> String {
        format!("{left} {} {right}", operator.glyph(self.language))
    }

    fn for_sum(mut self, larger: u32, smaller: u32) -> Vec<String> {
        let language = self.language;
        let ones = larger % 10;
        if smaller == 0 {
            self.add(say!(language, "crossword.add.nothing"));
        } else if smaller < 10 && ones + smaller > 10 {
            let first = 10 - ones;
            self.add(say!(language, "crossword.add.past_ten", larger, smaller, first, ten = larger + first));
        } else if smaller < 10 && larger >= 10 {
            self.add(match ones + smaller {
                _ if ones == 0 => say!(language, "crossword.add.ones_to_tens", larger, smaller),
                10 => say!(language, "crossword.add.fills_ten", larger, smaller, ones),
                _ => say!(
                    language,
                    "crossword.way.ones_first",
                    task = self.task(ones, Operator::Plus, smaller)
                ),
            });
        } else if smaller == larger && larger < 10 {
            self.add(say!(language, "crossword.add.double", larger));
        } else if smaller + 1 == larger && (3..10).contains(&smaller) {
            self.add(say!(language, "crossword.add.near_double", smaller));
        } else if smaller >= 10 {
            self.by_place_value(larger, Operator::Plus, smaller);
        }
        self.add(say!(language, "crossword.add.count_on", larger, smaller));
        self.found
    }

    fn for_difference(mut self, whole: u32, part: u32) -> Vec<String> {
        let language = self.language;
        let ones = whole % 10;
        let rest = whole - part;
        let ones_first = |of_part| self.task(ones, Operator::Minus, of_part);
        if part == 0 {
            self.add(say!(language, "crossword.subtract.nothing"));
        } else if rest == 0 {
            self.add(say!(language, "crossword.subtract.all"));
        } else if whole == 10 {
            self.add(say!(language, "crossword.subtract.from_ten", part));
        } else if whole < 10 {
            if part < rest {
                self.add(say!(language, "crossword.subtract.count_back", whole, part));
            }
        } else if part < 10 {
            self.add(match ones {
                0 => say!(language, "crossword.subtract.break_ten", whole, part),
                _ if ones < part => {
                    say!(language, "crossword.subtract.past_ten", whole, part, ones, ten = whole - ones)
                }
                _ => say!(language, "crossword.way.ones_first", task = ones_first(part)),
            });
        } else if whole / 10 == part / 10 {
            self.add(say!(language, "crossword.subtract.same_tens", task = ones_first(part % 10)));
        } else if rest < 10 || (rest < 20 && part >= 50 && !part.is_multiple_of(10)) {
            let ten = part.next_multiple_of(10);
            if ten < whole {
                self.add(say!(language, "crossword.subtract.count_up_past_ten", whole, part, ten));
            }
        } else {
            self.by_place_value(whole, Operator::Minus, part);
        }
        self.add(say!(language, "crossword.subtract.count_up", whole, part));
        self.found
    }

    /// The ways to add or subtract a number of several digits.
    fn by_place_value(&mut self, start: u32, operator: Operator, change: u32) {
        let language = self.language;
        let is_sum = operator == Operator::Plus;
        let either = |to_add: Key, to_subtract: Key| if is_sum { to_add } else { to_subtract };
        let parts = places(change);
        let unit = round_unit(start).min(round_unit(change));
        if unit > 1 && start / unit <= 100 {
            let task = self.task(start / unit, operator, change / unit);
            self.add(say!(language, "crossword.way.in_units", count = unit, task));
        }
        if let [_] = parts[..]
            && let aside @ 1.. = start % round_unit(change)
        {
            let task = self.task(start - aside, operator, change);
            self.add(say!(language, "crossword.way.leave_aside", aside, task));
        }
        let round = change.next_multiple_of(10_u32.pow(change.ilog10()));
        if let extra @ 1..=2 = round - change
            && (extra == 1 || round >= 100)
            && (is_sum || round <= start)
        {
            let wording = either(key!("crossword.add.round_up"), key!("crossword.subtract.round_up"));
            self.add(say!(language, wording, change, task = self.task(start, operator, round), extra));
        }
        // Schools split numbers up to 1,000, and write longer calculations in columns.
        if parts.len() == 2 || (parts.len() == MOST_PARTS && start < 1000) {
            let wording = either(key!("crossword.add.in_steps"), key!("crossword.subtract.in_steps"));
            let task = self.task(start, operator, parts[0]);
            self.add(say!(language, wording, change, parts = language.all_of(&parts), task));
        }
        let other = if is_sum { start } else { start - change };
        let carries = (1..=other.max(change).ilog10() + 1).any(|place| {
            let worth = 10_u64.pow(place);
            u64::from(other) % worth + u64::from(change) % worth >= worth
        });
        let wording = match carries {
            true => either(key!("crossword.add.in_columns"), key!("crossword.subtract.in_columns")),
            false => either(key!("crossword.add.place_by_place"), key!("crossword.subtract.place_by_place")),
        };
        self.add(say!(language, wording, whole = start, part = change));
    }

    fn for_product(mut self, larger: u32, smaller: u32) -> Vec<String> {
        let language = self.language;
        let is_power_of_ten = |factor: u32| factor > 1 && factor == round_unit(factor);
        if smaller <= 1 {
            self.add(say!(language, "crossword.multiply.by_zero_or_one", count = smaller));
        } else if let Some(factor) = [smaller, larger].into_iter().find(|&factor| is_power_of_ten(factor)) {
            self.add(say!(language, "crossword.multiply.shift", factor, count = factor.ilog10()));
        } else if larger <= TABLE {
            self.by_known_facts(larger, smaller);
        } else {
            self.by_splitting(larger, smaller);
        }
        self.add(say!(language, "crossword.multiply.count", larger, smaller));
        self.found
    }

    /// Derives a fact of the tables from those of 2, 5 and 10, which children learn first.
    fn by_known_facts(&mut self, larger: u32, smaller: u32) {
        let language = self.language;
        for factor in [2, 5, 9, 4, 3, 6, 7, 8].into_iter().filter(|factor| [smaller, larger].contains(factor))
        {
            let number = larger + smaller - factor;
            let times = |known| self.task(known, Operator::Times, number);
            self.add(match factor {
                2 => say!(language, "crossword.multiply.double", number),
                5 => say!(language, "crossword.multiply.half", task = times(10)),
                9 => say!(language, "crossword.multiply.one_less", task = times(10), number),
                3 | 6 => say!(language, "crossword.multiply.one_more", task = times(factor - 1), number),
                7 => say!(language, "crossword.multiply.two_facts", first = times(5), second = times(2)),
                _ => say!(language, "crossword.multiply.double_fact", task = times(factor / 2)),
            });
        }
    }

    /// The ways for a product whose larger factor has several digits.
    fn by_splitting(&mut self, larger: u32, smaller: u32) {
        let language = self.language;
        let [short_larger, short_smaller] = [larger, smaller].map(|factor| factor / round_unit(factor));
        let scale = u64::from(round_unit(larger)) * u64::from(round_unit(smaller));
        if scale > 1 && (short_larger <= TABLE || smaller > short_smaller) {
            let task = self.task(short_smaller, Operator::Times, short_larger);
            self.add(say!(language, "crossword.way.scale_up", task, scale));
        }
        let (split, kept) = if smaller <= TABLE { (larger, smaller) } else { (smaller, larger) };
        let parts = places(split);
        if (2..=MOST_PARTS).contains(&parts.len()) && kept < 1000 {
            let tasks = language.all_of(parts.iter().map(|&part| self.task(part, Operator::Times, kept)));
            self.add(say!(language, "crossword.way.split", number = split, tasks));
        }
        let wording = match smaller {
            ..=TABLE => key!("crossword.multiply.short"),
            _ => key!("crossword.multiply.long"),
        };
        self.add(say!(language, wording, larger, smaller));
    }

    fn for_quotient(mut self, whole: u32, divisor: u32) -> Vec<String> {
        let language = self.language;
        let quotient = whole.checked_div(divisor).unwrap_or(0);
        if quotient > 1 && divisor > 1 {
            let shared = round_unit(whole).min(round_unit(divisor));
            if divisor == shared {
                self.add(say!(language, "crossword.divide.shift", divisor, count = divisor.ilog10()));
            } else if shared > 1 {
                let task = self.task(whole / shared, Operator::Divide, divisor / shared);
                self.add(say!(language, "crossword.divide.cancel", task));
            }
            if quotient <= TABLE {
                self.by_multiples(whole, divisor);
            } else {
                self.by_chunks(whole, divisor);
            }
        }
        self.add(say!(language, "crossword.divide.fits", whole, divisor));
        self.found
    }

    /// The ways to a quotient of at most 10.
    fn by_multiples(&mut self, whole: u32, divisor: u32) {
        let language = self.language;
        let fact =
            |times: u32| format!("{} = {}", self.task(times, Operator::Times, divisor), times * divisor);
        self.add(match (divisor, whole / divisor) {
            (2, _) => say!(language, "crossword.divide.halve", whole),
            (26.., _) => {
                let unit = 10_u32.pow((divisor.ilog10() - 1).max(1));
                say!(
                    language,
                    "crossword.divide.estimate",
                    whole,
                    divisor,
                    about = (divisor + unit / 2) / unit * unit
                )
            }
            (_, 6..=8) => say!(language, "crossword.divide.count_on", fact = fact(5), whole, divisor),
            (_, 9) => say!(language, "crossword.divide.count_back", fact = fact(10), whole, divisor),
            (_, 10) => say!(language, "crossword.divide.compare", whole, divisor),
            _ => say!(language, "crossword.divide.count", whole, divisor),
        });
    }

    /// The ways to a quotient of several digits.
    fn by_chunks(&mut self, whole: u32, divisor: u32) {
        let language = self.language;
        let quotient = whole / divisor;
        let parts = places(quotient);
        if let [_] = parts[..] {
            let scale = round_unit(quotient);
            let task = self.task(whole / scale, Operator::Divide, divisor);
            self.add(say!(language, "crossword.way.scale_up", task, scale));
        } else if parts.len() == 2 || (parts.len() == MOST_PARTS && divisor <= TABLE) {
            let chunks = parts.iter().map(|part| self.task(part * divisor, Operator::Divide, divisor));
            self.add(say!(language, "crossword.way.split", number = whole, tasks = language.all_of(chunks)));
        }
        self.add(say!(language, "crossword.divide.written", whole, divisor));
    }
}

/// What the digits of a number are worth, without the zeros: 400 and 7 for 407.
fn places(number: u32) -> Vec<u32> {
    let units = (0..=number.max(1).ilog10()).rev().map(|place| 10_u32.pow(place));
    units.map(|unit| number / unit % 10 * unit).filter(|&worth| worth > 0).collect()
}

/// The largest power of ten that divides a number above 0: 100 for 2300, and 1 for 23.
fn round_unit(number: u32) -> u32 {
    places(number).last().map_or(1, |last| 10_u32.pow(last.ilog10()))
}
