//! Buoyancy, drag and the weight of the water in a boat.

use glam::{DMat3, DQuat, DVec3, Vec3};

use super::afloat::Reading;
use super::layers::{Layers, LevelTable};
use super::{Afloat, Body, DENSITY, GRAVITY};

/// Drag that grows with speed, per unit of displaced mass, in `sqrt(g / size)`: along the hull, up
/// and across. Upward it is about half of what would stop a boat from bobbing at all.
const LINEAR_DRAG: DVec3 = DVec3::new(0.05, 1.5, 0.6);
/// Drag that grows with the square of speed, in `1 / size`.
const SQUARE_DRAG: DVec3 = DVec3::new(0.4, 0.3, 0.3);
/// The share of the displaced water that a hull must set moving to move itself.
const ADDED_MASS: f64 = 0.5;
/// A hull bobs through a radian of its cycle in no fewer steps than this.
const STIFF_STEPS: f64 = 2.5;
/// A hull that would draw less than this is pressed down to it, or it would never settle.
const LEAST_DRAUGHT: f64 = 5e-4;
/// Drag takes at most this share of a velocity in one step, which is stable for a turning hull too.
const MOST_DAMPING: f64 = 0.25;
/// The water in a hull runs freely to its low side at the first of these heels, in degrees, and not at all at the second.
const CAPSIZED: [f64; 2] = [110.0, 145.0];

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
    /// know of. That leaves the draught as it is, and keeps a cork or a toy stable.
    pub fn forces(&self, body: &Body, fill: &[f64], seconds: f64) -> Forces {
        let (mut force, mut torque) = (DVec3::ZERO, DVec3::ZERO);
        let mut push = |at: DVec3, by: DVec3| {
            force += by;
            torque += (at - DVec3::from(body.centre_of_mass)).cross(by);
        };

        // A hull too light for the step would hop. In the water it is given this inertia, and as in an
        // implicit integrator each depth is taken from where the probe will be.
        let drag = Drag::new(self, seconds);
        let stiff_mass = DENSITY * GRAVITY * drag.footprint * (STIFF_STEPS * seconds).powi(2);
        let foresight = seconds * (1.0 + STIFF_STEPS * (1.0 - body.mass / stiff_mass).max(0.0));

        let (mut displaced, mut foreseen) = (0.0, 0.0);
        for Reading { layer, sea } in self.readings() {
            let stirred = drag.stirred(sea.height - layer.centre.y);
            let flow = Vec3::from(sea.velocity).as_dvec3() * stirred;
            // The pressure that lifts the water in a wave lifts the hull in its place.
            let lift = GRAVITY + (f64::from(sea.acceleration) * stirred).clamp(-GRAVITY, GRAVITY);
            let (share, at) = layer.under(sea.height - (body.velocity_at(layer.centre) - flow).y * foresight);
            push(at, (DVec3::Y * lift + drag.on(body.velocity_at(at) - flow)) * layer.volume * share * DENSITY);
            displaced += layer.volume * layer.under(sea.height).0;
            foreseen += layer.volume * share;
        }

        let mut water_mass = 0.0;
        for (space, &share) in fill.iter().enumerate().take(self.hull.spaces().len()).filter(|(_, share)| **share > 0.0)
        {
            let mass = DENSITY * self.capacity(space) * share.min(1.0);
            push(self.centre_of_water(space, share), DVec3::NEG_Y * GRAVITY * mass);
            water_mass += mass;
        }

        let added_mass = if foreseen > 0.0 { stiff_mass.max(ADDED_MASS * DENSITY * foreseen) } else { 0.0 };
        let inertia = added_mass.max(body.mass + water_mass);
        if body.mass > 0.0 && inertia > body.mass {
            let felt_mass = body.mass.max(DENSITY * drag.footprint * LEAST_DRAUGHT);
            force = (force - DVec3::Y * GRAVITY * felt_mass) * body.mass / inertia + DVec3::Y * GRAVITY * body.mass;
            torque *= body.mass / inertia;
        }
        Forces { force: force.into(), torque: torque.into(), displaced, water_mass }
    }

    /// Where the weight of the water in a space acts. A bare bowl that floats upside down on its air rolls over, since
    /// the air runs to its high side. A boat's frames and thwarts prevent that, so here the water turns with a capsized hull.
    fn centre_of_water(&self, space: usize, share: f64) -> DVec3 {
        if share >= 1.0 {
            return self.place(self.hull.spaces()[space].centroid);
        }
        let mast = self.turn([0.0, 1.0, 0.0]);
        let held = (mast.y.clamp(-1.0, 1.0).acos().to_degrees() - CAPSIZED[0]) / (CAPSIZED[1] - CAPSIZED[0]);
        let to_level = match held > 0.0 {
            true => DQuat::IDENTITY.slerp(DQuat::from_rotation_arc(mast, DVec3::NEG_Y), held.min(1.0)),
            false => DQuat::IDENTITY,
        };
        let layers = Layers::new(self.hull.gauges(space), DMat3::from_quat(to_level) * self.to_world.matrix3);
        let level = LevelTable::new(&layers, 0.0, self.capacity(space)).level_of(share * self.capacity(space));
        self.to_world.translation + to_level.inverse() * layers.centre_under(level)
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
    /// Its length times its beam.
    footprint: f64,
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
            most: MOST_DAMPING / seconds.abs(),
            length,
            footprint: length * across.length(),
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
