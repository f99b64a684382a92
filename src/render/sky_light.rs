//! The colours of the sun and the sky, in linear light. They are no physical model, and set only the look.

use glam::Vec3;

use crate::scene::Sky;

/// The sun's brightness above the air, against the tone map in `output.glsl`.
const SUN: f32 = 1.85;
/// What the air straight overhead takes from red, green and blue, as optical depths.
const EXTINCTION: Vec3 = Vec3::new(0.05, 0.11, 0.22);
/// Added to the sine of the sun's elevation, which keeps the path through the air finite at sunset.
const HORIZON_AIR: f32 = 0.06;
/// The share of direct sunlight that a fully overcast sky stops.
const CLOUD_SHADE: f32 = 0.95;
const CLEAR_ZENITH: Vec3 = Vec3::new(0.025, 0.16, 0.5);
const OVERCAST_ZENITH: Vec3 = Vec3::new(0.17, 0.2, 0.25);
const CLEAR_HORIZON: Vec3 = Vec3::new(0.54, 0.83, 1.12);
const DUSK_HORIZON: Vec3 = Vec3::new(1.5, 0.85, 0.4);
const OVERCAST_HORIZON: Vec3 = Vec3::new(0.36, 0.4, 0.44);

pub struct SkyLight {
    /// The unit vector toward the sun.
    pub sun: Vec3,
    pub overcast: f32,
    pub sunlight: Vec3,
    pub zenith: Vec3,
    pub horizon: Vec3,
}

impl SkyLight {
    pub fn new(sky: &Sky) -> Self {
        let (sun, overcast) = (Vec3::from(sky.sun()), sky.overcast as f32);
        // Ramps in the sine of the sun's elevation. The sky is fully bright from 15 degrees up, the horizon reddens
        // under 18 degrees, and direct light is gone at 3 degrees below it.
        let daylight = (0.35 + 2.5 * sun.y).clamp(0.02, 1.0);
        let dusk = (1.25 - 4.0 * sun.y).clamp(0.0, 1.0);
        let risen = (1.0 + 20.0 * sun.y).clamp(0.0, 1.0);
        // Low sunlight has crossed more air, which takes its blue first.
        let transmitted = (-EXTINCTION / (sun.y.max(0.0) + HORIZON_AIR)).exp();
        Self {
            sun,
            overcast,
            sunlight: SUN * transmitted * risen * (1.0 - CLOUD_SHADE * overcast),
            zenith: CLEAR_ZENITH.lerp(OVERCAST_ZENITH, overcast) * daylight,
            horizon: CLEAR_HORIZON.lerp(DUSK_HORIZON, dusk).lerp(OVERCAST_HORIZON, overcast) * daylight,
        }
    }
}
