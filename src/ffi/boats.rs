//! Boats, and the CPU's questions about them.

use std::mem::MaybeUninit;

use super::error::{DryhullResult, Outcome, guard};
use super::hull::DryhullHull;
use super::pointers::{Growable, array, choice, create, destroy, given, known_flags, numbers};
use crate::hull::LidShape;
use crate::mask::{Boat, Cover, Fleet as DryhullFleet, HullId, Lid, LidKind, MaskOptions, PushDown};

/// A hull that was added to a mask or a fleet. It is never 0.
pub type DryhullHullId = u64;

/// The include's questions and the CPU's do not see this boat. It may still have a lid, or push down.
pub const DRYHULL_BOAT_NO_VOLUME: u32 = 1;
/// The sea can be seen through its walls. The mask is then the same from any side.
pub const DRYHULL_BOAT_SEE_THROUGH: u32 = 2;
/// Its lid follows the rim, and is not flat.
pub const DRYHULL_BOAT_SHEER_LID: u32 = 4;

/// The boat has no lid.
pub const DRYHULL_LID_NONE: u32 = 0;
/// The lid writes depth and no colour.
pub const DRYHULL_LID_DEPTH: u32 = 1;
/// The lid writes depth, and blends a colour of alpha 0.
pub const DRYHULL_LID_BLEND: u32 = 2;
/// The lid writes stencil bits and nothing else. The sea is drawn with dryhull_sea_stencil.
pub const DRYHULL_LID_STENCIL: u32 = 3;

pub(super) const LID_KINDS: [(u32, LidKind); 3] =
    [(DRYHULL_LID_DEPTH, LidKind::Depth), (DRYHULL_LID_BLEND, LidKind::Blend), (DRYHULL_LID_STENCIL, LidKind::Stencil)];

/// None of the tile is discarded. Draw it with no mask.
pub const DRYHULL_COVER_SEA: u32 = 0;
/// Some of it may be. Draw it with the mask.
pub const DRYHULL_COVER_MIXED: u32 = 1;
/// All of it is. It need not be drawn.
pub const DRYHULL_COVER_DRY: u32 = 2;

/// One boat in one frame. With only a hull and a transform, it is dry and masked by its volume.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullBoat {
    pub struct_size: usize,
    pub hull: DryhullHullId,
    /// The model-to-world matrix that the boat is drawn with, column by column: any affine map that
    /// has an inverse.
    pub transform: [f64; 16],
    /// DRYHULL_BOAT_ bits.
    pub flags: u32,
    /// The DRYHULL_LID_ kind that dryhull_mask_draw_lids draws for it.
    pub lid: u32,
    /// How far dryhull_push_down lowers the sea under it, in world units. 0 means not at all.
    pub push_depth: f32,
    /// The width of that slope, which runs inward from the hull's outline.
    pub push_soft_edge: f32,
    /// How far that outline is moved outward.
    pub push_spread: f32,
    /// The world height of the water in each space. Spaces past the end are empty, as is one at
    /// -INFINITY. One at INFINITY is open to the sea, and is not masked at all.
    pub flood: *const f64,
    pub flood_count: usize,
}

/// Where in a fleet a point is.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullPlace {
    pub struct_size: usize,
    /// 1 if a hull holds the point. Otherwise the rest is 0.
    pub found: u32,
    /// 1 if it is also above any water in that hull.
    pub dry: u32,
    /// The index among the boats given.
    pub boat: usize,
    pub space: usize,
}

unsafe impl Growable for DryhullBoat {}
unsafe impl Growable for DryhullPlace {}

/// Makes a fleet for a server, or for a host that uploads its bytes. `up` is three numbers that point to the sky, or null for +Y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_fleet_create(
    up: *const f64,
    fleet: Option<&mut MaybeUninit<*mut DryhullFleet>>,
) -> DryhullResult {
    let up = || if up.is_null() { Ok(MaskOptions::default().up) } else { unsafe { numbers(up, "up") } };
    guard(|| create(fleet, || Ok(DryhullFleet::new(up()?)?)))
}

/// Only for a fleet from dryhull_fleet_create.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_fleet_destroy(fleet: *mut DryhullFleet) {
    unsafe { destroy(fleet) };
}

/// Makes a hull available to boats.
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_fleet_add_hull(
    fleet: Option<&mut DryhullFleet>,
    hull: Option<&DryhullHull>,
    id: Option<&mut MaybeUninit<DryhullHullId>>,
) -> DryhullResult {
    guard(|| {
        given(id, "id")?.write(pack(given(fleet, "fleet")?.add_hull(given(hull, "hull")?.clone())));
        Ok(())
    })
}

/// Removes a hull, and the boats that use it.
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_fleet_remove_hull(fleet: Option<&mut DryhullFleet>, id: DryhullHullId) -> DryhullResult {
    guard(|| Ok(given(fleet, "fleet")?.remove_hull(unpack(id))?))
}

/// Replaces all boats, as dryhull_mask_set_boats does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_fleet_set_boats(
    fleet: Option<&mut DryhullFleet>,
    origin: *const f64,
    boats: *const DryhullBoat,
    boat_count: usize,
) -> DryhullResult {
    guard(|| unsafe {
        Ok(given(fleet, "fleet")?.set_boats(numbers(origin, "origin")?, read_boats(boats, boat_count)?)?)
    })
}

/// Whether a point of the world is in the air inside a hull. The include's dryhull_dry agrees.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_fleet_is_dry(
    fleet: Option<&DryhullFleet>,
    point: *const f64,
    dry: Option<&mut MaybeUninit<bool>>,
) -> DryhullResult {
    guard(|| {
        given(dry, "dry")?.write(given(fleet, "fleet")?.is_dry(unsafe { numbers(point, "point") }?));
        Ok(())
    })
}

/// Whether a fragment of sea at `point`, seen from `eye`, is discarded. The include's dryhull_dry_seen agrees.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_fleet_is_dry_seen(
    fleet: Option<&DryhullFleet>,
    point: *const f64,
    eye: *const f64,
    dry: Option<&mut MaybeUninit<bool>>,
) -> DryhullResult {
    guard(|| {
        let (point, eye) = unsafe { (numbers(point, "point")?, numbers(eye, "eye")?) };
        given(dry, "dry")?.write(given(fleet, "fleet")?.is_dry_seen(point, eye));
        Ok(())
    })
}

/// Fills `place`, whose struct_size must be set. Where hulls overlap, a dry one wins.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_fleet_locate(
    fleet: Option<&DryhullFleet>,
    point: *const f64,
    place: *mut DryhullPlace,
) -> DryhullResult {
    guard(|| {
        let found = given(fleet, "fleet")?.locate(unsafe { numbers(point, "point") }?).map(|found| DryhullPlace {
            struct_size: 0,
            found: 1,
            dry: found.dry.into(),
            boat: found.boat,
            space: found.space,
        });
        unsafe { found.unwrap_or(DryhullPlace::zeroed()).write(place, "place") }
    })
}

/// What the include's dryhull_dry_seen does to the sea in a box of the world, as a DRYHULL_COVER_
/// value. The box must hold a tile of sea as displaced, crests and chop included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_fleet_cover(
    fleet: Option<&DryhullFleet>,
    min: *const f64,
    max: *const f64,
    cover: Option<&mut MaybeUninit<u32>>,
) -> DryhullResult {
    guard(|| {
        let (min, max) = unsafe { (numbers(min, "min")?, numbers(max, "max")?) };
        given(cover, "cover")?.write(match given(fleet, "fleet")?.cover(min, max) {
            Cover::Sea => DRYHULL_COVER_SEA,
            Cover::Mixed => DRYHULL_COVER_MIXED,
            Cover::Dry => DRYHULL_COVER_DRY,
        });
        Ok(())
    })
}

pub(super) fn lid_kind(kind: u32) -> Outcome<LidKind> {
    choice(kind, &LID_KINDS, "the kind of lid")
}

pub(super) fn pack(id: HullId) -> DryhullHullId {
    u64::from(id.serial) << 32 | u64::from(id.index)
}

pub(super) fn unpack(id: DryhullHullId) -> HullId {
    HullId { index: id as u32, serial: (id >> 32) as u32 }
}

/// Checks the whole array first, so that a malformed one leaves the earlier boats in place.
///
/// # Safety
/// `first` must be null or point to `count` boats, which outlive the iterator.
pub(super) unsafe fn read_boats<'a>(
    first: *const DryhullBoat,
    count: usize,
) -> Outcome<impl Iterator<Item = Boat<'a>>> {
    let boats = unsafe { DryhullBoat::read_array(first, count, "boats") }?.map(|boat| unsafe { boat?.to_boat() });
    boats.clone().take(DryhullFleet::MAX_BOATS + 1).try_for_each(|boat| boat.map(drop))?;
    Ok(boats.map_while(Result::ok))
}

impl DryhullBoat {
    unsafe fn to_boat<'a>(self) -> Outcome<Boat<'a>> {
        let known = DRYHULL_BOAT_NO_VOLUME | DRYHULL_BOAT_SEE_THROUGH | DRYHULL_BOAT_SHEER_LID;
        known_flags(self.flags, known, "a boat's flags")?;
        let shape = if self.flags & DRYHULL_BOAT_SHEER_LID == 0 { LidShape::Flat } else { LidShape::Sheer };
        let kind = (self.lid != DRYHULL_LID_NONE).then(|| lid_kind(self.lid)).transpose()?;
        Ok(Boat {
            volume: self.flags & DRYHULL_BOAT_NO_VOLUME == 0,
            see_through: self.flags & DRYHULL_BOAT_SEE_THROUGH != 0,
            lid: kind.map(|kind| Lid { kind, shape }),
            push_down: Some(PushDown {
                depth: self.push_depth,
                soft_edge: self.push_soft_edge,
                spread: self.push_spread,
            }),
            flood: unsafe { array(self.flood, self.flood_count, "a boat's flood") }?,
            ..Boat::new(unpack(self.hull), bytemuck::cast(self.transform))
        })
    }
}
