//! A convex polyhedron that planes cut, as a graph of vertices and edges.
//!
//! Each edge knows its two faces. A cut puts every vertex on one side or the other, and never on the plane, so
//! rounding can make an edge of no length but cannot tear the graph.

use glam::Vec3;
use smallvec::{SmallVec, smallvec};

use super::polygon::{Parts, Plane, Polygon};
use crate::hull::Bounds;

#[derive(Clone, Debug, Default)]
pub struct Polyhedron {
    vertices: Vec<Vec3>,
    edges: Vec<Edge>,
    /// Faces are numbered below this. A face that was cut away keeps its number.
    faces: u16,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    ends: [u16; 2],
    faces: [u16; 2],
}

/// The size and shape of a polyhedron.
#[derive(Clone, Copy, Debug, Default)]
pub struct Measures {
    pub volume: f32,
    pub area: f32,
    /// The area of its shadow along each axis.
    pub shadows: Vec3,
    pub centroid: Vec3,
    /// The distance from the centroid to the nearest face.
    pub clearance: f32,
    /// That face's normal.
    pub thin_axis: Vec3,
}

impl Polyhedron {
    pub fn cuboid(bounds: Bounds) -> Self {
        let edge = |(start, axis): (u16, u16)| Edge {
            ends: [start, start | 1 << axis],
            faces: [1, 2].map(|turn| (axis + turn) % 3).map(|other| 2 * other + (start >> other & 1)),
        };
        let starts = (0..8).flat_map(|start| (0..3).map(move |axis| (start, axis)));
        let edges = starts.filter(|(start, axis)| start >> axis & 1 == 0).map(edge).collect();
        Self { vertices: bounds.corners().map(Vec3::from).into(), edges, faces: 6 }
    }

    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.vertices.iter().copied()).unwrap_or_default()
    }

    /// A point inside each corner, `step` along each of its edges. Corners that are nearer than that count as one.
    pub fn inset_corners(&self, step: f32) -> Vec<Vec3> {
        let middle = self.vertices.iter().sum::<Vec3>() / self.vertices.len() as f32;
        let first_near =
            |vertex: &Vec3| self.vertices.iter().position(|other| other.distance_squared(*vertex) <= step * step);
        let groups: Vec<usize> = self.vertices.iter().map(|vertex| first_near(vertex).unwrap_or(0)).collect();
        // For each group, the sum of its vertices, their number, and the sum and number of the steps along its edges.
        let mut sums = vec![(Vec3::ZERO, 0.0, Vec3::ZERO, 0.0); groups.len()];
        for (&group, &vertex) in groups.iter().zip(&self.vertices) {
            (sums[group].0, sums[group].1) = (sums[group].0 + vertex, sums[group].1 + 1.0);
        }
        for [from, to] in self
            .edges
            .iter()
            .flat_map(|edge| [edge.ends, [edge.ends[1], edge.ends[0]]])
            .map(|ends| ends.map(usize::from))
        {
            if groups[from] != groups[to] {
                sums[groups[from]].2 += ((self.vertices[to] - self.vertices[from]) / 4.0).clamp_length_max(step);
                sums[groups[from]].3 += 1.0;
            }
        }
        let inset = |(sum, count, steps, edges): (Vec3, f32, Vec3, f32)| {
            (sum / count + steps * 3.0 / edges.max(3.0)).lerp(middle, 1e-3)
        };
        sums.into_iter().filter(|sums| sums.1 > 0.0).map(inset).collect()
    }

    /// It stays whole if it crosses by no more than `tolerance`.
    pub fn split(&self, plane: &Plane, tolerance: f32) -> Parts<Self> {
        let [low, high] = plane.range(&self.vertices);
        if low >= -tolerance || high <= tolerance || self.faces == u16::MAX {
            return Parts::One(usize::from(low + high >= 0.0));
        }
        let face = self.faces;
        let mut parts = [(); 2].map(|()| Self {
            vertices: Vec::with_capacity(self.vertices.len() + 2),
            edges: Vec::with_capacity(self.edges.len() + 3),
            faces: face + 1,
        });
        // Each vertex's distance, and its index in its part.
        let placed: SmallVec<[(f32, u16); 32]> = (self.vertices.iter())
            .map(|&vertex| {
                let distance = plane.distance(vertex);
                (distance, parts[usize::from(distance > 0.0)].push(vertex))
            })
            .collect();
        // The faces that the plane has entered and not yet left, with the new vertex in each part.
        let mut entered: SmallVec<[(u16, [u16; 2]); 16]> = SmallVec::new();
        for edge in &self.edges {
            let [(from, start), (to, end)] = edge.ends.map(|vertex| placed[usize::from(vertex)]);
            let sides = [from, to].map(|distance| usize::from(distance > 0.0));
            if sides[0] == sides[1] {
                parts[sides[0]].edges.push(Edge { ends: [start, end], ..*edge });
                continue;
            }
            let crossing = self.crossing(edge, from, to);
            let new = [0, 1].map(|side| parts[side].push(crossing));
            for (side, old) in sides.into_iter().zip([start, end]) {
                parts[side].edges.push(Edge { ends: [old, new[side]], ..*edge });
            }
            for cut in edge.faces {
                let Some(at) = entered.iter().position(|&(other, _)| other == cut) else {
                    entered.push((cut, new));
                    continue;
                };
                let (_, earlier) = entered.swap_remove(at);
                (0..2).for_each(|side| {
                    parts[side].edges.push(Edge { ends: [earlier[side], new[side]], faces: [cut, face] })
                });
            }
        }
        Parts::Two(parts)
    }

    /// Its part on one side of a plane.
    pub fn clipped(&self, plane: &Plane, side: usize) -> Option<Self> {
        self.split(plane, 0.0).take(side, self.clone())
    }

    /// Where a plane cuts it, wound about the plane's normal.
    pub fn section(&self, plane: &Plane) -> Option<Polygon> {
        let distances: SmallVec<[f32; 32]> = self.vertices.iter().map(|&vertex| plane.distance(vertex)).collect();
        let mut polygon = Polygon::new(self.edges.iter().filter_map(|edge| {
            let [from, to] = edge.ends.map(|vertex| distances[usize::from(vertex)]);
            ((from > 0.0) != (to > 0.0)).then(|| self.crossing(edge, from, to))
        }));
        let (middle, (u, v)) = (polygon.middle(), plane.normal.any_orthonormal_pair());
        // It rises with the angle about the middle, and needs no arc tangent.
        let turn = |corner: &Vec3| {
            let (x, y) = ((corner - middle).dot(u), (corner - middle).dot(v));
            (1.0 - x / (x.abs() + y.abs()).max(f32::MIN_POSITIVE)).copysign(y)
        };
        polygon.0.sort_unstable_by(|a, b| turn(a).total_cmp(&turn(b)));
        polygon.0.dedup();
        (polygon.0.len() >= 3).then_some(polygon)
    }

    /// Sums a tetrahedron for each edge of each face.
    pub fn measure(&self) -> Measures {
        let apex = self.vertices.iter().sum::<Vec3>() / self.vertices.len() as f32;
        // For each face, one of its corners and twice its area along its outward normal.
        let mut faces: SmallVec<[Option<(Vec3, Vec3)>; 32]> = smallvec![None; self.faces.into()];
        let (mut volume, mut moment) = (0.0, Vec3::ZERO);
        for edge in &self.edges {
            let [a, b] = edge.ends.map(|vertex| self.vertices[usize::from(vertex)] - apex);
            for face in edge.faces {
                let (corner, area) = faces[usize::from(face)].get_or_insert((a, Vec3::ZERO));
                let normal = (a - *corner).cross(b - *corner);
                let cone = normal.dot(*corner);
                *area += normal * cone.signum();
                volume += cone.abs();
                moment += (a + b + *corner) * cone.abs();
            }
        }
        let centroid = if volume > 0.0 { moment / (4.0 * volume) } else { Vec3::ZERO };
        let area: f32 = faces.iter().flatten().map(|(_, area)| area.length()).sum();
        let shadows = faces.iter().flatten().map(|(_, area)| area.abs()).sum::<Vec3>() / 4.0;
        // The normal of a face that is far smaller than the rest is mostly rounding.
        let planes = faces.iter().flatten().filter(|(_, face)| face.length() > 1e-3 * area).map(|&(corner, face)| {
            let normal = face.normalize_or_zero();
            (normal.dot(corner - centroid).abs(), normal)
        });
        let (clearance, thin_axis) = planes.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, Vec3::Y));
        Measures { volume: volume / 6.0, area: area / 2.0, shadows, centroid: apex + centroid, clearance, thin_axis }
    }

    fn crossing(&self, edge: &Edge, from: f32, to: f32) -> Vec3 {
        let [start, end] = edge.ends.map(|vertex| self.vertices[usize::from(vertex)]);
        start + (end - start) * (from / (from - to))
    }

    fn push(&mut self, vertex: Vec3) -> u16 {
        self.vertices.push(vertex);
        self.vertices.len() as u16 - 1
    }
}
