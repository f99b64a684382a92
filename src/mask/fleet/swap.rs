//! Puts an edited hull in the place of an earlier one.

use std::sync::Arc;

use super::{Fleet, HullId};
use crate::hull::Hull;
use crate::mask::MaskError;

impl Fleet {
    /// Puts a hull in the place of the one with this id, which its boats go on using. Each space keeps the level of its
    /// water until the next [`set_boats`](Self::set_boats).
    ///
    /// After an edit of an [`Assembly`](crate::hull::Assembly), few ranges of [`hull_bytes`](Self::hull_bytes) change.
    pub fn replace_hull(&mut self, id: HullId, hull: impl Into<Arc<Hull>>) -> Result<(), MaskError> {
        let earlier = self.hulls.replace(id, hull.into()).ok_or(MaskError::UnknownHull)?;
        if self.boats.iter().flatten().any(|boat| boat.hull == id && boat.push_down.is_some()) {
            self.hulls.add_footprint(id);
        }
        let held = self.hulls.get(id).ok_or(MaskError::UnknownHull)?;
        let heights = std::mem::take(&mut self.water_heights);
        for boat in self.boats.iter_mut().flatten() {
            let (before, start) = (&heights[boat.water_heights.clone()], self.water_heights.len());
            if boat.hull != id || before.is_empty() {
                self.water_heights.extend(before);
            } else {
                let height = |space| held.hull.space_in(&earlier, space).map_or(f64::NEG_INFINITY, |it| before[it]);
                self.water_heights.extend((0..held.hull.spaces().len()).map(height));
            }
            boat.water_heights = start..self.water_heights.len();
            if boat.hull == id {
                boat.fit(held, self.up);
            }
        }
        self.write_frame();
        Ok(())
    }
}
