//! A fleet as plain bytes, and the shader code that reads them.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use super::boats::{DRYHULL_LID_NONE, LID_KINDS};
use super::error::{DryhullResult, guard};
use super::pointers::{Growable, given};
use crate::mask::{Fleet as DryhullFleet, LidDraw};

/// What the include reads. The pointers last until the fleet is next changed.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullFleetBytes {
    pub struct_size: usize,
    /// DRYHULL_FRAME: the boats as last set. Upload all of it for each frame.
    pub frame: *const c_void,
    pub frame_size: usize,
    /// DRYHULL_HULLS. It is never empty, and changes only when a hull is added, replaced or first used for push-down.
    pub hulls: *const c_void,
    pub hulls_size: usize,
    /// Counts those changes, from 1.
    pub hull_revision: u64,
}

/// Some of the hulls' bytes. Both numbers are multiples of 16.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullRange {
    pub struct_size: usize,
    pub offset: usize,
    pub size: usize,
}

/// One instanced draw of plain triangles: all the boats that share one lid.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullLidDraw {
    pub struct_size: usize,
    /// Its DRYHULL_LID_ kind.
    pub kind: u32,
    /// Three for each triangle.
    pub vertex_count: u32,
    /// Where its vertices start in the hulls' bytes. Each is three floats.
    pub vertex_offset: usize,
    /// Where its instances start in the frame's bytes. Each is the three rows of the map from a vertex
    /// to the world, less the origin, as four floats each.
    pub instance_offset: usize,
    pub instance_count: usize,
}

unsafe impl Growable for DryhullFleetBytes {}
unsafe impl Growable for DryhullRange {}
unsafe impl Growable for DryhullLidDraw {}

/// The text of dryhull.glsl, for a host that compiles shaders as it runs. It is GLSL, HLSL and Slang.
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_shader_include() -> *const c_char {
    concat!(include_str!("../../shaders/dryhull.glsl"), "\0").as_ptr().cast()
}

/// The text of dryhull.wgsl.
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_shader_include_wgsl() -> *const c_char {
    concat!(include_str!("../../shaders/dryhull.wgsl"), "\0").as_ptr().cast()
}

/// The layout of this library's bytes. The include's DRYHULL_LAYOUT_VERSION must be the same.
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_layout_version() -> u32 {
    DryhullFleet::LAYOUT_VERSION
}

/// Fills `bytes`, whose struct_size must be set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_fleet_bytes(
    fleet: Option<&DryhullFleet>,
    bytes: *mut DryhullFleetBytes,
) -> DryhullResult {
    guard(|| {
        let fleet = given(fleet, "fleet")?;
        let (frame, hulls) = (fleet.frame_bytes(), fleet.hull_bytes());
        let found = DryhullFleetBytes {
            struct_size: 0,
            frame: frame.as_ptr().cast(),
            frame_size: frame.len(),
            hulls: hulls.as_ptr().cast(),
            hulls_size: hulls.len(),
            hull_revision: fleet.hull_revision(),
        };
        unsafe { found.write(bytes, "bytes") }
    })
}

/// The ranges of the hulls' bytes to upload to a copy that was up to date at a revision. For a new copy,
/// give 0. They may overwrite a hull that was removed, so order the upload after the frames that use that.
///
/// It sets `count` to their number, and writes up to `capacity` of them. Set the first one's struct_size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_fleet_hull_changes(
    fleet: Option<&DryhullFleet>,
    since_revision: u64,
    ranges: *mut DryhullRange,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DryhullResult {
    guard(|| {
        let changes = given(fleet, "fleet")?.hull_changes(since_revision);
        let changes =
            Vec::from_iter(changes.map(|it| DryhullRange { struct_size: 0, offset: it.start, size: it.len() }));
        unsafe { DryhullRange::write_list(changes.into_iter(), ranges, capacity, count, "ranges") }
    })
}

/// The lids of the boats as last set, for a host that draws them itself.
///
/// It sets `count` to their number, and writes up to `capacity` of them. Set the first one's struct_size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_fleet_lid_draws(
    fleet: Option<&DryhullFleet>,
    draws: *mut DryhullLidDraw,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> DryhullResult {
    let for_c = |draw: &LidDraw| DryhullLidDraw {
        struct_size: 0,
        kind: LID_KINDS.iter().find(|known| known.1 == draw.kind).map_or(DRYHULL_LID_NONE, |known| known.0),
        vertex_count: draw.vertices,
        vertex_offset: draw.vertex_offset,
        instance_offset: draw.instance_offset,
        instance_count: draw.instances as usize,
    };
    guard(|| {
        let lids = given(fleet, "fleet")?.lid_draws().iter().map(for_c);
        unsafe { DryhullLidDraw::write_list(lids, draws, capacity, count, "draws") }
    })
}
