//! Turns the partition into the volume that the shader reads.

use super::enclosure::Model;
use super::holes::Hole;
use super::input::BakeError;
use super::openings::Cap;
use super::partition::Partition;
use super::spaces::Contents;
use super::tolerance::Tolerance;
use super::{caps, exits, hollows, labels, refit};
use crate::hull::volume::{Branch, Grid, Record};
use crate::hull::{Bounds, Volume};

/// Two walls make no corner if their normals are within a quarter of a degree.
const PARALLEL_COSINE: f32 = 0.99999;

pub(super) struct Stored {
    pub volume: Volume,
    /// Its trees, if they were fitted again and so differ from the partition's cells.
    pub refitted: Option<Grid>,
}

/// `bounds` holds all the dry cells.
pub(super) fn volume(
    partition: &Partition,
    contents: &Contents,
    open: &[(&Hole, Cap)],
    panes: &[Cap],
    bounds: Bounds,
    model: Model,
    tolerance: &Tolerance,
) -> Result<Stored, BakeError> {
    let exits = exits::find(open, partition, model, tolerance);
    let coarse = labels::assign(partition, |cell| contents.of_cell(cell), &exits, bounds, model, tolerance);
    let (mut grid, cap_error) = if tolerance.is_flat {
        (coarse.simplify(), 0.0)
    } else {
        (refit::refit(&coarse, &exits, model, tolerance), tolerance.fit(model.estimate.scale).rim)
    };
    exits.flag_walls(&mut grid);
    if tolerance.is_flat {
        widen_walls(&mut grid, open.iter().map(|(_, cap)| cap).chain(panes), model, tolerance);
    }
    let is_ragged = !tolerance.is_flat || caps::ragged_cells(partition) > 0;
    let hollows = if is_ragged { hollows::flag(&mut grid, model, tolerance) } else { None };
    let caps = exits.bounds().into_iter().chain(hollows).reduce(Bounds::union).map(|caps| caps.padded(cap_error));
    let volume = grid.pack(caps, model.caster.frame());
    let volume =
        volume.ok_or_else(|| BakeError::TooComplex("more detail than fits in 256 MiB: lower `cells`".into()))?;
    Ok(Stored { volume, refitted: (!tolerance.is_flat).then_some(grid) })
}

/// A rasteriser moves a wall a little, and a fragment of sea may then show just behind it. The wall's tolerance puts that
/// fragment on the eye's side. One can see past a wall at an opening or a corner, but elsewhere that may be generous.
fn widen_walls<'a>(grid: &mut Grid, openings: impl Iterator<Item = &'a Cap>, model: Model, tolerance: &Tolerance) {
    let mut is_at_opening = vec![false; grid.trees.len()];
    for (polygon, _) in openings.flat_map(|cap| &cap.polygons) {
        let reach = 2.0 * tolerance.plain_wall(model.estimate.scale_at(polygon.middle()), grid.cell);
        grid.cells_through(polygon, reach).for_each(|cell| is_at_opening[cell] = true);
    }
    let planes = |cell: usize| grid.trees[cell].branches.iter().map(|(branch, _)| branch);
    let is_plain = |&cell: &usize| {
        planes(cell).next().is_some_and(|first| {
            let is_parallel = |it: &Branch| it.plane.normal.dot(first.plane.normal).abs() > PARALLEL_COSINE;
            !is_at_opening[cell]
                && planes(cell).all(|it| it.flags == Record::WALL)
                && grid.cells_at(grid.bounds(cell)).flat_map(planes).all(is_parallel)
        })
    };
    for cell in Vec::from_iter((0..grid.trees.len()).filter(is_plain)) {
        let least = tolerance.plain_wall(model.estimate.scale_at(grid.bounds(cell).centre().into()), grid.cell);
        grid.trees[cell].branches.iter_mut().for_each(|(wall, _)| wall.tolerance = wall.tolerance.max(least));
    }
}
