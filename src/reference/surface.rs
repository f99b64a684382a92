//! Where a ray from the eye crosses the sea.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::wave_grid::WaveGrid;
use crate::scene::World;
use crate::sea::Waves;

const CALM_TOLERANCE: f64 = 0.0005;
const WAVE_TOLERANCE: f64 = 0.02;
/// The drawn sea is held to the waves this far out. Further on, its error grows with the square.
const EXACT_DISTANCE: f64 = 30.0;
/// From here on, the drawn sea may be anywhere between the troughs and the crests.
const FADE_DISTANCE: f64 = 120.0;

#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub distance: f64,
    /// Whether the ray goes under the sea there.
    pub is_downward: bool,
}

pub(super) struct Surface {
    eye: DVec3,
    time: f64,
    waves: Waves,
    /// The shortest step along a ray. It may skip a crest that is grazed by less than the tolerance.
    least_step: f64,
    /// Bounds of the waves, which are sums over all of them.
    crest: f64,
    slope: f64,
    grid: Option<WaveGrid>,
}

impl Surface {
    pub fn new(world: &World) -> Self {
        let shortest = world.waves().list().iter().map(|wave| wave.wavelength).fold(f64::INFINITY, f64::min);
        let least_step = (shortest / 24.0).clamp(0.02, 0.2);
        let (eye, time, waves) = (DVec3::from(world.camera.eye), world.time, world.waves().clone());
        let (crest, slope, grid) =
            (waves.max_height(), waves.max_slope(), WaveGrid::new(&waves, eye.xz(), time, FADE_DISTANCE));
        Self { eye, time, waves, least_step, crest, slope, grid }
    }

    fn height(&self, at: DVec2) -> f64 {
        self.grid.as_ref().and_then(|grid| grid.height(at)).unwrap_or_else(|| self.waves.height(at.into(), self.time))
    }

    /// How far the eye is above the sea, in the tolerances that `lift` counts.
    pub fn eye_height(&self) -> f64 {
        (self.eye.y - self.height(self.eye.xz())) / if self.crest == 0.0 { CALM_TOLERANCE } else { WAVE_TOLERANCE }
    }

    /// Those within `range`, nearest first, with the sea moved up by `lift` tolerances.
    pub fn crossings(&self, direction: DVec3, range: Range<f64>, lift: f64) -> impl Iterator<Item = Crossing> {
        let crest = self.crest;
        let (wavy_until, far_tolerance) =
            if crest == 0.0 { (0.0, CALM_TOLERANCE) } else { (FADE_DISTANCE, crest + WAVE_TOLERANCE) };
        let above = move |distance: f64| {
            let point = self.eye + direction * distance;
            if distance >= wavy_until {
                return point.y - lift * far_tolerance;
            }
            let tolerance = (WAVE_TOLERANCE * (distance / EXACT_DISTANCE).max(1.0).powi(2)).min(far_tolerance);
            point.y - self.height(point.xz()) - lift * tolerance
        };

        let slab = [-1.0, 1.0].map(|side| (side * (crest + far_tolerance + 1e-3) - self.eye.y) / direction.y);
        let mut at = slab[0].min(slab[1]).max(range.start);
        let end = slab[0].max(slab[1]).min(range.end).min(wavy_until);
        let steepest = direction.y.abs() + self.slope.min(4.0) * direction.xz().length() + 0.01;
        let mut gap = if at < end { above(at) } else { 0.0 };
        let through_waves = std::iter::from_fn(move || {
            while at < end {
                let (mut low, was_above) = (at, gap > 0.0);
                at = (at + (gap.abs() / steepest).max(self.least_step)).min(end);
                gap = above(at);
                if (gap > 0.0) != was_above {
                    let mut high = at;
                    while high - low > 1e-4 {
                        let middle = low.midpoint(high);
                        *if (above(middle) > 0.0) == was_above { &mut low } else { &mut high } = middle;
                    }
                    return Some(Crossing { distance: high, is_downward: was_above });
                }
            }
            None
        });
        let level = (lift * far_tolerance - self.eye.y) / direction.y;
        let far = Crossing { distance: level, is_downward: direction.y < 0.0 };
        through_waves.chain((level >= wavy_until && range.contains(&level)).then_some(far))
    }
}
