//! The sea: one definition of its waves for the CPU and the host's shaders.

use std::mem::{MaybeUninit, offset_of};

use super::error::{DryhullResult, Failure, Outcome, guard};
use super::pointers::{Growable, array, array_out, create, destroy, given};
use crate::sea::{Sample, Wave, WaveTerm, Waves as DryhullWaves, Wind};

/// One Gerstner wave train, in metres and degrees.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullWave {
    pub struct_size: usize,
    /// Half the height from trough to crest.
    pub amplitude: f64,
    pub wavelength: f64,
    /// Where it travels: 0 is along +X and 90 along +Z.
    pub direction: f64,
    pub phase: f64,
    /// 0 is a sine wave, and at 1 the water moves in circles.
    pub steepness: f64,
}

/// A steady wind, from whose spectrum waves are drawn. The same wind always gives the same waves.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullWind {
    pub struct_size: usize,
    /// In metres a second.
    pub speed: f64,
    /// Where it blows to, in degrees: 0 is along +X and 90 along +Z.
    pub direction: f64,
    /// The metres of open water that it has crossed. 0 means a fully developed sea.
    pub fetch: f64,
    /// The waves' steepness, lowered where the sea would otherwise fold. 0.8 looks natural.
    pub steepness: f64,
    /// How many waves stand for the spectrum. 0 means 16.
    pub wave_count: u32,
    pub seed: u32,
}

/// The sea above or below a point. This struct never grows.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullSample {
    pub height: f64,
    /// The velocity of the water.
    pub velocity: [f32; 3],
    /// The water's upward acceleration, or 0 if it is not known. With it, boats follow short waves closely.
    pub acceleration: f32,
}

const _: () = assert!(
    size_of::<DryhullSample>() == size_of::<Sample>()
        && offset_of!(DryhullSample, velocity) == offset_of!(Sample, velocity)
);

/// How far a sea's vertices move, for the boxes around its tiles.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullWavesInfo {
    pub struct_size: usize,
    /// The listed waves and the wind's.
    pub wave_count: usize,
    /// The surface is never further than this above or below y = 0.
    pub max_height: f64,
    /// Chop never moves a point further than this sideways.
    pub max_shift: f64,
}

unsafe impl Growable for DryhullWave {}
unsafe impl Growable for DryhullWind {}
unsafe impl Growable for DryhullWavesInfo {}

/// Makes a sea of a list of waves, and of a wind's unless that is null. With neither it is flat.
///
/// Waves and floating are in metres, seconds and kilograms, with +Y up and the calm sea at y = 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_waves_create(
    list: *const DryhullWave,
    count: usize,
    wind: *const DryhullWind,
    waves: Option<&mut MaybeUninit<*mut DryhullWaves>>,
) -> DryhullResult {
    let make = || {
        let wave = |DryhullWave { amplitude, wavelength, direction, phase, steepness, .. }| Wave {
            amplitude,
            wavelength,
            direction,
            phase,
            steepness,
        };
        let list = unsafe { DryhullWave::read_array(list, count, "list") }?;
        let mut list: Vec<_> = list.map(|item| item.map(wave)).collect::<Outcome<_>>()?;
        if !wind.is_null() {
            let DryhullWind { speed, direction, fetch, steepness, wave_count, seed, .. } =
                unsafe { DryhullWind::read(wind, "wind") }?;
            let (fetch, waves) =
                ((fetch != 0.0).then_some(fetch), if wave_count == 0 { Wind::default().waves } else { wave_count });
            list.extend(Wind { speed, direction, fetch, steepness, waves, seed }.waves()?);
        }
        Ok(DryhullWaves::new(list)?)
    };
    guard(|| create(waves, make))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_waves_destroy(waves: *mut DryhullWaves) {
    unsafe { destroy(waves) };
}

/// Fills `info`, whose struct_size must be set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_waves_info(
    waves: Option<&DryhullWaves>,
    info: *mut DryhullWavesInfo,
) -> DryhullResult {
    guard(|| {
        let waves = given(waves, "waves")?;
        let (wave_count, max_height, max_shift) = (waves.list().len(), waves.max_height(), waves.max_shift());
        unsafe { DryhullWavesInfo { struct_size: 0, wave_count, max_height, max_shift }.write(info, "info") }
    })
}

/// The surface at `count` places, each given as x and z, chop included. Many at once are faster.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_waves_sample(
    waves: Option<&DryhullWaves>,
    time: f64,
    places: *const f64,
    count: usize,
    samples: *mut DryhullSample,
) -> DryhullResult {
    guard(|| {
        let (waves, places) = (given(waves, "waves")?, unsafe { array::<[f64; 2]>(places.cast(), count, "places") }?);
        if !time.is_finite() {
            return Err(Failure::argument("time is not finite"));
        }
        waves.sample_many(places, time, unsafe { array_out::<Sample>(samples.cast(), count, "samples") }?);
        Ok(())
    })
}

/// The waves for a shader whose x and z are relative to an origin, such as the camera. `terms` has
/// room for `capacity` waves of 8 floats: k.x, k.z, phase, amplitude, chop.x, chop.z, frequency and
/// wavelength. With a = dot(k, p.xz) + phase, each moves the rest point p up by amplitude * sin(a),
/// and sideways by chop * cos(a).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_waves_terms(
    waves: Option<&DryhullWaves>,
    time: f64,
    origin_x: f64,
    origin_z: f64,
    terms: *mut f32,
    capacity: usize,
) -> DryhullResult {
    guard(|| {
        let found = given(waves, "waves")?.terms([origin_x, origin_z], time);
        if found.len() > capacity {
            return Err(Failure::argument(format_args!("there are {} waves, and room for {capacity}", found.len())));
        }
        let terms = unsafe { array_out::<WaveTerm>(terms.cast(), found.len(), "terms") }?;
        terms.iter_mut().zip(found).for_each(|(out, term)| *out = term);
        Ok(())
    })
}
