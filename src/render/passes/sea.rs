//! The sea's surface and its bed.

use std::collections::VecDeque;

use glam::Vec3;

use crate::mask::Cover;
use crate::render::Draw;
use crate::render::grid::{Grid, LEAST_CELLS, Tile};
use crate::render::painter::{Painter, Recorded};
use crate::render::pipelines::Pipeline;
use crate::scene::Technique;

/// A shader that may discard loses the early depth test, so only tiles that touch a hull use one.
/// They are split to follow its outline, and those that are wholly inside it are not drawn at all.
pub fn draw(painter: &mut Painter, tiles: &[Tile]) -> Recorded {
    let stage = painter.stage;
    let grid = &stage.detail.grid;
    painter.draw(Draw::Sea, |painter| {
        let fleet = painter.masking.mask.fleet();
        let has_volumes = stage.seen().any(|actor| actor.technique == Technique::Volume);
        let cover = |(min, max): (Vec3, Vec3)| {
            let [min, max] = [min, max].map(|corner| (stage.eye.position + corner.as_dvec3()).into());
            fleet.cover(min, max)
        };
        let is_clear = |tile: &Tile| !has_volumes || cover(grid.bounds(tile)) == Cover::Sea;
        let (mut open, near_hulls): (Vec<_>, Vec<_>) = tiles.iter().copied().partition(is_clear);
        let (mut masked, mut queue) = (Vec::new(), VecDeque::from(near_hulls));
        while let Some(tile) = queue.pop_front() {
            match (cover(stage.detail.bounds(&tile)), tile.quarters()) {
                (Cover::Sea, _) => open.push(tile),
                (Cover::Mixed, Some(quarters)) => queue.extend(quarters),
                (Cover::Mixed, None) => masked.push(tile),
                (Cover::Dry, _) => {}
            }
        }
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
