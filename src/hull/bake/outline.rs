//! Outlines of sets of polygons, and the triangles that span them.

use glam::{DVec2, Vec2, Vec3};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

use crate::hull::Mesh;
use crate::hull::bsp::Polygon;

/// A closed line.
pub(in crate::hull) type Loop = Vec<Vec3>;

/// The loops around each connected part of some polygons, as seen along `normal`. A part's first loop is its outer
/// edge, and the part with the most area comes first. Gaps narrower than `seam` are closed.
pub(in crate::hull) fn around<'a>(
    polygons: impl Iterator<Item = &'a Polygon>,
    normal: Vec3,
    seam: f32,
) -> Vec<Vec<Loop>> {
    let (u, v) = normal.any_orthonormal_pair();
    let flatten = |point: &Vec3| Vec2::new(point.dot(u), point.dot(v)).as_dvec2();
    let polygons: Vec<&Polygon> =
        polygons.filter(|it| it.area_normal().dot(normal).abs() > seam * seam && it.width() > seam).collect();
    // Each is grown by a small square, which is the convex hull of its corners' copies.
    let grown = |polygon: &&Polygon| {
        let mut corners: Vec<DVec2> = polygon.0.iter().map(flatten).collect();
        if polygon.area_normal().dot(u.cross(v)) < 0.0 {
            corners.reverse();
        }
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let moved = sides.flat_map(|(a, b)| {
            [a, b].map(|end| (end - (b - a).normalize_or_zero().perp() * f64::from(seam)).to_array())
        });
        moved.collect::<Vec<[f64; 2]>>()
    };
    let mut parts = union(&mut polygons.iter().map(grown).collect::<Vec<_>>());
    let area = |line: &[[f64; 2]]| sides(line).map(|(&a, &b)| DVec2::from(a).perp_dot(b.into())).sum::<f64>().abs();
    parts.sort_by(|a, b| area(&b[0]).total_cmp(&area(&a[0])));

    // Every corner of the union lies by a corner of one of the polygons, which gives it its third coordinate.
    let mut corners: Vec<(DVec2, Vec3)> = polygons.iter().flat_map(|it| &it.0).map(|at| (flatten(at), *at)).collect();
    corners.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    let reach = 2.0 * f64::from(seam);
    let lift = |point: &[f64; 2]| {
        let point = DVec2::from(*point);
        let near = corners[corners.partition_point(|it| it.0.x < point.x - reach)..].iter();
        let near = near.take_while(|it| it.0.x <= point.x + reach).filter(|it| it.0.distance(point) <= reach);
        near.map(|it| it.1).max_by(|a, b| a.dot(normal).total_cmp(&b.dot(normal)))
    };
    let lifted = |line: &Vec<[f64; 2]>| {
        let mut line: Loop = line.iter().filter_map(lift).collect();
        line.dedup();
        line
    };
    let lines = |part: &Vec<Vec<[f64; 2]>>| part.iter().map(lifted).collect::<Vec<Loop>>();
    parts.iter().map(lines).filter(|part| part[0].len() >= 3).collect()
}

/// By halves, so that the edges within are gone before they are tested against the rest.
fn union(polygons: &mut [Vec<[f64; 2]>]) -> Vec<Vec<Vec<[f64; 2]>>> {
    const FEW: usize = 12;
    if polygons.len() <= FEW {
        return polygons.simplify_shape(FillRule::Positive);
    }
    let spread = |axis: usize| {
        polygons.iter().map(|it| it[0][axis]).fold([f64::MAX, f64::MIN], |[low, high], at| [low.min(at), high.max(at)])
    };
    let axis = usize::from(spread(1)[1] - spread(1)[0] > spread(0)[1] - spread(0)[0]);
    polygons.select_nth_unstable_by(polygons.len() / 2, |a, b| a[0][axis].total_cmp(&b[0][axis]));
    let (low, high) = polygons.split_at_mut(polygons.len() / 2);
    [union(low), union(high)].concat().simplify_shape(FillRule::Positive)
}

/// Thins loops to at most `budget` points in all, with the smallest tolerance from `least` up that does it.
pub(in crate::hull) fn thin(loops: &[Loop], budget: usize, least: f32) -> Vec<Loop> {
    let mut tolerance = least;
    loop {
        let thin_one = |line: &Loop| {
            // From a corner, which is kept anyway.
            let far = |at: &usize| line[*at].distance_squared(line[0]);
            let start = (0..line.len()).max_by(|a, b| far(a).total_cmp(&far(b))).unwrap_or(0);
            let mut kept = Vec::new();
            douglas_peucker(&[&line[start..], &line[..(start + 1).min(line.len())]].concat(), tolerance, &mut kept);
            kept
        };
        let thinned: Vec<Loop> = loops.iter().map(thin_one).filter(|points| points.len() >= 3).collect();
        if thinned.iter().map(Vec::len).sum::<usize>() <= budget {
            return thinned;
        }
        tolerance *= 1.5;
    }
}

/// Appends the points to keep, all but the last.
fn douglas_peucker(points: &[Vec3], tolerance: f32, kept: &mut Vec<Vec3>) {
    let [first, between @ .., last] = points else { return };
    let chord = last - first;
    let error = |point: &Vec3| {
        let along = ((point - first).dot(chord) / chord.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        point.distance(first + chord * along)
    };
    match between.iter().map(error).enumerate().max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((index, error)) if error > tolerance => {
            douglas_peucker(&points[..=index + 1], tolerance, kept);
            douglas_peucker(&points[index + 1..], tolerance, kept);
        }
        _ => kept.push(*first),
    }
}

struct Vertex(Vec3);

impl HasPosition for Vertex {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        spade::mitigate_underflow(Point2::new(self.0.x.into(), self.0.z.into()))
    }
}

/// Spans loops with upward triangles. Delaunay triangles run across a long boat, so a lid that follows the sheer keeps
/// its curve.
pub(in crate::hull) fn span(loops: &[Loop]) -> Mesh {
    let mut triangulation = ConstrainedDelaunayTriangulation::<Vertex>::new();
    let handles: Vec<Vec<_>> = loops
        .iter()
        .map(|points| points.iter().filter_map(|&point| triangulation.insert(Vertex(point)).ok()).collect())
        .collect();
    for (&from, &to) in handles.iter().flat_map(|handles| sides(handles)) {
        triangulation.try_add_constraint(from, to);
    }
    let is_inside = |at: Vec3| {
        let crosses = |&(a, b): &(&Vec3, &Vec3)| {
            (a.z > at.z) != (b.z > at.z) && at.x < a.x + (b.x - a.x) * (at.z - a.z) / (b.z - a.z)
        };
        loops.iter().flat_map(|points| sides(points)).filter(crosses).count() % 2 == 1
    };
    let triangles = triangulation
        .inner_faces()
        .map(|face| face.vertices())
        .filter(|corners| is_inside(corners.iter().map(|corner| corner.data().0).sum::<Vec3>() / 3.0))
        .map(|[a, b, c]| [a, c, b].map(|corner| corner.index() as u32))
        .collect();
    Mesh { positions: triangulation.vertices().map(|vertex| vertex.data().0.into()).collect(), triangles }
}

/// Each item of a loop with the one after it.
fn sides<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    items.iter().zip(items.iter().cycle().skip(1))
}
