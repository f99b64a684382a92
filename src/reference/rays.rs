//! What each pixel must show, from where its ray crosses the sea and what is at those places.
//!
//! An answer counts only if it survives moving the ray by a tenth of a pixel, and the sea up and down by its
//! tolerance. So the edges on which a rasteriser and a ray caster may fairly differ are never judged.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;
use rayon::prelude::*;
use smallvec::SmallVec;

use super::boats::{Boats, Passed, Rules};
use super::surface::{Crossing, Surface};
use super::truth::{Must, Truth};
use crate::scene::{Camera, World};

/// A move of a pixel's ray, in pixels, and of the sea, in tolerances.
type Nudge = ([f64; 2], f64);
const STILL: Nudge = ([0.0; 2], 0.0);
const NUDGES: [Nudge; 6] =
    [([0.0; 2], 1.0), ([0.0; 2], -1.0), ([0.1, 0.0], 0.0), ([-0.1, 0.0], 0.0), ([0.0, 0.1], 0.0), ([0.0, -0.1], 0.0)];
/// The rows that one task takes. Its pixels share the rule's state.
const ROWS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Leak,
    Hole,
    Gap,
}

pub(super) struct Rays {
    eye: DVec3,
    /// A step of one pixel to the right and one down, and the direction through the top left corner, all in the plane
    /// that lies one metre ahead.
    film: [DVec3; 3],
    size: [usize; 2],
    seabed: Option<f64>,
    surface: Surface,
    /// In the sea's tolerances.
    eye_height: f64,
    is_eye_dry: bool,
    boats: Boats,
}

/// A ray, up to the first thing that hides the sea.
struct Trace<'a> {
    passed: Passed<'a>,
    direction: DVec3,
    near: f64,
    /// The distance to that thing, or infinity.
    hit: f64,
    crossings: SmallVec<[Crossing; 4]>,
}

impl Rays {
    pub fn new(world: &World, size: [u32; 2], truth: Option<Arc<dyn Truth>>) -> Self {
        let (camera, surface, boats) = (world.camera, Surface::new(world), Boats::new(world, truth));
        let (forward, [width, height]) = (DVec3::from(camera.axes()[2]), size.map(f64::from));
        let [corner, right, bottom] = [[0.0, 0.0], [width, 0.0], [0.0, height]].map(|at| {
            let direction = DVec3::from(camera.ray(size, at));
            direction / direction.dot(forward)
        });
        let is_eye_dry = boats.along(forward).insists(&mut boats.rules(), 0.0, Must::Dry, 0);
        Self {
            eye: camera.eye.into(),
            film: [(right - corner) / width, (bottom - corner) / height, corner],
            size: size.map(|side| side as usize),
            seabed: world.seabed.map(|seabed| -seabed.depth),
            eye_height: surface.eye_height(),
            surface,
            is_eye_dry,
            boats,
        }
    }

    pub fn width(&self) -> usize {
        self.size[0]
    }

    pub fn each_pixel<T: Send>(&self, f: impl Fn(&mut Rules, usize) -> T + Sync) -> Vec<T> {
        let [width, height] = self.size;
        let band = |band: usize| {
            let (mut rules, f) = (self.boats.rules(), &f);
            (band * ROWS * width..((band + 1) * ROWS).min(height) * width).map(move |pixel| f(&mut rules, pixel))
        };
        (0..height.div_ceil(ROWS)).into_par_iter().flat_map_iter(band).collect()
    }

    /// Whether the ray crosses the sea, only where it must be dry, and no such crossing may have to close a gap.
    pub fn is_at_stake(&self, rules: &mut Rules, pixel: usize) -> bool {
        [STILL].iter().chain(&NUDGES).all(|&nudge| {
            self.trace(pixel, nudge, |passed| !passed.is_empty()).is_some_and(|trace| {
                let Trace { passed, hit, crossings, .. } = &trace;
                !crossings.is_empty()
                    && !passed.meets_flood(*hit)
                    && crossings.iter().all(|crossing| passed.insists(rules, crossing.distance, Must::Dry, 0))
                    && !trace.under_water().any(|stretch| passed.may_leave(rules, stretch))
            })
        })
    }

    /// Whether the ray runs from a dry eye to a wall without crossing the sea. Any sea that is drawn there has been
    /// moved into the boat.
    pub fn stays_inside(&self, rules: &mut Rules, pixel: usize) -> bool {
        let stays = |&nudge: &Nudge| {
            self.trace(pixel, nudge, |_| true).is_some_and(|Trace { passed, near, hit, crossings, .. }| {
                crossings.is_empty()
                    && hit.is_finite()
                    && !passed.meets_flood(hit)
                    && passed.stays_dry(rules, near..hit)
            })
        };
        self.is_eye_dry && [STILL].iter().chain(&NUDGES).all(stays)
    }

    /// What is wrong with the pixel if it shows no sea.
    pub fn needs_sea(&self, rules: &mut Rules, pixel: usize) -> Option<Fault> {
        let mut fault = |nudge: Nudge, minds_windows: bool| {
            let trace = self.trace(pixel, nudge, |_| true)?;
            let (passed, is_eye_above) = (&trace.passed, self.eye_height > nudge.1);
            if trace.crossings.iter().any(|crossing| passed.insists(rules, crossing.distance, Must::Sea, 0)) {
                return Some(Fault::Hole);
            }
            let leaves = |stretch| passed.must_leave(rules, stretch, minds_windows);
            (is_eye_above && trace.under_water().any(leaves)).then_some(Fault::Gap)
        };
        let still = fault(STILL, true)?;
        NUDGES.iter().all(|&nudge| fault(nudge, still == Fault::Hole).is_some()).then_some(still)
    }

    /// Whether the pixel has a fragment of sea that a mask keeps, and whether it has anything solid. `pushes` says how
    /// far a fragment's depth is moved back, or that it is discarded.
    pub fn sees(&self, pixel: usize, pushes: impl Fn([f64; 3]) -> Option<f64>) -> (bool, bool) {
        self.trace(pixel, STILL, |_| true).map_or((false, false), |Trace { direction, hit, crossings, .. }| {
            let is_kept = |crossing: &Crossing| {
                pushes((self.eye + direction * crossing.distance).into())
                    .is_some_and(|by| crossing.distance + by <= hit)
            };
            (crossings.iter().any(is_kept), hit.is_finite())
        })
    }

    /// It stops early, with `None`, unless the boats on the ray are worth it.
    fn trace(&self, pixel: usize, ([dx, dy], lift): Nudge, is_wanted: fn(&Passed) -> bool) -> Option<Trace<'_>> {
        let ([right, down, corner], width) = (self.film, self.size[0]);
        let ahead = corner + right * ((pixel % width) as f64 + 0.5 + dx) + down * ((pixel / width) as f64 + 0.5 + dy);
        let (direction, near) = (ahead.normalize(), Camera::NEAR * ahead.length());
        let passed = Some(self.boats.along(direction)).filter(is_wanted)?;
        let seabed = self.seabed.map(|y| (y - self.eye.y) / direction.y).filter(|&distance| distance > near);
        let hit = seabed.into_iter().fold(passed.first_hit(near), f64::min);
        // With no boat on the ray, its first crossing settles it.
        let most = if passed.is_empty() { 1 } else { usize::MAX };
        let crossings = self.surface.crossings(direction, near..hit, lift).take(most).collect();
        Some(Trace { passed, direction, near, hit, crossings })
    }
}

impl Trace<'_> {
    /// From each place where it goes under the sea, to where it comes up or meets a triangle.
    fn under_water(&self) -> impl Iterator<Item = Range<f64>> {
        let ends = self.crossings.iter().skip(1).map(|next| next.distance).chain([self.hit]);
        self.crossings.iter().zip(ends).filter(|(start, _)| start.is_downward).map(|(start, end)| start.distance..end)
    }
}
