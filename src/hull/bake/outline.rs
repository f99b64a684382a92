//! Closed loops in grid points: tracing them from a slice, thinning them and spanning them.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

use super::grid::{Grid, flood};
use crate::hull::Mesh;

/// A point on a loop.
#[derive(Clone, Copy)]
pub(super) struct Station {
    pub point: Vec3,
    /// Level, and toward the sea.
    pub outward: Vec3,
}

/// A connected dry part of a level slice through the field.
pub(super) struct Slice {
    height: f32,
    size: IVec2,
    distances: Vec<f32>,
    member: Vec<bool>,
}

impl Slice {
    /// The parts at `height` that hold any of the columns of `seeds`.
    pub fn new(grid: &Grid, field: &[f32], height: f32, seeds: impl Iterator<Item = Vec3>) -> Self {
        let size = grid.size.xz().as_ivec2();
        let layer = (height as u32).min(grid.size.y - 2);
        let (row, above) = (size.x as usize, (height - layer as f32).clamp(0.0, 1.0));
        let mut distances = Vec::with_capacity(size.element_product() as usize);
        for z in 0..grid.size.z {
            let (low, high) = field[grid.node([0, layer, z].into())..][..2 * row].split_at(row);
            distances.extend(low.iter().zip(high).map(|(low, high)| low + (high - low) * above));
        }
        let mut member = vec![false; distances.len()];
        let mut claim = |column: usize| distances[column] < 0.0 && !std::mem::replace(&mut member[column], true);
        let seeds = seeds.map(|seed| seed.x as usize + row * seed.z as usize).filter(|&seed| claim(seed)).collect();
        flood(seeds, |column| [column - 1, column + 1, column - row, column + row], |_, to| claim(to));
        Self { height, size, distances, member }
    }

    pub fn holds(&self, point: Vec3) -> bool {
        self.member[self.index(point.xz().as_ivec2())]
    }

    fn index(&self, column: IVec2) -> usize {
        (column.x + self.size.x * column.y) as usize
    }

    /// The boundary, by marching squares.
    pub fn loops(&self) -> Vec<Vec<Station>> {
        let is_member = |column: IVec2| self.member[self.index(column)];
        let columns = (0..self.size.y).flat_map(|z| (0..self.size.x).map(move |x| IVec2::new(x, z)));
        let exits = columns
            .filter(|&column| is_member(column))
            .flat_map(|column| [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|out| (column, out)))
            .filter(|&(column, out)| !is_member(column + out));
        let key = |(column, out): (IVec2, IVec2)| (column.to_array(), out.to_array());
        let mut remaining: BTreeMap<_, _> = exits.map(|exit| (key(exit), exit)).collect();

        let mut loops = Vec::new();
        while let Some((_, mut exit)) = remaining.pop_first() {
            let mut points = Vec::new();
            loop {
                let (column, out) = exit;
                let [inner, outer] = [column, column + out].map(|column| self.distances[self.index(column)]);
                points.push(column.as_vec2() + out.as_vec2() * (inner / (inner - outer)).clamp(0.01, 0.99));
                let along = out.perp();
                exit = match (is_member(column + along), is_member(column + along + out)) {
                    (false, _) => (column, along),
                    (true, false) => (column + along, out),
                    (true, true) => (column + along + out, -along),
                };
                if remaining.remove(&key(exit)).is_none() {
                    break;
                }
            }
            let count = points.len();
            let station = |index: usize| {
                let outward = -(points[(index + 2) % count] - points[(index + count - 2) % count]).perp();
                let outward = outward.normalize_or(Vec2::X);
                Station { point: points[index].extend(self.height).xzy(), outward: outward.extend(0.0).xzy() }
            };
            loops.push((0..count).map(station).collect());
        }
        loops
    }
}

/// Thins loops to at most `budget` points in all, with the smallest tolerance that does it. They
/// first move inward by that tolerance, so no chord passes outside the originals.
pub(super) fn thin(loops: &[Vec<Station>], budget: usize) -> Vec<Vec<Vec3>> {
    let mut tolerance = 0.002;
    loop {
        let thin_one = |stations: &Vec<Station>| {
            let mut points: Vec<Vec3> = stations.iter().map(|at| at.point - at.outward * tolerance).collect();
            points.extend(points.first().copied());
            let mut kept = Vec::new();
            douglas_peucker(&points, tolerance, &mut kept);
            kept
        };
        let thinned: Vec<Vec<Vec3>> = loops.iter().map(thin_one).filter(|points| points.len() >= 3).collect();
        if thinned.iter().map(Vec::len).sum::<usize>() <= budget || tolerance > 16.0 {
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

/// Spans loops with upward triangles. Delaunay triangles run across a long boat, so a lid that
/// follows the sheer keeps its curve.
pub(super) fn span(loops: &[Vec<Vec3>]) -> Mesh {
    let mut triangulation = ConstrainedDelaunayTriangulation::<Vertex>::new();
    let handles: Vec<Vec<_>> = loops
        .iter()
        .map(|points| points.iter().filter_map(|&point| triangulation.insert(Vertex(point)).ok()).collect())
        .collect();
    for (&from, &to) in handles.iter().flat_map(|handles| sides(handles)) {
        triangulation.try_add_constraint(from, to);
    }

    let is_inside = |at: Vec2| {
        let crosses = |&(a, b): &(&Vec3, &Vec3)| {
            (a.z > at.y) != (b.z > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.z) / (b.z - a.z)
        };
        loops.iter().flat_map(|points| sides(points)).filter(crosses).count() % 2 == 1
    };
    let triangles = triangulation
        .inner_faces()
        .map(|face| face.vertices())
        .filter(|corners| is_inside(corners.iter().map(|corner| corner.data().0.xz()).sum::<Vec2>() / 3.0))
        .map(|[a, b, c]| [a, c, b].map(|corner| corner.index() as u32))
        .collect();
    Mesh { positions: triangulation.vertices().map(|vertex| vertex.data().0.into()).collect(), triangles }
}

/// Each item of a loop with the one after it.
pub(super) fn sides<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    items.iter().zip(items.iter().cycle().skip(1))
}

/// The convex outline of points seen along `normal`, on the plane through `origin`.
pub(super) fn convex(points: impl Iterator<Item = Vec3>, origin: Vec3, normal: Vec3) -> Vec<Vec3> {
    let (u, v) = normal.any_orthonormal_pair();
    let flat = points.map(|point| Vertex(Vec3::new((point - origin).dot(u), 0.0, (point - origin).dot(v))));
    let Ok(triangulation) = spade::DelaunayTriangulation::<Vertex>::bulk_load(flat.collect()) else {
        return Vec::new();
    };
    let mut points: Vec<Vec3> =
        triangulation.convex_hull().map(|edge| edge.from().data().0).map(|at| origin + u * at.x + v * at.z).collect();
    points.reverse();
    points.extend(points.first().copied());
    let mut kept = Vec::new();
    douglas_peucker(&points, 0.02, &mut kept);
    kept
}
