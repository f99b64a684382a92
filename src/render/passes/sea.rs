//! The sea's surface and its bed.

use glam::Vec3;

use crate::render::Draw;
use crate::render::grid::{Grid, LEAST_CELLS, Tile};
use crate::render::painter::{Painter, Recorded};
use crate::render::pipelines::Pipeline;
use crate::scene::Technique;

/// A shader that may discard loses the early depth test, so only tiles that touch a hull use one.
pub fn draw(painter: &mut Painter, tiles: &[Tile]) -> Recorded {
    let stage = painter.stage;
    let grid = &stage.detail.grid;
    painter.draw(Draw::Sea, |painter| {
        let fleet = painter.masking.mask.fleet();
        let has_volumes = stage.seen().any(|actor| actor.technique == Technique::Volume);
        let touches = |tile: &&Tile| {
            let [min, max] = <[Vec3; 2]>::from(grid.bounds(tile)).map(|corner| stage.eye.position + corner.as_dvec3());
            has_volumes && fleet.touches(min.into(), max.into())
        };
        let (masked, open): (Vec<_>, Vec<_>) = tiles.iter().partition(touches);
        painter.tiles(Pipeline::MaskedSea, &grid.plane, &masked)?;
        painter.tiles(Pipeline::Sea, &grid.plane, &open)
    })
}

pub fn draw_bed(painter: &mut Painter) -> Recorded {
    let Some(seabed) = painter.stage.world.seabed else { return Ok(()) };
    let eye = &painter.stage.eye;
    let grid = Grid::new(eye, -seabed.depth, Vec3::splat(1e-3), 4.0, LEAST_CELLS, |_| 0.0);
    painter.draw(Draw::Seabed, |painter| painter.tiles(Pipeline::Seabed, &grid.plane, &grid.tiles(eye)))
}
