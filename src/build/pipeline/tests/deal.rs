use crate::build::pipeline::placer::{Slot, deal};

/// A letter for the table of each slot, and a dot for none. Each table comes with its weight and the numbers that it reaches.
fn dealt(count: u64, boss_every: u64, tables: &[(f64, std::ops::RangeInclusive<u64>)]) -> String {
    let slot = |number: u64| Slot { number, is_boss: number.is_multiple_of(boss_every), ..Slot::default() };
    let slots: Vec<_> = (1..=count).map(slot).collect();
    let weights: Vec<_> = tables.iter().map(|(weight, _)| *weight).collect();
    let owners = deal(&slots, &weights, |table, slot| tables[table].1.contains(&slot.number));
    owners.into_iter().map(|owner| owner.map_or('.', |table| char::from(b'A' + table as u8))).collect()
}

#[test]
fn each_table_gets_its_share_of_the_slots_that_it_reaches() {
    assert_eq!(dealt(6, 99, &[(1.0, 1..=6), (1.0, 1..=6), (1.0, 1..=6)]), "ABCABC");
    assert_eq!(dealt(4, 99, &[(2.0, 1..=4), (1.0, 2..=4)]), "AABA");
    assert_eq!(dealt(10, 99, &[(1.0, 1..=6), (1.0, 3..=9)]), "AAABABBBB.");
}

#[test]
fn a_light_table_gets_a_slot_and_bosses_take_turns() {
    assert_eq!(dealt(5, 99, &[(100.0, 1..=5), (1.0, 2..=3)]), "AABAA");
    let bosses: String = dealt(16, 4, &[(1.0, 1..=16), (1.0, 1..=16)]).chars().skip(3).step_by(4).collect();
    assert_eq!(bosses, "ABAB");
}

#[test]
fn no_table_strays_from_its_share_by_a_whole_level() {
    let weights = [5.0, 0.5, 2.0, 2.5];
    let owners = dealt(200, 999, &weights.map(|weight| (weight, 1..=200)));
    for (letter, weight) in ('A'..).zip(weights) {
        for length in 1..=200 {
            let share = length as f64 * weight / 10.0;
            assert!(
                (owners[..length].matches(letter).count() as f64 - share).abs() < 1.0,
                "{letter} {length}"
            );
        }
    }
}
