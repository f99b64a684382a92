//! The lattice that the bake works on, and where the boat's triangles cut its edges.

use std::ops::Range;

use glam::{UVec3, Vec3};
use rayon::prelude::*;

use crate::hull::caster::{Caster, Hit};

/// A node's index: x fastest, then y, then z.
pub(super) type Node = usize;

/// The edge from a node to its neighbour further along an axis.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub low: Node,
    pub axis: usize,
}

/// Nodes in the caster's local frame. A *grid point* counts cells from node 0.
pub(super) struct Grid {
    pub origin: Vec3,
    pub cell: f32,
    pub size: UVec3,
    pub strides: [usize; 3],
    /// For each axis, the hits along each line of nodes, in cells.
    lines: [Vec<Vec<Hit>>; 3],
    /// For each node, a bit for each neighbour (-x, +x, -y, +y, -z, +z) that exists.
    neighbours: Vec<u8>,
    /// The same bits, for the neighbours with no triangle in between.
    passages: Vec<u8>,
}

impl Grid {
    pub fn new(caster: &Caster, origin: Vec3, cell: f32, size: UVec3) -> Self {
        let strides = [1, size.x as usize, (size.x * size.y) as usize];
        let mut neighbours = vec![0b11_1111; size.element_product() as usize];
        let mut passages = neighbours.clone();
        let lines = [0, 1, 2].map(|axis| {
            let (u, v) = across(axis);
            let starts: Vec<UVec3> =
                (0..size[v]).flat_map(|j| (0..size[u]).map(move |i| UVec3::AXES[u] * i + UVec3::AXES[v] * j)).collect();
            let edges = size[axis] as usize - 1;
            let cast = |start: &UVec3| {
                let mut hits = caster.all_hits(origin + start.as_vec3() * cell, Vec3::AXES[axis], edges as f32 * cell);
                hits.iter_mut().for_each(|hit| hit.distance /= cell);
                hits.retain(|hit| hit.distance < edges as f32);
                hits
            };
            let lines: Vec<Vec<Hit>> = starts.par_iter().map(cast).collect();
            let (back, forward) = (1 << (2 * axis), 2 << (2 * axis));
            for (start, hits) in starts.iter().zip(&lines) {
                let node = |step: usize| node_at(&strides, *start) + step * strides[axis];
                neighbours[node(0)] &= !back;
                neighbours[node(edges)] &= !forward;
                for hit in hits {
                    passages[node(hit.distance as usize)] &= !forward;
                    passages[node(hit.distance as usize + 1)] &= !back;
                }
            }
            lines
        });
        passages.iter_mut().zip(&neighbours).for_each(|(passages, neighbours)| *passages &= neighbours);
        Self { origin, cell, size, strides, lines, neighbours, passages }
    }

    pub fn nodes(&self) -> Range<Node> {
        0..self.neighbours.len()
    }

    pub fn node(&self, coordinates: UVec3) -> Node {
        node_at(&self.strides, coordinates)
    }

    pub fn coordinates(&self, node: Node) -> UVec3 {
        let (row, x) = (node as u32 / self.size.x, node as u32 % self.size.x);
        UVec3::new(x, row % self.size.y, row / self.size.y)
    }

    pub fn point(&self, node: Node) -> Vec3 {
        self.coordinates(node).as_vec3()
    }

    pub fn to_local(&self, point: Vec3) -> Vec3 {
        self.origin + point * self.cell
    }

    pub fn to_point(&self, local: Vec3) -> Vec3 {
        (local - self.origin) / self.cell
    }

    pub fn nearest(&self, point: Vec3) -> Node {
        self.node((point + 0.5).as_uvec3().min(self.size - 1))
    }

    pub fn is_border(&self, node: Node) -> bool {
        self.neighbours[node] != 0b11_1111
    }

    /// Whether no triangle cuts any of the node's six edges.
    pub fn is_clear(&self, node: Node) -> bool {
        self.passages[node] == 0b11_1111
    }

    pub fn neighbours(&self, node: Node) -> impl Iterator<Item = Node> + use<> {
        self.steps(node, self.neighbours[node])
    }

    /// The neighbours with no triangle in between.
    pub fn passages(&self, node: Node) -> impl Iterator<Item = Node> + use<> {
        self.steps(node, self.passages[node])
    }

    fn steps(&self, node: Node, mut bits: u8) -> impl Iterator<Item = Node> + use<> {
        let strides = self.strides;
        std::iter::from_fn(move || {
            let bit = bits.trailing_zeros() as usize;
            let stride = *strides.get(bit / 2)?;
            bits &= bits - 1;
            Some(if bit % 2 == 1 { node + stride } else { node - stride })
        })
    }

    pub fn high(&self, edge: Edge) -> Node {
        edge.low + self.strides[edge.axis]
    }

    pub fn is_cut(&self, edge: Edge) -> bool {
        self.passages[edge.low] & (2 << (2 * edge.axis)) == 0
    }

    /// The edges whose ends differ in `sides`.
    pub fn edges_between<'a>(&'a self, sides: &'a [bool]) -> impl Iterator<Item = Edge> + 'a {
        // Nearly every run of nodes matches the one beside it, and is passed over at once.
        const RUN: usize = 16;
        (0..3).flat_map(move |axis| {
            let runs = sides.chunks(RUN).zip(sides[self.strides[axis]..].chunks(RUN)).enumerate();
            runs.filter(|(_, (a, b))| a != b)
                .flat_map(|(run, (a, b))| (run * RUN..).zip(a.iter().zip(b)))
                .filter(move |&(low, (a, b))| a != b && self.neighbours[low] & (2 << (2 * axis)) != 0)
                .map(move |(low, _)| Edge { low, axis })
        })
    }

    /// The hits on the whole line that holds `edge`, by their grid coordinate along it.
    pub fn line(&self, edge: Edge) -> &[Hit] {
        let (at, (u, v)) = (self.coordinates(edge.low), across(edge.axis));
        &self.lines[edge.axis][(at[u] + self.size[u] * at[v]) as usize]
    }

    /// The part of [`line`](Self::line) that lies on `edge`.
    pub fn cuts(&self, edge: Edge) -> &[Hit] {
        let (line, start) = (self.line(edge), self.point(edge.low)[edge.axis]);
        let before = |limit: f32| line.partition_point(|hit| hit.distance < limit);
        &line[before(start)..before(start + 1.0)]
    }

    /// The eight nodes around a grid point.
    pub fn corners(&self, point: Vec3) -> [Node; 8] {
        let base = self.node(point.as_uvec3().min(self.size - 2));
        std::array::from_fn(|at| base + (at & 1) + (at >> 1 & 1) * self.strides[1] + (at >> 2) * self.strides[2])
    }
}

/// The two other axes.
pub(super) fn across(axis: usize) -> (usize, usize) {
    ((axis + 1) % 3, (axis + 2) % 3)
}

fn node_at(strides: &[usize; 3], at: UVec3) -> Node {
    at.x as usize + at.y as usize * strides[1] + at.z as usize * strides[2]
}

/// Spreads breadth first from `seeds`. `claim(from, to)` says whether `to` is newly reached.
/// Returns the seeds and all that was reached.
pub(super) fn flood<I: IntoIterator<Item = Node>>(
    mut seeds: Vec<Node>,
    next: impl Fn(Node) -> I,
    mut claim: impl FnMut(Node, Node) -> bool,
) -> Vec<Node> {
    let mut done = 0;
    while let Some(&from) = seeds.get(done) {
        seeds.extend(next(from).into_iter().filter(|&to| claim(from, to)));
        done += 1;
    }
    seeds
}
