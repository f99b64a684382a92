//! The closed vessels with windows.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use super::builder::{MeshBuilder, Pane, SIDES, mix, rectangle, spaced};
use super::figure::Stance;
use super::paint::{Finish, Paint};
use crate::import::Model;

const OLIVE: Paint = Paint::new(Finish::Gloss, 0x6f7d52);
const ENAMEL: Paint = Paint::new(Finish::Gloss, 0xf0e9d8);
const ORANGE: Paint = Paint::new(Finish::Gloss, 0xe0521a);
const LEATHER: Paint = Paint::new(Finish::Matt, 0x8a4a32);
const DIAL: Paint = Paint::new(Finish::Gloss, 0xe9f2e4);

/// A seat that faces +X, standing on `floor`.
fn seat(builder: &mut MeshBuilder, floor: Vec3) {
    builder.block(Paint::STEEL, floor + Vec3::Y * 0.15, vec3(0.3, 0.3, 0.3));
    builder.block(LEATHER, floor + Vec3::Y * 0.35, vec3(0.48, 0.1, 0.48));
    builder.plank(
        LEATHER,
        [floor + vec3(-0.24, 0.38, 0.0), floor + vec3(-0.34, 0.92, 0.0)],
        Vec3::Z * 0.46,
        Vec3::X * 0.09,
    );
}

/// A row of instruments that face -X.
fn dials(builder: &mut MeshBuilder, middle: Vec3, count: usize) {
    for z in spaced(-0.08 * count as f32, 0.08 * count as f32, count) {
        let centre = middle + Vec3::Z * z;
        builder.rod(DIAL, [centre, centre - Vec3::X * 0.006], [0.055, 0.055]);
        builder.hoop(Paint::BRASS, 0.008, |turn| centre + vec3(-0.006, turn.x * 0.058, turn.y * 0.058));
        let needle = Vec2::from_angle(mix(-1.5, 1.5, builder.random())) * 0.045;
        builder.rope(Paint::RED, [centre - Vec3::X * 0.008, centre + vec3(-0.008, needle.x, needle.y)], 0.004);
    }
}

/// A wheeled vehicle that swims with the sea halfway up its sides.
pub fn amphibian() -> Model {
    const HALF_WIDTH: f32 = 1.05;
    const FLOOR: f32 = -0.85;
    const SILL: f32 = -0.22;
    const ROOF: f32 = 0.78;
    // Seen from the side: x at the floor, the sill and the roof, for each frame from back to front.
    const FRAMES: [[f32; 3]; 4] = [[-2.0, -2.3, -2.1], [-0.9, -0.9, -0.9], [0.3, 0.3, 0.3], [1.6, 2.0, 1.35]];
    let corner = |frame: usize, level: usize, side: f32| {
        vec3(FRAMES[frame][level], [FLOOR, SILL, ROOF][level], side * HALF_WIDTH * [1.0, 1.0, 0.86][level])
    };
    let window = Pane { size: vec2(0.8, 0.7), squareness: 7.0, frame: Paint::RUBBER, frame_radius: 0.028 };

    let mut builder = MeshBuilder::new("body");
    let mut wall =
        |paint, pane, [a, b, c, d]: [Vec3; 4]| builder.panel(paint, pane, |u, v| a.lerp(b, u).lerp(d.lerp(c, u), v));
    for side in SIDES {
        for level in 0..2 {
            let pane = (level == 1).then_some(window);
            for frame in 0..3 {
                let places = [(frame, level), (frame + 1, level), (frame + 1, level + 1), (frame, level + 1)];
                wall(OLIVE, pane, places.map(|(frame, level)| corner(frame, level, side)));
            }
            for end in [0, 3] {
                let places = [(level, 0.0), (level, side), (level + 1, side), (level + 1, 0.0)];
                wall(OLIVE, pane.filter(|_| end == 3), places.map(|(level, side)| corner(end, level, side)));
            }
        }
    }
    for (paint, level) in [(Paint::STEEL, 0), (OLIVE, 2)] {
        wall(paint, None, [(0, -1.0), (3, -1.0), (3, 1.0), (0, 1.0)].map(|(frame, side)| corner(frame, level, side)));
    }

    builder.node("fittings");
    builder.rod(OLIVE.shaded(0.7), [vec3(-0.6, ROOF + 0.01, 0.0), vec3(-0.6, ROOF + 0.12, 0.0)], [0.42, 0.38]);
    builder.rope(Paint::RUBBER, [vec3(-1.9, ROOF, 0.7), vec3(-2.1, 2.3, 0.7)], 0.01);
    for side in SIDES {
        for x in [-1.45, -0.3, 1.05] {
            let hub = |out: f32| vec3(x, FLOOR, side * (HALF_WIDTH + out));
            builder.rod(Paint::RUBBER, [hub(-0.03), hub(0.32)], [0.5, 0.48]);
            builder.rod(OLIVE, [hub(0.32), hub(0.36)], [0.27, 0.2]);
        }
        builder.block(OLIVE.shaded(0.7), vec3(-0.2, SILL - 0.06, side * (HALF_WIDTH + 0.19)), vec3(3.9, 0.05, 0.38));
        builder.rod(DIAL, [vec3(1.15, ROOF + 0.1, side * 0.6), vec3(1.3, ROOF + 0.1, side * 0.6)], [0.07, 0.09]);
        for x in [-1.1, 0.45] {
            seat(&mut builder, vec3(x, FLOOR, side * 0.48));
        }
    }
    builder.block(Paint::RUBBER.shaded(2.0), vec3(1.6, -0.3, 0.0), vec3(0.3, 0.24, 1.9));
    dials(&mut builder, vec3(1.45, -0.28, 0.15), 4);
    let (hub, up) = (vec3(1.15, -0.17, -0.48), vec3(0.45, 0.89, 0.0));
    builder.hoop(Paint::RUBBER, 0.016, |turn| hub + (up * turn.x + Vec3::Z * turn.y) * 0.18);
    for spoke in [Vec3::Z * 0.18, Vec3::Z * -0.18, up * -0.18, vec3(0.35, -0.17, 0.0)] {
        builder.rod(Paint::STEEL, [hub, hub + spoke], [0.016, 0.012]);
    }
    builder.finish()
}

/// A sightseeing submarine with portholes, and a glass bow. Its axis lies 0.45 m under the waterline.
pub fn submarine() -> Model {
    const RADIUS: f32 = 1.25;
    const AXIS: Vec3 = vec3(0.0, -0.45, 0.0);
    const FLOOR: f32 = AXIS.y - 0.85;
    // Around the hull in eighths, the first of which is centred on the starboard side.
    let shell = |x: f32, radius: f32, eighths: f32| {
        let turn = Vec2::from_angle((eighths - 0.5) * TAU / 8.0) * radius;
        AXIS + vec3(x, turn.y, turn.x)
    };
    let porthole = Pane { size: vec2(0.66, 0.74), squareness: 2.0, frame: Paint::BRASS, frame_radius: 0.045 };

    let mut builder = MeshBuilder::new("hull");
    for (bay, eighth) in (0..4).flat_map(|bay| (0..8).map(move |eighth| (bay as f32, eighth))) {
        let pane = (eighth % 4 == 0).then_some(porthole);
        builder.panel(ENAMEL, pane, |u, v| shell(1.1 * (bay + u) - 2.2, RADIUS, eighth as f32 + v));
    }
    builder.sheet(ENAMEL, [10, 64], |aft, v| shell(-2.2 - 2.6 * aft, RADIUS * (1.0 - aft.powf(2.2)), 8.0 * v));
    let bow = |angle: f32, eighths: f32| shell(2.2 + 1.3 * angle.sin(), RADIUS * angle.cos().max(0.0), eighths);
    builder.sheet(ENAMEL, [4, 64], |u, v| bow(0.7 * u, 8.0 * v));
    builder.sheet(Paint::GLASS, [6, 64], |u, v| bow(mix(0.7, FRAC_PI_2, u), 8.0 * v));
    let eighths = |turn: Vec2| turn.to_angle() * 8.0 / TAU;
    builder.hoop(Paint::BRASS, 0.06, |turn| bow(0.7, eighths(turn)));
    for x in spaced(-2.2, 2.2, 5) {
        builder.hoop(ORANGE, 0.04, |turn| shell(x, RADIUS, eighths(turn)));
    }

    builder.node("fittings");
    let top = AXIS + vec3(0.2, RADIUS, 0.0);
    builder.sheet(ORANGE, [8, 24], |up, around| {
        let turn = Vec2::from_angle(around * TAU) * (1.0 - up.powi(8)) * mix(1.0, 0.85, up);
        top + vec3(0.9 * turn.x, mix(-0.06, 0.95, up * (2.0 - up)), 0.4 * turn.y)
    });
    builder.rod(Paint::STEEL, [top + Vec3::Y * 0.9, top + Vec3::Y * 1.7], [0.045, 0.045]);
    builder.rod(Paint::STEEL, [top + vec3(-0.05, 1.7, 0.0), top + vec3(0.25, 1.7, 0.0)], [0.06, 0.075]);
    for quarter in 0..4 {
        let (out, flat) =
            [2 * quarter, 2 * quarter + 2].map(|eighth| shell(0.0, 1.0, eighth as f32 + 0.5) - AXIS).into();
        builder.timber(ORANGE, 1, |tip| {
            let middle = AXIS + Vec3::X * mix(-4.1, -4.4, tip) + out * mix(0.68, 1.4, tip) + Vec3::X * 0.1;
            rectangle(middle, Vec3::X * mix(0.9, 0.5, tip) + out * mix(0.62, 0.0, tip), flat * 0.05)
        });
        let hub = AXIS - Vec3::X * 4.85;
        builder.plank(Paint::BRASS, [hub, hub + (out + flat) * 0.33], (out - flat + Vec3::X) * 0.11, Vec3::X * 0.015);
    }

    builder.node("cabin");
    for z in spaced(-0.765, 0.765, 10) {
        let paint = builder.vary(Paint::OAK);
        builder.block(paint, vec3(0.0, FLOOR, z), vec3(4.9, 0.03, 0.16));
    }
    for side in SIDES {
        seat(&mut builder, vec3(1.5, FLOOR, side * 0.42));
        builder.block(LEATHER, vec3(-1.1, FLOOR + 0.36, side * 0.85), vec3(2.0, 0.1, 0.4));
        builder.rod(Paint::STEEL, SIDES.map(|end| AXIS + vec3(2.3 * end, 0.92, side * 0.68)), [0.035, 0.035]);
    }
    builder.block(Paint::STEEL, vec3(2.4, FLOOR + 0.25, 0.0), vec3(0.25, 0.5, 1.0));
    dials(&mut builder, vec3(2.275, FLOOR + 0.38, 0.0), 4);
    builder.node("figure");
    Stance::STANDING.build(&mut builder, vec3(0.5, FLOOR + Stance::STANDING_HEIGHT, -0.2));
    builder.finish()
}
