//! The one pipeline layout: set 0 is the frame's, set 1 the mask's, and set 2 a material's.

use std::sync::Arc;

use ash::vk::{self, DescriptorType as Kind};

use super::constants::{FRAME_SET, MASK_SET, MATERIAL_SET};
use super::samplers::TextureSamplers;
use super::targets::Targets;
use super::{Quality, noise};
use crate::gpu::{Commands, During, FRAMES_IN_FLIGHT, Gpu, GpuError, Image, ImageDesc, Owned};
use crate::import::Wrap;

const STAGES: vk::ShaderStageFlags =
    vk::ShaderStageFlags::from_raw(vk::ShaderStageFlags::VERTEX.as_raw() | vk::ShaderStageFlags::FRAGMENT.as_raw());
/// The frame set's bindings: the globals and the waves, then the images that `bind_frame` lists.
const FRAME_BUFFERS: [Kind; 2] = [Kind::UNIFORM_BUFFER, Kind::STORAGE_BUFFER];
const FRAME_IMAGES: usize = 8;
/// The largest push constants are a matrix.
const PUSH_BYTES: u32 = 64;

pub struct Bindings {
    pub layout: Owned<vk::PipelineLayout>,
    frame_sets: Sets,
    material: SetLayout,
    _others: (SetLayout, SetLayout),
    noise: Image,
    nearest: Owned<vk::Sampler>,
    clamped: Owned<vk::Sampler>,
    compared: Owned<vk::Sampler>,
    repeated: Owned<vk::Sampler>,
    /// Reads one mip level and not two, which halves what noise costs a CPU.
    rough: Owned<vk::Sampler>,
    textures: TextureSamplers,
}

struct SetLayout {
    raw: Owned<vk::DescriptorSetLayout>,
    kinds: Vec<Kind>,
}

/// Descriptor sets of one layout, with the pool that frees them.
pub struct Sets {
    pub raw: Vec<vk::DescriptorSet>,
    _pool: Owned<vk::DescriptorPool>,
}

impl Bindings {
    pub fn new(commands: &mut Commands, mask: &[vk::DescriptorSetLayoutBinding<'_>]) -> Result<Self, GpuError> {
        let gpu = &Arc::clone(commands.gpu());
        let binding = |(index, kind)| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(index)
                .descriptor_type(kind)
                .descriptor_count(1)
                .stage_flags(STAGES)
        };
        let frame = FRAME_BUFFERS.into_iter().chain([Kind::COMBINED_IMAGE_SAMPLER; FRAME_IMAGES]);
        let frame = SetLayout::new(gpu, "frame set", &(0..).zip(frame).map(binding).collect::<Vec<_>>())?;
        // A layout of our own outlives any one mask, and is compatible with the sets of all.
        let mask = SetLayout::new(gpu, "mask set", mask)?;
        let material = SetLayout::new(gpu, "material set", &[binding((0, Kind::COMBINED_IMAGE_SAMPLER))])?;
        let mut sets = [vk::DescriptorSetLayout::null(); 3];
        for (index, set) in [(FRAME_SET, &frame), (MASK_SET, &mask), (MATERIAL_SET, &material)] {
            sets[index as usize] = *set.raw;
        }
        let constants = [vk::PushConstantRange::default().stage_flags(STAGES).size(PUSH_BYTES)];
        let layout = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&constants);

        let sampler = |filter, mode| {
            vk::SamplerCreateInfo::default()
                .mag_filter(filter)
                .min_filter(filter)
                .address_mode_u(mode)
                .address_mode_v(mode)
                .max_lod(vk::LOD_CLAMP_NONE)
        };
        let clamped = sampler(vk::Filter::LINEAR, vk::SamplerAddressMode::CLAMP_TO_EDGE);
        let compared = clamped.compare_enable(true).compare_op(vk::CompareOp::GREATER_OR_EQUAL);
        let repeated = sampler(vk::Filter::LINEAR, vk::SamplerAddressMode::REPEAT)
            .mipmap_mode(vk::SamplerMipmapMode::LINEAR)
            .anisotropy_enable(gpu.anisotropy().is_some())
            .max_anisotropy(gpu.anisotropy().unwrap_or(1.0));
        // SAFETY: no sampler here refers to another object.
        let own = |name, info: vk::SamplerCreateInfo<'_>| unsafe { Owned::new(gpu, name, &info) };
        Ok(Self {
            // SAFETY: the set layouts were just made.
            layout: unsafe { Owned::new(gpu, "renderer", &layout) }?,
            frame_sets: frame.allocate(gpu, "frame set", FRAMES_IN_FLIGHT)?,
            material,
            _others: (frame, mask),
            noise: texture(commands, "noise", [noise::SIDE; 2], vk::Format::R8G8B8A8_UNORM, &noise::TEXTURE)?,
            nearest: own("nearest", sampler(vk::Filter::NEAREST, vk::SamplerAddressMode::CLAMP_TO_EDGE))?,
            clamped: own("clamped", clamped)?,
            compared: own("shadow comparison", compared)?,
            rough: own("rough", sampler(vk::Filter::LINEAR, vk::SamplerAddressMode::REPEAT))?,
            repeated: own("repeated", repeated)?,
            // SAFETY: it asks for anisotropy only where the device has it.
            textures: unsafe { TextureSamplers::new(gpu, repeated) }?,
        })
    }

    /// Points this frame's set at its globals, its waves and its images, and binds it.
    ///
    /// # Safety
    /// `buffers` must be a uniform and a storage buffer that live until the frame has finished.
    pub unsafe fn bind_frame(&self, commands: &Commands, buffers: [vk::DescriptorBufferInfo; 2], targets: &Targets) {
        let set = self.frame_sets.raw[commands.slot()];
        let images: [_; FRAME_IMAGES] = [
            sampled(self.noise.view(), if targets.desc.quality == Quality::Low { &self.rough } else { &self.repeated }),
            sampled(targets.shadow.view(), &self.compared),
            sampled(targets.reflection.view(), &self.clamped),
            sampled(targets.refraction.view(), &self.nearest),
            sampled(targets.foam.view(), &self.clamped),
            sampled(targets.color.view(), if targets.desc.samples == 1 { &self.clamped } else { &self.nearest }),
            sampled(*targets.depth_view, &self.nearest),
            sampled(*targets.stencil_view, &self.nearest),
        ];
        let write = |kind| vk::WriteDescriptorSet::default().dst_set(set).descriptor_type(kind);
        let buffers =
            FRAME_BUFFERS.into_iter().zip(buffers.chunks(1)).map(|(kind, info)| write(kind).buffer_info(info));
        let images = images.chunks(1).map(|info| write(Kind::COMBINED_IMAGE_SAMPLER).image_info(info));
        let writes: Vec<_> =
            (0..).zip(buffers.chain(images)).map(|(binding, write)| write.dst_binding(binding)).collect();
        // SAFETY: the last frame that used this slot's set has finished.
        unsafe {
            commands.gpu().device().update_descriptor_sets(&writes, &[]);
            commands.bind_set(&self.layout, FRAME_SET, set);
        }
    }

    /// One material set for each image.
    pub fn material_sets(&self, gpu: &Arc<Gpu>, name: &str, images: &[(Image, [Wrap; 2])]) -> Result<Sets, GpuError> {
        let sets = self.material.allocate(gpu, name, images.len())?;
        for (&set, (image, wrap)) in sets.raw.iter().zip(images) {
            let info = [sampled(image.view(), self.textures.get(*wrap))];
            let write = vk::WriteDescriptorSet::default().dst_set(set).descriptor_type(Kind::COMBINED_IMAGE_SAMPLER);
            // SAFETY: the set is new.
            unsafe { gpu.device().update_descriptor_sets(&[write.image_info(&info)], &[]) };
        }
        Ok(sets)
    }
}

impl SetLayout {
    fn new(gpu: &Arc<Gpu>, name: &str, bindings: &[vk::DescriptorSetLayoutBinding<'_>]) -> Result<Self, GpuError> {
        // SAFETY: no binding has an immutable sampler.
        let raw = unsafe { Owned::new(gpu, name, &vk::DescriptorSetLayoutCreateInfo::default().bindings(bindings)) }?;
        Ok(Self { raw, kinds: bindings.iter().map(|binding| binding.descriptor_type).collect() })
    }

    fn allocate(&self, gpu: &Arc<Gpu>, name: &str, count: usize) -> Result<Sets, GpuError> {
        let sizes: Vec<_> =
            self.kinds.iter().map(|&ty| vk::DescriptorPoolSize { ty, descriptor_count: count as u32 }).collect();
        let pool = vk::DescriptorPoolCreateInfo::default().max_sets(count as u32).pool_sizes(&sizes);
        // SAFETY: the structure holds no handle.
        let pool = unsafe { Owned::new(gpu, name, &pool) }?;
        let layouts = vec![*self.raw; count];
        let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(*pool).set_layouts(&layouts);
        // SAFETY: the pool was made for just these sets.
        let raw = unsafe { gpu.device().allocate_descriptor_sets(&info) }.during(name)?;
        raw.iter().enumerate().for_each(|(index, &set)| unsafe { gpu.name(set, &format!("{name} {index}")) });
        Ok(Sets { raw, _pool: pool })
    }
}

/// An image with all its mip levels, from four bytes a texel.
pub fn texture(
    commands: &mut Commands,
    name: &str,
    size: [u32; 2],
    format: vk::Format,
    texels: &[u8],
) -> Result<Image, GpuError> {
    let usage = vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::TRANSFER_DST | vk::ImageUsageFlags::TRANSFER_SRC;
    let levels = size[0].max(size[1]).ilog2() + 1;
    let image = Image::new(commands.gpu(), name, ImageDesc { levels, ..ImageDesc::new(size, format, usage) })?;
    commands.upload_image(name, &image, texels)?;
    Ok(image)
}

fn sampled(image_view: vk::ImageView, sampler: &vk::Sampler) -> vk::DescriptorImageInfo {
    vk::DescriptorImageInfo { sampler: *sampler, image_view, image_layout: vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL }
}
