//! The lid pipelines: an invisible cover that is drawn after the solids and before the sea.

use std::ffi::CStr;
use std::sync::Arc;

use ash::vk;

use super::error::{MaskError, failed, require};
use super::fleet::{LidDraw, LidKind};
use super::host::{Context, Owned};
use super::target::Target;

/// build.rs names the folder: its own output, or the checked-in copy where there is no shader compiler.
macro_rules! spirv {
    ($($name:literal),+) => {
        include_bytes!(concat!(env!("DRYHULL_LID_SPIRV"), "/", $($name,)+ ".spv"))
    };
}

macro_rules! blend_fragments {
    ($($attachments:literal),+) => {
        &[$(spirv!("lid_blend_", $attachments, ".frag")),+]
    };
}

const VERTEX: &[u8] = spirv!("lid.vert");
const MULTIVIEW_VERTEX: &[u8] = spirv!("lid_multiview.vert");
/// One for each number of colour attachments, from 1.
const BLEND_FRAGMENTS: &[&[u8]] = blend_fragments!(1, 2, 3, 4, 5, 6, 7, 8);

/// Two matrices fill the 128 bytes of push constants that every device has.
type Views = [[[f32; 4]; 4]; 2];

/// All that differs between the lids. Each is depth-tested and two-sided.
struct State {
    label: &'static CStr,
    writes_depth: bool,
    blends_color: bool,
    writes_stencil: bool,
}

#[rustfmt::skip]
fn state(kind: LidKind) -> State {
    match kind {
        LidKind::Depth =>   State { label: c"dryhull depth lid",   writes_depth: true,  blends_color: false, writes_stencil: false },
        LidKind::Blend =>   State { label: c"dryhull blend lid",   writes_depth: true,  blends_color: true,  writes_stencil: false },
        LidKind::Stencil => State { label: c"dryhull stencil lid", writes_depth: false, blends_color: false, writes_stencil: true },
    }
}

/// The camera that lids are drawn for.
#[derive(Clone, Copy, Debug)]
pub struct LidView<'a> {
    /// From the world, less the origin given to `set_boats`, to clip space, as four columns. There
    /// is one matrix, or with multiview one for each view up to the last.
    pub view_projections: &'a [[[f32; 4]; 4]],
    /// The viewport that the sea is drawn with.
    pub viewport: vk::Viewport,
    /// The scissor that the sea is drawn with.
    pub scissor: vk::Rect2D,
}

/// The pipeline of one kind of lid for one [`Target`], from [`Mask::lid_pipeline`](super::Mask::lid_pipeline).
///
/// Drop it when no frame in flight uses it, and before the device is destroyed.
pub struct LidPipeline {
    pipeline: Owned<vk::Pipeline>,
    layout: Owned<vk::PipelineLayout>,
    kind: LidKind,
    views: usize,
    device: vk::Device,
}

impl LidPipeline {
    /// # Safety
    /// The target's render pass, if it has one, must be valid.
    pub(super) unsafe fn new(context: &Arc<Context>, kind: LidKind, target: &Target) -> Result<Self, MaskError> {
        let state = state(kind);
        check(context, &state, target)?;
        let (device, name) = (&context.device, format!("{kind:?} lid").to_lowercase());
        let range = [vk::PushConstantRange::default()
            .stage_flags(vk::ShaderStageFlags::VERTEX)
            .size(size_of::<Views>() as u32)];
        let info = vk::PipelineLayoutCreateInfo::default().push_constant_ranges(&range);
        let layout = unsafe { device.create_pipeline_layout(&info, None) }.map_err(failed("vkCreatePipelineLayout"))?;
        let layout = context.own(layout, &name, ash::Device::destroy_pipeline_layout);
        let pipeline = unsafe { create_pipeline(context, &state, target, *layout) }?;
        let pipeline = context.own(pipeline, &name, ash::Device::destroy_pipeline);
        let views = (target.view_mask | 1).ilog2() as usize + 1;
        Ok(Self { pipeline, layout, kind, views, device: device.handle() })
    }

    /// # Safety
    /// `commands` must be recording, inside a pass that matches the target.
    pub(super) unsafe fn draw(
        &self,
        context: &Context,
        commands: vk::CommandBuffer,
        view: &LidView,
        draws: &[LidDraw],
        buffers: [vk::Buffer; 2],
    ) -> Result<(), MaskError> {
        let device = &context.device;
        require(self.device == device.handle(), "the lid pipeline belongs to another device")?;
        require(view.view_projections.len() == self.views, "there must be one view-projection matrix for each view")?;
        require(view.viewport.width > 0.0, "the viewport has no width")?;
        let mut views = Views::default();
        views[..self.views].copy_from_slice(view.view_projections);
        let mut draws = draws.iter().filter(|draw| draw.kind == self.kind).peekable();
        if draws.peek().is_none() {
            return Ok(());
        }
        let record = || unsafe {
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, *self.pipeline);
            device.cmd_set_viewport(commands, 0, &[view.viewport]);
            device.cmd_set_scissor(commands, 0, &[view.scissor]);
            device.cmd_push_constants(
                commands,
                *self.layout,
                vk::ShaderStageFlags::VERTEX,
                0,
                bytemuck::bytes_of(&views),
            );
            for draw in draws {
                device.cmd_bind_vertex_buffers(
                    commands,
                    0,
                    &buffers,
                    &[draw.vertex_offset as u64, draw.instance_offset as u64],
                );
                device.cmd_draw(commands, draw.vertices, draw.instances, 0, 0);
            }
        };
        unsafe { context.labelled(commands, state(self.kind).label, record) };
        Ok(())
    }
}

fn check(context: &Context, state: &State, target: &Target) -> Result<(), MaskError> {
    use vk::{Format, FormatFeatureFlags as Feature};
    let both = [Format::D16_UNORM_S8_UINT, Format::D24_UNORM_S8_UINT, Format::D32_SFLOAT_S8_UINT];
    let depth_only = [Format::D16_UNORM, Format::X8_D24_UNORM_PACK32, Format::D32_SFLOAT];
    let Target { depth_format, stencil_format, stencil, samples, .. } = *target;
    let supports = |format, feature| {
        let properties =
            unsafe { context.instance.get_physical_device_format_properties(context.physical_device, format) };
        properties.optimal_tiling_features.contains(feature)
    };
    let colors_support =
        |feature| target.color_formats.iter().all(|&format| format == Format::UNDEFINED || supports(format, feature));

    require(both.contains(&depth_format) || depth_only.contains(&depth_format), "a lid needs a depth attachment")?;
    require(supports(depth_format, Feature::DEPTH_STENCIL_ATTACHMENT), "the device lacks the target's depth format")?;
    let has_stencil = stencil_format != Format::UNDEFINED;
    require(
        !has_stencil || (stencil_format == depth_format && both.contains(&depth_format)),
        "the stencil format must be UNDEFINED, or the same combined format as the depth",
    )?;
    require(has_stencil || !state.writes_stencil, "a stencil lid needs a stencil attachment, and the target has none")?;
    require(stencil.bits != 0 || !state.writes_stencil, "a stencil lid needs at least one stencil bit")?;
    require(
        target.color_formats.len() <= context.limits.max_color_attachments as usize,
        "too many colour attachments",
    )?;
    require(colors_support(Feature::COLOR_ATTACHMENT), "the device cannot draw to one of the colour formats")?;
    require(
        !state.blends_color || colors_support(Feature::COLOR_ATTACHMENT_BLEND),
        "a blend lid needs colour formats that can blend: use a depth lid",
    )?;
    require(
        !state.blends_color || target.color_formats.len() <= BLEND_FRAGMENTS.len(),
        "a blend lid draws to at most 8 colour attachments: use a depth lid",
    )?;
    require(
        samples.as_raw().is_power_of_two() && context.limits.framebuffer_depth_sample_counts.contains(samples),
        "the device lacks the target's sample count",
    )?;
    require(target.view_mask <= 0b11, "lids are drawn in views 0 and 1 only")?;
    require(target.render_pass.is_none_or(|(pass, _)| pass != vk::RenderPass::null()), "the render pass is null")
}

fn shader(context: &Arc<Context>, name: &str, spirv: &[u8]) -> Result<Owned<vk::ShaderModule>, MaskError> {
    let words: Vec<u32> = bytemuck::pod_collect_to_vec(spirv);
    let info = vk::ShaderModuleCreateInfo::default().code(&words);
    let module = unsafe { context.device.create_shader_module(&info, None) }.map_err(failed("vkCreateShaderModule"))?;
    Ok(context.own(module, name, ash::Device::destroy_shader_module))
}

unsafe fn create_pipeline(
    context: &Arc<Context>,
    state: &State,
    target: &Target,
    layout: vk::PipelineLayout,
) -> Result<vk::Pipeline, MaskError> {
    let attachments = target.color_formats.len();
    let vertex = shader(context, "lid.vert", if target.view_mask == 0 { VERTEX } else { MULTIVIEW_VERTEX })?;
    let fragment = (state.blends_color && attachments > 0).then(|| BLEND_FRAGMENTS[attachments - 1]);
    let fragment = fragment.map(|spirv| shader(context, "lid_blend.frag", spirv)).transpose()?;
    let stage = vk::PipelineShaderStageCreateInfo::default().name(c"main");
    let mut stages = vec![stage.stage(vk::ShaderStageFlags::VERTEX).module(*vertex)];
    if let Some(fragment) = &fragment {
        stages.push(stage.stage(vk::ShaderStageFlags::FRAGMENT).module(**fragment));
    }

    let binding = |binding, stride: usize, input_rate| vk::VertexInputBindingDescription {
        binding,
        stride: stride as u32,
        input_rate,
    };
    let bindings = [
        binding(0, size_of::<[f32; 3]>(), vk::VertexInputRate::VERTEX),
        binding(1, size_of::<[[f32; 4]; 3]>(), vk::VertexInputRate::INSTANCE),
    ];
    let attribute =
        |location, binding, format, offset| vk::VertexInputAttributeDescription { location, binding, format, offset };
    let row = |row: u32| attribute(1 + row, 1, vk::Format::R32G32B32A32_SFLOAT, 16 * row);
    let attributes = [attribute(0, 0, vk::Format::R32G32B32_SFLOAT, 0), row(0), row(1), row(2)];
    let input = vk::PipelineVertexInputStateCreateInfo::default()
        .vertex_binding_descriptions(&bindings)
        .vertex_attribute_descriptions(&attributes);
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::TRIANGLE_LIST);
    let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
    let raster = vk::PipelineRasterizationStateCreateInfo::default().cull_mode(vk::CullModeFlags::NONE).line_width(1.0);
    let multisample = vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(target.samples);
    let depth_stencil = vk::PipelineDepthStencilStateCreateInfo::default()
        .depth_test_enable(true)
        .depth_compare_op(if target.reversed_z { vk::CompareOp::GREATER } else { vk::CompareOp::LESS })
        .depth_write_enable(state.writes_depth)
        .stencil_test_enable(state.writes_stencil)
        .front(target.stencil.lid())
        .back(target.stencil.lid());
    let color = vk::PipelineColorBlendAttachmentState::default()
        .color_write_mask(if state.blends_color { vk::ColorComponentFlags::RGBA } else { <_>::default() })
        .blend_enable(state.blends_color)
        .src_color_blend_factor(vk::BlendFactor::SRC_ALPHA)
        .dst_color_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA)
        .src_alpha_blend_factor(vk::BlendFactor::ONE)
        .dst_alpha_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA);
    let colors = vec![color; attachments];
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&colors);
    let dynamic = vk::PipelineDynamicStateCreateInfo::default()
        .dynamic_states(&[vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR]);
    let mut rendering = vk::PipelineRenderingCreateInfo::default()
        .color_attachment_formats(target.color_formats)
        .depth_attachment_format(target.depth_format)
        .stencil_attachment_format(target.stencil_format)
        .view_mask(target.view_mask);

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
        .layout(layout);
    let info = match target.render_pass {
        Some((pass, subpass)) => info.render_pass(pass).subpass(subpass),
        None => info.push_next(&mut rendering),
    };
    let pipelines = unsafe { context.device.create_graphics_pipelines(context.pipeline_cache, &[info], None) };
    Ok(pipelines.map_err(|(_, result)| failed("vkCreateGraphicsPipelines")(result))?[0])
}
