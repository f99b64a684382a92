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

/// For each row of a volume's nodes along x, its first and its last dry one. They are the wrong way
/// round if it has none.
#[derive(Clone, Debug)]
pub(super) struct DryRows(Vec<[u8; 2]>);

impl DryRows {
    pub fn new(volume: &Volume) -> Self {
        let ends = |row: &[u8]| Some([row.iter().position(is_dry)? as u8, row.iter().rposition(is_dry)? as u8]);
        Self(volume.codes().chunks(volume.size()[0] as usize).map(|row| ends(row).unwrap_or([u8::MAX, 0])).collect())
    }

    /// For a box in node coordinates. A blend of codes lies between the least and the greatest of
    /// them, so the nodes around the box settle it.
    pub fn cover(&self, volume: &Volume, low: DVec3, high: DVec3) -> Cover {
        let size = UVec3::from(volume.size());
        if low.cmpgt((size - 1).as_dvec3()).any() || high.cmplt(DVec3::ZERO).any() {
            return Cover::Sea;
        }
        let [first, last] = [low, high + 1.0].map(|corner| corner.as_uvec3().min(size - 1));
        let codes = |y, z| volume.codes()[volume.index([first.x, y, z])..=volume.index([last.x, y, z])].iter();
        let has_dry = |z| {
            let ends = &self.0[(first.y + size.y * z) as usize..=(last.y + size.y * z) as usize];
            let may_reach = |ends: &[u8; 2]| u32::from(ends[0]) <= last.x && u32::from(ends[1]) >= first.x;
            (first.y..).zip(ends).any(|(y, ends)| may_reach(ends) && codes(y, z).any(is_dry))
        };
        let mut slices = first.z..last.z + 1;
        if slices.clone().all(|z| (first.y..last.y + 1).all(|y| codes(y, z).all(is_dry))) {
            Cover::Dry
        } else if slices.any(has_dry) {
            Cover::Mixed
        } else {
            Cover::Sea
        }
    }
}

fn is_dry(&code: &u8) -> bool {
    code <= Volume::ZERO as u8
}
