//! The boats upside down. Each is mirrored in the sea where it floats, so the image meets the hull.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::models::{self, Part};
use crate::gpu::Access;
use crate::render::Draw;
use crate::render::context::FrameContext;
use crate::render::instance::Instance;
use crate::render::pipelines::{Pipeline, SolidMode};
use crate::render::recorder::{Recorded, Recorder};
use crate::render::targets::cleared;

/// Ripples would break up the image of a boat whose radius is fewer pixels than this.
const MIN_PIXELS: f32 = 12.0;

pub fn draw(recorder: &mut Recorder) -> Recorded {
    let (context, targets) = (recorder.context, recorder.targets);
    if recorder.variant.fine {
        let is_mirrored = |instance: &&Instance| {
            context.eye_height > 0.0 && instance.angular_size() > MIN_PIXELS * context.eye.pixel()
        };
        let mirrored = context.visible().filter(is_mirrored).map(|instance| {
            let mut data = context.instance_data(instance);
            data.mirror = mirror(context, instance);
            (instance, Part::Whole, data)
        });
        recorder.begin_view(cleared(&targets.reflection), cleared(&targets.reflection_depth));
        recorder.draw(Draw::Reflection, |recorder| {
            models::draw(recorder, mirrored, |material| {
                (!material.translucent).then_some(Pipeline::Solid(SolidMode::Mirrored))
            })
        })?;
        recorder.commands.end_rendering();
    }
    recorder.commands.transition(&targets.reflection, Access::SAMPLED);
    Ok(())
}

/// The plane that fits the sea around a boat.
fn mirror(context: &FrameContext, instance: &Instance) -> Vec3 {
    let (centre, step) = (instance.centre(), 0.5 * instance.radius);
    let [east, west, south, north] =
        [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|way| context.sea_height(centre + way * step));
    let slope = Vec2::new(east - west, south - north) / (2.0 * step);
    slope.extend((east + west + south + north) / 4.0 - slope.dot(centre.xz()))
}
