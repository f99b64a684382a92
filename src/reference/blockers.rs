//! Which of the rule's rays get away from a point, for a run of nearby points.
//!
//! A ray's direction never changes, so its barycentric coordinates on a triangle, and its distance to it, are linear
//! in the point that it starts from. Each ray keeps those three gradients for the triangle that last stopped it. Eight
//! rays are then tested at once with a few dot products, and only a ray that has slid off its triangle is cast again.

use glam::Vec3;
use wide::f32x8;

use super::escape_map::EscapeMap;
use crate::hull::caster::Caster;
use crate::scene::escape::{DIRECTIONS, RAYS};

const LANES: usize = 8;
/// How far inside its triangle a ray must be to skip the cast. It is far more than `f32` rounding, so the answer is
/// always the caster's own.
const EDGE_MARGIN: f32 = 1e-3;
/// The same for the distance to the triangle, in the caster's units.
const DISTANCE_MARGIN: f32 = 1e-5;

/// The x, y and z of a vector for each of eight rays.
type Vectors = [[f32; LANES]; 3];

#[derive(Clone, Copy, Default)]
struct Group {
    corner: Vectors,
    /// Of the two barycentric coordinates, and of the distance.
    gradients: [Vectors; 3],
}

pub(super) struct Blockers {
    groups: [Group; RAYS / LANES],
    /// The caster's leaf that last stopped each ray.
    leaves: [Option<usize>; RAYS],
    /// A bit for each ray that has got away before, and so may be worth a look in its map.
    has_escaped: u128,
}

impl Default for Blockers {
    fn default() -> Self {
        Self { groups: Default::default(), leaves: [None; RAYS], has_escaped: 0 }
    }
}

impl Blockers {
    /// Whether more than `limit` rays get away from a point of the caster's frame.
    pub fn more_escape_than(&mut self, limit: usize, caster: &Caster, maps: &[EscapeMap; RAYS], point: Vec3) -> bool {
        let stopped = self.groups.iter().rev().fold(0, |bits, group| bits << LANES | u128::from(group.stops(point)));
        let unknown = !stopped & ((1 << RAYS) - 1);
        let (mut escaped, mut left, mut to_cast) = (0, unknown.count_ones() as usize, unknown);
        // The maps come first, and may leave nothing to cast.
        for ray in rays(if left > limit { unknown & self.has_escaped } else { 0 }) {
            if maps[ray].is_clear(point) {
                (escaped, left, to_cast) = (escaped + 1, left - 1, to_cast ^ 1 << ray);
                if escaped > limit {
                    return true;
                }
            }
        }
        for ray in rays(to_cast) {
            if escaped > limit || escaped + left <= limit {
                break;
            }
            if !self.cast(caster, point, ray) {
                maps[ray].note_escape(caster, DIRECTIONS[ray]);
                (escaped, self.has_escaped) = (escaped + 1, self.has_escaped | 1 << ray);
            }
            left -= 1;
        }
        escaped > limit
    }

    /// Whether a ray is stopped.
    fn cast(&mut self, caster: &Caster, point: Vec3, ray: usize) -> bool {
        let direction = DIRECTIONS[ray];
        let Some(leaf) = caster.blocker(point, direction, self.leaves[ray]) else { return false };
        self.leaves[ray] = Some(leaf);
        if let Some([a, b, c]) = caster.stopper(leaf, point, direction).map(|triangle| triangle.corners()) {
            let (u, v) = (b - a, c - a);
            let inverse = u.dot(direction.cross(v)).recip();
            let gradients = [direction.cross(v) * inverse, u.cross(direction) * inverse, u.cross(v) * inverse];
            let group = &mut self.groups[ray / LANES];
            for axis in 0..3 {
                group.corner[axis][ray % LANES] = a[axis];
                (0..3).for_each(|which| group.gradients[which][axis][ray % LANES] = gradients[which][axis]);
            }
        }
        true
    }
}

/// The index of each bit that is set.
fn rays(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let ray = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(ray)
    })
}

impl Group {
    /// A bit for each ray that still meets its triangle.
    #[inline]
    fn stops(&self, point: Vec3) -> u32 {
        let offset = |axis: usize| f32x8::splat(point[axis]) - f32x8::from(self.corner[axis]);
        let (x, y, z) = (offset(0), offset(1), offset(2));
        let dot = |by: &Vectors| x * f32x8::from(by[0]) + y * f32x8::from(by[1]) + z * f32x8::from(by[2]);
        let (u, v, distance) = (dot(&self.gradients[0]), dot(&self.gradients[1]), dot(&self.gradients[2]));
        let margin = f32x8::splat(EDGE_MARGIN);
        let is_inside = u.simd_gt(margin) & v.simd_gt(margin) & (u + v).simd_lt(f32x8::ONE - margin);
        (is_inside & distance.simd_gt(f32x8::splat(DISTANCE_MARGIN))).to_bitmask()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hull::{Mesh, Up};

    #[test]
    fn remembering_triangles_and_drawing_maps_never_changes_the_count() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut in_cube = || Vec3::from_array([(); 3].map(|()| 2.0 * random.f32() - 1.0));
        let positions = (0..120).map(|_| in_cube().into()).collect();
        let triangles = (0..40).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]).collect();
        let (caster, mut blockers) = (Caster::new(&Mesh { positions, triangles }, Up::Y), Blockers::default());
        let (mut point, maps) = (Vec3::ZERO, std::array::from_fn(|_| EscapeMap::default()));
        for _ in 0..3000 {
            point = point * 0.999 + in_cube() * 0.02;
            let escaped =
                DIRECTIONS.iter().filter(|&&direction| caster.blocker(point, direction, None).is_none()).count();
            assert!(!blockers.more_escape_than(escaped, &caster, &maps, point));
            assert!(escaped == 0 || blockers.more_escape_than(escaped - 1, &caster, &maps, point));
        }
        assert!(maps.iter().zip(*DIRECTIONS).filter(|(map, way)| map.is_clear(2.0 * way)).count() > RAYS / 2);
    }
}
