//! The mask's life, its hulls and its frames.

use std::mem::MaybeUninit;

use ash::vk::{
    CommandBuffer as VkCommandBuffer, DescriptorBufferInfo as VkDescriptorBufferInfo, DescriptorSet as VkDescriptorSet,
    DescriptorSetLayout as VkDescriptorSetLayout, DescriptorSetLayoutBinding as VkDescriptorSetLayoutBinding,
};

use super::boats::{DryhullBoat, DryhullHullId, pack, read_boats, unpack};
use super::error::{DryhullResult, guard};
use super::host::DryhullHost;
use super::hull::DryhullHull;
use super::pointers::{Growable, array_out, create, destroy, given, numbers};
use crate::mask::{Fleet as DryhullFleet, Mask as DryhullMask, MaskOptions};

/// The number of the include's bindings.
pub const DRYHULL_BINDINGS: usize = 2;
/// Slots are numbered below this. One costs nothing until it is prepared.
pub const DRYHULL_SLOTS: usize = 16;
const _: () = assert!(DRYHULL_SLOTS == DryhullMask::SLOTS);

/// The choices that last as long as a mask.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullMaskOptions {
    pub struct_size: usize,
    /// The first of the include's bindings: DRYHULL_BINDING in the shader.
    pub first_binding: u32,
    /// The direction of the sky in the host's world. All zeros means +Y.
    pub up: [f64; 3],
    /// The bytes to set aside for hulls at the start. The buffer doubles when they are used up. 0 means 1 MiB.
    pub atlas_bytes: u64,
}

unsafe impl Growable for DryhullMaskOptions {}

/// Makes a mask with no hulls. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_mask_create(
    host: *const DryhullHost,
    options: *const DryhullMaskOptions,
    mask: Option<&mut MaybeUninit<*mut DryhullMask>>,
) -> DryhullResult {
    let make = || {
        let DryhullMaskOptions { first_binding, up, atlas_bytes, .. } =
            unsafe { DryhullMaskOptions::read_or_default(options, "options") }?;
        let usual = MaskOptions::default();
        let options = MaskOptions {
            up: if up == [0.0; 3] { usual.up } else { up },
            atlas_bytes: if atlas_bytes == 0 { usual.atlas_bytes } else { atlas_bytes },
            first_binding,
        };
        unsafe { DryhullHost::read(host, "host")?.with(|host| Ok(DryhullMask::new(host, &options)?)) }
    };
    guard(|| create(mask, make))
}

/// Call it before the device is destroyed, when no command buffer that it recorded into is pending.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_mask_destroy(mask: *mut DryhullMask) {
    unsafe { destroy(mask) };
}

/// Makes a hull available to boats at once. The next dryhull_mask_prepare uploads it.
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_mask_add_hull(
    mask: Option<&mut DryhullMask>,
    hull: Option<&DryhullHull>,
    id: Option<&mut MaybeUninit<DryhullHullId>>,
) -> DryhullResult {
    guard(|| {
        given(id, "id")?.write(pack(given(mask, "mask")?.add_hull(given(hull, "hull")?.clone())?));
        Ok(())
    })
}

/// Puts an edited hull in the place of the one with this id, which its boats go on using. Frames in
/// flight are not disturbed, and the next dryhull_mask_prepare uploads only what has changed.
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_mask_replace_hull(
    mask: Option<&mut DryhullMask>,
    id: DryhullHullId,
    hull: Option<&DryhullHull>,
) -> DryhullResult {
    guard(|| Ok(given(mask, "mask")?.replace_hull(unpack(id), given(hull, "hull")?.clone())?))
}

/// Removes a hull and the boats that use it. Frames in flight are not disturbed.
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_mask_remove_hull(mask: Option<&mut DryhullMask>, id: DryhullHullId) -> DryhullResult {
    guard(|| Ok(given(mask, "mask")?.remove_hull(unpack(id))?))
}

/// Replaces all boats, for the frames that are prepared from now on. Shader positions are relative
/// to `origin`, which is three numbers: in a large world, keep it near the camera.
///
/// After DRYHULL_ERROR_BOAT every good boat is placed, so the host may log it and draw the frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_mask_set_boats(
    mask: Option<&mut DryhullMask>,
    origin: *const f64,
    boats: *const DryhullBoat,
    boat_count: usize,
) -> DryhullResult {
    guard(|| unsafe {
        Ok(given(mask, "mask")?
            .set_boats(numbers(origin, "origin")?, read_boats(boats, boat_count, &mut Vec::new())?)?)
    })
}

/// The mask's boats, for the CPU's questions. The pointer lasts until the mask is next changed.
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_mask_fleet(
    mask: Option<&DryhullMask>,
    fleet: Option<&mut MaybeUninit<*const DryhullFleet>>,
) -> DryhullResult {
    guard(|| {
        given(fleet, "fleet")?.write(given(mask, "mask")?.fleet());
        Ok(())
    })
}

/// The layout of the set from dryhull_mask_prepare, for the host's pipeline layouts. The mask owns it.
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_mask_set_layout(
    mask: Option<&DryhullMask>,
    layout: Option<&mut MaybeUninit<VkDescriptorSetLayout>>,
) -> DryhullResult {
    guard(|| {
        given(layout, "layout")?.write(given(mask, "mask")?.set_layout());
        Ok(())
    })
}

/// Fills an array of DRYHULL_BINDINGS, for a host that adds the include's bindings to a set of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_mask_layout_bindings(
    mask: Option<&DryhullMask>,
    bindings: *mut VkDescriptorSetLayoutBinding,
) -> DryhullResult {
    guard(|| {
        let own: [_; DRYHULL_BINDINGS] = given(mask, "mask")?.layout_bindings();
        unsafe { array_out(bindings, own.len(), "bindings") }?.copy_from_slice(&own);
        Ok(())
    })
}

/// Records the copies and barriers that show the boats and any new hulls to later commands, and
/// gives the descriptor set for the include. `set` may be null.
///
/// `commands` must be recording, outside a render pass, for a graphics queue. All that used `slot`
/// before must have finished. Submit command buffers to one queue in the order in which they were
/// prepared, or else abandon them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_mask_prepare(
    mask: Option<&mut DryhullMask>,
    commands: VkCommandBuffer,
    slot: usize,
    set: Option<&mut MaybeUninit<VkDescriptorSet>>,
) -> DryhullResult {
    guard(|| {
        let prepared = unsafe { given(mask, "mask")?.prepare(commands, slot) }?;
        if let Some(set) = set {
            set.write(prepared);
        }
        Ok(())
    })
}

/// Writes a prepared slot's descriptors to a set of the host's. Do so after each dryhull_mask_prepare.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_mask_write_descriptors(
    mask: Option<&DryhullMask>,
    slot: usize,
    set: VkDescriptorSet,
) -> DryhullResult {
    guard(|| Ok(unsafe { given(mask, "mask")?.write_descriptors(slot, set) }?))
}

/// Fills an array of DRYHULL_BINDINGS with a prepared slot's storage buffers: the frame's boats, then the
/// hulls. They are for push descriptors or a bindless heap, and may change at each dryhull_mask_prepare.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_mask_buffers(
    mask: Option<&DryhullMask>,
    slot: usize,
    buffers: *mut VkDescriptorBufferInfo,
) -> DryhullResult {
    guard(|| {
        let own = given(mask, "mask")?.buffers(slot)?;
        unsafe { array_out(buffers, own.len(), "buffers") }?.copy_from_slice(&own);
        Ok(())
    })
}

/// The same for their device addresses. It needs DRYHULL_HOST_DEVICE_ADDRESS.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_mask_addresses(
    mask: Option<&DryhullMask>,
    slot: usize,
    addresses: *mut u64,
) -> DryhullResult {
    guard(|| {
        let own = given(mask, "mask")?.addresses(slot)?;
        unsafe { array_out(addresses, own.len(), "addresses") }?.copy_from_slice(&own);
        Ok(())
    })
}

/// Says that a slot's frame has finished. Preparing a slot implies it, so it is only needed for one
/// that falls out of use, since it may hold a buffer that the hulls have outgrown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_mask_release(mask: Option<&mut DryhullMask>, slot: usize) -> DryhullResult {
    guard(|| Ok(unsafe { given(mask, "mask")?.release(slot) }?))
}

/// Says that a slot's command buffer will never be submitted, so that the next frame repeats its
/// uploads. Frames that were prepared after it must be abandoned too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_mask_abandon(mask: Option<&mut DryhullMask>, slot: usize) -> DryhullResult {
    guard(|| Ok(unsafe { given(mask, "mask")?.abandon(slot) }?))
}
