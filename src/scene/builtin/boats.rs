//! The small open boats.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec3};

use super::builder::{MeshBuilder, SIDES, mix, rectangle, spaced};
use super::figure::Stance;
use super::lines::Lines;
use super::paint::{Finish, Paint};
use crate::import::Model;

const ROWBOAT: Lines =
    Lines { length: 3.8, beam: 1.44, draught: 0.22, sheer: [0.41, 0.32, 0.54], plank: 0.018, strakes: 9 };
const FLOOR: f32 = -0.13;
const SEAT: f32 = 0.15;

/// The rowboat's hull and seats.
fn open_boat(topsides: Paint, sheer_strake: Paint) -> MeshBuilder {
    let (mut builder, lines) = (MeshBuilder::new("hull"), ROWBOAT);
    let outside = |strake| match strake {
        0..5 => Paint::RED,
        8 => sheer_strake,
        _ => topsides,
    };
    lines.planking(&mut builder, outside, Paint::PINE);
    lines.backbone(&mut builder, Paint::RED, Paint::MAHOGANY);
    lines.ribs(&mut builder, Paint::OAK, 15);
    lines.rail(&mut builder, Paint::MAHOGANY, 1.0, -1.7..1.9, 1.7);
    lines.boards(&mut builder, Paint::OAK, 0.16..0.86, FLOOR, -1.0..1.0, 7);

    builder.node("thwarts");
    for span in [0.005..0.07, 0.073..0.14, 0.46..0.525, 0.72..0.78] {
        lines.thwart(&mut builder, Paint::MAHOGANY, span, SEAT);
    }
    lines.thwart(&mut builder, Paint::MAHOGANY, 0.935..0.995, 0.49);
    builder
}

/// The handle of the starboard oar, and the tip of its blade.
const OAR: [Vec3; 2] = [vec3(-0.33, 0.53, 0.13), vec3(-0.78, 0.03, 1.88)];

fn oars(builder: &mut MeshBuilder) {
    builder.node("oars");
    for side in SIDES {
        let [handle, tip] = OAR.map(|end| end * vec3(1.0, 1.0, side));
        let at = |share: f32| handle.lerp(tip, share);
        builder.rod(Paint::MAHOGANY, [at(0.0), at(0.07)], [0.017, 0.017]);
        builder.rod(Paint::PINE, [at(0.07), at(0.76)], [0.027, 0.019]);
        builder.rod(Paint::RUBBER, [at(0.29), at(0.39)], [0.029, 0.028]);
        let flat = (tip - handle).cross(Vec3::Y + Vec3::X * 0.9).normalize();
        let edge = flat.cross(tip - handle).normalize();
        for (paint, from, to) in [(Paint::PINE, 0.0, 0.7), (Paint::BLUE, 0.7, 1.0)] {
            builder.timber(paint, 5, |along| {
                let out = mix(from, to, along);
                let wide = mix(0.036, 0.15, (out * PI / 2.0).sin());
                rectangle(at(mix(0.72, 1.0, out)), edge * wide, flat * mix(0.034, 0.01, out))
            });
        }
        let lock = at(0.337);
        builder.hoop(Paint::BRASS, 0.007, |turn| lock + (flat * turn.x + edge * turn.y) * 0.034);
        builder.block(Paint::OAK, lock.with_y(0.335), vec3(0.22, 0.02, 0.055));
    }
}

fn coil(builder: &mut MeshBuilder, centre: Vec3) {
    builder.sheet(Paint::ROPE, [80, 6], |along, around| {
        let (turn, section) = (Vec2::from_angle(along * 4.5 * TAU), Vec2::from_angle(around * TAU) * 0.012);
        let radius = mix(0.05, 0.165, along) + section.x;
        centre + vec3(turn.x * radius, 0.012 + section.y, turn.y * radius)
    });
}

/// Glass below the rim, which a depth lid makes vanish.
fn bottle(builder: &mut MeshBuilder, foot: Vec3) {
    let ends = [foot, foot + Vec3::Y * 0.34];
    builder.turned(Paint::BOTTLE, ends, [12, 16], |up| {
        let shoulder = ((up - 0.5) / 0.25).clamp(0.0, 1.0);
        Vec2::new(up, mix(0.075, 0.022, shoulder * shoulder * (3.0 - 2.0 * shoulder)))
    });
    builder.rod(Paint::ROPE, [ends[1] - Vec3::Y * 0.02, ends[1] + Vec3::Y * 0.025], [0.018, 0.021]);
}

fn fitted_rowboat() -> MeshBuilder {
    let mut builder = open_boat(Paint::WHITE, Paint::BLUE);
    oars(&mut builder);
    builder.node("rope");
    coil(&mut builder, vec3(0.48, FLOOR, 0.08));
    builder.node("bottle");
    bottle(&mut builder, vec3(-1.12, FLOOR, -0.1));
    builder
}

pub fn rowboat() -> Model {
    fitted_rowboat().finish()
}

/// The rowboat, with someone at the oars.
pub fn rower() -> Model {
    let mut builder = fitted_rowboat();
    builder.node("figure");
    let hips = vec3(-0.02, SEAT + 0.08, 0.0);
    let stance = Stance {
        facing: -1.0,
        neck: vec3(0.07, 0.53, 0.0),
        elbow: vec3(-0.05, 0.24, 0.29),
        hand: OAR[0].lerp(OAR[1], 0.035) - hips,
        knee: vec3(-0.42, 0.02, 0.15),
        ankle: vec3(-0.72, FLOOR + 0.06 - hips.y, 0.14),
    };
    stance.build(&mut builder, hips);
    builder.finish()
}

/// The same hull in other colours, with a mast and a lugsail.
pub fn dinghy() -> Model {
    let mut builder = open_boat(Paint::GREEN, Paint::WHITE);
    builder.node("rig");
    builder.rod(Paint::PINE, [vec3(0.95, FLOOR, 0.0), vec3(0.88, 3.7, 0.0)], [0.042, 0.026]);
    let boom = [vec3(1.2, 0.85, 0.0), vec3(-1.35, 1.05, 0.45)];
    let gaff = [vec3(1.25, 2.85, -0.02), vec3(-0.3, 4.4, 0.45)];
    for spar in [boom, gaff] {
        builder.rod(Paint::PINE, spar, [0.026, 0.02]);
    }
    for cloth in 0..6 {
        let tan = builder.vary(Paint::new(Finish::Matt, 0xb4553a));
        builder.sheet(tan, [8, 2], |up, across| {
            let aft = (cloth as f32 + across) / 6.0;
            let belly = 0.28 * (up * PI).sin() * (aft * 2.6).sin();
            boom[0].lerp(boom[1], aft).lerp(gaff[0].lerp(gaff[1], aft), up) + Vec3::Z * belly
        });
    }
    builder.rope(Paint::ROPE, [boom[1], vec3(-1.88, 0.42, 0.0)], 0.007);
    builder.rope(Paint::ROPE, [vec3(0.88, 3.65, 0.0), vec3(1.9, 0.58, 0.0)], 0.006);
    builder.node("rudder");
    builder.timber(Paint::MAHOGANY, 6, |down| {
        let chord = mix(0.08, 0.36, down * down);
        rectangle(
            vec3(mix(-1.93, -1.79, down) - chord / 2.0, mix(0.55, -0.3, down), 0.0),
            Vec3::X * chord,
            Vec3::Z * 0.025,
        )
    });
    builder.rod(Paint::PINE, [vec3(-1.98, 0.5, 0.0), vec3(-1.1, 0.58, 0.0)], [0.022, 0.014]);
    builder.finish()
}

/// A fishing boat that has lost its upper planks and most of its mast.
pub fn wreck() -> Model {
    let lines = Lines { length: 9.0, beam: 3.1, draught: 0.6, sheer: [1.0, 0.8, 1.4], plank: 0.04, strakes: 12 };
    let mut builder = MeshBuilder::new("hull");
    let weed = Paint::new(Finish::Wood, 0x66704e);
    let faded = Paint::new(Finish::Wood, 0x6f9aa0);
    for side in SIDES {
        for strake in 0..lines.strakes {
            let bare = if strake < 6 { weed } else { Paint::DRIFTWOOD };
            let paints = [builder.vary(if strake > 8 { faded } else { bare }), builder.vary(bare)];
            // The gap widens toward the sheer.
            let gap = (strake as f32 - 8.0 + side).max(0.0) * 0.05;
            let [aft, fore] = SIDES.map(|end| 0.45 + end * gap * mix(0.7, 1.3, builder.random()));
            lines.strake(&mut builder, side, strake, 0.0..aft, paints);
            lines.strake(&mut builder, side, strake, fore..1.0, paints);
        }
        for along in spaced(0.05, 0.92, 19) {
            let top = mix(0.88, 1.08, builder.random());
            lines.rib(&mut builder, Paint::DRIFTWOOD.shaded(0.6), side, along, top);
        }
    }
    lines.backbone(&mut builder, weed, Paint::DRIFTWOOD);
    for span in [0.01..0.06, 0.065..0.11, 0.68..0.72, 0.86..0.89, 0.895..0.93] {
        lines.thwart(&mut builder, Paint::DRIFTWOOD, span, 0.68);
    }
    builder.node("mast");
    builder.rod(Paint::DRIFTWOOD, [vec3(1.8, -0.5, 0.0), vec3(1.6, 3.1, 0.0)], [0.13, 0.1]);
    builder.rod(Paint::DRIFTWOOD, [vec3(1.62, 3.0, 0.04), vec3(1.58, 3.55, 0.06)], [0.06, 0.005]);
    builder.rod(Paint::DRIFTWOOD, [vec3(1.5, 2.3, 0.1), vec3(-2.6, 0.0, 0.7)], [0.06, 0.07]);
    builder.rope(Paint::ROPE, [vec3(1.62, 2.9, 0.0), vec3(4.5, 1.5, 0.0)], 0.015);
    builder.finish()
}
