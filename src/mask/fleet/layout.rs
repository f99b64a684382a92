//! The frame's records, as `shaders/dryhull.glsl` and `shaders/mask` read them. docs/layout.md describes the fields.

use bytemuck::{Pod, Zeroable};
use glam::DAffine3;

/// The unit of both arrays: a `uvec4`.
pub(super) type Words = [u32; 4];

/// Stands for infinity, which shaders need not support.
pub(super) const FAR: f32 = 1e30;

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
}

/// One boat in the list of one cell of the level grid.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Link {
    /// A bit for each of the cell's 4x4 squares that the boat reaches, x fastest: in the low half
    /// for its volume, and in the high half for its push-down. It is 0 in an empty cell.
    pub squares: u32,
    pub boat: u32,
    pub next: u32,
    /// 1 if the planes' errors may hide behind the boat's walls, and 0 if it is see-through.
    pub tolerant: f32,
}

impl Link {
    pub const VOLUME: u32 = 0xffff;
    pub const PUSH_DOWN: u32 = 0xffff << 16;
}

/// A boat that was left out has a grid of no size, which holds no point.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct BoatRecord {
    pub to_grid: Rows,
    pub size: [f32; 3],
    pub grid: u32,
    pub lowest_cap: f32,
    pub lowest_cap_in_grid: f32,
    pub first_level: u32,
    pub volume: f32,
    pub push_depth: f32,
    pub push_spread: f32,
    pub push_sharpness: f32,
    pub push_fade: f32,
    pub outline: u32,
    pub outline_density: f32,
    pub unused: [u32; 2],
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

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use super::super::{Fleet, footprint};
    use super::*;
    use crate::hull::Volume;
    use crate::hull::volume::Record;

    /// The value that the include defines a name as.
    fn defined(name: &str) -> f64 {
        let lines =
            include_str!("../../../shaders/dryhull.glsl").lines().map(|line| Vec::from_iter(line.split_whitespace()));
        let words = lines.into_iter().find(|words| words.starts_with(&["#define", name])).unwrap();
        let text = words[2].trim_end_matches('u');
        text.strip_prefix("0x")
            .map_or_else(|| text.parse().unwrap(), |hex| u32::from_str_radix(hex, 16).unwrap().into())
    }

    #[test]
    fn the_include_has_the_same_places_and_constants() {
        let record = |offset: usize| (offset / size_of::<Words>()) as f64;
        for (name, value) in [
            ("DRYHULL_LAYOUT_VERSION", Fleet::LAYOUT_VERSION.into()),
            ("DH_LOW", record(offset_of!(Header, version))),
            ("DH_HIGH", record(offset_of!(Header, boats))),
            ("DH_ACROSS", record(offset_of!(Header, stride))),
            ("DH_ALONG", record(offset_of!(Header, wrap))),
            ("DH_UP", record(offset_of!(Header, first_boat))),
            ("DH_FIRST_LIST", records::<Header>() as f64),
            ("DH_GRID", record(offset_of!(BoatRecord, grid))),
            ("DH_WATER", record(offset_of!(BoatRecord, first_level))),
            ("DH_PUSH", record(offset_of!(BoatRecord, push_depth))),
            ("DH_OUTLINE", record(offset_of!(BoatRecord, outline))),
            ("DH_BOAT_RECORDS", records::<BoatRecord>() as f64),
            ("DH_VOLUME", Link::VOLUME.into()),
            ("DH_PUSH_DOWN_SHIFT", Link::PUSH_DOWN.trailing_zeros().into()),
            ("DH_FIRST_RECORD", Record::FIRST_RECORD.into()),
            ("DH_UNIT", Record::UNIT.into()),
            ("DH_LEAST_TOLERANCE", Record::LEAST_TOLERANCE.into()),
            ("DH_STEP_PAST", Volume::STEP_PAST.into()),
            ("DH_MOST_GAP_STEPS", Volume::MOST_GAP_STEPS as f64),
            ("DH_MOST_DEPTH_STEPS", Volume::MOST_DEPTH_STEPS as f64),
            ("DH_DEPTH_BIAS", Volume::DEPTH_BIAS.into()),
            ("DH_LEAST_COSINE", Volume::LEAST_COSINE.into()),
            ("DH_AT_CAP", Record::AT_CAP.into()),
            ("DH_WALL", Record::WALL.into()),
            ("DH_GAP_MARGIN", Fleet::GAP_MARGIN.into()),
            ("DH_JOINT", Volume::JOINT.into()),
            ("DH_MOST_JOINTS", Fleet::MOST_JOINTS as f64),
            ("DH_OUTLINE_ZERO", footprint::ZERO.into()),
            ("DH_OUTLINE_STEPS", footprint::STEPS_PER_TEXEL.into()),
            ("DH_FAR", FAR.into()),
        ] {
            assert_eq!(defined(name) as f32, value as f32, "{name}");
        }
    }
}
