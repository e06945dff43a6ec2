//! Generated layouts.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::base::rng::Rng;
use crate::families::mahjong::Mahjong;
use crate::families::mahjong::generator::Dealer;
use crate::families::mahjong::layout::{Layout, Position};
use crate::families::mahjong::level::Level;
use crate::families::mahjong::shapes::{Form, Shapes};
use crate::puzzle::{Family, Make, ParamError, ProfileInfo, Store};

fn shapes(tiles: usize, max_width: u32, max_height: u32) -> Shapes {
    Shapes { forms: Form::ALL.to_vec(), tiles, layers: 3..=5, max_width, max_height }
}

fn family(mut params: Value) -> Result<Mahjong, ParamError> {
    params.as_object_mut().unwrap().entry("layout").or_insert(json!("generated"));
    Mahjong::new(&Mahjong::resolve(serde_json::from_value(params).unwrap(), &|_, path| path.into())?)
}

#[test]
fn every_form_comes_out_right_on_boards_of_all_proportions() {
    let mut rng = Rng::from_bytes(b"shapes");
    for shapes in
        [shapes(144, 15, 9), shapes(144, 8, 12), shapes(72, 24, 24), shapes(36, 5, 24), shapes(432, 24, 24)]
    {
        let mut forms = BTreeSet::new();
        let mut layouts = BTreeSet::new();
        for _ in 0..80 {
            let (form, tiles) = shapes.invent(&mut rng).unwrap();
            forms.insert(form.name());
            layouts.insert(Vec::from_iter(tiles.iter().map(|at| at.reading_order())));
            assert_eq!(shapes.fault_of(&Layout::new(tiles).unwrap()), None, "{form:?}");
        }
        if shapes.tiles == 144 {
            assert!(forms.len() == Form::ALL.len() && layouts.len() >= 76, "{forms:?} {}", layouts.len());
        }
    }
}

#[test]
fn the_checker_names_what_a_layout_lacks() {
    let fault = |tiles: &[[u8; 3]]| {
        let layout = Layout::new(tiles.iter().map(|&[x, y, z]| Position { x, y, z }).collect()).unwrap();
        Shapes { layers: 2..=2, ..shapes(4, 3, 2) }.fault_of(&layout).unwrap_or_default()
    };
    assert_eq!(fault(&[[0, 0, 0], [2, 0, 0], [4, 0, 0], [2, 0, 1]]), "");
    assert!(fault(&[[0, 0, 0], [2, 0, 0], [4, 0, 0], [1, 0, 1]]).contains("both sides"));
    assert!(fault(&[[0, 0, 0], [2, 0, 0], [4, 0, 0], [2, 1, 1]]).contains("overhangs"));
    assert!(fault(&[[0, 0, 0], [3, 0, 0], [6, 0, 0], [3, 0, 1]]).contains("larger than 3 by 2"));
    assert!(fault(&[[0, 0, 0], [2, 0, 0], [4, 0, 0], [2, 2, 0]]).contains("1 layers"));
    assert!(fault(&[[0, 0, 0], [0, 0, 1]]).contains("2 tiles"));
}

#[test]
fn a_record_holds_its_own_layout() {
    let rings = family(json!({"forms": ["ring"], "tiles": 72, "dealer": "build"})).unwrap();
    let mut dealer = Dealer::default();
    let mut level = Level::default();
    rings.generate(&mut Rng::stream(1, 1), &mut dealer, &mut level).unwrap();
    let rating = rings.check(&level, &mut dealer).unwrap();
    let line = serde_json::to_vec(&rings.record(&level, &rating)).unwrap();
    let back = rings.read_record(&line).unwrap();
    assert_eq!((back.site.name.as_str(), &back.deal), ("ring", &level.deal));
    assert_eq!(back.site.layout().positions(), level.site.layout().positions());

    let fixed = family(json!({"layout": "butterfly"})).unwrap();
    assert!(fixed.read_record(&line).unwrap_err().to_string().contains("`layout`"));
    assert_eq!([fixed.format_version(), rings.format_version()], [1, 3]);
}

#[test]
fn impossible_keys_are_blamed() {
    for (params, key) in [
        (json!({"tiles": 143}), "tiles"),
        (json!({"tiles": 1000}), "tiles"),
        (json!({"maxWidth": 5, "maxHeight": 5}), "tiles"),
        (json!({"maxWidth": 25}), "max_width"),
        (json!({"maxHeight": 0}), "max_height"),
        (json!({"minLayers": 4, "maxLayers": 3}), "min_layers"),
        (json!({"forms": []}), "forms"),
        (json!({"layoutName": "ring"}), "layout_name"),
        (json!({"layout": "turtle", "tiles": 144}), "tiles"),
    ] {
        assert_eq!(family(params.clone()).err().map(|error| error.key), Some(key), "{params}");
    }
}
