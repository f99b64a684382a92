//! The images that a frame draws into.

use ash::vk;

use super::Quality;
use crate::gpu::{Attachment, Commands, GpuError, Image, ImageDesc, Owned};

pub const LIGHT_FORMAT: vk::Format = vk::Format::R16G16B16A16_SFLOAT;
pub const SHADOW_FORMAT: vk::Format = vk::Format::D16_UNORM;
pub const FOAM_FORMAT: vk::Format = vk::Format::R8_UNORM;

/// All that decides the images' shapes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TargetsDesc {
    pub size: [u32; 2],
    pub samples: u32,
    pub quality: Quality,
}

impl TargetsDesc {
    /// The side of the foam map, and of one shadow cascade.
    pub fn map_side(&self) -> u32 {
        match self.quality {
            Quality::Low => 512,
            Quality::High => 1024,
        }
    }
}

pub struct Targets {
    pub desc: TargetsDesc,
    pub depth_view: Owned<vk::ImageView>,
    pub stencil_view: Owned<vk::ImageView>,
    pub color: Image,
    pub depth: Image,
    pub refraction: Image,
    pub shadow: Image,
    pub foam: Image,
    pub reflection: Image,
    pub reflection_depth: Image,
}

impl Targets {
    pub fn new(commands: &Commands, desc: TargetsDesc) -> Result<Self, GpuError> {
        use vk::ImageUsageFlags as Usage;
        let gpu = commands.gpu();
        let TargetsDesc { size, samples, .. } = desc;
        let (side, half) = (desc.map_side(), size.map(|side| side.div_ceil(2)));
        let [color, depth] = [Usage::COLOR_ATTACHMENT, Usage::DEPTH_STENCIL_ATTACHMENT];
        let image = |name, size, format, usage: Usage, samples| {
            Image::new(gpu, name, ImageDesc { samples, ..ImageDesc::new(size, format, usage | Usage::SAMPLED) })
        };
        let scene_depth = image("scene depth and stencil", size, gpu.depth_format(), depth, samples)?;
        let targets = Self {
            desc,
            color: image("scene colour", size, LIGHT_FORMAT, color, samples)?,
            refraction: image("refraction", size, LIGHT_FORMAT, color, 1)?,
            shadow: image("shadow map", [2 * side, side], SHADOW_FORMAT, depth, 1)?,
            foam: image("foam map", [side; 2], FOAM_FORMAT, color, 1)?,
            reflection: image("reflection", half, LIGHT_FORMAT, color, 1)?,
            reflection_depth: image("reflection depth", half, gpu.depth_format(), depth, 1)?,
            depth_view: scene_depth.aspect_view("scene depth", vk::ImageAspectFlags::DEPTH)?,
            stencil_view: scene_depth.aspect_view("scene stencil", vk::ImageAspectFlags::STENCIL)?,
            depth: scene_depth,
        };
        // Shaders bind these even in a frame that has nothing to draw into them.
        for (color, depth) in [
            (cleared(&targets.refraction), None),
            (cleared(&targets.foam), None),
            (cleared(&targets.reflection), None),
            (None, cleared(&targets.shadow)),
        ] {
            commands.begin_rendering(color, depth);
            commands.end_rendering();
        }
        Ok(targets)
    }
}

pub fn cleared_to(image: &Image, float32: [f32; 4]) -> Option<Attachment<'_>> {
    Some(Attachment { image, clear: Some(vk::ClearValue { color: vk::ClearColorValue { float32 } }) })
}

/// Zero is also the furthest depth.
pub fn cleared(image: &Image) -> Option<Attachment<'_>> {
    cleared_to(image, [0.0; 4])
}
