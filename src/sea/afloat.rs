//! A hull on the sea at one instant.

use std::cell::OnceCell;

use glam::{DAffine3, DMat3, DMat4, DVec3, DVec4, Vec3};
use smallvec::SmallVec;

use super::layers::{Layer, Layers, LevelTable};
use super::{Sample, Transform, Water};
use crate::hull::Hull;

/// A hull on the sea at one instant. It keeps no state: make one for each boat at each step.
///
/// The water in a boat is the host's to keep, as `fill`: for each of [`Hull::spaces`], the share
/// that is full, from 0 to 1. Spaces past its end are dry.
pub struct Afloat<'a> {
    pub(super) hull: &'a Hull,
    pub(super) water: &'a dyn Water,
    /// From the upright frame.
    pub(super) to_world: DAffine3,
    readings: OnceCell<SmallVec<[Reading; Hull::MAX_PROBES]>>,
}

/// A boat's state in the host's physics engine, in the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Body {
    /// In kilograms, without the water in it.
    pub mass: f64,
    /// Where its centre of mass is.
    pub centre_of_mass: [f64; 3],
    /// That of its centre of mass.
    pub velocity: [f64; 3],
    /// In radians a second.
    pub spin: [f64; 3],
}

impl Body {
    pub(super) fn velocity_at(&self, point: DVec3) -> DVec3 {
        DVec3::from(self.velocity) + DVec3::from(self.spin).cross(point - DVec3::from(self.centre_of_mass))
    }
}

/// A [`Transform`] that places no boat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the transform is not finite, is singular, or is given as rows and not as columns")]
#[non_exhaustive]
pub struct BadTransform;

/// A probe in the world, and the sea there.
pub(super) struct Reading {
    pub layer: Layer,
    pub sea: Sample,
}

impl<'a> Afloat<'a> {
    /// `transform` is the matrix that the boat is drawn with. It may scale unevenly, and mirror.
    pub fn new(hull: &'a Hull, transform: &Transform, water: &'a dyn Water) -> Result<Self, BadTransform> {
        let matrix = DMat4::from_cols_array_2d(transform);
        let to_model = Vec3::AXES.map(|axis| hull.up().to_model(axis.into()).map(f64::from));
        let axes = DMat3::from_mat4(matrix) * DMat3::from_cols_array_2d(&to_model);
        if !(matrix.is_finite() && matrix.row(3).abs_diff_eq(DVec4::W, 1e-5) && axes.determinant().is_normal()) {
            return Err(BadTransform);
        }
        let to_world = DAffine3::from_mat3_translation(axes, matrix.w_axis.truncate());
        Ok(Self { hull, water, to_world, readings: OnceCell::new() })
    }

    /// The cubic metres that a space holds when it is full.
    pub fn capacity(&self, space: usize) -> f64 {
        let unit_volume = self.to_world.matrix3.determinant().abs();
        self.hull.spaces().get(space).map_or(0.0, |space| f64::from(space.capacity) * unit_volume)
    }

    /// One for each of the hull's probes.
    pub(super) fn readings(&self) -> &[Reading] {
        self.readings.get_or_init(|| {
            let layers = Layers::new(self.hull.probes(), self.to_world.matrix3);
            let mut readings: SmallVec<[Reading; _]> = layers
                .iter()
                .map(|layer| Reading { layer: layer.moved(self.to_world.translation), sea: Sample::default() })
                .collect();
            self.sample(readings.iter_mut().map(|reading| (reading.layer.centre, &mut reading.sea)));
            readings
        })
    }

    /// Fills in the sea above or below some points of the world. It asks in batches, and allocates nothing.
    pub(super) fn sample<'s>(&self, mut wanted: impl Iterator<Item = (DVec3, &'s mut Sample)>) {
        const BATCH: usize = 64;
        loop {
            let batch = wanted.by_ref().take(BATCH).map(|(point, sample)| ([point.x, point.z], sample));
            let (places, targets): (SmallVec<[_; BATCH]>, SmallVec<[&mut Sample; BATCH]>) = batch.unzip();
            if places.is_empty() {
                return;
            }
            let samples: &mut [Sample] = &mut [Sample::default(); BATCH][..places.len()];
            self.water.sample(&places, samples);
            targets.into_iter().zip(samples.iter()).for_each(|(target, sample)| *target = *sample);
        }
    }

    /// The height of the sea above or below one point.
    pub(super) fn sea_height(&self, point: DVec3) -> f64 {
        let mut sample = [Sample::default()];
        self.water.sample(&[[point.x, point.z]], &mut sample);
        sample[0].height
    }

    /// The table of a space's levels, as world heights, and its volumes.
    pub(super) fn level_table(&self, space: usize) -> LevelTable {
        let layers = Layers::new(self.hull.gauges(space), self.to_world.matrix3);
        LevelTable::new(&layers, self.to_world.translation.y, self.capacity(space))
    }

    /// Where a direction of the upright frame points, at unit length.
    pub(super) fn turn(&self, direction: [f32; 3]) -> DVec3 {
        (self.to_world.matrix3 * Vec3::from(direction).as_dvec3()).normalize_or_zero()
    }

    /// The lowest and the highest world height of some points of the upright frame.
    pub(super) fn heights(&self, points: &[[f32; 3]]) -> [f64; 2] {
        let (up, origin) = (self.to_world.matrix3.row(1), self.to_world.translation.y);
        let heights = points.iter().map(|&point| origin + up.dot(Vec3::from(point).into()));
        heights.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], height| [low.min(height), high.max(height)])
    }

    /// Where a point of the upright frame is.
    pub(super) fn place(&self, point: [f32; 3]) -> DVec3 {
        self.to_world.transform_point3(Vec3::from(point).into())
    }

    /// Metres per unit of the model, as a mean over the axes.
    pub(super) fn scale(&self) -> f64 {
        self.to_world.matrix3.determinant().abs().cbrt()
    }
}
