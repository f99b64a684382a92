//! A copy of the scene so far, for the sea to look through.

use crate::gpu::Access;
use crate::render::Draw;
use crate::render::painter::{Painter, Recorded};
use crate::render::pipelines::Pipeline;
use crate::render::targets::cleared_to;

/// The twin of `NOTHING` in `frame.glsl`: the distance to what is not there.
const NOTHING: f32 = 60_000.0;

/// Interrupts the scene's pass, since it reads that pass's attachments.
pub fn draw(painter: &mut Painter) -> Recorded {
    if !painter.stage.is_lit() {
        return Ok(());
    }
    let targets = painter.targets;
    painter.commands.end_rendering();
    painter.commands.transition(&targets.color, Access::SAMPLED);
    painter.commands.transition(&targets.depth, Access::SAMPLED);
    painter.commands.begin_rendering(cleared_to(&targets.behind, [0.0, 0.0, 0.0, NOTHING]), None);
    painter.draw(Draw::Refraction, |painter| {
        painter.bind(Pipeline::Refraction)?;
        painter.commands.draw(3, 0..1);
        Ok(())
    })?;
    painter.commands.end_rendering();
    painter.commands.transition(&targets.behind, Access::SAMPLED);
    painter.begin_view(Some((&targets.color).into()), Some((&targets.depth).into()));
    Ok(())
}
