//! The outline of a hull from above, for push-down: a 2D signed distance by a chamfer transform.
//! Borgefors, "Distance transformations in digital images", 1986.

use std::f32::consts::SQRT_2;

use crate::hull::Volume;

/// One byte then reaches the middle of the widest hull's wall from either side.
pub(super) const CODES_PER_CELL: f32 = 2.0;

/// One code for each column of `volume`, x fastest, with [`Volume::ZERO`] on the outline.
pub(super) fn footprint(volume: &Volume) -> Vec<u8> {
    let [width, _, depth] = volume.size().map(|side| side as usize);
    let mut covered = vec![false; width * depth];
    for (node, &code) in volume.nodes().zip(volume.codes()) {
        covered[node[0] as usize + width * node[2] as usize] |= f32::from(code) < Volume::ZERO;
    }
    let [to_sea, to_hull] = [false, true].map(|target| distances(&covered, width, target));
    // The outline runs halfway between a covered column and its neighbour.
    let signed = (0..covered.len()).map(|at| if covered[at] { 0.5 - to_sea[at] } else { to_hull[at] - 0.5 });
    signed.map(|cells| (Volume::ZERO + cells * CODES_PER_CELL).round() as u8).collect()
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
