//! The sea's surface and its bed.

use glam::Vec3;

use crate::mask::{Cover, Fleet};
use crate::render::Draw;
use crate::render::grid::{Grid, LEAST_CELLS, Tile};
use crate::render::painter::{Painter, Recorded};
use crate::render::pipelines::Pipeline;
use crate::render::stage::Stage;
use crate::scene::Technique;

/// A tile that covers fewer pixels than this is not split: its extra vertices would cost more than the mask.
const LEAST_SPLIT_PIXELS: f32 = 150.0;

/// A shader that may discard loses the early depth test, so only tiles that touch a hull use one.
/// They are split to follow its outline, and those that are wholly inside it are not drawn at all.
pub fn draw(painter: &mut Painter, tiles: &[Tile]) -> Recorded {
    let stage = painter.stage;
    let grid = &stage.detail.grid;
    painter.draw(Draw::Sea, |painter| {
        let mut sorter = Sorter { stage, fleet: painter.masking.mask.fleet(), open: Vec::new(), masked: Vec::new() };
        let has_volumes = stage.seen().any(|actor| actor.technique == Technique::Volume);
        for &tile in tiles {
            if has_volumes && sorter.cover(grid.bounds(&tile)) != Cover::Sea {
                sorter.sort(tile);
            } else {
                sorter.open.push(tile);
            }
        }
        let Sorter { open, masked, .. } = sorter;
        [(Pipeline::MaskedSea, masked), (Pipeline::Sea, open)].into_iter().try_for_each(|(pipeline, mut tiles)| {
            tiles.sort_by_key(|tile| tile.cells);
            painter.tiles(pipeline, &grid.plane, &tiles)
        })
    })
}

struct Sorter<'a> {
    stage: &'a Stage<'a>,
    fleet: &'a Fleet,
    open: Vec<Tile>,
    masked: Vec<Tile>,
}

impl Sorter<'_> {
    fn cover(&self, (min, max): (Vec3, Vec3)) -> Cover {
        let [min, max] = [min, max].map(|corner| (self.stage.eye.position + corner.as_dvec3()).into());
        self.fleet.cover(min, max)
    }

    /// Returns whether the tile is masked as a whole.
    fn sort(&mut self, tile: Tile) -> bool {
        let bounds = self.stage.detail.bounds(&tile);
        match self.cover(bounds) {
            Cover::Sea => self.open.push(tile),
            Cover::Dry => {}
            Cover::Mixed => {
                let start = self.masked.len();
                let quarters = tile.quarters().filter(|_| self.pixels(bounds) >= LEAST_SPLIT_PIXELS);
                if quarters.is_none_or(|quarters| quarters.map(|quarter| self.sort(quarter)) == [true; 4]) {
                    self.masked.truncate(start);
                    self.masked.push(tile);
                    return true;
                }
            }
        }
        false
    }

    /// Roughly how much of the picture the sea in a box covers.
    fn pixels(&self, (min, max): (Vec3, Vec3)) -> f32 {
        let (size, middle) = (max - min, min.midpoint(max));
        size.x * size.z * (middle.y.abs() + size.y) / (middle.length().powi(3) * self.stage.eye.pixel().powi(2))
    }
}

pub fn draw_bed(painter: &mut Painter) -> Recorded {
    let Some(seabed) = painter.stage.world.seabed else { return Ok(()) };
    let eye = &painter.stage.eye;
    let grid = Grid::new(eye, -seabed.depth, Vec3::splat(1e-3), 4.0, LEAST_CELLS, |_| 0.0);
    painter.draw(Draw::Seabed, |painter| painter.tiles(Pipeline::Seabed, &grid.plane, &grid.tiles(eye)))
}
