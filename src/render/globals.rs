//! The uniform buffer that every shader reads. The constants here set only the sea's look, and no mask depends on them.

use std::f64::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Mat4, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::constants;
use super::context::FrameContext;
use super::eye::NEAR;
use super::passes::foam::FoamMap;
use super::passes::shadows::Cascades;
use super::sea_lod::DrawnWave;
use super::sky_light::SkyLight;
use crate::sea::Wave;

/// For each layer of the noise texture: the side of its tile in metres, its angle to the wind in radians, and its
/// drift in metres a second. They set only the look. Sides that are no multiples of each other hide the tiling.
const LAYERS: [(f64, f64, f64); constants::LAYER_COUNT as usize] = {
    let mut layers = [(0.0, 0.0, 0.0); _];
    layers[constants::LAYER_RIPPLES as usize] = (13.0, 0.3, 1.0);
    layers[constants::LAYER_RIPPLES as usize + 1] = (4.1, -0.55, 0.5);
    layers[constants::LAYER_RIPPLES as usize + 2] = (1.25, 0.1, 0.3);
    layers[constants::LAYER_RIPPLES as usize + 3] = (0.53, 0.9, 0.24);
    layers[constants::LAYER_CLOUDS as usize] = (90_000.0, 0.0, 60.0);
    layers[constants::LAYER_FOAM as usize] = (2.6, 0.4, 0.02);
    layers[constants::LAYER_FOAM as usize + 1] = (0.83, 1.9, 0.03);
    layers[constants::LAYER_GUSTS as usize] = (61.0, 0.9, 0.7);
    layers[constants::LAYER_SAND as usize] = (23.0, 0.0, 0.0);
    layers[constants::LAYER_CAUSTICS as usize] = (5.3, 0.7, 0.22);
    layers[constants::LAYER_CAUSTICS as usize + 1] = (7.1, -1.6, 0.19);
    layers
};

/// For a sea given as waves alone, the wind's speed in metres a second for each unit of RMS slope.
const WIND_PER_SLOPE: f32 = 30.0;
/// The slope of ripples in a calm, and what the square root of the wind's speed adds to it, up to a gale.
const CALM_RIPPLE: f32 = 0.06;
const WIND_RIPPLE: f32 = 0.085;
const GALE: f32 = 20.0;
/// The share of what lies just under the surface that silt hides from above. Water with a seabed to show is clearer.
const DEEP_SILT: f32 = 0.78;
const SHALLOW_SILT: f32 = 0.35;
/// Silt fades out as the eye comes within this many metres of the surface, so that diving has no pop.
const SILT_FADE_HEIGHT: f32 = 0.2;
/// Shaders divide by the waves' height in metres, and by their squeeze, so a flat sea is given these.
const MIN_WAVE_HEIGHT: f32 = 0.05;
const MIN_SQUEEZE: f32 = 0.04;

/// The `breaking` of `frame.glsl`. `squeeze` is the RMS by which the waves' chop presses the surface together.
fn whitecaps(squeeze: f32, wind: f32) -> Vec4 {
    // A crest breaks at this many times the RMS: hardly ever in a calm, and often from 12 m/s.
    let threshold = (4.2 - 0.3 * wind).max(0.4);
    // Foam starts to linger between crests at 8 m/s, and does so fully from 13 m/s.
    let lingering = (wind / 5.0 - 1.6).clamp(0.0, 1.0);
    Vec4::new(1.0 / squeeze.max(MIN_SQUEEZE), threshold, lingering, 0.0)
}

/// Laid out as `Globals` in `frame.glsl`, which says what each field means.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Globals {
    view_projection: Mat4,
    cascades: [Mat4; 2],
    right: Vec3,
    near: f32,
    up: Vec3,
    pixel: f32,
    forward: Vec3,
    overcast: f32,
    sun: Vec3,
    sea_level: f32,
    sunlight: Vec3,
    eye_height: f32,
    zenith: Vec3,
    wave_height: f32,
    horizon: Vec3,
    ripple: f32,
    per_pixel: Vec2,
    shadow_texels: Vec2,
    foam_centre: Vec2,
    foam_scale: f32,
    foam: f32,
    wave_count: u32,
    silt: f32,
    shadow_step: Vec2,
    breaking: Vec4,
    flood_box: [Vec4; 3],
    flood_depth: f32,
    sees_air: u32,
    room: UVec2,
    layers: [Vec4; LAYERS.len()],
    leading: [DrawnWave; constants::LEADING_WAVES as usize],
}

impl Globals {
    pub fn new(context: &FrameContext, cascades: &Cascades, foam: &FoamMap) -> Self {
        let FrameContext { world, eye, sea_lod, .. } = context;
        let SkyLight { sun, overcast, sunlight, zenith, horizon } = SkyLight::new(&world.sky);
        let waves = world.waves().list();
        let deviation =
            |of: fn(&Wave) -> f64| (waves.iter().map(|wave| of(wave).powi(2)).sum::<f64>() / 2.0).sqrt() as f32;
        let squeeze = deviation(|wave| wave.steepness * wave.amplitude * TAU / wave.wavelength);
        let slope = deviation(|wave| wave.amplitude * TAU / wave.wavelength);
        let wind = world.wind().map_or(WIND_PER_SLOPE * slope, |wind| wind.speed as f32);
        let heading =
            world.wind().map(|wind| wind.direction).or(waves.first().map(|wave| wave.direction)).unwrap_or(0.0);
        Self {
            view_projection: eye.view_projection(),
            cascades: cascades.matrices,
            right: eye.right * eye.reach.x,
            near: NEAR,
            up: eye.up * eye.reach.y,
            pixel: eye.pixel(),
            forward: eye.forward,
            overcast,
            sun,
            sea_level: -eye.position.y as f32,
            sunlight,
            eye_height: context.eye_height,
            zenith,
            wave_height: (2.0 * deviation(|wave| wave.amplitude)).max(MIN_WAVE_HEIGHT),
            horizon,
            ripple: CALM_RIPPLE + WIND_RIPPLE * wind.min(GALE).sqrt(),
            per_pixel: 1.0 / UVec2::from(eye.size).as_vec2(),
            shadow_texels: cascades.texels,
            foam_centre: foam.centre,
            foam_scale: 1.0 / foam.reach,
            foam: f32::from(u8::from(world.foam)),
            wave_count: sea_lod.waves.len() as u32,
            silt: if world.seabed.is_some() { SHALLOW_SILT } else { DEEP_SILT }
                * (context.eye_height / SILT_FADE_HEIGHT).clamp(0.0, 1.0),
            breaking: whitecaps(squeeze, wind),
            flood_box: context.eye_flood.map_or([Vec4::ZERO; 3], |flood| flood.to_box),
            flood_depth: context.eye_flood.map_or(0.0, |flood| flood.depth),
            sees_air: context.may_see_sunk_air().into(),
            room: context.eye_room().map_or(UVec2::MAX, UVec2::from),
            shadow_step: cascades.step,
            layers: LAYERS.map(|(side, angle, speed)| {
                let angle = if speed == 0.0 { angle } else { angle - heading.to_radians() };
                let turn = (DVec2::from_angle(angle) / side).as_vec2();
                // The eye's place and the clock are folded into one tile here, in f64.
                let drift = turn.as_dvec2().rotate(eye.position.xz()) - DVec2::X * speed * world.time / side;
                Vec4::from((turn, drift.fract_gl().as_vec2()))
            }),
            leading: std::array::from_fn(|index| sea_lod.waves.get(index).copied().unwrap_or(DrawnWave::NONE)),
        }
    }
}

#[cfg(test)]
crate::render::layout_test::layout_test! {
    Globals in "sky.vert" as Globals; view_projection cascades right near up pixel forward overcast sun sea_level
    sunlight eye_height zenith wave_height horizon ripple per_pixel shadow_texels foam_centre foam_scale foam
    wave_count silt shadow_step breaking flood_box flood_depth sees_air room layers leading
}
