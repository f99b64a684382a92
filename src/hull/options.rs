//! What a user may tell the bake. The defaults need nothing but the triangles.

use std::ops::RangeInclusive;

use glam::{Quat, Vec3};

use super::{Bounds, Mesh, Up};

/// Settings and overrides for a bake. Everything is in the model's own coordinates.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BakeOptions {
    /// The model's vertical axis.
    pub up: Up,
    /// How closely curved walls and small parts are followed: about as on a grid with this many cells along a small
    /// boat. The default is 160. Flat walls are exact at any value.
    pub cells: Option<u32>,
    /// The indices of the triangles that are glass. They keep the sea out, and become windows.
    pub translucent: Vec<u32>,
    /// The indices of the triangles of each door, hatch or ramp, as it is when shut. The spaces are found with it shut,
    /// and what it covers becomes an opening.
    pub doors: Vec<Vec<u32>>,
    /// A lid of one's own, in place of both baked lids.
    pub lid: Option<Mesh>,
    /// A closed mesh whose inside is dry, in place of what the model encloses.
    pub dry_mesh: Option<Mesh>,
    /// Regions made dry or wet. Where they overlap, the last one wins.
    pub shapes: Vec<Shape>,
}

impl BakeOptions {
    /// What [`cells`](Self::cells) may be.
    pub const CELLS: RangeInclusive<u32> = 8..=4096;
}

/// A region that is dry or wet whatever the model encloses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// Dry like a dock, or else wet like a live well.
    pub dry: bool,
    /// The middle of the region.
    pub centre: [f32; 3],
    /// Its form around that point.
    pub form: Form,
}

/// The form of a [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// A box.
    Box {
        /// The lengths of its sides.
        size: [f32; 3],
        /// A unit quaternion: x, y, z, w.
        rotation: [f32; 4],
    },
    /// A sphere.
    Sphere {
        /// Its radius.
        radius: f32,
    },
}

impl Shape {
    /// The signed distance from a point in the model's frame, negative inside the shape.
    pub fn distance(&self, point: [f32; 3]) -> f32 {
        let offset = Vec3::from(point) - Vec3::from(self.centre);
        match self.form {
            Form::Sphere { radius } => offset.length() - radius,
            Form::Box { size, rotation } => {
                let beyond = (Quat::from_array(rotation).normalize().inverse() * offset).abs() - Vec3::from(size) / 2.0;
                beyond.max(Vec3::ZERO).length() + beyond.max_element().min(0.0)
            }
        }
    }

    /// The box around the shape, in the model's frame.
    pub fn bounds(&self) -> Bounds {
        let reach = match self.form {
            Form::Sphere { radius } => Vec3::splat(radius),
            Form::Box { size, rotation } => {
                glam::Mat3::from_quat(Quat::from_array(rotation).normalize()).abs() * Vec3::from(size) / 2.0
            }
        };
        let centre = Vec3::from(self.centre);
        Bounds { min: (centre - reach).into(), max: (centre + reach).into() }
    }
}
