//! Joins neighbouring polygons into larger convex ones, so that there are fewer to cut or to outline.

use glam::Vec3;

use super::lengths::TOLERANCE;
use crate::hull::bsp::{Plane, Polygon};

/// Adds a polygon and its unit normal to a list, as part of the last one if the two make one convex polygon.
pub fn push(list: &mut Vec<(Polygon, Vec3)>, mut polygon: Polygon, normal: Vec3) {
    if polygon.area_normal().dot(normal) < 0.0 {
        polygon.0.reverse();
    }
    match list.last_mut().and_then(|(last, facing)| Some((joined(last, &polygon, *facing)?, last))) {
        Some((both, last)) => *last = both,
        None => list.push((polygon, normal)),
    }
}

/// Joins pieces of a surface that were cut by the chunks: into rows along z, and then those along x.
pub fn rows(mut polygons: Vec<(Polygon, Vec3)>) -> Vec<(Polygon, Vec3)> {
    /// Coordinates are rounded to this for sorting, so that the pieces of one row sort together.
    const STEP: f32 = 4.0 * TOLERANCE;
    for order in [[1, 0, 2], [1, 2, 0]] {
        polygons.sort_by_cached_key(|(polygon, _)| {
            let corner = polygon.bounds().min;
            order.map(|axis| (corner[axis] / STEP).round() as i32)
        });
        let pieces = std::mem::take(&mut polygons);
        pieces.into_iter().for_each(|(polygon, normal)| push(&mut polygons, polygon, normal));
    }
    polygons
}

/// Both are wound about `normal`. They must lie in one plane, and share a whole edge.
fn joined(first: &Polygon, second: &Polygon, normal: Vec3) -> Option<Polygon> {
    let is_same = |a: Vec3, b: Vec3| a.abs_diff_eq(b, TOLERANCE / 2.0);
    let (in_first, in_second) = first.edges().enumerate().find_map(|(at, (from, to))| {
        Some((at, second.edges().position(|(start, end)| is_same(start, to) && is_same(end, from))?))
    })?;
    let [low, high] = Plane::through(first.0[0], normal).range(&second.0);
    if high.max(-low) > TOLERANCE / 2.0 {
        return None;
    }
    let after = |polygon: &Polygon, edge: usize| {
        Polygon::new(polygon.0.iter().copied().cycle().skip(edge + 1).take(polygon.0.len() - 1)).0
    };
    let mut corners = after(first, in_first);
    corners.extend(after(second, in_second));
    // The ends of the shared edge stay if the outline turns left there, and go if it runs straight on.
    for at in [first.0.len() - 1, 0] {
        let [last, corner, next] = [corners.len() - 1, 0, 1].map(|step| corners[(at + step) % corners.len()]);
        match (corner - last).cross((next - last).try_normalize()?).dot(normal) {
            turn if turn < -TOLERANCE / 2.0 => return None,
            turn if turn < TOLERANCE / 2.0 => drop(corners.remove(at)),
            _ => {}
        }
    }
    (corners.len() >= 3).then_some(Polygon(corners))
}
