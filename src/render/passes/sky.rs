//! The sky, and under water the deep.

use crate::render::Draw;
use crate::render::painter::{Painter, Recorded};
use crate::render::pipelines::Pipeline;

/// See `sky.vert`.
const CONE_VERTICES: u32 = 12;

pub fn draw(painter: &mut Painter) -> Recorded {
    painter.draw(Draw::Sky, |painter| {
        // Among ids, the cleared black is the sky.
        if painter.stage.is_lit() {
            let cones = if painter.variant.submerged || !painter.stage.settings.allows(Draw::Sea) { 2 } else { 1 };
            painter.bind(Pipeline::Sky)?;
            painter.commands.draw(cones * CONE_VERTICES, 0..1);
        }
        Ok(())
    })
}
