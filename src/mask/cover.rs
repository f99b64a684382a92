//! What the mask does to a whole tile of sea, so that most tiles can go without it.

use glam::{DVec3, UVec3, uvec3};

use crate::hull::Volume;
use crate::hull::brim::{Brim, BrimCell};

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

/// For each node of a volume, whether a fragment beside it may be discarded, and whether it may be
/// kept. A blend of codes lies between the least and the greatest of them, so the nodes around a box
/// settle it.
#[derive(Clone, Debug)]
pub(super) struct Outcomes {
    size: UVec3,
    /// Each holds 64 nodes along x. The others' order is y fastest, then z, since tiles are low.
    words: Vec<Word>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Word {
    dry: u64,
    sea: u64,
}

impl Outcomes {
    pub fn new(volume: &Volume) -> Self {
        let size = UVec3::from(volume.size());
        let mut outcomes =
            Self { size, words: vec![Word::default(); (size.x.div_ceil(64) * size.y * size.z) as usize] };
        for (node, &code) in volume.nodes().zip(volume.codes()) {
            let is_dry = f32::from(code) < Volume::ZERO;
            outcomes.mark(node.into(), is_dry, !is_dry);
        }
        for BrimCell { cell, top, has_dry } in volume.brim_cells() {
            for y in (top.start() - Brim::DEPTH) as u32..size.y.min((top.end() + Brim::REACH) as u32 + 1) {
                outcomes.mark(uvec3(cell.x, y, cell.y), has_dry && y as f32 <= *top.end(), true);
            }
        }
        outcomes
    }

    /// For a box in node coordinates, which holds the fragments and their samples.
    pub fn cover(&self, low: DVec3, high: DVec3) -> Cover {
        if low.cmpgt((self.size - 1).as_dvec3()).any() || high.cmplt(DVec3::ZERO).any() {
            return Cover::Sea;
        }
        let [first, last] = [low, high + 1.0].map(|corner| corner.as_uvec3().min(self.size - 1));
        let mut found = Word::default();
        for x in (first.x & !63..=last.x).step_by(64) {
            let within = u64::MAX << first.x.saturating_sub(x) & u64::MAX >> (x + 63).saturating_sub(last.x);
            for z in first.z..last.z + 1 {
                for word in &self.words[self.index(uvec3(x, first.y, z))..=self.index(uvec3(x, last.y, z))] {
                    found = Word { dry: found.dry | word.dry & within, sea: found.sea | word.sea & within };
                }
                if found.dry != 0 && found.sea != 0 {
                    return Cover::Mixed;
                }
            }
        }
        if found.dry != 0 { Cover::Dry } else { Cover::Sea }
    }

    fn mark(&mut self, node: UVec3, dry: bool, sea: bool) {
        let index = self.index(node);
        self.words[index].dry |= u64::from(dry) << (node.x % 64);
        self.words[index].sea |= u64::from(sea) << (node.x % 64);
    }

    fn index(&self, node: UVec3) -> usize {
        (node.y + self.size.y * (node.z + self.size.z * (node.x / 64))) as usize
    }
}
