//! Boats, and the CPU's questions about them.

use std::mem::MaybeUninit;

use super::error::{DryhullResult, Outcome, guard};
use super::hull::DryhullHull;
use super::pointers::{Growable, array, choice, create, destroy, given, known_flags, numbers};
use crate::hull::LidShape;
use crate::mask::{
    Boat, BoatShape, BoatShapeForm, Cover, Fleet as DryhullFleet, HullId, Lid, LidKind, MaskOptions, PushDown,
};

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

/// A box, from `centre`, `size` and `rotation`.
pub const DRYHULL_FORM_BOX: u32 = 0;
/// A sphere, from `centre` and `radius`.
pub const DRYHULL_FORM_SPHERE: u32 = 1;
/// All that is within `radius` of the line from `centre` to `end`.
pub const DRYHULL_FORM_CAPSULE: u32 = 2;

/// A region that is dry or wet for one frame, whatever the boat's hull says. It is in the frame of the boat's model.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullBoatShape {
    pub struct_size: usize,
    /// A DRYHULL_FORM_ value.
    pub form: u32,
    /// 1 for dry, like a shield's bubble, or 0 for wet, like a shell hole.
    pub dry: u32,
    pub centre: [f32; 3],
    pub end: [f32; 3],
    pub radius: f32,
    pub size: [f32; 3],
    /// A quaternion: x, y, z, w. All zeros mean no rotation.
    pub rotation: [f32; 4],
}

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
    /// They win over the hull, and where they overlap the last one wins. There may be 256.
    pub shapes: *const DryhullBoatShape,
    pub shape_count: usize,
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
unsafe impl Growable for DryhullBoatShape {}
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

/// Puts an edited hull in the place of the one with this id, which its boats go on using.
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_fleet_replace_hull(
    fleet: Option<&mut DryhullFleet>,
    id: DryhullHullId,
    hull: Option<&DryhullHull>,
) -> DryhullResult {
    guard(|| Ok(given(fleet, "fleet")?.replace_hull(unpack(id), given(hull, "hull")?.clone())?))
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
        Ok(given(fleet, "fleet")?
            .set_boats(numbers(origin, "origin")?, read_boats(boats, boat_count, &mut Vec::new())?)?)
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

/// The answers of a host's two passes under DRYHULL_GAP_PASS, for a fragment of sea at `point` seen from `eye`: whether
/// the first discards it, and what dryhull_gap gives. That is negative if the fragment closes no gap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_fleet_gap(
    fleet: Option<&DryhullFleet>,
    point: *const f64,
    eye: *const f64,
    masked: Option<&mut MaybeUninit<bool>>,
    gap: Option<&mut MaybeUninit<f64>>,
) -> DryhullResult {
    guard(|| {
        let (fleet, masked, gap) = (given(fleet, "fleet")?, given(masked, "masked")?, given(gap, "gap")?);
        let (point, eye) = unsafe { (numbers(point, "point")?, numbers(eye, "eye")?) };
        masked.write(fleet.is_masked(point, eye));
        gap.write(fleet.gap(point, eye).unwrap_or(-1.0));
        Ok(())
    })
}

/// Whether a gap pass must draw the sea in a box of the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_fleet_may_have_gap(
    fleet: Option<&DryhullFleet>,
    min: *const f64,
    max: *const f64,
    may: Option<&mut MaybeUninit<bool>>,
) -> DryhullResult {
    guard(|| {
        let (min, max) = unsafe { (numbers(min, "min")?, numbers(max, "max")?) };
        given(may, "may")?.write(given(fleet, "fleet")?.may_have_gap(min, max));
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

/// Checks the whole array first, so that a malformed one leaves the earlier boats in place. Their shapes go to `shapes`.
///
/// # Safety
/// `first` must be null or point to `count` boats, which outlive the iterator.
pub(super) unsafe fn read_boats(
    first: *const DryhullBoat,
    count: usize,
    shapes: &mut Vec<BoatShape>,
) -> Outcome<impl Iterator<Item = Boat<'_>>> {
    // One shape past the limit is enough for the fleet to refuse the boat.
    let shape_count = |boat: &DryhullBoat| boat.shape_count.min(DryhullFleet::MAX_SHAPES + 1);
    let boats = unsafe { DryhullBoat::read_array(first, count, "boats") }?.take(DryhullFleet::MAX_BOATS + 1);
    for boat in boats.clone() {
        let boat = boat?;
        unsafe { boat.to_boat() }?;
        if boat.shape_count > 0 {
            for shape in unsafe { DryhullBoatShape::read_array(boat.shapes, shape_count(&boat), "a boat's shapes") }? {
                shapes.push(shape?.to_shape()?);
            }
        }
    }
    let mut rest = &shapes[..];
    Ok(boats.map_while(move |boat| {
        let boat = boat.ok()?;
        Some(Boat { shapes: rest.split_off(..shape_count(&boat))?, ..unsafe { boat.to_boat() }.ok()? })
    }))
}

impl DryhullBoatShape {
    fn to_shape(self) -> Outcome<BoatShape> {
        let Self { centre, end, radius, size, rotation, .. } = self;
        let rotation = if rotation == [0.0; 4] { [0.0, 0.0, 0.0, 1.0] } else { rotation };
        let forms = [
            (DRYHULL_FORM_BOX, BoatShapeForm::Box { centre, size, rotation }),
            (DRYHULL_FORM_SPHERE, BoatShapeForm::Sphere { centre, radius }),
            (DRYHULL_FORM_CAPSULE, BoatShapeForm::Capsule { ends: [centre, end], radius }),
        ];
        Ok(BoatShape { dry: self.dry != 0, form: choice(self.form, &forms, "the form of a shape")? })
    }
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
