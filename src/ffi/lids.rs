//! Lid pipelines and their draws.

use std::mem::MaybeUninit;

use ash::vk::{
    CommandBuffer as VkCommandBuffer, Format as VkFormat, Handle, Rect2D as VkRect2D, RenderPass as VkRenderPass,
    SampleCountFlags as VkSampleCountFlags, StencilOpState as VkStencilOpState, Viewport as VkViewport,
};

use super::boats::lid_kind;
use super::error::{DryhullResult, Failure, Outcome, guard};
use super::pointers::{Growable, array, create, destroy, given};
use crate::mask::{LidPipeline as DryhullLidPipeline, LidView, Mask as DryhullMask, Stencil, Target};

/// The pass in which the host draws its sea.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullTarget {
    pub struct_size: usize,
    /// There may be none.
    pub color_formats: *const VkFormat,
    pub color_count: usize,
    pub depth_format: VkFormat,
    /// The same as depth_format, or VK_FORMAT_UNDEFINED if the pass has no stencil attachment.
    pub stencil_format: VkFormat,
    /// 0 means 1.
    pub samples: VkSampleCountFlags,
    /// The multiview mask, or 0. Lids are drawn in views 0 and 1.
    pub view_mask: u32,
    /// 1 if nearer things have the greater depth.
    pub reversed_z: u32,
    /// The stencil bits that a stencil lid replaces. 0 means 0x80.
    pub stencil_bits: u32,
    /// What they become, which must differ from what they are cleared to. With stencil_bits at 0,
    /// it is 0x80.
    pub stencil_reference: u32,
    pub subpass: u32,
    /// A classic render pass, which the other fields describe, or VK_NULL_HANDLE for dynamic rendering.
    pub render_pass: VkRenderPass,
}

/// The camera that lids are drawn for.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DryhullLidView {
    pub struct_size: usize,
    /// Those that the sea is drawn with.
    pub viewport: VkViewport,
    pub scissor: VkRect2D,
    /// From the world, less the origin of the boats, to clip space: 16 floats a view, column by column.
    pub view_projections: *const f32,
    /// With multiview, one for each view up to the last. 0 means 1.
    pub view_count: usize,
}

unsafe impl Growable for DryhullTarget {}
unsafe impl Growable for DryhullLidView {}

/// Makes the pipeline for one DRYHULL_LID_ kind. Without a render pass, the device must have
/// dynamicRendering enabled, and with a view mask, multiview.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_lid_pipeline_create(
    mask: Option<&DryhullMask>,
    kind: u32,
    target: *const DryhullTarget,
    pipeline: Option<&mut MaybeUninit<*mut DryhullLidPipeline>>,
) -> DryhullResult {
    let make = || unsafe { Ok(given(mask, "mask")?.lid_pipeline(lid_kind(kind)?, &read_target(target)?)?) };
    guard(|| create(pipeline, make))
}

/// Call it before the device is destroyed, when no frame in flight uses the pipeline.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_lid_pipeline_destroy(pipeline: *mut DryhullLidPipeline) {
    unsafe { destroy(pipeline) };
}

/// The stencil state for both faces of a sea under stencil lids: it is drawn where no lid was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_sea_stencil(
    target: *const DryhullTarget,
    state: Option<&mut MaybeUninit<VkStencilOpState>>,
) -> DryhullResult {
    guard(|| {
        given(state, "state")?.write(unsafe { read_target(target) }?.stencil.sea());
        Ok(())
    })
}

/// Draws the lids of the pipeline's kind. Call it after the solids and before the sea, inside a pass
/// that matches the pipeline's target, for as many cameras as there are.
///
/// It changes the graphics pipeline, viewport, scissor, push constants and vertex buffers 0 and 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dryhull_mask_draw_lids(
    mask: Option<&DryhullMask>,
    commands: VkCommandBuffer,
    slot: usize,
    pipeline: Option<&DryhullLidPipeline>,
    view: *const DryhullLidView,
) -> DryhullResult {
    guard(|| {
        let view = unsafe { DryhullLidView::read(view, "view") }?;
        let view_projections =
            unsafe { array(view.view_projections.cast(), view.view_count.max(1), "view_projections") }?;
        let view = LidView { view_projections, viewport: view.viewport, scissor: view.scissor };
        Ok(unsafe { given(mask, "mask")?.draw_lids(commands, slot, given(pipeline, "pipeline")?, &view) }?)
    })
}

unsafe fn read_target<'a>(target: *const DryhullTarget) -> Outcome<Target<'a>> {
    let target = unsafe { DryhullTarget::read(target, "target") }?;
    let stencil = match [target.stencil_bits, target.stencil_reference].map(u8::try_from) {
        [Ok(0), _] => Stencil::default(),
        [Ok(bits), Ok(reference)] => Stencil { bits, reference },
        _ => return Err(Failure::argument("stencil_bits or stencil_reference is over 255")),
    };
    Ok(Target {
        color_formats: unsafe { array(target.color_formats, target.color_count, "color_formats") }?,
        depth_format: target.depth_format,
        stencil_format: target.stencil_format,
        samples: target.samples.max(VkSampleCountFlags::TYPE_1),
        view_mask: target.view_mask,
        reversed_z: target.reversed_z != 0,
        render_pass: (!target.render_pass.is_null()).then_some((target.render_pass, target.subpass)),
        stencil,
    })
}
