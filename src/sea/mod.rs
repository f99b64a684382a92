//! Waves, buoyancy, splashes and flooding. No GPU, and no physics engine.
//!
//! Everything is in metres, seconds and kilograms, in a right-handed world with +Y up and the calm
//! sea at y = 0. [`Trim`] weighs a hull once. At each step, an [`Afloat`] then gives the forces on it
//! and its splashes. A [`Flooding`] moves the water that it takes in.

mod afloat;
mod air;
mod batch;
mod breach;
mod buoyancy;
mod carry;
mod deck;
mod flooding;
mod flow;
mod inlet;
mod layers;
mod levels;
mod network;
mod sparse;
mod spectrum;
mod splash;
mod step;
mod tank;
mod trim;
mod waves;

pub use afloat::{Afloat, BadTransform, Body};
pub use breach::Breach;
pub use buoyancy::Forces;
pub use flooding::{BadFlooding, Flooding, Leaks};
pub use flow::{Flow, Jet, Passage};
pub use spectrum::Wind;
pub use splash::Splash;
pub use trim::Trim;
pub use waves::{Wave, WaveError, WaveTerm, Waves};

/// The acceleration of gravity.
pub const GRAVITY: f64 = 9.81;
/// The density of sea water.
pub const DENSITY: f64 = 1025.0;
/// The pressure of the open air, in pascals.
pub const ATMOSPHERE: f64 = 101_325.0;

/// A boat's model-to-world matrix, as four columns.
pub type Transform = [[f64; 4]; 4];

/// The sea above or below a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Sample {
    /// The height of the surface.
    pub height: f64,
    /// The velocity of the water.
    pub velocity: [f32; 3],
    /// The water's upward acceleration, or 0 if it is not known. With it, boats follow short waves closely.
    pub acceleration: f32,
}

/// Water that stands still at this height.
impl From<f64> for Sample {
    fn from(height: f64) -> Self {
        Self { height, ..Self::default() }
    }
}

/// The sea at one instant: [`Waves::at`], or a host's own function from `[x, z]` to a height or a [`Sample`].
pub trait Water {
    /// Fills `samples` with the sea at as many places, each an x and a z.
    fn sample(&self, places: &[[f64; 2]], samples: &mut [Sample]);

    /// A height that the surface never passes. Nothing above it is asked about.
    fn ceiling(&self) -> f64 {
        f64::INFINITY
    }
}

impl<F: Fn([f64; 2]) -> S, S: Into<Sample>> Water for F {
    fn sample(&self, places: &[[f64; 2]], samples: &mut [Sample]) {
        places.iter().zip(samples).for_each(|(&place, sample)| *sample = self(place).into());
    }
}
