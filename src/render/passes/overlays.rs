//! What is otherwise invisible, drawn over everything.

use super::models::{self, Part};
use crate::render::Draw;
use crate::render::grid::Tile;
use crate::render::painter::{Painter, Recorded};
use crate::render::pipelines::{Pipeline, Role};

pub fn draw(painter: &mut Painter, tiles: &[Tile]) -> Recorded {
    let stage = painter.stage;
    let props: Vec<_> =
        stage.seen().flat_map(|actor| stage.overlays(actor).map(move |prop| (actor, Part::Prop(prop)))).collect();
    let shows_pits = stage.is_lit() && stage.settings.overlays.displacement && painter.variant.pushed;
    if props.is_empty() && !shows_pits {
        return Ok(());
    }
    painter.draw(Draw::Overlays, |painter| {
        painter.tiles(Pipeline::Displacement, &stage.detail.grid.plane, if shows_pits { tiles } else { &[] })?;
        models::draw_parts(painter, props, |_| Some(Pipeline::Solid(Role::Overlay)))
    })
}
