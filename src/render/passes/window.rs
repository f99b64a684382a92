//! `window-mask`: a cabin goes into the stencil before the sea, and is drawn again after the foam.

use super::models::{self, Part};
use crate::render::Draw;
use crate::render::context::FrameContext;
use crate::render::instance::Instance;
use crate::render::pipelines::Pipeline;
use crate::render::recorder::{Recorded, Recorder};

fn cabins<'a>(context: &'a FrameContext) -> Option<Vec<(&'a Instance<'a>, Part)>> {
    let cabins = context.instances.iter().filter_map(|instance| Some((instance, Part::Cabin(instance.cabin?))));
    Some(cabins.collect::<Vec<_>>()).filter(|cabins| !cabins.is_empty())
}

pub fn draw_mask(recorder: &mut Recorder) -> Recorded {
    let Some(cabins) = cabins(recorder.context) else { return Ok(()) };
    let opaque = models::opaque(recorder);
    recorder.draw(Draw::WindowMask, |recorder| {
        recorder.push(&recorder.context.eye.view_projection());
        models::draw_parts(recorder, cabins, |material| opaque(material).map(|_| Pipeline::WindowMask))
    })
}

pub fn draw_surround(recorder: &mut Recorder) -> Recorded {
    let Some(cabins) = cabins(recorder.context) else { return Ok(()) };
    let opaque = models::opaque(recorder);
    recorder.draw(Draw::WindowSurround, |recorder| models::draw_parts(recorder, cabins, opaque))
}
