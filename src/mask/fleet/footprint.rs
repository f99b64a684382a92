//! The outline of a hull from above, for push-down: a 2D signed distance by a chamfer transform.
//! Borgefors, "Distance transformations in digital images", 1986.

use std::f32::consts::SQRT_2;

use glam::{DVec3, Vec3};

use super::layout::include::{OUTLINE_STEPS, OUTLINE_ZERO};
use crate::hull::Hull;

/// Texels along the hull.
const TEXELS: f32 = 160.0;

pub(super) struct Footprint {
    /// Quantised distances, with x fastest. The first is at the corner of the volume's grid, and the last just past it.
    pub texels: Vec<u8>,
    /// Texels in one cell of that grid.
    pub density: f32,
}

impl Footprint {
    pub fn new(hull: &Hull) -> Self {
        let (volume, from_grid) = (hull.volume(), hull.volume().to_grid().inverse());
        let density = TEXELS / volume.extent().x.max(volume.extent().z);
        let Vec3 { x: width, z: depth, .. } = (volume.extent() * density).ceil() + 1.0;
        let is_covered = |at: usize| {
            let column =
                DVec3::new((at % width as usize) as f64, 0.0, (at / width as usize) as f64) / f64::from(density);
            let mut is_covered = false;
            volume.trace(
                from_grid.transform_point3(column).as_vec3().into(),
                [0.0, volume.cell(), 0.0],
                f32::MAX,
                |_, _| is_covered = true,
            );
            is_covered
        };
        let covered: Vec<bool> = (0..(width * depth) as usize).map(is_covered).collect();
        let [to_sea, to_hull] = [false, true].map(|target| distances(&covered, width as usize, target));
        // The outline runs halfway between a covered column and its neighbour.
        let signed = (0..covered.len()).map(|at| if covered[at] { 0.5 - to_sea[at] } else { to_hull[at] - 0.5 });
        Self { texels: signed.map(|texels| (OUTLINE_ZERO + texels * OUTLINE_STEPS).round() as u8).collect(), density }
    }
}

/// The distance from each column to the nearest one that is `target`.
fn distances(covered: &[bool], width: usize, target: bool) -> Vec<f32> {
    let mut distances: Vec<f32> = covered.iter().map(|&is| if is == target { 0.0 } else { f32::INFINITY }).collect();
    // Reversing the rows and columns turns the forward sweep into the backward one.
    for _ in 0..2 {
        for at in 0..distances.len() {
            let (x, z) = (at % width, at / width);
            for (dx, dz, step) in [(-1, 0, 1.0), (-1, 1, SQRT_2), (0, 1, 1.0), (1, 1, SQRT_2)] {
                if let (Some(x), Some(z)) = (x.checked_add_signed(dx).filter(|&x| x < width), z.checked_sub(dz)) {
                    distances[at] = distances[at].min(distances[x + width * z] + step);
                }
            }
        }
        distances.reverse();
    }
    distances
}
