//! Turns the partition into the volume that the shader reads.

use super::enclosure::Model;
use super::holes::Hole;
use super::input::BakeError;
use super::openings::Cap;
use super::partition::Partition;
use super::spaces::Contents;
use super::tolerance::Tolerance;
use super::{caps, exits, hollows, labels, refit};
use crate::hull::volume::Grid;
use crate::hull::{Bounds, Volume};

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
    let is_ragged = !tolerance.is_flat || caps::ragged_cells(partition) > 0;
    let hollows = if is_ragged { hollows::flag(&mut grid, model, tolerance) } else { None };
    let caps = exits.bounds().into_iter().chain(hollows).reduce(Bounds::union).map(|caps| caps.padded(cap_error));
    let volume = grid.pack(caps, model.caster.frame());
    let volume =
        volume.ok_or_else(|| BakeError::TooComplex("more detail than fits in 256 MiB: lower `cells`".into()))?;
    Ok(Stored { volume, refitted: (!tolerance.is_flat).then_some(grid) })
}
