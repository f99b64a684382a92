//! Finds the heading at which a model lies, so that the bake can work along its keel and across its beam.
//!
//! A boat is its own mirror image. So the compass directions that its walls face, weighted by area, are symmetric
//! about the keel. The answer is only known up to a quarter turn: `estimate` tells length from beam.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use crate::hull::{Mesh, Up};

/// Bins in half a turn. A wall faces both ways.
const BINS: usize = 720;
/// The fullest bins, whose directions and bisectors are tried.
const PEAKS: usize = 6;
/// Enough to find the peaks of any mesh.
const MOST_TRIANGLES: usize = 20_000;
/// The model's own axes win unless another heading is this much more symmetric. Tuned on boats with oars and sails.
const GAIN_OVER_MODEL_AXES: f64 = 1.3;
/// Two walls are parallel within this many radians. Bulkheads have this share of the area that is nearly square to the keel.
const PARALLEL: f64 = 1e-5;
const BULKHEAD_SHARE: f64 = 0.5;

/// The turn about the vertical that brings the keel onto X or Z.
pub(super) fn find(mesh: &Mesh, up: Up) -> f64 {
    // Each bin sums its walls' areas as vectors at twice their angle, which keeps their mean direction.
    let mut bins = vec![DVec2::ZERO; BINS];
    let bin_of = |angle: f64| (angle / PI * BINS as f64).round().rem_euclid(BINS as f64) as usize % BINS;
    let facing = |corners: [[f32; 3]; 3]| {
        let [a, b, c]: [DVec3; 3] = corners.map(|corner| Vec3::from(up.to_upright(corner)).into());
        (b - a).cross(c - a).xz()
    };
    let facings =
        Vec::from_iter(mesh.corners().step_by(mesh.triangles.len().div_ceil(MOST_TRIANGLES).max(1)).map(facing));
    for &facing in &facings {
        bins[bin_of(facing.to_angle())] += facing.rotate(facing.normalize_or_zero());
    }
    let areas: Vec<f64> = bins.iter().map(|bin| bin.length()).collect();
    let near = |bin: usize| [BINS - 1, 0, 1].iter().map(|step| areas[(bin + step) % BINS]).sum::<f64>();
    let symmetry = |axis: f64| {
        let mirror = bin_of(2.0 * axis) + BINS;
        (0..BINS).map(|bin| near(bin).min(near(mirror - bin))).sum::<f64>()
    };

    let mut fullest: Vec<usize> = (0..BINS).filter(|&bin| areas[bin] > 0.0).collect();
    fullest.sort_by(|&a, &b| areas[b].total_cmp(&areas[a]));
    let peaks: Vec<f64> = fullest.iter().take(PEAKS).map(|&bin| bins[bin].to_angle() / 2.0).collect();
    let bisectors =
        (0..peaks.len()).flat_map(|a| (0..a).map(move |b| (a, b))).map(|(a, b)| peaks[a].midpoint(peaks[b]));
    let mean = bins.iter().sum::<DVec2>().to_angle() / 2.0;

    // Earlier candidates are more precise, so a later one must be clearly better.
    let mut best = (0.0, GAIN_OVER_MODEL_AXES * symmetry(0.0));
    for axis in peaks.iter().copied().chain(bisectors).chain([mean]) {
        let score = symmetry(axis);
        if score > best.1 {
            best = (axis, 1.02 * score);
        }
    }
    // A boxy hull that is only a little off the axes is nearly symmetric about them too.
    let is_boxy = fullest.first().is_some_and(|&bin| areas[bin] > 0.4 * areas.iter().sum::<f64>());
    let axis = if best.0 == 0.0 && is_boxy && symmetry(peaks[0]) >= symmetry(0.0) { peaks[0] } else { best.0 };
    if axis == 0.0 { axis } else { off_square(axis + bulkheads_error(&facings, axis)) }
}

/// An angle, less the nearest whole number of quarter turns.
fn off_square(angle: f64) -> f64 {
    angle - FRAC_PI_2 * (angle / FRAC_PI_2).round()
}

/// The angle by which the bulkheads miss an axis, or 0 if there are none. They are the walls that are nearly square to
/// it and exactly parallel to each other. The mean of a bin also has plates that taper.
fn bulkheads_error(facings: &[DVec2], axis: f64) -> f64 {
    let errors = facings.iter().map(|facing| (off_square(facing.to_angle() - axis), facing.length()));
    let mut near = Vec::from_iter(errors.filter(|(error, _)| error.abs() < 2.0 * PI / BINS as f64));
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    let area = |walls: &[(f64, f64)]| walls.iter().map(|(_, area)| area).sum::<f64>();
    let runs = near.chunk_by(|a, b| b.0 - a.0 < PARALLEL);
    let largest =
        runs.max_by(|a, b| area(a).total_cmp(&area(b))).filter(|run| area(run) > BULKHEAD_SHARE * area(&near));
    largest.map_or(0.0, |run| run.iter().map(|(error, area)| error * area).sum::<f64>() / area(run))
}
