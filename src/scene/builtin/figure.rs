//! A figure in oilskins.

use glam::{Vec2, Vec3, vec3};

use super::paint::{Finish, Paint};
use super::yard::{SIDES, Yard, mix};
use crate::import::Model;

const SKIN: Paint = Paint::new(Finish::Matt, 0xdca583);
const BEARD: Paint = Paint::new(Finish::Matt, 0xd9d6cf);
const TROUSERS: Paint = Paint::new(Finish::Matt, 0x33435c);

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
        let neck = hips + self.neck;
        yard.sheet(Paint::YELLOW, [10, 16], |up, around| {
            let girth = mix(1.0, 0.9, up) * (1.0 - up.powi(12)).sqrt();
            let turn = Vec2::from_angle(around * std::f32::consts::TAU) * girth;
            (hips - Vec3::Y * 0.05).lerp(neck, up * (2.0 - up)) + vec3(0.15 * turn.x, 0.0, 0.205 * turn.y)
        });
        yard.ball(TROUSERS, hips, vec3(0.14, 0.1, 0.18));

        let head = neck + vec3(0.02 * self.facing, 0.12, 0.0);
        yard.ball(SKIN, head, vec3(0.1, 0.115, 0.09));
        yard.ball(SKIN, head + forward * 0.1, vec3(0.022, 0.022, 0.016));
        yard.ball(BEARD, head + forward * 0.04 - Vec3::Y * 0.07, vec3(0.075, 0.065, 0.075));
        let hat = [head + forward * 0.005 + Vec3::Y * 0.045, head - forward * 0.03 + Vec3::Y * 0.15];
        yard.turned(Paint::YELLOW, hat, [6, 16], |up| Vec2::new((up * 1.57).sin(), 0.105 * (up * 1.57).cos()));
        yard.turned(Paint::YELLOW, hat, [1, 16], |out| Vec2::new(0.1 - 0.35 * out, mix(0.1, 0.17, out)));

        for side in SIDES {
            let joint = |at: Vec3| hips + at * vec3(1.0, 1.0, side);
            let [elbow, hand, knee, ankle] = [self.elbow, self.hand, self.knee, self.ankle].map(joint);
            limb(yard, Paint::YELLOW, [joint(self.neck + vec3(0.0, -0.085, 0.17)), elbow], [0.068, 0.055]);
            limb(yard, Paint::YELLOW, [elbow, elbow.lerp(hand, 0.78)], [0.055, 0.044]);
            yard.ball(SKIN, hand, Vec3::splat(0.043));
            yard.ball(Paint::RUBBER, head + vec3(0.088 * self.facing, 0.02, 0.036 * side), Vec3::splat(0.01));
            limb(yard, TROUSERS, [joint(Vec3::Z * 0.09), knee], [0.088, 0.068]);
            limb(yard, TROUSERS, [knee, knee.lerp(ankle, 0.4)], [0.068, 0.055]);
            yard.rod(Paint::RUBBER, [knee.lerp(ankle, 0.3), ankle], [0.068, 0.052]);
            yard.ball(Paint::RUBBER, ankle + forward * 0.06 - Vec3::Y * 0.01, vec3(0.135, 0.05, 0.056));
        }
    }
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
