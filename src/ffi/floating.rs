//! Buoyancy, drag, splashes and flooding, for any physics engine.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use smallvec::SmallVec;

use super::error::{DryhullResult, Failure, Outcome, guard};
use super::hull::DryhullHull;
use super::pointers::{Growable, array, array_out, given, span};
use super::waves::DryhullSample;
use crate::sea::{Afloat, Body, Breach, Flooding, Leaks, Sample, Splash, Trim, Water, Waves as DryhullWaves};

/// A hull with no more spaces than this is flooded without allocating.
const USUAL_SPACES: usize = 1024;

/// A boat on the sea at one instant. The library keeps no state: fill one for each boat at each step.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullAfloat {
    pub struct_size: usize,
    pub hull: *const DryhullHull,
    /// The model-to-world matrix, column by column.
    pub transform: [f64; 16],
    /// The sea at `time`. With null here and in sample_sea, it is flat.
    pub waves: *const DryhullWaves,
    pub time: f64,
    /// The host's own sea, in place of waves. It fills one zeroed sample for each x and z in `places`.
    pub sample_sea:
        Option<unsafe extern "C" fn(user: *mut c_void, places: *const f64, count: usize, samples: *mut DryhullSample)>,
    pub user: *mut c_void,
    /// For each space, the share that water fills, from 0 to 1. Spaces past the end are dry.
    pub fill: *const f64,
    pub fill_count: usize,
    /// Without the water in it. This and the rest serve forces and splashes, in the world's axes.
    pub mass: f64,
    pub centre_of_mass: [f64; 3],
    pub velocity: [f64; 3],
    /// In radians a second.
    pub spin: [f64; 3],
}

/// How a hull floats when it is upright, in its upright frame and the model's units. A boat drawn at
/// `scale` metres a unit weighs 1025 * displacement * scale * scale * scale kilograms.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullTrim {
    pub struct_size: usize,
    /// The height on the hull at which calm water stands.
    pub waterline: f64,
    /// The volume under that height.
    pub displacement: f64,
    /// Where to put the centre of mass, for the boat to float level and right itself.
    pub centre_of_mass: [f64; 3],
    /// The moments of inertia about x, y and z, for a mass of 1.
    pub inertia: [f64; 3],
}

/// What the sea does to a boat, in the world's axes. Gravity on the boat itself is not in it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullForces {
    pub struct_size: usize,
    /// In newtons, through the centre of mass.
    pub force: [f64; 3],
    /// In newton metres, about the centre of mass.
    pub torque: [f64; 3],
    /// The cubic metres of the hull that are under the sea.
    pub displaced: f64,
    /// The kilograms of water in the hull.
    pub water_mass: f64,
}

/// Water that one of a hull's probes is throwing up.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullSplash {
    pub struct_size: usize,
    pub probe: usize,
    /// On the sea, just outside the hull.
    pub position: [f64; 3],
    /// The velocity with which the water leaves.
    pub velocity: [f64; 3],
    /// How fast the probe enters the water.
    pub speed: f64,
    /// The probe's radius.
    pub radius: f64,
    /// The cubic metres thrown up each second.
    pub flow: f64,
}

/// How water gets in and out, besides through open tops, open ends and doors.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullLeaks {
    pub struct_size: usize,
    /// 1 if plain windows keep the sea out, as glass does.
    pub sealed: u32,
    /// Four floats for each hole: where it is in the model's coordinates, then its area in square metres.
    pub breaches: *const f32,
    pub breach_count: usize,
    /// The cubic metres that are bailed out each second.
    pub bail: f64,
}

unsafe impl Growable for DryhullAfloat {}
unsafe impl Growable for DryhullTrim {}
unsafe impl Growable for DryhullForces {}
unsafe impl Growable for DryhullSplash {}
unsafe impl Growable for DryhullLeaks {}

/// Fills `trim`, whose struct_size must be set, for a boat that weighs as much as `displacement` of
/// sea. 0 means a believable load.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_hull_trim(
    hull: Option<&DryhullHull>,
    displacement: f64,
    trim: *mut DryhullTrim,
) -> DryhullResult {
    guard(|| {
        let hull = given(hull, "hull")?;
        amount(displacement, "displacement")?;
        let Trim { waterline, displacement, centre_of_mass, inertia, .. } =
            if displacement == 0.0 { Trim::natural(hull) } else { Trim::displacing(hull, displacement) };
        unsafe { DryhullTrim { struct_size: 0, waterline, displacement, centre_of_mass, inertia }.write(trim, "trim") }
    })
}

/// Fills `forces`, whose struct_size must be set, with what to apply for the next step of `seconds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_afloat_forces(
    afloat: *const DryhullAfloat,
    seconds: f64,
    forces: *mut DryhullForces,
) -> DryhullResult {
    guard(|| {
        amount(seconds, "seconds")?;
        let found = unsafe { with_afloat(afloat, |afloat, body, fill| afloat.forces(body, fill, seconds)) }?;
        let (force, torque, displaced, water_mass) = (found.force, found.torque, found.displaced, found.water_mass);
        unsafe { DryhullForces { struct_size: 0, force, torque, displaced, water_mass }.write(forces, "forces") }
    })
}

/// Sets `count` to the number of splashes that the hull is making, and writes the first `capacity`.
/// The struct_size of splashes[0] must be set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_afloat_splashes(
    afloat: *const DryhullAfloat,
    splashes: *mut DryhullSplash,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DryhullResult {
    guard(|| {
        let found = unsafe { with_afloat(afloat, |afloat, body, _| afloat.splashes(body)) }?;
        let convert = |&Splash { probe, position, velocity, speed, radius, flow, .. }| DryhullSplash {
            struct_size: 0,
            probe,
            position,
            velocity,
            speed,
            radius,
            flow,
        };
        unsafe { DryhullSplash::write_list(found.iter().map(convert), splashes, capacity, count, "splashes") }
    })
}

/// Lets water in and out for `seconds`, and writes the fill_count new shares to `fill`, which may
/// be the boat's own array. `leaks` may be null. Doors stay shut, and no air stays trapped: for those,
/// see dryhull_flooding_step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_afloat_flood(
    afloat: *const DryhullAfloat,
    leaks: *const DryhullLeaks,
    seconds: f64,
    fill: *mut f64,
) -> DryhullResult {
    guard(|| unsafe { flood_with(&mut Flooding::default(), afloat, leaks, seconds, fill) })
}

pub(super) unsafe fn flood_with(
    flooding: &mut Flooding,
    afloat: *const DryhullAfloat,
    leaks: *const DryhullLeaks,
    seconds: f64,
    fill: *mut f64,
) -> Outcome {
    let DryhullLeaks { sealed, breaches, breach_count, bail, .. } =
        unsafe { DryhullLeaks::read_or_default(leaks, "leaks") }?;
    let leaks = Leaks {
        sealed: sealed != 0,
        breaches: unsafe { array::<Breach>(breaches.cast(), breach_count, "breaches") }?,
        bail,
    };
    // The result may overwrite the input, so the step works on a copy.
    let flood = |afloat: &Afloat, _: &Body, before: &[f64]| {
        let mut after = SmallVec::<[f64; USUAL_SPACES]>::from_slice(before);
        if !after.is_empty() {
            span(fill, after.len(), size_of::<f64>(), "fill")?;
        }
        flooding.step(afloat, &mut after, &leaks, seconds).map_err(Failure::argument)?;
        Outcome::Ok(after)
    };
    let after = unsafe { with_afloat(afloat, flood) }??;
    unsafe { array_out(fill, after.len(), "fill") }?.copy_from_slice(&after);
    Ok(())
}

/// The world height of the water in each of the first `count` spaces, as DryhullBoat's flood takes
/// it. A space that is full, or a small open boat that the sea stands over, is at INFINITY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_afloat_levels(
    afloat: *const DryhullAfloat,
    levels: *mut f64,
    count: usize,
) -> DryhullResult {
    guard(|| {
        let found = unsafe { with_afloat(afloat, |afloat, _, fill| afloat.levels(fill)) }?;
        let too_many = || Failure::argument(format_args!("count is {count}, and the hull has {} spaces", found.len()));
        let found = found.get(..count).ok_or_else(too_many)?;
        unsafe { array_out(levels, count, "levels") }?.copy_from_slice(found);
        Ok(())
    })
}

unsafe fn with_afloat<T>(from: *const DryhullAfloat, work: impl FnOnce(&Afloat, &Body, &[f64]) -> T) -> Outcome<T> {
    let from = unsafe { DryhullAfloat::read(from, "afloat") }?;
    let DryhullAfloat { mass, centre_of_mass, velocity, spin, time, user, .. } = from;
    let (hull, fill) = unsafe { (given(from.hull.as_ref(), "hull")?, array(from.fill, from.fill_count, "fill")?) };
    amount(mass, "mass")?;
    finite([centre_of_mass, velocity, spin].into_iter().flatten().chain([time]), "the time or the boat's motion")?;
    if fill.len() > hull.spaces().len() || !fill.iter().all(|share| (0.0..=1.0).contains(share)) {
        return Err(Failure::argument("fill needs at most one share for each space, from 0 to 1"));
    }
    let water: &dyn Water = match (unsafe { from.waves.as_ref() }, from.sample_sea) {
        (Some(waves), None) => &waves.at(time),
        (None, Some(sample)) => &HostSea { sample, user },
        (None, None) => &|_| 0.0,
        (Some(_), Some(_)) => return Err(Failure::argument("give waves or sample_sea, and not both")),
    };
    let afloat = Afloat::new(hull, &bytemuck::cast(from.transform), water).map_err(Failure::argument)?;
    Ok(work(&afloat, &Body { mass, centre_of_mass, velocity, spin }, fill))
}

pub(super) fn amount(value: f64, name: &str) -> Outcome {
    let refuse = || Err(Failure::argument(format_args!("{name} is {value}, which is negative or not finite")));
    if (0.0..f64::INFINITY).contains(&value) { Ok(()) } else { refuse() }
}

fn finite(mut values: impl Iterator<Item = f64>, name: &str) -> Outcome {
    if values.all(f64::is_finite) { Ok(()) } else { Err(Failure::argument(format_args!("{name} is not finite"))) }
}

struct HostSea {
    sample: unsafe extern "C" fn(*mut c_void, *const f64, usize, *mut DryhullSample),
    user: *mut c_void,
}

impl Water for HostSea {
    fn sample(&self, places: &[[f64; 2]], samples: &mut [Sample]) {
        let count = places.len().min(samples.len());
        samples.fill(Sample::default());
        unsafe { (self.sample)(self.user, places.as_ptr().cast(), count, samples.as_mut_ptr().cast()) };
    }
}
