//! The dry volume: a grid of signed distances to the boundary of the enclosed region.

use std::fmt;

use glam::{UVec3, Vec3};

use super::Bounds;
use super::brim::Brim;

/// Signed distances on a regular grid, negative where it is dry, one byte a node.
///
/// Nodes are stored with x fastest, then y, then z, in the upright frame. The outermost nodes are
/// always wet. Interpolate the codes, then [`decode`](Self::decode) the result.
#[derive(Clone, PartialEq)]
pub struct Volume {
    pub(super) origin: [f32; 3],
    pub(super) cell: f32,
    pub(super) size: [u32; 3],
    pub(super) codes: Vec<u8>,
    pub(super) labels: Vec<u8>,
    pub(crate) brim: Brim,
}

impl fmt::Debug for Volume {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { origin, cell, size, .. } = self;
        formatter
            .debug_struct("Volume")
            .field("origin", origin)
            .field("cell", cell)
            .field("size", size)
            .finish_non_exhaustive()
    }
}

impl Volume {
    /// The most nodes along one side. Every Vulkan device has 3D images this large.
    pub const MAX_SIDE: u32 = 256;
    /// The code of the boundary. Lower codes are dry.
    pub const ZERO: f32 = 127.5;
    /// Within this many cells of the boundary, distances have their full precision.
    pub const NEAR_CELLS: f32 = 1.75;
    /// Codes per cell near the boundary.
    pub const NEAR_CODES_PER_CELL: f32 = 56.0;
    /// Codes per cell further away, where a distance is only a safe step for a ray.
    pub const FAR_CODES_PER_CELL: f32 = 2.0;
    /// How far a fragment's sample moves toward the eye, in cells, so that the field's error hides
    /// behind the hull.
    pub const SEEN_OFFSET_CELLS: f32 = 0.3;
    /// How far it moves where it cannot leave through an open top. That also hides the field's error
    /// at sharp corners.
    pub const LONG_SEEN_OFFSET_CELLS: f32 = 0.7;
    /// The label of a node that is in no space and near none.
    pub const NO_SPACE: u8 = u8::MAX;

    /// The position of node (0, 0, 0).
    pub fn origin(&self) -> [f32; 3] {
        self.origin
    }

    /// The distance between neighbouring nodes, in the model's units.
    pub fn cell(&self) -> f32 {
        self.cell
    }

    /// The number of nodes along each axis.
    pub fn size(&self) -> [u32; 3] {
        self.size
    }

    /// The box from the first node to the last.
    pub fn bounds(&self) -> Bounds {
        Bounds { min: self.origin, max: self.position(self.size.map(|side| side - 1)) }
    }

    /// The encoded distance of each node.
    pub fn codes(&self) -> &[u8] {
        &self.codes
    }

    /// For each node, its index in [`Hull::spaces`](super::Hull::spaces), or [`NO_SPACE`](Self::NO_SPACE).
    /// Labels reach past the boundary, so the node nearest to a dry point always has one.
    pub fn labels(&self) -> &[u8] {
        &self.labels
    }

    /// Where a node stands in [`codes`](Self::codes) and [`labels`](Self::labels).
    pub fn index(&self, node: [u32; 3]) -> usize {
        index(self.size, node.into())
    }

    /// The position of a node.
    pub fn position(&self, node: [u32; 3]) -> [f32; 3] {
        (Vec3::from(self.origin) + UVec3::from(node).as_vec3() * self.cell).into()
    }

    /// Every node, in storage order.
    pub fn nodes(&self) -> impl Iterator<Item = [u32; 3]> + use<> {
        let [nx, ny, nz] = self.size;
        (0..nz).flat_map(move |z| (0..ny).flat_map(move |y| (0..nx).map(move |x| [x, y, z])))
    }

    /// The share of the cube around a node that is dry, from 0 to 1.
    pub fn fill(&self, node: [u32; 3]) -> f32 {
        (0.5 - Self::decode(self.codes[self.index(node)].into())).clamp(0.0, 1.0)
    }

    /// The signed distance, in cells, that a code or a blend of codes stands for.
    pub fn decode(code: f32) -> f32 {
        let signed = code - Self::ZERO;
        let near = signed.abs().min(Self::NEAR_CELLS * Self::NEAR_CODES_PER_CELL);
        (near / Self::NEAR_CODES_PER_CELL + (signed.abs() - near) / Self::FAR_CODES_PER_CELL).copysign(signed)
    }

    /// The signed distance at a point of the upright frame, in the model's units. Far from the
    /// boundary it is an underestimate.
    pub fn distance(&self, point: [f32; 3]) -> f32 {
        Self::decode(blend(&self.codes, self.size, self.to_grid(point))) * self.cell
    }

    /// Whether a point of the upright frame is dry. The answer does not depend on any view.
    pub fn is_dry(&self, point: [f32; 3]) -> bool {
        self.distance(point) < 0.0
    }

    /// The index of the space that holds a point of the upright frame, if it is dry.
    pub fn space_at(&self, point: [f32; 3]) -> Option<usize> {
        let label = self.labels[self.index(self.to_grid(point).round().as_uvec3().into())];
        (label != Self::NO_SPACE && self.is_dry(point)).then_some(label.into())
    }

    pub(crate) fn last(&self) -> UVec3 {
        UVec3::from(self.size) - 1
    }

    fn to_grid(&self, point: [f32; 3]) -> Vec3 {
        ((Vec3::from(point) - Vec3::from(self.origin)) / self.cell).max(Vec3::ZERO).min(self.last().as_vec3())
    }
}

/// Where a texel stands in a block of them.
pub(super) fn index([width, height, _]: [u32; 3], at: UVec3) -> usize {
    (at.x + width * (at.y + height * at.z)) as usize
}

/// Interpolates a block of texels at a point within it.
pub(super) fn blend<T: Copy + Into<f32>>(texels: &[T], size: [u32; 3], at: Vec3) -> f32 {
    let low = at.as_uvec3().min(UVec3::from(size) - 2);
    let t = at - low.as_vec3();
    let code = |x, y, z| texels[index(size, low + UVec3::new(x, y, z))].into();
    let lerp = |a: f32, b: f32, t: f32| a + (b - a) * t;
    let row = |y, z| lerp(code(0, y, z), code(1, y, z), t.x);
    let slice = |z| lerp(row(0, z), row(1, z), t.y);
    lerp(slice(0), slice(1), t.z)
}
