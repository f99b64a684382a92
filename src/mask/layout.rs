//! The Rust twins of what `shaders/dryhull.glsl` and `shaders/mask` read. The include describes the fields.

use ash::vk;
use bytemuck::{Pod, Zeroable};
use glam::DAffine3;

/// The include's bindings, from the first.
pub(super) const BINDINGS: [vk::DescriptorType; 5] = [
    vk::DescriptorType::UNIFORM_BUFFER,
    vk::DescriptorType::STORAGE_BUFFER,
    vk::DescriptorType::STORAGE_BUFFER,
    vk::DescriptorType::SAMPLED_IMAGE,
    vk::DescriptorType::SAMPLER,
];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FrameRecord {
    pub low: [f32; 4],
    pub high: [f32; 4],
    pub up: [f32; 4],
    pub across: [f32; 4],
    pub along: [f32; 4],
    pub texel: [f32; 4],
    pub zero: f32,
    pub near_codes: f32,
    pub near_cells_per_code: f32,
    pub far_cells_per_code: f32,
    pub footprint_cells_per_code: f32,
    pub stride: u32,
    pub wrap: u32,
    pub boats: u32,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct BoatRecord {
    pub x: [f32; 4],
    pub y: [f32; 4],
    pub z: [f32; 4],
    pub corner: u32,
    pub last: u32,
    pub seen_offset: f32,
    pub levels: u32,
    pub labels: u32,
    pub spaces: u32,
    pub footprint: u32,
    pub push_depth: f32,
    pub push_spread: f32,
    pub push_sharpness: f32,
    pub push_fade: f32,
    pub padding: u32,
}

/// One boat in the list of one cell of the level grid.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Link {
    /// The boat's index, shifted, and what it is used for. It is 0 in an empty cell.
    pub boat: u32,
    pub next: u32,
}

impl Link {
    pub const VOLUME: u32 = 1;
    pub const PUSH_DOWN: u32 = 2;
    pub const BOAT_SHIFT: u32 = 2;
}

/// The water in one space. Levels follow the links in their buffer.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct LevelRecord {
    pub height: f32,
    pub swamped: u32,
}

/// An affine map as three rows.
pub(super) type Rows = [[f32; 4]; 3];

pub(super) fn rows(map: &DAffine3) -> Rows {
    let columns = map.to_cols_array_2d();
    [0, 1, 2].map(|row| columns.map(|column| column[row] as f32))
}

/// A place in the atlas, or in a volume, in one word.
pub(super) fn pack([x, y, z]: [u32; 3]) -> u32 {
    x | y << 8 | z << 20
}
