//! A three-masted merchant ship, with an open hold whose floor is below the waterline.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec3};

use super::builder::{MeshBuilder, SIDES, mix, spaced};
use super::lines::Lines;
use super::paint::{Finish, Paint};
use crate::import::Model;

const LINES: Lines = Lines { length: 30.0, beam: 8.8, draught: 2.0, sheer: [4.4, 2.9, 4.6], plank: 0.08, strakes: 18 };
const DECK: f32 = 2.1;
const HOLD_FLOOR: f32 = -0.7;
/// Where the hold starts and ends along the hull, and the share of the beam that it takes.
const HOLD: (f32, f32, f32) = (0.3, 0.68, 0.58);
const OCHRE: Paint = Paint::new(Finish::PaintedWood, 0xd6a23f);
const RIGGING: Paint = Paint::new(Finish::Matt, 0x3d342b);

pub fn ship() -> Model {
    let mut builder = MeshBuilder::new("hull");
    let outside = |strake| match strake {
        0..11 => Paint::RED,
        14 | 15 => OCHRE,
        _ => Paint::TAR,
    };
    LINES.planking(&mut builder, outside, Paint::OAK);
    LINES.backbone(&mut builder, Paint::RED, Paint::MAHOGANY);
    LINES.rail(&mut builder, Paint::MAHOGANY, 1.0, -2.5..2.5, 2.0);
    decks(&mut builder);
    builder.node("cargo");
    cargo(&mut builder);
    builder.node("rig");
    let tops = [(0.2, 17.0), (0.49, 24.0), (0.78, 21.0)].map(|(along, height)| mast(&mut builder, along, height));
    let bowsprit = [vec3(12.5, 3.9, 0.0), vec3(22.0, 7.4, 0.0)];
    builder.rod(Paint::OAK, bowsprit, [0.26, 0.1]);
    for stay in [[tops[0], tops[1]], [tops[1], tops[2]], [tops[2], bowsprit[1]], [bowsprit[1], vec3(14.2, 0.9, 0.0)]] {
        builder.rope(RIGGING, stay, 0.035);
    }
    builder.sheet(Paint::CANVAS, [8, 6], |up, aft| {
        let foot = bowsprit[1].lerp(vec3(14.0, 7.0, 1.4), aft);
        foot.lerp(bowsprit[1].lerp(tops[2], 0.8), up) + Vec3::Z * (aft * 2.6).sin() * (up * PI).sin() * 0.7
    });
    builder.sheet(Paint::RED, [10, 1], |out, down| {
        tops[1] + vec3(3.5 * out, -0.7 * down * (1.0 - out), 0.3 * (out * 7.0).sin())
    });
    builder.finish()
}

fn decks(builder: &mut MeshBuilder) {
    let (aft, fore, share) = HOLD;
    for span in [0.0..aft, fore..1.0] {
        LINES.boards(builder, Paint::PINE, span, DECK, -1.0..1.0, 24);
    }
    LINES.boards(builder, Paint::OAK, aft..fore, HOLD_FLOOR, -1.0..1.0, 16);
    for along in [aft, fore] {
        LINES.bulkhead(builder, Paint::OAK, along, DECK);
    }
    let coaming = |side: f32, along| LINES.at_height(side, along, DECK) * vec3(1.0, 1.0, share);
    for side in SIDES {
        LINES.boards(builder, Paint::PINE, aft..fore, DECK, side * share..side, 5);
        for [low, high] in (0..8).map(|plank| [plank, plank + 1].map(|seam| mix(HOLD_FLOOR, DECK, seam as f32 / 8.0))) {
            let paint = builder.vary(Paint::OAK);
            builder.sheet(paint, [11, 1], |u, v| coaming(side, mix(aft, fore, u)).with_y(mix(low, high, v)));
        }
        builder.timber(Paint::MAHOGANY, 11, |u| {
            super::builder::rectangle(coaming(side, mix(aft, fore, u)), Vec3::Z * 0.25, Vec3::Y * 0.4)
        });
    }
    for along in [aft, fore] {
        builder.plank(Paint::MAHOGANY, SIDES.map(|side| coaming(side, along)), Vec3::X * 0.25, Vec3::Y * 0.4);
    }

    builder.node("deckhouse");
    builder.block(Paint::WHITE, vec3(-12.2, DECK + 1.1, 0.0), vec3(3.6, 2.2, 3.8));
    builder.block(Paint::MAHOGANY, vec3(-12.2, DECK + 2.26, 0.0), vec3(4.0, 0.14, 4.2));
    for z in [-1.2, 0.0, 1.2] {
        builder.block(Paint::BLUE, vec3(-12.2, DECK + 1.45, z), vec3(3.66, 0.6, 0.7));
    }
}

fn cargo(builder: &mut MeshBuilder) {
    for (x, z) in [(-4.9, -1.4), (-4.8, 0.1), (-3.4, -1.5), (3.9, 1.1), (2.4, 1.3)] {
        let (side, paint) = (mix(1.0, 1.35, builder.random()), builder.vary(Paint::PINE));
        builder.block(paint, vec3(x, HOLD_FLOOR + side / 2.0, z), Vec3::splat(side));
    }
    for (x, z) in [(-4.9, 1.6), (-4.0, 1.7), (4.3, -1.3), (3.4, -1.5), (2.5, -1.6), (4.0, -0.4)] {
        let ends = [vec3(x, HOLD_FLOOR, z), vec3(x, HOLD_FLOOR + 1.1, z)];
        builder.turned(Paint::MAHOGANY, ends, [6, 14], |up| Vec2::new(up, 0.34 + 0.08 * (up * PI).sin()));
        builder.turned(Paint::OAK, ends, [1, 14], |out| Vec2::new(0.97, 0.35 * out));
    }
}

/// A mast with its yards, sails and shrouds. Returns its top.
fn mast(builder: &mut MeshBuilder, along: f32, height: f32) -> Vec3 {
    let foot = LINES.point(1.0, along, 0.0) + Vec3::Y * 0.3;
    let at = |share: f32| foot.with_y(mix(DECK, height, share));
    builder.rod(Paint::OAK, [foot, at(1.0)], [0.3, 0.09]);
    builder.rod(Paint::TAR, [at(0.47), at(0.478)], [0.85, 0.9]);
    // The yards are braced round to a wind on the quarter.
    let (across, lee) = (vec3(-0.3, 0.0, 0.954), vec3(0.954, 0.0, 0.3));
    for (low, high, foot_width, head_width) in
        [(0.2, 0.44, 0.56, 0.54), (0.47, 0.72, 0.52, 0.42), (0.74, 0.92, 0.4, 0.29)]
    {
        let spar = SIDES.map(|side| at(high) + lee * 0.3 + across * side * head_width * height * 0.54);
        builder.rod(Paint::TAR, spar, [0.09, 0.09]);
        for cloth in 0..10 {
            let canvas = Paint::CANVAS.shaded(mix(0.93, 1.0, builder.random()));
            builder.sheet(canvas, [8, 1], |down, over| {
                let side = (cloth as f32 + over) / 5.0 - 1.0;
                let middle = 1.0 - side * side;
                let belly = 0.3 + height * 0.065 * (down * 2.3).sin() * mix(0.45, 1.0, middle);
                let width = mix(head_width, foot_width, down) * height / 2.0;
                at(mix(high, low + 0.03 * middle, down)) + across * side * width + lee * belly
            });
        }
    }
    for side in SIDES {
        let shroud = |aft: f32, up: f32| LINES.point(side, along - aft, 1.0).lerp(at(0.47), up);
        for aft in spaced(0.015, 0.075, 4) {
            builder.rope(RIGGING, [shroud(aft, 0.0), at(0.47)], 0.03);
        }
        for up in spaced(0.06, 0.85, 14) {
            builder.rope(RIGGING, [shroud(0.015, up), shroud(0.075, up)], 0.016);
        }
        builder.rope(RIGGING, [shroud(0.12, 0.0), at(0.94)], 0.025);
    }
    at(1.0)
}
