//! A command buffer that is recording: labels, rendering and draws.
//!
//! Each method is one or two Vulkan calls. Whoever calls [`Frames::begin`](super::Frames::begin) answers
//! for their valid use, which the validation layer checks in every test.

use std::any::Any;
use std::cell::Cell;
use std::sync::Arc;

use ash::vk::{self, ImageLayout as Layout, PipelineStageFlags2 as Stage};
use bytemuck::Pod;

use super::device::label_text;
use super::{Access, Buffer, Gpu, Image, Owned};

/// The labels in a frame that get timestamps. The renderer has about 25, and any more are only debug markers.
pub(super) const MAX_TIMED_LABELS: u32 = 64;

/// An image to draw into, and what to clear it to. With no `clear`, it keeps its content.
#[derive(Clone, Copy)]
pub struct Attachment<'a> {
    /// The image.
    pub image: &'a Image,
    /// The colour, or the depth and stencil, that it starts with.
    pub clear: Option<vk::ClearValue>,
}

impl<'a> From<&'a Image> for Attachment<'a> {
    fn from(image: &'a Image) -> Self {
        Self { image, clear: None }
    }
}

/// Dynamic rendering that has begun.
#[derive(Clone, Copy)]
struct Rendering {
    area: vk::Rect2D,
    color: Option<vk::RenderingAttachmentInfo<'static>>,
    depth: Option<vk::RenderingAttachmentInfo<'static>>,
    has_stencil: bool,
}

pub(super) struct Label {
    pub name: &'static str,
    pub depth: u32,
}

/// A command buffer that is recording, from [`Frames::begin`](super::Frames::begin).
pub struct Commands {
    gpu: Arc<Gpu>,
    raw: vk::CommandBuffer,
    slot: usize,
    timestamps: Option<vk::QueryPool>,
    pub(super) timed: Vec<Label>,
    /// For each open label, its pair of queries.
    open: Vec<Option<u32>>,
    retired: Vec<Box<dyn Any + Send>>,
    rendering: Cell<Option<Rendering>>,
    pub(super) is_submitted: bool,
}

impl Drop for Commands {
    fn drop(&mut self) {
        // With no fence of its own, nothing shows that earlier frames are done with what it retired.
        if !self.is_submitted && !self.retired.is_empty() {
            let _ = self.gpu.wait_idle();
        }
    }
}

impl Commands {
    /// # Safety
    /// `raw` must be recording, and both handles must be of `gpu` and outlive the result.
    pub(super) unsafe fn new(
        gpu: &Arc<Gpu>,
        raw: vk::CommandBuffer,
        slot: usize,
        timestamps: Option<vk::QueryPool>,
    ) -> Self {
        if let Some(pool) = timestamps {
            unsafe { gpu.device().cmd_reset_query_pool(raw, pool, 0, 2 * MAX_TIMED_LABELS) };
        }
        let (timed, open, retired, rendering) = Default::default();
        Self { gpu: Arc::clone(gpu), raw, slot, timestamps, timed, open, retired, rendering, is_submitted: false }
    }

    /// The handle, for commands that have no method here.
    pub fn raw(&self) -> vk::CommandBuffer {
        self.raw
    }

    /// Which of the frames in flight this is.
    pub fn slot(&self) -> usize {
        self.slot
    }

    /// The device that it belongs to.
    pub fn gpu(&self) -> &Arc<Gpu> {
        &self.gpu
    }

    pub(super) fn device(&self) -> &ash::Device {
        self.gpu.device()
    }

    /// Keeps `object` alive until this frame, and so every earlier one, has finished.
    pub fn retire(&mut self, object: impl Any + Send) {
        self.retired.push(Box::new(object));
    }

    /// Opens a label, which is both a debug marker and a pair of timestamps.
    pub fn begin_label(&mut self, name: &'static str) {
        if let Some(debug_utils) = &self.gpu.debug_utils {
            let text = label_text(name);
            let label = vk::DebugUtilsLabelEXT::default().label_name(&text);
            unsafe { debug_utils.cmd_begin_debug_utils_label(self.raw, &label) };
        }
        let pair = self.timed.len() as u32;
        let pair = (self.timestamps.is_some() && pair < MAX_TIMED_LABELS).then_some(pair);
        if let Some(pair) = pair {
            self.timed.push(Label { name, depth: self.open.len() as u32 });
            self.timestamp(2 * pair);
        }
        self.open.push(pair);
    }

    /// Closes the innermost open label.
    pub fn end_label(&mut self) {
        if let Some(pair) = self.open.pop().flatten() {
            self.timestamp(2 * pair + 1);
        }
        if let Some(debug_utils) = &self.gpu.debug_utils {
            unsafe { debug_utils.cmd_end_debug_utils_label(self.raw) };
        }
    }

    fn timestamp(&self, query: u32) {
        let Some(pool) = self.timestamps else { return };
        let write = || unsafe { self.device().cmd_write_timestamp2(self.raw, Stage::ALL_COMMANDS, pool, query) };
        if !self.gpu.info().is_software() {
            return write();
        }
        // A software driver does a whole pass tile by tile at its end, timestamps included, which would
        // leave no time to any draw in it. So the pass is broken off, and the timestamp stands alone.
        let interrupted = self.rendering.get().inspect(|_| self.end_rendering());
        self.memory_barrier(Access::ATTACHMENTS, Access::ATTACHMENTS);
        write();
        self.memory_barrier(Access::ATTACHMENTS, Access::ATTACHMENTS);
        if let Some(Rendering { area, color, depth, has_stencil }) = interrupted {
            let [color, depth] = [color, depth].map(|info| info.map(|info| info.load_op(vk::AttachmentLoadOp::LOAD)));
            self.begin(Rendering { area, color, depth, has_stencil });
        }
    }

    /// Transitions the attachments and begins rendering to all of them, with a viewport to match.
    pub fn begin_rendering(&self, color: Option<Attachment<'_>>, depth: Option<Attachment<'_>>) {
        let Some([width, height]) = color.or(depth).map(|attachment| attachment.image.desc.size) else { return };
        let describe = |Attachment { image, clear }: Attachment<'_>, access: Access| {
            if clear.is_some() {
                let Access(stage, flags, _) = image.last.get();
                image.last.set(Access(stage, flags, Layout::UNDEFINED));
            }
            self.transition(image, access);
            vk::RenderingAttachmentInfo::default()
                .image_view(image.view())
                .image_layout(access.2)
                .load_op(if clear.is_some() { vk::AttachmentLoadOp::CLEAR } else { vk::AttachmentLoadOp::LOAD })
                .store_op(vk::AttachmentStoreOp::STORE)
                .clear_value(clear.unwrap_or_default())
        };
        let has_stencil = depth.is_some_and(|depth| depth.image.desc.aspects().contains(vk::ImageAspectFlags::STENCIL));
        let color = color.map(|color| describe(color, Access::COLOR));
        let depth = depth.map(|depth| describe(depth, Access::DEPTH));
        let area = vk::Rect2D::from(vk::Extent2D { width, height });
        self.begin(Rendering { area, color, depth, has_stencil });
        self.viewport(vk::Viewport::default().width(width as f32).height(height as f32).max_depth(1.0));
        self.scissor(area);
    }

    fn begin(&self, rendering: Rendering) {
        let Rendering { area, color, depth, has_stencil } = &rendering;
        let mut info =
            vk::RenderingInfo::default().render_area(*area).layer_count(1).color_attachments(color.as_slice());
        if let Some(depth) = depth {
            info = info.depth_attachment(depth);
            if *has_stencil {
                info = info.stencil_attachment(depth);
            }
        }
        unsafe { self.device().cmd_begin_rendering(self.raw, &info) };
        self.rendering.set(Some(rendering));
    }

    /// Ends what [`begin_rendering`](Self::begin_rendering) began.
    pub fn end_rendering(&self) {
        self.rendering.set(None);
        unsafe { self.device().cmd_end_rendering(self.raw) };
    }

    /// Sets viewport 0.
    pub fn viewport(&self, viewport: vk::Viewport) {
        unsafe { self.device().cmd_set_viewport(self.raw, 0, &[viewport]) };
    }

    /// Sets scissor 0.
    pub fn scissor(&self, area: vk::Rect2D) {
        unsafe { self.device().cmd_set_scissor(self.raw, 0, &[area]) };
    }

    /// Binds a graphics pipeline.
    pub fn bind_pipeline(&self, pipeline: &Owned<vk::Pipeline>) {
        unsafe { self.device().cmd_bind_pipeline(self.raw, vk::PipelineBindPoint::GRAPHICS, **pipeline) };
    }

    /// Binds a descriptor set for graphics.
    ///
    /// # Safety
    /// `set` must suit set `index` of `layout`, and live until the frame has finished.
    pub unsafe fn bind_set(&self, layout: &Owned<vk::PipelineLayout>, index: u32, set: vk::DescriptorSet) {
        let point = vk::PipelineBindPoint::GRAPHICS;
        unsafe { self.device().cmd_bind_descriptor_sets(self.raw, point, **layout, index, &[set], &[]) };
    }

    /// Sets the push constants of the vertex and fragment stages.
    pub fn push<T: Pod>(&self, layout: &Owned<vk::PipelineLayout>, constants: &T) {
        let stages = vk::ShaderStageFlags::VERTEX | vk::ShaderStageFlags::FRAGMENT;
        unsafe { self.device().cmd_push_constants(self.raw, **layout, stages, 0, bytemuck::bytes_of(constants)) };
    }

    /// Binds vertex buffer 0.
    pub fn bind_vertices(&self, vertices: &Buffer) {
        unsafe { self.device().cmd_bind_vertex_buffers(self.raw, 0, &[vertices.raw()], &[0]) };
    }

    /// Binds vertex buffer 1.
    ///
    /// # Safety
    /// `buffer` must be a vertex buffer longer than `offset`, and live until the frame has finished.
    pub unsafe fn bind_instances(&self, buffer: vk::Buffer, offset: u64) {
        unsafe { self.device().cmd_bind_vertex_buffers(self.raw, 1, &[buffer], &[offset]) };
    }

    /// Binds 32-bit indices.
    pub fn bind_indices(&self, indices: &Buffer) {
        unsafe { self.device().cmd_bind_index_buffer(self.raw, indices.raw(), 0, vk::IndexType::UINT32) };
    }

    /// Draws the first `vertices` vertices for each instance.
    pub fn draw(&self, vertices: u32, instances: std::ops::Range<u32>) {
        unsafe { self.device().cmd_draw(self.raw, vertices, instances.len() as u32, 0, instances.start) };
    }

    /// Draws a range of the bound indices for each instance.
    pub fn draw_indexed(&self, indices: std::ops::Range<u32>, instances: std::ops::Range<u32>) {
        let (count, copies) = (indices.len() as u32, instances.len() as u32);
        unsafe { self.device().cmd_draw_indexed(self.raw, count, copies, indices.start, 0, instances.start) };
    }
}
