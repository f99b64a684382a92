//! What the mask does to a whole tile of sea, so that most tiles can go without it.

use glam::{DVec3, UVec3};

use crate::hull::Volume;

/// What `dryhull_dry_seen` does to the sea in a box. See [`Fleet::cover`](super::Fleet::cover).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cover {
    /// None of it is discarded. Draw it with no mask.
    Sea,
    /// Some of it may be. Draw it with the mask.
    Mixed,
    /// All of it is. It need not be drawn.
    Dry,
}

impl Cover {
    /// For a box in node coordinates. A blend of codes lies between the least and the greatest of
    /// them, so the nodes around the box settle it.
    pub(super) fn of_nodes(volume: &Volume, low: DVec3, high: DVec3) -> Self {
        let end = UVec3::from(volume.size()) - 1;
        if low.cmpgt(end.as_dvec3()).any() || high.cmplt(DVec3::ZERO).any() {
            return Self::Sea;
        }
        let [first, last] = [low.floor(), high.ceil()].map(|corner| corner.as_uvec3().min(end));
        let is_dry = |code: u8| code <= Volume::ZERO as u8;
        // The middle and a corner mostly differ for a box that holds a whole boat.
        let dry = is_dry(volume.codes()[volume.index(((first + last) / 2).into())]);
        for z in first.z..=last.z {
            for y in first.y..=last.y {
                let row = &volume.codes()[volume.index([first.x, y, z])..=volume.index([last.x, y, z])];
                if row.iter().fold(false, |differs, &code| differs | (is_dry(code) != dry)) {
                    return Self::Mixed;
                }
            }
        }
        if dry { Self::Dry } else { Self::Sea }
    }
}
