//! Groups the triangles of a flat model into *facets*: all those in one plane, to within rounding.
//!
//! Two plates of a hull may meet at a thousandth of a radian. Near the joint each is within any tolerance of the other's
//! plane. If the partition took part of one for the other, the thin cell between the two planes would lie inside the hull in
//! one place and outside in another. So a plane stands for a whole facet, or for none of it.

use std::cmp::Reverse;

use glam::{DVec3, Vec3};

use super::estimate::Estimate;
use super::tolerance::Tolerance;
use crate::hull::Bounds;
use crate::hull::bsp::{Plane, Polygon};
use crate::hull::caster::Caster;

/// A flat model counts as dense from this many triangles. Then only a large one starts a facet.
pub(super) const DENSE_TRIANGLES: usize = 500_000;
/// The most facets, from that of the largest triangle down. A liner has about a thousand.
const MOST_FACETS: usize = 10_000;
/// A bumpy wall is many facets, with the same triangles near each. The search stops once it has listed this many for each
/// triangle of the model.
const MOST_LISTINGS: usize = 16;
/// How often a plane is fitted to its triangles, which brings more within reach.
const FITS: usize = 3;

#[derive(Default)]
pub(in crate::hull) struct Facets {
    /// From that of the largest triangle down.
    pub list: Vec<Facet>,
    /// For each of the caster's triangles, the index of its facet.
    of_triangle: Vec<Option<u32>>,
}

pub(in crate::hull) struct Facet {
    pub plane: Plane,
    /// The rectangle around its triangles.
    pub frame: Polygon,
    /// Whether it has more than one triangle. A lone one may be part of a wall whose coordinates were rounded in a file.
    pub is_plate: bool,
    /// The triangles that are within `tolerance` of its plane, whichever facet they belong to. The largest is first.
    pub near: Vec<usize>,
    pub tolerance: f32,
}

impl Facets {
    pub(super) fn new(caster: &Caster, estimate: &Estimate, tolerance: &Tolerance) -> Self {
        let triangles = caster.triangles();
        if !tolerance.is_flat {
            return Self::default();
        }
        // The bits of positive floats sort as the floats do.
        let rank = |&at: &usize| Reverse(triangles[at].double_area_normal().length().to_bits());
        let is_small =
            |&at: &usize| tolerance.is_small(triangles[at].double_area_normal().length() / 2.0, estimate.scale);
        let mut seeds =
            Vec::from_iter((0..triangles.len()).filter(|at| triangles.len() < DENSE_TRIANGLES || !is_small(at)));
        seeds.sort_by_cached_key(rank);
        let deviation = |plane: &Plane, at: usize| plane.deviation(&triangles[at].corners());

        // For each triangle, the facet that it fits best so far.
        let mut best: Vec<Option<(u32, f32)>> = vec![None; triangles.len()];
        let (mut list, mut listings) = (Vec::new(), 0);
        for seed in seeds {
            if best[seed].is_some() || list.len() == MOST_FACETS || listings > MOST_LISTINGS * triangles.len() {
                continue;
            }
            let polygon = Polygon::new(triangles[seed].corners());
            let mut plane = polygon.plane(triangles[seed].normal(Vec3::Y), tolerance.rounding);
            let reach = tolerance.seam(estimate.scale_at(polygon.middle()));
            let mut near = caster.in_plane(&plane, reach);
            near.sort_by_cached_key(rank);
            listings += near.len();
            let members =
                |plane: Plane| near.iter().copied().filter(move |&at| deviation(&plane, at) <= tolerance.rounding);
            for _ in (0..FITS).filter(|_| near.len() > 1) {
                plane = fit(plane, members(plane).map(|at| triangles[at].corners()));
            }
            for at in members(plane) {
                // Of two planes that fit about as well, the first was fitted to more.
                let error = deviation(&plane, at);
                if best[at].is_none_or(|(_, least)| error < least - tolerance.rounding / 4.0) {
                    best[at] = Some((list.len() as u32, error));
                }
            }
            let frame = frame(&plane, members(plane).flat_map(|at| triangles[at].corners()));
            let is_plate = members(plane).count() > 1;
            list.push(Facet { plane, frame, is_plate, near, tolerance: reach });
        }
        Self { list, of_triangle: best.into_iter().map(|best| Some(best?.0)).collect() }
    }

    pub fn of_triangle(&self, triangle: usize) -> Option<&Facet> {
        Some(&self.list[(*self.of_triangle.get(triangle)?)? as usize])
    }
}

/// The mean plane of some triangles, by area. An axis stays as it is.
fn fit(plane: Plane, triangles: impl Iterator<Item = [Vec3; 3]>) -> Plane {
    let (mut facing, mut moment, mut area) = (DVec3::ZERO, DVec3::ZERO, 0.0);
    for [a, b, c] in triangles.map(|corners| corners.map(DVec3::from)) {
        let normal = (b - a).cross(c - a);
        facing += normal * normal.dot(plane.normal.into()).signum();
        (moment, area) = (moment + (a + b + c) / 3.0 * normal.length(), area + normal.length());
    }
    let Some(normal) = facing.try_normalize() else { return plane };
    let is_axis = plane.normal.abs().element_sum() == 1.0;
    Plane::through((moment / area).as_vec3(), if is_axis { plane.normal } else { normal.as_vec3() })
}

/// The rectangle in a plane around some points. Two of its sides are level.
pub(super) fn frame(&Plane { normal, offset }: &Plane, points: impl Iterator<Item = Vec3>) -> Polygon {
    let level = normal.cross(Vec3::Y).try_normalize().unwrap_or(Vec3::X);
    let rising = level.cross(normal);
    let Bounds { min, max } = Bounds::around(points.map(|at| [at.dot(level), at.dot(rising), 0.0])).unwrap_or_default();
    let corners = [[min, min], [max, min], [max, max], [min, max]];
    Polygon::new(corners.map(|[u, v]| level * u[0] + rising * v[1] - normal * offset))
}
