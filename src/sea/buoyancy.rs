//! Buoyancy, drag and the weight of the water in a boat.

use glam::{DMat3, DVec3, Vec3};

use super::afloat::Reading;
use super::{Afloat, Body, DENSITY, GRAVITY};

/// Drag that grows with speed, per unit of displaced mass, in `sqrt(g / size)`: along the hull, up
/// and across. Upward it is about half of what would stop a boat from bobbing at all.
const LINEAR_DRAG: DVec3 = DVec3::new(0.05, 1.5, 0.6);
/// Drag that grows with the square of speed, in `1 / size`.
const SQUARE_DRAG: DVec3 = DVec3::new(0.4, 0.3, 0.3);
/// The share of the displaced water that a hull must set moving to move itself.
const ADDED_MASS: f64 = 0.5;

/// What the sea does to a boat, in the world's axes. Gravity on the boat itself is not in it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Forces {
    /// In newtons, through the centre of mass.
    pub force: [f64; 3],
    /// In newton metres, about the centre of mass.
    pub torque: [f64; 3],
    /// The cubic metres of the hull that are under the sea.
    pub displaced: f64,
    /// The kilograms of water in the hull.
    pub water_mass: f64,
}

impl Afloat<'_> {
    /// The forces to apply to `body` for the next step of `seconds`.
    ///
    /// They allow for the inertia of the water in and around the hull, which the engine does not
    /// know of. That never changes where a boat comes to rest, and keeps a cork or a toy stable.
    pub fn forces(&self, body: &Body, fill: &[f64], seconds: f64) -> Forces {
        let (mut force, mut torque) = (DVec3::ZERO, DVec3::ZERO);
        let mut push = |at: DVec3, by: DVec3| {
            force += by;
            torque += (at - DVec3::from(body.centre_of_mass)).cross(by);
        };

        let drag = Drag::new(self, seconds);
        let (mut displaced, mut waterplane) = (0.0, 0.0);
        for Reading { layer, sea } in self.readings() {
            let share = layer.share(sea.height);
            if share > 0.0 {
                let (at, volume) = (layer.centre_of(share), layer.volume * share);
                let flow = Vec3::from(sea.velocity).as_dvec3() * drag.stirred(sea.height - at.y);
                push(at, (DVec3::Y * GRAVITY + drag.on(body.velocity_at(at) - flow)) * volume * DENSITY);
                displaced += volume;
                waterplane += if share < 1.0 { layer.section() } else { 0.0 };
            }
        }

        let mut water_mass = 0.0;
        for (space, &share) in fill.iter().enumerate().filter(|&(_, &share)| share > 0.0) {
            let pool = self.pool(space, share);
            push(pool.centre(), DVec3::NEG_Y * GRAVITY * pool.volume * DENSITY);
            water_mass += pool.volume * DENSITY;
        }

        let stiffest = 2.0 * DENSITY * GRAVITY * waterplane * seconds * seconds;
        let inertia = (body.mass + water_mass).max(ADDED_MASS * DENSITY * displaced).max(stiffest);
        let ease = if body.mass > 0.0 { body.mass / inertia } else { 1.0 };
        let weight = DVec3::NEG_Y * GRAVITY * body.mass;
        Forces {
            force: ((force + weight) * ease - weight).into(),
            torque: (torque * ease).into(),
            displaced,
            water_mass,
        }
    }
}

/// A hull slips easily along its length, and hardly at all up or across.
struct Drag {
    /// The world's directions along the hull, up and across.
    axes: DMat3,
    linear: DVec3,
    square: DVec3,
    /// The highest rate at which one step cannot overshoot.
    most: f64,
    length: f64,
}

impl Drag {
    fn new(afloat: &Afloat, seconds: f64) -> Self {
        let size = Vec3::from(afloat.hull.figures().bounds.size()).as_dvec3();
        let sides = [0, 1, 2].map(|axis| afloat.to_world.matrix3.col(axis) * size[axis]);
        let [along, up, across] = if size.x >= size.z { sides } else { [sides[2], sides[1], sides[0]] };
        let length = along.length().max(1e-9);
        let height = up.length().max(1e-3 * length);
        let sizes = DVec3::new(length, height, height);
        Self {
            axes: DMat3::from_cols(along.normalize_or_zero(), up.normalize_or_zero(), across.normalize_or_zero()),
            linear: LINEAR_DRAG * (GRAVITY / sizes).map(f64::sqrt),
            square: SQUARE_DRAG / sizes,
            most: 0.25 / seconds.abs(),
            length,
        }
    }

    /// The acceleration of displaced water that moves through the sea at `velocity`.
    fn on(&self, velocity: DVec3) -> DVec3 {
        let local = self.axes.transpose() * velocity;
        -self.axes * (local * (self.linear + self.square * local.abs()).min(DVec3::splat(self.most)))
    }

    /// The share of the surface's motion that is left at a depth, for waves long enough to move the hull.
    fn stirred(&self, depth: f64) -> f64 {
        (1.0 - depth / self.length).clamp(0.0, 1.0)
    }
}
