//! Deals the slots of a mix out to its tables, by their weights.
//!
//! Each slot is worth one level. The tables that can reach it share that as credit, in proportion to their weights.
//! The table with the most credit then gets the slot, and pays one. So no table is ever far from its share, and its
//! levels are spread evenly.
//!
//! | Slot | Reached by | Credit of A, weight 2 | Credit of B, weight 1 | It goes to |
//! |---|---|--:|--:|---|
//! | 1 | A | 1 | 0 | A |
//! | 2 | A and B | 2/3 | 1/3 | A |
//! | 3 | A and B | 1/3 | 2/3 | B |
//! | 4 | A and B | 1 | 0 | A |

use super::slots::Slot;

/// For each slot, the position of its table, or `None` if no table `reaches` it.
pub(in crate::build::pipeline) fn deal(
    slots: &[Slot],
    weights: &[f64],
    reaches: impl Fn(usize, &Slot) -> bool,
) -> Vec<Option<usize>> {
    let tables = 0..weights.len();
    // Bosses have credits of their own. Otherwise two tables that take turns would give all bosses to one of them.
    let mut credits = [vec![0.0; weights.len()], vec![0.0; weights.len()]];
    // For each table that has no slot so far, the last one that it could get.
    let last_chance = |table: usize| slots.iter().rposition(|slot| !slot.is_optional && reaches(table, slot));
    let mut last_chances: Vec<_> = tables.clone().map(last_chance).collect();
    let mut owners = Vec::with_capacity(slots.len());
    for (at, slot) in slots.iter().enumerate() {
        let credits = &mut credits[usize::from(slot.is_boss)];
        let rivals: Vec<_> = tables.clone().filter(|&table| reaches(table, slot)).collect();
        let total: f64 = rivals.iter().map(|&table| weights[table]).sum();
        for &table in &rivals {
            credits[table] += weights[table] / total;
        }
        // Credits are compared in millionths, so that a rounding error does not break a tie. The first table wins it.
        let richest = rivals.iter().copied().min_by_key(|&table| (-1e6 * credits[table]).round() as i64);
        let owner = rivals.iter().copied().find(|&table| last_chances[table] == Some(at)).or(richest);
        if let Some(owner) = owner {
            credits[owner] -= 1.0;
            last_chances[owner].take_if(|_| !slot.is_optional);
        }
        owners.push(owner);
    }
    owners
}
