//! The boats upside down. Each is mirrored in the sea where it floats, so the image meets the hull.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::models::{self, Part};
use crate::gpu::Access;
use crate::render::Draw;
use crate::render::cast::Actor;
use crate::render::painter::{Painter, Recorded};
use crate::render::pipelines::{Pipeline, Role};
use crate::render::stage::Stage;
use crate::render::targets::cleared;

/// Ripples would break up the image of a boat whose radius is fewer pixels than this.
const LEAST_PIXELS: f32 = 12.0;

pub fn draw(painter: &mut Painter) -> Recorded {
    let (stage, targets) = (painter.stage, painter.targets);
    if painter.variant.fine {
        let is_mirrored =
            |actor: &&Actor| stage.eye_height > 0.0 && actor.prominence() > LEAST_PIXELS * stage.eye.pixel();
        let mirrored = stage.seen().filter(is_mirrored).map(|actor| {
            let mut instance = stage.instance(actor);
            instance.mirror = mirror(stage, actor);
            (actor, Part::Whole, instance)
        });
        painter.begin_view(cleared(&targets.reflection), cleared(&targets.reflection_depth));
        painter.draw(Draw::Reflection, |painter| {
            models::draw(painter, mirrored, |material| {
                (!material.translucent).then_some(Pipeline::Solid(Role::Mirrored))
            })
        })?;
        painter.commands.end_rendering();
    }
    painter.commands.transition(&targets.reflection, Access::SAMPLED);
    Ok(())
}

/// The plane that fits the sea around a boat.
fn mirror(stage: &Stage, actor: &Actor) -> Vec3 {
    let (centre, step) = (actor.centre(), 0.5 * actor.radius);
    let [east, west, south, north] =
        [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|way| stage.sea_height(centre + way * step));
    let slope = Vec2::new(east - west, south - north) / (2.0 * step);
    slope.extend((east + west + south + north) / 4.0 - slope.dot(centre.xz()))
}
