//! Two shadow cascades, side by side: one around the largest boat in view, and one around the rest.
//! Only models are drawn into them, so no lid casts a shadow.

use ash::vk;
use glam::{Mat4, Vec2, Vec3, Vec4};

use super::models::{self, Part};
use crate::gpu::Access;
use crate::render::context::FrameContext;
use crate::render::instance::Instance;
use crate::render::pipelines::Pipeline;
use crate::render::recorder::{Recorded, Recorder};
use crate::render::targets::cleared;
use crate::render::{Draw, Quality};

/// The outer cascade reaches at most this many times as far as the inner.
const MAX_RATIO: f32 = 16.0;
/// A cascade is this much wider than what it must hold, since it snaps to texels and `shadow.glsl` ignores its edge.
const MARGIN: f32 = 1.03;
/// A boat within this many of its radii of the view may cast a shadow into it.
const CASTER_RADII: f32 = 3.0;

pub struct Cascades {
    /// From the eye's frame to x and y from -1 to 1, and a depth that grows toward the sun.
    pub matrices: [Mat4; 2],
    /// The width of a texel in each, in metres.
    pub texels: Vec2,
    /// A texel as a share of the map.
    pub step: Vec2,
    /// Zero for a cascade that is not needed.
    radii: [f32; 2],
    side: u32,
}

impl Cascades {
    pub fn new(context: &FrameContext, side: u32) -> Self {
        let focus = context.focus().filter(|_| context.is_lit());
        let (centre, inner) = focus.map_or((Vec3::ZERO, 0.0), |focus| (focus.centre(), MARGIN * focus.radius));
        let matters = |instance: &&Instance| context.eye.sees_sphere(instance.centre(), CASTER_RADII * instance.radius);
        let far_sides = context
            .instances
            .iter()
            .filter(matters)
            .map(|instance| instance.centre().distance(centre) + instance.radius);
        let furthest = far_sides.fold(0.0, f32::max).min(MAX_RATIO * inner);
        // Half octaves keep the texels still while boats drift.
        let has_outer = furthest > inner && context.settings.quality == Quality::High;
        let outer = if has_outer { ((2.0 * (MARGIN * furthest).log2()).ceil() / 2.0).exp2() } else { 0.0 };

        let sun = Vec3::from(context.world.sky.sun());
        let (across, along) = sun.any_orthonormal_pair();
        let deep = 2.0 * inner.max(outer);
        let matrix = |radius: f32| {
            if radius == 0.0 {
                return Mat4::from_cols(Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, Vec4::splat(2.0));
            }
            let texel = f64::from(2.0 * radius) / f64::from(side);
            let row = |axis: Vec3| {
                let eye = context.eye.position.dot(axis.as_dvec3());
                let middle = ((eye + f64::from(centre.dot(axis))) / texel).round() * texel;
                axis.extend((eye - middle) as f32) / radius
            };
            Mat4::from_cols(row(across), row(along), (sun / deep).extend(0.5 - centre.dot(sun) / deep), Vec4::W)
                .transpose()
        };
        let radii = [inner, outer];
        let step = Vec2::new(0.5, 1.0) / side as f32;
        Self { matrices: radii.map(matrix), texels: 2.0 * Vec2::from(radii) / side as f32, step, radii, side }
    }

    pub fn draw(&self, recorder: &mut Recorder) -> Recorded {
        let map = &recorder.targets.shadow;
        if self.radii[0] > 0.0 {
            recorder.commands.begin_rendering(None, cleared(map));
            recorder.draw(Draw::Shadows, |recorder| {
                (0..2).filter(|&index| self.radii[index] > 0.0).try_for_each(|index| self.draw_one(recorder, index))
            })?;
            recorder.commands.end_rendering();
        }
        recorder.commands.transition(map, Access::SAMPLED);
        Ok(())
    }

    fn draw_one(&self, recorder: &mut Recorder, index: usize) -> Recorded {
        let (matrix, radius) = (self.matrices[index], self.radii[index]);
        let offset = vk::Offset2D { x: index as i32 * self.side as i32, y: 0 };
        recorder.commands.scissor(vk::Rect2D { offset, extent: vk::Extent2D { width: self.side, height: self.side } });
        let half = Mat4::from_translation(Vec3::X * (index as f32 - 0.5)) * Mat4::from_scale(Vec3::new(0.5, 1.0, 1.0));
        recorder.push(&(half * matrix));
        let casts = |instance: &&Instance| {
            matrix.transform_point3(instance.centre()).truncate().abs().max_element() < 1.0 + instance.radius / radius
        };
        let casters = recorder.context.instances.iter().filter(casts).map(|instance| (instance, Part::Whole));
        models::draw_parts(recorder, casters, |material| (!material.translucent).then_some(Pipeline::Shadow))
    }
}
