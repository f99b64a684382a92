//! Moves the boats with rapier, so that they collide with each other, with scenery and with the seabed.
//!
//! The boats hold the state, in f64. Rapier works in f32 around a nearby origin, and only its
//! changes are read back, so a boat moves as smoothly far out as it does at home.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use glam::{DQuat, DVec3, Vec3};
use rapier3d::math::Pose as Frame;
use rapier3d::prelude::{
    Aabb, ColliderBuilder, ColliderHandle, MassProperties, PhysicsWorld, QueryFilter, RigidBodyBuilder,
    RigidBodyHandle, SharedShape,
};

use super::clock::TICK;
use super::{Asset, Boat, Seabed};
use crate::hull::Hull;
use crate::sea::Trim;

/// The origin moves when the first boat is this far from it.
const ORIGIN_REACH: f64 = 500.0;
/// Boats whose scales differ by less than this ratio share a shape.
const SCALE_STEP: f64 = 1.01;
/// Coefficients of friction: wet paint slides, and sand holds a wreck on its side.
const HULL_FRICTION: f32 = 0.3;
const SEABED_FRICTION: f32 = 0.8;

#[derive(Default)]
pub(super) struct Solver {
    physics: PhysicsWorld,
    /// One for each boat.
    slots: Vec<Slot>,
    seabed: Option<ColliderHandle>,
    origin: DVec3,
    /// The indices, in order, of the boats that started inside each other, and get no collider.
    pub stacked: Vec<usize>,
}

/// A boat's rigid body, and what it was made for.
#[derive(Clone)]
struct Slot {
    asset: Arc<Asset>,
    scale: f64,
    /// `None` for a boat that does not move.
    mass: Option<f64>,
    trim: Option<Trim>,
    body: RigidBodyHandle,
}

impl Slot {
    /// The body's origin, in the upright frame.
    fn pivot(asset: &Asset, trim: Option<Trim>) -> DVec3 {
        trim.map_or(Vec3::from(asset.bounds().centre()).into(), |trim| trim.centre_of_mass.into())
    }

    /// Where the body's origin is in the world, and the body's pose around `origin`.
    fn frame(&self, boat: &Boat, origin: DVec3) -> (DVec3, Frame) {
        let pivot = boat.pose.affine().transform_point3(Self::pivot(&self.asset, self.trim));
        (pivot, Frame::from_parts((pivot - origin).as_vec3(), boat.pose.turn().as_quat()))
    }
}

impl Solver {
    /// Gives each boat a body, unless it has one that is still right.
    pub fn enrol(&mut self, boats: &[Boat]) {
        for slot in self.slots.split_off(boats.len().min(self.slots.len())) {
            self.physics.remove_body(slot.body);
        }
        let mut shapes = HashMap::new();
        for (index, boat) in boats.iter().enumerate() {
            let (asset, scale, mass) = (&boat.asset, boat.pose.scale, boat.moves().then(|| boat.total_mass()));
            let fits = |slot: &Slot| Arc::ptr_eq(&slot.asset, asset) && (slot.scale, slot.mass) == (scale, mass);
            if self.slots.get(index).is_some_and(fits) {
                continue;
            }
            let trim = mass.and(boat.trim());
            let steps = scale.log(SCALE_STEP).round() as i32;
            let shape = shapes
                .entry((Arc::as_ptr(asset), steps, trim.is_some()))
                .or_insert_with(|| shape(asset, SCALE_STEP.powi(steps) as f32, trim.is_some()));
            let body = self.physics.insert_body(match mass.zip(trim) {
                None => RigidBodyBuilder::fixed(),
                Some((mass, trim)) => {
                    let inertia = (DVec3::from(trim.inertia) * mass * scale * scale).as_vec3();
                    let properties = MassProperties::new(Vec3::ZERO, mass as f32, inertia);
                    RigidBodyBuilder::dynamic()
                        .gravity_scale(0.0)
                        .can_sleep(false)
                        .additional_mass_properties(properties)
                }
            });
            if let Some(shape) = shape.clone().filter(|_| self.stacked.binary_search(&index).is_err()) {
                let offset = (Slot::pivot(asset, None) - Slot::pivot(asset, trim)) * scale;
                let collider =
                    ColliderBuilder::new(shape).translation(offset.as_vec3()).density(0.0).friction(HULL_FRICTION);
                self.physics.insert_collider(collider.user_data(index as u128), Some(body));
            }
            let slot = Slot { asset: Arc::clone(asset), scale, mass, trim, body };
            match self.slots.get_mut(index) {
                Some(old) => drop(self.physics.remove_body(std::mem::replace(old, slot).body)),
                None => self.slots.push(slot),
            }
        }
        // A new dock must be known before the sea acts on what lies in it.
        if shapes.keys().any(|&(_, _, moves)| !moves) {
            self.place(boats);
            self.physics.detect_collisions(&(), &());
        }
    }

    /// The trim of an enrolled boat, if it moves.
    pub fn trim(&self, boat: usize) -> Option<Trim> {
        self.slots[boat].trim
    }

    /// The indices of the enrolled boats that stand still, and whose boxes hold a point.
    pub fn still_boats_at(&self, point: DVec3) -> impl Iterator<Item = usize> {
        let point = (point - self.origin).as_vec3();
        let near = self.physics.intersect_aabb_conservative(Aabb::new(point, point), QueryFilter::only_fixed());
        near.filter(|(_, collider)| collider.parent().is_some()).map(|(_, collider)| collider.user_data as usize)
    }

    /// Puts each body where its boat is, and at its speed.
    fn place(&mut self, boats: &[Boat]) {
        let first = boats.iter().find(|boat| boat.moves()).map_or(self.origin, |boat| boat.pose.position.into());
        if first.distance(self.origin) > ORIGIN_REACH {
            self.origin = first;
        }
        for (boat, slot) in boats.iter().zip(&self.slots) {
            let (_, frame) = slot.frame(boat, self.origin);
            if slot.trim.is_some() || *self.physics.bodies[slot.body].position() != frame {
                let body = &mut self.physics.bodies[slot.body];
                body.set_position(frame, true);
                body.set_linvel(DVec3::from(boat.velocity).as_vec3(), true);
                body.set_angvel(DVec3::from(boat.spin.map(f64::to_radians)).as_vec3(), true);
            }
        }
    }

    /// Moves the enrolled boats at their velocities for one tick, as far as they do not collide.
    pub fn advance(&mut self, boats: &mut [Boat], seabed: Option<Seabed>) {
        self.place(boats);
        self.lay_seabed(seabed);
        self.physics.integration_parameters.dt = TICK as f32;
        self.physics.step();

        for (boat, slot) in boats.iter_mut().zip(&self.slots).filter(|(_, slot)| slot.trim.is_some()) {
            let ((pivot, before), body) = (slot.frame(boat, self.origin), &self.physics.bodies[slot.body]);
            let coasted = body.linvel().as_dvec3() * TICK;
            let moved = (body.translation() - before.translation).as_dvec3();
            let rounding = f64::from(8.0 * f32::EPSILON * before.translation.abs().max_element());
            let turn: DQuat = body.rotation().as_dquat().normalize();
            let pivot = pivot + if moved.abs_diff_eq(coasted, rounding) { coasted } else { moved };
            let position = pivot - turn * Slot::pivot(&slot.asset, slot.trim) * slot.scale;
            if position.is_finite() {
                (boat.pose.position, boat.pose.rotation) = (position.into(), turn.into());
                boat.velocity = body.linvel().as_dvec3().into();
                boat.spin = body.angvel().as_dvec3().map(f64::to_degrees).into();
            }
        }
    }

    fn lay_seabed(&mut self, seabed: Option<Seabed>) {
        let place = seabed.map(|seabed| Vec3::NEG_Y * (seabed.depth + self.origin.y) as f32);
        if place != self.seabed.map(|laid| self.physics.colliders[laid].translation()) {
            self.seabed.and_then(|laid| self.physics.remove_collider(laid));
            let bed = |place| {
                ColliderBuilder::new(SharedShape::halfspace(Vec3::Y)).translation(place).friction(SEABED_FRICTION)
            };
            self.seabed = place.map(|place| self.physics.insert_collider(bed(place), None));
        }
    }
}

/// Around the middle of the asset's bounds. What stands still keeps its triangles, so that a boat can
/// lie inside a dock or pass under a pier.
fn shape(asset: &Asset, scale: f32, moves: bool) -> Option<SharedShape> {
    let place = |point: Vec3| (point - Vec3::from(asset.bounds().centre())) * scale;
    match asset.hull().filter(|_| moves) {
        Some(hull) => SharedShape::convex_hull(&extremes(hull).map(place).collect::<Vec<_>>()),
        None => {
            let (mesh, up) = (&asset.model().mesh, asset.options().up);
            let vertices = mesh.positions.iter().map(|&position| place(up.to_upright(position).into()));
            SharedShape::trimesh(vertices.collect(), mesh.triangles.clone()).ok()
        }
    }
}

/// The points of a hull that lie furthest in some directions, evenly spread.
fn extremes(hull: &Hull) -> impl Iterator<Item = Vec3> {
    let ends: Vec<Vec3> = hull.volume().surface().positions.into_iter().map(Vec3::from).collect();
    let size = Vec3::from(hull.figures().bounds.size());
    let directions = (0..125).map(|at| Vec3::new((at % 5) as f32, (at / 5 % 5) as f32, (at / 25) as f32) - 2.0);
    directions.filter(|direction| direction.abs().max_element() == 2.0).filter_map(move |direction| {
        let reach = |point: &Vec3| point.dot(direction / size);
        ends.iter().copied().max_by(|a, b| reach(a).total_cmp(&reach(b)))
    })
}

/// A clone keeps the contacts too, so that it goes on exactly as the original does.
impl Clone for Solver {
    fn clone(&self) -> Self {
        let physics = PhysicsWorld {
            islands: self.physics.islands.clone(),
            broad_phase: self.physics.broad_phase.clone(),
            narrow_phase: self.physics.narrow_phase.clone(),
            bodies: self.physics.bodies.clone(),
            colliders: self.physics.colliders.clone(),
            ..PhysicsWorld::default()
        };
        Self {
            physics,
            slots: self.slots.clone(),
            seabed: self.seabed,
            origin: self.origin,
            stacked: self.stacked.clone(),
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Solver").field("origin", &self.origin).finish_non_exhaustive()
    }
}
