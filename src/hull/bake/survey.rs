//! Finds roughly where a model encloses anything, so that the grid fits the hull and not its
//! masts, oars or stray planes.

use glam::Vec3;

use crate::hull::Bounds;
use crate::hull::caster::{Caster, Triangle};
use crate::hull::escape::{Escape, level_directions};

/// Samples taken by area, and as many again by triangle, which finds a boat beside a huge plane.
const SAMPLES: usize = 768;
/// A sealed pocket narrower than this share of the widest is the inside of a spar or a plank.
const SOLID_SHARE: f32 = 0.15;
/// How much a small pocket that can be seen into, such as a crow's nest, may enlarge the grid.
const MOST_GROWTH: f32 = 4.0;

/// An enclosed point, and what can be seen from it.
struct Pocket {
    bounds: Bounds,
    width: f32,
    open_to_sky: bool,
}

/// The box, in the caster's frame, around the enclosed regions that matter.
pub(super) fn enclosed_bounds(caster: &Caster) -> Option<Bounds> {
    let points = points_beside_triangles(caster);
    let mut pockets: Vec<Pocket> =
        Escape::map(caster, &points, |escape, &point| pocket_at(caster, escape, point)).into_iter().flatten().collect();
    pockets.sort_by(|a, b| b.width.total_cmp(&a.width));
    let widest = pockets.first()?.width;
    let (large, small) = pockets.split_at(pockets.partition_point(|pocket| pocket.width >= SOLID_SHARE * widest));

    let hull = large.iter().map(|pocket| pocket.bounds).reduce(Bounds::union)?;
    let volume = |bounds: Bounds| (Vec3::from(bounds.size()) + 0.05 * hull.length()).element_product();
    let visible = small.iter().filter(|pocket| pocket.open_to_sky && pocket.width > 0.005 * hull.length());
    let all = visible.fold(hull, |bounds, pocket| {
        let grown = bounds.union(pocket.bounds);
        if volume(grown) <= MOST_GROWTH * volume(hull) { grown } else { bounds }
    });
    (all.length() > 0.0).then_some(all)
}

fn points_beside_triangles(caster: &Caster) -> Vec<Vec3> {
    let triangles = caster.triangles();
    let area = |triangle: &Triangle| triangle.double_area_normal().as_dvec3().length();
    let running_area: Vec<f64> = triangles
        .iter()
        .scan(0.0, |sum, triangle| {
            *sum += area(triangle);
            Some(*sum)
        })
        .collect();
    let Some(total) = running_area.last() else { return Vec::new() };

    let mut random = fastrand::Rng::with_seed(1);
    let shares = (0..SAMPLES).map(|sample| (sample as f64 + 0.5) / SAMPLES as f64);
    let by_area = shares.clone().map(|share| running_area.partition_point(|&sum| sum < share * total));
    let by_count = shares.map(|share| (share * triangles.len() as f64) as usize);
    let beside = |index: usize| {
        let triangle = &triangles[index];
        let [a, b, c] = triangle.corners();
        let point = a.lerp(b.lerp(c, random.f32()), random.f32().sqrt());
        let lift = triangle.normal(Vec3::Y) * (0.01 * area(triangle).sqrt() as f32).clamp(2e-6, 2e-4);
        [point + lift, point - lift]
    };
    by_area.chain(by_count).flat_map(beside).collect()
}

fn pocket_at(caster: &Caster, escape: &mut Escape, point: Vec3) -> Option<Pocket> {
    if !escape.is_enclosed(point) {
        return None;
    }
    let reach = |direction: Vec3| Some(direction * caster.first_hit(point, direction, f32::INFINITY)?.distance);
    let mut walls: Vec<Vec3> = level_directions().take(8).filter_map(reach).collect();
    walls.sort_by(|a, b| b.length_squared().total_cmp(&a.length_squared()));
    // The longest ray may have slipped through a gap, or run along the inside of an oar.
    let width = walls.get(2)?.length();

    let roof = reach(Vec3::Y);
    let vertical = [roof, reach(Vec3::NEG_Y)].into_iter().flatten().filter(|offset| offset.length() < 4.0 * width);
    let ends = walls.into_iter().filter(|offset| offset.length() < 4.0 * width).chain(vertical);
    let mut bounds = Bounds::around([point])?;
    for end in ends.map(|offset| point + 0.99 * offset) {
        let grown = bounds.union(Bounds::around([end])?);
        // Under a boom or a sail, the ray has left the hull long before it hits.
        if end.y <= point.y || escape.is_enclosed(end) {
            bounds = grown;
        }
    }
    Some(Pocket { bounds, width, open_to_sky: roof.is_none() })
}
