//! Doors, pumps, trapped air and the flow through each opening.

use std::mem::MaybeUninit;

use super::error::{DryhullResult, Failure, Outcome, guard};
use super::floating::{DryhullAfloat, DryhullLeaks, amount, flood_with};
use super::hull::DryhullHull;
use super::pointers::{Growable, array, array_out, create, destroy, given, span};
use crate::hull::OpeningKind;
use crate::sea::{Flooding, Flow, Jet, Passage};

/// The doors, pumps and air of one boat. Keep one for each boat, beside its fill.
pub struct DryhullFlooding {
    hull: DryhullHull,
    flooding: Flooding,
}

/// Stands for the sea where a space is expected.
pub const DRYHULL_SEA: u32 = 0xffff_ffff;

/// The open top of a boat, a cockpit or a hatch.
pub const DRYHULL_OPENING_TOP: u32 = 0;
/// A plain hole in a wall.
pub const DRYHULL_OPENING_WINDOW: u32 = 1;
/// Translucent triangles.
pub const DRYHULL_OPENING_GLASS: u32 = 2;
/// A side that is all open: the stern of a dock, the bottom of a diving bell.
pub const DRYHULL_OPENING_END: u32 = 3;
/// A doorway or a hatch between two spaces.
pub const DRYHULL_OPENING_DOORWAY: u32 = 4;
/// What one of the bake's doors covers.
pub const DRYHULL_OPENING_DOOR: u32 = 5;

/// A hole between a space and the sea, or between two spaces, in the hull's upright frame and the model's units.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullOpeningInfo {
    pub struct_size: usize,
    /// One of DRYHULL_OPENING_*. Later releases may add kinds.
    pub kind: u32,
    /// For DRYHULL_OPENING_DOOR, the index of the door.
    pub door: u32,
    pub space: u32,
    /// The space on its other side, or DRYHULL_SEA.
    pub beyond: u32,
    pub centre: [f32; 3],
    /// The unit direction out of `space`.
    pub normal: [f32; 3],
    pub area: f32,
    /// The height of its lowest point.
    pub sill: f32,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullFloodingOptions {
    pub struct_size: usize,
    /// 1 if closed spaces keep their air. Otherwise a space that no opening joins to the outside is
    /// vented while its top is above the sea, so that a holed ship sinks.
    pub airtight: u32,
    /// 1 for a boat with the believable load of dryhull_hull_trim. Holes and recesses that
    /// its waterline does not clear are then taken for gaps in the model and keep the sea out.
    pub natural_trim: u32,
}

/// The water that passes one opening or breach, in the world's axes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullFlow {
    pub struct_size: usize,
    /// 1 if `index` counts the breaches, and 0 if it counts the hull's openings.
    pub is_breach: u32,
    pub index: u32,
    pub space: u32,
    /// The space on the other side, or DRYHULL_SEA.
    pub beyond: u32,
    /// The cubic metres a second that enter `space`. It is negative when they leave.
    pub rate: f64,
    /// Where most of it passes, and its velocity there relative to the boat.
    pub position: [f64; 3],
    pub velocity: [f64; 3],
}

/// Water that leaves an opening or a breach into the air, and falls. A long rim has several.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullJet {
    pub struct_size: usize,
    /// The space that it falls into, or DRYHULL_SEA.
    pub space: u32,
    /// In cubic metres a second.
    pub rate: f64,
    /// The middle of where it starts, and the vector from one side of it to the other.
    pub position: [f64; 3],
    pub width: [f64; 3],
    pub height: f64,
    /// Relative to the boat.
    pub velocity: [f64; 3],
    /// The world height of the water or the floor on which it lands.
    pub landing: f64,
}

unsafe impl Growable for DryhullOpeningInfo {}
unsafe impl Growable for DryhullFloodingOptions {}
unsafe impl Growable for DryhullFlow {}
unsafe impl Growable for DryhullJet {}

/// Fills `info`, whose struct_size must be set, for one of the hull's openings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_hull_opening(
    hull: Option<&DryhullHull>,
    opening: usize,
    info: *mut DryhullOpeningInfo,
) -> DryhullResult {
    guard(|| {
        let missing = || Failure::argument(format_args!("the hull has no opening {opening}"));
        let it = given(hull, "hull")?.openings().get(opening).ok_or_else(missing)?;
        let (kind, door) = match it.kind {
            OpeningKind::Top => (DRYHULL_OPENING_TOP, 0),
            OpeningKind::Window => (DRYHULL_OPENING_WINDOW, 0),
            OpeningKind::Glass => (DRYHULL_OPENING_GLASS, 0),
            OpeningKind::End => (DRYHULL_OPENING_END, 0),
            OpeningKind::Doorway => (DRYHULL_OPENING_DOORWAY, 0),
            OpeningKind::Door(door) => (DRYHULL_OPENING_DOOR, door),
        };
        let (space, beyond) = (it.space, it.beyond.unwrap_or(DRYHULL_SEA));
        let (centre, normal, area, sill) = (it.centre, it.normal, it.area, it.sill);
        let found = DryhullOpeningInfo { struct_size: 0, kind, door, space, beyond, centre, normal, area, sill };
        unsafe { found.write(info, "info") }
    })
}

/// Starts a boat with its doors shut and its pumps off. It keeps its own reference to the hull.
/// `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_flooding_create(
    hull: Option<&DryhullHull>,
    options: *const DryhullFloodingOptions,
    flooding: Option<&mut MaybeUninit<*mut DryhullFlooding>>,
) -> DryhullResult {
    guard(|| {
        create(flooding, || {
            let options = unsafe { DryhullFloodingOptions::read_or_default(options, "options") }?;
            let (hull, mut flooding) = (given(hull, "hull")?.clone(), Flooding::default());
            flooding.airtight = options.airtight != 0;
            if options.natural_trim != 0 {
                flooding.sealed_under = crate::sea::Trim::natural(&hull).sealed_under;
            }
            Ok(DryhullFlooding { hull, flooding })
        })
    })
}

/// Sets a door, counted as in the bake's options, from 0, shut, to 1, open. A door that covers no
/// opening is an error.
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_flooding_set_door(
    flooding: Option<&mut DryhullFlooding>,
    door: u32,
    open: f64,
) -> DryhullResult {
    guard(|| {
        let DryhullFlooding { hull, flooding } = given(flooding, "flooding")?;
        if !hull.openings().iter().any(|opening| opening.kind == OpeningKind::Door(door)) {
            return Err(Failure::argument(format_args!("the hull has no opening with door {door}")));
        }
        if !(0.0..=1.0).contains(&open) {
            return Err(Failure::argument(format_args!("open is {open}, but must be from 0 to 1")));
        }
        set(&mut flooding.doors, door as usize, open);
        Ok(())
    })
}

/// Sets the cubic metres that are pumped overboard from a space each second.
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_flooding_set_pump(
    flooding: Option<&mut DryhullFlooding>,
    space: u32,
    rate: f64,
) -> DryhullResult {
    guard(|| {
        let flooding = given(flooding, "flooding")?;
        let space = flooding.space(space)?;
        amount(rate, "rate").map(|()| set(&mut flooding.flooding.pumps, space, rate))
    })
}

/// Gives the pascals by which the pressure at the top of a space exceeds that of the open air.
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_flooding_pressure(
    flooding: Option<&DryhullFlooding>,
    space: u32,
    pascals: Option<&mut MaybeUninit<f64>>,
) -> DryhullResult {
    guard(|| {
        let flooding = given(flooding, "flooding")?;
        let space = flooding.space(space)?;
        given(pascals, "pascals")?.write(flooding.flooding.pressure.get(space).copied().unwrap_or(0.0));
        Ok(())
    })
}

/// Sets that pressure, to restore a saved game or to blow a tank.
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_flooding_set_pressure(
    flooding: Option<&mut DryhullFlooding>,
    space: u32,
    pascals: f64,
) -> DryhullResult {
    guard(|| {
        let flooding = given(flooding, "flooding")?;
        let space = flooding.space(space)?;
        amount(pascals, "pascals").map(|()| set(&mut flooding.flooding.pressure, space, pascals))
    })
}

/// As dryhull_afloat_flood, with doors, pumps and trapped air. `afloat` must have the same hull, and
/// a fill_count of all its spaces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_flooding_step(
    flooding: Option<&mut DryhullFlooding>,
    afloat: *const DryhullAfloat,
    leaks: *const DryhullLeaks,
    seconds: f64,
    fill: *mut f64,
) -> DryhullResult {
    guard(|| {
        let DryhullFlooding { hull, flooding } = given(flooding, "flooding")?;
        let boat = unsafe { DryhullAfloat::read(afloat, "afloat") }?;
        let is_same = std::sync::Arc::ptr_eq(given(unsafe { boat.hull.as_ref() }, "hull")?, hull);
        if !is_same || boat.fill_count != hull.spaces().len() {
            return Err(Failure::argument("afloat needs the flooding's own hull, and a fill for each of its spaces"));
        }
        unsafe { flood_with(flooding, afloat, leaks, seconds, fill) }
    })
}

/// Follows an edit: the flooding takes `hull` for its own, and its pumps and air go over to the new
/// spaces. `before` has the fill of each space of the earlier hull, and `after` gets that of each new
/// one; they may be one array. Water stays where it is, so its total is the same when spaces split or
/// merge. `spilled` may be null, or gets the volume that has no room any more, in the model's units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_flooding_carry_over(
    flooding: Option<&mut DryhullFlooding>,
    hull: Option<&DryhullHull>,
    before: *const f64,
    after: *mut f64,
    spilled: Option<&mut MaybeUninit<f64>>,
) -> DryhullResult {
    guard(|| {
        let (own, hull) = (given(flooding, "flooding")?, given(hull, "hull")?);
        let mut fill = unsafe { array(before, own.hull.spaces().len(), "before") }?.to_vec();
        if !hull.spaces().is_empty() {
            span(after, hull.spaces().len(), size_of::<f64>(), "after")?;
        }
        let lost = own.flooding.carry_over(&own.hull, hull, &mut fill).map_err(Failure::argument)?;
        own.hull = hull.clone();
        unsafe { array_out(after, fill.len(), "after") }?.copy_from_slice(&fill);
        spilled.into_iter().for_each(|spilled| _ = spilled.write(lost));
        Ok(())
    })
}

/// Sets `count` to the number of openings and breaches that water passed in the last step, and
/// writes the first `capacity`. The struct_size of flows[0] must be set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_flooding_flows(
    flooding: Option<&DryhullFlooding>,
    flows: *mut DryhullFlow,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DryhullResult {
    let convert = |&Flow { passage, space, beyond, rate, position, velocity, .. }| {
        let (is_breach, index) = match passage {
            Passage::Opening(index) => (0, index as u32),
            Passage::Breach(index) => (1, index as u32),
        };
        let (space, beyond) = (space as u32, or_sea(beyond));
        DryhullFlow { struct_size: 0, is_breach, index, space, beyond, rate, position, velocity }
    };
    guard(|| unsafe {
        DryhullFlow::write_list(
            given(flooding, "flooding")?.flooding.flows().iter().map(convert),
            flows,
            capacity,
            count,
            "flows",
        )
    })
}

/// The same for the places where that water falls through the air.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_flooding_jets(
    flooding: Option<&DryhullFlooding>,
    jets: *mut DryhullJet,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DryhullResult {
    let convert = |&Jet { space, rate, position, width, height, velocity, landing, .. }| DryhullJet {
        struct_size: 0,
        space: or_sea(space),
        rate,
        position,
        width,
        height,
        velocity,
        landing,
    };
    guard(|| unsafe {
        DryhullJet::write_list(
            given(flooding, "flooding")?.flooding.jets().iter().map(convert),
            jets,
            capacity,
            count,
            "jets",
        )
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_flooding_destroy(flooding: *mut DryhullFlooding) {
    unsafe { destroy(flooding) };
}

impl DryhullFlooding {
    fn space(&self, space: u32) -> Outcome<usize> {
        let missing = || Failure::argument(format_args!("the hull has no space {space}"));
        Some(space as usize).filter(|&space| space < self.hull.spaces().len()).ok_or_else(missing)
    }
}

fn set(list: &mut Vec<f64>, index: usize, value: f64) {
    list.resize(list.len().max(index + 1), 0.0);
    list[index] = value;
}

fn or_sea(space: Option<usize>) -> u32 {
    space.map_or(DRYHULL_SEA, |space| space as u32)
}
