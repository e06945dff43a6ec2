//! The forms that a generated layout can have. Each draws its measures at random.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::area::Area;
use super::plan::{ARCH, HILL, Plan, TOWER, WALL};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::families::mahjong) enum Form {
    Castle,
    Bridge,
    Ring,
    Cross,
    Towers,
    Temple,
    Diamond,
    Hourglass,
    Wings,
    Fir,
}

impl Form {
    pub(in crate::families::mahjong) const ALL: [Self; 10] = [
        Self::Castle,
        Self::Bridge,
        Self::Ring,
        Self::Cross,
        Self::Towers,
        Self::Temple,
        Self::Diamond,
        Self::Hourglass,
        Self::Wings,
        Self::Fir,
    ];

    pub(in crate::families::mahjong) fn name(self) -> &'static str {
        ["castle", "bridge", "ring", "cross", "towers", "temple", "diamond", "hourglass", "wings", "fir"]
            [self as usize]
    }

    pub(super) fn build(self, plan: &mut Plan) {
        [castle, bridge, ring, cross, towers, temple, diamond, hourglass, wings, fir][self as usize](plan);
    }
}

/// Four towers, walls between them, and often a keep.
fn castle(plan: &mut Plan) {
    let Plan { side, bottom, .. } = *plan;
    let towers = [plan.pick(2, side / 4), plan.pick(2, bottom / 7)];
    let layers = plan.layers_from(3);
    plan.build(plan.corners(towers[0], towers[1]), layers, TOWER);
    let [indent, gate] = [plan.pick(0, 2), plan.pick(0, 1) * (2 - side % 2)];
    let [front, flank] = [(); 2].map(|()| plan.pick(1, layers - 1));
    plan.build(
        Area::block(gate..side - 2 * towers[0], indent..indent + 2).above_and_below(bottom),
        front,
        ARCH,
    );
    plan.build(
        Area::block(side - indent - 2..side - indent, 2 * towers[1]..bottom - 2 * towers[1]),
        flank,
        TOWER,
    );
    let keep = [plan.pick(1, side - indent - 4), plan.pick(1, bottom / 2 - indent - 3)];
    plan.adorn(plan.centre(keep[0], keep[1]), HILL);
}

/// Two banks, joined by spans that rise towards their middle.
fn bridge(plan: &mut Plan) {
    let Plan { side, bottom, .. } = *plan;
    let bank = 2 * plan.pick(1, side / 5);
    let layers = plan.layers_from(2);
    plan.build(Area::block(side - bank..side, 0..bottom), layers, TOWER);
    let layers = plan.layers_from(3);
    let middle = bottom / 2;
    if plan.rng.percent(50) {
        let width = plan.pick(2, middle / 2);
        plan.build(plan.centre(side - bank, width), layers, ARCH);
        let pier = plan.pick(1, side - bank - 2);
        plan.adorn(Area::block(0..pier, 0..2).above_and_below(bottom), ARCH);
    } else {
        let width = 2 * plan.pick(1, middle / 4);
        let top = plan.pick(0, middle - width - 2);
        plan.build(Area::block(0..side - bank, top..top + width).above_and_below(bottom), layers, ARCH);
        let island = plan.pick(1, side - bank - 2);
        if top + width + 2 < middle {
            plan.adorn(plan.centre(island, 1), ARCH);
        }
    }
}

/// A round wall, often around an island.
fn ring(plan: &mut Plan) {
    let Plan { side, bottom, .. } = *plan;
    let [roundness, thickness] = [plan.pick(side / 3, 2 * side / 3), plan.pick(2, side / 4)];
    let rim = plan.pick(1, bottom / 8);
    let area = by_rows(bottom / 2, |_, from_edge| {
        let outer = side - (roundness >> from_edge);
        if from_edge < rim { 0..outer } else { outer - 2 * thickness..outer }
    });
    let island = [plan.pick(1, side - 2 * thickness - 3), plan.pick(1, bottom / 2 - 2 * rim - 2)];
    if side - 2 * thickness >= 3 {
        let layers = plan.layers_from(2);
        plan.build(area, layers, ARCH);
        plan.adorn(plan.centre(island[0], island[1]), TOWER);
        corner_posts(plan);
    }
}

/// Four arms around a peak.
fn cross(plan: &mut Plan) {
    let Plan { side, bottom, .. } = *plan;
    let [width, height] = [plan.pick(2, side / 3), plan.pick(2, bottom / 6)];
    let peak = plan.layers_from(3);
    plan.build(plan.centre(width, height), peak, TOWER);
    let [across, down] = [(); 2].map(|()| plan.pick(2, peak - 1));
    plan.build(plan.centre(side - (side - width) % 2, height), across, ARCH);
    plan.build(plan.centre(width, bottom / 2 - (bottom / 2 - height) % 2), down, TOWER);
    let corner = [plan.pick(1, (side - width - 1) / 2), plan.pick(1, (bottom / 2 - height - 1) / 2)];
    plan.adorn(plan.corners(corner[0], corner[1]), TOWER);
}

/// Four or five towers that stand apart, or with low paths between them.
fn towers(plan: &mut Plan) {
    let Plan { side, bottom, .. } = *plan;
    let [width, height] = [plan.pick(2, (side - 1) / 3), plan.pick(2, (bottom / 2 - 1) / 2)];
    let layers = plan.layers_from(3);
    let slopes = if width.min(height) > 2 { HILL } else { TOWER };
    plan.build(plan.corners(width, height), layers, slopes);
    let middle = [plan.pick(2, side - 2 * width - 1), plan.pick(2, bottom / 2 - 2)];
    let layers = plan.layers_from(2);
    plan.build(plan.centre(middle[0], middle[1]), layers, HILL);
    let post = side - width - 1;
    plan.adorn(Area::block(post..post + 2, bottom / 2 - 1..bottom / 2 + 1), WALL);
}

/// A front with a gable, columns and a step.
fn temple(plan: &mut Plan) {
    let Plan { side, bottom, .. } = *plan;
    let [roof, pitch] = [plan.pick(2, bottom / 5), plan.pick(2, side / 2)];
    let layers = plan.layers_from(3);
    plan.build(by_rows(roof, |row, _| 0..(side - pitch * (roof - 1 - row)).max(1)), layers, ARCH);
    let [indent, spacing] = [plan.pick(1, 2), plan.pick(4, 7)];
    let mut columns = Area::EMPTY;
    for edge in (1..=side - indent).rev().step_by(spacing as usize).filter(|&edge| edge != 2) {
        columns.add(edge - 2..edge, 2 * roof..bottom - 2);
    }
    let [column_layers, step_layers] = [plan.layers_from(2), plan.pick(1, 3)];
    plan.build(columns, column_layers, TOWER);
    plan.build(Area::block(0..side, bottom - 2..bottom), step_layers, ARCH);
}

/// A hill on a base that stands on its tip.
fn diamond(plan: &mut Plan) {
    let Plan { side, bottom, .. } = *plan;
    let [tip, width] = [plan.pick(1, 3), plan.pick(side - 2, side)];
    let rise = ((bottom / 2 - 1) / 2).max(1);
    let layers = plan.layers_from(3);
    plan.build(by_rows(bottom / 2, |_, from_edge| 0..tip + (width - tip) * from_edge / rise), layers, HILL);
    corner_posts(plan);
    side_posts(plan);
}

/// Two triangles that meet at their tips, often between two lids.
fn hourglass(plan: &mut Plan) {
    let Plan { side, bottom, .. } = *plan;
    let [waist, width] = [plan.pick(1, 3), plan.pick(side - 3, side)];
    if plan.rng.percent(70) {
        let [lid, layers] = [plan.pick(width, side), plan.layers_from(1)];
        plan.build(Area::block(0..lid, 0..2).above_and_below(bottom), layers, ARCH);
    }
    let fall = ((bottom / 2 - 1) / 2).max(1);
    let layers = plan.layers_from(3);
    let slopes = [ARCH, HILL][plan.rng.index(2)];
    plan.build(
        by_rows(bottom / 2, |_, from_edge| 0..width - (width - waist) * from_edge / fall),
        layers,
        slopes,
    );
    side_posts(plan);
}

/// A body between two wings, which are largest at their outer ends.
fn wings(plan: &mut Plan) {
    let Plan { side, bottom, .. } = *plan;
    let [body, length] = [plan.pick(1, 2), bottom / 2 - 2 * plan.pick(0, 1)];
    let layers = plan.layers_from(3);
    plan.build(plan.centre(body, length), layers, TOWER);
    let [sweep, notch] = [plan.pick(2, 4), 2 * plan.pick(0, 1)];
    let middle = (bottom / 2 - 1) / 2;
    let area = by_rows(bottom / 2, |_, from_edge| {
        let inner = body + sweep * (middle - from_edge);
        let outer = if from_edge == middle { side - notch } else { side };
        inner..outer - (outer - inner) % 2
    });
    let layers = plan.layers_from(2);
    plan.build(area, layers, HILL);
}

/// A tree with two or more tiers of branches.
fn fir(plan: &mut Plan) {
    let Plan { side, bottom, .. } = *plan;
    let [trunk, tier, tip] = [plan.pick(1, 2), plan.pick(2, 4), plan.pick(1, 2)];
    let [rows, cut] = [bottom / 2 - trunk, plan.pick(0, 3)];
    let width = |row: i32| {
        let grown = tip + (side - tip) * row / (rows - 1).max(1);
        if row > 0 && (rows - row) % tier == 0 { (grown - cut).max(tip) } else { grown }
    };
    let layers = plan.layers_from(3);
    plan.build(by_rows(rows, |row, _| 0..width(row)), layers, HILL);
    let [thickness, layers] = [plan.pick(1, 3), plan.layers_from(2)];
    plan.build(Area::block(0..thickness, 2 * rows..bottom), layers, TOWER);
    let star = 2 * plan.pick(1, 2);
    plan.adorn(Area::block(side - star..side, 0..star), TOWER);
}

fn corner_posts(plan: &mut Plan) {
    let [width, height] = [plan.pick(1, 2), plan.pick(1, 2)];
    plan.adorn(plan.corners(width, height), TOWER);
}

fn side_posts(plan: &mut Plan) {
    let [width, height] = [2 * plan.pick(1, 2), plan.pick(1, 3)];
    let middle = plan.bottom / 2;
    plan.adorn(Area::block(plan.side - width..plan.side, middle - height..middle + height), TOWER);
}

/// An area of so many rows of tiles. `columns` gets the number of each row, from the top and from the nearer end.
fn by_rows(rows: i32, columns: impl Fn(i32, i32) -> Range<i32>) -> Area {
    let mut area = Area::EMPTY;
    for row in 0..rows {
        area.add(columns(row, row.min(rows - 1 - row)), 2 * row..2 * row + 2);
    }
    area
}
