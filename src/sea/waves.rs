//! Gerstner waves in deep water: the one definition that the CPU and the GPU share.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use glam::{DMat2, DVec2, DVec3};

use super::{GRAVITY, Sample};

/// One wave train.
///
/// With `k = 2 pi / wavelength` and `a = k (x cos(direction) + z sin(direction)) - sqrt(9.81 k) time + phase`,
/// it moves the rest point (x, 0, z) up by `amplitude sin(a)`, and along its direction by
/// `steepness amplitude cos(a)`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "scene", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Wave {
    /// Half the height from trough to crest.
    pub amplitude: f64,
    /// The distance from crest to crest.
    pub wavelength: f64,
    /// Where it travels, in degrees: 0 is along +X and 90 along +Z.
    #[cfg_attr(feature = "scene", serde(default))]
    pub direction: f64,
    /// In degrees.
    #[cfg_attr(feature = "scene", serde(default))]
    pub phase: f64,
    /// How much it sharpens its crests: 0 is a sine wave, and at 1 the water moves in circles.
    #[cfg_attr(feature = "scene", serde(default))]
    pub steepness: f64,
}

/// A wave as a shader takes it, around one origin and at one time: two `vec4`s.
///
/// For a rest point `p` relative to that origin, `a = dot(wave_vector, p.xz) + phase`. The point
/// moves up by `amplitude * sin(a)`, and in x and z by `chop * cos(a)`.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct WaveTerm {
    /// The direction of travel in x and z, times `2 pi / wavelength`.
    pub wave_vector: [f32; 2],
    /// In radians, from 0 to 2 pi.
    pub phase: f32,
    /// Half the height from trough to crest.
    pub amplitude: f32,
    /// The direction of travel, times `steepness * amplitude`.
    pub chop: [f32; 2],
    /// The radians that `phase` falls by each second.
    pub frequency: f32,
    /// The distance from crest to crest.
    pub wavelength: f32,
}

/// Why waves were refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WaveError {
    /// A number is not finite, or no sea has it.
    #[error("`{key}` is {value:?}, but must be from {} to {}", range.start(), range.end())]
    OutOfRange {
        /// The index of the wave, or `None` for a [`Wind`](super::Wind).
        wave: Option<usize>,
        /// The name of the field.
        key: &'static str,
        /// Its value.
        value: f64,
        /// What it may be.
        range: RangeInclusive<f64>,
    },
    /// The crests would pass through themselves.
    #[error("the sea would fold: steepness * amplitude * 2 pi / wavelength sums to {sum:.4}, which is over 1")]
    Folds {
        /// The sum over all waves.
        sum: f64,
    },
    /// There are more than [`Waves::MAX`].
    #[error("there are {0} waves, and the limit is {max}", max = Waves::MAX)]
    TooMany(usize),
}

impl WaveError {
    pub(super) fn check(
        wave: Option<usize>,
        fields: impl IntoIterator<Item = (&'static str, f64, RangeInclusive<f64>)>,
    ) -> Result<(), Self> {
        match fields.into_iter().find(|(_, value, range)| !range.contains(value)) {
            Some((key, value, range)) => Err(Self::OutOfRange { wave, key, value, range }),
            None => Ok(()),
        }
    }
}

/// A sea: the sum of any number of waves. The default is flat.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Waves {
    list: Vec<Wave>,
    pub(super) trains: Vec<Train>,
}

/// A [`Wave`] in the form that the sums use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Train {
    pub wave_vector: DVec2,
    pub chop: DVec2,
    pub amplitude: f64,
    pub frequency: f64,
    phase: f64,
}

impl Train {
    fn new(wave: &Wave) -> Self {
        let (direction, k) = (DVec2::from_angle(wave.direction.to_radians()), TAU / wave.wavelength);
        Self {
            wave_vector: direction * k,
            chop: direction * wave.steepness * wave.amplitude,
            amplitude: wave.amplitude,
            frequency: (GRAVITY * k).sqrt(),
            phase: wave.phase.to_radians(),
        }
    }

    pub fn angle(&self, rest: DVec2, time: f64) -> f64 {
        self.wave_vector.dot(rest) - self.frequency * time + self.phase
    }
}

impl Waves {
    /// The most waves in one sea.
    pub const MAX: usize = 1024;

    /// Checks a list of waves, and makes a sea of it.
    pub fn new(list: impl Into<Vec<Wave>>) -> Result<Self, WaveError> {
        let list = list.into();
        if list.len() > Self::MAX {
            return Err(WaveError::TooMany(list.len()));
        }
        for (index, wave) in list.iter().enumerate() {
            let fields = [
                ("amplitude", wave.amplitude, 0.0..=1e3),
                ("wavelength", wave.wavelength, 1e-3..=1e7),
                ("direction", wave.direction, -1e6..=1e6),
                ("phase", wave.phase, -1e6..=1e6),
                ("steepness", wave.steepness, 0.0..=1e6),
            ];
            WaveError::check(Some(index), fields)?;
        }
        let waves = Self { trains: list.iter().map(Train::new).collect(), list };
        let sum = waves.fold();
        // A sum that is 1 on paper may round to just over it.
        if sum > 1.0 + 1e-9 { Err(WaveError::Folds { sum }) } else { Ok(waves) }
    }

    /// The waves that the sea was made of.
    pub fn list(&self) -> &[Wave] {
        &self.list
    }

    /// Whether the surface is the plane y = 0.
    pub fn is_flat(&self) -> bool {
        self.max_height() == 0.0
    }

    /// The surface is never further than this above or below y = 0.
    pub fn max_height(&self) -> f64 {
        self.trains.iter().map(|train| train.amplitude).sum()
    }

    /// Chop never moves a point further than this sideways.
    pub fn max_shift(&self) -> f64 {
        self.trains.iter().map(|train| train.chop.length()).sum()
    }

    /// The surface is never steeper than this, as rise over run. It is infinite for a sea on the
    /// point of folding.
    pub fn max_slope(&self) -> f64 {
        let at_rest: f64 = self.trains.iter().map(|train| train.amplitude * train.wave_vector.length()).sum();
        at_rest / (1.0 - self.fold()).max(0.0)
    }

    /// The sum of `steepness * k * amplitude`, from 0 to 1.
    pub fn fold(&self) -> f64 {
        self.trains.iter().map(|train| train.chop.dot(train.wave_vector)).sum()
    }

    /// The waves for a shader whose x and z are relative to `origin`, such as the camera. The
    /// phases are reduced in f64, so they stay exact far out and late in the day.
    pub fn terms(&self, origin: [f64; 2], time: f64) -> impl ExactSizeIterator<Item = WaveTerm> + '_ {
        self.trains.iter().zip(&self.list).map(move |(train, wave)| WaveTerm {
            wave_vector: train.wave_vector.as_vec2().into(),
            phase: train.angle(origin.into(), time).rem_euclid(TAU) as f32,
            amplitude: train.amplitude as f32,
            chop: train.chop.as_vec2().into(),
            frequency: train.frequency as f32,
            wavelength: wave.wavelength as f32,
        })
    }

    /// Where the waves carry the rest point (x, 0, z): a vertex of the sea.
    pub fn vertex(&self, rest: [f64; 2], time: f64) -> [f64; 3] {
        let moves = self.trains.iter().map(|train| {
            let (sin, cos) = train.angle(rest.into(), time).sin_cos();
            DVec3::new(train.chop.x * cos, train.amplitude * sin, train.chop.y * cos)
        });
        (DVec3::new(rest[0], 0.0, rest[1]) + moves.sum::<DVec3>()).into()
    }

    /// The height of the surface at (x, z), chop included.
    pub fn height(&self, at: [f64; 2], time: f64) -> f64 {
        self.sample(at, time).height
    }

    /// The height and velocity of the surface at (x, z), chop included.
    pub fn sample(&self, at: [f64; 2], time: f64) -> Sample {
        // Chop moves water sideways, so Newton's method finds the rest point that ends up at `at`.
        // Near a cusp a full step overshoots, and is halved until it comes closer.
        const TOLERANCE: f64 = 1e-6;
        let at = DVec2::from(at);
        let mut best = self.evaluate(at, DVec2::ZERO, time);
        let mut stride = 1.0;
        for _ in 0..100 {
            if best.miss.length_squared() < TOLERANCE * TOLERANCE {
                break;
            }
            let next = self.evaluate(at, best.offset - stride * (best.jacobian.inverse() * best.miss), time);
            if next.miss.length_squared() < best.miss.length_squared() {
                (best, stride) = (next, (stride * 2.0).min(1.0));
            } else {
                stride /= 4.0;
            }
        }
        Sample { height: best.height, velocity: best.velocity.as_vec3().into(), acceleration: best.acceleration as f32 }
    }

    fn evaluate(&self, at: DVec2, offset: DVec2, time: f64) -> Guess {
        // The small excess keeps the matrix invertible at a cusp.
        let jacobian = DMat2::IDENTITY * (1.0 + 1e-6);
        let mut guess = Guess { offset, miss: offset, jacobian, height: 0.0, velocity: DVec3::ZERO, acceleration: 0.0 };
        for train in &self.trains {
            let (sin, cos) = train.angle(at + offset, time).sin_cos();
            guess.miss += train.chop * cos;
            guess.jacobian -=
                DMat2::from_cols(train.chop * train.wave_vector.x, train.chop * train.wave_vector.y) * sin;
            guess.height += train.amplitude * sin;
            guess.acceleration -= train.amplitude * train.frequency.powi(2) * sin;
            guess.velocity +=
                DVec3::new(train.chop.x * sin, -train.amplitude * cos, train.chop.y * sin) * train.frequency;
        }
        guess
    }
}

/// The sea at a rest point `offset` from the place asked about, which it misses by `miss`.
struct Guess {
    offset: DVec2,
    miss: DVec2,
    jacobian: DMat2,
    height: f64,
    velocity: DVec3,
    acceleration: f64,
}
