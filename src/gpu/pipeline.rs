//! Graphics pipelines for dynamic rendering.

use std::io::Cursor;
use std::sync::Arc;

use ash::vk;

use super::{Gpu, GpuError, Owned};

/// The attachments that a pipeline draws to. `UNDEFINED` stands for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Formats {
    /// The one colour attachment.
    pub color: vk::Format,
    /// The depth attachment.
    pub depth: vk::Format,
    /// The stencil attachment.
    pub stencil: vk::Format,
    /// Samples a pixel.
    pub samples: u32,
}

/// What a vertex shader reads. Binding 0 has the vertices and binding 1 the instances.
#[derive(Clone, Copy, Debug, Default)]
pub struct VertexLayout {
    /// The bytes in a vertex, or 0 for no binding.
    pub vertex_stride: u32,
    /// The format and offset of each of the first locations.
    pub vertex: &'static [(vk::Format, u32)],
    /// The bytes in an instance, or 0 for no binding.
    pub instance_stride: u32,
    /// How many `vec4`s of the instance take the locations after those.
    pub instance_vectors: u32,
}

/// What differs between pipelines. All have a dynamic viewport and scissor.
pub struct PipelineDesc<'a> {
    /// Its name in validation messages and captures.
    pub name: &'a str,
    /// Its descriptor sets and push constants.
    pub layout: vk::PipelineLayout,
    /// What it draws to.
    pub formats: Formats,
    /// The vertex shader, as SPIR-V.
    pub vertex: &'a [u8],
    /// The fragment shader, as SPIR-V, if there is one.
    pub fragment: Option<&'a [u8]>,
    /// The specialisation constants of both stages, by id.
    pub constants: &'a [u32],
    /// The vertex input.
    pub vertices: VertexLayout,
    /// The primitives.
    pub topology: vk::PrimitiveTopology,
    /// The faces that are left out.
    pub cull: vk::CullModeFlags,
    /// The depth and stencil tests.
    pub depth_stencil: vk::PipelineDepthStencilStateCreateInfo<'static>,
    /// How the colour attachment is written.
    pub blend: vk::PipelineColorBlendAttachmentState,
}

impl PipelineDesc<'_> {
    /// Makes the pipeline.
    ///
    /// # Safety
    /// `layout` must be alive and of `gpu`, and the shaders must be valid SPIR-V that suits it.
    pub unsafe fn create(&self, gpu: &Arc<Gpu>) -> Result<Owned<vk::Pipeline>, GpuError> {
        let entry = |id| vk::SpecializationMapEntry { constant_id: id, offset: 4 * id, size: 4 };
        let entries: Vec<_> = (0..self.constants.len() as u32).map(entry).collect();
        let constants =
            vk::SpecializationInfo::default().map_entries(&entries).data(bytemuck::cast_slice(self.constants));
        let mut modules = vec![(vk::ShaderStageFlags::VERTEX, self.module(gpu, "vertex", self.vertex)?)];
        if let Some(fragment) = self.fragment {
            modules.push((vk::ShaderStageFlags::FRAGMENT, self.module(gpu, "fragment", fragment)?));
        }
        let stage = vk::PipelineShaderStageCreateInfo::default().name(c"main").specialization_info(&constants);
        let stages: Vec<_> = modules.iter().map(|(flag, module)| stage.stage(*flag).module(**module)).collect();

        let VertexLayout { vertex_stride, vertex, instance_stride, instance_vectors } = self.vertices;
        let per_vertex = vertex.iter().map(|&(format, offset)| (0, format, offset));
        let per_instance = (0..instance_vectors).map(|index| (1, vk::Format::R32G32B32A32_SFLOAT, 16 * index));
        let attribute = |(location, (binding, format, offset))| vk::VertexInputAttributeDescription {
            location,
            binding,
            format,
            offset,
        };
        let attributes: Vec<_> = (0..).zip(per_vertex.chain(per_instance)).map(attribute).collect();
        let binding = |(binding, stride, input_rate)| vk::VertexInputBindingDescription { binding, stride, input_rate };
        let bindings =
            [(0, vertex_stride, vk::VertexInputRate::VERTEX), (1, instance_stride, vk::VertexInputRate::INSTANCE)];
        let bindings: Vec<_> = bindings.into_iter().map(binding).filter(|binding| binding.stride > 0).collect();
        let vertex_input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&bindings)
            .vertex_attribute_descriptions(&attributes);

        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(self.topology);
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let raster = vk::PipelineRasterizationStateCreateInfo::default().cull_mode(self.cull).line_width(1.0);
        let samples = vk::SampleCountFlags::from_raw(self.formats.samples);
        let multisample = vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(samples);
        let color = Some(self.formats.color).filter(|&format| format != vk::Format::UNDEFINED);
        let blends = color.map(|_| self.blend);
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(blends.as_slice());
        let dynamic = [vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR];
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&dynamic);
        let mut rendering = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(color.as_slice())
            .depth_attachment_format(self.formats.depth)
            .stencil_attachment_format(self.formats.stencil);

        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&vertex_input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&multisample)
            .depth_stencil_state(&self.depth_stencil)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(self.layout)
            .push_next(&mut rendering);
        // SAFETY: the caller vouches for the layout and the shaders.
        unsafe { Owned::new(gpu, self.name, &info) }
    }

    fn module(&self, gpu: &Arc<Gpu>, stage: &str, spirv: &[u8]) -> Result<Owned<vk::ShaderModule>, GpuError> {
        let words = ash::util::read_spv(&mut Cursor::new(spirv)).expect("build.rs wrote whole SPIR-V words");
        let info = vk::ShaderModuleCreateInfo::default().code(&words);
        // SAFETY: the caller of `create` vouches for the SPIR-V.
        unsafe { Owned::new(gpu, &format!("{} {stage} shader", self.name), &info) }
    }
}
