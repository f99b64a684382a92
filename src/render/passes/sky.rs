//! The sky, and under water the deep.

use crate::render::Draw;
use crate::render::constants::SKY_CONE_FACES;
use crate::render::pipelines::Pipeline;
use crate::render::recorder::{Recorded, Recorder};

pub fn draw(recorder: &mut Recorder) -> Recorded {
    recorder.draw(Draw::Sky, |recorder| {
        // Among ids, the cleared black is the sky.
        if recorder.context.is_lit() {
            let cones = if recorder.variant.submerged || !recorder.context.settings.allows(Draw::Sea) { 2 } else { 1 };
            recorder.bind(Pipeline::Sky)?;
            recorder.commands.draw(cones * 3 * SKY_CONE_FACES, 0..1);
        }
        Ok(())
    })
}
