//! A figure in oilskins.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};

use super::builder::{MeshBuilder, SIDES, mix};
use super::paint::{Finish, Paint};
use crate::import::Model;

const OILSKIN: Paint = Paint::new(Finish::Waxed, 0xe0a010);
const SKIN: Paint = Paint::new(Finish::Matt, 0xd99a78);
const NOSE: Paint = Paint::new(Finish::Matt, 0xd4836a);
const HAIR: Paint = Paint::new(Finish::Matt, 0x8a4f28);
const SCARF: Paint = Paint::new(Finish::Matt, 0xa8322a);
const TROUSERS: Paint = Paint::new(Finish::Matt, 0x2b3850);

/// The coat from its hem to its collar: the share of the way up, then half its depth and half its width.
const COAT: [[f32; 3]; 9] = [
    [-0.06, 0.15, 0.205],
    [0.1, 0.15, 0.198],
    [0.3, 0.14, 0.182],
    [0.5, 0.142, 0.186],
    [0.68, 0.138, 0.196],
    [0.8, 0.122, 0.198],
    [0.89, 0.1, 0.17],
    [0.96, 0.075, 0.105],
    [1.0, 0.06, 0.06],
];

/// The joints of the starboard half of a body, relative to the middle of its hips.
pub struct Stance {
    /// The sign of x that it faces.
    pub facing: f32,
    pub neck: Vec3,
    pub elbow: Vec3,
    pub hand: Vec3,
    pub knee: Vec3,
    pub ankle: Vec3,
}

impl Stance {
    pub const STANDING: Self = Self {
        facing: 1.0,
        neck: vec3(0.01, 0.56, 0.0),
        elbow: vec3(-0.03, 0.21, 0.27),
        hand: vec3(0.07, -0.05, 0.27),
        knee: vec3(0.03, -0.44, 0.12),
        ankle: vec3(0.0, -0.86, 0.14),
    };
    /// From its soles to its hips.
    pub const STANDING_HEIGHT: f32 = 0.92;

    pub fn build(&self, builder: &mut MeshBuilder, hips: Vec3) {
        let forward = Vec3::X * self.facing;
        self.coat(builder, hips);
        head(builder, hips + self.neck + vec3(0.025 * self.facing, 0.125, 0.0), self.facing);
        builder.ball(TROUSERS, hips, vec3(0.135, 0.09, 0.18));
        for side in SIDES {
            let joint = |at: Vec3| hips + at * vec3(1.0, 1.0, side);
            let [elbow, hand, knee, ankle] = [self.elbow, self.hand, self.knee, self.ankle].map(joint);
            let cuff = hand + (elbow - hand).normalize() * 0.055;
            limb(builder, OILSKIN, [joint(self.neck * 0.79 + Vec3::Z * 0.17), elbow], [0.066, 0.056]);
            builder.rod(OILSKIN, [elbow, cuff], [0.056, 0.046]);
            builder.rod(OILSKIN.shaded(0.75), [cuff.lerp(elbow, 0.14), cuff.lerp(hand, 0.1)], [0.052, 0.052]);
            limb(builder, SKIN, [cuff, hand], [0.028, 0.04]);
            limb(builder, TROUSERS, [joint(Vec3::Z * 0.09), knee], [0.088, 0.068]);
            builder.rod(TROUSERS, [knee, knee.lerp(ankle, 0.4)], [0.068, 0.055]);
            builder.rod(Paint::RUBBER, [knee.lerp(ankle, 0.3), ankle], [0.066, 0.052]);
            builder.rod(Paint::CANVAS, [knee.lerp(ankle, 0.24), knee.lerp(ankle, 0.34)], [0.07, 0.072]);
            builder.ball(Paint::RUBBER, ankle + forward * 0.06 - Vec3::Y * 0.01, vec3(0.135, 0.05, 0.056));
        }
    }

    fn coat(&self, builder: &mut MeshBuilder, hips: Vec3) {
        let last = COAT.len() - 1;
        let point = |row: usize, turn: Vec2| {
            let [up, depth, width] = COAT[row];
            hips + self.neck * up + vec3(depth * turn.x * self.facing, 0.0, width * turn.y)
        };
        let row = |up: f32| (up * last as f32).round() as usize;
        builder.sheet(OILSKIN, [last, 20], |up, around| point(row(up), Vec2::from_angle(around * TAU)));
        let placket = |up, across| point(row(up), Vec2::from_angle(mix(-0.12, 0.12, across)) * 1.03);
        builder.sheet(OILSKIN.shaded(0.72), [last, 1], placket);
        (2..6).for_each(|row| builder.ball(Paint::RUBBER, point(row, Vec2::X * 1.04), Vec3::splat(0.011)));
        builder.hoop(SCARF, 0.03, |turn| point(last, turn * 1.15));
    }
}

/// With a beard and a sou'wester.
fn head(builder: &mut MeshBuilder, centre: Vec3, facing: f32) {
    let at = |forward: f32, up: f32, side: f32| centre + vec3(forward * facing, up, side);
    builder.ball(SKIN, centre, vec3(0.098, 0.115, 0.088));
    builder.ball(NOSE, at(0.1, 0.0, 0.0), vec3(0.022, 0.024, 0.018));
    builder.ball(HAIR, at(-0.022, -0.005, 0.0), vec3(0.09, 0.1, 0.093));
    builder.ball(HAIR, at(0.036, -0.075, 0.0), vec3(0.076, 0.072, 0.078));
    for side in SIDES {
        builder.ball(Paint::RUBBER, at(0.084, 0.026, 0.035 * side), Vec3::splat(0.009));
        limb(builder, HAIR, [at(0.088, 0.047, 0.018 * side), at(0.074, 0.044, 0.052 * side)], [0.007, 0.006]);
        limb(
            builder,
            HAIR.shaded(0.8),
            [at(0.102, -0.032, 0.008 * side), at(0.088, -0.048, 0.05 * side)],
            [0.014, 0.009],
        );
    }
    let band = |turn: Vec2| at(0.1 * turn.x - 0.008, 0.052 + 0.022 * turn.x, 0.095 * turn.y);
    builder.sheet(OILSKIN, [6, 20], |up, around| {
        let rise = Vec2::from_angle(up * TAU / 4.0);
        band(Vec2::from_angle(around * TAU) * rise.x) + vec3(-0.015 * facing, 0.088, 0.0) * rise.y
    });
    // The brim is short in front, and long over the neck.
    builder.sheet(OILSKIN, [3, 20], |out, around| {
        let turn = Vec2::from_angle(around * TAU);
        let reach = out * (0.62 - 0.24 * turn.x);
        band(turn * (1.0 + reach)) - Vec3::Y * reach * (0.04 - 0.025 * turn.x) * out.sqrt()
    });
}

fn limb(builder: &mut MeshBuilder, paint: Paint, ends: [Vec3; 2], radii: [f32; 2]) {
    builder.turned(paint, ends, [1, 12], |along| Vec2::new(along, mix(radii[0], radii[1], along)));
    for (end, radius) in ends.into_iter().zip(radii) {
        builder.ball(paint, end, Vec3::splat(radius));
    }
}

/// It stands on y = 0 and faces +X.
pub fn figure() -> Model {
    let mut builder = MeshBuilder::new("figure");
    Stance::STANDING.build(&mut builder, Vec3::Y * Stance::STANDING_HEIGHT);
    builder.finish()
}
