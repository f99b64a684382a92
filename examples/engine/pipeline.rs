//! Shaders, compiled as the program runs, and pipelines that draw plain lists of positions.

use anyhow::Result;
use ash::vk;
use shaderc::ShaderKind;

use super::{Buffer, Gpu, Objects, Pass};

const STAGES: vk::ShaderStageFlags = vk::ShaderStageFlags::ALL_GRAPHICS;

/// Compiles GLSL, or HLSL, with `includes` as pairs of a name and a text.
pub fn compile(
    source: &str,
    kind: ShaderKind,
    language: shaderc::SourceLanguage,
    includes: &[(&str, &str)],
) -> Result<Vec<u32>> {
    let mut options = shaderc::CompileOptions::new()?;
    options.set_source_language(language);
    options.set_target_env(shaderc::TargetEnv::Vulkan, shaderc::EnvVersion::Vulkan1_1 as u32);
    options.set_warnings_as_errors();
    options.set_include_callback(|name, _, _, _| {
        let known =
            includes.iter().chain(&[("frame.glsl", include_str!("frame.glsl"))]).find(|include| include.0 == name);
        let content = known.ok_or("no such include")?.1.into();
        Ok(shaderc::ResolvedInclude { resolved_name: name.into(), content })
    });
    Ok(shaderc::Compiler::new()?
        .compile_into_spirv(source, kind, "shader", "main", Some(&options))?
        .as_binary()
        .to_vec())
}

/// What differs between the engine's pipelines.
#[derive(Clone, Copy, Default)]
pub struct Shaders<'a> {
    /// The vertex shader's GLSL.
    pub vertex: &'a str,
    /// The fragment shader's GLSL.
    pub fragment: &'a str,
    /// What they may include, by name.
    pub includes: &'a [(&'a str, &'a str)],
    /// Their descriptor sets.
    pub sets: &'a [vk::DescriptorSetLayout],
    /// The stencil test, if there is one.
    pub stencil: Option<vk::StencilOpState>,
}

/// An opaque, two-sided, depth-tested pipeline with 128 bytes of push constants.
pub struct Pipeline<'a> {
    /// Its layout.
    pub layout: vk::PipelineLayout,
    handle: vk::Pipeline,
    objects: Objects<'a>,
}

impl<'a> Pipeline<'a> {
    /// Compiles the shaders and makes the pipeline.
    pub fn new(gpu: &'a Gpu, pass: &Pass, shaders: &Shaders) -> Result<Self> {
        let (device, mut objects) = (&gpu.device, Objects::new(gpu));
        let mut stage = |source, kind, stage| -> Result<_> {
            let code = compile(source, kind, shaderc::SourceLanguage::GLSL, shaders.includes)?;
            let module =
                unsafe { device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&code), None) }?;
            let module = objects.keep(module, ash::Device::destroy_shader_module);
            Ok(vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(c"main"))
        };
        let stages = [
            stage(shaders.vertex, ShaderKind::Vertex, vk::ShaderStageFlags::VERTEX)?,
            stage(shaders.fragment, ShaderKind::Fragment, vk::ShaderStageFlags::FRAGMENT)?,
        ];
        let constants = [vk::PushConstantRange::default().stage_flags(STAGES).size(128)];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(shaders.sets).push_constant_ranges(&constants);
        let layout =
            objects.keep(unsafe { device.create_pipeline_layout(&info, None) }?, ash::Device::destroy_pipeline_layout);

        let bindings = [vk::VertexInputBindingDescription::default().stride(12)];
        let attributes = [vk::VertexInputAttributeDescription::default().format(vk::Format::R32G32B32_SFLOAT)];
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&bindings)
            .vertex_attribute_descriptions(&attributes);
        let assembly =
            vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let multisample = vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(pass.samples);
        let depth_stencil = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(true)
            .depth_write_enable(true)
            .depth_compare_op(if pass.reversed_z { vk::CompareOp::GREATER } else { vk::CompareOp::LESS })
            .stencil_test_enable(shaders.stencil.is_some())
            .front(shaders.stencil.unwrap_or_default())
            .back(shaders.stencil.unwrap_or_default());
        let color = vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA);
        let colors = vec![color; pass.colors.len()];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&colors);
        let dynamic = vk::PipelineDynamicStateCreateInfo::default()
            .dynamic_states(&[vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR]);
        let mut rendering = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(pass.colors)
            .depth_attachment_format(pass.depth)
            .stencil_attachment_format(pass.stencil)
            .view_mask(pass.view_mask);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&multisample)
            .depth_stencil_state(&depth_stencil)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(layout)
            .push_next(&mut rendering);
        let made =
            unsafe { device.create_graphics_pipelines(<_>::default(), &[info], None) }.map_err(|error| error.1)?;
        let handle = objects.keep(made[0], ash::Device::destroy_pipeline);
        Ok(Self { layout, handle, objects })
    }

    /// Binds the pipeline and its inputs.
    pub fn bind(
        &self,
        commands: vk::CommandBuffer,
        sets: &[vk::DescriptorSet],
        constants: &[u8],
        corners: &Buffer<[f32; 3]>,
    ) {
        let (device, graphics) = (&self.objects.gpu.device, vk::PipelineBindPoint::GRAPHICS);
        unsafe {
            device.cmd_bind_pipeline(commands, graphics, self.handle);
            if !sets.is_empty() {
                device.cmd_bind_descriptor_sets(commands, graphics, self.layout, 0, sets, &[]);
            }
            device.cmd_push_constants(commands, self.layout, STAGES, 0, constants);
            device.cmd_bind_vertex_buffers(commands, 0, &[corners.handle], &[0]);
        }
    }

    /// Draws a list of triangles.
    pub fn draw(
        &self,
        commands: vk::CommandBuffer,
        sets: &[vk::DescriptorSet],
        constants: &[u8],
        corners: &Buffer<[f32; 3]>,
    ) {
        self.bind(commands, sets, constants, corners);
        unsafe { self.objects.gpu.device.cmd_draw(commands, corners.count as u32, 1, 0, 0) };
    }
}
