//! The volume of format versions 1 and 2: signed distances on a dense grid, and a height map of the open tops.

use foldhash::HashMap;
use glam::{UVec3, Vec2, Vec3, Vec3Swizzles};

use super::error::FormatError;
use super::fields::{Field, ensure, record};
use crate::hull::bsp::Polygon;

/// The quantised distance of the boundary, at 56 to a voxel. Lower ones are dry. It is taken a tenth of a voxel inside the
/// grid's own, since a wall hides an error there, and one outside it shows as a fringe along the waterline.
const ZERO: f32 = 127.5 - 5.6;
const MOST_VOXELS: u32 = 256;
const NO_SPACE: u8 = u8::MAX;

/// The height map has six rows for each column: the height band of the top, or this for none; its height within an
/// even and an odd band; and the distances to the walls at the top, half a voxel under it and one voxel under it.
const NO_TOP: u8 = u8::MAX;
const ROWS: u32 = 6;
const FIRST_WALL_ROW: f32 = 3.0;
const STEPS_PER_VOXEL: f32 = 64.0;
/// How far over a top the height map has a say, in voxels.
const TOP_REACH: f32 = 2.5;

/// Positions are in voxels from the first.
pub(super) struct Voxels {
    pub origin: [f32; 3],
    pub side: f32,
    size: [u32; 3],
    distances: Vec<u8>,
    spaces: Vec<u8>,
    /// Empty in version 1.
    pub tops: Vec<u8>,
}

record!(Voxels { origin, side, size, distances, spaces; tops });

impl Voxels {
    pub fn check(&self) -> Result<(), FormatError> {
        let is_sized = self.size.iter().all(|side| (2..=MOST_VOXELS).contains(side));
        ensure(is_sized && self.side.is_normal() && self.side > 0.0, "the grid has an impossible size")?;
        let count = self.size.iter().product::<u32>() as usize;
        ensure(self.distances.len() == count && self.spaces.len() == count, "the grid does not match its size")?;
        ensure(
            [0, self.tops_size().element_product() as usize].contains(&self.tops.len()),
            "the brim does not match the grid",
        )
    }

    pub fn last(&self) -> Vec3 {
        (UVec3::from(self.size) - 1).as_vec3()
    }

    /// The space at a point, if it is dry.
    pub fn space_at(&self, point: Vec3) -> Option<usize> {
        let is_over_top = self.top(point.xz()).is_some_and(|top| (0.0..TOP_REACH).contains(&(point.y - top)));
        let space = self.spaces[index(self.size.into(), point.clamp(Vec3::ZERO, self.last()).round().as_uvec3())];
        (!is_over_top && self.distance(point) < 0.0).then_some(if space == NO_SPACE { 0 } else { space.into() })
    }

    /// The walls, by surface nets (Gibson, "Constrained Elastic Surface Nets"). They run on a little over each top.
    pub fn walls(&self) -> Vec<Polygon> {
        let size = UVec3::from(self.size);
        let voxels =
            || (0..size.z).flat_map(|z| (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec3::new(x, y, z))));
        let distances: Vec<f32> = voxels().map(|voxel| self.distance(voxel.as_vec3())).collect();
        let distance = |voxel: UVec3| distances[index(size, voxel)];
        // Each cube's vertex is the mean of the points where its edges cross the boundary.
        let (mut sums, mut quads) = (HashMap::<UVec3, (Vec3, f32)>::default(), Vec::new());
        for (voxel, axis) in voxels().flat_map(|voxel| [0, 1, 2].map(|axis| (voxel, axis))) {
            let [along, u, v] = [0, 1, 2].map(|turn| UVec3::AXES[(axis + turn) % 3]);
            if voxel[axis] + 1 < size[axis] && (distance(voxel) < 0.0) != (distance(voxel + along) < 0.0) {
                let crossing =
                    voxel.as_vec3() + along.as_vec3() * distance(voxel) / (distance(voxel) - distance(voxel + along));
                let cubes = [voxel - u - v, voxel - v, voxel, voxel - u];
                for cube in cubes {
                    let (sum, count) = sums.entry(cube).or_default();
                    (*sum, *count) = (*sum + crossing, *count + 1.0);
                }
                quads.push(cubes);
            }
        }
        let corners = quads.iter().map(|cubes| cubes.map(|cube| sums[&cube].0 / sums[&cube].1));
        corners.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]].map(Polygon::new)).collect()
    }

    /// The open tops, as two triangles for each column.
    pub fn caps(&self) -> Vec<Polygon> {
        let columns =
            (0..self.size[2] - 1).flat_map(|z| (0..self.size[0] - 1).map(move |x| Vec2::new(x as f32, z as f32)));
        let square = |column: Vec2| {
            let corner = |step: Vec2| Some((column + step).extend(self.top(column + step * 0.999)?).xzy());
            let [a, b, c, d] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(corner);
            Some([[a?, b?, c?], [a?, c?, d?]].map(Polygon::new))
        };
        columns.filter_map(square).flatten().collect()
    }

    /// Negative within the walls, which stand straight up from each top. The border is always outside.
    fn distance(&self, point: Vec3) -> f32 {
        if point.min_element() <= 0.0 || (self.last() - point).min_element() <= 0.0 {
            return ZERO;
        }
        match self.top(point.xz()).map(|top| top - point.y) {
            Some(depth @ -1.5..1.0) => {
                trilinear(&self.tops, self.tops_size(), point.with_y(FIRST_WALL_ROW + 2.0 * depth.max(0.0))) - ZERO
            }
            _ => trilinear(&self.distances, self.size.into(), point) - ZERO,
        }
    }

    fn top(&self, column: Vec2) -> Option<f32> {
        let at = column.clamp(Vec2::ZERO, self.last().xz()).extend(0.0).xzy();
        let band = self.tops.get(index(self.tops_size(), at.as_uvec3())).filter(|&&band| band != NO_TOP)?;
        let within = trilinear(&self.tops, self.tops_size(), at.with_y(f32::from(1 + band % 2)));
        Some(2.0 * f32::from(*band) - 2.0 + within / STEPS_PER_VOXEL)
    }

    fn tops_size(&self) -> UVec3 {
        UVec3::from(self.size).with_y(ROWS)
    }
}

fn index(size: UVec3, at: UVec3) -> usize {
    (at.x + size.x * (at.y + size.y * at.z)) as usize
}

fn trilinear(texels: &[u8], size: UVec3, at: Vec3) -> f32 {
    let low = at.as_uvec3().min(size - 2);
    let t = at - low.as_vec3();
    let texel = |x, y, z| f32::from(texels[index(size, low + UVec3::new(x, y, z))]);
    let lerp = |a: f32, b: f32, t: f32| a + (b - a) * t;
    let row = |y, z| lerp(texel(0, y, z), texel(1, y, z), t.x);
    let slice = |z| lerp(row(0, z), row(1, z), t.y);
    lerp(slice(0), slice(1), t.z)
}
