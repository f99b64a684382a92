//! Signed distances at the nodes, in cells, from points on the boundary.
//!
//! Near the boundary this is an implicit moving least squares surface (Kolluri, "Provably Good
//! Moving Least Squares"), which is exact on a flat wall however it is cut into triangles.

use glam::Vec3;

use super::grid::{Grid, across};
use super::skin::{Kind, Surfel};
use crate::hull::Volume;

pub(super) fn distances(grid: &Grid, inside: &[bool], surfels: &[Surfel]) -> Vec<f32> {
    // For each node, the weighted sum of its distances to the surfels' planes, and the weights.
    let mut sums = vec![[0.0f32; 2]; inside.len()];
    for surfel in surfels {
        let trust = if surfel.kind == Kind::Vague { 0.002 } else { 1.0 };
        let (axis, (u, v)) = (surfel.edge.axis, across(surfel.edge.axis));
        let start = grid.point(surfel.edge.low) - Vec3::AXES[u] - Vec3::AXES[v] - surfel.point;
        let first = surfel.edge.low - grid.strides[u] - grid.strides[v];
        // The corners of the four cells around the edge.
        for [i, j, k] in (0..18).map(|corner| [corner % 3, corner / 3 % 3, corner / 9]) {
            let node = first + i * grid.strides[u] + j * grid.strides[v] + k * grid.strides[axis];
            let offset = start + Vec3::AXES[u] * i as f32 + Vec3::AXES[v] * j as f32 + Vec3::AXES[axis] * k as f32;
            let distance = offset.dot(surfel.normal) * if inside[node] { -1.0 } else { 1.0 };
            // A plane that puts the node on the wrong side belongs to the other face of a corner.
            let weight = trust * if distance < 0.0 { 1e-4 } else { 1.0 } / (offset.length_squared() + 0.05).powi(2);
            sums[node][0] += weight * (distance.abs() + if inside[node] { -surfel.inset } else { surfel.inset });
            sums[node][1] += weight;
        }
    }

    let steps = steps_to(grid, sums.iter().map(|&[_, weight]| weight > 0.0));
    let distance = |((&[sum, weight], steps), &inside): ((&[f32; 2], u8), &bool)| {
        // A walk along the axes is at most this much longer than the straight line.
        let magnitude = if weight > 0.0 { sum / weight } else { 0.5 + f32::from(steps) / 3f32.sqrt() };
        if inside { -magnitude } else { magnitude }
    };
    sums.iter().zip(steps).zip(inside).map(distance).collect()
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
