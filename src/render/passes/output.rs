//! From the scene's attachments to the picture or the window.

use ash::vk;
use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use crate::gpu::{Access, Image};
use crate::render::View;
use crate::render::painter::{Painter, Recorded};
use crate::render::pipelines::Pipeline;
use crate::render::targets::cleared;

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

/// The twins of these are in `output.glsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Showing {
    Color,
    Ids,
    Depth,
    Stencil,
    DepthBits,
}

/// The twin of the push constants in `output.glsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Fit {
    scale: Vec2,
    focus: f32,
    gain: f32,
    linear: u32,
}

pub fn draw(painter: &mut Painter, Output { image, area, encoding, from }: Output) -> Recorded {
    let stage = painter.stage;
    let showing = match stage.settings.view {
        _ if encoding == Encoding::DepthBits => Showing::DepthBits,
        View::Color => Showing::Color,
        View::Id => Showing::Ids,
        View::Depth => Showing::Depth,
        View::Stencil => Showing::Stencil,
    };
    let (focus, radius) =
        stage.focus().map_or((10.0, 10.0), |actor| (actor.centre().length().max(0.4 * actor.radius), actor.radius));
    let area = UVec2::from(image.desc.size).min(area.map_or(UVec2::MAX, UVec2::from));
    let fit = Fit {
        scale: UVec2::from(stage.eye.size).as_vec2() / area.as_vec2(),
        focus,
        gain: 1.0 / (1.0 + radius / focus).log2(),
        linear: (encoding == Encoding::Linear).into(),
    };
    let [width, height] = area.into();
    let left = ((from * width as f32).round() as u32).min(width);
    painter.labelled("output", |painter| {
        painter.commands.transition(&painter.targets.color, Access::SAMPLED);
        painter.commands.transition(&painter.targets.depth, Access::SAMPLED);
        painter.commands.begin_rendering(if left == 0 { cleared(image) } else { Some(image.into()) }, None);
        let offset = vk::Offset2D { x: left as i32, y: 0 };
        painter.commands.scissor(vk::Rect2D { offset, extent: vk::Extent2D { width: width - left, height } });
        painter.bind(Pipeline::Output(showing, image.desc.format))?;
        painter.push(&fit);
        painter.commands.draw(3, 0..1);
        painter.commands.end_rendering();
        Ok(())
    })
}

#[cfg(test)]
crate::render::twins::twin_test! { Fit in "output.frag" as PushConstants; scale focus gain linear }
