//! A figure in oilskins.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};

use super::paint::{Finish, Paint};
use super::yard::{SIDES, Yard, mix};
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

    pub fn build(&self, yard: &mut Yard, hips: Vec3) {
        let forward = Vec3::X * self.facing;
        self.coat(yard, hips);
        head(yard, hips + self.neck + vec3(0.025 * self.facing, 0.125, 0.0), self.facing);
        yard.ball(TROUSERS, hips, vec3(0.135, 0.09, 0.18));
        for side in SIDES {
            let joint = |at: Vec3| hips + at * vec3(1.0, 1.0, side);
            let [elbow, hand, knee, ankle] = [self.elbow, self.hand, self.knee, self.ankle].map(joint);
            let cuff = hand + (elbow - hand).normalize() * 0.055;
            limb(yard, OILSKIN, [joint(self.neck * 0.79 + Vec3::Z * 0.17), elbow], [0.066, 0.056]);
            yard.rod(OILSKIN, [elbow, cuff], [0.056, 0.046]);
            yard.rod(OILSKIN.shaded(0.75), [cuff.lerp(elbow, 0.14), cuff.lerp(hand, 0.1)], [0.052, 0.052]);
            limb(yard, SKIN, [cuff, hand], [0.028, 0.04]);
            limb(yard, TROUSERS, [joint(Vec3::Z * 0.09), knee], [0.088, 0.068]);
            yard.rod(TROUSERS, [knee, knee.lerp(ankle, 0.4)], [0.068, 0.055]);
            yard.rod(Paint::RUBBER, [knee.lerp(ankle, 0.3), ankle], [0.066, 0.052]);
            yard.rod(Paint::CANVAS, [knee.lerp(ankle, 0.24), knee.lerp(ankle, 0.34)], [0.07, 0.072]);
            yard.ball(Paint::RUBBER, ankle + forward * 0.06 - Vec3::Y * 0.01, vec3(0.135, 0.05, 0.056));
        }
    }

    fn coat(&self, yard: &mut Yard, hips: Vec3) {
        let last = COAT.len() - 1;
        let point = |row: usize, turn: Vec2| {
            let [up, depth, width] = COAT[row];
            hips + self.neck * up + vec3(depth * turn.x * self.facing, 0.0, width * turn.y)
        };
        let row = |up: f32| (up * last as f32).round() as usize;
        yard.sheet(OILSKIN, [last, 20], |up, around| point(row(up), Vec2::from_angle(around * TAU)));
        let placket = |up, across| point(row(up), Vec2::from_angle(mix(-0.12, 0.12, across)) * 1.03);
        yard.sheet(OILSKIN.shaded(0.72), [last, 1], placket);
        (2..6).for_each(|row| yard.ball(Paint::RUBBER, point(row, Vec2::X * 1.04), Vec3::splat(0.011)));
        yard.hoop(SCARF, 0.03, |turn| point(last, turn * 1.15));
    }
}

/// With a beard and a sou'wester.
fn head(yard: &mut Yard, centre: Vec3, facing: f32) {
    let at = |forward: f32, up: f32, side: f32| centre + vec3(forward * facing, up, side);
    yard.ball(SKIN, centre, vec3(0.098, 0.115, 0.088));
    yard.ball(NOSE, at(0.1, 0.0, 0.0), vec3(0.022, 0.024, 0.018));
    yard.ball(HAIR, at(-0.022, -0.005, 0.0), vec3(0.09, 0.1, 0.093));
    yard.ball(HAIR, at(0.036, -0.075, 0.0), vec3(0.076, 0.072, 0.078));
    for side in SIDES {
        yard.ball(Paint::RUBBER, at(0.084, 0.026, 0.035 * side), Vec3::splat(0.009));
        limb(yard, HAIR, [at(0.088, 0.047, 0.018 * side), at(0.074, 0.044, 0.052 * side)], [0.007, 0.006]);
        limb(yard, HAIR.shaded(0.8), [at(0.102, -0.032, 0.008 * side), at(0.088, -0.048, 0.05 * side)], [0.014, 0.009]);
    }
    let band = |turn: Vec2| at(0.1 * turn.x - 0.008, 0.052 + 0.022 * turn.x, 0.095 * turn.y);
    yard.sheet(OILSKIN, [6, 20], |up, around| {
        let rise = Vec2::from_angle(up * TAU / 4.0);
        band(Vec2::from_angle(around * TAU) * rise.x) + vec3(-0.015 * facing, 0.088, 0.0) * rise.y
    });
    // The brim is short in front, and long over the neck.
    yard.sheet(OILSKIN, [3, 20], |out, around| {
        let turn = Vec2::from_angle(around * TAU);
        let reach = out * (0.62 - 0.24 * turn.x);
        band(turn * (1.0 + reach)) - Vec3::Y * reach * (0.04 - 0.025 * turn.x) * out.sqrt()
    });
}

fn limb(yard: &mut Yard, paint: Paint, ends: [Vec3; 2], radii: [f32; 2]) {
    yard.turned(paint, ends, [1, 12], |along| Vec2::new(along, mix(radii[0], radii[1], along)));
    for (end, radius) in ends.into_iter().zip(radii) {
        yard.ball(paint, end, Vec3::splat(radius));
    }
}

/// It stands on y = 0 and faces +X.
pub fn figure() -> Model {
    let mut yard = Yard::new("figure");
    Stance::STANDING.build(&mut yard, Vec3::Y * Stance::STANDING_HEIGHT);
    yard.finish()
}
