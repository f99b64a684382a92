//! What is otherwise invisible, drawn over everything.

use super::models::{self, Part};
use crate::render::Draw;
use crate::render::grid::Tile;
use crate::render::pipelines::{Pipeline, SolidMode};
use crate::render::recorder::{Recorded, Recorder};

pub fn draw(recorder: &mut Recorder, tiles: &[Tile]) -> Recorded {
    let context = recorder.context;
    let helpers: Vec<_> = context
        .visible()
        .flat_map(|instance| context.overlays(instance).map(move |helper| (instance, Part::HelperMesh(helper))))
        .collect();
    let shows_pits = context.is_lit() && context.settings.overlays.displacement && recorder.variant.pushed;
    if helpers.is_empty() && !shows_pits {
        return Ok(());
    }
    recorder.draw(Draw::Overlays, |recorder| {
        recorder.tiles(Pipeline::Displacement, &context.sea_lod.grid.plane, if shows_pits { tiles } else { &[] })?;
        models::draw_parts(recorder, helpers, |_| Some(Pipeline::Solid(SolidMode::Overlay)))
    })
}
