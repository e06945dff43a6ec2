//! Deals of other programs.

use serde_json::{Value, json};

use super::mutated;
use crate::base::rng::Rng;
use crate::families::mahjong::generator::Dealer;
use crate::families::mahjong::{Mahjong, rules};
use crate::puzzle::{Family, Flaw, Import, Make, Store};

/// The parameters and the canonical form of a deal that is taken.
fn adopted(text: &str) -> Result<(Value, Vec<u8>), Flaw> {
    let (mut dealer, mut form) = (Dealer::default(), Vec::new());
    let (params, deal) = Mahjong::adopt(text, &mut dealer)?;
    let family = Mahjong::new(&params).unwrap();
    family.admit(&family.check(&deal, &mut dealer).unwrap()).unwrap();
    family.write_canonical(&deal, &mut dealer, &mut form);
    Ok((json!(params), form))
}

fn row(suit: &str, values: &[u8]) -> Value {
    let tile = |(index, value)| json!({"x": 2 * index, "y": 0, "z": 0, "type": suit, "value": value});
    json!({"tiles": (0..).zip(values).map(tile).collect::<Vec<_>>()})
}

#[test]
fn a_deal_keeps_its_id_however_it_is_written() {
    let level = crate::Profile::load("mahjong_hard").unwrap().level("a").unwrap();
    let mut full: Value = serde_json::from_str(&level.to_json().unwrap()).unwrap();
    let exported = adopted(&full.to_string()).unwrap();
    assert_eq!(level.id(), format!("m{:016x}", crate::base::rng::hash64(&exported.1)));

    let tiles = full["tiles"].as_array_mut().unwrap();
    tiles.reverse();
    tiles.iter_mut().for_each(|tile| tile["x"] = json!(tile["x"].as_f64().unwrap() + 3.0));
    let moves = full["solution"].as_array().unwrap().iter().flat_map(|pair| pair.as_array().unwrap());
    let flat: Vec<f64> = moves.map(|tile| 143.0 - tile.as_f64().unwrap()).collect();
    for solution in [json!(flat), json!(flat.as_chunks::<2>().0), json!([]), Value::Null] {
        full["solution"] = solution;
        assert_eq!(adopted(&full.to_string()).as_ref(), Ok(&exported));
    }
}

#[test]
fn the_set_is_waived_and_the_rules_are_not() {
    assert!(adopted(&row("flower", &[1; 6]).to_string()).is_ok());
    for lost in [&[1, 2, 1, 2][..], &[1, 2]] {
        assert_eq!(adopted(&row("dots", lost).to_string()), Err(rules::UNSOLVABLE.into()));
    }
    let with = |key: &str, value: Value| {
        let mut deal = row("dots", &[1, 2, 2, 1]);
        deal[key] = value;
        deal
    };
    for (deal, cause) in [
        (with("solution", json!([[1, 2], [0, 3]])), "`solution`: move 1 takes tile 1, which is not free"),
        (with("solution", json!([[0, 9]])), "`solution`: move 1 takes tile 9, which is not on the board"),
        (with("solution", json!([0, 3])), "`solution`: the solution leaves 2 tiles"),
        (with("solution", json!([0, 3, 1])), "`solution` ends with half a pair"),
        (with("solution", json!("0-3")), "`solution`: expected pairs of indices"),
        (with("layout", json!("a\u{1b}")), "the layout: its name must have"),
        (with("tiles", json!([])), "the layout: it has no tiles"),
        (row("dots", &[1, 1, 1]), "the layout: it has an odd number of tiles"),
        (row("coins", &[1, 1]), "`tiles[0].type`: expected one of `dots`"),
        (row("wind", &[5, 5]), "the tile at x 0, y 0, z 0 has the value 5"),
        (json!({"faces": "11"}), "the key `tiles` is missing"),
    ] {
        let message = adopted(&deal.to_string()).unwrap_err().to_string();
        assert!(message.starts_with(cause), "{message}");
    }
}

#[test]
fn whole_tiles_are_read_where_half_steps_prove_them() {
    let deal = |places: [[f64; 2]; 4]| {
        let tile = |[x, y]: [f64; 2]| json!({"x": x, "y": y, "z": 0, "type": "dots", "value": 1});
        adopted(&json!({"tiles": places.map(tile)}).to_string())
    };
    let in_half_tiles = deal([[0.0, 0.0], [2.0, 0.0], [1.0, 2.0], [4.0, 0.0]]).unwrap();
    assert_eq!(deal([[0.0, 0.0], [1.0, 0.0], [0.5, 1.0], [2.0, 0.0]]), Ok(in_half_tiles));
    let unproven = deal([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [2.0, 0.0]]).unwrap_err();
    assert!(unproven.to_string().contains("count half tiles"), "{unproven}");
    assert!(deal([[0.0, 0.0], [2.5, 0.0], [6.0, 0.0], [8.0, 0.0]]).is_err());
}

#[test]
fn whatever_is_adopted_passes_the_checker() {
    let mut deal = row("dots", &[1, 2, 2, 1]);
    deal["solution"] = json!([[0, 3], [1, 2]]);
    let (text, mut rng) = (deal.to_string(), Rng::from_bytes(b"foreign deals"));
    let taken = (0..5000).filter(|_| adopted(&mutated(&text, &mut rng)).is_ok()).count();
    assert!((5..4000).contains(&taken), "{taken}");
}
