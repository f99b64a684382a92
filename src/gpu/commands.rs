//! A command buffer that is recording: labels, barriers, rendering and copies.
//!
//! Each method is one or two Vulkan calls. Their safety is the crate's own to keep: what is recorded
//! must live until the frame has finished, and the validation layer checks that in every test.

use std::any::Any;
use std::sync::Arc;

use ash::vk::{self, AccessFlags2 as Flags, ImageLayout as Layout, PipelineStageFlags2 as Stage};
use bytemuck::Pod;
use gpu_allocator::MemoryLocation;

use super::device::label_text;
use super::{Buffer, Gpu, GpuError, Image};

pub(super) const MAX_TIMED_LABELS: u32 = 64;

/// One side of a barrier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access(Stage, Flags, Layout);

impl Access {
    pub const NONE: Self = Self(Stage::NONE, Flags::NONE, Layout::UNDEFINED);
    /// Chains a swapchain image's first barrier to the wait for its semaphore.
    pub const ACQUIRED: Self = Self(Stage::COLOR_ATTACHMENT_OUTPUT, Flags::NONE, Layout::UNDEFINED);
    pub const COLOR: Self = Self(
        Stage::COLOR_ATTACHMENT_OUTPUT,
        Flags::from_raw(Flags::COLOR_ATTACHMENT_READ.as_raw() | Flags::COLOR_ATTACHMENT_WRITE.as_raw()),
        Layout::COLOR_ATTACHMENT_OPTIMAL,
    );
    pub const DEPTH: Self = Self(
        Stage::from_raw(Stage::EARLY_FRAGMENT_TESTS.as_raw() | Stage::LATE_FRAGMENT_TESTS.as_raw()),
        Flags::from_raw(Flags::DEPTH_STENCIL_ATTACHMENT_READ.as_raw() | Flags::DEPTH_STENCIL_ATTACHMENT_WRITE.as_raw()),
        Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
    );
    pub const SAMPLED: Self = Self(
        Stage::from_raw(Stage::VERTEX_SHADER.as_raw() | Stage::FRAGMENT_SHADER.as_raw()),
        Flags::SHADER_READ,
        Layout::SHADER_READ_ONLY_OPTIMAL,
    );
    pub const COPY_FROM: Self = Self(Stage::ALL_TRANSFER, Flags::TRANSFER_READ, Layout::TRANSFER_SRC_OPTIMAL);
    pub const COPY_TO: Self = Self(Stage::ALL_TRANSFER, Flags::TRANSFER_WRITE, Layout::TRANSFER_DST_OPTIMAL);
    pub const PRESENT: Self = Self(Stage::COLOR_ATTACHMENT_OUTPUT, Flags::NONE, Layout::PRESENT_SRC_KHR);
    const VERTICES: Self = Self(
        Stage::VERTEX_INPUT,
        Flags::from_raw(Flags::VERTEX_ATTRIBUTE_READ.as_raw() | Flags::INDEX_READ.as_raw()),
        Layout::UNDEFINED,
    );
    const HOST: Self = Self(Stage::HOST, Flags::HOST_READ, Layout::UNDEFINED);
}

/// An image to draw into, and what to clear it to. With no `clear`, it keeps its content.
#[derive(Clone, Copy)]
pub struct Attachment<'a> {
    pub image: &'a Image,
    pub clear: Option<vk::ClearValue>,
}

impl<'a> From<&'a Image> for Attachment<'a> {
    fn from(image: &'a Image) -> Self {
        Self { image, clear: None }
    }
}

pub(super) struct Label {
    pub name: &'static str,
    pub depth: u32,
}

pub struct Commands {
    gpu: Arc<Gpu>,
    raw: vk::CommandBuffer,
    slot: usize,
    timestamps: Option<vk::QueryPool>,
    pub(super) timed: Vec<Label>,
    /// For each open label, its pair of queries.
    open: Vec<Option<u32>>,
    retired: Vec<Box<dyn Any + Send>>,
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
    pub(super) fn new(gpu: &Arc<Gpu>, raw: vk::CommandBuffer, slot: usize, timestamps: Option<vk::QueryPool>) -> Self {
        if let Some(pool) = timestamps {
            unsafe { gpu.device().cmd_reset_query_pool(raw, pool, 0, 2 * MAX_TIMED_LABELS) };
        }
        let (timed, open, retired) = Default::default();
        Self { gpu: Arc::clone(gpu), raw, slot, timestamps, timed, open, retired, is_submitted: false }
    }

    pub fn raw(&self) -> vk::CommandBuffer {
        self.raw
    }

    /// Which of the frames in flight this is.
    pub fn slot(&self) -> usize {
        self.slot
    }

    pub fn gpu(&self) -> &Arc<Gpu> {
        &self.gpu
    }

    fn device(&self) -> &ash::Device {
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

    pub fn end_label(&mut self) {
        if let Some(pair) = self.open.pop().flatten() {
            self.timestamp(2 * pair + 1);
        }
        if let Some(debug_utils) = &self.gpu.debug_utils {
            unsafe { debug_utils.cmd_end_debug_utils_label(self.raw) };
        }
    }

    fn timestamp(&self, query: u32) {
        if let Some(pool) = self.timestamps {
            unsafe { self.device().cmd_write_timestamp2(self.raw, Stage::ALL_COMMANDS, pool, query) };
        }
    }

    /// Orders the next use of `image` after its last one.
    pub fn transition(&self, image: &Image, to: Access) {
        let from = image.last.replace(to);
        if (from, to) != (Access::SAMPLED, Access::SAMPLED) {
            self.image_barrier(image, image.range(), from, to);
        }
    }

    fn image_barrier(&self, image: &Image, range: vk::ImageSubresourceRange, from: Access, to: Access) {
        let barriers = [vk::ImageMemoryBarrier2::default()
            .src_stage_mask(from.0)
            .src_access_mask(from.1)
            .old_layout(from.2)
            .dst_stage_mask(to.0)
            .dst_access_mask(to.1)
            .new_layout(to.2)
            .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .image(image.raw())
            .subresource_range(range)];
        let dependency = vk::DependencyInfo::default().image_memory_barriers(&barriers);
        unsafe { self.device().cmd_pipeline_barrier2(self.raw, &dependency) };
    }

    fn memory_barrier(&self, from: Access, to: Access) {
        let barriers = [vk::MemoryBarrier2::default()
            .src_stage_mask(from.0)
            .src_access_mask(from.1)
            .dst_stage_mask(to.0)
            .dst_access_mask(to.1)];
        unsafe {
            self.device().cmd_pipeline_barrier2(self.raw, &vk::DependencyInfo::default().memory_barriers(&barriers))
        };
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
        let mut info =
            vk::RenderingInfo::default().render_area(area).layer_count(1).color_attachments(color.as_slice());
        if let Some(depth) = &depth {
            info = info.depth_attachment(depth);
            if has_stencil {
                info = info.stencil_attachment(depth);
            }
        }
        let viewport = vk::Viewport::default().width(width as f32).height(height as f32).max_depth(1.0);
        unsafe {
            self.device().cmd_begin_rendering(self.raw, &info);
            self.device().cmd_set_viewport(self.raw, 0, &[viewport]);
        }
        self.scissor(area);
    }

    pub fn end_rendering(&self) {
        unsafe { self.device().cmd_end_rendering(self.raw) };
    }

    pub fn scissor(&self, area: vk::Rect2D) {
        unsafe { self.device().cmd_set_scissor(self.raw, 0, &[area]) };
    }

    pub fn bind_pipeline(&self, pipeline: vk::Pipeline) {
        unsafe { self.device().cmd_bind_pipeline(self.raw, vk::PipelineBindPoint::GRAPHICS, pipeline) };
    }

    pub fn bind_set(&self, layout: vk::PipelineLayout, index: u32, set: vk::DescriptorSet) {
        let point = vk::PipelineBindPoint::GRAPHICS;
        unsafe { self.device().cmd_bind_descriptor_sets(self.raw, point, layout, index, &[set], &[]) };
    }

    pub fn push<T: Pod>(&self, layout: vk::PipelineLayout, constants: &T) {
        let stages = vk::ShaderStageFlags::VERTEX | vk::ShaderStageFlags::FRAGMENT;
        unsafe { self.device().cmd_push_constants(self.raw, layout, stages, 0, bytemuck::bytes_of(constants)) };
    }

    pub fn bind_vertices(&self, vertices: &Buffer) {
        unsafe { self.device().cmd_bind_vertex_buffers(self.raw, 0, &[vertices.raw()], &[0]) };
    }

    pub fn bind_instances(&self, buffer: vk::Buffer, offset: u64) {
        unsafe { self.device().cmd_bind_vertex_buffers(self.raw, 1, &[buffer], &[offset]) };
    }

    pub fn bind_indices(&self, indices: &Buffer) {
        unsafe { self.device().cmd_bind_index_buffer(self.raw, indices.raw(), 0, vk::IndexType::UINT32) };
    }

    pub fn draw(&self, vertices: u32, instances: std::ops::Range<u32>) {
        unsafe { self.device().cmd_draw(self.raw, vertices, instances.len() as u32, 0, instances.start) };
    }

    pub fn draw_indexed(&self, indices: std::ops::Range<u32>, instances: std::ops::Range<u32>) {
        let (count, copies) = (indices.len() as u32, instances.len() as u32);
        unsafe { self.device().cmd_draw_indexed(self.raw, count, copies, indices.start, 0, instances.start) };
    }

    /// A device-local buffer of vertices or indices.
    pub fn upload_buffer<T: Pod>(
        &mut self,
        name: &str,
        data: &[T],
        usage: vk::BufferUsageFlags,
    ) -> Result<Buffer, GpuError> {
        let usage = usage | vk::BufferUsageFlags::TRANSFER_DST;
        let buffer = Buffer::new(&self.gpu, name, size_of_val(data), usage, MemoryLocation::GpuOnly)?;
        if !data.is_empty() {
            let staging = self.stage(name, data)?;
            let region = vk::BufferCopy::default().size(size_of_val(data) as u64);
            unsafe { self.device().cmd_copy_buffer(self.raw, staging, buffer.raw(), &[region]) };
            self.memory_barrier(Access::COPY_TO, Access::VERTICES);
        }
        Ok(buffer)
    }

    /// Fills the first level of `image`, and each further one from the level before.
    pub fn upload_image(&mut self, name: &str, image: &Image, texels: &[u8]) -> Result<(), GpuError> {
        let staging = self.stage(name, texels)?;
        self.transition(image, Access::COPY_TO);
        let (to, from) = (Access::COPY_TO.2, Access::COPY_FROM.2);
        unsafe { self.device().cmd_copy_buffer_to_image(self.raw, staging, image.raw(), to, &[whole_copy(image)]) };
        let corners = |level: u32| {
            let [x, y] = image.desc.size.map(|side| (side >> level).max(1) as i32);
            [vk::Offset3D::default(), vk::Offset3D { x, y, z: 1 }]
        };
        for level in 0..image.desc.levels {
            if level > 0 {
                let blit = vk::ImageBlit::default()
                    .src_subresource(color_level(level - 1))
                    .src_offsets(corners(level - 1))
                    .dst_subresource(color_level(level))
                    .dst_offsets(corners(level));
                let raw = image.raw();
                unsafe { self.device().cmd_blit_image(self.raw, raw, from, raw, to, &[blit], vk::Filter::LINEAR) };
            }
            let range = image.range().base_mip_level(level).level_count(1);
            self.image_barrier(image, range, Access::COPY_TO, Access::COPY_FROM);
        }
        image.last.set(Access::COPY_FROM);
        self.transition(image, Access::SAMPLED);
        Ok(())
    }

    /// Copies a colour image to a buffer that the CPU reads once the frame has finished.
    pub fn download_image(&self, image: &Image, buffer: &Buffer) {
        self.transition(image, Access::COPY_FROM);
        self.memory_barrier(Access::COPY_TO, Access::COPY_TO);
        let layout = Access::COPY_FROM.2;
        unsafe {
            self.device().cmd_copy_image_to_buffer(self.raw, image.raw(), layout, buffer.raw(), &[whole_copy(image)])
        };
        self.memory_barrier(Access::COPY_TO, Access::HOST);
    }

    fn stage<T: Pod>(&mut self, name: &str, data: &[T]) -> Result<vk::Buffer, GpuError> {
        let staging = Buffer::with(&self.gpu, &format!("{name} staging"), data, vk::BufferUsageFlags::TRANSFER_SRC)?;
        let raw = staging.raw();
        self.retire(staging);
        Ok(raw)
    }
}

fn color_level(level: u32) -> vk::ImageSubresourceLayers {
    vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).mip_level(level).layer_count(1)
}

fn whole_copy(image: &Image) -> vk::BufferImageCopy {
    let [width, height] = image.desc.size;
    vk::BufferImageCopy::default().image_subresource(color_level(0)).image_extent(vk::Extent3D {
        width,
        height,
        depth: 1,
    })
}
