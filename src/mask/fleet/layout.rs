//! The frame's records, as `shaders/dryhull.glsl` and `shaders/mask` read them. docs/layout.md describes the fields.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use glam::DAffine3;

use crate::hull::Volume;
use crate::hull::volume::Record;

/// The unit of both arrays: a `uvec4`.
pub(super) type Words = [u32; 4];

/// The numbers that `shaders/dryhull.glsl` defines and explains, which `build.rs` translates.
#[allow(dead_code, reason = "some are the shader's alone")]
pub(super) mod include {
    include!(concat!(env!("OUT_DIR"), "/include.rs"));
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    pub low: [f32; 3],
    pub version: u32,
    pub high: [f32; 3],
    pub boats: u32,
    pub across: [f32; 3],
    pub stride: u32,
    pub along: [f32; 3],
    pub wrap: u32,
    pub up: [f32; 3],
    pub first_boat: u32,
    /// The middle and the half sides of the box around all but the nearest boat.
    pub others: [[f32; 4]; 2],
    pub nearest: BoatRecord,
}

/// One boat in the list of one cell of the horizontal grid.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Link {
    /// A bit for each of the cell's 4x4 squares that the boat reaches, x fastest: in the low half
    /// for its volume, and in the high half for its push-down. It is 0 in an empty cell.
    pub squares: u32,
    pub boat: u32,
    pub next: u32,
    /// For a hull, the bits of 1.0 if its planes' errors may hide behind its walls, and of 0.0 if it is see-through.
    /// For a wet shape, the first link after its boat.
    pub extra: u32,
}

impl Link {
    pub const VOLUME: u32 = include::VOLUME;
    pub const PUSH_DOWN: u32 = include::VOLUME << include::PUSH_DOWN_SHIFT;
}

/// A boat, or a shape. A boat that was left out has a grid of no size, which holds no point.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct BoatRecord {
    pub to_grid: Rows,
    pub size: [f32; 3],
    pub grid: u32,
    pub lowest_cap: f32,
    pub lowest_cap_in_grid: f32,
    pub first_water_height: u32,
    pub volume: f32,
    /// A boat's push-down depth, spread, sharpness and fade, or a shape's radius and label.
    pub push_or_shape: Words,
    pub outline: u32,
    pub outline_density: f32,
    /// The most cells that one world unit may span.
    pub stretch: f32,
    pub unused: u32,
}

/// The number of records that a type takes.
pub(super) const fn records<T>() -> usize {
    size_of::<T>() / size_of::<Words>()
}

/// An affine map as three rows.
pub(super) type Rows = [[f32; 4]; 3];

pub(super) fn rows(map: &DAffine3) -> Rows {
    let columns = map.to_cols_array_2d();
    [0, 1, 2].map(|row| columns.map(|column| column[row] as f32))
}

// The include finds each field where these structs put it, and reads the planes as a `.dryhull` file has them.
const _: () = {
    use include::*;
    const fn record(offset: usize) -> u32 {
        (offset / size_of::<Words>()) as u32
    }
    assert!(LOW == record(offset_of!(Header, version)) && HIGH == record(offset_of!(Header, boats)));
    assert!(ACROSS == record(offset_of!(Header, stride)) && ALONG == record(offset_of!(Header, wrap)));
    assert!(UP == record(offset_of!(Header, first_boat)) && OTHERS == record(offset_of!(Header, others)));
    assert!(NEAREST == record(offset_of!(Header, nearest)) && FIRST_LIST == record(size_of::<Header>()));
    assert!(GRID == record(offset_of!(BoatRecord, grid)) && WATER == record(offset_of!(BoatRecord, volume)));
    assert!(PUSH == record(offset_of!(BoatRecord, push_or_shape)) && SHAPE == PUSH);
    assert!(OUTLINE == record(offset_of!(BoatRecord, stretch)) && BOAT_RECORDS == record(size_of::<BoatRecord>()));

    assert!(FIRST_RECORD == Record::FIRST_RECORD && UNIT == Record::UNIT && LEAST_TOLERANCE == Record::LEAST_TOLERANCE);
    assert!(AT_CAP == Record::AT_CAP && WALL == Record::WALL);
    assert!(STEP_PAST == Volume::STEP_PAST && JOINT == Volume::JOINT && TOWARD_EYE == Volume::TOWARD_EYE);
    assert!(MOST_GAP_STEPS as usize == Volume::MOST_GAP_STEPS && MOST_DEPTH_STEPS as usize == Volume::MOST_DEPTH_STEPS);
    assert!(DEPTH_BIAS == Volume::DEPTH_BIAS && LEAST_COSINE == Volume::LEAST_COSINE);
    assert!(CAP_SHARE == Volume::CAP_SHARE && DIP_MARGINS == Volume::DIP_MARGINS);
};
