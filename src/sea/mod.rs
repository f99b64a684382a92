//! Waves, buoyancy, splashes and flooding. No GPU, and no physics engine.
//!
//! Everything is in metres, seconds and kilograms, in a right-handed world with +Y up and the calm
//! sea at y = 0.

mod spectrum;
mod waves;

pub use spectrum::Wind;
pub use waves::{Wave, WaveError, WaveTerm, Waves};

/// The acceleration of gravity.
pub const GRAVITY: f64 = 9.81;
/// The density of sea water.
pub const DENSITY: f64 = 1025.0;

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
}
