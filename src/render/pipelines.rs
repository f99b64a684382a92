//! The state of every draw, side by side. Pipelines are made when first needed.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use ash::vk;

use super::constants;
use super::instance::InstanceData;
use super::mesh::Vertex;
use super::targets::{FOAM_FORMAT, LIGHT_FORMAT, SHADOW_FORMAT};
use crate::gpu::{Formats, Gpu, GpuError, Owned, PipelineDesc, VertexLayout};
use crate::mask::Stencil;

/// The stencil bit of a window mask. A stencil lid has the one above it.
const WINDOW_BIT: u32 = 0x40;

/// How `solid.vert` and `solid.frag` draw a model: their specialisation constant `MODE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub enum SolidMode {
    Opaque = constants::SOLID_OPAQUE,
    CutOut = constants::SOLID_CUT_OUT,
    Mirrored = constants::SOLID_MIRRORED,
    Glass = constants::SOLID_GLASS,
    SunkGlass = constants::SOLID_SUNK_GLASS,
    Overlay = constants::SOLID_OVERLAY,
}

/// What `output.glsl` writes: its specialisation constant `MODE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub enum OutputMode {
    Color = constants::OUTPUT_COLOUR,
    Ids = constants::OUTPUT_IDS,
    Depth = constants::OUTPUT_DEPTH,
    Stencil = constants::OUTPUT_STENCIL,
    DepthBits = constants::OUTPUT_DEPTH_BITS,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pipeline {
    Shadow,
    FoamMap,
    Sky,
    WindowMask,
    Prepass,
    Solid(SolidMode),
    Seabed,
    Refraction,
    Sea,
    MaskedSea,
    SeaGap,
    Flood,
    Foam,
    UntestedFoam,
    Spray,
    Displacement,
    Output(OutputMode, vk::Format),
}

/// The specialisation constants that all the draws of a frame share. `frame.glsl` declares them, and says what each means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub flat: bool,
    pub fine: bool,
    pub submerged: bool,
    pub samples: u32,
    /// Whether any boat pushes the sea down.
    pub pushed: bool,
    /// How many of the leading waves to sum.
    pub leading: u32,
    /// Whether gaps are closed by the mask's one line, with no pass of their own.
    pub one_line: bool,
}

type Shader = &'static [u8];

macro_rules! spirv {
    ($file:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/render/", $file, ".spv")) as Shader
    };
}

#[derive(Clone, Copy, PartialEq)]
enum Input {
    Nothing,
    Positions,
    Models,
    Tiles,
    Quads,
}
#[derive(Clone, Copy, PartialEq)]
enum Depth {
    Ignored,
    Tested,
    Written,
}
#[derive(Clone, Copy, PartialEq)]
enum Stencilled {
    No,
    MarksWindow,
    OffWindow,
    OffLid,
    OffBoth,
}
#[derive(Clone, Copy, PartialEq)]
enum Color {
    Untouched,
    Replaced,
    Blended,
    Greatest,
}

struct State(Shader, Option<Shader>, Input, Depth, Stencilled, Color);

#[rustfmt::skip]
fn state(pipeline: Pipeline, samples: u32) -> State {
    use {Color::*, Depth::*, Input::*, Stencilled::*};
    let either = |single, multi| Some(if samples == 1 { single } else { multi });
    let (screen, outline, sea, foam) = (spirv!("screen.vert"), spirv!("silhouette.vert"), spirv!("sea.vert"), spirv!("foam.vert"));
    let solid = |depth, color| State(spirv!("solid.vert"), Some(spirv!("solid.frag")), Models, depth, No, color);
    let masked = either(spirv!("sea_masked.frag"), spirv!("sea_masked_msaa.frag"));
    let refraction = either(spirv!("refraction.frag"), spirv!("refraction_msaa.frag"));
    let output = either(spirv!("output.frag"), spirv!("output_msaa.frag"));
    match pipeline {
        Pipeline::Shadow =>       State(outline,                 None,                              Positions, Written, No,          Untouched),
        Pipeline::FoamMap =>      State(spirv!("foam_map.vert"), Some(spirv!("foam_map.frag")),     Quads,     Ignored, No,          Greatest),
        Pipeline::Sky =>          State(spirv!("sky.vert"),      Some(spirv!("sky.frag")),          Nothing,   Tested,  No,          Replaced),
        Pipeline::WindowMask =>   State(outline,                 None,                              Positions, Ignored, MarksWindow, Untouched),
        Pipeline::Prepass =>      State(spirv!("solid.vert"),    None,                              Models,    Written, No,          Untouched),
        Pipeline::Seabed =>       State(spirv!("seabed.vert"),   Some(spirv!("seabed.frag")),       Tiles,     Written, OffWindow,   Replaced),
        Pipeline::Refraction =>   State(screen,                  refraction,                        Nothing,   Ignored, No,          Replaced),
        Pipeline::Sea =>          State(sea,                     Some(spirv!("sea.frag")),          Tiles,     Written, OffBoth,     Replaced),
        Pipeline::MaskedSea =>    State(sea,                     masked,                            Tiles,     Written, OffBoth,     Replaced),
        Pipeline::SeaGap =>       State(sea,                     Some(spirv!("sea_gap.frag")),      Tiles,     Written, OffBoth,     Replaced),
        Pipeline::Flood =>        State(spirv!("flood.vert"),    Some(spirv!("flood.frag")),        Quads,     Written, No,          Replaced),
        Pipeline::Foam =>         State(foam,                    Some(spirv!("foam.frag")),         Tiles,     Tested,  OffLid,      Blended),
        Pipeline::UntestedFoam => State(foam,                    Some(spirv!("foam.frag")),         Tiles,     Ignored, OffLid,      Blended),
        Pipeline::Spray =>        State(spirv!("spray.vert"),    Some(spirv!("spray.frag")),        Quads,     Tested,  No,          Blended),
        Pipeline::Displacement => State(foam,                    Some(spirv!("displacement.frag")), Tiles,     Ignored, No,          Blended),
        Pipeline::Output(..) =>   State(screen,                  output,                            Nothing,   Ignored, No,          Replaced),
        Pipeline::Solid(SolidMode::Opaque | SolidMode::CutOut | SolidMode::Mirrored) => solid(Written, Replaced),
        Pipeline::Solid(SolidMode::Glass | SolidMode::SunkGlass) =>                solid(Tested, Blended),
        Pipeline::Solid(SolidMode::Overlay) =>                                solid(Ignored, Blended),
    }
}

pub struct Pipelines {
    made: HashMap<(Pipeline, Variant), Owned<vk::Pipeline>>,
    layout: vk::PipelineLayout,
    gpu: Arc<Gpu>,
}

impl Pipelines {
    /// # Safety
    /// `layout` must be the renderer's, on `gpu`, and outlive the result.
    pub unsafe fn new(gpu: &Arc<Gpu>, layout: vk::PipelineLayout) -> Self {
        Self { made: HashMap::new(), layout, gpu: Arc::clone(gpu) }
    }

    pub fn get(&mut self, pipeline: Pipeline, variant: Variant) -> Result<&Owned<vk::Pipeline>, GpuError> {
        let variant = variant.seen_by(pipeline);
        Ok(match self.made.entry((pipeline, variant)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(create(&self.gpu, self.layout, pipeline, variant)?),
        })
    }
}

impl Variant {
    /// With what a pipeline does not depend on left out, so that it is made only once.
    fn seen_by(self, pipeline: Pipeline) -> Self {
        use Pipeline::*;
        let plain =
            Self { flat: false, fine: false, submerged: false, pushed: false, leading: 0, one_line: false, ..self };
        match pipeline {
            Shadow | Solid(SolidMode::Mirrored) => Self { samples: 1, ..plain },
            FoamMap => Self { samples: 1, fine: true, leading: self.leading, ..plain },
            WindowMask | Prepass | Refraction | Output(..) | Solid(SolidMode::Overlay) => plain,
            Sea | MaskedSea | SeaGap | Foam | UntestedFoam | Displacement => self,
            Solid(_) | Spray if self.submerged => Self { pushed: false, ..self },
            Sky | Solid(_) | Seabed | Flood | Spray => Self { pushed: false, leading: 0, ..self },
        }
    }
}

fn create(
    gpu: &Arc<Gpu>,
    layout: vk::PipelineLayout,
    pipeline: Pipeline,
    variant: Variant,
) -> Result<Owned<vk::Pipeline>, GpuError> {
    let Variant { flat, fine, submerged, samples, pushed, leading, one_line } = variant;
    let State(vertex, fragment, input, depth, stencil, color) = state(pipeline, samples);
    let none = vk::Format::UNDEFINED;
    let alone = |color| Formats { color, depth: none, stencil: none, samples: 1 };
    let formats = match pipeline {
        Pipeline::Shadow => Formats { depth: SHADOW_FORMAT, ..alone(none) },
        Pipeline::FoamMap => alone(FOAM_FORMAT),
        Pipeline::Refraction => alone(LIGHT_FORMAT),
        Pipeline::Output(_, format) => alone(format),
        _ => Formats { color: LIGHT_FORMAT, depth: gpu.depth_format(), stencil: gpu.depth_format(), samples },
    };
    let mode = match pipeline {
        Pipeline::Solid(mode) => mode as u32,
        Pipeline::Output(mode, _) => mode as u32,
        _ if pushed => constants::SEA_PUSHED,
        _ => constants::SEA_PLAIN,
    };
    let is_strip = input == Input::Quads;
    let desc = PipelineDesc {
        name: &format!("{pipeline:?}"),
        layout,
        formats,
        vertex,
        fragment,
        constants: &[flat.into(), fine.into(), submerged.into(), samples, mode, leading, (!one_line).into()],
        vertices: input.layout(),
        topology: if is_strip { vk::PrimitiveTopology::TRIANGLE_STRIP } else { vk::PrimitiveTopology::TRIANGLE_LIST },
        cull: vk::CullModeFlags::NONE,
        depth_stencil: vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(depth != Depth::Ignored)
            .depth_write_enable(depth == Depth::Written)
            // Depth is reversed. A model's second draw ties with its first, and the horizon with the cleared 0.
            .depth_compare_op(vk::CompareOp::GREATER_OR_EQUAL)
            .stencil_test_enable(stencil != Stencilled::No)
            .front(stencil.state())
            .back(stencil.state()),
        blend: color.state(),
    };
    // SAFETY: build.rs compiled the shaders for the renderer's layout, which outlives its pipelines.
    unsafe { desc.create(gpu) }
}

impl Input {
    fn layout(self) -> VertexLayout {
        let (vertex_stride, instance_stride) = (size_of::<Vertex>() as u32, size_of::<InstanceData>() as u32);
        let models = VertexLayout { vertex_stride, vertex: Vertex::ATTRIBUTES, instance_stride, instance_vectors: 4 };
        match self {
            Self::Nothing => VertexLayout::default(),
            Self::Positions => VertexLayout { vertex: &Vertex::ATTRIBUTES[..1], instance_vectors: 3, ..models },
            Self::Models => models,
            Self::Tiles | Self::Quads => {
                VertexLayout { instance_stride: 32, instance_vectors: 2, ..VertexLayout::default() }
            }
        }
    }
}

impl Stencilled {
    fn state(self) -> vk::StencilOpState {
        let off = |bits| vk::StencilOpState::default().compare_op(vk::CompareOp::EQUAL).compare_mask(bits);
        match self {
            Self::No => vk::StencilOpState::default(),
            Self::MarksWindow => vk::StencilOpState::default()
                .compare_op(vk::CompareOp::ALWAYS)
                .pass_op(vk::StencilOp::REPLACE)
                .write_mask(WINDOW_BIT)
                .reference(WINDOW_BIT),
            Self::OffWindow => off(WINDOW_BIT),
            Self::OffLid => Stencil::default().sea(),
            Self::OffBoth => off(WINDOW_BIT | u32::from(Stencil::default().bits)),
        }
    }
}

impl Color {
    fn state(self) -> vk::PipelineColorBlendAttachmentState {
        let written = vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA);
        match self {
            Self::Untouched => vk::PipelineColorBlendAttachmentState::default(),
            Self::Replaced => written,
            // Premultiplied. The scene's alpha says what is fogged already, and is kept.
            Self::Blended => written
                .blend_enable(true)
                .src_color_blend_factor(vk::BlendFactor::ONE)
                .dst_color_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA)
                .dst_alpha_blend_factor(vk::BlendFactor::ONE),
            Self::Greatest => {
                written.blend_enable(true).color_blend_op(vk::BlendOp::MAX).alpha_blend_op(vk::BlendOp::MAX)
            }
        }
    }
}
