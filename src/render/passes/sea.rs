//! The sea's surface and its bed.

use glam::Vec3;

use crate::mask::{Cover, Fleet};
use crate::render::Draw;
use crate::render::context::FrameContext;
use crate::render::grid::{Grid, MIN_CELLS, Tile};
use crate::render::pipelines::Pipeline;
use crate::render::recorder::{Recorded, Recorder};
use crate::scene::Technique;

/// A tile that covers fewer pixels than this is not split: its extra vertices would cost more than the mask.
const MIN_SPLIT_PIXELS: f32 = 150.0;

/// A shader that may discard loses the early depth test, so only tiles that touch a hull use one.
/// They are split to follow its outline, and those that are wholly inside it are not drawn at all.
/// Those that may lie over a drowned cap are drawn a second time, to close the gap there.
pub fn draw(recorder: &mut Recorder, tiles: &[Tile]) -> Recorded {
    let context = recorder.context;
    let grid = &context.sea_lod.grid;
    recorder.draw(Draw::Sea, |recorder| {
        let has_volumes = context.visible().any(|instance| instance.technique == Technique::Volume);
        if !has_volumes || context.settings.one_line {
            return recorder.tiles(if has_volumes { Pipeline::MaskedSea } else { Pipeline::Sea }, &grid.plane, tiles);
        }
        let mut classifier =
            TileClassifier { context, fleet: recorder.mask_host.mask.fleet(), open: Vec::new(), masked: Vec::new() };
        for &tile in tiles {
            if classifier.cover(grid.bounds(&tile)) == Cover::Sea {
                classifier.open.push(tile);
            } else {
                classifier.sort(tile);
            }
        }
        let gaps = Vec::from_iter(classifier.masked.iter().copied().filter(|tile| classifier.may_have_gap(tile)));
        let TileClassifier { open, masked, .. } = classifier;
        for (pipeline, mut tiles) in [(Pipeline::MaskedSea, masked), (Pipeline::Sea, open), (Pipeline::SeaGap, gaps)] {
            tiles.sort_by_key(|tile| tile.cells);
            recorder.tiles(pipeline, &grid.plane, &tiles)?;
        }
        Ok(())
    })
}

struct TileClassifier<'a> {
    context: &'a FrameContext<'a>,
    fleet: &'a Fleet,
    open: Vec<Tile>,
    masked: Vec<Tile>,
}

impl TileClassifier<'_> {
    fn in_world(&self, (min, max): (Vec3, Vec3)) -> [[f64; 3]; 2] {
        [min, max].map(|corner| (self.context.eye.position + corner.as_dvec3()).into())
    }

    fn cover(&self, bounds: (Vec3, Vec3)) -> Cover {
        let [min, max] = self.in_world(bounds);
        self.fleet.cover(min, max)
    }

    /// A gap is only seen from above.
    fn may_have_gap(&self, tile: &Tile) -> bool {
        let bounds = self.context.sea_lod.bounds(tile);
        let [min, max] = self.in_world(bounds);
        bounds.0.y < 0.0 && self.fleet.may_have_gap(min, max)
    }

    /// Returns whether the tile is masked as a whole.
    fn sort(&mut self, tile: Tile) -> bool {
        let bounds = self.context.sea_lod.bounds(&tile);
        match self.cover(bounds) {
            Cover::Sea => self.open.push(tile),
            Cover::Dry => {}
            Cover::Mixed => {
                let start = self.masked.len();
                let quarters = tile.quarters().filter(|_| self.pixels(bounds) >= MIN_SPLIT_PIXELS);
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
        size.x * size.z * (middle.y.abs() + size.y) / (middle.length().powi(3) * self.context.eye.pixel().powi(2))
    }
}

pub fn draw_bed(recorder: &mut Recorder) -> Recorded {
    let Some(seabed) = recorder.context.world.seabed else { return Ok(()) };
    let eye = &recorder.context.eye;
    let grid = Grid::new(eye, -seabed.depth, Vec3::splat(1e-3), 4.0, MIN_CELLS, |_| 0.0);
    recorder.draw(Draw::Seabed, |recorder| recorder.tiles(Pipeline::Seabed, &grid.plane, &grid.tiles(eye)))
}
