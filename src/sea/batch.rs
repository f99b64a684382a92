//! Many wave queries at once, eight to a vector.

use std::array::from_fn;
use std::f64::consts::TAU;

use smallvec::SmallVec;
use wide::f32x8;

use super::{Sample, Water, Waves};

const LANES: usize = 8;
/// A sea of no more waves than this is sampled without allocating.
const USUAL_WAVES: usize = 256;
/// A place that has not settled after this many steps is near a cusp, and is solved alone.
const MOST_STEPS: usize = 8;

impl Waves {
    /// The sea at one time, for [`Afloat`](super::Afloat).
    pub fn at(&self, time: f64) -> impl Water + Sync + '_ {
        Instant { waves: self, time, ceiling: self.max_height() }
    }

    /// [`Waves::sample`] for each of `places`, several times as fast. It fills as many samples as
    /// there are places, and agrees with single queries to 0.1 mm.
    pub fn sample_many(&self, places: &[[f64; 2]], time: f64, samples: &mut [Sample]) {
        let tolerance = (1e-5 + 1e-6 * self.max_shift()) as f32;
        let mut angles = SmallVec::<[f32x8; USUAL_WAVES]>::new();
        for (places, samples) in places.chunks(LANES).zip(samples.chunks_mut(LANES)) {
            let lanes: [[f64; 2]; LANES] = from_fn(|lane| places[lane.min(places.len() - 1)]);
            angles.clear();
            // Reduced in f64, so that f32 serves however far out and late in the day it is.
            angles.extend(self.trains.iter().map(|train| {
                f32x8::from(from_fn::<_, LANES, _>(|lane| reduce(train.angle(lanes[lane].into(), time))))
            }));
            let (surface, miss) = self.solve(&angles, tolerance);
            let ([height, x, y, z, up], miss) = (surface.map(f32x8::to_array), miss.to_array());
            for (lane, (&place, sample)) in places.iter().zip(samples).enumerate() {
                *sample = if miss[lane] < tolerance {
                    Sample {
                        height: height[lane].into(),
                        velocity: [x[lane], y[lane], z[lane]],
                        acceleration: up[lane],
                    }
                } else {
                    self.sample(place, time)
                };
            }
        }
    }

    /// Newton's method for the rest points, as in [`Waves::sample`]. Returns the height, velocity and
    /// acceleration, and how far from its place each lane ended.
    fn solve(&self, angles: &[f32x8], tolerance: f32) -> ([f32x8; 5], f32x8) {
        let [mut x, mut z] = [f32x8::ZERO; 2];
        let mut steps = 0;
        loop {
            let [mut miss_x, mut miss_z] = [x, z];
            let [mut xx, mut xz, mut zz] = [f32x8::ONE, f32x8::ZERO, f32x8::ONE];
            let mut surface = [f32x8::ZERO; 5];
            for (train, &angle) in self.trains.iter().zip(angles) {
                let (k, chop) = (train.wave_vector.as_vec2(), train.chop.as_vec2());
                let (amplitude, frequency) = (train.amplitude as f32, train.frequency as f32);
                let (sin, cos) = sin_cos(angle + x * k.x + z * k.y);
                miss_x += cos * chop.x;
                miss_z += cos * chop.y;
                xx -= sin * (chop.x * k.x);
                xz -= sin * (chop.x * k.y);
                zz -= sin * (chop.y * k.y);
                surface[0] += sin * amplitude;
                surface[1] += sin * (chop.x * frequency);
                surface[2] -= cos * (amplitude * frequency);
                surface[3] += sin * (chop.y * frequency);
                surface[4] -= sin * (amplitude * frequency * frequency);
            }
            let miss = miss_x.abs() + miss_z.abs();
            steps += 1;
            if steps == MOST_STEPS || miss.simd_lt(f32x8::splat(tolerance)).all() {
                return (surface, miss);
            }
            let determinant = xx * zz - xz * xz;
            x -= (zz * miss_x - xz * miss_z) / determinant;
            z -= (xx * miss_z - xz * miss_x) / determinant;
        }
    }
}

/// Taylor's series at half the angle, right to 1e-6. It has no branch and no select, which makes it
/// several times as fast as `wide`'s own on a plain x86-64 target.
#[inline(always)]
fn sin_cos(angle: f32x8) -> (f32x8, f32x8) {
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    const SIN: [f32; 5] = [1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0];
    const COS: [f32; 5] = [1.0 / 40_320.0, -1.0 / 720.0, 1.0 / 24.0, -0.5, 1.0];
    let half = angle * 0.5 - (angle * TAU.recip() as f32 + ROUNDER - ROUNDER) * std::f32::consts::PI;
    let square = half * half;
    let (mut sin, mut cos) = (f32x8::splat(-1.0 / 39_916_800.0), f32x8::splat(-1.0 / 3_628_800.0));
    for term in 0..5 {
        (sin, cos) = (sin * square + SIN[term], cos * square + COS[term]);
    }
    let double = sin * half * 2.0;
    (double * cos, f32x8::ONE - double * double * 0.5)
}

/// An angle from -pi to pi.
fn reduce(angle: f64) -> f32 {
    // Adding this drops a number's fraction. Unlike `round`, that is one vector instruction everywhere.
    const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
    (angle - (angle * TAU.recip() + ROUNDER - ROUNDER) * TAU) as f32
}

struct Instant<'a> {
    waves: &'a Waves,
    time: f64,
    ceiling: f64,
}

impl Water for Instant<'_> {
    fn sample(&self, places: &[[f64; 2]], samples: &mut [Sample]) {
        self.waves.sample_many(places, self.time, samples);
    }

    fn ceiling(&self) -> f64 {
        self.ceiling
    }
}
