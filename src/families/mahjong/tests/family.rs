//! Levels: their parameters, checks and written forms.

use std::sync::Arc;

use std::path::PathBuf;

use serde_json::{Value, json};

use super::mutated;
use crate::base::rng::Rng;
use crate::families::mahjong::Mahjong;
use crate::families::mahjong::batch::DealSolver;
use crate::families::mahjong::formats::LayoutFile;
use crate::families::mahjong::generator::Dealer;
use crate::families::mahjong::level::Level;
use crate::puzzle::Parsed;
use crate::puzzle::ProfileInfo;
use crate::puzzle::drawing::{DrawOptions, Shape};
use crate::puzzle::{ExportContext, Family, Flaw, Make, Measure, ParamError, Show, Store, TextOptions};

const CONTEXT: ExportContext = ExportContext { level_hash: 0, profile_id: "p", display_name: "P" };

fn family(params: Value) -> Result<Arc<Mahjong>, ParamError> {
    Mahjong::new(&Mahjong::resolve(serde_json::from_value(params).unwrap(), &|_, path| PathBuf::from(path))?)
        .map(Arc::new)
}

fn on_tiles(tiles: &[[u8; 3]]) -> Arc<Mahjong> {
    family(json!({"layout": {"name": "test", "tiles": tiles}})).unwrap()
}

/// The first candidate that is admitted, within the family's patience.
fn level(family: &Mahjong, seed: u64, dealer: &mut Dealer) -> Option<Level> {
    (0..family.patience()).find_map(|index| {
        let mut deal = Level::default();
        family.generate(&mut Rng::stream(seed, index), dealer, &mut deal).ok()?;
        family.admit(&family.check(&deal, dealer).unwrap()).ok().map(|()| deal)
    })
}

fn record(family: &Mahjong, deal: &Level) -> String {
    let rating = family.check(deal, &mut Dealer::default()).unwrap();
    serde_json::to_string(&family.record(deal, &rating)).unwrap()
}

fn read(family: &Mahjong, line: &str) -> Result<Level, String> {
    family.read_record(line.as_bytes()).map_err(|flaw| flaw.to_string())
}

const ROW: [[u8; 3]; 6] = [[0, 0, 0], [2, 0, 0], [4, 0, 0], [6, 0, 0], [8, 0, 0], [10, 0, 0]];

#[test]
fn every_built_in_layout_gives_every_band() {
    let mut used = Dealer::default();
    for layout in LayoutFile::built_in_names() {
        for (dealer, min, max) in
            [("auto", 0.0, 1.0), ("build", 0.55, 1.0), ("build", 0.15, 0.35), ("auto", 0.0, 0.02)]
        {
            let params = json!({"layout": layout, "dealer": dealer, "minWinRate": min, "maxWinRate": max});
            let family = family(params.clone()).unwrap();
            let deal = level(&family, 1, &mut used).unwrap_or_else(|| panic!("{params}"));
            assert_eq!(level(&family, 1, &mut Dealer::default()).unwrap().deal, deal.deal, "{params}");
            assert_eq!(read(&family, &record(&family, &deal)).unwrap().deal, deal.deal);
        }
    }
}

#[test]
fn only_a_rare_band_is_steered() {
    let deals = |min: f64| {
        let family = family(json!({"dealer": "build", "minWinRate": min})).unwrap();
        let mut dealer = Dealer::default();
        Vec::from_iter((0..200).map(|index| {
            let mut level = Level::default();
            family.generate(&mut Rng::stream(1, index), &mut dealer, &mut level).ok().map(|()| level.deal)
        }))
    };
    let by_chance = deals(0.0);
    let steered = |min: f64| {
        deals(min).iter().zip(&by_chance).filter(|(deal, plain)| deal.is_some() && deal != plain).count()
    };
    assert_eq!(steered(0.55), 0);
    assert!(deals(0.55).iter().flatten().count() > 20);
    assert!(steered(0.98) > 3);
}

#[test]
fn the_largest_layout_is_dealt() {
    let tiles: Vec<_> = (0..1024_u16)
        .map(|tile| [tile % 16 * 2 + tile / 256 % 2, tile / 16 % 16 * 2, tile / 256].map(|n| n as u8))
        .collect();
    assert!(level(&on_tiles(&tiles), 1, &mut Dealer::default()).is_some());
}

#[test]
fn auto_shuffles_only_where_shuffles_are_won() {
    for (layout, dealer) in [("turtle", "shuffle"), ("lighthouse", "build")] {
        let params = serde_json::from_value(json!({"layout": layout})).unwrap();
        let resolved = json!(Mahjong::resolve(params, &|_, _| PathBuf::new()).unwrap());
        assert_eq!((&resolved["dealer"], &resolved["layout"]["name"]), (&json!(dealer), &json!(layout)));
    }
}

#[test]
fn impossible_parameters_blame_their_key() {
    for (params, key, cause) in [
        (json!({"minWinRate": 55}), "min_win_rate", "write 25% as 0.25"),
        (json!({"minWinRate": 0.5, "maxWinRate": 0.4}), "min_win_rate", "above max_win_rate"),
        (json!({"minWinRate": 0.3, "maxWinRate": 0.3}), "max_win_rate", "no share of 512 games"),
        (json!({"layout": "turtel"}), "layout", "did you mean `turtle`?"),
        (json!({"layoutName": "Cloud"}), "layout_name", "no layout is named `Cloud`"),
        (json!({"layout": {"name": "a", "tiles": &ROW[..3]}}), "layout", "odd number"),
        (json!({"layout": {"name": "a", "tiles": [[0, 0, 0], [0, 0, 1]]}}), "layout", "no deal can clear it"),
    ] {
        let error = family(params).unwrap_err();
        assert!(error.key == key && error.message.contains(cause), "{error:?}");
    }
}

#[test]
fn a_stored_profile_never_opens_a_file() {
    let stored = serde_json::from_value(json!({"layout": "layouts/turtle.txt", "dealer": "build"})).unwrap();
    assert_eq!(Mahjong::new(&stored).unwrap_err().message, "a pack must hold its layout's tiles");
}

#[test]
fn the_checker_names_each_broken_rule() {
    let family = on_tiles(&ROW);
    let flaw = |faces: &str, solution: [u8; 6]| {
        let deal = read(&family, &json!({"faces": faces, "solution": solution}).to_string())?;
        match family.check(&deal, &mut Dealer::default()) {
            Err(Flaw::Broken(cause)) => Err(cause),
            other => Ok(other.is_ok()),
        }
    };
    assert_eq!(flaw("J1KL1M", [0, 5, 1, 4, 2, 3]), Ok(true));
    for (faces, solution, cause) in [
        ("J1KL1M", [1, 4, 0, 5, 2, 3], "move 1 takes tile 1, which is not free"),
        ("J1KL1M", [0, 5, 0, 5, 2, 3], "move 2 takes tile 0, which is not on the board"),
        ("J1KL1M", [0, 0, 1, 4, 2, 3], "move 1 takes tile 0 twice"),
        ("J1KL1W", [0, 5, 1, 4, 2, 3], "move 1 takes tiles 0 and 5, which do not match"),
        ("111111", [0, 5, 1, 4, 2, 3], "the faces are not whole groups of four from a set"),
        ("J1JJ1J", [0, 5, 1, 4, 2, 3], "4 of the 4 flowers are identical, and a set has four different ones"),
        ("W1XY1W", [0, 5, 1, 4, 2, 3], "2 of the 4 seasons are identical, and a set has four different ones"),
        ("1J11J1", [0, 5, 1, 4, 2, 3], "2 of the 2 flowers are identical, and a set has four different ones"),
        ("J1KL1M", [0, 5, 1, 4, 2, 6], "`solution` names tile 6, and the layout has 6 tiles"),
        ("J1KL1", [0, 5, 1, 4, 2, 3], "`faces` has 5 entries, and the layout has 6 tiles"),
        ("J1KL1ä", [0, 5, 1, 4, 2, 3], "'ä' in `faces` stands for no face"),
    ] {
        assert_eq!(flaw(faces, solution), Err(cause.to_owned()));
    }
}

#[test]
fn a_record_of_another_shape_is_refused_in_plain_words() {
    for (line, cause) in [
        (r#"{"faces":"11"}"#, "the key `solution` is missing"),
        (r#"{"faces":11,"solution":[]}"#, "`faces`: expected text in quotes, found integer `11`"),
        (r#"{"faces":"11","solution":[-1]}"#, "`solution[0]`: -1 is below the limit of 0"),
    ] {
        assert_eq!(read(&on_tiles(&ROW), line).err(), Some(cause.to_owned()));
    }
}

#[test]
fn deals_are_alike_where_they_show_the_same_faces() {
    let family = on_tiles(&[[0, 0, 0], [0, 0, 1], [4, 0, 0], [8, 0, 0]]);
    let [first, hidden_differs, shown_differs] = ["1122", "2122", "1212"].map(|faces| {
        let deal = read(&family, &json!({"faces": faces, "solution": [0, 1, 2, 3]}).to_string()).unwrap();
        Parsed::new(&family, deal.clone()).likeness()
    });
    assert_eq!((first.outline, first.motifs.len()), (None, 3));
    assert_eq!(first, hidden_differs);
    assert_eq!(first.motifs.iter().filter(|motif| shown_differs.motifs.contains(motif)).count(), 1);
}

#[test]
fn the_canonical_form_is_pinned_and_ignores_mirrors_and_pictures() {
    let form = |tiles: &[[u8; 3]], faces: &str| {
        let (family, mut out) = (on_tiles(tiles), Vec::new());
        let deal =
            read(&family, &json!({"faces": faces, "solution": vec![0; tiles.len()]}).to_string()).unwrap();
        family.write_canonical(&deal, &mut Dealer::default(), &mut out);
        out
    };
    let hook = [[0, 0, 0], [2, 0, 0], [4, 1, 0], [1, 0, 1]];
    assert_eq!(form(&hook, "1221"), [0, 0, 0, 0, 0, 2, 0, 1, 4, 1, 0, 1, 0, 1, 1, 0]);
    assert_eq!(form(&[[8, 5, 3], [9, 5, 2], [7, 5, 2], [5, 4, 2]], "JKaa"), form(&hook, "1221"));
    assert_ne!(form(&hook, "1212"), form(&hook, "1221"));
    assert_eq!(form(&ROW, "112222"), form(&ROW, "333344"));
    assert_ne!(form(&ROW, "112222"), form(&ROW, "221122"));
}

#[test]
fn a_deal_is_shown_layer_by_layer_with_its_moves() {
    let family = on_tiles(&[[0, 0, 0], [2, 0, 0], [4, 1, 0], [1, 0, 1]]);
    let deal = read(&family, r#"{"faces":"JKLM","solution":[2,3,0,1]}"#).unwrap();
    insta::assert_snapshot!(Parsed::new(&family, deal.clone()).describe(TextOptions { solution: false, steps: true, ..Default::default() }), @r"
    Layout test, 4 tiles. Random players win 100.0% of their games.
    Moves to choose from: 1 at the start, 1.0 on average.

    Layer 0
    y\x  0   2   4
      0  F1  F2
      1          F3*

    Layer 1
    y\x  0   2   4
      0    F4*

    D dots, B bamboo, C characters, W wind, R dragon, F flower, S season; * free

    Moves, with each tile's x, y and layer
      1. F3 ( 4,  1, 0)  F4 ( 1,  0, 1)  the only move
      2. F1 ( 0,  0, 0)  F2 ( 2,  0, 0)  the only move
    ");
}

#[test]
fn the_picture_paints_upper_tiles_last_and_within_its_frame() {
    let family = on_tiles(&[[1, 0, 1], [0, 0, 0], [2, 0, 0], [4, 1, 0]]);
    let deal = read(&family, r#"{"faces":"JKLM","solution":[0,3,1,2]}"#).unwrap();
    let drawing =
        Parsed::new(&family, deal.clone()).draw(DrawOptions { solution: true, ..DrawOptions::default() });
    let mut texts = Vec::new();
    for shape in drawing.shapes {
        match shape {
            Shape::Rect { x, y, width, height, .. } => {
                assert!(x.min(y) > 0.0 && x + width < drawing.width && y + height < drawing.height);
            }
            Shape::Text { text, .. } => texts.push(text),
            _ => {}
        }
    }
    assert_eq!(texts, ["F2", "2", "F3", "2", "F4", "1", "F1", "1"]);
}

#[test]
fn damaged_records_and_exports_cause_no_panic() {
    let family = family(json!({"layout": "sailboat"})).unwrap();
    let (mut rng, mut dealer, solver) = (
        Rng::from_bytes(b"records"),
        Dealer::default(),
        DealSolver::new().budget(1_000_000).jobs(crate::Jobs::new(1).unwrap()),
    );
    let deal = level(&family, 1, &mut dealer).unwrap();
    let compact = record(&family, &deal);
    let full = serde_json::to_string(&family.export(&deal, &CONTEXT).unwrap()).unwrap();
    let (mut records, mut decided) = (0, 0);
    for _ in 0..5000 {
        decided +=
            usize::from(solver.solve_lines(mutated(&full, &mut rng).as_bytes(), "f", |_, _| Ok(())).is_ok());
        let Ok(damaged) = read(&family, &mutated(&compact, &mut rng)) else { continue };
        records += usize::from(family.check(&damaged, &mut dealer).is_err());
        family.write_canonical(&damaged, &mut dealer, &mut Vec::new());
        Parsed::new(&family, damaged.clone()).describe(TextOptions {
            solution: true,
            steps: true,
            ..Default::default()
        });
        Parsed::new(&family, damaged.clone()).draw(DrawOptions::default());
        family.export(&damaged, &CONTEXT).unwrap();
    }
    assert!(records > 5 && decided > 5, "{records} {decided}");
}
