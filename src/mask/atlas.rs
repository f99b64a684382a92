//! The one 3D image that holds every hull, since descriptor indexing is not everywhere.

use std::sync::Arc;

use ash::vk;

use super::MaskError;
use super::error::{failed, require};
use super::host::{Context, Owned};
use super::memory::{Allocation, Memory, MemoryRequest};
use super::packer::{Packer, Region};
use crate::hull::Volume;

/// Every device can filter and copy to a 3D image of this format.
const FORMAT: vk::Format = vk::Format::R8_UNORM;
/// The shader's packed coordinates have 12 bits for y and z.
const MAX_SIDE: u32 = 1 << 12;
/// No device has to allow a larger allocation.
const MAX_BYTES: u64 = 1 << 30;
const WHOLE: vk::ImageSubresourceRange = vk::ImageSubresourceRange {
    aspect_mask: vk::ImageAspectFlags::COLOR,
    base_mip_level: 0,
    level_count: 1,
    base_array_layer: 0,
    layer_count: 1,
};

pub(super) struct Atlas {
    pub sampler: Owned<vk::Sampler>,
    pub view: Owned<vk::ImageView>,
    image: Owned<vk::Image>,
    _allocation: Allocation,
    pub size: [u32; 3],
    packer: Packer,
}

impl Atlas {
    pub fn new(context: &Arc<Context>, bytes: u64) -> Result<Self, MaskError> {
        require((1..=MAX_BYTES).contains(&bytes), "atlas_bytes is 0, or over 1 GiB")?;
        let device = &context.device;
        let size = size_for(bytes, context.limits.max_image_dimension3_d.min(MAX_SIDE));
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_3D)
            .format(FORMAT)
            .extent(extent(size))
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::TRANSFER_DST);
        let image = unsafe { device.create_image(&info, None) }.map_err(failed("vkCreateImage"))?;
        let image = context.own(image, "atlas", ash::Device::destroy_image);
        let requirements = unsafe { device.get_image_memory_requirements(*image) };
        let request = MemoryRequest { name: "atlas", requirements, mapped: false, linear: false };
        let allocation = Allocation::new(context, request)?;
        let Memory { memory, offset, .. } = allocation.memory;
        unsafe { device.bind_image_memory(*image, memory, offset) }.map_err(failed("vkBindImageMemory"))?;

        let info = vk::ImageViewCreateInfo::default()
            .image(*image)
            .view_type(vk::ImageViewType::TYPE_3D)
            .format(FORMAT)
            .subresource_range(WHOLE);
        let view = unsafe { device.create_image_view(&info, None) }.map_err(failed("vkCreateImageView"))?;
        let view = context.own(view, "atlas view", ash::Device::destroy_image_view);

        let info = vk::SamplerCreateInfo::default()
            .mag_filter(vk::Filter::LINEAR)
            .min_filter(vk::Filter::LINEAR)
            .max_lod(vk::LOD_CLAMP_NONE)
            .address_mode_u(vk::SamplerAddressMode::CLAMP_TO_EDGE)
            .address_mode_v(vk::SamplerAddressMode::CLAMP_TO_EDGE)
            .address_mode_w(vk::SamplerAddressMode::CLAMP_TO_EDGE);
        let sampler = unsafe { device.create_sampler(&info, None) }.map_err(failed("vkCreateSampler"))?;
        let sampler = context.own(sampler, "atlas sampler", ash::Device::destroy_sampler);
        Ok(Self { sampler, view, image, _allocation: allocation, size, packer: Packer::new(size) })
    }

    pub fn allocate(&mut self, size: [u32; 3]) -> Result<Region, MaskError> {
        self.packer.allocate(size).ok_or(MaskError::AtlasFull { size })
    }

    pub fn free(&mut self, region: Region) {
        self.packer.free(region);
    }

    /// Records copies into the atlas, between the barriers that keep them apart from every reader.
    /// `staged` is a buffer with the offset of each region in it.
    ///
    /// # Safety
    /// `commands` must be recording, outside a render pass.
    pub unsafe fn upload(
        &self,
        device: &ash::Device,
        commands: vk::CommandBuffer,
        first_use: bool,
        staged: Option<(vk::Buffer, &[(usize, Region)])>,
    ) {
        use vk::{AccessFlags as Access, ImageLayout as Layout, PipelineStageFlags as Stage};
        let reading = (Layout::SHADER_READ_ONLY_OPTIMAL, Stage::ALL_COMMANDS, Access::SHADER_READ);
        let writing = (Layout::TRANSFER_DST_OPTIMAL, Stage::TRANSFER, Access::TRANSFER_WRITE);
        let transition = |from: (Layout, Stage, Access), to: (Layout, Stage, Access)| {
            let barrier = vk::ImageMemoryBarrier::default()
                .image(*self.image)
                .subresource_range(WHOLE)
                .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
                .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
                .old_layout(from.0)
                .src_access_mask(from.2)
                .new_layout(to.0)
                .dst_access_mask(to.2);
            unsafe { device.cmd_pipeline_barrier(commands, from.1, to.1, <_>::default(), &[], &[], &[barrier]) };
        };

        transition((if first_use { Layout::UNDEFINED } else { reading.0 }, reading.1, Access::empty()), writing);
        if let Some((buffer, regions)) = staged.filter(|(_, regions)| !regions.is_empty()) {
            let copies: Vec<_> = regions.iter().map(|&(offset, region)| copy(offset, region)).collect();
            unsafe { device.cmd_copy_buffer_to_image(commands, buffer, *self.image, writing.0, &copies) };
        }
        transition(writing, reading);
    }
}

/// As wide as the largest volume. It grows in depth, then in height, as far as the device allows.
fn size_for(bytes: u64, max_side: u32) -> [u32; 3] {
    let side = u64::from(Volume::MAX_SIDE);
    let depth = bytes.div_ceil(side * side).min(max_side.into());
    let height = bytes.div_ceil(side * depth).clamp(side, max_side.into());
    [side, height, depth].map(|side| side as u32)
}

fn extent([width, height, depth]: [u32; 3]) -> vk::Extent3D {
    vk::Extent3D { width, height, depth }
}

fn copy(offset: usize, region: Region) -> vk::BufferImageCopy {
    let [x, y, z] = region.corner.map(|at| at as i32);
    vk::BufferImageCopy::default()
        .buffer_offset(offset as u64)
        .image_subresource(vk::ImageSubresourceLayers::default().aspect_mask(WHOLE.aspect_mask).layer_count(1))
        .image_offset(vk::Offset3D { x, y, z })
        .image_extent(extent(region.size))
}
