//! Signed distances at the nodes, in cells, from points on the boundary.
//!
//! Near the boundary this is an implicit moving least squares surface (Kolluri, "Provably Good
//! Moving Least Squares"), which is exact on a flat wall however it is cut into triangles.

use glam::{Vec3, Vec4};

use super::grid::{Edge, Grid, Node, across};
use super::skin::{Kind, Surfel};
use crate::hull::Volume;

/// What one node gathers from the surfels around it.
#[derive(Clone, Copy, Default)]
pub(super) struct Sums {
    /// Of the signed distances to their planes.
    distance: f32,
    weight: f32,
    /// Of the walls' normals with their distances, and of their offsets with their weights.
    walls: [Vec4; 2],
}

impl Sums {
    pub fn add(&mut self, surfel: &Surfel, offset: Vec3, sign: f32) {
        let distance = offset.dot(surfel.normal);
        let trust = if surfel.kind == Kind::Vague { 0.002 } else { 1.0 };
        // A plane that puts the node on the wrong side belongs to the other face of a corner.
        let weight = trust * if sign * distance < 0.0 { 1e-4 } else { 1.0 } / (offset.length_squared() + 0.05).powi(2);
        self.distance += weight * (distance.copysign(sign) + surfel.inset);
        self.weight += weight;
        if surfel.kind == Kind::Wall {
            let weight = (offset.length_squared() + 0.5).recip();
            self.walls[0] += weight * surfel.normal.extend(distance);
            self.walls[1] += weight * offset.extend(1.0);
        }
    }

    /// Interpolation fills in a crease where walls close around the sea, so the boundary draws back
    /// there. The walls' normals lean toward each other in such a crease, and nowhere else.
    pub fn distance(&self) -> Option<f32> {
        let [normal, offset] = self.walls.map(|sum| sum / self.walls[1].w.max(f32::MIN_POSITIVE));
        let crease = normal.w - normal.truncate().dot(offset.truncate());
        (self.weight > 0.0).then(|| self.distance / self.weight + (0.7 * crease).clamp(0.0, 0.2))
    }
}

pub(super) fn distances(grid: &Grid, inside: &[bool], surfels: &[(Edge, Surfel)]) -> Vec<f32> {
    let sign = |node: Node| if inside[node] { -1.0 } else { 1.0 };
    // Only the nodes near the boundary have sums. The others share the first, which stays empty.
    let (mut slots, mut sums) = (vec![0u32; inside.len()], vec![Sums::default()]);
    for (edge, surfel) in surfels {
        let (axis, (u, v)) = (edge.axis, across(edge.axis));
        let start = grid.point(edge.low) - Vec3::AXES[u] - Vec3::AXES[v] - surfel.point;
        let first = edge.low - grid.strides[u] - grid.strides[v];
        // The corners of the four cells around the edge.
        for [i, j, k] in (0..18).map(|corner| [corner % 3, corner / 3 % 3, corner / 9]) {
            let node = first + i * grid.strides[u] + j * grid.strides[v] + k * grid.strides[axis];
            let offset = start + Vec3::AXES[u] * i as f32 + Vec3::AXES[v] * j as f32 + Vec3::AXES[axis] * k as f32;
            if slots[node] == 0 {
                slots[node] = sums.len() as u32;
                sums.push(Sums::default());
            }
            sums[slots[node] as usize].add(surfel, offset, sign(node));
        }
    }

    let steps = steps_to(grid, slots.iter().map(|&slot| slot != 0));
    // A walk along the axes is at most this much longer than the straight line.
    let far = |node: Node| sign(node) * (0.5 + f32::from(steps[node]) / 3f32.sqrt());
    let near = |node: Node| Some(slots[node]).filter(|&slot| slot != 0).and_then(|slot| sums[slot as usize].distance());
    grid.nodes().map(|node| near(node).unwrap_or_else(|| far(node))).collect()
}

/// For each node, the steps along the axes to the nearest marked one.
pub(super) fn steps_to(grid: &Grid, marked: impl Iterator<Item = bool>) -> Vec<u8> {
    let mut steps: Vec<u8> = marked.map(|marked| if marked { 0 } else { u8::MAX }).collect();
    for (axis, stride) in grid.strides.into_iter().enumerate() {
        for block in steps.chunks_exact_mut(stride * grid.size[axis] as usize) {
            sweep(block.chunks_exact_mut(stride));
            sweep(block.chunks_exact_mut(stride).rev());
        }
    }
    steps
}

fn sweep<'a>(layers: impl Iterator<Item = &'a mut [u8]>) {
    layers.reduce(|before, layer| {
        layer.iter_mut().zip(before).for_each(|(steps, before)| *steps = before.saturating_add(1).min(*steps));
        layer
    });
}

/// The inverse of [`Volume::decode`].
pub(super) fn encode(cells: f32) -> u8 {
    let near = cells.abs().min(Volume::NEAR_CELLS);
    let magnitude = near * Volume::NEAR_CODES_PER_CELL + (cells.abs() - near) * Volume::FAR_CODES_PER_CELL;
    (Volume::ZERO + 0.5 + magnitude.max(0.01).copysign(cells)) as u8
}
