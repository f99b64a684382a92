//! From the scene's attachments to the picture or the window.

use ash::vk;
use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use crate::gpu::{Access, Image};
use crate::render::View;
use crate::render::pipelines::{OutputMode, Pipeline};
use crate::render::recorder::{Recorded, Recorder};
use crate::render::targets::cleared;

/// The depth view spends its greys around the boat in focus. With no boat, that is this many metres away, and as large.
const DEFAULT_FOCUS: f32 = 10.0;
/// From aboard, the focus is still this share of the boat's radius away.
const MIN_FOCUS_RADII: f32 = 0.4;

/// What the target's bytes mean.
#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Srgb,
    /// The target's format encodes sRGB by itself.
    Linear,
    /// The four bytes of the depth buffer's float.
    DepthBits,
}

#[derive(Clone, Copy)]
pub struct Output<'a> {
    pub image: &'a Image,
    /// The pixels at its top left to fill, if not all.
    pub area: Option<[u32; 2]>,
    pub encoding: Encoding,
    /// The share of the width that is left as it is, for the other side of a split.
    pub from: f32,
}

/// The push constants of `output.glsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct OutputConstants {
    scale: Vec2,
    focus: f32,
    gain: f32,
    linear: u32,
}

pub fn draw(recorder: &mut Recorder, Output { image, area, encoding, from }: Output) -> Recorded {
    let context = recorder.context;
    let mode = match context.settings.view {
        _ if encoding == Encoding::DepthBits => OutputMode::DepthBits,
        View::Color => OutputMode::Color,
        View::Id => OutputMode::Ids,
        View::Depth => OutputMode::Depth,
        View::Stencil => OutputMode::Stencil,
    };
    let (focus, radius) = context.focus().map_or((DEFAULT_FOCUS, DEFAULT_FOCUS), |instance| {
        (instance.centre().length().max(MIN_FOCUS_RADII * instance.radius), instance.radius)
    });
    let area = UVec2::from(image.desc.size).min(area.map_or(UVec2::MAX, UVec2::from));
    let fit = OutputConstants {
        scale: UVec2::from(context.eye.size).as_vec2() / area.as_vec2(),
        focus,
        gain: 1.0 / (1.0 + radius / focus).log2(),
        linear: (encoding == Encoding::Linear).into(),
    };
    let [width, height] = area.into();
    let left = ((from * width as f32).round() as u32).min(width);
    recorder.labelled("output", |recorder| {
        recorder.commands.transition(&recorder.targets.color, Access::SAMPLED);
        recorder.commands.transition(&recorder.targets.depth, Access::SAMPLED);
        recorder.commands.begin_rendering(if left == 0 { cleared(image) } else { Some(image.into()) }, None);
        let offset = vk::Offset2D { x: left as i32, y: 0 };
        recorder.commands.scissor(vk::Rect2D { offset, extent: vk::Extent2D { width: width - left, height } });
        recorder.bind(Pipeline::Output(mode, image.desc.format))?;
        recorder.push(&fit);
        recorder.commands.draw(3, 0..1);
        recorder.commands.end_rendering();
        Ok(())
    })
}

#[cfg(test)]
crate::render::layout_test::layout_test! { OutputConstants in "output.frag" as PushConstants; scale focus gain linear }
