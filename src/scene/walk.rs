//! A camera on foot aboard a boat. It stands on the deck under it, climbs steps, and slides along walls.
//!
//! The body is a few rays against the model's triangles, in the boat's own frame, so the boat may move and heel.

use std::f64::consts::TAU;

use glam::{DVec3, Vec3, dvec3};

use super::{Boat, Camera, World};
use crate::hull::caster::Caster;

/// The walker's measures, in metres. Anything up to a step is climbed, and what is higher is a wall.
const EYE_HEIGHT: f64 = 1.62;
const RADIUS: f64 = 0.22;
const STEP: f64 = 0.45;
/// How fast the eye rises on a step, and falls, in metres a second.
const CLIMB_SPEED: f64 = 3.0;
const FALL_SPEED: f64 = 5.0;
/// Horizontal rays round the body, at each of three heights.
const FEELERS: u32 = 8;
/// One move is cut into at most this many strides, each under half a radius. A longer one falls short.
const MOST_STRIDES: u32 = 200;
/// In metres.
const HALF_FOOT: f64 = 0.04;

impl World {
    /// A camera that stands in a boat and looks forward: at the lowest dry place near its middle that has room for
    /// that, or else on top of it.
    pub fn stand(&self, boat: &Boat) -> Camera {
        const PLACES: i32 = 16;
        let (aboard, bounds) = (Aboard::new(boat), boat.asset.bounds());
        let middle = boat.asset.hull().map_or(bounds.centre(), |hull| hull.figures().centroid);
        let (scale, forward) = (boat.pose.scale, boat.asset.forward().as_dvec3());
        let sky = Vec3::from(middle).with_y(bounds.max[1]).as_dvec3() * scale + DVec3::Y * EYE_HEIGHT;
        let is_dry =
            |eye: DVec3| boat.asset.hull().is_some_and(|hull| hull.volume().is_dry((eye / scale).as_vec3().into()));
        let lowest_room = |sky: DVec3| {
            let hits = aboard.caster.all_hits(aboard.local(sky), Vec3::NEG_Y, f32::INFINITY);
            let eyes = hits.into_iter().rev().map(|hit| sky + DVec3::Y * (EYE_HEIGHT - aboard.metres(hit.distance)));
            let has_room = |&eye: &DVec3| {
                let floor = eye.y - EYE_HEIGHT;
                aboard.cast(eye.with_y(floor + 0.01), DVec3::Y, EYE_HEIGHT + RADIUS).is_none()
                    && aboard.clear(eye, floor) == eye
            };
            eyes.filter(has_room).find(|&eye| is_dry(eye - DVec3::Y * (EYE_HEIGHT - 0.1)))
        };
        // From the middle outward, and a little off it, since a model's seams and bulkheads lie on round numbers.
        let shares =
            (0..PLACES).map(|place| (f64::from(place / 2) + 0.37) * f64::from(1 - 2 * (place % 2)) / f64::from(PLACES));
        let mut skies = shares.map(|share| sky + forward * share * boat.length());
        let eye = skies
            .find_map(lowest_room)
            .unwrap_or_else(|| sky.with_y(aboard.floor(sky).map_or(sky.y, |y| y + EYE_HEIGHT)));
        let [eye, target] = [eye, eye + forward * 4.0].map(|point| aboard.to_world(point).into());
        Camera { eye, target, fov_y: 65.0 }
    }

    /// Walks the camera by `step`, in metres of the world, aboard the boat with this index, over `seconds`. It keeps
    /// the way that it looks, and never steps overboard. Returns whether it is still rising or falling.
    pub fn walk(&mut self, boat: usize, step: [f64; 3], seconds: f64) -> bool {
        let Some(aboard) = self.boats.get(boat).map(Aboard::new) else { return false };
        let (from, to_boat) = (DVec3::from(self.camera.eye), aboard.boat.pose.turn().inverse());
        let (mut eye, step) =
            (to_boat * (from - DVec3::from(aboard.boat.pose.position)), (to_boat * DVec3::from(step)).with_y(0.0));
        let strides = ((2.0 * step.length() / RADIUS).ceil() as u32).clamp(1, MOST_STRIDES);
        let (stride, seconds) =
            ((step / f64::from(strides)).clamp_length_max(RADIUS / 2.0), seconds / f64::from(strides));
        let mut left = 0.0;
        for _ in 0..strides {
            eye = aboard.stride(eye, stride);
            left = aboard.floor(eye).map_or(0.0, |floor| floor + EYE_HEIGHT - eye.y);
            eye.y += left.clamp(-FALL_SPEED * seconds, CLIMB_SPEED * seconds);
        }
        // A camera at rest stays exactly where it is.
        let moved = Some(aboard.to_world(eye) - from).filter(|moved| moved.length() > 1e-4).unwrap_or_default();
        for point in [&mut self.camera.eye, &mut self.camera.target] {
            *point = (DVec3::from(*point) + moved).into();
        }
        left.abs() > 1e-3
    }
}

/// A boat's upright frame, in metres.
struct Aboard<'a> {
    boat: &'a Boat,
    caster: &'a Caster,
}

impl<'a> Aboard<'a> {
    fn new(boat: &'a Boat) -> Self {
        Self { boat, caster: boat.asset.caster() }
    }

    fn local(&self, point: DVec3) -> Vec3 {
        self.caster.to_local(point / self.boat.pose.scale)
    }

    fn metres(&self, local: f32) -> f64 {
        f64::from(local) * self.caster.scale() * self.boat.pose.scale
    }

    fn to_world(&self, point: DVec3) -> DVec3 {
        self.boat.pose.affine().transform_point3(point / self.boat.pose.scale)
    }

    /// The distance to the first triangle within `reach`, and its normal on this side.
    fn cast(&self, from: DVec3, direction: DVec3, reach: f64) -> Option<(f64, DVec3)> {
        let hit = self.caster.first_hit(self.local(from), direction.as_vec3(), (reach / self.metres(1.0)) as f32)?;
        let normal = self.caster.triangles()[hit.triangle as usize].normal(-direction.as_vec3());
        Some((self.metres(hit.distance), normal.into()))
    }

    /// The height of what is under the eye. Of four rays a foot's width apart, no seam swallows all.
    fn floor(&self, eye: DVec3) -> Option<f64> {
        let feet = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z].map(|aside| eye + aside * HALF_FOOT);
        feet.into_iter()
            .filter_map(|foot| Some(eye.y - self.cast(foot, DVec3::NEG_Y, f64::INFINITY)?.0))
            .reduce(f64::max)
    }

    /// The eye, pushed out of the walls round a body whose feet are at the height `feet`.
    fn clear(&self, mut eye: DVec3, feet: f64) -> DVec3 {
        for height in [feet + STEP, (feet + STEP).midpoint(eye.y), eye.y] {
            for (sin, cos) in (0..FEELERS).map(|feeler| (TAU * f64::from(feeler) / f64::from(FEELERS)).sin_cos()) {
                let outward = dvec3(cos, 0.0, sin);
                if let Some((distance, normal)) = self.cast(eye.with_y(height), outward, RADIUS) {
                    let away = normal.with_y(0.0).normalize_or(-outward);
                    eye -= away * away.dot(outward) * (RADIUS - distance);
                }
            }
        }
        eye
    }

    /// One move, which is shorter than the body is wide. It is refused at a ledge that is too high, and at the ship's side.
    fn stride(&self, eye: DVec3, stride: DVec3) -> DVec3 {
        let Some(floor) = self.floor(eye).filter(|_| stride != DVec3::ZERO) else { return eye + stride };
        let feet = floor.max(eye.y - EYE_HEIGHT);
        let next = self.clear(eye + stride, feet);
        if self.floor(next).is_some_and(|floor| floor - feet <= STEP) { next } else { eye }
    }
}
