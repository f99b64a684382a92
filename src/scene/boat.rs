//! A boat in a world.

use std::sync::Arc;

use glam::{DAffine3, DMat3, DMat4, DQuat, DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::{Asset, Edit, Event, Technique};
use crate::hull::LidShape;
use crate::sea::{Breach, DENSITY, Flooding, Transform, Trim};

/// Places a model's upright frame in the world: scale first, then rotation, then position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Where the model's origin is.
    pub position: [f64; 3],
    /// A unit quaternion: x, y, z, w.
    pub rotation: [f64; 4],
    /// Metres per unit of the model.
    pub scale: f64,
}

impl Default for Pose {
    fn default() -> Self {
        Self { position: [0.0; 3], rotation: [0.0, 0.0, 0.0, 1.0], scale: 1.0 }
    }
}

impl Pose {
    /// Where a point of the upright frame is in the world.
    pub fn to_world(&self, point: [f32; 3]) -> [f64; 3] {
        self.affine().transform_point3(Vec3::from(point).into()).into()
    }

    /// Where a point of the world is in the upright frame.
    pub fn to_upright(&self, point: [f64; 3]) -> [f32; 3] {
        (self.turn().inverse() * (DVec3::from(point) - DVec3::from(self.position)) / self.scale).as_vec3().into()
    }

    pub(crate) fn turn(&self) -> DQuat {
        DQuat::from_array(self.rotation).normalize()
    }

    /// From the upright frame to the world.
    pub(crate) fn affine(&self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(DVec3::splat(self.scale), self.turn(), self.position.into())
    }
}

/// Whether the simulation moves a boat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Motion {
    /// It stays exactly where it is put, and its water as it is set, unless it has a breach, an open door, a pump or
    /// an event.
    Fixed,
    /// It floats, collides and can flood.
    #[default]
    Float,
}

/// The settings of [`Technique::PushDown`]. What is left out follows from the hull.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PushDown {
    /// How far the sea is lowered under the hull, in metres.
    pub depth: Option<f64>,
    /// The width of the slope back up to the open sea, in metres.
    pub softness: Option<f64>,
}

/// The water in one space of a boat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flood {
    /// An index into [`Hull::spaces`](crate::hull::Hull::spaces).
    pub space: usize,
    /// The world height of its level surface. Only what lies above it is dry.
    pub level: f64,
    /// Whether the space is one with the sea. It then has no surface of its own, and none of it is dry.
    pub swamped: bool,
}

/// A place that a boat has passed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WakePoint {
    /// The world's x and z.
    pub position: [f64; 2],
    /// How wide the churned water is by now, in metres.
    pub width: f32,
    /// How white it is by now, from 0 to 1.
    pub strength: f32,
    /// Seconds since the boat was here.
    pub age: f32,
}

/// A boat in a [`World`](super::World). Any field may be changed between steps.
#[derive(Clone, Debug)]
pub struct Boat {
    /// Its model and hull.
    pub asset: Arc<Asset>,
    /// Where it is.
    pub pose: Pose,
    /// Whether it moves. One with no hull never does.
    pub motion: Motion,
    /// How the sea is kept out.
    pub technique: Technique,
    /// The lid that the lid techniques draw.
    pub lid: LidShape,
    /// The settings of [`Technique::PushDown`].
    pub push_down: PushDown,
    /// Whether its walls can be seen through, so that the mask cannot hide its error behind them.
    pub see_through: bool,
    /// In kilograms. Without one, it weighs what floats it at its natural waterline.
    pub mass: Option<f64>,
    /// Kilograms of cargo, on top of its mass.
    pub load: f64,
    /// That of its centre of mass, in metres a second.
    pub velocity: [f64; 3],
    /// About the world's axes, in degrees a second.
    pub spin: [f64; 3],
    /// From -1, full astern, to 1, full ahead.
    pub throttle: f64,
    /// From -1, hard left, to 1, hard right.
    pub rudder: f64,
    /// The trail behind it, oldest point first.
    pub wake: Vec<WakePoint>,
    /// For each of its hull's spaces, the share that water fills, from 0 to 1.
    pub flood: Vec<f64>,
    /// Whether its plain windows keep the sea out, as glass does.
    pub sealed: bool,
    /// Cubic metres of water taken out of it each second.
    pub bail: f64,
    /// Holes that let the sea in.
    pub breaches: Vec<Breach>,
    /// Its doors, pumps and air, and the water that is passing its openings.
    pub flooding: Flooding,
    /// What happens to it at set times.
    pub events: Vec<Event>,
    /// The changes to its model that those make.
    pub edits: Vec<Edit>,
}

impl Boat {
    /// A boat that stays exactly at `pose`.
    pub fn fixed(asset: &Arc<Asset>, pose: Pose) -> Self {
        Self {
            asset: Arc::clone(asset),
            pose,
            motion: Motion::Fixed,
            technique: Technique::default(),
            lid: LidShape::default(),
            push_down: PushDown::default(),
            see_through: false,
            mass: None,
            load: 0.0,
            velocity: [0.0; 3],
            spin: [0.0; 3],
            throttle: 0.0,
            rudder: 0.0,
            wake: Vec::new(),
            flood: vec![0.0; asset.hull().map_or(0, |hull| hull.spaces().len())],
            sealed: false,
            bail: 0.0,
            breaches: Vec::new(),
            flooding: Flooding::default(),
            events: Vec::new(),
            edits: Vec::new(),
        }
    }

    /// A boat that is let go at `pose`. [`World::launch`](super::World::launch) puts one afloat.
    pub fn floating(asset: &Arc<Asset>, pose: Pose) -> Self {
        Self { motion: Motion::Float, ..Self::fixed(asset, pose) }
    }

    /// Its model-to-world matrix, with the model's vertical axis taken into account.
    pub fn transform(&self) -> Transform {
        DMat4::from(self.affine()).to_cols_array_2d()
    }

    /// Fills this share of each space that has an opening, or in a closed hull of each space.
    pub fn set_flood(&mut self, share: f64) {
        let openings = self.asset.hull().map_or(&[][..], |hull| hull.openings());
        for (space, fill) in (0..).zip(&mut self.flood) {
            if openings.is_empty()
                || openings.iter().any(|opening| opening.space == space || opening.beyond == Some(space))
            {
                *fill = share;
            }
        }
    }

    /// Sets one of its asset's doors, from 0, shut, to 1, open. It does nothing if there is no such door.
    pub fn set_door(&mut self, door: usize, share: f64) {
        self.flooding.doors.resize(self.asset.door_count(), 0.0);
        self.flooding.doors.get_mut(door).into_iter().for_each(|open| *open = share);
    }

    /// Whether one of its doors is open at all.
    pub fn is_open(&self, door: usize) -> bool {
        self.flooding.doors.get(door).is_some_and(|&share| share > 0.0)
    }

    /// Its kilograms with its load, and without any water in it.
    pub fn total_mass(&self) -> f64 {
        let natural = || self.asset.trim().map_or(0.0, |trim| DENSITY * trim.displacement * self.pose.scale.powi(3));
        self.mass.unwrap_or_else(natural) + self.load
    }

    /// The length of its hull, in metres.
    pub fn length(&self) -> f64 {
        f64::from(self.asset.hull_bounds().length()) * self.pose.scale
    }

    /// The width of its hull, in metres.
    pub(super) fn beam(&self) -> f64 {
        let [x, _, z] = self.asset.hull_bounds().size();
        f64::from(x.min(z)) * self.pose.scale
    }

    /// How it floats with its mass and its load.
    pub(super) fn trim(&self) -> Option<Trim> {
        if self.mass.is_none() && self.load == 0.0 {
            return self.asset.trim();
        }
        Some(Trim::displacing(self.asset.hull()?, self.total_mass() / DENSITY / self.pose.scale.powi(3)))
    }

    pub(super) fn moves(&self) -> bool {
        self.motion == Motion::Float && self.asset.hull().is_some()
    }

    /// Whether the water in it changes as time passes.
    pub(super) fn is_simulated(&self) -> bool {
        let is_open = || self.flooding.doors.iter().chain(&self.flooding.pumps).any(|&amount| amount > 0.0);
        self.moves()
            || !self.events.is_empty()
            || self.asset.hull().is_some() && (!self.breaches.is_empty() || is_open())
    }

    /// The cubic metres of water in it.
    pub(super) fn water_aboard(&self) -> f64 {
        let spaces = self.asset.hull().map_or(&[][..], |hull| hull.spaces()).iter().zip(&self.flood);
        spaces.map(|(space, share)| f64::from(space.capacity) * share).sum::<f64>() * self.pose.scale.powi(3)
    }

    /// In cubic metres.
    pub(super) fn enclosed_volume(&self) -> f64 {
        self.asset.hull().map_or(0.0, |hull| f64::from(hull.figures().enclosed_volume) * self.pose.scale.powi(3))
    }

    /// Where a point of the upright frame is in the world.
    pub(super) fn place(&self, point: Vec3) -> DVec3 {
        self.pose.to_world(point.into()).into()
    }

    /// The middle of its hull, in the world.
    pub(super) fn middle(&self) -> DVec3 {
        self.place(self.asset.hull_bounds().centre().into())
    }

    /// Where its bow points, in the world.
    pub(super) fn ahead(&self) -> DVec3 {
        self.pose.turn() * self.asset.forward().as_dvec3()
    }

    /// From the model's own frame to the world.
    pub(crate) fn affine(&self) -> DAffine3 {
        let up = self.asset.options().up;
        let [x, y, z] = Vec3::AXES.map(|axis| Vec3::from(up.to_upright(axis.into())).as_dvec3());
        self.pose.affine() * DAffine3::from_mat3(DMat3::from_cols(x, y, z))
    }
}
