//! The bare engine that the masks and the baselines share: its layout, its pipelines and its buffers.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use ash::vk;
use dryhull::gpu::{Buffer, Commands, Formats, Gpu, Image, Owned, PipelineDesc, VertexLayout};
use dryhull::hull::Mesh;
use gpu_allocator::MemoryLocation;

use super::view::{Instance, View};

macro_rules! spirv {
    ($name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/bench/", $name, ".spv")).as_slice()
    };
}
pub(super) use spirv;

/// Set 0 is the mask's. Each of these has one binding.
pub const BUFFER_SET: u32 = 1;
pub const IMAGE_SET: u32 = 2;
const KINDS: [vk::DescriptorType; 2] = [vk::DescriptorType::STORAGE_BUFFER, vk::DescriptorType::COMBINED_IMAGE_SAMPLER];

pub struct Engine {
    pub gpu: Arc<Gpu>,
    pub view: View,
    /// Those of the pass in which the sea is drawn.
    pub formats: Formats,
    /// Whether the sea is drawn in the id picture's colours.
    id: bool,
    pub layout: Owned<vk::PipelineLayout>,
    set_layouts: [Owned<vk::DescriptorSetLayout>; 2],
    pool: Owned<vk::DescriptorPool>,
}

impl Engine {
    /// # Safety
    /// `mask_layout` must be alive, and of `gpu`.
    pub unsafe fn new(
        gpu: &Arc<Gpu>,
        mask_layout: vk::DescriptorSetLayout,
        view: View,
        samples: u32,
        id: bool,
    ) -> Result<Self> {
        const SETS: u32 = 4;
        let stages = vk::ShaderStageFlags::VERTEX | vk::ShaderStageFlags::FRAGMENT;
        let [buffer_layout, image_layout] = KINDS.map(|kind| {
            let binding = [vk::DescriptorSetLayoutBinding::default()
                .descriptor_count(1)
                .descriptor_type(kind)
                .stage_flags(stages)];
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&binding);
            unsafe { Owned::<vk::DescriptorSetLayout>::new(gpu, "bench", &info) }
        });
        let set_layouts = [buffer_layout?, image_layout?];
        let sizes = KINDS.map(|ty| vk::DescriptorPoolSize { ty, descriptor_count: SETS });
        let pool = vk::DescriptorPoolCreateInfo::default().max_sets(SETS).pool_sizes(&sizes);
        let pool = unsafe { Owned::new(gpu, "bench", &pool) }?;
        let constants = [vk::PushConstantRange::default().stage_flags(stages).size(size_of::<View>() as u32)];
        let sets = [mask_layout, *set_layouts[0], *set_layouts[1]];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&constants);
        let (color, depth, stencil) = (vk::Format::R8G8B8A8_SRGB, vk::Format::D32_SFLOAT, vk::Format::UNDEFINED);
        let formats = Formats { color, depth, stencil, samples };
        Ok(Self {
            gpu: Arc::clone(gpu),
            view,
            formats,
            id,
            layout: unsafe { Owned::new(gpu, "bench", &info) }?,
            set_layouts,
            pool,
        })
    }

    /// An opaque pipeline for plain positions, depth-tested if it has depth.
    pub fn pipeline(
        &self,
        name: &str,
        [vertex, fragment]: [&[u8]; 2],
        formats: Formats,
        cull: vk::CullModeFlags,
    ) -> Result<Owned<vk::Pipeline>> {
        let has_depth = formats.depth != vk::Format::UNDEFINED;
        let desc = PipelineDesc {
            name,
            layout: *self.layout,
            formats,
            vertex,
            fragment: Some(fragment),
            constants: &[self.id.into(), formats.samples],
            vertices: VertexLayout {
                vertex_stride: 12,
                vertex: &[(vk::Format::R32G32B32_SFLOAT, 0)],
                ..VertexLayout::default()
            },
            topology: vk::PrimitiveTopology::TRIANGLE_LIST,
            cull,
            depth_stencil: vk::PipelineDepthStencilStateCreateInfo::default()
                .depth_test_enable(has_depth)
                .depth_write_enable(has_depth)
                .depth_compare_op(vk::CompareOp::GREATER),
            blend: vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA),
        };
        Ok(unsafe { desc.create(&self.gpu) }?)
    }

    pub fn sea_pipeline(&self, name: &str, fragment: &[u8]) -> Result<Owned<vk::Pipeline>> {
        self.pipeline(name, [spirv!("sea.vert"), fragment], self.formats, vk::CullModeFlags::NONE)
    }

    /// A buffer for the CPU to fill each frame, and a set that holds it.
    pub fn storage(&self, name: &str, bytes: usize) -> Result<(Buffer, vk::DescriptorSet)> {
        let buffer =
            Buffer::new(&self.gpu, name, bytes, vk::BufferUsageFlags::STORAGE_BUFFER, MemoryLocation::CpuToGpu)?;
        let whole = [vk::DescriptorBufferInfo::default().buffer(buffer.raw()).range(vk::WHOLE_SIZE)];
        Ok((buffer, self.set(BUFFER_SET, vk::WriteDescriptorSet::default().buffer_info(&whole))?))
    }

    pub fn image_set(&self, image: &Image, sampler: &Owned<vk::Sampler>) -> Result<vk::DescriptorSet> {
        let image_layout = vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL;
        let info = [vk::DescriptorImageInfo { sampler: **sampler, image_view: image.view(), image_layout }];
        self.set(IMAGE_SET, vk::WriteDescriptorSet::default().image_info(&info))
    }

    fn set(&self, number: u32, write: vk::WriteDescriptorSet) -> Result<vk::DescriptorSet> {
        let (device, at) = (self.gpu.device(), number as usize - 1);
        let layouts = [*self.set_layouts[at]];
        let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(*self.pool).set_layouts(&layouts);
        let set = unsafe { device.allocate_descriptor_sets(&info) }?[0];
        unsafe { device.update_descriptor_sets(&[write.dst_set(set).descriptor_type(KINDS[at])], &[]) };
        Ok(set)
    }

    pub fn bind(&self, commands: &Commands, pipeline: &Owned<vk::Pipeline>) {
        commands.bind_pipeline(pipeline);
        commands.push(&self.layout, &self.view);
    }
}

/// One mesh for each hull, and copies of them to draw.
pub struct Instanced {
    vertices: Buffer,
    indices: Buffer,
    meshes: Vec<Range<u32>>,
    buffer: Buffer,
    set: vk::DescriptorSet,
    instances: Vec<Instance>,
    /// Each hull that has instances, with their range.
    runs: Vec<(usize, Range<u32>)>,
}

impl Instanced {
    pub fn new(engine: &Engine, commands: &mut Commands, meshes: &[Mesh], most: usize) -> Result<Self> {
        let mut all = Mesh::default();
        let append = |mesh| {
            let first = 3 * all.triangles.len() as u32;
            all.append(mesh);
            first..3 * all.triangles.len() as u32
        };
        let meshes = meshes.iter().map(append).collect();
        let (buffer, set) = engine.storage("instances", most * size_of::<Instance>())?;
        Ok(Self {
            vertices: commands.upload_buffer("hull vertices", &all.positions, vk::BufferUsageFlags::VERTEX_BUFFER)?,
            indices: commands.upload_buffer("hull indices", &all.triangles, vk::BufferUsageFlags::INDEX_BUFFER)?,
            meshes,
            buffer,
            set,
            instances: Vec::new(),
            runs: Vec::new(),
        })
    }

    /// Replaces the instances, which come in the order of their hulls.
    pub fn place(&mut self, instances: impl Iterator<Item = (usize, Instance)>) {
        self.instances.clear();
        self.runs.clear();
        for (at, (hull, instance)) in (0..).zip(instances) {
            self.instances.push(instance);
            match self.runs.last_mut() {
                Some((last, run)) if *last == hull => run.end += 1,
                _ => self.runs.push((hull, at..at + 1)),
            }
        }
        self.buffer.write(0, &self.instances);
    }

    pub fn draw(&self, engine: &Engine, commands: &Commands, pipeline: &Owned<vk::Pipeline>) {
        engine.bind(commands, pipeline);
        unsafe { commands.bind_set(&engine.layout, BUFFER_SET, self.set) };
        commands.bind_vertices(&self.vertices);
        commands.bind_indices(&self.indices);
        for (hull, run) in &self.runs {
            commands.draw_indexed(self.meshes[*hull].clone(), run.clone());
        }
    }
}
