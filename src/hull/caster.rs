//! Rays against a boat's triangles, both faces.

use std::time::Duration;

use glam::{DVec3, Vec3, Vec3A};
use obvhs::aabb::Aabb;
use obvhs::cwbvh::CwBvh;
use obvhs::ray::{Ray, RayHit};

use super::{Bounds, Mesh, Up};

/// A bounding volume hierarchy over a mesh, in its *local frame*: upright, centred and about one
/// unit across, so that `f32` serves whatever the model's units and origin are.
pub(crate) struct Caster {
    bvh: CwBvh,
    /// In the hierarchy's order.
    triangles: Vec<Triangle>,
    centre: DVec3,
    scale: f64,
    bounds: Bounds,
}

#[derive(Clone, Copy)]
pub(crate) struct Triangle {
    corner: Vec3,
    sides: [Vec3; 2],
    /// Its index in the mesh.
    pub source: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub distance: f32,
    /// An index into [`Caster::triangles`].
    pub triangle: u32,
}

impl Caster {
    /// The mesh must be finite, with its indices in range.
    pub fn new(mesh: &Mesh, up: Up) -> Self {
        let upright = || mesh.corners().map(|corners| corners.map(|at| Vec3::from(up.to_upright(at)).as_dvec3()));
        // The mean, not the middle of the box, which one stray triangle would drag far from the boat.
        let centre = upright().map(|[corner, ..]| corner).sum::<DVec3>() / mesh.triangles.len().max(1) as f64;
        let reach = upright().flatten().fold(0.0, |reach: f64, at| reach.max((at - centre).abs().max_element()));
        let scale = if reach > 0.0 { reach } else { 1.0 };

        let mut triangles: Vec<Triangle> = (0..)
            .zip(upright())
            .map(|(source, corners)| {
                let [a, b, c] = corners.map(|at| ((at - centre) / scale).as_vec3());
                Triangle { corner: a, sides: [b - a, c - a], source }
            })
            .filter(|triangle| triangle.double_area_normal() != Vec3::ZERO)
            .collect();
        let bounds = Bounds::around(triangles.iter().flat_map(Triangle::corners)).unwrap_or_default();
        let boxes: Vec<Aabb> = triangles.iter().map(Triangle::padded_box).collect();
        let parameters = obvhs::BvhBuildParams::fastest_build();
        let bvh = obvhs::cwbvh::builder::build_cwbvh(&boxes, parameters, &mut Duration::default());
        triangles = bvh.primitive_indices.iter().map(|&index| triangles[index as usize]).collect();
        Self { bvh, triangles, centre, scale, bounds }
    }

    /// The triangles that have an area.
    pub fn triangles(&self) -> &[Triangle] {
        &self.triangles
    }

    /// The box around the triangles.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Model units in one local unit.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    pub fn to_local(&self, upright: DVec3) -> Vec3 {
        ((upright - self.centre) / self.scale).as_vec3()
    }

    pub fn to_upright(&self, local: Vec3) -> Vec3 {
        (local.as_dvec3() * self.scale + self.centre).as_vec3()
    }

    /// The nearest hit within `reach`.
    pub fn first_hit(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        let mut hit = RayHit::none();
        let test = |_: &Ray, index: usize| self.triangles[index].distance(from, direction);
        let found = self.bvh.ray_traverse(ray(from, direction, reach), &mut hit, test);
        found.then_some(Hit { distance: hit.t, triangle: hit.primitive_id })
    }

    /// Any one triangle on the ray.
    pub fn any_hit(&self, from: Vec3, direction: Vec3) -> Option<u32> {
        let mut last = 0;
        let missed = self.bvh.ray_traverse_miss(ray(from, direction, f32::INFINITY), |_, index| {
            last = index as u32;
            self.triangles[index].distance(from, direction)
        });
        (!missed).then_some(last)
    }

    /// Every hit within `reach`, nearest first.
    pub fn all_hits(&self, from: Vec3, direction: Vec3, reach: f32) -> Vec<Hit> {
        let mut hits = Vec::new();
        self.bvh.ray_traverse_anyhit(ray(from, direction, reach), |_, index| {
            let distance = self.triangles[index].distance(from, direction);
            if distance < reach {
                hits.push(Hit { distance, triangle: index as u32 });
            }
        });
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        hits
    }
}

// Vectors go to obvhs as arrays, since it may be built on another version of glam. Adding zero turns
// -0.0, with which it misses every box, into 0.0.
pub(crate) fn ray(from: Vec3, direction: Vec3, reach: f32) -> Ray {
    Ray::new(from.to_array().into(), (direction + 0.0).to_array().into(), 0.0, reach)
}

impl Triangle {
    pub fn corners(&self) -> [Vec3; 3] {
        [self.corner, self.corner + self.sides[0], self.corner + self.sides[1]]
    }

    pub fn double_area_normal(&self) -> Vec3 {
        self.sides[0].cross(self.sides[1])
    }

    /// The unit normal on the side that `toward` points to.
    pub fn normal(&self, toward: Vec3) -> Vec3 {
        let normal = self.double_area_normal().as_dvec3().normalize().as_vec3();
        normal * normal.dot(toward).signum()
    }

    /// Möller and Trumbore's test, a hair generous so that no ray slips between two neighbours.
    /// Infinite for a miss.
    #[inline]
    pub fn distance(&self, from: Vec3, direction: Vec3) -> f32 {
        const OVERLAP: f32 = 2e-5;
        let [side_u, side_v] = self.sides.map(Vec3A::from);
        let (direction, offset) = (Vec3A::from(direction), Vec3A::from(from - self.corner));
        let (across, lift) = (direction.cross(side_v), offset.cross(side_u));
        let inverse = side_u.dot(across).recip();
        let (u, v, t) = (offset.dot(across) * inverse, direction.dot(lift) * inverse, side_v.dot(lift) * inverse);
        if (u >= -OVERLAP) & (v >= -OVERLAP) & (u + v <= 1.0 + OVERLAP) & (t >= 0.0) { t } else { f32::INFINITY }
    }

    fn padded_box(&self) -> Aabb {
        const PAD: f32 = 5e-7;
        let [a, b, c] = self.corners();
        Aabb::new((a.min(b).min(c) - PAD).to_array().into(), (a.max(b).max(c) + PAD).to_array().into())
    }
}
