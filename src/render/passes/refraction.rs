//! A copy of the scene so far, for the sea to look through.

use crate::gpu::Access;
use crate::render::Draw;
use crate::render::constants::NO_HIT;
use crate::render::pipelines::Pipeline;
use crate::render::recorder::{Recorded, Recorder};
use crate::render::targets::cleared_to;

/// Interrupts the scene's pass, since it reads that pass's attachments.
pub fn draw(recorder: &mut Recorder) -> Recorded {
    if !recorder.context.is_lit() {
        return Ok(());
    }
    let targets = recorder.targets;
    recorder.commands.end_rendering();
    recorder.commands.transition(&targets.color, Access::SAMPLED);
    recorder.commands.transition(&targets.depth, Access::SAMPLED);
    recorder.commands.begin_rendering(cleared_to(&targets.refraction, [0.0, 0.0, 0.0, NO_HIT]), None);
    recorder.draw(Draw::Refraction, |recorder| {
        recorder.bind(Pipeline::Refraction)?;
        recorder.commands.draw(3, 0..1);
        Ok(())
    })?;
    recorder.commands.end_rendering();
    recorder.commands.transition(&targets.refraction, Access::SAMPLED);
    recorder.begin_view(Some((&targets.color).into()), Some((&targets.depth).into()));
    Ok(())
}
